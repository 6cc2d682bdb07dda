"""A turn's events, without those that tell where another player's hidden units are."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from pbem.rules.abilities.secrets import is_open_deed, whereabouts
from pbem.world.events import (
    AbilityActed,
    Battle,
    Drawn,
    Event,
    Moved,
    OrderFailed,
    PlayerOut,
    Scrapped,
    Surrendered,
    UnitsLost,
)
from pbem.world.orders import Fire, Move, Scrap
from pbem.world.position import Position
from pbem.world.secrecy import can_hide, is_hidden, is_hidden_cargo
from pbem.world.units import Unit
from pbem.world.zones import Zone


def events_without_secrets(events: Sequence[Event], after: Position, keepers: Collection[str]) -> tuple[Event, ...]:
    """`keepers` are the players whose secrets the reader may not know."""
    return tuple(_Censor(events, after, keepers).passed())


class _Censor:
    """Events name units, not pieces. So a name with anything hidden is told only where it is known to be in sight."""

    def __init__(self, events: Sequence[Event], after: Position, keepers: Collection[str]) -> None:
        self._events, self._keepers = events, keepers
        battles = [event for event in events if isinstance(event, Battle)]
        hidden = [unit for unit in after.units if is_hidden(unit)]
        bearers = [e.units for e in events if isinstance(e, AbilityActed) and e.effect == "secret"]
        self._veiled = {(unit.owner, unit.name) for unit in (*hidden, *bearers)}
        self._battlefields = {battle.zone for battle in battles}
        self._fought = {whereabouts(force.units) for b in battles for force in (*b.attackers, *b.defenders)}
        self._in_sight = self._fought | (set(map(whereabouts, after.units)) - set(map(whereabouts, hidden)))
        self._smuggled: set[tuple[str, str, Zone]] = set()  # the cargo of secret moves, where they ended

    def passed(self) -> Iterator[Event]:
        secret_goal = None
        for event in self._events:
            # The abilities that helped a move come right after it and name its goal, whoever has them.
            if isinstance(event, AbilityActed) and event.zone == secret_goal and not self._is_open(event):
                continue
            told = self._told(event)
            secret_goal = event.path[-1] if isinstance(event, Moved) and told != event else None
            if told:
                yield told

    def _told(self, event: Event) -> Event | None:
        if isinstance(event, Drawn) and event.purpose == "chance" and event.players[0] in self._keepers:
            return event if event.zone in self._battlefields else None
        if getattr(event, "player", None) not in self._keepers:
            return event
        match event:
            case Moved():
                return self._move(event)
            case AbilityActed(units=unit) if (unit.owner, unit.name) in self._veiled or can_hide(unit, "cargo"):
                return event if self._is_open(event) else None
            case OrderFailed(order=Move() | Fire() | Scrap()):  # even a wrong name may be a slip for a hidden unit's
                return None
            case Scrapped():
                units = _unmarked(event.units)
                return replace(event, units=units, sunk=_unmarked(event.sunk)) if units else None
            case UnitsLost(cause="lake" | "no_ship"):
                units = _unmarked(event.units)
                return replace(event, units=units) if units else None
            case PlayerOut() | Surrendered():
                return replace(event, units=_unmarked(event.units))
        return event

    def _is_open(self, event: AbilityActed) -> bool:
        in_battle = whereabouts(event.units) in self._fought and event.zone in self._battlefields
        strikes_there = event.victim is not None and event.units.zone == event.zone and event.zone in self._battlefields
        return event.effect != "secret" and (in_battle or strikes_there or is_open_deed(event, self._battlefields))

    def _move(self, event: Moved) -> Moved | None:
        goal = event.path[-1]
        if any(self._goes_unseen(unit, event) for unit in event.units):
            self._smuggled.update(whereabouts(unit, goal) for unit in event.cargo)
            return None
        cargo = tuple(unit for unit in event.cargo if self._is_in_sight(unit, goal))
        if cargo == event.cargo:
            return event
        stays_aboard = event.stays_aboard and bool(cargo)
        return replace(event, order=replace(event.order, cargo=()), cargo=cargo, stays_aboard=stays_aboard)

    def _goes_unseen(self, unit: Unit, move: Moved) -> bool:
        """It is hidden; or it leaves a vehicle that may be, which the start of its path would give away."""
        if can_hide(unit, "self") and not self._is_in_sight(unit, move.path[-1]):
            return True
        return not move.against and (is_hidden_cargo(unit) or whereabouts(unit) in self._smuggled)

    def _is_in_sight(self, unit: Unit, zone: Zone) -> bool:
        return (unit.owner, unit.name) not in self._veiled or whereabouts(unit, zone) in self._in_sight


def _unmarked(units: Iterable[Unit]) -> tuple[Unit, ...]:
    return tuple(unit for unit in units if not is_hidden(unit))
