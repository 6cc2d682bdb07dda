"""The effects of one clause, and when two clauses tell a single one."""

from dataclasses import dataclass, field, replace
from typing import Any

from pbem.reader.abilities.clauses.clause import need
from pbem.world.abilities import Condition, Effect

ROLES = ("attacking", "defending", "fighting")
THREATS = ("enemy", "attacked_from", "fired_from", "enemy_factor_above", "enemy_factor_below")
Options = list[list[Condition]]  # any one of them will do


@dataclass(slots=True)
class Deed:
    """The effects of one clause, and the conditions told before and after it."""

    effects: list[Effect]
    own: list[Condition]
    marks: dict[str, Any]
    links: frozenset[str]
    before: list[Options] = field(default_factory=list)
    after: list[Options] = field(default_factory=list)
    opens_a_sentence: bool = False


def conditions_of(deed: Deed) -> list[Condition]:
    return [*deed.own, *(c for group in (*deed.before, *deed.after) for option in group for c in option)]


def add_marks(marks: dict[str, Any], more: dict[str, Any]) -> None:
    for name, value in more.items():
        if name == "except":
            marks[name] = (*marks.get(name, ()), *value)
        elif name != "cap" or value or name not in marks:
            need(marks.setdefault(name, value) == value or (name == "cap" and not marks[name]))
            marks[name] = value


def is_a_heading(first: Deed, second: Deed, between: list[frozenset[str]]) -> bool:
    """In "Indistruttibile. Se perde non muore", the first word only names what follows."""
    if (
        "." in second.links or second.opens_a_sentence or any(":" in links for links in between)
    ):  # "Si riproducono! Ogni 3 turni ne nasce uno"
        is_a_title = first.effects == [Effect("spawn", count=1)] and not (
            conditions_of(first) or first.marks.keys() - {"reborn"}
        )
        if is_a_title and second.effects[0].kind == "spawn":
            return True
    is_bare = first.effects in ([Effect("immune")], [Effect("repel")]) and {*conditions_of(first)} <= {
        Condition("defending")
    }
    is_said_again = second.effects[0].kind in ("immune", "survive", "malus", "repel") and not second.links & {"e", "ma"}
    return is_bare and (is_said_again or any(":" in links for links in between)) and bool(conditions_of(second))


def only_announces(first: Deed, second: Deed) -> bool:
    """In "respingono gli sbarchi: +2 contro chi viene dal mare", the figure is all that the first clause means."""
    has_a_size = any(effect.amount or effect.percent % 100 or effect.kind == "bonus" for effect in first.effects)
    return not (has_a_size or "sacrifice" in first.marks) and any(
        effect.kind in ("bonus", "malus") and effect.amount for effect in second.effects
    )


def merged(first: Deed, second: Deed) -> bool:
    """The second clause may only say the same again, or finish what the first began."""
    is_spelled_out = ":" in second.links and not (second.before or second.marks.keys() & {"span", "next_turn"})
    if is_spelled_out and [e.kind for e in first.effects] == ["ground", "shut"] and second.effects == first.effects[:1]:
        first.effects = second.effects  # "lo mettono fuori uso: da lì non parte niente"
        return True
    if len(first.effects) != 1 or len(second.effects) != 1 or second.before:
        return False
    if "sacrifice" in first.marks and second.effects[0].kind != "expend":
        return False
    has_a_threat = first.effects == [Effect("immune")] and any(c.kind in THREATS for c in first.own)
    if has_a_threat and second.effects == first.effects and "e" in second.links:
        return False  # "immuni alle armi, e non muoiono quando perdono" are two cases
    effect = _as_one(first.effects[0], second.effects[0], second)
    if effect is None:
        return False
    first.effects, first.own = [effect], [*first.own, *second.own]
    add_marks(first.marks, second.marks)
    return True


def _as_one(one: Effect, other: Effect, second: Deed) -> Effect | None:
    kinds = (one.kind, other.kind)
    if {*kinds} <= {"immune", "survive", "shuttle"} and kinds != ("shuttle", "shuttle"):
        ward = one if one.target != "self" or "same_ward" in second.marks else other
        if other.target != "self" and one.target != other.target:
            return None
        flees = any("retreat" in effect.values or effect.kind == "shuttle" for effect in (one, other))
        told = (*ward.values, *(value for value in other.values if value == "to_capital"), *["retreat"] * flees)
        values = tuple(dict.fromkeys(told))
        return replace(ward, kind="survive" if flees else "immune", values=values, origins=other.origins or one.origins)
    if one.kind == "expend" and other.kind in ("strike", "scorch") and not second.links & {"ma", "poi", "."}:
        second.marks["exploded"] = True
        return other
    if "same_ward" in second.marks:
        return (
            replace(other, values=(*one.values, *other.values), count=one.count, target="each")
            if need(one.kind == "revive")
            else None
        )
    if kinds == ("immune", "spawn") and "reborn" in second.marks and one.target == "self":
        second.marks["unharmed"] = True  # "non muoiono, ma riappaiono nella capitale"
        return other
    if kinds == ("revive", "spawn") and second.marks.pop("reborn", False) and "near" not in other.values:
        return replace(one, origins=other.values or other.origins)  # "recupera un caduto e lo riporta in vita"
    if kinds == ("spawn", "spawn") and one == Effect("spawn", count=1):
        return other  # "si sdoppiano creando una truppa"
    if kinds == ("spawn", "bonus") and second.links & {"(", ","} and other.factor and other.limit == other.amount:
        return replace(one, factors=(*one.factors, (other.factor, other.amount)))  # "una truppa (attacco 1)"
    if kinds == ("spawn", "weakness") and second.links <= {",", "e", "ma"} and other.factor == "attack":
        return replace(one, least=need(not second.own and other.amount))  # "rinasce, con 1 punto in meno"
    if kinds in (("intercept", "bar"), ("intercept", "halt")):
        return other  # "lo intercetta e lo costringe a tornare indietro"
    if kinds == ("lurk", "bonus"):  # "la truppa esce il turno dopo e attacca con +1"
        second.own = [c for c in second.own if c.kind != "attacking"]
        return replace(one, amount=need(other.target == "cargo" and not other.limit and other.amount))
    if kinds == ("rush", "support") and other.percent == 100:
        return one  # "accorrono e sommano il loro valore alla difesa"
    if kinds == ("reflect", "reflect") and one.percent == 100 and not second.own:
        second.marks.pop("if_fire", None)
        return other  # "il colpo rimbalza e metà torna indietro"
    if kinds == ("scorch", "keep"):  # "bruciano i campi, che quindi non passano al nemico"
        second.marks.pop("if_partly")
        return one
    if kinds == ("scorch", "expend") or (kinds == ("strike", "expend") and "che" in second.links):
        return one  # "il nemico non prende le strutture: vengono distrutte", "spiana la strada, che viene eliminata"
    if kinds == ("scorch", "income") and second.marks.pop("refund", False):  # "e recupero un quarto del loro costo"
        return replace(one, percent=other.percent)
    if kinds == ("expend", "expend") and not second.own:
        return one
    need(other.kind != "expend" or not second.links & {":", "quindi", "che"})
    if kinds in (("tire", "weakness"), ("weakness", "tire")) and 100 in (one.percent, other.percent) and not second.own:
        return one if one.kind == "weakness" else other  # "si inceppa e non spara"
    if kinds == ("revive", "capture") or (kinds == ("capture", "capture") and other.values in ((), one.values)):
        second.marks.pop("alive", None)
        return replace(one, kind="capture")
    if one.kind == "immune" and other.kind == "lost_first" and one.target != "self":
        return other
    if one.kind != other.kind:
        return None
    if one.kind in ("pin", "tire"):
        return (
            replace(one, factor=one.factor if one.factor == other.factor else None)
            if one.values == other.values
            else None
        )
    if one.kind == "bonus" and other.limit and not one.limit and not second.own and not second.links & {"e", "ma", "."}:
        return replace(one, limit=other.limit) if other.factor in (one.factor, "attack") else None
    if one.kind in ("repel", "cross", "pierce", "no_yard", "blight", "scorch") and one.values in ((), other.values):
        return other
    return one if one == other and not second.own else None
