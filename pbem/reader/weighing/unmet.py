"""What the network finds in a message, and its orders do not say."""

from collections.abc import Iterator

from pbem.reader.binding.scene import Scene
from pbem.reader.network.claims import Claim, Claims
from pbem.reader.network.heads import PACTS, ROLES
from pbem.reader.weighing.deeds import Deed, tally


def unmet(deeds: set[Deed], claims: Claims, scene: Scene) -> list[Claim]:
    return [*_tallies(deeds, claims), *_pacts(deeds, claims), *_units(deeds, claims, scene)]


def _tallies(deeds: set[Deed], claims: Claims) -> Iterator[Claim]:
    counted = tally(deeds)
    for role in (*ROLES, "pact"):
        claim = claims.message.get((role, counted[role] + 1))
        if claim and not (counted[role] and role in ("carry", "scrap")):  # of those, it confuses orders and units
            yield claim._replace(chance=claim.chance ** (counted[role] + 1))


def _pacts(deeds: set[Deed], claims: Claims) -> Iterator[Claim]:
    said = {deed.aim for deed in deeds}
    yield from (claims.message[pact] for pact in PACTS if pact not in said)
    for other, own in claims.pacts.items():
        yield from (_weaker(own[pact], claims.message[pact]) for pact in PACTS if ("pact", other, pact) not in deeds)


def _units(deeds: set[Deed], claims: Claims, scene: Scene) -> Iterator[Claim]:
    acting, aims = {(deed.role, deed.name) for deed in deeds}, {deed.aim for deed in deeds}
    for name, own in claims.roles.items():
        yield from (own[role] for role in ROLES if (role, name) not in acting and scene.forces.stacks(name))
    for (name, zone), own in claims.goals.items():
        if zone not in aims and zone not in claims.blurred:
            yield from (_weaker(own[role], claims.roles[name][role]) for role in ("move", "fire", "carry"))


def _weaker(claim: Claim, other: Claim) -> Claim:
    return claim._replace(chance=min(claim.chance, other.chance))
