"""What a unit does to the enemies that it meets outside a battle: in its zone, next door, in range or on its way."""

from dataclasses import replace

from pbem.rules.abilities.hindrances import HINDERING, disrupt, hinder
from pbem.rules.abilities.offspring import offspring_price
from pbem.rules.abilities.passage import shoot_down, unwarded
from pbem.rules.abilities.places import met_by
from pbem.rules.abilities.powers import Use, asks, program_of, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.spoils import rob
from pbem.rules.abilities.sums import in_order
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, first, head_count
from pbem.rules.losses import first_lost
from pbem.rules.paths import gait_of
from pbem.rules.state import Turn
from pbem.rules.strength import defense_of
from pbem.world.abilities import EffectKind
from pbem.world.board import WATER
from pbem.world.units import STRUCTURES

_ON_UNITS: tuple[EffectKind, ...] = (*HINDERING, "raid", "seize")


def meet(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    stacks = [stack for stack in stacks if asks(stack.unit, "meets")]
    met = list(dict.fromkeys(other for stack in stacks for other in _met(turn, stack)))
    if not met:
        return
    richest = max(sorted({stack.unit.owner for stack in met}), key=lambda name: turn.players[name].money)
    claims = (replace(use, amount=use.effect.amount) for use in uses(turn, scene, stacks, "plunder"))
    rob(turn, claims, richest, scene.zone)
    disrupt(turn, uses(turn, scene, stacks, "disrupt"), richest, scene.zone)
    for kind in _ON_UNITS:
        if not (offers := list(uses(turn, scene, stacks, kind))):
            continue
        exposed = unwarded(turn, scene, [s for s in met if s in turn.forces.by_zone[s.unit.zone]], offers[0])
        if kind in HINDERING:
            hinder(turn, offers, exposed, scene.zone)
            continue
        prey = {use: _prey(turn, use, exposed) for use in offers}
        if use := max((use for use in offers if prey[use]), key=lambda use: use.effect.count, default=None):
            use, picks = replace(use, amount=sum(count for _, count in prey[use])), prey[use]
            shoot_down(turn, scene, use, picks) if kind == "raid" else _seize(turn, use, picks[0][0])


def _met(turn: Turn, stack: Stack) -> list[Stack]:
    program = program_of(stack.unit)
    wanted = [c for c in program.all_conditions if c.kind == "meets" and not c.negated] if program else []
    return list(dict.fromkeys(other for condition in wanted for other in met_by(turn, stack, condition.values)))


def _prey(turn: Turn, use: Use, exposed: list[Stack]) -> Picks:
    """In the usual order of losses. A structure only if its kind is named; never a capital, nor cargo at sea."""
    effect = use.effect
    suited = [
        stack
        for stack in _met(turn, use.stack)
        if stack in exposed
        and is_of(stack, effect.values)
        and (effect.values or stack.unit.kind not in STRUCTURES)
        and not (stack.unit.capital or (stack.is_cargo and turn.board.terrain(stack.unit.zone) in WATER))
        and not (effect.limit and defense_of(stack.unit, turn.ruleset) > effect.limit)
    ]
    usual = [stack for stack, _ in first_lost(suited, head_count(suited), turn.ruleset)]
    return first(in_order(turn, effect, usual), effect.count or head_count(usual))


def _seize(turn: Turn, use: Use, prey: Stack) -> None:
    """The prize joins the unit that took it, if it can stand there."""
    player, victim, zone = turn.players[use.stack.unit.owner], prey.unit.owner, use.stack.unit.zone
    prize = replace(prey.unit, owner=player.name, zone=zone, count=1, ability=None, hindrances=())
    cost = offspring_price(prize, use.effect, turn.ruleset)
    if cost <= player.money and turn.board.terrain(zone) in gait_of(prize.kind).ends_on:
        player.money -= cost
        turn.forces.destroy([(prey, 1)])
        turn.forces.add(Stack(prize, acted=True, inherited=True))
        record(turn, replace(use, amount=1), zone, made=prize, cost=cost, victim=victim)
