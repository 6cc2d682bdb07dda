"""Where in a text story may stand."""

from pbem.reader.abilities.clauses.parties import is_foe
from pbem.reader.abilities.sentences.context import Context
from pbem.reader.abilities.sentences.story import Place
from pbem.reader.abilities.sentences.stretches import BECAUSE, IF, Span
from pbem.reader.abilities.text.phrases import Phrase


def place_of_story(context: Context, span: Span) -> Place | None:
    links = span.links
    if links & BECAUSE:
        is_a_clause = "grazie" in links or any(phrase.verb for phrase in span.phrases)
        return "reason" if span.closers or (is_a_clause and not context.has_effect) else None
    if not span.closers:
        is_relative = links == {"che"} and span.phrases[0].says("VERB") and len(span.phrases) == 1  # "che la impugna"
        return "lead" if (is_relative or _leads_on(span)) and not context.has_effect else None
    if span.start and not (_opens_a_clause(span) and _ends_a_clause(span)):
        return None
    if span.start and not any(phrase.verb for phrase in span.before) and context.last_mark("in_quel_turno"):
        return None  # "e in quel turno non combattono"
    goes_on = context.last == "story" and not links & {".", ")", "ma", "poi"}
    if goes_on and context.last_mark("story") == "reason" and not links & {",", ":"}:
        return "reason"
    return _after_the_effect(context, span) if context.has_effect else _before_the_effect(context, span)


def _is_a_gerund(phrase: Phrase) -> bool:
    return bool(phrase.verb and phrase.verb.tense == "gerund")


def _leads_on(span: Span) -> bool:
    """With no comma after it: "urlando hanno +1", "rispondono uccidendo una truppa"."""
    first = span.phrases[0]
    return _is_a_gerund(first) or (first.says("VERB") and _is_a_gerund(span.stretch.phrases[span.end]))


def _ends_a_clause(span: Span) -> bool:
    """In "se nell'attacco non ci sono altre truppe", the verb is that of the "se"."""
    return not span.stretch.links & IF or any(phrase.verb for phrase in span.before)


def _opens_a_clause(span: Span) -> bool:
    """Or else it may be the end of the clause before: "se attaccano una zona innevata"."""
    first = span.phrases[0]
    is_a_subject = first.head in ("units", "UNKNOWN", "clima") and not first.prep and first.words[0].definite
    if first.verb and first.verb.tense == "participle":
        return False
    has_a_verb = any(phrase.verb for phrase in span.phrases)
    return bool(first.verb) or (
        is_a_subject and (has_a_verb or (first.head == "UNKNOWN" and span.before[-1].verb is None))
    )


def _before_the_effect(context: Context, span: Span) -> Place | None:
    if span.start and not span.closers & {"e", "quindi", ":", "che", ",", "("}:
        return None
    phrases = span.stretch.phrases
    stands_alone = "." in span.closers or ("," in span.closers and phrases[0].head == "blow")
    is_a_title = not context.parts and stands_alone and len(phrases) < 3
    is_a_title &= not any(phrase.verb and phrase.verb.negated for phrase in phrases)
    return "gloss" if span.stretch.is_explained or is_a_title else "lead"


def _after_the_effect(context: Context, span: Span) -> Place | None:
    links, closers = span.links, span.closers
    if (context.last == "story" and links == {"che"}) or (context.last_mark("except") and links == {",", "che"}):
        return "reason"
    if closers & {"e", "quindi"} and not closers & {".", ")"} and (span.start or links & {"e", "ma", "poi"}):
        return "lead"  # of a second effect
    if span.start:
        return "tail" if _is_a_gerund(span.phrases[0]) else None
    if "quindi" in links:
        return "reason"
    if "poi" in links:
        is_once = any(c.kind in ("times", "new") for part in context.parts for c in part.said.conditions)
        wears_off = any(phrase.verb and phrase.verb.key == "si_scopre" for phrase in span.phrases)
        wears_off |= any(p.head == "UNKNOWN" and p.words[0].definite for p in span.phrases) and len(span.phrases) < 4
        wears_off &= not any(p.head == "units" and not is_foe(p) for p in span.phrases)
        return "reason" if is_once and wears_off else None  # "poi capiscono il trucco"
    goes_on = context.last == "story" and "." not in links and context.last_mark("story") != "lead"
    return "tail" if goes_on or not links & {"e", "ma", "o"} else None
