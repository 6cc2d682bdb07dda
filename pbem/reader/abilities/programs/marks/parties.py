"""Marks that say whose side a word is on, whom an effect reaches and whom it leaves out."""

from dataclasses import replace

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.clauses.parties import TROOPS
from pbem.reader.abilities.effects.money import wrecks_of
from pbem.reader.abilities.programs.rule import Rule, has
from pbem.world.abilities import NO_KINDS, Condition, ConditionKind, Effect
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES, Kind

_CHOOSING = (
    *("strike", "ambush", "malus", "pierce", "erode", "pin", "jam", "mute", "mimic"),
    *("capture", "revive", "immune", "survive", "scorch", "blight", "splash", "rout"),
)
_IN_ANY_BATTLE = ("bonus", "malus", "jam", "ambush", "strike")
BACK_TO_THE_CAPITAL = Effect("survive", values=("retreat", "to_capital"))


def sides(rule: Rule, bearer: Kind) -> None:
    marks, conditions = rule.marks, rule.conditions
    if marks.pop("in_attack", False) and not has(conditions, "defending", "attacked_from"):
        conditions.append(Condition("attacking"))
        marks["named_role"] = "attacking"
    if "allo_sbarco" in marks and bearer not in VEHICLES and not has(conditions, "defending"):
        conditions.append(Condition("carried"))
    kinds = marks.pop("which_zone", None)
    is_on_the_way = rule.effect.kind == "bomb" or (rule.effect.kind == "drop" and "fresh" not in rule.effect.values)
    need(not (is_on_the_way and any(c.kind == "alongside" for c in conditions)))  # the same
    if (
        rule.effect.kind == "cross"
        and "enemy_land" in rule.effect.values
        and any(c.kind == "alongside" for c in conditions)
    ):
        (guard,) = need([c for c in conditions if c.kind == "alongside" and c.negated and c.values == kinds])
        conditions.remove(guard)  # "purché non ci siano città" is said of the zone crossed
        rule.change(origins=guard.values)
    elif (
        kinds
        and (has(conditions, "attacking") or rule.effect.kind == "pierce")
        and {*kinds} <= {*STRUCTURES, "capital", "defense"}
    ):
        # An invader finds only the enemy's there.
        rule.conditions = [
            replace(c, kind="enemy") if (c.kind, c.values) == ("alongside", kinds) else c for c in conditions
        ]
    elif kinds and {*kinds} <= {*STRUCTURES} and bearer in TROOPS and _acts_in_any_battle(rule):
        either = {
            Condition("alongside", kinds, number): Condition("alongside", (*kinds, "anyone")) for number in (0, 1)
        }
        rule.conditions = [either.get(c, c) for c in conditions]  # in attack it is the enemy's
    is_with_an_ally = any(c.kind == "alongside" and "ally" in c.values and not c.negated for c in conditions)
    if marks.pop("whosever", False) and is_with_an_ally:  # "tutte le truppe presenti" are its troops too
        rule.change(values=(*rule.effect.values, "friendly"))
    if marks.pop("troops_only", False) and rule.effect.kind == "malus":
        rule.change(values=(*rule.effect.values, "troops"))
    if marks.pop("anche_i_miei", False):
        need(rule.effect.kind == "pin" or (rule.effect.kind == "jam" and marks.get("span", 0) < 2))
        need(not has(conditions, "meets") and (rule.effect.kind == "pin" or "through_next" not in marks))
        rule.change(values=(*rule.effect.values, "anyone"))
    if rule.effect.kind in ("ground", "shut", "blight") and not has(conditions, "meets"):  # they are the enemy's
        theirs = [c for c in conditions if c.kind in ("target_has", "alongside") and c.values == rule.effect.values]
        rule.conditions = conditions = [replace(c, kind="enemy") if c in theirs else c for c in rule.conditions]
        conditions += [Condition("attacking")] * bool(theirs)
    need(not marks.pop("whose_attack", False) or rule.effect.kind in ("immune", "survive"))
    if marks.pop("whose_repulse", False) and rule.effect.kind in ("immune", "survive"):  # a winner needs no saving
        mirrors: dict[ConditionKind, ConditionKind] = {"defending": "attacking", "won": "lost"}
        rule.conditions = conditions = [replace(c, kind=mirrors.get(c.kind, c.kind)) for c in conditions]
    if ward := marks.pop("ward", None):
        if marks.pop("reborn", False):  # "se una mia truppa muore, posso ricostruirla"
            seat = rule.effect.values or rule.effect.origins
            need("aboard" not in ward and "near" not in seat)
            rule.conditions = [c for c in conditions if c.kind != "destroyed"]
            return rule.change(kind="revive", values=ward.values, origins=seat)
        is_anyones = marks.pop("di_chiunque", False) or "own" not in ward
        if rule.effect.kind == "income" and "aboard" not in ward and (marks.pop("refund", False) or is_anyones):
            ward = ward.tagged("nearby") if marks.pop("next_door", "") == "nearby" else ward
            rule.conditions = [c for c in conditions if c.kind != "destroyed"]
            return rule.change(**wrecks_of(ward))
        if rule.effect.kind in ("bonus", "income", "strike") and "aboard" not in ward:
            rule.conditions = [Condition("bereaved", ward.values) if c.kind == "destroyed" else c for c in conditions]
            return None
        if rule.effect.kind == "expend":  # "se l'arma dovesse essere distrutta, muoiono loro"
            rule.effect = Effect("lost_first")
        if rule.effect == Effect("immune") and "own" in ward and "aboard" not in ward:
            rule.change(target="each", count=1)  # "se una mia truppa muore, posso salvarla"
        if rule.effect.kind != "lost_first":
            need(rule.effect.kind in ("immune", "survive") and rule.effect.target != "self")
            rule.conditions = [c for c in conditions if c.kind != "destroyed"]  # it is the ward that would be
        flees = tuple(value for value in rule.effect.values if value in ("retreat", "to_capital"))
        rule.conditions += [Condition("lost")] * bool(flees)
        rule.change(values=(*ward.values, *flees), target="cargo" if "aboard" in ward else rule.effect.target)
    return None


def _acts_in_any_battle(rule: Rule) -> bool:
    effect = rule.effect
    return effect.kind in _IN_ANY_BATTLE and effect.factor in (None, "attack") and not has(rule.conditions, "defending")


def reappearance(rule: Rule, bearer: Kind) -> None:
    """A beaten unit that "reappears" elsewhere, at no price, has fled and not died."""
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    has_fled = has(conditions, "lost", "overrun") and not has(conditions, "destroyed")
    if (marks.pop("unharmed", False) or has_fled) and "reborn" in marks and "price" not in marks:
        need(effect.kind == "spawn" and (effect.values or effect.origins))
        del marks["reborn"]
        rule.conditions = [*conditions, Condition("lost")]
        rule.effect = BACK_TO_THE_CAPITAL if "capital" in effect.values else Effect("survive", values=("retreat",))
        rule.change(origins=effect.origins)
    if "retreat" in rule.effect.values and has(rule.conditions, "lost", "overrun", "destroyed"):
        marks.pop("next_turn", None)  # that is when it is next seen


def exceptions(rule: Rule, bearer: Kind) -> None:
    """Kinds that the text leaves out are taken from those that it names."""
    excepted = rule.marks.pop("except", ())
    if only := rule.marks.pop("only", ()):
        named_kinds = {*rule.effect.values, *(value for c in rule.conditions for value in c.values)} & {*Kind}
        need(not named_kinds or {*only} <= named_kinds)
        excepted = (*excepted, *(kind for kind in Kind if kind not in only))
    if not excepted or (rule.effect.kind == "reflect" and "weapon" not in excepted):
        return
    if "capital" in excepted and rule.effect.kind in ("malus", "pierce", "bonus"):  # it is a city like the others
        rule.conditions.append(Condition("enemy", ("capital",), negated=True))
    if "submarine" in excepted:
        rule.change(values=_afloat(rule.effect.values))
        rule.conditions = [replace(c, values=_afloat(c.values)) for c in rule.conditions]
    listing = ("enemy",) if rule.effect.kind in ("pierce", "malus") else ("enemy", "laden")
    named = [c for c in rule.conditions if c.kind in listing and not c.negated and c.values]
    if rule.effect.values or not named:
        effect = rule.effect
        kinds = [value for value in effect.values if value not in NO_KINDS]
        need(kinds or effect.kind in ("pin", "sap", "malus", "strike", "toll") or effect.target == "cargo")
        every = FIGHTERS | {Kind.DEFENSE} | (set() if effect.target == "cargo" else VEHICLES)
        left = need(tuple(str(v) for v in kinds or [kind for kind in Kind if kind in every] if v not in excepted))
        rule.change(values=(*left, *(value for value in effect.values if value in NO_KINDS)))
    for condition in named:
        left = need(tuple(value for value in condition.values if value not in excepted))
        rule.conditions[rule.conditions.index(condition)] = replace(condition, values=left)


def _afloat(kinds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("surface" if kind == "sea_vehicle" else kind for kind in kinds)


def choice(rule: Rule, bearer: Kind) -> None:
    if rule.marks.pop("choice", False) and rule.effect.kind != "expend":  # it goes with what it destroys
        effect = rule.effect
        has_a_refuge = "retreat" in effect.values and "homeward" not in rule.marks and not effect.origins
        need(effect.kind in _CHOOSING and not effect.pick and (effect.count or effect.kind == "mimic" or has_a_refuge))
        need(effect.kind not in ("immune", "survive") or effect.target != "self" or has_a_refuge)
        rule.change(pick="choice")


def reach(rule: Rule, bearer: Kind) -> None:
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
        rule.change(values=(*effect.values, where))


def bounds(rule: Rule, bearer: Kind) -> None:
    """Whom an effect spares: the unit itself, the strong, or the last points of each enemy."""
    marks, effect = rule.marks, rule.effect
    if limit := marks.pop("prey_limit", 0):
        need(effect.kind in ("strike", "ambush", "capture", "pin", "pierce", "malus"))
        need(effect.count or effect.kind in ("pierce", "pin"))
        rule.change(limit=need(not effect.limit and limit))
    if least := marks.pop("floor", 0):
        rule.change(least=need((effect.kind == "sap" or (effect.kind, effect.target) == ("malus", "each")) and least))
    if marks.pop("not_itself", False) and effect.kind != "revive":  # only the living bring others back
        rule.change(target=need(effect.target in ("each", "others") and "others"))
