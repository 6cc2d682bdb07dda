"""All that the network is given of one message."""

from dataclasses import dataclass
from itertools import islice

from pbem.reader.binding.scene import Scene
from pbem.reader.network.features import of_pair, of_words
from pbem.reader.network.mentions import Mentions, mentions_in
from pbem.reader.network.words import Word, words_of
from pbem.reader.spans import Stretch

MOST_WORDS = 500
_MOST_PAIRS = 1000


@dataclass(frozen=True, slots=True)
class Evidence:
    words: list[Word]
    mentions: Mentions
    word_features: list[list[str]]
    pair_features: list[list[str]]


def evidence_of(stretches: list[Stretch], scene: Scene) -> Evidence | None:
    """None for a message with no words, or far larger than any that the network has learnt from."""
    words = list(islice(words_of(stretches), MOST_WORDS + 1))
    if not 0 < len(words) <= MOST_WORDS:
        return None
    mentions = mentions_in(words, scene)
    if len(mentions.things) * len(mentions.zones) > _MOST_PAIRS:
        return None
    pairs = [of_pair(thing, zone, words, mentions, scene) for thing, zone in mentions.pairs()]
    return Evidence(words, mentions, of_words(words, mentions, scene), pairs)
