"""A text without the passages that are plainly no rule: an opening tale, a joke, a word to the referee."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from pbem.reader.abilities.sentences.story import ends_of_tales, is_a_joke, is_a_portrait, is_a_quip
from pbem.reader.abilities.sentences.stretches import IF
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.reader.abilities.text.pieces import word_list

Abridgement = tuple[list[Phrase], list[list[Phrase]]]  # what is kept, and the passages left out


def abridgements(phrases: list[Phrase]) -> Iterator[Abridgement]:
    """The whole text first, and then shorter ones."""
    yield from _without_a_tale(phrases, [])
    if (joined := _without_idle_commas(phrases)) != phrases:
        yield from _without_a_tale(joined, [])
    asides = [span for span in dict.fromkeys(_passages(phrases)) if _is_an_aside(phrases, span)]
    asides += _appositions(phrases)
    asides = [span for span in asides if not any(span is not other and {*span} <= {*other} for other in asides)]
    for spans in dict.fromkeys((tuple(asides), (*asides, *_flourishes(phrases, asides)))):
        if spans:
            kept = [phrase for at, phrase in enumerate(phrases) if not any(at in span for span in spans)]
            passages = (phrases[span.start : span.stop] for span in spans)
            yield from _without_a_tale(kept, [[p for p in passage if p.head not in "(),"] for passage in passages])


def _without_idle_commas(phrases: list[Phrase]) -> list[Phrase]:
    """In "colpisce anche la zona dietro, ma con metà della forza", the links begin no clause."""
    kept: list[Phrase] = []
    for phrase in phrases:
        is_a_size = phrase.head in ("figure", "price", "span") and "plus" not in phrase
        is_a_size |= phrase.head == "place" and phrase.only("count") and "count" in phrase and not phrase.values
        goes_on = (is_a_size and phrase.words[0].key in ("con", "per", "a")) or phrase.prep == "senza"
        goes_on |= phrase.head in ("indenne", "di_chiunque", "tra_loro", "finche_a_bordo", "se_non_in_mare")
        if phrase.prep == "senza" and [earlier.head for earlier in kept[-2:]] == [",", "anche"]:
            del kept[-2]
        while goes_on and kept and kept[-1].head in (",", "ma"):
            kept.pop()
        kept.append(phrase)
    return kept


def _appositions(phrases: list[Phrase]) -> Iterator[range]:
    """In "le truppe colpite, stordite dal rumore, non possono muoversi", the commas part a subject from its verb."""
    commas = [at for at, phrase in enumerate(phrases[:-1]) if phrase.head == ","]
    for start, end in pairwise(commas):
        passage = phrases[start + 1 : end]
        parts_a_clause = phrases[start - 1].head == "units" and not phrases[start - 1].prep and phrases[end + 1].verb
        if parts_a_clause and passage and is_a_joke(passage, opens=False):
            yield range(start, end + 1)


def _flourishes(phrases: list[Phrase], asides: list[range]) -> Iterator[range]:
    """Words of manner or aim in the midst of a clause: "fischiettando", "a dare consigli", "per disperazione"."""
    at = 1
    while at < len(phrases):
        end = at + (_opens_a_flourish(phrases[at:], phrases[at - 1]) or _is_a_manner(phrases, at))
        while at < end < len(phrases) and phrases[end].head == "UNKNOWN" and phrases[end].prep not in ("in", "con"):
            end += 1
        if at < end and not any(at in span for span in asides):
            yield range(at, end)
        at = max(end, at + 1)


def _is_a_manner(phrases: list[Phrase], at: int) -> bool:
    """As in "scappano a rotta di collo" or "resta ferma dal meccanico". In a condition it might be the condition."""
    clause = list(takewhile(lambda phrase: phrase.head not in word_list("links"), reversed(phrases[:at])))
    verb = next((phrase.verb for phrase in clause if phrase.verb), None)
    is_first_after_if = phrases[at - len(clause) - 1].head in IF and sum(bool(p.verb) for p in clause) < 2
    if not verb or verb.negated or verb.key not in word_list("ornamented") or is_first_after_if:
        return False
    is_still = verb.key not in ("resta", "essere") or any(phrase.head == "fermo" for phrase in clause)
    return (
        is_still
        and phrases[at].head == "UNKNOWN"
        and (phrases[at].prep in ("a", "da") or " " in phrases[at].words[-1].text)
    )


def _opens_a_flourish(phrases: list[Phrase], before: Phrase) -> int:
    """With how many phrases."""
    first, second = (*phrases, Phrase(""))[:2]
    if first.verb and (first.verb.key, first.verb.tense) == ("VERB", "gerund"):
        return int(before.verb is not None and second.head not in ("units", "stat", "UN", "clima"))
    if first.head in ("a", "per") and second.verb and (second.verb.key, second.verb.tense) == ("VERB", "infinitive"):
        return 2 * (not second.verb.has_object and not any(p.head == "units" and not p.prep for p in phrases[2:3]))
    if first.head == "come" and second.head == "UN" and phrases[2:3] and phrases[2].head == "UNKNOWN":
        return 3  # "come un fulmine"
    if first.head == "per" and second.verb and second.verb.tense == "infinitive":  # "per recuperare il ritardo"
        rest = list(takewhile(lambda phrase: phrase.head not in word_list("links"), phrases[2:]))
        return 2 * (bool(rest) and all(phrase.head == "UNKNOWN" and not phrase.prep for phrase in rest))
    is_priced = before.head in ("money", "price")  # "50§ di biglietto"
    return int(first.head == "UNKNOWN" and first.prep in ("per", "come", *("di", "in") * is_priced))


def _without_a_tale(phrases: list[Phrase], left_out: list[list[Phrase]]) -> Iterator[Abridgement]:
    yield phrases, left_out
    for end in ends_of_tales(phrases):
        yield phrases[end:], [phrases[: end - 1], *left_out]


def _passages(phrases: Sequence[Phrase]) -> Iterator[range]:
    """Each sentence, and each pair of brackets."""
    start, opening = 0, None
    for at, phrase in enumerate([*phrases, Phrase(".")]):
        if phrase.head == "(":
            opening = at
        elif phrase.head == ")" and opening is not None:
            yield range(opening, at + 1)
            opening = None
        elif phrase.head == "." and (opening is None or at == len(phrases)):
            if opening is not None:  # a smile may have taken the closing one: ":P)"
                yield range(opening, at)
            if at > start:
                yield range(start, at)
            start = at + 1


def _is_an_aside(phrases: list[Phrase], span: range) -> bool:
    passage = [phrase for phrase in phrases[span.start : span.stop] if phrase.head not in "()"]
    return bool(passage) and (
        is_a_joke(passage, opens=not span.start)
        or (span.start > 0 and _is_a_plea(passage))
        or (phrases[span.start].head == "(" and is_a_quip(passage, smiles=phrases[span.stop - 1].head != ")"))
        or _tells_the_weather(phrases[span.start - 1], passage)
        or (not span.start and is_a_portrait(passage, phrases[span.stop :]))
        or _denies_stacking(passage)
        or _gives_examples(phrases[span.start - 1], passage)
    )


def _is_a_plea(passage: Sequence[Phrase]) -> bool:
    """As in "se è troppo forte facciamo un turno solo": the referee may take it up, and until then it is no rule."""
    return next((phrase.head for phrase in passage if phrase.head not in ("chiacchiera", ",")), "") == "supplica"


def _tells_the_weather(when: Phrase, passage: Sequence[Phrase]) -> bool:
    """As in "nei turni pari (quando c'è il sole)"."""
    heads = {phrase.verb.key if phrase.verb else phrase.head for phrase in passage}
    return (
        when.head == "is_turn"
        and "clima" in heads
        and heads <= {"se", "quindi", "clima", "esiste", "essere", "UNKNOWN"}
    )


def _gives_examples(named: Phrase, passage: Sequence[Phrase]) -> bool:
    """As in "le difese (muri, barriere ecc.)"."""
    examples = [phrase for phrase in passage if phrase.head not in ",."]
    are_alike = all(p.head == "units" and p.values == named.values and p.only("both") and not p.prep for p in examples)
    return bool(named.values and examples) and are_alike


def _denies_stacking(passage: Sequence[Phrase]) -> bool:
    """As in "più corazzate sullo stesso porto non si sommano": the fourth rule sees to that."""
    if any(phrase.head in ("se", "tranne", "poi", "clima") for phrase in passage):
        return False
    first, second = (*passage, Phrase(""))[:2]
    are_several = (first.head == "piu" and "itself" in second) or ("itself" in first and first.number("count") > 1)
    verbs = [phrase.verb for phrase in passage if phrase.verb]
    if (
        are_several
        and len(verbs) == 1
        and verbs[0].negated
        and verbs[0].key in ("dona", "fa", "vale", "annulla", "raddoppia", "aumenta")
    ):
        return True
    heads = [phrase.head for phrase in passage]
    if heads[:2] == ["UN", "solo"] and len(passage) < 5 and passage[-1].prep == "per" and are_buildings(passage[-1]):
        return True  # "uno solo per campo"
    others = [phrase for phrase in passage if not phrase.says("non_cumulabile")]
    is_bare = all(
        p.head in ("units", "place", "powers", "piu", "in", "stesso", "altro", "UNKNOWN", ",") or p.says("VERB")
        for p in others
    )
    return len(others) < len(passage) and is_bare
