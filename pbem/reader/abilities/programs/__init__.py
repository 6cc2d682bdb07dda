"""From rules to a program: one form for one meaning, and none for what the engine cannot play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs import settling
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.world.abilities import DRAWBACKS, Condition, Effect, Program
from pbem.world.units import VEHICLES, Kind

_RESTS = (Effect("tire"), Effect("tire", "attack"))


def program_of(rules: Sequence[Rule], bearer: Kind) -> Program:
    for rest in [rule for rule in rules if "cooldown" in rule.marks]:  # it is the ability that rests, not the unit
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        rules = [rule for rule in rules if rule is not rest]
        for rule in need("after_use" in rest.marks and rules):
            lasting = [condition for condition in rule.conditions if condition != Condition("times", number=1)]
            rule.conditions = [*lasting, Condition("every", number=turns + 1)]
    is_optional = any("may" in rule.marks and not rule.effect.acts_on_the_way for rule in rules)
    is_harmless = any("harmless" in rule.marks and not has(rule.conditions, "meets") for rule in rules)
    rules = [told for rule in rules for told in _with_its_own_loss(rule)]
    rules = _with_the_misfire(rules) if bearer is Kind.WEAPON else rules
    rules = _with_the_take_off(_without_forbidden_attack(rules))
    _share_the_cap(rules)
    _share_the_factor(rules)
    if rules[0].effect.kind == "snipe":  # "ma con offensiva dimezzata" is said of its shots
        for rule in (rule for rule in rules if rule.effect.kind in ("weakness", "bonus")):
            rule.conditions = [*rule.conditions, Condition("firing")]
    _strike_one_yard(rules)
    rules = [part for rule in rules for told in _now_and_next(rule) for part in _harmless(told)]
    _rest_the_ability_too(rules)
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


def _without_forbidden_attack(rules: Sequence[Rule]) -> Sequence[Rule]:
    """ "Ma in quel turno non spara" is true of a weapon that moves, or a unit that goes home: it obeys one order."""
    lasts = {"span", "next_turn"}
    idle = [rule for rule in rules if rule.effect == Effect("tire", "attack") and not lasts & rule.marks.keys()]
    if idle and rules[0].effect.kind in ("intercept", "bar", "halt", "support"):  # it acts once all orders are given
        rules[0].conditions.append(Condition("attacking", negated=True))
    elif not any(rule.effect.kind in ("walk", "follow") or rule.effect == Effect("teleport") for rule in rules):
        return rules
    return [rule for rule in rules if rule not in idle]


def _with_its_own_loss(rule: Rule) -> list[Rule]:
    """One that blows itself up in a lost battle is gone, though the battle might have spared it."""
    if "exploded" in rule.marks and has(rule.conditions, "overrun"):  # "si porta dietro" then asks nothing more
        rule.conditions = [condition for condition in rule.conditions if condition != Condition("destroyed")]
    is_spared = rule.effect.kind in ("strike", "scorch") and not has(rule.conditions, "destroyed")
    is_spared &= not rule.marks.keys() & {"fades", "riarmo"}
    if "exploded" in rule.marks and is_spared:
        return [rule, Rule(Effect("expend"), [], {"after_use": True})]
    return [rule]


def _with_the_misfire(rules: Sequence[Rule]) -> Sequence[Rule]:
    """In "con 6 fa +2, con 1 esplode", the weapon that blows up fires no shot."""
    blasts = (r for r in rules if r.effect.kind == "expend" and has(r.conditions, "die") and "after_use" not in r.marks)
    apart = [blast for blast in blasts if all(rule is blast or rule.conditions != blast.conditions for rule in rules)]
    return [*rules, *(Rule(Effect("weakness", "attack", percent=100), list(blast.conditions)) for blast in apart)]


def _with_the_take_off(rules: Sequence[Rule]) -> Sequence[Rule]:
    """In "può partire senza aeroporto, ma ha 1 di movimento in meno", the drawback is for such a start."""
    first, *others = rules
    if first.effect.kind != "no_yard" or first.effect.target != "self":
        return rules
    if most := first.marks.pop("load_limit", 0):
        others.append(Rule(Effect("weakness", "transport", limit=most), [], {"ceiling": True}))
    if (empty := Condition("laden", negated=True)) in first.conditions:
        first.conditions = [condition for condition in first.conditions if condition != empty]
        others.append(Rule(Effect("weakness", "transport", percent=100), list(first.conditions)))
    need(not any(condition.kind == "laden" for condition in first.conditions))  # it is always built empty
    for rule in (rule for rule in others if rule.effect.kind == "weakness" and rule.conditions == first.conditions):
        rule.marks.pop("ceiling", None)
        rule.conditions = [*rule.conditions, Condition("starts_from", first.effect.values, negated=True)]
    return [first, *others]


def _share_the_cap(rules: Sequence[Rule]) -> None:
    """ "Sempre entro i massimi" is said of every bonus."""
    if any(rule.marks.get("cap") == 0 for rule in rules):
        for rule in (rule for rule in rules if rule.effect.kind == "bonus" and rule.effect.target != "side"):
            rule.marks.setdefault("cap", 0)


def _share_the_factor(rules: Sequence[Rule]) -> None:
    """In "+2 in attacco nei turni pari, -1 in quelli dispari", both figures are of an attack."""
    for one, other in pairwise(rules) if len(rules) == 2 else ():
        if "no_factor" in other.marks and {one.effect.kind, other.effect.kind} <= {"bonus", "weakness"}:
            if "in_attack" in one.marks:
                other.marks["in_attack"] = True
            elif one.effect.factor == "defense" and not has(other.conditions, "attacking", "attacks_from"):
                other.change(factor="defense")


def _strike_one_yard(rules: Sequence[Rule]) -> None:
    """One that gives up its attack for a sabotage does it once."""
    is_a_deed = any(has(r.conditions, "meets") and Condition("attacking", negated=True) in r.conditions for r in rules)
    if is_a_deed or any("one_yard" in rule.marks for rule in rules):
        for rule in (rule for rule in rules if rule.effect.kind in ("ground", "shut", "blight")):
            rule.change(count=1, pick="choice")


def _now_and_next(rule: Rule) -> list[Rule]:
    """A malus "fino alla fine del turno dopo" is one in this battle, and a hindrance after it."""
    if rule.effect.kind != "malus" or rule.effect.factor == "move":
        return [rule]
    later = {"next_turn": True} if rule.marks.pop("through_next", False) else {}
    is_now = "next_turn" not in rule.marks and not has(rule.conditions, "meets", *OUTCOMES)
    if is_now and rule.marks.get("span", 0) > 1:  # this turn is one of them
        need("ogni_turno" not in rule.marks)  # the losses would add up
        later = {"next_turn": True, "span": rule.marks.pop("span") - 1}
    return [rule, Rule(rule.effect, list(rule.conditions), rule.marks | later)] if later else [rule]


def _harmless(rule: Rule) -> list[Rule]:
    """What is done "invece di fare danno" takes the place of a shot, or of the harm in it."""
    if not rule.marks.pop("harmless", False):
        return [rule]
    if has(rule.conditions, "meets"):
        return [Rule(rule.effect, [*rule.conditions, Condition("attacking", negated=True)], rule.marks)]
    need(rule.effect.kind != "malus" or rule.effect.amount or rule.effect.percent)  # or nothing at all would happen
    return [rule, Rule(Effect("weakness", "attack", percent=100), list(rule.conditions))]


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


def _rest_the_ability_too(rules: Sequence[Rule]) -> None:
    """A unit that must reload cannot be given orders, which does not stop an ability that needs none."""
    needs_no_order = any(
        rule.effect.kind in ("intercept", "reflect", "bar", "halt") or has(rule.conditions, "meets") for rule in rules
    )
    for rest in (rule for rule in rules if needs_no_order and rule.effect in _RESTS and "after_use" in rule.marks):
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        for rule in (rule for rule in rules if not has(rule.conditions, "every")):
            rule.conditions = [*rule.conditions, Condition("every", number=turns + 1)]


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
