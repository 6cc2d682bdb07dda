"""What the network may change in the grammar's reading, and what it never may, however sure it is."""

import numpy as np
import pytest

from pbem.reader.binding.scene import Scene
from pbem.reader.network import claims
from pbem.reader.network.evidence import MOST_WORDS, evidence_of
from pbem.reader.network.heads import OF_MESSAGE, PACTS, ROLES, WIDTHS
from pbem.reader.network.layers import networks
from pbem.reader.read import read_by_rules
from pbem.world.files import default_ruleset
from pbem.world.reading import Draft
from tests.support.dialogue import POSITION, Dialogue

SURE = 20.0  # a logit


def evidence(text):
    scene = Scene(text, POSITION, "Tizio", default_ruleset(), Draft(), [])
    return evidence_of(read_by_rules(scene).stretches, scene)


class Convinced:
    """A network that sees one sort of order in every message, or none, and all of the units in it."""

    def __init__(self, role=None, pact=None):
        self.role, self.pact = role, pact

    def logits(self, evidence):
        rows = dict.fromkeys(WIDTHS, len(evidence.words)) | {"pair": len(evidence.pair_features)}
        found = {head: np.full((rows[head], width), -SURE) for head, width in WIDTHS.items()}
        found["pair"][:, len(ROLES)] = SURE
        found["thing"][:, -WIDTHS["pair"] + len(ROLES)] = SURE
        if self.role:
            found["message"][:, OF_MESSAGE.index((self.role, 1))] = SURE
        if self.pact:
            found["message"][:, OF_MESSAGE.index(self.pact)] = found["player"][:, PACTS.index(self.pact)] = SURE
        elif self.role:
            found["thing"][:, ROLES.index(self.role)] = found["pair"][:, ROLES.index(self.role)] = SURE
        return found


@pytest.fixture
def convinced(monkeypatch):
    return lambda *belief: monkeypatch.setattr(claims, "networks", lambda: Convinced(*belief))


ALLIANCE = ("pact", ("propose", "alliance"))


@pytest.mark.parametrize(
    ("belief", "message", "order"),
    [
        (("move",), "Ninja! Basta dormire, da F-6 a F-7, di corsa!", 'Muovo "Ninja" in F-7.'),
        (("scrap",), "Taglio i costi: via il Falco", 'Autodistruggo "Falco".'),
        (ALLIANCE, "Caio, alleanza?", "Propongo un'alleanza a Caio."),
    ],
)
def test_it_gives_an_order_that_the_grammar_has_grounds_for(convinced, belief, message, order):
    convinced()
    assert Dialogue(message).orders == []
    convinced(*belief)
    assert Dialogue(message).orders == [order]


@pytest.mark.parametrize(
    ("belief", "message"),
    [
        (("move",), "Non muovo i Ninja in F-7"),
        (("move",), "Evito di mandare i Ninja in F-7"),
        (("move",), "Caio teme che i Ninja entrino in F-7"),
        (("move",), "Domani i Ninja vanno in F-7"),
        (("move",), "Se Caio attacca, i Ninja vanno in F-7"),
        (("move",), "Ninja lontano da F-7"),
        (("move",), "Proibisco ai Ninja di entrare in F-7"),
        (("fire",), "Risparmio F-7 con il Cannone"),
        (("fire",), "Grazio F-7 con il Cannone"),
        (("fire",), "Cannone: niente fuoco su F-7"),
        (("scrap",), "Il Falco è bellissimo"),
        (("scrap",), "Caio vuole rottamare il mio Falco"),
        (("produce",), "Che bella Roma in F-6"),
        (ALLIANCE, "Caio propone un'alleanza"),
        (ALLIANCE, "Avevo proposto un'alleanza a Caio"),
        (ALLIANCE, "Caio, hai fatto un'alleanza?"),
        (ALLIANCE, "Festeggio l'alleanza con Caio"),
    ],
)
def test_it_gives_no_order_against_the_grammar(convinced, belief, message):
    convinced(*belief)
    assert Dialogue(message).orders == []


def test_an_order_that_it_disputes_is_asked_about_and_not_dropped(convinced):
    convinced()
    dialogue = Dialogue("Ninja in F-7, che piove a catinelle sul bagnato")
    assert (dialogue.orders, len(dialogue.questions)) == ([], 1)
    assert dialogue.say("sì").orders == ['Muovo "Ninja" in F-7.']


@pytest.mark.parametrize(
    "message", ["Costruisco una strada.", "Muovo i Ninja.", "Se nessuno ha da ridire muovo i Ninja in F-7"]
)
def test_it_never_silences_a_question_on_an_order_in_the_players_own_voice(convinced, message):
    convinced()
    assert len(Dialogue(message).questions) == 1


def test_a_plain_order_needs_no_second_opinion(convinced):
    convinced()
    assert Dialogue('Muovo "Ninja" in F-7.').orders == ['Muovo "Ninja" in F-7.']


def test_a_message_past_its_limit_is_read_by_the_grammar_alone():
    message = "Che bella giornata. " * (MOST_WORDS // 3) + "Muovo i Ninja in F-7."
    assert evidence(message) is None
    assert Dialogue(message).orders == ['Muovo "Ninja" in F-7.']


def test_the_stored_networks_have_the_heads_that_the_code_expects():
    logits = networks().logits(evidence("Muovo i Ninja in F-7"))
    assert {head: rows.shape[1] for head, rows in logits.items()} == WIDTHS
    assert ROLES[logits["pair"][0, : len(ROLES)].argmax()] == "move"
