"""From rules to a program: one form for one meaning, and none for what the engine cannot play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs import settling
from pbem.reader.abilities.programs.rule import Rule, has
from pbem.world.abilities import DRAWBACKS, Condition, Effect, Program
from pbem.world.units import VEHICLES, Kind


def program_of(rules: Sequence[Rule], bearer: Kind) -> Program:
    for rest in [rule for rule in rules if "cooldown" in rule.marks]:  # it is the ability that rests, not the unit
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        rules = [rule for rule in rules if rule is not rest]
        for rule in need("after_use" in rest.marks and rules):
            lasting = [condition for condition in rule.conditions if condition != Condition("times", number=1)]
            rule.conditions = [*lasting, Condition("every", number=turns + 1)]
    rules = _without_forbidden_attack(rules)
    rules = [part for rule in rules for told in _now_and_next(rule) for part in _harmless(told)]
    _rest_the_ability_too(rules)
    # In "a nord +1 di gittata, a sud -1", the second figure is not one of strength.
    is_elliptic = any(one.effect.acts_on_the_way and "no_factor" in other.marks for one, other in pairwise(rules))
    need(not (is_elliptic and all(rule.effect.kind in ("bonus", "weakness") for rule in rules)))
    settled = [settling.settled(rule, bearer) for rule in rules]
    # In "porta un'unità in più, ma va più piano", the drawback is meant only for a turn of use.
    need(all(conditions for effect, conditions in settled if (effect.kind, effect.factor) == ("weakness", "move")))
    if [(effect.kind, has(conditions, "overrun")) for effect, conditions in settled] == [("expend", True)]:
        return Program((), (replace(settled[0][0], when=tuple(settled[0][1])),))  # so as not to be taken
    need(any(effect.kind not in DRAWBACKS for effect, _ in settled))
    need(_go_together([effect for effect, _ in settled], bearer))
    is_once = any(effect.kind == "expend" or has(conditions, "times", "every") for effect, conditions in settled)
    need(is_once or not any("for_one_blow" in rule.marks for rule in rules))
    # An ability acts by itself, so the engine must not spend a unit that the player only "may" spend.
    need(
        not any("may" in rule.marks and not rule.effect.acts_on_the_way for rule in rules)
        or not any(effect.kind in ("expend", "lost_first", "flee") for effect, _ in settled)
    )
    # What follows every use has no conditions of its own.
    free = [conditions for (_, conditions), rule in zip(settled, rules, strict=True) if "after_use" not in rule.marks]
    shared = [condition for condition in free[0] if all(condition in others for others in free)]
    effects = [replace(effect, when=tuple(c for c in conditions if c not in shared)) for effect, conditions in settled]
    need(not any(c.kind in ("every", "times", "paid") for effect in effects for c in effect.when))
    need(not any(_are_steps(one, other) for one, other in combinations(effects, 2)))
    return Program(tuple(shared), tuple(dict.fromkeys(effects)))


def _without_forbidden_attack(rules: Sequence[Rule]) -> Sequence[Rule]:
    """ "Ma in quel turno non spara" is true of any weapon that moves, since a unit obeys one order."""
    if not any(rule.effect.kind in ("walk", "follow") for rule in rules):
        return rules
    lasts = {"span", "next_turn"}
    return [rule for rule in rules if rule.effect != Effect("tire", "attack") or lasts & rule.marks.keys()]


def _now_and_next(rule: Rule) -> list[Rule]:
    """A malus "fino alla fine del turno dopo" is one in this battle, and a hindrance after it."""
    if rule.effect.kind != "malus" or rule.effect.factor == "move" or not rule.marks.pop("through_next", False):
        return [rule]
    return [rule, Rule(rule.effect, list(rule.conditions), rule.marks | {"next_turn": True})]


def _harmless(rule: Rule) -> list[Rule]:
    """What is done "invece di fare danno" takes the place of a shot, or of the harm in it."""
    if not rule.marks.pop("harmless", False):
        return [rule]
    if has(rule.conditions, "meets"):
        return [Rule(rule.effect, [*rule.conditions, Condition("attacking", negated=True)], rule.marks)]
    need("may" not in rule.marks)
    return [rule, Rule(Effect("weakness", "attack", percent=100), list(rule.conditions))]


def _go_together(effects: list[Effect], bearer: Kind) -> bool:
    kinds = {effect.kind for effect in effects}
    is_weakened = any(effect.kind == "weakness" and effect.factor != "move" for effect in effects)
    # The weakness is meant for the cargo, or only for a shot from aboard.
    if is_weakened and (bearer in VEHICLES or "ready" in kinds):
        return False
    if any(effect.pick == "choice" for effect in effects) and any("retreat" in effect.values for effect in effects):
        return False  # it may be the refuge that is chosen
    return not {"malus", "reflect"} <= kinds  # nothing would be left to send back


def _rest_the_ability_too(rules: Sequence[Rule]) -> None:
    """A unit that must reload cannot be given orders, which does not stop an ability that needs none."""
    needs_no_order = any(
        rule.effect.kind in ("intercept", "reflect", "bar", "halt") or has(rule.conditions, "meets") for rule in rules
    )
    for rest in (
        rule for rule in rules if needs_no_order and rule.effect == Effect("tire") and "after_use" in rule.marks
    ):
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        for rule in (rule for rule in rules if not has(rule.conditions, "every")):
            rule.conditions = [*rule.conditions, Condition("every", number=turns + 1)]


def _are_steps(one: Effect, other: Effect) -> bool:
    """In "+1 se sono in due, +2 se sono in tre" both would hold, and the second is meant to replace the first."""
    if (one.kind, one.factor) != (other.kind, other.factor):
        return False
    if one.when == other.when:  # or one effect is told in two sizes
        return one != other and (one.target, one.values, one.origins) == (other.target, other.values, other.origins)
    first, second = ([replace(c, number=0) for c in effect.when] for effect in (one, other))
    return first == second and not any(c.kind in ("distance", "fired_from") for c in first)
