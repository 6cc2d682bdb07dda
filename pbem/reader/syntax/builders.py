"""From the grammar's trees to phrases: one function for each top rule of grammar/orders.lark."""

from collections.abc import Callable
from typing import Literal

from pbem.reader.syntax.match import Match
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase, Place
from pbem.reader.syntax.predicates import predicate_of
from pbem.reader.tagging.new_names import NewName
from pbem.reader.tagging.roster import Mention
from pbem.reader.text.word_lists import word_list

_VALUE_WORDS: dict[str, Literal["max", "same"]] = {"MAX": "max", "AS_MANY": "same"}


def build(match: Match) -> Phrase:
    return _BUILDERS[str(match.tree.data)](match)


def _way(match: Match) -> str | None:
    holder = match.rule("way") or match.rule("role")
    if holder is None:
        return None
    return (holder.token("AIM", "ABOARD") or holder.tokens()[0]).tag


def _place(match: Match) -> Place:
    place = Place(way=_way(match))
    if zone := match.token("ZONE"):
        place.form, place.zone = "zone", zone.value
    elif named := match.token("TOWN", "FOREIGN", "UNIT"):
        place.form, place.names = "named", named.value.names
    elif match.token("CAPITAL"):
        place.form = "capital"
    elif match.token("BASE"):
        place.form = "base"
    elif match.token("SAME", "THIS", "THERE"):
        place.form = "same"
    place.player, place.mine = _owner(match), bool(match.token("MY"))
    return place


def _owner(match: Match) -> str | None:
    if player := match.token("PLAYER"):
        return str(player.value.names[0])
    return "" if match.token("ENEMY", "YOUR", "HIS") else None


def _bearing(match: Match) -> Place:
    north = east = 0
    for leg in match.rules("leg", "later_leg") or [match]:
        number, direction = leg.token("NUM"), leg.tokens("DIRECTION")[0]
        steps = number.value if number else 1
        north, east = north + steps * direction.value[0], east + steps * direction.value[1]
    anchor = match.rule("anchor")
    start = _place(anchor) if anchor else None
    way = _way(match) or ("TO" if match.token("TO", "IN", "FOR", "NUM", "ZONEWORD") else None)
    return Place(
        way=way, form="bearing", steps=(north, east), anchor=start if start and start.form != "vague" else None
    )


def _group(match: Match) -> Group:
    noun, portions = match.rule("noun"), match.rules("portion", "tally")
    outside = {id(token) for part in match.rules("noun", "exception") for token in part.tokens()}
    around = [token for token in match.tokens() if id(token) not in outside]
    group = Group(way=_way(match), tags={token.tag for token in around})
    if any(
        token.tag in ("OF", "TO", "ON", "IN", "FROM", "WITH") and token.key not in word_list("bare_prepositions")
        for token in around
    ):
        group.tags.add("ART")
    if any(token.key in word_list("plurals") for token in around):
        group.plural = True
    elif any(token.key in word_list("singulars") for token in around):
        group.plural = False
    group.partitive = (
        bool(portions)
        and any(token.tag == "OF" for token in around[1:])
        and noun is not None
        and bool(group.tags & {"ART", "MY", "THIS"})
    )
    if number := next((found for part in portions if (found := part.token("NUM"))), None):
        group.count, group.article = number.value, number.key in ("un", "una") and not group.partitive
    if ordinal := match.token("ORDINAL"):
        group.ordinal = ordinal.value
    if exception := match.rule("exception"):
        group.less = exception.tokens("NUM")[0].value
    if noun:
        _read_noun(group, noun)
    return group


def _read_noun(group: Group, noun: Match) -> None:
    head = noun.token("UNIT", "NAME", "TOWN", "FOREIGN") or noun.token("KIND", "SORT") or noun.tokens()[0]
    group.head, group.text = head.tag, head.text
    group.tags |= {token.tag for token in noun.tokens("NEW")}
    if isinstance(head.value, Mention):
        group.names, group.whole = head.value.names, head.value.whole
    elif isinstance(head.value, NewName):
        name = head.value
        group.names, group.sure, group.quoted = (name.text,), name.sure, name.quoted
        group.kind, group.kind_said, group.announced = name.kind, name.kind_said, name.announced
    if kind := noun.token("KIND", "SORT"):
        group.kind, group.kind_said, group.sort_said = kind.value, kind.tag == "KIND", kind.tag == "SORT"
    if owner := noun.rule("owner"):
        group.owner = _owner(owner)


def _factor(match: Match) -> Factors:
    values = [token for value in match.rules("value") for token in value.tokens()] or match.tokens("NUM")
    names = tuple(token.value for token in match.tokens("FACTOR"))
    return Factors(names=names, values=tuple(_VALUE_WORDS.get(token.tag, token.value or 0) for token in values))


def _naming(match: Match) -> Group:
    group = Group(way="CALLED")
    _read_noun(group, match)
    group.kind_said = False
    return group


def _numbered(tag: str) -> Callable[[Match], Mark]:
    def builder(match: Match) -> Mark:
        number = match.tokens("NUM", "ORDINAL")[0]
        return Mark(tag=tag, key=match.tokens()[0].key, value=number.value + (number.tag == "ORDINAL"))

    return builder


def _turn(match: Match) -> Phrase:
    """ "Turno 4" is a date, and "turni 4" a length."""
    several = any(token.key in word_list("plurals") for token in match.tokens("TURN"))
    return _numbered("DURATION" if several else "TURN_NUMBER")(match)


_BUILDERS: dict[str, Callable[[Match], Phrase]] = {
    "predicate": predicate_of,
    "place": _place,
    "bearing": _bearing,
    "factor": _factor,
    "strength": _factor,
    "group": _group,
    "pointer": _group,
    "top_factors": lambda _: Factors(values=("max",)),
    "naming": _naming,
    "duration": _numbered("DURATION"),
    "turn": _turn,
    "amount": _numbered("AMOUNT"),
}
PHRASE_RULES = tuple(_BUILDERS)
