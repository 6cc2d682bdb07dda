"""Fits one network to the lessons."""

from collections import Counter
from random import Random

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training.batches import batches_of
from training.model import Network, loss_of

FEWEST_SETS = 4  # a feature seen in fewer is one writer's habit
RATE = 4e-3
DECAY = 0.03


def columns_of(sets):
    """Each feature's row in the embedding."""

    def features(lesson):
        pairs = (features for places, *_ in lesson.pairs for *_, features in places)
        return {feature for row in (*lesson.words, *pairs) for feature in row}

    seen = Counter(feature for lessons in sets for feature in set().union(*map(features, lessons)))
    return {feature: at for at, feature in enumerate(sorted(f for f, sets in seen.items() if sets >= FEWEST_SETS))}


def learn(lessons, columns, epochs, seed, start=None):
    """The network's `state_dict`. `start` is one to go on from."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    random, network = Random(seed), Network(len(columns))
    if start:
        network.load_state_dict(start)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.95)).eval()
    optimiser = torch.optim.AdamW(network.parameters(), RATE, (0.9, 0.98), weight_decay=DECAY, fused=True)
    done = 0
    for epoch in range(epochs):
        for step, batch in enumerate(batches_of(lessons, columns, random)):
            done += batch.size / len(lessons) / epochs
            optimiser.param_groups[0]["lr"] = RATE * min(done / 0.02, 1, 1.4 * (1.05 - done))
            optimiser.zero_grad()
            loss_of(network(batch), batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 50)
            optimiser.step()
            if step % 20 == 0:
                average.update_parameters(network)
        print(f"network {seed}: epoch {epoch + 1} of {epochs}", flush=True)
    return average.module.state_dict()
