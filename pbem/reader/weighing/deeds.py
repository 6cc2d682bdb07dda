"""A plan taken apart into the things that the network makes claims about."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pbem.reader.binding.plans import Plan


class Deed(NamedTuple):
    role: str  # one of the network's, or "pact"
    name: str | None  # of the units, or of the other player
    aim: object  # a zone, or a pact's (act, kind)


def deeds_of(plan: Plan) -> list[Deed]:
    if plan.action == "pact":
        return [Deed("pact", plan.other, (plan.act, plan.pact))]
    zone = None if plan.action == "scrap" else plan.zone
    return [Deed(plan.action, plan.name, zone), *(Deed("carry", name, zone) for name, _ in plan.cargo)]


def is_whole(plan: Plan) -> bool:
    """It is an order, and no question."""
    return not (plan.doubt or plan.gaps)


def all_deeds(plans: Iterable[Plan]) -> set[Deed]:
    return {deed for plan in plans for deed in deeds_of(plan)}


def tally(deeds: set[Deed]) -> Counter[str]:
    return Counter(deed.role for deed in deeds)
