"""What a position of the right shape can still get wrong. Each fault is a key and what is amiss there."""

from collections.abc import Iterable, Iterator

from pbem.settings.text import fold
from pbem.world.board import OWNABLE, TERRAIN_KEYS, WATER, Board
from pbem.world.position_schema import PositionFile, UnitEntry
from pbem.world.units import STRUCTURES, VEHICLES, Kind
from pbem.world.zones import Zone, row_name

Faults = Iterator[tuple[str, str]]


def faults_of(file: PositionFile, board: Board) -> Faults:
    for check in (_map, _players, _shares, _units, _convoys, _pacts):
        yield from check(file, board)


def _off_map(key: str, zones: Iterable[Zone], board: Board) -> Faults:
    for zone in zones:
        if zone not in board:
            yield key, f"{zone} is off the map, which runs from A-1 to {row_name(board.rows)}-{board.columns}"


def _strangers(key: str, names: Iterable[str], file: PositionFile) -> Faults:
    known = {player.name for player in file.players}
    yield from ((key, f"no player is called {name!r}") for name in names if name not in known)


def _map(file: PositionFile, board: Board) -> Faults:
    for key, terrain in TERRAIN_KEYS.items():
        zones = getattr(file.map, key)
        yield from _off_map(f"map.{key}", zones, board)
        for zone in zones:
            if board.terrain(zone) is not terrain:
                yield f"map.{key}", f"{zone} is also listed as {board.terrain(zone)}"
    for name, zones in board.regions.items():
        yield from _off_map(f"map.regions.{name}", zones, board)


def _players(file: PositionFile, board: Board) -> Faults:
    seen = set()
    for index, player in enumerate(file.players):
        for key, value in (("name", player.name), ("email", player.email)):
            if value and (key, fold(value)) in seen:
                yield f"players[{index}].{key}", f"{value!r} is already another player's"
            seen.add((key, fold(value or "")))
        if player.out and any(player.zones.values()):
            yield f"players[{index}].zones", f"{player.name} is out, and cannot hold land"
        yield from _off_map(f"players[{index}].rewarded", player.rewarded or (), board)
        yield from _off_map(f"players[{index}].just_taken", player.just_taken, board)
        yield from _strangers(f"players[{index}].grudges", (grudge.player for grudge in player.grudges), file)
    yield from _strangers("winners", file.winners or (), file)


def _shares(file: PositionFile, board: Board) -> Faults:
    totals: dict[Zone, tuple[str, int]] = {}
    for index, player in enumerate(file.players):
        key = f"players[{index}].zones"
        yield from _off_map(key, player.zones, board)
        for zone, share in player.zones.items():
            if share and board.terrain(zone) not in OWNABLE:
                yield key, f"{zone} is {board.terrain(zone)}, which nobody can own"
            totals[zone] = key, totals.get(zone, (key, 0))[1] + share
    for zone, (key, total) in totals.items():
        if total not in (0, 100):
            yield key, f"the shares of {zone} add up to {total}, not 100"


def _units(file: PositionFile, board: Board) -> Faults:
    playing = {player.name for player in file.players if player.out is None}
    for index, unit in enumerate(file.units):
        key = f"units[{index}]"
        if unit.owner not in playing:
            yield f"{key}.owner", f"no player still in the game is called {unit.owner!r}"
        yield from _off_map(f"{key}.zone", [unit.zone], board)
        if unit.capital and unit.kind is not Kind.CITY:
            yield f"{key}.capital", "only a city can be a capital"
        if unit.ability and unit.kind in STRUCTURES:
            yield f"{key}.ability", "a structure cannot have one"
        if unit.ability and unit.ability.state == "approved" and not unit.ability.program:
            yield f"{key}.ability", 'an approved ability needs its program; leave it "waiting", or make it "manual"'


def _convoys(file: PositionFile, board: Board) -> Faults:
    convoys: dict[tuple[str, int], list[tuple[int, UnitEntry]]] = {}
    for index, unit in enumerate(file.units):
        if unit.convoy:
            convoys.setdefault((unit.owner, unit.convoy.number), []).append((index, unit))
    for members in convoys.values():
        key, leader = f"units[{members[0][0]}].convoy", members[0][1]
        units = [unit for _, unit in members]
        if any(unit.zone != leader.zone or unit.convoy != leader.convoy for unit in units):
            yield key, "the units of a convoy must have the same zone and copies"
        elif board.terrain(leader.zone) not in WATER:
            yield key, "cargo stays aboard only on sea or lake"
        elif len({fold(unit.name) for unit in units if unit.kind in VEHICLES}) != 1:
            yield key, "a convoy needs ships, all of one name"
        elif leader.convoy and any(unit.count % leader.convoy.copies for unit in units):
            yield key, "each count must be a multiple of copies"


def _pacts(file: PositionFile, board: Board) -> Faults:
    pairs = [(f"treaties[{index}]", treaty.players) for index, treaty in enumerate(file.treaties)]
    pairs += [(f"proposals[{index}]", (p.proposer, p.receiver)) for index, p in enumerate(file.proposals)]
    for key, pair in pairs:
        yield from _strangers(key, pair, file)
        if pair[0] == pair[1]:
            yield key, "a pact needs two players"
    for index, treaty in enumerate(file.treaties):
        if treaty.pact == "truce" and treaty.last_turn is None:
            yield f"treaties[{index}].last_turn", "a truce needs this key"
