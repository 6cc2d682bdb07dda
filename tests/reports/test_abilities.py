"""Every condition, effect and flag has words of its own."""

import re
from dataclasses import replace
from typing import get_args, get_type_hints

import pytest

from pbem.reader.abilities import read_ability
from pbem.reports.abilities import flag_text, program_text
from pbem.world.abilities import Condition, ConditionKind, Effect, EffectKind, Flag, Program
from pbem.world.units import Kind
from tests.support.campaign import GAME

VALUES = dict.fromkeys(("attacked_from", "attacks_from", "heading"), ("north",))
VALUES |= dict.fromkeys(("terrain", "target_terrain", "near", "passes", "route", "starts_from", "cross"), ("coast",))
VALUES |= {"target_has": ("city",), "opponent": ("Bruno",), "alongside_name": ("Lupi",), "no_yard": ("port",)}
VALUES |= {"zone": ("F-7",), "region": ("Litania",), "die": ("5", "6"), "meets": ("port",)}
VALUES |= {"betrayed": ("alliance",), "rows": ("north",), "splash": ("behind",)}


def assert_distinct_sentences(sentences):
    for sentence in sentences:
        assert re.fullmatch(r"[A-Z].{10,}\.", sentence)
        assert not re.search(r"None|_| [,.;:)]|\(\)|  ", sentence)
    assert len(set(sentences)) == len(sentences)


def test_conditions_and_their_opposites():
    plain = [Condition(kind, VALUES.get(kind, ()), 2, factor="attack") for kind in get_args(ConditionKind)]
    opposites = [Condition(c.kind, c.values, 2, True, "attack") for c in plain if not c.is_ration]
    income = (Effect("income", amount=50),)
    assert_distinct_sentences([program_text(GAME, Program((c,), income)) for c in plain + opposites])


def test_effects():
    effects = [Effect(kind, "attack", 2, count=1, values=VALUES.get(kind, ())) for kind in get_args(EffectKind)]
    assert_distinct_sentences([program_text(GAME, Program((), (effect,))) for effect in effects])


def test_flags():
    kinds = get_args(get_type_hints(Flag)["kind"])
    assert_distinct_sentences([flag_text(GAME, Flag(kind, "attack", 6, 4, "Bruno")) for kind in kinds])


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (
            "non possono essere colpite da zone a nord",
            "Se è attaccata soltanto da una zona più a nord, l'unità non viene distrutta in battaglia.",
        ),
        (
            "ogni 3 turni, sulla costa, raddoppiano l'attacco contro le armi",
            "Se il nemico ha in battaglia un'arma e se si trova sulla costa, l'unità ha il doppio di attacco"
            " (vale anche in difesa). Il bonus non porta oltre il valore massimo, salvo per le armi."
            " Agisce al massimo una volta ogni 3 turni."
            " Agisce da sola, a meno che il giocatore non scriva «Sospendo l'abilità di…».",
        ),
    ],
)
def test_word_for_word(text, reading):
    assert program_text(GAME, read_ability(text, Kind.TROOP)) == reading


def said(*parts, on_call=False):
    conditions = tuple(part for part in parts if isinstance(part, Condition))
    text = program_text(GAME, Program(conditions, tuple(part for part in parts if isinstance(part, Effect)), on_call))
    assert_distinct_sentences([text])
    return text


ATTACKING, DEFENDING, FIGHTING = Condition("attacking"), Condition("defending"), Condition("fighting")
ONCE, FROM_NORTH = Condition("times", number=1), Condition("attacked_from", ("north",))
STRONGER, INCOME = Effect("bonus", "attack", 1), Effect("income", amount=50)
VEHICLES = ("land_vehicle", "sea_vehicle", "air_vehicle")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([Condition("alongside", ("capital",)), INCOME], "Se nella sua zona c'è la capitale del suo Stato,"),
        ([ATTACKING, Condition("enemy", ("farm",)), INCOME], "Se attacca una zona in cui il nemico ha un campo agr"),
        ([DEFENDING, Condition("lost"), INCOME], "Se perde una battaglia in difesa, l'unità"),
        ([ATTACKING, Condition("enemy", ("farm",), negated=True), INCOME], "Se attacca e se il nemico non ha"),
        ([ATTACKING, Effect("pin", "move", values=VEHICLES)], "a ogni veicolo nemico della zona attaccata di muoversi"),
        ([Condition("meets", ("port", "near")), Effect("ground", values=("port",))], "partenze da tutti quei porti."),
        ([Condition("meets", ("weapon",)), Effect("raid", count=1)], "quell'arma (una sola: la più debole)"),
        ([Effect("strike", count=1, pick="choice")], "(a scelta del giocatore, altrimenti la più forte)"),
        ([Effect("pierce", values=("port", "airport"))], "i porti e gli aeroporti nemici"),
        ([Effect("blight", percent=100, turns=1, delayed=True)], "azzera nel turno seguente la rendita"),
        ([Effect("spawn", values=("road",))], "una strada nella sua zona"),
        ([Effect("cross", count=1, values=("sea",))], "passare e fermarsi anche in mare, per una zona al massimo"),
        ([Effect("walk", amount=1)], "non spara in quel turno"),
        ([FIGHTING, INCOME], "deve sopravvivere"),
        ([FIGHTING, Effect("plunder", amount=50)], "anche se l'unità cade"),
        (
            [Effect("plunder", amount=50), Effect("repel", when=(Condition("insolvent", number=50),))],
            "; ma se l'avversario ha in cassa meno di 50§, non incassa e invece annulla",
        ),
        (
            [replace(INCOME, when=(Condition("home"),)), replace(INCOME, when=(Condition("in_debt"),))],
            "del suo Stato, oppure se il suo Stato è in debito, l'unità frutta a fine turno 50§.",
        ),
        (
            [FROM_NORTH, Effect("immune"), Effect("bonus", "defense", 1)],
            "se è attaccata soltanto da una zona più a nord, non viene distrutta in battaglia;"
            " inoltre, se è attaccata (anche solo in parte) da una zona più a nord, ha +1 di difesa.",
        ),
        ([FROM_NORTH, Effect("immune"), Effect("tire")], "Se è attaccata soltanto da"),
    ],
)
def test_wording(parts, words):
    assert words in said(*parts)


def test_an_attack_bonus_counts_in_defence_unless_it_needs_an_attack():
    assert "anche in difesa" in said(STRONGER)
    assert "anche in difesa" not in said(ATTACKING, STRONGER)
    assert "anche in difesa" not in said(Condition("enemy", ("city",)), STRONGER)
    assert "anche in difesa" not in said(replace(STRONGER, target="side"))


def test_only_what_acts_by_itself_acts_at_the_first_chance():
    assert "prima occasione" in said(ONCE, INCOME)
    assert "prima occasione" not in said(ONCE, INCOME, on_call=True)
    assert "prima occasione" not in said(ONCE, Effect("teleport"))
    assert "prima occasione" not in said(ONCE, Effect("push_on"))


@pytest.mark.parametrize(
    ("plain", "changes"),
    [
        (Condition("attacks_from", ("sea",)), {"values": ("overland",)}),
        (Condition("many_sides"), {"values": ("opposite",)}),
        (Condition("passes", ("sea",)), {"values": ("sea", "over")}),
        (Condition("meets", ("city", "passing")), {"values": ("city", "passing", "over")}),
        (Condition("meets", ("weapon",)), {"values": ("weapon", "unguarded")}),
        (Condition("enemy", ("air_vehicle",)), {"values": ("air_vehicle", "troops")}),
        (Condition("only_enemy", ("air_vehicle",)), {"values": ("air_vehicle", "troops")}),
        (Condition("enemy_larger"), {"number": 2}),
        (Effect("spawn"), {"values": ("gifted",)}),
        (Effect("rush", values=("capital",)), {"values": ("capital", "anyhow")}),
        (Effect("support", amount=1), {"values": ("anyhow",)}),
        (Effect("support", amount=1), {"values": ("in_range",)}),
        (Effect("malus", amount=1, values=("passing",)), {"values": ("passing", "over")}),
        (Effect("malus", values=("fire",)), {"count": 1}),
        (Effect("immune"), {"values": ("anywhere",)}),
        (Effect("reflect", percent=100), {"count": 1}),
        (Effect("discount", amount=50), {"values": ("no_cdc",)}),
        (Effect("discount", amount=50), {"amount": 0, "limit": 50}),
        (Effect("blight", percent=100, turns=1), {"values": ("ceded",)}),
        (Effect("grow", "attack", 1), {"values": ("resets",)}),
        (Effect("twice"), {"pick": "choice"}),
        (Effect("seize", values=("sea_vehicle",)), {"values": ("sea_vehicle", "laden")}),
        (Effect("scorch"), {"percent": 50}),
        (Effect("secret"), {"target": "cargo"}),
    ],
)
def test_a_variant_shows(plain, changes):
    assert said(plain, INCOME) != said(replace(plain, **changes), INCOME)


def test_a_games_own_macros_need_no_context(tmp_path):
    (tmp_path / "abilities").mkdir()
    (tmp_path / "abilities/effects.j2").write_text("{% macro effect(e, rules) %}brilla{% endmacro %}")
    (tmp_path / "abilities/conditions.j2").write_text(
        "{% macro condition(c, wholly) %}piove{% endmacro %}{% macro ration(c) %}Di rado.{% endmacro %}"
    )
    program = Program((Condition("home"), Condition("chance", number=10)), (INCOME,))
    assert program_text(replace(GAME, templates=tmp_path), program) == "Se piove, l'unità brilla. Di rado."


@pytest.mark.parametrize("kind", ["every", "times"])
def test_a_ration_may_be_for_each_unit(kind):
    program = Program((Condition("meets", ("near",)), Condition(kind, ("unit",), 2)), (Effect("pin", turns=1),))
    assert "Sulla stessa unità nemica agisce" in program_text(GAME, program)
