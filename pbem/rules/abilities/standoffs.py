"""Abilities that keep units out of a battle. Each tells whether any was."""

from dataclasses import replace

from pbem.rules.abilities.hindrances import leave_on
from pbem.rules.abilities.powers import Use, best, record, uses
from pbem.rules.abilities.refuges import next_door
from pbem.rules.abilities.sums import Side, is_struck
from pbem.rules.convoys import places
from pbem.rules.forces import Stack, head_count, whole
from pbem.rules.state import Assault, Turn
from pbem.world.abilities import EffectKind
from pbem.world.units import VEHICLES


def turn_back(turn: Turn, attack: Side, defense: Side, assault: Assault) -> bool:
    """One that attacks where it stood has nowhere to be sent."""
    came = [stack for stack in attack.stacks if stack.source or stack.came_from]
    stacks = _kept_out(turn, "repel", came, attack, defense)
    assault.shots = [shot for shot in assault.shots if shot not in stacks]
    turn.turned_back += [stack for stack in stacks if not stack.source]
    return bool(stacks)


def delay(turn: Turn, attack: Side, defense: Side) -> bool:
    """They stay in the zone, and so invade it in the next turn."""
    came = [stack for stack in attack.stacks if stack.came_from and not stack.source]
    stacks = _kept_out(turn, "delay", came, attack, defense)
    invaders = [stack for stack in attack.stacks if not stack.source and stack not in stacks]
    for use in list(uses(turn, attack.scene, invaders, "lurk")):
        if hidden := _hidden(turn, use, [stack for stack in invaders if stack not in stacks]):
            record(turn, replace(use, amount=head_count(hidden)), attack.scene.zone)
            stacks += hidden
            for cargo in hidden[1:] if use.effect.amount else ():
                leave_on(turn, cargo, replace(use.effect, turns=1))
    turn.delayed += stacks
    return bool(stacks)


def _hidden(turn: Turn, use: Use, invaders: list[Stack]) -> list[Stack]:
    """The vehicle and its cargo. After the first turn, that is whatever has stood there with it, if it fits."""
    vehicle = use.stack
    if vehicle.came_from:
        return [vehicle, *(stack for stack in invaders if stack.carrier is vehicle)]
    cargo = [stack for stack in invaders if not stack.came_from and stack.unit.kind not in VEHICLES]
    fits = places(turn, whole(cargo)) <= vehicle.unit.transport * vehicle.unit.count
    return [vehicle, *cargo] if "lasting" in use.effect.values and fits and not any(s.acted for s in cargo) else []


def _kept_out(turn: Turn, kind: EffectKind, came: list[Stack], attack: Side, defense: Side) -> list[Stack]:
    def struck(use: Use) -> list[Stack]:
        return [stack for stack in came if is_struck(turn, use, stack, attack)]

    offers = uses(turn, defense.scene, defense.stacks, kind) if came else ()
    use = best(replace(use, amount=head_count(struck(use))) for use in offers)
    if use is None:
        return []
    record(turn, use, defense.scene.zone, victim=defense.scene.opponents[0])
    return struck(use)


def flee(turn: Turn, defense: Side) -> bool:
    """Only those that have a refuge."""
    fled = False
    for use in list(uses(turn, defense.scene, defense.stacks, "flee")):
        if refuge := next_door(turn, use.stack, chosen=use.effect.name):
            turn.withdrawals[use.stack], fled = refuge, True
            turn.fled.append(use.stack)
            record(turn, replace(use, amount=use.stack.unit.count), defense.scene.zone)
    return fled
