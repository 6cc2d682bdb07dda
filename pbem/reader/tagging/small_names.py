"""The extent of a new name with no capitals: the words left between the kind and the order's other parts."""

from pbem.reader.tagging.cursor import CLITICS, FUNCTION_WORDS, KINDS, PAUSES, PREPOSITIONS, Cursor
from pbem.reader.tagging.factor_words import factor_at, is_game_phrase
from pbem.reader.tagging.lexicon import VERB_TAGS, Verb
from pbem.reader.text.word_lists import word_list

_LONGEST = 7  # tokens
_CALIBRE = 10  # "obice da 149" has no such factor
_NAME_WORDS = frozenset({"WORD", "SORT", "DIRECTION", "ADJECTIVE", "DEED", "UNITWORD", "ORDINAL", "ZONEWORD", "NEW"})
_BREAKS = frozenset(
    {"THEN", "BUT", "BECAUSE", "IF", "WHEN", "THAT", "WHERE", "WHOM", "RATHER", "NOT", "NO", "OR", "MAYBE", "ALSO"}
    | {"ALL", "BOTH", "EACH", "MY", "PLEASE", "COURTESY", "NOW", "LATER", "THERE", "REFEREE", "RESPECTIVELY"}
    | {"CALLED", "TYPE", "QUANTITY", "TIMES", "ATTACHED", "STATS", "MAX", "PLUS", "GUARDING", "TOTAL", "TURN", "PACT"}
)
_LIGHT_SENSES = frozenset({"be", "call", "want", "give", "muse"})


def small_end(cursor: Cursor, announced: bool) -> int:
    """Where the name that starts at the cursor ends; there, if none does."""
    start = cursor.at
    titled = _is_titled(cursor)
    beside_kind = titled or _follows_kind(cursor)
    due = announced or beside_kind or _follows_other_part(cursor)
    if not (titled or (due and _may_open(cursor, announced, beside_kind))):
        return start
    end = next((at for at in range(start + 1, start + _LONGEST + 1) if _stops(cursor, at)), None)
    set_off = announced or beside_kind or cursor.before(1 + (cursor.before().tag == "ART")).tag in PAUSES
    closed = end is not None and (_is_slot(cursor, end) or (cursor.tags(end) & PAUSES and set_off))
    if end is None or not closed:
        if _is_verb(cursor, start) and not announced:
            return start
        end = next(
            at
            for at in range(start + 1, start + _LONGEST + 2)
            if at in (end, start + _LONGEST) or not _is_safe(cursor, at)
        )
    paused = closed and cursor.token(end).tag in PAUSES and cursor.token(end - 1).key not in word_list("unfinished")
    while end > start + 1 and ((_is_link(cursor, end - 1) and not paused) or "FILLER" in cursor.tags(end - 1)):
        end -= 1
    describing = all(_describes(cursor, at) for at in range(start, end))
    if not announced and (describing or (cursor.cased and not _is_bare_name(cursor, end, beside_kind))):
        return start
    return end


def _is_titled(cursor: Cursor) -> bool:
    """An everyday word for a kind starts the name when the game's own word follows: "3 picchieri sbronzi (truppe)"."""
    at = cursor.at
    if cursor.cased or "SORT" not in cursor.tags(at) or cursor.mention(at) or cursor.acting:
        return False
    named = at + cursor.entries(at)[0].length
    named += "OF" in cursor.tags(named)
    typed = any(
        "KIND" in cursor.tags(ahead) and cursor.token(ahead - 1).tag in PAUSES for ahead in range(named, at + 8)
    )
    return typed and cursor.token(named).tag == "WORD" and cursor.tags(named) == {"WORD"}


def _follows_kind(cursor: Cursor) -> bool:
    steps = 1 + (cursor.before().tag in ("OF", "NEW", "ART", "TIMES"))
    counted = cursor.before().tag in ("NUM", "TIMES") and not any(t.tag == "FACTOR" for t in cursor.tagged[-2:])
    typed_after = any(
        entry.tag == "KIND" and entry.length > 1 for at in range(1, 6) for entry in cursor.entries(cursor.at + at)
    )
    return (cursor.naming and (cursor.before(steps).tag in KINDS or counted)) or (
        counted and typed_after and not cursor.cased
    )


def _follows_other_part(cursor: Cursor) -> bool:
    """After the zone, or set off by a comma or a colon."""
    steps = 1 + (cursor.before().tag == "ART")
    parted = cursor.before(steps).tag in PAUSES | {"ZONE", "TOWN", "CAPITAL"}
    return cursor.naming and parted and any(token.tag in KINDS for token in cursor.tagged[-12:])


def _may_open(cursor: Cursor, announced: bool, beside_kind: bool) -> bool:
    at = cursor.at
    token, tags = cursor.token(at), cursor.tags(at)
    if token.tag != "WORD" or (_stops(cursor, at) and not (beside_kind and _is_verb(cursor, at, persons=(1, 3)))):
        return False
    if token.key == "via":
        return True
    if "POINTS" in tags and factor_at(cursor, at - 1):
        return False  # "con un punto di movimento"
    if "ORDINAL" in tags and cursor.tags(at + 1) & KINDS:
        return False
    if tags & (FUNCTION_WORDS | {"NUM", "NONE", "OTHER", "SAME"}) or token.key in CLITICS or token.key == "x":
        return False
    if "FILLER" in tags or "NEW" in tags:
        return announced and cursor.tags(at + 1) == {"WORD"} and token.key != "come"
    if _is_verb(cursor, at):
        light = any(isinstance(e.value, Verb) and e.value.senses & _LIGHT_SENSES for e in cursor.entries(at))
        follows = cursor.tags(at + 1) & {"ART", "NUM", "IN", "ON", "TO"} and cursor.token(at + 1).tag != "ZONE"
        return not light and (announced or (beside_kind and not follows and cursor.token(at + 1).tag == "WORD"))
    return announced or ("SORT" not in tags and "KIND" not in tags) or cursor.kind_said or cursor.before().tag == "SORT"


def _stops(cursor: Cursor, at: int) -> bool:
    token, tags = cursor.token(at), cursor.tags(at)
    if token.tag == "DASH":
        return not (cursor.is_glued(at) and cursor.is_glued(at + 1))
    if token.tag not in ("WORD", "NUM") or _is_slot(cursor, at):
        return True
    entry = next((entry for entry in cursor.entries(at) if not entry.doubtful), None)
    if entry and entry.tag == "MY" and _is_slot(cursor, at + 1) and not cursor.tags(at - 1) & FUNCTION_WORDS:
        return False  # "patate mie in F-6"
    if entry and (entry.tag in _BREAKS or (entry.tag == "FILLER" and entry.length > 1)):
        return True
    if token.key == "come" and at > cursor.at:
        return True
    if token.key in ("e", "ed"):
        return cursor.tags(at + 1) != {"WORD"} or not _is_slot(cursor, at + 2)
    if "NUM" in tags:
        return bool(cursor.tags(at + 1) & (KINDS | {"TIMES", "MONEY", "POINTS", "UNITWORD"})) or cursor.names_unit(
            at + 1
        )
    if token.key in word_list("greetings") and at > cursor.at and cursor.token(at + 1).tag == "EDGE":
        return True
    if token.key in ("ti", "vi") and cursor.token(at + 1).key.endswith("o"):
        return True
    if token.key in CLITICS and "VERB" in cursor.tags(at + 1) and not _is_slot(cursor, at + 2, places=False):
        return True
    if tags & {"FROM", "FOR", "TO"} and "INFINITIVE" in cursor.tags(at + 1):
        return True
    if (entry and entry.tag not in VERB_TAGS) or cursor.tags(at - 1) & {"OF", "IN", "TO", "FROM"}:
        return False
    return any(_starts_clause(entry.value) for entry in cursor.entries(at) if isinstance(entry.value, Verb))


def _starts_clause(verb: Verb) -> bool:
    if verb.form.tense == "participle":
        return bool(verb.senses & {"call", "place", "give"})
    return verb.form.person in (1, 4) and bool(verb.plain or verb.senses & {"want", "call", "give", "place"})


def _is_slot(cursor: Cursor, at: int, *, places: bool = True) -> bool:
    """Another part of the order starts here: its zone, a factor, a picture, "x2"."""
    token, tags = cursor.token(at), cursor.tags(at)
    if token.tag in ("ZONE", "PICTURE") or is_game_phrase(cursor, at) or cursor.is_spaced_zone(at):
        return True
    if token.key == "x":
        return True
    if not tags & PREPOSITIONS or not places or "DEED" in tags:
        return False
    after = at + cursor.entries(at)[0].length
    after += bool(cursor.tags(after) & {"MY", "SAME"})
    if "ZONEWORD" in cursor.tags(after) and "OF" in tags and "IN" in cursor.tags(after + 1):
        return False  # "agenti di zona in F-6"
    town = cursor.mention(after)
    if "OF" not in tags and (cursor.tags(after) & {"CAPITAL", "THERE"} or (town and town.tag == "TOWN")):
        return True
    sited = "IN" in tags and bool(cursor.tags(after) & {"ZONEWORD", "KIND"})
    valued = "FROM" in tags and cursor.token(after).tag == "NUM" and cursor.token(after).value < _CALIBRE
    return (
        sited
        or valued
        or cursor.token(after).tag == "ZONE"
        or cursor.is_spaced_zone(after)
        or is_game_phrase(cursor, after)
    )


def _is_safe(cursor: Cursor, at: int) -> bool:
    """A word that may be taken even where nothing marks the name's end."""
    if _stops(cursor, at) or cursor.token(at).key in CLITICS or cursor.token(at).key.endswith("mente"):
        return False
    if "OF" in cursor.tags(at):
        return not _stops(cursor, at + 1)
    entry = next((entry for entry in cursor.entries(at) if not entry.doubtful), None)
    return entry is None or entry.tag in _NAME_WORDS or entry.tag == "PARTICIPLE" or "OF" in cursor.tags(at - 1)


def _is_bare_name(cursor: Cursor, end: int, beside_kind: bool) -> bool:
    """Where the writer uses capitals, small words are a name only if they stand in its place and no other follows."""
    ahead = cursor.raw[cursor.at : cursor.at + 14]
    if any(
        token.tag == "QUOTE" or (token.tag == "WORD" and token.text.istitle()) for token in ahead[: end - cursor.at + 3]
    ):
        return False
    of_troops = cursor.before().tag == "OF" and cursor.before(2).value in ("troop", "special_troop")
    return of_troops or (
        beside_kind and cursor.before().tag == "KIND" and _is_slot(cursor, end) and end > cursor.at + 1
    )


def _describes(cursor: Cursor, at: int) -> bool:
    return bool(cursor.tags(at) & {"ADJECTIVE", "FILLER", "NEW", "AND"}) or cursor.token(at).key[:-1].endswith("issim")


def _is_link(cursor: Cursor, at: int) -> bool:
    return cursor.token(at).key in word_list("links") or bool(cursor.tags(at) & PREPOSITIONS)


def _is_verb(cursor: Cursor, at: int, persons: tuple[int, ...] = (1, 2, 3, 4, 5, 6)) -> bool:
    entry = next((entry for entry in cursor.entries(at) if not entry.doubtful), None)
    return entry is not None and entry.tag in VERB_TAGS and entry.value.form.person in persons
