"""The commands that a sentence holds, and whether each is meant as one where it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast

from pbem.reader.commands.grammar import COMMANDS, GRAMMAR, ZONE
from pbem.reader.talk.sentences import Clause, Sentence, is_courtesy, is_quoted, parse_clauses
from pbem.settings.phrases import Phrase
from pbem.world.commands import Command, MoreTime, NewAddress, Request, ResendReport

_NEVER_ASKED = ("confirm", "undo", "not_me", "leave")
_EXPLAINED = ("more_time", "leave", "not_me")
_MOST_CLAUSES = 12
_SENTENCES_AT_EACH_END = 40  # nobody buries a command deeper, and it bounds the work on a huge mail


@dataclass(frozen=True, slots=True)
class Found:
    phrase: Phrase  # named after its rule in the grammar
    sentence: Sentence
    start: int
    end: int

    def commands(self, text: str) -> list[Command]:
        phrase = self.phrase
        match phrase.name:
            case "keyword" | "request":
                return [Request(cast(Any, topic.meaning)) for topic in phrase.all("TOPIC", "QUESTION", "LOST")]
            case "undo":
                parts = {part.meaning for part in phrase.all("PART")}
                return [Request("undo", cast(Any, parts.pop()) if len(parts) == 1 else None)]
            case "new_address":
                address = next(phrase.all("address")).words[0].value[0]
                return [NewAddress(address, replace=not phrase.find("ADD", "ALSO", "SECOND"))]
            case "resend":
                turn = phrase.find("report_number")
                return [ResendReport(turn.number() if turn else None)]
            case "more_time":
                return [MoreTime(" ".join(text[self.sentence.start : self.sentence.end].split()))]
            case "trial" | "sign_up":
                return []
        return [Request(cast(Any, phrase.name))]


@dataclass(frozen=True, slots=True)
class _Setting:
    """What stands around a would-be command."""

    sentence: Sentence
    before: Sequence[Clause]  # the clauses of its sentence that are neither commands nor courtesy
    after: Sequence[Clause]
    is_opening: bool  # nothing but commands and courtesy came before its sentence
    previous_closing: str  # the punctuation of the sentence before
    next_sentence: Sentence | None


def find_commands(sentences: Sequence[Sentence], text: str) -> Iterator[Found]:
    is_opening = True
    for index, sentence in enumerate(sentences):
        is_buried = _SENTENCES_AT_EACH_END <= index < len(sentences) - _SENTENCES_AT_EACH_END
        if is_buried or len(sentence.clauses) > _MOST_CLAUSES:
            is_opening = False
            continue
        parsed, prose = _parse(sentence)
        following = sentences[index + 1] if index + 1 < len(sentences) else None
        closing = sentences[index - 1].closing if index else ""
        for found in parsed:
            before, after = [c for c in prose if c.end <= found.start], [c for c in prose if c.start >= found.end]
            if _is_meant(found, _Setting(sentence, before, after, is_opening, closing, following), text):
                yield _with_its_reason(found, after, text)
        is_opening = is_opening and not prose


def _with_its_reason(found: Found, after: Sequence[Clause], text: str) -> Found:
    """In "Mi serve più tempo, sono in ferie" nothing is left to read for orders, or to publish."""
    if found.phrase.name not in _EXPLAINED or not after or ZONE.search(text, found.end, found.sentence.end):
        return found
    explains = all(clause.link == "BECAUSE" or GRAMMAR.listed_at(clause.words, 0, "OF_MYSELF") for clause in after)
    names_a_player = any(word.key == "@player" for clause in after for word in clause.words)  # "mi arrendo a Caio"
    return replace(found, end=found.sentence.end) if explains and not names_a_player else found


def _parse(sentence: Sentence) -> tuple[list[Found], list[Clause]]:
    clauses, parsed, prose, index = sentence.clauses, [], [], 0
    while index < len(clauses):
        phrase, count = parse_clauses(clauses, index, GRAMMAR, COMMANDS)
        if phrase:
            start = clauses[index].start if index else sentence.start
            end = clauses[index + count - 1].end if index + count < len(clauses) else sentence.end
            parsed.append(Found(next(phrase.all(*COMMANDS)), sentence, start, end))
        elif not is_courtesy(clauses[index].words, GRAMMAR):
            prose.append(clauses[index])
        index += count or 1
    return parsed, prose


def _is_meant(found: Found, setting: _Setting, text: str) -> bool:
    phrase, sentence = found.phrase, setting.sentence
    first, last = phrase.words[0], phrase.words[-1]
    is_shouted = text[first.start : last.end].isupper()
    if phrase.name == "trial":  # to bind a trial by mistake is worse than to try real orders
        is_to_a_player = any(word.key == "@player" for word in sentence.words if word.end < first.start)
        is_alone = not setting.after and ":" not in setting.previous_closing  # not the name after "Nome:"
        return not setting.before and not is_to_a_player and (setting.is_opening or is_shouted or is_alone)
    if (sentence.asked and phrase.name in _NEVER_ASKED) or _is_hedged(setting):
        return False
    if is_quoted(text, first.start) and (setting.before or not setting.is_opening):
        return False
    match "keyword" if _is_a_bare_noun(phrase) else phrase.name:
        case "keyword":  # not "Aiuto! Caio mi attacca!", nor the heading "Situazione:"
            return not (setting.before or setting.after or _is_a_heading(found, setting, text)) and _has_its_line(
                setting
            )
        case "confirm":
            return _is_a_plain_yes(setting) and (sentence.opens_line or "?" not in setting.previous_closing)
        case "leave":
            is_joined = any(clause.link == "AND" and clause.start == found.start for clause in sentence.clauses)
            return not (is_joined and setting.before) or GRAMMAR.mentions(setting.before[-1].words[:1], "OF_MYSELF")
        case "undo":  # after an order it is a second thought, which the reader of orders must see
            return setting.is_opening and not setting.before and not GRAMMAR.mentions(sentence.words, "BUT")
        case "not_me":
            blames_a_player = any(word.key == "@player" for clause in setting.after for word in clause.words)
            return is_shouted or (setting.is_opening and not setting.before and not blames_a_player)
        case "sign_up":
            return bool(phrase.find("WANT", "CAN_I")) or not phrase.key.endswith("are")
    return True


def _is_a_bare_noun(phrase: Phrase) -> bool:
    if phrase.name == "resend":
        return not phrase.find("SEND", "WANT", "CAN_I", "NEED", "AGAIN", "MISSING")
    return phrase.name == "more_time" and len(phrase.words) == 1


def _is_a_heading(found: Found, setting: _Setting, text: str) -> bool:
    """ "Situazione:", or "Riepilogo turno 6" above that turn's orders."""
    following = setting.next_sentence
    heads_a_list = following is not None and text[setting.sentence.end : following.start + 2].strip() in ("-", "*", "•")
    heads_orders = found.phrase.name == "resend" and bool(ZONE.search(text, found.end))
    return heads_a_list or heads_orders or ":" in setting.sentence.closing


def _is_hedged(setting: _Setting) -> bool:
    around = [word for clause in (*setting.before, *setting.after) for word in clause.words]
    if GRAMMAR.mentions(around, "CONDITION", "ALTERNATIVE", "SOME_DAY") or any(
        GRAMMAR.mentions(c.words, "SAYING") for c in setting.before
    ):
        return True
    later = [*setting.after, *(setting.next_sentence.clauses[:1] if setting.next_sentence else ())]
    return any(GRAMMAR.listed_at(clause.words, 0, "RETRACTION") for clause in later)


def _is_a_plain_yes(setting: _Setting) -> bool:
    """Beside "confermo" there may be new orders after "e", or small talk; nothing that could narrow it."""
    talk = [*setting.before, *takewhile(lambda clause: clause.link != "AND", setting.after)]
    words = [word for clause in talk for word in clause.words]
    is_about_the_game = any(word.key == "@player" or word.key.isdigit() for word in words)
    has_a_but = any(clause.link == "BUT" for clause in setting.after)
    return not (is_about_the_game or has_a_but or GRAMMAR.mentions(words, "RESERVE", "PART"))


def _has_its_line(setting: _Setting) -> bool:
    following = setting.next_sentence
    ends_line = following is None or following.opens_line or not _parse(following)[1]
    return ends_line and (setting.sentence.opens_line or setting.is_opening)
