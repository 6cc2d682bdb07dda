"""What the desk hands over to be written, and what it gets back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pbem.turn.parts import Change, PlayerTurn
from pbem.world.adjustments import Adjustment
from pbem.world.events import Event
from pbem.world.orders import Pact
from pbem.world.position import Position
from pbem.world.reading import Reading
from pbem.world.ruleset import Ruleset
from pbem.world.rulings import Ruling


@dataclass(frozen=True)
class Rendered:
    subject: str
    text: str
    html: str
    images: Mapping[str, bytes] = field(default_factory=dict)  # PNGs, by the content id that the HTML uses


@dataclass(frozen=True)
class GameFacts:
    name: str
    zone: ZoneInfo
    ruleset: Ruleset
    templates: Path | None = None  # the game's own templates, which override the shipped ones
    picture: Callable[[str], bytes | None] = lambda image: None  # the PNG for a unit's "attachment:<digest>"


@dataclass(frozen=True)
class ReceiptFacts:
    player: str
    number: int  # of the message in the journal, which disputes cite
    text: str
    reading: Reading
    change: Change
    state: PlayerTurn  # after this message, or as it would be
    position: Position  # the public one, at the start of the turn
    deadline: datetime | None  # None while the game is paused
    # Only "played" binds. "unproved" and "late" show what was read, and ask for a Confermo.
    # "ruled" is the referee's reading of the message.
    mode: Literal["played", "trial", "unproved", "late", "ruled"] = "played"
    unreadable: tuple[str, ...] = ()  # attachments that we cannot read, and that may hold orders
    adjustments: tuple[Adjustment, ...] = ()  # rulings about this player that the position does not yet show
    delivered: Mapping[str, Sequence[Pact]] = field(default_factory=dict)  # this turn's pact messages, by sender


@dataclass(frozen=True)
class PublicMessage:
    player: str
    number: int
    text: str
    reading: Reading
    is_cut: bool = False  # its writer keeps secrets, so `text` is only its prose


@dataclass(frozen=True)
class PublicRuling:
    number: int
    turn: int  # the one that it applies to
    ruling: Ruling
    player: str | None = None  # whom it concerns, where the act does not say
    taken_back: bool = False
    secret_names: frozenset[str] = frozenset()  # of that player's units, in that turn


@dataclass(frozen=True)
class TurnRecord:
    """A closed turn, all of it public but the positions' addresses and what `secrecy.record_seen_by` takes out."""

    before: Position
    after: Position
    events: tuple[Event, ...]
    messages: tuple[PublicMessage, ...] = ()
    rulings: tuple[PublicRuling, ...] = ()


@dataclass(frozen=True)
class Correction:
    """Why turns were run again, and the position that the earlier version had reached."""

    first_turn: int
    rulings: tuple[PublicRuling, ...]
    earlier: Position
    reopened: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # player -> parts that may be sent anew
