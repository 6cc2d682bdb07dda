"""A text as a row of clauses: conditions, effects and story. Players leave out commas, so cuts are searched for."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pbem.reader.abilities.clauses.circumstances import OF_ANY_UNIT
from pbem.reader.abilities.clauses.clause import Said, need
from pbem.reader.abilities.conditions import is_a_proviso
from pbem.reader.abilities.sentences import readings
from pbem.reader.abilities.sentences.context import Context, Part
from pbem.reader.abilities.sentences.story import is_story
from pbem.reader.abilities.sentences.stretches import BECAUSE, IF, Span, Stretch, stretches_of
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import Kind

# In one stretch: the cuts to try grow with both.
_MOST_CLAUSES, _MOST_PHRASES = 4, 24


def parts_of(phrases: Sequence[Phrase], bearer: Kind) -> tuple[Part, ...]:
    parts = _parts(phrases, Context(bearer))
    return parts if any(part.said.effects for part in parts) else _parts(phrases, Context(bearer, prefers_effects=True))


def _parts(phrases: Sequence[Phrase], context: Context) -> tuple[Part, ...]:
    for stretch in stretches_of(phrases):
        need(len(stretch.phrases) <= _MOST_PHRASES)
        if "." in stretch.links:
            context = replace(context, topic=None)
        context = need(_best_cut(context, stretch, 0, _MOST_CLAUSES))
    need(context.parts and context.last != "topic" and context.last_mark("story") not in ("lead", "gloss"))
    need(not _ends_with_an_if_of_story(context.parts))
    return context.parts


def _ends_with_an_if_of_story(parts: Sequence[Part]) -> bool:
    """In "...La cupola si spegne se ho meno di 200§", the condition may say when the effect does not act."""
    last = max((at for at, part in enumerate(parts) if part.said.effects), default=len(parts))
    return any(
        told.said.marks.get("story") in ("tail", "lead")
        and any(phrase.verb and phrase.verb.person for phrase in told.phrases)
        and when.said.conditions
        and "se" in when.links
        and not when.links & {")", ".", ","}
        for told, when in pairwise(parts[last:])
    )


def _best_cut(context: Context, stretch: Stretch, start: int, clauses: int) -> Context | None:
    """The cheapest way to read the stretch from `start`. Of equals, the one whose first clause is longest."""
    last, best = len(stretch.phrases), None
    for end in range(last, start if clauses > 1 else last - 1, -1):
        after = _read(context, Span(stretch, start, end))
        if after:
            part = replace(after.parts[-1], phrases=stretch.phrases[start:end])
            after = replace(after, parts=(*after.parts[:-1], part))
        found = _best_cut(after, stretch, end, clauses - 1) if after and end < last else after
        if found and (best is None or found.cost < best.cost):
            best = found
        if best and best.cost <= context.cost + 2:  # no two clauses cost less
            break
    return best


def _read(context: Context, span: Span) -> Context | None:
    phrases, links = span.phrases, span.links
    if span.start and _belongs_to_the_last(context, span):
        return None
    if _tells_of_others(context, span):
        return None
    if links & BECAUSE and not links & IF:
        return readings.story(context, span)
    if "tranne" in links:
        return readings.exception(context, span)
    is_its_aim = phrases[0].head == "per" and any(phrase.says("riconquista") for phrase in phrases)
    if links & IF or is_its_aim or (context.last == "topic" and links & {"che", "e"}):
        return readings.condition(context, phrases, links)
    goes_on = context.last == "condition" and bool(links & {"e", "o", "ma", "sia", "che"}) and "." not in links
    goes_on &= not context.has_effect or bool(context.parts[-1].said.conditions)  # or it was only a limit or a price
    goes_on |= context.last == "condition" and links == {"(", "quindi"}  # "in casa (cioè difendono la capitale)"
    goes_on |= context.last == "condition" and bool(phrases[0].verb and phrases[0].verb.tense == "without")
    found = readings.effect(context, span) if context.prefers_effects and "." in span.closers else None
    found = found or (readings.condition(context, phrases, links) if goes_on else None)
    if found or (goes_on and links & {"o", "né"}):
        return found
    found = readings.effect(context, span)
    if not found and _needs_no_if(context, span):
        found = readings.condition(context, phrases, links)
    if not found and not goes_on and _is_a_topic(context, span):
        found = context.then(Part("topic", Said(), links), 3, topic=phrases[0], antecedent=phrases[0])
    return found or (None if goes_on and "che" not in links else readings.story(context, span))


def _belongs_to_the_last(context: Context, span: Span) -> bool:
    """Then no clause may begin here."""
    first = span.phrases[0]
    before = span.before[-1]
    if first.verb and first.verb.tense == "participle" and before.head == "units" and "itself" not in before:
        return True  # "contro gli aerei parcheggiati"
    if context.last == "condition":  # in "se non attacca in patria", the denial may cover the place too
        if before.verb and first.prep and first.head in ("place", "units", "battle"):
            return True  # "se arriva in una zona senza strade ne costruisce una"
        is_denied = any(phrase.verb and phrase.verb.negated for phrase in span.before)
        if context.last_mark("unless") and not any(phrase.verb for phrase in span.phrases):
            return True
        is_a_state = (first.head in OF_ANY_UNIT and first.head != "is_new") or "appena" in first.shown
        if first.head == "figure" and first.prep == "a" and not any(phrase.verb for phrase in span.phrases):
            return True  # "se spara a gittata 2"
        return is_a_state or (
            is_denied and (first.head == "place" or (bool(first.prep) and first.head in ("units", "blow")))
        )
    stands_alone = any(phrase.verb for phrase in span.phrases) or first.says("+", "-") or first.head == "die"
    return bool(context.parts[-1].said.effects) and not stands_alone


def _tells_of_others(context: Context, span: Span) -> bool:
    """In "contro le truppe che non si muovono", it is not the unit that stands still."""
    named = span.stretch.follows
    if not named or span.links != {"che"} or context.last != "condition" or "sia" in context.parts[-1].links:
        return False
    first = span.phrases[0]
    has_object = first.verb.has_object if first.verb else first.words[0].definite
    is_its_company = any(c.kind in ("laden", "alongside") for c in context.parts[-1].said.conditions)
    if (first.head == "UNKNOWN" or first.says("VERB")) and (has_object or (is_its_company and len(span.phrases) == 1)):
        return False  # "che la impugna" and "che pedala" are story
    named = named.inner("has") or named.inner("units") or named
    return named.head == "units" and "itself" not in named and not are_buildings(named)


def _needs_no_if(context: Context, span: Span) -> bool:
    """As "attaccando da nord" does, or what stands before a colon."""
    verb = next((phrase.verb for phrase in span.phrases if phrase.verb), None)
    if (
        verb is None
        or verb.tense in ("gerund", "participle", "without", "infinitive")
        or span.phrases[0].head == "dopo"
        or (is_a_proviso(verb) and context.has_effect and not span.start and not span.links & {"poi", "e"})
    ):
        return True
    return span.closers == {":"} and not context.has_effect and not is_story(span.phrases, "gloss")


def _is_a_topic(context: Context, span: Span) -> bool:
    first, *rest = span.phrases
    is_a_subject = not rest and first.head == "units" and not first.prep and "itself" not in first
    return (
        is_a_subject
        and context.last != "topic"
        and bool(span.closers & ({"che", "e"} if span.start else {"che", "e", ",", "se"}))
    )
