"""Text into lines without their bullets, and lines into sentences."""

import re
from dataclasses import replace
from itertools import pairwise

from pbem.reader.text.scan import scan, without_old_text
from pbem.reader.text.tables import spell_out_tables
from pbem.reader.text.tokens import NOTHING, Sentence, Token
from pbem.reader.text.word_lists import word_list
from pbem.reader.text.wrapping import Line, is_wrapped_value, joined_lines

_MOST_ITEMS = 20  # in a numbered list
_LONGEST_ASIDE = 60  # tokens; a bracket left open longer was a smiley or a slip


def sentences(text: str, *, lenient: bool = False) -> list[Sentence]:
    """If `lenient`, all quoted speech is taken for the writer's own, and lines that may not be wrapped stay apart."""
    text = without_old_text(text)
    lines = joined_lines(_lines(text), lenient)
    found = [
        sentence
        for number, line in enumerate(lines)
        for sentence in _split(_unquoted(line.tokens, text, lenient), line, number)
    ]
    for sentence, following in pairwise(found):
        sentence.leads = sentence.heading and following.listed and not sentence.listed
    return found


def _lines(text: str) -> list[Line]:
    rows: list[list[Token]] = [[]]
    for token in scan(text):
        if token.tag == "NEWLINE":
            rows.append([])
        else:
            rows[-1].append(token)
    lines: list[Line] = []
    paragraph, postscript = 0, False
    for row in spell_out_tables(rows):
        goes_on = bool(lines) and lines[-1].paragraph == paragraph and is_wrapped_value(lines[-1], row)
        tokens = row if goes_on else _with_colon(_without_bullet(row))
        postscript |= bool(row) and row[0].key.startswith("p") and _postscript_length(row[:5]) > 0
        if tokens:
            width = max(
                map(len, text[row[0].start : row[-1].end].splitlines()), default=0
            )  # a quotation may be wrapped
            lines.append(Line(tokens, paragraph, len(tokens) < len(row), width, postscript))
        else:
            paragraph += 1
    return lines


def _without_bullet(row: list[Token]) -> list[Token]:
    if row and row[0].text == ">":  # a quoted line of an older mail
        return []
    at = 0
    while at < len(row) and (row[at].tag in ("DASH", "EMOJI", "ARROW", "CELL") or row[at].key in ("=", "+")):
        at += 1
    at += _article_length(row[at : at + 5]) or _postscript_length(row[at : at + 5])
    first, second, third = [*row[at : at + 3], NOTHING, NOTHING, NOTHING][:3]
    lettered = first.tag == "WORD" and (len(first.key) == 1 or not first.key.strip("ivx"))
    numeral = first.tag == "NUM" or (lettered and first.key not in ("n", "q"))
    if first.tag == third.tag == "NUM" and second.text == "." and second.end == third.start:  # "2.1"
        at += 3 + (at + 3 < len(row) and row[at + 3].text in (".", ")"))
    elif numeral and (second.text in (".", ")") or (first.tag == "NUM" and second.tag in ("DASH", "COLON"))):
        at += 2
    elif first.tag == "NUM" and ((at and row[at - 1].text == "#") or second.key in word_list("openers")):
        at += 1
    elif first.tag == "ZONE" and len(first.text) == 2 and second.text in (".", ")") and third.tag == "NUM":  # "B1."
        at += 2
    elif first.tag == "OPEN" and second.tag == "NUM" and third.tag == "CLOSE":
        at += 3
    elif first.text == "§" and second.tag == "NUM" and second.value < _MOST_ITEMS:
        at += 2 + (third.tag in ("STOP", "DASH", "COLON"))
    elif first.tag == "ZONE" and re.fullmatch(r"[A-D]\.\d", first.text) and second.capitalised:
        at += 1
    end = len(row)
    while end > at and (row[end - 1].tag in ("DASH", "CELL") or row[end - 1].key == "="):
        end -= 1
    return row[at:end]


def _with_colon(row: list[Token]) -> list[Token]:
    """A form may lead from a label to its value with dots, or "="."""
    at = next(
        (at for at, token in enumerate(row[:5]) if (token.tag != "WORD" and token.text != ".") or token.key == "="), 0
    )
    if at and row[0].key in word_list("fields") and (row[at].tag == "ELLIPSIS" or row[at].key == "="):
        label = [token for token in row[:at] if token.tag == "WORD"]
        return [*label, Token(row[at].start, row[at].end, ":", ":", "COLON"), *row[at + 1 :]]
    return row


def _article_length(row: list[Token]) -> int:
    """The tokens of "Art. 3 -", "Punto 2:" or "Secondo." at the head of a line."""
    if len(row) < 3 or row[0].key not in word_list("articles"):
        return 0
    number = 1 + (row[1].text == ".")
    counted = row[number].tag == "NUM" or not row[number].key.strip("ivx") or row[number].key in word_list("articles")
    end = number + 1 if counted else 1
    closed = end < len(row) and row[end].tag in ("STOP", "DASH", "COLON", "CLOSE")
    return end + closed if closed or (counted and row[0].key.startswith("art")) else 0


def _postscript_length(row: list[Token]) -> int:
    """The tokens of "P.S.:" or "NB"."""
    for length in range(len(row), 0, -1):
        if re.fullmatch(r"(p\.?)?(p\.?s|n\.?b)\.?:?", "".join(token.key for token in row[:length])):
            return length
    return 0


def _split(tokens: list[Token], line: Line, number: int) -> list[Sentence]:
    found = [Sentence([], number, line.paragraph, line.listed, postscript=line.postscript, seamed=line.seamed)]
    aside_end = -1
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else NOTHING
        after = tokens[at + 1] if at + 1 < len(tokens) else NOTHING
        if token.tag == "OPEN":
            ahead = range(at, min(at + _LONGEST_ASIDE, len(tokens)))
            aside_end = max(aside_end, next((i for i in ahead if tokens[i].tag == "CLOSE"), -1))
        if (token.text == "." and _abbreviates(before, after)) or (aside_end < at and _numbers_an_item(tokens, at)):
            continue
        if token.tag not in ("STOP", "ELLIPSIS", "EMOJI"):
            found[-1].tokens.append(token)
        elif at < aside_end or (token.tag != "STOP" and after.tag != "EDGE" and not after.capitalised):
            if token.tag != "EMOJI" or before.key not in word_list("unfinished"):
                found[-1].tokens.append(Token(token.start, token.end, token.text, ",", "COMMA"))
        elif token.tag != "EMOJI" or before.tag not in ("NUM", "WORD") or before.key not in word_list("unfinished"):
            found[-1].asks = "?" in token.text and token.text != "!?" and before.tag not in ("ARROW", "COLON")
            found.append(replace(found[-1], tokens=[], asks=False))
    last = found[-1]
    last.heading = bool(last.tokens) and (last.tokens[-1].tag == "COLON" or len(found) == 1)
    return [sentence for sentence in found if sentence.tokens]


def _numbers_an_item(tokens: list[Token], at: int) -> bool:
    """Either token of a "2)" in the middle of a line."""
    start = at - (tokens[at].tag == "CLOSE")
    marker = [token.tag for token in tokens[max(start - 1, 0) : start + 2]]
    return marker[1:] == ["NUM", "CLOSE"] and marker[0] in ("STOP", "COLON", "COMMA") and len(tokens[start].text) == 1


def _abbreviates(before: Token, after: Token) -> bool:
    if before.tag != "WORD" or after.tag == "EDGE":
        return False
    initial = len(before.text) == 1 and (before.capitalised or after.start == before.end + 1)
    clipped = (
        len(before.key) < 7
        and not before.capitalised
        and before.key[-1] not in "aeiouk"
        and not (after.tag == "WORD" and after.capitalised)
    )  # no Italian word ends so
    listed = before.key in word_list("abbreviations")
    starts_anew = after.key in word_list("openers") or after.key in word_list("definite_articles")
    long_word = after.tag == "WORD" and len(after.key) > 6
    initial &= not (after.capitalised and after.key in word_list("fresh_starts"))
    return initial or ((listed or (clipped and not long_word)) and not starts_anew)


def _unquoted(tokens: list[Token], text: str, always: bool) -> list[Token]:
    """Quoted words are the writer's own after "decreto:", or alone on a line: a sentence of ours, sent back."""
    opened: list[Token] = []
    for at, token in enumerate(tokens):
        speech = token.tag == "QUOTE" and (len(token.value.split()) > 3 or _is_short_order(token.value))
        alone = speech and at == 0 and all(other.tag == "STOP" for other in tokens[1:3])
        lead = tokens[max(at - 4, 0) : at]
        introduced = speech and bool(lead) and lead[-1].tag == "COLON"
        proclaimed = introduced and (always or any(word.key in word_list("proclaiming") for word in lead))
        inner = (
            scan(text, token.start + 1, token.end - 1) if alone or proclaimed or (always and is_speech(token)) else []
        )
        opened += [word for word in inner if word.tag != "NEWLINE"] or [token]
    return opened


def is_speech(token: Token) -> bool:
    """A quotation that is a sentence, and no name."""
    return token.tag == "QUOTE" and token.value.endswith((".", "!", "?")) and len(token.value.split()) > 3


def _is_short_order(words: str) -> bool:
    verb, _, rest = words.partition(" ")
    return verb.lower() in word_list("openers") and '"' in rest
