"""What a few more words change in an effect."""

from dataclasses import replace

import pytest

from pbem.world.board import Terrain
from pbem.world.orders import Fire, Move, Produce
from pbem.world.units import Kind
from tests.rules.abilities.test_effects import EVEN, GUN, OVERRUN, PLANE, SHELLED, SHOT, STALEMATE, TRUCK, WIN
from tests.support.arena import Arena, advance, foes, heroes, invade, own

SHIP = heroes(1, "B-4", Kind.SEA_VEHICLE, move=1, transport=2)


def test_money_that_the_enemy_loses_goes_to_nobody():
    plain, able = EVEN.play(), EVEN.play("quando attaccano il nemico perde 50§")
    assert (able.money() - plain.money(), able.money("Bruno") - plain.money("Bruno")) == (0, -50)


def test_a_toll_may_spare_the_first_units():
    text = "chi attacca la zona mi paga 25§ per ogni unità oltre la seconda"
    assert OVERRUN.play(text).money() - OVERRUN.play().money() == 25


@pytest.mark.parametrize(("debtor", "battles"), [("", 1), ("Bruno", 0)])
def test_an_invader_that_cannot_pay_stays_out(debtor, battles):
    text = "chi attacca la zona deve pagarmi 100§, altrimenti l'attacco è annullato"
    assert len(replace(OVERRUN, debtor=debtor).play(text).sums) == battles


def test_a_unit_may_grow_with_each_enemy_destroyed():
    arena = Arena([heroes(6, attack=1, move=1), foes(2, attack=0, move=1)], [advance()])
    outcome = arena.play("per ogni truppa nemica che distruggono guadagnano per sempre 1 punto di offensiva")
    assert {unit.attack for unit in outcome.position.units if unit.name == "Eroi"} == {3}


def test_a_bonus_may_grow_with_the_odds():
    assert OVERRUN.play("+1 per ogni unità di differenza").sums == [(12, 6)]


def test_a_weapon_may_have_any_range():
    arena = Arena([GUN], [{"Ada": [Fire("Eroi", "I-9")]}])
    assert (arena.play().sums, arena.play("una volta per partita può sparare a qualsiasi distanza").sums) == (
        [],
        [(5, 5)],
    )


def test_a_malus_for_two_turns_counts_this_one():
    arena = Arena([replace(GUN, attack=1), foes(3)], [SHOT, SHOT, SHOT])
    text = "una volta per partita toglie 1 a tutte le truppe della zona colpita per 2 turni"
    assert [defence for _, defence in arena.play(text).sums] == [3, 3, 6]


@pytest.mark.parametrize(("side", "battles"), [("est", 2), ("nord", 1)])
def test_only_the_fire_from_one_side_may_be_sent_back(side, battles):
    assert (
        len(SHELLED.play(f"gli attacchi a distanza che arrivano da {side} vengono rimandati al mittente").sums)
        == battles
    )


@pytest.mark.parametrize(("guards", "arrived"), [([], 2), ([foes(1, "E-4", Kind.CITY, "Urbe", defense=0)], 0)])
def test_a_city_may_close_the_way_through_hostile_land(guards, arrived):
    text = "possono attraversare una zona nemica senza combattere, a patto che non ci siano città"
    arena = Arena([heroes(kind=Kind.SPECIAL_TROOP, attack=2, move=2), *guards], [advance("F-4")])
    assert arena.play(text).count(zone="F-4") == arrived


@pytest.mark.parametrize(("limit", "taken"), [("", 2), (", una sola zona a turno", 1)])
def test_an_aircraft_may_weaken_only_one_of_the_zones_below(limit, taken):
    units = [
        replace(PLANE, move=3),
        foes(),
        foes(zone="D-6", name="Altri"),
        own(Kind.WEAPON, count=2, attack=1, range=2),
    ]
    orders = [Move("Eroi", "D-7"), Fire("Amici", "D-5", 1), Fire("Amici", "D-6", 1)]
    sums = Arena(units, [{"Ada": orders}]).play(f"la zona sorvolata ha -1 di difesa{limit}").sums
    assert [defence for _, defence in sums].count(3) == taken


def test_a_unit_may_come_back_weaker():
    outcome = OVERRUN.play("se muoiono rinascono nella capitale, con 1 punto di offensiva in meno")
    assert [(u.zone, u.attack, u.count) for u in outcome.position.units if u.name == "Eroi II"] == [("I-1", 1, 2)]


@pytest.mark.parametrize(("first", "earned"), [(WIN, 50), (replace(WIN, turns=[invade()]), 0)])
def test_a_conquest_is_not_any_victory(first, earned):
    arena = replace(first, turns=[*first.turns, {}])
    text = "se nel turno precedente hanno conquistato una zona fruttano 50§"
    assert arena.play(text).money() - arena.play().money() == earned


def test_a_ship_may_take_anothers_cargo_beside_its_own():
    theirs = [foes(1, "C-4", Kind.SEA_VEHICLE, "Galeone", move=1, transport=1), foes(1, "C-4", attack=1)]
    ours = [replace(SHIP, zone="A-5"), own(Kind.TROOP, "A-5", attack=1)]
    turns = [{**invade("B-4", "Galeone", "Orchi"), **advance("A-4", carrying="Amici")}, advance("B-4")]
    arena = Arena(
        theirs + ours, turns, lands={"C-4": {"Bruno": 100}, "A-5": {"Ada": 100}}, terrain={"A-5": Terrain.COAST}
    )
    outcome = arena.play("se finisce nella stessa casella di una nave nemica le ruba il carico")
    aboard = {unit.name: unit.convoy for unit in outcome.position.units_of("Ada") if unit.zone == "B-4"}
    assert aboard.keys() == {"Eroi", "Amici", "Orchi"}
    assert None not in aboard.values()


def test_two_may_take_the_place_of_one():
    arena = Arena([heroes(attack=1), own(Kind.LAND_VEHICLE, move=1, transport=1)], [advance("D-3", "Amici", "Eroi")])
    text = "sui veicoli due unità occupano un solo posto"
    assert (arena.play().count(zone="D-3"), arena.play(text).count(zone="D-3")) == (0, 2)


def test_a_stand_in_for_an_airport_may_serve_one_aircraft_a_turn():
    orders = [Produce(Kind.AIR_VEHICLE, 1, name, "D-4", move=2) for name in ("Falco", "Gufo")]
    outcome = Arena([PLANE], [{"Ada": orders}]).play("vale come un aeroporto per un mio aereo alla volta")
    assert (outcome.count("Falco"), outcome.count("Gufo")) == (1, 0)


def test_a_vehicle_may_wait_in_hostile_land_for_as_long_as_its_owner_likes():
    arena = Arena([TRUCK, own(Kind.TROOP, attack=3), foes(1)], [advance(carrying="Amici"), {}, {}])
    outcome = arena.play(
        "può entrare in territorio nemico senza che sia considerata invasione, finché la truppa non scende"
    )
    assert (outcome.sums, outcome.count("Amici", "D-5")) == ([], 1)


def test_the_cargo_that_lay_in_wait_may_attack_with_more():
    arena = Arena([TRUCK, own(Kind.TROOP, attack=2), foes(1)], [advance(carrying="Amici"), {}])
    text = "entra in territorio nemico senza invaderlo. La truppa dentro esce il turno dopo e attacca con +1"
    assert arena.play(text).sums == [(3, 2)]


def test_only_a_second_use_may_cost():
    arena = replace(STALEMATE, units=[heroes(), foes(2, attack=1, move=1)], turns=[invade()])
    text = "quando sono attaccate hanno +1. Funziona una volta sola, a meno che non spenda 50§ per ricaricarle"
    twice = replace(arena, turns=[invade(), invade()])
    assert (arena.play(text).money(), twice.play(text).money()) == (arena.play().money(), twice.play().money() - 100)


def test_a_pin_may_hold_its_owners_units_too():
    arena = Arena(
        [GUN, foes(3), own(Kind.TROOP, "D-5", attack=0, move=1)], [SHOT], lands={"D-5": {"Ada": 50, "Bruno": 50}}
    )
    outcome = arena.play("le truppe della zona colpita non possono muoversi per un turno, anche le mie")
    assert {unit.name for unit in outcome.position.units if unit.hindrances} == {"Orchi", "Amici"}


def test_a_ports_yield_may_be_stolen():
    arena = Arena([SHIP, foes(1, "C-4", Kind.PORT, "Molo")], [{}])
    text = "se finisce il turno davanti a un porto nemico, il rendimento di quel porto va a me"
    plain, able = arena.play(), arena.play(text)
    assert (able.money() - plain.money(), able.money("Bruno") - plain.money("Bruno")) == (100, -100)


@pytest.mark.parametrize(("target", "attack"), [("D-5", 5), ("D-6", 3)])
def test_a_shot_may_be_weaker_only_beyond_the_usual_range(target, attack):
    arena = Arena([replace(GUN, range=1)], [{"Ada": [Fire("Eroi", target)]}])
    assert arena.play("ha +1 di gittata, ma in quel caso ha -2 di attacco").sums == [(attack, 0)]


@pytest.mark.parametrize(("city", "gain"), [("E-4", 75), ("E-5", 0)])
def test_flying_over_a_city_may_earn_money(city, gain):
    arena = Arena([replace(PLANE, move=2), foes(1, city, Kind.CITY, "Borgo")], [advance("F-4")])
    assert arena.play("quando sorvola una città nemica guadagno 75§").money() - arena.play().money() == gain
