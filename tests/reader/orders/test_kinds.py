"""One message for each kind of wording that is easy to get wrong."""

import pytest

from pbem.reader.binding.scene import Scene
from pbem.reader.read import read_by_rules
from pbem.world.files import default_ruleset
from pbem.world.reading import Draft
from tests.support.dialogue import POSITION, Dialogue

WOLVES = 'Produco 2 truppe "Lupi" in F-6 con 3 di attacco e 1 di movimento.'
LANCERS, NINJA, FIRE = 'Muovo 2 "Lancieri" in G-7.', 'Muovo "Ninja" in F-7.', 'Sparo con "Cannone" su F-7.'

TRUCE = "Propongo un armistizio di 4 turni a Caio."

READ = [
    ("Propongo a Caio una tregua, turni 4.", [TRUCE]),
    ("Propongo a Caio una tregua. Di quanto? Quattro turni.", [TRUCE]),
    ("Propongo a Caio una tregua per 4 truni, non due.", [TRUCE]),
    ('[quote="Caio"]Ti propongo un\'alleanza[/quote]\nAccetto!', ["Accetto l'alleanza di Caio."]),
    ("Respingo l'ultimatum di Caio: questa è una terra libera.", ["Rifiuto l'ultimatum di Caio."]),
    (
        "Ho 30 secondi: città Roma in F-6, 2 Lancieri in G-5",
        ['Produco 1 città "Roma" in F-6.', 'Muovo 2 "Lancieri" in G-5.'],
    ),
    ("Chiedo a Caio se vuole essere mio alleato.", ["Propongo un'alleanza a Caio."]),
    ("ULTIMATUM\nCaio, hai 2 turni per arrenderti", ["Lancio un ultimatum a Caio."]),
    (
        "Ho soldi da spendere. Produco altri 2 Fanti in F-6, che male non fanno.",
        ['Produco 2 truppe "Fanti" in F-6 con 2 di attacco.'],
    ),
    ("Offro la mia rsea a Caio", ["Offro la mia resa a Caio."]),
    ("Se vuoi mando i Ninja in F-7", [NINJA]),
    ("Due Lancieri in G-7, e i Ninja fermi in F-6.", [LANCERS]),
    ("Tutte le Vedette di G-5 tranne una vanno in F-5", ['Muovo 1 "Vedette" da G-5 a F-5.']),
    ("Metà delle Vedette di G-5 va in F-5", ['Muovo 1 "Vedette" da G-5 a F-5.']),
    ("Da G-5 mando una Vedetta in F-5 e una in G-6", [f'Muovo 1 "Vedette" da G-5 a {to}.' for to in ("F-5", "G-6")]),
    ("Poi Ninja e Lancieri vanno rispettivamente in F-7 e in G-7", [NINJA, 'Muovo "Lancieri" in G-7.']),
    ("I Ninja vanno a nord-est", ['Muovo "Ninja" in G-7.']),
    ("Autodistruzione: il Falco. Ninja in F-7.", ['Autodistruggo "Falco".', NINJA]),
    ("Ordini per il turno 8\nMuovo i Ninja in F-7", [NINJA]),
    ('Produco 2 truppe "Lupi" in F-6 con 3 di capacit? offensiva e 1 di movimento.', [WOLVES]),
    ('*Produco* 2 Truppe *"Lupi"* in *F-6* con attacco 3 e movimento 1', [WOLVES]),
    ("Ne faccio due, di truppe normali, e le chiamo Lupi. Le metto in F-6, attacco 3 e movimento 1.", [WOLVES]),
    ("2 truppe Lupi in F-6 cn 3 d'attacco e 1 di mov. il prox turno le mando in F-7", [WOLVES]),
    ("oggi ho finito presto quindi produco 2 truppe Lupi in f 6 attacco tre movimento uno", [WOLVES]),
    ("Recluto 2 truppe in F-6, nome provvisorio Lupi, attacco 3, movimento 1.", [WOLVES]),
    ("1.1 Due Lancieri in G-7\n1.2 Ninja in F trattino 7", [LANCERS, NINJA]),
    ("Voglio DUE truppe Lupi in F-6, attacco 3, movimento 1!", [WOLVES]),
    ("Lancieri fermi, Fanti fermi, Ninja in F-7", [NINJA]),
    ("Ninja in F-7, Lancieri fermi", [NINJA]),
    ("Lancieri immobili, i Ninja vanno in F-7", [NINJA]),
    ("Ninja in F-7, i Lancieri al loro posto", [NINJA]),
    ("Ninja in F-7, Lancieri domani", [NINJA]),
    ("elimina i ninja nn mi servono", ['Autodistruggo "Ninja".']),
    ("Lancieri, pattuglia di 2, da G-6 a G-7", ['Muovo 2 "Lancieri" da G-6 a G-7.']),
    ("Ninja in F-7, Lancieri stop", [NINJA]),
    ("§2 Due Lancieri in G-7\nB.3 Ninja in F-7", [LANCERS, NINJA]),
    ("Muovo n. 2 (due) Lancieri in G-7", [LANCERS]),
    ("Muovo i Ninja in F-8\n*F-7 scusa ho il dito grosso", [NINJA]),
    ("Muovo i Ninja in F-7.\nCosa non faccio:\n- rottamare il Falco", [NINJA]),
    ("Produco 2 truppe Lupi in F-6 (3 Offensiva, 1 Movimento).", [WOLVES]),
    ("Produco una difesa Diga di forza 5 in F-6.", ['Produco 1 difesa "Diga" in F-6 con 5 di difesa.']),
    ("Faccio una città in F-6, la Nuova 4x4.", ['Produco 1 città "Nuova 4x4" in F-6.']),
    ("Caio, ti prego di accettare la mia resa.", ["Offro la mia resa a Caio."]),
    ("Caio, ti propongo una tregua, che conviene a tutti e due.", ["Propongo un armistizio a Caio."]),
    ("In F-7 mando:\n- i Ninja", [NINJA]),
    ("Muovo i Ninja in F-8\n*F-7", [NINJA]),
    ("Muovo 3 Lancieri in G-7. Facciamo 2, che è meglio.", [LANCERS]),
    ("Muovo i Ninja in F-7. Volevo fare anche una strada ma ci ho ripensato.", [NINJA]),
    ("Muovo 2 Lancieri in G-7 (4 - 2 = 2 a casa)", [LANCERS]),
    ("Muovo 2 Lancieri in G-7. Ricapitolando: 2 Lancieri in G-7.", [LANCERS]),
    ("Muovo 2 Lancieri in G-5, anzi no, in G-7", [LANCERS]),
    ("Scusate se disturbo: potreste spostare i Ninja in F-7?", [NINJA]),
    ("I Ninja vadano in F-7. Non uno rimanga indietro.", [NINJA]),
    ("I Ninja vanno in F-7, nessuno se lo aspetta", [NINJA]),
    ("Il Cannone tira su F-7. Prima si demolisce, poi si occupa.", [FIRE]),
    ("I Ninja sono pigri. Autodistruzione per uno dei due.", ['Autodistruggo 1 "Ninja".']),
    ("Una domanda: la diagonale vale 1 o 2? Non lo trovo.\nMuovo i Ninja in F-7.", [NINJA]),
    ("Muovo i Ninja in F-7.\nSe costruissi un porto in E-7, renderebbe subito? Non è un ordine.", [NINJA]),
    ("Il Cannone spara su F-7.\nDa giovedì sono a Bologna e torno il 18.", [FIRE]),
    ("Non bombardo F-8. Muovo i Ninja in F-7. I Fanti si trovano al confine. Mettetevi comodi.", [NINJA]),
    ('Buongiorno a tutti, oggi produco 2 truppe "Lupi" in F-6, attacco 3 e movimento\n1. A presto.', [WOLVES]),
    (f"{WOLVES}\nTi aspetto [img]http://example.org/faccine/popcorn.gif[/img]", [WOLVES]),
    (
        "2 Lancieri: destinazione G-7.\n1 Lanciere: destinazione H-6.\nMantiene le posizioni.",
        [LANCERS, 'Muovo 1 "Lancieri" in H-6.'],
    ),
    (
        "Si producano le truppe dette Lupi: due in F-6 e una in G-6.",
        ['Produco 2 truppe "Lupi" in F-6.', 'Produco 1 truppa "Lupi" in G-6.'],
    ),
]
ASKED = [
    "Propongo a Caio una tregua di 2 turni. Due passano subito. Che siano cinque.",
    "Muovo i Lancieri in G-7\n*3, scusa",
    "Muovo i Lancieri in G-7.\nSolo 2 però.",
    "Aeroporto in F-6.",
    "Faccio un veicolo di mare Gozzo in E-8. Movimento 3. Trasporto? 1 è sufficiente.",
    "Per le truppe fai come la volta scorsa.",
    "Produco 3 trippe (truppe) Lupi in F-6 con attacco 2",
    "Risparmio Caiograd con il Cannone",
    "Ninja: partenza immediata da F-6.",
    "Ordino ai Ninja di mettersi in marcia.",
    "Ulto Caiograd con il Cannone",
    "Mando i Ninja in F-7.\n\nP.S. I Ninja li lasci dove sono.",
    "Ordini per il turno 8: muovo i Ninja in F-7",
    'Produco una città "Roma" in F-6. Un gioiello che chiamo Milano.',
    "Muovo i Ninja in F-7. Anzi aspetta.",
    "Il Duca mandò i Ninja in F-7.",
]
NO_ORDER = [
    "Non muovo i Ninja in F-7.",
    "Se Caio entra in F-6, i Ninja attaccano F-7.",
    "Il prossimo turno mando i Ninja in F-7.",
    "Caio ha mosso le sue truppe in F-7.",
    "Nessun tiro su F-7.",
    "Soldati! Oggi si riposa.",
]


def by_grammar(message):
    plans = read_by_rules(Scene(message, POSITION, "Tizio", default_ruleset(), Draft(), [])).plans
    return [plan.order() for plan in plans if not (plan.doubt or plan.gaps)]


@pytest.mark.parametrize(("message", "orders"), READ)
def test_it_is_read(message, orders):
    dialogue = Dialogue(message)
    assert (dialogue.orders, dialogue.reading.questions) == (orders, ())


@pytest.mark.parametrize("message", ASKED)
def test_it_is_asked_about_and_not_played(message):
    reading = Dialogue(message).reading
    assert reading.orders == () and len(reading.questions) == 1


@pytest.mark.parametrize("message", NO_ORDER)
def test_it_gives_no_order(message):
    reading = Dialogue(message).reading
    assert (reading.orders, reading.questions) == ((), ())


def test_a_starting_zone_goes_only_to_the_units_that_stand_in_it():
    orders = Dialogue("Attacco G-7 con 2 Lancieri da G-6 e con i Ninja.").reading.orders
    assert [(order.unit, order.origin) for order in orders] == [("Lancieri", "G-6"), ("Ninja", None)]


@pytest.mark.parametrize(
    "message",
    [
        "Muovo i Ninja in F-7. Rileggo e vedo che c'è un errore, la casella giusta è la G-7.",
        "Muovo 3 Lancieri in G-7. Mia moglie dice che sono troppi, ne mando soltanto due.",
        "Spostare i Ninja in F-7 sarebbe una sciocchezza.",
        "Ninja lontano da F-7",
        "Evito F-7 con i Ninja",
        "I Ninja NON vanno in F-7. Chi lo dice vuole dividerci.",
        "Gira voce che io mandi i Ninja in F-7, ma sono calunnie.",
    ],
)
def test_an_order_that_is_taken_back_or_only_spoken_of_is_not_played(message):
    assert not {NINJA, 'Muovo 3 "Lancieri" in G-7.'}.intersection(Dialogue(message).orders)


@pytest.mark.parametrize(
    "message",
    [
        "Se vuoi la guerra, mando i Ninja in F-7.",
        "Il Cannone si astiene dal tirare su F-7.",
        "Proibisco ai Ninja di entrare in F-7.",
        "Inutile spostare i Ninja in F-7.",
        "Cannone: niente fuoco su F-7.",
        "Ninja in F-7, giammai",
        "Divido i Fanti in F-6, F-7, G-7",
        "Il Cannone su F-7, G-7, G-8",
        "Muovo i Lancieri in G-7. Il punto 1 non vale.",
        '[quote="Caio"]Non voglio nessuna tregua[/quote]\nAccetto',
        '[quote="Caio"]Sempronia ti propone un\'alleanza[/quote]\nAccetto',
        "Caio passa informazioni a Sempronia. Mi dispiace. L'alleanza la rompo.",
        "I Ninja diffidano di F-7.",
        "Escludo lo smantellamento del Falco.",
        "Butto i Ninja nella mischia.",
        "Sogno una città di nome Roma in F-6.",
        "Arruolerei 2 truppe Lupi in F-6, attacco 3 e movimento 1, ma ho altre spese.",
        "Accetterei la tregua di Caio, se me la offrisse.",
        "I Ninja entreranno in F-7 quando sarà il momento.",
        "1. Ninja in F-7\n2. Cannone su F-7\nPunto 2 disdetto.",
        "Ninja in F-7, Cannone su F-7. La prima cosa non la voglio più.",
    ],
)
def test_the_grammar_alone_plays_no_order_that_the_words_around_it_deny(message):
    assert by_grammar(message) == []


@pytest.mark.parametrize(
    ("message", "turns"),
    [
        ("Propongo a Caio una tregua, ma non per 3 turni.", [None]),
        ("Propongo a Caio una tregua. Se rifiuta lo bombardo per 5 turni.", [None]),
        ("Propongo a Caio una tregua. La guerra dura da 4 turni.", [None]),
        ("Propongo a Caio una tregua. Sono in ferie per due settimane.", [None]),
        ("Propongo una tregua a Caio e a Sempronia. Durata 4 turni.", [4, 4]),
    ],
)
def test_a_truce_takes_only_a_length_that_is_its_own(message, turns):
    reading = Dialogue(message).reading
    offers = [*reading.orders, *(question.choices[0] for question in reading.questions if question.choices)]
    assert [offer.turns for offer in offers] == turns


def test_just_one_corrects_the_count_and_not_the_last_factor():
    (order,) = by_grammar("Produco 3 armi Obici in F-6, attacco 3, gittata 2. Mi correggo: una sola.")
    assert (order.count, order.range) == (1, 2)


@pytest.mark.parametrize(
    "route",
    [
        "passa per F-6, passa per F-7 e atterra in F-8",
        "sorvola F-6 e F-7 e atterra in F-8",
        "vola in F-8 passando da F-6 e F-7",
        "percorre F-6, F-7, F-8",
        "vola, rotta F-6, F-7, F-8",
    ],
)
def test_a_route_ends_at_its_last_zone(route):
    (order,) = Dialogue(f"Il Falco {route}.").reading.orders
    assert (order.via, order.to) == (("F-6", "F-7"), "F-8")


def test_a_vehicle_is_its_own_cargo_only_if_counted_as_such():
    (counted,) = Dialogue("Muovo 1 Falco in F-7 caricando 1 Falco.").reading.orders
    (named_again,) = Dialogue("Carico 2 Fanti sul Flaco (FALCO, scusa) e lo mando in F-7.").reading.orders
    assert [cargo.unit for cargo in counted.cargo] == ["Falco"]
    assert [cargo.unit for cargo in named_again.cargo] == ["Fanti"]


def test_an_ability_keeps_its_later_sentences():
    ability = "se attaccano da ovest hanno +2. Funziona una sola volta"
    (order,) = Dialogue(f"{WOLVES} Abilità speciale: {ability}.").reading.orders
    assert order.ability.rstrip(".") == ability


@pytest.mark.parametrize(
    "message",
    [
        'Produco parecchie truppe "Lupi" in F-6 con 3 di attacco e 1 di movimento.',
        'Produco le truppe "Lupi" in F-6 con 3 di attacco e 1 di movimento, ne voglio alcune.',
        "Un Lanciere ha disertato: che quel Lanciere sia autodistrutto.",
    ],
)
def test_a_number_is_never_made_up(message):
    reading = Dialogue(message).reading
    assert not reading.orders
    assert [question.kind for question in reading.questions] == ["how_many"]


@pytest.mark.parametrize("remark", ["a casa", "no", "niente", "in difesa", "in vacanza", "a presidio"])
def test_units_listed_with_a_remark_do_not_share_the_order(remark):
    for message in (f"Lancieri {remark}, Ninja in F-7", f"Ninja in F-7, Lancieri {remark}"):
        reading = Dialogue(message).reading
        assert [order.unit for order in reading.orders] == ["Ninja"] or (reading.questions and not reading.orders)
