"""A turn while it is played: a working copy of the position, and what one phase leaves for the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pbem.rules.forces import Forces, Stack, whole
from pbem.world.adjustments import Adjustment, KnownFaults
from pbem.world.events import Cause, Drawn, Event, OrderFailed, PlayerOut
from pbem.world.orders import Directive, Order
from pbem.world.position import Out, Player, Position, Treaty
from pbem.world.ruleset import Ruleset
from pbem.world.units import STRUCTURES
from pbem.world.zones import Zone

if TYPE_CHECKING:
    from pbem.rules.abilities.powers import Use

T = TypeVar("T")
# What would have been a question had it been seen in time is no infraction.
_BLAMELESS = frozenset({"several_zones", "structure_ability", "bad_count"})


class Refusal(Exception):
    """An order cannot be carried out. `figures` are fields of OrderFailed."""

    def __init__(self, cause: Cause, **figures: Any) -> None:
        self.cause = cause
        self.figures = figures
        self.blameless = cause in _BLAMELESS


@dataclass(slots=True)
class Assault:
    """What one player's valid orders aim at one zone."""

    enters: bool = False
    shots: list[Stack] = field(default_factory=list)  # from outside it


class Turn:
    def __init__(
        self,
        position: Position,
        orders: Mapping[str, Sequence[Order]],
        ruleset: Ruleset,
        seed: str,
        adjustments: Sequence[Adjustment],
    ) -> None:
        self.start = position
        self.orders = orders
        self.ruleset = ruleset
        self.adjustments = adjustments
        self._seed = seed
        self.events: list[Event] = []

        self.number = position.turn
        self.board = position.board
        self.players = {name: copy(player) for name, player in position.players.items()}
        self.holders: defaultdict[Zone, dict[str, int]] = defaultdict(dict)
        for player in self.players.values():
            player.zones = dict(player.zones)
            for zone, share in player.zones.items():
                self.holders[zone][player.name] = share
        self.forces = Forces(position.units)
        self.treaties: dict[tuple[str, str, str], Treaty] = {}
        self.allies: defaultdict[str, set[str]] = defaultdict(set)
        for treaty in position.treaties:
            self.sign(treaty)
        self.proposals = {(p.pact, p.proposer, p.receiver): p for p in position.proposals}
        self.winners = position.winners
        self.awaited = list(position.awaited)

        self.broken: set[Treaty] = set()
        self.faults: Counter[str] = Counter()
        self.overspent: dict[str, int] = {}
        self.assaults: defaultdict[Zone, dict[str, Assault]] = defaultdict(dict)
        self.repelled: list[tuple[Zone, str]] = []
        self.withdrawals: dict[Stack, Zone] = {}
        self.turned_back: list[Stack] = []  # invaders that an ability kept out of their battle
        self.delayed: list[Stack] = []  # invaders that wait in the zone until the next turn
        self.unrewarded: set[Zone] = set()  # their conquest earns no CDC
        self.fled: list[Stack] = []  # defenders that left before it
        self.ricochets: list[tuple[Zone, Stack]] = []  # shots that abilities send back, and their targets
        self.backfires: list[tuple[Stack, int]] = []  # weapons that hit their own zone, and the share that they hit
        self.pledges: dict[tuple[Zone, str], list[Use]] = {}  # support against an invader, fixed before any battle
        self.second_wave = False  # only those that push on are invading
        self.copies: list[Stack] = []  # born in this turn with their parent's ability
        self.newcomers: list[Stack] = []  # brought by abilities after the secrets of the turn were settled
        self.disrupted: Counter[str] = Counter()  # CDC that abilities take from the next turn
        self.calls: dict[tuple[str, str], Directive] = {}  # for abilities, by owner and unit
        self.chances_drawn: set[Drawn] = set()
        self.conquests: defaultdict[str, list[Zone]] = defaultdict(list)
        self.known_faults = {known.player: known for known in self.rulings(KnownFaults)}
        self._faults_left = {name: Counter(known.faulty) for name, known in self.known_faults.items()}

    def position(self, number: int) -> Position:
        return Position(
            number,
            self.board,
            self.players,
            self.forces.to_units(self.board),
            [self.treaties[key] for key in sorted(self.treaties)],
            [self.proposals[key] for key in sorted(self.proposals)],
            self.winners,
            tuple(sorted(self.awaited, key=repr)),
        )

    def living(self) -> list[Player]:
        """By name, so that the order of the players in the position changes nothing."""
        return [player for _, player in sorted(self.players.items()) if player.out is None]

    def is_playing(self, name: str) -> bool:
        return name in self.players and self.players[name].out is None

    def orders_of(self, kind: type[T]) -> Iterator[tuple[Player, list[T]]]:
        for name in sorted(self.orders):
            orders: list[T] = [order for order in self.orders[name] if isinstance(order, kind)]
            if orders and self.is_playing(name):
                yield self.players[name], orders

    def rulings(self, kind: type[T]) -> list[T]:
        return [adjustment for adjustment in self.adjustments if isinstance(adjustment, kind)]

    def fail(self, player: str, order: Order, refusal: Refusal) -> None:
        infraction = not refusal.blameless
        if infraction and (left := self._faults_left.get(player)) is not None:
            infraction = left[order] > 0
            left[order] -= 1
        self.faults[player] += infraction
        self.events.append(OrderFailed(player, order, refusal.cause, infraction=infraction, **refusal.figures))

    def sign(self, treaty: Treaty) -> None:
        one, other = sorted(treaty.players)
        self.treaties[treaty.pact, one, other] = treaty
        if treaty.pact == "alliance":
            self.allies[one].add(other)
            self.allies[other].add(one)

    def treaty(self, pact: str, one: str, other: str) -> Treaty | None:
        return self.treaties.get((pact, min(one, other), max(one, other)))

    def hostile_holders(self, zone: Zone, player: str) -> dict[str, int]:
        holders = self.holders.get(zone)
        if not holders or (len(holders) == 1 and player in holders):
            return {}
        allies = self.allies[player]
        return {name: share for name, share in holders.items() if name != player and name not in allies}

    def pass_share(self, zone: Zone, giver: str | None, receiver: str | None, share: int) -> None:
        for name, change in ((giver, -share), (receiver, share)):
            if name is None:
                continue
            zones, holders = self.players[name].zones, self.holders[zone]
            zones[zone] = holders[name] = zones.get(zone, 0) + change
            if not zones[zone]:
                del zones[zone], holders[name]

    def structures(self, zone: Zone, owner: str) -> list[Stack]:
        return [stack for stack in self.forces.at(zone, owner) if stack.unit.kind in STRUCTURES]

    def put_out(self, player: Player, cause: Out, *, keep_structures: bool = False) -> None:
        stacks = [s for s in self.forces.owned_by(player.name) if not (keep_structures and s.unit.kind in STRUCTURES)]
        player.out = cause
        player.penalty = 0
        self.events.append(PlayerOut(player.name, cause, self.forces.destroy(whole(stacks))))

    def lot(self, *about: object) -> int:
        """Depends on the seed and on what is drawn for, never on the draws made before."""
        return int.from_bytes(sha256(repr((self._seed, self.number, *about)).encode()).digest()[:8])

    def ranked(
        self, scores: Mapping[str, int], purpose: Literal["invaders", "holders", "heir"], zone: Zone
    ) -> Iterable[str]:
        """The highest first, equals by draw. A draw is made only when it is reached."""
        for score in sorted(set(scores.values()), reverse=True):
            equals = [name for name in scores if scores[name] == score]
            if len(equals) > 1:
                equals.sort(key=lambda name: self.lot(purpose, zone, name))
                self.events.append(Drawn(purpose, zone, tuple(equals)))
            yield from equals
