"""Runs the networks of grammar/orders/network.npz: two bidirectional LSTM layers and a head for each sort of claim."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pbem.reader.network.evidence import Evidence
from pbem.settings.resources import resource_dir

Array = NDArray[np.float64]  # so that no machine's rounding tips a verdict
EMBEDDING = "embedding.weight"


class Networks:
    """Several of one shape, learnt from different seeds. Every array has their number as its first axis."""

    def __init__(self, stored: dict[str, NDArray[np.generic]]) -> None:
        """Each matrix is stored as bytes, with a scale for each row."""
        self._rows = {feature: at for at, feature in enumerate(stored["features"].tobytes().decode().split("\n"))}
        self._embedding, self._scales = stored[EMBEDDING], stored[f"{EMBEDDING}.scale"].astype(float)
        self._weights: dict[str, Array] = {
            name: array.astype(float) * stored[f"{name}.scale"].astype(float)
            for name, array in stored.items()
            if f"{name}.scale" in stored and name != EMBEDDING
        }

    def logits(self, evidence: Evidence) -> dict[str, Array]:
        """For each head, a row for each word or pair: the mean of the networks'."""
        embedded = self._embedded(evidence.word_features)
        lower = self._both_ways("lower", embedded)
        inner = self._linear("inner", np.concatenate([lower + self._both_ways("upper", lower), embedded], -1))
        words = np.maximum(inner + self._linear("context", np.maximum(inner, 0).max(1, keepdims=True)), 0)
        met = evidence.mentions.pairs()
        units = self._linear("unit", words[:, [at for (at, _), _ in met]])
        zones = self._linear("zone", words[:, [at for _, (at, _) in met]])
        links = self._linear("link", self._embedded(evidence.pair_features))
        pairs = np.maximum(units + zones + np.tanh(units) * np.tanh(zones) + links, 0)
        inputs = dict.fromkeys(("message", "word", "thing", "player"), words) | {"pair": pairs}
        return {head: self._linear(f"heads.{head}", rows).mean(0) for head, rows in inputs.items()}

    def _embedded(self, rows: list[list[str]]) -> Array:
        embedded = np.zeros((len(self._embedding), len(rows), self._embedding.shape[-1]))
        for at, features in enumerate(rows):
            known = [self._rows[feature] for feature in features if feature in self._rows]
            embedded[:, at] = (self._embedding[:, known].astype(float) * self._scales[:, known]).sum(1)
        return embedded

    def _linear(self, layer: str, rows: Array, weight: str = "weight", bias: str = "bias") -> Array:
        return rows @ self._weights[f"{layer}.{weight}"].swapaxes(1, 2) + self._weights[f"{layer}.{bias}"]

    def _both_ways(self, layer: str, rows: Array) -> Array:
        backwards = self._lstm(layer, "l0_reverse", rows[:, ::-1])[:, ::-1]
        return np.concatenate([self._lstm(layer, "l0", rows), backwards], -1)

    def _lstm(self, layer: str, way: str, rows: Array) -> Array:
        gates = (
            self._linear(layer, rows, f"weight_ih_{way}", f"bias_ih_{way}") + self._weights[f"{layer}.bias_hh_{way}"]
        )
        recurrent = self._weights[f"{layer}.weight_hh_{way}"].swapaxes(1, 2)
        size = recurrent.shape[1]
        states, cell = np.zeros((len(rows), rows.shape[1] + 1, size)), np.zeros((len(rows), 1, size))
        for at in range(rows.shape[1]):
            summed = gates[:, at : at + 1] + states[:, at : at + 1] @ recurrent
            opened = sigmoid(summed)  # input, forget, (new cell), output: PyTorch's order
            cell = opened[..., size : 2 * size] * cell + opened[..., :size] * np.tanh(summed[..., 2 * size : 3 * size])
            states[:, at + 1 : at + 2] = opened[..., 3 * size :] * np.tanh(cell)
        return states[:, 1:]


def sigmoid(logits: Array) -> Array:
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances


def stored_networks() -> Path:
    return resource_dir("grammar") / "orders" / "network.npz"


@cache
def networks() -> Networks:
    with np.load(stored_networks()) as stored:
        return Networks(dict(stored))
