"""What a place asks: of the unit's own zone, of the zone that it attacks, or of its way."""

import re
from itertools import pairwise

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import are_craft, company, emptiness, is_foe, opposition, threshold
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.board import Terrain
from pbem.world.units import VEHICLES, Kind

_PLAIN = "count every that_zone"


def bearings(phrase: Phrase) -> tuple[str, ...]:
    return tuple(value for value in phrase.values if value.split("-")[0] in ("north", "south", "east", "west"))


def terrains(phrase: Phrase) -> tuple[str, ...]:
    return tuple(value for value in phrase.values if value in (*Terrain, "island"))


def own_place(clause: Clause, place: Phrase) -> None:
    """The unit is there."""
    if place.head == "units":
        return _in_a_structure(clause, place)
    if "lacks" in place and "aboard" in place.tags["lacks"]:  # "in mare senza carico"
        clause.when("laden", negated=True)
        place = place.without("lacks")
    if "lacks" in place and is_foe(foes := place.tags["lacks"]):
        clause.when("meets", need(foes.only("enemy vague none") and foes).values, negated=True)
        place = place.without("lacks")
    if "border" in place and (beyond := place.inner("has")) and beyond.only("count enemy vague state") and beyond.tags:
        place = place.without("has")
    if "under_attack" in place and clause.role != "attack" and "there" not in place:
        clause.when("defending")
        place = place.without("under_attack")
    if "there" in place or ("enemy" in place and any(tag in place for tag in ("has", "lacks", "fortified"))):
        return target_place(clause, place)
    need(
        place.only(
            f"{_PLAIN} here same_zone own enemy allied shared has lacks near near_units border just_taken just_won"
        )
    )
    need(place.number("count") < 2 and len(terrains(place)) == len(place.values))
    for tag, kind in (("own", "home"), ("enemy", "enemy_land"), ("allied", "allied_land"), ("shared", "shared_land")):
        if tag in place:
            clause.when(kind)  # type: ignore[arg-type]
    if "just_taken" in place or "just_won" in place:
        clause.when("just_taken")
    if "just_won" in place:
        clause.when("has_won", ["land"])
    if place.values:
        clause.when("terrain", place.values)
    if has := place.tags.get("has"):
        _in_a_structure(clause, has) if are_buildings(has) or is_foe(has) else company(clause, has)
    if lacks := place.tags.get("lacks"):
        need(lacks.only("none own one count other every") and (lacks.values or "other" in lacks))
        clause.when("alongside", lacks.values, negated=True) if lacks.values else clause.when("alone")
    if near := place.tags.get("near") or place.tags.get("near_units"):
        near_foes(clause, near) if is_foe(near) and near.values else clause.when("near", spots(near))
    if "border" in place:
        clause.when("near", ["enemy_land"])
    return None


def near_foes(clause: Clause, foes: Phrase) -> None:
    need(foes.only("enemy count one") and foes.number("count") < 2)
    clause.when("meets", [*foes.values, "near"])


def _in_a_structure(clause: Clause, units: Phrase) -> None:
    if not is_foe(units):
        return company(clause, units)
    if are_buildings(units):
        clause.when("attacking")
        return opposition(clause, units)
    need(units.only("enemy count one here around every empty") and units.number("count") < 2)
    return clause.when("meets", [*units.values, *emptiness(units)])


def target_place(clause: Clause, place: Phrase) -> None:
    """The unit attacks it."""
    allowed = (
        "there enemy player has lacks fortified former same_zone next_door steps_away bound defended near other shared"
    )
    need(place.only(f"{_PLAIN} {allowed} alone under_attack") and place.number("count") < 2)
    clause.when("attacking")
    if terrains(place):
        clause.when("target_terrain", terrains(place))
    if bearings(place):
        clause.when("heading", bearings(place))
    if "player" in place:
        clause.when("opponent", [value for value in place.values if value not in (*terrains(place), *bearings(place))])
    if "has" in place:
        opposition(clause, place.tags["has"].tagged("sole") if "alone" in place else place.tags["has"])
    if lacks := place.tags.get("lacks"):
        clause.when("enemy", need(lacks.only("none one count enemy") and lacks.values), negated=True)
    if "fortified" in place:
        clause.when("enemy", ["defense"])
    if "shared" in place:
        need(clause.bearer is not Kind.WEAPON)
        clause.when("shared_land")
    if "former" in place:
        need(not re.search("inizi|partenza", place.shown.lower()))  # a position does not recall the first borders
        clause.when("retaking")
    if "same_zone" in place:
        clause.when("same_target")
    if "bound" in place:
        threshold(clause, place)
    if "near" in place:
        clause.when("target_terrain", need(spots(place.tags["near"]) == ("sea",) and ["coast"]))
    if "next_door" in place or "steps_away" in place:
        clause.when("distance", number=need(clause.bearer is Kind.WEAPON and (place.number("steps_away") or 1)))


def spots(phrase: Phrase) -> tuple[str, ...]:
    """Terrains, "home", "enemy_land" or kinds of its owner's units: whatever marks one zone of a route."""
    if "with_allies" in phrase:
        return (*spots(phrase.without("with_allies")), "friendly")
    if phrase.head == "units":
        if "vague" in phrase and phrase.only("enemy vague state count"):
            return ("enemy_land",)
        if (
            ("same" in phrase and not phrase.only("other same"))
            or phrase.says("uguale")
            or ("itself" in phrase and "other" in phrase)
        ):
            return need(phrase.only("count own other one same itself") and phrase.number("count") < 2 and ("namesake",))
        need(phrase.only("count own other every one its") and phrase.number("count") < 2)
        return need(phrase.values)
    if phrase.values == ("coast",) and phrase.only(f"{_PLAIN} own") and phrase.prep == "vicino" and "own" in phrase:
        return ("home",)  # from the water, only a coast can be next door
    need(phrase.number("count") < 2 and len(terrains(phrase)) == len(phrase.values))
    if "has" in phrase:
        return spots(need(not phrase.values and phrase.only(f"{_PLAIN} has own other start") and phrase.tags["has"]))
    if phrase.values:
        return need(phrase.only(_PLAIN) and phrase.values)
    return (
        ("home",)
        if phrase.only(f"{_PLAIN} own other") and "own" in phrase
        else need("enemy" in phrase and phrase.only(f"{_PLAIN} enemy") and ("enemy_land",))
    )


def _follows_only(clause: Clause, phrase: Phrase) -> bool:
    return any(word.head == "solo" and after is phrase for word, after in pairwise(clause.phrases))


def coming_from(clause: Clause, phrase: Phrase) -> None:
    is_a_side = phrase.head == "place" and bool(phrase.values) and phrase.only(_PLAIN)
    if clause.role == "defend":
        is_all = clause.does("attacca", passive=True) and _follows_only(clause, phrase)
        clause.when("attacked_from", [*need(is_a_side and phrase.values), *["only"] * is_all])
    elif clause.role == "attack" and is_a_side:
        clause.when("attacks_from", phrase.values)
    else:
        clause.when("starts_from", spots(need(clause.role and phrase)))


def going_to(clause: Clause, phrase: Phrase) -> None:
    if bearings(phrase):
        if _follows_only(clause, phrase) and clause.does("muove"):  # "se vola solo verso est"
            clause.when("route", ["straight"])
        clause.when("heading", need(phrase.only(_PLAIN) and not terrains(phrase) and phrase.values))
    elif clause.role == "attack" or "enemy" in phrase:
        target_place(clause, phrase) if phrase.head == "place" else own_place(clause, phrase)
    elif phrase.only("other same") and "other" in phrase and not phrase.values:  # "da una città a un'altra"
        clause.when("target_has", need(next((c.values for c in clause.said.conditions if c.kind == "starts_from"), ())))
    elif are_craft(phrase):  # "arrivano in nave"
        clause.when("carried", need(clause.bearer not in VEHICLES and phrase.only("count") and phrase.values))
    elif is_foe(phrase.inner("has") or phrase):
        own_place(clause, phrase)
    elif phrase.tags.keys() & {"allied", "lacks", "just_taken"} or is_foe(phrase.inner("near_units") or phrase):
        clause.when("moved")
        own_place(clause, phrase)
    else:
        clause.when("target_terrain" if terrains(phrase) else "target_has", spots(phrase))
