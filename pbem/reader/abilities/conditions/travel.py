"""Conditions about where the unit goes, and what it carries."""

from dataclasses import replace

from pbem.reader.abilities.clauses.circumstances import laden
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import are_craft, is_foe
from pbem.reader.abilities.clauses.places import going_to, own_place, spots, target_place, terrains
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES, Kind


def is_within(clause: Clause) -> None:
    need(clause.does("essere") and clause.subject is None)
    clause.mark(
        "within", need(clause.take("place", "a -", lambda p: p.only("most far") and "most" in p)).number("most")
    )


def travels(clause: Clause) -> None:
    need(
        clause.does("muove parte arriva torna entra attraversa", negated=None)
        or (clause.does("fa") and clause.find("place", "-", _is_a_short_way))
        or clause.does("muove", negated=None, passive=True)
    )
    need(
        clause.subject is None
        and clause.verb.person not in (2, 5)
        and (clause.bearer is not Kind.DEFENSE or clause.verb.passive or clause.verb.negated)
    )
    key, clause.role = clause.verb.key, "move"
    if clause.bearer not in VEHICLES and (
        craft := clause.take("units", "in con", lambda p: are_craft(p) and p.only("count own"))
    ):
        if key in ("arriva", "entra") and (goal := clause.take("place units", "in a")):
            target_place(clause, goal) if "there" in goal else going_to(clause, goal)
        return clause.when("carried", craft.values)
    if key == "attraversa":
        over = ["over"] if clause.take("unaided") else []
        is_pointed_at = clause.verb.has_object and clause.antecedent and is_foe(clause.antecedent)
        way = clause.take("place units", "- in per") or need(clause.antecedent if is_pointed_at else None)
        return _passes(clause, way, over)
    if key in ("arriva", "entra") and clause.take("place", "in", lambda p: p.only("same_zone") and p.tags):
        return own_place(clause, need(clause.take("units", "di", is_foe)))
    if (
        key in ("arriva", "torna", "entra")
        and not clause.find("units", "da")
        and (goal := clause.take("place units", "- in a"))
    ):
        return going_to(clause, goal)
    if key == "arriva" and (abroad := clause.take("not_region is_region")):
        return clause.when("region", [*abroad.values, "goal"], negated=abroad.head == "not_region")
    if key == "parte" and (start := clause.take("place units", "in")):
        return clause.when("starts_from", spots(start))
    if key == "arriva" and (side := clause.take("place", "da", lambda p: p.values)):
        return clause.when("attacks_from", side.values)
    if key == "muove" and (ground := clause.take("place", "in", lambda p: terrains(p) and not clause.find("solo"))):
        return clause.when("passes", spots(ground))
    if steps := clause.take("place", "- di per", _is_a_short_way):
        if "most" not in steps and not clause.verb.negated:
            clause.when("moved")
        return clause.when("moved", number=(steps.number("most") or steps.number("count")) + 1, negated=True)
    steps = clause.take("place", "- di per", lambda p: p.only("least count") and p.tags and not p.values)
    need(clause.left or clause.verb.pronouns.isdisjoint(("ci", "vi")))  # "se ci arrivano" is of a place in the story
    need(not clause.verb_begins("inizi", "cominc"))  # "iniziano il turno" is no move
    key = "muove" if key in ("parte", "arriva") and not clause.left else key
    need(key == "muove" or clause.left)
    return (
        clause.when("moved", number=steps.number("least") or steps.number("count") if steps else 0)
        if key == "muove"
        else None
    )


def _is_a_short_way(steps: Phrase) -> bool:
    is_little = "most" in steps or steps.number("count") == 1 or steps.says("solo")
    return steps.only("most count") and is_little and not steps.values


def stays_at_home(clause: Clause) -> None:
    need(clause.does("esce", negated=True) and clause.subject is None)
    way = spots(need(clause.take("place units", "da")))
    clause.verb = replace(clause.verb, negated=False)
    need(way in (("home",), ("road",)))
    if way == ("home",):
        clause.when("home")
    clause.when("route", way)


def goes_between(clause: Clause) -> None:
    need(clause.does("fa_la_spola") and clause.subject is None)
    ends = need(clause.take("place units", "in da tra"))
    kinds = spots(ends.without("count") if ends.number("count") == 2 else ends)
    clause.when("starts_from", kinds)
    clause.when("target_has", kinds)


def is_back_on_land(clause: Clause) -> None:
    need(clause.does("torna termina arriva essere esiste") and clause.subject is None)
    ground = need(clause.take("next_turn successivo") and clause.take("place", "- in a", terrains))
    need(ground.values[0] == ("sea" if clause.bearer is Kind.SEA_VEHICLE else "land"))
    clause.mark("back_on_land")


def _passes(clause: Clause, way: Phrase, over: list[str]) -> None:
    if way.head == "units" and is_foe(way) and are_buildings(way):
        need(way.only("enemy count every"))
        clause.when("meets", [*way.values, "passing", *over])
    else:
        clause.when("passes", [*spots(way), *over])


def cargo_is(clause: Clause) -> None:
    cargo = clause.take_subject("units", lambda p: p.only("aboard every") and "aboard" in p)
    need(
        clause.does("essere")
        and (cargo or (clause.verb.person == 6 and clause.find("units", "-", lambda p: "every" in p)))
    )
    laden(clause, need(clause.take("units", "- di", lambda p: p.values)).without("every").tagged("sole"))


def _holds_theirs(place: Phrase) -> bool:
    held = place.inner("has") or place.inner("lacks")
    return held is not None and "own" not in place and "own" not in held


def carries(clause: Clause) -> None:
    need(clause.subject is None or clause.bearer in VEHICLES)
    if clause.bearer not in VEHICLES:
        need(clause.does("sbarca", negated=None, passive=None) or clause.does("trasporta", negated=None, passive=True))
        need(not clause.find("battle", "in"))  # "portata in battaglia" is in no vehicle
        craft = clause.take("units", "da in con", are_craft)
        if craft and "there" in craft:  # "da un aereo in territorio nemico"
            craft = craft.without("there")
            clause.when("enemy_land")
        clause.when("carried", need(craft.only("count own every") and craft.values) if craft else ())
        if goal := clause.take("place", "in", _holds_theirs):
            target_place(clause, goal)
        if sea := clause.take("place", "da", lambda p: p.values == ("sea",)):
            clause.when("attacks_from", sea.values)
        return
    need(
        clause.does("trasporta sbarca", negated=None)
        or (
            clause.does("ha esiste", negated=None)
            and (clause.take("a_bordo") or clause.find("units", "-", lambda p: "aboard" in p))
        )
    )
    need(clause.subject is None)
    is_loading = clause.verb_begins("caric", "imbarc")
    need(not (is_loading and clause.verb.negated))  # it may have loaded earlier
    cargo = clause.take("units")
    clause.take("nessun" if clause.verb.negated else "")
    cargo = cargo.without("none") if cargo and clause.verb.negated else cargo or Phrase("units")
    if "there" in cargo and clause.verb.key == "sbarca":  # "truppe in territorio nemico"
        cargo = cargo.without("there")
        clause.when("enemy_land")
    laden(clause, cargo, *["unloading"] * (clause.verb.key == "sbarca"))
    if clause.verb.key == "sbarca" and (goal := clause.take("place", "in")):
        target_place(clause, goal) if _holds_theirs(goal) else going_to(clause, goal)
