"""Units that an enemy's ability keeps off the map for some turns."""

from dataclasses import replace

from pbem.rules.abilities.places import cargo_of
from pbem.rules.abilities.powers import Use, record
from pbem.rules.abilities.scene import Scene
from pbem.rules.convoys import mend_convoys
from pbem.rules.forces import Picks, Stack
from pbem.rules.paths import distance, gait_of
from pbem.rules.state import Turn
from pbem.world.board import OWNABLE, WATER
from pbem.world.events import AbilityActed
from pbem.world.position import Awaited
from pbem.world.units import STRUCTURES, VEHICLES, Kind, Unit
from pbem.world.zones import Zone, coordinates


def can_be_abducted(turn: Turn, stack: Stack) -> bool:
    """Not a structure, nor a ship whose cargo would drown."""
    unit = stack.unit
    is_afloat = unit.kind in VEHICLES and turn.board.terrain(unit.zone) in WATER
    return unit.kind not in STRUCTURES and not (is_afloat and stack.convoy and cargo_of(turn, stack))


def abduct(turn: Turn, scene: Scene, use: Use, picks: Picks) -> None:
    turns, taken = max(1, use.effect.turns), turn.forces.destroy(picks)
    turn.awaited += [Awaited(turn.number + turns, 0, unit, abducted=True) for unit in taken]
    for victim in sorted({unit.owner for unit in taken}):
        lost = tuple(unit for unit in taken if unit.owner == victim)
        amount = sum(unit.count for unit in lost)
        record(turn, replace(use, amount=amount), scene.zone, lost=lost, victim=victim, turns=turns)
    mend_convoys(turn)


def bequeath_abducted(turn: Turn, giver: str, receiver: str) -> None:
    """They go with the rest of a state that surrenders."""
    turn.awaited = [
        replace(due, unit=replace(due.unit, owner=receiver)) if due.abducted and due.unit.owner == giver else due
        for due in turn.awaited
    ]


def return_abducted(turn: Turn) -> None:
    """Those of a state that is out are gone with it."""
    for due in sorted((due for due in turn.awaited if due.abducted), key=repr):
        if not turn.is_playing(due.unit.owner):
            turn.awaited.remove(due)
        elif due.turn <= turn.number:
            turn.awaited.remove(due)
            hindrances = tuple(found for found in due.unit.hindrances if found.last > turn.number)
            unit = replace(due.unit, zone=_homecoming(turn, due.unit), hindrances=hindrances)
            turn.newcomers.append(turn.forces.add(Stack(unit)))
            turn.events.append(AbilityActed(unit.owner, unit, "abduct", unit.zone, unit.count, made=unit))


def _homecoming(turn: Turn, unit: Unit) -> Zone:
    """Its own zone unless an enemy holds it, or else its owner's nearest. A ship with no coast takes to the sea."""
    board, own = turn.board, turn.players[unit.owner].zones
    terrains = gait_of(unit.kind).ends_on if unit.kind is Kind.SEA_VEHICLE else OWNABLE
    if board.terrain(unit.zone) in terrains and (unit.zone in own or not turn.hostile_holders(unit.zone, unit.owner)):
        return unit.zone
    zones = [zone for zone in own if board.terrain(zone) in terrains]
    zones = zones or [zone for zone, terrain in board.terrains.items() if terrain in WATER and terrain in terrains]
    return min(zones, key=lambda zone: (distance(turn, unit.zone, zone), coordinates(zone)), default=unit.zone)
