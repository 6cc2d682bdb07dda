"""The labelled abilities, and the short form in which their readings are written."""

import json
from dataclasses import fields
from pathlib import Path

from pbem.reader.abilities import read_ability
from pbem.world.board import Board
from pbem.world.position import Player, Position
from pbem.world.units import Kind

SETS = Path(__file__).parents[1] / "reader" / "abilities" / "sets"
PLAYERS = {name: Player(name, 0, 0) for name in ("Tizio", "Caio", "Sempronio")}
CONTINENTS = ("Armonia", "Cornucopia", "Litania", "Mestizia", "Nequizia")
POSITION = Position(1, Board(9, 9, {}, dict.fromkeys(CONTINENTS, ("A-1",))), PLAYERS)


def labelled_abilities():
    for path in sorted(SETS.glob("*.jsonl")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            yield f"{path.stem}-{number}", json.loads(line)


def _part(part):
    stated = {f.name: getattr(part, f.name) for f in fields(part)[1:] if getattr(part, f.name) != f.default}
    if "values" in stated:
        stated["values"] = "|".join(part.values)
    if "when" in stated:
        stated["when"] = " ".join(map(_part, part.when))
    return f"{part.kind}({', '.join(f'{key}={value}' for key, value in stated.items())})"


def shown(program):
    """As in "attacked_from(values=north) -> immune()"; None for what cannot be played."""
    arrow = "on call ->" if program and program.on_call else "->"
    return program and " ".join([*map(_part, program.conditions), arrow, *map(_part, program.effects)])


def reading(text, kind="troop", name="Eroi"):
    return shown(read_ability(text, Kind(kind), POSITION, name))
