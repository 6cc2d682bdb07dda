"""Abilities that spare a unit, or take one more enemy down."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from pbem.rules.abilities.powers import Use, best, chosen_first, program_of, reaches, record, uses, worn_apart
from pbem.rules.abilities.refuges import names_a_refuge, refuge_of
from pbem.rules.abilities.sums import Side, in_order, is_struck
from pbem.rules.abilities.trial import is_of
from pbem.rules.forces import Picks, Stack, head_count
from pbem.rules.losses import first_lost
from pbem.rules.paths import neighbours
from pbem.rules.prices import unit_price
from pbem.rules.state import Turn
from pbem.rules.strength import attack_of, defense_of
from pbem.world.abilities import EffectKind
from pbem.world.units import FIGHTERS, STRUCTURES
from pbem.world.zones import coordinates


def spare(turn: Turn, side: Side, doomed: Picks) -> Picks:
    """Those still lost. Nobody falls in the place of a unit that is spared."""
    doomed = _exchanged(turn, side, _rounded_down(turn, side, doomed))
    with as_destroyed(doomed):
        shields = _shields(turn, side, doomed)
    lost: Picks = []
    rescued = 0  # by abilities that save only so many, which do not add up
    counts, ranked = dict(doomed), [stack for stack, _ in reversed(doomed)]  # the most valuable first
    for shield in shields:
        ranked = chosen_first(shield.effect, ranked)
    for stack in ranked:
        count = counts[stack]
        use = min((use for use in shields if reaches(use, stack)), key=lambda use: use.effect.count, default=None)
        saved = 0 if use is None else max(0, min(count, use.effect.count - rescued)) if use.effect.count else count
        if use and saved and _save(turn, side, use, stack, saved):
            rescued += saved if use.effect.count else 0
            count -= saved
        if count:
            lost.insert(0, (stack, count))
    return lost


@contextmanager
def as_destroyed(picks: Picks) -> Iterator[None]:
    """For the abilities that answer their own unit's loss, before it leaves the map."""
    for stack, _ in picks:
        stack.destroyed = True
    yield
    for stack, _ in picks:
        stack.destroyed = False


def _rounded_down(turn: Turn, side: Side, doomed: Picks) -> Picks:
    if (side.scene.role, side.scene.outcome) != ("attack", "lost"):
        return doomed
    invaders = [stack for stack in side.stacks if not stack.source]
    count = head_count(invaders) * turn.ruleset.battle.loser_losses_percent // 100
    saved = sum(pieces for _, pieces in doomed) - count
    if use := best(replace(use, amount=saved) for use in uses(turn, side.scene, side.stacks, "round_down")):
        record(turn, use, side.scene.zone)
        return first_lost(invaders, count, turn.ruleset)
    return doomed


def _exchanged(turn: Turn, side: Side, doomed: Picks) -> Picks:
    """As many losses, once some have fallen in the place of others of the same owner."""
    counts = dict(doomed)
    # A winner loses only fighters.
    liable = [
        stack
        for stack in side.stacks
        if _exposed(turn, stack, ()) and (side.scene.outcome != "won" or stack.unit.kind in FIGHTERS)
    ]

    def exchange(use: Use, saved: list[Stack], instead: list[Stack]) -> None:
        moved = 0
        for one, other in product(saved, instead):
            count = min(counts.get(one, 0), other.unit.count - counts.get(other, 0))
            if count and one.unit.owner == other.unit.owner:
                counts[one] -= count
                counts[other] = counts.get(other, 0) + count
                moved += count
        if moved:
            record(turn, replace(use, amount=moved), side.scene.zone)

    guards = list(uses(turn, side.scene, liable, "lost_first")) if doomed else []
    for use in guards:
        wards = [
            s for s, _ in reversed(doomed) if is_of(s, use.effect.values) and all(s is not g.stack for g in guards)
        ]
        wards = [s for s in wards if s.carrier is use.stack] if use.effect.target == "cargo" else wards
        exchange(use, wards, [use.stack])
    last = list(uses(turn, side.scene, [stack for stack, _ in doomed], "lost_last"))
    others = [stack for stack in liable if all(stack is not use.stack for use in last)]
    for use in last:
        suited = [stack for stack in others if is_of(stack, use.effect.values)]
        exchange(use, [use.stack], [stack for stack, _ in first_lost(suited, head_count(suited), turn.ruleset)])
    return [(stack, count) for stack, count in counts.items() if count]


def _shields(turn: Turn, side: Side, doomed: Picks) -> list[Use]:
    scene = replace(side.scene, doomed=dict(doomed))
    owners = {stack.unit.owner for stack in side.stacks}
    near = [s for zone in neighbours(turn, side.scene.zone) for owner in owners for s in turn.forces.at(zone, owner)]
    near.sort(key=lambda stack: (stack.unit.owner, coordinates(stack.unit.zone)))
    kinds: tuple[EffectKind, ...] = ("immune", "survive") if side.scene.outcome == "lost" else ("immune",)
    return [
        use
        for kind in kinds
        for use in uses(turn, scene, [*side.stacks, *filter(_helps_next_door, near)], kind)
        if use.stack in side.stacks or not {"near", "nearby"}.isdisjoint(use.effect.values)
    ]


def _helps_next_door(stack: Stack) -> bool:
    program = program_of(stack.unit)
    return program is not None and any({"near", "nearby"} & {*effect.values} for effect in program.effects)


def _save(turn: Turn, side: Side, use: Use, stack: Stack, count: int) -> bool:
    if names_a_refuge(use.effect) or ("retreat" in use.effect.values and side.scene.role == "defend"):
        refuge = refuge_of(turn, stack, use.effect, use.stack)
        if refuge is None:
            return False
        fleeing = turn.forces.split(stack, count)
        turn.withdrawals[fleeing] = refuge
        use = replace(use, stack=fleeing) if use.stack is stack else use
    else:
        use = worn_apart(turn, use, stack, count)
    record(turn, replace(use, amount=count), side.scene.zone)
    return True


def strike(turn: Turn, side: Side, own_losses: Picks, enemy: Side, enemy_losses: Picks) -> Picks:
    """The enemy's further losses, once the battle is decided."""
    side.scene.fallen += [stack.part(count) for stack, count in own_losses]
    with as_destroyed(own_losses):
        options = list(uses(turn, side.scene, side.stacks, "strike"))
    side.scene.fallen.clear()  # they are noted for good once the battle is over
    use, picks = _aim(turn, options, enemy, enemy_losses)
    if use:
        record(turn, use, side.scene.zone)
    return picks


def ambush(turn: Turn, attack: Side, defense: Side) -> bool:
    """Both sides strike at once, before the sums are made. Whether anything fell."""
    sides = ((attack, defense), (defense, attack))
    blows = [
        (side, _aim(turn, list(uses(turn, side.scene, side.stacks, "ambush")), enemy, [])) for side, enemy in sides
    ]
    for side, _ in sides:
        own = [pick for _, (_, picks) in blows for pick in picks]
        blows.append((side, _aim(turn, list(uses(turn, side.scene, side.stacks, "mishap")), side, own)))
    for side, (use, picks) in blows:
        if use:
            lost = tuple(stack.unit.placed(stack.unit.zone, count) for stack, count in picks)
            record(turn, use, side.scene.zone, lost=lost)
    return bool(turn.forces.destroy([pick for _, (_, picks) in blows for pick in picks], in_battle=True))


def _aim(turn: Turn, options: list[Use], enemy: Side, already: Picks) -> tuple[Use | None, Picks]:
    """The best blow, and its victims in the usual order of losses."""
    use = best(replace(use, amount=use.effect.count or head_count(enemy.stacks)) for use in options)
    if use is None:
        return None, []
    shields = [shield for shield in _shields(turn, enemy, already) if not shield.effect.count]
    own_strength = defense_of(use.stack.unit, turn.ruleset)
    own_price = unit_price(use.stack.unit, turn.ruleset)
    left = {
        stack: stack.unit.count - sum(count for other, count in already if other is stack)
        for stack in enemy.stacks
        if _exposed(turn, stack, use.effect.values)
        and is_struck(turn, use, stack, enemy)
        and not any(reaches(shield, stack) for shield in shields)
        and ("no_stronger" not in use.effect.values or attack_of(stack.unit) <= own_strength)
        and ("no_dearer" not in use.effect.values or unit_price(stack.unit, turn.ruleset) <= own_price)
    }
    picks, wanted = [], use.amount
    usual = [stack for stack, _ in first_lost(list(left), head_count(left), turn.ruleset)]
    for stack in in_order(turn, use.effect, usual):
        if count := min(wanted, left[stack]):
            picks.append((stack, count))
            wanted -= count
    return (replace(use, amount=use.amount - wanted) if picks else None), picks


def _exposed(turn: Turn, stack: Stack, kinds: tuple[str, ...]) -> bool:
    """A structure only to an ability that names its kind, and a capital never."""
    if stack.source or stack in turn.withdrawals or stack.unit.capital:
        return False
    return is_of(stack, kinds) and (bool(kinds) or stack.unit.kind not in STRUCTURES)
