"""Mends a sentence's mistyped words before they are tagged, and keeps a note of each for the receipt."""

import re
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA

from pbem.reader.tagging.lexicon import lexicon
from pbem.reader.tagging.roster import Roster
from pbem.reader.tagging.typos import is_italian, is_key_word, mended_key_word, mended_name_word, nearest, with_doubles
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list
from pbem.world.reading import Note

_STRETCHED = re.compile(r"(.)\1{2,}")  # "fuocooo"
_AROUND = 3  # tokens
_CORRECTOR_SLIPS = 3  # how far a phone's corrector may take a word that the rest of its name vouches for


@dataclass(slots=True)
class Mender:
    roster: Roster
    cased: bool
    notes: list[tuple[int, Note]] = field(default_factory=list)  # each with its offset

    def mended(self, tokens: list[Token]) -> list[Token]:
        tokens = self._rejoined(tokens)
        of_the_game = any(
            token.tag in ("ZONE", "NUM")
            or is_key_word(token.key)
            or self.roster.mention_at([token], 0)
            or self.roster.has_word(token.key)
            for token in tokens
        )
        for at, token in enumerate(tokens):
            if self._is_unknown(token) and (word := self._meant(tokens, at, of_the_game)):
                tokens[at] = self._read_as(token, word)
        return tokens

    def _is_unknown(self, token: Token) -> bool:
        if token.tag != "WORD" or len(token.key) < 3:
            return False
        return not self.roster.has_word(token.key) and not lexicon().knows(token)

    def _rejoined(self, tokens: list[Token]) -> list[Token]:
        """ "fucili eri"."""
        joined: list[Token] = []
        for token in tokens:
            last = joined[-1] if joined else token
            split = last is not token and last.tag == token.tag == "WORD" and min(len(last.key), len(token.key)) > 2
            if split and not self.roster.has_word(last.key) and self.roster.has_word(last.key + token.key):
                joined[-1] = self._read_as(
                    replace(last, end=token.end, text=f"{last.text} {token.text}"), last.key + token.key
                )
            else:
                joined.append(token)
        return joined

    def _meant(self, tokens: list[Token], at: int, of_the_game: bool) -> str | None:
        token = tokens[at]
        if (calm := _STRETCHED.sub(r"\1", token.key)) != token.key and is_key_word(calm):
            return calm
        if is_key_word(hard := token.key.replace("kk", "cc").replace("k", "c")):
            return hard
        if of_the_game and (doubled := with_doubles(token.key, accented=token.accented)):
            return doubled
        close = nearest(token.key, self.roster.words)
        for word in [close] if close else self._neighbours_words(tokens, at):
            if self._completes_name(tokens, at, word):
                return word
        if close and mended_name_word(token.key, self.roster.words):
            return close
        if (player := self.roster.player_nicknamed(token.key)) and any(
            t.key in word_list("pact_words") for t in tokens[max(at - 12, 0) : at + 12]
        ):
            return player
        if of_the_game and (whole := self.roster.word_shortened_to(token.key)) and not is_italian(token.key):
            return whole
        proper = self.cased and token.text.istitle() and at > 0
        return mended_key_word(token.key) if of_the_game and not proper else None

    def _neighbours_words(self, tokens: list[Token], at: int) -> list[str]:
        key = tokens[at].key
        names = [word for token in tokens[max(at - 2, 0) : at + 3] for word in self.roster.words_beside(token.key)]
        slips = min(_CORRECTOR_SLIPS, len(key) // 3 + (len(key) > 7))
        clipped = [word for word in names if key[-1] not in "aeiou" and word.startswith(key)]
        return clipped or [
            word for word in names if len(key) > 3 and word[:2] == key[:2] and OSA.distance(key, word) <= slips
        ]

    def _completes_name(self, tokens: list[Token], at: int, word: str) -> bool:
        offset = min(at, _AROUND)
        trial = [*tokens[at - offset : at], replace(tokens[at], key=word), *tokens[at + 1 : at + 1 + _AROUND]]
        mentions = ((start, self.roster.mention_at(trial, start)) for start in range(offset + 1))
        return any(found and found.words > 1 and start + found.length > offset for start, found in mentions)

    def _read_as(self, token: Token, word: str) -> Token:
        self.notes.append((token.start, Note("typo", token.text, word.title() if token.capitalised else word)))
        return replace(token, key=word)
