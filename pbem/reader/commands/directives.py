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
_LONGEST_TEXT = 20_000
_MOST_DIRECTIVES = 20


def may_hold_directives(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and bool(_KEYWORD.search(text))


def read_directives(
    text: str, own: Collection[str], position: Position
) -> tuple[list[Directive], list[tuple[int, int]]]:
    """And where they stand. `own` are the names of the writer's units."""
    everyones = {unit.name for unit in position.units}
    names = Names({name: (name,) for name in (*own, *everyones)}, GRAMMAR)
    sentences = split_sentences(names.tag(split_words(text)), text, GRAMMAR)
    found, spans, follows_prose = list[Directive](), [], False
    for index, sentence in enumerate(sentences):
        directive = _directive(sentence, text, own, position) if len(found) < _MOST_DIRECTIVES else None
        if directive and _stands_apart(sentences[index + 1 :], follows_prose):
            found.append(directive)
            spans.append((sentence.start, sentence.end))
        else:
            follows_prose |= not all(is_courtesy(clause.words, GRAMMAR) for clause in sentence.clauses)
    return found, spans


def _stands_apart(later: Sequence[Sentence], follows_prose: bool) -> bool:
    """Without it, the "li" of a next sentence would point at other units, and an "anzi no" at another order."""
    if not later:
        return True
    words = later[0].clauses[0].words
    if GRAMMAR.listed_at(words, 0, "RETRACTION") or GRAMMAR.listed_at(later[0].words, 0, "BUT"):
        return False
    return not follows_prose or (later[0].opens_line and not GRAMMAR.mentions(words[:2], "THEM"))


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
    return Directive("hold" if phrase.find("HOLD") else "release" if phrase.find("RELEASE") else "use", units[0])


def _choice(chosen: Phrase, text: str, position: Position) -> str:
    if zone := chosen.find("square"):
        parts = _ZONE.fullmatch(text[zone.words[0].start : zone.words[-1].end])
        name = f"{parts[1].upper()}-{int(parts[2])}" if parts else ""
        return name if name in position.board else ""
    units = named_in(chosen)
    return units[0] if len(units) == 1 else ""
