"""Who ends a turn hidden, and which events the others are then told."""

from dataclasses import replace
from random import Random

import pytest

from pbem.reports.views.secret_events import events_without_secrets
from pbem.rules.abilities.secrets import whereabouts
from pbem.rules.abilities.verdicts import approved
from pbem.rules.engine import resolve_turn
from pbem.rules.forecast import forecast
from pbem.world.abilities import Condition, Effect, Program
from pbem.world.board import Terrain
from pbem.world.events import Battle, Moved
from pbem.world.orders import Directive, Fire, Move, Scrap
from pbem.world.secrecy import position_seen_by
from pbem.world.units import STRUCTURES, Kind, merged
from tests.support.arena import RULES, Arena, advance, foes, heroes, invade, own
from tests.support.bots import bot_orders
from tests.support.skirmish import small_world

SHIP = heroes(1, "C-4", Kind.SEA_VEHICLE, move=2, transport=2)
TRUCK = heroes(1, kind=Kind.LAND_VEHICLE, move=1, transport=2)
PLANE = heroes(1, kind=Kind.AIR_VEHICLE, move=3, transport=2)
GUNS = heroes(2, kind=Kind.WEAPON, attack=2, range=1)
ENEMY_SHIP = foes(1, "B-4", Kind.SEA_VEHICLE, "Galea", move=1)
SAIL = advance("B-4", carrying="Amici")
DRIVE = advance("D-3", carrying="Amici")


def secret(*conditions, target="self", also=()):
    return approved("è invisibile", Program(conditions, (Effect("secret", target=target), *also)))


SELF, CARGO = secret(), secret(target="cargo")


def friends(zone="D-4", count=2):
    return own(Kind.TROOP, zone, count, attack=1, move=1)


def seen(outcome, viewer="Bruno"):
    units = position_seen_by(outcome.position, viewer).units_of("Ada")
    return {(unit.name, unit.zone): unit.count for unit in units if unit.kind is not Kind.CITY}


def told(outcome):
    """Of a single turn."""
    return [e for e in events_without_secrets(outcome.events, outcome.position, {"Ada"}) if e.type != "accounts"]


def test_secret():
    arena = Arena([heroes()], [advance("D-3")], allied=True)
    plain, able = arena.play(), arena.play(SELF)
    assert (seen(plain), [event.type for event in told(plain)]) == ({("Eroi", "D-3"): 2}, ["moved"])
    assert (seen(able), seen(able, "Cleo"), seen(able, None), told(able)) == ({}, {}, {}, [])
    assert (seen(able, "Ada"), able.acts) == (seen(plain), [("secret", 2)])


def test_with_no_secrets_the_position_is_not_even_copied():
    position = Arena([heroes()]).play().position
    assert position_seen_by(position, "Bruno") is position


@pytest.mark.parametrize(
    "arena",
    [
        Arena([heroes(3), foes()], [advance()]),
        Arena([heroes(), foes()], [advance()]),
        Arena([heroes()], [advance()]),
        Arena([heroes(), foes()], [{}, invade()]),
        Arena([heroes(zone="D-3")], [advance("D-2")]),
        Arena([GUNS, foes()], [{"Ada": [Fire("Eroi", "D-5")]}]),
        Arena([SHIP, friends("C-4"), ENEMY_SHIP], [SAIL]),
        Arena([PLANE, friends()], [advance(carrying="Amici")]),
    ],
    ids=["wins", "is repelled", "walks in", "defends", "claims", "fires", "meets a ship", "unloads"],
)
def test_what_gives_it_away(arena):
    assert seen(arena.play(SELF)) == seen(arena.play()) != {}
    last = replace(arena, turns=arena.turns[-1:])
    assert [event.type for event in told(last.play(SELF))] == [event.type for event in told(last.play())]


def test_it_vanishes_again_after_the_battle():
    assert seen(Arena([heroes(4), foes(1)], [advance(), {}]).play(SELF)) == {}


@pytest.mark.parametrize("target", ["D-5", "E-4"])
def test_namesakes_that_keep_out_of_the_battle_stay_hidden(target):
    orders = [Move("Eroi", target, 2), Move("Eroi", "D-3", 1)]
    outcome = Arena([heroes(4), foes()], [{"Ada": orders}]).play(SELF)
    assert sum(seen(outcome).values()) == outcome.count() - 2
    assert [event.path[-1] for event in told(outcome) if isinstance(event, Moved)] == [target]


def test_a_weapon_that_fires_does_not_show_its_namesake():
    assert seen(Arena([GUNS, foes()], [{"Ada": [Fire("Eroi", "D-5", 1)]}]).play(SELF)) == {("Eroi", "D-4"): 1}


def test_one_that_helps_a_battle_next_door_is_shown():
    arena = Arena([heroes(zone="C-4"), friends(), foes()], [invade()])
    assert ("Eroi", "C-4") in seen(arena.play(secret(also=[Effect("support", amount=1)])))


@pytest.mark.parametrize(
    ("condition", "hidden"),
    [
        (Condition("turn", ("odd",)), [True, False, True, False]),
        (Condition("every", number=3), [True, False, False, True]),
        (Condition("times", number=2), [True, True, False, False]),
    ],
)
def test_conditions(condition, hidden):
    assert [not seen(Arena([heroes()], [{}] * turns).play(secret(condition))) for turns in (1, 2, 3, 4)] == hidden


def test_only_while_it_is_empty():
    ability, units = secret(Condition("laden", negated=True)), [SHIP, friends("C-4")]
    assert seen(Arena(units, [advance("B-4")]).play(ability)) == {("Amici", "C-4"): 2}
    assert seen(Arena(units, [SAIL]).play(ability)) == {("Eroi", "B-4"): 1, ("Amici", "B-4"): 2}


def test_a_fee_is_paid_and_a_held_ability_hides_nothing():
    paid = secret(Condition("paid", number=10))
    assert Arena([heroes()]).play(paid).money() == Arena([heroes()]).play().money() - 20
    assert seen(Arena([heroes()], [{}, {"Ada": [Directive("hold", "Eroi")]}]).play(SELF))


def test_a_hidden_ship_hides_its_cargo_and_not_their_namesakes_ashore():
    orders = [*SAIL["Ada"], Move("Amici", "D-3", origin="D-4")]
    arena = Arena([SHIP, friends("C-4"), friends(count=3)], [{"Ada": orders}])
    assert seen(replace(arena, turns=[*arena.turns, {}]).play(SELF)) == {("Amici", "D-3"): 3}
    assert [event.path for event in told(arena.play(SELF))] == [("D-4", "D-3")]


@pytest.mark.parametrize("ability", [CARGO, secret(Condition("times", number=1), target="cargo")])
def test_a_ship_with_secret_cargo_looks_like_an_empty_one(ability):
    laden = Arena([SHIP, friends("C-4"), ENEMY_SHIP], [SAIL]).play(ability)
    empty = Arena([SHIP, ENEMY_SHIP], [advance("B-4")]).play(ability)
    assert position_seen_by(laden.position, "Bruno").units == empty.position.units
    assert told(laden) == told(empty)


def test_secret_cargo_is_shown_in_hostile_land():
    arena = Arena([TRUCK, friends()], [advance(carrying="Amici")])
    assert seen(arena.play(CARGO)) == seen(arena.play())
    assert told(arena.play(CARGO))[0].cargo == (friends(),)


@pytest.mark.parametrize("ability", [CARGO, secret(Condition("laden"), target="cargo")])
@pytest.mark.parametrize(
    ("then", "in_sight"),
    [
        ({}, {("Eroi", "D-3"): 1}),
        (advance("D-4"), {("Eroi", "D-4"): 1, ("Amici", "D-3"): 2}),
        (advance("D-4", "Amici", count=1), {("Eroi", "D-3"): 1, ("Amici", "D-4"): 1}),
    ],
)
def test_on_land_cargo_is_hidden_until_it_parts_from_its_vehicle(ability, then, in_sight):
    assert seen(Arena([TRUCK, friends()], [DRIVE, {}, then]).play(ability)) == in_sight


def test_a_vehicle_hides_no_more_than_it_holds():
    turns = [DRIVE, {"Ada": [Scrap("Eroi", 1)]}]
    arena = Arena([replace(TRUCK, count=2), friends(count=4)], turns)
    assert seen(arena.play(CARGO)) == {("Eroi", "D-3"): 1, ("Amici", "D-3"): 2}


def test_a_hidden_passenger_hides_only_itself():
    ship = replace(SHIP, name="Nave", transport=4)
    sail = advance("B-4", "Nave", "Eroi")["Ada"][0]
    orders = [replace(sail, cargo=sail.cargo + SAIL["Ada"][0].cargo)]
    outcome = Arena([ship, heroes(zone="C-4"), friends("C-4")], [{"Ada": orders}]).play(SELF)
    assert seen(outcome) == {("Nave", "B-4"): 1, ("Amici", "B-4"): 2}
    assert "Eroi" not in repr(told(outcome))


@pytest.mark.parametrize(
    ("ability", "orders"),
    [
        (SELF, [Move("Eroi", "A-1")]),
        (SELF, [Move("Eroj", "D-3")]),
        (secret(Condition("chance", number=100)), [Move("Eroi", "D-3")]),
        (secret(also=[Effect("bonus", "move", 1)]), [Move("Eroi", "D-2")]),
        (secret(also=[Effect("income", amount=10)]), []),
    ],
    ids=["too far", "misnamed", "a draw", "a longer move", "income"],
)
def test_no_other_event_gives_it_away(ability, orders):
    outcome = Arena([replace(PLANE, move=1)], [{"Ada": orders}], lands={"D-2": {"Ada": 100}}).play(ability)
    assert [event for event in told(outcome) if event.type != "penalty_set"] == []


def test_the_ability_of_a_unit_in_sight_does_not_tell_where_it_sent_one():
    spur = Effect("bonus", "move", 1, target="others")
    officer = replace(friends(count=1), ability=approved("sprona", Program((), (spur,))))
    outcome = Arena([replace(PLANE, move=1), officer], [advance("D-2")], lands={"D-2": {"Ada": 100}}).play(SELF)
    assert (outcome.count("Eroi", "D-2"), told(outcome)) == (1, [])


def test_what_is_scrapped_or_drowned_while_hidden_is_not_told():
    scrapped = Arena([heroes()], [{}, {"Ada": [Scrap("Eroi")]}]).play(SELF)
    drowned = Arena([heroes(zone="F-1")], terrain={"F-1": Terrain.CRATER}).play(SELF)
    for outcome in (scrapped, drowned):
        assert outcome.count() == 0
        assert "Eroi" not in repr(told(outcome))


@pytest.mark.parametrize("seed", range(12))
def test_in_random_games_being_hidden_changes_no_outcome_and_nothing_hidden_is_told(seed):
    def unmarked(position, **more):
        return replace(position, units=merged(replace(unit, hindrances=(), **more) for unit in position.units))

    def gifted(unit):
        if unit.kind in STRUCTURES or unit.ability or len(unit.name) % 3 == 0:
            return unit
        return replace(unit, ability=CARGO if unit.transport and seed % 2 else SELF)

    dice, ever_hidden = Random(seed), False
    position = small_world(dice)
    while position.turn <= 15 and position.winners is None:
        before = replace(position, units=merged(map(gifted, position.units)))
        orders = bot_orders(before, RULES, dice, 0.05)
        position, events = resolve_turn(before, orders, RULES, "seed")
        in_the_open = resolve_turn(unmarked(before), orders, RULES, "seed").position
        assert unmarked(in_the_open, convoy=None) == unmarked(position, convoy=None)
        public = position_seen_by(position, None)
        in_sight = {whereabouts(unit) for unit in public.units}
        hidden = {whereabouts(unit) for unit in position.units} - in_sight
        ever_hidden |= bool(hidden)
        for event in events_without_secrets(events, position, position.players):
            if isinstance(event, Moved):
                assert hidden.isdisjoint(whereabouts(unit, event.path[-1]) for unit in (*event.units, *event.cargo))
            elif isinstance(event, Battle):
                assert hidden.isdisjoint(whereabouts(force.units) for force in event.defenders)
        forecast(public, next(iter(position.players)), [], RULES)
    assert ever_hidden
