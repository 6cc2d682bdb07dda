"""The effects that a unit can use now, what a bonus is worth, and the memory of their use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from math import ceil, floor
from typing import Any

from pbem.rules.abilities.conditions import all_hold
from pbem.rules.abilities.directives import is_held
from pbem.rules.abilities.history import aim_of, prey_met
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import Trial, is_of
from pbem.rules.forces import Stack, name_key
from pbem.rules.state import Turn
from pbem.world.abilities import DRAWBACKS, Condition, Effect, EffectKind, Factor, Hindrance, HindranceKind, Program
from pbem.world.events import AbilityActed
from pbem.world.ruleset import Ruleset
from pbem.world.units import FIGHTERS, Kind, Unit
from pbem.world.zones import Zone

_THIRDS = {33: Fraction(1, 3), 66: Fraction(2, 3), 67: Fraction(2, 3)}  # a program has only whole percents
_PAST_ANY_MAXIMUM = 99


@dataclass(frozen=True, slots=True)
class Use:
    """An effect that applies, and what it is worth."""

    stack: Stack
    effect: Effect
    amount: int = 0


def program_of(unit: Unit) -> Program | None:
    return unit.ability.program if unit.ability and unit.ability.state == "approved" else None


def in_force(turn: Turn, unit: Unit, kind: HindranceKind) -> list[Hindrance]:
    return [found for found in unit.hindrances if found.kind == kind and found.first <= turn.number <= found.last]


def effects(turn: Turn, scene: Scene, stack: Stack, kind: EffectKind) -> list[Effect]:
    ability, program = stack.unit.ability, scene.borrowed.get(stack) or program_of(stack.unit)
    if not (ability and program) or stack in scene.jammed or in_force(turn, stack.unit, "mute"):
        return []
    trial = Trial(turn, scene, stack, ability, wholly=kind == "immune")
    offered = [effect for effect in program.effects if effect.kind == kind]
    if offered and is_held(turn, stack, ability):
        offered = [effect for effect in offered if _is_inescapable(effect, program)]
    found = [effect for effect in offered if all_hold(trial, program.conditions + effect.when)]
    played: dict[Effect, list[list[Condition]]] = {}  # two alternatives that hold are one
    for effect in found:
        name = ability.choice if effect.pick == "choice" else effect.name
        ranges = [c for c in program.conditions + effect.when if _picks_guns(c, effect)]
        played.setdefault(replace(effect, when=(), name=name), []).append(ranges)
    # Of its conditions an effect keeps those that also say whom it strikes: any one of them will do.
    return [replace(e, when=tuple(chain(*ranges))) if all(ranges) else e for e, ranges in played.items()]


def _picks_guns(condition: Condition, effect: Effect) -> bool:
    is_of_guns = (condition.kind, condition.values) == ("enemy_factor_above", ("weapon",))
    is_of_guns &= effect.kind == "reflect" or "fire" in effect.values
    return (is_of_guns or condition.kind == "fired_from") and not condition.negated


def _is_inescapable(effect: Effect, program: Program) -> bool:
    """Or a player would hold "+1 in even turns, -1 in odd ones" in every odd turn."""
    is_imposed = not (program.on_call or any(condition.is_ration for condition in effect.when))
    return effect.kind in DRAWBACKS and bool(effect.when) and is_imposed


def chosen_first(effect: Effect, stacks: Iterable[Stack]) -> list[Stack]:
    """The others keep their order."""
    choice = name_key(effect.name) if effect.pick == "choice" else None
    return sorted(stacks, key=lambda stack: name_key(stack.unit.name) != choice)


def uses(turn: Turn, scene: Scene, stacks: Iterable[Stack], kind: EffectKind) -> Iterator[Use]:
    return (Use(stack, effect) for stack in stacks for effect in effects(turn, scene, stack, kind))


def best(options: Iterable[Use]) -> Use | None:
    """Benefits do not stack: only the greatest counts."""
    return max((use for use in options if use.amount > 0), key=lambda u: (u.amount, u.stack.unit.name), default=None)


def ceiling(kind: Kind, factor: Factor, ruleset: Ruleset, *, capped: bool = False) -> int | None:
    """What no ability may take a factor past. None for a weapon, which the rule does not list."""
    rule = ruleset.units[kind].factors.get(factor)
    if kind is Kind.WEAPON and rule and not capped:
        return None
    return rule.maximum if rule else 0


def own_factor(factor: Factor, unit: Unit) -> Factor:
    """A fighter defends with its attack."""
    return "attack" if factor == "defense" and unit.kind in FIGHTERS else factor


def gain(effect: Effect, value: int) -> int:
    if effect.is_utmost:
        return _PAST_ANY_MAXIMUM
    points = effect.amount + part(value, effect.percent, effect)
    return min(points, effect.limit - value) if effect.limit else points


def part(value: int, percent: int, effect: Effect) -> int:
    share = value * _THIRDS.get(percent, Fraction(percent, 100))
    return ceil(share) if effect.round_up else floor(share)


def best_bonus(offers: Sequence[Use], stack: Stack, factor: Factor, value: int, ruleset: Ruleset) -> Use | None:
    """Of the bonuses on offer, the best one for a piece whose `factor` is `value`."""

    def worth(use: Use) -> Use:
        points, limit = gain(use.effect, value), ceiling(stack.unit.kind, factor, ruleset, capped=use.effect.capped)
        return replace(use, amount=points if limit is None else min(points, limit - value))

    return best(worth(use) for use in offers if reaches(use, stack))


def reaches(use: Use, stack: Stack) -> bool:
    giver, effect = use.stack, use.effect
    if effect.target == "self":
        return giver is stack
    if not is_of(stack, effect.values):
        return False
    if effect.target == "cargo":
        return stack.carrier is giver
    if effect.target == "side" or (effect.target == "others" and giver is stack and stack.unit.count == 1):
        return False
    is_here = giver.unit.zone == stack.unit.zone
    if "departing" in effect.values:
        is_here = stack.came_from == (giver.came_from or giver.unit.zone)
    is_within_reach = not {"nearby", "passing"}.isdisjoint(effect.values) or is_here != ("near" in effect.values)
    return is_within_reach and (giver.unit.owner == stack.unit.owner or "friendly" in effect.values)


def worn_apart(turn: Turn, rescue: Use, stack: Stack, saved: int) -> Use:
    """Where saving themselves wears units, those that were not hit stay whole."""
    if rescue.stack is stack and rescue.effect.target == "self" and does(stack.unit, "wear"):
        return replace(rescue, stack=turn.forces.set_apart(stack, saved))
    return rescue


def record(turn: Turn, use: Use, zone: Zone, **figures: Any) -> None:
    unit, effect = use.stack.unit, use.effect
    bearer = use.stack.source or use.stack
    if fee := _fee(turn, bearer.unit):
        turn.players[unit.owner].money -= fee
        figures["cost"] = fee
    turn.events.append(AbilityActed(unit.owner, unit, effect.kind, zone, use.amount, effect.factor, **figures))
    spend(turn, bearer, zone)


def _fee(turn: Turn, unit: Unit) -> int:
    """Paid once in a turn, by each piece."""
    program = program_of(unit)
    if not (program and unit.ability) or unit.ability.last_used == turn.number:
        return 0
    fees = (c for c in program.conditions if c.kind == "paid" and (unit.ability.uses or not c.values))
    return sum(fee.number for fee in fees) * unit.count


def spend(turn: Turn, stack: Stack, zone: Zone) -> None:
    """A use is a turn in which the ability acted, however often."""
    ability = stack.unit.ability
    if (
        ability
        and ability.last_used != turn.number
        and (asks(stack.unit, "every", "times", "paid") or does(stack.unit, "expend", "tire", "wear"))
    ):
        served = _served(turn, stack, zone, [other.unit for other in prey_met(turn, stack)], ability.served)
        spent = replace(ability, uses=ability.uses + 1, last_used=turn.number, served=served)
        stack.unit = replace(stack.unit, ability=spent)


def note_struck(turn: Turn, stack: Stack, struck: Sequence[Unit], earlier: Sequence[str]) -> None:
    """`spend` takes all that it met for served. This leaves, beside the `earlier` ones, only those that it struck."""
    if (ability := stack.unit.ability) and ability.served and struck:
        served = _served(turn, stack, stack.unit.zone, struck, earlier)
        stack.unit = replace(stack.unit, ability=replace(ability, served=served))


def _served(turn: Turn, stack: Stack, zone: Zone, met: Sequence[Unit], earlier: Sequence[str]) -> tuple[str, ...]:
    """What a ration for each zone, opponent or unit must remember: "times" all of them, "every" only the last."""
    unit, battle = stack.unit, stack.last_battle
    program, served = program_of(unit), set[str]()
    invaders = turn.assaults.get(zone, {}).keys() - {unit.owner, *turn.allies[unit.owner]}
    foes = battle.opponents if battle and battle.zone == zone else turn.hostile_holders(zone, unit.owner) or invaders
    for ration in (c for c in program.conditions if c.kind in ("every", "times") and c.values) if program else ():
        served.update([aim_of(other, ration) for other in met] or ([zone] if "zone" in ration.values else foes))
        served.update(earlier if ration.kind == "times" else ())
    return tuple(sorted(served))


def does(unit: Unit, *kinds: EffectKind) -> bool:
    program = program_of(unit)
    return program is not None and any(effect.kind in kinds for effect in program.effects)


def has_effect_with(unit: Unit, value: str) -> bool:
    program = program_of(unit)
    return program is not None and any(value in effect.values for effect in program.effects)


def asks(unit: Unit, *kinds: str) -> bool:
    program = program_of(unit)
    return program is not None and any(condition.kind in kinds for condition in program.all_conditions)
