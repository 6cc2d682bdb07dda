"""What an ability must remember of this turn. It keeps only what its conditions ask for."""

from copy import copy
from dataclasses import replace
from typing import Any

from pbem.rules.abilities.grudges import remember_deeds
from pbem.rules.abilities.history import has_lost_a_friend
from pbem.rules.abilities.powers import asks, program_of
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.sums import Side
from pbem.rules.state import Turn
from pbem.world.abilities import Condition, ConditionKind
from pbem.world.events import ManualAbilityInBattle
from pbem.world.units import Unit


def note_battle(turn: Turn, side: Side, invader: str) -> None:
    """For the abilities that act later in the turn, and for those that only the referee can play."""
    bearers = [stack for stack in side.stacks if stack.unit.ability]
    if not bearers:
        return
    scene = replace(
        side.scene, borrowed={}, friends=list(map(copy, side.stacks)), enemies=list(map(copy, side.scene.enemies))
    )
    for stack in bearers:
        real = stack.source or stack
        real.last_battle = scene
        real.attacked |= scene.role == "attack"
        real.defended |= scene.role == "defend"
        if (scene.role, scene.land) == ("attack", "whole") and not stack.source:
            real.conquest = scene
        if stack.unit.ability and stack.unit.ability.state == "manual":
            turn.events.append(ManualAbilityInBattle(stack.unit.owner, stack.unit, scene.zone, invader))


def _asked(unit: Unit, kind: ConditionKind) -> list[Condition]:
    program = program_of(unit)
    return [condition for condition in program.all_conditions if condition.kind == kind] if program else []


def _has_won(unit: Unit, battle: Scene) -> bool:
    needs_land = any(condition.values for condition in _asked(unit, "has_won"))
    return battle.outcome == "won" and (not needs_land or (battle.role == "attack" and battle.land is not None))


def _ceded(turn: Turn, owner: str) -> set[str]:
    before, now = turn.start.players[owner].zones, turn.players[owner].zones
    return {zone for zone, share in before.items() if now.get(zone, 0) < share}


def remember_turn(turn: Turn) -> None:
    remember_deeds(turn)
    for stack in turn.forces.with_abilities():
        unit, battle = stack.unit, stack.last_battle
        happened = (
            ("rested", "last_moved", stack.new or stack.came_from),
            ("held_back", "last_attacked", stack.new or stack.attacked),
            ("was_attacked", "last_defended", battle and battle.role == "defend"),
            ("untried", "last_attacked", stack.attacked),
            ("new", "built", stack.new),
            ("has_lost", "last_lost", battle and battle.outcome == "lost"),
            (
                "bereaved",
                "last_bereaved",
                battle and any(has_lost_a_friend(stack, battle, c) for c in _asked(unit, "bereaved")),
            ),
            ("has_ceded", "last_ceded", asks(unit, "has_ceded") and _ceded(turn, unit.owner)),
            ("has_won", "last_won", battle and _has_won(unit, battle)),
        )
        news: dict[str, Any] = {field: turn.number for kind, field, did in happened if did and asks(unit, kind)}
        if any("last" not in condition.values for condition in _asked(unit, "revenge")):
            news["foes"] = ()
        if asks(unit, "same_target"):
            news["last_target"] = battle.zone if battle and battle.role == "attack" else ""
        if asks(unit, "retaking") and unit.ability:
            news["lands"] = tuple(sorted(_ceded(turn, unit.owner).union(unit.ability.lands)))
        if news and unit.ability:
            stack.unit = replace(unit, ability=replace(unit.ability, **news))
