"""Units that abilities make, bring back or capture, and what they cost."""

from dataclasses import replace
from typing import Any

from pbem.rules.abilities.powers import Use, record, spend
from pbem.rules.abilities.refuges import next_door
from pbem.rules.abilities.sums import in_order
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Stack, first
from pbem.rules.paths import distance
from pbem.rules.prices import percent_up, unit_price
from pbem.rules.state import Turn
from pbem.world.abilities import Effect
from pbem.world.board import Terrain
from pbem.world.events import AbilityActed, Battle
from pbem.world.position import Awaited, Player
from pbem.world.ruleset import Ruleset
from pbem.world.units import FACTORS, STRUCTURES, Kind, Unit


def make_units(turn: Turn, player: Player, use: Use, times: int = 1) -> bool:
    """Only on its owner's land, and never on credit. Whether any was made."""
    parent, effect = use.stack.unit, use.effect
    capitals = (stack.unit.zone for stack in turn.forces.owned_by(player.name) if stack.unit.capital)
    zone = min(capitals, default=None) if "capital" in effect.values else parent.zone
    if effect.kind == "spawn" and "near" in effect.values:
        zone = next_door(turn, use.stack)
    if effect.origins:
        seats = {stack.unit.zone for stack in turn.forces.owned_by(player.name) if is_of(stack, effect.origins)}
        zone = min(sorted(seats), key=lambda seat: distance(turn, parent.zone, seat), default=None)
    if zone is None or zone not in player.zones:
        return False
    any_made = False
    for made in [offspring(parent, effect, turn.ruleset)] * times if effect.kind == "spawn" else _fallen(turn, use):
        cost = made.count * offspring_price(made, effect, turn.ruleset)
        stranded = made.kind in (Kind.PORT, Kind.SEA_VEHICLE) and turn.board.terrain(zone) is not Terrain.COAST
        if effect.turns > 1 and not stranded:
            spend(turn, use.stack, zone)
            due = _with_memory(made.placed(zone, made.count), use.stack)
            turn.awaited.append(Awaited(turn.number + effect.turns - 1, cost, due))
            any_made = True
        elif cost <= player.money and not stranded:
            placed = made.placed(zone, made.count)
            player.money -= cost
            record(turn, replace(use, amount=made.count), zone, made=placed, cost=cost)
            born = turn.forces.add(Stack(_with_memory(placed, use.stack), new=True))
            turn.newcomers.append(born)
            turn.copies += [born] if placed.ability else []
            any_made = True
    return any_made


def _with_memory(made: Unit, parent: Stack) -> Unit:
    """A gifted copy has also spent the use that made it."""
    return replace(made, ability=parent.unit.ability) if made.ability else made


def bring_awaited(turn: Turn, player: Player) -> None:
    """One whose zone has fallen, or that cannot be paid for, never comes."""
    own = [due for due in turn.awaited if due.unit.owner == player.name and not due.abducted]
    for due in (due for due in own if due.turn <= turn.number):
        turn.awaited.remove(due)
        unit = due.unit
        if unit.zone in player.zones and due.cost <= player.money:
            player.money -= due.cost
            turn.newcomers.append(turn.forces.add(Stack(unit, new=True)))
            turn.events.append(AbilityActed(player.name, unit, "spawn", unit.zone, unit.count, None, unit, due.cost))


def _fallen(turn: Turn, use: Use) -> list[Unit]:
    """The dearest of those lost in the unit's last battle, its owner's or the enemy's, without their abilities."""
    owner, own = use.stack.unit.owner, use.effect.kind == "revive"
    lost = [
        Stack(replace(unit, owner=owner, ability=None, convoy=None, hindrances=()))
        for battle in _battles(turn, use)
        for unit in (battle.attacker_losses if own == (battle.player == owner) else battle.defender_losses)
        if unit.kind not in STRUCTURES and own == (unit.owner == owner)
    ]
    suited = [stack for stack in lost if is_of(stack, use.effect.values)]
    suited.sort(key=lambda stack: (-unit_price(stack.unit, turn.ruleset), stack.unit.name))
    suited = in_order(turn, use.effect, suited)
    return [stack.unit.placed(stack.unit.zone, count) for stack, count in first(suited, use.effect.count)]


def _battles(turn: Turn, use: Use) -> list[Battle]:
    battles = [event for event in turn.events if isinstance(event, Battle)]
    unit, scene = use.stack.unit, use.stack.last_battle
    if reach := {"near", "nearby"} & {*use.effect.values}:
        steps = (0, 1) if "nearby" in reach else (1,)
        return [battle for battle in battles if distance(turn, unit.zone, battle.zone) in steps]
    fought = scene and (scene.zone, unit.owner if scene.role == "attack" else scene.opponents[0])
    return [battle for battle in battles if (battle.zone, battle.player) == fought]


def offspring(parent: Unit, effect: Effect, ruleset: Ruleset) -> Unit:
    """It has the ability itself only if "gifted", and never a factor outside its kind's limits."""
    kind = next((Kind(value) for value in effect.values if value in tuple(Kind)), None)
    alike = kind is None and not effect.factors
    kind = kind or parent.kind
    asked = {factor: getattr(parent, factor) for factor in FACTORS} if alike else dict(effect.factors)
    asked["attack"] = asked.get("attack", 0) - effect.least
    rules = ruleset.units[kind].factors
    values = [min(max(asked.get(f, 0), rules[f].free), rules[f].maximum) if f in rules else 0 for f in FACTORS]
    name = effect.name or (parent.name if alike and not effect.least else f"{parent.name} II")
    factors: dict[str, Any] = dict(zip(FACTORS, values, strict=True))
    image = parent.image if alike else None
    ability = parent.ability if "gifted" in effect.values and kind is parent.kind else None
    return Unit(parent.owner, kind, name, parent.zone, max(1, effect.count), image=image, ability=ability, **factors)


def offspring_price(made: Unit, effect: Effect, ruleset: Ruleset) -> int:
    """Of one piece: what the ability says, but never under the rule's floor."""
    price = unit_price(made, ruleset)
    return max(effect.amount, percent_up(price, max(effect.percent, ruleset.abilities.new_unit_percent)))
