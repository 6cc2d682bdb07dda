"""A player's word on one of its abilities."""

from pbem.desk import journal, post
from pbem.desk.game import Game
from pbem.reader.commands.directives import may_hold_directives, unread_directives
from pbem.reports.wording import order_text
from pbem.rules.forces import name_key
from pbem.store.rows import Mail
from pbem.turn.steps import Direct
from pbem.world.abilities import Program
from pbem.world.orders import Directive, Produce
from pbem.world.units import Unit

_MOST_QUOTED = 3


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
        stored = game.mails[mail.id]
        if stored.status not in ("held", "late", "missed"):  # so that NON SONO IO can void it
            game.mails.update(stored, status="played")
    kinds = {effect.kind for program in programs for effect in program.effects}
    facts = {"sentence": order_text(directive), "refusal": refusal, "waiting": not programs}
    facts |= {"splits": "split" in kinds, "lapses": not kinds.isdisjoint(("twice", "push_on"))}
    facts["pushes_on"] = "push_on" in kinds
    post.answer(game, mail, post.notice(game, "directive", directive=directive, **facts), {"unit": directive.unit})


def unread_in(game: Game, player: str, text: str) -> list[str]:
    if not (may_hold_directives(text) and bearers(game, player)):
        return []
    return unread_directives(text, journal.known_position(game, game.open_turn().id, player))[:_MOST_QUOTED]


def warn_of_unread(game: Game, mail: Mail, text: str) -> None:
    """Or its writer would count on it."""
    assert mail.player
    if sentences := unread_in(game, mail.player, text):
        unit = bearers(game, mail.player)[0].name
        post.answer(game, mail, post.notice(game, "directive_unread", sentences=sentences, unit=unit))


def _offers_a_choice(program: Program) -> bool:
    return any(effect.pick == "choice" or effect.kind == "push_on" for effect in program.effects)
