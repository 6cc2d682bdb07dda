"""Words as the phrases of grammar/abilities.lark."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.lexer import Lexer

from pbem.reader.abilities.text.pieces import word_list
from pbem.reader.abilities.text.words import Verb, Word
from pbem.settings.resources import resource_dir
from pbem.world.units import STRUCTURES

_NOUNS = frozenset({"units", "place", "figure", "money", "stat", "blow", "battle", "powers", "price"})
_NOUNS |= {"bound", "strength", "odds_against", "purse"}
_LOOSE_NOUNS = frozenset({"UNKNOWN", "clima", "me", "mano", "mittente", "cdc", "posto", "resto", "testa"})
_AGREEING = ("mio", "suo", "altro", "tutto", "questo", "primo", "solo", "nuovo", "nessun")
_NAMES = ("ZONE", "REGION", "PLAYER", "NAME")
_LEADING = word_list("prepositions") | {"tutto", "e", "o", "né"}
_LONGEST_PHRASE = 18
BUILDINGS = frozenset({*STRUCTURES, "capital"})


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """A phrase of the grammar, or one word with its key for a head."""

    head: str
    tags: Mapping[str, Any] = field(default_factory=dict)
    values: tuple[str, ...] = ()
    prep: str = ""
    words: tuple[Word, ...] = ()

    def __contains__(self, tag: str) -> bool:
        return tag in self.tags

    def number(self, tag: str) -> int:
        return int(self.tags.get(tag, 0))

    def inner(self, tag: str) -> "Phrase | None":
        found: Phrase | None = self.tags.get(tag)
        return found

    def only(self, tags: str = "") -> bool:
        """It has no tags but these."""
        return self.tags.keys() <= set(tags.split())

    def bare(self, tags: str = "") -> bool:
        """It has no tags but these, and names no kind, terrain or direction."""
        return self.only(tags) and not self.values

    def without(self, *tags: str) -> "Phrase":
        return replace(self, tags={tag: value for tag, value in self.tags.items() if tag not in tags})

    def tagged(self, *tags: str) -> "Phrase":
        return replace(self, tags={**self.tags, **dict.fromkeys(tags, True)})

    def says(self, *keys: str) -> bool:
        return any(word.key in keys for word in self.words)

    @property
    def verb(self) -> Verb | None:
        return self.words[0].verb if self.head == "verb" else None

    @property
    def plural(self) -> bool:
        """Of its noun, or of a word that agrees with it: "le mie unità"."""
        words = [word for word in self.words if word.key not in ("ogni", "UN", "NUMBER", *word_list("prepositions"))]
        noun = next((at for at, word in enumerate(words) if word.key not in _AGREEING), 0)
        return any(word.plural for word in words[: noun + 1])

    @property
    def is_upon(self) -> bool:
        """Its "in" was written "su", which may mean "against" or "out of"."""
        return bool(self.words) and self.words[0].text in word_list("upon")

    @property
    def shown(self) -> str:
        return " ".join(word.shown for word in self.words).strip()


def are_buildings(phrase: Phrase) -> bool:
    return bool(phrase.values) and BUILDINGS.issuperset(phrase.values)


class _Tokens(Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


@cache
def _parser() -> tuple[Lark, dict[str, str]]:
    grammar = (resource_dir("grammar") / "abilities.lark").read_text("utf-8")
    parser = Lark(grammar, parser="earley", lexer=_Tokens, maybe_placeholders=False)
    declared = {symbol.name: symbol.name for rule in parser.rules for symbol in rule.expansion if symbol.is_term}
    return parser, declared | {terminal.pattern.value: terminal.name for terminal in parser.terminals}


class _Need(NamedTuple):
    rule: int  # its id, since Lark's rules are slow to compare
    origin: str
    symbols: frozenset[str]


@cache
def _needs() -> list[_Need]:
    rules = _parser()[0].rules
    return [_Need(id(r), r.origin.name, frozenset(symbol.name for symbol in r.expansion)) for r in rules]


def _parser_for(words: Sequence[Word]) -> Any:
    """Earley tries every rule at every word. Hiding those that cannot match makes it many times faster."""
    parser, terminals = _parser()
    known = {terminals[word.key] for word in words if word.key in terminals}
    usable: set[int] = set()
    waiting = _needs()
    while more := [need for need in waiting if need.symbols <= known]:
        usable.update(need.rule for need in more)
        known.update(need.origin for need in more)
        waiting = [need for need in waiting if need.rule not in usable]
    frontend: Any = copy(parser.parser)
    frontend.parser = earley = copy(frontend.parser)
    earley.predictions = {name: [r for r in rules if id(r) in usable] for name, rules in earley.predictions.items()}
    return frontend


def phrases_of(words: Sequence[Word]) -> list[Phrase]:
    phrases: list[Phrase] = []
    index, parser = 0, _parser_for(words)
    while index < len(words):
        phrase = _longest(parser, words[index : index + _LONGEST_PHRASE])
        index += len(phrase.words)
        while phrases and phrases[-1].head in word_list("prepositions") and phrase.head in _NOUNS | _LOOSE_NOUNS:
            if phrase.prep and phrases[-1].head not in ("vicino", "invece", "come"):  # "vicino al mare"
                break
            before = phrases.pop()
            phrase = replace(phrase, prep=before.head, words=before.words + phrase.words)
        phrases.append(phrase)
    return phrases


def _longest(parser: Any, words: Sequence[Word], most: int = _LONGEST_PHRASE) -> Phrase:
    terminals = _parser()[1]
    known = next(
        (at for at, word in enumerate(words) if word.key not in terminals or _is_a_new_subject(words, at)), len(words)
    )
    tokens = tuple((terminals[word.key], word.text if word.key.isupper() else "") for word in words[: min(known, most)])
    length, tree = _parsed(parser, tokens)
    if tree is None:
        return Phrase("verb" if words[0].verb else words[0].key, words=(words[0],))
    phrase = replace(_phrase(tree), words=tuple(words[:length]))
    if _overreaches(phrase, [word.key for word in words[length:]]):
        return _longest(parser, words, length - 1)
    return _agreed(phrase)


def _overreaches(phrase: Phrase, following: list[str]) -> bool:
    """In "da un porto senza carico" or "di una zona con una truppa a bordo", the last words are said of the unit."""
    if "per_troop" in phrase and following[:1] == ["nemico"]:  # "per ogni truppa nemica" is a phrase of its own
        return True
    if phrase.head == "die" and following[:1] in (["zona"], ["punto"]):  # "se fa 2 caselle"
        return True
    if phrase.number("fired_from") == 1 and following[:1] == ["a"] and word_list("compass") & {*following[1:2]}:
        return True  # "che sparano da una zona a est"
    held = phrase.inner("has")
    is_laden = (
        held is not None and ("aboard" in held or following[:1] == ["a_bordo"]) and phrase.only("count has enemy")
    )
    return is_laden or (held is not None and "this" in held) or ("empty" in phrase and are_buildings(phrase))


def _is_a_new_subject(words: Sequence[Word], at: int) -> bool:
    """As the unit's name is in "se c'è un campo le Mucche lo mangiano"."""
    return at > 0 and words[at].key in ("SELF", "nemico") and words[at].definite and words[at - 1].key not in _LEADING


def _agreed(phrase: Phrase) -> Phrase:
    """In "le navi che attacca" the verb is not theirs: it is the unit that attacks."""
    verbs = [word.verb for word in phrase.words if word.key == "attacca" and word.verb and not word.verb.has_object]
    is_mine = bool(verbs) and verbs[0].person == 1  # "il giocatore che attacco"
    if (
        "attacker" in phrase
        and not phrase.says("tra")  # "una truppa fra quelle che invadono"
        and verbs
        and (is_mine or (verbs[0].person == (3 if phrase.plural else 6) and "who" not in phrase))
    ):
        return phrase.without("attacker").tagged("there")
    if phrase.head == "units" and "least" in phrase and phrase.words[0].key == "da":  # "da 3 o più unità"
        return replace(phrase, prep="da")
    if phrase.head == "units" and phrase.plural and ("e", "UN") in pairwise(word.key for word in phrase.words):
        return phrase.tagged("contradicted")  # "tutte le strade e un campo" has two numbers
    if "aboard" in phrase and are_buildings(phrase):  # "le strutture che contiene" is said of a zone
        return phrase.without("aboard").tagged("around")
    return phrase


def _parsed(parser: Any, words: tuple[tuple[str, str], ...]) -> tuple[int, Tree[Token] | None]:
    """The longest phrase that the words begin with."""
    if not words:
        return 0, None
    try:
        tokens: Any = [Token(key, text, start_pos=index) for index, (key, text) in enumerate(words)]
        (tree,) = parser.parse(tokens).children
    except UnexpectedToken as error:
        return _parsed(parser, words[: error.token.start_pos])
    except UnexpectedInput:
        return _parsed(parser, words[:-1])
    return len(words), tree if isinstance(tree, Tree) else None


def _phrase(tree: Tree[Token]) -> Phrase:
    tags: dict[str, Any] = {}
    values: list[str] = []

    def gather(node: Tree[Token]) -> None:
        for child in node.children:
            if isinstance(child, Token):
                values.extend([str(child)] if child.type in _NAMES else [])
            elif child.data.startswith("of_"):
                inner = child.children[0]
                nested = _phrase(inner if isinstance(inner, Tree) and inner.data in _NOUNS else child)
                earlier = tags.get(child.data[3:])
                tags[child.data[3:]] = replace(nested, values=earlier.values + nested.values) if earlier else nested
            elif child.data.startswith("v_"):
                values.extend(value.replace("h_", "h-") for value in child.data[2:].split("__"))
                gather(child)
            elif child.data == "face":
                values.append(str(child.children[-1]))
            else:
                for tag in child.data.split("__"):
                    _note(tags, tag, _figure(child))
                gather(child)

    gather(tree)
    if "aboard" in tags:
        for tag in ("that", *(("enemy", "who", "vague") if "who" in tags else ())):  # "quello" or "chi" is the cargo
            tags.pop(tag, None)
    return Phrase(str(tree.data), tags, tuple(dict.fromkeys(values)))


def _figure(node: Tree[Token]) -> tuple[int, ...]:
    tokens = (child for child in node.children if isinstance(child, Token))
    numbers = [token for token in tokens if token.type in ("NUMBER", "UN", "ORDINAL")]
    return tuple(1 if token.type == "UN" else int(token) for token in numbers)


def _note(tags: dict[str, Any], tag: str, figure: tuple[int, ...]) -> None:
    """Shares become percents, and bounds the least or the most that passes them."""
    value: Any = figure[-1] if figure else True
    match tag:
        case "half":
            tag, value = "percent", 50
        case "fraction":
            tag, value = "percent", 100 * figure[0] // max(1, figure[1])
        case "two" | "three":
            tag, value = "number", 2 + (tag == "three")
        case "either" if figure == (1, 2):
            tag = "most"
        case "over":
            tag, value = "least", value + 1
        case "under":
            tag, value = "most", value - 1
    if tags.setdefault(tag, value) != value:
        tags["contradicted"] = True
