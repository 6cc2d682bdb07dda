"""What a player tells its abilities to do. A directive is a whole sentence, so that no order loses a word to it."""

import re
from collections.abc import Collection, Sequence

from pbem.reader.commands.grammar import GRAMMAR
from pbem.reader.talk.names import Names, named_in
from pbem.reader.talk.sentences import Sentence, is_courtesy, split_sentences
from pbem.settings.phrases import Phrase
from pbem.settings.words import split_words
from pbem.world.orders import Directive
from pbem.world.position import Position

_KEYWORD = re.compile(r"abilit|capacit.{1,3}speciale|potere", re.IGNORECASE)
_ZONE = re.compile(r"([A-Za-z]{1,2})[- ]?([0-9]{1,3})")
_LIST_MARK = re.compile(r"^[ \t]*[0-9]{1,2}\Z", re.MULTILINE)
_LONGEST_TEXT = 20_000
_MOST_DIRECTIVES = 20


def may_hold_directives(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and bool(_KEYWORD.search(text))


def read_directives(
    text: str, own: Collection[str], position: Position
) -> tuple[list[Directive], list[tuple[int, int]]]:
    """And where they stand. `own` are the names of the writer's units."""
    sentences = _sentences(text, own, position)
    found, spans, follows_prose = list[Directive](), [], False
    for index, sentence in enumerate(sentences):
        directive = _directive(sentence, text, own, position) if len(found) < _MOST_DIRECTIVES else None
        earlier, later = sentences[:index], sentences[index + 1 :]
        if directive and _stands_apart(later, follows_prose) and not _is_hedged(earlier, later):
            found.append(directive)
            numbering = _LIST_MARK.search(text, 0, sentence.start)
            spans.append((numbering.start() if numbering else sentence.start, sentence.end))
        else:
            follows_prose |= not all(is_courtesy(clause.words, GRAMMAR) for clause in sentence.clauses)
    return found, spans


def unread_directives(text: str, position: Position) -> list[str]:
    """The sentences that look like one, in what is left once the clear ones are taken."""
    return [text[s.start : s.end].strip() for s in _sentences(text, (), position) if _resembles_one(s)]


def _sentences(text: str, own: Collection[str], position: Position) -> list[Sentence]:
    names = Names({name: (name,) for name in (*own, *(unit.name for unit in position.units))}, GRAMMAR)
    return split_sentences(names.tag(split_words(text)), text, GRAMMAR)


def _resembles_one(sentence: Sentence) -> bool:
    words = sentence.words
    for at in range(len(words)):
        if length := GRAMMAR.listed_at(words, at, "ABILITY"):
            is_told = GRAMMAR.mentions(words[max(0, at - 4) : at], "HOLD", "RELEASE", "USE")
            is_owned = GRAMMAR.listed_at(words, at + length, "OWN")
            if is_owned and (is_told or GRAMMAR.mentions(words[at:], "CHOOSE")):
                return True
    return False


def _stands_apart(later: Sequence[Sentence], follows_prose: bool) -> bool:
    """Without it, the "li" of a next sentence would point at other units."""
    if not (later and follows_prose):
        return True
    words = later[0].clauses[0].words
    is_an_article = GRAMMAR.listed_at(words, 0, "THE") and GRAMMAR.listed_at(words, 1, "MY")
    return later[0].opens_line and bool(is_an_article or not GRAMMAR.mentions(words[:2], "THEM"))


def _is_hedged(earlier: Sequence[Sentence], later: Sequence[Sentence]) -> bool:
    """A heading or the next line makes it depend on something, or the writer goes on to take something back."""
    headings = [sentence for sentence in earlier if sentence.closing.startswith((":", ","))]
    if any(GRAMMAR.mentions(heading.words, "CONDITION", "SOME_DAY") for heading in headings):
        return True
    if any(GRAMMAR.listed_at(sentence.clauses[0].words, 0, "RETRACTION") for sentence in later):
        return True
    words = later[0].words if later else []
    return GRAMMAR.mentions(words[:1], "BUT") or GRAMMAR.mentions(words[:3], "CONDITION", "SOME_DAY")


def _directive(sentence: Sentence, text: str, own: Collection[str], position: Position) -> Directive | None:
    if sentence.asked or not _KEYWORD.search(text, sentence.start, sentence.end):
        return None
    phrase = GRAMMAR.parse(sentence.words, "directive")
    bearer = phrase and phrase.find("bearer")
    units = [name for name in named_in(bearer) if name in own] if bearer else []
    if not phrase or len(units) != 1:
        return None
    if chosen := phrase.find("chosen"):
        choice, points = _choice(chosen, text, position), phrase.find("points")
        return Directive("choose", units[0], choice, (points and points.number()) or 0) if choice else None
    is_for_a_turn = phrase.find("THIS_TURN")
    if phrase.find("HOLD"):
        return Directive("skip" if is_for_a_turn else "hold", units[0])
    return Directive("release" if phrase.find("RELEASE") and not is_for_a_turn else "use", units[0])


def _choice(chosen: Phrase, text: str, position: Position) -> str:
    if zone := chosen.find("square"):
        parts = _ZONE.fullmatch(text[zone.words[0].start : zone.words[-1].end])
        name = f"{parts[1].upper()}-{int(parts[2])}" if parts else ""
        return name if name in position.board else ""
    units = named_in(chosen)
    return units[0] if len(units) == 1 else ""
