"""The names that a message may use, and the loose ways in which players write them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pbem.reader.text.scan import scan
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.orders import Order, Produce
from pbem.world.position import Position
from pbem.world.units import STRUCTURES

_RANK = {"UNIT": 0, "PLAYER": 1, "TOWN": 2, "FOREIGN": 3}
_PET_ENDING = re.compile("(in|ett|ucci|on)[oae]$")
_MOST_NAMESAKES = 60  # names looked at for one word, the latest first
_IRREGULAR = {"uomini": "uomo", "buoi": "bue", "templi": "tempio", "uova": "uovo"}


@dataclass(frozen=True, slots=True)
class Known:
    tag: str
    name: str  # for a state, its ruler's
    keys: tuple[str, ...]
    stems: tuple[str, ...]  # of the words that are not mere links


@dataclass(frozen=True, slots=True)
class Mention:
    """The names that a run of words may stand for."""

    tag: str
    names: tuple[str, ...]
    length: int  # in tokens
    words: int  # how many of the name's own words it has
    whole: bool
    from_start: bool


class Roster:
    def __init__(self, position: Position, player: str, earlier: Sequence[Order]) -> None:
        self._by_stem: dict[str, list[Known]] = defaultdict(list)
        self._known: set[tuple[str, str]] = set()
        self._exact: dict[str, Mention] = {}
        self.words: list[str] = []  # those that a typo may be mended to
        for unit in sorted(position.units, key=lambda unit: unit.owner == player):
            own_tag = "UNIT" if unit.owner == player else "FOREIGN"
            self.add("TOWN" if unit.kind in STRUCTURES else own_tag, unit.name)
        self._rulers = [fold(name) for name in position.players if name != player and name.isalpha()]
        for ruler in position.players.values():
            self.add("PLAYER", ruler.name)
            self.add("PLAYER", ruler.name, ruler.state)
        for order in earlier:
            if isinstance(order, Produce):
                self.add("TOWN" if order.kind in STRUCTURES else "UNIT", order.name)

    def add(self, tag: str, name: str, written: str | None = None) -> None:
        written = written or name
        if (tag, written) in self._known:
            return
        self._known.add((tag, written))
        keys, stems = _spelled(written)
        exact = self._exact.get(fold(written))
        if exact is None or _RANK[tag] < _RANK[exact.tag]:
            self._exact[fold(written)] = Mention(tag, (name,), 1, len(stems), whole=True, from_start=True)
        known = Known(tag, name, keys, stems)
        for word in dict.fromkeys(stems):
            self._by_stem[word].append(known)
        self.words += [word for key in keys if len(key) > 3 for word in (key, *_other_number(key))]

    def exactly(self, text: str) -> Mention | None:
        return self._exact.get(fold(text))

    def has_word(self, key: str) -> bool:
        return stem(key) in self._by_stem

    def word_shortened_to(self, key: str) -> str | None:
        """ "fromb" for the Frombolieri, "Morgy" for Morgana."""
        start = key.rstrip("y")
        return (
            next((word for word in self.words if len(word) > len(key) and word.startswith(start)), None)
            if len(start) > 3
            else None
        )

    def player_nicknamed(self, key: str) -> str | None:
        """ "meli" or "Nandino"; None unless it fits just one."""
        root = _PET_ENDING.sub("", key) if len(key) > 6 else key
        fitting = [name for name in self._rulers if name.startswith(root)]
        return fitting[0] if len(fitting) == 1 and len(root) > 2 else None

    def words_beside(self, key: str) -> list[str]:
        """Of the names that have this word."""
        return [word for known in self._by_stem.get(stem(key), ())[-_MOST_NAMESAKES:] for word in known.keys]

    def mention_at(self, tokens: Sequence[Token], at: int) -> Mention | None:
        """The longest match; then a whole name before a part of one, and the player's own before the others'."""
        namesakes = self._by_stem.get(stem(tokens[at].key), ())[-_MOST_NAMESAKES:]
        fits = [(_fit(known, tokens, at), known) for known in namesakes]
        fits = [(fit, known) for fit, known in fits if fit[1] > 1 or _is_its_word(tokens[at].key, known)]
        if not fits:
            return None

        def merit(pair: tuple[tuple[int, int, bool], Known]) -> tuple[int, bool, bool, int]:
            (length, words, _), known = pair
            written = tuple(token.key for token in tokens[at : at + length])
            exact = written == known.keys[-len(written) :] and words == len(known.stems)
            return length, exact, words == len(known.stems), -_RANK[known.tag]

        best = max(map(merit, fits))
        tied = [pair for pair in fits if merit(pair) == best]
        (length, words, _), first = tied[0]
        names = tuple(dict.fromkeys(known.name for _, known in tied))
        return Mention(first.tag, names, length, words, best[2], any(fit[2] for fit, _ in tied))


@lru_cache(maxsize=20_000)
def stem(key: str) -> str:
    """The same for singular and plural."""
    key = _IRREGULAR.get(key, key)
    if len(key) < 3 or not key.isalpha() or (len(key) == 3 and key[1] in "aeiou"):
        return key
    root = key[:-1].removesuffix("i") if key[-1] in "aeio" else key
    return root.removesuffix("h") if len(root) > 2 or len(key) == 3 else key[:3]


def stems_of(name: str) -> tuple[str, ...]:
    return _spelled(name)[1]


def _is_its_word(key: str, known: Known) -> bool:
    """In the singular or the plural, but not in the other gender: "porta" is not "Porto"."""
    return any(stem(word) == stem(key) and {word[-1], key[-1]} not in ({"o", "a"}, {"o", "e"}) for word in known.keys)


def _other_number(key: str) -> list[str]:
    return [key[:-1] + ending for ending in {"o": "i", "a": "e", "e": "ia", "i": "oe"}.get(key[-1], "")]


@lru_cache(maxsize=5_000)
def _spelled(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    tokens = scan(name.translate(dict.fromkeys(map(ord, '"«»“”'), " ")))
    keys = tuple(token.key for token in tokens if token.tag in ("WORD", "NUM", "ZONE")) or (name,)
    own = [key for key in keys if key not in word_list("links") and key != "d"]
    return keys, tuple(map(stem, own or keys))


def _fit(known: Known, tokens: Sequence[Token], at: int) -> tuple[int, int, bool]:
    """How many tokens follow the name's words in order, how many words those are, and if they include its first."""
    first = known.stems.index(stem(tokens[at].key))
    rest, length, words, skipped = known.stems[first + 1 :], 1, 1, 0
    for offset, token in enumerate(tokens[at + 1 : at + 2 * len(known.keys) + 2], 2):
        if stem(token.key) in rest and (not skipped or stem(token.key) == rest[0]):
            rest = rest[rest.index(stem(token.key)) + 1 :]
            length, words, skipped = offset, words + 1, 0
        elif rest and skipped < 3 and _is_link(token, known):
            skipped += 1
        elif not rest and not skipped and token.key == known.keys[-1] and stem(token.key) != known.stems[-1]:
            length = offset
            break
        else:
            break
    return length, words, first == 0


def _is_link(token: Token, known: Known) -> bool:
    if token.tag != "WORD":
        return token.tag in ("DASH", "COMMA") and token.text in known.name
    return token.key in known.keys or (
        token.key.startswith("d") and (len(token.key) < 2 or token.key in word_list("links"))
    )
