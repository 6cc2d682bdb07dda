"""Cargo that obeys a move of its own in the turn in which it was carried."""

from contextlib import suppress
from dataclasses import replace

from pbem.rules.abilities.powers import Use, reaches, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.forces import Picks, Stack, first, head_count
from pbem.rules.paths import find_path, gait_of, neighbours
from pbem.rules.state import Refusal, Turn
from pbem.world.abilities import Effect
from pbem.world.board import WATER
from pbem.world.orders import Move
from pbem.world.units import Kind
from pbem.world.zones import Zone


def find_drop(turn: Turn, owner: str, order: Move) -> tuple[Use, Picks, tuple[Zone, ...]] | None:
    """The ability that allows the order, the units that it takes and their way."""
    landed = [stack for stack in turn.forces.named(owner, order.unit) if _has_landed(turn, stack)]
    if order.cargo or order.to not in turn.board or turn.board.terrain(order.to) not in gait_of(Kind.TROOP).crosses:
        return None
    for stack in landed:
        fellows = [other for other in landed if other.carrier is stack.carrier]
        bearers = [stack, *([stack.carrier] if stack.carrier else [])]
        for use in uses(turn, Scene("move", order.to), bearers, "drop"):
            count = order.count or min(head_count(fellows), use.effect.count or head_count(fellows))
            fits = 0 < count <= min(head_count(fellows), use.effect.count or count)
            if fits and reaches(use, stack) and (path := _way(turn, stack, order, use.effect)):
                return replace(use, amount=count), first(fellows, count), path
    return None


def _has_landed(turn: Turn, stack: Stack) -> bool:
    is_with_its_vehicle = stack.carrier is not None and stack.carrier.unit.zone == stack.unit.zone
    return is_with_its_vehicle and turn.board.terrain(stack.unit.zone) not in WATER


def _way(turn: Turn, stack: Stack, order: Move, effect: Effect) -> tuple[Zone, ...]:
    """Its first zone is where the unit goes back to if it is beaten."""
    here = stack.unit.zone
    if "passing" in effect.values and order.to in stack.path[1:-1] and turn.board.terrain(stack.path[0]) not in WATER:
        return stack.path[: stack.path.index(order.to) + 1]
    if "near" in effect.values and order.to in neighbours(turn, here):
        return here, order.to
    if "fresh" in effect.values and order.to != here and not turn.hostile_holders(here, stack.unit.owner):
        with suppress(Refusal):
            return find_path(turn, stack.unit, order, stack.unit.move, gait_of(stack.unit.kind))
    return ()
