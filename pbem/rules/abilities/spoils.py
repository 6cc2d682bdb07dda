"""Abilities that change what a battle yields: land, money and structures, and what it leaves on the enemy."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pbem.rules.abilities.hindrances import HINDERING, disrupt, hinder
from pbem.rules.abilities.powers import Use, asks, best, effects, record, uses
from pbem.rules.abilities.refuges import next_door
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.sums import Side, in_order
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, first, head_count
from pbem.rules.prices import unit_price
from pbem.rules.state import Turn
from pbem.rules.strength import defense_of
from pbem.world.abilities import Effect, EffectKind, Factor
from pbem.world.units import STRUCTURES, Kind
from pbem.world.zones import Zone

_WHOLE = 100


def more_land(turn: Turn, attack: Side, room: int) -> int:
    """`room` is what the defenders would keep."""
    options = uses(turn, attack.scene, attack.stacks, "more_land")
    use = best(replace(use, amount=min(room, use.effect.amount)) for use in options)
    if use:
        record(turn, use, attack.scene.zone)
    return use.amount if use else 0


def land_held(turn: Turn, defense: Side, share: int) -> int:
    """What is left to the defenders of a zone that would fall whole in one turn: the worth of one point."""
    use = next(uses(turn, defense.scene, defense.stacks, "hold"), None) if share == _WHOLE else None
    if use is None:
        return 0
    kept = min(turn.ruleset.battle.share_per_point, _WHOLE - 1)
    record(turn, replace(use, amount=kept), defense.scene.zone)
    return kept


def aftermath(turn: Turn, side: Side, enemy: Side) -> None:
    """Once the losses are known."""
    zone = side.scene.zone
    victim = max(side.scene.opponents, key=lambda name: turn.players[name].money)
    rob(
        turn,
        (replace(use, amount=takings(turn, use.effect, scene)) for use, scene in _after(turn, side, "plunder")),
        victim,
        zone,
    )
    disrupt(turn, (use for use, _ in _after(turn, side, "disrupt")), victim, zone)
    for use, _ in _after(turn, side, "no_reward") if side.scene.land == "whole" and side.scene.role == "defend" else ():
        if zone not in turn.unrewarded:
            turn.unrewarded.add(zone)
            record(turn, use, zone, victim=victim)
    standing = (stack.source or stack for stack in enemy.stacks if stack not in enemy.scene.warded)
    owners = (*side.scene.opponents, *turn.allies[victim])
    left = [s for s in standing if s in turn.forces.by_zone[s.unit.zone] and s.unit.owner in owners]
    for kind in HINDERING:
        hinder(turn, (use for use, _ in _after(turn, side, kind)), left, zone)
    _erode(turn, best(replace(use, amount=use.effect.amount) for use, _ in _after(turn, side, "erode")), left, zone)
    if side.scene.role == "attack":  # a beaten invader goes back anyway
        _rout(turn, [use for use, _ in _after(turn, side, "rout")], left, zone)
    for use, target, points in side.ricochets:
        shot = replace(use.stack.unit, kind=Kind.WEAPON, count=1, attack=points, defense=0, ability=None, hindrances=())
        turn.ricochets.append((target, Stack(shot, source=use.stack)))


def _rout(turn: Turn, offers: list[Use], enemies: list[Stack], zone: Zone) -> None:
    """Those with no refuge stay."""
    for use in offers[:1]:
        suited = (s for s in enemies if is_of(s, use.effect.values) and s not in turn.withdrawals)
        routed = {stack: refuge for stack in suited if (refuge := next_door(turn, stack))}
        if routed:
            turn.withdrawals |= routed
            record(turn, replace(use, amount=head_count(routed)), zone, victim=next(iter(routed)).unit.owner)


def _erode(turn: Turn, use: Use | None, enemies: list[Stack], zone: Zone) -> None:
    """Structures are spared: their figures are the ruleset's."""
    if use is None:
        return
    suited = [
        s
        for s in enemies
        if is_of(s, use.effect.values) and max(s.unit.attack, s.unit.defense) >= max(1, use.effect.limit)
    ]
    suited.sort(key=lambda stack: (-defense_of(stack.unit, turn.ruleset), stack.unit.name))
    picks = first(in_order(turn, use.effect, suited), use.effect.count or head_count(suited))
    for stack, count in picks:
        worn = turn.forces.split(stack, count)
        factor: Factor = "defense" if worn.unit.kind is Kind.DEFENSE else "attack"
        least = turn.ruleset.units[worn.unit.kind].factors[factor].free
        worn.unit = replace(worn.unit, **{factor: max(least, getattr(worn.unit, factor) - use.amount)})
    if picks:
        record(turn, use, zone, victim=picks[0][0].unit.owner)


def _after(turn: Turn, side: Side, kind: EffectKind) -> Iterator[tuple[Use, Scene]]:
    """Those that have just fallen act too. One that asks to meet the enemy has acted already."""
    fallen = [s for s in turn.forces.fallen if s.last_battle and s.last_battle.fallen is side.scene.fallen]
    for stack in dict.fromkeys([*side.stacks, *fallen]):
        if (scene := (stack.source or stack).last_battle) and not asks(stack.unit, "meets"):
            yield from ((Use(stack, effect), scene) for effect in effects(turn, scene, stack, kind))


def takings(turn: Turn, effect: Effect, scene: Scene) -> int:
    if not effect.per:
        return effect.amount
    counted = {"enemy": scene.enemies, "kill": scene.slain, "loss": scene.slain + scene.fallen}[effect.per]
    units = [s.unit for s in counted if s.unit.kind not in STRUCTURES and is_of(s, effect.values)]
    due = sum(unit.count * (effect.amount + unit_price(unit, turn.ruleset) * effect.percent // 100) for unit in units)
    return min(due, effect.limit or due)


def rob(turn: Turn, claims: Iterable[Use], name: str, zone: Zone) -> None:
    """The greatest claim, and no more than the victim has."""
    victim = turn.players[name]

    def taken(use: Use) -> Use:
        asked = use.amount + victim.money * use.effect.percent // 100
        return replace(use, amount=min(victim.money, asked, use.effect.limit or asked))

    if use := best(map(taken, claims)):
        victim.money -= use.amount
        turn.players[use.stack.unit.owner].money += use.amount
        record(turn, use, zone, victim=name)


def scorched(turn: Turn, defense: Side, captures: Picks) -> Picks:
    """The structures that are destroyed rather than captured."""
    burnt: Picks = []
    for owner, use in {
        use.stack.unit.owner: use for use in uses(turn, defense.scene, defense.stacks, "scorch")
    }.items():
        if own := [
            (stack, count) for stack, count in captures if stack.unit.owner == owner and is_of(stack, use.effect.values)
        ]:
            ranked = in_order(turn, use.effect, [stack for stack, _ in reversed(own)])
            own = first(ranked, use.effect.count) if use.effect.count else own
            record(turn, replace(use, amount=sum(count for _, count in own)), defense.scene.zone)
            burnt += own
    return burnt


def kept(turn: Turn, defense: Side, captures: Picks) -> Picks:
    """The structures that stay with an owner who still holds some of the zone."""
    zone, spared = defense.scene.zone, []
    for owner, use in {u.stack.unit.owner: u for u in uses(turn, defense.scene, defense.stacks, "keep")}.items():
        own = [pick for pick in captures if pick[0].unit.owner == owner and is_of(pick[0], use.effect.values)]
        if own and owner in turn.holders[zone]:
            record(turn, replace(use, amount=sum(count for _, count in own)), zone)
            spared += own
    return spared
