"""Units that have taken a zone whole, and whose ability lets them invade the next one in the same turn."""

from dataclasses import replace

from pbem.rules.abilities.directives import call_on
from pbem.rules.abilities.hindrances import is_held
from pbem.rules.abilities.places import carried_by
from pbem.rules.abilities.powers import Use, does, record, uses
from pbem.rules.forces import Stack
from pbem.rules.paths import gait_of, neighbours
from pbem.rules.phases.battles import settle_zones
from pbem.rules.phases.retreats import go_back
from pbem.rules.state import Assault, Turn
from pbem.world.units import VEHICLES
from pbem.world.zones import Zone, coordinates


def push_on(turn: Turn) -> None:
    """Once the beaten have gone back. All set out at once, and there is no third wave."""
    victors = [stack for stack in turn.forces.with_abilities() if stack.conquest and does(stack.unit, "push_on")]
    victors.sort(key=lambda stack: (stack.unit.kind not in VEHICLES, coordinates(stack.unit.zone), repr(stack.unit)))
    wave: dict[Zone, dict[str, Assault]] = {}
    for stack in victors:
        if stack.conquest and not stack.pushed and (goal := _goal(turn, stack, stack.conquest.zone)):
            use = next(uses(turn, stack.conquest, [stack], "push_on"), None)
            if use:
                _set_out(turn, use, goal)
                wave.setdefault(goal, {})[stack.unit.owner] = Assault(enters=True)
    if not wave:
        return
    turn.second_wave = True
    turn.repelled, turn.turned_back, turn.fled, turn.withdrawals = [], [], [], {}
    for zone, assaults in wave.items():
        turn.assaults[zone] |= assaults
    settle_zones(turn, wave)
    go_back(turn)


def _goal(turn: Turn, stack: Stack, taken: Zone) -> Zone | None:
    """The zone that its owner has named in this turn, if the one just taken is still safe."""
    unit, call = stack.unit, call_on(turn, stack)
    if call is None or unit.zone != taken or turn.hostile_holders(taken, unit.owner):
        return None
    if call.choice not in neighbours(turn, taken) or is_held(turn, stack, "move", "attack"):
        return None
    is_open = turn.board.terrain(call.choice) in gait_of(unit.kind).ends_on
    return call.choice if is_open and turn.hostile_holders(call.choice, unit.owner) else None


def _set_out(turn: Turn, use: Use, goal: Zone) -> None:
    """A vehicle takes the cargo that it has brought."""
    leader, start = use.stack, use.stack.unit.zone
    record(turn, replace(use, amount=leader.unit.count), goal)
    cargo = carried_by(turn, leader)
    if leader.unit.kind not in VEHICLES:
        leader.carrier = None
    for stack in (leader, *cargo):
        turn.forces.relocate(stack, goal)
        stack.came_from, stack.left_home, stack.path = start, True, (start, goal)
        stack.pushed, stack.convoy = use.effect, None
