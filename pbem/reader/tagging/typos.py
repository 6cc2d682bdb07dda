"""Mends slips of the finger in names and key words. A real Italian word is left as it is."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pbem.reader.tagging.dictionary import is_listed
from pbem.reader.tagging.lexicon import lexicon
from pbem.reader.text.word_lists import word_list

_DOUBLED = re.compile(r"(.)\1+")
_TWO_SLIPS_FROM = 9  # letters


def nearest(key: str, words: Sequence[str]) -> str | None:
    """The word that `key` is one slip away from, or two if it is long."""
    if len(key) < 4 or len(key) > 30:
        return None
    found = process.extractOne(key, words, scorer=OSA.distance, score_cutoff=1 + (len(key) >= _TWO_SLIPS_FROM))
    return found[0] if found else None


def mended_name_word(key: str, words: Sequence[str]) -> str | None:
    word = nearest(key, words)
    # A phone's corrector turns "cannoni" into "canoni": a doubled letter is no evidence of another word.
    return word if word and (_differ_by_doubles(key, word) or not is_italian(key)) else None


@lru_cache(maxsize=20_000)
def mended_key_word(key: str) -> str | None:
    word = nearest(key, _key_words()) if len(key) > 4 else _mended_short_word(key)
    alike = word is not None and (word[0] == key[0] or OSA.distance(word, key) == 1)
    return word if alike and not is_italian(key) else None


def _mended_short_word(key: str) -> str | None:
    """In four letters, only a swap ("rsea") or a lost letter ("muvo") is told from another word."""
    word = nearest(key, _key_words()) or ""
    swapped = (word for word in sorted(word_list("short_words")) if sorted(word) == sorted(key))
    lost = word if len(word) > len(key) and word[-1] == key[-1] else None
    return next((word for word in swapped if OSA.distance(word, key) == 1), lost)


def with_doubles(key: str, *, accented: bool) -> str | None:
    """ "ataco", and "cità" although "cita" is a word."""
    word = _undoubled_key_words().get(key)
    return word if word and (accented or not is_italian(key)) else None


@cache
def _undoubled_key_words() -> dict[str, str]:
    return {_DOUBLED.sub(r"\1", word): word for word in _key_words() if _DOUBLED.search(word)}


@lru_cache(maxsize=20_000)
def is_italian(key: str) -> bool:
    spellings = [key, *(unicodedata.normalize("NFC", key + accent) for accent in "\u0300\u0301")]
    return any(map(is_listed, spellings))


def is_key_word(key: str) -> bool:
    return key in _key_word_set()


@cache
def _key_word_set() -> frozenset[str]:
    return frozenset(_key_words())


def _differ_by_doubles(key: str, word: str) -> bool:
    return len(key) > 5 and _DOUBLED.sub(r"\1", key)[:-1] == _DOUBLED.sub(r"\1", word)[:-1]


@cache
def _key_words() -> list[str]:
    return [*lexicon().key_words(), *sorted(word_list("usual_verbs"))]
