"""What abilities add to and take from the two sums of a battle."""

from collections import Counter
from dataclasses import dataclass, field, replace

from pbem.rules.abilities.hindrances import sapped
from pbem.rules.abilities.places import comes_from, zones_passed
from pbem.rules.abilities.powers import (
    Use,
    best,
    best_bonus,
    chosen_first,
    does,
    effects,
    gain,
    in_force,
    part,
    program_of,
    reaches,
    uses,
)
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.supporters import idle_neighbours, support_on_offer
from pbem.rules.abilities.trial import is_of, numbers
from pbem.rules.forces import Picks, Stack, first, head_count, name_key
from pbem.rules.paths import distance
from pbem.rules.prices import unit_price
from pbem.rules.state import Turn
from pbem.rules.strength import defense_of
from pbem.world.abilities import Effect, EffectKind, Program
from pbem.world.events import AbilityActed, Force
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES
from pbem.world.zones import Zone, coordinates


@dataclass(slots=True)
class Side:
    """`lines` has one line for each of `stacks`."""

    stacks: list[Stack]
    lines: list[Force]
    scene: Scene
    used: list[Use] = field(default_factory=list)
    help: Force | None = None  # from a neighbouring zone
    ricochets: list[tuple[Use, Zone, int]] = field(default_factory=list)  # fire sent back: where, and how strong
    jammed_in_part: Picks = field(default_factory=list)  # these must be split before the sums are true

    @property
    def all_lines(self) -> tuple[Force, ...]:
        return (*self.lines, self.help) if self.help else tuple(self.lines)

    @property
    def total(self) -> int:
        return sum([line.total for line in self.all_lines])

    def add(self, index: int, points: int) -> None:
        line = self.lines[index]
        self.lines[index] = replace(line, total=line.total + points, bonus=line.bonus + points)


def adjust_sums(turn: Turn, attack: Side, defense: Side) -> None:
    attack.scene.total = defense.scene.enemy_total = attack.total
    defense.scene.total = attack.scene.enemy_total = defense.total
    attack.scene.warded, defense.scene.warded = _ward(turn, attack, defense), _ward(turn, defense, attack)
    jammed = _jam(turn, defense, attack) | _jam(turn, attack, defense)
    attack.scene.jammed = defense.scene.jammed = jammed
    attack.scene.borrowed, defense.scene.borrowed = _mimic(turn, attack, defense), _mimic(turn, defense, attack)
    for side in (attack, defense):
        _strengthen(turn, side)
        _enfeeble(turn, side)
    _call_support(turn, defense)
    _weaken(turn, attack, defense, "pierce")
    _weaken(turn, attack, defense, "malus")
    _weaken(turn, defense, attack, "malus")
    _reflect(turn, defense, attack)
    if attack.total == defense.total:
        _break_tie(turn, attack, defense)
    attack.scene.margin = defense.scene.margin = abs(attack.total - defense.total)


def _ward(turn: Turn, side: Side, enemy: Side) -> dict[Stack, tuple[str, ...]]:
    warded: dict[Stack, tuple[str, ...]] = {}
    gifted = [stack for stack in enemy.stacks if program_of(stack.unit)]
    for use in uses(turn, side.scene, side.stacks, "ward") if gifted else ():
        covered = [stack for stack in side.stacks if reaches(use, stack) and warded.get(stack) != ()]
        if covered and any(is_of(stack, use.effect.origins) for stack in gifted):
            side.used.append(replace(use, amount=head_count(covered)))
            warded |= dict.fromkeys(covered, use.effect.origins)
    return warded


def is_warded(side: Side, stack: Stack, threat: Use) -> bool:
    return stack in side.scene.warded and is_of(threat.stack, side.scene.warded[stack])


def _jam(turn: Turn, side: Side, enemy: Side) -> set[Stack]:
    """The stacks whose abilities this side stops. Two that jam each other both succeed."""
    jammed: set[Stack] = set()
    for use in (*uses(turn, side.scene, side.stacks, "jam"), *uses(turn, side.scene, side.stacks, "mute")):
        gifted = [s for s in enemy.stacks if program_of(s.unit) and is_of(s, use.effect.values)]
        gifted = [stack for stack in gifted if not is_warded(enemy, stack, use)]
        gifted.sort(key=lambda stack: (-defense_of(stack.unit, turn.ruleset), stack.unit.name, stack.unit.owner))
        picks = first(chosen_first(use.effect, gifted), use.effect.count or head_count(gifted))
        enemy.jammed_in_part += [(stack, count) for stack, count in picks if count < stack.unit.count]
        if struck := {stack for stack, _ in picks} - jammed:
            side.used.append(Use(use.stack, replace(use.effect, kind="jam"), head_count(struck)))
            jammed |= struck
        if "anyone" in use.effect.values:
            friends = (stack for stack in side.stacks if stack is not use.stack and stack.unit.zone == side.scene.zone)
            jammed |= {stack for stack in friends if is_of(stack, use.effect.values)}
    return jammed


def _mimic(turn: Turn, side: Side, enemy: Side) -> dict[Stack, Program]:
    borrowed = {}
    for use in uses(turn, side.scene, side.stacks, "mimic"):
        models = [s for s in enemy.stacks if is_of(s, use.effect.values) and not does(s.unit, "mimic")]
        models.sort(key=lambda stack: (-defense_of(stack.unit, turn.ruleset), stack.unit.name))
        if program := next(filter(None, (program_of(stack.unit) for stack in chosen_first(use.effect, models))), None):
            borrowed[use.stack] = program
            side.used.append(use)
    return borrowed


def _break_tie(turn: Turn, attack: Side, defense: Side) -> None:
    """By one point, unless both sides have the ability."""
    claims = [
        (side, use) for side in (attack, defense) for use in [*uses(turn, side.scene, side.stacks, "win_ties")][:1]
    ]
    if len(claims) == 1:
        side, use = claims[0]
        side.add(side.stacks.index(use.stack), 1)
        side.used.append(replace(use, amount=1))


def _call_support(turn: Turn, defense: Side) -> None:
    """It joins the sum from another zone, and so cannot be lost in this battle."""
    zone = defense.scene.zone
    owners = turn.hostile_holders(zone, defense.scene.opponents[0])
    near = idle_neighbours(turn, defense.scene)
    offers = [
        use
        for use in support_on_offer(turn, defense.scene, near)
        if (use.stack.unit.owner in owners) != ("friendly" in use.effect.values)
        and not 0 < use.effect.count <= len(_served(turn, use, zone))
    ]
    helps = {replace(u, amount=gain(u.effect, defense_of(u.stack.unit, turn.ruleset))): u.stack for u in offers}
    for call in uses(turn, defense.scene, defense.stacks, "summon"):
        able = [s for s in near if s.unit.owner == call.stack.unit.owner and is_of(s, call.effect.values)]
        for helper in in_order(turn, call.effect, able)[:1]:
            helps[replace(call, amount=defense_of(helper.unit, turn.ruleset))] = helper
    if use := best(helps):
        defense.help = Force(helps[use].unit, 0, use.amount, fired=True, bonus=use.amount)
        defense.used.append(use)


def _served(turn: Turn, use: Use, zone: Zone) -> set[Zone]:
    """The other zones in which it has had that effect in this turn."""
    unit = use.stack.unit
    acts = (e for e in turn.events if isinstance(e, AbilityActed) and e.effect == use.effect.kind and e.zone != zone)
    return {
        act.zone for act in acts if (act.player, act.units.name, act.units.zone) == (unit.owner, unit.name, unit.zone)
    }


def _strengthen(turn: Turn, side: Side) -> None:
    factors = ("attack", "defense") if side.scene.role == "defend" else ("attack",)
    offers = [
        _counted(turn, use, side)
        for use in uses(turn, side.scene, side.stacks, "bonus")
        if use.effect.factor in factors
    ]
    offers = [use for use in offers if "passing" not in use.effect.values] + _from_above(turn, side, "bonus")
    for stack in side.stacks if side.scene.role == "attack" else ():
        offers += [Use(stack, Effect("bonus", "attack", left.amount)) for left in in_force(turn, stack.unit, "boost")]
    if not offers:
        return
    base = side.total
    given: dict[tuple[Stack, Effect], int] = {}
    served = 0  # by bonuses for only so many units, which do not add up
    for index, (stack, line) in enumerate(zip(side.stacks, side.lines, strict=True)):
        if stack.unit.kind in VEHICLES | STRUCTURES:
            continue
        fights = stack.unit.kind in FIGHTERS
        suited = offers if fights else [use for use in offers if use.effect.factor == "defense"]
        suited = [use for use in suited if not use.effect.count or use.effect.count > served]
        if use := best_bonus(suited, stack, "attack" if fights else "defense", line.each, turn.ruleset):
            pieces = min(stack.unit.count, use.effect.count - served) if use.effect.count else stack.unit.count
            served += pieces if use.effect.count else 0
            side.add(index, use.amount * pieces)
            given[use.stack, use.effect] = given.get((use.stack, use.effect), 0) + use.amount * pieces
    side.used += [Use(stack, effect, points) for (stack, effect), points in given.items()]
    for_all = (use for use in offers if use.effect.target == "side" and use.effect.factor == factors[-1])
    if use := best(replace(use, amount=gain(use.effect, base)) for use in for_all):
        side.add(side.stacks.index(use.stack), use.amount)
        side.used.append(use)


def _counted(turn: Turn, use: Use, side: Side) -> Use:
    """A bonus for each of some units or turns, as a plain one."""
    effect, bearer = use.effect, use.stack
    if not effect.per:
        return use
    if effect.per == "wait" and bearer.unit.ability:
        waited = turn.number - bearer.unit.ability.last_attacked - 1
        return replace(use, effect=replace(effect, amount=effect.amount * min(waited, effect.count or waited), count=0))
    if effect.per == "gap":
        gap = max(0, numbers(side.scene.enemies) - numbers(side.stacks))
        return replace(use, effect=replace(effect, amount=effect.amount * min(gap, effect.count or gap), count=0))

    def counts(stack: Stack) -> bool:
        if "namesake" in effect.values:
            return name_key(stack.unit.name) == name_key(bearer.unit.name)
        return is_of(stack, effect.values) and (bool(effect.values) or stack.unit.kind not in STRUCTURES)

    counted = side.stacks if effect.per == "friend" else side.scene.enemies
    pieces = head_count(filter(counts, counted)) - (effect.per == "friend" and counts(bearer))
    return replace(use, effect=replace(effect, amount=effect.amount * pieces))


def _enfeeble(turn: Turn, side: Side) -> None:
    """By the units' own drawbacks, and by what an enemy left on them."""
    for index, stack in enumerate(side.stacks):
        line = side.lines[index]
        own = [
            e
            for e in effects(turn, side.scene, stack, "weakness")
            if e.factor == "attack" or (e.factor == "defense" and side.scene.role == "defend")
        ]
        if use := best(Use(stack, e, min(line.total, gain(e, line.each) * stack.unit.count)) for e in own):
            side.add(index, -use.amount)
            side.used.append(use)
        if points := sapped(turn, stack.unit):
            side.add(index, -min(side.lines[index].total, points * stack.unit.count))
        if stack.pushed and side.scene.role == "attack":
            side.add(index, -min(side.lines[index].total, gain(stack.pushed, line.each) * stack.unit.count))


def _reflect(turn: Turn, defense: Side, attack: Side) -> None:
    """What is sent back is taken from the attack. A weapon that only fires back takes nothing, and needs the range."""
    offers = uses(turn, defense.scene, defense.stacks, "reflect")
    use = max(offers, key=lambda use: (use.effect.percent, use.stack.unit.attack), default=None)
    if use is None:
        return
    shots = [
        at
        for at, stack in enumerate(attack.stacks)
        if stack.source
        and _is_the_gun_asked_for(turn, use, stack, defense.scene.zone)
        and stack.unit.attack <= (use.effect.limit or stack.unit.attack)
        and (not use.effect.origins or comes_from(turn, stack, defense.scene.zone, use.effect.origins))
    ]
    sent: Counter[Zone] = Counter()
    for index, strength in _strongest_fire(attack, shots, use.effect.count):
        origin, unit = attack.stacks[index].unit.zone, use.stack.unit
        fires_back = not use.effect.percent or "riposte" in use.effect.values
        if not fires_back and (points := part(strength, use.effect.percent, use.effect)):
            attack.add(index, -points)
            sent[origin] += points
        elif use.effect.amount and not sent:
            sent[origin] = use.effect.amount
        elif fires_back and not sent and distance(turn, unit.zone, origin) <= unit.range:
            sent[origin] = part(unit.attack, use.effect.percent or 100, use.effect) * unit.count
    if sent.total():
        defense.ricochets = [(use, origin, points) for origin, points in sent.items()]
        defense.used.append(replace(use, amount=sent.total()))


def _strongest_fire(attack: Side, shots: list[int], count: int) -> list[tuple[int, int]]:
    """These lines, and the points of each that can be answered: all of them, or only `count` single shots."""
    lines = attack.lines
    if not count:
        return [(at, lines[at].total) for at in sorted(shots, key=lambda at: -lines[at].total)]
    ranked = sorted(shots, key=lambda at: (-lines[at].total / lines[at].units.count, coordinates(lines[at].units.zone)))
    picks = first((attack.stacks[at] for at in ranked), count)
    return [(at, lines[at].total * n // lines[at].units.count) for at, (_, n) in zip(ranked, picks, strict=False)]


def in_order(turn: Turn, effect: Effect, stacks: list[Stack]) -> list[Stack]:
    """The enemies as the effect takes them. They are given in the usual order."""
    if effect.pick == "random":
        return sorted(stacks, key=lambda stack: turn.lot("pick", stack.unit.zone, stack.unit.owner, stack.unit.name))
    if effect.pick == "choice":
        rules = turn.ruleset
        ranked = sorted(stacks, key=lambda stack: (-defense_of(stack.unit, rules), -unit_price(stack.unit, rules)))
        return chosen_first(effect, ranked)
    sign = {"weakest": 1, "strongest": -1}.get(effect.pick, 0)
    return sorted(stacks, key=lambda stack: sign * defense_of(stack.unit, turn.ruleset))


def _weaken(turn: Turn, side: Side, enemy: Side, kind: EffectKind) -> None:
    options = [use for use in uses(turn, side.scene, side.stacks, kind) if "passing" not in use.effect.values]
    options += _from_above(turn, side, kind)
    if use := best(replace(use, amount=sum(_cuts(turn, use, enemy).values())) for use in options):
        for index, points in _cuts(turn, use, enemy).items():
            enemy.add(index, -points)
        side.used.append(use)


def _from_above(turn: Turn, attack: Side, kind: EffectKind) -> list[Use]:
    """Of the units that have passed over the zone in this turn, and are on the attacker's side."""
    if attack.scene.role != "attack":
        return []
    owners = {name for stack in attack.stacks for name in (stack.unit.owner, *turn.allies[stack.unit.owner])}
    passers = [s for s in turn.forces.with_abilities() if s.unit.owner in owners and attack.scene.zone in s.path[1:]]
    passers.sort(key=lambda stack: (stack.unit.owner, stack.unit.name))
    offers = [use for use in uses(turn, attack.scene, passers, kind) if "passing" in use.effect.values]
    offers = [use for use in offers if attack.scene.zone in zones_passed(use.stack.path, use.effect.values)]
    return [u for u in offers if "one_zone" not in u.effect.values or not _served(turn, u, attack.scene.zone)]


def _cuts(turn: Turn, use: Use, enemy: Side) -> dict[int, int]:
    """The points that each of the enemy's lines loses, the strongest first."""
    effect, lines = use.effect, enemy.lines
    struck = [
        index for index, stack in enumerate(enemy.stacks) if lines[index].total and is_struck(turn, use, stack, enemy)
    ]
    struck.sort(key=lambda index: (-lines[index].each, lines[index].units.name))
    struck = [enemy.stacks.index(stack) for stack in in_order(turn, effect, [enemy.stacks[index] for index in struck])]
    if effect.target == "each" and effect.amount:
        spare = {index: max(0, lines[index].total - effect.least * lines[index].units.count) for index in struck}
        return {index: min(spare[index], effect.amount * lines[index].units.count) for index in struck}
    cuts = {}
    if effect.count:
        pieces = effect.count
        for index in struck:
            line = lines[index]
            count = min(pieces, line.units.count)
            worth = line.total * count // line.units.count
            cuts[index] = min(worth, effect.amount * count or part(worth, effect.percent or 100, effect))
            pieces -= count
        return cuts
    left = effect.amount or part(sum(lines[index].total for index in struck), effect.percent or 100, effect)
    for index in struck:
        cuts[index] = min(left, lines[index].total)
        left -= cuts[index]
    return cuts


def is_struck(turn: Turn, use: Use, stack: Stack, enemy: Side) -> bool:
    effect = use.effect
    if is_warded(enemy, stack, use) or (effect.factor == "attack" and stack.unit.kind not in FIGHTERS):
        return False
    if effect.factor == "defense" and enemy.scene.role != "defend":
        return False
    if effect.limit and defense_of(stack.unit, turn.ruleset) > effect.limit:
        return False
    if effect.origins and not comes_from(turn, stack, enemy.scene.zone, effect.origins):
        return False
    return is_of(stack, effect.values, or_brought_by=True) and _is_the_gun_asked_for(turn, use, stack, enemy.scene.zone)


def _is_the_gun_asked_for(turn: Turn, use: Use, stack: Stack, zone: Zone) -> bool:
    """What is done to fire from two zones away, or to guns of some size, is not done to others in the battle."""
    steps = distance(turn, stack.unit.zone, zone)
    suits = (getattr(stack.unit, c.factor) >= c.number if c.factor else steps == c.number for c in use.effect.when)
    return not use.effect.when or any(suits)
