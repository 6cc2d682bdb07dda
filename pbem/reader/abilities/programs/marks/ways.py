"""Marks that say where a unit goes, or passes."""

from dataclasses import replace

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs.rule import Rule, has
from pbem.world.abilities import Condition, ConditionKind
from pbem.world.units import VEHICLES, Kind

_SHIPS = (("sea_vehicle",), ("sea_vehicle", "unmanned"))


def ways(rule: Rule, bearer: Kind) -> None:
    marks, effect, conditions = rule.marks, rule.effect, rule.conditions
    if marks.pop("at_the_end", False) and effect.acts_on_the_way:  # where it will be once the order is carried out
        rule.conditions = conditions = [_at_the_goal(condition) for condition in conditions]
    if "departing" in effect.values and effect.kind != "no_upkeep":
        rule.change(values=tuple(v for v in need(effect.acts_on_the_way and effect.values) if v != "departing"))
    moves = effect.kind in ("walk", "follow", "compact") or (
        effect.kind == "bonus" and effect.factor in ("move", "transport")
    )
    if moves and "solo" in marks and has(conditions, "home"):  # "ma solo nel mio territorio"
        conditions.append(Condition("route", ("home",)))
    if marks.pop("taken_aboard", False):
        need(bearer in VEHICLES and effect.kind in ("immune", "survive") and effect.target in ("each", "others"))
        rule.change(values=(*rule.effect.values, "to_bearer"))
    if marks.pop("from_above", False):
        way = need(next((c for c in conditions if c.kind == "passes" and c.values[0] == "enemy_land"), None))
        conditions.remove(need(effect.kind == "bonus" and not way.negated and way))
        rule.change(values=(*effect.values, *way.values[1:]))
    is_afloat = not marks.pop("only_there", False) and bearer is Kind.SEA_VEHICLE  # then it lies off the coast
    if effect.kind == "no_yard" and effect.target == "others" and (is_afloat or has(conditions, "near")):
        rule.change(values=(*effect.values, "near"))
    if marks.pop("boarding", False):  # at sea, cargo is met only with its ship
        ship = need(next((c for c in conditions if c.kind == "meets" and c.values in _SHIPS), None))
        rule.conditions = conditions = [c for c in conditions if c != ship or "unmanned" in c.values]
    if marks.pop("escorted", False):
        rule.conditions = [c for c in conditions if (c.kind, c.values) != ("alongside", effect.values)]
    if (
        "homeward" in marks and effect.kind in ("immune", "survive") and "same_ward" not in marks
    ):  # only an invader has a zone to go back to
        conditions.append(Condition("attacking"))


def shores(rule: Rule, bearer: Kind) -> None:
    """In "sulla terraferma, ma solo nelle zone costiere", the place is what is crossed and no condition."""
    effect, near_land = rule.effect, Condition("near", ("coast",))
    if effect.kind == "cross" and near_land in rule.conditions and "sea" in effect.values:
        rule.conditions.remove(near_land)
        rule.change(values=(*effect.values, "inshore"))
    if rule.marks.pop("ashore", False):
        named = [c for c in rule.conditions if c.kind in ("terrain", "route") and not c.negated]
        rule.conditions = [c for c in rule.conditions if c not in named]
        rule.change(values=named[0].values if named else effect.values)
    if rule.marks.pop("si_ferma", False):
        rule.change(count=need(effect.kind == "cross" and effect.count < 2 and 1))
        rule.conditions.append(Condition("target_terrain", rule.effect.values))


def _at_the_goal(condition: Condition) -> Condition:
    need(condition.kind not in ("near", "enemy_land", "allied_land", "shared_land", "zone", "region", "alone"))
    if condition.kind == "home":
        return replace(condition, kind="target_has", values=("home",))
    goals: dict[ConditionKind, ConditionKind] = {"terrain": "target_terrain", "alongside": "target_has"}
    return replace(condition, kind=goals.get(condition.kind, condition.kind))
