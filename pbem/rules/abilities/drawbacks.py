"""What an ability costs its own unit at the end of the turn."""

from dataclasses import replace

from pbem.rules.abilities.hindrances import leave_on, lift_hindrances
from pbem.rules.abilities.powers import Use, effects, part, program_of, record
from pbem.rules.convoys import mend_convoys
from pbem.rules.forces import Stack, whole
from pbem.rules.paths import gait_of
from pbem.rules.state import Turn
from pbem.world.abilities import Effect, EffectKind, Factor
from pbem.world.units import Kind


def pay_drawbacks(turn: Turn) -> None:
    spent = []
    for stack in turn.forces.with_abilities():
        if stack in turn.copies:  # the use that it remembers was its parent's
            continue
        wear = _due(turn, stack, "wear")
        if _due(turn, stack, "expend") or _is_stranded(turn, stack):
            record(turn, Use(stack, Effect("expend"), stack.unit.count), stack.unit.zone)
            spent.append(stack)
            continue
        if effect := _due(turn, stack, "tire"):
            record(turn, Use(stack, effect, stack.unit.count), stack.unit.zone, turns=effect.turns)
            leave_on(turn, stack, effect)
        if wear:
            _wear(turn, stack, wear)
    if turn.forces.destroy(whole(spent)):
        mend_convoys(turn)
    lift_hindrances(turn)


def _wear(turn: Turn, stack: Stack, effect: Effect) -> None:
    unit = stack.unit
    factor: Factor = "defense" if unit.kind is Kind.DEFENSE else "attack"
    rule, value = turn.ruleset.units[unit.kind].factors.get(factor), getattr(unit, factor)
    asked = value - effect.limit if effect.limit else effect.amount + part(value, effect.percent, effect)
    if rule and (points := min(asked, value - rule.free)) > 0:
        record(turn, Use(stack, replace(effect, factor=factor), points), unit.zone)
        stack.unit = replace(stack.unit, **{factor: value - points})


def _due(turn: Turn, stack: Stack, kind: EffectKind) -> Effect | None:
    """After any use; or, if it has conditions of its own, after a battle in which they held."""
    ability, program = stack.unit.ability, program_of(stack.unit)
    for effect in program.effects if ability and program else ():
        if effect.kind == kind and effect.when:
            return next(iter(effects(turn, stack.last_battle, stack, kind)), None) if stack.last_battle else None
        if effect.kind == kind and ability and ability.last_used == turn.number:
            return effect
    return None


def _is_stranded(turn: Turn, stack: Stack) -> bool:
    """It ends a second turn running where it may stay only for one."""
    program = program_of(stack.unit)
    brief = (
        {value for e in program.effects if e.kind == "cross" and e.turns for value in e.values} if program else set()
    )
    brief -= gait_of(stack.unit.kind).ends_on
    zones = (stack.unit.zone, stack.came_from or stack.unit.zone)
    return not stack.is_cargo and all(turn.board.terrain(zone) in brief for zone in zones)
