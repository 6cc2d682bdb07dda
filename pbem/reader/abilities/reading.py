"""What the grammar makes of a text, before the second opinion has its say."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.reader.abilities.programs.deeds import ROLES
from pbem.reader.abilities.sentences.context import Part
from pbem.reader.abilities.sentences.stretches import IF
from pbem.reader.abilities.text.words import Word
from pbem.world.abilities import Program
from pbem.world.units import Kind

_PLAIN_LINKS = frozenset({".", ",", "e", "o", ":", *IF})
_PLAIN_MARKS = frozenset(
    {"role", "turns", "whole_turn", "may", "exact", "instead", "no_factor", "in_attack", "named_role", "gains"}
)


@dataclass(frozen=True, slots=True)
class Reading:
    program: Program
    words: Sequence[Word]
    bearer: Kind
    is_plain: bool  # it says "if this, then that" and no more, which leaves the grammar little room to go wrong


def are_plain(parts: Sequence[Part]) -> bool:
    return all(_is_plain(part, is_first=part is parts[0]) for part in parts)


def _is_plain(part: Part, *, is_first: bool) -> bool:
    said = part.said
    if said.story or not (part.links <= _PLAIN_LINKS and said.marks.keys() <= _PLAIN_MARKS):
        return False
    asked = [c for c in said.conditions if c.kind not in ROLES and not c.is_ration]
    if part.kind == "condition":
        return is_first or bool(part.links & {"e", "o", *IF})
    is_a_sentence = all(phrase.verb.person for phrase in part.phrases if phrase.verb)
    return part.kind == "effect" and is_a_sentence and not asked
