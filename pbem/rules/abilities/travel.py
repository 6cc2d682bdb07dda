"""Abilities that let an order go further, or carry more. One is used only if the order would fail without it."""

from copy import copy
from dataclasses import replace

from pbem.rules.abilities.hindrances import sapped
from pbem.rules.abilities.places import aiming, cargo_of, is_hostile
from pbem.rules.abilities.powers import Use, best, best_bonus, does, effects, gain, program_of, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, head_count
from pbem.rules.paths import Gait, find_path, gait_of, neighbours
from pbem.rules.state import Refusal, Turn
from pbem.world.abilities import Factor
from pbem.world.board import Terrain
from pbem.world.orders import Fire, Move
from pbem.world.units import Kind
from pbem.world.zones import Zone


def ready_weapons(turn: Turn, owner: str, order: Fire) -> tuple[list[Stack], list[Use]]:
    """Carried weapons that may fire all the same, by their own ability or their vehicle's. They are all in one zone."""
    carried = [s for s in turn.forces.named(owner, order.unit) if (s.carrier or s.is_cargo) and not s.attacked]
    for zone in sorted({stack.unit.zone for stack in carried}):
        for use in uses(turn, Scene("fire", order.target), turn.forces.at(zone, owner), "ready"):
            able = [use.stack] if use.effect.target == "self" else cargo_of(turn, use.stack)
            if weapons := [stack for stack in carried if stack in able and stack.unit.kind is Kind.WEAPON]:
                return weapons, [use]
    return [], []


def snipers(turn: Turn, troops: list[Stack], order: Fire) -> list[Stack]:
    """Those whose ability lets them fire now."""
    if order.target not in turn.board:
        raise Refusal("off_map", zone=order.target)
    able = [stack for stack in troops if snipe(turn, stack, order.target)]
    if head_count(able) < (order.count or 1):
        raise unless_bad_luck(Refusal("cannot_snipe", unit=order.unit), troops[0])
    return able


def snipe(turn: Turn, troop: Stack, target: Zone) -> Use | None:
    """Its amount is the troop's range."""
    offers = uses(turn, aiming(turn, troop.unit.owner, target), [troop], "snipe")
    return best(replace(use, amount=use.effect.amount) for use in offers)


def handicap(used: list[Use], factor: Factor) -> int:
    """What a weapon loses for firing in the turn in which it was carried."""
    return sum(use.effect.amount for use in used if (use.effect.kind, use.effect.factor) == ("ready", factor))


def boost(turn: Turn, scene: Scene, stack: Stack, factor: Factor) -> Use | None:
    here = [s for s in turn.forces.at(stack.unit.zone, stack.unit.owner) if _offers(s, factor)]
    offers = [use for use in uses(turn, scene, here, "bonus") if use.effect.factor == factor]
    return best_bonus(offers, stack, factor, getattr(stack.unit, factor), turn.ruleset)


def _offers(stack: Stack, factor: Factor) -> bool:
    program = program_of(stack.unit)
    return program is not None and any(effect.factor == factor for effect in program.effects)


def slowed(turn: Turn, scene: Scene, stack: Stack) -> int:
    """The steps that a drawback of its own, or an enemy's hindrance, takes from a move."""
    return weakened(turn, scene, stack, "move") + sapped(turn, stack.unit, "move")


def weakened(turn: Turn, scene: Scene, stack: Stack, factor: Factor) -> int:
    value, own = getattr(stack.unit, factor), effects(turn, scene, stack, "weakness")
    return max((max(0, value - e.limit) if e.limit else gain(e, value) for e in own if e.factor == factor), default=0)


def _escorted_path(turn: Turn, scene: Scene, stack: Stack, count: int) -> tuple[tuple[Zone, ...], list[Use]] | None:
    """That of a unit which has already gone there from the same zone, and has nothing else in tow."""
    arrived = [s for s in turn.forces.at(scene.zone, stack.unit.owner) if s.came_from == stack.unit.zone]
    towed = head_count(s for s in arrived if does(s.unit, "follow") and not s.carrier)
    for use in uses(turn, scene, [stack], "follow"):
        escorts = [s for s in arrived if is_of(s, use.effect.values) and not s.carrier]
        if head_count(escorts) >= towed + count:
            return escorts[0].path, [use]
    return None


def assisted_path(
    turn: Turn, scene: Scene, stack: Stack, order: Move, refusal: Refusal
) -> tuple[tuple[Zone, ...], list[Use]]:
    """The path that abilities open, with as few of them as will do."""
    if escorted := _escorted_path(turn, scene, stack, order.count or stack.unit.count):
        return escorted
    faster = boost(turn, scene, stack, "move")
    if stack.unit.kind in (Kind.WEAPON, Kind.DEFENSE):
        faster = best(replace(use, amount=use.effect.amount) for use in uses(turn, scene, [stack], "walk"))
    crossings = list(uses(turn, scene, [stack], "cross"))
    speed = [faster] if faster else []
    for used in (speed, crossings, speed + crossings):
        if used:
            try:
                steps = stack.unit.move - slowed(turn, scene, stack) + sum(use.amount for use in used)
                path = find_path(
                    _slanted(turn, used), stack.unit, order, steps, _widened(gait_of(stack.unit.kind), used)
                )
            except Refusal as again:
                refusal = again
                continue
            if all(_allows(turn, replace(scene, path=path), use) for use in used):
                return path, used
    grounds = gait_of(stack.unit.kind).ends_on - {Terrain.BASE}
    if order.to in turn.board and not order.via and turn.board.terrain(order.to) in grounds:
        for use in uses(turn, scene, [stack], "teleport"):
            owner, reach = stack.unit.owner, use.effect.values
            hosts = {owner, *(turn.allies[owner] if "friendly" in reach else ())}
            if "anywhere" in reach or not hosts.isdisjoint(turn.holders.get(order.to, ())):
                return (stack.unit.zone, order.to), [use]
    raise unless_bad_luck(refusal, stack)


def _slanted(turn: Turn, used: list[Use]) -> Turn:
    """The turn as a unit that may step diagonally sees it."""
    if not any("diagonal" in use.effect.values for use in used):
        return turn
    slanted, options = copy(turn), turn.ruleset.options.model_copy(update={"diagonals": True})
    slanted.ruleset = turn.ruleset.model_copy(update={"options": options})
    return slanted


def _allows(turn: Turn, scene: Scene, use: Use) -> bool:
    """Now that the whole path is known."""
    effect = use.effect
    opened = set(effect.values) - gait_of(use.stack.unit.kind).crosses
    crossed = [zone for zone in scene.path if turn.board.terrain(zone) in opened]
    if "enemy_land" in opened:
        crossed = [zone for zone in scene.path[1:-1] if turn.hostile_holders(zone, use.stack.unit.owner)]
    guards = (s for zone in crossed for s in turn.forces.by_zone.get(zone, ()) if effect.origins)
    if any(is_of(s, effect.origins) and is_hostile(turn, s, use.stack.unit.owner) for s in guards):
        return False
    if "inshore" in opened and not all(_is_inshore(turn, zone) for zone in crossed):
        return False
    return len(crossed) <= (effect.count or len(crossed)) and effect in effects(turn, scene, use.stack, effect.kind)


def _is_inshore(turn: Turn, zone: Zone) -> bool:
    return any(turn.board.terrain(near) is Terrain.COAST for near in neighbours(turn, zone))


def room_saved(turn: Turn, scene: Scene, vehicles: Picks, cargo: Picks) -> list[Use]:
    """The places freed by cargo that packs small, or by vehicles that make it so."""
    scene = replace(scene, carriers=[stack for stack, _ in vehicles])
    offers = list(uses(turn, scene, [stack for stack, _ in vehicles + cargo], "compact"))
    saved = []
    for stack, count in cargo:
        places = turn.ruleset.units[stack.unit.kind].places
        suited = [
            u for u in offers if (is_of(stack, u.effect.values) if u.effect.target == "cargo" else u.stack is stack)
        ]
        hulls = sum(pieces for _, pieces in vehicles)
        packed = {use: min(count, use.effect.count * hulls or count) for use in suited}
        packed = {use: count // 2 if use.effect.percent else pieces for use, pieces in packed.items()}
        if use := best(replace(use, amount=(places - use.effect.amount) * packed[use]) for use in suited):
            saved.append(use)
    return saved


def _widened(gait: Gait, used: list[Use]) -> Gait:
    values = {value for use in used if use.effect.kind == "cross" for value in use.effect.values}
    terrains = {terrain for terrain in Terrain if terrain in values}
    return replace(
        gait,
        crosses=gait.crosses | terrains,
        ends_on=gait.ends_on | (terrains - {Terrain.BASE}),
        stopped_by_enemies=gait.stopped_by_enemies and "enemy_land" not in values,
    )


def unless_bad_luck(refusal: Refusal, stack: Stack) -> Refusal:
    """An order that counted on a chance is no infraction when it fails."""
    program = program_of(stack.unit)
    if program and any(condition.kind in ("chance", "die") for condition in program.all_conditions):
        refusal.blameless = any(effect.acts_on_the_way for effect in program.effects)
    return refusal
