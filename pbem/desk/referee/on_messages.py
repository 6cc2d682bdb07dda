"""Rulings on a player's message: read it otherwise, void it, accept it, or let a part be sent again."""

from dataclasses import replace

from pbem.desk import journal
from pbem.desk.game import to_json
from pbem.desk.players.orders import prepare, sentences
from pbem.desk.referee.sitting import CannotRuleError, Sitting
from pbem.reports.wording import question_text
from pbem.store.rows import Mail
from pbem.turn.drafts import submit
from pbem.turn.parts import PlayerTurn
from pbem.turn.reading import read_in_turn
from pbem.turn.steps import Reread, Submit, Unlock, Void
from pbem.world.orders import PARTS, Order, Produce, part_of
from pbem.world.reading import Reading
from pbem.world.rulings import OnMessage, ReadAs, Reopen, Ruling

_PLAYED = "status = 'played' AND reading IS NOT NULL AND turn = ?"
# A late mail is kept under the turn after the one that it missed.
_WAITING = "status IN ('held', 'late', 'missed', 'disowned', 'failed') AND ? IN (turn, turn - (status = 'late'))"


def message_meant(sitting: Sitting, act: OnMessage | ReadAs, turn: int | None = None, which: str = _PLAYED) -> Mail:
    """By its number, or the one at hand, or the player's only one of that sort: never a guess among several."""
    mails, context, number, player = sitting.game.mails, sitting.context, act.message, act.player
    mail = mails.get(number if number is not None else context.mail)
    writer = player or (context.player if context.turn else None)
    if number is None and writer and (mail is None or mail.player != writer):
        meant = turn or context.turn
        for searched in (meant,) if meant else (sitting.open_turn, sitting.open_turn - 1):
            found = mails.where(f"player = ? AND {which}", writer, searched)
            if isinstance(act, OnMessage) and act.part:
                found = [mail for mail in found if act.part in map(part_of, _orders_of(sitting, mail))]
            if len(found) > 1:
                wish = act.what if isinstance(act, OnMessage) else act.type
                raise CannotRuleError("several_messages", player=writer, mails=found[-10:], wish=wish)
            if found:
                return found[0]
        raise CannotRuleError("no_message_of", player=writer)
    if mail is None or mail.player is None or mail.turn is None or player not in (None, mail.player):
        raise CannotRuleError("which_message" if number is None else "no_such_message", number=number, player=player)
    return journal.message_behind(sitting.game, mail)


def read_as(sitting: Sitting, ruling: Ruling, act: ReadAs) -> None:
    game, mail = sitting.game, message_meant(sitting, act, ruling.turn)
    assert mail.player
    turn = _turn_of(sitting, ruling, mail)
    before = journal.state_before(game, turn, mail.player, mail.id)
    reading = _read(sitting, turn, mail, act.text, before)
    if reading.questions:
        raise CannotRuleError("unclear_orders", questions=[question_text(question) for question in reading.questions])
    if not (reading.orders or reading.passes):
        raise CannotRuleError("no_orders", text=act.text)
    if refused := submit(before, Submit(mail.id, reading))[1].refused:
        raise CannotRuleError("already_final", player=mail.player, parts=refused, state=before, turn=turn)
    own = journal.reading_of(mail)
    reading = _with_pictures_of(own, reading)
    if mail.status in ("forwarded", "answered") and not (own.orders or own.questions):
        sitting.needs_a_look = True  # it may be a complaint about another message
    row = sitting.record(_naming(ruling, act, mail), turn=turn, player=mail.player, mail=mail.id)
    journal.add_step(game, turn, mail.player, Reread(mail.id, reading, act.text), row.id)
    _now_played(sitting, mail, turn)


def void(sitting: Sitting, ruling: Ruling, act: OnMessage) -> None:
    mail = message_meant(sitting, act, ruling.turn)
    _refuse_half(sitting, act, mail)
    assert mail.player and mail.turn is not None
    waits = mail.status in ("held", "late", "missed", "disowned")
    if not waits and not journal.step_of(sitting.game, mail):
        raise CannotRuleError("not_played", mail=mail)
    row = sitting.record(_naming(ruling, act, mail), turn=mail.turn, player=mail.player, mail=mail.id)
    sitting.change(sitting.game.mails, mail, status="voided")
    if not waits:
        journal.add_step(sitting.game, mail.turn, mail.player, Void(mail.id), row.id)
        sitting.changed_turns.add(mail.turn)


def accept(sitting: Sitting, ruling: Ruling, act: OnMessage) -> None:
    game, mail = sitting.game, message_meant(sitting, act, ruling.turn, _WAITING)
    _refuse_half(sitting, act, mail)
    assert mail.player
    turn = _turn_of(sitting, ruling, mail)
    reading = journal.reading_of(mail)
    if mail.reading is None:
        raise CannotRuleError("never_read", mail=mail)
    if turn != mail.turn:
        reading = _read(sitting, turn, mail, mail.read_text, journal.state_of(game, turn, mail.player))
    played = journal.step_of(game, mail)
    if played and not played.refused:
        raise CannotRuleError("already_played", mail=mail)
    row = sitting.record(_naming(ruling, act, mail), turn=turn, player=mail.player, mail=mail.id)
    # So that it counts once, also if the ruling that voided it is taken back.
    journal.add_step(game, turn, mail.player, Void(mail.id), row.id)
    step, state, change = prepare(game, turn, mail.player, mail.id, reading)
    if change.refused and (not (change.written or change.mended) or (played and played.refused == change.refused)):
        raise CannotRuleError("already_final", player=mail.player, parts=change.refused, state=state, turn=turn)
    journal.add_step(game, turn, mail.player, step, row.id)
    _now_played(sitting, sitting.change(game.mails, mail, reading=to_json(Reading, reading)), turn)


def reopen(sitting: Sitting, ruling: Ruling, act: Reopen) -> None:
    game, turn = sitting.game, sitting.open_turn
    player = act.player or sitting.context.player
    if player is None:
        raise CannotRuleError("which_player")
    mail = game.mails.get(sitting.context.mail)
    mail = mail if mail and mail.player == player else None
    if (meant := sitting.named_turn(ruling) or (mail and mail.turn) or turn) < turn:
        raise CannotRuleError("turn_closed", turn=meant)
    state = journal.state_of(game, turn, player)
    of_the_mail = tuple(part for part in PARTS if mail and mail.id in state.part(part).messages)
    wanted = (act.part,) if act.part else of_the_mail or PARTS
    parts = tuple(part for part in wanted if state.part(part).status == "final")
    if not parts and any(row.mail and row.player == player for row in sitting.made):
        return  # "Annullo il messaggio, può rimandarlo": voiding it has done that
    if not parts:
        raise CannotRuleError("not_final", player=player, parts=wanted)
    named = replace(ruling, act=Reopen(player, parts[0] if len(parts) == 1 else None))
    row = sitting.record(named, player=player, mail=mail.id if mail else None)
    journal.add_step(game, turn, player, Unlock(parts), row.id)
    sitting.changed_turns.add(turn)


def _with_pictures_of(own: Reading, dictated: Reading) -> Reading:
    """The referee cannot dictate the pictures that the player attached."""
    images = {order.name: order.image for order in own.orders if isinstance(order, Produce)}
    orders = (
        replace(order, image=order.image or images.get(order.name)) if isinstance(order, Produce) else order
        for order in dictated.orders
    )
    return replace(dictated, orders=tuple(orders))


def _orders_of(sitting: Sitting, mail: Mail) -> list[Order]:
    step = journal.step_of(sitting.game, mail)
    return list((step.reading if step else journal.reading_of(mail)).orders)


def _refuse_half(sitting: Sitting, act: OnMessage, mail: Mail) -> None:
    """A ruling on one part must not take the rest of the message along."""
    orders = _orders_of(sitting, mail)
    if act.part and any(part_of(order) != act.part for order in orders):
        kept = [order for order in orders if (part_of(order) == act.part) == (act.what == "accept")]
        raise CannotRuleError("holds_more", mail=mail, part=act.part, kept=sentences(kept))


def _naming(ruling: Ruling, act: OnMessage | ReadAs, mail: Mail) -> Ruling:
    return replace(ruling, act=replace(act, message=mail.id, player=mail.player))


def _turn_of(sitting: Sitting, ruling: Ruling, mail: Mail) -> int:
    """A late mail is accepted into the turn that it missed."""
    assert mail.turn is not None
    named = sitting.named_turn(ruling)
    if named not in (None, mail.turn) and journal.step_of(sitting.game, mail):
        raise CannotRuleError("other_turn", mail=mail)
    return named or (mail.turn - 1 if mail.status == "late" else mail.turn)


def _read(sitting: Sitting, turn: int, mail: Mail, text: str, state: PlayerTurn) -> Reading:
    assert mail.player
    position = journal.known_position(sitting.game, turn, mail.player)
    rulings = journal.adjustments_of(sitting.game, turn)
    return read_in_turn(mail.id, text, position, mail.player, sitting.game.ruleset, state, rulings=rulings)


def _now_played(sitting: Sitting, mail: Mail, turn: int) -> None:
    sitting.change(sitting.game.mails, mail, status="played", turn=turn, proof=mail.proof or "referee")
    sitting.changed_turns.add(turn)
    if turn == sitting.open_turn:
        sitting.receipts.append(mail.id)
