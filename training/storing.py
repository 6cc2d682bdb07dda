"""Networks to and from the form that pbem/reader/network/layers.py reads."""

import numpy as np
import torch

from pbem.reader.network.layers import EMBEDDING


def stored(states, columns):
    """`states` are the networks' `state_dict`s."""
    arrays = {"features": np.frombuffer("\n".join(columns).encode(), np.uint8)}
    for name in states[0]:
        weights = np.stack([np.atleast_2d(state[name].numpy()) for state in states])
        scale = (np.abs(weights).max(-1, keepdims=True).clip(1e-9) / 127).astype(np.float32)
        arrays |= {name: np.round(weights / scale).astype(np.int8), f"{name}.scale": scale}
    return arrays


def restored(arrays, columns):
    """The `state_dict`s of stored networks. A feature that is new to them starts with no effect."""
    weights = {
        name: torch.tensor(arrays[name] * arrays[f"{name}.scale"]) for name in arrays if f"{name}.scale" in arrays
    }
    known = weights[EMBEDDING]
    weights[EMBEDDING] = torch.zeros(len(known), len(columns), known.shape[-1])
    for row, feature in enumerate(arrays["features"].tobytes().decode().split("\n")):
        if feature in columns:
            weights[EMBEDDING][:, columns[feature]] = known[:, row]
    return [
        {name: own[at, 0] if "bias" in name else own[at] for name, own in weights.items()} for at in range(len(known))
    ]
