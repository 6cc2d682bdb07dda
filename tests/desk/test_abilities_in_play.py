"""Abilities in a game by mail: what the reader accepts, what the reports say, and what older games still do."""

from dataclasses import replace

import pytest

from pbem.desk import journal
from pbem.desk.referee.corrections import engine_drift
from pbem.world.orders import Fire
from tests.support.table import REFEREE, kinds, small_world, to

NEAR, ONCE = {"kind": "meets", "values": ["near"]}, {"kind": "times", "number": 1}


def troop(name, effect, *conditions, owner="Anna", zone="C-2", **more):
    ability = {"text": "prova", "state": "approved", "program": {"conditions": conditions, "effects": [effect]}}
    unit = {"owner": owner, "kind": "troop", "name": name, "zone": zone, "attack": 2, "move": 1}
    return unit | {"ability": ability} | more


def world(*units):
    return lambda: small_world() | {"units": [*small_world()["units"], *units]}


def test_a_game_stored_when_abilities_kept_their_foes_still_agrees(make_table):
    bonus = {"kind": "bonus", "factor": "attack", "amount": 1}
    table = make_table(position=world(troop("Furie", bonus, {"kind": "revenge"}, count=2)))
    table.close()
    game, position = table.game, table.position
    (furies,) = (unit for unit in position.units if unit.ability)
    wronged = replace(furies.ability, foes=("Bruno",), traitors=("Carla",))
    units = [unit for unit in position.units if not unit.ability]
    units += [replace(furies, count=1), replace(furies, count=1, ability=wronged)]
    stored = game.store_position(replace(position, units=units))
    game.runs.update(journal.run_of(game, 1), after=stored, engine="0.1.0")
    game.turns.update(game.turns[2], position=stored)
    assert (table.disagreements(), engine_drift(game, 1)) == ([], {})


@pytest.mark.parametrize(("verdict", "fires"), [("Approvo", True), ("Respingo", False), (None, False)])
def test_a_sniper_fires_in_the_turn_in_which_it_is_approved(table, verdict, fires):
    ability = "Se non si sono mosse possono colpire una zona confinante come un'arma con gittata 1."
    build = f"Produco 2 truppe Cecchini in C-2 con attacco 3 e movimento 1. Abilità speciale: {ability}"
    request = to(REFEREE, table.reply("Anna", build))
    if verdict:
        table.rule(verdict, request)
    table.reply("Anna", "Sparo con i Cecchini su C-3.")
    assert (Fire("Cecchini", "C-3") in table.orders("Anna")) == fires


@pytest.mark.parametrize(
    ("kind", "words"), [("abduct", "ha rapito"), ("raid", "ha distrutto"), ("seize", "ha catturato")]
)
def test_units_lost_to_an_ability_are_news(make_table, kind, words):
    table = make_table(position=world(troop("Predoni", {"kind": kind, "count": 1}, NEAR, ONCE)))
    report = to("Bruno", table.close()).text
    assert "turno tranquillo" not in report
    assert words in report[: report.index("Che cosa devi fare")]


def test_abducted_units_are_listed_and_keep_their_name(make_table):
    table = make_table(position=world(troop("Predoni", {"kind": "abduct", "count": 2, "turns": 2}, NEAR, ONCE)))
    line = "Briganti ×2 — truppe, attacco 2, movimento 1; unità rapite in C-3: tornano alla fine del turno 3"
    assert line in to("Bruno", table.close()).text
    assert line in table.reply("Bruno", "SITUAZIONE")[0].text
    (receipt,) = table.reply("Bruno", "Produco 1 arma Briganti in C-3 con attacco 5 e gittata 1.")
    assert "usi già il nome «Briganti»" in receipt.text


def test_a_choice_does_not_tell_whether_a_hidden_unit_exists(make_table):
    killers = troop("Sicari", {"kind": "strike", "count": 1, "pick": "choice"}, owner="Bruno", zone="B-4")
    shadows = troop("Ombre", {"kind": "secret"}, zone="B-1", hindrances=[{"kind": "hidden", "first": 1, "last": 1}])
    tables = [make_table(position=world(killers, shadows)), make_table(position=world(killers))]
    one, other = (kinds(table.reply("Bruno", "Per l'abilità dei Sicari scelgo le Ombre.")) for table in tables)
    assert one == other


def test_the_goal_of_a_second_invasion_must_be_next_door(make_table):
    table = make_table(position=world(troop("Ussari", {"kind": "push_on"})))
    (notice,) = table.reply("Anna", "Per l'abilità degli Ussari scelgo E-6.")
    assert "confinare con quella appena conquistata" in notice.text
