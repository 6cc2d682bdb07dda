"""Questions that need not be asked, because the network is sure of the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.plausibility import is_implausible
from pbem.reader.network.claims import Claims
from pbem.reader.weighing import bars
from pbem.reader.weighing.deeds import all_deeds, deeds_of, is_whole
from pbem.reader.weighing.grounds import Grounds
from pbem.reader.weighing.support import Support, is_mentioned, support_of
from pbem.settings.text import fold

_AIMS = ("zone", "act", "pact", "other")


@dataclass(frozen=True, slots=True)
class Settling:
    plans: list[Plan]
    guesses: list[Plan]
    claims: Claims
    scene: Scene

    def answer(self, plan: Plan) -> Plan | None:
        """The order, if just one of the plan's readings is sure."""
        options = plan.options[:1] if plan.doubt and plan.doubt.kind == "maybe_cargo" else plan.options
        readings = [plan.read_as(option) for option in options or [{}]]
        clear = self.claims.message["unclear"].chance < bars.CLEAR_ENOUGH_TO_SETTLE
        possible = [reading for reading in readings if reading.gaps or self._is_a_rival(reading)]
        clear &= len({tuple(deeds_of(reading)) for reading in possible}) == 1
        sure = [reading for reading in readings if clear and self.is_sure(reading, bars.CONFIRMED)]
        completions = self._completions(readings[0]) if len(readings) == 1 else ()
        sure = sure or [reading for reading in completions if self.is_sure(reading, bars.CONFIRMED)]
        return sure[0] if len(sure) == 1 else None

    def is_sure(self, plan: Plan, bar: Support) -> bool:
        if plan.gaps or not is_mentioned(plan, self.claims) or is_implausible(plan, self.scene):
            return False
        grounds = Grounds(plan, self.claims)
        if grounds.forbid:
            return False
        bar = bar if grounds.support else bars.CERTAIN
        repeated = deeds_of(plan)[0] in all_deeds(filter(is_whole, self.plans))
        aboard = all(self.scene.forces.together(Ref(name), Ref(plan.name)) for name, _ in plan.cargo)
        return aboard and not repeated and self._support(plan).reaches(bar)

    def _is_a_rival(self, plan: Plan) -> bool:
        named = plan.action != "pact" or plan.other in self.claims.pacts
        return named and self._support(plan).gist > bars.RIVAL

    def _support(self, plan: Plan) -> Support:
        return support_of(plan, self.plans, self.claims, self.scene)

    def _completions(self, plan: Plan) -> Iterator[Plan]:
        if plan.action == "produce" and plan.gaps == ["zone"] and not plan.doubt:
            yield from (plan.copy(zone=zone) for name, zone in self.claims.goals if name == plan.name)
        if plan.action == "produce" and plan.gaps == ["name"] and not plan.doubt:
            in_use = {fold(name) for name in self.scene.forces.names() if self.scene.forces.standing(name)}
            in_use |= {fold(other.name) for other in self.plans if other.name}
            yield from (plan.copy(name=name) for name in self.claims.roles if fold(name) not in in_use)
        if plan.action == "produce" and not plan.firsthand and self.scene.forces.standing(plan.name):
            # "2 Fanti in F-6", listed after new things, may only send there the ones that exist
            yield from (guess for guess in self.guesses if (guess.name, guess.zone) == (plan.name, plan.zone))
        yield from (_merged(plan, guess) for guess in self.guesses if _fits(plan, guess))


def _fits(plan: Plan, guess: Plan) -> bool:
    alike = guess.action == plan.action or {guess.action, plan.action} <= set(DEEDS)
    aimed_alike = all(getattr(plan, slot) in (None, getattr(guess, slot)) for slot in _AIMS)
    return alike and aimed_alike and set(plan.names) <= set(guess.names)


def _merged(plan: Plan, guess: Plan) -> Plan:
    """Whatever the grammar did read stands."""
    counts = dict([(plan.name, plan.count), *plan.cargo])
    return guess.copy(
        start=min(plan.start, guess.start),
        end=max(plan.end, guess.end),
        count=counts.get(guess.name) or guess.count,
        cargo=[(name, counts.get(name) or count) for name, count in guess.cargo],
        origin=(plan.origin if plan.name in (None, guess.name) else None) or guess.origin,
        via=plan.via,
        turns=plan.turns,
        text=plan.text,
    )
