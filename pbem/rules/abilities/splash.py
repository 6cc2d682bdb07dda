"""A shot that falls elsewhere than on its target, in part or whole."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.rules.abilities.directives import call_on
from pbem.rules.abilities.places import COMPASS, zones_passed
from pbem.rules.abilities.powers import Use, best, part, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.forces import Stack
from pbem.rules.losses import defenders_lost
from pbem.rules.paths import distance, neighbours
from pbem.rules.state import Assault, Turn
from pbem.rules.strength import defense_of
from pbem.world.events import AbilityActed
from pbem.world.units import STRUCTURES, Kind, Unit
from pbem.world.zones import Zone, coordinates

_WHOLE = 100


def splash(turn: Turn, weapons: list[Stack], scene: Scene) -> None:
    """One shot of the best weapon on each further zone that an enemy holds."""
    offers = uses(turn, scene, weapons, "splash")
    use = best(
        replace(u, amount=u.effect.amount or part(u.stack.unit.attack, u.effect.percent, u.effect)) for u in offers
    )
    if use is None:
        return
    unit = use.stack.unit
    shot = replace(unit, count=1, attack=use.amount, ability=None, hindrances=())
    zones = [z for z in _around(turn, unit.zone, scene.zone, use.effect.values) if turn.hostile_holders(z, unit.owner)]
    if use.effect.count:
        zones.sort(key=lambda zone: (zone != use.effect.name, turn.lot("splash", scene.zone, zone)))
    for zone in zones[: use.effect.count or None]:
        _land(turn, use, shot, zone)


def _land(turn: Turn, use: Use, shot: Unit, zone: Zone) -> None:
    turn.assaults[zone].setdefault(shot.owner, Assault()).shots.append(Stack(shot, source=use.stack))
    record(turn, use, zone)


def split_fire(turn: Turn, shots: list[Stack], scene: Scene) -> None:
    """The points that the owner has named in this turn, or else half, go to the zone named with them."""
    for shot in shots:
        weapon, unit = shot.source or shot, shot.unit
        call, use = call_on(turn, weapon), next(uses(turn, scene, [weapon], "split"), None)
        if not (call and use and call.choice != scene.zone and turn.hostile_holders(call.choice, unit.owner)):
            continue
        foes, others = (turn.hostile_holders(zone, unit.owner) for zone in (scene.zone, call.choice))
        if "one_foe" in use.effect.values and set(foes).isdisjoint(others):
            continue
        points = call.points or unit.attack // 2
        is_beside = "near" not in use.effect.values or call.choice in neighbours(turn, scene.zone)
        if is_beside and 0 < distance(turn, unit.zone, call.choice) <= unit.range and 0 < points < unit.attack:
            shot.unit = replace(unit, attack=unit.attack - points)
            _land(turn, replace(use, amount=points * unit.count), replace(unit, attack=points), call.choice)


def fire_again(turn: Turn, shots: list[Stack], scene: Scene, short: int) -> None:
    """A second shot, on another zone that the owner has named in this turn. `short` is range that the weapon lacks."""
    for weapon, unit in {shot.source or shot: shot.unit for shot in shots}.items():
        call = call_on(turn, weapon)
        if not (call and call.choice != scene.zone and turn.hostile_holders(call.choice, unit.owner)):
            continue
        use = next((use for use in uses(turn, scene, [weapon], "twice") if use.effect.pick == "choice"), None)
        if use and 0 < distance(turn, unit.zone, call.choice) <= unit.range - short:
            _land(turn, use, unit, call.choice)


def backfires(turn: Turn, shots: list[Stack], scene: Scene) -> bool:
    """Then all the order's shots fall on the weapons' own zone, and do what an enemy's fire would."""
    use = next(uses(turn, scene, [shot.source or shot for shot in shots], "backfire"), None)
    if use is None:
        return False
    unit = use.stack.unit
    here = turn.forces.at(unit.zone, unit.owner)
    attack = sum(shot.unit.attack * shot.unit.count for shot in shots)
    margin = attack - sum(defense_of(stack.unit, turn.ruleset) * stack.unit.count for stack in here)
    share = max(0, min(_WHOLE, margin * turn.ruleset.battle.share_per_point))
    if share:
        turn.backfires.append((use.stack, share))
    record(turn, replace(use, amount=attack), unit.zone)
    return True


def take_own_fire(turn: Turn) -> None:
    """Once every order has been carried out, so that none fails for it."""
    for weapon, share in turn.backfires:
        unit = weapon.unit
        exposed = [stack for stack in turn.forces.at(unit.zone, unit.owner) if stack.unit.kind not in STRUCTURES]
        if lost := turn.forces.destroy(defenders_lost(exposed, share, _WHOLE, turn.ruleset)):
            turn.events.append(AbilityActed(unit.owner, unit, "backfire", unit.zone, lost=lost))


def _around(turn: Turn, origin: Zone, target: Zone, sides: Sequence[str]) -> list[Zone]:
    """`sides` are compass points, or places as the weapon sees them."""
    (row, column), (target_row, target_column) = coordinates(origin), coordinates(target)
    north, east = (target_row > row) - (target_row < row), (target_column > column) - (target_column < column)
    steps = {
        "behind": [(north, east)],
        "before": [(-north, -east)],
        "beside": [(east, -north), (-east, north)],
        **{point: [step] for point, step in COMPASS.items()},
    }
    wrap = turn.ruleset.options.wrap
    found = [turn.board.shifted(target, *step, wrap=wrap) for side in sides for step in steps.get(side, ())]
    zones = neighbours(turn, target) if "around" in sides else found
    return [zone for zone in zones if zone and zone not in (origin, target)]


def bomb(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    """One for them all, on the hostile zone of their way that their owner has named, or else on the first."""
    if use := best(replace(use, amount=use.effect.amount) for use in uses(turn, scene, stacks, "bomb")):
        unit, path = use.stack.unit, use.stack.path
        below = (zone for zone in zones_passed(path, use.effect.values) if turn.hostile_holders(zone, unit.owner))
        zones = sorted(below, key=lambda zone: zone != use.effect.name)
        for zone in zones[:1]:
            above = path[path.index(zone) - 1]
            shot = replace(unit, kind=Kind.WEAPON, zone=above, count=1, attack=use.amount, move=0, transport=0)
            _land(turn, use, replace(shot, ability=None), zone)
