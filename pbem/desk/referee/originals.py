"""Finding in the journal the mail that the referee forwards, however the client rewrapped it."""

import hashlib
import re
from dataclasses import replace
from datetime import datetime, timedelta

from rapidfuzz import fuzz

from pbem.desk import journal
from pbem.desk.game import Game, to_json
from pbem.desk.proof import Arrival, named_in_headers, postings_named
from pbem.desk.referee.dating import written_at
from pbem.desk.referee.sitting import CannotRuleError
from pbem.desk.tokens import scrub
from pbem.mail.message import Forward
from pbem.reader.commands import read_commands
from pbem.settings.text import fold
from pbem.store.rows import Mail, Posting
from pbem.turn.reading import read_in_turn
from pbem.world.reading import Reading

_MOST_CANDIDATES = 500
_ALIKE = 80  # percent of the letters
_MINUTE = timedelta(minutes=1)
_IN_TRANSIT = timedelta(minutes=10)
_LINKS = re.compile(r"<(?:https?://|mailto:)[^>\s]*>|\[(?:image|immagine|cid):[^\]]*\]")  # which clients add


def players_mail(game: Game, arrival: Arrival, forward: Forward) -> Mail:
    """A mail that never reached the game is entered now, on the referee's word. It plays only if he accepts it."""
    player = _writer(game, forward)
    theirs = game.mails.where(
        "(sender = ? OR player = ?) AND player IS NOT NULL AND status != 'new'",
        forward.sender,
        player,
        order="id DESC",
        limit=_MOST_CANDIDATES,
    )
    words, written = _letters(forward.text), written_at(forward.date, game.settings.zone)
    ids = {forward.message_id, *arrival.incoming.in_reply_to, *arrival.incoming.references[-1:]} - {None}
    by_id = [mail for mail in theirs if mail.message_id in ids]
    same = [mail for mail in theirs if words and _letters(mail.text) == words]
    found = [mail for mail in by_id if mail in same] or [m for m in by_id if m.message_id == forward.message_id] or same
    found = found or [mail for mail in theirs if _differs_only_in_prose(game, mail, forward.text)]
    found = found or [mail for mail in theirs if _is_cut_from(game, mail, forward, written)]
    if found:
        return _likeliest(found, forward, written)
    if player is None:
        raise CannotRuleError("unknown_writer", sender=forward.sender or forward.sender_name)
    return _enter(game, arrival.mail, forward, player, written)


def our_mail(game: Game, arrival: Arrival, forward: Forward) -> Posting:
    named = postings_named(game, forward.message_id, forward.subject)
    subject = _letters(scrub(forward.subject))
    # The forward's own headers name it too, where the client keeps the thread.
    named = named or [p for p in named_in_headers(game, arrival.incoming) if _letters(p.subject) == subject]
    if not named:
        recent = game.outbox.where("? IN ('', recipient)", forward.recipient or "", order="id DESC", limit=20_000)
        named = [posting for posting in recent if _letters(posting.subject) == subject]
        if named and len({posting.recipient for posting in named}) > 1:  # a report, but whose is not known
            return replace(named[0], recipient="", about=None, data={"turn": named[0].data.get("turn")})
    if not named:
        raise CannotRuleError("unknown_original")
    return named[0]


def _letters(text: str) -> str:
    return "".join(c for c in fold(_LINKS.sub("", text)) if c.isalnum())


def _writer(game: Game, forward: Forward) -> str | None:
    if forward.sender:
        contact = game.contacts.first("address = ?", forward.sender)
        return contact.player if contact else None
    players = game.position(game.open_turn().position).players
    return next((name for name in players if fold(name) == fold(forward.sender_name)), None)


def _differs_only_in_prose(game: Game, mail: Mail, text: str) -> bool:
    """A signature that one copy kept, say. A mail that gives other orders is another mail, however alike."""
    shorter, longer = sorted((_letters(mail.text), _letters(text)), key=len)
    is_alike = shorter and (shorter in longer or fuzz.ratio(shorter, longer, score_cutoff=_ALIKE))
    ours = journal.reading_of(mail)
    if not is_alike or mail.turn is None or not (ours.orders or ours.questions):
        return False
    theirs = _read(game, mail, text)[1]
    return ours.orders == theirs.orders and [q.kind for q in ours.questions] == [q.kind for q in theirs.questions]


def _is_cut_from(game: Game, mail: Mail, forward: Forward, written: datetime | None) -> bool:
    """The referee kept only the disputed words of a mail that was written to the game."""
    is_that_mail = forward.recipient == game.settings.address and _letters(mail.subject) == _letters(forward.subject)
    return is_that_mail and _came_then(mail, written) and _letters(forward.text) in _letters(mail.text)


def _came_then(mail: Mail, written: datetime | None) -> bool:
    return written is not None and abs(mail.arrived_at - written) <= _IN_TRANSIT


def _likeliest(found: list[Mail], forward: Forward, written: datetime | None) -> Mail:
    """The same words can come twice ("Passo"). The date and subject decide; failing that, the referee does."""

    def likeness(mail: Mail) -> tuple[bool, bool, bool]:
        same_minute = written is not None and written <= mail.arrived_at < written + _MINUTE
        return _came_then(mail, written), _letters(mail.subject) == _letters(forward.subject), same_minute

    best = max(map(likeness, found))
    found = [mail for mail in found if likeness(mail) == best]
    if len({mail.turn for mail in found}) > 1:
        raise CannotRuleError("several_messages", player=found[0].player, mails=found[:10])
    return min(found, key=lambda mail: (mail.status != "played", mail.id))


def _enter(game: Game, carrier: Mail, forward: Forward, player: str, written: datetime | None) -> Mail:
    """In the turn in which it was written, if its date shows that."""
    then = written and game.turns.last("position IS NOT NULL AND opened_at < ?", written + _MINUTE)
    entered = Mail(
        fingerprint=hashlib.sha256(f"forwarded in {carrier.fingerprint}".encode()).hexdigest(),
        raw=carrier.raw,
        arrived_at=carrier.arrived_at,
        source="forward",
        status="forwarded",
        sender=forward.sender,
        subject=forward.subject,
        player=player,
        turn=(then or game.open_turn()).id,
        text=forward.text,
    )
    mail = game.mails.add(entered)
    text, reading = _read(game, mail, forward.text)
    return game.mails.update(mail, read_text=text, reading=to_json(Reading, reading))


def _read(game: Game, mail: Mail, text: str) -> tuple[str, Reading]:
    assert mail.player and mail.turn is not None
    position = journal.known_position(game, mail.turn, mail.player)
    rest = read_commands("", text, list(position.players.values()), True).rest
    state = journal.state_before(game, mail.turn, mail.player, mail.id)
    rulings = journal.adjustments_of(game, mail.turn)
    return rest, read_in_turn(mail.id, rest, position, mail.player, game.ruleset, state, rulings=rulings)
