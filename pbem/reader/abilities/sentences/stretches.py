"""A text cut at its marks and linking words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.text.phrases import Phrase
from pbem.reader.abilities.text.pieces import word_list

IF = frozenset({"se", "tranne_se"})
BECAUSE = frozenset({"perche", "anche_se", "grazie"})
_OPENING, _CLOSING = (",", "("), (",", ")")


@dataclass(frozen=True, slots=True)
class Stretch:
    links: frozenset[str]  # just before it
    phrases: tuple[Phrase, ...]
    closers: frozenset[str] = frozenset({"."})  # just after it
    is_explained: bool = False  # a colon or "quindi" follows in its sentence
    follows: Phrase | None = None  # the last phrase before its links


@dataclass(frozen=True, slots=True)
class Span:
    """The part of a stretch that is tried as one clause."""

    stretch: Stretch
    start: int
    end: int

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return self.stretch.phrases[self.start : self.end]

    @property
    def before(self) -> tuple[Phrase, ...]:
        return self.stretch.phrases[: self.start]

    @property
    def links(self) -> frozenset[str]:
        return frozenset() if self.start else self.stretch.links

    @property
    def closers(self) -> frozenset[str]:
        """Empty unless it runs to the end of the stretch."""
        return self.stretch.closers if self.end == len(self.stretch.phrases) else frozenset()


def stretches_of(phrases: Sequence[Phrase]) -> list[Stretch]:
    found: list[tuple[set[str], list[Phrase]]] = [({"."}, [])]
    for phrase in _without_asides(_as_explained(list(phrases))):
        if phrase.head not in word_list("links"):
            found[-1][1].append(phrase)
        elif [earlier.head for earlier in found[-1][1]] in ([], ["solo"]):
            found[-1] = (found[-1][0] | {phrase.head}, [])
        else:
            found.append(({phrase.head}, []))
    need(found[-1][1] or found[-1][0] <= {*".,():", "quindi", "poi"})
    stretches: list[Stretch] = []
    for at, (links, words) in reversed(list(enumerate(found))):
        links |= {"e"} if "né" in links else set()  # "non A né B" is "non A e non B"
        after = stretches[0] if stretches else Stretch(frozenset("."), ())
        explained = bool(after.links & {":", "quindi"}) or (after.is_explained and not after.links & {".", *IF})
        if words:
            stretches.insert(
                0, Stretch(frozenset(links), tuple(words), after.links, explained, found[at - 1][1][-1] if at else None)
            )
    return stretches


def _as_explained(phrases: list[Phrase]) -> list[Phrase]:
    """In "di notte (nei turni pari)" or "di spalle, cioè da sud,", the second phrase says what the first means."""
    for at in reversed(range(len(phrases))):
        if at >= len(phrases):
            continue
        vague, heads = phrases[at], [phrase.head for phrase in phrases[at + 1 : at + 5]] + [""] * 4
        is_spelled_out = heads[0] in _OPENING and heads[1] == "quindi" and heads[3] in _CLOSING
        is_vague = vague.head == "clima" or (vague.head == "UNKNOWN" and vague.prep)
        if is_vague and vague.prep and (told := _spelled_as_a_clause(phrases[at + 1 :])):
            phrases[at - (at > 0 and phrases[at - 1].head == "clima") : at + 1 + told] = []  # "col vento in poppa"
        elif is_vague and (is_spelled_out or (heads[0], heads[2]) == ("(", ")")):
            meant = phrases[at + 2 + is_spelled_out]
            if meant.head.startswith("is_") or meant.prep in ("verso", "da"):
                phrases[at : at + 4 + is_spelled_out] = [meant]
        elif vague.head == "UNKNOWN" and heads[0] == "money" and phrases[at + 1].prep in ("da", "per"):
            start = at - (phrases[at - 1].head == "UN")  # "trovano un filone da 150§"
            if start and phrases[start - 1].says("ottiene"):
                phrases[start : at + 2] = [replace(phrases[at + 1], prep="")]
        elif vague.head == "UNKNOWN" and heads[:2] == [",", "quindi"] and heads[2] in ("money", "figure"):
            start = at - (phrases[at - 1].head == "UN")  # "ricevono un premio, cioè 50§"
            if start and phrases[start - 1].verb:
                del phrases[start : at + 3]
    return phrases


def _spelled_as_a_clause(rest: list[Phrase]) -> int:
    """How many phrases stand before the "quando" of "col vento in poppa (cioè quando va a est)", if it is there."""
    heads = [phrase.head for phrase in rest]
    for opening in (["(", "se"], ["(", "quindi", "se"], [",", "quindi", "se"]):
        for more in ([], ["UNKNOWN"], ["UNKNOWN", "UNKNOWN"]):
            if heads[: len(more + opening)] == more + opening:
                return len(more + opening) - 1
    return 0


def _without_asides(phrases: list[Phrase]) -> list[Phrase]:
    """In "dimezza, per difetto, l'attacco", the commas do not end the clause."""
    for at in reversed(range(len(phrases) - 4)):
        if (
            len(row := phrases[at : at + 5]) == 5
            and row[0].verb
            and (row[1].head, row[3].head) in zip(_OPENING, _CLOSING, strict=True)
        ):
            aside, rest = row[2], row[4]
            are_plain = not any(phrase.verb or phrase.head in word_list("links") for phrase in (aside, rest))
            if are_plain and aside.head != "units" and not rest.prep:
                phrases[at + 1 : at + 4] = [aside]
    return phrases
