"""A message as the network takes it: a row of words, each with the phrase and clause that it falls in."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Phrase
from pbem.reader.tagging.lexicon import Entry, lexicon
from pbem.reader.text.tokens import Sentence, Token

_NO_PHRASE = Phrase()


class Word(NamedTuple):
    token: Token  # tagged EDGE at the end of each sentence
    entries: list[Entry]  # all that the word lists say it may be
    phrase: Phrase
    clause: Clause
    sentence: Sentence

    @property
    def ends_phrase(self) -> bool:
        return self.token.tag != "EDGE" and self.token.end == self.phrase.end


def words_of(stretches: list[Stretch]) -> Iterator[Word]:
    for stretch in stretches:
        sentence, tokens = stretch.sentence, stretch.sentence.tokens
        phrases = ((phrase, clause) for clause in stretch.clauses for phrase in clause.phrases)
        phrase, clause = next(phrases)
        for at, token in enumerate(tokens):
            while phrase.end <= token.start and phrase.end < token.end and (following := next(phrases, None)):
                phrase, clause = following
            inside = phrase.start <= token.start and token.end <= phrase.end
            yield Word(token, lexicon().entries_at(tokens, at), phrase if inside else _NO_PHRASE, clause, sentence)
        yield Word(Token(sentence.end, sentence.end, "", "", "EDGE"), [], _NO_PHRASE, clause, sentence)
