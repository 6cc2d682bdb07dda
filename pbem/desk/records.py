"""What is public of a closed turn."""

from dataclasses import replace

from pbem.desk import journal
from pbem.desk.ability_reading import what_follows
from pbem.desk.game import Game, from_json
from pbem.reports.facts import PublicMessage, PublicRuling, TurnRecord
from pbem.reports.rulings import ruling_text
from pbem.store.rows import RulingRow
from pbem.turn.replay import standing
from pbem.turn.steps import Submit
from pbem.world.adjustments import AbilityVerdict, Adjustment
from pbem.world.rulings import Ruling, Write
from pbem.world.secrecy import secret_names


def record_of(game: Game, turn: int) -> TurnRecord:
    run = journal.run_of(game, turn)
    rulings = [
        guarded_ruling(game, row) for row in game.rulings.where("published_in = ? OR taken_back_in = ?", turn, turn)
    ]
    return TurnRecord(
        before=game.position(run.before),
        after=game.position(run.after),
        events=journal.events_of(run),
        messages=_messages(game, turn),
        rulings=tuple(ruling for ruling in rulings if not _is_private(ruling.ruling)),
    )


def public_ruling(row: RulingRow) -> PublicRuling:
    return PublicRuling(row.id, row.turn, from_json(Ruling, row.ruling), row.player, row.taken_back_in is not None)


def guarded_ruling(game: Game, row: RulingRow) -> PublicRuling:
    """With the secrets that its player kept in its turn, so that it can be told to the others without them."""
    turns = game.turns.where("id IN (?, ?) AND position IS NOT NULL", row.turn, row.turn + 1) if row.player else ()
    names = secret_names(*(game.position(turn.position).units for turn in turns)).get(row.player or "", ())
    return replace(public_ruling(row), secret_names=frozenset(names))


def described(game: Game, row: RulingRow, *, secret: bool = False) -> str:
    """The ruling's sentence; for an ability, with the way in which the engine will play it."""
    text = ruling_text(game.facts, replace(public_ruling(row), taken_back=False), secret=secret)
    verdict = row.adjustment and not secret and from_json(Adjustment, row.adjustment)
    if isinstance(verdict, AbilityVerdict):
        return f"{text} {what_follows(game, verdict)}"
    return text


def _is_private(ruling: Ruling) -> bool:
    return isinstance(ruling.act, Write) and ruling.act.to is not None


def _messages(game: Game, turn: int) -> tuple[PublicMessage, ...]:
    """Only those that were played: never a trial, a letter, or a mail that was not proved."""
    messages = []
    for player, steps in journal.steps_by_player(game, turn).items():
        for step in standing(steps):
            if isinstance(step, Submit) and (mail := game.mails[step.message]).read_text:
                messages.append(PublicMessage(player, mail.id, mail.read_text, journal.reading_played(mail, step)))
    return tuple(sorted(messages, key=lambda message: message.number))
