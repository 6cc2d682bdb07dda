"""The conditions that ask about earlier turns. `memory` and `grudges` keep what they need."""

from collections.abc import Callable

from pbem.rules.abilities.places import met_by
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import Trial, is_of
from pbem.rules.forces import Stack, name_key
from pbem.rules.state import Turn
from pbem.world.abilities import Condition, ConditionKind
from pbem.world.units import Unit


def _quiet_for(trial: Trial, turns: int, last: int) -> bool:
    return not trial.stack.new and (not last or trial.turn.number - last > max(1, turns))


def _rested(trial: Trial, condition: Condition) -> bool:
    """Setting out from its rest to attack does not spoil it."""
    just_came = trial.stack.came_from is not None and trial.scene.role != "attack"
    return not just_came and _quiet_for(trial, condition.number, trial.ability.last_moved)


def _was_attacked(trial: Trial, condition: Condition) -> bool:
    last = trial.ability.last_defended
    return bool(last) and trial.turn.number - last <= condition.number


def _every(trial: Trial, condition: Condition) -> bool:
    last, now = trial.ability.last_used, trial.turn.number
    has_waited = now - last >= condition.number and "running" not in condition.values
    return last in (0, now) or has_waited or _is_fresh(trial, condition) or _still_lurks(trial)


def _still_lurks(trial: Trial) -> bool:
    """However long, that is one use."""
    program, is_running = trial.ability.program, 0 < trial.ability.last_used == trial.turn.number - 1
    lasts = program is not None and any("lasting" in effect.values for effect in program.effects)
    return lasts and is_running and not trial.stack.came_from


def _times(trial: Trial, condition: Condition) -> bool:
    is_left = _is_fresh(trial, condition) if condition.values else trial.ability.uses < condition.number
    return is_left or trial.ability.last_used == trial.turn.number or _still_lurks(trial)


def _is_fresh(trial: Trial, ration: Condition) -> bool:
    """Whether a ration for each zone, opponent or unit has yet to be spent on this one."""
    aims = [trial.scene.zone] if "zone" in ration.values else trial.opponents if ration.values else []
    if ration.values and (met := _met(trial.turn, trial.stack)):
        aims = [aim_of(other.unit, ration) for other in met]
    return any(aim not in trial.ability.served for aim in aims)


def aim_of(enemy: Unit, ration: Condition) -> str:
    """A unit is known by its owner and its name, wherever it goes."""
    if "unit" in ration.values:
        return f"{enemy.owner}/{name_key(enemy.name)}"
    return enemy.zone if "zone" in ration.values else enemy.owner


def _conditions(stack: Stack, *kinds: ConditionKind) -> list[Condition]:
    program = stack.unit.ability and stack.unit.ability.program
    return [c for c in program.all_conditions if c.kind in kinds and not c.negated] if program else []


def _met(turn: Turn, stack: Stack) -> list[Stack]:
    return list(dict.fromkeys(other for c in _conditions(stack, "meets") for other in met_by(turn, stack, c.values)))


def prey_met(turn: Turn, stack: Stack) -> list[Stack]:
    """The enemies that it meets, but for those on whom a ration for each zone, opponent or unit has been spent."""
    met, ability = _met(turn, stack), stack.unit.ability
    for ration in (c for c in _conditions(stack, "every", "times") if c.values):
        if ability and (ration.kind == "times" or 0 < turn.number - ability.last_used < ration.number):
            spent = ability.served if ability.last_used != turn.number else ()
            met = [other for other in met if aim_of(other.unit, ration) not in spent]
    return met


def _is_new(trial: Trial, condition: Condition) -> bool:
    built = trial.ability.built
    return trial.stack.new or (built > 0 and trial.turn.number - built < condition.number)


def _is_retaking(trial: Trial, condition: Condition) -> bool:
    """A zone that its owner has ever held whole, or has lost since the unit was built."""
    once_held = (*trial.turn.players[trial.owner].rewarded, *trial.ability.lands)
    is_hostile = bool(trial.scene.opponents or trial.turn.hostile_holders(trial.scene.zone, trial.owner))
    return trial.scene.role != "defend" and trial.scene.zone in once_held and is_hostile


def has_lost_a_friend(stack: Stack, scene: Scene, condition: Condition) -> bool:
    return any(lost.unit.owner == stack.unit.owner and is_of(lost, condition.values) for lost in scene.fallen)


def _is_bereaved(trial: Trial, condition: Condition) -> bool:
    if condition.number:
        return 0 < trial.ability.last_bereaved == trial.turn.number - 1
    return has_lost_a_friend(trial.stack, trial.scene, condition)


def _is_betrayed(trial: Trial, condition: Condition) -> bool:
    grudges = trial.turn.players[trial.owner].grudges
    traitors = {*trial.ability.traitors, *(grudge.player for grudge in grudges if grudge.deed in condition.values)}
    return not traitors.isdisjoint(trial.opponents)


def _is_revenge(trial: Trial, condition: Condition) -> bool:
    deed = "land" if "land" in condition.values else "attack"
    grudges = [grudge for grudge in trial.turn.players[trial.owner].grudges if grudge.deed == deed]
    if not grudges:
        return any(name in trial.ability.foes for name in trial.opponents)
    when = max(grudge.turn for grudge in grudges) if "last" in condition.values else trial.turn.number - 1
    return any(grudge.turn == when and grudge.player in trial.opponents for grudge in grudges)


HISTORY: dict[ConditionKind, Callable[[Trial, Condition], bool]] = {
    "rested": _rested,
    "held_back": lambda t, c: _quiet_for(t, c.number, t.ability.last_attacked),
    "was_attacked": _was_attacked,
    "has_won": lambda t, c: 0 < t.ability.last_won == t.turn.number - 1,
    "every": _every,
    "times": _times,
    "has_lost": lambda t, c: 0 < t.ability.last_lost == t.turn.number - 1,
    "has_ceded": lambda t, c: 0 < t.ability.last_ceded == t.turn.number - 1,
    "untried": lambda t, c: not (t.ability.last_attacked or t.stack.attacked or t.scene.role == "attack"),
    "same_target": lambda t, c: t.scene.role in ("attack", "fire") and t.scene.zone == t.ability.last_target,
    "new": _is_new,
    "retaking": _is_retaking,
    "bereaved": _is_bereaved,
    "betrayed": _is_betrayed,
    "revenge": _is_revenge,
    "just_taken": lambda t, c: t.zone in t.turn.players[t.owner].just_taken,
}
