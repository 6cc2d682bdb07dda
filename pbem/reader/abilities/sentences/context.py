"""What the clauses read so far leave to the next."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pbem.reader.abilities.clauses.clause import Said
from pbem.reader.abilities.text.phrases import Phrase
from pbem.world.units import Kind


@dataclass(frozen=True, slots=True)
class Part:
    """A clause as it was read. A topic is a subject whose verb is still to come."""

    kind: Literal["condition", "effect", "story", "topic"]
    said: Said
    links: frozenset[str]  # the words and marks just before it
    phrases: tuple[Phrase, ...] = ()


@dataclass(frozen=True, slots=True)
class Context:
    bearer: Kind
    parts: tuple[Part, ...] = ()
    cost: int = 0  # of two ways to cut a stretch, the cheaper counts
    topic: Phrase | None = None  # the last subject, if it was not the unit
    antecedent: Phrase | None = None  # the last units named
    person: int = 0  # of the verbs said of the unit itself
    wording: tuple[Phrase, ...] = ()  # of the last effect
    prefers_effects: bool = False  # for a clause that might also go on with the condition before it

    @property
    def last(self) -> str:
        return self.parts[-1].kind if self.parts else ""

    @property
    def has_effect(self) -> bool:
        return any(part.said.effects for part in self.parts)

    def last_mark(self, name: str) -> Any:
        return self.parts[-1].said.marks.get(name) if self.parts else None

    def then(self, part: Part, cost: int, **changes: Any) -> "Context":
        return replace(self, parts=(*self.parts, part), cost=self.cost + cost, **changes)
