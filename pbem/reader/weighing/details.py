"""The network's chance of each of a plan's numbers, and of a new unit's kind."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.network.claims import Chances, Claims
from pbem.reader.network.features import LARGEST_NUMBER
from pbem.reader.network.words import Word
from pbem.reader.syntax.phrases import Group
from pbem.world.units import FACTORS, STRUCTURES, Kind


@dataclass(frozen=True, slots=True)
class Details:
    plans: list[Plan]
    claims: Claims
    scene: Scene
    # The network is poor at rare values. It may dispute one only for another that is written and that no plan took.
    in_dispute: bool

    def chances(self, plan: Plan) -> Iterator[float]:
        return self._design(plan) if plan.action == "produce" else self._counts(plan)

    def _design(self, plan: Plan) -> Iterator[float]:
        design, kind = self.claims.designs.get(plan.name or ""), Kind(plan.kind or "")
        if design is None or sum(other.action == "produce" and other.name == plan.name for other in self.plans) > 1:
            return
        yield from (self._chance_of_kind(design["kind"], kind), self._chance(design["count"], plan.count or 1))
        if not plan.ability:  # one that the grammar found was announced as such
            yield design["ability"][False]
        if kind not in STRUCTURES and not self.scene.forces.standing(plan.name):
            free: dict[str, int] = {name: rule.free for name, rule in self.scene.ruleset.units[kind].factors.items()}
            for factor in FACTORS:
                yield self._chance(design[factor], int(plan.factors.get(factor, free.get(factor, 0))))

    def _counts(self, plan: Plan) -> Iterator[float]:
        own = (word for word in self.claims.words if plan.start <= word.token.start < plan.end)
        if any(entry.tag in ("HALF", "EXCEPT") for word in own for entry in word.entries):
            return  # the network does no sums
        for name, count in [(plan.name or "", plan.count), *plan.cargo]:
            scrapped = self.claims.designs.get(name, {}).get("scrapped")
            chances = scrapped if plan.action == "scrap" else self.claims.counts.get((name, plan.zone or ""))
            elsewhere = [other for other in self.plans if name in other.names and other.start != plan.start]
            elsewhere = [other for other in elsewhere if other.action != "produce" and not other.gaps]
            if chances and all(other.zone != plan.zone for other in elsewhere):
                idle = self._idle(name, plan, elsewhere)
                yield self._chance(chances, *((max(idle, 0), 0) if count in (None, idle) else (count or 0,)))

    def _idle(self, name: str, plan: Plan, others: list[Plan]) -> int:
        """How many the orders before it have left."""
        earlier = [other for other in others if other.start < plan.start and other.origin in (None, plan.origin)]
        taken = sum((other.count if other.name == name else dict(other.cargo)[name]) or 0 for other in earlier)
        return self.scene.forces.size_of(Ref(name, origin=plan.origin if name == plan.name else None)) - taken

    def _chance(self, chances: Chances, *numbers: int) -> float:
        """That it is one of these."""
        meant = {min(number, LARGEST_NUMBER) for number in numbers}
        field = meant | self._spare_numbers() if self.in_dispute else chances
        return sum(chances[number] for number in meant) / sum(chances[number] for number in field)

    def _chance_of_kind(self, chances: Chances, kind: Kind) -> float:
        written = {entry.value for word in self.claims.words for entry in word.entries if entry.tag in ("KIND", "SORT")}
        field = [other for other in Kind if other == kind or other in written or not self.in_dispute]
        return chances[kind] / sum(chances[other] for other in field)

    def _spare_numbers(self) -> set[int]:
        words = (word for word in self.claims.words if _may_be_a_figure(word))
        written = Counter(entry.value for word in words for entry in word.entries[:1] if entry.tag == "NUM")
        taken = Counter(n for p in self.plans for n in (p.count, p.turns, *p.factors.values(), *dict(p.cargo).values()))
        return {number for number in written - taken if number <= LARGEST_NUMBER}


def _may_be_a_figure(word: Word) -> bool:
    """Not a date, a price, or the article of "una strada"."""
    phrase = word.phrase
    article = isinstance(phrase, Group) and phrase.article and phrase.head not in (None, "UNIT")
    return not (article or phrase.is_mark("TURN_NUMBER", "AMOUNT"))
