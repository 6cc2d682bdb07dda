"""The network's reading of a message, as the chance of each thing that an order could say."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pbem.reader.network.evidence import Evidence
from pbem.reader.network.heads import DESIGN, OF_MESSAGE, PACTS, ROLES
from pbem.reader.network.layers import Array, networks, sigmoid
from pbem.reader.network.words import Word
from pbem.reader.syntax.phrases import Place

Chances = dict[object, float]


class Claim(NamedTuple):
    chance: float
    word: Word  # that makes it most strongly


class Claims:
    def __init__(self, evidence: Evidence) -> None:
        logits, mentions, roles = networks().logits(evidence), evidence.mentions, len(ROLES)
        self.words = evidence.words
        shared = Counter(at for at, _ in mentions.things)
        self.ambiguous = {name for _, name in mentions.things} - {n for at, n in mentions.things if shared[at] == 1}
        bearings = [(at, zone) for at, zone in mentions.zones if _is_a_bearing(self.words[at])]
        self.reckoned = {zone for _, zone in bearings}  # the network is poor at these
        # "A nord" stands for a zone north of each unit in the message.
        self.blurred = {zone for at, zone in bearings if sum(other == at for other, _ in bearings) > 1}
        self.in_name: list[float] = sigmoid(logits["word"][:, 0]).tolist()
        self.message = self._strongest(OF_MESSAGE, logits["message"], range(len(self.words)))
        self.roles: dict[str, dict[object, Claim]] = {}
        self.designs: dict[str, dict[str, Chances]] = {}
        for name in dict.fromkeys(name for _, name in mentions.things):
            places = [at for at, other in mentions.things if other == name]
            rows = logits["thing"][places]
            self.roles[name] = self._strongest(ROLES, rows[:, :roles], places)
            parts = np.split(rows[:, roles:].mean(0), np.cumsum([len(values) for values in DESIGN.values()]))
            self.designs[name] = {key: _one_of(DESIGN[key], part) for key, part in zip(DESIGN, parts, strict=False)}
        self.pacts: dict[str, dict[object, Claim]] = {}
        for name in dict.fromkeys(name for _, name in mentions.players):
            places = [at for at, other in mentions.players if other == name]
            self.pacts[name] = self._strongest(PACTS, logits["player"][places], places)
        self.goals: dict[tuple[str, str], dict[object, Claim]] = {}
        self.counts: dict[tuple[str, str], Chances] = {}
        met: dict[tuple[str, str], dict[int, int]] = {}
        for row, ((_, name), (at, zone)) in enumerate(mentions.pairs()):
            met.setdefault((name, zone), {})[row] = at
        for pair, where in met.items():
            rows = logits["pair"][list(where)]
            self.goals[pair] = self._strongest(ROLES, rows[:, :roles], where.values())
            self.counts[pair] = _one_of(DESIGN["count"], rows[:, roles:].mean(0))

    def _strongest(self, claims: Iterable[object], logits: Array, places: Iterable[int]) -> dict[object, Claim]:
        words = [self.words[at] for at in places]
        found = zip(claims, sigmoid(logits.max(0)).tolist(), logits.argmax(0).tolist(), strict=True)
        return {claim: Claim(chance, words[row]) for claim, chance, row in found}


def _is_a_bearing(word: Word) -> bool:
    return isinstance(word.phrase, Place) and word.phrase.form == "bearing"


def _one_of(values: tuple[object, ...], logits: Array) -> Chances:
    odds = np.exp(logits - logits.max())
    return dict(zip(values, (odds / odds.sum()).tolist(), strict=True))
