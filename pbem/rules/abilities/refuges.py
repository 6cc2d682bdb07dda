"""Where a unit goes that an ability has saved."""

from collections.abc import Sequence
from math import hypot

from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Stack
from pbem.rules.paths import distance, neighbours
from pbem.rules.state import Turn
from pbem.world.abilities import Effect
from pbem.world.zones import Zone, coordinates


def refuge_of(turn: Turn, stack: Stack, effect: Effect, rescuer: Stack) -> Zone | None:
    """None if its owner has no such place."""
    if "to_bearer" in effect.values:
        return rescuer.unit.zone if rescuer.unit.zone in turn.players[stack.unit.owner].zones else None
    if "to_capital" in effect.values:
        return _nearest(turn, stack, ("capital",))
    return _nearest(turn, stack, effect.origins) if effect.origins else next_door(turn, stack, chosen=effect.name)


def names_a_refuge(effect: Effect) -> bool:
    return "to_capital" in effect.values or "to_bearer" in effect.values or bool(effect.origins)


def _nearest(turn: Turn, stack: Stack, places: Sequence[str]) -> Zone | None:
    """`places` are "home", terrains, or kinds of structure."""
    owner, here = stack.unit.owner, stack.unit.zone
    suited = [
        zone
        for zone in turn.players[owner].zones
        if zone != here
        and (
            "home" in places
            or turn.board.terrain(zone) in places
            or any(is_of(other, places) for other in turn.structures(zone, owner))
        )
    ]
    return min(suited, key=lambda zone: (distance(turn, here, zone), coordinates(zone)), default=None)


def next_door(turn: Turn, stack: Stack, away_from: Zone | None = None, chosen: str = "") -> Zone | None:
    """A neighbouring zone of its owner's, the `chosen` one or else one that nobody attacks, if there is any."""
    owner = stack.unit.owner
    own = [zone for zone in neighbours(turn, stack.unit.zone) if zone in turn.players[owner].zones]
    if chosen in own:
        return chosen
    own.sort(key=coordinates)
    if away_from:
        row, column = coordinates(away_from)
        own.sort(key=lambda zone: -hypot(coordinates(zone)[0] - row, coordinates(zone)[1] - column))
    return min(own, key=lambda zone: bool(turn.assaults.get(zone, {}).keys() - {owner}), default=None)
