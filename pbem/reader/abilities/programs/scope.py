"""Which conditions and marks of a text belong to which of its effects."""

from collections.abc import Sequence
from itertools import product, takewhile
from typing import Any

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.conditions import denied
from pbem.reader.abilities.programs.deeds import (
    ROLES,
    Deed,
    Options,
    add_marks,
    conditions_of,
    is_a_heading,
    merged,
    only_announces,
)
from pbem.reader.abilities.programs.rule import Rule
from pbem.reader.abilities.sentences.context import Part
from pbem.world.abilities import DRAWBACKS, NEW_UNITS, Condition, Effect

_MIRRORS = ({"attacking", "defending"}, {"won", "lost"}, {"home", "enemy_land"}, {"attacks_from", "attacked_from"})
_MOST_ALTERNATIVES = 4


def rules_of(parts: Sequence[Part]) -> list[Rule]:
    deeds = _deeds(parts)
    first = deeds[0]
    if not (first.before or first.after) and all(c.kind in ROLES for c in first.own):
        first.before = [[part.said.marks["hinted"]] for part in parts if "hinted" in part.said.marks]
    share_conditions(deeds)
    rules = []
    for deed in deeds:
        ways = list(product(*deed.before, *deed.after))
        need(len(ways) <= _MOST_ALTERNATIVES)
        if deed.marks.get("inverted") and len(ways) > 1:  # "solo se A o B" is for neither A nor B
            del deed.marks["inverted"]
            ways = [tuple(denied([*deed.own, *(c for group in way for c in group)]) for way in ways)]
            deed.own = []
        for effect, way in product(deed.effects, ways):
            rules.append(Rule(effect, [*deed.own, *(c for group in way for c in group)], dict(deed.marks)))
    return rules


def _deeds(parts: Sequence[Part]) -> list[Deed]:
    deeds: list[Deed] = []
    waiting: list[Options] = []
    marks: dict[str, Any] = {}
    last_effect = 0
    for index, part in enumerate(parts):
        said = part.said
        told = {
            name: value
            for name, value in said.marks.items()
            if name not in ("role", "story", "hides", "hinted", "unless", "turns", "past_turns", "as_usual")
        }
        if said.effects:
            need(not (deeds and (marks | told).get("in_quel_caso")) or _is_a_toll(said.effects))
            deed = Deed(list(said.effects), list(said.conditions), marks | told, part.links, waiting)
            if deeds and deed.marks.get("next_turn"):
                deed.effects = [_as_a_toll(effect) for effect in deed.effects]
            deed.opens_a_sentence = any("." in earlier.links for earlier in parts[last_effect + 1 : index + 1])
            last_effect = index
            waiting, marks = [], {}
            if len(deeds) == 1 and is_a_heading(deeds[0], deed, [earlier.links for earlier in parts[: index + 1]]):
                deeds.pop()
            if not (deeds and merged(deeds[-1], deed)):
                need(not (deeds and ":" in part.links and only_announces(deeds[-1], deed)))
                deeds.append(deed)
            continue
        if "as_usual" in said.marks and [c.kind for c in said.conditions] == ["die"]:
            continue  # the faces on which nothing happens
        # In "ma nell'entroterra niente bonus", the place says when the effect does not act.
        need(
            not (
                "as_usual" in said.marks
                and deeds
                and parts[index - 1].kind != "effect"
                and _follows_a_condition(parts, index)
            )
        )
        if "o" in part.links and told.get("next_door") == "near" and not said.conditions:
            _or_next_door(need(waiting or need(deeds)[-1].after)[-1])
            continue
        leads = not deeds or bool(waiting) or _leads(parts, index)
        owner = _owner_of(told, deeds) if not leads else None
        add_marks(owner.marks if owner else marks, told)
        need(not (said.conditions and "as_usual" in said.marks))
        if said.conditions:
            groups = waiting if leads else deeds[-1].after
            if ("o" in part.links and "unless" not in said.marks) or (
                "sia" in parts[index - 1].links and part.links & {"che", "sia"}
            ):
                groups = groups or _set_apart(need(deeds)[-1])
                groups[-1].append(_alternative(groups[-1][0], said.conditions))
            else:
                groups.append([list(said.conditions)])
    need(deeds and not waiting)
    add_marks(deeds[-1].marks, marks)
    return deeds


def _as_a_toll(effect: Effect) -> Effect:
    """In "+2, ma il turno dopo -1", the weakness is left by each use."""
    is_of_strength = effect.kind == "weakness" and effect.factor == "attack"
    return Effect("tire", amount=effect.amount, percent=effect.percent) if is_of_strength else effect


def _is_a_toll(effects: list[Effect]) -> bool:
    """It follows every use, so that "in quel caso" goes without saying."""
    return all(effect.kind in ("tire", "expend") for effect in effects)


def _follows_a_condition(parts: Sequence[Part], index: int) -> bool:
    """One that was told after the last effect, and opened a clause of its own."""
    since = takewhile(lambda part: not part.said.effects, reversed(parts[:index]))
    return any(part.said.conditions and part.links & {".", ",", "ma"} for part in since)


def _or_next_door(options: Options) -> None:
    """As in "su un campo o in una zona adiacente"."""
    spot, *more = options[0]
    need(not more and spot.kind in ("alongside", "terrain") and not spot.negated and spot.number < 2)
    options.append([Condition("near", spot.values)])


def _set_apart(deed: Deed) -> list[Options]:
    """In "+1 sulla costa o se sono in patria", the first alternative was told with the effect."""
    deed.after.append([need(deed.own)])
    deed.own = []
    return deed.after


def _alternative(first: list[Condition], second: list[Condition]) -> list[Condition]:
    """In "se attacca da nord o da una città", the second has the verb of the first."""
    roles = [c for c in first if c.kind in ("attacking", "defending") and len(first) > 1]
    earlier, later = ({c.kind for c in told} - {*ROLES, "moved"} for told in (first, second))
    need(not later < earlier)  # "dalla costa verso il mare o verso un'isola" may leave more unsaid
    has_own_verb = any(c.kind in ("attacking", "defending", "fighting", "moved") for c in second)
    return list(second) if has_own_verb else [*roles, *second]


def _leads(parts: Sequence[Part], index: int) -> bool:
    """Whether a condition between two effects belongs to the second."""
    part = parts[index]
    following = next((later for later in range(index + 1, len(parts)) if parts[later].said.effects), None)
    if following is None or "(" in part.links:
        return False
    between = [link for later in parts[index + 1 : following + 1] for link in later.links]
    if "." in between:
        return False
    if part.links & {".", ",", "e", "ma", "poi"}:
        return not (parts[following].links & {"e", "ma", "poi"} and parts[following - 1].kind != "story")
    return False


def _owner_of(marks: dict[str, Any], deeds: list[Deed]) -> Deed:
    makers = [deed for deed in deeds if any(effect.kind in NEW_UNITS for effect in deed.effects)]
    if "price" in marks and makers:
        return makers[-1]
    if "choice" in marks:
        picking = [deed for deed in deeds if any(effect.count or effect.kind == "mimic" for effect in deed.effects)]
        return need(picking)[-1]
    bonuses = [deed for deed in deeds if any(effect.kind == "bonus" for effect in deed.effects)]
    return bonuses[-1] if marks.keys() & {"cap", "most_gain"} and bonuses else deeds[-1]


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
    for deed in deeds[1:]:
        _share(deeds[0], deed)
    for deed in deeds:
        deed.before = [*deed.before, *rations]


def _is_shared(group: Options) -> bool:
    return len(group) == 1 and all(condition.kind in ("every", "times") for condition in group[0])


def _share(first: Deed, deed: Deed) -> None:
    mine, theirs = conditions_of(deed), conditions_of(first)
    is_a_cost = all(effect.kind in DRAWBACKS for effect in deed.effects)
    if any(_are_opposites(one, other) for one in mine for other in theirs):
        shared = [c for group in first.before if len(group) == 1 for c in group[0]]
        if any(c.kind == "die" for c in mine):  # "a ogni colpo, con 6 +2 e con 1 esplode"
            shared += [c for c in first.own if c.kind in ROLES]
        deed.before.append([[c for c in shared if not any(_are_opposites(c, other) for other in mine)]])
    elif all(effect.kind in ("tire", "expend") for effect in deed.effects) and {c.kind for c in mine} <= {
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
    elif deed.before or deed.after:
        if not deed.opens_a_sentence or not (theirs or deed.before):
            need(
                not (first.before or first.after or deed.before)
                and "e" in deed.links
                and {c.kind for c in theirs} <= {*ROLES}
            )
            first.after = list(deed.after)
    elif not theirs and "e" in deed.links and not is_a_cost:
        first.own = [c for c in mine if c.kind not in ROLES]  # "+1 di attacco e +1 di movimento nel deserto"
    else:
        need(is_a_cost or (not first.after and ("." not in deed.links or not theirs)))
        told = [c for c in first.own if c.kind not in ROLES or (is_a_cost and not mine)]
        deed.before = [*first.before, *first.after, [told]]


def _are_opposites(one: Condition, other: Condition) -> bool:
    return one != other if one.kind == other.kind else {one.kind, other.kind} in _MIRRORS
