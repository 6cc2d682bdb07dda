"""Abilities that change what a battle yields: land, money and structures, and what it leaves on the enemy."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pbem.rules.abilities.hindrances import HINDERING, disrupt, hinder
from pbem.rules.abilities.powers import Use, asks, best, effects, record, uses
from pbem.rules.abilities.refuges import next_door
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.sums import Side, in_order, is_warded
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, first, head_count
from pbem.rules.paths import distance
from pbem.rules.prices import unit_price
from pbem.rules.state import Turn
from pbem.rules.strength import defense_of
from pbem.world.abilities import Effect, EffectKind, Factor
from pbem.world.events import Battle
from pbem.world.units import STRUCTURES, Kind, Unit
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
    owners = (*side.scene.opponents, *turn.allies[victim])

    def left(threat: Use) -> list[Stack]:
        if "anyone" in threat.effect.values:
            return [stack for stack in turn.forces.by_zone[zone] if not is_warded(enemy, stack, threat)]
        standing = (stack.source or stack for stack in enemy.stacks if not is_warded(enemy, stack, threat))
        return [s for s in standing if s in turn.forces.by_zone[s.unit.zone] and s.unit.owner in owners]

    for kind in HINDERING:
        offers = [use for use, _ in _after(turn, side, kind)]
        hinder(turn, [use for use in offers if "ceded" in use.effect.values], list(side.scene.ceded), zone)
        if offers := [use for use in offers if "ceded" not in use.effect.values]:
            hinder(turn, offers, left(offers[0]), zone)
    if wear := best(replace(use, amount=use.effect.amount) for use, _ in _after(turn, side, "erode")):
        _erode(turn, wear, left(wear), zone)
    # A beaten invader goes back anyway.
    if side.scene.role == "attack" and (panic := next((use for use, _ in _after(turn, side, "rout")), None)):
        turn.withdrawals |= put_to_flight(turn, panic, left(panic), zone)
    for use, target, points in side.ricochets:
        shot = replace(use.stack.unit, kind=Kind.WEAPON, count=1, attack=points, defense=0, ability=None, hindrances=())
        turn.ricochets.append((target, Stack(shot, source=use.stack)))


def put_to_flight(turn: Turn, use: Use, enemies: list[Stack], zone: Zone) -> dict[Stack, Zone]:
    """Each with its refuge. Those with none stay."""
    threat = use.stack.came_from or use.stack.unit.zone
    suited = [s for s in enemies if is_of(s, use.effect.values) and s not in turn.withdrawals and not s.is_cargo]
    refuges = {stack: refuge for stack in suited if (refuge := next_door(turn, stack, away_from=threat))}
    picks = first(in_order(turn, use.effect, list(refuges)), use.effect.count or head_count(refuges))
    routed = {turn.forces.split(stack, count): refuges[stack] for stack, count in picks}
    if routed:
        record(turn, replace(use, amount=head_count(routed)), zone, victim=picks[0][0].unit.owner)
    return routed


def _erode(turn: Turn, use: Use, enemies: list[Stack], zone: Zone) -> None:
    """Structures are spared: their figures are the ruleset's."""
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
    return _due(turn, effect, units)


def salvage(turn: Turn, effect: Effect, bearer: Unit) -> int:
    """For what this turn's battles destroyed in its zone, or "nearby"; whoever's it was, unless only its "own"."""
    reach = int("nearby" in effect.values)
    battles = (e for e in turn.events if isinstance(e, Battle) and distance(turn, bearer.zone, e.zone) <= reach)
    wrecks = [unit for battle in battles for unit in (*battle.attacker_losses, *battle.defender_losses)]
    wrecks = [unit for unit in wrecks if unit.owner == bearer.owner or "own" not in effect.values]
    return _due(turn, effect, [u for u in wrecks if u.kind not in STRUCTURES and is_of(Stack(u), effect.values)])


def _due(turn: Turn, effect: Effect, units: list[Unit]) -> int:
    due = sum(unit.count * (effect.amount + unit_price(unit, turn.ruleset) * effect.percent // 100) for unit in units)
    due = max(0, due - effect.least * effect.amount)
    return min(due, effect.limit or due)


def rob(turn: Turn, claims: Iterable[Use], name: str, zone: Zone) -> None:
    """The greatest claim, and no more than the victim has."""
    victim = turn.players[name]

    def taken(use: Use) -> Use:
        yields = [turn.ruleset.units[Kind(value)].income for value in use.effect.values if value in STRUCTURES]
        asked = use.amount + max(yields, default=victim.money) * use.effect.percent // 100
        return replace(use, amount=min(victim.money, asked, use.effect.limit or asked))

    if use := best(map(taken, claims)):
        victim.money -= use.amount
        turn.players[use.stack.unit.owner].money += use.amount * ("wasted" not in use.effect.values)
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
            _recover(turn, use, own, defense.scene.zone)
            burnt += own
    return burnt


def _recover(turn: Turn, use: Use, burnt: Picks, zone: Zone) -> None:
    worth = sum(unit_price(stack.unit, turn.ruleset) * count for stack, count in burnt)
    if refund := worth * min(_WHOLE, use.effect.percent) // _WHOLE:
        turn.players[use.stack.unit.owner].money += refund
        record(turn, Use(use.stack, Effect("income"), refund), zone)


def kept(turn: Turn, defense: Side, captures: Picks) -> Picks:
    """The structures that stay with an owner who still holds some of the zone."""
    zone, spared = defense.scene.zone, []
    for owner, use in {u.stack.unit.owner: u for u in uses(turn, defense.scene, defense.stacks, "keep")}.items():
        own = [pick for pick in captures if pick[0].unit.owner == owner and is_of(pick[0], use.effect.values)]
        if own and owner in turn.holders[zone]:
            record(turn, replace(use, amount=sum(count for _, count in own)), zone)
            spared += own
    return spared
