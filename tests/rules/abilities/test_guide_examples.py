"""The player's guide names every condition and effect, and its examples work."""

import re
from typing import get_args

import pytest

from pbem.reader.abilities import read_ability
from pbem.reader.read import read_message
from pbem.world.abilities import Ability, ConditionKind, EffectKind
from pbem.world.orders import Produce
from pbem.world.reading import Draft
from pbem.world.units import Kind
from tests.rules.abilities import test_conditions, test_effects, test_rare_effects
from tests.support.ability_guide import EXAMPLES, POSITION, section
from tests.support.arena import RULES, Arena, advance, foes, heroes

BEARERS = ((Kind.WEAPON, "frutta 50§"), (Kind.AIR_VEHICLE, "frutta 50§"), (Kind.TROOP, "+1"))
ARENAS = [
    *(case[2] for case in test_effects.CASES),
    *(case[1] for case in test_conditions.CASES.values()),
    test_effects.VOLLEYS,
    test_effects.SNIPED,
    Arena([heroes(3), foes(1, kind=Kind.CITY, defense=0)], [advance()]),
    Arena([test_effects.PLANE], [{"Ada": [Produce(Kind.AIR_VEHICLE, 1, "Falco", "D-4", move=2)]}]),
    Arena([heroes(4), foes(1)], [test_rare_effects.shot("D-5")]),
    Arena([heroes(4), foes(1, "D-6")], [test_rare_effects.ONWARD]),
    Arena([heroes()], [test_rare_effects.recruit(5)], money=0),
]


def test_its_order_carries_a_playable_ability():
    (text,) = re.findall(r"```text\n(.*?)```", section("Come si scrive"), re.DOTALL)
    (order,) = read_message(text, POSITION, "Ada", RULES, Draft()).orders
    assert read_ability(order.ability, order.kind).effects[0].kind == "immune"


def test_it_lists_every_condition():
    listed = set()
    for words in re.findall("«(.*?)»", section("Le condizioni che so giocare")):
        readings = (read_ability(f"{words}, {does}", kind, POSITION) for kind, does in BEARERS)
        program = next(filter(None, readings), None)
        assert program, words
        assert program.conditions, words
        listed |= {condition.kind for condition in program.conditions}
    assert listed == set(get_args(ConditionKind))


def test_it_shows_every_effect():
    shown = {effect.kind for kind, text in EXAMPLES for effect in read_ability(text, kind, POSITION).effects}
    assert shown == set(get_args(EffectKind))


@pytest.mark.parametrize(("kind", "text"), EXAMPLES, ids=[text for _, text in EXAMPLES])
def test_each_example_changes_the_ending_of_some_scene(kind, text):
    program = read_ability(text, kind, POSITION)
    assert not program.prose
    suited = (arena for arena in ARENAS if any((u.name, u.kind) == ("Eroi", kind) for u in arena.units))
    assert any(arena.play(Ability(text, "approved", program)).ending != arena.play().ending for arena in suited)
