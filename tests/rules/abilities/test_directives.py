"""A player's word on its own abilities."""

from dataclasses import replace

import pytest

from pbem.world.orders import Directive, Fire
from pbem.world.units import Kind
from tests.rules.abilities.test_effects import DEFEAT, GUN, OVERRUN, PLANE
from tests.support.arena import Arena, advance, foes, heroes, invade

SHOT = Fire("Eroi", "D-5")
HOLD, RELEASE, USE, SKIP = (Directive(act, "Eroi") for act in ("hold", "release", "use", "skip"))


def strengths(text, *turns):
    return [attack for attack, _ in Arena([GUN], [{"Ada": [*turn, SHOT]} for turn in turns]).play(text).sums]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (([], []), [6, 5]),
        (([HOLD], [], [RELEASE]), [5, 5, 6]),
        (([HOLD], [USE], []), [5, 6, 5]),
        (([USE, HOLD], []), [5, 5]),
        (([SKIP], []), [5, 6]),
        (([SKIP, USE], []), [6, 5]),
    ],
)
def test_a_single_use_may_be_kept_for_later(turns, expected):
    assert strengths("una volta per partita ha +1", *turns) == expected


def test_a_use_does_not_release_a_held_ability():
    assert strengths("+1 quando spara", [HOLD, USE], []) == [6, 5]


def test_a_sacrifice_waits_to_be_called_for():
    text = "posso sacrificarle per distruggere una truppa nemica quando attaccano"
    arena = Arena([heroes(3), foes(3, attack=1)], [advance()])
    called = replace(arena, turns=[{"Ada": [USE, *advance()["Ada"]]}])
    assert arena.play(text).ending == arena.play().ending
    assert called.play(text).count() == 0


def test_a_drawback_that_the_text_imposes_cannot_be_held_off():
    assert strengths("nei turni pari ha +1, nei turni dispari -1", [HOLD], []) == [4, 5]


def test_the_player_names_the_victim():
    orders = {"Ada": [Directive("choose", "Eroi", "paggi"), *advance()["Ada"]]}
    arena = replace(DEFEAT, units=[*DEFEAT.units, foes(1, name="Paggi", attack=1)], turns=[orders])
    outcome = arena.play("quando attaccano distruggono una truppa nemica a mia scelta")
    assert (outcome.count("Paggi"), outcome.count("Orchi")) == (0, 3)


@pytest.mark.parametrize(("choice", "refuge"), [("D-3", "D-3"), ("C-4", "C-4"), ("I-1", "C-4")])
def test_the_player_names_the_refuge_if_it_is_next_door(choice, refuge):
    arena = replace(OVERRUN, turns=[{"Ada": [Directive("choose", "Eroi", choice)], **invade()}])
    assert arena.play("se perdono si ritirano in una mia zona vicina a mia scelta").count(zone=refuge) == 2


@pytest.mark.parametrize(("zone", "points", "sums"), [("E-4", 0, [2, 3]), ("D-6", 2, [5]), ("E-4", 5, [5])])
def test_a_shot_is_split_only_within_its_range_and_strength(zone, points, sums):
    arena = Arena([GUN], [{"Ada": [Directive("choose", "Eroi", zone, points), SHOT]}])
    assert sorted(attack for attack, _ in arena.play("può dividere il suo attacco fra due zone").sums) == sums


def test_a_word_on_another_players_unit_does_nothing():
    arena = Arena([heroes(1, kind=Kind.WEAPON, attack=5, range=1)], [{"Bruno": [HOLD], "Ada": [SHOT]}])
    assert arena.play("+1 quando spara").sums == [(6, 0)]


def test_planes_that_fly_together_drop_one_bomb():
    arena = Arena([replace(PLANE, move=2, count=3), foes(1, "E-4", attack=1)], [advance("F-4")])
    assert arena.play("sgancia una bomba di potenza 7 su una delle zone che sorvola").sums == [(7, 1)]
