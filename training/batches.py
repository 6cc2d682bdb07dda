"""Lessons of about one length, as tensors."""

from itertools import accumulate

import torch

from pbem.reader.network.heads import DESIGN, PACTS, ROLES
from training.lessons import UNKNOWN

WORDS_IN_A_BATCH = 800
# The next message has words that no lesson had, and phrases that the grammar gets wrong.
FORGETTING = {"word": 0.12, "entry": 0.04, "phrase": 0.08}
UNPARSED = 0.12  # the share of lessons that go with no phrases at all


def batches_of(lessons, columns, random=None):
    """With `random`, they are shuffled and some features are forgotten."""
    ordered = sorted(lessons, key=lambda lesson: len(lesson.words) + (random.random() * 3 if random else 0))
    groups = [[]]
    for lesson in ordered:
        if len(groups[-1]) * len(lesson.words) > WORDS_IN_A_BATCH:
            groups.append([])
        groups[-1].append(lesson)
    if random:
        random.shuffle(groups)
    return (Batch(group, columns, random) for group in groups)


class Batch:
    def __init__(self, lessons, columns, random):
        self.size, width = len(lessons), max(len(lesson.words) for lesson in lessons)

        def padded(row, filler):
            return [*row, *[filler] * (width - len(row))]

        def mentioned(sort):
            """Each one's targets; each mention with its lesson's offset; and whose each mention is."""
            rows = [(row * width, *own) for row, lesson in enumerate(lessons) for own in getattr(lesson, sort)]
            mentions = [(offset, mention) for offset, mentions, *_ in rows for mention in mentions]
            return [row[2:] for row in rows], mentions, _long([at for at, row in enumerate(rows) for _ in row[1]])

        rows = [_forgotten(lesson.words, random) if random else lesson.words for lesson in lessons]
        self.words = _bags([word for row in rows for word in padded(row, [])], columns)
        self.real = torch.tensor([padded([True] * len(lesson.words), False) for lesson in lessons])
        self.in_name = _long([padded(lesson.in_name, UNKNOWN) for lesson in lessons])
        self.message = _long([lesson.message for lesson in lessons])

        things, mentions, self.thing_of = mentioned("things")
        self.thing_words = _long([offset + at for offset, at in mentions])
        self.thing_roles = _long([roles for roles, _ in things]).view(-1, len(ROLES))
        self.designs = _long([design for _, design in things]).view(-1, len(DESIGN))

        players, mentions, self.player_of = mentioned("players")
        self.player_words = _long([offset + at for offset, at in mentions])
        self.player_pacts = _long([pacts for (pacts,) in players]).view(-1, len(PACTS))

        pairs, mentions, self.pair_of = mentioned("pairs")
        self.pair_units = _long([offset + unit for offset, (unit, _, _) in mentions])
        self.pair_zones = _long([offset + zone for offset, (_, zone, _) in mentions])
        self.pairs = _bags([features for _, (_, _, features) in mentions], columns)
        self.pair_roles = _long([roles for roles, _ in pairs]).view(-1, len(ROLES))
        self.counts = _long([count for _, count in pairs])


def _forgotten(words, random):
    chances = FORGETTING | ({"phrase": 1} if random.random() < UNPARSED else {})

    def kept(features):
        lost = tuple(family for family, chance in chances.items() if random.random() < chance)
        return [feature for feature in features if not feature.startswith(lost)] if lost else features

    return list(map(kept, words))


def _bags(rows, columns):
    known = [[columns[feature] for feature in row if feature in columns] for row in rows]
    return _long([column for row in known for column in row]), _long([0, *accumulate(map(len, known))][:-1])


def _long(values):
    return torch.tensor(values, dtype=torch.long)
