"""Telling the players what the referee has just ruled. The rest of the world learns it from the next report."""

from collections.abc import Mapping
from dataclasses import replace

from pbem.desk import journal, post
from pbem.desk.abilities import ask_about_dormant_abilities
from pbem.desk.matters import follow_orders
from pbem.desk.players import orders
from pbem.desk.records import described, guarded_ruling
from pbem.desk.referee.corrections import OpenTurn
from pbem.desk.referee.sitting import Sitting
from pbem.desk.reporting import send_reports
from pbem.reports.facts import Correction, PublicRuling
from pbem.reports.rulings import ruling_text
from pbem.reports.secrecy import ruling_seen_by
from pbem.turn.parts import PlayerTurn
from pbem.turn.replay import advance, standing
from pbem.turn.steps import Submit
from pbem.world.adjustments import EndGame, Expel, GiveLand, TakeLand
from pbem.world.orders import Part
from pbem.world.rulings import Control, MoveDeadline, Replace, Write


def announce(
    sitting: Sitting, before: OpenTurn, correction: Correction | None, reopened: Mapping[str, tuple[Part, ...]]
) -> None:
    game, turn = sitting.game, sitting.open_turn
    rulings = [guarded_ruling(game, row) for row in (*sitting.made, *sitting.taken_back)]
    players = dict.fromkeys([*game.position(game.open_turn().position).players])
    states = {player: journal.state_of(game, turn, player) for player in players}
    changed = [player for player in players if states[player] != before.states.get(player, PlayerTurn())]
    for player in changed if not sitting.reopens_turn else ():
        follow_orders(game, player, states[player], None)
    if correction:
        ask_about_dormant_abilities(game)
        send_reports(game, turn - 1, correction)
    for player in players:
        disputed = any(matter.kind == "dispute" and matter.player == player for matter in sitting.settled)
        theirs = [
            r
            for r in rulings
            if _is_news(r, player, before, in_a_report=correction is not None and r.turn < turn)
            or (disputed and not _is_private(r))
        ]
        gets_a_receipt = any(game.mails[number].player == player for number in sitting.receipts)
        if theirs or (player in changed and not sitting.reopens_turn):
            paper = post.notice(
                game,
                "ruling",
                rulings=[(_as_told(sitting, ruling, player), ruling.taken_back) for ruling in theirs],
                disputed=disputed,
                reopens_turn=sitting.reopens_turn,
                turn=turn,
                state=states[player] if player in changed and not gets_a_receipt else None,
                orders=orders.sentences(states[player].orders),
                spoiled=reopened.get(player, ()),
                deadline=game.shown_deadline(),
                closing=game.open_turn().close_ordered,
            )
            post.tell(game, player, paper, charged_to=game.settings.referee)
    for number in dict.fromkeys(sitting.receipts):
        _send_receipt(sitting, number, states)


def _as_told(sitting: Sitting, ruling: PublicRuling, player: str) -> str:
    is_secret = ruling.player not in (None, player) and ruling.turn >= sitting.open_turn
    if (seen := ruling_seen_by(ruling, player)) is not ruling:
        return ruling_text(sitting.game.facts, replace(seen, taken_back=False), secret=is_secret)
    return described(sitting.game, sitting.game.rulings[ruling.number], secret=is_secret)


def _is_private(ruling: PublicRuling) -> bool:
    return isinstance(ruling.ruling.act, Write | Replace)


def _is_news(ruling: PublicRuling, player: str, before: OpenTurn, *, in_a_report: bool) -> bool:
    act = ruling.ruling.act
    if _is_private(ruling):  # those send their own mail
        return ruling.taken_back and ruling.player in (None, player)
    if act == Control("close") or (in_a_report and not isinstance(act, Control)):
        return act == Control("close") and ruling.taken_back
    if isinstance(act, GiveLand | TakeLand) and before.position and act.zone in before.position.players[player].zones:
        return True
    return ruling.player == player or isinstance(act, MoveDeadline | Control | EndGame | Expel)


def _send_receipt(sitting: Sitting, number: int, states: Mapping[str, PlayerTurn]) -> None:
    game, mail = sitting.game, sitting.game.mails[number]
    assert mail.player
    state = PlayerTurn()
    for step in standing(journal.steps_of(game, sitting.open_turn, mail.player)):
        state, change = advance(state, step)
        if isinstance(step, Submit) and step.message == number:
            mode: orders.Mode = "played" if step.reading == journal.reading_of(mail) else "ruled"
            paper = orders.receipt(game, mail, journal.reading_played(mail, step), states[mail.player], change, mode)
            for contact in game.contacts.where("player = ? AND watching", mail.player):
                post.send(game, contact.address, paper, charged_to=game.settings.referee, answering=mail)
