"""Some phrases as a condition, as an effect or as story: the context that follows, if they can be read so."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from pbem.reader.abilities.clauses.clause import Clause, NoFit, Said, need
from pbem.reader.abilities.clauses.parties import is_foe
from pbem.reader.abilities.conditions import CONDITIONS, as_condition, denied
from pbem.reader.abilities.effects import EFFECTS, as_effect
from pbem.reader.abilities.sentences.context import Context, Part
from pbem.reader.abilities.sentences.references import (
    antecedent_of,
    echoes,
    has_the_wrong_subject,
    other_subject,
    person_of,
    wordings,
)
from pbem.reader.abilities.sentences.standing import place_of_story
from pbem.reader.abilities.sentences.story import is_story, may_hide_a_when
from pbem.reader.abilities.sentences.stretches import IF, Span
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.abilities import DRAWBACKS, Condition

_PICKED = ("place", "blow", "battle", "dove_vuole", "lungo_la_rotta", "qui_o_attiguo")


def condition(context: Context, phrases: Sequence[Phrase], links: frozenset[str]) -> Context | None:
    if len(phrases) > 1 and phrases[0].head == "dopo" and phrases[1].verb:
        phrases = phrases[1:]
    goes_on = context.last == "condition" and bool(links & {"e", "o"})
    keeps_the_subject = context.last == "topic" or (goes_on and not links & IF)
    # "Tranne se A o B" is neither A nor B.
    is_excepted = "tranne_se" in links or (goes_on and context.last_mark("unless"))
    if is_excepted and goes_on and "o" not in links and "tranne_se" not in links:
        return None
    if goes_on and "o" in links and not is_excepted and _may_share_a_denial(context, phrases):
        return None
    told = wordings(context if keeps_the_subject else replace(context, topic=None), phrases, links - {"che"})
    others = other_subject(context, phrases) if links & IF or (goes_on and not context.topic) else None
    if others and is_foe(others):
        told = [[others, *wording] for wording in told[-1:]]
    for wording, reading in product(told, CONDITIONS):
        with suppress(NoFit):
            clause = Clause(wording, context.bearer, context.antecedent)
            clause.role = (keeps_the_subject and context.last_mark("role")) or clause.role
            is_perfect = clause.verb.perfect or (clause.verb.passive and "stat" in _shown(phrases))
            clause.past = context.last_mark("past_turns") if goes_on and is_perfect else 0
            clause.lasts = context.last_mark("opening_span") if goes_on and "e" in links else 0
            clause.counts_turns = "in_cui" in links
            is_of_those_turns = clause.counts_turns or (context.last == "condition" and not links & IF)
            is_of_those_turns |= bool(context.last == "effect" and not links and context.last_mark("gains"))
            if "," in links and context.parts and any(c.kind == "every" for c in context.parts[-1].said.conditions):
                is_of_those_turns = clause.counts_turns  # "ogni 4 turni, rinunciando ad attaccare, ..."
            clause.turns = context.last_mark("turns") if is_of_those_turns else 0
            as_condition(clause, reading)
            need(not others or is_foe(others) or all(_is_shared(c, others) for c in clause.said.conditions))
            if not clause.verb.key and context.last == "condition" and _is_about_foes(context):
                clause.said.conditions = [_as_the_enemys(c) for c in clause.said.conditions]
            if goes_on and clause.verb.negated and clause.said.marks.get("turns", 0) > 1 and not clause.lasts:
                # In "se non spara e non si muove per tre turni", the turns are most likely for both.
                need(context.last_mark("turns") or not any(c.negated for c in context.parts[-1].said.conditions))
            if "né" in links and not clause.verb.key:
                clause.said.conditions = denied(clause.said.conditions)
            if is_excepted:
                clause.mark("unless")
                clause.said.conditions = denied(clause.said.conditions)
            clause.said.marks["role"] = clause.role
            return _after(context, Part("condition", clause.said, links), 1, clause, _topic(clause, context))
    return None


def _is_about_foes(context: Context) -> bool:
    told = context.parts[-1].said.conditions
    return bool(context.topic and is_foe(context.topic)) or any(c.kind in ("enemy", "only_enemy") for c in told)


def _as_the_enemys(condition: Condition) -> Condition:
    """In "se gli invasori sono solo truppe, senza armi", it is they who have none."""
    return replace(condition, kind="enemy") if condition.kind == "alongside" and condition.negated else condition


def _may_share_a_denial(context: Context, phrases: Sequence[Phrase]) -> bool:
    """In "se non è in patria o sulla costa", no verb of its own tells whether the second is denied."""
    return not any(phrase.verb for phrase in phrases) and any(c.negated for c in context.parts[-1].said.conditions)


def _is_shared(condition: Condition, friends: Phrase) -> bool:
    """Whether what is asked of the unit holds of these friends just when it holds of it."""
    if condition.kind == "moved":
        return "aboard" in friends
    return condition.kind not in ("alone", "rested", "held_back", "new") and condition.values != ("namesake",)


def _topic(clause: Clause, context: Context) -> Phrase | None:
    """After a condition. An enemy that was the subject of an earlier clause is forgotten."""
    if not clause.verb.key or context.last == "topic" or (context.topic and not is_foe(context.topic)):
        return context.topic
    return clause.subject if clause.subject and is_foe(clause.subject) else None


def effect(context: Context, span: Span) -> Context | None:
    for wording, reading in product(
        wordings(context, span.phrases, span.links) + echoes(context, span.phrases, span.links), EFFECTS
    ):
        with suppress(NoFit):
            clause = Clause(wording, context.bearer, context.antecedent)
            clause.is_defending = context.last_mark("role") == "defend"
            as_effect(clause, reading)
            said, epithet = clause.said, span.phrases[: max(0, len(span.phrases) - len(wording))]
            need(not (span.start and "cap_of" in said.marks))
            need(not has_the_wrong_subject(clause, span.before, context))
            # "Il pilota si salva" is not said of the unit.
            need(not (epithet and any(found.kind in ("immune", "survive") for found in said.effects)))
            if context.last == "story" and context.topic and "aboard" in context.topic and _is_for_the_side(said):
                clause.when("laden", [*context.topic.values, "unloading"])
            if "applies_not" in said.marks:
                said.conditions = denied(said.conditions)
            cost = 1 + 2 * any(found.kind in DRAWBACKS for found in said.effects) + 2 * len(said.story)
            said.story += [_shown(epithet)] if epithet else []
            part = Part("condition" if said.conditions and not said.effects else "effect", said, span.links)
            topic = clause.subject if clause.subject and clause.subject.head == "units" else None
            return replace(_after(context, part, cost, clause, topic), wording=tuple(wording))
    return None


def _is_for_the_side(said: Said) -> bool:
    return bool(said.effects) and all(found.kind in ("malus", "pierce") for found in said.effects)


def _after(context: Context, part: Part, cost: int, clause: Clause, topic: Phrase | None) -> Context:
    return context.then(part, cost, topic=topic, antecedent=antecedent_of(clause), person=person_of(clause, context))


def exception(context: Context, span: Span) -> Context | None:
    """What follows "tranne": kinds of unit, or a condition."""
    first, *rest = span.phrases
    if not rest and first.head == "units" and not first.prep and first.only("both"):
        return context.then(Part("effect", Said(marks={"except": first.values}), span.links), 1)
    if not rest and first.head in ("units", "blow") and first.prep == "da" and context.last == "effect":
        first = replace(
            first.without(*["attacker"] * bool(first.tags.keys() & {"vehicle", "by_air"})), prep="contro"
        )  # "non può essere colpito, tranne che dalle armi"
    return condition(context, (first, *rest), span.links | {"tranne_se"})


def story(context: Context, span: Span) -> Context | None:
    phrases, place = span.phrases, place_of_story(context, span)
    is_about_them = place == "lead" and "e" in span.closers and phrases[0].head == "units" and not phrases[0].prep
    told = [phrases[0].without("bound", "exactly"), *phrases[1:]] if is_about_them else phrases  # the audit asks for it
    if place is None or not is_story(told, place) or _reaches_friends(span) or _picks_out(context, span):
        return None
    units = [phrase for phrase in phrases if phrase.head == "units" and "itself" not in phrase]
    topic = context.topic
    if units and units[0] is phrases[0] and not units[0].prep:
        topic = units[0] if (units[0].tags or are_buildings(units[0])) and "this" not in units[0] else None
    said = Said(story=[_shown(phrases)], marks={"story": place})
    if "anche_se" in span.links and any(phrase.head == "blow" and "joined" in phrase for phrase in phrases):
        said.conditions = [Condition("attacking")]  # "anche se l'invasione a cui partecipano fallisce"
    if place in ("lead", "gloss"):
        said.marks["hides"] = may_hide_a_when(phrases)
        # In "si esaltano sulla costa e hanno +1", the place is a condition. Before a colon it may be only a reason.
        if place == "lead" and "e" in span.stretch.closers:
            said.conditions = _hints(context, phrases)
        elif hints := _hints(context, phrases):
            said.marks["hinted"] = hints
    antecedent = replace(units[-1], prep="") if units else context.antecedent
    return context.then(Part("story", said, span.links), 4 + 2 * len(phrases), topic=topic, antecedent=antecedent)


def _reaches_friends(span: Span) -> bool:
    """ "Anche se sono mie" widens an effect to units that the engine never turns it on."""
    is_bare = all(phrase.verb.key == "essere" for phrase in span.phrases if phrase.verb)
    return "anche_se" in span.links and is_bare and any(p.head == "mio" or "ally" in p for p in span.phrases)


def _picks_out(context: Context, span: Span) -> bool:
    """As the last words do in "+2 contro chi me l'ha presa" or "nelle zone che possedevo"."""
    named = span.stretch.follows
    is_picked = named and ((named.head == "units" and (named.prep or is_foe(named))) or named.head in _PICKED)
    is_picked = is_picked or any(phrase.verb and phrase.verb.tense == "subjunctive" for phrase in span.phrases)
    return bool(
        {"che"} <= span.links <= {"che", "poi"} and is_picked and (context.last != "story" or not _is_only_told(span))
    )


def _is_only_told(span: Span) -> bool:
    return all(phrase.verb.key == "VERB" for phrase in span.phrases if phrase.verb)


def _hints(context: Context, phrases: Sequence[Phrase]) -> list[Condition]:
    placed = [phrase for phrase in phrases if phrase.prep in ("in", "contro", "insieme", "vicino")]
    named = [phrase for phrase in placed if phrase.values or "own" in phrase or "enemy" in phrase]
    is_a_statement = any(phrase.verb and phrase.verb.person for phrase in phrases)
    is_a_statement &= not (phrases[0].head == "UNKNOWN" and phrases[0].words[0].definite and not phrases[0].prep)
    found = condition(replace(context, topic=None), named, frozenset()) if named and is_a_statement else None
    return found.parts[-1].said.conditions if found else []


def _shown(phrases: Sequence[Phrase]) -> str:
    return " ".join(phrase.shown for phrase in phrases)
