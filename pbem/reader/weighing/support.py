"""How well the network's claims bear a plan out."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.network.claims import Claims
from pbem.reader.network.heads import MOST_TALLIED
from pbem.reader.network.words import Word
from pbem.reader.weighing.deeds import Deed, all_deeds, deeds_of, is_whole, tally
from pbem.reader.weighing.details import Details


class Support(NamedTuple):
    """Each figure is the chance of the least likely part."""

    gist: float  # who does what, and where
    details: float  # numbers, and a new unit's kind and factors
    name: float  # where a new name starts and ends
    tally: float  # that the message has room for so many orders of this sort

    def reaches(self, bars: "Support") -> bool:
        return all(chance >= bar for chance, bar in zip(self, bars, strict=True))


def support_of(plan: Plan, others: list[Plan], claims: Claims, scene: Scene, *, in_dispute: bool = False) -> Support:
    """`others` are the message's plans. A part that the text does not mention is judged by the message as a whole."""
    chances = [chance for deed in deeds_of(plan) for chance in (_chance_of(deed, claims), _in_general(deed, claims))]
    details = Details(others, claims, scene, in_dispute).chances(plan)
    alike = min(tally(all_deeds([plan, *filter(is_whole, others)]))[plan.action], MOST_TALLIED)
    return Support(
        min(chance for chance in chances if chance is not None),
        min(details, default=1),
        min(_name(plan, claims, scene), default=1),
        claims.message[plan.action, alike].chance ** (1 / alike),  # the network is less sure of higher tallies
    )


def is_mentioned(plan: Plan, claims: Claims) -> bool:
    """The network found each of its units, its zone or its player in the text."""
    return all(_chance_of(deed, claims) is not None for deed in deeds_of(plan))


def _chance_of(deed: Deed, claims: Claims) -> float | None:
    name = deed.name or ""
    if deed.role == "pact":
        alone = claims.pacts.keys() == {name}  # then any pact in the message is with that player
        found = (claims.message if alone else claims.pacts.get(name, {})).get(deed.aim)
    elif deed.aim is None or deed.aim in claims.reckoned:
        found = claims.roles.get(name, {}).get(deed.role)
    else:
        found = claims.goals.get((name, str(deed.aim)), {}).get(deed.role)
    return found.chance if found else None


def _in_general(deed: Deed, claims: Claims) -> float:
    if deed.role == "pact":
        return claims.message[deed.aim].chance if deed.aim in claims.message else 0
    return claims.roles.get(deed.name or "", {}).get(deed.role, claims.message[deed.role, 1]).chance


def _name(plan: Plan, claims: Claims, scene: Scene) -> Iterator[float]:
    """Its last word must be in a name, and the words on either side must not."""
    start = _nearest(plan.name, plan.start, scene.text) if plan.name and plan.action == "produce" else -1
    end, words = start + len(plan.name or ""), claims.words
    inside = [at for at, word in enumerate(words) if start < word.token.end and word.token.start < end]
    if start < 0 or not inside or scene.forces.standing(plan.name) or words[inside[0]].token.tag == "QUOTE":
        return
    yield claims.in_name[inside[-1]]
    for at in (inside[0] - 1, inside[-1] + 1):
        if 0 <= at < len(words) and words[at].token.tag in ("WORD", "NUM", "ZONE") and not _is_title(words, at):
            yield 1 - claims.in_name[at]


def _nearest(name: str, start: int, text: str) -> int:
    return found if (found := text.find(name, start)) >= 0 else text.rfind(name)


def _is_title(words: list[Word], at: int) -> bool:
    """Players differ on whether "la" or "Truppe di" is part of the name after it."""
    earlier = enumerate(reversed(words[max(at - 2, 0) : at + 1]))
    return any(
        e.tag in ("ART", "OF", "KIND", "SORT") and e.length > back for back, word in earlier for e in word.entries
    )
