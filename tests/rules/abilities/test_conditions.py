"""Each condition, from its text: a scene whose ending the ability changes, and a like one where it may not."""

from dataclasses import replace
from typing import get_args

import pytest

from pbem.world.abilities import ConditionKind
from pbem.world.adjustments import AbilityVerdict
from pbem.world.board import Terrain
from pbem.world.orders import Fire, Pact, Produce
from pbem.world.units import Kind
from tests.support.arena import Arena, advance, foes, heroes, invade, own

PLUS, PAY = "+1 di attacco", "fruttano 50§"
QUIET = Arena([heroes()])


def attack(*more, us=None, them=None, before=(), **how):
    """Even sums, unless said otherwise."""
    them = them or foes()
    return Arena([us or heroes(), them, *more], [*before, advance(them.zone)], **how)


def defence(*more, us=None, them=None, before=(), **how):
    """The invader wins by 2, unless said otherwise."""
    us = us or heroes()
    return Arena([us, them or foes(3), *more], [*before, invade(us.zone)], **how)


def siege(*zones):
    orders = [order for zone in zones for order in invade(unit=zone)["Bruno"]]
    return Arena([heroes(), *(foes(1, zone, name=zone, attack=3, move=1) for zone in zones)], [{"Bruno": orders}])


def shot(target):
    gun = heroes(1, kind=Kind.WEAPON, attack=4, range=2)
    return Arena([gun, foes(2, target)], [{"Ada": [Fire("Eroi", target)]}])


def volley(target):
    return {"Ada": [Fire("Eroi", target)]}


def shelled(origin):
    gun = foes(2, origin, Kind.WEAPON, attack=5, range=2)
    return Arena([heroes(), gun], [{"Bruno": [Fire("Orchi", "D-4")]}])


def drive(*more, carrying=None, to="D-3"):
    return Arena([heroes(1, kind=Kind.LAND_VEHICLE, move=1, transport=1), *more], [advance(to, carrying=carrying)])


def flight(to, *more):
    return Arena([heroes(1, kind=Kind.AIR_VEHICLE, move=1), *more], [advance(to)])


LANDING = Arena(
    [heroes(1), foes(1), own(Kind.LAND_VEHICLE, move=1, transport=1)], [advance(unit="Amici", carrying="Eroi")]
)
WIN, ROUT, DEFEAT = attack(us=heroes(3)), attack(us=heroes(3, attack=4, move=1)), attack(them=foes(3))
RAIDERS, RAID = foes(1, "E-4", name="Predoni", attack=4, move=1), invade(unit="Predoni")
SHIP, ENEMY_SHIP = heroes(1, "B-4", Kind.SEA_VEHICLE, move=1), foes(1, "A-4", Kind.SEA_VEHICLE, move=1)
BETRAYAL = {"Cleo": [Pact("break", "alliance", "Ada")]}
THERE_AND_BACK = [advance("D-3"), advance("D-4")]

CASES = {
    "insolvent": (f"se il nemico ha meno di 200§ in cassa hanno {PLUS}", attack(debtor="Bruno"), attack()),
    "attacking": (f"quando attaccano hanno {PLUS}", attack(), defence()),
    "defending": (f"quando vengono attaccate {PAY}", defence(), attack()),
    "fighting": (f"quando combattono {PAY}", attack(), QUIET),
    "firing": (
        "quando spara a distanza ha +1 di attacco",
        shot("D-5"),
        defence(us=heroes(1, kind=Kind.WEAPON, attack=4)),
    ),
    "attacked_from": ("non possono essere colpite da zone a nord", defence(them=foes(3, "E-4")), defence()),
    "attacks_from": (f"{PLUS} se attaccano da sud", attack(them=foes(2, "E-4")), attack()),
    "heading": (f"{PLUS} se attaccano verso est", attack(), attack(them=foes(2, "E-4"))),
    "distance": (f"{PLUS} se spara a 2 zone di distanza", shot("D-6"), shot("D-5")),
    "can_return": (
        "dopo aver scaricato torna indietro, se gli avanza movimento",
        Arena(
            [heroes(1, kind=Kind.AIR_VEHICLE, move=2, transport=1), own(Kind.TROOP)], [advance("D-3", carrying="Amici")]
        ),
        Arena(
            [heroes(1, kind=Kind.AIR_VEHICLE, move=1, transport=1), own(Kind.TROOP)], [advance("D-3", carrying="Amici")]
        ),
    ),
    "terrain": ("+1 di difesa nelle zone costiere", defence(terrain={"D-4": Terrain.COAST}), defence()),
    "target_terrain": (f"{PLUS} se attaccano una zona costiera", attack(terrain={"D-5": Terrain.COAST}), attack()),
    "target_has": (
        "+1 di movimento se arriva in una zona con un aeroporto",
        flight("C-3", own(Kind.AIRPORT, "C-3")),
        flight("C-3"),
    ),
    "starts_from": (
        f"{PLUS} se attaccano partendo da una città",
        attack(own(Kind.CITY)),
        attack(own(Kind.CITY, "D-3")),
    ),
    "route": (
        "+1 di movimento se si muove solo nel mio territorio",
        replace(flight("D-2"), lands={"D-2": {"Ada": 100}}),
        replace(flight("D-2"), lands={"D-2": {"Ada": 100}, "D-3": {"Cleo": 100}}),
    ),
    "passes": (
        "quando vola sopra il mare non paga il carburante",
        Arena([heroes(1, "C-4", Kind.AIR_VEHICLE, move=3)], [advance("B-5")], terrain={"C-5": Terrain.SEA}),
        flight("D-3"),
    ),
    "zone": (f"{PAY} in D-4", QUIET, Arena([heroes(zone="D-3")])),
    "region": (f"{PAY} nel continente di Litania", QUIET, Arena([heroes(zone="D-3")])),
    "rows": (f"{PAY} nelle prime due righe della mappa", Arena([heroes(zone="I-1")]), QUIET),
    "many_sides": (
        "+1 di difesa se attaccate da più direzioni",
        replace(defence(RAIDERS, them=foes(1)), turns=[{"Bruno": invade()["Bruno"] + RAID["Bruno"]}]),
        defence(),
    ),
    "near": (f"{PAY} se sono vicino al mare", Arena([heroes(zone="C-4")]), QUIET),
    "home": (f"{PAY} se sono in patria", QUIET, Arena([heroes(zone="C-5")])),
    "enemy_land": (f"{PLUS} in territorio nemico", attack(), defence()),
    "allied_land": (
        f"{PAY} se si trovano in territorio alleato",
        Arena([heroes(zone="A-9")], allied=True),
        Arena([heroes()], allied=True),
    ),
    "shared_land": (f"{PAY} in una zona contesa", replace(QUIET, lands={"D-4": {"Ada": 60, "Bruno": 40}}), QUIET),
    "enemy": (f"{PLUS} contro le truppe speciali", attack(them=foes(kind=Kind.SPECIAL_TROOP)), attack()),
    "enemy_factor_above": (
        f"{PLUS} contro truppe con almeno 4 di attacco",
        attack(them=foes(1, attack=4)),
        attack(),
    ),
    "enemy_factor_below": (
        "non possono essere colpite da truppe con attacco inferiore a 3",
        defence(),
        defence(them=foes(attack=3, move=1)),
    ),
    "only_enemy": (
        f"{PLUS} se attaccano una zona difesa solo da truppe",
        attack(),
        attack(foes(1, kind=Kind.ROAD, name="Via", attack=0)),
    ),
    "enemy_total": (
        "+1 di difesa se l'attacco nemico è superiore a 5",
        defence(),
        defence(them=foes(1, attack=5, move=1)),
    ),
    "margin": (
        "sopravvivono se l'invasione fallisce per un solo punto",
        attack(them=foes(1, attack=5)),
        DEFEAT,
    ),
    "enemy_stronger": (f"{PLUS} contro un nemico più forte", DEFEAT, attack()),
    "enemy_larger": (f"{PLUS} contro uno Stato più grande", attack(), attack(lands={"D-6": {"Ada": 100}})),
    "enemy_smaller": (f"{PLUS} contro chi ha meno soldi di me", attack(money=1001), attack()),
    "outnumbered": (f"{PLUS} se sono in inferiorità numerica", attack(them=foes(4, attack=1)), attack()),
    "outnumbering": (f"{PLUS} se sono in superiorità numerica", attack(them=foes(1, attack=4)), attack()),
    "opponent": (
        f"{PLUS} contro Bruno",
        attack(),
        attack(them=replace(foes(), owner="Cleo"), lands={"D-5": {"Cleo": 100}}),
    ),
    "alongside": ("+1 di difesa se nella zona c'è una strada", defence(own(Kind.ROAD)), defence(own(Kind.FARM))),
    "alongside_name": (
        "+1 di difesa se sono insieme ai Tamburini",
        defence(own(Kind.TROOP, name="Tamburini")),
        defence(own(Kind.TROOP, "D-3", name="Tamburini")),
    ),
    "alone": ("+1 di difesa se è da sola", defence(us=heroes(1)), defence()),
    "carried": (f"{PLUS} quando sbarca da un veicolo", LANDING, attack()),
    "laden": (
        "non paga la manutenzione se trasporta un'arma",
        drive(own(Kind.WEAPON, attack=1), carrying="Amici"),
        drive(own(Kind.TROOP, attack=1), carrying="Amici"),
    ),
    "moved": ("non paga la manutenzione se non si muove", replace(drive(), turns=[{}]), drive()),
    "rested": (
        f"{PLUS} se sono rimaste ferme per 2 turni",
        attack(before=[{}, {}]),
        attack(before=[*THERE_AND_BACK, {}]),
    ),
    "was_attacked": (
        f"{PLUS} se sono state attaccate nel turno precedente",
        attack(RAIDERS, before=[RAID]),
        attack(RAIDERS, before=[RAID, {}]),
    ),
    "has_won": (
        f"{PAY} se hanno vinto una battaglia nel turno precedente",
        replace(ROUT, turns=[advance(), {}]),
        replace(DEFEAT, turns=[advance(), {}]),
    ),
    "revenge": (
        f"{PLUS} contro un giocatore che mi ha attaccato nel turno precedente",
        attack(foes(1, "C-3", name="Predoni"), before=[invade("D-3", "Predoni")]),
        attack(before=[{}]),
    ),
    "in_debt": (f"{PLUS} se sono in rosso", attack(money=-10), attack()),
    "money_below": (f"{PLUS} se ho meno di 300§ in cassa", attack(money=299), attack(money=300)),
    "land_below": (f"{PAY} se ho meno di 5 zone", QUIET, replace(QUIET, lands={"D-6": {"Ada": 100}})),
    "early_game": (f"{PAY} nei primi 3 turni", replace(QUIET, number=3), replace(QUIET, number=4)),
    "won": (f"se vincono {PAY}", WIN, attack()),
    "lost": (f"se perdono una battaglia {PAY}", DEFEAT, attack()),
    "conquered": (f"se conquistano interamente una zona {PAY}", ROUT, WIN),
    "overrun": (f"se la loro zona viene conquistata {PAY}", defence(), defence(them=foes())),
    "destroyed": ("quando muore distrugge un'unità nemica", attack(us=heroes(1)), WIN),
    "fired_from": ("immuni alle armi che sparano da 2 zone di distanza", shelled("D-6"), shelled("D-5")),
    "retaking": (
        f"{PLUS} se attaccano una zona che prima era mia",
        Arena([heroes(), foes(1, "C-3", Kind.SPECIAL_TROOP, attack=5, move=1)], [invade("D-3"), advance("D-3")]),
        attack(before=[{}]),
    ),
    "same_target": (
        "+2 se colpisce la stessa zona per due turni di fila",
        replace(shot("D-5"), turns=[volley("D-5"), volley("D-5")]),
        replace(shot("D-5"), turns=[volley("E-4"), volley("D-5")]),
    ),
    "meets": (
        "se finisce nella stessa zona di una nave nemica ruba 100§",
        Arena([SHIP, ENEMY_SHIP], [advance("A-4")]),
        Arena([SHIP, ENEMY_SHIP]),
    ),
    "owns": (f"{PAY} se ho almeno 2 città", Arena([heroes(), own(Kind.CITY, "D-3")]), QUIET),
    "untried": (
        "finché non attaccano non possono essere colpite",
        defence(),
        defence(foes(2, "E-4", name="Guardie"), before=[advance("E-4")]),
    ),
    "has_lost": (
        f"{PAY} se hanno perso una battaglia nel turno precedente",
        replace(DEFEAT, turns=[advance(), {}]),
        replace(ROUT, turns=[advance(), {}]),
    ),
    "killed": (f"se distruggono una truppa nemica {PAY}", WIN, DEFEAT),
    "bereaved": (
        f"se una mia arma viene distrutta nella loro zona {PAY}",
        defence(own(Kind.WEAPON, attack=1)),
        defence(own(Kind.TROOP, attack=1)),
    ),
    "betrayed": (
        f"{PLUS} contro chi ha rotto un'alleanza con me",
        replace(
            attack(them=replace(foes(), owner="Cleo"), before=[BETRAYAL], allied=True), lands={"D-5": {"Cleo": 100}}
        ),
        attack(before=[BETRAYAL], allied=True),
    ),
    "has_ceded": (
        f"{PAY} se ho perso una zona nel turno precedente",
        Arena([heroes(), foes(1, "C-3")], [invade("D-3"), {}]),
        Arena([heroes(), foes(1, "C-3")], [{}, invade("D-3")]),
    ),
    "paid": (f"pagando 50§ a testa hanno {PLUS}", attack(money=100), attack(money=99)),
    "turn": (f"{PLUS} nei turni pari", attack(number=2), attack(number=3)),
}


@pytest.mark.parametrize("kind", CASES)
def test_an_ability_changes_the_ending_only_where_its_condition_holds(kind):
    text, met, unmet = CASES[kind]
    assert kind in {condition.kind for condition in met.ability(text).program.conditions}
    assert met.play(text).ending != met.play().ending
    assert unmet.play(text).ending == unmet.play().ending
    assert unmet.play(text).acts == []


def test_one_that_stays_does_not_arrive():
    arrives = flight("D-3", own(Kind.CITY, "D-3"))
    text = "se arriva in una città frutta 50§"
    assert replace(arrives, turns=[*arrives.turns, {}]).play(text).acts == [("income", 50)]


def test_held_back():
    arena = attack(us=heroes(attack=1, move=1), them=foes(1, attack=4), before=[advance(), advance(), {}])
    text = f"{PLUS} se non hanno attaccato nel turno precedente"
    assert [total for total, _ in arena.play(text).sums] == [4, 2, 2]  # the second attack costs them a unit
    assert arena.play(text).ending != arena.play().ending


def test_new():
    ability = QUIET.ability(f"{PAY} nel turno in cui sono costruite")
    build = Produce(Kind.TROOP, 1, "Reclute", "D-4", attack=1, ability=ability.text)
    approval = AbilityVerdict("Ada", "Reclute", "approve", program=ability.program)
    arena = Arena([], [{"Ada": [build]}, {}], rulings=[approval])
    assert arena.play().acts == [("income", 50)]
    assert arena.play().money() == replace(arena, rulings=[]).play().money() + 50


@pytest.mark.parametrize(
    ("ration", "paid"),
    [("ogni 3 turni", [1, 1, 1, 2, 2, 2, 3]), ("due volte per partita", [1, 2, 2, 2, 2, 2, 2])],
    ids=["every", "times"],
)
def test_a_ration_is_remembered_from_turn_to_turn(ration, paid):
    arenas = [replace(QUIET, turns=[{}] * turns) for turns in range(1, 8)]
    assert [(arena.play(f"{PAY} {ration}").money() - arena.play().money()) // 50 for arena in arenas] == paid


def test_a_use_is_spent_only_when_the_ability_acts_and_only_by_those_that_were_there():
    arena = Arena([heroes(4), foes()], [{}, advance(count=2)])
    units = [unit for unit in arena.play(f"{PLUS} una volta per partita").position.units if unit.name == "Eroi"]
    assert {unit.zone: (unit.ability.uses, unit.ability.last_used) for unit in units} == {"D-4": (0, 0), "D-5": (1, 2)}


def test_chance():
    ability = QUIET.ability(f"{PAY} con una probabilità del 30%")
    arenas = [replace(QUIET, seed=str(seed)) for seed in range(300)]
    lucky = [arena.play(ability).money() > QUIET.play().money() for arena in arenas]
    assert 70 <= sum(lucky) <= 110
    assert lucky[:30] == [bool(arena.play(ability).acts) for arena in arenas[:30]]


def test_one_die_decides_between_a_gain_and_a_loss():
    ability = attack().ability("si tira un dado: con 5 o 6 hanno +1, con 1 hanno -1")
    sums = [attack(seed=str(seed)).play(ability).sums[0][0] for seed in range(120)]
    assert set(sums) == {2, 4, 6}
    assert sums.count(4) > sums.count(6) > sums.count(2)


def test_a_use_is_paid_once_in_a_turn_by_each_unit():
    arena = attack()
    assert arena.play(f"pagando 50§ hanno {PLUS}").money() == arena.play(PLUS).money() - 100


@pytest.mark.parametrize(("target", "number", "total"), [("D-5", 1, 4), ("E-4", 1, 6), ("D-5", 2, 6), ("E-4", 2, 6)])
def test_either_alternative_will_do_and_both_give_no_more(target, number, total):
    arena = attack(them=foes(2, target), number=number)
    assert arena.play(f"{PLUS} se attaccano da sud o nei turni pari").sums == [(total, 4)]


CLEO_JOINS = [{**advance(), "Cleo": advance(unit="Alleati")["Ada"]}]
ALLIES = replace(heroes(1, "E-5"), owner="Cleo", name="Alleati")


@pytest.mark.parametrize(
    ("text", "met", "unmet"),
    [
        (
            f"{PAY} se sono su un'isola",
            Arena([heroes(zone="H-1")], terrain=dict.fromkeys(("G-1", "H-2", "I-2"), Terrain.SEA)),
            Arena([heroes(zone="H-1")], terrain=dict.fromkeys(("G-1", "H-2"), Terrain.SEA)),
        ),
        (
            "+2 se un mio alleato attacca la stessa zona",
            replace(attack(ALLIES, allied=True), turns=CLEO_JOINS),
            attack(ALLIES, allied=True),
        ),
        ("+2 se nella zona c'è un campo agricolo, mio o altrui", attack(foes(1, kind=Kind.FARM, defense=0)), attack()),
        (
            "se resta nello stesso continente non paga il carburante",
            replace(flight("D-3"), regions={"Litania": ("D-4", "D-3")}),
            replace(flight("D-3"), regions={"Litania": ("D-4",), "Armonia": ("D-3",)}),
        ),
        ("+2 di difesa se attaccate da almeno tre lati", siege("E-4", "D-5", "C-4"), siege("E-4", "D-5")),
        ("+2 contro i giocatori in rosso", attack(debtor="Bruno"), attack(debtor="Ada")),
    ],
)
def test_the_variants_of_a_condition(text, met, unmet):
    assert met.play(text).ending != met.play().ending
    assert unmet.play(text).ending == unmet.play().ending


def test_no_condition_lacks_a_scenario():
    elsewhere = {"held_back", "new", "every", "times", "chance", "die", "just_taken"}
    assert {*CASES, *elsewhere} == set(get_args(ConditionKind))


NORTH = "non possono essere colpite da zone a nord"


@pytest.mark.parametrize(
    ("origins", "left"),
    [(["F-4"], 2), (["E-5"], 2), (["E-4", "F-4"], 2), (["D-6"], 0), (["C-3"], 0), (["E-4", "D-5"], 0)],
    ids=str,
)
def test_the_rulebooks_example_holds_only_if_all_the_fire_is_from_the_north(origins, left):
    guns = [foes(2, zone, Kind.WEAPON, f"Arma {zone}", attack=5, range=2) for zone in origins]
    arena = Arena([heroes(), *guns], [{"Bruno": [Fire(gun.name, "D-4") for gun in guns]}])
    assert (arena.play(NORTH).count(), arena.play().count()) == (left, 0)


def test_the_rulebooks_example_saves_the_units_and_not_the_land():
    outcome = defence(own(Kind.TROOP, attack=1), them=foes(4, "E-4", attack=4, move=1)).play(NORTH)
    assert (outcome.count(), outcome.count("Amici"), outcome.share("D-4")) == (2, 0, 0)


def test_the_rulebooks_example_fails_when_an_invasion_from_the_north_has_help_from_elsewhere():
    gun = foes(1, "D-5", Kind.WEAPON, "Bombarda", attack=1, range=1)
    orders = {"Bruno": [*invade()["Bruno"], Fire("Bombarda", "D-4")]}
    assert Arena([heroes(), foes(4, "E-4", attack=4, move=1), gun], [orders]).play(NORTH).count() == 0


@pytest.mark.parametrize(("roads", "arrived"), [(["D-3", "D-2"], 2), (["D-3"], 0)])
def test_roads_must_join_the_two_ends(roads, arrived):
    text = "si spostano in un solo turno tra due mie città, se sono collegate da strade"
    ways = [own(Kind.CITY), own(Kind.CITY, "D-1"), *(own(Kind.ROAD, zone, name="Via") for zone in roads)]
    lands = {zone: {"Ada": 100} for zone in ("D-1", "D-2")}
    assert Arena([heroes(), *ways], [advance("D-1")], lands=lands).play(text).count(zone="D-1") == arrived
