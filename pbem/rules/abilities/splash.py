"""A shot that falls on more zones than its target."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.rules.abilities.places import COMPASS
from pbem.rules.abilities.powers import best, part, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.forces import Stack
from pbem.rules.paths import neighbours
from pbem.rules.state import Assault, Turn
from pbem.world.zones import Zone, coordinates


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
    for zone in _around(turn, unit.zone, scene.zone, use.effect.values):
        if turn.hostile_holders(zone, unit.owner):
            turn.assaults[zone].setdefault(unit.owner, Assault()).shots.append(Stack(shot, source=use.stack))
            record(turn, use, zone)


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
