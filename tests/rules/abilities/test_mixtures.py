"""The rarer forms, dealt at random to the units of reckless games: positions stay sound, and no order counts."""

from dataclasses import replace
from random import Random

import pytest

from pbem.reports.changes import event_text
from pbem.rules.engine import resolve_turn
from pbem.world.abilities import Condition, Effect
from pbem.world.orders import Directive, Fire, Move
from pbem.world.position_format import position_from_json, position_to_json
from pbem.world.units import STRUCTURES
from tests.support.arena import gift
from tests.support.campaign import GAME
from tests.support.skirmish import skirmish

NEAR = Condition("meets", ("near",))
ABILITIES = [
    gift(Condition("times", number=2), Effect("spawn", count=1, values=("gifted",), turns=2)),
    gift(Effect("rush", values=("near", "anyhow"))),
    gift(Effect("support", amount=2, values=("anyhow",))),
    gift(Effect("support", percent=50, values=("in_range",))),
    gift(Condition("many_sides", ("opposite",), negated=True), Effect("bonus", "attack", 1)),
    gift(Effect("jam", count=1)),
    gift(Effect("mute", count=2, turns=1)),
    gift(Condition("times", number=1), Effect("immune", values=("anywhere",)), Effect("wear", percent=50)),
    gift(Effect("intercept", count=1)),
    gift(Effect("reflect", percent=50, count=1)),
    gift(Effect("discount", limit=80, count=2, values=("no_cdc",)), Effect("cheap_loan", percent=10)),
    gift(Effect("snipe", amount=2), Effect("twice", pick="choice")),
    gift(NEAR, Effect("abduct", count=2, turns=1)),
    gift(NEAR, Effect("seize", count=2, values=("sea_vehicle", "land_vehicle", "laden"))),
    gift(Condition("overrun"), Effect("blight", percent=50, turns=2, values=("ceded",))),
    gift(Effect("grow", "attack", 1, values=("resets",)), Effect("scorch", percent=30)),
    *[gift(Effect("push_on", amount=1))] * 3,
]


def dealt(played, dice):
    """The turn's position with abilities, and its orders with a choice for each unit that has one."""
    abilities = {name: dice.choice(ABILITIES) for name in sorted({unit.name for unit in played.before.units})}
    units = [u if u.kind in STRUCTURES else replace(u, ability=abilities[u.name]) for u in played.before.units]
    board, orders = played.before.board, {}
    for name, given in played.orders.items():
        aims = [(o.unit, o.to if isinstance(o, Move) else o.target) for o in given if isinstance(o, Move | Fire)]
        near = [(unit, board.neighbours(zone, diagonals=False, wrap=False)) for unit, zone in aims if zone in board]
        orders[name] = [*given, *(Directive("choose", unit, dice.choice(zones)) for unit, zones in near)]
    return position_to_json(replace(played.before, units=units)), orders


@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_gives_one_sound_position(seed):
    dice = Random(seed)
    for played in skirmish(seed, turns=14, recklessness=0.06):
        printed, orders = dealt(played, dice)
        result = resolve_turn(position_from_json(printed), orders, played.ruleset, played.seed)
        assert all(event_text(GAME, event) for event in result.events if event.type == "ability_acted")
        after = position_from_json(position_to_json(result.position))
        assert after == result.position
        position_from_json(position_to_json(resolve_turn(after, {}, played.ruleset, played.seed).position))
        backwards = printed | {key: printed[key][::-1] for key in ("players", "units")}
        orders = dict(reversed(orders.items()))
        assert resolve_turn(position_from_json(backwards), orders, played.ruleset, played.seed) == result
