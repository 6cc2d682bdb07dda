"""Finds where a name that the game does not know yet begins and ends."""

from dataclasses import dataclass

from pbem.reader.tagging.capital_names import capitalised_end
from pbem.reader.tagging.cursor import KINDS, PAUSES, Cursor
from pbem.reader.tagging.factor_words import value_precedes
from pbem.reader.tagging.lexicon import Verb
from pbem.reader.tagging.small_names import small_end

_BEFORE_A_NAME = ("COLON", "OF", "ART", "BOTH", "ALL", "THEN", "EACH", "EQUAL")


@dataclass(frozen=True, slots=True)
class NewName:
    text: str
    kind: str | None = None  # that its first word tells
    kind_said: bool = False  # in the game's own word: "Porto delle Nebbie"
    sure: bool = True  # not written small by someone who gives names a capital
    announced: bool = False
    quoted: bool = False


def new_name_at(cursor: Cursor) -> tuple[int, NewName] | None:
    """Its length in tokens, and the name."""
    start, announced = cursor.at, is_announced(cursor)
    token = cursor.token(start)
    closes = cursor.token(start + 1).tag in PAUSES and not cursor.naming  # "(4 Offensiva, 1 Movimento)"
    if "FACTOR" in cursor.tags(start) and value_precedes(cursor) and (closes or cursor.before().tag != "NUM"):
        return None
    capital = cursor.cased and (token.capitalised or (token.tag == "NUM" and cursor.token(start + 1).capitalised))
    end = capitalised_end(cursor, announced) if capital else small_end(cursor, announced)
    if announced and cursor.cased and not capital and _precedes_capitals(cursor):
        return None
    kind = next((entry for entry in cursor.entries(start) if entry.tag in KINDS and entry.length <= end - start), None)
    only_kind = kind and end == start + kind.length and not (cursor.kind_said and kind.tag == "SORT")
    if end == start or (only_kind and not announced):
        return None
    sure = (
        (announced and "VERB" not in cursor.tags(start)) or capital or not cursor.cased or cursor.before().tag == "OF"
    )
    said = kind is not None and kind.tag == "KIND" and not cursor.kind_said and not announced
    return end - start, NewName(cursor.written(start, end), kind.value if kind else None, said, sure, announced)


def _precedes_capitals(cursor: Cursor) -> bool:
    """The small word is said of the name, and is no part of it: "il nome provvisorio è Alfa"."""
    after = cursor.token(cursor.at + 1)
    linked = after.tag in ("COLON", "COMMA") or (after.accented and after.key in ("e", "sara"))
    name = cursor.token(cursor.at + 1 + linked)
    told = cursor.before().tag == "CALLED" or "FILLER" in cursor.tags(cursor.at)
    return told and (name.tag == "QUOTE" or (name.tag == "WORD" and name.text.istitle()))


def is_announced(cursor: Cursor) -> bool:
    """After "la chiamo", "di nome", "Nome:", "il suo nome è"."""
    steps = next((steps for steps in range(1, 4) if cursor.before(steps).tag not in _BEFORE_A_NAME), 4)
    before = cursor.before(steps)
    if isinstance(before.value, Verb):
        senses = (
            before.value.senses
            if cursor.token(cursor.at).text.istitle()
            else before.value.plain | {"be"} & before.value.senses
        )
        suggested = before.value.senses & {"muse", "want"} and cursor.token(cursor.at).text.istitle()  # "nome pensavo"
        return "call" in senses or (bool("be" in senses or suggested) and cursor.before(steps + 1).tag == "CALLED")
    return before.tag == "CALLED"
