"""The network's own reading: the orders that it would give, where they need no more than it can tell."""

from collections.abc import Iterator

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Action, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.network.claims import Chances, Claim, Claims
from pbem.reader.network.features import LARGEST_NUMBER
from pbem.reader.network.heads import PACTS
from pbem.reader.network.words import Word
from pbem.reader.syntax.phrases import Place
from pbem.world.zones import Zone

_LIKELY = 0.5


def guesses_of(claims: Claims, scene: Scene) -> list[Plan]:
    """A new unit's design is only ever read by the grammar, and so is a word that fits two units."""
    guesses = [*_pacts(claims), *_deeds(claims, scene), *_scraps(claims, scene)]
    return [guess for guess in guesses if claims.ambiguous.isdisjoint(guess.names)]


def _pacts(claims: Claims) -> Iterator[Plan]:
    for other, own in claims.pacts.items():
        for act, pact in PACTS:
            rival = max(own[another].chance for another in PACTS if another != (act, pact) and another[1] == pact)
            if own[act, pact].chance > _LIKELY > rival:
                plan = _plan("pact", own[act, pact], claims.message[act, pact])
                yield plan.copy(act=act, pact=pact, other=other)


def _deeds(claims: Claims, scene: Scene) -> Iterator[Plan]:
    forces = scene.forces
    for (name, zone), own in claims.goals.items():
        action: Action = "fire" if own["fire"].chance > own["move"].chance else "move"
        if own[action].chance > _LIKELY and forces.stacks(name) and zone not in claims.blurred:
            loads = [load for load, goal in claims.goals if goal == zone and forces.is_vehicle(Ref(name))]
            loads = [load for load in loads if claims.goals[load, zone]["carry"].chance > _LIKELY]
            loads = [load for load in loads if load != name and forces.together(Ref(load), Ref(name))]
            plan = _plan(action, own[action], claims.roles[name][action])
            plan.name, plan.zone, plan.count = name, zone, _count(claims.counts[name, zone])
            plan.cargo = [(load, _count(claims.counts[load, zone])) for load in loads]
            plan.origin = _origin(name, claims.roles[name][action].word, scene)
            yield plan


def _scraps(claims: Claims, scene: Scene) -> Iterator[Plan]:
    for name, own in claims.roles.items():
        if own["scrap"].chance > _LIKELY and scene.forces.standing(name):
            count, origin = _count(claims.designs[name]["scrapped"]), _origin(name, own["scrap"].word, scene, "IN")
            yield _plan("scrap", own["scrap"]).copy(name=name, count=count, origin=origin)


def _origin(name: str, mention: Word, scene: Scene, *ways: str) -> Zone | None:
    """ "i Fanti di F-6", "i Fanti da F-6"."""
    after = mention.clause.after(mention.phrase) if mention.phrase in mention.clause.phrases else None
    if isinstance(after, Place) and after.way in ("OF", "FROM", *ways) and after.zone in scene.forces.zones_of(name):
        return after.zone
    return None


def _plan(action: Action, *claims: Claim) -> Plan:
    clauses = [claim.word.clause for claim in claims]
    return Plan(action, min(clause.start for clause in clauses), max(clause.end for clause in clauses), firm=True)


def _count(chances: Chances) -> int | None:
    """The last number stands for any larger one, so it is never given."""
    return max(range(LARGEST_NUMBER), key=chances.__getitem__) or None
