"""A position to and from the JSON of docs/formats.md."""

from dataclasses import fields, is_dataclass, replace
from itertools import islice
from typing import Any

from pbem.errors import PbemError
from pbem.settings.files import checked
from pbem.world.board import TERRAIN_KEYS, Board
from pbem.world.position import Awaited, Grudge, Player, Position, Proposal, Treaty
from pbem.world.position_checks import faults_of
from pbem.world.position_schema import PlayerEntry, PositionFile, UnitEntry
from pbem.world.units import STRUCTURES, Convoy, Unit, merged
from pbem.world.zones import coordinates

_FAULTS_SHOWN = 5


def position_from_json(data: Any, source: object = "position") -> Position:
    file = checked(PositionFile, data, source)
    terrains = {zone: terrain for key, terrain in TERRAIN_KEYS.items() for zone in getattr(file.map, key)}
    board = Board(file.map.columns, file.map.rows, terrains, file.map.regions)
    if faults := [f"{key}: {fault}" for key, fault in islice(faults_of(file, board), _FAULTS_SHOWN)]:
        raise PbemError(f"{source}: {'; '.join(faults)}. Mend it and try again.")
    return Position(
        turn=file.turn,
        board=board,
        players={entry.name: _player(entry) for entry in file.players},
        units=merged(map(_unit, file.units)),
        treaties=[
            Treaty(entry.pact, (min(entry.players), max(entry.players)), entry.last_turn) for entry in file.treaties
        ],
        proposals=[Proposal(**vars(entry)) for entry in file.proposals],
        winners=file.winners,
        awaited=tuple(Awaited(entry.turn, entry.cost, _unit(entry.unit), entry.abducted) for entry in file.awaited),
    )


def _player(entry: PlayerEntry) -> Player:
    zones = {zone: share for zone, share in entry.zones.items() if share}
    # With no word of its past, the game begins here.
    rewarded = [zone for zone in zones if zones[zone] == 100] if entry.rewarded is None else entry.rewarded
    return replace(
        Player(**vars(entry)),
        zones=zones,
        rewarded=tuple(sorted(set(rewarded), key=coordinates)),
        grudges=tuple(sorted(Grudge(**vars(grudge)) for grudge in entry.grudges)),
    )


def _unit(entry: UnitEntry) -> Unit:
    if entry.kind in STRUCTURES:  # its figures are the ruleset's
        structure = Unit(entry.owner, entry.kind, entry.name, entry.zone, entry.count)
        return replace(structure, capital=entry.capital, image=entry.image, hindrances=entry.hindrances)
    unit = Unit(**vars(entry))
    return replace(unit, convoy=Convoy(entry.convoy.number, entry.convoy.copies)) if entry.convoy else unit


def position_to_json(position: Position) -> dict[str, Any]:
    """Equal positions print the same."""
    board = position.board
    listed = {
        key: sorted((zone for zone, found in board.terrains.items() if found is terrain), key=coordinates)
        for key, terrain in TERRAIN_KEYS.items()
    }
    regions = {name: list(board.regions[name]) for name in sorted(board.regions)}
    return {
        "turn": position.turn,
        "map": {"columns": board.columns, "rows": board.rows, **listed, "regions": regions},
        "players": [_player_to_json(player) for player in position.players.values()],
        "units": [_compact(unit) for unit in merged(position.units)],
        "treaties": [_compact(t) for t in sorted(position.treaties, key=lambda t: (t.pact, sorted(t.players)))],
        "proposals": [_compact(p) for p in sorted(position.proposals, key=lambda p: (p.pact, p.proposer, p.receiver))],
        "winners": _compact(position.winners),
        **({"awaited": _compact(position.awaited)} if position.awaited else {}),
    }


def _player_to_json(player: Player) -> dict[str, Any]:
    plain = {field.name: getattr(player, field.name) for field in fields(player)}
    past = {key: _compact(kept) for key in ("grudges", "just_taken") if (kept := plain.pop(key))}
    return plain | {
        "zones": {zone: player.zones[zone] for zone in sorted(player.zones, key=coordinates)},
        "rewarded": sorted(player.rewarded, key=coordinates),
        **past,
    }


def _compact(value: Any) -> Any:
    """Plain JSON data, without the keys that have their default."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return [_compact(item) for item in value]
    if is_dataclass(value):
        return {f.name: _compact(item) for f in fields(value) if (item := getattr(value, f.name)) != f.default}
    return value
