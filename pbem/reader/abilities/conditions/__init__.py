"""Clauses that say when: one reading for each kind of verb."""

from collections.abc import Callable
from itertools import pairwise

from pbem.reader.abilities.clauses.circumstances import read_the_rest
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.logic import as_past, negated, without_implied
from pbem.reader.abilities.clauses.parties import (
    is_own_zone,
)
from pbem.reader.abilities.conditions import attacks, outcomes, presence, states, travel
from pbem.reader.abilities.text.pieces import word_tuple
from pbem.reader.abilities.text.words import Verb
from pbem.world.abilities import Condition

Reading = Callable[[Clause], None]


def as_condition(clause: Clause, reading: Reading) -> None:
    need(
        clause.verb.modal in ("", "prova")
        or (clause.verb.modal == "fa" and reading is travel.carries)
        or (clause.verb.modal == "puo" and _succeeds(clause))
        or (clause.verb.modal == "deve" and (reading is outcomes.falls or clause.verb.tense == "unreal"))
        or is_a_proviso(clause.verb)
    )
    need(not _is_a_trait_of_others(clause))
    reading(clause)
    clause.take("place", "in", lambda p: is_own_zone(p) and "here" in p)
    nobody = "nobody" in clause.said.marks
    read_the_rest(clause)
    said = clause.said
    if clause.verb.negated or nobody:
        said.conditions = denied(said.conditions)
    need(clause.verb.modal != "mai")
    need(
        said.conditions or said.marks.keys() - {"solo", "turns", "past_turns"} or not clause.verb.key
    )  # or else something was dropped
    _in_the_past(clause)


def is_a_proviso(verb: Verb) -> bool:
    """ "Deve essere vuoto" is "se è vuoto"."""
    return verb.modal == "deve" and verb.key in ("essere", "ha", "esiste") and not (verb.negated or verb.passive)


def _is_a_trait_of_others(clause: Clause) -> bool:
    """As the participle is in "contro gli aerei parcheggiati"."""
    before = next((before for before, phrase in pairwise(clause.phrases) if phrase.verb), None)
    return clause.verb.tense == "participle" and before is not None and before.head == "units" and bool(before.prep)


def _succeeds(clause: Clause) -> bool:
    """ "Se riescono a entrare" is "se entrano"."""
    return any(phrase.verb and phrase.shown.lower().startswith(word_tuple("succeeding")) for phrase in clause.phrases)


def denied(conditions: list[Condition]) -> list[Condition]:
    """One that does not attack at home may be attacking elsewhere, so only a single condition has an opposite."""
    rations = [condition for condition in conditions if condition.is_ration or condition.kind == "turn"]
    plain = without_implied(condition for condition in conditions if condition not in rations) or rations
    if len(plain) == 2 and Condition("defending") in plain and Condition("many_sides") in plain:
        return [Condition("defending"), Condition("many_sides", negated=True), *rations]
    need(len(plain) == 1)
    return [need(negated(plain[0])), *(ration for ration in rations if ration not in plain)]


def _in_the_past(clause: Clause) -> None:
    marks, conditions = clause.said.marks, without_implied(clause.said.conditions)
    if clause.lasts and clause.verb.negated and not marks.keys() & {"span", "past"}:
        marks["span"] = clause.lasts
    if "span" in marks and (clause.lasts or clause.phrases[0].head == "span"):
        marks["opening_span"] = marks["span"]
    lasted, turns = (
        "span" in marks or "after" in marks,
        marks.pop("span", 0) or marks.pop("after", 0) or marks.pop("past", 0),
    )
    if marks.pop("this_turn", False):  # "per tutto il turno"
        return None
    if not turns and clause.past and clause.verb.negated:  # "se nel turno prima non ha sparato né si è mossa"
        turns = clause.past
    if turns and not lasted:
        marks["past_turns"] = turns
    is_idle = clause.verb.tense == "without" or (clause.verb.negated and clause.counts_turns)
    if not turns and is_idle:  # "fermi per due turni senza combattere"
        turns = marks.get("turns") or clause.turns
        lasted = bool(turns)
    rations = [condition for condition in conditions if condition.is_ration]
    conditions = [condition for condition in conditions if not condition.is_ration] if turns else conditions
    if lasted and turns:
        marks["turns"] = turns
    if not turns and clause.verb.perfect and clause.verb.negated:
        marks["so_far"] = True
    if not turns and Condition("same_target") in conditions:  # "la stessa zona" as another unit, or as before?
        clause.said.conditions = need(
            Condition("many_sides") in conditions and [Condition("attacking"), Condition("many_sides")]
        )
    if not conditions:
        need(not (turns and rations))
        return clause.mark("span", turns) if need(lasted or not turns) and turns else None
    if not turns or (
        lasted
        and turns == 1
        and clause.verb.key in ("resta", "essere")
        and not any(as_past(condition) for condition in conditions)
    ):
        return None
    if Condition("same_target") in conditions:
        need(turns == (2 if lasted else 1))
        return None
    if not lasted and turns == 1 and "owner_attacked" in marks:
        clause.said.conditions = need(conditions == [Condition("defending")] and [Condition("revenge")])
        return None
    if Condition("fighting", negated=True) in conditions:
        conditions.remove(Condition("fighting", negated=True))
        conditions += [Condition("attacking", negated=True), Condition("defending", negated=True)]
    past = [as_past(condition, turns, lasted=lasted) for condition in conditions]
    stays = lasted and Condition("moved", negated=True) in conditions  # then where it is, is where it was
    need(any(past) and (all(past) or stays))
    clause.said.conditions = [*(earlier or now for earlier, now in zip(past, conditions, strict=True)), *rations]
    if lasted:
        clause.mark("lasted")
    return None


CONDITIONS: tuple[Reading, ...] = (
    presence.adverbial,
    attacks.elsewhere_is_attacked,
    attacks.foe_passes,
    outcomes.holds_out,
    attacks.meets,
    attacks.betrays,
    travel.is_within,
    attacks.is_in_range,
    presence.builds_there,
    attacks.others_join,
    attacks.an_ally_joins,
    attacks.friends_join,
    attacks.attacks,
    attacks.is_attacked,
    attacks.rests,
    attacks.defends,
    attacks.fights,
    outcomes.land_changes_hands,
    outcomes.wins_by,
    outcomes.ends,
    outcomes.falls,
    outcomes.kills,
    travel.goes_between,
    travel.stays_at_home,
    travel.is_back_on_land,
    travel.cargo_is,
    travel.carries,
    travel.travels,
    outcomes.is_a_tie,
    presence.is_somewhere,
    presence.is_guarded,
    presence.there_is,
    presence.zone_is,
    states.prey_is_weak,
    states.owner_has,
    states.foe_is,
    states.pays,
)
