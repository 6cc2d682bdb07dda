"""A second opinion, which knows no grammar: how likely each part of a program is, given only the words of its text.

A misreading mostly shows as a condition or an effect that such words never gave before, or lacks one that they always
gave. `python -m training.abilities` learns the weights, a logistic regression for each claim.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pbem.reader.abilities.text.words import Word
from pbem.settings.resources import resource_dir
from pbem.world.abilities import Condition, Effect, Program
from pbem.world.units import Kind


class Doubt(NamedTuple):
    odds: float
    plain_length: int  # words. In so few the grammar has little room to go wrong


UNUSUAL, UNLIKELY = Doubt(0.02, 12), Doubt(0.001, 18)  # the first is flagged, the second refused
_IDLE_KEYS = ("UN", "di", "UNKNOWN", ",")
_STEM = 5
# Whether these stand in a program depends on its effect more than on the words.
_UNSAID = frozenset({"attacking", "defending", "fighting", "moved"})


class _Weights(NamedTuple):
    rows: dict[str, int]
    claims: list[str]
    table: NDArray[np.float16]  # a row for each cue, and the last for none


def stored_weights() -> Path:
    return resource_dir("grammar") / "abilities.npz"


@cache
def _weights() -> _Weights:
    stored = np.load(stored_weights())
    return _Weights(
        {str(cue): row for row, cue in enumerate(stored["cues"])}, stored["claims"].tolist(), stored["table"]
    )


def cues_of(words: Sequence[Word], bearer: Kind) -> set[str]:
    keys = [word.key for word in words if word.key not in _IDLE_KEYS]
    runs = (" ".join(keys[at : at + size]) for size in (1, 2, 3) for at in range(len(keys) - size + 1))
    return {bearer.value, *runs, *(f"{word.key}:{word.text[:_STEM]}" for word in words if word.verb)}


def claims_of(program: Program) -> set[str]:
    claims = set()
    parts: tuple[Condition | Effect, ...] = (*program.all_conditions, *program.effects)
    for part in parts:
        name = f"not {part.kind}" if isinstance(part, Condition) and part.negated else part.kind
        values = () if part.kind == "die" else part.values
        claims |= {name, *(f"{name} {value}" for value in values if value != "special_troop")}
    return claims - _UNSAID


def least_likely(program: Program, words: Sequence[Word], bearer: Kind) -> tuple[float, str]:
    """The odds of the claim that the program is least likely to be right in making, or in leaving out."""
    rows, claims, table = _weights()
    cued = sorted(rows[cue] for cue in cues_of(words, bearer) if cue in rows)
    scores, made = table[[*cued, -1]].sum(axis=0, dtype=np.float64), claims_of(program)
    odds = np.exp(np.where([claim in made for claim in claims], scores, -scores))
    return float(odds.min()), claims[int(odds.argmin())]


def is_surprising(program: Program, words: Sequence[Word], bearer: Kind, doubt: Doubt = UNUSUAL) -> bool:
    return len(words) > doubt.plain_length and least_likely(program, words, bearer)[0] < doubt.odds
