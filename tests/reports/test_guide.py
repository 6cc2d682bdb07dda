import re
from dataclasses import replace
from pathlib import Path

from typer.testing import CliRunner

from pbem.cli.app import build_app
from pbem.reader.commands import read_commands
from pbem.reader.commands.directives import read_directives
from pbem.reader.read import read_message
from pbem.reports.answers import render_answer
from pbem.reports.guide import render_guide, standard_guide
from pbem.rules.engine import resolve_turn
from pbem.turn.parts import PlayerTurn
from pbem.world.board import Board, Terrain
from pbem.world.files import ruleset_with
from pbem.world.position import Player, Position, Proposal
from pbem.world.reading import Draft
from pbem.world.units import Kind, Unit
from tests.support.campaign import DEADLINE, GAME, start

GUIDE = Path(__file__).parents[2] / "docs" / "guida-giocatore.md"


def chapter(title):
    return standard_guide().partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def test_the_guide_in_docs_is_what_the_command_writes(tmp_path):
    assert CliRunner().invoke(build_app(), ["guide", "--out", str(tmp_path / "guida.md")]).exit_code == 0
    written = (tmp_path / "guida.md").read_text(encoding="utf-8")
    assert GUIDE.read_text(encoding="utf-8") == written, "run: pbem guide --out docs/guida-giocatore.md"


def test_its_example_orders_make_a_faultless_turn():
    lands = {"Ada": ("E-6", "F-6", "E-8"), "Bruno": ("F-7", "F-8"), "Livia": ("A-1",), "Marta": ("A-2",)}
    position = Position(
        2,
        Board(9, 9, dict.fromkeys(("E-8", "F-8"), Terrain.COAST)),
        {name: Player(name, 2000, 5, dict.fromkeys(zones, 100)) for name, zones in lands.items()},
        [
            Unit("Ada", Kind.SPECIAL_TROOP, "Pretoriani", "E-6", 2, attack=2, move=1),
            Unit("Ada", Kind.TROOP, "Marinai", "E-8", 2, attack=1),
            Unit("Ada", Kind.SEA_VEHICLE, "Caravella", "E-8", move=1, transport=2),
        ],
        proposals=[Proposal("alliance", "Marta", "Ada", 1)],
    )
    examples = "".join(re.findall(r"```text\n(.*?)```", chapter("Come si scrivono gli ordini"), re.DOTALL))
    reading = read_message(examples, position, "Ada", GAME.ruleset, Draft())
    assert (len(reading.orders), reading.questions) == (examples.count("\n"), ())

    result = resolve_turn(position, {"Ada": reading.orders}, GAME.ruleset, "")
    ada = result.position.players["Ada"]
    assert not {"order_failed", "not_built", "pact_ignored"} & {event.type for event in result.events}
    assert (ada.zones["F-7"], ada.zones["F-8"], ada.money) == (100, 40, 2000 - 550 - 400 - 300 + 200 - 25)


def test_each_of_its_commands_is_read_as_a_different_one():
    examples = re.findall(r"^- \*\*(.*?)\*\*", chapter("Che cos'altro puoi scrivermi"), re.MULTILINE)
    read = [read_commands("", example, start().living(), True) for example in examples]
    directives = [read_directives(commands.rest, ["Lupi"], start())[0] for commands in read]
    assert all(said.trial or len(said.commands) + len(more) == 1 for said, more in zip(read, directives, strict=True))
    assert len(set(read)) == len(examples) > 10


def test_the_guide_and_the_rules_by_mail_follow_the_games_ruleset():
    changes = {"options": {"diagonals": True, "last_turn": 20}, "units": {"city": {"price": 777}}}
    game = replace(GAME, ruleset=ruleset_with(changes))
    for text in (render_guide(game), render_answer(game, "rules", "Ada", start(), PlayerTurn(), DEADLINE).text):
        assert all(words in text for words in ("777§", "ovest, o in diagonale", "con il turno 20"))
    assert "ovest, o in diagonale" not in standard_guide()
