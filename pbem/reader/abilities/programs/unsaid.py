"""What a text leaves unsaid, because one of its effects implies it of the others."""

from collections.abc import Sequence
from itertools import pairwise

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.world.abilities import Condition, Effect
from pbem.world.units import Kind

_RESTS = (Effect("tire"), Effect("tire", "attack"))


def with_the_unsaid(rules: Sequence[Rule], bearer: Kind) -> Sequence[Rule]:
    rules = [told for rule in rules for told in _with_its_own_loss(rule)]
    rules = _with_the_misfire(rules) if bearer is Kind.WEAPON else rules
    rules = _with_the_take_off(_without_forbidden_attack(rules))
    _share_the_cap(rules)
    _share_the_factor(rules)
    _confine_to_its_shots(rules)
    _strike_one_yard(rules)
    rules = [part for rule in rules for told in _now_and_next(rule) for part in _harmless(told)]
    _rest_the_ability_too(rules)
    return rules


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


def _rest_the_ability_too(rules: Sequence[Rule]) -> None:
    """A unit that must reload cannot be given orders, which does not stop an ability that needs none."""
    needs_no_order = any(
        rule.effect.kind in ("intercept", "reflect", "bar", "halt") or has(rule.conditions, "meets") for rule in rules
    )
    for rest in (rule for rule in rules if needs_no_order and rule.effect in _RESTS and "after_use" in rule.marks):
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        for rule in (rule for rule in rules if not has(rule.conditions, "every")):
            rule.conditions = [*rule.conditions, Condition("every", number=turns + 1)]


def _confine_to_its_shots(rules: Sequence[Rule]) -> None:
    if rules[0].effect.kind == "snipe":  # "ma con offensiva dimezzata" is said of its shots
        for rule in (rule for rule in rules if rule.effect.kind in ("weakness", "bonus")):
            rule.conditions = [*rule.conditions, Condition("firing")]
