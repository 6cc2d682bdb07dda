"""The extent of a new name written with capitals: "Vecchietti che Guardano i Cantieri"."""

from pbem.reader.tagging.cursor import CLITICS, DETERMINERS, FUNCTION_WORDS, KINDS, PAUSES, Cursor
from pbem.reader.tagging.factor_words import factor_at, is_game_phrase
from pbem.reader.tagging.lexicon import VERB_TAGS
from pbem.reader.text.word_lists import word_list

_LONGEST = 14  # tokens
_LABELS = frozenset({"VERB", "ZONEWORD", "CALLED", "TYPE", "QUANTITY", "TOTAL"})


def capitalised_end(cursor: Cursor, announced: bool) -> int:
    """Where the name that starts at the cursor ends; there, if none does."""
    end = cursor.at + _opening(cursor, announced)
    while cursor.at < end < cursor.at + _LONGEST:
        following = next((at for at in range(end, end + 3) if not _is_link(cursor, at)), end + 3)
        if not _goes_on(cursor, end, following, announced):
            break
        end = following + 1
    lone_first_word = end == cursor.at + 1 and cursor.before().tag == "EDGE" and not announced
    typed = cursor.naming or any(cursor.tags(cursor.at + ahead) & KINDS for ahead in (2, 3))
    return cursor.at if lone_first_word and not typed else end


def _opening(cursor: Cursor, announced: bool) -> int:
    """How many tokens the name starts with: none if the capital has another cause."""
    at, before = cursor.at, cursor.before()
    token, tags = cursor.token(at), cursor.tags(at)
    if token.tag == "NUM":
        numbered = not token.text.isdigit() or announced or before.tag in KINDS or before.key in ("il", "la", "l")
        return int(cursor.naming and numbered and not factor_at(cursor, at))
    if token.tag != "WORD" or is_game_phrase(cursor, at):
        return 0
    if announced:
        return 1
    if _is_stressed(cursor, at):
        return 0
    entry = next(iter(cursor.entries(at)), None)
    if (
        entry is None
        or "SORT" in tags
        or (before.tag in KINDS and token.text.istitle() and entry.tag != "KIND" and not tags & {"MY", "YOUR", "HIS"})
    ):
        return 1
    if entry.tag == "KIND":
        titled = entry.value in ("port", "airport", "road") or "OF" in cursor.tags(at + 1) or before.tag == "ART"
        second_kind = cursor.kind_said and cursor.naming and before.tag != "NUM"
        return int(entry.length == 1 and (second_kind or (titled and not token.text.isupper())))
    if tags & {"MY", "YOUR", "HIS", "MONEY", "PACT"} or (
        entry.tag == "DEED" and (entry.value == "scrap" or not cursor.naming)
    ):
        return 0
    if before.tag not in PAUSES:
        return int(cursor.naming or before.tag in DETERMINERS)
    ahead = at + 1 + (cursor.naming and "OF" in cursor.tags(at + 1))
    followed = cursor.token(ahead).tag == "WORD" and cursor.token(ahead).text.istitle() and not cursor.mention(ahead)
    if before.tag == "EDGE" and cursor.naming and followed and tags <= {"ADJECTIVE", "ORDINAL", "NEW", "ZONEWORD"}:
        return 1  # "Una difesa in F-6. Forte Barile"
    if before.tag == "EDGE" or not cursor.naming:
        orders = any(entry.tag in VERB_TAGS and entry.value.plain for entry in cursor.entries(at))
        return int(followed and before.tag != "EDGE" and not orders and not tags & FUNCTION_WORDS)
    linked = _is_link(cursor, at + 1) and cursor.token(at + 2).text.istitle() and cursor.token(at + 3).tag in PAUSES
    return int(followed or linked or not tags & (FUNCTION_WORDS | _LABELS))


def _is_stressed(cursor: Cursor, at: int) -> bool:
    """A capital that stresses or honours a little word: "NON attacco", "Ci piace", "XD"."""
    token = cursor.token(at)
    shouted = (
        len(token.text) > 1
        and token.text.isupper()
        and bool(
            cursor.tags(at) & (FUNCTION_WORDS | VERB_TAGS | {"FILLER", "BOTH", "ALL", "CALLED", "ZONEWORD", "NUM"})
        )
    )
    honoured = token.key in CLITICS and bool(cursor.tags(at + 1) & VERB_TAGS or not cursor.token(at + 1).capitalised)
    return honoured or (shouted and not (cursor.naming and cursor.token(at + 1).text.isupper()))


def _is_link(cursor: Cursor, at: int) -> bool:
    token = cursor.token(at)
    if token.tag == "DASH":
        return cursor.is_glued(at) and cursor.is_glued(at + 1)
    small = not token.capitalised and not (token.accented and token.key == "e")
    after = cursor.token(at + 1)
    unlisted = token.tag == "WORD" and not cursor.entries(at) and cursor.naming  # "Vol au Vent"
    between_capitals = unlisted and after.tag == "WORD" and after.text.istitle() and not cursor.mention(at + 1)
    return small and (token.key in word_list("links") or token.key in ("d", "&") or between_capitals)


def _goes_on(cursor: Cursor, end: int, at: int, announced: bool) -> bool:
    """Whether the token at `at`, past the links that start at `end`, is still part of the name."""
    token, links = cursor.token(at), [link.key for link in cursor.raw[end:at]]
    of = all(link.startswith("d") and not link.startswith("da") for link in links)
    if token.tag == "NUM":
        return _is_numeral(cursor, at, links)
    if token.tag == "WORD" and not links and cursor.token(at - 1).tag == "NUM" and cursor.is_glued(at):
        return True
    if token.tag == "ZONE":  # "Squadra K9 in F-6"
        sited = "IN" in cursor.tags(at + 1) and cursor.token(at + 2).tag in ("ZONE", "WORD")
        ends_field = announced and cursor.token(at + 1).tag == "COMMA" and not cursor.token(at + 1).text
        return not links and (sited or ends_field)
    if links and cursor.is_spaced_zone(at):
        return False
    idiom = bool(links) and any(entry.length > 1 for entry in cursor.entries(end)[:1] if entry.tag != "KIND")
    if token.tag != "WORD" or is_game_phrase(cursor, at) or (idiom and not token.capitalised):
        return False
    if _starts_known_name(cursor, at, links, of, announced):
        return False
    if links[-1:] == ["-"] and cursor.is_glued(end):
        return True  # "Vol-au-vent"
    if token.capitalised:
        return _capital_goes_on(cursor, end, at, links, of, due=cursor.naming or announced)
    if not links and factor_at(cursor, at + 1):
        return False
    if not (cursor.naming or announced) or not of or (cursor.entries(at) and not (links and _is_plain(cursor, at))):
        return False
    last = cursor.ends_phrase(at + 1)
    return (announced or last or cursor.token(at + 1).capitalised) if links else announced and last


def _starts_known_name(cursor: Cursor, at: int, links: list[str], of: bool, announced: bool) -> bool:
    known = cursor.mention(at)
    if known is None or links == ["-"] or (known.tag == "PLAYER" and links in (["il"], ["la"])):
        return False
    if not (cursor.naming or announced):
        return (
            known.tag in ("PLAYER", "TOWN")
            or not of
            or (not links and (known.from_start or (cursor.before().tag == "EDGE" and not cursor.mention(cursor.at))))
        )
    if not of and links and known.tag == "UNIT" and (first := cursor.mention(cursor.at)) and first.whole:
        return True  # "i Fanti sul Falco"
    if of or not (known.whole or (known.from_start and known.tag != "FOREIGN")):
        return False
    return known.tag != "UNIT" or "e" in links or known.words > 1 or cursor.mention(cursor.at) is not None


def _capital_goes_on(cursor: Cursor, end: int, at: int, links: list[str], of: bool, *, due: bool) -> bool:
    token, tags = cursor.token(at), cursor.tags(at)
    if token.text.isupper() and cursor.entries(at) and not cursor.token(end - 1).text.isupper() and len(token.text) > 1:
        return False
    if not links:
        return not _is_stressed(cursor, at) or (
            token.text.istitle() and (cursor.token(at + 1).capitalised or not cursor.tags(at + 1) & VERB_TAGS)
        )
    if "e" in links and (len(links) > 1 or "KIND" in tags or not due):
        return False
    return not ((not due and not of and tags & {"DEED", "PACT"}) or (not of and tags & {"MY", "CAPITAL"}))


def _is_plain(cursor: Cursor, at: int) -> bool:
    return not cursor.tags(at) & (FUNCTION_WORDS | {"NUM", "NEW", "CALLED", "TYPE", "FILLER", "INFINITIVE"})


def _is_numeral(cursor: Cursor, at: int, links: list[str]) -> bool:
    """ "Legione 9", "Banda dei 4"; not the count of what follows, nor a factor's value."""
    if not links and cursor.token(at + 2).tag == "NUM" and cursor.is_glued(at + 1) and cursor.is_glued(at + 2):
        return cursor.token(at + 1).key == "x"  # "Panda 4x4"
    if factor_at(cursor, at) or cursor.token(at + 1).key in ("x", "×") or "MONEY" in cursor.tags(at + 1):
        return False
    if links and cursor.token(at + 1).tag == "WORD" and cursor.is_glued(at + 1):
        return True  # "Piccione a 56k"
    if links:
        return links[-1] in ("dei", "delle", "del", "degli", "-")
    counts = cursor.tags(at + 1) & (KINDS | {"TIMES", "POINTS", "UNITWORD"}) or cursor.names_unit(at + 1)
    return cursor.is_glued(at) or not counts
