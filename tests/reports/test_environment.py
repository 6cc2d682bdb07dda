from dataclasses import replace
from datetime import UTC, datetime

import pytest

from pbem.reports.environment import environment, macro_text
from pbem.reports.notices import render_notice
from tests.support.campaign import GAME


@pytest.mark.parametrize(
    ("macro", "arguments", "expected"),
    [
        ("counted", (1, "zona", "zone"), "1 zona"),
        ("counted", (0, "zona", "zone"), "0 zone"),
        ("and_list", ([],), ""),
        ("and_list", (["Ada"],), "Ada"),
        ("and_list", (["Ada", "Bruno", "Elio"],), "Ada, Bruno ed Elio"),
        ("and_list", (list("ABC"), 2), "A, B e C"),
        ("and_list", (list("ABCD"), 2), "A, B e altri 2"),
        ("or_list", (["F-6", "F-7", "F-8"],), "F-6, F-7 o F-8"),
        ("to", ("Ada",), "ad Ada"),
        ("to", ("Elio",), "a Elio"),
        ("percent", (20,), "il 20%"),
        ("percent", (80,), "l'80%"),
        ("percent", (11, "di"), "dell'11%"),
        ("percent", (18, "a"), "al 18%"),
        ("percent", (0, "di"), "dello 0%"),
        ("land", (1000,), "10"),
        ("land", (705,), "7,05"),
        ("signed_land", (-40,), "-0,4"),
        ("a_kind", ("weapon",), "un'arma"),
        ("kind_name", ("farm", 2), "campi agricoli"),
        ("when", (datetime(2027, 3, 27, 20, tzinfo=UTC), GAME), "sabato 27 marzo alle 21:00"),
        ("when", (datetime(2027, 4, 30, 23, 5, tzinfo=UTC), GAME), "sabato 1º maggio all'1:05"),
    ],
)
def test_italian(macro, arguments, expected):
    assert macro_text("italian.j2", macro, *arguments) == expected


def test_no_mark_is_compiled_into_a_template():
    """Compiled templates are kept on disk, and a mark is good for one process only."""
    source = '{{ "a"|bold }}{{ "b"|faint }}{{ "c"|detail }}{{ "https://example.org"|link("d") }}'
    code = environment().compile(source, raw=True)
    assert code.isascii() and "\\ue" not in code


def game_with(tmp_path, name, data):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(data)
    return replace(GAME, templates=tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_can_have_its_own_template_however_it_was_saved(tmp_path, encoding):
    source = '{% set subject = "Novità" %}\r\nCosì è\r\n{{ 5|money }}.\r\n\r\nPiù tardi.'
    mail = render_notice(game_with(tmp_path, "notices/own.j2", source.encode(encoding)), "own")
    assert mail.subject == "[Guerra dei Tre] Novità"
    assert "\n\nCosì è 5§.\n\nPiù tardi.\n\n" in mail.text


def test_a_template_of_a_game_may_import_no_kinds_from_the_words(tmp_path):
    source = b'{% from "abilities/words.j2" import NO_KINDS %}{% macro m() %}{{ "near" in NO_KINDS }}{% endmacro %}'
    game = game_with(tmp_path, "abilities/own.j2", source)
    assert macro_text("abilities/own.j2", "m", overrides=game.templates) == "True"


@pytest.mark.parametrize("source", [b"{% if %}", b"{{ misspelt }}"])
def test_a_broken_template_of_a_game_is_named_and_the_shipped_one_stands_in(tmp_path, caplog, source):
    game = game_with(tmp_path, "layout/mail.html.j2", b"\n" + source)
    game_with(tmp_path, "notices/own.j2", b"Ciao")
    assert "Fine del dispaccio" in render_notice(game, "own").html
    assert "mail.html.j2, line 2" in caplog.text


def test_a_game_cannot_change_the_lines_that_mark_a_quotation(tmp_path):
    words = b"{% macro first_line() %}X{% endmacro %}{% macro last_line() %}X{% endmacro %}"
    game = game_with(tmp_path, "layout/words.j2", words)
    game_with(tmp_path, "notices/own.j2", b"Ciao")
    lines = render_notice(game, "own").text.splitlines()
    assert (lines[0], lines[-1]) == ("Dispaccio automatico della WebWar", "Fine del dispaccio")
