"""Learns grammar/abilities.npz from the labelled abilities and the guide's: `python -m training.abilities`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pbem.reader.abilities import read_by_grammar
from pbem.reader.abilities.surprise import claims_of, cues_of, pairings_of, stored_weights
from pbem.world.units import Kind
from tests.support import ability_guide
from tests.support.abilities import POSITION, labelled_abilities, shown

LEAST_CUE, LEAST_CLAIM = 2, 8  # texts that have it
INVERSE_PENALTY = 30
GRAIN = 1 / 16  # weights are rounded to it, so that the file packs well


def reading_of(case):
    reading = read_by_grammar(case["text"], Kind(case["kind"]), POSITION, case["name"])
    if not reading or shown(reading.program) != case["reading"]:
        raise SystemExit(f"The grammar does not give the label of: {case['text']}")
    return reading


def learn(readings):
    lessons = [(cues_of(reading.words, reading.bearer), claims_of(reading.program)) for reading in readings]
    precedents = sorted({pairing for reading in readings for pairing in pairings_of(reading.program, reading.bearer)})
    cues = Counter(cue for said, _ in lessons for cue in said)
    claims = Counter(claim for _, made in lessons for claim in made)
    judged = sorted(claim for claim, count in claims.items() if count >= LEAST_CLAIM)
    vectorizer = DictVectorizer()
    texts = vectorizer.fit_transform({cue: 1 for cue in sorted(said) if cues[cue] >= LEAST_CUE} for said, _ in lessons)
    texts.indices, texts.indptr = texts.indices.astype(np.int32), texts.indptr.astype(np.int32)  # as liblinear needs
    columns = []
    for claim in judged:
        model = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", random_state=0)
        model.fit(texts, [claim in made for _, made in lessons])
        columns.append([*model.coef_[0], *model.intercept_])
    table = (np.round(np.array(columns).T / GRAIN) * GRAIN + 0).astype(np.float16)  # + 0 leaves no negative zero
    return {
        "cues": np.array(vectorizer.feature_names_),
        "claims": np.array(judged),
        "table": table,
        "precedents": np.array(precedents),
    }


def main():
    with ProcessPoolExecutor() as pool:
        readings = list(
            pool.map(reading_of, (case for _, case in labelled_abilities() if case["reading"]), chunksize=50)
        )
    readings += [read_by_grammar(text, kind, ability_guide.POSITION) for kind, text in ability_guide.EXAMPLES]
    np.savez_compressed(stored_weights(), **learn(readings))


if __name__ == "__main__":
    main()
