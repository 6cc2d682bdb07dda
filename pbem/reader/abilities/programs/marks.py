"""Marks bear on an effect from anywhere in its text: a limit, a price, a time. Each must find its use."""

from dataclasses import replace
from typing import Any

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.clauses.logic import a_turn_later
from pbem.reader.abilities.effects.remarks import WITH_ITS_CARGO
from pbem.reader.abilities.programs.scope import Rule
from pbem.world.abilities import IN_THE_ACCOUNTS, NEW_UNITS, NO_KINDS, Condition, ConditionKind, Effect, Factor
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES, Kind

_OUTCOMES: tuple[ConditionKind, ...] = ("won", "lost", "conquered", "overrun", "killed", "bereaved")
_LASTING = ("pin", "ground", "sap", "blight", "tire", "mute", "shut")
_OF_ITS_BATTLE = (
    "bonus",
    "malus",
    "immune",
    "survive",
    "pierce",
    "ambush",
    "strike",
    "jam",
    "repel",
    "win_ties",
    "delay",
)
_CHOOSING = (
    *("strike", "ambush", "malus", "pierce", "erode", "pin", "jam", "mute", "mimic"),
    *("capture", "revive", "immune", "survive", "scorch"),
)
_BACK_TO_THE_CAPITAL = Effect("survive", values=("retreat", "to_capital"))
_UNAIDED = ("walk", "cross", "shuttle", "teleport", "no_yard", "follow", "drop", "support")
_SAID_OF: dict[str, tuple[str, ...]] = {
    "if_it_fights": _OF_ITS_BATTLE,
    "with_its_cargo": WITH_ITS_CARGO,
    "goes_on": ("drop",),
    "comes_out": ("lurk",),
    "sent_back": ("reflect",),
    "senza_scampo": ("survive",),
    "per_vehicle": ("compact",),
    "roadless": ("no_upkeep",),
    "yard_only": ("no_yard",),
    "instead_of_moving": ("teleport",),
    "foreshadowed": ("pin", "ground", "shut", "sap", "blight", "disrupt", "mute", "malus", "capture", "plunder"),
}
# They say nothing that the reading lacks.
_SPENT = (
    "solo hint applies applies_not nobody owner_attacked same_ward after_use homeward unassailable allo_sbarco exact"
)
_SPENT += " named_role may gains until neighbour ripostes in_quel_caso at_a_time this_turn for_one_blow"


def has(conditions: list[Condition], *kinds: ConditionKind) -> bool:
    return any(condition.kind in kinds and not condition.negated for condition in conditions)


def with_marks(rule: Rule, bearer: Kind) -> tuple[Effect, list[Condition]]:
    for step in (
        _sides,
        _exceptions,
        _price,
        _duration,
        _charge,
        _growth,
        _timing,
        _rounding,
        _choice,
        _rations,
        _reach,
        _remarks,
        _premises,
    ):
        step(rule, bearer)
    need(rule.marks.keys() <= set(_SPENT.split()))
    return rule.effect, rule.conditions


def _change(rule: Rule, **figures: Any) -> None:
    rule.effect = replace(rule.effect, **figures)


def _sides(rule: Rule, bearer: Kind) -> None:
    marks, conditions = rule.marks, rule.conditions
    if marks.pop("in_attack", False) and not has(conditions, "defending", "attacked_from"):
        conditions.append(Condition("attacking"))
        marks["named_role"] = "attacking"
    if "allo_sbarco" in marks and bearer not in VEHICLES:
        conditions.append(Condition("carried"))
    kinds = marks.pop("which_zone", None)
    if (
        kinds
        and (has(conditions, "attacking") or rule.effect.kind == "pierce")
        and {*kinds} <= {*STRUCTURES, "capital", "defense"}
    ):
        # An invader finds only the enemy's there.
        rule.conditions = [
            replace(c, kind="enemy") if (c.kind, c.values) == ("alongside", kinds) else c for c in conditions
        ]
    need(not marks.pop("whose_attack", False) or rule.effect.kind in ("immune", "survive"))
    if marks.pop("whose_repulse", False) and rule.effect.kind in ("immune", "survive"):  # a winner needs no saving
        mirrors: dict[ConditionKind, ConditionKind] = {"defending": "attacking", "won": "lost"}
        rule.conditions = conditions = [replace(c, kind=mirrors.get(c.kind, c.kind)) for c in conditions]
    if ward := marks.pop("ward", None):
        if marks.pop("reborn", False):  # "se una mia truppa muore, posso ricostruirla"
            need("aboard" not in ward and not rule.effect.values)
            rule.conditions = [c for c in conditions if c.kind != "destroyed"]
            return _change(rule, kind="revive", values=ward.values)
        if rule.effect.kind in ("bonus", "income", "strike") and "aboard" not in ward:
            rule.conditions = [Condition("bereaved", ward.values) if c.kind == "destroyed" else c for c in conditions]
            return None
        if rule.effect.kind != "lost_first":
            need(rule.effect.kind in ("immune", "survive") and rule.effect.target != "self")
            rule.conditions = [c for c in conditions if c.kind != "destroyed"]  # it is the ward that would be
        _change(rule, values=ward.values, target="cargo" if "aboard" in ward else rule.effect.target)
    return None


def _exceptions(rule: Rule, bearer: Kind) -> None:
    """Kinds that the text leaves out are taken from those that it names."""
    excepted = rule.marks.pop("except", ())
    if only := rule.marks.pop("only", ()):
        named_kinds = {*rule.effect.values, *(value for c in rule.conditions for value in c.values)} & {*Kind}
        need(not named_kinds or {*only} <= named_kinds)
        excepted = (*excepted, *(kind for kind in Kind if kind not in only))
    if not excepted or (rule.effect.kind == "reflect" and "weapon" not in excepted):
        return
    named = [c for c in rule.conditions if c.kind in ("enemy", "laden") and not c.negated and c.values]
    if rule.effect.values or not named:
        effect = rule.effect
        kinds = [value for value in effect.values if value not in NO_KINDS]
        need(kinds or effect.kind in ("pin", "sap", "malus", "strike", "toll") or effect.target == "cargo")
        every = FIGHTERS | {Kind.DEFENSE} | (set() if effect.target == "cargo" else VEHICLES)
        left = need(tuple(str(v) for v in kinds or [kind for kind in Kind if kind in every] if v not in excepted))
        _change(rule, values=(*left, *(value for value in effect.values if value in NO_KINDS)))
    for condition in named:
        left = need(tuple(value for value in condition.values if value not in excepted))
        rule.conditions[rule.conditions.index(condition)] = replace(condition, values=left)


def _price(rule: Rule, bearer: Kind) -> None:
    need(not rule.marks.pop("bought", False) or "price" in rule.marks)  # "pago 50§ per avere +1"
    if "price" in rule.marks:
        amount, percent = rule.marks.pop("price")
        if percent and rule.effect == _BACK_TO_THE_CAPITAL and has(rule.conditions, "destroyed"):  # so it is rebuilt
            rule.effect = Effect("spawn", count=1, values=("capital",))
        if rule.effect.kind in NEW_UNITS:
            _change(rule, amount=amount, percent=percent)
        elif amount or percent:
            need(not percent and rule.effect.kind not in ("income", "no_upkeep", "plunder", "discount"))
            rule.conditions.append(Condition("paid", number=amount))
        rule.marks["exact"] = True
    if rule.marks.pop("instead", False):
        need("exact" in rule.marks or rule.effect.kind in ("bonus", "no_upkeep", "compact"))


def _duration(rule: Rule, bearer: Kind) -> None:
    marks, effect = rule.marks, rule.effect
    turns = marks.pop("span", 0)
    is_met = has(rule.conditions, "meets")
    if "after" in marks and (effect.kind == "spawn" or (marks["after"] == 1 and effect.kind in NEW_UNITS)):
        wait = marks.pop("after")
        need(wait == 1 or "reborn" in marks)
        _change(rule, turns=wait if wait > 1 else 0)  # after one, it is ready for the next turn anyway
    if marks.pop("through_next", False):
        need(not turns and (effect.kind in ("pin", "ground", "shut", "jam", "blight") or effect.factor == "move"))
        turns, marks["next_turn"] = (2, False) if effect.kind == "blight" else (1, True)
        rule.effect = effect = replace(effect, kind="mute") if effect.kind == "jam" else effect
    if effect.kind == "jam" and (is_met or turns > 1):
        rule.effect = effect = replace(effect, kind="mute")
        turns = need(turns > 1 and turns) - 1  # this turn is one of them
    if effect.kind == "malus" and turns and has(rule.conditions, *_OUTCOMES):  # the battle is over by then
        marks["next_turn"] = True
    if effect.kind == "malus" and (marks.get("next_turn") or turns > 1 or effect.factor == "move"):
        need(effect.target == "each" and not effect.origins and not effect.limit and ("next_turn" in marks or turns))
        factor: Factor | None = "move" if effect.factor == "move" else None
        need(factor or "next_turn" in marks)
        rule.effect = effect = Effect("sap", factor, effect.amount, values=effect.values)
    if effect.kind in _LASTING:
        later = marks.pop("next_turn", False)
        need(turns or later or effect.kind == "blight" or (is_met and effect.kind in ("ground", "shut")))
        _change(rule, turns=turns or 1, delayed=bool(later) and effect.kind == "blight")
    else:
        need(turns < 2)


def _charge(rule: Rule, bearer: Kind) -> None:
    """A gain for each turn of waiting, which the next attack uses up."""
    marks, waits = rule.marks, Condition("attacking", negated=True)
    is_spent = marks.pop("resets", False)
    if not (rule.effect.kind == "bonus" and waits in rule.conditions and "ogni_turno" in marks):
        need(not is_spent or has(rule.conditions, "held_back", "rested"))
    elif is_spent or "next_turn" in marks or "fades" in marks:
        need(rule.effect.amount and rule.effect.factor == "attack" and not rule.effect.limit)
        for name in ("ogni_turno", "next_turn", "fades"):
            marks.pop(name, None)
        _change(rule, per="wait", count=marks.pop("most_gain", 0) // rule.effect.amount)
        rule.conditions = [c for c in rule.conditions if c != waits]
        rule.conditions += [Condition("attacking"), Condition("held_back", number=1)]


def _growth(rule: Rule, bearer: Kind) -> None:
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    lasting, cap = marks.pop("permanente", False), marks.pop("cap", None)
    gain = marks.pop("most_gain", 0) if effect.kind == "bonus" else 0
    cap = cap or 0 if gain else cap
    need(not ("reborn" in marks and "ogni_turno" in marks))
    each_turn, afterwards = marks.pop("ogni_turno", False), marks.pop("afterwards", False)
    if each_turn and effect.kind == "malus" and Condition("times", number=1) in conditions:  # "il primo di ogni turno"
        conditions.remove(Condition("times", number=1))
        _change(rule, count=1)
    need(not (each_turn and has(conditions, "times")))
    if effect.kind == "cross" and Condition("near", ("coast",)) in conditions and "sea" in effect.values:
        conditions.remove(Condition("near", ("coast",)))
        _change(rule, values=(*effect.values, "inshore"))
    if effect.kind == "malus" and lasting:
        need(
            effect.amount
            and effect.values
            and {*effect.values} <= {*FIGHTERS, Kind.DEFENSE}
            and effect.factor != "move"
        )
        need(effect.count or effect.target == "each" or effect.values == ("defense",))
        count = effect.count or int(effect.target != "each")
        rule.effect = Effect(
            "erode",
            amount=effect.amount,
            count=count,
            values=effect.values,
            pick=effect.pick,
            limit=marks.pop("prey_at_least", 0),
        )
        return None
    if effect.kind != "bonus":
        need(not lasting or effect.kind in NEW_UNITS)
        if cap and (effect.per or effect.kind == "toll" or (effect.kind == "plunder" and effect.percent)):
            return _change(rule, limit=cap)
        is_counted = effect.kind in (
            "intercept",
            "strike",
            "pin",
            "discount",
            "capture",
            "revive",
            "spawn",
            "support",
            "bar",
            "halt",
            "drop",
            "compact",
        ) or effect.target in ("each", "others")
        if cap and is_counted and effect.kind not in ("malus", "pierce") and effect.count in (0, cap):
            return _change(rule, count=cap)
        need(cap is None)
        return None
    # In "cresce di 1 in attacco", the last words say what grows, and not when.
    conditions = list(conditions)
    if (role := marks.get("named_role")) and Condition(role) in conditions:
        conditions.remove(Condition(role))
    if cap is not None:
        need(not (cap and effect.limit and cap < effect.limit) and not (cap and effect.target == "side"))
        _change(rule, limit=effect.limit or cap, capped=effect.capped or (not cap and not effect.limit))
    is_idle = any(c.negated and c.kind in ("fighting", "defending") for c in conditions) and not effect.acts_on_the_way
    is_over = (has(conditions, *_OUTCOMES) or afterwards) and "next_turn" not in marks
    is_over |= each_turn and has(conditions, "fighting")
    # "Ogni 3 turni guadagna 1, fino a 6" is a growth; without its end, it might be a bonus that comes back.
    gains, until = marks.pop("gains", False), marks.pop("until", False)
    is_timed = (
        has(conditions, "every")
        and not has(conditions, "attacking", "defending", "enemy")
        and not effect.acts_on_the_way
    )
    need(not (is_timed and gains) or cap is not None or lasting)
    each_turn |= is_timed and (gains or (until and bool(cap)))
    if is_timed and "lasted" in marks:  # so many turns cannot have passed before it was built
        conditions += [Condition("new", number=c.number, negated=True) for c in conditions if c.kind == "every"]
    repeats = (each_turn and not effect.acts_on_the_way) or is_idle or is_over
    if lasting or (
        repeats and (cap is not None or (each_turn and (afterwards or is_over or has(conditions, "fighting"))))
    ):
        need(
            effect.target == "self" and (repeats or has(conditions, "fighting", "every", "turn", "rested", "defending"))
        )
        _change(rule, kind="grow", capped=False)
        rule.conditions = conditions
        if gain:  # "+1 ogni volta, fino a +3" happens three times
            need(effect.amount and not gain % effect.amount)
            conditions.append(Condition("times", number=gain // effect.amount))
    else:
        need(not repeats and not gain)
    need(not (effect.per and rule.effect.kind == "grow"))
    return None


def _timing(rule: Rule, bearer: Kind) -> None:
    """The conditions as of the moment when the effect acts."""
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    if nth := marks.pop("in_the_next", 0):  # "se non spara per due turni, al terzo..."
        waits = any(c.kind in ("rested", "held_back") and c.number == nth - 1 for c in conditions)
        need(waits or (nth == 2 and has(conditions, "same_target")))
    if marks.pop("prima_dello_scontro", False):
        need(
            effect.kind
            in (
                "strike",
                "ambush",
                "malus",
                "pierce",
                "jam",
                "plunder",
                "bonus",
                "weakness",
                "repel",
                "survive",
                "mimic",
            )
        )
        _change(rule, kind="ambush" if effect.kind == "strike" else effect.kind)
    is_first = marks.pop("first", False)
    need(not (is_first and has(conditions, "rested", "held_back", "was_attacked", "has_won")))
    need(not (is_first and effect.kind == "immune" and has(conditions, "attacking") and not has(conditions, "lost")))
    if marks.pop("next_turn", False) and effect.kind not in (
        *NEW_UNITS,
        "income",
    ):  # those are ready for the next anyway
        rule.conditions = need(a_turn_later(conditions))
    elif marks.pop("lasted", False) and effect.kind in IN_THE_ACCOUNTS:
        # By the time of the accounts, this turn is one of those spent idle.
        now: dict[str, ConditionKind] = {"rested": "moved", "held_back": "attacking", "was_attacked": "defending"}
        idle = [c for c in conditions if c.kind in now and c.negated == (c.kind == "was_attacked")]
        rule.conditions = [
            *(c for c in conditions if c not in idle),
            *(replace(c, number=c.number - 1) for c in idle if c.number > 1),
            *(Condition(now[c.kind], negated=True) for c in idle),
        ]
    marks.pop("lasted", None)
    marks.pop("turns", None)


def _rounding(rule: Rule, bearer: Kind) -> None:
    up, down, halved = (rule.marks.pop(name, False) for name in ("eccesso", "difetto", "halved"))
    # "Dimezzata, per difetto" rounds what is left, so what is taken goes up.
    if down if halved else up:
        _change(rule, round_up=True)


def _choice(rule: Rule, bearer: Kind) -> None:
    if rule.marks.pop("choice", False):
        effect = rule.effect
        need(effect.kind in _CHOOSING and not effect.pick and (effect.count or effect.kind == "mimic"))
        need(effect.kind not in ("immune", "survive") or (effect.target != "self" and "retreat" not in effect.values))
        _change(rule, pick="choice")


def _rations(rule: Rule, bearer: Kind) -> None:
    """As in "con ogni avversario funziona una volta sola"."""
    if rule.marks.pop("per_avversario", False):
        once = need(Condition("times", number=1) in rule.conditions and Condition("times", number=1))
        rule.conditions = [replace(c, values=("opponent",)) if c == once else c for c in rule.conditions]
    for ration in (c for c in rule.conditions if c.kind in ("times", "every") and c.values):
        need(ration.kind == "every" or ration.number == 1)
        is_its_zone = ration.values == ("zone",) and bearer is not Kind.WEAPON
        need((is_its_zone or rule.effect.kind not in IN_THE_ACCOUNTS) and not has(rule.conditions, "meets"))


def _reach(rule: Rule, bearer: Kind) -> None:
    """A zone next door is where the battle is, for a rescue; or where the unit is, for one that comes to help."""
    marks, effect = rule.marks, rule.effect
    if not (where := marks.pop("next_door", "")):
        return
    if effect.kind == "rush":
        marks["within"] = 1
    elif effect.kind != "support":
        if effect.kind == "revive":  # it may have fought no battle of its own
            rule.conditions = [c for c in rule.conditions if c != Condition("fighting")]
            need(all(c.is_ration for c in rule.conditions))
        else:
            need(effect.kind in ("immune", "survive") and effect.target in ("each", "others"))
        _change(rule, values=(*effect.values, where))


def _at_the_goal(condition: Condition) -> Condition:
    need(condition.kind not in ("near", "enemy_land", "allied_land", "shared_land", "zone", "region", "alone"))
    if condition.kind == "home":
        return replace(condition, kind="target_has", values=("home",))
    goals: dict[ConditionKind, ConditionKind] = {"terrain": "target_terrain", "alongside": "target_has"}
    return replace(condition, kind=goals.get(condition.kind, condition.kind))


def _remarks(rule: Rule, bearer: Kind) -> None:
    """What says more of one kind of effect must have found it."""
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    for name, kinds in _SAID_OF.items():
        need(not marks.pop(name, False) or effect.kind in kinds)
    need(not marks.pop("if_beaten", False) or has(conditions, "lost", "overrun", "destroyed"))
    need(not marks.pop("not_the_cargo", False) or effect.target == "self")
    need(not marks.pop("with_its_host", False) or has(conditions, "allied_land"))
    need(not marks.pop("instead_of_attacking", False) or has(conditions, "meets") or effect.kind in IN_THE_ACCOUNTS)
    if marks.pop("at_the_end", False) and effect.acts_on_the_way:  # where it will be once the order is carried out
        rule.conditions = conditions = [_at_the_goal(condition) for condition in conditions]
    if "departing" in effect.values and effect.kind != "no_upkeep":
        _change(rule, values=tuple(v for v in need(effect.acts_on_the_way and effect.values) if v != "departing"))
    if marks.pop("if_partly", False):  # a zone that falls whole takes its structures with it
        need(Condition("overrun", ("part",)) in conditions)
    need(marks.pop("invades_later", False) == (effect.kind == "lurk"))
    need(not marks.pop("or_perish", False) or "back_on_land" in marks)
    need(not marks.pop("lost_on_moving", False) or has(conditions, "rested"))
    if limit := marks.pop("prey_limit", 0):
        need(effect.kind in ("strike", "ambush", "capture", "pin") and effect.count and not effect.limit)
        _change(rule, limit=limit)
    moves = effect.kind in ("walk", "follow") or (effect.kind, effect.factor) == ("bonus", "move")
    if moves and "solo" in marks and has(conditions, "home"):  # "ma solo nel mio territorio"
        conditions.append(Condition("route", ("home",)))
    if least := marks.pop("floor", 0):
        _change(rule, least=need(effect.kind == "malus" and effect.target == "each" and least))
    if marks.pop("taken_aboard", False):
        need(bearer in VEHICLES and effect.kind in ("immune", "survive") and effect.target in ("each", "others"))
        _change(rule, values=(*rule.effect.values, "to_bearer"))
    if marks.pop("not_itself", False):
        _change(rule, target=need(effect.target in ("each", "others") and "others"))
    if marks.pop("escorted", False):
        rule.conditions = [c for c in conditions if (c.kind, c.values) != ("alongside", effect.values)]
    if marks.pop("ashore", False):  # "sulla terraferma, ma solo nelle zone costiere"
        shores = [c for c in conditions if c.kind in ("terrain", "route") and not c.negated]
        rule.conditions = [c for c in conditions if c not in shores]
        _change(rule, values=shores[0].values if shores else effect.values)
    if "homeward" in marks and effect.kind in ("immune", "survive"):  # only an invader has a zone to go back to
        conditions.append(Condition("attacking"))


def _premises(rule: Rule, bearer: Kind) -> None:
    """What an effect needs its conditions to say."""
    marks, conditions = rule.marks, rule.conditions
    if "tie" in marks and rule.effect == Effect(
        "malus", "attack", target="side"
    ):  # "in caso di parità l'attacco fallisce"
        rule.effect = Effect("win_ties")
    need(not marks.pop("if_won", False) or has(conditions, "won"))
    need(marks.pop("tie", False) == (rule.effect.kind == "win_ties"))
    is_paired = any(c.kind == "alongside" and c.values == ("namesake",) and not c.negated for c in conditions)
    need(not marks.pop("entrambi", False) or is_paired)  # each of the two has the ability
    need(not marks.pop("second_time", False) or has(conditions, "same_target"))
    need(not marks.pop("unaided", False) or rule.effect.kind in _UNAIDED)
    kind, attacked = rule.effect.kind, marks.pop("attacked", "")
    need(
        attacked
        in {"rush": ("capital", "near"), "support": ("ally",) if rule.effect.values else ("", "near")}.get(kind, ("",))
    )
    if kind == "rush":
        _change(rule, values=(attacked,), limit=marks.pop("within", 0))
    need(not marks.pop("passer", False) or kind in ("intercept", "toll", "bar", "halt"))
    need(not marks.pop("in_range", False) or "ripostes" in marks)
    need(not marks.pop("builds", False) or kind == "discount")
    if marks.pop("fades", False) and not has(conditions, "times", "new", "has_lost", "has_won", "every", "early_game"):
        need(rule.effect.kind in ("strike", "ambush", "intercept", "repel", "immune", "survive", "spawn"))
        conditions.append(Condition("times", number=1))
    need(not marks.pop("plain_copy", False) or kind in NEW_UNITS)
    if marks.pop("back_on_land", False):
        _change(rule, turns=need(kind == "cross" and "enemy_land" not in rule.effect.values and 1))
    if marks.pop("reborn", False) and not has(conditions, "destroyed"):
        need(not has(conditions, *_OUTCOMES))
        conditions.append(Condition("destroyed"))
    if marks.pop("refund", False) or marks.pop("exploded", False):
        need(
            has(conditions, "destroyed")
            or rule.effect.kind == "scorch"
            or (rule.effect.kind == "strike" and has(conditions, "overrun", "lost"))
        )
    need(not marks.pop("if_overrun", False) or has(conditions, "overrun"))
    if rule.effect.kind == "reflect":
        fire = [c for c in conditions if c.kind == "enemy" and c.values in (("fire",), ("weapon",))]
        need(fire or not marks.pop("if_fire", False))
        marks.pop("if_fire", None)
        rule.conditions = [c for c in conditions if c not in fire]
