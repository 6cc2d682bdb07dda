"""What conditions ask of the map: bearings, terrain and routes."""

from collections.abc import Sequence

from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import Trial, is_of, is_troop
from pbem.rules.forces import Stack, head_count, name_key
from pbem.rules.paths import distance, neighbours
from pbem.rules.state import Turn
from pbem.world.board import WATER, Terrain
from pbem.world.units import VEHICLES, Kind
from pbem.world.zones import Zone, coordinates

COMPASS = {"north": (1, 0), "south": (-1, 0), "east": (0, 1), "west": (0, -1)}


def _lies(turn: Turn, zone: Zone, seen_from: Zone, side: str) -> bool:
    """North is any row further north; north-east is both north and east."""
    (row, column), (own_row, own_column) = coordinates(zone), coordinates(seen_from)
    up, across = row - own_row, column - own_column
    width = turn.board.columns
    if turn.ruleset.options.wrap and abs(across) * 2 > width:
        across -= width if across > 0 else -width
    points = [COMPASS.get(point, (0, 0)) for point in side.split("-")]
    return all(up * north + across * east > 0 for north, east in points)


def origin_of(attacker: Stack, target: Zone) -> Zone | None:
    """None for one that attacks where it stood."""
    return attacker.came_from if attacker.unit.zone == target else attacker.unit.zone


def comes_from(turn: Turn, attacker: Stack, target: Zone, origins: Sequence[str]) -> bool:
    """`origins` are compass points, terrains or "overland". What a ship brings comes from the sea."""
    origin = origin_of(attacker, target)
    if origin is None:
        return False
    if "overland" in origins and _comes_overland(turn, attacker, target):
        return True
    terrain = turn.board.terrain(origin)
    if (attacker.carrier or attacker).unit.kind is Kind.SEA_VEHICLE or terrain in WATER:
        if Terrain.SEA in origins:
            return True
        origins = [value for value in origins if value != Terrain.COAST]
    return terrain in origins or any(_lies(turn, origin, target, side) for side in origins)


def _comes_overland(turn: Turn, attacker: Stack, target: Zone) -> bool:
    unit = attacker.unit
    stays_outside = unit.kind is Kind.WEAPON or (attacker.attacked and not attacker.came_from)
    if attacker.source or (stays_outside and unit.zone != target):
        return False
    if (attacker.carrier or attacker).unit.kind in (Kind.SEA_VEHICLE, Kind.AIR_VEHICLE):
        return False
    return not any(turn.board.terrain(zone) in WATER for zone in attacker.path or (unit.zone,))


def are_opposite(turn: Turn, one: Zone, other: Zone, target: Zone) -> bool:
    pairs = (("north", "south"), ("south", "north"), ("east", "west"), ("west", "east"))
    return any(_lies(turn, one, target, side) and _lies(turn, other, target, facing) for side, facing in pairs)


def zones_passed(path: Sequence[Zone], values: Sequence[str]) -> list[Zone]:
    """Those that it enters; with "over", but for the one where it stops."""
    return [zone for zone in path[1:] if "over" not in values or zone != path[-1]]


def heads(trial: Trial, sides: Sequence[str]) -> bool:
    start = trial.stack.came_from or trial.zone
    end = trial.zone if trial.stack.came_from else trial.scene.zone
    return any(_lies(trial.turn, end, start, side) for side in sides)


def is_wanted(trial: Trial, stack: Stack, kinds: Sequence[str]) -> bool:
    return name_key(stack.unit.name) == name_key(trial.stack.unit.name) if "namesake" in kinds else is_of(stack, kinds)


def is_place(trial: Trial, zone: Zone, wanted: Sequence[str]) -> bool:
    """`wanted` are terrains, "island", "home", "enemy_land", or kinds that its owner, or a "friendly" one, has."""
    turn, itself = trial.turn, trial.stack.source or trial.stack
    owners = {trial.owner, *(turn.allies[trial.owner] if "friendly" in wanted else ())}
    there = (stack for stack in turn.forces.by_zone.get(zone, ()) if stack.unit.owner in owners and stack is not itself)
    return (
        turn.board.terrain(zone) in wanted
        or ("island" in wanted and _is_an_island(turn, zone))
        or ("enemy_land" in wanted and bool(turn.hostile_holders(zone, trial.owner)))
        or ("home" in wanted and any(zone in turn.players[owner].zones for owner in owners))
        or any(is_wanted(trial, stack, wanted) for stack in there)
    )


def _is_an_island(turn: Turn, zone: Zone) -> bool:
    """Land that no walk joins to a continent."""
    mainland = {place for zones in turn.board.regions.values() for place in zones}
    reached, frontier = set[Zone](), {zone}
    while frontier := {place for place in frontier if turn.board.terrain(place) is not Terrain.SEA} - reached:
        if not mainland.isdisjoint(frontier):
            return False
        reached |= frontier
        frontier = {near for place in frontier for near in neighbours(turn, place)}
    return bool(reached and mainland)


def follows(trial: Trial, wanted: Sequence[str]) -> bool:
    path = _path(trial)
    if len(path) < 2:
        return False
    if "paved" in wanted:
        return _are_linked(trial, path[0], path[-1])
    if "straight" in wanted:
        rows, columns = map(set, zip(*map(coordinates, path), strict=True))
        return 1 in (len(rows), len(columns)) and len(path) <= distance(trial.turn, path[0], path[-1]) + 1
    return all(is_place(trial, zone, wanted) for zone in path[1:])


def _are_linked(trial: Trial, start: Zone, end: Zone) -> bool:
    """By an unbroken row of zones with its owner's roads, the two ends aside."""
    paved = {stack.unit.zone for stack in trial.turn.forces.owned_by(trial.owner) if stack.unit.kind is Kind.ROAD}
    reached, frontier = set[Zone](), {start}
    while frontier:
        beside = {near for zone in frontier for near in neighbours(trial.turn, zone)} - reached
        reached |= beside
        frontier = beside & paved
    return end in reached and bool(paved & {start, *reached})


def passes(trial: Trial, wanted: Sequence[str]) -> bool:
    if trial.scene.role == "move" and not trial.scene.path:
        return True  # it is asked again once the path is found
    return any(is_place(trial, zone, wanted) for zone in zones_passed(_path(trial), wanted))


def _path(trial: Trial) -> Sequence[Zone]:
    """While an order is being checked, its two ends may be all that is known."""
    if trial.scene.role == "move":
        return trial.scene.path or (trial.zone, trial.scene.zone)
    return trial.stack.path


def steps_taken(trial: Trial) -> int:
    path = _path(trial)
    return max(len(path) - 1, distance(trial.turn, path[0], path[-1])) if path else 0


def is_in_region(trial: Trial, names: Sequence[str]) -> bool:
    regions, zone = trial.turn.board.regions, trial.scene.zone if "goal" in names else trial.zone
    if "home" in names or "start" in names:
        capitals = {stack.unit.zone for stack in trial.turn.forces.owned_by(trial.owner) if stack.unit.capital}
        marks = capitals if "home" in names else {trial.stack.came_from or trial.zone}
        names = [name for name, zones in regions.items() if not marks.isdisjoint(zones)]
    return any(zone in regions.get(name, ()) for name in names)


def rows_from_edge(trial: Trial, edges: Sequence[str]) -> int:
    """1 on the nearest of these edges of the map."""
    row = coordinates(trial.zone)[0]
    return min(row if edge == "south" else trial.turn.board.rows + 1 - row for edge in edges)


def within(turn: Turn, zone: Zone, steps: int) -> list[Zone]:
    """The zone itself, and then the others by their distance."""
    zones = [zone]
    for _ in range(steps):
        zones = list(dict.fromkeys([*zones, *(near for inner in zones for near in neighbours(turn, inner))]))
    return zones


def is_hostile(turn: Turn, stack: Stack, owner: str) -> bool:
    return stack.unit.owner != owner and stack.unit.owner not in turn.allies[owner]


def met_by(turn: Turn, stack: Stack, wanted: Sequence[str]) -> list[Stack]:
    """The hostile units that the condition "meets" asks for."""
    reach = stack.unit.range if "in_range" in wanted else int("near" in wanted)
    zones = zones_passed(stack.path, wanted) if "passing" in wanted else within(turn, stack.unit.zone, reach)
    there = [other for place in zones for other in turn.forces.by_zone.get(place, ())]
    found = [other for other in there if is_hostile(turn, other, stack.unit.owner) and is_of(other, wanted)]
    if "unguarded" in wanted:
        found = [other for other in found if not _is_guarded(turn, other)]
    if "unmanned" in wanted:
        return [other for other in found if not any(is_troop(load) for load in cargo_of(turn, other))]
    return [other for other in found if not ("empty" in wanted and cargo_of(turn, other))]


def _is_guarded(turn: Turn, stack: Stack) -> bool:
    """Its own namesakes guard a troop too."""
    troops = head_count(filter(is_troop, turn.forces.at(stack.unit.zone, stack.unit.owner)))
    return troops > is_troop(stack)


def carried_by(turn: Turn, stack: Stack) -> list[Stack]:
    """A passenger shares its convoy with the rest of the cargo, but does not carry it."""
    return cargo_of(turn, stack) if stack.unit.kind in VEHICLES else []


def cargo_of(turn: Turn, vehicle: Stack) -> list[Stack]:
    """What it carries at sea, or has carried in this turn."""
    here = turn.forces.at(vehicle.unit.zone, vehicle.unit.owner)
    return [stack for stack in here if stack.carrier is vehicle or (stack.is_cargo and stack.convoy == vehicle.convoy)]


def aiming(turn: Turn, owner: str, target: Zone) -> Scene:
    """Of a shot being ordered. All orders are given at once, so its target is as the turn began."""
    holders = sorted(turn.hostile_holders(target, owner))
    there = [Stack(unit) for unit in turn.start.units if unit.zone == target and unit.owner in holders]
    return Scene("fire", target, enemies=there, opponents=holders)
