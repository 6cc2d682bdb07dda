"""Which units end the turn hidden from the other players. They are only marked: they play as any other does."""

from collections.abc import Iterable
from dataclasses import replace

from pbem.rules.abilities.places import cargo_of, carried_by, is_hostile
from pbem.rules.abilities.powers import Use, asks, does, effects, in_force, record
from pbem.rules.abilities.scene import Scene
from pbem.rules.convoys import places
from pbem.rules.forces import Stack, head_count, whole
from pbem.rules.state import Turn
from pbem.world.abilities import Hindrance, HindranceKind
from pbem.world.board import WATER
from pbem.world.events import AbilityActed, Battle, LandClaimed
from pbem.world.secrecy import can_hide
from pbem.world.units import FIGHTERS, Unit
from pbem.world.zones import Zone, coordinates

_HARMLESS = ("elude", "ward", "income")  # their `victim` is only a player that is escaped from, or paid
_HELP_FROM_AFAR = ("support", "survive", "malus")


def keep_secrets(turn: Turn) -> None:
    """After the battles, which give units away, and before the accounts, which count the fees."""
    _hide_all(turn, turn.forces.with_abilities())


def hide_newcomers(turn: Turn) -> None:
    """But for those whose secret has a price: the accounts are closed, and the drawbacks paid."""
    come = (stack for stack in turn.newcomers if stack in turn.forces.by_zone[stack.unit.zone])
    _hide_all(turn, (s for s in come if not (asks(s.unit, "paid") or does(s.unit, "expend", "tire", "wear"))))


def _hide_all(turn: Turn, stacks: Iterable[Stack]) -> None:
    bearers = [stack for stack in stacks if can_hide(stack.unit)]
    if not bearers:
        return
    sightings = _Sightings(turn)
    stowed: set[Stack] = set()
    for stack in sorted(bearers, key=lambda stack: (coordinates(stack.unit.zone), stack.unit.name)):
        if not sightings.is_at_war(stack):
            _hide(turn, stack, sightings, stowed)


def is_open_deed(event: AbilityActed, battlefields: set[Zone]) -> bool:
    """It strikes another player outside a battle, or joins a battle from outside its zone."""
    if event.zone in battlefields:
        return event.effect in _HELP_FROM_AFAR or (event.effect == "bonus" and event.factor in ("attack", "defense"))
    return event.victim is not None and event.effect not in _HARMLESS


class _Sightings:
    """What gives a unit away in this turn."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        battles = [event for event in turn.events if isinstance(event, Battle)]
        battlefields = {battle.zone for battle in battles}
        self._fronts = {(name, battle.zone) for battle in battles for name in (battle.player, *battle.against)}
        self._claims = {(c.player, e.zone) for e in turn.events if isinstance(e, LandClaimed) for c in e.claims}
        deeds = (e for e in turn.events if isinstance(e, AbilityActed) and is_open_deed(e, battlefields))
        # Attackers are known one by one, so that a weapon that fires does not give its idle namesakes away.
        attackers = {whereabouts(force.units) for battle in battles for force in battle.attackers}
        defenders = {whereabouts(force.units) for battle in battles for force in battle.defenders}
        self._named = ({whereabouts(deed.units) for deed in deeds} - attackers) | defenders

    def is_at_war(self, stack: Stack) -> bool:
        """It fought, took land or entered hostile land; or what it carried fought or landed there."""
        unit = stack.unit
        if unit.kind in FIGHTERS and (unit.owner, unit.zone) in self._claims:
            return True
        carried = (other for other in self._turn.forces.owned_by(unit.owner) if other.carrier is stack)
        return any(map(self._has_fought, (stack, *carried, *carried_by(self._turn, stack))))

    def meets_a_foe(self, stack: Stack) -> bool:
        here = self._turn.forces.by_zone[stack.unit.zone]
        return any(is_hostile(self._turn, other, stack.unit.owner) for other in here)

    def _has_fought(self, stack: Stack) -> bool:
        turn, unit = self._turn, stack.unit
        if stack.attacked or stack.last_battle or stack in turn.withdrawals or whereabouts(unit) in self._named:
            return True
        zones = (unit.zone, *stack.path[-1:])  # it may have been sent back from the end of its move
        return any((unit.owner, zone) in self._fronts or turn.hostile_holders(zone, unit.owner) for zone in zones)


def whereabouts(unit: Unit, zone: Zone | None = None) -> tuple[str, str, Zone]:
    return unit.owner, unit.name, zone or unit.zone


def _hide(turn: Turn, stack: Stack, sightings: _Sightings, stowed: set[Stack]) -> None:
    zone = stack.unit.zone
    waiting = _waiting_beside(turn, stack, stowed)
    for other in waiting:  # so that the vehicle counts as laden
        other.carrier = stack
    cargo = [other for other in carried_by(turn, stack) if not sightings.is_at_war(other)]
    offers = {effect.target: effect for effect in effects(turn, Scene("rest", zone), stack, "secret")}
    for other in waiting:
        other.carrier = None
    if "self" in offers and not sightings.meets_a_foe(stack):
        record(turn, Use(stack, offers["self"], stack.unit.count + head_count(cargo)), zone)
        _mark(turn, stack, "hidden")
    elif "cargo" in offers and cargo:
        record(turn, Use(stack, offers["cargo"], head_count(cargo)), zone)
    else:
        return
    for other in cargo:
        _mark(turn, other, "hidden_cargo")
    stowed.update(cargo)


def _waiting_beside(turn: Turn, vehicle: Stack, stowed: set[Stack]) -> list[Stack]:
    """On land all cargo gets off. What was hidden stays so while neither it nor its vehicle moves, if it still fits."""
    unit = vehicle.unit
    if vehicle.came_from or vehicle.new or not unit.transport or turn.board.terrain(unit.zone) in WATER:
        return []
    room = unit.transport * unit.count - places(turn, whole(cargo_of(turn, vehicle)))
    waiting = []
    for other in turn.forces.at(unit.zone, unit.owner):
        if in_force(turn, other.unit, "hidden_cargo") and not (other.came_from or other.carrier or other in stowed):
            size = max(1, places(turn, [(other, 1)]))
            if (count := min(other.unit.count, room // size)) > 0:
                waiting.append(turn.forces.split(other, count))
                room -= count * size
    return waiting


def _mark(turn: Turn, stack: Stack, kind: HindranceKind) -> None:
    """For the position of the next turn, at whose end it is lifted with the hindrances."""
    mark = Hindrance(kind, turn.number + 1, turn.number + 1)
    if mark not in stack.unit.hindrances:
        stack.unit = replace(stack.unit, hindrances=(*stack.unit.hindrances, mark))
