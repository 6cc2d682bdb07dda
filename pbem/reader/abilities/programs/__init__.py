"""From rules to a program: one form for one meaning, and none for what the engine cannot play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.clauses.logic import without_implied
from pbem.reader.abilities.conditions import denied
from pbem.reader.abilities.programs.marks import has, with_marks
from pbem.reader.abilities.programs.scope import Rule
from pbem.world.abilities import DRAWBACKS, IN_THE_ACCOUNTS, NO_KINDS, Condition, ConditionKind, Effect, Program
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES, Kind

# Known only once a battle is over, so too late for what decides it.
_OUTCOMES = {"won", "lost", "conquered", "overrun", "destroyed", "margin", "killed"}
_IN_BATTLE = _OUTCOMES | {"defending", "fighting", "attacked_from", "many_sides", "outnumbered", "outnumbering"}
_IN_BATTLE |= {"enemy", "only_enemy", "enemy_stronger", "enemy_total", "enemy_factor_above", "enemy_factor_below"}
_BEFORE_THE_SUMS = (
    "bonus",
    "weakness",
    "malus",
    "pierce",
    "ambush",
    "support",
    "win_ties",
    "jam",
    "mimic",
    "flee",
    "repel",
    "reflect",
    "delay",
    "ward",
    "lurk",
)
_BEFORE_THE_BATTLES = ("intercept", "toll", "elude", "shuttle", "rush", "bar", "halt", "raid", "seize")
_ON_MEETING = ("plunder", "pin", "ground", "blight", "disrupt", "sap", "mute", "shut", "raid", "seize")
_PROTECTIONS = ("immune", "survive")
AWAY = frozenset({"near", "in_range", "passing"})
_ON_ITS_LOSS = (
    "strike",
    "spawn",
    "income",
    "plunder",
    "pin",
    "sap",
    "erode",
    "rout",
    "no_reward",
    "blight",
    "disrupt",
    "scorch",
    "lost_first",
    "lost_last",
    *_PROTECTIONS,
)


def program_of(rules: Sequence[Rule], bearer: Kind) -> Program:
    for rest in [rule for rule in rules if "cooldown" in rule.marks]:  # it is the ability that rests, not the unit
        turns = need(rest.marks.get("span") or rest.marks.get("next_turn"))
        rules = [rule for rule in rules if rule is not rest]
        for rule in need("after_use" in rest.marks and rules):
            lasting = [condition for condition in rule.conditions if condition != Condition("times", number=1)]
            rule.conditions = [*lasting, Condition("every", number=turns + 1)]
    rules = [part for rule in rules for told in _now_and_next(rule) for part in _harmless(told)]
    _rest_the_ability_too(rules)
    settled = [_settled(rule, bearer) for rule in rules]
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
        or not any(effect.kind in ("expend", "lost_first") for effect, _ in settled)
    )
    # What follows every use has no conditions of its own.
    free = [conditions for (_, conditions), rule in zip(settled, rules, strict=True) if "after_use" not in rule.marks]
    shared = [condition for condition in free[0] if all(condition in others for others in free)]
    effects = [replace(effect, when=tuple(c for c in conditions if c not in shared)) for effect, conditions in settled]
    need(not any(c.kind in ("every", "times", "paid") for effect in effects for c in effect.when))
    need(not any(_are_steps(one, other) for one, other in combinations(effects, 2)))
    return Program(tuple(shared), tuple(dict.fromkeys(effects)))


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


def _settled(rule: Rule, bearer: Kind) -> tuple[Effect, list[Condition]]:
    if rule.marks.pop("inverted", False):
        if not any({*c.values} & {*rule.marks.get("except", ())} for c in rule.conditions):
            rule.marks.pop("except", None)  # "solo dalle armi, non dalle truppe" says it twice
        is_halved = rule.conditions == [Condition("every", number=2)]  # every other turn is its own opposite
        rule.conditions = (
            rule.conditions
            if is_halved
            else denied([c for c in rule.conditions if c != Condition("defending")] or rule.conditions)
        )
    effect, conditions = with_marks(rule, bearer)
    if has(conditions, "meets") and effect.kind in ("strike", "capture"):
        effect = _on_meeting(effect, conditions)
    if has(conditions, "attacking", "attacks_from"):
        need(bearer is not Kind.DEFENSE and not has(conditions, "defending", "attacked_from"))
    if has(conditions, "meets") and effect.kind in _ON_MEETING:  # "il proprietario" is no defender there
        conditions = [condition for condition in conditions if condition != Condition("attacking")]
    effect = _fitted(effect, conditions, bearer)
    if effect.kind in IN_THE_ACCOUNTS and has(conditions, "starts_from", "target_has"):
        conditions.append(Condition("moved"))  # one that stays in port neither leaves nor arrives
    if effect.kind == "support":  # it is asked in another zone's battle, and helps only if its own is at peace
        conditions = [c for c in conditions if c != Condition("defending", negated=True)]
    is_firing = bearer is Kind.WEAPON and not has(conditions, "defending")
    conditions = _tidied(conditions, effect)
    need(bearer is not Kind.WEAPON or effect.kind in ("walk", "follow") or not has(conditions, "route"))
    need(_can_know(conditions, effect) and (is_firing or not has(conditions, "distance")))
    need(not any(replace(c, negated=not c.negated) in conditions for c in conditions))
    exclusive = ("terrain", "target_terrain", "turn", "die", *("enemy", "attacked_from") * (effect.kind == "immune"))
    named = [c for c in conditions if c.kind in exclusive and c.values and not c.negated]
    need(all(one.kind != other.kind or {*one.values} & {*other.values} for one, other in combinations(named, 2)))
    return effect, conditions


def _on_meeting(effect: Effect, conditions: list[Condition]) -> Effect:
    """What is destroyed or captured with no battle."""
    (met, *others) = [c for c in conditions if c.kind == "meets"]
    kinds = {*met.values} - NO_KINDS
    need(all({*other.values} - NO_KINDS == kinds for other in others) and "no_stronger" not in effect.values)
    if effect.kind == "strike":
        return replace(need((effect.count or STRUCTURES.issuperset(need(effect.values))) and effect), kind="raid")
    need("empty" in met.values or (kinds and kinds <= FIGHTERS and "passing" not in met.values))
    return replace(effect, kind="seize")


def _fitted(effect: Effect, conditions: list[Condition], bearer: Kind) -> Effect:
    """The effect as its conditions colour it."""
    if effect.kind == "shuttle" and has(conditions, "lost"):
        effect = Effect("survive", values=("retreat",))
    if effect.kind in _PROTECTIONS:
        beaten = has(conditions, "lost", "overrun")
        if "retreat" not in effect.values:
            return replace(effect, kind="survive" if beaten else "immune")
        if not (beaten or has(conditions, "destroyed")):  # a way to refuse battle
            need(has(conditions, "defending", "attacked_from") and effect == Effect("survive", values=("retreat",)))
            return Effect("flee")
        if has(conditions, "attacking") and not effect.origins:  # a beaten invader goes back anyway
            return replace(
                effect,
                values=tuple(value for value in effect.values if value != "retreat" or "to_capital" in effect.values),
            )
    if (
        effect.kind in ("bonus", "weakness")
        and effect.factor == "attack"
        and has(conditions, "defending", "attacked_from", "fired_from")
    ):
        return replace(effect, factor="defense")
    if effect.kind == "bonus" and effect.target == "side":
        need(
            not has(conditions, "laden") or bearer not in VEHICLES or any(c.negated for c in conditions)
        )  # it may be meant for the cargo
    if (
        effect.kind == "strike"
        and has(conditions, "overrun")
        and effect.values
        and STRUCTURES.issuperset(effect.values)
    ):
        return replace(effect, kind="scorch")  # a beaten defender finds only its own there
    if effect.kind == "drop" and has(conditions, "can_return"):  # "e prosegue col movimento che resta"
        conditions.remove(Condition("can_return"))
    need(effect.kind in ("shuttle", "income") or not has(conditions, "can_return"))
    bearings = (c.values for c in conditions if c.kind in ("attacked_from", "attacks_from"))
    need("island" not in chain(effect.values, effect.origins, *bearings))
    need(effect.kind == "teleport" or Condition("route", ("paved",)) not in conditions)
    if effect.kind == "shuttle":
        need(has(conditions, "laden"))
        conditions[:] = [c for c in conditions if c.kind != "laden"]
    overflown = [c for c in conditions if c.kind == "passes" or (c.kind == "meets" and "passing" in c.values)]
    if effect.kind == "malus" and overflown and bearer is Kind.AIR_VEHICLE:  # it tells in others' battles
        need(all(c.kind == "meets" or c.values == ("enemy_land",) for c in overflown))
        conditions[:] = [c for c in conditions if c not in (*overflown, Condition("attacking"))]
        return replace(effect, values=(*effect.values, "passing"))
    if any(c.kind == "meets" and "passing" in c.values for c in conditions):
        need(effect.kind in _ON_MEETING)
    need(
        effect.kind not in ("ambush", "malus", "jam")
        or not any(c.kind == "meets" and AWAY & {*c.values} for c in conditions)
    )
    need(effect.kind != "capture" or not effect.limit)
    return effect


def _tidied(conditions: list[Condition], effect: Effect) -> list[Condition]:
    """Without those that go without saying."""
    idle: set[ConditionKind] = set()
    if effect.kind in (*_PROTECTIONS, "lost_last", "lost_first") and effect.target == "self":
        idle |= {"destroyed"}  # "invece di essere distrutta" is when a protection acts
    if effect.kind == "survive":
        idle |= {"fighting"}
        idle |= {"lost"}
    if effect.target == "cargo":
        conditions = [c for c in conditions if c != Condition("laden", ("unloading",))]
        idle |= {"carried"}  # "quando sbarcano" is said of the cargo
    if effect.acts_on_the_way or effect.kind == "shuttle":
        idle |= {"moved"}
    if (effect.kind in ("bonus", "weakness") and effect.factor == "defense") or effect.kind in (
        "support",
        "scorch",
        "repel",
        "reflect",
        "flee",
        "delay",
        "hold",
    ):
        idle |= {"defending"}
    if effect.kind == "bonus" and "passing" in effect.values:
        idle |= {"attacking"}
    if effect.kind == "round_down":
        idle |= {"lost", "attacking", "fighting"}
    if effect.kind in ("pierce", "splash", "lurk"):
        idle |= {"attacking"}
    if effect.kind in ("more_land", "scorch"):
        idle |= {"conquered", "overrun", "won", "attacking", "destroyed"}
    # Immunity needs the whole threat to be of the kind named. That a target holds a city is no such thing.
    any_one = int(has(conditions, "attacking") and effect.kind == "immune")
    plain = [
        replace(c, number=any_one * (c.kind == "enemy"))
        if c.kind in ("enemy", "alongside", "owns") and c.number <= 1
        else c
        for c in conditions
    ]
    if any(c.kind == "every" and not c.values for c in conditions):  # "il primo colpo... si ricarica in 3 turni"
        plain = [c for c in plain if c != Condition("times", number=1)]
    if Condition("alone", ("side",)) in conditions:
        idle |= {"alone"}
    kept = set(without_implied(plain)) - {Condition(kind) for kind in idle}
    return sorted(kept, key=lambda c: (c.is_ration, repr(c)))


def _can_know(conditions: list[Condition], effect: Effect) -> bool:
    """Whether the conditions can be judged at the moment when the effect must act."""
    kinds = {"killed" if c.kind == "bereaved" and not c.number else c.kind for c in conditions}
    if effect.kind == "cross" and "near" in kinds:
        return False  # it is said of where the unit goes
    if effect.acts_on_the_way:
        if "passes" in kinds and effect.factor != "move" and effect.kind not in ("cross", "walk"):
            return False
        is_a_shot = effect.factor == "range" or effect.kind in (
            "twice",
            "splash",
        )  # its target is seen as the turn began
        return kinds.isdisjoint({*_IN_BATTLE, "meets"} - ({"enemy"} if is_a_shot else set()))
    if effect.kind in _BEFORE_THE_BATTLES or ("meets" in kinds and effect.kind in _ON_MEETING):
        return kinds.isdisjoint(_IN_BATTLE)
    if effect.kind in _BEFORE_THE_SUMS:
        return kinds.isdisjoint(_OUTCOMES)
    if "killed" in kinds and effect.kind in (*_PROTECTIONS, "strike", "more_land", "lost_first", "lost_last"):
        return False
    return "destroyed" not in kinds or effect.kind in _ON_ITS_LOSS
