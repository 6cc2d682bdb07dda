"""A position and some turns of messages, played in memory by the same reader and engine as mail."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pbem.errors import PbemError
from pbem.reader.commands import read_commands
from pbem.rules.engine import TurnResult, resolve_turn
from pbem.settings.files import checked
from pbem.turn.drafts import submit
from pbem.turn.parts import PlayerTurn
from pbem.turn.reading import read_in_turn, with_proposals
from pbem.turn.replay import orders_to_play
from pbem.turn.steps import Submit
from pbem.world.position import Position
from pbem.world.position_format import position_from_json
from pbem.world.position_schema import Text
from pbem.world.ruleset import Ruleset
from pbem.world.secrecy import position_seen_by


@dataclass(frozen=True)
class _File:
    position: dict[str, Any]
    turns: list[dict[Text, list[str] | str]] = field(default_factory=list)


@dataclass(frozen=True)
class PlayedTurn:
    states: Mapping[str, PlayerTurn]
    result: TurnResult


def scenario_from_json(data: Any, source: object) -> tuple[Position, list[dict[str, list[str]]]]:
    file = checked(_File, data, source)
    position = position_from_json(file.position, source)
    for number, turn in enumerate(file.turns):
        if unknown := sorted(turn.keys() - position.players.keys()):
            raise PbemError(f"{source}: turns[{number}] has messages from {unknown[0]!r}, who is not a player.")
    turns = [{name: [said] if isinstance(said, str) else said for name, said in turn.items()} for turn in file.turns]
    return position, turns


def play_scenario(
    position: Position, turns: Sequence[Mapping[str, Sequence[str]]], ruleset: Ruleset, seed: str = "scenario"
) -> Iterator[PlayedTurn]:
    """With nobody to ask, every slip is taken as confirmed and every surrender as approved."""
    options = ruleset.options.model_copy(update={"surrender_needs_referee": False})
    ruleset = ruleset.model_copy(update={"options": options})
    for messages in turns:
        states = {name: _read_all(texts, position, name, ruleset) for name, texts in messages.items()}
        # Once more for those who got a proposal, so that a bare "Accetto" does not hang on who is listed first.
        delivered = {name: state.pacts for name, state in states.items()}
        for name, texts in messages.items():
            if (known := with_proposals(position, name, delivered)) is not position:
                states[name] = _read_all(texts, known, name, ruleset)
        orders = {name: orders_to_play(state) for name, state in states.items()}
        result = resolve_turn(position, orders, ruleset, seed)
        yield PlayedTurn(states, result)
        position = result.position


def _read_all(texts: Sequence[str], position: Position, player: str, ruleset: Ruleset) -> PlayerTurn:
    state, position = PlayerTurn(), position_seen_by(position, player)
    for number, text in enumerate(texts, 1):
        commands = read_commands("", text, list(position.players.values()), True)
        if not commands.trial:
            reading = read_in_turn(number, commands.rest, position, player, ruleset, state)
            state, _ = submit(state, Submit(number, reading))
    return state
