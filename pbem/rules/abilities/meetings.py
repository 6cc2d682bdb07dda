"""What a unit does to the enemies that it meets outside a battle: in its zone, next door, in range or on its way."""

from dataclasses import replace

from pbem.rules.abilities.abductions import abduct, can_be_abducted
from pbem.rules.abilities.hindrances import HINDERING, disrupt, hinder
from pbem.rules.abilities.history import prey_met
from pbem.rules.abilities.offspring import offspring_price
from pbem.rules.abilities.passage import shoot_down, unwarded
from pbem.rules.abilities.places import cargo_of
from pbem.rules.abilities.powers import Use, asks, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.spoils import put_to_flight, rob
from pbem.rules.abilities.sums import in_order
from pbem.rules.abilities.trial import is_of
from pbem.rules.convoys import mend_convoys, places, stow
from pbem.rules.forces import Picks, Stack, first, head_count, whole
from pbem.rules.losses import first_lost
from pbem.rules.paths import gait_of
from pbem.rules.state import Turn
from pbem.rules.strength import defense_of
from pbem.world.abilities import EffectKind
from pbem.world.board import WATER
from pbem.world.units import STRUCTURES, VEHICLES

_ON_UNITS: tuple[EffectKind, ...] = (*HINDERING, "raid", "seize", "abduct", "rout")


def meet(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    stacks = [stack for stack in stacks if asks(stack.unit, "meets")]
    met = list(dict.fromkeys(other for stack in stacks for other in prey_met(turn, stack)))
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
        if kind == "rout":
            for stack, refuge in put_to_flight(turn, offers[0], exposed, scene.zone).items():
                turn.forces.relocate(stack, refuge)
            continue
        prey = {use: _prey(turn, use, exposed) for use in offers}
        if use := max((use for use in offers if prey[use]), key=lambda use: use.effect.count, default=None):
            use, picks = replace(use, amount=sum(count for _, count in prey[use])), prey[use]
            if kind == "raid":
                shoot_down(turn, scene, use, picks)
            elif kind == "abduct":
                abduct(turn, scene, use, picks)
            else:
                for stack in (stack for stack, count in picks for _ in range(count)):
                    _seize(turn, use, stack)
                mend_convoys(turn)


def _prey(turn: Turn, use: Use, exposed: list[Stack]) -> Picks:
    """In the usual order of losses. A structure or cargo at sea only if asked for, and never a capital."""
    effect = use.effect
    suited = [
        stack
        for stack in prey_met(turn, use.stack)
        if stack in exposed
        and is_of(stack, effect.values)
        and (effect.values or stack.unit.kind not in STRUCTURES)
        and not stack.unit.capital
        and ("cargo" in effect.values) == (stack.is_cargo and turn.board.terrain(stack.unit.zone) in WATER)
        and not (effect.limit and defense_of(stack.unit, turn.ruleset) > effect.limit)
        and (effect.kind != "abduct" or can_be_abducted(turn, stack))
    ]
    usual = [stack for stack, _ in first_lost(suited, head_count(suited), turn.ruleset)]
    if "laden" in effect.values:
        usual.sort(key=lambda stack: not _load_of_one(turn, stack))
    return first(in_order(turn, effect, usual), effect.count or head_count(usual))


def _seize(turn: Turn, use: Use, prey: Stack) -> None:
    """The prize joins the unit that took it, if it can stand there. A ship and its cargo are paid for as one."""
    player, victim, zone = turn.players[use.stack.unit.owner], prey.unit.owner, use.stack.unit.zone
    picks = [(prey, 1), *(_load_of_one(turn, prey) if "laden" in use.effect.values else ())]
    prizes = [replace(s.unit, owner=player.name, zone=zone, count=n, ability=None, hindrances=()) for s, n in picks]
    costs = [prize.count * offspring_price(prize, use.effect, turn.ruleset) for prize in prizes]
    (taken, *aboard), ships = (Stack(prize, acted=True, inherited=True) for prize in prizes), use.stack
    load = places(turn, whole([taken, *cargo_of(turn, ships)]))
    boards = prey.is_cargo and load <= ships.unit.transport * ships.unit.count
    if sum(costs) <= player.money and (boards or turn.board.terrain(zone) in gait_of(prey.unit.kind).ends_on):
        player.money -= sum(costs)
        turn.forces.destroy(picks)
        for stack in (taken, *aboard):
            turn.forces.add(stack)
        if boards:
            stow(turn, [ships], [*cargo_of(turn, ships), taken])
        elif aboard and turn.board.terrain(zone) in WATER:
            stow(turn, [taken], aboard)
        for prize, cost in zip(prizes, costs, strict=True):
            record(turn, replace(use, amount=prize.count), zone, made=prize, cost=cost, victim=victim)


def _load_of_one(turn: Turn, vehicles: Stack) -> Picks:
    """One vehicle's even share of what they carry."""
    if vehicles.unit.kind not in VEHICLES:
        return []
    hulls, cargo = vehicles.unit.count, cargo_of(turn, vehicles)
    if vehicles.convoy or turn.board.terrain(vehicles.unit.zone) in WATER:  # one order may have filled several convoys
        here = turn.forces.at(vehicles.unit.zone, vehicles.unit.owner)
        members = [stack for stack in here if stack.convoy and stack.convoy == vehicles.convoy]
        cargo = [stack for stack in members if stack.is_cargo]
        hulls = head_count(members) - head_count(cargo)
    room, picks = max(vehicles.unit.transport, -(-places(turn, whole(cargo)) // max(1, hulls))), []
    for stack in sorted(cargo, key=lambda stack: (-places(turn, [(stack, 1)]), repr(stack.unit))):
        size = max(1, places(turn, [(stack, 1)]))
        if count := min(-(-stack.unit.count // hulls), room // size):
            picks.append((stack, count))
            room -= count * size
    return picks
