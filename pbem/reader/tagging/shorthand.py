"""Tokens whose meaning no word list can give: "x", "f 6", "M3 T2", a dash between two zones."""

from collections.abc import Container
from itertools import takewhile

from pbem.reader.tagging.cursor import KINDS, PAUSES, PREPOSITIONS, Cursor
from pbem.reader.tagging.factor_words import factor_at, value_precedes
from pbem.reader.tagging.lexicon import VERB_TAGS, Entry, Verb, lexicon
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import grammar_file, word_list
from pbem.world.board import Board
from pbem.world.zones import Zone

_BEFORE_ZONES = PREPOSITIONS | {"ZONEWORD", "ARROW", "AIM"}


def shorthand_at(cursor: Cursor) -> Entry | None:
    token, before, after = cursor.token(cursor.at), cursor.before(), cursor.token(cursor.at + 1)
    if token.tag == "DASH":
        return _dash(cursor)
    if token.key == "x":
        counts = before.tag == "NUM" or (after.tag == "NUM" and "TURN" not in cursor.tags(cursor.at + 2))
        return Entry(1, "TIMES" if counts else "FOR")
    if token.key in ("un", "una") and factor_at(cursor, cursor.at + 1) and after.key != "difesa":
        return Entry(1, "ART")
    if token.key == "ha" and before.tag == "ZONE" and after.tag == "ZONE":  # a phone's "a"
        return Entry(1, "TO")
    if after.tag == "NUM" and (token.key == "ore" or (token.key == "alle" and "ART" in cursor.tags(cursor.at + 2))):
        return Entry(2, "FILLER")  # an hour
    if token.tag == "OPEN" and before.tag == "NUM" and _repeats_the_number(cursor):
        return Entry(3, "FILLER")
    if "TURN" in cursor.tags(cursor.at) and after.key == "+" and cursor.token(cursor.at + 2).tag == "NUM":
        return Entry(3, "LATER")
    if token.key == "tra" and cursor.building and before.tag in PAUSES and _is_last_value(cursor, cursor.at + 1):
        return Entry(1, "FACTOR", "transport")
    if token.key == "la" and token.accented and after.key == "dove" and before.tag == "UNIT":
        return Entry(1, "AHEAD")
    if token.key == "stop" and before.tag == "UNIT" and any(earlier.text == "," for earlier in cursor.tagged[-4:]):
        return Entry(1, "STILL")  # no telegram has commas
    if token.key == "punto" and before.tag == "ZONE":  # dictated
        return Entry(1, "COMMA")
    if token.key == "da" and before.tag == "UNIT" and after.tag == "ZONE":  # a phone's "dà"
        return Entry(1, "FROM")
    if token.key == "g" and factor_at(cursor, cursor.at):
        return Entry(1, "FACTOR", "range")
    if token.key == "difesa" and _is_defence_factor(cursor):
        return Entry(1, "FACTOR", "defense")
    if token.key == "che" and any(earlier.key == "sia" and earlier.tag == "AND" for earlier in cursor.tagged[-8:]):
        return Entry(1, "AND")
    if token.key in ("fra", "tra") and (
        turns := next((n for n in range(2, 6) if "TURN" in cursor.tags(cursor.at + n)), 0)
    ):
        return Entry(turns + 1, "LATER")
    if (
        token.key == "se"
        and not token.accented
        and isinstance(before.value, Verb)
        and before.value.form.lemma in word_list("wondering")
        and before.value.form.tense != "participle"
    ):
        return Entry(1, "BECAUSE")
    if token.key == "se" and cursor.token(cursor.at - 1).key in word_list("apologies"):
        return Entry(1, "BECAUSE")
    if token.key == "no" and _corrects(cursor):
        return Entry(1, "RATHER")
    if token.key == "li" and "VERB" not in cursor.tags(cursor.at + 1):
        return Entry(1, "THERE")
    if token.key == "si" and before.tag in PAUSES and (after.tag in PAUSES or after.key in ("alla", "all", "al")):
        return Entry(1, "YES")
    return Entry(3, "IN") if (token.key, after.key, cursor.token(cursor.at + 2).key) == ("c", "/", "o") else None


def spaced_zone_at(cursor: Cursor, board: Board) -> Entry | None:
    """ "f 6", and "AB-3" on a tall map. Where the letter is also a word, the neighbours must call for a zone."""
    at, before = cursor.at, cursor.before()
    letters, number = cursor.token(at), cursor.token(at + 1)
    row = lexicon().spelling.get(letters.key, letters.text) if len(letters.key) > 2 else letters.text
    if letters.tag != "WORD" or len(row) > 2 or not row.isascii() or not row.isalpha():
        return None
    column = next((entry.value for entry in cursor.entries(at + 1) if entry.tag == "NUM"), None)
    attacked = isinstance(before.value, Verb) and bool(before.value.plain & {"attack", "fire"})
    spelled = number.key not in ("un", "una") and (before.tag in {*PREPOSITIONS, "ZONEWORD"} or attacked)
    zone, gap = f"{row.upper()}-{column}", cursor.text[letters.end : number.start]
    if column is None or (number.tag != "NUM" and not spelled) or zone not in board or "." in gap:
        return None
    capital = cursor.cased and len(row) == 1 and row.isupper() and before.tag != "EDGE" and row not in "GX"
    if "-" in gap or capital or not (cursor.entries(at) or letters.key in "gx"):
        return Entry(2, "ZONE", zone)
    lone_g = letters.key == "g" and not any(token.tag == "FACTOR" for token in cursor.tagged[-4:])
    counts = cursor.tags(at + 2) & (
        KINDS | {"TIMES", "TURN", "ZONEWORD", "OF", "MONEY", "UNITWORD", "POINTS"}
    ) or cursor.names_unit(at + 2)
    if factor_at(cursor, at + 1) or (counts and letters.text in ("i", "a", "e", "n")):
        return None
    return Entry(2, "ZONE", zone) if before.tag in _BEFORE_ZONES or before.tag == "UNIT" or attacked or lone_g else None


def lettered_factor_at(cursor: Cursor, homeland: Container[Zone]) -> list[Token]:
    """ "A3 M1" in a new unit's description, where they cannot be its zone."""
    token, at = cursor.token(cursor.at), cursor.at
    factor = grammar_file("words")["factor_letters"].get(token.text[:1].lower())
    if not (cursor.building and factor and _is_lettered(token)) or cursor.before().tag in _BEFORE_ZONES - {"WITH"}:
        return []
    since_kind = list(takewhile(lambda other: other.tag not in (*KINDS, "NAME"), reversed(cursor.tagged[-30:])))
    if any(other.tag in ("UNIT", "OR") or (other.tag in VERB_TAGS and other.value.plain) for other in since_kind):
        return []
    sited = any(other.tag in ("ZONE", "TOWN", "CAPITAL") for other in since_kind)
    paired = _is_lettered(cursor.token(at + 1)) or cursor.before(2).tag == "FACTOR"
    if token.value in homeland and not sited and not (paired and any(other.tag == "ZONE" for other in cursor.tagged)):
        return []
    if not (sited or paired or cursor.token(at + 1).tag in PAUSES) or len(since_kind) == len(cursor.tagged):
        return []
    value = Token(token.start + 1, token.end, token.text[1], token.text[1], "NUM", int(token.text[1]))
    return [Token(token.start, token.start + 1, token.text[0], factor, "FACTOR", factor), value]


def _repeats_the_number(cursor: Cursor) -> bool:
    """ "3 (tre)"."""
    numbers = [entry.value for entry in cursor.entries(cursor.at + 1) if entry.tag == "NUM"]
    return cursor.before().value in numbers and cursor.token(cursor.at + 2).tag == "CLOSE"


def _is_last_value(cursor: Cursor, at: int) -> bool:
    return cursor.token(at).tag == "NUM" and cursor.token(at + 1).tag in PAUSES


def _corrects(cursor: Cursor) -> bool:
    """A bare "no" before a place, a number or a factor: "in P-15, no, P-17"."""
    at = cursor.at + 1 + (cursor.token(cursor.at + 1).tag == "COMMA")
    if cursor.token(at).key in word_list("apologies") or (
        cursor.token(at).key == "mi" and cursor.token(at + 1).key in word_list("apologies")
    ):
        return cursor.entries(cursor.at)[0].length == 1
    placed = cursor.tags(at) & {"IN", "ON", "TO"} and (
        cursor.token(at + 1).tag == "ZONE" or cursor.is_spaced_zone(at + 1)
    )
    restates = placed or cursor.tags(at) & {"ZONE", "NUM"} or cursor.is_spaced_zone(at) or factor_at(cursor, at)
    return cursor.entries(cursor.at)[0].length == 1 and bool(
        restates or (cursor.token(at).key == "non" and cursor.names_unit(at + 1))
    )


def _is_lettered(token: Token) -> bool:
    return (
        token.tag == "ZONE"
        and len(token.text) == 2
        and token.text[0].lower() in grammar_file("words")["factor_letters"]
    )


def _dash(cursor: Cursor) -> Entry | None:
    token, before, after = cursor.token(cursor.at), cursor.before(), cursor.token(cursor.at + 1)
    if before.tag == after.tag == "ZONE":
        return Entry(1, "OR" if token.text == "/" else "ARROW")
    glued = cursor.is_glued(cursor.at) and cursor.is_glued(cursor.at + 1)
    paired = before.tag == after.tag == "NUM" and cursor.before(2).tag != "FACTOR"
    if (
        token.text == "/"
        and glued
        and cursor.building
        and (paired or (before.tag == "FACTOR" and "FACTOR" in cursor.tags(cursor.at + 1)))
    ):
        return Entry(1, "SLASH")
    if token.text == "/" and before.tag == after.tag == "NUM" and cursor.before(3).tag == "SLASH":
        return Entry(1, "SLASH")
    return Entry(1, "FILLER") if glued and before.tag == "DIRECTION" else None


def _is_defence_factor(cursor: Cursor) -> bool:
    """ "Difesa" is both a kind and its factor."""
    before = cursor.before()
    if before.tag in ("OF", "IN") and value_precedes(cursor):
        return True
    if before.key in ("una", "nuova") or (before.tag == "COLON" and cursor.before(2).tag == "TYPE"):
        return False
    described = cursor.building or any(token.tag in (*KINDS, "NAME", "UNIT") for token in cursor.tagged[-25:])
    if factor_at(cursor, cursor.at):
        return cursor.token(cursor.at + 1).key != "da" or (described and before.key != "la")
    closes = cursor.tags(cursor.at + 1) <= PAUSES | {"EACH", "IN", "ZONE"}
    return described and value_precedes(cursor) and closes and (before.value != 1 or cursor.before(2).tag != "VERB")
