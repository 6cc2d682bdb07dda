"""What the word lists say that a run of words may be."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from text_to_num import text2num

from pbem.reader.tagging.conjugation import Form, conjugate, unstuck
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import entries, grammar_file, word_list

VERB_TAGS = frozenset({"VERB", "INFINITIVE", "PARTICIPLE", "GERUND"})
_TAG_OF_TENSE = {"infinitive": "INFINITIVE", "participle": "PARTICIPLE", "gerund": "GERUND"}
_TAKE_CLITICS = ("present", "subjunctive", "infinitive", "gerund", "participle")


@dataclass(frozen=True, slots=True)
class Verb:
    form: Form
    senses: frozenset[str]
    plain: frozenset[str]  # the senses in which it can only be an order
    clitics: tuple[str, ...] = ()


class Entry(NamedTuple):
    length: int  # in tokens
    tag: str
    value: Any = None
    doubtful: bool = False  # marked ~: it takes this tag only in the right company


class Lexicon:
    def __init__(self) -> None:
        words = grammar_file("words")
        self.spelling = {odd: word for word, listed in words["spelling"].items() for odd in entries(listed)}
        self._accented: dict[str, str] = words["accented"]
        self._phrases: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        self._prefixes: set[tuple[str, ...]] = set()
        for tag, value, listing in _listings(words):
            for entry in entries(listing):
                self._add(entry, tag, value)
        self._vocabulary = {word for keys in self._phrases for word in keys}
        self._idioms = _idioms()
        self._forms: dict[str, tuple[Form, ...]] = {}
        for lemma in self._idioms:
            for spelling, form in conjugate(lemma):
                self._forms[spelling] = (*self._forms.get(spelling, ()), form)
        self._verbs = lru_cache(maxsize=20_000)(self._analyse)

    def entries_at(self, tokens: Sequence[Token], at: int) -> list[Entry]:
        """Longest first; among equals words come before verbs."""
        token = tokens[at]
        if token.tag != "WORD":
            return [Entry(1, token.tag, token.value)]
        found = [Entry(1, self._accented[token.key])] if token.accented and token.key in self._accented else []
        keys: tuple[str, ...] = ()
        if not (
            token.key in ("e", "da") and token.accented and at + 1 < len(tokens) and self._is_verb_only(tokens, at)
        ):
            for following in tokens[at : at + 8]:
                keys += (self.spelling.get(following.key, following.key),)
                if keys not in self._prefixes:
                    break
                found += self._phrases.get(keys, ())
        for form, clitics in self._verbs(self.spelling.get(token.key, token.key), token.accented):
            found += self._verb_entries(form, clitics, tokens, at)
        if not found and (number := _number(token.key)) is not None:
            found.append(Entry(1, "NUM", number))
        return sorted(found, key=lambda entry: -entry.length)

    def knows(self, token: Token) -> bool:
        key = self.spelling.get(token.key, token.key)
        return key in self._vocabulary or bool(self._verbs(key, token.accented)) or _number(key) is not None

    def key_words(self) -> list[str]:
        """The words worth mending when mistyped: kinds, factors, pacts and the usual forms of the plain verbs."""
        tags = ("KIND", "FACTOR", "PACT", "DEED", "ABILITY", "ZONEWORD", "TURN", "EXCEPT")
        nouns = {word for keys, found in self._phrases.items() if found[0].tag in tags for word in keys}
        tenses = ("present", "infinitive", "participle")
        verbs = {
            spelling
            for spelling, (form, *_) in self._forms.items()
            if form.tense in tenses and self._idioms[form.lemma].get((), _NO_SENSE)[1]
        }
        return sorted((word for word in nouns | verbs if len(word) > 4), key=lambda word: (word[-1] != "o", word))

    def _is_verb_only(self, tokens: Sequence[Token], at: int) -> bool:
        """An accent tells "è" from "e", unless a listed phrase starts with it: "è possibile"."""
        return (tokens[at].key, tokens[at + 1].key) not in self._phrases or tokens[at + 1].key in ("basta", "stop")

    def _add(self, entry: str, tag: str, value: Any) -> None:
        keys = tuple(self.spelling.get(word, word) for word in entry.removesuffix("~").split())
        self._phrases[keys].append(Entry(len(keys), tag, value, entry.endswith("~")))
        self._prefixes.update(keys[:length] for length in range(1, len(keys) + 1))

    def _analyse(self, key: str, accented: bool) -> list[tuple[Form, tuple[str, ...]]]:
        stressed = [unicodedata.normalize("NFC", key + accent) for accent in "\u0300\u0301"]
        for spelling in [*stressed, key] if accented else [key, *stressed]:
            if spelling in self._forms:
                forms = sorted(self._forms[spelling], key=lambda form: form.tense == "past")
                return [(form, ()) for form in forms if key not in word_list("never_verbs")]
        for host, clitics in unstuck(key):
            forms = [form for form in self._forms.get(host, ()) if _takes_clitics(form, clitics)]
            if forms:
                return [(_as_imperative(forms[0], key, clitics), clitics)]
        return []

    def _verb_entries(self, form: Form, clitics: tuple[str, ...], tokens: Sequence[Token], at: int) -> list[Entry]:
        found = []
        for tail, (senses, plain) in self._idioms[form.lemma].items():
            length = self._tail_length(tail, tokens, at + 1)
            if length is not None:
                verb = Verb(form, senses, plain, clitics)
                whole = replace(verb, form=form._replace(lemma=" ".join((form.lemma, *tail)))) if tail else verb
                found.append(Entry(1 + length, tag_of(form), whole))
        return found

    def _tail_length(self, tail: tuple[str, ...], tokens: Sequence[Token], at: int) -> int | None:
        """An adverb may stand inside an idiom: "apro subito il fuoco"."""
        if not tail:
            return 0
        keys = tuple(self.spelling.get(token.key, token.key) for token in tokens[at : at + len(tail) + 1])
        if tail[-1] == "~":
            following = tokens[at + len(tail) - 1 : at + len(tail)]
            counted = any(e.tag in ("NUM", "ART", "ALSO") for t in following for e in self.entries_at([t], 0))
            row = len(keys[-2]) == 1 and keys[-1].isdecimal() if len(keys) > 1 else False  # "tira su l 19"
            return len(tail) - 1 if keys[:-2] == tail[:-1] and counted and not row else None
        if keys[: len(tail)] == tail:
            return len(tail)
        if keys[1:] == tail and any(
            e.tag in ("FILLER", "THEN", "NOW", "ALSO") for e in self._phrases.get(keys[:1], ())
        ):
            return len(tail) + 1
        return None


Senses = tuple[frozenset[str], frozenset[str]]
_NO_SENSE: Senses = (frozenset(), frozenset())


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def tag_of(form: Form) -> str:
    return _TAG_OF_TENSE.get(form.tense, "VERB")


def _listings(words: dict[str, Any]) -> Iterator[tuple[str, Any, str]]:
    for tag in ("FACTOR", "KIND", "SORT", "PACT", "OFFER", "DEED"):
        yield from ((tag, value, listing) for value, listing in words["values"][tag].items())
    for tag in ("NUM", "ORDINAL"):
        yield from ((tag, int(value), listing) for value, listing in words["values"][tag].items())
    for steps, listing in words["values"]["DIRECTION"].items():
        yield "DIRECTION", tuple(map(int, steps.split())), listing
    yield from ((tag, None, listing) for tag, listing in words["tags"].items())


def _idioms() -> dict[str, dict[tuple[str, ...], Senses]]:
    """Infinitive -> the words that follow it, if any -> its senses, and those of them that are plain."""
    idioms: dict[str, dict[tuple[str, ...], Senses]] = defaultdict(dict)
    for sense, lists in grammar_file("verbs").items():
        for strength, listing in lists.items():
            for lemma, *tail in map(str.split, entries(listing)):
                senses, plain = idioms[lemma].get(tuple(tail), _NO_SENSE)
                idioms[lemma][tuple(tail)] = (senses | {sense}, plain | {sense} if strength == "plain" else plain)
    return dict(idioms)


def _takes_clitics(form: Form, clitics: tuple[str, ...]) -> bool:
    if form.tense == "present" and form.person in (1, 6):
        return clitics == ("si",)
    return form.tense in _TAKE_CLITICS


def _as_imperative(form: Form, key: str, clitics: tuple[str, ...]) -> Form:
    """A finite form with a pronoun stuck on is a command: "spostali", "fammi"."""
    short = form.tense == "infinitive" and key[2] != "r" and form.lemma[:2] == key[:2] and len(form.lemma) == 4
    if short or (form.person == 3 and clitics != ("si",)):
        return Form(form.lemma, "present", 2)
    return form


@lru_cache(maxsize=20_000)
def _number(word: str) -> int | None:
    try:
        return int(text2num(word, "it")) if word.isascii() and len(word) < 40 else None
    except ValueError:
        return None
