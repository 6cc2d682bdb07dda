"""Abilities that act once everyone has moved, and before any battle."""

from collections import defaultdict
from dataclasses import replace

from pbem.rules.abilities.hindrances import is_held
from pbem.rules.abilities.meetings import meet
from pbem.rules.abilities.passage import bar, halt, intercept, take_toll
from pbem.rules.abilities.places import cargo_of, carried_by
from pbem.rules.abilities.powers import has_effect_with, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.splash import bomb, take_own_fire
from pbem.rules.forces import Stack
from pbem.rules.paths import distance
from pbem.rules.state import Turn
from pbem.world.board import WATER
from pbem.world.units import VEHICLES
from pbem.world.zones import Zone, coordinates


def play_encounters(turn: Turn) -> None:
    take_own_fire(turn)
    for step in (bar, halt, intercept, take_toll, bomb, meet, _shuttle, _rush):
        posts: dict[tuple[Zone, str], list[Stack]] = defaultdict(list)
        for stack in turn.forces.with_abilities():
            posts[stack.unit.zone, stack.unit.owner].append(stack)
        for (zone, owner), stacks in sorted(posts.items(), key=lambda post: (coordinates(post[0][0]), post[0][1])):
            if present := [stack for stack in stacks if stack in turn.forces.at(zone, owner)]:
                step(turn, Scene("meet", zone), present)


def _shuttle(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    for use in uses(turn, scene, stacks, "shuttle") if turn.board.terrain(scene.zone) not in WATER else ():
        if use.stack.unit.kind in VEHICLES and use.stack.came_from and cargo_of(turn, use.stack):
            record(turn, replace(use, amount=use.stack.unit.count), scene.zone)
            turn.forces.relocate(use.stack, use.stack.came_from)


def _rush(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    """Only units that are not needed where they are, and were given no order, unless they go "anyhow"."""
    at_sea = turn.board.terrain(scene.zone) in WATER
    free = [stack for stack in stacks if not ((stack.is_cargo and at_sea) or is_held(turn, stack, "move"))]
    free.sort(key=lambda stack: stack.unit.kind not in VEHICLES)  # they take their cargo along
    ready = [stack for stack in free if not stack.acted or has_effect_with(stack.unit, "anyhow")]
    for use in uses(turn, scene, ready, "rush"):
        if use.stack.unit.zone != scene.zone or (use.stack.acted and "anyhow" not in use.effect.values):
            continue
        owner, to_capital = use.stack.unit.owner, "capital" in use.effect.values
        capitals = [stack.unit.zone for stack in turn.forces.owned_by(owner) if stack.unit.capital]
        threatened = [
            zone
            for zone in sorted(turn.players[owner].zones, key=coordinates)
            if any(owner in turn.hostile_holders(zone, name) for name in turn.assaults.get(zone, ()))
        ]
        reach = use.effect.limit or (None if to_capital else 1)
        calls = [zone for zone in threatened if zone in capitals or not to_capital]
        calls = [zone for zone in calls if reach is None or distance(turn, scene.zone, zone) <= reach]
        if calls and scene.zone not in (calls if to_capital else threatened):
            _hasten(turn, use.stack, calls[0])
            record(turn, replace(use, amount=use.stack.unit.count), calls[0])


def _hasten(turn: Turn, leader: Stack, goal: Zone) -> None:
    cargo = carried_by(turn, leader)
    if leader.unit.kind not in VEHICLES:
        leader.carrier = None
    for stack in (leader, *cargo):
        start = stack.came_from or stack.unit.zone
        if stack.convoy:
            turn.forces.damaged_convoys.add((stack.unit.owner, stack.convoy.number))
        turn.forces.relocate(stack, goal)
        stack.acted, stack.came_from, stack.path, stack.convoy = True, start, (start, goal), None
