"""Whom a phrase names: the enemy, the unit's cargo or its companions; and what that asks of a battle."""

import re
from dataclasses import replace
from typing import Any

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.text.phrases import BUILDINGS, Phrase, are_buildings
from pbem.world.abilities import Condition, ConditionKind, Factor
from pbem.world.units import FACTORS, STRUCTURES, VEHICLES, Kind

CRAFT = frozenset({*VEHICLES, "submarine", "surface"})
ANY_TROOP = ("troop", "special_troop")
TROOPS = frozenset(ANY_TROOP)
_SIDE = "enemy attacker defender vague who state there here around every both one this traitor pacts alliance truce"
_SIDE += " survivor and_cargo"
# Where enemies are that a unit meets with no battle, as the condition "meets" says it.
AT_HAND = {"near": "near", "in_range": "in_range", "overflown": "passing"}
LONGEST_RANGE = 2
_PACTS = ("alliance", "truce")
_RIVALS: dict[str, tuple[ConditionKind, tuple[str, ...]]] = {
    "larger": ("enemy_larger", ()),
    "smaller": ("enemy_smaller", ()),
    "richer": ("enemy_larger", ("money",)),
    "poorer": ("enemy_smaller", ("money",)),
    "avenged": ("revenge", ()),
    "robbed": ("revenge", ("land",)),
    "latest": ("revenge", ("last",)),
    "more_numerous": ("outnumbered", ()),
    "fewer": ("outnumbering", ()),
    "indebted": ("in_debt", ("enemy",)),
}


def is_foe(phrase: Phrase) -> bool:
    """Said in so many words."""
    hostile = any(tag in phrase for tag in ("enemy", "attacker", "there"))
    return phrase.head == "units" and hostile and may_be_foe(phrase)


def may_be_foe(phrase: Phrase) -> bool:
    """Where the rest of the clause makes sense only of an enemy."""
    if any(tag in phrase for tag in ("own", "allied", "ally", "itself", "same", "that", "named")):
        return False
    return (
        ("around" in phrase and phrase.values == ("defense",))
        or "enemy" in phrase
        or "attacker" in phrase
        or not any(tag in phrase for tag in ("here", "around", "aboard", "its"))
    )


def are_craft(phrase: Phrase) -> bool:
    return bool(phrase.values) and CRAFT.issuperset(phrase.values)


def factor_of(phrase: Phrase) -> Factor | None:
    return next((factor for factor in FACTORS if factor in phrase), None)


def kinds_of(phrase: Phrase) -> tuple[str, ...]:
    """A vehicle stands for what it brings."""
    kinds = () if "player" in phrase else phrase.values
    if "aboard" in phrase and "by_air" not in phrase:  # "gli aerei e le truppe che trasportano"
        kinds = need(tuple(kind for kind in kinds if kind in CRAFT))
    if "fire" in phrase:
        need({*kinds} <= {"weapon"})
        return ("fire",)
    vehicles = ("air_vehicle",) if "by_air" in phrase else phrase.tags["vehicle"].values if "vehicle" in phrase else ()
    if vehicles or "on_foot" in phrase:
        need(not kinds or {*kinds} == TROOPS)
        return vehicles or ("on_foot",)
    return kinds


def _note_sides(clause: Clause, phrase: Phrase) -> None:
    if "attacker" in phrase:
        clause.when("defending")
    elif "defender" in phrase or "there" in phrase:
        clause.when("attacking")
    if "player" in phrase:
        clause.when("opponent", [value for value in phrase.values if value not in tuple(Kind)])
    is_compared = (
        phrase.says("me", "mio", "lui", "suo", "da_lui") or phrase.plural or "count" in phrase or "who" in phrase
    )
    need(
        is_compared or not phrase.tags.keys() & {"larger", "smaller", "richer", "poorer"}
    )  # "il più grande" is only one
    if "traitor" in phrase:
        betrayal(clause, phrase)
    for tag, (kind, values) in _RIVALS.items():
        if tag in phrase:
            clause.when(kind, values)


def betrayal(clause: Clause, phrase: Phrase) -> None:
    clause.when("betrayed", [pact for pact in _PACTS if pact in phrase] or _PACTS)


def victims(clause: Clause, phrase: Phrase, more: str = "") -> dict[str, Any]:
    """The figures of an effect that strikes these enemies. `more` are the further tags that it can play."""
    allowed = f"{_SIDE} player fire fired_from by_air vehicle on_foot count sole random {more}"
    phrase = phrase if phrase.plural else phrase.without("in_one_zone")
    need(may_be_foe(phrase) and phrase.only(" ".join([allowed, *_RIVALS, *AT_HAND])))
    if "fired_from" in phrase:
        clause.when("fired_from", number=phrase.number("fired_from"))
    if "passing" not in phrase:
        note_meeting(clause, phrase)
    if "survivor" in phrase and not is_foe(phrase):
        clause.when("defending")
    _note_sides(clause, phrase)
    pick = next((tag for tag in ("weakest", "strongest", "random") if tag in phrase), "")
    is_one = bool(pick) or ("one" in phrase and "every" not in phrase)
    count = 0 if "vague" in phrase and "state" in phrase else phrase.number("count") or phrase.number("most") or is_one
    need(count == 1 or not pick or phrase.number("count"))
    figures: dict[str, Any] = {"values": kinds_of(phrase), "count": int(count), "pick": pick}
    if {*phrase.values} == TROOPS and phrase.tags.keys() & {"vehicle", "by_air"}:
        clause.mark("troops_only")
    if "origin" in phrase:
        figures["origins"] = phrase.tags["origin"].values
    if "bound" in phrase or "exactly" in phrase:
        need(
            ("attack" in phrase or phrase.values == ("defense",))
            and (phrase.number("exactly") == 1 or "most" in phrase.tags.get("bound", ()))
        )
        figures["limit"] = need(phrase.number("exactly") or phrase.tags["bound"].number("most"))
    return figures


def lacks_only_troops(phrase: Phrase) -> bool:
    """ "Senza truppe a bordo" leaves room for other cargo."""
    return any(word.key == "vuoto" and "trupp" in word.text for word in phrase.words)


def emptiness(vehicles: Phrase) -> tuple[str, ...]:
    empty = ("unmanned" if lacks_only_troops(vehicles) else "empty",) * ("empty" in vehicles)
    return empty + ("unguarded",) * ("unguarded" in vehicles)


def note_meeting(clause: Clause, foes: Phrase) -> None:
    if where := [value for tag, value in AT_HAND.items() if tag in foes]:
        need(len(where) == 1 and ("in_range" not in foes or clause.bearer is Kind.WEAPON))
        clause.when("meets", [*foes.values, *emptiness(foes), *where])


def friends(clause: Clause, phrase: Phrase, more: str = "") -> dict[str, Any]:
    """The figures of an effect for the unit's cargo or its companions."""
    allowed = f"own other one every both here around allied aboard landing this its {more}"
    allowed += " attacking defending attacker defender survivor departing with_allies"
    phrase = phrase.tagged("allied") if "with_allies" in phrase else phrase
    if phrase.tags.keys() == {"own", "fire", "overflown"} and clause.bearer is Kind.AIR_VEHICLE:
        clause.when("attacking")
        return {"values": ("weapon", "passing"), "target": "each"}
    if phrase.tags.keys() == {"own", "attacker"} and clause.bearer is Kind.AIR_VEHICLE and clause.antecedent is None:
        clause.mark("from_above")  # "se sorvola una zona, le mie truppe che la attaccano..."
        return {"values": (*phrase.values, "passing"), "target": "each"}
    for reach in {"near", "nearby"} & phrase.tags.keys():
        clause.mark("next_door", reach)
        phrase = phrase.without(reach).tagged("here")
    if "there" in phrase and "landing" in phrase:  # "le truppe che sbarca in territorio nemico"
        phrase = phrase.without("there").tagged("attacking")
    if "inside" in phrase:  # "le truppe nel bunker"
        phrase = phrase.without("inside").tagged("aboard" if clause.bearer in VEHICLES else "here")
    if (by := phrase.inner("vehicle")) and by.values == (clause.bearer,) and phrase.says("sbarca", "sbarca/p"):
        phrase = phrase.without("vehicle").tagged("aboard")  # "le truppe che scendono dal carro"
    need(phrase.head == "units" and phrase.only(allowed) and BUILDINGS.isdisjoint(phrase.values))
    if not phrase.tags.keys() & {"own", "aboard", "allied"}:
        clause.mark("whosever")
    is_anothers = "its" in phrase and clause.verb.person == 6 and re.search(r"\bsu(e|oi)\b", phrase.shown)
    need(not (is_anothers and clause.subject is None))  # "danno +1 alle sue truppe"
    values = (*phrase.values, *["friendly"] * ("allied" in phrase), *["departing"] * ("departing" in phrase))
    need("own" in phrase or "other" in phrase or not ("attacker" in phrase or "defender" in phrase))
    if "attacking" in phrase or "attacker" in phrase:
        clause.when("attacking")
    if "defending" in phrase or "defender" in phrase:
        clause.when("defending")
    figures = {
        "values": values,
        "count": phrase.number("count") or phrase.number("most") or int("one" in phrase and "every" not in phrase),
    }
    if "aboard" in phrase:
        need(clause.bearer in VEHICLES)
        return figures | {"target": "cargo"}
    is_here = clause.take("place", "in di -", is_own_zone) or any(
        tag in phrase for tag in ("here", "around", "departing")
    )
    is_here = is_here or phrase.says("presente")
    is_here = is_here or any(
        "here" in other
        for other in clause.left
        if other.head == "units" and phrase.tags.keys() & {"attacker", "defender"}
    )
    need(is_here or figures["count"] or clause.take("con_lui") or "partecip" in phrase.shown)
    return figures | {"target": "others" if "other" in phrase or "attacking" in phrase else "each"}


def is_own_zone(phrase: Phrase) -> bool:
    return not phrase.values and phrase.only("here same_zone that_zone every")


def threshold(clause: Clause, phrase: Phrase) -> None:
    """Of the enemy's whole strength."""
    bound = phrase.tags.get("bound", phrase)
    need(("least" in bound) != ("most" in bound))
    clause.when("enemy_total", number=bound.number("least") or bound.number("most") + 1, negated="most" in bound)


def opposition(clause: Clause, phrase: Phrase) -> None:
    """The conditions of fighting these enemies."""
    allowed = f"{_SIDE} player fire by_air vehicle on_foot count least most sole other origin fired_from strongest"
    allowed = " ".join((allowed, "bound exactly total aboard landing", *FACTORS, *_RIVALS))
    need(phrase.only(allowed) and may_be_foe(phrase.without("here", "around", *["aboard"] * ("both" in phrase))))
    _note_sides(clause, phrase)
    kinds, factor = kinds_of(phrase), factor_of(phrase)
    factor = factor or ("defense" if kinds == ("defense",) and "bound" in phrase else None)  # "di valore 4 o più"
    need("either" not in phrase.tags.get("bound", ()) and (factor or not phrase.tags.keys() & {"bound", "exactly"}))
    if "origin" in phrase:
        clause.when("attacked_from", phrase.tags["origin"].values)
    if "fired_from" in phrase:
        return clause.when("fired_from", number=phrase.number("fired_from"))
    if "strongest" in phrase:
        need(not kinds)
        return clause.when("enemy_stronger")
    if factor and ("total" in phrase or "vague" in phrase):
        return threshold(clause, need(factor in ("attack", "defense") and "bound" in phrase and phrase))
    if factor:
        bound = phrase.tags.get("bound") or Phrase("", dict.fromkeys(("least", "most"), phrase.number("exactly")))
        if "most" in bound and (factor, bound.number("most")) != ("range", LONGEST_RANGE):
            clause.said.conditions.append(Condition("enemy_factor_below", kinds, bound.number("most"), factor=factor))
        if bound.number("least") > ("most" in bound):
            clause.said.conditions.append(Condition("enemy_factor_above", kinds, bound.number("least"), factor=factor))
        return None
    if "most" in phrase or (phrase.says("solo") and "count" in phrase):
        return clause.when("enemy", kinds, (phrase.number("most") or phrase.number("count")) + 1, negated=True)
    if {*phrase.values} == TROOPS and phrase.tags.keys() & {"vehicle", "by_air"}:
        kinds = (*kinds, "troops")
    if "sole" in phrase:
        return clause.when("only_enemy", need(kinds))
    least = phrase.number("least") or phrase.number("count")
    if {*kinds} == TROOPS and any(tag in phrase for tag in ("player", "origin", *_RIVALS)) and least < 2:
        return None  # "le truppe di Caio" are its forces
    return clause.when("enemy", kinds, least) if kinds or least > 1 else None


def incoming(clause: Clause, blow: Phrase) -> None:
    """The conditions of meeting this attack."""
    allowed = "count every this first enemy attacker invasion shot fire landing origin by_air suffered units none"
    need(blow.only(f"{allowed} bound attack total fired_from") and blow.number("count") < 2)
    clause.when("defending")
    note_the_first(clause, blow)
    if "fired_from" in blow:
        return clause.when("fired_from", number=blow.number("fired_from"))
    if "origin" in blow or "landing" in blow:
        clause.when("attacked_from", blow.tags["origin"].values if "origin" in blow else ("sea",))
    if "bound" in blow:
        threshold(clause, blow)
    if "units" in blow:
        by = need(not are_buildings(blow.tags["units"]) and blow.tags["units"])
        opposition(clause, by.tagged("fire") if "fire" in blow else by)
    elif "fire" in blow or "by_air" in blow:
        clause.when("enemy", kinds_of(blow))
    return None


def note_the_first(clause: Clause, blow: Phrase) -> None:
    by = blow.inner("units")
    if "first" in blow:
        is_of_each = by is not None and "every" in by  # "il primo attacco di ogni giocatore"
        need(not is_of_each or (by and "vague" in by))
        clause.when("times", ["opponent"] * is_of_each, 1)


def _each_named(phrase: Phrase) -> list[tuple[str, ...]]:
    """The kinds of each noun in "una truppa e un'arma"."""
    need(max(phrase.number("count"), phrase.number("least")) < 2 and not phrase.says("o") and "none" not in phrase)
    need(not (phrase.says("speciale") and "troop" in phrase.values))
    groups = [group for group in (TROOPS, VEHICLES, STRUCTURES) if group <= {*phrase.values}]
    kinds = [tuple(value for value in phrase.values if value in group) for group in groups]
    return [*kinds, *((value,) for value in phrase.values if not any(value in group for group in groups))]


def company(clause: Clause, phrase: Phrase, *, counts_itself: bool = False) -> None:
    """The conditions of having these beside it."""
    allowed = "count least other own allied ally state here around same itself named one every sole none its"
    need(phrase.only(f"{allowed} with_allies anyones attacking both") and not phrase.says("solo"))
    if "attacking" in phrase:
        clause.when("attacking")
    if "both" in phrase:
        for kinds in _each_named(phrase):
            company(clause, replace(phrase.without("both"), values=kinds))
        return None
    number = phrase.number("least") or phrase.number("count")
    is_namesake = "same" in phrase or "itself" in phrase
    if "named" in phrase:
        return clause.when("alongside_name", need(number < 2 and phrase.values))
    if counts_itself and "other" not in phrase and (is_namesake or clause.bearer in (phrase.values or [clause.bearer])):
        number -= number > 1
    values = ("namesake",) if is_namesake else phrase.values
    values += ("friendly",) * ("with_allies" in phrase) + ("anyone",) * ("anyones" in phrase)
    if "ally" in phrase or "allied" in phrase:
        if are_buildings(phrase):
            clause.when("allied_land")
        values = ("ally",) if {*values} in (set(), TROOPS) else (*values, "friendly")
    return clause.when("alongside", values, number, negated="none" in phrase)
