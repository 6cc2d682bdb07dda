"""Roundabout wordings as the plain ones that the grammar knows, by the rules of grammar/abilities.paraphrases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from pbem.reader.abilities.text.pieces import word_list
from pbem.reader.abilities.text.verbs import with_verbs_joined
from pbem.reader.abilities.text.words import Word, words_of
from pbem.settings.resources import resource_dir

_SIGNS = {"(": "OPEN", ")": "CLOSE", "+": "PLUS"}
_TOKEN = re.compile(r"(?P<key>[^\W_][\w/]*|[,:.%-])?(?P<traits>(?:~\w+)*)(?:'(?P<text>[^']*)')?")
_PIECE = re.compile(r"\(\?[=!]|[()|?*+^$<>\[\]]|_n?\b|(?:'[^']*'|[^\s()|?*+^$<>\[\]'])+")
_REST = r"[^\t]*+"


@dataclass(frozen=True, slots=True)
class _Rule:
    pattern: re.Pattern[str]
    wording: str


def paraphrased(words: Sequence[Word]) -> tuple[list[Word], list[list[Word]]]:
    """The words once every rule has been tried, in order, and the passages that were left out as story."""
    told, story = list(words), list[list[Word]]()
    row = _row(told)
    for rule in _rules():
        if found := rule.pattern.search(row):
            taken = {name: _words_in(found, name, told) for name in rule.pattern.groupindex}
            story += [passage for name, passage in taken.items() if name.startswith("story") and passage]
            plain = [taken.get(word.key, [word]) for word in _worded(rule.wording)]
            start, end = (row.count("\t", 0, at) for at in found.span())
            told[start:end] = [word for part in plain for word in part]
            row = _row(told)
    return told, story


def _words_in(found: re.Match[str], group: str, words: list[Word]) -> list[Word]:
    start, end = (found.string.count("\t", 0, max(0, at)) for at in found.span(group))
    return words[start:end]


@cache
def _worded(italian: str) -> list[Word]:
    """What was kept is one word, whose key is the name of its group."""
    stand_ins: dict[str, Word] = {}

    def stand_in(found: re.Match[str]) -> str:
        name = "q" * (len(stand_ins) + 2)
        stand_ins[name] = Word(f"kept{found[1]}" if found[1] else found[2])
        return f" {name} "

    text = re.sub(r"\\(\d)|@(\w+|[-+])", stand_in, italian)
    return with_verbs_joined(words_of(text, stand_ins))


def _row(words: Sequence[Word]) -> str:
    """What the patterns are matched against: for each word a tab, its key, its traits and its text."""
    return "".join(f"\t{_SIGNS.get(word.key, word.key)}~{'~'.join(_traits(word))}~'{word.text}" for word in words)


def _traits(word: Word) -> list[str]:
    if verb := word.verb:
        return ["verb", verb.tense, verb.modal, f"p{verb.person}", *verb.pronouns, *["perfect"] * verb.perfect]
    is_a_link = word.key in word_list("links")
    return [*["link"] * is_a_link, *["plural"] * word.plural, *["definite"] * word.definite]


@cache
def _rules() -> list[_Rule]:
    text = (resource_dir("grammar") / "abilities.paraphrases").read_text("utf-8")
    parts: dict[str, str] = {}
    rules = []
    for line in re.sub(r"\n +", " ", text).splitlines():
        if line and not line.startswith("#"):
            spelled_out = re.sub(r"\{(\w+)\}(?! = )", lambda part: f"({parts[part[1]]})", line)
            if part := re.fullmatch(r"\{(\w+)\} = (.*)", spelled_out):
                parts[part[1]] = part[2]
            else:
                pattern, wording = spelled_out.split("=>")
                rules.append(_Rule(_compiled(pattern), wording))
    return rules


def _compiled(pattern: str) -> re.Pattern[str]:
    kept, story = count(1), count(1)
    fixed = {
        "(": "(?:",
        ">": ")",
        "]": ")",
        "$": r"(?=\t(?:[.,:]|OPEN|CLOSE)~|$)",
        "_": rf"(?:\t(?!{_REST[:-1]}~link~){_REST})",
        "_n": rf"(?:\t(?!{_REST[:-1]}~(?:link|verb)~){_REST})",
    }

    def translated(piece: str) -> str:
        if piece in "<[":
            return f"(?P<kept{next(kept)}>" if piece == "<" else f"(?P<story{next(story)}>"
        return fixed.get(piece) or (piece if piece[0] in "()|?*+^" else _word(piece))

    return re.compile("".join(map(translated, _PIECE.findall(pattern))))


def _word(token: str) -> str:
    found = _TOKEN.fullmatch(token)
    assert found, token
    key = r"[^~]+" if not found["key"] else re.escape(found["key"]) + ("" if "/" in found["key"] else "(?:/[wp])?")
    traits = "".join(rf"(?=[^\t]*~{trait}~)" for trait in found["traits"].split("~")[1:])
    start = (found["text"] or "").replace("$", r"(?![^\t])")
    text = rf"(?=[^\t']*'(?:{start}))" if start else ""
    return rf"(?:\t{key}(?=~){traits}{text}{_REST})"
