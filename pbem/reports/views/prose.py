"""The words of a message that are neither orders nor questions for the referee: stories, threats, taunts."""

import re
from collections.abc import Collection

from pbem.reports.privacy import made_public
from pbem.settings.text import fold
from pbem.world.reading import Reading

_NOT_PROSE = ("order", "unclear", "referee")
_LOOSE_ENDS = " \t\n,;:-.!?)"
_REST_OF_SENTENCE = re.compile(r"\A[^.!?…\n]*(?:\Z|(?=[.…\n]))")  # an exclamation or a question stands on its own
_SENTENCE_END = ".!?…\n"
_WRAPPED = re.compile(r"(?<=[^\n]{54}[^\n.!?:])\n(?=[a-zàèéìòù])")  # by a mail client, at its margin
_SENTENCE = re.compile(r"[^.!?…]+[.!?…]*")
_ZONE = re.compile(r"\b[A-Za-z]{1,2}\s?[-‐‑–—−_]?\s?\d{1,3}\b")  # loose: "in 3 turni" is lost too
_SHORTEST_NAME_WORD = 4


def prose_of(text: str, reading: Reading, secret_names: Collection[str] = ()) -> str:
    """One line for each stretch of prose, with any mail address left out.

    A writer with `secret_names` also loses what is like an order (a plan, a "non muovo"), or names them or a zone."""
    if not reading.spans and (reading.orders or reading.questions):
        return ""
    text = _WRAPPED.sub(" ", text)
    stretches, start = [], 0
    cuts = (span for span in reading.spans if span.role in _NOT_PROSE or (secret_names and span.role != "prose"))
    for span in sorted(cuts, key=lambda span: span.start):
        stretches.append(_whole_sentences(text, start, span.start))
        start = max(start, span.end)
    stretches.append(_whole_sentences(text, start, len(text)))
    if secret_names:
        stretches = [
            _discreet(line, secret_names) for stretch in stretches for line in made_public(stretch).split("\n")
        ]
    return made_public("\n".join(filter(_says_something, stretches)))


def _discreet(line: str, names: Collection[str]) -> str:
    """One word of a name is enough, in the singular or the plural: players shorten them."""
    whole = [fold(name) for name in names]
    stems = {word[:-1] for name in whole for word in re.findall(r"\w+", name) if len(word) >= _SHORTEST_NAME_WORD}
    named = re.compile("|".join([*(rf"\b{stem}" for stem in stems), *(rf"(?<!\w){re.escape(n)}(?!\w)" for n in whole)]))
    return "".join(s for s in _SENTENCE.findall(line) if not (_ZONE.search(s) or named.search(fold(s)))).strip()


def _whole_sentences(text: str, start: int, end: int) -> str:
    """Half of an order's sentence means nothing by itself: "… e attacco da ovest", "Dopo lunga riflessione, …"."""
    stretch = text[start:end]
    if start and text[start - 1] not in _SENTENCE_END:
        stretch = _REST_OF_SENTENCE.sub("", stretch)
    if end < len(text):
        stretch = stretch[: max(map(stretch.rfind, _SENTENCE_END)) + 1]
    return stretch.lstrip(_LOOSE_ENDS).rstrip(" \t\n,")


def _says_something(stretch: str) -> bool:
    """Between two orders there is often just a bullet or a heading, and after them a signature."""
    words = len(re.findall(r"[^\W\d]{2,}", stretch))
    return words > 1 or (words > 0 and stretch.endswith(("!", "?")))
