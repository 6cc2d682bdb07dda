import json

import pytest

from pbem.errors import PbemError
from pbem.world.files import load_position
from pbem.world.position_format import position_from_json, position_to_json


def sample(**changes):
    """`changes` name a place by its keys, as in players__0__money."""
    data = {
        "map": {"columns": 4, "rows": 3, "sea": ["A-1"], "coast": ["A-2"]},
        "players": [
            {"name": "Niccolò", "email": "n@example.org", "money": 1200, "cdc": 5, "zones": {"A-2": 100, "B-2": 60}},
            {"name": "Ada Rossi", "money": -50, "cdc": 5, "zones": {"B-2": 40}},
        ],
        "units": [{"owner": "Ada Rossi", "kind": "troop", "name": "Guardie Rosse", "zone": "B-2", "attack": 3}],
    }
    for place, value in changes.items():
        *path, last = [int(step) if step.isdigit() else step for step in place.split("__")]
        target = data
        for step in path:
            target = target[step]
        target[last] = value
    return data


def test_what_is_left_out_has_its_default_and_the_game_begins_there():
    printed = position_to_json(position_from_json(sample()))
    player = printed["players"][0]
    assert (printed["turn"], printed["winners"], printed["map"]["lake"]) == (1, None, [])
    assert (player["penalty"], player["fee"], player["out"], player["rewarded"]) == (0, 0, None, ["A-2"])


@pytest.mark.parametrize(
    "changes",
    [
        {"units__0__name": " Guardie\xa0Rosse ", "units__0__owner": "Ada\xa0Rossi"},
        {"units__0__zone": "b2", "map__sea": ["a 1"]},
        {"players__0__money": "1200", "units__0__attack": 3.0},
        {"players__1__state": None, "units__0__count": None},
        {"comment": {"by": "another program"}, "units__0__note": "veterani"},
    ],
)
def test_other_ways_to_write_it_read_the_same(changes):
    assert position_from_json(sample(**changes)) == position_from_json(sample())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = json.dumps(sample(), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "p.json").write_bytes(text.encode(encoding))
    assert load_position(tmp_path / "p.json") == position_from_json(sample())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"units__0__atack": 3}, "units[0]: unknown key 'atack' (did you mean 'attack'?)"),
        ({"units__0__forza": 3}, "units[0]: unknown key 'forza'"),
        ({"units__0__kind": "tank"}, "units[0].kind"),
        ({"units__0__count": 0}, "units[0].count"),
        ({"units__0__owner": "Zeno"}, "units[0].owner: no player still in the game is called 'Zeno'"),
        ({"units__0__zone": "D-1"}, "units[0].zone: D-1 is off the map, which runs from A-1 to C-4"),
        ({"units__0__capital": True}, "only a city can be a capital"),
        ({"units__0__convoy": {"number": 1}}, "cargo stays aboard only on sea or lake"),
        ({"players__0__money": "1.200"}, "players[0].money: expected a whole number"),
        ({"players__0__money": None}, "players[0].money: this key is missing"),
        ({"players__1__name": "NICCOLO"}, "players[1].name: 'NICCOLO' is already another player's"),
        ({"players__1__email": "ada"}, "players[1].email: 'ada' is not a mail address"),
        ({"players__1__zones": {"B-2": 30}}, "the shares of B-2 add up to 90, not 100"),
        ({"players__1__zones": {"B-2": 20, "b2": 20}}, "a zone is listed twice"),
        ({"players__1__zones": {"B-2": 40, "A-1": 100}}, "A-1 is sea, which nobody can own"),
        ({"players__1__out": "bankrupt"}, "Ada Rossi is out, and cannot hold land"),
        ({"map__desert": ["A-1"]}, "map.sea: A-1 is also listed as desert"),
        ({"map__columns": 10**6}, "map.columns"),
        ({"players__0__just_taken": ["D-1"]}, "players[0].just_taken: D-1 is off the map"),
        ({"players__0__grudges": [{"player": "Zeno", "deed": "land", "turn": 1}]}, "grudges: no player is called"),
        ({"treaties": [{"pact": "truce", "players": ["Niccolò", "Ada Rossi"]}]}, "treaties[0].last_turn"),
        ({"treaties": [{"pact": "alliance", "players": ["Niccolò", "Zeno"]}]}, "no player is called 'Zeno'"),
    ],
)
def test_a_wrong_position_is_refused_with_the_key_at_fault(changes, message):
    with pytest.raises(PbemError, match=r"^p\.json: ") as refusal:
        position_from_json(sample(**changes), "p.json")
    assert message in str(refusal.value)
