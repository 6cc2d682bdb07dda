"""Conditions about where the unit is, and who else is there."""

from dataclasses import replace

from pbem.reader.abilities.clauses.circumstances import is_alone
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import company, is_foe, is_own_zone, opposition
from pbem.reader.abilities.clauses.places import near_foes, own_place, spots, target_place
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.reader.abilities.text.pieces import word_tuple
from pbem.world.units import VEHICLES, Kind


def adverbial(clause: Clause) -> None:
    if home := clause.take_subject("place", lambda p: p.only("own") and p.tags and not p.values):
        own_place(clause, home)
    need(clause.does("-") and clause.subject not in clause.left)


def builds_there(clause: Clause) -> None:
    need((clause.does("crea") and clause.verb.person == 1) or clause.does("crea", passive=True))
    need(clause.take("units", "-", lambda p: not is_foe(p)))
    need(clause.find("place", "in", is_own_zone) or any("here" in p for p in clause.phrases))
    clause.mark("builds")


def is_somewhere(clause: Clause) -> None:
    """Or is in some state: still, alone, outnumbered."""
    key = clause.verb.key
    need(
        clause.does("essere resta sosta termina crea", negated=None, passive=None)
        and (key != "crea" or (clause.verb.passive and clause.bearer in (Kind.DEFENSE, Kind.WEAPON)))
    )
    clause.take_subject("units", lambda p: p.only("own enemy state vague") and "own" in p and "state" in p)
    if several := clause.take_subject("units", lambda p: ("itself" in p or "same" in p) and p.number("count") > 1):
        company(clause, several, counts_itself=True)
    if only := clause.take(
        "units", "-", lambda p: p.tags.keys() == {"sole", "enemy", "attacker", "vague"} and p is not clause.subject
    ):
        clause.left.append(only.without("enemy", "vague"))  # "gli unici attaccanti"
    need(clause.subject not in clause.left and (clause.left or key == "sosta"))
    if key == "essere" and len(clause.left) == 1 and clause.take("place", "in", lambda p: p.bare()):
        clause.mark("applies")  # "finché è nella zona": it acts nowhere else anyway
    if key == "termina" or any("fine" in phrase.shown.lower().split() for phrase in clause.phrases):
        clause.mark("at_the_end")
    if key == "resta" and (clause.verb_begins("pass", "trascor") or clause.find("span")):
        clause.mark("whole_turn")
    if key == "resta" and clause.find("place", "in", lambda p: p.only("own") and p.tags):
        clause.mark("solo")  # of a move, it is said of the whole way
    if clause.find("da_solo") and clause.take("to_help"):
        clause.when("defending")
        clause.take("place", "-", is_own_zone)
    clause.take("presente")
    clause.take("turno" if key == "resta" else "")
    is_long = (
        key in ("resta", "essere")
        and clause.find("span", "-", lambda p: p.number("number") > (key != "resta"))
        and not clause.verb.negated
        and clause.find(
            "place units",
            "in",
            lambda p: (p.bare("same_zone here own") and not p.only("own")) or p.number("count") == 1,
        )
    )
    if key == "sosta" or ((key == "resta" or is_long) and clause.take("place", "in -", is_own_zone)) or is_long:
        clause.when("moved", negated=True)
    if is_long and clause.take("place", "in", lambda p: p.bare("same_zone own") and "same_zone" in p):
        clause.when("home")
    if only := clause.take(
        "units", "-", lambda p: "sole" in p and p.only("sole own here around attacker") and not are_buildings(p)
    ):
        if only.values and "attacker" not in only:
            clause.when("alongside", only.values, negated=True)
        else:
            clause.when("alone", ["side"] if "attacker" in only else [])
        if "attacker" in only:
            clause.when("attacking")
        elif clause.take("to_help"):  # "l'unica rimasta a difendere la zona"
            clause.when("defending")
            clause.take("place", "-", lambda p: is_own_zone(p.without("count")))
    elif clause.take("solo", "-", is_alone) or (
        all(p.head == "solo" or (p.head == "place" and is_own_zone(p.without("count"))) for p in clause.left)
        and clause.take("solo")
    ):
        clause.when("alone")
    if clause.take("inattivo"):
        clause.when("attacking" if clause.bearer is Kind.WEAPON else "moved", negated=True)
    if clause.find("fermo") and (spot := clause.take("UNKNOWN", "in")):  # "fermo sul fondale"
        clause.said.story.append(spot.shown)
    if clause.take("a_bordo"):
        clause.when("carried")
    if clause.take("sotto_attacco"):
        clause.role = "defend"
        clause.when("defending")
    if clause.take("meno"):
        need(clause.take("units", "di", is_foe))
        clause.when("outnumbered")
    elif clause.take("piu"):
        need(clause.take("units", "di", is_foe))
        clause.when("outnumbering")
    elif clause.find("inferiorita superiorita"):
        clause.take("units", "di a in", lambda p: p.only("enemy vague attacker defender") and not are_buildings(p))
    if many := clause.take("bound", "in -"):
        clause.when("alongside", ["namesake"], need(many.number("least") - 1))
    if (shared := clause.take("place", "in", lambda p: p.only("same_zone here") and p.tags)) and (
        others := clause.take("units", "di con")
    ):
        own_place(clause, replace(shared, tags={"has": others}))
    if clause.bearer in VEHICLES and clause.take("units", "-", lambda p: p.bare("aboard") and p.tags):
        clause.when("laden")


def is_guarded(clause: Clause) -> None:
    need(clause.does("protegge difende", passive=True) and clause.subject is None)
    company(clause, need(clause.take("units", "da")))


def there_is(clause: Clause) -> None:
    need(clause.does("esiste trasporta ha", negated=None) or clause.does("essere", negated=None, passive=None))
    clause.take("presente")
    clause.take("anche")
    among = clause.take("units", "tra", is_foe)
    is_owner = clause.verb.key == "ha" and clause.verb.person == 1
    place = (
        clause.take("place", "in")
        if clause.verb.key in ("esiste", "essere") or is_owner
        else need(clause.take_subject("place"))
    )
    place = (
        place or clause.take("place", "-", is_own_zone) or (clause.take("con_lui") and Phrase("place", {"here": True}))
    )
    if many := clause.take("bound") or clause.take("figure", "-", lambda p: p.only("amount")):
        need("ne" in clause.verb.pronouns)
        if clause.antecedent and is_foe(clause.antecedent):
            return clause.when("enemy", clause.antecedent.values, many.number("least") or many.number("amount"))
        return clause.when("alongside", ["namesake"], need((many.number("least") or many.number("amount")) - 1))
    units = need(clause.take("units"))
    units = units.without("none") if clause.verb.negated else units
    if "ne" in clause.verb.pronouns and units.bare("count least here around"):  # "ce ne sono due unità"
        units = units.tagged("same")
    if place and (near := place.inner("near")) and near.only("there") and near.tags and "own" in units:
        clause.when("attacking")
        return clause.when("near", [*spots(need(place.only("count near") and units)), "goal"])
    if place and place.only("there") and place.tags and "own" in units:
        return clause.when("target_has", spots(units))
    if clause.verb.negated and (among or "there" in units or (place and ("there" in place or "enemy" in place))):
        need(
            units.only("count one there enemy")
            and units.number("count") < 2
            and (not place or place.only("there enemy"))
        )
        clause.verb = replace(clause.verb, negated=False)  # it attacks all the same
        opposition(clause, among) if among else clause.when("attacking")
        return clause.when("enemy", need(units.values), negated=True)
    if among or (place and ("there" in place or "enemy" in place)) or "there" in units:
        opposition(clause, among) if among else target_place(clause, place or Phrase("place"))
        if seat := clause.take("units", "in", are_buildings):
            opposition(clause, seat)
        return opposition(clause, units.tagged("there") if not among else units)
    if "near" in units and not place and not is_foe(units):
        return clause.when("near", spots(units.without("near")))
    if place and "start" in place:
        return clause.when("starts_from", spots(units))
    if place and "next_door" in place:
        return clause.when("near", spots(need(place.only("next_door count own") and units)))
    need(place or "here" in units or "around" in units or (clause.verb.key == "esiste" and are_buildings(units)))
    need(not place or is_own_zone(place))
    if "other" in units and clause.verb.negated and not are_buildings(units) and "same" not in units:
        return clause.when("alone", negated=True)
    if is_foe(units):
        return own_place(clause, replace(units, prep="in"))
    is_unsaid = (
        not place or not place.tags or (place.words and place.words[-1].text.endswith(word_tuple("either_zone")))
    )
    if "own" not in units and "here" not in units and is_unsaid:
        clause.mark("which_zone", units.values)
    return company(clause, units, counts_itself=True)


def zone_is(clause: Clause) -> None:
    need(clause.does("essere confina", negated=None))
    subject = clause.take_subject("place")
    if subject and is_own_zone(subject) and clause.take("sotto_attacco"):
        clause.role = "defend"
        return clause.when("defending")
    if clause.take_subject("blow", lambda p: p.only("invasion enemy")):  # "l'attacco è portato solo da armi"
        clause.when("defending")
        return opposition(clause, need(clause.take("units", "di", lambda p: "sole" in p)))
    if held := clause.take("difeso_da difeso_solo_da"):
        tags = {"has": need(clause.take("units")), **({"alone": True} if held.head == "difeso_solo_da" else {})}
        need(subject and "here" not in subject)
        return target_place(clause, Phrase("place", tags))
    if subject and subject.only("there") and subject.tags and (foes := clause.take("units")):
        return opposition(clause, foes.tagged("there"))
    if clause.verb.key == "confina":
        need(clause.subject is None or (subject and is_own_zone(subject)))
        beside = need(clause.take("place units", "con in"))
        return near_foes(clause, beside) if is_foe(beside) and beside.values else clause.when("near", spots(beside))
    if subject and subject.only("there") and subject.tags and clause.take("vicino attiguo"):
        return target_place(clause, Phrase("place", {"next_door": True}))
    place = need(clause.take("place", "- in a"))
    need(subject and subject.only("here there") and not subject.values)
    if place.only("count far") and "far" in place and not place.values:
        place = Phrase("place", {"steps_away": need(place.number("count"))})
    return target_place(clause, place) if subject and "there" in subject else own_place(clause, place)
