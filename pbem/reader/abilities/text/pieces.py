"""An ability's text as pieces: words, figures and marks. Articles and weak pronouns ride on the piece that follows."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Any

from pbem.settings.resources import resource_dir
from pbem.settings.text import fold

_PIECE = re.compile(r"[A-Z]{1,2}-\d{1,3}(?![\d%§])|\d+/[A-Za-z]\b|\d+|[^\W\d_]+'?|[^\w\s'\"«»“”‘*]")
_REWRITES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"[-=]+>|[→⇒]", ":"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"(?<=\d)\+(?!\s*\d)", " ≥ "),
        (r"(?<![^\W\d_])[x×] ?([23])(?!\d|\s*(?:turn|volt|zon|casell))", r" ×\1 "),
        (r"\b(CO|CD|CM|CT)-", r"\1 -"),
        (r"(?<!\w)(?:>?[:;=]-?[DPp)(]+|[xX][dD]+|\^_*\^|:3|<3)(?!\w)", "."),
        (r"\s[-–—]\s(?!\d)", ": "),
        (r"(?<!\d)[–‑](?=\d)", "-"),  # a word processor's minus
        (r"(?<=\d)\.(?=\d{3}\b)", ""),
        (r"\.{2,}|…", ","),
    )
]
_TYPED_ACCENTS = {"e'": "è", "da'": "dà", "li'": "lì", "la'": "là", "ne'": "né", "se'": "sé", "si'": "sì"}
_JOINED = re.compile(r"(a|da|de|ne|su)(l|ll|ll[aeo]|i|gli)")
_BARE = {"de": "di", "ne": "in"}
_ARTICLES = {"l": "il", "ll": "l", "lla": "la", "lle": "le", "llo": "lo", "i": "i", "gli": "gli"}
_BEFORE_RIDERS = {"me": "mi", "ve": "vi"}


@dataclass(frozen=True, slots=True)
class Piece:
    text: str  # folded
    written: str
    riders: tuple[str, ...] = ()
    shown: str = ""  # as written, with its riders


@cache
def word_file() -> dict[str, Any]:
    return tomllib.loads((resource_dir("grammar") / "abilities.toml").read_text("utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word_file()["lists"][name].split())


def word_tuple(name: str) -> tuple[str, ...]:
    """A list of stems, for `startswith`."""
    return tuple(word_list(name))


@cache
def _spellings() -> dict[str, str]:
    return {typed: word for word, ways in word_file()["spellings"].items() for typed in ways.split()}


def _split(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).replace("’", "'").replace("−", "-")
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)
    for slip, mended in word_file()["slips"].items():
        text = re.sub(slip, mended, text, flags=re.IGNORECASE)
    text = "".join(c for c in text if unicodedata.category(c) not in ("So", "Cf") and c != "\ufe0f")  # emoji
    return _PIECE.findall(text)


def _folded(written: str) -> str:
    lower = written.lower()
    plain = fold(lower.rstrip("'"))
    return _spellings().get(_TYPED_ACCENTS.get(lower, lower)) or _spellings().get(plain, plain)


def spelled(text: str) -> str:
    """For comparing a name with the words of an ability."""
    return " ".join(piece.text for piece in pieces_of(text))


def pieces_of(text: str) -> list[Piece]:
    written = _split(text)
    folded = [_folded(word) for word in written]
    pieces, riders, shown = [], list[str](), list[str]()
    for index, word in enumerate(folded):
        following = folded[index + 1 : index + 3]
        is_stressed = index > 0 and folded[index - 1] in word_list("prepositions")  # "più ricco di me gli rubano"
        if word in _BEFORE_RIDERS and following[:1] and following[0] in word_list("riders") and not is_stressed:
            word = _BEFORE_RIDERS[word]
        elif word == "se" and re.match(word_file()["parts"]["riflessivo"], " ".join(following)):
            word = "si"
        shown.append(written[index])
        if word in word_list("riders") and following and (following[0][0].isalnum() or following[0] in "+-"):
            riders.append(word)
            continue
        joined = _JOINED.fullmatch(word)
        bare = _BARE.get(joined[1], joined[1]) if joined else word
        pieces.append(Piece(bare, written[index], tuple(riders), " ".join(shown).replace("' ", "'")))
        riders, shown = [_ARTICLES[joined[2]]] if joined else [], []
    return pieces
