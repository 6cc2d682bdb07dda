"""Effects reach the units that their text names, and no others."""

import pytest

from pbem.world.board import Terrain
from pbem.world.orders import Cargo, Directive, Fire, Move, Produce
from pbem.world.units import Kind
from tests.support.arena import Arena, advance, foes, heroes, own, together

PIRATES = heroes(1, "B-4", Kind.SEA_VEHICLE, move=1)
FREIGHTER = foes(1, "A-5", Kind.SEA_VEHICLE, move=1, transport=1)


@pytest.mark.parametrize(
    ("ship", "load", "owner"),
    [
        ("senza truppe a bordo", {"kind": Kind.WEAPON, "attack": 1}, "Ada"),
        ("senza truppe a bordo", {"kind": Kind.TROOP, "attack": 1}, "Bruno"),
        ("vuota", {"kind": Kind.WEAPON, "attack": 1}, "Bruno"),
    ],
)
def test_a_ship_with_no_troops_may_have_other_cargo(ship, load, owner):
    orders = advance("A-4") | {"Bruno": [Move("Orchi", "A-4", cargo=(Cargo("Merce"),))]}
    arena = Arena([PIRATES, FREIGHTER, foes(1, "A-5", name="Merce", **load)], [orders])
    units = arena.play(f"se incontra una nave nemica {ship} la cattura").position.units
    assert [unit.owner for unit in units if unit.name == "Orchi"] == [owner]


def test_sabotage_of_one_yard_leaves_the_others_open():
    yards = [foes(1, kind=Kind.AIRPORT, name=name, attack=0) for name in ("Pista", "Scalo")]
    text = "possono sabotare un aeroporto confinante: per un turno da lì non parte nessun veicolo"
    units = Arena([heroes(), *yards]).play(text).position.units
    assert [unit.name for unit in units if unit.hindrances] == ["Pista"]


@pytest.mark.parametrize(("who", "attack"), [("truppe", 4), ("unità", 3)])
def test_a_malus_to_landing_troops_spares_the_weapons(who, attack):
    plane = foes(1, kind=Kind.AIR_VEHICLE, name="Falco", move=1, transport=2)
    gun = foes(1, kind=Kind.WEAPON, name="Cannone", attack=3)
    raid = {"Bruno": [Move("Falco", "D-4", cargo=(Cargo("Orchi"), Cargo("Cannone")))]}
    arena = Arena([heroes(), plane, foes(1), gun], [raid])
    text = f"le {who} che arrivano qui a bordo di un veicolo d'aria hanno -1 di offensiva ciascuna"
    assert (arena.play().sums, arena.play(text).sums) == ([(5, 4)], [(attack, 4)])


@pytest.mark.parametrize("deed", ["dimezzano", "rimandano al mittente metà della potenza di"])
def test_what_is_done_to_far_guns_is_not_done_to_near_ones(deed):
    near = foes(1, kind=Kind.WEAPON, attack=4, range=1)
    far = foes(1, "D-6", Kind.WEAPON, "Obici", attack=6, range=2)
    arena = Arena([heroes(), near, far], [{"Bruno": [Fire("Orchi", "D-4"), Fire("Obici", "D-4")]}])
    assert arena.play(f"{deed} tutti gli attacchi sferrati da 2 zone di distanza").sums[0] == (4 + 3, 4)


def test_a_whole_turn_at_sea_begins_at_sea():
    text = "se passa un turno intero in mare mi frutta 50§"
    leaving = Arena([heroes(1, "C-4", Kind.SEA_VEHICLE, move=1)], [advance("B-4")])
    sailing = Arena([PIRATES], [advance("A-4")])
    assert [arena.play(text).money() - arena.play().money() for arena in (leaving, sailing)] == [0, 50]


@pytest.mark.parametrize(("orders", "saved"), [({}, 50), (advance("D-3"), 0)])
def test_a_unit_that_is_ordered_away_does_not_stand_still_for_a_production(orders, saved):
    arena = Arena([heroes()], [together({"Ada": [Produce(Kind.TROOP, 1, "Reclute", "D-4", attack=1)]}, orders)])
    text = "se non si muovono, le truppe costruite nella loro zona costano 50§ in meno"
    assert arena.play(text).money() - arena.play().money() == saved


@pytest.mark.parametrize(("shot", "left"), [(3, 2), (6, 4), (5, 4)])
def test_a_third_is_a_true_third(shot, left):
    arena = Arena([heroes(), foes(1, kind=Kind.WEAPON, attack=shot, range=1)], [{"Bruno": [Fire("Orchi", "D-4")]}])
    assert arena.play("rimanda al mittente un terzo della potenza degli attacchi a distanza").sums[0][0] == left


@pytest.mark.parametrize(("ground", "zone"), [(Terrain.DESERT, "F-6"), (Terrain.BASE, "D-4")])
def test_nobody_is_teleported_onto_a_base(ground, zone):
    arena = Arena([heroes(1)], [advance("F-6")], terrain={"F-6": ground})
    assert (
        arena.play("una volta per partita possono teletrasportarsi in qualsiasi zona del pianeta").count(zone=zone) == 1
    )


@pytest.mark.parametrize(("second", "shots"), [("D-6", 2), ("F-6", 1)])
def test_a_split_may_need_both_zones_to_be_one_enemys(second, shots):
    orders = {"Ada": [Fire("Eroi", "D-5"), Directive("choose", "Eroi", second)]}
    arena = Arena([heroes(1, kind=Kind.WEAPON, attack=4, range=4)], [orders], lands={"F-6": {"Cleo": 100}})
    assert len(arena.play("può dividere la sua potenza fra due zone, se sono dello stesso nemico").sums) == shots


def test_what_is_done_to_guns_of_one_range_spares_the_others():
    guns = [foes(1, kind=Kind.WEAPON, name=name, attack=4, range=reach) for name, reach in (("Orchi", 2), ("Archi", 1))]
    arena = Arena([heroes(), *guns], [{"Bruno": [Fire("Orchi", "D-4"), Fire("Archi", "D-4")]}])
    text = "se è colpita da un'arma con gittata 2, metà del danno torna indietro"
    assert arena.play(text).sums[0][0] == 2 + 4


@pytest.mark.parametrize(
    ("mate", "orders", "count"), [("D-4", {}, 3), ("D-3", {"Ada": [Move("Eroi", "D-4", 1, "D-3")]}, 2)]
)
def test_a_pair_that_must_keep_still_is_not_made_by_a_newcomer(mate, orders, count):
    arena = Arena([heroes(1), heroes(1, mate)], [orders])
    assert arena.play("se due Eroi restano fermi nella stessa zona ne nasce un terzo").count() == count


@pytest.mark.parametrize(("only", "defence"), [("", 6), ("solo ", 4)])
def test_an_attack_only_from_the_north_has_nobody_from_elsewhere(only, defence):
    orders = {"Bruno": [Move("Orchi", "D-4"), Move("Goblin", "D-4")]}
    arena = Arena([heroes(2), foes(1, "E-4"), foes(1, name="Goblin")], [orders])
    assert arena.play(f"se sono attaccati {only}da nord hanno +1").sums[0][1] == defence


@pytest.mark.parametrize(("who", "shots"), [("di mare", 1), ("di terra", 0)])
def test_a_weapon_that_fires_from_a_ship_fires_from_no_truck(who, shots):
    kind, start, goal = (Kind.SEA_VEHICLE, "C-4", "B-4") if who == "di mare" else (Kind.LAND_VEHICLE, "C-4", "D-4")
    units = [heroes(1, start, Kind.WEAPON, attack=3, range=4), own(kind, start, name="Mezzo", move=1, transport=1)]
    arena = Arena(units, [{"Ada": [Move("Mezzo", goal, cargo=(Cargo("Eroi"),)), Fire("Eroi", "D-5")]}])
    assert len(arena.play("può sparare anche mentre è a bordo di una nave").sums) == shots
