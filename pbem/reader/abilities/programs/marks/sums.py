"""Marks that say how much: a price, a rounding, a limit, a gain that stays."""

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs.marks.parties import BACK_TO_THE_CAPITAL
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.world.abilities import NEW_UNITS, Condition, Effect
from pbem.world.units import FIGHTERS, Kind

_COUNTED = (
    *("intercept", "strike", "pin", "discount", "capture", "revive"),
    *("spawn", "support", "bar", "halt", "drop", "compact", "blight", "no_yard"),
)


def price(rule: Rule, bearer: Kind) -> None:
    need(not rule.marks.pop("bought", False) or "price" in rule.marks)  # "pago 50§ per avere +1"
    if "price" in rule.marks:
        amount, percent = rule.marks.pop("price")
        if percent and rule.effect == BACK_TO_THE_CAPITAL and has(rule.conditions, "destroyed"):  # so it is rebuilt
            rule.effect = Effect("spawn", count=1, values=("capital",))
        if percent and rule.effect.kind in ("immune", "survive") and rule.effect.target == "each" and rule.effect.count:
            _as_a_revival(rule)
        if rule.effect.kind in NEW_UNITS:
            rule.change(amount=amount, percent=percent)
        elif amount or percent:
            need(not percent and rule.effect.kind not in ("income", "no_upkeep", "plunder", "discount"))
            rule.conditions.append(Condition("paid", ("again",) * rule.marks.pop("riarmo", False), amount))
        else:  # "gratis" is said of what might have had a price; of a bonus, it may mean the upkeep
            need(rule.effect.kind not in ("bonus", "weakness") or rule.effect.target != "self")
        rule.marks["exact"] = True
    if rule.marks.pop("instead", False):
        need("exact" in rule.marks or rule.effect.kind in ("bonus", "no_upkeep", "compact"))


def _as_a_revival(rule: Rule) -> None:
    """A unit that is saved for a share of its price is bought back."""
    effect = rule.effect
    need(("retreat" in effect.values) == ("to_capital" in effect.values) and not effect.origins)
    kinds = tuple(value for value in effect.values if value not in ("retreat", "to_capital"))
    rule.effect = Effect(
        "revive", count=effect.count, values=kinds, origins=("capital",) * ("retreat" in effect.values)
    )


def rounding(rule: Rule, bearer: Kind) -> None:
    up, down, halved = (rule.marks.pop(name, False) for name in ("eccesso", "difetto", "halved"))
    # "Dimezzata, per difetto" rounds what is left, so what is taken goes up.
    if down if halved else up:
        rule.change(round_up=True)


def charge(rule: Rule, bearer: Kind) -> None:
    """A gain for each turn of waiting, which the next attack uses up."""
    marks, waits = rule.marks, Condition("attacking", negated=True)
    is_spent = marks.pop("resets", False)
    if not (rule.effect.kind == "bonus" and waits in rule.conditions and "ogni_turno" in marks):
        need(not is_spent or has(rule.conditions, "held_back", "rested"))
    elif is_spent or "next_turn" in marks or "fades" in marks:
        need(rule.effect.amount and rule.effect.factor == "attack" and not rule.effect.limit)
        for name in ("ogni_turno", "next_turn", "fades"):
            marks.pop(name, None)
        rule.change(per="wait", count=marks.pop("most_gain", 0) // rule.effect.amount)
        rule.conditions = [c for c in rule.conditions if c != waits]
        rule.conditions += [Condition("attacking"), Condition("held_back", number=1)]


def repeats(rule: Rule, bearer: Kind) -> None:
    """As in "il primo attacco di ogni turno"."""
    once = Condition("times", number=1)
    if "ogni_turno" in rule.marks or (has(rule.conditions, "turn") and rule.effect.kind == "malus"):
        if rule.effect.kind in ("malus", "reflect") and once in rule.conditions:
            rule.conditions.remove(once)
            rule.change(count=1)
        need("reborn" not in rule.marks and not has(rule.conditions, "times"))


def erosion(rule: Rule, bearer: Kind) -> None:
    """A malus that lasts for good."""
    effect = rule.effect
    if effect.kind != "malus" or not rule.marks.pop("permanente", False):
        return
    need(effect.amount and effect.values and {*effect.values} <= {*FIGHTERS, Kind.DEFENSE} and effect.factor != "move")
    need(effect.count or effect.target == "each" or effect.values == ("defense",))
    rule.marks.pop("cap", None)
    count, limit = effect.count or int(effect.target != "each"), rule.marks.pop("prey_at_least", 0)
    rule.effect = Effect(
        "erode", amount=effect.amount, count=count, values=effect.values, pick=effect.pick, limit=limit
    )


def cap(rule: Rule, bearer: Kind) -> None:
    """Of anything but a bonus, it bounds the money or the number of units."""
    marks, effect = rule.marks, rule.effect
    if (capped := marks.pop("cap_of", None)) is not None:  # "un solo aereo" must be of what the effect counts
        need(effect.kind != "bonus" and not effect.per and effect.kind != "toll")
        met = {value for condition in rule.conditions if condition.kind == "meets" for value in condition.values}
        if effect.kind == "plunder" and {*capped} & met and marks["cap"] == 1:  # it robs once in a turn anyway
            del marks["cap"]
            capped = ()
        need(not capped or effect.kind == "no_yard" or {*capped} & {*effect.values})
    if effect.kind == "bonus":
        return
    for idle in ("ogni_turno", "afterwards", *["permanente"] * (effect.kind in (*NEW_UNITS, "strike", "ambush"))):
        marks.pop(idle, None)
    if (most := marks.pop("cap", None)) is None:
        return
    if effect.kind == "malus" and most == 1 and any("passing" in c.values for c in rule.conditions):
        rule.change(values=(*effect.values, "one_zone"))
    elif effect.per or effect.kind == "toll" or (effect.kind == "plunder" and effect.percent):
        rule.change(limit=need(most))
    else:
        is_counted = effect.kind in _COUNTED or effect.target in ("each", "others")
        need(is_counted and effect.kind not in ("malus", "pierce") and effect.count in (0, most))
        rule.change(count=need(most))


def growth(rule: Rule, bearer: Kind) -> None:
    """A bonus may have a limit, and may be a gain that stays."""
    marks, effect = rule.marks, rule.effect
    if effect.kind != "bonus":
        return
    lasting, most, gain = marks.pop("permanente", False), marks.pop("cap", None), marks.pop("most_gain", 0)
    if effect.per == "gap" and gain:
        rule.change(count=need(gain // effect.amount))
        gain = 0
    most = most or 0 if gain else most
    each_turn, afterwards = marks.pop("ogni_turno", False), marks.pop("afterwards", False)
    # In "cresce di 1 in attacco", the last words say what grows, and not when.
    conditions = list(rule.conditions)
    if (role := marks.get("named_role")) and Condition(role) in conditions:
        conditions.remove(Condition(role))
    if most is not None:
        need(not (most and effect.limit and most < effect.limit) and not (most and effect.target == "side"))
        rule.change(limit=effect.limit or most, capped=effect.capped or (not most and not effect.limit))
    is_left_alone = any(c.kind == "was_attacked" and c.negated for c in conditions)
    lasting |= is_left_alone and has(conditions, "times")  # a bonus would be spent on a turn of peace
    is_idle = any(c.negated and c.kind in ("fighting", "defending") for c in conditions) and not effect.acts_on_the_way
    of_this_turn = [c for c in conditions if (c.kind, c.number) != ("bereaved", 1)]
    is_over = (has(of_this_turn, *OUTCOMES) or afterwards) and "next_turn" not in marks
    is_over |= each_turn and has(conditions, "fighting")
    # "Ogni 3 turni guadagna 1, fino a 6" is a growth; without its end, it might be a bonus that comes back.
    gains, until = marks.pop("gains", False), marks.pop("until", False)
    is_timed = has(conditions, "every") and not has(conditions, "attacking", "defending", "enemy")
    is_timed &= not effect.acts_on_the_way
    need(not (is_timed and gains) or most is not None or lasting)
    each_turn |= is_timed and (gains or (until and bool(most)))
    if is_timed and "lasted" in marks:  # so many turns cannot have passed before it was built
        conditions += [Condition("new", number=c.number, negated=True) for c in conditions if c.kind == "every"]
    recurs = (each_turn and not effect.acts_on_the_way) or is_idle or is_over
    adds_up = most is not None or (each_turn and (afterwards or is_over or has(conditions, "fighting")))
    if not (lasting or (recurs and adds_up)):
        need(not recurs and not gain)
        return
    need(effect.target == "self" and effect.per in ("", "kill"))
    need(recurs or is_left_alone or has(conditions, "fighting", "every", "turn", "rested", "defending"))
    rule.change(kind="grow", capped=False, values=(*effect.values, *["resets"] * marks.pop("si_azzera", False)))
    rule.conditions = conditions
    if gain:  # "+1 ogni volta, fino a +3" happens three times
        need(effect.amount and not gain % effect.amount)
        conditions.append(Condition("times", number=gain // effect.amount))
