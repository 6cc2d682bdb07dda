"""Learns grammar/orders/network.npz from the labelled sets: `python -m training --help`."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from pbem.reader.network.layers import stored_networks
from tests.reader.orders.scoring import SETS, kept_sets
from training.learning import columns_of, learn
from training.lessons import lessons_of
from training.storing import restored, stored

OWN_SETS = Path(__file__).parent / "sets"  # written only to be learnt from
HELD_OUT = "heldout"  # the sets on which the bars are chosen
ORDINARY_MAPS = 4


def labelled_sets():
    """Each a folder and its messages. Ordinary text has no position of its own, so it borrows some."""
    folders = [folder for folder in (*kept_sets(), *sorted(OWN_SETS.iterdir())) if not folder.name.startswith(HELD_OUT)]
    texts = map(json.loads, (SETS.parent / "ordinary.jsonl").read_text("utf-8").splitlines())
    ordinary = [{"text": text, "orders": [], "ask": False} for text in texts]
    borrowed = [(SETS / f"general-{10 + at}", ordinary[at::ORDINARY_MAPS]) for at in range(ORDINARY_MAPS)]
    return [(folder, None) for folder in folders] + borrowed


def main():
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--epochs", type=int, default=25)
    parser.add_argument("--networks", type=int, default=2, help="how many to learn from scratch")
    parser.add_argument("--resume", action="store_true", help="go on from the stored networks instead")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        sets = list(pool.map(lessons_of, *zip(*labelled_sets(), strict=True)))
    columns = columns_of(sets)
    starts = restored(dict(np.load(stored_networks())), columns) if options.resume else [None] * options.networks
    learner = partial(learn, [lesson for lessons in sets for lesson in lessons], columns, options.epochs)
    with ProcessPoolExecutor(len(starts)) as pool:
        states = list(pool.map(learner, range(len(starts)), starts))
    np.savez_compressed(stored_networks(), **stored(states, columns))


if __name__ == "__main__":
    main()
