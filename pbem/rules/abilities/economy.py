"""Abilities that act in the accounts: yields lost, upkeep spared, money earned, units grown and made."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pbem.rules.abilities.hindrances import lost_yield
from pbem.rules.abilities.offspring import make_units
from pbem.rules.abilities.powers import (
    Use,
    asks,
    best,
    effects,
    gain,
    own_factor,
    program_of,
    reaches,
    record,
    spend,
)
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.spoils import salvage, takings
from pbem.rules.abilities.trial import is_of, numbers
from pbem.rules.forces import Stack
from pbem.rules.prices import unit_price
from pbem.rules.state import Turn
from pbem.world.abilities import NO_KINDS, Effect, EffectKind
from pbem.world.events import AbilityActed, AccountLine
from pbem.world.position import Player
from pbem.world.units import Kind
from pbem.world.zones import Zone, coordinates


def play_economy(turn: Turn, player: Player, upkeep: tuple[AccountLine, ...]) -> None:
    """After yields and upkeep, and before the BUM's fee."""
    stacks = [stack for stack in turn.forces.owned_by(player.name) if program_of(stack.unit)]
    stacks.sort(key=lambda stack: (coordinates(stack.unit.zone), stack.unit.name, repr(stack.unit)))
    player.money -= sum(
        lost_yield(turn, stack.unit) for stack in turn.forces.owned_by(player.name) if stack.unit.hindrances
    )
    _spare_upkeep(turn, player, _uses(turn, stacks, "no_upkeep"), {line.kind: line.each for line in upkeep})
    for use in _uses(turn, stacks, "grow"):
        _grow(turn, use)
    for stack in stacks:
        _lose_gains(turn, stack)
    fallen = [
        stack
        for stack in turn.forces.fallen
        if stack.unit.owner == player.name and asks(stack.unit, "destroyed", "overrun")
    ]
    for kind in ("income", "spawn", "revive", "capture"):
        act = _earn if kind == "income" else make_units
        for use in _uses(turn, fallen, kind):  # each answers its own loss
            act(turn, player, use, use.stack.unit.count)
        # Benefits do not stack: of the living units, the best that can act does so for all.
        offers = sorted(_uses(turn, stacks, kind), key=lambda use: -_worth(turn, use))
        if acted := next((use for use in offers if act(turn, player, use, 1)), None):
            for stack in stacks:
                if program_of(stack.unit) == program_of(acted.stack.unit):
                    spend(turn, stack, stack.last_battle.zone if stack.last_battle else stack.unit.zone)


def _uses(turn: Turn, stacks: list[Stack], kind: EffectKind) -> list[Use]:
    """A unit that fought is judged by its last battle."""
    return [
        Use(stack, effect)
        for stack in stacks
        for effect in effects(turn, stack.last_battle or Scene("rest", stack.unit.zone), stack, kind)
    ]


def _spare_upkeep(turn: Turn, player: Player, offers: list[Use], rates: dict[Kind, int]) -> None:
    spared: dict[tuple[Stack, Effect], int] = {}
    served: Counter[Zone] = Counter()  # by abilities for only so many units, which do not add up
    for stack in turn.forces.owned_by(player.name) if offers else ():
        rate, zone = rates.get(stack.unit.kind, 0), stack.unit.zone
        pieces = {
            u.effect: min(stack.unit.count, u.effect.count - served[zone]) if u.effect.count else stack.unit.count
            for u in offers
        }
        if use := best(
            replace(u, amount=_saving(u.effect, rate, pieces[u.effect])) for u in offers if reaches(u, stack)
        ):
            served[zone] += pieces[use.effect] if use.effect.count else 0
            spared[use.stack, use.effect] = spared.get((use.stack, use.effect), 0) + use.amount
    for (stack, effect), amount in spared.items():
        player.money += amount
        record(turn, Use(stack, effect, amount), stack.unit.zone)


def _saving(effect: Effect, rate: int, count: int) -> int:
    if effect.limit or effect.amount:
        return count * (min(rate, effect.amount) or rate - effect.limit)
    return count * rate * min(100, effect.percent or 100) // 100


def _worth(turn: Turn, use: Use) -> int:
    """The money that it earns, or the number of units that it makes."""
    effect, rules = use.effect, turn.ruleset.units
    if effect.kind != "income":
        return effect.count
    if effect.per == "loss":
        return salvage(turn, effect, use.stack.unit)
    if effect.per:
        return takings(turn, effect, use.stack.last_battle) if use.stack.last_battle else 0
    yields = [rules[Kind.CITY if value == "capital" else Kind(value)].income for value in {*effect.values} - NO_KINDS]
    return effect.amount + max(yields, default=unit_price(use.stack.unit, turn.ruleset)) * effect.percent // 100


def _earn(turn: Turn, player: Player, use: Use, times: int) -> bool:
    if amount := times * _worth(turn, use):
        player.money += amount
        zone = use.stack.unit.zone
        hosts = turn.allies[player.name] & turn.holders.get(zone, {}).keys() if "friendly" in use.effect.values else ()
        if host := min(hosts, default=None):
            turn.players[host].money += amount
        record(turn, replace(use, amount=amount), zone, victim=host)
    return amount > 0


def _grow(turn: Turn, use: Use) -> None:
    """Never past the maximum, a weapon's included: the gain is for good."""
    unit, effect = use.stack.unit, use.effect
    if "resets" in effect.values and use.stack.defended:
        return
    factor = own_factor(effect.factor or "attack", unit)
    rule, value = turn.ruleset.units[unit.kind].factors.get(factor), getattr(unit, factor)
    if effect.per and use.stack.last_battle:
        slain = (stack for stack in use.stack.last_battle.slain if is_of(stack, effect.values))
        effect = replace(effect, amount=effect.amount * numbers(list(slain)))
    if rule and (points := min(gain(effect, value), rule.maximum - value)) > 0:
        record(turn, replace(use, amount=points), unit.zone)
        use.stack.unit = replace(use.stack.unit, **{factor: value + points})
        if "resets" in effect.values and (ability := use.stack.unit.ability):
            gains = Counter(dict(ability.gains)) + Counter({factor: points})
            use.stack.unit = replace(use.stack.unit, ability=replace(ability, gains=tuple(sorted(gains.items()))))


def _lose_gains(turn: Turn, stack: Stack) -> None:
    """Of a growth that lasts until the unit is attacked. Holding the ability does not keep them."""
    unit, ability = stack.unit, stack.unit.ability
    if not (stack.defended and ability and ability.gains):
        return
    rules = turn.ruleset.units[unit.kind].factors
    for factor, points in ability.gains:
        left: dict[str, Any] = {factor: max(rules[factor].free, getattr(unit, factor) - points)}
        stack.unit = replace(stack.unit, **left, ability=replace(ability, gains=()))
        turn.events.append(AbilityActed(unit.owner, unit, "grow", unit.zone, -points, factor))
