"""Orders, as the text means them. None stands for what the text does not state."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from pbem.world.units import Kind
from pbem.world.zones import Zone

Part = Literal["production", "attack"]
PARTS: tuple[Part, ...] = ("production", "attack")
PactKind = Literal["alliance", "truce", "surrender", "ultimatum"]


@dataclass(frozen=True, slots=True)
class Produce:
    kind: Kind
    count: int
    name: str
    zone: Zone
    attack: int | None = None
    move: int | None = None
    range: int | None = None
    transport: int | None = None
    defense: int | None = None
    image: str | None = None
    ability: str | None = None
    submarine: bool = False
    type: Literal["produce"] = "produce"


@dataclass(frozen=True, slots=True)
class Scrap:
    unit: str
    count: int | None = None  # None: all of them
    origin: Zone | None = None
    type: Literal["scrap"] = "scrap"


@dataclass(frozen=True, slots=True)
class Cargo:
    unit: str
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    unit: str
    to: Zone
    count: int | None = None  # None: all the idle ones
    origin: Zone | None = None
    cargo: tuple[Cargo, ...] = ()
    via: tuple[Zone, ...] = ()
    type: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Fire:
    unit: str
    target: Zone
    count: int | None = None
    origin: Zone | None = None
    type: Literal["fire"] = "fire"


@dataclass(frozen=True, slots=True)
class Pact:
    act: Literal["propose", "accept", "refuse", "break"]
    pact: PactKind
    other: str
    turns: int | None = None
    text: str | None = None  # an ultimatum's words
    type: Literal["pact"] = "pact"


@dataclass(frozen=True, slots=True)
class Incomplete:
    """An order to produce that still lacked its name or zone at the deadline: an infraction."""

    quote: str
    type: Literal["incomplete"] = "incomplete"


@dataclass(frozen=True, slots=True)
class Directive:
    """A player's word on the ability of all its units of that name."""

    # "hold" it until a "release"; "use" or "skip" it in this turn only; "choose" what it leaves open, and use it
    act: Literal["hold", "release", "use", "skip", "choose"]
    unit: str
    choice: str = ""  # a unit's name or a zone
    points: int = 0  # of a shot, that go to the zone chosen
    type: Literal["directive"] = "directive"


Order = Produce | Scrap | Move | Fire | Pact | Directive | Incomplete
_CONTRACT_KEYS = {"origin": "from", "other": "with"}


def part_of(order: Order) -> Part | None:
    """Pacts and directives belong to neither part."""
    if isinstance(order, Pact | Directive):
        return None
    return "attack" if isinstance(order, Move | Fire) else "production"


def order_to_json(order: Order) -> dict[str, Any]:
    """As `pbem parse --json` prints it."""
    data = {"type": order.type} | {_CONTRACT_KEYS.get(f.name, f.name): getattr(order, f.name) for f in fields(order)}
    if isinstance(order, Move):
        data["cargo"] = [{"unit": cargo.unit, "count": cargo.count} for cargo in order.cargo]
    return data
