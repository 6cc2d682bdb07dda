"""A player holds an ability, calls for it, or chooses for it, by mail."""

import pytest

from pbem.desk import journal
from pbem.world.orders import Directive, Produce
from tests.desk.test_abilities import FANCIFUL, ability, buy
from tests.support.table import REFEREE, to

FRUITFUL = "in patria fruttano 50§"
CHOOSY = "se perdono distruggono una truppa nemica a mia scelta"


def approved(table, text):
    table.rule("Approvo", to(REFEREE, buy(table, text)))
    table.close()


def earnings(table):
    before = table.position.players["Anna"].money
    table.close()
    return table.position.players["Anna"].money - before


def orders(table):
    return journal.state_of(table.game, table.position.turn, "Anna").orders


def test_one_that_is_held_acts_only_when_called_for(table):
    approved(table, FRUITFUL)
    assert "non agisce più da sola" in to("Anna", table.reply("Anna", "Sospendo l'abilità degli Spettri")).text
    assert (earnings(table), earnings(table), ability(table).held) == (200, 200, True)
    table.reply("Anna", "Ciao!\nuso l'abilita' speciale dei miei spettri, grazie")
    assert (earnings(table), earnings(table)) == (250, 200)
    table.reply("Anna", "Riattivo l’abilità degli «Spettri».")
    assert (earnings(table), earnings(table)) == (250, 250)


def test_the_last_word_counts(table):
    approved(table, FRUITFUL)
    table.reply("Anna", "Uso l'abilità degli Spettri")
    table.reply("Anna", "Sospendo l'abilità degli Spettri")
    assert earnings(table) == 200


def test_it_may_be_held_from_the_turn_in_which_it_is_bought(table):
    request = to(REFEREE, buy(table, FRUITFUL))
    assert "non ha ancora approvato" in to("Anna", table.reply("Anna", "Sospendo l'abilità degli Spettri")).text
    table.rule("Approvo", request)
    assert earnings(table) == 200 - 2 * 250


def test_it_may_come_with_orders(table):
    approved(table, FRUITFUL)
    table.reply("Anna", 'Produco 1 truppa "Ombre" in B-1 con attacco 1.\nSospendo l\'abilità degli Spettri.')
    assert [type(order) for order in orders(table)] == [Directive, Produce]
    assert earnings(table) == 100


@pytest.mark.parametrize(("said", "choice", "points"), [("gli Spettri", "Spettri", 0), ("b2 con 3 punti", "B-2", 3)])
def test_a_choice_stays(table, said, choice, points):
    approved(table, CHOOSY)
    table.reply("Anna", f"Per l'abilità degli Spettri scelgo {said}.")
    assert orders(table) == (Directive("choose", "Spettri", choice, points),)
    table.close()
    table.close()
    assert ability(table).choice == choice


@pytest.mark.parametrize(
    ("text", "said", "told"),
    [
        (FRUITFUL, "Per l'abilità degli Spettri scelgo B-2", "nulla da scegliere"),
        (FANCIFUL, "Uso l'abilità degli Spettri", "la giudica l'arbitro"),
    ],
)
def test_one_that_cannot_be_obeyed_is_refused_with_its_cause(table, text, said, told):
    approved(table, text)
    assert told in to("Anna", table.reply("Anna", said)).text
    assert not orders(table)


@pytest.mark.parametrize(
    "said",
    [
        "Sospendo l'abilità degli Spettri?",
        "Non sospendo l'abilità degli Spettri",
        "Se mi attacchi sospendo l'abilità degli Spettri",
        "Sospendo l'abilità degli Spettri. Anzi no.",
        "Sospendo l'abilità degli Spettri nel prossimo turno",
        "PROVA\nSospendo l'abilità degli Spettri",
    ],
)
def test_what_only_speaks_of_one_is_none(table, said):
    approved(table, FRUITFUL)
    table.reply("Anna", said)
    assert not orders(table)
