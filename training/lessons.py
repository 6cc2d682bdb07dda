"""A labelled message as a lesson: the network's evidence, and what it should claim."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from pbem.reader.binding.scene import Scene
from pbem.reader.network.evidence import evidence_of
from pbem.reader.network.features import LARGEST_NUMBER
from pbem.reader.network.heads import DESIGN, OF_MESSAGE, PACTS, ROLES
from pbem.reader.read import read_by_rules
from pbem.settings.text import fold
from pbem.world.files import default_ruleset, load_position
from pbem.world.reading import Draft
from pbem.world.units import FACTORS, STRUCTURES
from tests.reader.orders.scoring import bare, meaning

UNKNOWN = -100  # torch's mark for a target that teaches nothing
LONG_MESSAGES = 6  # for each set


@dataclass
class Lesson:
    words: list  # the features of each
    message: list
    in_name: list
    things: list  # (the words that mention it, its roles, its design)
    players: list  # (the words that mention the player, the pacts)
    pairs: list  # ([(unit's word, zone's word, features)], the roles, how many)


def lessons_of(folder, cases=None):
    position = load_position(folder / "position.json")
    as_written = json.loads((folder / "position.json").read_text("utf-8"))
    cases = cases or [json.loads(line) for line in (folder / "orders.jsonl").read_text("utf-8").splitlines()]
    lessons = []
    for case in [*cases, *long_messages(cases, as_written)]:
        scene = Scene(case["text"], position, next(iter(position.players)), default_ruleset(), Draft(), [])
        evidence = evidence_of(read_by_rules(scene).stretches, scene)
        if evidence:
            lessons.append(_lesson(case, evidence, scene, meaning(case["orders"], as_written)))
    return lessons


def long_messages(cases, position):
    """The sets' messages are short, so some that have no name in common are strung together."""
    random = Random(len(cases[0]["text"]))
    names = [part["name"] for part in (*position["units"], *position["players"])]
    stems = {word[:5] for name in names for word in fold(name).split() if len(word) > 3}
    for _ in range(LONG_MESSAGES):
        parts, named = [], set()
        for case in random.sample(cases, random.randint(3, 8)):
            said = fold(f"{case['text']} {json.dumps([list(o.values()) for o in case['orders']], ensure_ascii=False)}")
            own = stems & {word[:5] for word in re.findall(r"\w+", said)}
            if not own & named and not (case["ask"] and random.random() < 0.7):
                parts, named = [*parts, case], named | own
        orders = [order for part in parts for order in part["orders"]]
        yield {"text": "\n\n".join(p["text"] for p in parts), "orders": orders, "ask": any(p["ask"] for p in parts)}


def _lesson(case, evidence, scene, wanted):
    deeds, designs = _deeds(wanted), [order for order in case["orders"] if order["type"] == "produce"]
    tally = Counter(entry[0] for entry in wanted)
    holds = {(role, least) for role, count in tally.items() for least in range(1, count + 1)}
    holds |= {entry[1:3] for entry in wanted if entry[0] == "pact"} | ({"unclear"} if case["ask"] else set())
    things = [
        (words, [any(key[:2] == (role, bare(name)) for key in deeds) for role in ROLES], _design(name, wanted, scene))
        for name, words in _grouped(evidence.mentions.things).items()
    ]
    players = [
        (words, [("pact", *pact, bare(name)) in wanted for pact in PACTS])
        for name, words in _grouped(evidence.mentions.players).items()
    ]
    met = zip(evidence.mentions.pairs(), evidence.pair_features, strict=True)
    pairs = []
    for (name, zone), places in _grouped(((t[0], z[0], features), (t[1], z[1])) for (t, z), features in met).items():
        counts = [deeds[role, bare(name), zone] for role in ROLES]
        pairs.append((places, list(map(bool, counts)), _number(max(counts[1:]), name, case["orders"], zone, scene)))
    message = [claim in holds for claim in OF_MESSAGE]
    return Lesson(evidence.word_features, message, _in_names(evidence.words, designs, case), things, players, pairs)


def _grouped(mentions):
    groups = {}
    for where, what in mentions:
        groups.setdefault(what, []).append(where)
    return groups


def _deeds(wanted):
    """How many units of each (role, name, zone)."""
    deeds = Counter()
    for (role, *rest), count in wanted.items():
        if role != "pact":
            name, zone = rest[1:3] if role == "produce" else (rest[2], rest[1]) if role == "carry" else rest
            deeds[role, name, zone] += count
    return deeds


def _number(count, name, orders, zone, scene):
    """0 stands for all the idle ones, however the label says so."""
    if not count:
        return UNKNOWN
    there = [order for order in orders if (order.get("to") or order.get("target")) == zone]
    parts = [part for order in there for part in (order, *(order.get("cargo") or []))]
    said = [part.get("count") for part in parts if bare(part.get("unit")) == bare(name)]
    everyone = count == sum(stack.size for stack in scene.forces.stacks(name))
    return 0 if everyone or None in said else min(count, LARGEST_NUMBER)


def _design(name, wanted, scene):
    values = {}
    built = [(entry, count) for entry, count in wanted.items() if entry[0] == "produce" and entry[2] == bare(name)]
    if len(built) == 1:
        (_, kind, _, _, factors, (_, ability)), count = built[0]
        values = {"kind": kind, "count": min(count, LARGEST_NUMBER), "ability": ability}
        if kind not in STRUCTURES and not scene.forces.standing(name):
            values |= {factor: min(value, LARGEST_NUMBER) for factor, value in zip(FACTORS, factors, strict=True)}
    if count := wanted["scrap", bare(name), None]:
        everyone = count == sum(stack.size for stack in scene.forces.stacks(name))
        values["scrapped"] = 0 if everyone else min(count, LARGEST_NUMBER)
    return [own.index(values[key]) if values.get(key) in own else UNKNOWN for key, own in DESIGN.items()]


def _in_names(words, designs, case):
    """Labels differ on whether "la Torre" or "Truppe di Piagnoni" start at their first word, so those are left open."""
    keys = [" ".join(re.findall(r"\w+", fold(word.token.text))) for word in words]
    marks = [UNKNOWN if case["ask"] else 0] * len(words)
    for name in filter(None, (bare(design.get("name")) for design in designs)):
        spans = [(a, b) for a in range(len(keys)) for b in range(a + 1, a + 12) if _spells(keys[a:b], name)]
        if not spans:
            return [UNKNOWN] * len(words)
        last = min(end for _, end in spans)
        starts = [start for start, end in spans if end == last]
        for start, end in spans:
            marks[start:end] = [UNKNOWN] * len(marks[start:end])
        marks[max(starts) : last] = [1] * (last - max(starts))
    return marks


def _spells(keys, name):
    return bool(keys[0] and keys[-1]) and name.endswith(keys[-1].rpartition(" ")[2]) and bare(" ".join(keys)) == name
