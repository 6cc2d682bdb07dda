"""The shape of a position file: its keys, their types and their ranges."""

from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, model_validator

from pbem.settings.game import is_address
from pbem.settings.text import printable
from pbem.world.abilities import Ability, Hindrance
from pbem.world.position import Deed, Out
from pbem.world.units import Kind
from pbem.world.zones import MAX_COLUMNS, MAX_ROWS, parse_zone

_LONGEST_NAME = 100


def _zone(text: object) -> str:
    if not isinstance(text, str) or (zone := parse_zone(text)) is None:
        raise ValueError(f"{str(text)[:20]!r} is not a zone such as F-6")
    return zone


def _whole(value: object) -> object:
    if isinstance(value, bool) or (isinstance(value, str) and "." in value):  # "1.000" is not 1
        raise ValueError("expected a whole number")
    return value


def _tidy(text: str) -> str:
    """Single, ordinary spaces."""
    if not text.strip():
        raise ValueError("it is empty")
    return " ".join(text.split())


def _one_line(text: str) -> str:
    if printable(text) != text or "\n" in text or len(text) > _LONGEST_NAME:
        raise ValueError(f"expected one line of at most {_LONGEST_NAME} characters")
    return _tidy(text)


def _address(text: str) -> str:
    if not is_address(text := text.strip()):
        raise ValueError(f"{text[:80]!r} is not a mail address")
    return text


def _distinct_zones(shares: object) -> object:
    if isinstance(shares, dict) and len(set(map(_zone, shares))) < len(shares):
        raise ValueError("a zone is listed twice")
    return shares


ZoneName = Annotated[str, BeforeValidator(_zone)]
Whole = Annotated[int, BeforeValidator(_whole)]
Natural = Annotated[Whole, Field(ge=0)]
Positive = Annotated[Whole, Field(ge=1)]
Text = Annotated[str, AfterValidator(_tidy)]
Name = Annotated[str, AfterValidator(_one_line)]


class _Entry(BaseModel):
    """Other programs may add keys of their own, which are ignored; one that looks like a slip is refused."""

    model_config = ConfigDict(defer_build=True)
    only_notes_may_be_added: ClassVar[bool] = False

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("expected a group of keys")
        known = cls.model_fields
        for key in data.keys() - known.keys():
            if close := get_close_matches(str(key).strip().lower(), known, 1, cutoff=0.75):
                raise ValueError(f"unknown key {key!r} (did you mean {close[0]!r}?)")
            if cls.only_notes_may_be_added and not isinstance(data[key], str | None):
                raise ValueError(f"unknown key {str(key)[:40]!r}")
        return {key: value for key, value in data.items() if value is not None}


class MapEntry(_Entry):
    only_notes_may_be_added = True
    columns: Annotated[Positive, Field(le=MAX_COLUMNS)]
    rows: Annotated[Positive, Field(le=MAX_ROWS)]
    coast: tuple[ZoneName, ...] = ()
    sea: tuple[ZoneName, ...] = ()
    desert: tuple[ZoneName, ...] = ()
    bases: tuple[ZoneName, ...] = ()
    crater: tuple[ZoneName, ...] = ()
    lake: tuple[ZoneName, ...] = ()
    regions: dict[Name, tuple[ZoneName, ...]] = {}


class GrudgeEntry(_Entry):
    player: Text
    deed: Deed
    turn: Natural


class PlayerEntry(_Entry):
    name: Name
    money: Whole
    cdc: Natural
    zones: Annotated[dict[ZoneName, Annotated[Natural, Field(le=100)]], BeforeValidator(_distinct_zones)] = {}
    state: Name | None = None
    email: Annotated[str, AfterValidator(_address)] | None = None
    penalty: Natural = 0
    fee: Natural = 0
    out: Out | None = None
    clean_turns: Natural = 0
    debt_turns: Natural = 0
    rewarded: tuple[ZoneName, ...] | None = None
    grudges: tuple[GrudgeEntry, ...] = ()
    just_taken: tuple[ZoneName, ...] = ()


class ConvoyEntry(_Entry):
    number: Positive
    copies: Positive = 1


class UnitEntry(_Entry):
    only_notes_may_be_added = True
    owner: Text
    kind: Kind
    name: Text
    zone: ZoneName
    count: Positive = 1
    attack: Natural = 0
    move: Natural = 0
    range: Natural = 0
    transport: Natural = 0
    defense: Natural = 0
    capital: StrictBool = False
    submarine: StrictBool = False
    image: str | None = None
    ability: Annotated[Ability | None, BeforeValidator(lambda a: {"text": a} if isinstance(a, str) else a)] = None
    convoy: ConvoyEntry | None = None
    hindrances: tuple[Hindrance, ...] = ()


class AwaitedEntry(_Entry):
    turn: Positive
    cost: Natural = 0
    unit: UnitEntry
    abducted: StrictBool = False


class TreatyEntry(_Entry):
    pact: Literal["alliance", "truce"]
    players: tuple[Text, Text]
    last_turn: Positive | None = None


class ProposalEntry(_Entry):
    pact: Literal["alliance", "truce", "surrender"]
    proposer: Text
    receiver: Text
    turn: Natural
    turns: Whole | None = None
    accepted: StrictBool = False
    approved: StrictBool = False


class PositionFile(_Entry):
    turn: Positive = 1
    map: MapEntry
    players: Annotated[list[PlayerEntry], Field(min_length=1)]
    units: list[UnitEntry] = []
    treaties: list[TreatyEntry] = []
    proposals: list[ProposalEntry] = []
    winners: tuple[Text, ...] | None = None
    awaited: list[AwaitedEntry] = []
