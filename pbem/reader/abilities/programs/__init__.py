"""From rules to a program: one form for one meaning, and none for what the engine cannot play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs import settling
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.reader.abilities.programs.unsaid import with_the_unsaid
from pbem.world.abilities import DRAWBACKS, Condition, Effect, Program
from pbem.world.units import VEHICLES, Kind


def program_of(rules: Sequence[Rule], bearer: Kind) -> Program:
    for rest in [rule for rule in rules if "cooldown" in rule.marks]:  # it is the ability that rests, not the unit
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        rules = [rule for rule in rules if rule is not rest]
        for rule in need("after_use" in rest.marks and rules):
            lasting = [condition for condition in rule.conditions if condition != Condition("times", number=1)]
            rule.conditions = [*lasting, Condition("every", number=turns + 1)]
    is_optional = any("may" in rule.marks and not rule.effect.acts_on_the_way for rule in rules)
    is_harmless = any("harmless" in rule.marks and not has(rule.conditions, "meets") for rule in rules)
    rules = with_the_unsaid(rules, bearer)
    # In "a nord +1 di gittata, a sud -1", the second figure is not one of strength.
    is_elliptic = any(one.effect.acts_on_the_way and "no_factor" in other.marks for one, other in pairwise(rules))
    need(not (is_elliptic and all(rule.effect.kind in ("bonus", "weakness") for rule in rules)))
    settled = [settling.settled(rule, bearer) for rule in rules]
    # In "porta un'unità in più, ma va più piano", the drawback is meant only for a turn of use.
    need(all(conditions for effect, conditions in settled if (effect.kind, effect.factor) == ("weakness", "move")))
    need(all(conditions for effect, conditions in settled if (effect.kind, effect.percent) == ("weakness", 100)))
    if [(effect.kind, has(conditions, "overrun")) for effect, conditions in settled] == [("expend", True)]:
        return Program((), (replace(settled[0][0], when=tuple(settled[0][1])),))  # so as not to be taken
    need(any(effect.kind not in DRAWBACKS for effect, _ in settled))
    need(_go_together([effect for effect, _ in settled], bearer))
    is_once = any(effect.kind == "expend" or has(conditions, "times", "every") for effect, conditions in settled)
    need(is_once or not any("for_one_blow" in rule.marks for rule in rules))
    # The engine must not spend by itself a unit, or a shot, that the player only "may" spend.
    on_call = is_optional and (
        is_harmless or any(effect.kind in ("expend", "lost_first", "flee") for effect, _ in settled)
    )
    # What follows every use has no conditions of its own.
    free = [conditions for (_, conditions), rule in zip(settled, rules, strict=True) if "after_use" not in rule.marks]
    shared = [condition for condition in free[0] if all(condition in others for others in free)]
    effects = [replace(effect, when=tuple(c for c in conditions if c not in shared)) for effect, conditions in settled]
    # A unit is lost for its luck, or for a battle; a verb such as "si sbriciolano" may otherwise be only story.
    need(all(not e.when or has(list(e.when), "die", "chance", *OUTCOMES) for e in effects if e.kind == "expend"))
    need(not any(effect.when for effect in effects if effect.kind == "wear"))
    need(not any(c.kind in ("every", "times", "paid") for effect in effects for c in effect.when))
    need(not any(_are_steps(one, other) for one, other in combinations(effects, 2)))
    return Program(tuple(shared), tuple(dict.fromkeys(effects)), on_call)


def _go_together(effects: list[Effect], bearer: Kind) -> bool:
    kinds = {effect.kind for effect in effects}
    is_weakened = any(effect.kind == "weakness" and effect.factor not in ("move", "transport") for effect in effects)
    # The weakness is meant for the cargo, or only for a shot from aboard.
    if is_weakened and (bearer in VEHICLES or "ready" in kinds):
        return False
    ruined = {value for effect in effects if effect.kind in ("raid", "strike") for value in effect.values}
    if any(effect.kind in ("ground", "shut", "blight") and ruined & {*effect.values} for effect in effects):
        return False  # "lo fa saltare" then means only that
    if len({("retreat" in e.values, e.origins) for e in effects if e.kind == "survive"}) > 1:
        return False  # those that it saves are meant to go with it
    if sum(effect.kind == "spawn" for effect in dict.fromkeys(effects)) > 1:
        return False  # one is a title for the other
    if {"pierce", "erode"} <= kinds:
        return False  # "sabota una difesa, che perde 1 punto" is one effect
    if "income" in kinds and kinds & {"spawn", "revive"}:
        return False  # the sum is what the unit costs
    if {"expend", "tire"} <= kinds:
        return False  # "scoppia e resta fuori uso": it is not lost
    if "no_yard" in kinds and any((e.kind, e.factor) == ("bonus", "move") and e.amount == e.limit for e in effects):
        return False  # "ma in quel turno ha movimento 2" is a drawback
    if {"rush", "support"} <= kinds:
        return False  # it would count twice
    return not {"malus", "reflect"} <= kinds  # nothing would be left to send back


def _are_steps(one: Effect, other: Effect) -> bool:
    """In "+1 se sono in due, +2 se sono in tre" both would hold, and the second is meant to replace the first."""
    if (one.kind, one.factor) != (other.kind, other.factor):
        return False
    if replace(one, when=()) == replace(other, when=()):
        return {*one.when} < {*other.when} or {*other.when} < {*one.when}  # the second has lost a condition
    if one.when == other.when:  # or one effect is told in two sizes
        return one != other and (one.target, one.values, one.origins) == (other.target, other.values, other.origins)
    if one.kind == "bonus" and one.amount < other.amount and "enemy_larger" in (c.kind for c in other.when):
        return False  # the better counts
    first, second = ([replace(c, number=0) for c in e.when if c.kind != "attacking"] for e in (one, other))
    return bool(first) and first == second and not any(c.kind in ("distance", "fired_from") for c in first)
