"""After a ruling: closed turns are run again, and orders of the open turn that it spoiled are excused."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pbem import __version__
from pbem.desk import journal, running
from pbem.desk.game import Game, from_json
from pbem.desk.referee.sitting import Sitting
from pbem.desk.verifying import without_old_grudges
from pbem.reports.changes import event_text, position_changes
from pbem.reports.wording import order_text
from pbem.rules.forecast import forecast
from pbem.turn.parts import PlayerTurn
from pbem.turn.replay import orders_to_play, replay, standing
from pbem.turn.steps import Submit, Unlock
from pbem.world.adjustments import Adjustment, KnownFaults
from pbem.world.events import OrderFailed
from pbem.world.orders import PARTS, Incomplete, Order, Part, part_of
from pbem.world.position import Position


@dataclass(frozen=True)
class OpenTurn:
    """The open turn's inputs, at one moment."""

    position: Position | None
    adjustments: list[Adjustment]
    states: Mapping[str, PlayerTurn]


@dataclass(frozen=True)
class ChangedOrders:
    player: str
    turn: int
    added: list[str]
    dropped: list[str]
    failing: list[str]  # why those added would do nothing, if the turn is open
    still_refused: list[int]  # messages that came second, for a part that is now free again


def look_at_open_turn(game: Game) -> OpenTurn:
    turn = game.open_turn()
    states = {player: replay(steps) for player, steps in journal.steps_by_player(game, turn.id).items()}
    position = game.position(turn.position) if turn.position else None
    return OpenTurn(position, journal.adjustments_of(game, turn.id), states)


def changed_orders(sitting: Sitting, before: OpenTurn) -> list[ChangedOrders]:
    """Call it before any turn is run again. A new reading of one message can also displace a later one."""
    game, changes = sitting.game, []
    rows = (*sitting.made, *sitting.taken_back)
    for turn, player in dict.fromkeys((row.turn, row.player) for row in rows if row.mail and row.player):
        if turn < sitting.open_turn:
            old = from_json(running.Orders, journal.run_of(game, turn).orders).get(player, ())
        else:
            old = orders_to_play(before.states.get(player, PlayerTurn()))
        new = orders_to_play(journal.state_of(game, turn, player))
        was, now = (Counter(order_text(o) for o in orders if not isinstance(o, Incomplete)) for orders in (old, new))
        if was != now:
            added, dropped = [*(now - was).elements()], [*(was - now).elements()]
            failing = _failing(game, player, old) if added and turn == sitting.open_turn else []
            changes.append(ChangedOrders(player, turn, added, dropped, failing, _still_refused(game, turn, player)))
    return changes


def _failing(game: Game, player: str, known: Sequence[Order]) -> list[str]:
    failures = [event for event in journal.expected_events(game, player) if isinstance(event, OrderFailed)]
    return [event_text(game.facts, event) for event in failures if event.order not in known]


def _still_refused(game: Game, turn: int, player: str) -> list[int]:
    steps = journal.steps_of(game, turn, player)
    free = {part for part in PARTS if replay(steps).part(part).status != "final"}
    return [step.message for step in standing(steps) if isinstance(step, Submit) and free & {*step.refused}]


def engine_drift(game: Game, first: int) -> dict[int, dict[str, list[str]]]:
    """What today's engine would change by itself, in turns that an earlier version played."""
    runs = [journal.run_of(game, turn) for turn in range(first, game.open_turn().id)]
    found = {
        run.turn: position_changes(
            without_old_grudges(game.position(run.after)),
            without_old_grudges(running.run_as_stored(game, run).position),
        )
        for run in runs
        if run.engine != __version__
    }
    return {turn: changes for turn, changes in found.items() if any(changes.values())}


def run_again_from(game: Game, first: int) -> None:
    for number in range(first, game.open_turn().id):
        run = running.run_again(game, number, game.position(game.turns[number].position))
        game.turns.update(game.turns[number + 1], position=run.after)
    turn = game.open_turn()
    if game.is_over() != (turn.deadline is None):
        game.turns.update(turn, deadline=None if game.is_over() else game.next_deadline(None), waits_until=None)


def excuse_spoiled_orders(sitting: Sitting, before: OpenTurn) -> dict[str, tuple[Part, ...]]:
    """Returns the parts that each player may now send anew."""
    game, after = sitting.game, look_at_open_turn(sitting.game)
    if (before.position, before.adjustments) == (after.position, after.adjustments) or sitting.reopens_turn:
        return {}
    # Orders older than a ruling that is taken back are just as they were before it.
    since = 0 if sitting.made else min(row.source for row in sitting.taken_back)
    reopened = {}
    for player, state in after.states.items():
        old = before.states.get(player, PlayerTurn())
        same = [
            p
            for p in PARTS
            if state.part(p).orders == old.part(p).orders and max(state.part(p).messages, default=0) > since
        ]
        was, now = _faults(game, before, player, state), _faults(game, after, player, state)
        spoiled = tuple(order for order in now.faulty if order not in was.faulty and part_of(order) in same)
        excess = max(0, now.overspent - was.overspent) if "production" in same else 0
        parts = tuple(p for p in PARTS if p in map(part_of, spoiled) or (p == "production" and excess))
        if parts:
            ruling = sitting.made[-1].id if sitting.made else None
            journal.add_step(game, sitting.open_turn, player, Unlock(parts, spoiled, excess), ruling)
            reopened[player] = parts
    return reopened


def _faults(game: Game, turn: OpenTurn, player: str, state: PlayerTurn) -> KnownFaults:
    assert turn.position
    events = forecast(turn.position, player, orders_to_play(state), game.ruleset, turn.adjustments).events
    return running.faults_of(events, player)
