"""What a unit does to the enemies that it meets: whom a ration remembers, and what becomes of those taken."""

from dataclasses import replace

import pytest

from pbem.world.abilities import Condition, Effect
from pbem.world.events import AbilityActed, NotBuilt
from pbem.world.orders import Produce
from pbem.world.secrecy import is_hidden
from pbem.world.units import Kind
from tests.support.arena import Arena, advance, foes, gift, heroes, invade, own

NEAR, ONCE = Condition("meets", ("near",)), Condition("times", number=1)
EACH_UNIT = Condition("times", ("unit",), 1)
KIDNAP = gift(ONCE, NEAR, Effect("abduct", count=1, turns=1))
TWO_BANDS = [heroes(), foes(3), foes(3, "E-4", name="Capi", attack=4)]


def acts_by_turn(units, ability, turns):
    totals = [len(Arena(units, turns[:n]).play(ability).acts) for n in range(len(turns) + 1)]
    return [totals[n + 1] - totals[n] for n in range(len(turns))]


@pytest.mark.parametrize("kind", ["raid", "seize", "abduct"])
@pytest.mark.parametrize("each", ["unit", "zone"])
def test_only_those_taken_are_served(kind, each):
    ability = gift(Condition("times", (each,), 1), NEAR, Effect(kind, count=1, turns=9))
    outcome = Arena(TWO_BANDS, [{}] * 4).play(ability)
    left = {unit.name: unit.count for unit in outcome.position.units_of("Bruno") if not unit.capital}
    assert left == {"Orchi": 2, "Capi": 2}


@pytest.mark.parametrize("kind", ["pin", "sap", "rout"])
def test_only_those_hindered_are_served(kind):
    ability = gift(EACH_UNIT, NEAR, Effect(kind, amount=int(kind == "sap"), count=1, turns=1))
    assert acts_by_turn([heroes(), foes(3), foes(3, name="Capi")], ability, [{}] * 3) == [1, 1, 0]


def test_only_the_opponent_struck_is_served():
    units = [heroes(), foes(3), replace(foes(3, "E-4"), owner="Cleo")]
    arena = Arena(units, [{}] * 3, lands={"E-4": {"Cleo": 100}})
    outcome = arena.play(gift(Condition("times", ("opponent",), 1), NEAR, Effect("raid", count=1)))
    assert sorted(e.victim for e in outcome.events if isinstance(e, AbilityActed)) == ["Bruno", "Cleo"]


def test_not_twice_running_on_the_same_unit():
    ability = gift(Condition("every", ("unit",), 2), NEAR, Effect("pin", count=1, turns=1))
    assert acts_by_turn([heroes(), foes(3)], ability, [{}] * 4) == [1, 0, 1, 0]
    assert acts_by_turn(TWO_BANDS, ability, [{}] * 4) == [1, 1, 1, 1]


def test_a_unit_is_the_same_in_another_zone():
    ability, turns = gift(EACH_UNIT, NEAR, Effect("raid", count=1)), [{}, invade("E-4")]
    assert acts_by_turn([heroes(), foes(3, move=2)], ability, turns) == [1, 0]


def test_two_effects_serve_the_victims_of_both():
    ability = gift(EACH_UNIT, NEAR, Effect("pin", count=3, turns=1), Effect("raid", count=1))
    assert acts_by_turn(TWO_BANDS, ability, [{}] * 2) == [2, 0]


def test_a_kill_by_an_enemy_ability_counts_as_being_destroyed():
    units = [heroes(1), replace(foes(), ability=gift(ONCE, NEAR, Effect("raid", count=1)))]
    outcome = Arena(units).play(gift(Condition("destroyed"), Effect("income", amount=70)))
    assert (outcome.count(), outcome.money() - Arena(units).play().money()) == (0, 70)


@pytest.mark.parametrize(("attack", "causes", "count"), [(5, ["name_clash"], 1), (2, [], 2)])
def test_an_abducted_unit_keeps_its_name(attack, causes, count):
    build = {"Bruno": [Produce(Kind.TROOP, 1, "Orchi", "I-9", attack=attack, move=1)]}
    outcome = Arena([heroes(), foes(1)], [{}, build]).play(KIDNAP)
    assert ([e.cause for e in outcome.events if isinstance(e, NotBuilt)], outcome.count("Orchi")) == (causes, count)


def test_a_secret_unit_comes_back_hidden():
    outcome = Arena([heroes(), replace(foes(1), ability=gift(Effect("secret")))], [{}, {}]).play(KIDNAP)
    assert [is_hidden(unit) for unit in outcome.position.units if unit.name == "Orchi"] == [True]


@pytest.mark.parametrize("turns", [1, 2])
def test_a_gifted_copy_is_born_hidden(turns):
    spawn = Effect("spawn", count=1, values=("gifted",), turns=turns, when=(Condition("early_game", number=1),))
    outcome = Arena([heroes(1)], [{}] * turns).play(gift(Effect("secret"), spawn))
    assert outcome.count() == 2
    assert all(is_hidden(unit) for unit in outcome.position.units if unit.name == "Eroi")


def test_a_passenger_does_not_shuttle():
    ship = own(Kind.SEA_VEHICLE, "C-4", move=2, transport=3)
    units = [heroes(1, "C-4"), ship]
    arena = Arena(units, [advance("B-4", "Amici", "Eroi"), advance("C-4", "Amici", "Eroi")])
    outcome = arena.play(gift(Effect("shuttle")))
    assert (outcome.acts, outcome.ending) == ([], arena.play().ending)
