"""A player holds an ability, calls for it, or chooses for it, by mail."""

import pytest

from pbem.desk import journal
from pbem.world.orders import Directive, Produce
from tests.desk.test_abilities import FANCIFUL, ability, buy
from tests.support.table import REFEREE, to

FRUITFUL = "in patria fruttano 50§"
CHOOSY = "se perdono distruggono una truppa nemica a mia scelta"
HOLD = "Sospendo l'abilità degli Spettri"
BUY = 'Produco 1 truppa "Ombre" in B-1 con attacco 1'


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
        "Se Bruno mi attacca:\nSospendo l'abilità degli Spettri",
        "Dal prossimo turno:\nSospendo l'abilità degli Spettri",
        "Sospendo l'abilità degli Spettri\nsolo se Bruno mi attacca",
        "Sospendo l'abilità degli Spettri\nChe fatica\nAnzi no, annulla tutto",
        "Sospendo l'abilità dei Draghi",
    ],
)
def test_what_only_speaks_of_one_is_none_and_its_writer_is_told(table, said):
    approved(table, FRUITFUL)
    assert "directive_unread" in [mail.kind for mail in table.reply("Anna", said)]
    assert not orders(table)


def test_a_trial_is_none(table):
    approved(table, FRUITFUL)
    table.reply("Anna", f"PROVA\n{HOLD}")
    assert not orders(table)


@pytest.mark.parametrize("said", [f"1) {BUY}\n2) {HOLD}", f"{BUY}\n{HOLD}\nLa mia capitale è bellissima"])
def test_it_leaves_the_other_lines_as_they_were(table, said):
    approved(table, FRUITFUL)
    table.reply("Anna", said)
    state = journal.state_of(table.game, table.position.turn, "Anna")
    assert ([type(order) for order in state.orders], state.production.status) == ([Directive, Produce], "final")


def test_one_that_is_tangled_with_an_order_is_not_lost_in_silence(table):
    approved(table, FRUITFUL)
    warning, _ = table.reply("Anna", f"{HOLD} e {BUY.lower()}")
    assert "sull'abilità non ho fatto nulla" in warning.text


def test_the_last_word_of_a_message_counts(table):
    approved(table, FRUITFUL)
    table.reply("Anna", f"{HOLD}\nRiattivo l'abilità degli Spettri\n{HOLD}\nChe fatica questo gioco")
    assert earnings(table) == 200


def test_it_may_be_held_for_one_turn(table):
    approved(table, FRUITFUL)
    table.reply("Anna", f"{HOLD} per questo turno")
    assert (earnings(table), earnings(table)) == (200, 250)


def test_one_that_is_disowned_is_void(table):
    approved(table, FRUITFUL)
    table.reply("Anna", "NON SONO IO", to("Anna", table.reply("Anna", HOLD)))
    assert earnings(table) == 250


def test_undoing_one_undoes_no_order(table):
    approved(table, FRUITFUL)
    table.reply("Anna", 'Produco 1 truppa "Ombre" in B-1')
    answer = table.reply("Anna", "ANNULLA", to("Anna", table.reply("Anna", HOLD)))
    assert "Riattivo l'abilità" in to("Anna", answer).text
    assert journal.state_of(table.game, table.position.turn, "Anna").production.status == "draft"


def test_namesakes_bought_later_are_held_too(table):
    approved(table, FRUITFUL)
    table.reply("Anna", HOLD)
    table.close()
    approved(table, FRUITFUL)
    assert {unit.ability.held for unit in table.position.units if unit.ability} == {True}
