"""Where one player's Production and Attack stand, and what one more message did to them."""

from dataclasses import dataclass
from typing import Literal

from pbem.world.orders import PARTS, Directive, Order, Pact, Part
from pbem.world.reading import Draft, Question
from pbem.world.slips import Slip


@dataclass(frozen=True, slots=True)
class PartState:
    status: Literal["open", "draft", "final"] = "open"
    entries: tuple[Order | Question, ...] = ()  # in the order written; a question holds its order's place
    messages: tuple[int, ...] = ()  # those that made it

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(entry for entry in self.entries if not isinstance(entry, Question))

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(entry for entry in self.entries if isinstance(entry, Question))


@dataclass(frozen=True, slots=True)
class PlayerTurn:
    production: PartState = PartState()
    attack: PartState = PartState()
    pacts: tuple[Pact, ...] = ()
    loose_questions: tuple[Question, ...] = ()  # about pacts: they hold no part back
    slips: tuple[Slip, ...] = ()  # orders that wait for a Confermo
    confirmed: tuple[Slip, ...] = ()
    directives: tuple[Directive, ...] = ()  # never final: a later one overrules

    def part(self, part: Part) -> PartState:
        return self.production if part == "production" else self.attack

    @property
    def orders(self) -> tuple[Order, ...]:
        """Every clear order, confirmed or not."""
        return (*self.pacts, *self.directives, *self.production.orders, *self.attack.orders)

    @property
    def questions(self) -> tuple[Question, ...]:
        asked = (*self.production.questions, *self.attack.questions, *self.loose_questions)
        return tuple({question.id: question for question in asked}.values())

    @property
    def draft(self) -> Draft:
        def with_status(status: str) -> tuple[Order, ...]:
            return tuple(o for part in PARTS if self.part(part).status == status for o in self.part(part).orders)

        return Draft((*self.pacts, *with_status("final")), with_status("draft"), self.questions)


@dataclass(frozen=True, slots=True)
class Change:
    """What a message did, for its receipt."""

    written: tuple[Part, ...] = ()  # parts that it began or replaced
    mended: tuple[Part, ...] = ()
    refused: tuple[Part, ...] = ()  # already final
    dropped: tuple[Order | Question, ...] = ()  # of a draft that it replaced
    pacts: tuple[Pact, ...] = ()
    confirmed: tuple[Slip, ...] = ()
    reopened: tuple[Part, ...] = ()
