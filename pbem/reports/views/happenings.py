"""A turn's events, by type and by whom they concern."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from pbem.world.events import (
    AbilityActed,
    Battle,
    Drawn,
    Event,
    Granted,
    LandClaimed,
    ManualAbilityInBattle,
    PactMade,
    PactProposed,
)
from pbem.world.zones import Zone

_TAKE_UNITS = ("abduct", "seize", "raid", "intercept")


class Happenings:
    def __init__(self, events: Iterable[Event]) -> None:
        self._events = tuple(events)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)

    def all(self, *types: str) -> list[Event]:
        return [event for event in self._events if event.type in types]

    def one(self, type: str) -> Event | None:
        return next(iter(self.all(type)), None)

    def is_overtaken(self, event: Event) -> bool:
        """A proposal is no news once it has become a pact."""
        return isinstance(event, PactProposed) and (event.order.pact, event.player, event.order.other) in self._agreed

    def comings_and_goings(self, player: str) -> list[AbilityActed]:
        """The player's units that enemy abilities took or destroyed outside a battle, and those that came back."""
        acts = (e for e in self._events if isinstance(e, AbilityActed) and e.effect in _TAKE_UNITS)
        return [e for e in acts if player in (e.victim, *(unit.owner for unit in e.lost)) or _is_back(e, player)]

    @cached_property
    def _agreed(self) -> set[tuple[str, str, str]]:
        made = [event for event in self._events if isinstance(event, PactMade)]
        return {(e.pact, *players) for e in made for players in ((e.player, e.other), (e.other, e.player))}

    def of(self, player: str) -> "Happenings":
        return Happenings(self._by_player.get(player, ()))

    @cached_property
    def _by_player(self) -> dict[str, list[Event]]:
        fought_in: dict[Zone, set[str]] = defaultdict(set)
        for event in self._events:
            if isinstance(event, Battle):
                fought_in[event.zone] |= _concerned(event)
        by_player = defaultdict(list)
        for event in self._events:
            bears_on = fought_in[event.zone] if isinstance(event, Drawn | AbilityActed | ManualAbilityInBattle) else ()
            for player in _concerned(event).union(bears_on):
                by_player[player].append(event)
        return by_player


def _is_back(event: AbilityActed, player: str) -> bool:
    return event.effect == "abduct" and event.made is not None and event.player == player


def _concerned(event: Event) -> set[str]:
    players = {
        name for role in ("player", "other", "heir", "invader", "victim") if (name := getattr(event, role, None))
    }
    match event:
        case Battle():
            players.update(event.against)
        case AbilityActed():
            players.update(unit.owner for unit in event.lost)
        case LandClaimed():
            players.update(claim.player for claim in event.claims)
        case PactProposed():
            players.add(event.order.other)
        case Drawn():
            players.update(event.players)
        case Granted():
            players.add(event.grant.player)
    return players
