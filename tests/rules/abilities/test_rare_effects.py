"""Effects that are built here as programs: the same turns without one and with it."""

from dataclasses import replace

import pytest

from pbem.reader.read import read_message
from pbem.world.abilities import Condition, Effect
from pbem.world.adjustments import ApproveSurrender
from pbem.world.board import Terrain
from pbem.world.events import OrderFailed
from pbem.world.orders import Directive, Fire, Move, Pact, Produce
from pbem.world.units import Kind
from tests.support.arena import RULES, Arena, advance, foes, gift, heroes, invade, own, together

ONCE = Condition("times", number=1)
SHELL = {"Bruno": [Fire("Orchi", "D-4")]}


def strengths(outcome, factor="attack"):
    return sorted((getattr(unit, factor), unit.count) for unit in outcome.position.units if unit.name == "Eroi")


def faults(outcome):
    return [event.cause for event in outcome.events if isinstance(event, OrderFailed)]


def choose(zone):
    return {"Ada": [Directive("choose", "Eroi", zone)]}


def test_only_those_that_were_spared_are_worn():
    arena = Arena([heroes(2, attack=4), foes(2, kind=Kind.WEAPON, attack=5, range=1)], [SHELL])
    assert strengths(arena.play()) == [(4, 1)]
    assert strengths(arena.play(gift(ONCE, Effect("immune"), Effect("wear", percent=50)))) == [(2, 1), (4, 1)]


@pytest.mark.parametrize(
    ("kind", "factor", "size", "left"),
    [
        (Kind.TROOP, "attack", {"amount": 1}, 2),
        (Kind.TROOP, "attack", {"limit": 1}, 1),
        (Kind.SPECIAL_TROOP, "attack", {"amount": 3}, 2),
        (Kind.DEFENSE, "defense", {"percent": 50}, 1),
    ],
)
def test_each_use_wears_a_unit_for_good(kind, factor, size, left):
    arena = Arena([heroes(1, kind=kind, **{factor: 4})], [{}] * 3)
    ability = gift(Condition("turn", ("odd",)), Effect("income", amount=10), Effect("wear", **size))
    assert strengths(arena.play(ability), factor) == [(left, 1)]


def recruit(count, zone="D-4"):
    return {"Ada": [Produce(Kind.TROOP, count, "Reclute", zone, attack=1)]}


@pytest.mark.parametrize(("limit", "saved"), [(60, 80), (10, 140), (200, 0)])
def test_a_discount_may_set_the_price(limit, saved):
    arena = Arena([heroes()], [recruit(2)])
    assert arena.play(gift(Effect("discount", limit=limit))).money() - arena.play().money() == saved


@pytest.mark.parametrize(("count", "built", "penalty"), [(0, 8, 0), (2, 7, 1), (3, 8, 0)])
def test_some_units_may_use_no_cdc(count, built, penalty):
    arena = Arena([heroes()], [together(recruit(1), recruit(7))])
    plain, outcome = arena.play(), arena.play(gift(Effect("discount", count=count, values=("no_cdc",))))
    assert (outcome.count("Reclute"), outcome.position.players["Ada"].penalty) == (built, penalty)
    assert (plain.count("Reclute"), plain.money() - outcome.money()) == (5, (built - 5) * 100)


def test_one_discount_may_spare_both_money_and_cdc():
    arena = Arena([heroes()], [recruit(6)])
    outcome = arena.play(gift(Effect("discount", percent=50, count=1, values=("no_cdc",))))
    assert (outcome.count("Reclute"), arena.play().money() - outcome.money()) == (6, 50)


@pytest.mark.parametrize(("wait", "saved"), [([], 50), ([{}], 0)])
def test_a_zone_is_just_taken_for_one_turn(wait, saved):
    arena = Arena([heroes()], [advance(), *wait, recruit(1, "D-5")])
    ability = gift(Condition("just_taken"), Effect("discount", percent=50))
    assert arena.play(ability).money() - arena.play().money() == saved


SNIPE = Effect("snipe", amount=2)


def shot(zone):
    return {"Ada": [Fire("Eroi", zone)]}


def test_a_sniper_fires_as_a_weapon_does():
    arena = Arena([heroes(4), foes(1, "D-6")], [together(shot("D-6"), advance("D-3"))])
    outcome = arena.play(gift(SNIPE))
    assert (outcome.count("Orchi"), outcome.count(zone="D-4"), outcome.share("D-6")) == (0, 4, 0)
    assert (faults(arena.play()), faults(outcome)) == (["not_a_weapon"], ["already_acted"])


def test_a_sniper_needs_its_range_and_its_conditions():
    assert faults(Arena([heroes()], [shot("D-7")]).play(gift(SNIPE))) == ["out_of_range"]
    assert faults(Arena([heroes()], [shot("D-5")] * 2).play(gift(ONCE, SNIPE))) == ["cannot_snipe"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Gli Eroi sparano su D-5", Fire),
        ("Sparo su D-5 con gli Eroi.", Fire),
        ("Faccio fuoco con gli Eroi su D-5", Fire),
        ("Gli Eroi aprono il fuoco contro D-5.", Fire),
        ("Eroi: fuoco su D-5", Fire),
        ("Attacco D-5 con gli Eroi", Move),
        ("Gli Eroi invadono D-5", Move),
    ],
)
def test_a_sniper_is_told_to_fire_in_plain_italian(text, order):
    def read(ability):
        return read_message(text, Arena([replace(heroes(), ability=ability)]).position(), "Ada", RULES)

    reading = read(gift(SNIPE))
    assert (list(reading.orders), list(reading.questions)) == ([order("Eroi", "D-5")], [])
    assert Fire("Eroi", "D-5") not in read(None).orders


def kidnap(reach="near", **details):
    return gift(ONCE, Condition("meets", (reach,)), Effect("abduct", count=1, turns=2, **details))


@pytest.mark.parametrize(("pick", "name"), [("", "Orchi"), ("strongest", "Capi")])
def test_the_abducted_come_back_as_they_were(pick, name):
    units = [heroes(), foes(1), replace(foes(1, name="Capi", attack=4), ability=gift(Effect("win_ties")))]
    outcomes = [Arena(units, [{}] * turns).play(kidnap(pick=pick)) for turns in (1, 2, 3)]
    plain = Arena(units, [{}] * 3).play()
    assert [outcome.count(name) for outcome in outcomes] == [0, 0, 1]
    assert outcomes[-1].position.units_of("Bruno") == plain.position.units_of("Bruno")
    assert (outcomes[-1].money("Bruno"), outcomes[-1].position.awaited) == (plain.money("Bruno"), ())


def test_the_abducted_whose_zone_has_fallen_come_back_to_the_nearest():
    outcome = Arena([heroes(3), foes(1)], [{}, advance(), {}]).play(kidnap())
    assert (outcome.share(), outcome.count("Orchi", "D-6")) == (100, 1)


def test_an_abducted_ship_with_no_coast_comes_back_at_sea():
    units = [heroes(zone="C-4"), foes(1, "B-4", Kind.SEA_VEHICLE, move=1)]
    arena = Arena(units, [invade("C-4"), {}, {}], terrain={"C-4": Terrain.COAST})
    assert arena.play(kidnap()).count("Orchi", "B-4") == 1


def test_the_abducted_follow_a_surrender():
    offer = {"Bruno": [Pact("propose", "surrender", "Cleo")], "Cleo": [Pact("accept", "surrender", "Bruno")]}
    turns = [{"Bruno": offer["Bruno"]}, {"Cleo": offer["Cleo"]}, {}]
    outcome = Arena([heroes(), foes(1)], turns, rulings=[ApproveSurrender("Bruno")]).play(kidnap())
    assert [unit.owner for unit in outcome.position.units if unit.name == "Orchi"] == ["Cleo"]


@pytest.mark.parametrize(("percent", "fee"), [(20, 100), (0, 0), (80, 250)])
def test_a_loan_may_cost_less(percent, fee):
    outcome = Arena([heroes()], [recruit(5)], money=0).play(gift(Effect("cheap_loan", percent=percent)))
    assert outcome.position.players["Ada"].fee == fee


OVERRUN = [heroes(1), own(Kind.FARM), foes(4)]


def test_what_the_invader_captures_may_yield_it_less_though_the_unit_fell():
    arena = Arena([*OVERRUN, foes(1, kind=Kind.FARM, name="Orto", attack=0)], [invade(), {}, {}])
    outcome = arena.play(gift(Condition("overrun"), Effect("blight", percent=50, turns=2, values=("ceded",))))
    assert (outcome.count(), arena.play().money("Bruno") - outcome.money("Bruno")) == (0, 2 * 100)


def test_a_share_of_what_is_burnt_may_come_back():
    money = [Arena(OVERRUN, [invade()]).play(gift(Effect("scorch", percent=percent))).money() for percent in (0, 50)]
    assert money[1] - money[0] == RULES.units[Kind.FARM].price // 2


@pytest.mark.parametrize(("values", "after", "attack"), [((), 0, 4), (("resets",), 0, 1), (("resets",), 1, 2)])
def test_growth_may_be_lost_to_an_attack(values, after, attack):
    arena = Arena([heroes(1, attack=1), foes(1, kind=Kind.WEAPON, attack=1, range=1)], [{}, {}, SHELL, *[{}] * after])
    assert strengths(arena.play(gift(Effect("grow", "attack", 1, values=values)))) == [(attack, 1)]


@pytest.mark.parametrize(
    ("choice", "zones"), [("E-4", ["D-5", "E-4"]), ("D-6", ["D-5"]), ("D-5", ["D-5"]), ("", ["D-5"])]
)
def test_a_second_shot_may_go_where_its_owner_says(choice, zones):
    arena = Arena([heroes(1, kind=Kind.WEAPON, attack=3, range=1)], [together(shot("D-5"), choose(choice))])
    outcome = arena.play(gift(ONCE, Effect("twice", pick="choice")))
    assert [(e.zone, e.attack) for e in outcome.events if e.type == "battle"] == [(zone, 3) for zone in zones]
    assert [unit.ability.uses for unit in outcome.position.units if unit.ability] == [len(zones) - 1]


def test_a_zone_named_in_an_earlier_turn_draws_no_second_shot():
    arena = Arena([heroes(1, kind=Kind.WEAPON, attack=3, range=1)], [choose("E-4"), shot("D-5")])
    assert len(arena.play(gift(Effect("twice", pick="choice"))).sums) == 1


ONWARD = together(advance(), choose("D-6"))


@pytest.mark.parametrize(("size", "attack"), [({}, 6), ({"amount": 1}, 3), ({"percent": 50}, 3)])
def test_a_victor_may_invade_the_next_zone(size, attack):
    outcome = Arena([heroes(3), foes(1, "D-6")], [ONWARD]).play(gift(Effect("push_on", **size)))
    assert (outcome.sums, outcome.count(zone="D-6")) == ([(6, 0), (attack, 2)], 3)
    assert (outcome.share("D-5"), outcome.share("D-6")) == (100, (attack - 2) * 20)


@pytest.mark.parametrize(
    "arena",
    [
        Arena([heroes(2)], [ONWARD]),
        Arena([heroes(3)], [advance()]),
        Arena([heroes(3)], [together(advance(), choose("E-4"))]),
        Arena([heroes(3)], [together(advance(), choose("D-4"))]),
        Arena([heroes(3)], [choose("D-6"), advance()]),
    ],
    ids=["taken in part", "no choice", "not next door", "not hostile", "an old choice"],
)
def test_when_a_victor_stays(arena):
    assert arena.play(gift(Effect("push_on"))).ending == arena.play().ending


def test_those_that_push_on_fight_alone_and_go_back_alone():
    units = [heroes(3), own(Kind.TROOP, "E-6", 3, attack=4, move=1), foes(1, "D-6", Kind.CITY, attack=0)]
    units += [foes(1, "D-6", Kind.CITY, "Rocca", attack=0)]
    arena = Arena(units, [together(ONWARD, advance("D-6", "Amici"))], lands={"E-6": {"Ada": 100}})
    outcome = arena.play(gift(Effect("push_on")))
    assert outcome.sums == [(6, 0), (12, 10), (6, 10)]
    assert (outcome.count(zone="D-5"), outcome.count("Amici", "D-6")) == (1, 3)


def test_a_vehicle_pushes_on_with_its_cargo():
    units = [heroes(1, kind=Kind.AIR_VEHICLE, move=1, transport=2), own(Kind.TROOP, count=2, attack=4)]
    outcome = Arena(units, [together(advance(carrying="Amici"), choose("D-6"))]).play(gift(Effect("push_on", amount=1)))
    assert (outcome.sums, outcome.count("Amici", "D-6")) == ([(8, 0), (6, 0)], 2)
