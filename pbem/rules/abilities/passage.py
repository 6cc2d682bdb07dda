"""Abilities that act on the enemies that enter or cross a zone."""

from dataclasses import replace

from pbem.rules.abilities.casualties import as_destroyed
from pbem.rules.abilities.places import cargo_of, is_hostile
from pbem.rules.abilities.powers import Use, best, has_effect_with, reaches, record, uses, worn_apart
from pbem.rules.abilities.refuges import names_a_refuge, refuge_of
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.spoils import rob
from pbem.rules.abilities.trial import is_of
from pbem.rules.convoys import board_strays, mend_convoys, places
from pbem.rules.forces import Picks, Stack, first, head_count, whole
from pbem.rules.losses import first_lost
from pbem.rules.paths import distance, gait_of
from pbem.rules.state import Turn
from pbem.world.abilities import EffectKind
from pbem.world.board import WATER
from pbem.world.units import VEHICLES, Kind


def _passers(turn: Turn, use: Use) -> list[Stack]:
    """The enemies that entered the unit's zone in this turn, wherever they ended. Cargo goes with its vehicle."""
    zone, owner = use.stack.unit.zone, use.stack.unit.owner
    reach = use.stack.unit.range if "in_range" in use.effect.values else 0
    moved = (stack for stacks in turn.forces.by_zone.values() for stack in stacks if stack.path and not stack.carrier)
    foes = [stack for stack in moved if is_hostile(turn, stack, owner) and is_of(stack, use.effect.values)]
    end = -1 if "passing" in use.effect.values else None
    found = [stack for stack in foes if any(distance(turn, zone, step) <= reach for step in stack.path[1:end])]
    return sorted(found, key=lambda stack: (stack.unit.owner, stack.unit.name, stack.path))


def _caught(turn: Turn, scene: Scene, stacks: list[Stack], kind: EffectKind) -> tuple[Use, Picks] | None:
    """The ability that reaches most passers, and those that do not slip by."""

    def size(use: Use) -> int:
        passing = head_count(_passers(turn, use))
        return min(passing, use.effect.count or passing)

    use = best(replace(use, amount=size(use)) for use in uses(turn, scene, stacks, kind))
    if use is None:
        return None
    picks = first(unwarded(turn, scene, _passers(turn, use), use, "elude"), use.amount)
    return (replace(use, amount=sum(count for _, count in picks)), picks) if picks else None


def unwarded(turn: Turn, scene: Scene, enemies: list[Stack], threat: Use, *more: EffectKind) -> list[Stack]:
    """Those that an ability can touch outside a battle. `more` are the further effects that keep it off."""
    left = list(enemies)
    for kind in ("ward", *more):
        for escape in list(uses(turn, scene, left, kind)):
            if escape.stack in left and reaches(escape, escape.stack) and is_of(threat.stack, escape.effect.origins):
                left.remove(escape.stack)
                record(
                    turn, replace(escape, amount=escape.stack.unit.count), scene.zone, victim=threat.stack.unit.owner
                )
    return left


def bar(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    _divert(turn, scene, stacks, "bar")


def halt(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    _divert(turn, scene, stacks, "halt")


def _divert(turn: Turn, scene: Scene, stacks: list[Stack], kind: EffectKind) -> None:
    """Namesakes that travel in one order go together, with all their cargo."""
    if not (caught := _caught(turn, scene, stacks, kind)):
        return
    use, picks = caught
    for leader, _ in picks:
        ends = (at for at, zone in enumerate(leader.path) if at and zone == scene.zone)
        path = leader.path[: next(ends, 0) + 1] if kind == "halt" else leader.path[:1]
        if turn.board.terrain(path[-1]) not in gait_of(leader.unit.kind).ends_on:
            path = leader.path[:1]
        for stack in (*cargo_of(turn, leader), leader):
            turn.forces.relocate(stack, path[-1])
            stack.came_from, stack.path = (path[0], path) if len(path) > 1 else (None, ())
    board_strays(turn)
    record(turn, replace(use, amount=head_count(s for s, _ in picks)), scene.zone, victim=picks[0][0].unit.owner)


def intercept(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    if caught := _caught(turn, scene, stacks, "intercept"):
        shoot_down(turn, scene, *caught)


def shoot_down(turn: Turn, scene: Scene, use: Use, picks: Picks) -> Picks:
    """Vehicles are lost with their cargo, unless an ability of theirs saves it. Returns the picks not immune."""
    if picks := _not_immune(turn, scene, use, picks):
        cargo = [pick for stack, count in picks for pick in _not_rescued(turn, scene, stack, count)]
        lost = turn.forces.destroy(picks + _not_immune(turn, scene, use, cargo), in_battle=True)
        record(turn, replace(use, amount=sum(count for _, count in picks)), scene.zone, lost=lost, victim=lost[0].owner)
    mend_convoys(turn)
    return picks


def _not_immune(turn: Turn, scene: Scene, threat: Use, doomed: Picks) -> Picks:
    """As in a battle, nobody falls in the place of a unit that is spared."""
    scene = replace(scene, enemies=[threat.stack], opponents=[threat.stack.unit.owner], doomed=dict(doomed))
    lost: Picks = []
    rescued = 0  # by abilities that save only so many, which do not add up
    for stack, count in doomed:
        bearers = [s for s in turn.forces.at(stack.unit.zone, stack.unit.owner) if has_effect_with(s.unit, "anywhere")]
        with as_destroyed(doomed):
            shields = [use for use in uses(turn, scene, bearers, "immune") if "anywhere" in use.effect.values]
        use = min((use for use in shields if reaches(use, stack)), key=lambda use: use.effect.count, default=None)
        saved = 0 if use is None else min(count, use.effect.count - rescued) if use.effect.count else count
        if use and saved > 0:
            record(turn, replace(worn_apart(turn, use, stack, saved), amount=saved), scene.zone)
            rescued, count = rescued + (saved if use.effect.count else 0), count - saved
        if count:
            lost.append((stack, count))
    return lost


def _not_rescued(turn: Turn, scene: Scene, vehicles: Stack, count: int) -> Picks:
    """At sea, `mend_convoys` drowns what is left with no ship."""
    doomed, is_at_sea = _cargo_lost(turn, vehicles, count), turn.board.terrain(vehicles.unit.zone) in WATER
    with as_destroyed([(vehicles, count)]):
        offers = [*uses(turn, scene, [vehicles], "immune"), *uses(turn, scene, [vehicles], "survive")] if doomed else []
    use = next((use for use in offers if use.effect.target == "cargo"), None)
    lost, room = [], (use.effect.count or sum(pieces for _, pieces in doomed)) if use else 0
    for stack, pieces in doomed:
        saved = min(pieces, room) if use and is_of(stack, use.effect.values) else 0
        below = scene.zone if turn.board.terrain(scene.zone) in gait_of(Kind.TROOP).crosses else None
        refuge = refuge_of(turn, stack, use.effect, use.stack) if use and names_a_refuge(use.effect) else below
        if use and saved and refuge:
            survivors = turn.forces.split(stack, saved)
            turn.forces.relocate(survivors, refuge)
            survivors.convoy = survivors.carrier = survivors.came_from = None
            survivors.path, room, pieces = (), room - saved, pieces - saved
            record(turn, replace(use, amount=saved), refuge)
        lost += [(stack, pieces)] if pieces and not is_at_sea else []
    return lost


def _cargo_lost(turn: Turn, vehicles: Stack, count: int) -> Picks:
    """What those that are left have no room for."""
    cargo = cargo_of(turn, vehicles) if vehicles.unit.kind in VEHICLES else []
    room = (vehicles.unit.count - count) * vehicles.unit.transport
    losses = (first_lost(cargo, pieces, turn.ruleset) for pieces in range(head_count(cargo) + 1))
    return next(picks for picks in losses if places(turn, whole(cargo)) - places(turn, picks) <= room)


def take_toll(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    offers = list(uses(turn, scene, stacks, "toll"))
    for name in sorted({passer.unit.owner for use in offers for passer in _passers(turn, use)}):
        owed = (
            replace(use, amount=use.effect.amount * head_count(s for s in _passers(turn, use) if s.unit.owner == name))
            for use in offers
        )
        rob(turn, owed, name, scene.zone)
