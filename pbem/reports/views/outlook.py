"""What a player's orders so far would do, by the real engine, if nobody else did anything."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pbem.reports.views.happenings import Happenings
from pbem.rules.forecast import forecast
from pbem.rules.prices import available_cdc
from pbem.turn.parts import PlayerTurn
from pbem.world.adjustments import Adjustment
from pbem.world.events import Event, NotBuilt, Produced
from pbem.world.orders import Order, Pact, Part
from pbem.world.position import Position
from pbem.world.ruleset import Ruleset
from pbem.world.secrecy import secret_names

_FATAL_SLIPS = ("base", "surrender")


@dataclass(frozen=True)
class OrderLine:
    order: Order
    events: tuple[Event, ...]
    waiting: bool  # for a Confermo


class Outlook:
    """It is given neither the seed nor other players' secret orders, so it can give neither away."""

    def __init__(
        self,
        position: Position,
        player: str,
        state: PlayerTurn,
        ruleset: Ruleset,
        adjustments: Sequence[Adjustment] = (),
        delivered: Mapping[str, Sequence[Pact]] | None = None,
    ) -> None:
        self._state = state
        # Played out, these would end the player's turn and hide the forecast of every other order.
        fatal = [slip.order for slip in state.slips if slip.kind in _FATAL_SLIPS]
        orders = [order for order in state.orders if order not in fatal]
        played = forecast(position, player, orders, ruleset, adjustments, delivered)
        self.events = Happenings(played.events).of(player)
        self.secret_names = secret_names(position.units, played.position.units).get(player, set())
        produced = [event for event in self.events if isinstance(event, Produced)]
        self.spent = sum(event.cost for event in produced)
        self.money_left = produced[-1].balance if produced else position.players[player].money
        self.cdc = available_cdc(position.players[player])
        self.cdc_left = self.cdc - sum(event.cdc for event in produced)

    def lines(self, part: Part | None) -> list[OrderLine]:
        """The orders of a part (None: the pacts), each with what would come of it."""
        by_order: dict[Order, deque[Event]] = defaultdict(deque)
        for event in self.events:
            if order := getattr(event, "order", None):
                by_order[order].append(event)
        waiting = {slip.order for slip in self._state.slips}
        orders = self._state.part(part).orders if part else self._state.pacts
        return [OrderLine(order, _take(by_order[order]), order in waiting) for order in orders]


def _take(events: deque[Event]) -> tuple[Event, ...]:
    """Equal orders share a queue. Each has one event, or two if it was built only in part."""
    if not events:
        return ()
    first = events.popleft()
    in_part = isinstance(first, Produced) and first.units.count < first.order.count
    return (first, events.popleft()) if in_part and events and isinstance(events[0], NotBuilt) else (first,)
