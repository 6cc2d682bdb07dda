"""Which units are lost first, and which structures are captured first."""

from pbem.rules.forces import Picks, Stack, first, head_count, name_key, whole
from pbem.rules.prices import unit_price
from pbem.world.ruleset import Ruleset
from pbem.world.units import FIGHTERS, Kind
from pbem.world.zones import coordinates


def first_lost(stacks: list[Stack], count: int, ruleset: Ruleset) -> Picks:
    if len(stacks) > 1 and count > 0:
        stacks = sorted(stacks, key=lambda stack: _loss_rank(stack, ruleset))
    return first(stacks, count)


def first_captured(structures: list[Stack], count: int, ruleset: Ruleset) -> Picks:
    if count >= head_count(structures):
        return whole(structures)

    def rank(stack: Stack) -> tuple[bool, int, str, str]:
        unit = stack.unit
        return unit.capital, ruleset.units[unit.kind].price, name_key(unit.name), unit.kind

    return first(sorted(structures, key=rank), count)


def _loss_rank(stack: Stack, ruleset: Ruleset) -> tuple[object, ...]:
    unit = stack.unit
    worth = (0, unit.attack) if unit.kind in FIGHTERS else (1, unit.defense) if unit.kind is Kind.DEFENSE else (2, 0)
    origin = (0, coordinates(stack.came_from)) if stack.came_from else (1, (0, 0))
    return worth, unit_price(unit, ruleset), name_key(unit.name), origin, stack.convoy.number if stack.convoy else 0


def defenders_lost(stacks: list[Stack], share: int, held: int, ruleset: Ruleset) -> Picks:
    """Of one owner's, when `share` of the `held` percent of a zone is hit."""
    units = head_count(stacks)
    return first_lost(stacks, units if share == held else min(-(-units * share // held), units - 1), ruleset)
