"""A second opinion, which knows no grammar: how likely each part of a program is, given only the words of its text.

A misreading mostly shows as a condition or an effect that such words never gave before, or lacks one that they always
gave, or joins two parts that no player has joined. `python -m training.abilities` learns a logistic regression for each
claim, and lists the pairings that have a precedent.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pbem.reader.abilities.reading import Reading
from pbem.reader.abilities.text.words import Word
from pbem.settings.resources import resource_dir
from pbem.world.abilities import Condition, Effect, Program
from pbem.world.units import Kind

_LONG_ODDS = 0.02
_SHORT = 12  # words. In so few the grammar has little room to go wrong
_IDLE_KEYS = ("UN", "di", "UNKNOWN", ",")
_STEM = 5
# Whether these stand in a program depends on its effect more than on the words.
_UNSAID = frozenset({"attacking", "defending", "fighting", "moved"})
_GO_WITH_ANY = frozenset({"every", "chance", "turn", "early_game", "land_below", "money_below", "in_debt"})


class _Weights(NamedTuple):
    rows: dict[str, int]
    claims: list[str]
    table: NDArray[np.float16]  # a row for each cue, and the last for none
    precedents: frozenset[str]


def stored_weights() -> Path:
    return resource_dir("grammar") / "abilities.npz"


@cache
def _weights() -> _Weights:
    stored = np.load(stored_weights())
    rows = {str(cue): row for row, cue in enumerate(stored["cues"])}
    return _Weights(rows, stored["claims"].tolist(), stored["table"], frozenset(stored["precedents"].tolist()))


def cues_of(words: Sequence[Word], bearer: Kind) -> set[str]:
    keys = [word.key for word in words if word.key not in _IDLE_KEYS]
    runs = (" ".join(keys[at : at + size]) for size in (1, 2, 3) for at in range(len(keys) - size + 1))
    return {bearer.value, *runs, *(f"{word.key}:{word.text[:_STEM]}" for word in words if word.verb)}


def claims_of(program: Program) -> set[str]:
    claims = set()
    parts: tuple[Condition | Effect, ...] = (*program.all_conditions, *program.effects)
    for part in parts:
        name = _name(part) if isinstance(part, Condition) else part.kind
        values = () if part.kind == "die" else part.values
        claims |= {name, *(f"{name} {value}" for value in values if value != "special_troop")}
    return claims - _UNSAID


def pairings_of(program: Program, bearer: Kind) -> set[str]:
    """Each effect with each of its conditions, with each other effect, and with the kind of unit."""
    unit = Kind.TROOP if bearer is Kind.SPECIAL_TROOP else bearer
    pairings = set()
    for effect in program.effects:
        others = (_name(other) for other in program.effects if other is not effect)
        asked = (_name(c) for c in (*program.conditions, *effect.when) if c.kind not in _GO_WITH_ANY)
        partners = (unit.value, *asked, *others)
        pairings |= {f"{_name(effect)} + {partner}" for partner in partners}
    return pairings


def _name(part: Condition | Effect) -> str:
    if isinstance(part, Condition):
        return f"not {part.kind}" if part.negated else part.kind
    return f"{part.kind} {part.factor or 'any'} {part.target}"


def least_odds(program: Program, words: Sequence[Word], bearer: Kind) -> float:
    """Of the claim that the program is least likely to be right in making, or in leaving out."""
    rows, claims, table, _ = _weights()
    cued = sorted(rows[cue] for cue in cues_of(words, bearer) if cue in rows)
    scores, made = table[[*cued, -1]].sum(axis=0, dtype=np.float64), claims_of(program)
    return float(np.exp(np.where([claim in made for claim in claims], scores, -scores)).min())


def is_doubtful(reading: Reading) -> bool:
    """Then it is not offered to the referee."""
    return not reading.is_plain and len(reading.words) > _SHORT and _is_new(reading.program, reading.bearer)


def is_unusual(program: Program, words: Sequence[Word], bearer: Kind) -> bool:
    return len(words) > _SHORT and (_is_new(program, bearer) or least_odds(program, words, bearer) < _LONG_ODDS)


def _is_new(program: Program, bearer: Kind) -> bool:
    return not pairings_of(program, bearer) <= _weights().precedents
