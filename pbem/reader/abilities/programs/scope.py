"""Which conditions and marks of a text belong to which of its effects."""

from collections.abc import Sequence
from itertools import pairwise, product, takewhile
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
from pbem.reader.abilities.programs.sharing import share_conditions
from pbem.reader.abilities.sentences.context import Part
from pbem.world.abilities import DRAWBACKS, NEW_UNITS, Condition, Effect

_MOST_ALTERNATIVES = 4


def rules_of(parts: Sequence[Part]) -> list[Rule]:
    deeds = _with_the_sacrifice_last(_deeds(parts))
    _price_the_toll(deeds)
    first = deeds[0]
    gains = [deed for deed in deeds[1:] if deed.effects[0].kind not in DRAWBACKS and not deed.before]
    need(not (gains and "tie" in first.marks))  # "se pareggiano vincono, e il nemico..." is only for a tie
    need(not (gains and "reborn" in first.marks and not conditions_of(first)))  # "si smonta e si rimonta:"
    is_a_way = first.effects[0].acts_on_the_way and first.effects[0].target != "others" and not conditions_of(first)
    need(not (is_a_way and any("in_quel_turno" in deed.marks for deed in gains)))  # it is only for a turn of use
    if not (first.before or first.after) and all(c.kind in ROLES for c in first.own):
        first.before = [[part.said.marks["hinted"]] for part in parts if "hinted" in part.said.marks]
    _share_the_turns(deeds)
    share_conditions(deeds)
    rules = []
    for deed in deeds:
        ways = list(product(*deed.before, *deed.after))
        need(len(ways) <= _MOST_ALTERNATIVES)
        if deed.marks.get("inverted") and deed.before and (threats := [c for c in deed.own if c.kind not in ROLES]):
            del deed.marks["inverted"]  # "in mare è colpito solo da..." denies the threat, and not the place
            deed.own = denied(threats)
        if deed.marks.get("inverted") and len(ways) > 1:  # "solo se A o B" is for neither A nor B
            del deed.marks["inverted"]
            ways = [tuple(denied([*deed.own, *(c for group in way for c in group)]) for way in ways)]
            deed.own = []
        for effect, way in product(deed.effects, ways):
            rules.append(Rule(effect, [*deed.own, *(c for group in way for c in group)], dict(deed.marks)))
    return rules


def _with_the_sacrifice_last(deeds: list[Deed]) -> list[Deed]:
    """ "Posso sacrificarli per distruggere una difesa" is "distruggono una difesa, e poi sono perduti"."""
    first, *others = deeds
    if not (first.marks.pop("sacrifice", False) and others and first.effects == [Effect("expend")]):
        return deeds
    gain = others[0]
    gain.marks.pop("bought", None)
    gain.own, gain.before = (
        [c for c in (*first.own, *gain.own) if c.kind != "destroyed"],
        [*first.before, *first.after, *gain.before],
    )
    add_marks(gain.marks, first.marks)
    is_said_again = others[-1].effects == first.effects
    return others if is_said_again else [*others, Deed(first.effects, [], {}, frozenset({"poi"}))]


def _share_the_turns(deeds: list[Deed]) -> None:
    """In "per 2 turni il porto è chiuso e non rende", the turns are for both."""
    for one, other in pairwise(deeds):
        are_lasting = all(effect.kind in ("ground", "shut", "blight", "pin") for effect in one.effects + other.effects)
        timed = [deed for deed in (one, other) if deed.marks.keys() & {"span", "next_turn", "through_next"}]
        if are_lasting and "e" in other.links and len(timed) == 1 and "span" in timed[0].marks:
            one.marks["span"] = other.marks["span"] = timed[0].marks["span"]
        are_figures = all(effect.kind == "bonus" for effect in one.effects + other.effects)
        if are_figures and "e" in other.links and "next_turn" in one.marks and not other.before:
            other.marks["next_turn"] = True


def _price_the_toll(deeds: list[Deed]) -> None:
    """In "deve pagarmi 100§, altrimenti l'attacco è annullato", the second effect is for one that cannot pay."""
    for toll, refusal in pairwise(deeds):
        if refusal.marks.pop("se_non_paga", False):
            (due,) = need(len(toll.effects) == 1 and toll.effects)
            need(
                due.kind == "plunder" and due.amount and not due.least and refusal.effects[0].kind in ("repel", "delay")
            )
            refusal.links = frozenset({"e"})
            refusal.own.append(Condition("insolvent", ("each",) * bool(due.per), due.amount))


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
            if name
            not in ("role", "story", "hides", "hinted", "unless", "turns", "past_turns", "as_usual", "opening_span")
        }
        if said.effects:
            is_of_a_start = bool(deeds) and deeds[0].effects[0].kind == "no_yard" and said.effects[0].kind == "weakness"
            deed = Deed(list(said.effects), list(said.conditions), marks | told, part.links, waiting)
            if deeds and deed.marks.get("in_quel_caso") and not (_is_a_toll(said.effects) or is_of_a_start):
                is_a_long_shot = [(e.kind, e.factor) for e in deeds[0].effects] == [("bonus", "range")]
                need(is_a_long_shot and said.effects[0].kind == "weakness")
                deed.own.append(Condition("distance", ("beyond",)))
            if deeds and deed.marks.get("next_turn"):
                deed.effects = [_as_a_toll(effect) for effect in deed.effects]
            deed.opens_a_sentence = any("." in earlier.links for earlier in parts[last_effect + 1 : index + 1])
            last_effect = index
            waiting, marks = [], {}
            if len(deeds) == 1 and is_a_heading(deeds[0], deed, [earlier.links for earlier in parts[: index + 1]]):
                deeds.pop()
            if not (deeds and merged(deeds[-1], deed)):
                need(not (deeds and "o" in part.links and _is_a_free_choice(deeds[-1], deed)))
                need(not (deeds and ":" in part.links and only_announces(deeds[-1], deed)))
                deeds.append(deed)
            continue
        if "as_usual" in said.marks and [c.kind for c in said.conditions] == ["die"]:
            continue  # the faces on which nothing happens
        if "as_usual" in said.marks and deeds and _is_the_other_turn(said.conditions, conditions_of(deeds[-1])):
            continue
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
        need(leads or not _is_adrift(parts, index, deeds[-1]))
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


def _is_adrift(parts: Sequence[Part], index: int, deed: Deed) -> bool:
    """Words with no verb that are no condition: where a unit is born, or the turns of some story."""
    part, first = parts[index], parts[index].phrases[:1]
    if not first or any(phrase.verb for phrase in part.phrases) or part.links & {"se", "ma", "e", "o"}:
        return False
    if first[0].head == "span":
        return parts[index - 1].kind == "story" and "." not in part.links
    if (first[0].prep == "senza" or first[0].head == "vuoto") and "reborn" in deed.marks:
        return True
    is_a_seat = first[0].prep == "in" and first[0].head == "units" and bool(part.said.conditions)
    return is_a_seat and deed.effects[0].kind in ("spawn", "teleport")


def _is_a_free_choice(one: Deed, other: Deed) -> bool:
    """In "mi paga 50§ oppure aspetta", the engine cannot tell which."""
    is_told_apart = all(any(c.kind not in (*ROLES, "enemy") for c in conditions_of(deed)) for deed in (one, other))
    return not (is_told_apart or other.before or other.effects[0].kind in ("bar", "repel"))


def _is_the_other_turn(told: list[Condition], earlier: list[Condition]) -> bool:
    return [c.kind for c in told] == ["turn"] and any(c.kind == "turn" and c != told[0] for c in earlier)


def _as_a_toll(effect: Effect) -> Effect:
    """In "+2, ma il turno dopo -1", the weakness is left by each use."""
    is_of_strength = effect.kind == "weakness" and effect.factor == "attack"
    return Effect("tire", amount=effect.amount, percent=effect.percent) if is_of_strength else effect


def _is_a_toll(effects: list[Effect]) -> bool:
    """It follows every use, so that "in quel caso" goes without saying."""
    return all(effect.kind in ("tire", "wear", "expend") for effect in effects)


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
    is_its_own = any(c.kind == "moved" and c.negated for c in second)
    need(is_its_own or not later < earlier)  # "dalla costa verso il mare o verso un'isola" may leave more unsaid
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
        picking = [deed for deed in deeds if any(map(_picks, deed.effects))]
        return need(picking)[-1]
    bonuses = [deed for deed in deeds if any(effect.kind == "bonus" for effect in deed.effects)]
    return bonuses[-1] if marks.keys() & {"cap", "most_gain"} and bonuses else deeds[-1]


def _picks(effect: Effect) -> bool:
    return effect.kind not in DRAWBACKS and bool(effect.count or effect.kind == "mimic" or "retreat" in effect.values)
