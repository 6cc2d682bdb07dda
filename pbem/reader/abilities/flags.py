"""What the referee should weigh in an ability: the appendix's four rules, and one made to measure."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pbem.reader.abilities import words_in
from pbem.reader.abilities.surprise import is_unusual
from pbem.reader.abilities.text.pieces import spelled
from pbem.rules.abilities.offspring import offspring
from pbem.rules.abilities.powers import ceiling, gain, own_factor
from pbem.rules.designs import design
from pbem.rules.forces import name_key
from pbem.rules.paths import gait_of
from pbem.rules.prices import percent_up, unit_price
from pbem.world.abilities import DRAWBACKS, IN_THE_ACCOUNTS, NEW_UNITS, Condition, Effect, Factor, Flag, Program
from pbem.world.board import OWNABLE
from pbem.world.orders import Produce
from pbem.world.position import Position
from pbem.world.ruleset import Ruleset
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES, Kind, Unit

_ONCE_FOR_ALL: tuple[str, ...] = (
    "malus",
    "pierce",
    "strike",
    "ambush",
    "support",
    "more_land",
    "plunder",
    "income",
    *NEW_UNITS,
)
_ONCE_FOR_ALL += ("repel", "reflect", "pin", "sap", "blight", "intercept", "toll", "discount", "ground", "disrupt")
_ONCE_FOR_ALL += ("bar", "halt", "raid", "mute", "shut", "splash", "erode", "rout", "summon", "abduct", "cheap_loan")
_IN_BATTLE = ("immune", "survive", "malus", "pierce", "strike", "ambush", "win_ties", "more_land", "scorch", "plunder")
_UNUSUAL = ("opponent", "in_debt", "new", "zone", "carried", "early_game", "destroyed", "many_sides")
_ZONE = re.compile(r"\b[A-Za-z]{1,2}-?\d+\b")
_A_WHOLE_GAME = 15  # turns


def ability_flags(
    program: Program | None, order: Produce, ruleset: Ruleset, position: Position, player: str
) -> list[Flag]:
    """An ability with no program can still be made to measure."""
    if order.kind in STRUCTURES:
        return [Flag("structure")]
    flags = list(_made_to_measure(order.ability or "", position, player))
    if program:
        namesakes = (u for u in position.units_of(player) if name_key(u.name) == name_key(order.name))
        unit = design(player, order, ruleset, next(namesakes, None))
        for effect in program.effects:
            conditions = (*program.conditions, *effect.when)
            if (
                effect.kind not in DRAWBACKS
                and all(_is_idle(c, program, unit, ruleset) for c in conditions)
                and not _is_narrow(effect)
            ):
                flags.append(Flag("always"))
        for effect in program.effects:
            flags += _effect_flags(effect, program, unit, ruleset)
        if is_unusual(program, words_in(order.ability or "", position, order.name), order.kind):
            flags.append(Flag("unusual"))
        if program.prose:
            flags.append(Flag("prose", name=program.prose))
    return list(dict.fromkeys(flags))


def what_goes_on(message: str, ability: str) -> list[Flag]:
    """The next sentence on its line may be the rest of the ability. One that names a zone is taken for an order."""
    written = r"\s+".join(map(re.escape, ability.split()))
    found = re.search(rf"{written}[.!?…;]+[ \t]+([^\n.!?]*\w)", message)
    return [Flag("goes_on", name=found[1])] if found and not _ZONE.search(found[1]) else []


def _made_to_measure(text: str, position: Position, player: str) -> Iterator[Flag]:
    """It names another player, its state, or a unit that only it has."""
    said = f" {spelled(text)} "
    own = {unit.name for unit in position.units_of(player)}
    for name, other in position.players.items():
        marks = {name, other.state or name} | {unit.name for unit in position.units_of(name)} - own
        if name != player and any(f" {spelled(mark)} " in said for mark in marks):
            yield Flag("made_to_measure", name=name)


def _is_narrow(effect: Effect) -> bool:
    """It has a condition in itself."""
    return effect.kind in ("reflect", "intercept", "rush", "elude", "bar", "halt", "push_on", "cheap_loan") or (
        effect.kind == "repel" and bool(effect.values or effect.origins)
    )


def _is_idle(condition: Condition, program: Program, unit: Unit, ruleset: Ruleset) -> bool:
    """Whether it leaves the ability working always, or as good as always."""
    named, in_battle = set(condition.values), all(effect.kind not in IN_THE_ACCOUNTS for effect in program.effects)
    is_fixed = "move" not in ruleset.units[unit.kind].factors
    only_defends = all(e.factor == "defense" for e in program.effects) or Condition("defending") in program.conditions
    if condition.negated:
        unusual = condition.kind in _UNUSUAL or (condition.kind == "terrain" and named.isdisjoint(OWNABLE))
        return unusual or (condition.kind == "moved" and (is_fixed or only_defends))
    match condition.kind:
        case "chance":
            return condition.number > ruleset.abilities.frequent_percent
        case "die":
            return len(condition.values) * 100 > 6 * ruleset.abilities.frequent_percent
        case "paid":
            return True
        case "every":
            return condition.number <= 1
        case "turn":
            return condition.number == 1
        case "times" | "early_game":
            return condition.number > _A_WHOLE_GAME
        case "attacked_from" | "attacks_from" | "heading":
            return named >= {"north", "south", "east", "west"}
        case "terrain" | "target_terrain":
            return named >= OWNABLE
        case "enemy":
            return condition.number <= 1 and (not named or named >= FIGHTERS)
        case "enemy_total" | "enemy_factor_above":
            return condition.number <= 1
        case "home":
            return is_fixed or only_defends
        case "rested":
            return is_fixed
        case "attacking" | "defending" | "fighting" | "firing" | "lost" | "moved" | "enemy_land":
            return in_battle  # it only says when the effect is of use
    return False


def _effect_flags(effect: Effect, program: Program, unit: Unit, ruleset: Ruleset) -> Iterator[Flag]:
    if _never_acts(effect, program, unit, ruleset):
        yield Flag("no_effect")
    elif effect.kind == "bonus" and effect.target == "self" and effect.factor and not effect.is_utmost:
        yield from _past_maximum(effect, unit, own_factor(effect.factor, unit), ruleset)
    elif (
        effect.kind == "bonus"
        and effect.target not in ("side", "self")
        and Kind.WEAPON in (_kinds(effect) or [Kind.WEAPON])
    ):
        yield from _past_a_weapons_maximum(effect, unit, ruleset)
    if effect.kind in NEW_UNITS:
        yield from _new_unit_flags(effect, unit, ruleset)
    if effect.kind == "discount" and _is_too_cheap(effect, ruleset):
        yield Flag("cheap_units", limit=ruleset.abilities.new_unit_percent)
    if effect.kind == "bonus" and effect.per:
        yield Flag("adds_up")
    if effect.kind == "grow":
        yield Flag("grows")
    answers_own_loss = effect.kind != "strike" and Condition("destroyed") in program.conditions
    shared = effect.kind in _ONCE_FOR_ALL or effect.target in ("each", "others", "side")
    if shared and unit.count > 1 and not answers_own_loss:
        yield Flag("stacks", amount=unit.count)


def _kinds(effect: Effect) -> list[Kind]:
    return [kind for kind in Kind if kind in effect.values]


def _is_too_cheap(discount: Effect, ruleset: Ruleset) -> bool:
    floor = ruleset.abilities.new_unit_percent
    least = (percent_up(ruleset.units[kind].price, floor) for kind in _kinds(discount))
    return discount.percent > 100 - floor or 0 < discount.limit < max(least, default=0)


def _new_unit_flags(effect: Effect, unit: Unit, ruleset: Ruleset) -> Iterator[Flag]:
    floor = ruleset.abilities.new_unit_percent
    if effect.kind != "spawn":  # which units, and so their price, is known only then
        if effect.percent < floor:
            yield Flag("cheap_units", limit=floor)
        return
    made = offspring(unit, effect, ruleset)
    price = unit_price(made, ruleset)
    if max(effect.amount, percent_up(price, effect.percent)) < percent_up(price, floor):
        yield Flag("cheap_units", amount=percent_up(price, floor), limit=floor)
    for factor, value in effect.factors:
        if value > getattr(made, factor):
            yield Flag("over_maximum", factor, value, getattr(made, factor))


def _past_a_weapons_maximum(effect: Effect, giver: Unit, ruleset: Ruleset) -> Iterator[Flag]:
    """A bonus to others may fall on a weapon that is already at its maximum."""
    weapon = replace(giver, kind=Kind.WEAPON)
    factor = own_factor(effect.factor or "attack", weapon)
    if (rule := ruleset.units[Kind.WEAPON].factors.get(factor)) and not effect.capped:
        best: dict[str, Any] = {factor: rule.maximum}
        yield from _past_maximum(effect, replace(weapon, **best), factor, ruleset)


def _past_maximum(effect: Effect, unit: Unit, factor: Factor, ruleset: Ruleset) -> Iterator[Flag]:
    reached = getattr(unit, factor) + gain(effect, getattr(unit, factor))
    maximum = ruleset.units[unit.kind].factors[factor].maximum
    if reached > maximum:
        capped = ceiling(unit.kind, factor, ruleset, capped=effect.capped) is not None
        yield Flag("over_maximum" if capped else "weapon_over_maximum", factor, reached, maximum)


def _never_acts(effect: Effect, program: Program, unit: Unit, ruleset: Ruleset) -> bool:
    rule = ruleset.units[unit.kind]
    wanted = [condition for condition in (*program.conditions, *effect.when) if not condition.negated]
    needs_a_battle = effect.kind in _IN_BATTLE and "anywhere" not in effect.values
    if (needs_a_battle and all(c.kind != "meets" for c in wanted)) or effect.factor in ("attack", "defense"):
        places = ("target_terrain",) if unit.kind is Kind.WEAPON else ("terrain", "target_terrain")
        if any(c.kind in places and {*OWNABLE, "island"}.isdisjoint(c.values) for c in wanted):
            return True  # no battle is fought there
    if effect.kind in ("bonus", "grow") and effect.target == "self" and effect.factor:
        return own_factor(effect.factor, unit) not in rule.factors
    if effect.target == "cargo" or any(condition.kind == "laden" for condition in wanted):
        return unit.kind not in VEHICLES
    if effect.kind in ("cross", "teleport"):
        goes_there_anyway = effect.kind == "cross" and gait_of(unit.kind).ends_on.issuperset(effect.values)
        return "move" not in rule.factors or goes_there_anyway
    return effect.kind == "no_upkeep" and effect.target == "self" and not rule.upkeep
