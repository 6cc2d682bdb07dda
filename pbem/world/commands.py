"""What a player, or someone who wants to become one, can ask by mail besides giving orders."""

from dataclasses import dataclass
from typing import Literal

from pbem.world.orders import Directive


@dataclass(frozen=True, slots=True)
class Request:
    # CONFERMO, ANNULLA, NON SONO IO, SITUAZIONE, MAPPA, REGOLE, AIUTO, "lascio la partita"
    what: Literal["confirm", "undo", "not_me", "situation", "map", "rules", "help", "leave"]
    part: Literal["production", "attack"] | None = None  # the part that ANNULLA names


@dataclass(frozen=True, slots=True)
class Contest:
    reason: str


@dataclass(frozen=True, slots=True)
class Letter:
    to: tuple[str, ...] | None  # players' names; None for everyone; empty if `addressed_as` is not clearly anyone
    text: str
    addressed_as: str = ""


@dataclass(frozen=True, slots=True)
class SignUp:
    name: str | None
    state: str | None
    capital: str | None


@dataclass(frozen=True, slots=True)
class NewAddress:
    address: str
    replace: bool  # or add


@dataclass(frozen=True, slots=True)
class ResendReport:
    turn: int | None  # None: the latest


@dataclass(frozen=True, slots=True)
class MoreTime:
    words: str


Command = Request | Contest | Letter | SignUp | NewAddress | ResendReport | MoreTime | Directive


@dataclass(frozen=True, slots=True)
class Commands:
    commands: tuple[Command, ...]
    rest: str  # the text left to read for orders; empty after a letter or a contest
    trial: bool = False  # PROVA
