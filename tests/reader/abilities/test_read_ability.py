"""Models wrote the sets from the rulebook alone, but "paraphrases" and "common" knowing the guide. Model-labelled."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.reader.abilities import LONGEST_TEXT, read_ability, read_by_grammar
from pbem.reports.abilities import program_text
from pbem.world.units import Kind
from tests.support.abilities import POSITION, labelled_abilities, reading
from tests.support.campaign import GAME

CASES = [pytest.param(case, id=name) for name, case in labelled_abilities()]
NEITHER = "home(negated=True) terrain(values=coast, negated=True)"
IDLE_AND_FREE = "attacking(negated=True) moved(negated=True) -> no_upkeep()"


@pytest.mark.parametrize("case", CASES)
def test_the_sets(case):
    assert reading(case["text"], case["kind"], case["name"]) == case["reading"]


@pytest.mark.parametrize("text", Path(__file__).with_name("refused.txt").read_text("utf-8").splitlines())
def test_what_the_engine_cannot_play_whole_is_not_read_as_something_near_it(text):
    kind, _, text = text.partition(": ")
    assert reading(text, kind) is None


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("troop", "possono essere colpite solo da nord", "attacked_from(values=north, negated=True) -> immune()"),
        ("troop", "se attaccano da nord +2", "attacks_from(values=north) -> bonus(factor=attack, amount=2)"),
        ("defense", "se attaccano da nord +2", "attacked_from(values=north) -> bonus(factor=defense, amount=2)"),
        ("troop", "non muoiono al primo attacco subito", "defending() times(number=1) -> immune()"),
        ("troop", "se difende la città, la truppa ha +1", "alongside(values=city) -> bonus(factor=defense, amount=1)"),
        ("troop", "se vincono, il turno dopo hanno +1", "has_won() -> bonus(factor=attack, amount=1)"),
        ("troop", "se non si muove né attacca non paga il mantenimento", IDLE_AND_FREE),
        ("troop", "se non ha mosso né attaccato non paga il mantenimento", IDLE_AND_FREE),
        ("troop", "se non è in patria né sulla costa ha +1", f"{NEITHER} -> bonus(factor=attack, amount=1)"),
        ("troop", "se non è in patria o sulla costa ha +1", None),
        *(
            (
                "weapon",
                f"+2 contro le città{exception}",
                "enemy(values=capital, negated=True) enemy(values=city) -> bonus(factor=attack, amount=2)",
            )
            for exception in (", capitale esclusa", " (capitale esclusa)", ". Capitali escluse")
        ),
        ("troop", "se attacano da nord +1", "attacks_from(values=north) -> bonus(factor=attack, amount=1)"),
        (
            "weapon",
            "+2 di attacco contro le zone che hanno una difesa",
            "attacking() enemy(values=defense) -> bonus(factor=attack, amount=2)",
        ),
        (
            "land_vehicle",
            "se trasporta un'arma, questa ha +1 di attacco",
            "laden(values=weapon) -> bonus(factor=attack, amount=1, count=1, target=cargo, values=weapon)",
        ),
        (
            "troop",
            "se ci sono almeno 3 Eroi nella zona, +1",
            "alongside(values=namesake, number=2) -> bonus(factor=attack, amount=1)",
        ),
    ],
)
def test_readings_that_turn_on_one_word(kind, text, expected):
    assert reading(text, kind) == expected


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "’").replace(" ", "\u00a0"),
        lambda text: text.replace("è", "e'").replace("à", "a'").replace("ù", "u'"),
        lambda text: f"«{text.replace(', ', ',' + chr(13) + chr(10))}!!» :D",
    ],
)
def test_however_it_is_typed(retyped):
    text = "Se è attaccata da un'arma, ha 1 punto in più di Capacità Offensiva"
    assert reading(retyped(text)) == reading(text) == "enemy(values=weapon) -> bonus(factor=defense, amount=1)"


@pytest.mark.parametrize("minus", "-−–‑")
def test_any_dash_before_a_figure_is_a_minus(minus):
    expected = "defending() -> malus(factor=attack, amount=1, target=each, origins=('sea',))"
    assert reading(f"Le unità che sbarcano dal mare qui hanno {minus}1 di offensiva ciascuna", "defense") == expected


def test_words_taken_for_story_are_kept_for_the_referee():
    plain = read_ability("+1 se attaccano da nord", Kind.TROOP)
    told = read_ability("Figli della tundra, urlano e hanno +1 se attaccano da nord", Kind.TROOP)
    assert (told, told.prose) == (plain, "Figli della tundra; urlano")


@given(
    st.lists(st.sampled_from([word for case in CASES[:300] for word in case.values[0]["text"].split()]), max_size=25),
    st.sampled_from(Kind),
)
def test_any_row_of_words_is_read_or_refused(words, kind):
    program = read_ability(" ".join(words), kind, POSITION, "Eroi")
    assert program is None or program_text(GAME, program)


def test_a_text_past_the_limit_is_refused():
    text = "+1 se attaccano da nord"
    assert reading(text.ljust(LONGEST_TEXT))
    assert reading(text.ljust(LONGEST_TEXT + 1)) is None


@given(
    st.sampled_from(["solo di notte", "ma poi si fermano", "se piove", "tranne il lunedì", "e accecano il nemico"]),
    st.data(),
)
def test_a_restriction_that_cannot_be_played_is_never_dropped(restriction, data):
    case = data.draw(st.sampled_from([case.values[0] for case in CASES if case.values[0]["reading"]]))
    assert reading(f"{case['text'].rstrip('.')}, {restriction}", case["kind"], case["name"]) is None


def test_a_pairing_with_no_precedent_is_played_only_if_it_is_plainly_worded():
    plain = "Se sono in superiorità numerica e si trovano nel deserto, copiano l'abilità di una truppa nemica"
    told = f"Sono dei gran burloni: {plain}"
    assert read_by_grammar(told, Kind.TROOP).program == read_ability(plain, Kind.TROOP)
    assert read_ability(told, Kind.TROOP) is None
