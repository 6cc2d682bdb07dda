"""Which conditions the several effects of one text have in common."""

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.conditions import denied
from pbem.reader.abilities.programs.deeds import (
    ROLES,
    THREATS,
    Deed,
    Options,
    conditions_of,
)
from pbem.reader.abilities.programs.rule import OUTCOMES
from pbem.world.abilities import DRAWBACKS, Condition, Effect

_MIRRORS = (
    {"attacking", "defending"},
    {"won", "lost"},
    {"home", "enemy_land"},
    {"home", "region"},
    {"attacks_from", "attacked_from"},
)


def share_conditions(deeds: list[Deed]) -> None:
    """One condition before several effects is for them all. Where each has its own, they must be told as opposites."""
    if len(deeds) < 2:
        return
    rations = [group for deed in deeds for group in (*deed.before, *deed.after) if _is_shared(group)]
    rations += [[[c]] for deed in deeds for c in deed.own if _is_shared([[c]])]
    for deed in deeds:
        deed.before = [group for group in deed.before if not _is_shared(group)]
        deed.after = [group for group in deed.after if not _is_shared(group)]
        deed.own = [c for c in deed.own if not _is_shared([[c]])]
    model = deeds[0]
    for deed in deeds[1:]:
        if deed.marks.pop("otherwise", False):  # "+2 contro le città, -1 contro il resto"
            first, (change, *_) = conditions_of(deeds[0]), deed.effects
            need(deed is deeds[1] and {change.kind, deeds[0].effects[0].kind} <= {"bonus", "weakness"})
            need(all(len(group) == 1 for group in (*deeds[0].before, *deeds[0].after)))
            deed.own += [*denied([c for c in first if c.kind not in ROLES] or first)]
            deed.own += [c for c in first if c.kind in ROLES and len(first) > 1]
            continue
        is_an_alternative = any(
            _are_opposites(one, other) for one in conditions_of(deed) for other in conditions_of(deeds[0])
        )
        _share(deeds[0] if is_an_alternative else model, deed)
        model = deed if is_an_alternative else model  # what follows the second of two cases is for that one
    for deed in deeds:
        deed.before = [*deed.before, *rations]


def _is_shared(group: Options) -> bool:
    return len(group) == 1 and all(condition.kind in ("every", "times") for condition in group[0])


def _share(first: Deed, deed: Deed) -> None:
    mine, theirs = conditions_of(deed), conditions_of(first)
    is_a_cost = all(effect.kind in DRAWBACKS for effect in deed.effects)
    is_bare = deed.effects == [Effect("immune")] and {c.kind for c in mine} <= {*ROLES}
    need(not (is_bare and deed.opens_a_sentence))  # "Le speciali hanno la bussola, quindi sono immuni"
    if any(_are_opposites(one, other) for one in mine for other in theirs):
        shared = [c for group in first.before if len(group) == 1 for c in group[0]]
        if any(c.kind == "die" for c in mine):  # "a ogni colpo, con 6 +2 e con 1 esplode"
            shared += [c for c in first.own if c.kind in ROLES]
        deed.before.append([[c for c in shared if not any(_are_opposites(c, other) for other in mine)]])
    elif all(effect.kind in ("tire", "wear", "expend") for effect in deed.effects) and {c.kind for c in mine} <= {
        "attacking",
        "firing",
    }:
        deed.marks["after_use"] = True
        first.own += mine
        deed.own, deed.before, deed.after = [], [], []
    elif deed.after and not (deed.before or first.after) and deed.links & {"e", "ma"} and (first.before or first.own):
        deed.before = list(first.before)  # "se attaccano un porto hanno +2, e incassano 50§ se vincono"
    elif deed.after and first.after and not (deed.before or first.before) and deed.links == {","}:
        pass  # "+1 se sbarcano, +2 se c'è un porto"
    elif _is_an_upshot(deed) and not any(c.kind in OUTCOMES for c in theirs):
        deed.before = [*first.before, *first.after, [first.own], *deed.before]
    elif deed.before or deed.after:
        if not deed.opens_a_sentence or not (theirs or deed.before):
            need(
                not (first.before or first.after or deed.before)
                and "e" in deed.links
                and {c.kind for c in theirs} <= {*ROLES}
            )
            first.after = list(deed.after)
    elif not theirs and deed.links & {"e", ","} == {"e"} and not is_a_cost:
        mine = [c for c in mine if c.kind not in OUTCOMES or first.effects != [Effect("immune")]]
        is_apart = deed.effects[0].kind == "immune"  # its threat says nothing of the other effect
        first.own = [
            c for c in mine if c.kind not in ROLES and not (is_apart and c.kind in THREATS)
        ]  # "+1 di attacco e +1 di movimento nel deserto"
    else:
        need(is_a_cost or "in_quel_turno" in deed.marks or (not first.after and ("." not in deed.links or not theirs)))
        told = [c for c in first.own if c.kind not in ROLES or (is_a_cost and not mine)]
        if first.effects[0].kind == "immune" and deed.effects[0].kind not in ("immune", "survive") and not is_a_cost:
            told = [c for c in told if c.kind not in THREATS]  # "immuni alle armi e vincono i pareggi"
        if first.effects[0].kind in ("immune", "survive"):  # "invece di morire" is of the rescue alone
            told = [c for c in told if c.kind != "destroyed"]
        if deed.effects[0].kind == "weakness" and any(c.kind not in ROLES for c in mine):
            told = []  # "+2 contro le navi, ma -1 contro gli aerei" are two cases
        deed.before = [*first.before, *first.after, [told]]


def _is_an_upshot(deed: Deed) -> bool:
    """As in "contro le mura fa +2, e se l'attacco riesce ne abbatte una"."""
    asked = {c.kind for group in deed.before for option in group for c in option} - {*ROLES}
    return bool(asked) and asked <= {*OUTCOMES} and not (deed.after or deed.opens_a_sentence)


def _are_opposites(one: Condition, other: Condition) -> bool:
    if one.kind == other.kind and one.negated != other.negated and one.values and other.values:
        return not {*one.values}.isdisjoint(other.values)
    return one != other if one.kind == other.kind else {one.kind, other.kind} in _MIRRORS
