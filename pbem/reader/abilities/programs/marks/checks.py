"""Marks that make sense only with some effect, or with some condition."""

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.effects.remarks import WITH_ITS_CARGO
from pbem.reader.abilities.programs.rule import OUTCOMES, Rule, has
from pbem.world.abilities import IN_THE_ACCOUNTS, NEW_UNITS, Condition, ConditionKind, Effect
from pbem.world.units import Kind

_OF_ITS_BATTLE = (
    *("bonus", "malus", "immune", "survive", "pierce", "ambush"),
    *("strike", "jam", "repel", "win_ties", "delay"),
)
_ON_ENEMIES = (
    *("pin", "ground", "shut", "sap", "blight", "disrupt", "mute"),
    *("malus", "capture", "plunder", "pierce", "strike", "jam", "erode"),
)
_EVEN_IF_FALLEN = ("strike", "plunder", "pin", "sap", "erode", "blight", "disrupt", "rout")
_UNAIDED = ("walk", "cross", "shuttle", "teleport", "no_yard", "follow", "drop", "support")
_SAID_OF: dict[str, tuple[str, ...]] = {
    "if_it_fights": _OF_ITS_BATTLE,
    "with_its_cargo": (*WITH_ITS_CARGO, "strike"),
    "goes_on": ("drop",),
    "comes_out": ("lurk",),
    "one_zone": ("splash",),
    "sacrifice": ("expend",),
    "se_non_in_mare": ("immune",),
    "sent_back": ("reflect",),
    "senza_scampo": ("survive",),
    "per_vehicle": ("compact",),
    "roadless": ("no_upkeep",),
    "yard_only": ("no_yard",),
    "instead_of_moving": ("teleport",),
    "passer": ("intercept", "toll", "bar", "halt"),
    "builds": ("discount",),
    "plain_copy": NEW_UNITS,
    "foreshadowed": _ON_ENEMIES,
}
_SAID_WITH: dict[str, tuple[ConditionKind, ...]] = {
    "if_beaten": ("lost", "overrun", "destroyed"),
    "with_its_host": ("allied_land",),
    "lost_on_moving": ("rested",),
    "if_won": ("won",),
    "second_time": ("same_target",),
    "if_overrun": ("overrun",),
    "with_ruins": ("overrun",),
    "finche_sta": ("meets",),
    "if_just_taken": ("just_taken",),
}


def remarks(rule: Rule, bearer: Kind) -> None:
    """What says more of one kind of effect or condition must have found it."""
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    for name, kinds in _SAID_OF.items():
        need(not marks.pop(name, False) or effect.kind in kinds)
    for name, asked in _SAID_WITH.items():
        need(not marks.pop(name, False) or has(conditions, *asked))
    is_a_rescue = effect.kind in ("immune", "survive") and effect.target != "self"
    if marks.pop("survives", False) and (is_a_rescue or effect.kind in _EVEN_IF_FALLEN):
        conditions.append(Condition("destroyed", negated=True))
    if marks.pop("no_cdc", False) and effect.kind == "discount":  # what an ability makes never uses any
        rule.change(values=(*effect.values, "no_cdc"))
    need(not marks.pop("not_the_cargo", False) or effect.target == "self")
    # In a battle, the engine takes prisoners only from among the losses.
    need(not marks.pop("alive", False) or has(conditions, "meets", *OUTCOMES))
    need(not marks.pop("instead_of_attacking", False) or has(conditions, "meets") or effect.kind in IN_THE_ACCOUNTS)
    need(not marks.pop("if_taken_whole", False) or Condition("conquered", ("whole",)) in conditions)
    if marks.pop("if_partly", False):  # a zone that falls whole takes its structures with it
        need(Condition("overrun", ("part",)) in conditions)
    is_aboard = marks.pop("finche_a_bordo", False)
    if is_aboard and effect.kind == "lurk":
        rule.change(values=("lasting",))
    else:
        need(marks.pop("invades_later", False) == (effect.kind == "lurk"))
        conditions += [Condition("laden", ("unloading",), negated=True)] * is_aboard
    is_a_crossing = effect.kind == "cross" and has(conditions, "target_terrain")
    need(not marks.pop("or_perish", False) or "back_on_land" in marks or is_a_crossing)
    if usual := marks.pop("usual_against", ""):
        need(usual in effect.values or any(usual in (c.kind, *c.values) and not c.negated for c in conditions))


def premises(rule: Rule, bearer: Kind) -> None:
    """What an effect needs its conditions to say."""
    marks, conditions = rule.marks, rule.conditions
    if "tie" in marks and rule.effect == Effect("malus", "attack", target="side"):
        rule.effect = Effect("win_ties")  # "in caso di parità l'attacco fallisce"
    need(marks.pop("tie", False) == (rule.effect.kind == "win_ties"))
    is_paired = any(
        c.kind in ("alongside", "many_sides", "near") and c.values == ("namesake",) and not c.negated
        for c in conditions
    )
    need(not marks.pop("entrambi", False) or is_paired)  # each of the two has the ability
    if rule.effect.kind in ("toll", "intercept") and marks.pop("unaided", False):  # "senza fermarsi"
        rule.change(values=(*rule.effect.values, "passing"))
    flees = "retreat" in rule.effect.values  # "senza combattere"
    need(not marks.pop("unaided", False) or rule.effect.kind in _UNAIDED or (flees and not has(conditions, *OUTCOMES)))
    kind, attacked = rule.effect.kind, marks.pop("attacked", "")
    is_for_an_ally = "friendly" in rule.effect.values
    if marks.pop("for_either", False) and is_for_an_ally:
        attacked = "ally"
    if attacked == "capital" and kind == "teleport" and Condition("target_has", ("capital",)) in conditions:
        conditions.remove(Condition("target_has", ("capital",)))
        rule.effect, kind = Effect("rush"), "rush"  # no order could wait for the attack
    if attacked == "capital" and kind != "rush" and Condition("alongside", ("capital",)) in conditions:
        attacked = ""
        conditions.append(Condition("defending"))
    need(
        attacked
        in {"rush": ("capital", "near"), "support": ("ally",) if is_for_an_ally else ("", "near")}.get(kind, ("",))
    )
    if kind == "rush":
        is_bound = "may" not in marks and Condition("moved", negated=True) not in conditions
        rule.change(values=(attacked, *["anyhow"] * is_bound), limit=marks.pop("within", 0))
    need(not marks.pop("in_range", False) or "ripostes" in marks)
    if "fades" in marks or any(
        c.kind == "paid" and c.values for c in conditions
    ):  # a unit that is an ordinary one afterwards has not blown itself up
        marks.pop("exploded", None)
    if marks.pop("fades", False) and not has(conditions, "times", "new", "has_lost", "has_won", "every", "early_game"):
        need(rule.effect.kind in ("strike", "ambush", "intercept", "repel", "immune", "survive", "spawn"))
        conditions.append(Condition("times", number=1))
    if marks.pop("back_on_land", False):
        rule.change(turns=need(kind == "cross" and "enemy_land" not in rule.effect.values and 1))
    if marks.pop("reborn", False) and not has(conditions, "destroyed"):
        need(not has(conditions, *OUTCOMES))
        conditions.append(Condition("destroyed"))
    if marks.pop("refund", False) or marks.pop("exploded", False):
        need(
            has(conditions, "destroyed")
            or rule.effect.kind == "scorch"
            or (rule.effect.kind == "strike" and has(conditions, "overrun", "lost"))
        )
    if rule.effect.kind == "reflect":
        fire = [c for c in conditions if c.kind == "enemy" and c.values in (("fire",), ("weapon",))]
        guns = [c for c in conditions if (c.factor or c.kind == "only_enemy") and c.values == ("weapon",)]
        is_a_shot = has(conditions, "fired_from") or guns
        need(fire or is_a_shot or not marks.pop("if_fire", False))
        marks.pop("if_fire", None)
        rule.conditions = [c for c in conditions if c not in fire]
