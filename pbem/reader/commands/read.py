"""A mail's subject and text -> its commands, and the text that is left to read for orders."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pbem.reader.commands.grammar import GRAMMAR, key_words
from pbem.reader.commands.letters import Heading, find_headings
from pbem.reader.commands.requests import Found, find_commands
from pbem.reader.commands.sign_up import read_application
from pbem.reader.talk.names import Names, titles_of
from pbem.reader.talk.sentences import Sentence, courtesy_length, is_courtesy, is_quoted, split_sentences
from pbem.reader.talk.typos import mend
from pbem.settings.words import split_words
from pbem.world.commands import Command, Commands, Contest, Letter
from pbem.world.position import Player

_TAG = re.compile(r"\[[^\[\]]*\]")
_PREFIX = re.compile(r"\s*([A-Za-z]{1,3})\s*:")
_FIRST_WORD = re.compile(r"\s*\[?(?P<word>\w+)(?P<bracket>\])? *")
_LONGEST_SUBJECT = 300
_PUNCTUATION = " \t\n:,.;!-–—"


@dataclass(frozen=True, slots=True)
class _Text:
    text: str
    sentences: list[Sentence]
    found: list[Found]

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [(found.start, found.end) for found in self.found]

    def has(self, kind: str) -> bool:
        return any(found.phrase.name == kind for found in self.found)

    def commands(self) -> list[Command]:
        return [command for found in self.found for command in found.commands(self.text)]


def read_commands(subject: str, text: str, players: Sequence[Player], is_reply: bool) -> Commands:
    names = Names(titles_of(players), GRAMMAR)
    is_tagged = any(_trial_mark(tag) for tag in _TAG.findall(subject[:_LONGEST_SUBJECT]))
    subject, is_inherited = _bare_subject(subject)
    title = _read(subject, names)
    headings = find_headings(_sentences(text, names), text)
    body = _read(text[: headings[0].start] if headings else text, names)
    letters = _letters(headings, text)
    # "Re: Lettera da Caio" answers a mail of ours, which the desk knows by its token.
    if addressed := [h for h in find_headings(title.sentences, subject) if h.to != () or not is_inherited]:
        return _under_a_letter_subject(addressed[0], is_inherited, title, body, letters, names)
    mark = [] if body.has("trial") else _trial_mark(body.text)
    trial = is_tagged or title.has("trial") or body.has("trial") or bool(mark or _trial_mark(subject))
    if is_reply:
        title = _Text("", [], [])
    if contest := _contest(title, body):
        return Commands((contest, *letters), "", trial)
    commands = title.commands() + body.commands()
    spans = [*mark, *body.spans]
    if application := read_application(f"{body.text}\n{title.text}", title.has("sign_up") or body.has("sign_up")):
        commands.append(application.sign_up)
        spans += application.spans
    rest = _without(body.text, spans, names) if spans or commands or letters else text
    return Commands((*dict.fromkeys(commands), *letters), rest, trial)


def _sentences(text: str, names: Names) -> list[Sentence]:
    return split_sentences(mend(names.tag(split_words(text)), GRAMMAR, key_words()), text, GRAMMAR)


def _read(text: str, names: Names) -> _Text:
    sentences = _sentences(text, names)
    return _Text(text, sentences, list(find_commands(sentences, text)))


def _bare_subject(subject: str) -> tuple[str, bool]:
    """Without tags in brackets and "Re:", and whether it had a "Re:"."""
    subject, is_inherited = _TAG.sub(" ", subject[:_LONGEST_SUBJECT]), False
    while (prefix := _PREFIX.match(subject)) and prefix[1].lower() in GRAMMAR.lists.phrases("REPLY"):
        subject, is_inherited = subject[prefix.end() :], True
    return subject.strip(), is_inherited


def _trial_mark(text: str) -> list[tuple[int, int]]:
    """Where a first word in capitals or in brackets marks a trial, whatever follows it."""
    mark = _FIRST_WORD.match(text)
    if not mark or mark["word"].lower() not in GRAMMAR.lists.phrases("TRIAL"):
        return []
    is_infinitive = text[mark.end() : mark.end() + 2].lower() == "a "  # "PROVA A PRENDERMI"
    return [mark.span()] if mark["bracket"] or (mark["word"].isupper() and not is_infinitive) else []


def _letters(headings: Sequence[Heading], text: str) -> list[Letter]:
    bounds = pairwise([*(heading.start for heading in headings), len(text)])
    return [heading.letter(text[heading.end : end]) for heading, (_, end) in zip(headings, bounds, strict=True)]


def _under_a_letter_subject(
    heading: Heading, is_inherited: bool, title: _Text, body: _Text, letters: list[Letter], names: Names
) -> Commands:
    """Under "Re: Lettera a Caio" there may be more for Caio, or orders: it goes to nobody, and the sender is asked."""
    if is_inherited:
        if body.found and not _without(body.text, body.spans, names):
            return Commands((*body.commands(), *letters), "", body.has("trial"))
        heading = replace(heading, to=())
    if letters and not _without(body.text, [], names):
        return Commands(tuple(letters), "")
    return Commands((heading.letter(body.text.strip() or title.text[heading.end :]), *letters), "")


def _contest(title: _Text, body: _Text) -> Contest | None:
    """The whole mail is its reason: orders that it quotes must not be played."""
    if (start := _reason_start(body)) is not None:
        return Contest(body.text[start:].lstrip(_PUNCTUATION).rstrip())
    if (start := _reason_start(title)) is not None:
        return Contest(f"{title.text[start:].lstrip(_PUNCTUATION)}\n{body.text}".strip())
    return None


def _reason_start(read: _Text) -> int | None:
    is_opening = True
    for sentence in read.sentences:
        for index, clause in enumerate(sentence.clauses):
            words = clause.words
            if GRAMMAR.mentions(words[:8], "CONTEST", "OBJECT") and _contests(sentence, index, is_opening, read.text):
                keyword = courtesy_length(words, GRAMMAR)
                is_bare = GRAMMAR.listed_at(words, keyword, "CONTEST")
                return words[keyword + is_bare - 1].end if is_opening and is_bare else 0
            is_opening = is_opening and is_courtesy(words, GRAMMAR)
    return None


def _contests(sentence: Sentence, index: int, is_opening: bool, text: str) -> bool:
    words = sentence.clauses[index].words
    if index > 8 or not (phrase := GRAMMAR.parse_opening(words, "contest")):
        return False
    keyword = next(phrase.all("CONTEST", "OBJECT")).words[0]
    is_whole = len(phrase.words) == len(words)
    earlier = [word for clause in sentence.clauses[:index] for word in clause.words]
    if GRAMMAR.mentions(earlier, "CONDITION") or GRAMMAR.listed_at(words, len(phrase.words), "SETTING"):
        return False
    if is_quoted(text, keyword.start) and not is_opening:
        return False
    if sentence.asked and index + 1 == len(sentence.clauses) and (is_whole or not is_opening):
        return False
    is_shouted = text[keyword.start : keyword.end].isupper()
    return is_whole or bool(phrase.find("DISPUTED")) or (bool(phrase.find("CONTEST")) and (is_opening or is_shouted))


def _without(text: str, spans: Iterable[tuple[int, int]], names: Names) -> str:
    """The text less those stretches; nothing if only courtesy is left."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        pieces.append(text[position:start])
        position = max(position, end)
    rest = "".join([*pieces, text[position:]]).lstrip(" \t\n:,.;!").rstrip()
    clauses = (clause for sentence in _sentences(rest, names) for clause in sentence.clauses)
    return "" if all(is_courtesy(clause.words, GRAMMAR) for clause in clauses) else rest


def without(text: str, spans: Iterable[tuple[int, int]], players: Iterable[Player]) -> str:
    return _without(text, spans, Names(titles_of(players), GRAMMAR))
