"""Whether a word that is part of a known name stands for that name, or for its ordinary meaning."""

from pbem.reader.tagging.cursor import DETERMINERS, JOINTS, KINDS, PAUSES, PREPOSITIONS, Cursor
from pbem.reader.tagging.homographs import choose
from pbem.reader.tagging.lexicon import VERB_TAGS, Entry, Verb
from pbem.reader.tagging.roster import Mention
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list

_BEFORE_A_UNIT = (
    DETERMINERS | PREPOSITIONS | JOINTS | KINDS | VERB_TAGS | {"ZONE", "ABOARD", "NONE", "DEED", "NOW", "ALSO", "YES"}
)


def is_meant(cursor: Cursor, known: Mention) -> bool:
    token, before = cursor.token(cursor.at), cursor.before()
    if before.tag == "CLITIC" and "VERB" in cursor.tags(cursor.at) and not token.capitalised:
        return False  # "si porta da Porto Nuovo"
    if known.words > 1:
        return True
    if token.tag != "WORD":
        return known.whole and before.tag in DETERMINERS
    entry = choose(cursor)
    proper = cursor.cased and token.capitalised and before.tag != "EDGE"
    begins_new_name = cursor.kind_said and entry.tag == "SORT" and not cursor.cased and not known.from_start
    another = (
        entry.tag == "SORT"
        and entry.value != "troop"
        and cursor.naming
        and not proper
        and before.tag in ("NUM", "NEW")
        and _is_being_made(cursor)
    )
    called = known.tag == "PLAYER" and known.whole and before.tag in ("EDGE", "COMMA") and not cursor.building
    if (
        called
        and entry.length == 1
        and entry.tag != "VERB"
        and not cursor.tags(cursor.at + 1) & {"NUM", "OF", "FACTOR"}
    ):
        return True  # "Massimo, facciamo una tregua?"
    if another or entry.length > 1 or entry.tag in ("KIND", "FACTOR", "CLITIC") or begins_new_name:
        return False
    if known.tag == "PLAYER" and token.key in ("signore", "signora", "signori"):
        return False
    if known.tag == "PLAYER" and known.whole and any(word.key in word_list("pact_words") for word in _around(cursor)):
        return True  # "offro a massimo una tregua"
    if known.tag == "PLAYER":
        return proper or (entry.tag == "WORD" and (known.whole or token.capitalised or not cursor.cased))
    if entry.tag not in ("WORD", "SORT"):
        return _outweighs(cursor, known, entry, proper)
    if proper or known.whole:
        return True
    return _stands_as_unit(cursor, known) if known.tag == "UNIT" else _stands_as_landmark(cursor, known, entry)


def _around(cursor: Cursor) -> list[Token]:
    return cursor.raw[max(cursor.at - 12, 0) : cursor.at + 12]


def _is_being_made(cursor: Cursor) -> bool:
    verb = next((token.value for token in reversed(cursor.tagged[-6:]) if isinstance(token.value, Verb)), None)
    return verb is not None and "produce" in verb.senses and verb.form.person != 6


def _outweighs(cursor: Cursor, known: Mention, entry: Entry, proper: bool) -> bool:
    """The word is also one of ours: "la Bombarda", "i Nord", "batteria su F-7"."""
    before, at = cursor.before(), cursor.at
    qualifies = bool(cursor.tags(at + 1) & {"WORD", *KINDS}) or cursor.names_unit(at + 1)
    if entry.tag in ("DIRECTION", "NUM", "CAPITAL"):
        return proper and before.tag == "ART" and not qualifies
    if proper and before.tag not in PAUSES:
        return True
    if known.tag != "UNIT" or not known.from_start:
        return False
    if entry.tag not in VERB_TAGS:
        noun = entry.tag in ("UNITWORD", "DEED", "ZONEWORD", "ADJECTIVE")
        return noun and not qualifies and before.tag in DETERMINERS | PAUSES | {"WITH"}
    objects = cursor.tags(at + 1) & {"ART", "ALL", "MY"} or (
        entry.value.form.person == 1 and entry.value.senses - {"prose"}
    )
    armed = any("WITH" in cursor.tags(ahead) and cursor.names_unit(ahead + 2) for ahead in range(at + 1, at + 5))
    return before.tag in JOINTS | {"NUM", "ZONE", "TIMES"} and not objects and not armed


def _stands_as_unit(cursor: Cursor, known: Mention) -> bool:
    before = cursor.before()
    if known.from_start:
        return before.tag in _BEFORE_A_UNIT
    if before.tag in DETERMINERS | KINDS | {"EDGE"} or before.key in word_list("joined_articles"):
        return True
    return not cursor.cased and before.tag in JOINTS | VERB_TAGS | {"ZONE", "WITH", "ABOARD", "ON"}


def _stands_as_landmark(cursor: Cursor, known: Mention, entry: Entry) -> bool:
    before = cursor.before()
    if known.tag == "FOREIGN" and known.from_start and before.tag in DETERMINERS:
        return True
    return not cursor.cased and entry.tag == "WORD" and before.tag in PREPOSITIONS | {"ART"}
