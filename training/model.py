"""The network in PyTorch, for learning. pbem/reader/network/layers.py is the same in NumPy."""

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from pbem.reader.network.heads import DESIGN, ROLES, WIDTHS
from training.lessons import UNKNOWN

EMBEDDING = 96
HIDDEN = 112  # in each direction
INNER = 160
DROPOUT = 0.25


class Network(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, EMBEDDING, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.15)
        self.lower = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True, batch_first=True)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True, batch_first=True)
        self.inner = nn.Linear(2 * HIDDEN + EMBEDDING, INNER)
        self.context = nn.Linear(INNER, INNER)
        self.unit, self.zone, self.link = nn.Linear(INNER, INNER), nn.Linear(INNER, INNER), nn.Linear(EMBEDDING, INNER)
        self.heads = nn.ModuleDict({name: nn.Linear(INNER, width) for name, width in WIDTHS.items()})
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, batch):
        """The logits of each head."""
        embedded = self.drop(self.embedding(*batch.words).view(*batch.real.shape, -1))
        lower = self.lower(embedded)[0]
        states = lower + self.upper(self.drop(lower))[0]
        inner = self.inner(torch.cat([self.drop(states), embedded], -1))
        whole = inner.relu().masked_fill(~batch.real[..., None], 0).amax(1)
        words = (inner + self.context(whole)[:, None]).relu()
        message = self.heads["message"](words).masked_fill(~batch.real[..., None], -1e4).amax(1)
        flat = words.flatten(0, 1)
        units, zones = self.unit(flat[batch.pair_units]), self.zone(flat[batch.pair_zones])
        pairs = (units + zones + units.tanh() * zones.tanh() + self.link(self.embedding(*batch.pairs))).relu()
        return {
            "message": message,
            "word": self.heads["word"](words)[..., 0],
            "thing": self.heads["thing"](flat[batch.thing_words]),
            "player": self.heads["player"](flat[batch.player_words]),
            "pair": self.heads["pair"](pairs),
        }


def loss_of(logits, batch):
    """A claim holds if any mention makes it; a value is the mean of its mentions'."""
    roles, known = len(ROLES), batch.in_name != UNKNOWN
    things, pairs = logits["thing"], logits["pair"]
    claims = [
        (logits["message"], batch.message),
        (logits["word"][known], batch.in_name[known]),
        (_pooled(things[:, :roles], batch.thing_of, "amax"), batch.thing_roles),
        (_pooled(logits["player"], batch.player_of, "amax"), batch.player_pacts),
        (_pooled(pairs[:, :roles], batch.pair_of, "amax"), batch.pair_roles),
    ]
    designs = _pooled(things[:, roles:], batch.thing_of, "mean").split([len(own) for own in DESIGN.values()], 1)
    values = [
        *zip(designs, batch.designs.T, strict=True),
        (_pooled(pairs[:, roles:], batch.pair_of, "mean"), batch.counts),
    ]
    total = sum(binary_cross_entropy_with_logits(found, wanted.float(), reduction="sum") for found, wanted in claims)
    return total + sum(cross_entropy(found, wanted, reduction="sum") for found, wanted in values)


def _pooled(rows, owners, how):
    pooled = rows.new_zeros(len(owners.unique()), rows.shape[1])
    return pooled.scatter_reduce(0, owners[:, None].expand_as(rows), rows, how, include_self=False)
