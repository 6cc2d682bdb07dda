"""A secret unit in a game by mail: what the other players and the public can get holds no trace of it."""

import re

import pytest

from pbem.desk.chronicle import write_chronicle
from pbem.desk.records import record_of
from pbem.reports.bbcode import render_bbcode
from tests.support.table import REFEREE, small_world, to

SAIL = "Muovo lo Squalo in A-2 con a bordo 2 Incursori."


def world(target="self", hidden=False):
    """Anna's ship and raiders are in B-1. Bruno's B-3 is a coast."""
    program = {"conditions": [], "effects": [{"kind": "secret", "target": target}]}
    ability = {"text": "non compare sui radar", "state": "approved", "program": program}
    marks = [{"kind": "hidden", "first": 1, "last": 1}] if hidden else []
    position = small_world()
    position["map"] |= {"sea": ["A-1", "A-2", "A-3", "A-4"], "coast": ["B-1", "B-2", "B-3", "B-4"]}
    position["units"] += [
        {"owner": "Anna", "kind": "sea_vehicle", "name": "Squalo", "zone": "B-1", "move": 3, "transport": 2}
        | {"ability": ability, "hindrances": marks},
        {"owner": "Anna", "kind": "troop", "name": "Incursori", "zone": "B-1", "count": 2, "attack": 3, "move": 1},
        {"owner": "Bruno", "kind": "sea_vehicle", "name": "Galea", "zone": "A-4", "move": 2},
    ]
    return position


def whole(mail):
    """Text, HTML and pictures, without what is drawn at random for each mail."""
    parts = [part.get_content() for part in mail.message.walk() if not part.is_multipart()]
    return [re.sub(r"pbem-[a-z2-7]{20}|cid:[^\"]+", "", part) if isinstance(part, str) else part for part in parts]


def published(table):
    folder = table.folder / "sito"
    write_chronicle(table.game, folder)
    pages = {path.name: path.read_bytes() for path in folder.iterdir()}
    return pages | {
        f"forum {n}": render_bbcode(table.game.facts, record_of(table.game, n)) for n in table.game.closed_turns()
    }


def all_that_others_get(table):
    for question in (
        "SITUAZIONE",
        "MAPPA",
        "PROVA\nAttacco B-2 con i Briganti.",
        "PROVA\nAttacco lo Squalo con la Galea.",
    ):
        table.reply("Bruno", question)
    others = [mail for mail in table.sent if mail.to.startswith(("bruno", "carla"))]
    return [whole(mail) for mail in others], published(table)


def play(make_table, *orders, **how):
    table = make_table(position=lambda: world(**how))
    for text in orders:
        (receipt,) = table.reply("Anna", text)
        assert "definitiv" in receipt.text, receipt
        table.close()
    return table


def test_two_games_that_differ_only_in_a_secret_look_the_same_from_outside(make_table):
    one = play(make_table, SAIL, "Muovo lo Squalo in A-3.")
    other = play(make_table, SAIL.replace("A-2", "A-1"), "Muovo lo Squalo in B-2.")
    assert (one.units("Anna", "Incursori"), other.units("Anna", "Incursori")) == ({"A-3": 2}, {"B-2": 2})
    assert all_that_others_get(one) == all_that_others_get(other)
    assert not any("Squalo" in str(whole(mail)) for mail in one.sent if mail.kind == "report" and "bruno" in mail.to)
    assert one.disagreements() == []


def test_secret_cargo_leaves_the_ship_in_sight(make_table):
    pages = published(play(make_table, SAIL, target="cargo"))
    page = pages["turno-1.html"].decode()
    assert "ha mosso Squalo" in page
    assert not any(word in page for word in ("Incursori", "a bordo", "imbarcato"))


def test_its_owner_and_the_referee_see_it(make_table):
    table = play(make_table, SAIL)
    own, referee, other = (table.last(who, "report") for who in ("Anna", REFEREE, "Bruno"))
    assert "manterrebbe il segreto" in table.last("Anna", "receipt").text
    assert all("ha nascosto 3 unità" in mail.text for mail in (own, referee))
    assert all(words in own.text for words in ("Hai mosso Squalo", "posizione segreta", "carico segreto"))
    assert whole(own)[-1] == whole(referee)[-1] != whole(other)[-1]  # the world's map
    assert "posizione segreta" in to("Anna", table.reply("Anna", "SITUAZIONE")).text


def test_it_is_shown_when_it_attacks(make_table):
    table = play(make_table, SAIL, "Muovo lo Squalo in B-3.")
    assert "Incursori" in table.last("Bruno", "report").text
    assert "ha mosso Squalo" in published(table)["turno-2.html"].decode()


def test_a_hidden_garrison_is_in_no_forecast_but_defends(make_table):
    table = play(make_table, "Muovo lo Squalo in B-2 con a bordo 2 Incursori.")
    table.reply("Bruno", "Muovo i Briganti in B-3.")
    table.close()
    assert "attacco 4 contro difesa 0" in to("Bruno", table.reply("Bruno", "Attacco B-2 con i Briganti.")).text
    assert "attacco 4 contro difesa 6" in to("Bruno", table.close()).text


def test_only_the_talk_that_gives_nothing_away_is_published(make_table):
    talk = "Tremate, nemici della corona! Il mio squalo ha fame. Che bel mare in a2! Domani attaccherò Brunico."
    table = play(make_table, f"{SAIL}\n{talk}")
    promised = table.last("Anna", "receipt").text.partition("Che cosa sarà pubblicato")[2]
    site = published(table)
    for text in (promised, table.last("Bruno", "report").text, site["turno-1.html"].decode(), site["forum 1"]):
        assert "Tremate, nemici della corona!" in text
        assert not any(words in text for words in ("ha fame", "bel mare", "attaccherò", "Muovo lo"))


def test_a_correction_tells_the_others_nothing_of_it(make_table):
    tables = [play(make_table, SAIL) for _ in range(2)]
    for table, zone in zip(tables, ("A-1", "A-3"), strict=True):
        order, number = SAIL.replace("A-2", zone), table.latest_message("Anna")
        table.rule_and_confirm(f"Leggi il messaggio {number} come: {order}\nMotivo: voleva andare in {zone}")
        assert table.units("Anna", "Squalo") == {zone: 1}
        assert f"voleva andare in {zone}" in table.last("Anna", "report").text
        assert "corregge la lettura" in table.last("Bruno", "report").text
        table.close()
    assert all_that_others_get(tables[0]) == all_that_others_get(tables[1])


@pytest.mark.parametrize(("hidden", "same"), [(True, False), (False, True)])
def test_a_game_may_begin_with_it_hidden(make_table, hidden, same):
    table = make_table(position=lambda: world(hidden=hidden))
    maps = [whole(table.last(who, "opening"))[-1] for who in ("Anna", "Bruno", REFEREE)]
    assert (maps[0] == maps[2], maps[0] == maps[1]) == (True, same)
    assert (b"Squalo" in published(table)["dati.js"]) == same
