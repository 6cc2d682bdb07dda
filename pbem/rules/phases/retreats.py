"""After all the battles: invaders held off go back, and states with no land are out."""

from pbem.rules.convoys import mend_convoys
from pbem.rules.forces import Stack, units_of, whole
from pbem.rules.state import Turn
from pbem.world.events import Retreated, UnitsLost
from pbem.world.zones import Zone, coordinates


def go_back(turn: Turn) -> None:
    _withdraw(turn)
    kept_out = dict.fromkeys((stack.unit.zone, stack.unit.owner) for stack in turn.turned_back)
    for zone, name in [*turn.repelled, *kept_out]:
        by_origin: dict[Zone, list[Stack]] = {}
        for stack in turn.forces.at(zone, name):
            if kept_out and (zone, name) not in turn.repelled and stack not in turn.turned_back:
                continue
            if turn.second_wave and not stack.pushed:
                continue
            # Units already sent back here from another battle are in their own zone of origin.
            if stack.came_from and stack.came_from != zone and stack not in turn.delayed:
                by_origin.setdefault(stack.came_from, []).append(stack)
        for origin in sorted(by_origin, key=coordinates):
            stacks = by_origin[origin]
            if stacks[0].left_home and origin not in turn.players[name].zones:
                turn.events.append(UnitsLost(name, turn.forces.destroy(whole(stacks)), origin, "no_way_back"))
                continue
            turn.events.append(Retreated(name, units_of(stacks), zone, origin))
            for stack in stacks:
                turn.forces.relocate(stack, origin)
    mend_convoys(turn)


def _withdraw(turn: Turn) -> None:
    """Defenders that an ability saved by flight. Their refuge may have fallen since."""
    for stack, refuge in turn.withdrawals.items():
        unit = stack.unit
        if stack not in turn.forces.by_zone[unit.zone]:
            continue
        if refuge in turn.players[unit.owner].zones:
            turn.events.append(Retreated(unit.owner, (unit,), unit.zone, refuge))
            turn.forces.relocate(stack, refuge)
            stack.came_from = None
        else:
            turn.events.append(UnitsLost(unit.owner, turn.forces.destroy(whole([stack])), refuge, "no_way_back"))


def remove_conquered(turn: Turn) -> None:
    for player in turn.living():
        if not player.zones:
            turn.put_out(player, "conquered")
