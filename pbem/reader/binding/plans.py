"""A plan is an order in the making: its gaps are None, and what is unclear about it is its doubt."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Literal

from pbem.world.orders import Cargo, Fire, Move, Order, Pact, Produce, Scrap
from pbem.world.units import FACTORS, Kind
from pbem.world.zones import Zone

Action = Literal["produce", "move", "fire", "scrap", "pact"]
DEEDS: tuple[Action, ...] = ("move", "fire")
# What a plan says, as against how it came about. A question keeps these until its answer comes.
SLOTS = (
    *("action", "name", "count", "origin", "zone", "via", "cargo"),
    *("kind", "kind_said", "factors", "image", "ability", "submarine", "wants_attachment"),
    *("act", "pact", "other", "turns", "text"),
)
_NEEDS: dict[str, tuple[str, ...]] = {
    "produce": ("kind", "name", "zone"),
    "move": ("name", "zone"),
    "fire": ("name", "zone"),
    "scrap": ("name",),
    "pact": ("act", "pact", "other"),
}


class Naming(IntEnum):
    """How sure a new unit's name is. A surer one replaces it."""

    NONE = 0
    GUESSED = 1  # small letters where the writer uses capitals
    BARE = 2  # one word, or a short form of an old name
    MARKED = 3  # by quotes, an article, a number or the kind before it
    ANNOUNCED = 4  # "la chiamo"


@dataclass(slots=True)
class Doubt:
    kind: str  # picks the question's sentence
    about: str = ""  # the words at fault
    options: list[dict[str, Any]] = field(default_factory=list)  # each possible reading, as changes to the plan


@dataclass(slots=True, eq=False)
class Plan:
    action: Action
    start: int = 0
    end: int = 0
    sentence: int = 0  # the last one that added to it
    batch: int = 0  # the one that began it
    firm: bool = False  # surely meant as an order, so a gap in it is a question
    dormant: bool = False  # a thing that was only told of: it takes a verb of building to make it an order
    firsthand: bool = False  # "muovo", "produco": a verb that only a player giving orders would use
    plain: bool = False  # by a verb or a heading that can mean nothing else
    tentative: bool = False  # "pensavo di...": it stands unless the next words go back on it
    suspect: bool = False  # its own sentence may deny it, so only the player can confirm it
    recap: bool = False  # it may only say again what the message has said
    dropped: bool = False
    doubt: Doubt | None = None
    answers: str | None = None  # the id of the question that it mends
    mended: bool = False  # by a short reply, not restated

    name: str | None = None
    count: int | None = None
    origin: Zone | None = None
    likely_origin: Zone | None = None  # that of the share before it: "da F-6 due in F-7 e due in G-6"
    zone: Zone | None = None  # where it is built, goes or fires
    zone_guessed: bool = False  # from a town, a heading or "lì": a zone written later replaces it
    fallback: Zone | None = None  # the goal of the units before it, if it turns out to have none of its own
    empty: bool = False  # a vehicle said to go with no cargo
    via: list[Zone] = field(default_factory=list)
    cargo: list[tuple[str, int | None]] = field(default_factory=list)

    kind: str | None = None  # a Kind, or "vehicle"
    kind_said: bool = False
    naming: Naming = Naming.NONE
    short_form: str | None = None  # as written, where `name` is that of units that exist
    lot: "Plan | None" = None  # what was said of a whole list before its first name: "due strade: la Via Regia e..."
    counted_apart: bool = False  # from its lot
    unplaced: int = 0  # of a number that is being shared among zones
    factors: dict[str, int | str] = field(default_factory=dict)  # "#0" is the kind's first factor, "*" all of them
    image: str | None = None
    ability: str | None = None
    submarine: bool = False
    wants_attachment: bool = False

    act: str | None = None
    pact: str | None = None
    other: str | None = None
    other_guessed: bool = False  # the last player spoken of: one named later in its sentence replaces it
    turns: int | None = None
    text: str | None = None

    @property
    def gaps(self) -> list[str]:
        lacking = {slot: getattr(self, slot) is None for slot in _NEEDS[self.action]}
        return [slot for slot, lacks in lacking.items() if lacks or (slot, self.kind) == ("kind", "vehicle")]

    @property
    def names(self) -> list[str]:
        """Of its units and their cargo."""
        return [name for name in (self.name, *dict(self.cargo)) if name]

    @property
    def lacks_name(self) -> bool:
        doubted = self.doubt is not None and self.doubt.kind in ("name_clash", "guessed_name", "which_name")
        return self.action == "produce" and (self.name is None or doubted)

    @property
    def options(self) -> list[dict[str, Any]]:
        return self.doubt.options if self.doubt else []

    def read_as(self, option: dict[str, Any]) -> "Plan":
        """With its doubt settled by one of its options, which may have been through JSON."""
        cargo = [(name, count) for name, count in option.get("cargo", self.cargo)]
        return self.copy(**option | {"cargo": cargo, "doubt": None}).copy()

    def question(self, kind: str, about: str = "", options: list[dict[str, Any]] | None = None) -> None:
        """The first doubt stands."""
        self.doubt = self.doubt or Doubt(kind, about, options or [])

    def ask_to_confirm(self, kind: str, about: str = "") -> None:
        self.question(kind, about, [{}])

    def copy(self, **changes: Any) -> "Plan":
        own: dict[str, Any] = {"via": [*self.via], "cargo": [*self.cargo], "factors": {**self.factors}}
        return replace(self, **own | changes)

    def order(self) -> Order | None:
        """None while it has a gap."""
        if self.gaps:
            return None
        name, zone = self.name or "", self.zone or ""
        if self.action == "produce":
            given: dict[str, Any] = {f: n for f, n in self.factors.items() if f in FACTORS and isinstance(n, int)}
            given |= {"image": self.image, "ability": self.ability, "submarine": self.submarine}
            return Produce(Kind(self.kind or ""), 1 if self.count is None else self.count, name, zone, **given)
        if self.action == "move":
            cargo = tuple(Cargo(*load) for load in self.cargo)
            return Move(name, zone, self.count, self.origin, cargo, tuple(self.via))
        if self.action == "fire":
            return Fire(name, zone, self.count, self.origin)
        if self.action == "scrap":
            return Scrap(name, self.count, self.origin)
        terms: dict[str, Any] = {"act": self.act, "pact": self.pact, "other": self.other}
        return Pact(**terms, turns=self.turns, text=self.text)
