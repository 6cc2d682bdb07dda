"""A player's steps -> where the turn stands, and the orders that the engine gets."""

from collections.abc import Iterable
from dataclasses import replace

from pbem.turn.drafts import settle, submit, with_part
from pbem.turn.parts import Change, PartState, PlayerTurn
from pbem.turn.steps import Confirm, Direct, Reread, Step, Submit, Undo, Unlock, Void
from pbem.world.orders import Incomplete, Order, part_of
from pbem.world.reading import Question

Standing = Submit | Confirm | Undo | Unlock | Direct


def standing(steps: Iterable[Step]) -> list[Standing]:
    """The steps that count: voided messages left out, and the referee's readings in their messages' places."""
    kept: list[Standing] = []
    for step in steps:
        if isinstance(step, Void):
            kept = [other for other in kept if isinstance(other, Unlock) or other.message != step.message]
        elif isinstance(step, Reread):
            places = [i for i, other in enumerate(kept) if isinstance(other, Submit) and other.message == step.message]
            place = places[0] if places else len(kept)
            kept = [other for i, other in enumerate(kept) if i not in places]
            kept.insert(place, Submit(step.message, step.reading))
        else:
            kept.append(step)
    return kept


def replay(steps: Iterable[Step]) -> PlayerTurn:
    state = PlayerTurn()
    for step in standing(steps):
        state, _ = advance(state, step)
    return state


def advance(state: PlayerTurn, step: Standing) -> tuple[PlayerTurn, Change]:
    match step:
        case Submit():
            return submit(state, step)
        case Confirm():
            confirmed = tuple(slip for slip in state.slips if slip in step.slips)
            waiting = tuple(slip for slip in state.slips if slip not in confirmed)
            state = replace(state, slips=waiting, confirmed=(*state.confirmed, *confirmed))
            return settle(state, [part_of(slip.order) for slip in confirmed]), Change(confirmed=confirmed)
        case Undo():
            dropped = tuple(entry for part in step.parts for entry in state.part(part).entries)
            for part in step.parts:
                state = with_part(state, part, PartState())
            slips = tuple(slip for slip in state.slips if part_of(slip.order) not in step.parts)
            return replace(state, slips=slips), Change(reopened=step.parts, dropped=dropped)
        case Direct():
            return replace(state, directives=(*state.directives, step.directive)), Change()
        case Unlock():
            final = tuple(part for part in step.parts if state.part(part).status == "final")
            for part in final:
                state = with_part(state, part, replace(state.part(part), status="draft"))
            return state, Change(reopened=final)


def orders_to_play(state: PlayerTurn) -> tuple[Order, ...]:
    """At the deadline a draft is carried out as far as it was clear, and an unconfirmed slip does nothing."""
    orders: list[Order] = [*state.pacts, *state.directives]
    for entry in (*state.production.entries, *state.attack.entries):
        if not isinstance(entry, Question):
            orders.append(entry)
        elif entry.incomplete:
            orders.append(Incomplete(entry.quote))
    for order in {slip.order for slip in state.slips}:
        kinds = [slip.kind for slip in state.slips if slip.order == order]
        for _ in range(max(map(kinds.count, kinds))):  # of identical orders, the last ones are the slips
            if order in orders:
                del orders[len(orders) - 1 - orders[::-1].index(order)]
    return tuple(orders)
