"""A player's word on its own abilities: hold one, use it, or make the choice that it offers."""

from dataclasses import replace

from pbem.rules.forces import Stack, name_key
from pbem.rules.state import Turn
from pbem.world.abilities import Ability
from pbem.world.orders import Directive


def play_directives(turn: Turn, only: str | None = None) -> None:
    """In the order written. One with no such ability does nothing, and is no infraction."""
    for player, directives in turn.orders_of(Directive) if turn.forces.has_abilities else ():
        for directive in directives if only in (None, player.name) else ():
            key = (player.name, name_key(directive.unit))
            if directive.act == "hold":
                turn.calls.pop(key, None)
            elif directive.act != "use" or key not in turn.calls or turn.calls[key].act == "skip":
                turn.calls[key] = directive
            for stack in turn.forces.named(player.name, directive.unit):
                if stack.unit.ability and stack.unit.ability.state == "approved":
                    stack.unit = replace(stack.unit, ability=_directed(stack.unit.ability, directive))


def _directed(ability: Ability, directive: Directive) -> Ability:
    held = {"hold": True, "release": False}.get(directive.act, ability.held)
    return replace(ability, held=held, choice=directive.choice or ability.choice)


def is_held(turn: Turn, stack: Stack, ability: Ability) -> bool:
    call = call_on(turn, stack)
    return call.act == "skip" if call else ability.held


def call_on(turn: Turn, stack: Stack) -> Directive | None:
    """Its owner's word for this turn."""
    return turn.calls.get((stack.unit.owner, name_key(stack.unit.name)))
