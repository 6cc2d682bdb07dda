"""A player's word on one of its abilities."""

from pbem.desk import journal, post
from pbem.desk.game import Game
from pbem.reports.wording import order_text
from pbem.rules.forces import name_key
from pbem.store.rows import Mail
from pbem.turn.steps import Direct
from pbem.world.abilities import Program
from pbem.world.orders import Directive, Produce
from pbem.world.units import Unit


def bearers(game: Game, player: str) -> list[Unit | Produce]:
    """Its units with an ability, those ordered in this turn included."""
    turn = game.open_turn().id
    ordered = [order for order in journal.state_of(game, turn, player).orders if isinstance(order, Produce)]
    units: list[Unit | Produce] = [*journal.public_position(game, turn).units_of(player), *ordered]
    return [unit for unit in units if unit.ability]


def direct(game: Game, mail: Mail, directive: Directive) -> None:
    assert mail.player
    named = [unit for unit in bearers(game, mail.player) if name_key(unit.name) == name_key(directive.unit)]
    abilities = [unit.ability if isinstance(unit, Unit) else None for unit in named]
    programs = [ability.program for ability in abilities if ability and ability.program]
    is_waiting = any(ability is None or ability.state == "waiting" for ability in abilities)
    refusal = None
    if not (programs or is_waiting):
        refusal = "manual" if named else "no_ability"
    elif directive.act == "choose" and not (is_waiting or any(map(_offers_a_choice, programs))):
        refusal = "no_choice"
    else:
        journal.add_step(game, game.open_turn().id, mail.player, Direct(mail.id, directive))
    paper = post.notice(
        game, "directive", directive=directive, sentence=order_text(directive), refusal=refusal, waiting=not programs
    )
    post.answer(game, mail, paper)


def _offers_a_choice(program: Program) -> bool:
    return any(effect.pick == "choice" for effect in program.effects)
