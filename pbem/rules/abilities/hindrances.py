"""What abilities leave on units for later turns: they are held fast, weakened, or yield less."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pbem.rules.abilities.powers import Use, best, chosen_first, in_force, program_of, record
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, first, head_count, whole
from pbem.rules.state import Refusal, Turn
from pbem.rules.strength import attack_of, defense_of
from pbem.world.abilities import Effect, EffectKind, Factor, Hindrance, HindranceKind
from pbem.world.units import FIGHTERS, STRUCTURES, Kind, Unit
from pbem.world.zones import Zone

HINDERING: tuple[EffectKind, ...] = ("pin", "ground", "sap", "blight", "mute", "shut")
_LEFT_BY: dict[EffectKind, HindranceKind] = {
    "sap": "sap",
    "blight": "blight",
    "mute": "mute",
    "shut": "shut",
    "lurk": "boost",
}
_YARDS = {Kind.SEA_VEHICLE: Kind.PORT, Kind.AIR_VEHICLE: Kind.AIRPORT}


def hinder(turn: Turn, options: Iterable[Use], enemies: list[Stack], zone: Zone) -> None:
    hinder_among(turn, dict.fromkeys(options, enemies), zone)


def hinder_among(turn: Turn, options: Mapping[Use, list[Stack]], zone: Zone) -> dict[Stack, list[Unit]]:
    """The one that reaches most of its enemies, for longest. Returns its bearer, with those that it struck."""
    aimed = {
        replace(use, amount=sum(count for _, count in picks)): picks
        for use, enemies in options.items()
        for picks in [_victims(turn, use.effect, enemies)]
    }
    longest = max((use.effect.turns for use in aimed if use.amount), default=0)
    if use := best(use for use in aimed if use.effect.turns == longest):
        for stack, count in aimed[use]:
            leave_on(turn, turn.forces.split(stack, count), use.effect)
        record(turn, use, zone, turns=use.effect.turns, victim=aimed[use][0][0].unit.owner)
        return {use.stack: [stack.unit for stack, _ in aimed[use]]}
    return {}


def _victims(turn: Turn, effect: Effect, enemies: list[Stack]) -> Picks:
    def can_suffer(unit: Unit) -> bool:
        if effect.kind in ("blight", "ground", "shut"):
            return turn.ruleset.units[unit.kind].income > 0
        if effect.kind == "mute":
            return program_of(unit) is not None
        if effect.limit and attack_of(unit) > effect.limit:
            return False
        if effect.kind == "sap":
            return unit.move > 0 if effect.factor == "move" else unit.kind in FIGHTERS
        return unit.kind not in STRUCTURES

    suited = [stack for stack in enemies if can_suffer(stack.unit) and is_of(stack, effect.values)]
    suited.sort(key=lambda s: (-attack_of(s.unit), -turn.ruleset.units[s.unit.kind].income, s.unit.name))
    return first(chosen_first(effect, suited), effect.count) if effect.count else whole(suited)


def leave_on(turn: Turn, stack: Stack, effect: Effect) -> None:
    kind = _LEFT_BY.get(effect.kind, "sap" if effect.amount or effect.percent else "pin")
    start = turn.number + (kind != "blight" or effect.delayed)
    first_turn = turn.number if kind == "mute" else start
    hindrance = Hindrance(
        kind, first_turn, start + effect.turns - 1, effect.factor, effect.amount, effect.percent, effect.least
    )
    stack.unit = replace(stack.unit, hindrances=tuple(dict.fromkeys((*stack.unit.hindrances, hindrance))))


def sapped(turn: Turn, unit: Unit, factor: Factor | None = None) -> int:
    """The points of strength, or of this factor, that it lacks for now."""
    saps = (found for found in in_force(turn, unit, "sap") if found.factor == factor)
    value = getattr(unit, factor) if factor else defense_of(unit, turn.ruleset)
    cuts = (min(found.amount + value * found.percent // 100, max(0, value - found.least)) for found in saps)
    return max(cuts, default=0)


def is_shut(turn: Turn, unit: Unit) -> bool:
    """Whether the port or airport that this vehicle would be built at has been closed."""
    yards = [s.unit for s in turn.forces.at(unit.zone, unit.owner) if s.unit.kind is _YARDS.get(unit.kind)]
    return bool(yards) and all(in_force(turn, yard, "shut") for yard in yards)


def is_held(turn: Turn, stack: Stack, *deeds: Factor) -> bool:
    """By a hindrance of its own, or of the port or airport where it stands."""
    unit = stack.unit
    yards = [s.unit for s in turn.forces.at(unit.zone, unit.owner) if s.unit.kind is _YARDS.get(unit.kind)]
    pins = [found for held in (unit, *yards) for found in in_force(turn, held, "pin")]
    return any(found.factor is None or found.factor in deeds for found in pins)


def unhindered(turn: Turn, stacks: list[Stack], asked: int | None, *deeds: Factor) -> tuple[list[Stack], int]:
    """Those that may obey, and how many do. An order with no number takes all that can."""
    free = [stack for stack in stacks if not is_held(turn, stack, *deeds)]
    if head_count(free) < (asked or 1):
        raise Refusal("hindered", unit=stacks[0].unit.name)
    return free, asked or head_count(free)


def lost_yield(turn: Turn, unit: Unit) -> int:
    """Of several blights, only the worst counts."""
    income = turn.ruleset.units[unit.kind].income
    cuts = (found.amount + income * found.percent // 100 for found in in_force(turn, unit, "blight"))
    return min(income, max(cuts, default=0)) * unit.count


def disrupt(turn: Turn, options: Iterable[Use], victim: str, zone: Zone) -> None:
    """Of all that strike one state in a turn, only the worst counts."""
    if use := best(replace(use, amount=use.effect.amount - turn.disrupted[victim]) for use in options):
        turn.disrupted[victim] += use.amount
        record(turn, use, zone, victim=victim)


def lift_hindrances(turn: Turn) -> None:
    for stacks in turn.forces.by_zone.values() if turn.forces.has_abilities else ():
        for stack in (stack for stack in stacks if stack.unit.hindrances):
            left = tuple(found for found in stack.unit.hindrances if found.last > turn.number)
            stack.unit = replace(stack.unit, hindrances=left)
