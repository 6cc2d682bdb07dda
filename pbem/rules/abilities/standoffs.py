"""Abilities that keep units out of a battle. Each tells whether any was."""

from dataclasses import replace

from pbem.rules.abilities.powers import best, record, uses
from pbem.rules.abilities.refuges import next_door
from pbem.rules.abilities.sums import Side, is_struck
from pbem.rules.forces import Stack, head_count
from pbem.rules.state import Assault, Turn
from pbem.world.abilities import Effect, EffectKind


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
    for use in list(uses(turn, attack.scene, [stack for stack in came if stack not in stacks], "lurk")):
        hidden = [use.stack, *(stack for stack in came if stack.carrier is use.stack)]
        record(turn, replace(use, amount=head_count(hidden)), attack.scene.zone)
        stacks += hidden
    turn.delayed += stacks
    return bool(stacks)


def _kept_out(turn: Turn, kind: EffectKind, came: list[Stack], attack: Side, defense: Side) -> list[Stack]:
    def struck(effect: Effect) -> list[Stack]:
        return [stack for stack in came if is_struck(turn, effect, stack, attack)]

    offers = uses(turn, defense.scene, defense.stacks, kind) if came else ()
    use = best(replace(use, amount=head_count(struck(use.effect))) for use in offers)
    if use is None:
        return []
    record(turn, use, defense.scene.zone, victim=defense.scene.opponents[0])
    return struck(use.effect)


def flee(turn: Turn, defense: Side) -> bool:
    """Only those that have a refuge."""
    fled = False
    for use in list(uses(turn, defense.scene, defense.stacks, "flee")):
        if refuge := next_door(turn, use.stack):
            turn.withdrawals[use.stack], fled = refuge, True
            turn.fled.append(use.stack)
            record(turn, replace(use, amount=use.stack.unit.count), defense.scene.zone)
    return fled
