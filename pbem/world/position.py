"""Everything that is true at the start of a turn."""

from dataclasses import dataclass, field
from typing import Literal

from pbem.world.board import Board
from pbem.world.orders import PactKind
from pbem.world.units import Unit
from pbem.world.zones import Zone

Out = Literal["conquered", "bankrupt", "cratered", "surrendered", "expelled"]
Deed = Literal["attack", "land", "alliance", "truce"]


@dataclass(frozen=True, slots=True, order=True)
class Grudge:
    """The last turn in which another player attacked this one, took land from it, or broke a pact with it."""

    player: str
    deed: Deed
    turn: int


@dataclass(slots=True)
class Player:
    name: str
    money: int
    cdc: int
    zones: dict[Zone, int] = field(default_factory=dict)  # shares, in whole percent
    state: str | None = None
    email: str | None = None
    penalty: int = 0
    fee: int = 0
    out: Out | None = None
    clean_turns: int = 0
    debt_turns: int = 0
    rewarded: tuple[Zone, ...] = ()  # zones that can no longer earn this player a CDC
    # For abilities, whose units may be built after the fact:
    grudges: tuple[Grudge, ...] = ()
    just_taken: tuple[Zone, ...] = ()  # where it took land in the last turn

    @property
    def land(self) -> int:
        return sum(self.zones.values())

    @property
    def in_debt(self) -> bool:
        return self.money < 0 or self.fee > 0


@dataclass(frozen=True, slots=True)
class Treaty:
    pact: PactKind
    players: tuple[str, str]
    last_turn: int | None = None


@dataclass(frozen=True, slots=True)
class Proposal:
    pact: PactKind
    proposer: str
    receiver: str
    turn: int
    turns: int | None = None
    # A surrender needs both its acceptance and the referee's approval, in either order.
    accepted: bool = False
    approved: bool = False


@dataclass(frozen=True, slots=True)
class Awaited:
    """A unit that an ability brings into play at the end of `turn`, for `cost`."""

    turn: int
    cost: int
    unit: Unit
    abducted: bool = False  # it is not new, but on its way back


@dataclass(slots=True)
class Position:
    """Treat a position as a value: the rules work on a copy, and nothing else changes one."""

    turn: int
    board: Board
    players: dict[str, Player]
    units: list[Unit] = field(default_factory=list)
    treaties: list[Treaty] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    winners: tuple[str, ...] | None = None  # None while the game goes on
    awaited: tuple[Awaited, ...] = ()

    def units_of(self, player: str) -> list[Unit]:
        return [unit for unit in self.units if unit.owner == player]

    def abducted_of(self, player: str) -> list[Awaited]:
        return [due for due in self.awaited if due.abducted and due.unit.owner == player]

    def name_bearers(self, player: str) -> list[Unit]:
        """Its units, and those that are abducted: they keep their name while they are away."""
        return [*self.units_of(player), *(due.unit for due in self.abducted_of(player))]

    def living(self) -> list[Player]:
        return [player for player in self.players.values() if player.out is None]
