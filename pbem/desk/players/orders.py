"""Orders by mail: read, shown, played, confirmed, undone."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Literal

from pbem.desk import journal, post
from pbem.desk.game import ATTACHMENT, Game, to_json
from pbem.desk.matters import follow_orders, pass_on_questions
from pbem.desk.players.knowledge import pacts_sent_to, rulings_about
from pbem.desk.proof import Arrival
from pbem.reader.commands.grammar import ZONE
from pbem.reports.facts import ReceiptFacts
from pbem.reports.pictures import shrink_picture
from pbem.reports.receipt import render_receipt
from pbem.reports.wording import order_text
from pbem.rules.forecast import find_slips
from pbem.store.rows import Mail
from pbem.turn.drafts import submit
from pbem.turn.parts import Change, PlayerTurn
from pbem.turn.reading import read_in_turn
from pbem.turn.replay import advance
from pbem.turn.steps import Confirm, Submit, Undo
from pbem.world.orders import PARTS, Order, Part
from pbem.world.reading import Reading

Mode = Literal["played", "trial", "unproved", "late", "ruled"]
MOST_PICTURES = 20
_LONGEST_ASIDE = 200  # characters: more is a proclamation, which its writer wants published


def sentences(orders: Iterable[Order]) -> list[str]:
    return [order_text(order) for order in orders]


def read(game: Game, arrival: Arrival, text: str) -> Mail:
    """Reads the text in the mail's turn, and keeps the reading with the mail."""
    reading = _reading(game, arrival, text)
    return game.mails.update(arrival.mail, read_text=text, reading=to_json(Reading, reading))


def is_aside(game: Game, arrival: Arrival, text: str) -> bool:
    """A few words with nothing of the game in them: an excuse, a thank-you."""
    if len(text) > _LONGEST_ASIDE or ZONE.search(text):
        return False
    reading = _reading(game, arrival, text)
    is_unplayed_order = any(span.role in ("conditional", "later") for span in reading.spans)
    return not (
        reading.orders
        or reading.questions
        or reading.answers
        or reading.passes
        or reading.for_referee
        or is_unplayed_order
    )


def try_out(game: Game, arrival: Arrival, text: str) -> None:
    reading = _reading(game, arrival, text)
    show(game, replace(arrival, mail=replace(arrival.mail, read_text=text, reading=to_json(Reading, reading))), "trial")


def show(game: Game, arrival: Arrival, mode: Mode) -> None:
    """A receipt for what the mail would do."""
    mail = arrival.mail
    assert mail.player
    step, state, change = prepare(game, game.open_turn().id, mail.player, mail.id, journal.reading_of(mail))
    paper = receipt(game, mail, step.reading, state, change, mode, arrival.incoming.unreadable)
    post.answer(game, mail, paper, {} if mode == "trial" else {"held": mail.id})


def play(game: Game, arrival: Arrival, *, confirming: bool = False) -> None:
    """`confirming`: the mail also says Confermo, which holds for the slips that the player had been shown."""
    mail, turn = game.mails.update(arrival.mail, status="played"), game.open_turn().id
    assert mail.player
    before = journal.state_of(game, turn, mail.player)
    step, state, change = prepare(game, turn, mail.player, mail.id, journal.reading_of(mail))
    journal.add_step(game, turn, mail.player, step)
    if confirming and before.slips:
        confirmation = Confirm(mail.id, before.slips)
        journal.add_step(game, turn, mail.player, confirmation)
        state, confirmed = advance(state, confirmation)
        change = replace(change, confirmed=confirmed.confirmed)
    post.answer(game, mail, receipt(game, mail, step.reading, state, change, "played", arrival.incoming.unreadable))
    follow_orders(game, mail.player, state, mail.id)
    pass_on_questions(game, mail, step.reading)


def prepare(game: Game, turn: int, player: str, number: int, reading: Reading) -> tuple[Submit, PlayerTurn, Change]:
    before = journal.state_of(game, turn, player)
    unchecked, _ = submit(before, Submit(number, reading))
    slips = find_slips(journal.public_position(game, turn), player, unchecked.orders, game.ruleset)
    step = Submit(number, reading, tuple(slips))
    state, change = submit(before, step)
    return replace(step, refused=change.refused), state, change


def may_confirm_slips(arrival: Arrival) -> bool:
    """Not in reply to a trial, or to a request that is about something else."""
    replied = arrival.replied
    return replied is None or not (replied.kind == "trial" or replied.data.keys() & {"held", "matter"})


def confirm(game: Game, arrival: Arrival) -> None:
    mail = arrival.mail
    assert mail.player
    state = journal.state_of(game, game.open_turn().id, mail.player)
    if not may_confirm_slips(arrival):
        post.answer(game, mail, post.notice(game, "nothing_to_confirm", reason="trial"))
    elif not state.slips:
        held = game.mails.count("status IN ('held', 'late') AND turn = ? AND player = ?", mail.turn, mail.player)
        offered = [question for question in state.questions if len(question.choices) == 1]
        if offered and not held and not state.confirmed and arrival.replied and arrival.replied.kind == "receipt":
            play(game, replace(arrival, mail=read(game, arrival, arrival.incoming.text)))  # it means "sì"
            return
        reason = "elsewhere" if held else "question" if state.questions else "nothing"
        post.answer(game, mail, post.notice(game, "nothing_to_confirm", reason=reason))
    else:
        _take_step(game, mail, state, Confirm(mail.id, state.slips))


def undo(game: Game, arrival: Arrival, named: Part | None) -> None:
    mail, replied = arrival.mail, arrival.replied
    assert mail.player
    state = journal.state_of(game, game.open_turn().id, mail.player)
    minutes = game.ruleset.options.undo_minutes
    sent = [part for part in PARTS if state.part(part).status != "open" and named in (None, part)]
    latest = max((state.part(part).messages[-1] for part in sent), default=None)
    meant = replied.about if replied and replied.kind == "receipt" else latest
    parts = [part for part in sent if named or meant in state.part(part).messages]

    def is_in_time(part: Part) -> bool:
        message = state.part(part).messages[-1]
        told = game.outbox.last("about = ? AND kind = 'receipt'", message)
        since = (told.sent_at or told.made_at) if told else None
        return bool(minutes and since and mail.arrived_at <= since + timedelta(minutes=minutes))

    allowed = tuple(part for part in parts if state.part(part).status == "draft" or is_in_time(part))
    if allowed:
        _take_step(game, mail, state, Undo(mail.id, allowed))
    else:
        post.answer(game, mail, post.notice(game, "cannot_undo", minutes=minutes, has_parts=bool(parts)))


def receipt(
    game: Game,
    mail: Mail,
    reading: Reading,
    state: PlayerTurn,
    change: Change,
    mode: Mode,
    unreadable: tuple[str, ...] = (),
) -> post.Paper:
    assert mail.player
    turn = game.open_turn().id
    facts = ReceiptFacts(
        player=mail.player,
        number=mail.id,
        text=mail.read_text,
        reading=reading,
        change=change,
        state=state,
        position=journal.known_position(game, turn, mail.player),
        deadline=game.shown_deadline(),
        mode=mode,
        unreadable=unreadable,
        adjustments=rulings_about(game, turn, mail.player),
        delivered=pacts_sent_to(game, turn, mail.player),
    )
    kind = {"trial": "trial", "unproved": "held", "late": "late"}.get(mode, "receipt")
    return post.Paper(kind, render_receipt(game.facts, facts))


def _take_step(game: Game, mail: Mail, before: PlayerTurn, step: Confirm | Undo) -> None:
    assert mail.player
    journal.add_step(game, game.open_turn().id, mail.player, step)
    state, change = advance(before, step)
    game.mails.update(mail, status="played")
    post.answer(game, mail, receipt(game, mail, Reading(), state, change, "played"))
    follow_orders(game, mail.player, state, mail.id)


def _reading(game: Game, arrival: Arrival, text: str) -> Reading:
    pictures = []
    for name, data in arrival.incoming.pictures[:MOST_PICTURES]:
        if png := shrink_picture(data):
            digest = game.blobs.put(png)
            game.meta.set(ATTACHMENT + digest, digest)
            pictures.append((name, ATTACHMENT + digest))
    mail = arrival.mail
    assert mail.player and mail.turn is not None
    position = journal.known_position(game, mail.turn, mail.player)
    state = journal.state_of(game, mail.turn, mail.player)
    rulings = rulings_about(game, mail.turn, mail.player)
    return read_in_turn(mail.id, text, position, mail.player, game.ruleset, state, pictures, rulings)
