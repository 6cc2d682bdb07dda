"""Scores a folder of labelled messages: `python -m tests.reader.orders.scoring FOLDER...` prints each miss.

With `--keep` in place of folders, it writes the kept sets' misses to shortfalls.toml.
"""

import json
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pbem.reader.commands import read_commands
from pbem.reader.read import read_message
from pbem.settings.text import fold
from pbem.world.files import default_ruleset, load_position
from pbem.world.orders import order_to_json
from pbem.world.units import FACTORS, STRUCTURES

SETS = Path(__file__).parent / "sets"
HEADING = "# The kept messages that are not read exactly. Written by `python -m tests.reader.orders.scoring --keep`.\n"
# "Truppe di Piagnoni" and "Piagnoni" are one name.
LEADING = re.compile(
    r"^(?:(?:trupp[ae]|special[ei]|arm[ai]|veicol[oi]|terra|terrestre|mare|marino|aria|aere[oi]|citta|camp[oi]"
    r"|agricol[oi]|strad[ae]|port[oi]|aeroport[oi]|difes[ae]|nav[ei]|sottomarin[oi]|sommergibile|elicotter[oi]|camion"
    r"|carro|cannon[ei]|muro|muraglia|il|l[oae]?|i|gli|di?|del(?:l[oae]?)?|dei|degli) )+"
)


def kept_sets():
    return sorted(folder for folder in SETS.iterdir() if folder.is_dir())


def read(text, position):
    """As the first player's mail is read: commands first, then orders."""
    rest = read_commands("", text, list(position.players.values()), True).rest
    return read_message(rest, position, next(iter(position.players)), default_ruleset())


def bare(name):
    return LEADING.sub("", " ".join(re.findall(r"\w+", fold(name or ""))))


def meaning(orders, position):
    """One entry for each unit ordered, so that two spellings of an order compare equal."""
    idle = Counter()
    for unit in position["units"]:
        if unit["owner"] == position["players"][0]["name"]:
            idle[bare(unit["name"])] += unit.get("count", 1)
    for order in orders:
        if order["type"] == "produce":
            idle[bare(order.get("name"))] += order.get("count") or 1

    def take(units):
        name = bare(units.get("unit"))
        count = units.get("count") or max(idle[name], 1)
        idle[name] -= count
        return count

    rulers = {bare(player.get("state")): bare(player["name"]) for player in position["players"]}
    entries = Counter()
    for order in orders:
        if order["type"] == "produce":
            entries[design(order)] += order.get("count") or 1
        elif order["type"] == "pact":
            other = bare(order.get("with"))
            entries["pact", order.get("act"), order.get("pact"), rulers.get(other, other)] += 1
        else:
            unit, zone = bare(order.get("unit")), order.get("to") or order.get("target")
            entries[order["type"], unit, zone] += take(order)
            for cargo in order.get("cargo") or []:
                entries["carry", unit, zone, bare(cargo.get("unit"))] += take(cargo)
    return entries


def design(order):
    kind = order.get("kind")
    free = {"attack": 2, "move": 1} if kind == "special_troop" else {}
    factors = () if kind in STRUCTURES else tuple(order.get(name) or free.get(name, 0) for name in FACTORS)
    extras = (order.get("image") or None, bool(order.get("ability")))
    return "produce", kind, bare(order.get("name")), order.get("zone"), factors, extras


def score(folder):
    """Each message's id and verdict: exact, asked (no wrong order, and a question), or misread."""
    position = load_position(folder / "position.json")
    as_written = json.loads((folder / "position.json").read_text("utf-8"))
    verdicts = {}
    for line in (folder / "orders.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        reading = read(case["text"], position)
        wanted = meaning(case["orders"], as_written)
        found = meaning([order_to_json(order) for order in reading.orders], as_written)
        if found == wanted and bool(reading.questions) == case["ask"]:
            verdicts[case["id"]] = "exact"
        else:
            verdicts[case["id"]] = "asked" if reading.questions and not found - wanted else "misread"
    return verdicts


def shortfalls(folder):
    scored = score(folder)
    misses = "".join(f'{case} = "{verdict}"\n' for case, verdict in scored.items() if verdict != "exact")
    return f"[{folder.name}]  # {dict(Counter(scored.values()))}\n{misses}"


if __name__ == "__main__":
    keeping = sys.argv[1:] == ["--keep"]
    with ProcessPoolExecutor() as pool:
        tables = "\n".join(pool.map(shortfalls, kept_sets() if keeping else map(Path, sys.argv[1:])))
    if keeping:
        (SETS / "shortfalls.toml").write_text(f"{HEADING}\n{tables}", "utf-8")
    else:
        print(tables)
