"""Marks that say when an effect acts, for how long and how often."""

from dataclasses import replace

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.clauses.logic import a_turn_later, as_past
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.world.abilities import IN_THE_ACCOUNTS, NEW_UNITS, Condition, ConditionKind, Effect, Factor
from pbem.world.units import Kind

_ONCE = Condition("times", number=1)
_LASTING = ("pin", "ground", "sap", "blight", "tire", "mute", "shut")
_BEFORE_THE_CLASH = (
    *("strike", "ambush", "intercept", "malus", "pierce", "jam"),
    *("plunder", "bonus", "weakness", "repel", "survive", "mimic"),
)


def duration(rule: Rule, bearer: Kind) -> None:
    marks, effect = rule.marks, rule.effect
    turns = marks.pop("span", 0)
    is_met = has(rule.conditions, "meets")
    if "after" in marks and (effect.kind == "spawn" or (marks["after"] == 1 and effect.kind in NEW_UNITS)):
        wait = marks.pop("after")
        need(wait == 1 or "reborn" in marks)
        rule.change(turns=wait if wait > 1 else 0)  # after one, it is ready for the next turn anyway
    if effect.kind == "abduct":
        rule.change(turns=need(marks.pop("released_after", 0)))
    if marks.pop("fino_a_poi", False):
        need(effect.kind not in ("repel", "bar", "halt", "immune"))  # it may put a battle off, and not call it off
        turns = turns or int(effect.kind in ("pin", "ground", "shut"))
    if marks.pop("through_next", False):
        need(not turns and (effect.kind in ("pin", "ground", "shut", "jam", "blight") or effect.factor == "move"))
        turns, marks["next_turn"] = (2, False) if effect.kind == "blight" else (1, True)
        rule.effect = effect = replace(effect, kind="mute") if effect.kind == "jam" else effect
    if effect.kind == "jam" and (is_met or turns > 1):
        rule.effect = effect = replace(effect, kind="mute")
        if turns < 2:
            return
        turns -= 1  # this turn is one of them
    if effect.kind == "malus" and turns and has(rule.conditions, *OUTCOMES):  # the battle is over by then
        marks["next_turn"] = True
    if effect.kind == "malus" and (marks.get("next_turn") or turns > 1 or effect.factor == "move"):
        is_of_each = effect.target == "each" or (effect.percent and not effect.count and effect.factor != "move")
        need(is_of_each and not effect.origins and not effect.limit and ("next_turn" in marks or turns))
        factor: Factor | None = "move" if effect.factor == "move" else None
        need(factor or "next_turn" in marks)
        rule.effect = effect = Effect("sap", factor, effect.amount, effect.percent, values=effect.values)
    if effect.kind in _LASTING:
        later = marks.pop("next_turn", False)
        need(turns or later or effect.kind == "blight" or (is_met and effect.kind in ("ground", "shut")))
        rule.change(turns=turns or 1, delayed=bool(later) and effect.kind == "blight")
    else:
        need(turns < 2)


def timing(rule: Rule, bearer: Kind) -> None:
    """The conditions as of the moment when the effect acts."""
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    if nth := marks.pop("in_the_next", 0):  # "se non spara per due turni, al terzo..."
        waits = any(c.kind in ("rested", "held_back") and c.number == nth - 1 for c in conditions)
        need(waits or (nth == 2 and has(conditions, "same_target")))
    if marks.pop("prima_dello_scontro", False):
        need(effect.kind in _BEFORE_THE_CLASH)
        rule.change(kind="ambush" if effect.kind == "strike" else effect.kind)
    if (
        "instead_of_moving" in marks
        and effect.kind != "teleport"
        and (has(conditions, "meets") or effect.kind in IN_THE_ACCOUNTS)
    ):
        del marks["instead_of_moving"]
        conditions.append(Condition("moved", negated=True))
    if "lost_on_moving" in marks and effect.kind in ("immune", "survive"):  # not even to attack
        conditions.append(Condition("moved", negated=True))
    is_first = marks.pop("first", False)
    if is_first and (effect.kind, effect.target) == ("bonus", "cargo"):  # the first of each landing
        conditions.remove(need(_ONCE in conditions and _ONCE))
    need(not (is_first and has(conditions, "rested", "held_back", "was_attacked", "has_won")))
    need(not (is_first and effect.kind == "immune" and has(conditions, "attacking") and not has(conditions, "lost")))
    if marks.pop("next_turn", False) and effect.kind not in (
        *NEW_UNITS,
        "income",
    ):  # those are ready for the next anyway
        if effect.kind != "bonus" and Condition("attacking") in conditions:  # it is the attack that was a turn ago
            conditions.remove(need(Condition("won") in conditions and Condition("won")))
            conditions.append(Condition("conquered"))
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
    period = next((c.number for c in conditions if c.kind == "every" and not c.values), 0)
    if marks.pop("so_far", False) and period > 1 and effect.kind in IN_THE_ACCOUNTS:  # "ogni 4 turni, se non hanno..."
        rule.conditions += [past for c in rule.conditions for past in _idle_for(c, period - 1)]
    marks.pop("lasted", None)
    marks.pop("turns", None)


def _idle_for(condition: Condition, turns: int) -> list[Condition]:
    """The same of earlier turns, if it denies a deed."""
    deeds: tuple[ConditionKind, ...] = ("attacking", "defending") if condition.kind == "fighting" else (condition.kind,)
    past = (
        as_past(replace(condition, kind=deed), turns) for deed in deeds if condition.is_idleness and condition.negated
    )
    return [earlier for earlier in past if earlier and not condition.number]


def rations(rule: Rule, bearer: Kind) -> None:
    """As in "con ogni avversario funziona una volta sola"."""
    strikes_a_unit = rule.effect.count and rule.effect.kind not in ("ground", "shut", "blight")
    if rule.marks.pop("same_unsaid", False) and strikes_a_unit:  # "non due volte di fila sulla stessa"
        rule.conditions = [replace(c, values=("unit",)) if c.values == ("zone",) else c for c in rule.conditions]
    aim = rule.marks.pop("each_aim", None)
    if aim is not None and _ONCE in rule.conditions:  # "la prima volta che attaccano quel giocatore"
        _once_for_each(rule, need(aim))
    if rule.marks.pop("per_avversario", False):
        _once_for_each(rule, "opponent")
    for ration in (c for c in rule.conditions if c.kind in ("times", "every") and c.values):
        need(ration.kind == "every" or ration.number == 1)
        need(ration.values != ("unit",) or (strikes_a_unit and has(rule.conditions, "meets")))
        is_its_zone = ration.values == ("zone",) and bearer is not Kind.WEAPON
        need(is_its_zone or rule.effect.kind not in IN_THE_ACCOUNTS)


def _once_for_each(rule: Rule, aim: str) -> None:
    need(_ONCE in rule.conditions)
    rule.conditions = [replace(c, values=(aim,)) if c == _ONCE else c for c in rule.conditions]
