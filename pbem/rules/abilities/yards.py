"""Abilities that act in a Production: a vehicle built with no port or airport, a lower price, or a cheaper loan."""

from collections.abc import Iterator
from dataclasses import replace

from pbem.rules.abilities.powers import Use, best, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Stack, name_key
from pbem.rules.paths import neighbours
from pbem.rules.prices import percent_up, unit_price
from pbem.rules.state import Turn
from pbem.world.abilities import Ability
from pbem.world.adjustments import AbilityVerdict
from pbem.world.board import Terrain
from pbem.world.events import AbilityActed
from pbem.world.units import Kind, Unit
from pbem.world.zones import coordinates


def needs_no_yard(turn: Turn, unit: Unit, yard: Kind) -> bool:
    return _makeshift(turn, unit, yard) is not None


def note_no_yard(turn: Turn, unit: Unit, yard: Kind) -> None:
    """Once the vehicle has been built without it."""
    if use := _makeshift(turn, unit, yard):
        record(turn, replace(use, amount=unit.count), unit.zone)


def give_discount(turn: Turn, built: Stack) -> None:
    """Paid back once the unit is built, and never below the share of its price that the third rule asks."""
    unit = built.unit
    price = unit_price(unit, turn.ruleset)
    most = price - percent_up(price, turn.ruleset.abilities.new_unit_percent)

    def worth(use: Use) -> Use:
        effect = use.effect
        cut = price - effect.limit if effect.limit else effect.amount + price * effect.percent // 100
        return replace(use, amount=use.amount * min(most, cut))

    if use := best(map(worth, _discounts(turn, built, in_money=True))):
        turn.players[unit.owner].money += use.amount
        record(turn, use, unit.zone, made=unit)


def cdc_waiver(turn: Turn, unit: Unit) -> Use | None:
    """Its amount is how many of these units can be built with no CDC."""
    return best(use for use in _discounts(turn, Stack(unit), in_money=False) if "no_cdc" in use.effect.values)


def note_waiver(turn: Turn, waiver: Use, unit: Unit) -> None:
    record(turn, replace(waiver, amount=0), unit.zone, made=unit.placed(unit.zone, waiver.amount))


def _discounts(turn: Turn, built: Stack, *, in_money: bool) -> Iterator[Use]:
    """Each with the pieces that it can still serve. Money and CDC are two benefits, counted apart."""
    unit = built.unit
    acts = (event for event in turn.events if isinstance(event, AbilityActed) and event.effect == "discount")
    alike = (act for act in acts if (act.zone, act.player, act.amount > 0) == (unit.zone, unit.owner, in_money))
    given = sum(act.made.count for act in alike if act.made)
    here = [stack for stack in turn.forces.at(unit.zone, unit.owner) if stack is not built]
    for use in uses(turn, Scene("build", unit.zone), here, "discount"):
        pieces = min(unit.count, use.effect.count - given) if use.effect.count else unit.count
        if pieces > 0 and is_of(built, use.effect.values):
            yield replace(use, amount=pieces)


def loan_relief(turn: Turn, owner: str, loan: int, fee: int) -> Use | None:
    """Its amount is what the best ability takes off the BUM's fee."""
    stacks = [stack for stack in turn.forces.with_abilities() if stack.unit.owner == owner]
    stacks.sort(key=lambda stack: (coordinates(stack.unit.zone), repr(stack.unit)))
    offers = (use for stack in stacks for use in uses(turn, Scene("rest", stack.unit.zone), [stack], "cheap_loan"))
    return best(replace(use, amount=fee - percent_up(loan, use.effect.percent)) for use in offers)


def _stands_in(turn: Turn, use: Use, unit: Unit) -> bool:
    effect, bearer = use.effect, use.stack.unit
    acts = (event for event in turn.events if isinstance(event, AbilityActed) and event.effect == "no_yard")
    built = sum(act.amount for act in acts if (act.player, act.units.zone) == (bearer.owner, bearer.zone))
    is_near = bearer.zone == unit.zone or "near" in effect.values
    return effect.target == "others" and is_near and (not effect.count or built + unit.count <= effect.count)


def _makeshift(turn: Turn, unit: Unit, yard: Kind) -> Use | None:
    """The new vehicle's own ability, if the referee has already approved it, or that of a unit which stands there."""
    if yard is Kind.PORT and turn.board.terrain(unit.zone) is not Terrain.COAST:
        return None
    scene = Scene("build", unit.zone)
    stacks = turn.forces.at(unit.zone, unit.owner)
    stacks += [stack for zone in neighbours(turn, unit.zone) for stack in turn.forces.at(zone, unit.owner)]
    offers = [use for use in uses(turn, scene, stacks, "no_yard") if _stands_in(turn, use, unit)]
    verdicts = [
        verdict
        for verdict in turn.rulings(AbilityVerdict)
        if (verdict.player, name_key(verdict.unit)) == (unit.owner, name_key(unit.name))
    ]
    if unit.ability and verdicts and verdicts[-1].verdict == "approve":
        built = Stack(replace(unit, ability=Ability(unit.ability.text, "approved", verdicts[-1].program)), new=True)
        offers += [use for use in uses(turn, scene, [built], "no_yard") if use.effect.target == "self"]
    return next((use for use in offers if yard in use.effect.values), None)
