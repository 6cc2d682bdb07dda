"""Each effect, from its text: the same turns without it and with it."""

from dataclasses import replace
from typing import get_args

import pytest

from pbem.world.abilities import Ability, Effect, EffectKind
from pbem.world.adjustments import AbilityVerdict
from pbem.world.events import ManualAbilityInBattle, OrderFailed
from pbem.world.orders import Directive, Fire, Produce
from pbem.world.units import Kind
from tests.support.arena import Arena, Outcome, advance, foes, gift, heroes, invade, own

EVEN = Arena([heroes(), foes()], [advance()])
WIN = Arena([heroes(3), foes()], [advance()])
DEFEAT = Arena([heroes(), foes(3)], [advance()])
OVERRUN = Arena([heroes(), foes(3, attack=4, move=1)], [invade()])
WALLED = Arena([heroes(3), foes(), foes(1, kind=Kind.DEFENSE, name="Muro", defense=3)], [advance()])
SPECIALS = Arena([heroes(kind=Kind.SPECIAL_TROOP)])
TRUCK = heroes(1, kind=Kind.LAND_VEHICLE, move=1, transport=1)
BOTH_ADVANCE = {"Ada": advance()["Ada"] + advance(unit="Amici")["Ada"]}
PLANE = heroes(1, kind=Kind.AIR_VEHICLE, move=1, transport=1)
GUN = heroes(1, kind=Kind.WEAPON, attack=5, range=1)
SHELLED = Arena([heroes(), foes(2, kind=Kind.WEAPON, attack=7, range=1)], [{"Bruno": [Fire("Orchi", "D-4")]}])
SNIPED = replace(SHELLED, units=[heroes(), foes(1, kind=Kind.WEAPON, attack=1, range=1)])
STALEMATE = Arena([heroes(), foes()], [invade(), invade("D-6")])
MOTORISED = [
    foes(),
    foes(1, "E-4", name="Predoni", attack=4),
    foes(1, "E-4", Kind.LAND_VEHICLE, "Carro", move=1, transport=1),
]
RIDE = invade(unit="Carro", carrying="Predoni")
FLY_OVER = Arena(
    [heroes(zone="C-4"), foes(1, "C-3"), foes(1, "C-3", Kind.AIR_VEHICLE, "Falco", move=2, transport=1)],
    [invade("C-5", "Falco", "Orchi")],
)
FLAK = EVEN.ability("abbattono gli aerei nemici che sorvolano la loro zona")
SLY = replace(foes(), ability=EVEN.ability("+1 di difesa"))
PARATROOPS = [heroes(1, kind=Kind.AIR_VEHICLE, move=3, transport=1), own(Kind.TROOP, attack=2, move=1)]
JUMP = {"Ada": advance("D-1", carrying="Amici")["Ada"] + advance("D-3", "Amici")["Ada"]}
SHOT = {"Ada": [Fire("Eroi", "D-5")]}
VOLLEYS = Arena([replace(GUN, attack=2), foes(1, attack=1)], [SHOT, {}, {}, SHOT, SHOT, {}, {}, {}, {}, SHOT])
RECRUITING = Arena([heroes()], [{"Ada": [Produce(Kind.TROOP, 2, "Reclute", "D-4", attack=1)]}])


def count(name, zone=None):
    return lambda outcome: outcome.count(name, zone)


def sums(outcome):
    return outcome.sums[0]


def attack_of_heroes(outcome):
    return next(unit.attack for unit in outcome.position.units if unit.name == "Eroi")


# The effect, the text, the scene, what to look at, and what is seen without the ability and with it.
CASES = [
    ("immune", "non possono essere colpite da zone a est", OVERRUN, Outcome.count, 0, 2),
    (
        "rout",
        "le truppe colpite fuggono in una zona vicina",
        Arena([GUN, foes(3)], [{"Ada": [Fire("Eroi", "D-5")]}]),
        count("Orchi", "D-6"),
        0,
        3,
    ),
    ("survive", "sopravvivono a una battaglia persa", DEFEAT, Outcome.count, 1, 2),
    ("survive", "se perdono si ritirano in una zona vicina", OVERRUN, count("Eroi", "C-4"), 0, 2),
    (
        "survive",
        "se l'attacco fallisce le truppe trasportate sopravvivono",
        Arena([TRUCK, own(Kind.TROOP, attack=1), foes()], [advance(carrying="Amici")]),
        count("Amici"),
        0,
        1,
    ),
    (
        "lost_last",
        "sono le ultime a essere distrutte",
        Arena([heroes(1, attack=1), own(Kind.TROOP, attack=3), foes(3)], [invade()]),
        lambda o: (o.count(), o.count("Amici")),
        (0, 1),
        (1, 0),
    ),
    (
        "lost_first",
        "si sacrificano al posto di un'arma",
        Arena([heroes(1, attack=3), own(Kind.WEAPON, attack=1), foes(3)], [invade()]),
        lambda o: (o.count(), o.count("Amici")),
        (1, 0),
        (0, 1),
    ),
    (
        "jam",
        "annullano le abilità speciali delle truppe nemiche",
        Arena([heroes(3), replace(foes(), ability=EVEN.ability("+1 di difesa"))], [advance()]),
        sums,
        (6, 6),
        (6, 4),
    ),
    (
        "revive",
        "se l'invasione fallisce recuperano una truppa distrutta pagando il 40% del costo",
        Arena([heroes(1, attack=3, move=1), own(Kind.TROOP, attack=1, move=1), foes(3)], [BOTH_ADVANCE]),
        lambda o: (o.count("Amici", "D-4"), o.money()),
        (0, 1200),
        (1, 1130),
    ),
    (
        "capture",
        "se vincono catturano una truppa nemica distrutta",
        WIN,
        lambda o: (sorted(unit.name for unit in o.position.units_of("Ada") if unit.zone == "D-5"), o.money()),
        (["Eroi"], 1200),
        (["Eroi", "Orchi"], 1132),
    ),
    ("income", "se vengono distrutte recupero il 20% del costo", OVERRUN, Outcome.money, 1200, 1350),
    (
        "spawn",
        "se vengono distrutte rinascono nella capitale pagando il 40% del costo",
        OVERRUN,
        lambda o: (o.count("Eroi", "I-1"), o.money()),
        (0, 1200),
        (2, 900),
    ),
    ("cross", "possono muoversi in diagonale", Arena([heroes()], [advance("E-3")]), count("Eroi", "E-3"), 0, 2),
    (
        "cross",
        "possono attraversare una zona di mare",
        Arena([heroes(zone="C-4")], [advance("B-4"), advance("A-4")]),
        count("Eroi", "B-4"),
        0,
        2,
    ),
    ("bonus", "+1 di attacco quando attaccano", EVEN, Outcome.share, 0, 40),
    ("bonus", "raddoppiano la difesa se attaccate da est", OVERRUN, sums, (12, 4), (12, 8)),
    (
        "bonus",
        "le altre truppe nella sua zona hanno +1 di difesa",
        Arena([heroes(1), own(Kind.TROOP, count=2, attack=1), foes()], [invade()]),
        sums,
        (4, 4),
        (4, 6),
    ),
    ("bonus", "+1 di movimento in patria", Arena([PLANE], [advance("F-4")]), count("Eroi", "F-4"), 0, 1),
    (
        "bonus",
        "+1 di trasporto in patria",
        Arena([PLANE, own(Kind.TROOP, count=2)], [advance("D-3", carrying="Amici")]),
        count("Amici", "D-3"),
        0,
        2,
    ),
    (
        "bonus",
        "+1 di gittata in patria",
        Arena([heroes(1, kind=Kind.WEAPON, attack=7, range=1), foes(1, "D-6")], [{"Ada": [Fire("Eroi", "D-6")]}]),
        count("Orchi"),
        1,
        0,
    ),
    ("malus", "le truppe nemiche perdono 2 punti di attacco", OVERRUN, sums, (12, 4), (6, 4)),
    ("malus", "dimezzano l'attacco del nemico", OVERRUN, sums, (12, 4), (6, 4)),
    ("pierce", "ignorano le difese", WALLED, sums, (6, 7), (6, 4)),
    ("pierce", "ignorano 2 punti di difesa nemica", WALLED, sums, (6, 7), (6, 5)),
    ("strike", "se perdono distruggono un'unità nemica", DEFEAT, count("Orchi"), 3, 2),
    ("ambush", "distruggono un'unità nemica prima dello scontro", EVEN, sums, (4, 4), (4, 2)),
    (
        "support",
        "aggiungono 2 punti alla difesa di una zona vicina attaccata",
        Arena([heroes(zone="D-3"), foes()], [invade()]),
        sums,
        (4, 0),
        (4, 2),
    ),
    ("win_ties", "in caso di parità vincono", EVEN, Outcome.share, 0, 20),
    ("more_land", "conquistano il 10% di zona in più", WIN, Outcome.share, 40, 50),
    (
        "scorch",
        "le strutture vengono distrutte invece di passare al nemico",
        replace(OVERRUN, units=[*OVERRUN.units, own(Kind.FARM)]),
        count("Amici"),
        1,
        0,
    ),
    ("teleport", "si teletrasportano in una mia zona", Arena([heroes()], [advance("I-1")]), count("Eroi", "I-1"), 0, 2),
    (
        "compact",
        "occupano solo 1 posto",
        Arena(
            [heroes(1, kind=Kind.SPECIAL_TROOP), own(Kind.LAND_VEHICLE, move=1, transport=1)],
            [advance("D-3", "Amici", "Eroi")],
        ),
        count("Eroi", "D-3"),
        0,
        1,
    ),
    ("grow", "se vincono guadagnano +1 di attacco per sempre", WIN, attack_of_heroes, 2, 3),
    (
        "plunder",
        "se vincono rubano 100§ al nemico",
        WIN,
        lambda o: (o.money(), o.money("Bruno")),
        (1200, 1200),
        (1300, 1100),
    ),
    (
        "cross",
        "possono attraversare il mare",
        Arena([heroes(zone="C-4")], [advance("B-4"), advance("A-4"), {}, advance("A-5")]),
        count("Eroi", "A-5"),
        0,
        2,
    ),
    (
        "cross",
        "possono attraversare le zone nemiche",
        Arena([heroes(kind=Kind.SPECIAL_TROOP, attack=2, move=2)], [advance("F-4")]),
        count("Eroi", "F-4"),
        0,
        2,
    ),
    ("no_upkeep", "in patria non pagano il mantenimento", SPECIALS, Outcome.money, 1050, 1200),
    ("no_upkeep", "in patria pagano metà del mantenimento", SPECIALS, Outcome.money, 1050, 1125),
    (
        "spawn",
        "ogni 3 turni creano una truppa con 1 di attacco pagando il 50% del costo",
        Arena([heroes()]),
        lambda o: (o.count("Eroi II"), o.money()),
        (0, 1200),
        (1, 1150),
    ),
    ("income", "incassano 25§ per ogni unità nemica distrutta", WIN, Outcome.money, 1200, 1225),
    ("plunder", "chi attacca la loro zona mi paga 25§ per ogni unità", OVERRUN, lambda o: o.money("Bruno"), 1200, 1125),
    ("weakness", "+1 se attaccano da nord e -1 se attaccano da ovest", EVEN, sums, (4, 4), (2, 4)),
    (
        "repel",
        "una volta per partita annullano un attacco",
        OVERRUN,
        lambda o: (o.count(), o.count("Orchi", "D-5")),
        (0, 0),
        (2, 3),
    ),
    (
        "repel",
        "i veicoli di terra nemici non possono entrare nella loro zona",
        Arena([heroes(), *MOTORISED], [{"Bruno": invade()["Bruno"] + RIDE["Bruno"]}]),
        lambda o: (o.sums, o.count("Predoni", "E-4")),
        ([(8, 4)], 0),
        ([(4, 4)], 1),
    ),
    (
        "reflect",
        "rimandano indietro metà dei colpi delle armi a distanza",
        SHELLED,
        lambda o: o.sums,
        [(14, 4)],
        [(7, 4), (7, 14)],
    ),
    (
        "reflect",
        "se la sua zona viene bombardata risponde al fuoco",
        replace(SHELLED, units=[GUN, foes(2, kind=Kind.WEAPON, attack=2, range=1)]),
        lambda o: (o.sums, o.count("Orchi")),
        ([(4, 5)], 2),
        ([(4, 5), (5, 4)], 1),
    ),
    (
        "pin",
        "le truppe nemiche che attaccano non possono muoversi nel turno successivo",
        STALEMATE,
        count("Orchi", "D-6"),
        2,
        0,
    ),
    (
        "sap",
        "le truppe che le attaccano hanno -1 nel turno successivo",
        replace(STALEMATE, turns=[invade()] * 3),
        lambda o: o.sums[1],
        (4, 4),
        (2, 4),
    ),
    (
        "blight",
        "i campi agricoli della zona attaccata rendono la metà per 2 turni",
        Arena([heroes(), foes(), foes(1, kind=Kind.FARM, name="Orto", attack=0)], [advance(), {}, {}]),
        lambda o: o.money("Bruno"),
        2200,
        2000,
    ),
    (
        "tire",
        "+1 quando attaccano, ma il turno dopo non possono muoversi",
        Arena([heroes(3), foes()], [advance(), advance("D-4")]),
        count("Eroi", "D-4"),
        3,
        0,
    ),
    (
        "intercept",
        "abbattono un aereo nemico che sorvola la loro zona",
        FLY_OVER,
        lambda o: (o.count("Falco"), o.count("Orchi")),
        (1, 1),
        (0, 0),
    ),
    (
        "toll",
        "ogni veicolo nemico che passa per la loro zona mi paga 25§",
        FLY_OVER,
        lambda o: o.money("Bruno"),
        1175,
        1150,
    ),
    ("walk", "in patria può spostarsi da sola di una zona", Arena([GUN], [advance("D-3")]), count("Eroi", "D-3"), 0, 1),
    (
        "twice",
        "può sparare due volte",
        Arena([GUN, foes()], [{"Ada": [Fire("Eroi", "D-5")]}]),
        sums,
        (5, 4),
        (10, 4),
    ),
    (
        "shuttle",
        "dopo aver scaricato torna nella zona di partenza",
        Arena([TRUCK, own(Kind.TROOP)], [advance("D-3", carrying="Amici")]),
        lambda o: (o.count("Eroi", "D-4"), o.count("Amici", "D-3")),
        (0, 1),
        (1, 1),
    ),
    (
        "rush",
        "se la capitale viene attaccata ci tornano subito",
        Arena([heroes(), foes(3, "H-1")], [invade("I-1")]),
        sums,
        (6, 5),
        (6, 9),
    ),
    (
        "ready",
        "può sparare anche dopo essere stata trasportata",
        Arena(
            [GUN, own(Kind.LAND_VEHICLE, move=1, transport=1), foes(2, "C-3")],
            [{"Ada": [*advance("D-3", "Amici", "Eroi")["Ada"], Fire("Eroi", "C-3")]}],
        ),
        lambda o: o.sums,
        [],
        [(5, 4)],
    ),
    (
        "ready",
        "le armi a bordo possono sparare senza essere scaricate",
        Arena(
            [
                heroes(1, "B-4", Kind.SEA_VEHICLE, move=1, transport=1),
                own(Kind.WEAPON, "B-4", attack=5, range=2),
                foes(2, "C-3"),
            ],
            [{"Ada": [Fire("Amici", "C-3")]}],
        ),
        lambda o: o.sums,
        [],
        [(5, 4)],
    ),
    (
        "ground",
        "se attaccano un aeroporto, da lì non decolla niente per un turno",
        Arena(
            [
                heroes(),
                foes(1, attack=1),
                foes(1, kind=Kind.AIRPORT, name="Pista", attack=0),
                foes(1, kind=Kind.AIR_VEHICLE, name="Falco", move=1),
            ],
            [advance(), invade("D-6", "Falco")],
        ),
        count("Falco", "D-6"),
        1,
        0,
    ),
    (
        "disrupt",
        "se vincono il nemico ha 1 CDC in meno nel turno successivo",
        WIN,
        lambda o: o.position.players["Bruno"].penalty,
        0,
        1,
    ),
    (
        "mimic",
        "copiano l'abilità di una truppa nemica",
        Arena([heroes(), replace(foes(), ability=EVEN.ability("+1 contro le truppe"))], [advance()]),
        sums,
        (4, 6),
        (6, 6),
    ),
    (
        "elude",
        "non può essere intercettato",
        Arena(
            [
                heroes(1, kind=Kind.AIR_VEHICLE, move=3),
                replace(foes(), ability=EVEN.ability("abbattono gli aerei nemici che sorvolano la loro zona")),
            ],
            [advance("D-7")],
        ),
        Outcome.count,
        0,
        1,
    ),
    (
        "flee",
        "se sono attaccate scappano prima dello scontro",
        OVERRUN,
        lambda o: (o.sums, o.count("Eroi", "C-4")),
        ([(12, 4)], 0),
        ([(12, 0)], 2),
    ),
    (
        "spawn",
        "se muoiono rinascono in un mio porto",
        replace(OVERRUN, units=[*OVERRUN.units, own(Kind.PORT, "C-4")]),
        count("Eroi", "C-4"),
        0,
        2,
    ),
    ("discount", "le truppe costruite nella loro zona costano 25§ in meno", RECRUITING, Outcome.money, 1000, 1050),
    (
        "seize",
        "se incontra una nave nemica vuota la cattura",
        Arena([heroes(1, "B-4", Kind.SEA_VEHICLE, move=1), foes(1, "A-4", Kind.SEA_VEHICLE, move=1)], [advance("A-4")]),
        lambda o: ([unit.owner for unit in o.position.units if unit.name == "Orchi"], o.money()),
        (["Bruno"], 1175),
        (["Ada"], 1112),
    ),
    (
        "survive",
        "se perdono si rifugiano nella capitale",
        OVERRUN,
        count("Eroi", "I-1"),
        0,
        2,
    ),
    ("bonus", "quando attaccano la loro offensiva va al massimo", EVEN, sums, (4, 4), (8, 4)),
    (
        "malus",
        "le truppe con attacco 1 o 2 non contano",
        Arena([heroes(), foes(), foes(1, name="Capi", attack=3)], [advance()]),
        sums,
        (4, 7),
        (4, 3),
    ),
    ("income", "in patria fruttano 50§", Arena([heroes()]), Outcome.money, 1200, 1250),
    (
        "delay",
        "l'invasione nemica è rinviata al turno dopo",
        OVERRUN,
        lambda o: (o.sums, o.count("Orchi", "D-4")),
        ([(12, 4)], 3),
        ([], 3),
    ),
    ("bar", "gli aerei nemici non possono sorvolare la loro zona", FLY_OVER, count("Orchi", "C-3"), 0, 1),
    (
        "halt",
        "gli aerei nemici che sorvolano la loro zona devono fermarsi",
        FLY_OVER,
        lambda o: o.sums,
        [],
        [(2, 4)],
    ),
    ("raid", "distruggono una truppa nemica in una zona vicina", Arena([heroes(), foes()]), count("Orchi"), 2, 1),
    (
        "seize",
        "convertono una truppa nemica confinante con offensiva 2 o meno, pagando il 50%",
        Arena([heroes(), foes(1), foes(1, name="Capi", attack=3)]),
        lambda o: (o.count("Orchi", "D-4"), o.count("Capi", "D-5"), o.money()),
        (0, 1, 1200),
        (1, 1, 1087),
    ),
    (
        "mute",
        "nei turni dispari le truppe nemiche perdono le abilità fino alla fine del turno seguente",
        Arena([heroes(), SLY], [advance(), advance(), {}]),
        lambda o: o.sums,
        [(4, 6), (2, 6)],
        [(4, 4), (4, 4)],
    ),
    (
        "shut",
        "se sono vicino a un aeroporto nemico, quell'aeroporto non può costruire aerei",
        Arena(
            [heroes(), foes(1, kind=Kind.AIRPORT, name="Scalo", attack=0)],
            [{}, {"Bruno": [Produce(Kind.AIR_VEHICLE, 1, "Falco", "D-5", move=2)]}],
        ),
        count("Falco"),
        1,
        0,
    ),
    (
        "ward",
        "sono immuni alle abilità nemiche",
        Arena([heroes(3), replace(foes(), ability=EVEN.ability("chi le attacca ha -3"))], [advance()]),
        sums,
        (3, 4),
        (6, 4),
    ),
    (
        "splash",
        "colpisce con forza 3 anche la zona dietro il bersaglio",
        Arena([GUN, foes(), foes(2, "D-6", name="Predoni", attack=1)], [{"Ada": [Fire("Eroi", "D-5")]}]),
        lambda o: o.sums,
        [(5, 4)],
        [(5, 4), (3, 2)],
    ),
    (
        "drop",
        "può paracadutare le truppe in una delle zone che sorvola",
        Arena(PARATROOPS, [JUMP]),
        lambda o: (o.count("Amici", "D-3"), o.count("Eroi", "D-1")),
        (0, 1),
        (1, 1),
    ),
    (
        "follow",
        "può essere portata da una truppa, senza veicolo",
        Arena([GUN, own(Kind.TROOP, move=1)], [{"Ada": advance("D-3", "Amici")["Ada"] + advance("D-3")["Ada"]}]),
        count("Eroi", "D-3"),
        0,
        1,
    ),
    (
        "hold",
        "la loro zona non può essere conquistata per intero in un solo turno",
        OVERRUN,
        lambda o: o.share("D-4") > 0,
        False,
        True,
    ),
    (
        "keep",
        "se la loro zona è conquistata solo in parte, le strutture restano mie",
        Arena([heroes(), own(Kind.ROAD, count=4), foes(3)], [invade()]),
        lambda o: {unit.owner for unit in o.position.units if unit.kind is Kind.ROAD},
        {"Ada", "Bruno"},
        {"Ada"},
    ),
    (
        "round_down",
        "le perdite si arrotondano per difetto anziché per eccesso",
        Arena([heroes(3), foes(4)], [advance()]),
        Outcome.count,
        1,
        2,
    ),
    (
        "erode",
        "quando attaccano, la difesa nemica più forte perde per sempre 1 punto",
        WALLED,
        lambda o: [unit.defense for unit in o.position.units if unit.name == "Muro"],
        [3],
        [2],
    ),
    (
        "survive",
        "se viene abbattuto, le truppe a bordo si salvano nella mia città più vicina",
        Arena([*PARATROOPS, replace(foes(), ability=FLAK)], [advance("D-7", carrying="Amici")]),
        lambda o: (o.count(), o.count("Amici", "I-1")),
        (0, 0),
        (0, 1),
    ),
    (
        "spawn",
        "se vengono distrutte rinascono dopo 2 turni nella capitale, pagando il 40% del costo",
        replace(OVERRUN, turns=[invade(), {}]),
        count("Eroi", "I-1"),
        0,
        2,
    ),
    (
        "immune",
        "salvano una mia truppa che muore in una zona vicina",
        Arena([heroes(zone="D-3"), own(Kind.TROOP, count=2, attack=2), foes(3)], [invade()]),
        count("Amici"),
        1,
        2,
    ),
    (
        "sap",
        "le truppe che le attaccano perdono 1 di movimento nel turno seguente",
        STALEMATE,
        count("Orchi", "D-6"),
        2,
        0,
    ),
    (
        "tire",
        "nei turni dispari attaccano con +1, ma il turno dopo hanno -1",
        Arena([heroes(), foes()], [advance(), advance("D-6")]),
        lambda o: [attack for attack, _ in o.sums],
        [4],
        [6, 2],
    ),
    (
        "scorch",
        "se la zona cade distruggono una struttura",
        replace(OVERRUN, units=[*OVERRUN.units, own(Kind.ROAD, count=2)]),
        count("Amici"),
        2,
        1,
    ),
    ("bonus", "+1 per ogni altra truppa nella loro zona", WIN, sums, (6, 4), (12, 4)),
    (
        "lurk",
        "se entra in territorio nemico non conta come invasione: lo scontro avviene il turno dopo",
        Arena([TRUCK, own(Kind.TROOP, attack=1), foes()], [advance(carrying="Amici")]),
        lambda o: (o.sums, o.count("Amici", "D-5")),
        ([(1, 4)], 0),
        ([], 1),
    ),
    (
        "no_reward",
        "se la loro zona viene conquistata per intero, il nemico non riceve il CDC di bonus",
        OVERRUN,
        lambda o: o.position.players["Bruno"].cdc,
        6,
        5,
    ),
    (
        "bonus",
        "le mie armi che sparano su una zona che sorvola hanno +1",
        Arena(
            [PARATROOPS[0], own(Kind.WEAPON, attack=4, range=1), foes()],
            [{"Ada": [*advance("D-7")["Ada"], Fire("Amici", "D-5")]}],
        ),
        sums,
        (4, 4),
        (5, 4),
    ),
    ("plunder", "se vincono rubano il 10% della cassa del nemico, fino a 60§", WIN, Outcome.money, 1200, 1260),
    (
        "malus",
        "se sorvola una zona nemica, il nemico ha -1 in difesa",
        Arena(
            [PARATROOPS[0], own(Kind.TROOP, count=2, attack=2, move=1), foes()],
            [{"Ada": advance("D-7")["Ada"] + advance(unit="Amici")["Ada"]}],
        ),
        sums,
        (4, 4),
        (4, 3),
    ),
    (
        "no_upkeep",
        "gli altri miei aerei che partono dalla sua zona non pagano il carburante",
        Arena([PLANE, own(Kind.AIR_VEHICLE, move=1)], [advance("D-3", "Amici")]),
        Outcome.money,
        1150,
        1175,
    ),
    (
        "income",
        "se arriva in una zona di un alleato guadagniamo 50§ a testa",
        Arena([heroes(zone="A-8")], [advance("A-9")], allied=True),
        lambda o: (o.money(), o.money("Cleo")),
        (1200, 1200),
        (1250, 1250),
    ),
    (
        "support",
        "se un alleato viene attaccato in una zona vicina, aggiungono la loro offensiva alla sua difesa",
        Arena([heroes(zone="D-3"), foes()], [invade()], lands={"D-4": {"Cleo": 100}}, allied=True),
        sums,
        (4, 0),
        (4, 2),
    ),
    (
        "summon",
        "se sono attaccate, una mia truppa di una zona vicina accorre in difesa",
        Arena([heroes(), own(Kind.TROOP, "D-3", attack=3), foes(3)], [invade()]),
        sums,
        (6, 4),
        (6, 7),
    ),
    (
        "split",
        "può dividere il suo attacco fra due zone",
        Arena(
            [replace(GUN, attack=7), foes(1, "E-4", attack=1)],
            [{"Ada": [Directive("choose", "Eroi", "E-4", 6), *SHOT["Ada"]]}],
        ),
        count("Orchi"),
        1,
        0,
    ),
    (
        "backfire",
        "tira un dado: con 6 ha +2, con 1, 2, 3, 4 o 5 colpisce la propria zona",
        Arena([replace(GUN, attack=7), own(Kind.TROOP, count=2), foes(1, attack=1)], [SHOT]),
        count("Orchi"),
        0,
        1,
    ),
    (
        "bomb",
        "sgancia una bomba di potenza 7 su una delle zone che sorvola",
        Arena([replace(PLANE, move=2), foes(1, "E-4", attack=1)], [advance("F-4")]),
        count("Orchi"),
        1,
        0,
    ),
    (
        "mishap",
        "quando attaccano tiro un dado: con 6 eliminano una truppa nemica, con 1, 2, 3, 4 o 5 eliminano una mia truppa",
        WIN,
        sums,
        (6, 4),
        (4, 4),
    ),
]


@pytest.mark.parametrize(("effect", "text", "arena", "look", "without", "with_it"), CASES, ids=[c[1] for c in CASES])
def test_an_effect_changes_the_ending_and_is_reported(effect, text, arena, look, without, with_it):
    plain, able = arena.play(), arena.play(text)
    assert (look(plain), look(able)) == (without, with_it)
    assert plain.ending != able.ending
    assert effect in {kind for kind, _ in able.acts}


def test_no_yard():
    ability = Arena([PLANE]).ability("può essere costruito senza aeroporto")
    arena = Arena([], [{"Ada": [Produce(Kind.AIR_VEHICLE, 1, "Falco", "D-4", move=2, ability=ability.text)]}])
    approved = replace(arena, rulings=[AbilityVerdict("Ada", "Falco", "approve", program=ability.program)])
    assert (arena.play().count("Falco"), approved.play().count("Falco")) == (0, 1)
    assert approved.play().acts == [("no_yard", 1)]


def test_a_unit_may_stand_for_an_airport():
    arena = Arena([PLANE], [{"Ada": [Produce(Kind.AIR_VEHICLE, 1, "Falco", "D-4", move=2)]}])
    assert [arena.play(text).count("Falco") for text in (None, "vale come un porto", "vale come un aeroporto")] == [
        0,
        0,
        1,
    ]


def test_no_support_comes_from_a_zone_under_attack():
    orders = {"Bruno": invade()["Bruno"] + invade("D-3", "Predoni")["Bruno"]}
    arena = Arena([heroes(zone="D-3"), foes(), foes(1, "C-3", name="Predoni")], [orders])
    assert arena.play(gift(Effect("support", amount=2))).acts == []


def test_expend():
    text = "+2 di attacco quando attaccano, poi si autodistruggono"
    assert (EVEN.play(text).acts, EVEN.play(text).share(), EVEN.play(text).count()) == (
        [("bonus", 4), ("expend", 2)],
        80,
        0,
    )
    assert Arena([heroes()]).play(text).count() == 2


def test_a_malus_for_one_direction_spares_those_from_another():
    orders = {"Bruno": invade()["Bruno"] + invade(unit="Predoni")["Bruno"]}
    arena = Arena([heroes(), foes(), foes(3, "E-4", name="Predoni")], [orders])
    assert arena.play("le truppe che attaccano da nord perdono 1 punto di attacco").sums == [(7, 4)]


def test_no_effect_lacks_a_scenario():
    elsewhere = {"no_yard", "expend", "wear", "snipe", "abduct", "cheap_loan", "push_on", "secret"}
    assert {case[0] for case in CASES} | elsewhere == set(get_args(EffectKind))


@pytest.mark.parametrize("state", ["waiting", "manual"])
def test_only_an_approved_ability_acts_and_a_manual_one_is_pointed_out(state):
    outcome = EVEN.play(replace(EVEN.ability("+1 di attacco quando attaccano"), state=state))
    assert outcome.ending == EVEN.play().ending
    pointed_out = [(e.zone, e.units.name) for e in outcome.events if isinstance(e, ManualAbilityInBattle)]
    assert pointed_out == ([("D-5", "Eroi")] if state == "manual" else [])


def test_a_manual_ability_is_pointed_out_in_defence_and_when_firing():
    gun = heroes(1, kind=Kind.WEAPON, attack=2, range=1)
    arena = Arena([gun, foes()], [invade() | {"Ada": [Fire("Eroi", "E-4")]}])
    events = arena.play(Ability("Fa paura", "manual")).events
    assert [event.zone for event in events if isinstance(event, ManualAbilityInBattle)] == ["D-4", "E-4"]


def test_an_order_that_counted_on_luck_is_no_infraction():
    ability = Arena([PLANE]).ability("+1 di movimento con una probabilità del 50%")
    outcomes = [Arena([PLANE], [advance("F-4")], seed=str(seed)).play(ability) for seed in range(12)]
    assert {outcome.count("Eroi", "F-4") for outcome in outcomes} == {0, 1}
    assert not any(e.infraction for outcome in outcomes for e in outcome.events if isinstance(e, OrderFailed))


def test_a_hindrance_ends_when_it_should_and_a_held_unit_is_told_why():
    text = "le truppe nemiche che attaccano non possono muoversi nel turno successivo"
    outcome = replace(STALEMATE, turns=[invade(), invade("D-6"), invade("D-6")]).play(text)
    assert [event.cause for event in outcome.events if isinstance(event, OrderFailed)] == ["hindered"]
    assert outcome.count("Orchi", "D-6") == 2
    assert not any(unit.hindrances for unit in outcome.position.units)


def test_an_order_with_no_number_takes_those_that_are_not_held():
    outcome = STALEMATE.play("una truppa nemica che le attacca resta bloccata per un turno")
    assert (outcome.count("Orchi", "D-5"), outcome.count("Orchi", "D-6")) == (1, 1)


@pytest.mark.parametrize(("second", "left"), [(advance("C-4"), 2), ({}, 0), (advance("A-4"), 0)])
def test_one_that_must_be_back_on_land_is_lost_if_it_is_not(second, left):
    text = "possono attraversare una zona di mare, purché il turno dopo tornino sulla terraferma"
    assert Arena([heroes(zone="C-4")], [advance("B-4"), second]).play(text).count() == left


def test_fire_is_not_sent_back_twice():
    ability = SHELLED.ability("rimandano indietro i colpi delle armi a distanza")
    mirrored = replace(SHELLED, units=[heroes(), replace(SHELLED.units[1], ability=ability)])
    assert len(mirrored.play(ability).sums) == 2


def test_an_invasion_that_is_put_off_is_fought_in_the_next_turn():
    arena = replace(OVERRUN, turns=[invade(), {}])
    assert arena.play("l'invasione nemica è rinviata al turno dopo").sums == [(12, 4)]


def test_a_unit_that_comes_back_later_is_paid_for_when_it_does():
    text = "se vengono distrutte rinascono dopo 2 turni nella capitale, pagando il 40% del costo"
    waiting, back = OVERRUN.play(text), replace(OVERRUN, turns=[invade(), {}]).play(text)
    assert (waiting.count(), waiting.money(), sum(due.unit.count for due in waiting.position.awaited)) == (0, 1200, 2)
    assert (back.count(), back.money(), back.position.awaited) == (2, 1100, ())


def test_cargo_is_saved_with_its_vehicles_loss_and_not_otherwise():
    arena = Arena([TRUCK, own(Kind.TROOP, attack=1), foes()], [advance(carrying="Amici")])
    assert arena.play("se viene distrutto, le truppe a bordo si salvano").ending == arena.play().ending


@pytest.mark.parametrize(
    ("text", "zone", "arrives"),
    [
        ("può paracadutare le truppe in una delle zone che sorvola", "E-1", False),
        ("può paracadutare le truppe in una zona vicina a quella in cui atterra", "E-1", True),
        ("può paracadutare le truppe in una zona vicina a quella in cui atterra", "D-3", False),
        ("le truppe che sbarca possono muoversi ancora", "E-1", True),
    ],
)
def test_cargo_goes_only_where_the_ability_says(text, zone, arrives):
    orders = {"Ada": [JUMP["Ada"][0], *advance(zone, "Amici")["Ada"]]}
    assert Arena(PARATROOPS, [orders]).play(text).count("Amici", zone) == arrives


def test_each_troop_carries_one_weapon():
    orders = {"Ada": advance("D-3", "Amici")["Ada"] + advance("D-3")["Ada"]}
    arena = Arena([replace(GUN, count=2), own(Kind.TROOP, move=1)], [orders])
    assert arena.play("può essere portata da una truppa, senza veicolo").count(zone="D-3") == 0


def test_a_dying_unit_takes_along_only_one_no_stronger():
    text = "quando muoiono si portano dietro una truppa nemica con offensiva uguale o minore"
    weak = replace(OVERRUN, units=[heroes(), foes(6)])
    assert OVERRUN.play(text).count("Orchi") == OVERRUN.play().count("Orchi")
    assert weak.play(text).count("Orchi") == weak.play().count("Orchi") - 1


def test_a_jam_that_spares_nobody_stops_its_own_side_too():
    text = "annullano le abilità speciali di tutte le unità nella zona attaccata"
    gifted = replace(own(Kind.TROOP, attack=2, move=1), ability=EVEN.ability("+1 quando attaccano"))
    arena = Arena([heroes(), gifted, foes()], [BOTH_ADVANCE])
    assert arena.play(f"{text}, comprese le mie").sums == [(6, 4)]
    assert arena.play(text).sums == [(7, 4)]


def test_a_dying_unit_takes_along_only_one_no_dearer():
    text = "quando muoiono si portano dietro una truppa nemica di costo uguale o inferiore"
    cheap = replace(OVERRUN, units=[heroes(attack=1), foes(3, attack=4, move=1)])
    assert cheap.play(text).count("Orchi") == cheap.play().count("Orchi")
    assert OVERRUN.play(text).count("Orchi") == OVERRUN.play().count("Orchi") - 1


@pytest.mark.parametrize(
    ("ration", "targets", "totals"),
    [
        ("una volta per zona", ["D-5", "D-5", "E-4"], [6, 5, 6]),
        ("una volta per avversario", ["D-5", "D-5", "E-4"], [6, 5, 5]),
        ("non due volte di fila sulla stessa zona", ["D-5", "D-5", "D-5", "E-4"], [6, 5, 6, 6]),
    ],
)
def test_a_ration_may_be_for_each_zone_or_opponent(ration, targets, totals):
    arena = Arena([GUN], [{"Ada": [Fire("Eroi", target)]} for target in targets])
    assert [attack for attack, _ in arena.play(f"+1 quando spara, {ration}").sums] == totals


@pytest.mark.parametrize(("stops", "gains"), [(["D-3", "D-4", "D-3"], 1), (["D-3", "D-4", "C-4", "D-4", "D-3"], 3)])
def test_not_twice_running_in_one_city_is_not_met_by_leaving_and_coming_back(stops, gains):
    cities = [own(Kind.CITY, "D-3", name="Alba"), own(Kind.CITY, "C-4", name="Bra")]
    arena = Arena([TRUCK, *cities], [advance(stop) for stop in stops])
    text = "Quando arriva in una mia Città guadagno 50§. Non due volte di fila nella stessa Città."
    assert arena.play(text).acts == [("income", 50)] * gains


def test_a_unit_that_is_slowed_by_its_own_ability_falls_short():
    arena = Arena([PARATROOPS[0]], [advance("D-1")])
    text = "Non serve l'aeroporto. Quando va verso ovest fa una casella in meno"
    assert (arena.play().count(zone="D-1"), arena.play(text).count(zone="D-1")) == (1, 0)


@pytest.mark.parametrize(("kind", "fired"), [(Kind.LAND_VEHICLE, True), (Kind.TROOP, False)])
def test_a_longer_range_may_be_only_against_what_stood_in_the_target(kind, fired):
    arena = Arena([GUN, foes(1, "D-6", kind, move=1)], [{"Ada": [Fire("Eroi", "D-6")]}])
    assert bool(arena.play("+1 di gittata contro i veicoli").sums) == fired


def test_a_choice_that_the_player_has_not_made_falls_on_the_strongest():
    arena = replace(DEFEAT, units=[*DEFEAT.units, foes(1, name="Capi", attack=4)])
    text = "quando attaccano distruggono una truppa nemica"
    assert [arena.play(text + how).count("Capi") for how in ("", " a mia scelta")] == [1, 0]


def test_a_malus_may_leave_each_unit_a_least():
    text = "le truppe che le attaccano hanno -2 ciascuna"
    assert [STALEMATE.play(text + how).sums[0] for how in ("", " (minimo 1)")] == [(0, 4), (2, 4)]


@pytest.mark.parametrize(
    ("handicap", "target", "sums"),
    [("offensiva", "D-6", [(4, 0)]), ("gittata", "D-6", []), ("gittata", "D-5", [(5, 0)])],
)
def test_a_weapon_that_was_carried_may_fire_with_less(handicap, target, sums):
    units = [replace(TRUCK, zone="D-3"), own(Kind.WEAPON, "D-3", attack=5, range=2)]
    arena = Arena(units, [{"Ada": [*advance("D-4", carrying="Amici")["Ada"], Fire("Amici", target)]}])
    text = f"l'arma che trasporta può sparare anche nel turno in cui viene spostata, ma con 1 di {handicap} in meno"
    assert arena.play(text).sums == sums


def test_a_rescued_unit_may_be_taken_aboard():
    units = [replace(TRUCK, zone="E-5"), own(Kind.TROOP, attack=1, move=1), foes()]
    arena = Arena(units, [advance(unit="Amici")], lands={"E-5": {"Ada": 100}})
    text = "se un mio attacco in una zona vicina fallisce, salva una truppa e la carica a bordo"
    assert (arena.play().count("Amici"), arena.play(text).count("Amici", "E-5")) == (0, 1)


def test_a_charge_grows_with_each_turn_of_waiting_and_is_spent_by_a_shot():
    text = "per ogni turno in cui non spara accumula +1 (massimo +3). Dopo il colpo torna al valore di partenza"
    assert [attack for attack, _ in VOLLEYS.play(text).sums] == [2, 4, 2, 5]


def test_fire_may_be_answered_with_a_set_strength():
    able = SNIPED.play("se bombardate rispondono al fuoco con forza 7")
    assert (able.sums[1], able.count("Orchi"), SNIPED.play().count("Orchi")) == ((7, 1), 0, 1)


def test_wrecks_may_yield_a_share_of_their_price():
    text = "se vincono incasso il 20% del costo delle truppe nemiche distrutte"
    lost = 2 - WIN.play().count("Orchi")
    assert WIN.play(text).money() - WIN.play().money() == lost * 45 > 0


@pytest.mark.parametrize(("kind", "left"), [(Kind.TROOP, 1), (Kind.SPECIAL_TROOP, 0)])
def test_only_the_kind_named_falls_in_a_units_place(kind, left):
    arena = Arena([heroes(1, attack=1), own(kind, attack=3, move=1), foes(3)], [invade()])
    assert arena.play("al loro posto muore una mia truppa normale").count() == left
