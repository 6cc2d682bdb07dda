"""The steps of a player's turn, as the journal keeps them. Each holds all that it needs, so a replay is exact."""

from dataclasses import dataclass
from typing import Literal

from pbem.world.orders import Directive, Order, Part
from pbem.world.reading import Reading
from pbem.world.slips import Slip


@dataclass(frozen=True, slots=True)
class Submit:
    message: int
    reading: Reading
    slips: tuple[Slip, ...] = ()  # all those that the player's orders held after this message
    # The player was told that these parts were refused, so they stay so even if what made them final is voided.
    refused: tuple[Part, ...] = ()
    type: Literal["submit"] = "submit"


@dataclass(frozen=True, slots=True)
class Reread:
    """The referee's reading of a message. It takes that message's place in the turn."""

    message: int
    reading: Reading
    text: str
    type: Literal["reread"] = "reread"


@dataclass(frozen=True, slots=True)
class Void:
    message: int
    type: Literal["void"] = "void"


@dataclass(frozen=True, slots=True)
class Confirm:
    message: int
    slips: tuple[Slip, ...]
    type: Literal["confirm"] = "confirm"


@dataclass(frozen=True, slots=True)
class Undo:
    """ANNULLA: the parts are empty again."""

    message: int
    parts: tuple[Part, ...]
    type: Literal["undo"] = "undo"


@dataclass(frozen=True, slots=True)
class Unlock:
    """The parts may be sent anew; until then their orders stand."""

    parts: tuple[Part, ...]
    excused: tuple[Order, ...] = ()  # orders that only a correction made faulty
    excused_cdc: int = 0
    type: Literal["unlock"] = "unlock"


@dataclass(frozen=True, slots=True)
class Direct:
    message: int
    directive: Directive
    type: Literal["direct"] = "direct"


Step = Submit | Reread | Void | Confirm | Undo | Unlock | Direct
