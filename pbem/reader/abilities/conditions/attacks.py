"""Conditions about who attacks, and what."""

from dataclasses import replace
from itertools import pairwise

from pbem.reader.abilities.clauses.circumstances import outcome
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    TROOPS,
    are_craft,
    betrayal,
    company,
    incoming,
    is_foe,
    is_own_zone,
    opposition,
    threshold,
)
from pbem.reader.abilities.clauses.places import own_place, target_place
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.abilities import Condition
from pbem.world.units import VEHICLES, Kind


def attacks(clause: Clause) -> None:
    need(clause.does("attacca spara colpisce riconquista", negated=None))
    is_its_cargo = clause.bearer in VEHICLES and clause.take_subject("units", lambda p: p.only("aboard") and p.tags)
    if band := clause.take_subject(
        "units", lambda p: p.only("same itself count least") and p.tags.keys() & {"same", "itself"}
    ):
        company(clause, band, counts_itself=True)  # "se almeno 3 Nani attaccano insieme"
        clause.take("insieme")
    need(clause.subject is None or is_its_cargo or band)
    need(clause.bearer is not Kind.DEFENSE and clause.verb.person not in (2, 5) and not clause.verb.has_object)
    if clause.verb.person == 1 and clause.verb.negated:  # it is the player who keeps the peace
        clause.take("nessun")
        return clause.when("attacking", ["state"])
    clause.role = "attack"
    clause.when("attacking")
    if clause.does("riconquista"):
        clause.take("per")
        clause.when("retaking")
    if many := clause.take("bound", "in"):
        clause.when("alongside", ["namesake"], need(many.number("least") - 1))
    if clause.find("place", "-", lambda p: "under_attack" in p) and clause.take("units", "da", _is_an_ally):
        clause.take("anche")
        clause.when("many_sides", ["ally"])
    if clause.find("units", "insieme") or clause.find("con_lui"):  # the same as theirs, and not as before
        clause.take("place", "-", lambda p: p.bare("same_zone") and p.tags)
    if place := clause.take("place", "-"):
        target_place(clause, place.without("own") if clause.does("riconquista") else place)
    preps = "- a in" if clause.does("spara", negated=None) else "-"
    if units := clause.take("units", preps):
        opposition(clause, units)
    for kind, aim in (("zone", place), ("opponent", units and "state" in units and units)):
        if aim and aim.says("quello", "ogni", "ciascuno"):
            clause.mark("each_aim", "" if clause.verb.person == 1 else kind)
    if clause.bearer is Kind.WEAPON and (reach := clause.take("figure", "a", lambda p: p.only("range amount exact"))):
        clause.when("distance", number=need("range" in reach and reach.number("amount")))
    if steps := clause.take("place", "a da", lambda p: p.bare("count far") and ("far" in p or p.number("count") > 1)):
        clause.when("distance", number=steps.number("count"))
    return None


def _is_an_ally(units: Phrase) -> bool:
    return "ally" in units and units.only("ally state own count")


def an_ally_joins(clause: Clause) -> None:
    """As in "se anche un alleato attacca la stessa zona"."""
    need(clause.does("attacca") and clause.take_subject("units", _is_an_ally))
    need(clause.take("place", "-", lambda p: p.only("same_zone") and p.tags and not p.values))
    clause.take("anche")
    clause.when("attacking")
    clause.when("many_sides", ["ally"])


def friends_join(clause: Clause) -> None:
    """As in "se una mia truppa invade la zona bersaglio"."""
    need(clause.does("attacca") and clause.bearer is not Kind.DEFENSE)
    troops = need(clause.take_subject("units", lambda p: "own" in p and p.only("own other count")))
    need(troops.values and TROOPS.issuperset(troops.values) and troops.number("count") == 1)
    need(clause.take("place", "-", lambda p: p.only("there same_zone") and p.tags and not p.values))
    clause.take("anche")
    clause.when("attacking")
    clause.when("target_has", troops.values)


def others_join(clause: Clause) -> None:
    """As in "se un'altra mia truppa attacca la stessa zona da un altro lato"."""
    side = need(clause.does("attacca spara colpisce", passive=None) and clause.take("altro_lato lato_opposto"))
    need(clause.bearer in (*TROOPS, Kind.WEAPON))
    preps = "da" if clause.verb.passive else "- insieme con"
    others = need(clause.take("units", preps, lambda p: p.only("count other own itself same") and "other" in p))
    clause.take("place", "- in", lambda p: p.bare("same_zone count there"))
    clause.take("anche")
    clause.when("attacking")
    is_a_namesake = "itself" in others or "same" in others
    kinds = ["namesake"] if is_a_namesake else () if {*others.values} == TROOPS else others.values
    clause.when("many_sides", [*kinds, *["opposite"] * (side.head == "lato_opposto")])


def is_attacked(clause: Clause) -> None:
    """The enemy attacks, or the unit or its zone is attacked."""
    verb = clause.verb
    if clause.does("attacca", passive=True) and clause.take_subject(
        "place", lambda p: p.only("there same_zone") and p.tags
    ):
        need(clause.find("is_many_sides"))
        return clause.when("attacking" if "there" in need(clause.subject) else "fighting")
    clause.role = "defend"
    clause.when("defending")
    if shooter := clause.take("units", "da", lambda p: "in_range" in p and clause.bearer is Kind.WEAPON):
        clause.left += [shooter.without("in_range"), Phrase("a_tiro")]
    if clause.does("attacca colpisce spara", negated=None, passive=True):
        need(clause.subject or not (clause.bearer is Kind.WEAPON and clause.verb_begins("spar")))  # it is fired
        need(clause.subject is None or clause.take_subject("place", is_own_zone))
        clause.take("units", "da", lambda p: p.only("enemy vague") and "vague" in p)
        _bind_only(clause, "da con di")
    elif clause.does("subisce ottiene", negated=None):
        need(clause.subject is None or clause.take_subject("place", is_own_zone))
        incoming(clause, need(clause.take("blow")))
    elif clause.does("essere", negated=None) and clause.take_object("place", "-", lambda p: p.says("bersaglio")):
        opposition(clause, need(clause.take("units", "di")))
    elif clause.take("ad_attaccare"):
        opposition(clause, need(clause.take("units")))
    else:
        need(clause.does("attacca colpisce spara arriva entra sbarca", negated=None))
        _bind_only(clause, "con")
        if "mi" in verb.pronouns:
            clause.mark("owner_attacked")
        need(verb.person not in (1, 4))
        need(verb.key != "sbarca" or clause.subject or clause.bearer not in VEHICLES)  # it is the unit that unloads
        here = clause.take_object("place", "- in a contro", is_own_zone)
        here = here or _home_ground(clause)
        need(not (here and "same_zone" in here and clause.subject is None and clause.bearer in TROOPS))
        aimed = here or verb.has_object or verb.person in (2, 5) or clause.bearer is Kind.DEFENSE
        if blow := clause.take("blow", "-", lambda p: "own" not in p and "its" not in p):
            incoming(clause, need(clause.does("arriva", negated=None) and blow))
        elif foe := clause.take("units", "-", lambda p: is_foe(p) or aimed or p is clause.subject):
            need(is_foe(foe) or aimed)
            need(foe is clause.subject or aimed or verb.key in ("arriva", "entra", "sbarca"))
            opposition(clause, foe.without("none"))
            if "none" in foe:
                clause.mark("nobody")
        elif verb.person == 3 and clause.take("nessun"):
            clause.mark("nobody")
            if "mi" in verb.pronouns and not clause.left:  # anywhere in its owner's land
                clause.said.conditions = [Condition("defending", ("state",))]
        else:
            need(
                aimed
                and clause.subject is None
                and (verb.key not in ("arriva", "entra") or clause.bearer is Kind.DEFENSE)
            )
        if verb.key == "sbarca" and not clause.find("units place", "da"):
            clause.when("attacked_from", ["sea"])
    if clause.bearer is Kind.WEAPON and clause.take("a_tiro"):
        clause.mark("in_range")
    _with_what(clause)
    return None


def _bind_only(clause: Clause, preps: str) -> None:
    """In "attacca solo con truppe" the enemy has nothing else."""
    solely = [
        after
        for word, after in pairwise(clause.left)
        if word.head == "solo" and after.head == "units" and after.prep in preps.split()
    ]
    clause.left = [phrase.tagged("sole") if phrase in solely else phrase for phrase in clause.left]


def _home_ground(clause: Clause) -> Phrase | None:
    """As in "se il nemico invade una mia zona con un campo": it says where, if the effect is one of that battle."""
    ground = clause.take_object(
        "place units", "-", lambda p: ("own" in p or p.says("ha")) and (are_buildings(p) or "has" in p)
    )
    if ground is None and clause.bearer is Kind.DEFENSE:
        ground = clause.take_object("units", "-", lambda p: p.values == ("capital",) and p.only())
    if ground:
        own_place(clause, ground.without("own"))
        clause.mark("if_it_fights")
    return ground


def _with_what(clause: Clause) -> None:
    if units := clause.take("units", "con in", lambda p: not are_buildings(p)):
        opposition(clause, need("this" not in units and units))
    if clause.take("a_piedi"):
        clause.when("enemy", ["on_foot"])
    if many := clause.take("bound", "in"):
        clause.when("enemy", number=need(many.number("least")))
    if odds := clause.take("odds_against", "con -"):
        clause.when("enemy_stronger", number=odds.number("number"))
    if force := clause.take("strength", "con"):
        threshold(clause, force)


def elsewhere_is_attacked(clause: Clause) -> None:
    """The capital or a zone next door: only an effect that helps there can use it."""
    is_besieged = clause.does("essere") and clause.take("sotto_attacco")
    need(is_besieged or clause.does("attacca", passive=None))
    clause.verb = replace(clause.verb, passive=True) if is_besieged else clause.verb
    if ally := clause.take_subject("units", lambda p: _is_an_ally(p.without("near"))):
        is_near = "near" in ally or clause.take("place", "in", lambda p: p.only("next_door count") and "next_door" in p)
        need(clause.verb.passive and is_near)
        return clause.mark("attacked", "ally")
    if clause.take("units", "-", lambda p: p.values == ("capital",) and p.only("own")):
        need(clause.verb.passive or (clause.verb.person in (2, 5, 6) and any(p.says("mio") for p in clause.phrases)))
        return clause.mark("attacked", "capital")
    need(
        clause.take("place", "-", lambda p: "next_door" in p and p.only("next_door own count with_allies"))
        and clause.verb.passive
    )
    return clause.mark("attacked", "near")


def foe_passes(clause: Clause) -> None:
    in_range = clause.does("attraversa muove entra arriva") and clause.bearer is Kind.WEAPON and clause.take("a_tiro")
    if in_range:
        clause.take("place", "in per", lambda p: p.bare("count"))
    need(in_range or (clause.does("attraversa muove") and clause.take("place", "in per - da", is_own_zone)))
    need(clause.take_subject("units", is_foe))
    clause.mark("passer", "in_range" if in_range else "passing")


def betrays(clause: Clause) -> None:
    need(clause.does("rompe tradisce") and clause.take_subject("units", lambda p: "vague" in p or "ally" in p))
    betrayal(clause, need(clause.take("pacts")) if clause.does("rompe") else Phrase(""))


def meets(clause: Clause) -> None:
    if clause.does("termina sosta") and clause.take("place", "in", is_own_zone):
        return own_place(clause, need(clause.take_subject("units", lambda p: is_foe(p) and are_craft(p))))
    need(clause.does("incontra") and clause.subject is None)
    return own_place(clause, need(clause.take("units", "-", is_foe)))


def is_in_range(clause: Clause) -> None:
    is_near = (
        clause.does("essere")
        and clause.take("a_tiro")
        and clause.subject in (None, clause.take_subject("units", is_foe))
    )
    need(is_near or (clause.does("arriva") and clause.bearer is Kind.WEAPON and clause.take("a_distanza")))
    clause.mark("in_range")


def rests(clause: Clause) -> None:
    """As in "se salta un turno"."""
    need(clause.does("riposa") and clause.subject is None and clause.bearer is Kind.WEAPON)
    clause.when("attacking", negated=True)


def defends(clause: Clause) -> None:
    need(clause.does("difende protegge presidia", negated=None) and clause.subject is None)
    need(not (clause.verb.negated and clause.left))
    clause.role = "defend"
    if clause.verb.key != "presidia":  # a garrison needs no battle
        clause.when("defending")
    if clause.take("battle", "con", lambda p: p.only("succeeded") and p.tags):
        clause.when("won")
    if guarded := clause.take("place") or clause.take("units", "-", are_buildings):
        own_place(clause, guarded)


def fights(clause: Clause) -> None:
    need(clause.does("combatte partecipa sopravvive", negated=None) and clause.subject is None)
    if clause.verb.key == "combatte":
        clause.when("fighting")
        is_a_clash = clause.verb_begins("scontr")
        if foes := clause.take("units") or clause.take("units", "con", lambda p: is_a_clash or is_foe(p)):
            opposition(clause, foes)
        return None
    if clause.verb.key == "sopravvive" and not clause.verb.negated:
        clause.mark("survives")
    if clause.verb.key == "sopravvive" and not clause.find("battle blow", "a"):
        need(not clause.counts_turns)
        if clause.verb_begins("sono", "è", "sia"):  # "se sono ancora vivi" tells of no battle
            return clause.mark("applies")
        return clause.when("fighting")
    event = need(clause.take("battle blow", "a"))
    if clause.verb.key == "sopravvive":
        clause.mark("afterwards")
        if event.head == "blow" and clause.verb_begins("resist"):
            event = event.tagged("repelled")
        is_theirs = event.head == "blow" and "failed" not in event and not clause.find("units place", "contro")
        event = event.tagged("suffered") if is_theirs else event
    outcome(clause, event)
    return None
