"""The values that narrow or widen a condition or an effect: the same turns without one and with it."""

from dataclasses import replace

import pytest

from pbem.rules.engine import resolve_turn
from pbem.world.abilities import Condition, Effect
from pbem.world.adjustments import AbilityVerdict
from pbem.world.board import Terrain
from pbem.world.orders import Cargo, Fire, Move, Pact, Produce
from pbem.world.position_format import position_to_json
from pbem.world.units import Kind
from tests.support.arena import RULES, Arena, advance, foes, gift, heroes, invade, own, together

PLUS = Effect("bonus", "attack", 1)
ONCE = Condition("times", number=1)
FALCON = foes(1, kind=Kind.AIR_VEHICLE, name="Falco", move=2, transport=2)
AIRLIFT = invade(unit="Falco", carrying="Orchi")


def acts(arena, *parts):
    return bool(arena.play(gift(*parts)).acts)


def shelling(*guns):
    return Arena([heroes(), *guns], [{"Bruno": [Fire(gun.name, "D-4") for gun in guns]}])


@pytest.mark.parametrize("turns", [0, 2])
def test_a_gifted_copy_has_the_ability_with_its_ration_spent_and_pays_for_it(turns):
    arena = Arena([heroes(1)], [{}] * 4)
    plain, gifted = (arena.play(gift(ONCE, Effect("spawn", count=1, values=v, turns=turns))) for v in ((), ("gifted",)))
    assert [(unit.count, unit.ability.uses) for unit in gifted.position.units if unit.name == "Eroi"] == [(2, 1)]
    assert (plain.count(), plain.money() - gifted.money()) == (2, RULES.ability_price * 30 // 100)


def test_a_gifted_copy_rises_again_until_the_ration_is_over():
    arena = Arena([heroes(1), foes(1, kind=Kind.WEAPON, attack=7, range=1)], [{"Bruno": [Fire("Orchi", "D-4")]}] * 2)

    def left(times, *values):
        rebirth = Effect("spawn", count=1, values=values)
        return arena.play(gift(Condition("destroyed"), Condition("times", number=times), rebirth)).count()

    assert (left(2), left(2, "gifted"), left(1, "gifted")) == (0, 1, 0)


def test_a_gifted_copy_does_not_pay_its_parents_drawback():
    assert Arena([heroes(1)]).play(gift(Effect("spawn", count=1, values=("gifted",)), Effect("expend"))).count() == 1


SIEGE = [foes(4, "H-1", name="Predoni"), foes()]


@pytest.mark.parametrize(("values", "zone", "share"), [(("capital",), "D-4", 60), (("capital", "anyhow"), "I-1", 0)])
def test_a_unit_may_leave_an_invasion_to_rush_home(values, zone, share):
    arena = Arena([heroes(), *SIEGE], [advance() | invade("I-1", "Predoni")], lands={"H-1": {"Bruno": 100}})
    outcome = arena.play(gift(Effect("rush", values=values)))
    assert (outcome.count(zone=zone), outcome.share("I-1", "Bruno")) == (2, share)


def test_a_vehicle_rushes_with_what_it_has_carried():
    units = [heroes(1, kind=Kind.AIR_VEHICLE, move=1, transport=2), own(Kind.TROOP, count=2, attack=2), *SIEGE]
    arena = Arena(units, [advance(carrying="Amici") | invade("I-1", "Predoni")], lands={"H-1": {"Bruno": 100}})
    outcome = arena.play(gift(Effect("rush", values=("capital", "anyhow"))))
    assert (outcome.count("Amici", "I-1"), outcome.sums) == (2, [(8, 9)])


def test_cargo_at_sea_never_rushes():
    units = [heroes(1, "B-4"), own(Kind.SEA_VEHICLE, "B-4", move=1, transport=1), *SIEGE]
    arena = Arena(units, [invade("I-1", "Predoni")], lands={"H-1": {"Bruno": 100}})
    assert not acts(arena, Effect("rush", values=("capital", "anyhow")))


@pytest.mark.parametrize(("post", "helped"), [("D-4", "D-3"), ("D-3", "D-4")])
def test_support_may_come_from_a_zone_that_falls_whichever_battle_is_first(post, helped):
    raiders = {"D-4": "D-5", "D-3": "C-3"}
    units = [heroes(1, post), foes(4, raiders[post]), foes(1, raiders[helped], name="Predoni")]
    arena = Arena(units, [together(invade(post), invade(helped, "Predoni"))])
    outcomes = [arena.play(gift(Effect("support", amount=3, values=values))) for values in ((), ("anyhow",))]
    assert [(outcome.share(helped), outcome.count()) for outcome in outcomes] == [(60, 0), (100, 0)]


@pytest.mark.parametrize(("reach", "values", "defense"), [(2, (), 0), (2, ("in_range",), 4), (1, ("in_range",), 0)])
def test_a_weapon_may_support_within_its_range(reach, values, defense):
    arena = Arena([heroes(1, "D-2", Kind.WEAPON, attack=4, range=reach), foes()], [invade()])
    assert arena.play(gift(Effect("support", percent=100, values=values))).sums == [(4, defense)]


ARRIVALS = {
    "on foot": Arena([heroes(), foes()], [invade()]),
    "by truck": Arena([heroes(), foes(), replace(FALCON, kind=Kind.LAND_VEHICLE)], [AIRLIFT]),
    "by air": Arena([heroes(), foes(), FALCON], [AIRLIFT]),
    "by ship": Arena(
        [heroes(zone="C-4"), foes(2, "C-3"), replace(FALCON, kind=Kind.SEA_VEHICLE, zone="C-3")],
        [invade("C-4", "Falco", "Orchi")],
        terrain={"C-3": Terrain.COAST},
    ),
    "fire": shelling(foes(1, kind=Kind.WEAPON, attack=4, range=1)),
}


@pytest.mark.parametrize(
    "parts",
    [(Condition("attacked_from", ("overland",)), PLUS), (Effect("malus", amount=1, origins=("overland",)),)],
    ids=["condition", "effect"],
)
def test_overland_is_on_foot_or_by_land_vehicle(parts):
    assert all(arena.play().sums for arena in ARRIVALS.values())
    assert [how for how, arena in ARRIVALS.items() if acts(arena, *parts)] == ["on foot", "by truck"]


def test_an_attacker_knows_that_it_comes_overland():
    flown = Arena([heroes(), replace(FALCON, owner="Ada", zone="D-4")], [advance(unit="Falco", carrying="Eroi")])
    arenas = (Arena([heroes()], [advance()]), flown)
    assert [acts(arena, Condition("attacks_from", ("overland",)), PLUS) for arena in arenas] == [True, False]


@pytest.mark.parametrize(("origins", "holds"), [("E-4 C-4", True), ("D-3 D-5", True), ("E-4 D-5", False)])
def test_a_defender_may_ask_for_opposite_sides(origins, holds):
    bands = [foes(1, zone, name=zone) for zone in origins.split()]
    orders = together(*(invade(unit=band.name) for band in bands))
    arena = Arena([heroes(), *bands], [orders], lands={band.zone: {"Bruno": 100} for band in bands})
    assert acts(arena, Condition("many_sides"), PLUS)
    assert acts(arena, Condition("many_sides", ("opposite",)), PLUS) == holds


@pytest.mark.parametrize(("origins", "holds"), [("D-6", True), ("E-5", False), ("E-5 C-5", False)])
def test_an_attacker_must_be_one_jaw_of_the_pincer(origins, holds):
    bands = [own(Kind.TROOP, zone, name=zone, attack=1, move=1) for zone in origins.split()]
    orders = together(advance(), *(advance(unit=band.name) for band in bands))
    arena = Arena([heroes(), *bands], [orders], lands={band.zone: {"Ada": 100} for band in bands})
    arena.terrain = {"C-5": Terrain.COAST}
    assert acts(arena, Condition("many_sides", ("opposite",)), PLUS) == holds


@pytest.mark.parametrize(
    "form",
    [
        lambda *over: (Condition("passes", ("enemy_land", *over)), Effect("income", amount=10)),
        lambda *over: (Condition("meets", ("troop", "passing", *over)), Effect("raid", count=1)),
        lambda *over: (Effect("malus", amount=1, values=("passing", *over)),),
        lambda *over: (Effect("bomb", amount=1, values=("passing", *over)),),
    ],
    ids=["passes", "meets", "malus", "bomb"],
)
def test_a_unit_is_not_over_the_zone_where_it_stops(form):
    units = [heroes(1, kind=Kind.AIR_VEHICLE, move=2), own(Kind.TROOP, attack=4, move=1), foes(1)]
    stops, goes_on = (Arena(units, [together(advance(goal), advance(unit="Amici"))]) for goal in ("D-5", "D-6"))
    assert (acts(stops, *form()), acts(stops, *form("over")), acts(goes_on, *form("over"))) == (True, False, True)


@pytest.mark.parametrize(
    ("kind", "there", "holds"),
    [("weapon", 0, True), ("weapon", 1, False), ("troop", 1, True), ("troop", 2, False)],
)
def test_a_unit_is_unguarded_with_no_other_troop_beside_it(kind, there, holds):
    arena = Arena([heroes(), foes(1, kind=Kind.WEAPON, name="Cannone", attack=1), *[foes(1)] * there])
    raid = Effect("raid", count=1)
    assert acts(arena, Condition("meets", (kind, "near")), raid)
    assert acts(arena, Condition("meets", (kind, "near", "unguarded")), raid) == holds


def built_late(condition, *before, **setting):
    """Whether it acts for units that are built after these turns, and attack at once."""
    arena = Arena([foes(1, "C-3", name="Predoni"), own(Kind.DEFENSE, defense=3), foes()], list(before), **setting)
    order = Produce(Kind.TROOP, 1, "Eroi", "D-4", attack=1, move=1, ability="prova")
    verdict = AbilityVerdict("Ada", "Eroi", "approve", program=gift(condition, PLUS).program)
    orders = {"Ada": [order, Move("Eroi", "D-5")]}
    _, events = resolve_turn(arena.play().position, orders, RULES, "", [verdict])
    return any(event.type == "ability_acted" for event in events)


@pytest.mark.parametrize(
    ("values", "before", "holds"),
    [
        ((), [invade()], True),
        ((), [invade(), {}], False),
        (("last",), [invade(), {}], True),
        (("last",), [{}], False),
        (("land",), [invade("D-3", "Predoni")], True),
        (("land",), [{"Bruno": [Move("Orchi", "D-4", 1)]}], False),
    ],
)
def test_revenge_knows_what_happened_before_the_unit_was_built(values, before, holds):
    assert built_late(Condition("revenge", values), *before) == holds


@pytest.mark.parametrize(("pact", "holds"), [("alliance", True), ("truce", False)])
def test_a_betrayal_is_older_than_the_unit(pact, holds):
    betrayal = {"Cleo": [Pact("break", "alliance", "Ada")]}
    setting = {"allied": True, "lands": {"D-5": {"Cleo": 50, "Bruno": 50}}}
    assert built_late(Condition("betrayed", (pact,)), betrayal, {}, **setting) == holds


def test_an_ability_still_knows_the_foes_that_an_older_position_gave_it():
    ability = replace(gift(Condition("revenge"), PLUS), foes=("Bruno",))
    assert [bool(Arena([heroes()], [*wait, advance()]).play(ability).acts) for wait in ([], [{}])] == [True, False]


def test_a_state_with_no_past_prints_none():
    players = position_to_json(Arena([heroes()], [advance()]).play().position)["players"]
    assert [sorted({"grudges", "just_taken"} & {*player}) for player in players] == [["just_taken"], ["grudges"], []]


@pytest.mark.parametrize("kind", ["jam", "mute"])
@pytest.mark.parametrize(("count", "attack"), [(0, 6), (1, 8), (2, 7), (5, 6)])
@pytest.mark.parametrize("firing", [False, True])
def test_only_so_many_namesakes_are_jammed(kind, count, attack, firing):
    band = foes(3, kind=Kind.WEAPON, attack=2, range=1) if firing else foes(3)
    orders = {"Bruno": [Fire("Orchi", "D-4")]} if firing else invade()
    arena = Arena([heroes(), replace(band, ability=gift(PLUS))], [orders])
    assert arena.play(gift(Effect(kind, count=count))).sums == [(attack, 4)]


GUNS = (foes(1, kind=Kind.WEAPON, attack=4, range=1), foes(1, "D-6", Kind.WEAPON, "Obici", attack=6, range=2))


@pytest.mark.parametrize(("steps", "attack"), [([1], 6), ([2], 4), ([1, 2], 0)])
def test_an_effects_own_condition_says_which_guns_it_strikes(steps, attack):
    effects = [Effect("malus", when=(Condition("fired_from", number=number),)) for number in steps]
    assert shelling(*GUNS).play(gift(*effects)).sums == [(attack, 4)]


def test_a_copied_ability_strikes_only_the_guns_that_it_names():
    model = replace(GUNS[0], ability=gift(Condition("fired_from", number=2), Effect("malus")))
    assert shelling(model, GUNS[1]).play(gift(Effect("mimic"))).sums == [(4, 4)]


@pytest.mark.parametrize("kind", ["enemy", "only_enemy"])
def test_the_enemy_may_have_to_be_troops_that_a_vehicle_brings(kind):
    gun = foes(1, kind=Kind.WEAPON, name="Cannone", attack=1)
    loads = [AIRLIFT, invade(unit="Falco", carrying="Cannone"), together(invade(unit="Falco"), invade())]
    arenas = [Arena([heroes(), foes(), gun, FALCON], [orders]) for orders in loads]
    assert acts(arenas[1], Condition(kind, ("air_vehicle",)), PLUS)
    assert [acts(arena, Condition(kind, ("air_vehicle", "troops")), PLUS) for arena in arenas] == [True, False, False]


@pytest.mark.parametrize(
    "threat", [(Effect("intercept"),), (Condition("meets"), Effect("raid"))], ids=["intercept", "raid"]
)
def test_immunity_may_hold_outside_a_battle(threat):
    arena = Arena([heroes(), replace(foes(), ability=gift(*threat))], [advance()])
    assert [arena.play(gift(Effect("immune", values=values))).count() for values in ((), ("anywhere",))] == [0, 2]


def test_cargo_that_is_immune_anywhere_outlives_its_vehicle():
    flak = replace(foes(), ability=gift(Effect("intercept", values=("air_vehicle",))))
    arena = Arena([heroes(), replace(FALCON, owner="Ada", zone="D-4"), flak], [advance(unit="Falco", carrying="Eroi")])
    outcome = arena.play(gift(Effect("immune", values=("anywhere",))))
    assert (outcome.count(), outcome.count("Falco")) == (2, 0)


def test_cargo_whose_ship_was_destroyed_on_the_coast_is_not_thrown_back_afloat():
    units = [heroes(1, "B-4"), own(Kind.SEA_VEHICLE, "B-4", move=1, transport=1)]
    units += [replace(foes(2, "C-4"), ability=gift(Effect("intercept", values=("sea_vehicle",))))]
    arena = Arena(units, [advance("C-4", "Amici")], lands={"C-4": {"Bruno": 100}})
    assert arena.play(gift(Effect("immune", values=("anywhere",)))).count(zone="B-4") == 0


@pytest.mark.parametrize(
    "effect",
    [Effect("survive", target="others"), Effect("immune", target="each"), Effect("revive", count=1)],
    ids=lambda effect: effect.kind,
)
@pytest.mark.parametrize(("medics", "holds"), [(1, False), (3, True)])
def test_a_rescuer_may_need_one_of_its_own_left_standing(effect, medics, holds):
    units = [heroes(medics, attack=1, move=1), own(Kind.TROOP, count=1, attack=0, move=1)]
    units += [own(Kind.TROOP, name="Scorta", attack=2, move=1), foes(4)]
    arena = Arena(units, [together(advance(), advance(unit="Amici"), advance(unit="Scorta"))])
    assert arena.play().count() == (1 if holds else 0)
    assert acts(arena, Condition("destroyed", negated=True), effect) == holds


@pytest.mark.parametrize(("money", "number", "holds"), [(600, 0, True), (600, 2, False), (500, 2, True)])
def test_the_enemy_may_have_to_be_so_many_times_as_large(money, number, holds):
    arena = Arena([heroes()], [advance()], money=money)
    assert acts(arena, Condition("enemy_larger", ("money",), number), PLUS) == holds


@pytest.mark.parametrize("effect", [Effect("malus", values=("fire",)), Effect("reflect", percent=100)], ids=str)
def test_one_shot_is_the_strongest_single_one(effect):
    arena = shelling(replace(GUNS[0], count=3), replace(GUNS[1], count=1))
    assert [arena.play(gift(replace(effect, count=count))).sums[0][0] for count in (0, 1, 2)] == [0, 12, 8]


@pytest.mark.parametrize("ships", [1, 2])
def test_a_ship_may_be_seized_with_its_cargo(ships):
    fleet = [foes(ships, "A-5", Kind.SEA_VEHICLE, move=1, transport=2), foes(2 * ships, "A-5", name="Merce", attack=1)]
    orders = advance("A-4") | {"Bruno": [Move("Orchi", "A-4", cargo=(Cargo("Merce"),))]}
    arena = Arena([heroes(1, "B-4", Kind.SEA_VEHICLE, move=1), *fleet], [orders])
    bare, laden = (
        arena.play(gift(Condition("meets"), Effect("seize", count=1, values=("sea_vehicle", *values))))
        for values in ((), ("laden",))
    )
    prizes = [[(u.name, u.count) for u in o.position.units_of("Ada") if u.convoy] for o in (bare, laden)]
    assert prizes == [[], [("Merce", 2), ("Orchi", 1)]]
    assert (bare.money() - laden.money(), laden.count("Merce")) == (2 * 30, 2 * ships)
