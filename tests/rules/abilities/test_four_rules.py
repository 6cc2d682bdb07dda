"""The four rules of the rulebook's appendix, whatever the ability and its figures."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.reader.abilities.flags import ability_flags
from pbem.rules.prices import unit_price
from pbem.world.abilities import Ability, Condition, Effect, Program
from pbem.world.board import Terrain
from pbem.world.events import AbilityActed, Battle, Moved
from pbem.world.orders import Produce
from pbem.world.units import FACTORS, Kind
from tests.rules.abilities.test_conditions import CASES
from tests.support.arena import RULES, Arena, advance, foes, heroes, invade, own

quick = settings(max_examples=60)
FIGHTING = (Kind.TROOP, Kind.SPECIAL_TROOP, Kind.WEAPON, Kind.DEFENSE)
TRAVELLING = (Kind.TROOP, Kind.SPECIAL_TROOP, Kind.LAND_VEHICLE, Kind.AIR_VEHICLE)
SIZES = st.one_of(
    st.fixed_dictionaries({"amount": st.integers(1, 9)}), st.fixed_dictionaries({"percent": st.integers(1, 300)})
)


def approved(*effects, conditions=()):
    return Ability("prova", "approved", Program(tuple(conditions), effects))


def flags(ability, unit):
    order = Produce(unit.kind, unit.count, unit.name, unit.zone, **{f: getattr(unit, f) or None for f in FACTORS})
    return {flag.kind for flag in ability_flags(ability.program, order, RULES, Arena([]).position(), "Ada")}


def maximum(kind, factor):
    return RULES.units[kind].factors[factor].maximum


def within_limits(kind, factor):
    rule = RULES.units[kind].factors[factor]
    return st.integers(rule.free, rule.maximum)


@quick
@given(
    st.lists(
        st.sampled_from(["attacking", "fighting", "enemy_land", "moved", "turn", "outnumbered", "chance"]),
        max_size=3,
        unique=True,
    ),
    st.integers(1, 100),
)
def test_rule_1_an_ability_that_acts_in_every_attack_is_flagged(kinds, odds):
    details = {"turn": {"values": ("odd",)}, "chance": {"number": odds}}
    ability = approved(Effect("bonus", "attack", 1), conditions=[Condition(k, **details.get(k, {})) for k in kinds])
    attacks = [Arena([heroes(), foes(1 + n % 4)], [advance()], number=1 + n // 4, seed=str(n)) for n in range(24)]
    if all(arena.play(ability).acts for arena in attacks):
        assert "always" in flags(ability, heroes())
    elif "chance" not in kinds:
        assert "always" not in flags(ability, heroes())


def test_rule_1_most_conditions_are_real_ones():
    def is_flagged(text, arena):
        return "always" in flags(arena.ability(text), next(unit for unit in arena.units if unit.name == "Eroi"))

    flagged = {kind for kind, (text, met, _) in CASES.items() if is_flagged(text, met)}
    assert flagged == {"attacking", "firing", "enemy_land", "paid"}


@quick
@given(st.data(), st.sampled_from(FIGHTING), SIZES, st.lists(SIZES, max_size=2))
def test_rule_2_only_a_weapon_fights_past_its_maximum_and_then_it_is_flagged(data, kind, size, gifts):
    factor = "defense" if kind is Kind.DEFENSE else "attack"
    unit = heroes(2, kind=kind, **{factor: data.draw(within_limits(kind, factor))})
    ability = approved(Effect("bonus", "defense", **size))
    givers = [
        replace(
            own(Kind.TROOP, name=f"Tamburi {n}"), ability=approved(Effect("bonus", "defense", target="others", **gift))
        )
        for n, gift in enumerate(gifts)
    ]
    (battle,) = [e for e in Arena([unit, *givers, foes()], [invade()]).play(ability).events if isinstance(e, Battle)]
    (each,) = [line.total / 2 for line in battle.defenders if line.units.name == "Eroi"]
    if each > maximum(kind, factor):
        assert kind is Kind.WEAPON
        assert any("weapon_over_maximum" in flags(u.ability or ability, u) for u in (unit, *givers))


@quick
@given(st.data(), st.sampled_from(TRAVELLING), SIZES, st.integers(1, 5))
def test_rule_2_no_unit_travels_past_its_maximum(data, kind, size, steps):
    move = data.draw(within_limits(kind, "move"))
    arena = Arena([heroes(1, "G-2", kind, move=move)], [advance(f"G-{2 + steps}")])
    arrived = arena.play(approved(Effect("bonus", "move", **size))).count(zone=f"G-{2 + steps}") == 1
    boosted = move + size.get("amount", 0) + move * size.get("percent", 0) // 100
    assert arrived == (steps <= min(boosted, maximum(kind, "move")))


@quick
@given(st.data(), st.sampled_from([Kind.LAND_VEHICLE, Kind.AIR_VEHICLE]), SIZES, st.integers(1, 5))
def test_rule_2_no_vehicle_carries_past_its_maximum(data, kind, size, load):
    vehicle = heroes(1, kind=kind, move=1, transport=data.draw(within_limits(kind, "transport")))
    arena = Arena([vehicle, own(Kind.TROOP, count=load)], [advance("D-3", carrying="Amici")])
    moves = [e for e in arena.play(approved(Effect("bonus", "transport", **size))).events if isinstance(e, Moved)]
    assert not moves or load <= maximum(kind, "transport")


@quick
@given(st.sampled_from(FIGHTING), SIZES, st.integers(0, 9), st.sampled_from([(), ("resets",)]))
def test_rule_2_neither_growth_nor_offspring_pass_a_maximum(kind, size, asked, values):
    factor = "defense" if kind is Kind.DEFENSE else "attack"
    ability = approved(
        Effect("grow", factor, values=values, **size), Effect("spawn", count=1, factors=((factor, asked),))
    )
    units = Arena([heroes(1, kind=kind, **{factor: 2})], [{}] * 4).play(ability).position.units
    assert max(getattr(unit, factor) for unit in units if unit.kind is kind) <= maximum(kind, factor)


@quick
@given(
    st.sampled_from(["spawn", "revive", "capture"]),
    st.sampled_from([(), ("gifted",), ("troop",), ("special_troop",), ("weapon",), ("air_vehicle",), ("city",)]),
    st.one_of(
        st.fixed_dictionaries({"percent": st.integers(0, 100)}), st.fixed_dictionaries({"amount": st.integers(0, 200)})
    ),
    st.integers(1, 3),
    st.integers(-400, 1000),
)
def test_rule_3_new_units_cost_at_least_the_floor_and_are_never_on_credit(kind, values, price, count, money):
    arena = Arena([heroes(8), foes(4)], [advance()], money=money)
    ability = approved(Effect(kind, count=count, values=values, **price))
    outcome, plain = arena.play(ability), arena.play()
    made = [event.made for event in outcome.events if isinstance(event, AbilityActed)]
    worth, paid = sum(unit.count * unit_price(unit, RULES) for unit in made), plain.money() - outcome.money()
    pieces = [sum(unit.count for unit in o.position.units) for o in (outcome, plain)]
    assert pieces[0] - pieces[1] == sum(unit.count for unit in made)
    assert paid * 100 >= worth * RULES.abilities.new_unit_percent
    assert not made or outcome.money() >= 0
    if price.get("amount", 0) * (pieces[0] - pieces[1]) + worth * price.get("percent", 0) / 100 + count <= paid:
        assert "cheap_units" in flags(ability, heroes(8))


@quick
@given(
    SIZES | st.fixed_dictionaries({"limit": st.integers(1, 150)}), st.sampled_from([(), ("no_cdc",)]), st.integers(1, 3)
)
def test_rule_3_a_discount_leaves_the_floor_to_pay_and_rule_4_two_give_what_one_does(size, values, bearers):
    size = {name: value * (40 if name == "amount" else 1) for name, value in size.items()}
    order = {"Ada": [Produce(Kind.TROOP, 2, "Reclute", "D-4", attack=1)]}
    ability = approved(Effect("discount", values=values, **size))
    paid = [Arena([heroes()]).play().money() - Arena([heroes(n)], [order]).play(ability).money() for n in (1, bearers)]
    assert paid[0] == paid[1] >= 2 * RULES.abilities.new_unit_percent


@quick
@given(st.integers(0, 100), st.integers(1, 3), st.integers(0, 3), st.integers(0, 600))
def test_rule_3_a_ship_and_its_cargo_each_cost_the_floor(percent, ships, load, money):
    fleet = foes(ships, "A-5", Kind.SEA_VEHICLE, move=1, transport=2)
    cargo = [foes(min(load, 2 * ships), "A-5", name="Merce", attack=1)] if load else []
    units = [heroes(1, "A-4", Kind.SEA_VEHICLE, move=1), fleet, *cargo]
    arena = Arena(units, money=money, terrain={"A-5": Terrain.SEA})
    seize = Effect("seize", count=2, percent=percent, values=("sea_vehicle", "laden"))
    outcome, plain = arena.play(approved(seize, conditions=[Condition("meets", ("near",))])), arena.play()
    acts = [event for event in outcome.events if isinstance(event, AbilityActed)]
    floor = RULES.abilities.new_unit_percent
    assert all(act.cost * 100 >= act.made.count * unit_price(act.made, RULES) * floor for act in acts)
    assert sum(act.cost for act in acts) <= money
    assert [outcome.count(name) for name in ("Orchi", "Merce")] == [plain.count(name) for name in ("Orchi", "Merce")]


SERVICES = {
    "no CDC": lambda n: Effect("discount", count=n, values=("no_cdc",)),
    "cheap loan": lambda n: Effect("cheap_loan", percent=40 - 10 * n),
    "support under attack": lambda n: Effect("support", amount=n, values=("anyhow",)),
    "abduction": lambda n: Effect("abduct", count=n, turns=2),
}


@quick
@given(st.sampled_from(sorted(SERVICES)), st.lists(st.integers(1, 3), min_size=2, max_size=3))
def test_rule_4_many_services_give_what_the_best_gives_alone(name, sizes):
    def ending(sizes):
        meets = [Condition("meets", ("near",))] if name == "abduction" else []
        abilities = [size and approved(SERVICES[name](size), conditions=meets) for size in sizes]
        units = [replace(own(Kind.TROOP, name=f"Banda {n}"), ability=ability) for n, ability in enumerate(abilities)]
        orders = invade("D-3", "Predoni") | {"Ada": [Produce(Kind.TROOP, 8, "Reclute", "D-4", attack=1)]}
        outcome = Arena([*units, foes(4), foes(1, "C-3", name="Predoni")], [orders], money=0).play()
        return outcome.sums, outcome.position.players, outcome.count("Orchi"), outcome.count("Reclute")

    alone = [size if index == sizes.index(max(sizes)) else None for index, size in enumerate(sizes)]
    assert ending(sizes) == ending(alone) != ending([None] * len(sizes))


@pytest.mark.parametrize("effect", [Effect("sap", amount=1, turns=1), Effect("blight", percent=50, turns=2)], ids=str)
def test_rule_4_hindrances_do_not_add_up(effect):
    def ending(second):
        band = replace(own(Kind.TROOP, name="Banda", attack=0, move=1), ability=second)
        farm = foes(1, kind=Kind.FARM, name="Orto", attack=0)
        turns = [{"Ada": advance()["Ada"] + advance(unit="Banda")["Ada"]}, advance()]
        outcome = Arena([heroes(), band, foes(), farm], turns).play(approved(effect))
        return outcome.sums, outcome.money("Bruno")

    assert ending(approved(effect)) == ending(None)


SHARED = {
    "side bonus": lambda n: Effect("bonus", "attack", n, target="side"),
    "bonus to each": lambda n: Effect("bonus", "attack", n, target="each", values=("weapon",)),
    "malus": lambda n: Effect("malus", "defense", n, target="side"),
    "pierce": lambda n: Effect("pierce", amount=n, target="side"),
    "strike": lambda n: Effect("strike", count=n),
    "ambush": lambda n: Effect("ambush", count=n),
    "more land": lambda n: Effect("more_land", amount=n),
    "plunder": lambda n: Effect("plunder", amount=n),
    "plunder for each": lambda n: Effect("plunder", amount=n, per="enemy"),
    "income": lambda n: Effect("income", amount=n),
    "spawn": lambda n: Effect("spawn", count=n, values=("weapon",), name="Nuove"),
}


@settings(max_examples=120)
@given(
    st.sampled_from(sorted(SHARED)), st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3)), min_size=1, max_size=3)
)
def test_rule_4_many_abilities_give_what_the_best_gives_alone(name, bearers):
    def ending(sizes):
        units = [
            replace(
                own(Kind.TROOP, count=count, name=f"Banda {n}", attack=3, move=1),
                ability=size and approved(SHARED[name](size)),
            )
            for n, (size, count) in enumerate(sizes)
        ]
        guns = own(Kind.WEAPON, "D-5", 4, "Armi", attack=2)
        orders = {"Ada": [order for unit in units for order in advance(unit=unit.name)["Ada"]]}
        one_short = sum(unit.count * unit.attack for unit in (*units, guns)) - 1
        outcome = Arena([*units, guns, foes(one_short, attack=1)], [orders]).play()
        return outcome.sums, outcome.position.players, outcome.count("Orchi"), outcome.count("Nuove")

    best = max(range(len(bearers)), key=lambda index: bearers[index][0])
    alone = [(size if index == best else None, count) for index, (size, count) in enumerate(bearers)]
    assert ending(bearers) == ending(alone) != ending([(None, count) for _, count in bearers])
