import pytest

from pbem.reader.abilities import read_ability
from pbem.reader.abilities.flags import ability_flags, what_goes_on
from pbem.world.abilities import Flag
from pbem.world.orders import Produce
from pbem.world.units import Kind
from tests.support.arena import RULES, Arena, foes

POSITION = Arena([foes()]).position()
FACTORS = {Kind.DEFENSE: {"defense": 5}, Kind.WEAPON: {"attack": 6}, Kind.TROOP: {"attack": 3}}


def flags(text, kind=Kind.TROOP, count=1):
    order = Produce(kind, count, "Eroi", "D-4", ability=text, **FACTORS.get(kind, {}))
    return ability_flags(read_ability(text, kind, POSITION), order, RULES, POSITION, "Ada")


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        (Kind.TROOP, "non possono essere colpite da zone a nord", []),
        (Kind.TROOP, "non possono essere distrutte", [Flag("always")]),
        (Kind.TROOP, "+1 quando attaccano", [Flag("always")]),
        (Kind.TROOP, "+1 in difesa se sono in patria", [Flag("always")]),
        (Kind.TROOP, "+1 se attaccano da nord, sud, est o ovest", [Flag("always")]),
        (Kind.TROOP, "+1 tranne che nel deserto", [Flag("always")]),
        (Kind.TROOP, "+1 con una probabilità del 90%", [Flag("always")]),
        (Kind.TROOP, "+1 con una probabilità del 50%", []),
        (Kind.TROOP, "+1, 99 volte per partita", [Flag("always")]),
        (Kind.TROOP, "+2 se attaccano da nord", [Flag("over_maximum", "attack", 5, 4)]),
        (Kind.DEFENSE, "vale il doppio contro le armi", [Flag("over_maximum", "defense", 10, 6)]),
        (Kind.WEAPON, "+2 contro le città", [Flag("weapon_over_maximum", "attack", 8, 7)]),
        (Kind.WEAPON, "+2 contro le città, senza superare il massimo", [Flag("over_maximum", "attack", 8, 7)]),
        (Kind.TROOP, "ogni 3 turni si duplicano gratis", [Flag("cheap_units", amount=60, limit=30)]),
        (Kind.TROOP, "ogni 3 turni si duplicano pagando il 30% del costo", []),
        (Kind.TROOP, "se vincono catturano una truppa nemica", [Flag("cheap_units", limit=30)]),
        (Kind.TROOP, "se vincono guadagnano +1 per sempre", [Flag("grows")]),
        (Kind.TROOP, "se vincono distruggono una truppa nemica a mia scelta", []),
        (Kind.TROOP, "+1 contro Bruno", [Flag("made_to_measure", name="Bruno")]),
        (Kind.TROOP, "fanno piangere gli Orchi", [Flag("made_to_measure", name="Bruno")]),
        (Kind.TROOP, "nei turni pari non pagano il mantenimento", [Flag("no_effect")]),
        (Kind.TROOP, "nei turni pari attraversano il deserto", [Flag("no_effect")]),
        (Kind.SEA_VEHICLE, "in mare non può essere colpito dalle armi", [Flag("no_effect")]),
        (Kind.SEA_VEHICLE, "in mare non può essere colpito", []),
        (Kind.TROOP, "Urlo selvaggio: +1 se attaccano da nord", [Flag("prose", name="Urlo selvaggio")]),
        (Kind.CITY, "+1 di difesa se attaccata da nord", [Flag("structure")]),
    ],
)
def test_flags(kind, text, expected):
    assert flags(text, kind) == expected


def test_many_units_with_one_shared_benefit_are_flagged():
    assert flags("se vincono rubano 50§", count=3) == [Flag("stacks", amount=3)]
    assert flags("+1 se attaccano da nord", count=3) == []


@pytest.mark.parametrize(
    ("rest", "flagged"),
    [(". Solo di notte.", ["Solo di notte"]), (".\nSolo di notte.", []), (". Attacco F-7.", []), (".", [])],
)
def test_a_sentence_that_may_be_the_rest_of_the_ability(rest, flagged):
    assert [flag.name for flag in what_goes_on(f"Abilità: +1 da\nnord{rest}", "+1 da nord")] == flagged


@pytest.mark.parametrize(
    ("read_as", "is_unusual"),
    [
        ("se conquistano una città rubano 100§", False),
        ("se conquistano una città incasso 100§", True),
        ("se conquistano un porto rubano 100§", True),
        ("se conquistano una città rubano 100§ e sopravvivono", True),
    ],
)
def test_a_reading_that_such_words_seldom_have_is_flagged(read_as, is_unusual):
    text = (
        "Sono dei gran predoni: ogni volta che prendono parte alla conquista di una città nemica, "
        "rubano 100§ dalle casse del suo proprietario"
    )
    order = Produce(Kind.TROOP, 1, "Eroi", "D-4", ability=text, attack=2)
    found = ability_flags(read_ability(read_as, Kind.TROOP), order, RULES, POSITION, "Ada")
    assert (Flag("unusual") in found) == is_unusual
