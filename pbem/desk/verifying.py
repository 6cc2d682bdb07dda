"""Replays the whole journal, and says where it disagrees with what is stored."""

from collections.abc import Iterator
from dataclasses import replace

from pbem import __version__
from pbem.desk import journal, running
from pbem.desk.game import Game, from_json
from pbem.world.adjustments import Adjustment, KnownFaults
from pbem.world.position import Position
from pbem.world.position_format import position_to_json
from pbem.world.units import Unit, merged


def damage(game: Game) -> list[str]:
    found = [row[0] for row in game.db.execute("PRAGMA integrity_check") if row[0] != "ok"]
    found += [f"a row of {row[0]} points to nothing" for row in game.db.execute("PRAGMA foreign_key_check")]
    return found + [f"the stored data {digest[:12]} is damaged" for digest in game.blobs.damaged()]


def without_old_grudges(position: Position) -> Position:
    """Abilities once kept foes and traitors themselves, which no replay writes now."""

    def blank(unit: Unit) -> Unit:
        return replace(unit, ability=replace(unit.ability, foes=(), traitors=())) if unit.ability else unit

    awaited = tuple(replace(due, unit=blank(due.unit)) for due in position.awaited)
    return replace(position, units=merged(map(blank, position.units)), awaited=awaited)


def _agree(replayed: Position, stored: Position) -> bool:
    """A position may have been stored before players kept their past."""
    if not any(player.grudges or player.just_taken for player in stored.players.values()):
        players = {name: replace(player, grudges=(), just_taken=()) for name, player in replayed.players.items()}
        replayed = replace(replayed, players=players)
    return position_to_json(without_old_grudges(replayed)) == position_to_json(without_old_grudges(stored))


def disagreements(game: Game, turn: int) -> Iterator[str]:
    run = journal.run_of(game, turn)
    if run.before != game.turns[turn].position:
        yield "it was not run from its stored position"
    if run.after != game.turns[turn + 1].position:
        yield "the next turn does not start where it ended"
    given = {player: orders for player, orders in running.orders_of(game, turn).items() if orders}
    if given != {player: orders for player, orders in from_json(running.Orders, run.orders).items() if orders}:
        yield "the stored readings give other orders than were played"
    played = [a for a in from_json(list[Adjustment], run.adjustments) if not isinstance(a, KnownFaults)]
    if played != journal.adjustments_of(game, turn):
        yield "the rulings in force are not those that were played"
    if not _agree(running.run_as_stored(game, run).position, game.position(run.after)):
        engines = "" if run.engine == __version__ else f" (it was played by pbem {run.engine}; this is {__version__})"
        yield f"playing it again gives another position{engines}"
