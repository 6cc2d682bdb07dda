"""Every condition, effect and flag has words of its own."""

import re
from typing import get_args, get_type_hints

import pytest

from pbem.reader.abilities import read_ability
from pbem.reports.abilities import flag_text, program_text
from pbem.world.abilities import Condition, ConditionKind, Effect, EffectKind, Flag, Program
from pbem.world.units import Kind
from tests.support.campaign import GAME

VALUES = dict.fromkeys(("attacked_from", "attacks_from", "heading"), ("north",))
VALUES |= dict.fromkeys(("terrain", "target_terrain", "near", "passes", "route", "starts_from", "cross"), ("coast",))
VALUES |= {"target_has": ("city",), "opponent": ("Bruno",), "alongside_name": ("Lupi",), "no_yard": ("port",)}
VALUES |= {"zone": ("F-7",), "region": ("Litania",), "die": ("5", "6"), "meets": ("port",)}
VALUES |= {"betrayed": ("alliance",), "rows": ("north",), "splash": ("behind",)}


def assert_distinct_sentences(sentences):
    for sentence in sentences:
        assert re.fullmatch(r"[A-Z].{10,}\.", sentence)
        assert not re.search(r"None|_| [,.;:)]|\(\)|  ", sentence)
    assert len(set(sentences)) == len(sentences)


def test_conditions_and_their_opposites():
    plain = [Condition(kind, VALUES.get(kind, ()), 2, factor="attack") for kind in get_args(ConditionKind)]
    opposites = [Condition(c.kind, c.values, 2, True, "attack") for c in plain if not c.is_ration]
    income = (Effect("income", amount=50),)
    assert_distinct_sentences([program_text(GAME, Program((c,), income)) for c in plain + opposites])


def test_effects():
    effects = [Effect(kind, "attack", 2, count=1, values=VALUES.get(kind, ())) for kind in get_args(EffectKind)]
    assert_distinct_sentences([program_text(GAME, Program((), (effect,))) for effect in effects])


def test_flags():
    kinds = get_args(get_type_hints(Flag)["kind"])
    assert_distinct_sentences([flag_text(GAME, Flag(kind, "attack", 6, 4, "Bruno")) for kind in kinds])


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (
            "non possono essere colpite da zone a nord",
            "Se è attaccata soltanto da una zona più a nord, l'unità non viene distrutta in battaglia.",
        ),
        (
            "ogni 3 turni, sulla costa, raddoppiano l'attacco contro le armi",
            "Se fra i nemici che ha di fronte c'è un'arma e se si trova sulla costa, l'unità ha il doppio di attacco."
            " Agisce al massimo una volta ogni 3 turni."
            " Agisce da sola, a meno che il giocatore non scriva «Sospendo l'abilità di…».",
        ),
    ],
)
def test_word_for_word(text, reading):
    assert program_text(GAME, read_ability(text, Kind.TROOP)) == reading
