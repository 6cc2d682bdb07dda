"""What a unit does to the enemies that it meets outside a battle: in its zone, next door, in range or on its way."""

from dataclasses import replace
from itertools import chain

from pbem.rules.abilities.abductions import abduct, can_be_abducted
from pbem.rules.abilities.hindrances import HINDERING, disrupt, hinder_among
from pbem.rules.abilities.history import prey_met
from pbem.rules.abilities.offspring import offspring_price
from pbem.rules.abilities.passage import shoot_down, unwarded
from pbem.rules.abilities.places import cargo_of
from pbem.rules.abilities.powers import Use, asks, note_struck, record, uses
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
from pbem.world.units import STRUCTURES, VEHICLES, Unit

_ON_UNITS: tuple[EffectKind, ...] = (*HINDERING, "raid", "seize", "abduct", "rout")


def meet(turn: Turn, scene: Scene, stacks: list[Stack]) -> None:
    in_reach = {stack: prey_met(turn, stack) for stack in stacks if asks(stack.unit, "meets")}
    met = list(dict.fromkeys(chain(*in_reach.values())))
    if not met:
        return
    stacks = list(in_reach)
    before = {stack: stack.unit.ability for stack in stacks if stack.unit.ability}
    richest = max(sorted({stack.unit.owner for stack in met}), key=lambda name: turn.players[name].money)
    claims = (replace(use, amount=use.effect.amount) for use in uses(turn, scene, stacks, "plunder"))
    rob(turn, claims, richest, scene.zone)
    disrupt(turn, uses(turn, scene, stacks, "disrupt"), richest, scene.zone)
    robbers = (stack for stack in before if stack.unit.ability != before[stack])
    struck = {stack: [other.unit for other in in_reach[stack] if other.unit.owner == richest] for stack in robbers}
    for kind in _ON_UNITS:
        if offers := list(uses(turn, scene, stacks, kind)):
            exposed = unwarded(turn, scene, [s for s in met if s in turn.forces.by_zone[s.unit.zone]], offers[0])
            targets = {use: [other for other in in_reach[use.stack] if other in exposed] for use in offers}
            for stack, units in _strike(turn, scene, kind, targets).items():
                struck.setdefault(stack, []).extend(units)
    for stack, units in struck.items():
        note_struck(turn, stack, units, before[stack].served)


def _strike(turn: Turn, scene: Scene, kind: EffectKind, targets: dict[Use, list[Stack]]) -> dict[Stack, list[Unit]]:
    """One of the offers acts. Returns its bearer, with those that it struck as they stood."""
    if kind in HINDERING:
        return hinder_among(turn, targets, scene.zone)
    if kind == "rout":
        panic = next(iter(targets))
        routed = put_to_flight(turn, panic, targets[panic], scene.zone)
        struck = [stack.unit for stack in routed]
        for stack, refuge in routed.items():
            turn.forces.relocate(stack, refuge)
        return {panic.stack: struck}
    prey = {use: _prey(turn, use, exposed) for use, exposed in targets.items()}
    use = max((use for use in prey if prey[use]), key=lambda use: use.effect.count, default=None)
    if use is None:
        return {}
    use, picks = replace(use, amount=sum(count for _, count in prey[use])), prey[use]
    if kind == "raid":
        picks = shoot_down(turn, scene, use, picks)
    elif kind == "abduct":
        abduct(turn, scene, use, picks)
    else:
        picks = [(stack, 1) for stack, count in picks for _ in range(count) if _seize(turn, use, stack)]
        mend_convoys(turn)
    return {use.stack: [stack.unit for stack, _ in picks]}


def _prey(turn: Turn, use: Use, exposed: list[Stack]) -> Picks:
    """In the usual order of losses. A structure or cargo at sea only if asked for, and never a capital."""
    effect = use.effect
    suited = [
        stack
        for stack in exposed
        if is_of(stack, effect.values)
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


def _seize(turn: Turn, use: Use, prey: Stack) -> bool:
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
        return True
    return False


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
