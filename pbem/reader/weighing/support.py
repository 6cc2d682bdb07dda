"""How well the network's claims bear a plan out."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.network.claims import Chances, Claims
from pbem.reader.network.features import LARGEST_NUMBER
from pbem.reader.network.heads import MOST_TALLIED
from pbem.reader.network.words import Word
from pbem.reader.weighing.deeds import Deed, all_deeds, deeds_of, is_whole, tally
from pbem.world.units import FACTORS, STRUCTURES, Kind


class Support(NamedTuple):
    """Each figure is the chance of the least likely part."""

    gist: float  # who does what, and where
    details: float  # numbers, and a new unit's kind and factors
    name: float  # where a new name starts and ends
    tally: float  # that the message has room for so many orders of this sort

    def reaches(self, bars: "Support") -> bool:
        return all(chance >= bar for chance, bar in zip(self, bars, strict=True))


def support_of(plan: Plan, others: list[Plan], claims: Claims, scene: Scene) -> Support:
    """`others` are the message's plans. A part that the text does not mention is judged by the message as a whole."""
    chances = [chance for deed in deeds_of(plan) for chance in (_chance_of(deed, claims), _in_general(deed, claims))]
    details = _design(plan, others, claims, scene) if plan.action == "produce" else _counts(plan, others, claims, scene)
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
    elif deed.aim is None:
        found = claims.roles.get(name, {}).get(deed.role)
    else:
        found = claims.goals.get((name, str(deed.aim)), {}).get(deed.role)
    return found.chance if found else None


def _in_general(deed: Deed, claims: Claims) -> float:
    if deed.role == "pact":
        return claims.message[deed.aim].chance if deed.aim in claims.message else 0
    return claims.roles.get(deed.name or "", {}).get(deed.role, claims.message[deed.role, 1]).chance


def _counts(plan: Plan, others: list[Plan], claims: Claims, scene: Scene) -> Iterator[float]:
    if any(_reckons(word) for word in claims.words if plan.start <= word.token.start < plan.end):
        return
    for name, count in [(plan.name or "", plan.count), *plan.cargo]:
        scrapped = claims.designs.get(name, {}).get("scrapped")
        chances = scrapped if plan.action == "scrap" else claims.counts.get((name, plan.zone or ""))
        elsewhere = [other for other in others if name in other.names and other.start != plan.start]
        elsewhere = [other for other in elsewhere if other.action != "produce" and not other.gaps]
        if chances and all(other.zone != plan.zone for other in elsewhere):
            yield _chance_of_count(count, _idle(name, plan, elsewhere, scene), chances)


def _reckons(word: Word) -> bool:
    """The network does no sums: "metà", "tutti tranne uno"."""
    return any(entry.tag in ("HALF", "EXCEPT") for entry in word.entries)


def _idle(name: str, plan: Plan, others: list[Plan], scene: Scene) -> int:
    """How many the orders before it have left."""
    earlier = [other for other in others if other.start < plan.start and other.origin in (None, plan.origin)]
    taken = sum((other.count if other.name == name else dict(other.cargo)[name]) or 0 for other in earlier)
    return scene.forces.size_of(Ref(name, origin=plan.origin if name == plan.name else None)) - taken


def _chance_of_count(count: int | None, idle: int, chances: Chances) -> float:
    return chances.get(min(count or idle, LARGEST_NUMBER) or None, 0) + chances[0] * (count in (None, idle))


def _design(plan: Plan, others: list[Plan], claims: Claims, scene: Scene) -> Iterator[float]:
    design, kind = claims.designs.get(plan.name or ""), Kind(plan.kind or "")
    if design is None or sum(other.action == "produce" and other.name == plan.name for other in others) > 1:
        return
    yield from (design["kind"][kind], design["count"][min(plan.count or 1, LARGEST_NUMBER)])
    if not plan.ability:  # one that the grammar found was announced as such
        yield design["ability"][False]
    if kind not in STRUCTURES and not scene.forces.standing(plan.name):
        free: dict[str, int] = {factor: rule.free for factor, rule in scene.ruleset.units[kind].factors.items()}
        for factor in FACTORS:
            yield design[factor][min(int(plan.factors.get(factor, free.get(factor, 0))), LARGEST_NUMBER)]


def _name(plan: Plan, claims: Claims, scene: Scene) -> Iterator[float]:
    """Its last word must be in a name, and the words on either side must not."""
    start = _nearest(plan.name, plan.start, scene.text) if plan.name and plan.action == "produce" else -1
    end, words = start + len(plan.name or ""), claims.words
    inside = [at for at, word in enumerate(words) if start < word.token.end and word.token.start < end]
    if start < 0 or not inside or scene.forces.standing(plan.name) or words[inside[0]].token.tag == "QUOTE":
        return
    yield claims.in_name[inside[-1]]
    for at in (inside[0] - 1, inside[-1] + 1):
        if at >= 0 and words[at].token.tag in ("WORD", "NUM", "ZONE") and not _is_title(words[at]):
            yield 1 - claims.in_name[at]


def _nearest(name: str, start: int, text: str) -> int:
    return found if (found := text.find(name, start)) >= 0 else text.rfind(name)


def _is_title(word: Word) -> bool:
    """Players differ on whether "la" or "Truppe di" is part of the name after it."""
    return any(entry.tag in ("ART", "OF", "KIND", "SORT") for entry in word.entries)
