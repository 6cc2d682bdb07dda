"""Applying rulings. They are always rehearsed first, and the rehearsal is the preview, so the two cannot differ."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from pbem.desk import post
from pbem.desk.game import Game, to_json
from pbem.desk.records import described, guarded_ruling
from pbem.desk.referee import corrections, on_disputes, on_game, on_messages, on_play, on_signup, take_back
from pbem.desk.referee.announcing import announce
from pbem.desk.referee.sitting import CannotRuleError, Context, Sitting
from pbem.reports.changes import position_changes
from pbem.reports.facts import Correction
from pbem.store.rows import Mail, Matter
from pbem.world.orders import Part
from pbem.world.rulings import (
    Admit,
    Control,
    MoveDeadline,
    OnMessage,
    ReadAs,
    Reopen,
    Replace,
    Ruling,
    TakeBack,
    Verdict,
    Write,
)

_ON_A_MESSAGE = {
    "void": on_messages.void,
    "accept": on_messages.accept,
    "dismiss": on_disputes.dismiss,
    "uphold": on_disputes.uphold,
}


@dataclass(frozen=True)
class Outcome:
    made: list[tuple[int, str]]
    taken_back: list[tuple[int, str]]
    turn: int
    first_changed: int | None = None  # a closed turn
    reopens_turn: bool = False
    needs_a_look: bool = False
    in_play: bool = True  # False for the sign-up and the start
    orders: list[corrections.ChangedOrders] = field(default_factory=list)
    changes: dict[str, list[str]] = field(default_factory=dict)
    drift: dict[int, dict[str, list[str]]] = field(default_factory=dict)
    reopened: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    position: str | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()


def rule(game: Game, mail: Mail, context: Context, rulings: Sequence[Ruling], shown: Matter | None = None) -> None:
    """`shown`: the preview that the mail confirms."""
    try:
        with game.db.rehearsal():
            preview = _apply(Sitting(game, mail, context), rulings, rehearsing=True)
    except CannotRuleError as error:
        post.answer(
            game, mail, post.notice(game, "ruling_refused", cause=error.cause, **error.details), asdict(context)
        )
        return
    is_confirmed = shown is not None and shown.data["digest"] == preview.digest
    if mail.proof and (is_confirmed or not (shown or preview.first_changed or preview.needs_a_look)):
        sitting = Sitting(game, mail, context)
        outcome = _apply(sitting, rulings, rehearsing=False)
        if all(ruling.act == Control("draw") for ruling in rulings):
            return  # the planet is the answer
        last = sitting.made[-1] if sitting.made else None
        meaning = Context(
            (last.mail if last else None) or context.mail, None, context.player, ruling=last.id if last else None
        )
        disputes = game.matters.where("status = 'open' AND kind = 'dispute'")
        paper = post.notice(
            game,
            "ruling_done",
            outcome=outcome,
            deadline=game.shown_deadline(),
            closing=game.open_turn().close_ordered,
            disowned=_disowns(rulings),
            disputes=[post.phrase(game, "matter", matter) for matter in disputes],
        )
        post.answer(game, mail, paper, asdict(meaning))
        return
    data = {"context": asdict(context), "rulings": to_json(list[Ruling], list(rulings)), "digest": preview.digest}
    matter = game.matters.add(Matter("preview", game.open_turn().id, None, mail.id, data))
    details = {"stale": shown is not None and not is_confirmed, "proved": mail.proof is not None, "mail": mail}
    paper = post.notice(game, "preview", outcome=preview, disowned=_disowns(rulings), **details)
    post.answer(game, mail, paper, asdict(context) | {"preview": matter.id})


def _disowns(rulings: Sequence[Ruling]) -> bool:
    return any(ruling.act == Control("not_me") for ruling in rulings)


def _upholds(ruling: Ruling) -> bool:
    return isinstance(ruling.act, OnMessage) and ruling.act.what == "uphold"


def _apply(sitting: Sitting, rulings: Sequence[Ruling], *, rehearsing: bool) -> Outcome:
    game = sitting.game
    before = corrections.look_at_open_turn(game)
    for ruling in sorted(rulings, key=_upholds):  # those go last: they only close what the others leave open
        already = len(sitting.made)
        if game.open_turn().position is None:
            _before_the_start(sitting, ruling)
        else:
            _in_play(sitting, ruling)
            for row in sitting.made[already:]:
                on_disputes.settle_overtaken(sitting, ruling, row)
    outcome = Outcome(
        made=[(row.id, described(game, row)) for row in sitting.made],
        taken_back=[(row.id, described(game, row)) for row in sitting.taken_back],
        turn=sitting.open_turn,
        reopens_turn=sitting.reopens_turn,
        needs_a_look=sitting.needs_a_look or sitting.reopens_turn,
        orders=corrections.changed_orders(sitting, before),
    )
    if before.position is None:
        return replace(outcome, in_play=False)
    first = min(sitting.changed_turns, default=sitting.open_turn)
    if first < sitting.open_turn:
        drift = corrections.engine_drift(game, first)
        corrections.run_again_from(game, first)
        now = game.open_turn().position
        changes = position_changes(before.position, game.position(now))
        outcome = replace(outcome, first_changed=first, changes=changes, drift=drift, position=now)
    outcome = replace(outcome, reopened=corrections.excuse_spoiled_orders(sitting, before))
    if not rehearsing:
        rows = [row for row in (*sitting.made, *sitting.taken_back) if row.turn < sitting.open_turn]
        correction = Correction(
            first, tuple(guarded_ruling(game, row) for row in rows), before.position, outcome.reopened
        )
        announce(sitting, before, correction if outcome.first_changed else None, outcome.reopened)
    return outcome


def _before_the_start(sitting: Sitting, ruling: Ruling) -> None:
    match act := ruling.act:
        case Admit():
            on_signup.admit(sitting, ruling, act)
        case Verdict(what="approve") if sitting.matter is None:
            on_signup.start(sitting, replace(ruling, act=Control("start")))
        case Verdict():
            on_play.verdict(sitting, ruling, act)
        case Write():
            on_signup.write(sitting, ruling, act)
        case Control(what="draw"):
            on_signup.draw(sitting, ruling)
        case Control(what="start"):
            on_signup.start(sitting, ruling)
        case Control(what="not_me"):
            take_back.disown(sitting)
        case TakeBack():
            take_back.take_back(sitting, act)
        case _:
            raise CannotRuleError("not_begun")


def _in_play(sitting: Sitting, ruling: Ruling) -> None:
    match act := ruling.act:
        case ReadAs():
            on_messages.read_as(sitting, ruling, act)
        case OnMessage():
            _ON_A_MESSAGE[act.what](sitting, ruling, act)
        case Reopen():
            on_messages.reopen(sitting, ruling, act)
        case Verdict():
            on_play.verdict(sitting, ruling, act)
        case Replace():
            on_game.replace_player(sitting, ruling, act)
        case Write():
            on_game.write(sitting, ruling, act)
        case MoveDeadline():
            on_game.move_deadline(sitting, ruling, act)
        case Control(what="pause" | "resume" | "close"):
            {"pause": on_game.pause, "resume": on_game.resume, "close": on_game.close}[act.what](sitting, ruling)
        case Control(what="not_me"):
            take_back.disown(sitting)
        case TakeBack():
            take_back.take_back(sitting, act)
        case Control() | Admit():
            raise CannotRuleError("game_begun")
        case _:
            on_play.adjust(sitting, ruling, act)
