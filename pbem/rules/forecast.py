"""What a player's orders would do if nobody else gave any, and which of them look like slips."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbem.rules.designs import design
from pbem.rules.engine import TurnResult, resolve_turn
from pbem.rules.forces import name_key
from pbem.rules.phases.accounts import settle_account
from pbem.rules.phases.production import produce
from pbem.rules.phases.scrapping import scrap
from pbem.rules.state import Turn
from pbem.world.adjustments import Adjustment
from pbem.world.board import Terrain
from pbem.world.events import Event, LoanTaken, OrderFailed, Produced
from pbem.world.orders import Fire, Move, Order, Pact, Produce
from pbem.world.position import Position
from pbem.world.ruleset import Ruleset
from pbem.world.slips import Slip
from pbem.world.units import FACTORS, STRUCTURES

_NO_SEED = ""


def forecast(
    position: Position,
    player: str,
    orders: Sequence[Order],
    ruleset: Ruleset,
    adjustments: Sequence[Adjustment] = (),
    delivered: Mapping[str, Sequence[Pact]] | None = None,
) -> TurnResult:
    """It never sees the game's seed: what hangs on a draw follows a `Drawn` event, and may fall otherwise.

    `delivered` are the pact messages of this turn, by sender. Only those written to the player are used.
    """
    known = {name: [pact for pact in pacts if pact.other == player] for name, pacts in (delivered or {}).items()}
    return resolve_turn(position, {**known, player: orders}, ruleset, _NO_SEED, adjustments)


def find_slips(position: Position, player: str, orders: Sequence[Order], ruleset: Ruleset) -> list[Slip]:
    """The orders that wait for a Confermo."""
    if position.winners is not None or position.players[player].out:
        return []
    own = position.units_of(player)
    in_use = {(name_key(unit.name), unit.kind): unit for unit in position.name_bearers(player)}
    slips = []
    for order in orders:
        match order:
            case Move(to=zone) | Fire(target=zone) if position.board.terrain(zone) is Terrain.BASE:
                slips.append(Slip("base", order))
            case Pact(act="propose", pact="surrender"):
                slips.append(Slip("surrender", order))
            case Produce() if order.kind not in STRUCTURES:
                key = (name_key(order.name), order.kind)
                unit = design(player, order, ruleset, in_use.get(key))
                in_use.setdefault(key, unit)
                if not any(getattr(unit, factor) for factor in FACTORS):
                    slips.append(Slip("no_factor", order))
    alone = replace(position, players={player: position.players[player]}, units=own, treaties=[], proposals=[])
    return slips + _ruinous_loans(alone, player, list(orders), ruleset)


def _ruinous_loans(position: Position, player: str, orders: list[Order], ruleset: Ruleset) -> list[Slip]:
    """The last orders that borrow: as few as leave a Production that can be repaid."""
    missing, events = _shortfall(position, player, orders, ruleset)
    amount, faulty = missing, _failed(events)
    held: list[Order] = []
    while missing:
        held.append(next(event.order for event in reversed(events) if isinstance(event, Produced)))
        missing, events = _shortfall(position, player, [order for order in orders if order not in held], ruleset)
    held += _failed(events) - faulty  # vehicles that would be left without their port or airport
    return [Slip("loan", order, amount) for order in orders if order in held]


def _failed(events: list[Event]) -> set[Order]:
    return {event.order for event in events if isinstance(event, OrderFailed)}


def _shortfall(position: Position, player: str, orders: list[Order], ruleset: Ruleset) -> tuple[int, list[Event]]:
    """What a loan would leave missing on the last turn allowed, with no conquest and nothing more spent."""
    turn = Turn(position, {player: orders}, ruleset, _NO_SEED, ())
    scrap(turn)
    produce(turn)
    if not any(isinstance(event, LoanTaken) for event in turn.events):
        return 0, turn.events
    state = turn.players[player]
    turns_left = max(1, ruleset.bum.turns_in_debt - state.debt_turns)
    opening = state.money
    settle_account(turn, state)
    if not state.in_debt:
        return 0, turn.events
    return max(0, state.fee - opening - turns_left * (state.money - opening)), turn.events
