"""The journal in the game's own types: each player's steps, the rulings in force, and the runs of closed turns."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from pbem.desk.game import Game, from_json, to_json
from pbem.rules.engine import apply_grants
from pbem.rules.forecast import forecast
from pbem.store.rows import Entry, Mail, Run
from pbem.turn.parts import PlayerTurn
from pbem.turn.reading import with_proposals
from pbem.turn.replay import orders_to_play, replay, standing
from pbem.turn.steps import Step, Submit
from pbem.world.adjustments import Adjustment
from pbem.world.events import Event
from pbem.world.orders import Pact
from pbem.world.position import Position
from pbem.world.reading import Reading
from pbem.world.secrecy import position_seen_by

_IN_FORCE = "(SELECT taken_back_in FROM rulings WHERE rulings.id = entries.ruling) IS NULL"


def steps_of(game: Game, turn: int, player: str) -> list[Step]:
    entries = game.entries.where(f"turn = ? AND player = ? AND {_IN_FORCE}", turn, player)
    return [from_json(Step, entry.step) for entry in entries]


def steps_by_player(game: Game, turn: int) -> dict[str, list[Step]]:
    steps = defaultdict(list)
    for entry in game.entries.where(f"turn = ? AND {_IN_FORCE}", turn):
        steps[entry.player].append(from_json(Step, entry.step))
    return dict(steps)


def state_of(game: Game, turn: int, player: str) -> PlayerTurn:
    return replay(steps_of(game, turn, player))


def state_before(game: Game, turn: int, player: str, message: int) -> PlayerTurn:
    """As it was when that message came; as it is now, if the message is not in the turn."""
    steps = standing(steps_of(game, turn, player))
    return replay(takewhile(lambda step: not (isinstance(step, Submit) and step.message == message), steps))


def add_step(game: Game, turn: int, player: str, step: Step, ruling: int | None = None) -> None:
    game.entries.add(Entry(turn, player, game.now(), to_json(Step, step), ruling))


def reading_of(mail: Mail) -> Reading:
    return Reading() if mail.reading is None else from_json(Reading, mail.reading)


def reading_played(mail: Mail, step: Submit) -> Reading:
    """Its spans always point into the mail's own text, though the referee may have dictated other words."""
    own = reading_of(mail)
    return own if own == step.reading else replace(step.reading, spans=tuple(replace(s, orders=()) for s in own.spans))


def message_behind(game: Game, mail: Mail) -> Mail:
    """A CONTESTO or a bare Confermo stands for the message that it is about."""
    return game.mails[mail.about] if mail.about and mail.reading is None else mail


def step_of(game: Game, mail: Mail) -> Submit | None:
    """None if the message does not count in its turn."""
    steps = standing(steps_of(game, mail.turn or 0, mail.player or ""))
    return next((step for step in steps if isinstance(step, Submit) and step.message == mail.id), None)


def adjustments_of(game: Game, turn: int) -> list[Adjustment]:
    rulings = game.rulings.where("turn = ? AND adjustment IS NOT NULL AND taken_back_in IS NULL", turn)
    return [from_json(Adjustment, ruling.adjustment) for ruling in rulings]


def public_position(game: Game, turn: int) -> Position:
    """At the start of the turn, with what the referee has given or taken in it. Hidden units are there too."""
    position = game.position(game.turns[turn].position)
    adjustments = adjustments_of(game, turn)
    return apply_grants(position, adjustments, game.ruleset).position if adjustments else position


def known_position(game: Game, turn: int, player: str) -> Position:
    """All that the player knows of the world."""
    delivered = {name: from_json(list[Pact], parts["pacts"]) for name, parts in game.turns[turn].parts.items()}
    return with_proposals(position_seen_by(public_position(game, turn), player), player, delivered)


def delivered_pacts(state: PlayerTurn) -> list[Pact]:
    waiting = [slip.order for slip in state.slips]
    return [pact for pact in state.pacts if pact not in waiting]


def note_parts(game: Game, turn: int, player: str, state: PlayerTurn) -> None:
    row = game.turns[turn]
    parts = {
        "production": state.production.status,
        "attack": state.attack.status,
        "questions": len(state.questions) + len(state.slips),
        "pacts": to_json(list[Pact], delivered_pacts(state)),
    }
    game.turns.update(row, parts=row.parts | {player: parts})


def expected_events(game: Game, player: str) -> tuple[Event, ...]:
    """Of the open turn, if nobody else did anything."""
    turn = game.open_turn()
    orders, adjustments = orders_to_play(state_of(game, turn.id, player)), adjustments_of(game, turn.id)
    return tuple(forecast(game.position(turn.position), player, orders, game.ruleset, adjustments).events)


def run_of(game: Game, turn: int) -> Run:
    run = game.runs.last("turn = ? AND NOT undone", turn)
    assert run, f"turn {turn} is not closed"
    return run


def events_of(run: Run) -> tuple[Event, ...]:
    return tuple(from_json(list[Event], run.events))
