"""What the reader made of one message. It is stored with the mail, so a better grammar never rewrites a past turn."""

from dataclasses import dataclass, field
from typing import Any

from pbem.world.abilities import Program
from pbem.world.orders import Order, Part


@dataclass(frozen=True, slots=True)
class Question:
    """Something that looks like an order but is unclear. That order is withheld."""

    id: str  # unique among the open questions of one player
    kind: str  # picks the sentence in templates/
    quote: str  # the player's words that it is about
    parts: tuple[Part, ...] = ()  # the parts that it keeps a draft: both if that is unclear too, none for a pact
    at: int = 0  # how many of the reading's orders were written before it
    incomplete: bool = False  # an order to produce with no name or no zone
    follows: str | None = None  # the id of the draft's question that this message answered only in part
    choices: tuple[Order, ...] = ()  # the possible readings, in the order offered
    details: dict[str, Any] = field(default_factory=dict)  # JSON: what is known so far, for the sentence and the reply
    example: Order | None = None  # with no choices, an order like the one meant: a sentence to adapt and send back


@dataclass(frozen=True, slots=True)
class Note:
    """A liberty that the reader took and the receipt owns up to: a typo mended, a pronoun resolved."""

    kind: str
    quote: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the message, and what it was read as."""

    start: int
    end: int
    # "order", "unclear" (it drew a question), "referee" (a question for the referee), "prose",
    # or the mood that makes it no order: "negated", "conditional", "past", "later", "other"
    role: str
    orders: tuple[int, ...] = ()  # indexes into Reading.orders


@dataclass(frozen=True, slots=True)
class Reading:
    orders: tuple[Order, ...] = ()
    questions: tuple[Question, ...] = ()
    # A question of the draft, by id -> the indexes of the orders that answer or restate it (none: it is withdrawn).
    answers: dict[str, tuple[int, ...]] = field(default_factory=dict)
    passes: tuple[Part, ...] = ()  # "passo"
    notes: tuple[Note, ...] = ()
    spans: tuple[Span, ...] = ()
    for_referee: tuple[str, ...] = ()  # questions to pass on
    replaces: tuple[Order, ...] = ()  # clear orders of the draft whose place an answer takes


@dataclass(frozen=True, slots=True)
class Draft:
    """What a player has already said in this turn, as far as the reader needs it."""

    settled: tuple[Order, ...] = ()  # orders of final parts, and pacts
    orders: tuple[Order, ...] = ()  # the clear orders of parts that are still drafts
    questions: tuple[Question, ...] = ()
    approved: tuple[tuple[str, Program], ...] = ()  # the abilities of units that these orders build, by name
