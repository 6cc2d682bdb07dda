"""The referee's word on abilities that wait for it."""

from dataclasses import replace

from pbem.rules.abilities.directives import play_directives
from pbem.rules.forces import head_count, name_key
from pbem.rules.state import Turn
from pbem.world.abilities import Ability, Program
from pbem.world.adjustments import AbilityVerdict
from pbem.world.events import AbilityRuled


def approved(text: str, program: Program) -> Ability:
    return Ability(text, "approved", program, held=program.on_call)


def play_verdicts(turn: Turn, player: str | None = None) -> None:
    """Before the turn for everyone, and again for each `player` that has just built. The latest on a unit counts.

    The owners' directives follow, since they bear only on approved abilities."""
    for verdict in reversed(turn.rulings(AbilityVerdict)):
        if player in (None, verdict.player) and turn.is_playing(verdict.player):
            _play(turn, verdict)
    play_directives(turn, player)


def _play(turn: Turn, verdict: AbilityVerdict) -> None:
    waiting = [
        (stack, ability)
        for stack in turn.forces.named(verdict.player, verdict.unit)
        if (ability := stack.unit.ability)
        and ability.state == "waiting"
        and (verdict.asked is None or name_key(verdict.asked) == name_key(ability.text))
    ]
    if not waiting:
        return
    word = "manual" if verdict.verdict == "approve" and not verdict.program else verdict.verdict
    namesakes = (stack.unit.ability for stack in turn.forces.named(verdict.player, verdict.unit))
    older = next((ability for ability in namesakes if ability and ability.state == "approved"), None)
    for stack, ability in waiting:
        text = verdict.text or ability.text
        ruled = approved(text, verdict.program) if verdict.program and word == "approve" else Ability(text, "manual")
        if older and ruled.program == older.program:  # its owner's word is for all of that name
            ruled = replace(ruled, held=older.held, choice=older.choice)
        stack.unit = replace(stack.unit, ability=None if word == "reject" else ruled)
    count = head_count(stack for stack, _ in waiting)
    refund = count * turn.ruleset.ability_price if word == "reject" else 0
    turn.players[verdict.player].money += refund
    stack, ability = waiting[0]
    turn.events.append(AbilityRuled(verdict.player, stack.unit.name, word, verdict.text or ability.text, count, refund))
