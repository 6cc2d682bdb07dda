"""The Attack: each player's moves and shots, in the order written."""

from dataclasses import replace

from pbem.rules.abilities.drops import find_drop
from pbem.rules.abilities.hindrances import is_held, unhindered
from pbem.rules.abilities.places import aiming
from pbem.rules.abilities.powers import Use, does, record, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.splash import backfires, fire_again, splash, split_fire
from pbem.rules.abilities.travel import (
    assisted_path,
    boost,
    handicap,
    ready_weapons,
    room_saved,
    slowed,
    snipe,
    snipers,
    unless_bad_luck,
    weakened,
)
from pbem.rules.abilities.trial import is_troop
from pbem.rules.cargo import choose_cargo
from pbem.rules.convoys import Load, choose_ships, detach, places, stow
from pbem.rules.forces import Picks, Stack, first, head_count, name_key, units_of
from pbem.rules.paths import distance, find_path, gait_of
from pbem.rules.selection import idle_units
from pbem.rules.state import Assault, Refusal, Turn
from pbem.world.abilities import Factor
from pbem.world.board import WATER
from pbem.world.events import Fired, Moved
from pbem.world.orders import Fire, Move
from pbem.world.position import Player
from pbem.world.units import STRUCTURES, VEHICLES, Kind
from pbem.world.zones import Zone

_MOBILE = VEHICLES | {Kind.TROOP, Kind.SPECIAL_TROOP}
_WEAPONS = frozenset({Kind.WEAPON})


def move_and_fire(turn: Turn) -> None:
    """A path depends on shares and pacts, never on other units, so one player after another is all at once."""
    for name in sorted(filter(turn.is_playing, turn.orders)):
        for order in turn.orders[name]:
            try:
                if isinstance(order, Move):
                    _move(turn, turn.players[name], order)
                elif isinstance(order, Fire):
                    _fire(turn, turn.players[name], order)
            except Refusal as refusal:
                turn.fail(name, order, refusal)


def _move(turn: Turn, player: Player, order: Move) -> None:
    try:
        movers, loads = _choose_movers(turn, player, order)
    except Refusal:
        if not (drop := find_drop(turn, player.name, order)):
            raise
        _drop(turn, player, order, *drop)
        return
    leaders = movers + [pick for load in loads for pick in load.picks if not pick[0].is_cargo] if loads else movers
    cargo = choose_cargo(turn, order, leaders, loads) if order.cargo else []
    if held := next((stack for stack, _ in cargo if is_held(turn, stack, "move")), None):
        raise Refusal("hindered", unit=held.unit.name)
    path, used = _path(turn, leaders, cargo, order)
    if cargo:
        used += _make_room(turn, movers, cargo, order)

    # Nothing can fail from here on.
    going = {stack: turn.forces.split(stack, count) for stack, count in movers}
    carried = [turn.forces.split(stack, count) for stack, count in cargo]
    for load in loads:
        for stack, part in zip(load.members, detach(turn, load), strict=True):
            if part.is_cargo:
                carried.append(part)
            else:
                going[stack] = part
    stacks = list(going.values())
    stays_aboard = bool(carried) and turn.board.terrain(order.to) in WATER
    against = _aim(turn, player, order.to, [])
    turn.events.append(Moved(player.name, order, units_of(stacks), units_of(carried), path, stays_aboard, against))
    if used:
        loaded = {stack: part for (stack, _), part in zip(cargo, carried, strict=False)}
        _record_all(turn, used, going | loaded, order.to)
    for stack in carried:
        stack.carrier = stacks[0]
    for stack in stacks + carried:
        stack.acted = True
        if path[0] != order.to:
            stack.came_from, stack.left_home, stack.path = path[0], path[0] in player.zones, path
            turn.forces.relocate(stack, order.to)
    if stays_aboard and cargo:
        stow(turn, stacks, carried)


def _drop(turn: Turn, player: Player, order: Move, use: Use, picks: Picks, path: tuple[Zone, ...]) -> None:
    going = {stack: turn.forces.split(stack, count) for stack, count in picks}
    stacks = list(going.values())
    against = _aim(turn, player, order.to, [])
    turn.events.append(Moved(player.name, order, units_of(stacks), (), path, False, against))
    _record_all(turn, [use], going, order.to)
    for stack in stacks:
        stack.came_from, stack.left_home, stack.path, stack.convoy = path[0], path[0] in player.zones, path, None
        turn.forces.relocate(stack, order.to)


def _choose_movers(turn: Turn, player: Player, order: Move) -> tuple[Picks, list[Load]]:
    stacks, count = idle_units(turn, player.name, order.unit, order.origin, order.count, _MOBILE)
    if order.to not in turn.board:
        raise Refusal("off_map", zone=order.to)
    if turn.forces.has_abilities:
        deeds: list[Factor] = ["move", "attack"] if turn.hostile_holders(order.to, player.name) else ["move"]
        stacks, count = unhindered(turn, stacks, order.count, *deeds)
    if turn.board.terrain(zone := stacks[0].unit.zone) not in WATER:
        return first(stacks, count), []
    if any(stack.is_cargo for stack in stacks):
        raise Refusal("aboard", unit=order.unit, zone=zone)
    return choose_ships(turn, stacks, count, laden_first=True, carrying={name_key(c.unit) for c in order.cargo})


def _path(turn: Turn, movers: Picks, cargo: Picks, order: Move) -> tuple[tuple[Zone, ...], list[Use]]:
    """Namesakes may differ, in their abilities or after a surrender: each must be able to go."""
    path: tuple[Zone, ...] = (order.to,)
    used: list[Use] = []
    for stack, _ in movers:
        unit = stack.unit
        if unit.kind in STRUCTURES or (
            unit.zone != order.to and unit.kind not in _MOBILE and not does(unit, "walk", "follow")
        ):
            raise Refusal("cannot_move", unit=unit.name)
        if unit.zone == order.to:
            continue
        try:
            lag = slowed(turn, _scene(order, cargo), stack) if unit.ability or unit.hindrances else 0
            path = find_path(turn, unit, order, unit.move - lag, gait_of(unit.kind))
        except Refusal as refusal:
            path, helped = assisted_path(turn, _scene(order, cargo), stack, order, refusal)
            used += helped
    return path, used


def _scene(order: Move, cargo: Picks) -> Scene:
    return Scene("move", order.to, [stack for stack, _ in cargo])


def _make_room(turn: Turn, vehicles: Picks, cargo: Picks, order: Move) -> list[Use]:
    needed, room = places(turn, cargo), sum(stack.unit.transport * count for stack, count in vehicles)
    for stack, count in vehicles if turn.forces.has_abilities else ():
        room -= count * weakened(turn, _scene(order, cargo), stack, "transport")
    used = room_saved(turn, _scene(order, cargo), vehicles, cargo) if room < needed else []
    needed -= sum(use.amount for use in used)
    for stack, count in vehicles:
        if room < needed and (use := boost(turn, _scene(order, cargo), stack, "transport")):
            room += use.amount * count
            used.append(use)
    if room < needed:
        raise unless_bad_luck(Refusal("too_much_cargo", asked=needed, allowed=room), vehicles[0][0])
    return used


def _fire(turn: Turn, player: Player, order: Fire) -> None:
    stacks, count, used = _choose_weapons(turn, player, order)
    origin = stacks[0].unit.zone
    if order.target not in turn.board:
        raise Refusal("off_map", zone=order.target)
    steps = distance(turn, origin, order.target)
    picks = first(stacks, count)
    short = handicap(used, "range")
    used += [_reach(turn, stack, order, steps, short) for stack, _ in picks if steps > stack.unit.range - short]

    firing = {stack: turn.forces.split(stack, count) for stack, count in picks}
    weapons = list(firing.values())
    scene = aiming(turn, player.name, order.target) if steps and any(s.unit.ability for s in weapons) else None
    twice = [use for use in uses(turn, scene, weapons, "twice") if use.effect.pick != "choice"] if scene else []
    shots = [stack.shot() for stack in (*weapons, *(use.stack for use in twice))] if steps else []
    for shot in shots if (cut := handicap(used, "attack")) else ():
        shot.unit = replace(shot.unit, attack=max(0, shot.unit.attack - cut))
    for use in (use for use in used if use.effect.kind == "snipe"):
        for shot in (shot for shot in shots if shot.source is firing[use.stack]):
            shot.unit = replace(shot.unit, range=use.amount)
    against = tuple(sorted(turn.hostile_holders(order.target, player.name)))
    turn.events.append(Fired(player.name, order, units_of(weapons), origin, steps, against))
    _record_all(turn, used + twice, firing, order.target)
    if not (scene and backfires(turn, shots, scene)):
        _aim(turn, player, order.target, shots)
        if scene:
            fire_again(turn, shots, scene, short)
            split_fire(turn, shots, scene)
            splash(turn, weapons, scene)
    for stack in weapons:
        stack.acted = stack.attacked = True


def _choose_weapons(turn: Turn, player: Player, order: Fire) -> tuple[list[Stack], int, list[Use]]:
    """And the ability that lets them fire, if they were carried in this turn or are aboard."""
    try:
        stacks, _ = idle_units(turn, player.name, order.unit, order.origin, order.count, _WEAPONS)
        troops = [stack for stack in stacks if is_troop(stack) and does(stack.unit, "snipe")]
        if stacks[0].unit.kind not in _WEAPONS and not troops:
            raise Refusal("not_a_weapon", unit=order.unit)
        if any(stack.is_cargo for stack in stacks):
            raise Refusal("aboard", unit=order.unit, zone=stacks[0].unit.zone)
        if troops:
            stacks = snipers(turn, troops, order)
        used: list[Use] = []
    except Refusal as refusal:
        stacks, used = ready_weapons(turn, player.name, order)
        if refusal.cause not in ("already_acted", "aboard") or head_count(stacks) < (order.count or 1):
            raise
    return *unhindered(turn, stacks, order.count, "attack"), used


def _reach(turn: Turn, weapon: Stack, order: Fire, steps: int, short: int) -> Use:
    if is_troop(weapon):
        use = snipe(turn, weapon, order.target)
    else:
        use = boost(turn, aiming(turn, weapon.unit.owner, order.target), weapon, "range")
    reach = max(0, weapon.unit.range - short) + (use.amount if use else 0)
    if use is None or steps > reach:
        refusal = Refusal("out_of_range", unit=order.unit, zone=order.target, asked=steps, allowed=reach)
        raise unless_bad_luck(refusal, weapon)
    return use


def _record_all(turn: Turn, used: list[Use], parts: dict[Stack, Stack], zone: Zone) -> None:
    """Only the `parts` that obeyed the order spend a use, not their namesakes left behind."""
    for use in used:
        record(turn, replace(use, stack=parts.get(use.stack, use.stack)), zone)


def _aim(turn: Turn, player: Player, zone: Zone, shots: list[Stack]) -> tuple[str, ...]:
    """Notes an order's last zone, or its target, for the battles. Returns the hostile holders there."""
    assaults = turn.assaults[zone]
    if (assault := assaults.get(player.name)) is None:
        assault = assaults[player.name] = Assault()
    assault.shots += shots
    assault.enters |= not shots
    return tuple(sorted(turn.hostile_holders(zone, player.name)))
