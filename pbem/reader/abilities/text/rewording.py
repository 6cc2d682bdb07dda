"""Words that a sentence leaves unsaid or out of place, put where the grammar looks for them."""

from collections.abc import Container
from dataclasses import replace
from itertools import takewhile

from pbem.reader.abilities.text.pieces import word_list, word_tuple
from pbem.reader.abilities.text.words import Word

_LONGEST_TITLE, _FACES = 7, 6
_OPENING, _CLOSING = (",", "("), (",", ")")


def reworded(words: list[Word]) -> list[Word]:
    words = _with_its_title(words)
    for step in (
        _with_the_series,
        _with_asides_last,
        _with_the_choice_last,
        _with_rank_inline,
        _with_but_first,
        _with_both_relatives,
        _with_the_continent,
        _with_the_bearing,
        _with_a_zone,
        _with_faces_listed,
        _with_factors_joined,
        _with_uses_named,
        _with_its_upshot,
        _with_both_nouns,
        _with_the_refusal_last,
        _with_a_new_subject,
        _with_plain_troops,
    ):
        words = step(words)
    return words


def _next(words: list[Word], start: int, keys: Container[str]) -> int:
    return next((at for at in range(start, len(words)) if words[at].key in keys), len(words))


def _with_asides_last(words: list[Word]) -> list[Word]:
    """In "metà (per difetto) della potenza" or "gli aerei (massimo due) non pagano", the brackets end no clause."""
    for at in range(1, len(words) - 3):
        closing = _next(words, at + 1, (")",) if words[at].key == "(" else _CLOSING)
        aside, rest = words[at + 1 : closing], words[closing + 1 :]
        if words[at].key not in _OPENING or not (aside and rest) or any(word.verb for word in aside):
            continue
        is_a_limit = words[at].key == "(" and aside[0].key in ("massimo", "fino", "al_piu", "non_oltre", "pavimento")
        is_a_rounding = [word.key for word in aside] in (["eccesso"], ["difetto"])
        if (is_a_limit or is_a_rounding) and rest[0].key not in word_list("links"):
            end = _next(rest, 0, (".", ",", "("))
            return [*words[:at], *rest[:end], Word(","), *aside, *rest[end:]]
    return words


def _with_the_choice_last(words: list[Word]) -> list[Word]:
    """ "A mia scelta" may stand anywhere, even inside a phrase."""
    at = _next(words, 1, ("a_scelta",))
    if at == len(words):
        return words
    before, after = words[:at], words[at + 1 :]
    if before[-1].key in _OPENING and after and after[0].key in _CLOSING:
        is_bracket_left_open = (before[-1].key, after[0].key) == ("(", ",")
        before, after = before if is_bracket_left_open else before[:-1], after[1:]
    end = _next(after, 0, (".",))
    return [*before, *after[:end], Word(","), words[at], *after[end:]]


def _with_the_series(words: list[Word]) -> list[Word]:
    """ "Ogni 4 turni (4, 8, 12...)" is every fourth, and after "turni pari" the series says nothing new."""
    for at in range(2, len(words)):
        closing = _next(words, at, (")",))
        inside = [word for word in words[at + 1 : closing] if word.key not in (".", ",", "turno", "in", "a")]
        if words[at].key != "(" or len(inside) < 2 or any(word.key != "NUMBER" for word in inside):
            continue
        series, told = [int(word.text) for word in inside], [word.key for word in words[max(0, at - 3) : at]]
        step = series[1] - series[0]
        if told[-1] in ("pari", "dispari") and step == 2:
            return [*words[:at], *words[closing + 1 :]]
        figure = _next(words, 0, ("ogni",)) + 1
        if figure < at - 1 and words[figure + 1].key == "turno" and words[figure].text == str(step) == str(series[0]):
            every = replace(words[figure], key="ORDINAL")
            return [*words[:figure], every, *words[figure + 1 : at], *words[closing + 1 :]]
    return words


def _with_its_upshot(words: list[Word]) -> list[Word]:
    """In "vola così in alto che...", what follows "che" is a consequence."""
    for at, word in enumerate(words):
        end = _next(words, at + 1, word_list("links"))
        is_a_degree = word.text.startswith(word_tuple("degrees")) and 1 < end - at < 5 and end < len(words)
        if is_a_degree and words[end].key == "che" and all(w.key in ("UNKNOWN", "in") for w in words[at + 1 : end]):
            told = [replace(w, key="UNKNOWN") for w in words[at:end]]
            return [*words[:at], *told, replace(words[end], key="quindi"), *words[end + 1 :]]
    return words


def _with_both_nouns(words: list[Word]) -> list[Word]:
    """ "Sia una strada che una città" is "una strada e una città"."""
    for at, word in enumerate(words[:-4]):
        second = next((end for end in (at + 3, at + 4) if words[end].text in word_list("both")), 0)
        are_nouns = second and [later.key for later in (words[at + 1], *words[second + 1 : second + 2])] == ["UN", "UN"]
        if word.verb and word.text in word_list("both") and are_nouns:
            return [*words[:at], *words[at + 1 : second], Word("e"), *words[second + 1 :]]
    return words


def _with_the_refusal_last(words: list[Word]) -> list[Word]:
    """In "si ritirano senza combattere in una zona vicina", the place goes with the first verb."""
    for at, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if before.verb and word.verb and word.verb.tense == "without" and after.key in ("in", "verso"):
            end = _next(words, at, word_list("links"))
            return [*words[:at], *words[at + 1 : end], word, *words[end:]]
    return words


def _with_uses_named(words: list[Word]) -> list[Word]:
    """In "ogni sabotaggio mi costa 50§", the unknown word is the player's name for a use."""
    for at, (every, noun, verb) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if (every.key, noun.key, verb.key) == ("ogni", "UNKNOWN", "costare"):
            return [*words[: at + 1], replace(noun, key="volta"), *words[at + 2 :]]
    return words


def _with_both_relatives(words: list[Word]) -> list[Word]:
    """ "Contro chi A o che B" is "contro chi A o contro chi B"."""
    keys = [word.key for word in words]
    for at in range(len(words) - 1):
        if keys[at : at + 2] == ["o", "che"] and "contro" in keys[:at]:
            start = keys.index("contro")
            if "che" in keys[start:at]:
                return [*words[: at + 1], *words[start : keys.index("che", start)], *words[at + 1 :]]
    return words


def _with_the_continent(words: list[Word]) -> list[Word]:
    """ "Quel continente" is the one that was named, which then is no condition by itself."""
    keys = [word.key for word in words]
    for at in range(len(words) - 1):
        if keys[at : at + 2] == ["quello", "continente"] and keys[:at].count("REGION") == 1:
            named = keys.index("REGION")
            told = [*words[:named], replace(words[named], key="UNKNOWN"), *words[named + 1 : at]]
            return [*told, words[named], *words[at + 2 :]]
    return words


def _with_rank_inline(words: list[Word]) -> list[Word]:
    """As in "una truppa nemica (la più debole)"."""
    for at, (opening, aside, closing) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if opening.key in _OPENING and aside.key in ("piu_debole", "piu_forte") and closing.key in _CLOSING and at:
            return [*words[:at], aside, *words[at + 3 :]]
    return words


def _with_but_first(words: list[Word]) -> list[Word]:
    """ "Il turno dopo però riposano" is "però il turno dopo riposano"."""
    start = 0
    for at, word in enumerate(words):
        is_postponed = word.text in ("pero", "tuttavia") and 0 < start < at and words[start - 1].key in ".,("
        clause = takewhile(lambda later: later.key not in word_list("links"), [*words[start:at], *words[at + 1 :]])
        if (
            is_postponed
            and any(later.verb for later in clause)
            and sum(bool(earlier.verb) for earlier in words[start:at]) < 2
            and words[at + 1 : at + 2]
            and words[at + 1].key != "solo"
        ):
            return [*words[:start], word, *words[start:at], *words[at + 1 :]]
        start = at + 1 if word.key in word_list("links") else start
    return words


def _with_factors_joined(words: list[Word]) -> list[Word]:
    """In "crea una truppa con attacco 1 e movimento 0", the "e" begins no clause."""
    keys = [word.key for word in words]
    for at in range(_next(words, 0, ("crea", "nasce")), len(keys)):
        rest = [key for key in keys[at + 1 : at + 4] if key != "di"][:2]
        if keys[at] == "e" and {*rest} == {"NUMBER", "movimento"} and "NUMBER" in keys[at - 3 : at]:
            return [*words[:at], *words[at + 1 :]]
    return words


def _with_the_bearing(words: list[Word]) -> list[Word]:
    """ "Da quella direzione" is the point of the compass that was named."""
    keys = [word.key for word in words]
    for at in range(len(words) - 1):
        named = [before for before in range(at) if keys[before] in word_list("compass")]
        if keys[at : at + 2] == ["quello", "lato"] and len(named) == 1:
            told = [replace(word, key="UNKNOWN") if before in named else word for before, word in enumerate(words[:at])]
            return [*told, words[named[0]], *words[at + 2 :]]
    return words


def _with_a_zone(words: list[Word]) -> list[Word]:
    """ "Se si ferma dove c'è un porto" is "in una zona dove c'è un porto"."""
    for at, (before, where, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if before.verb and where.key == "dove" and after.key.partition("/")[0] in ("esiste", "ha"):
            return [*words[:at], Word("in"), Word("zona"), *words[at:]]
    return words


def _with_its_title(words: list[Word]) -> list[Word]:
    """In "Giuramento dell'Ultima Luce:" the capitals show a name, whatever its words mean elsewhere."""
    end = next((at for at, word in enumerate(words[:_LONGEST_TITLE]) if word.key == ":"), 0)
    title = [word for word in words[:end] if word.key not in word_list("prepositions")]
    is_named = all(word.shown.replace("'", " ").split()[-1][0].isupper() for word in title if word.shown)
    is_a_name = (
        is_named
        and title
        and (words[0].key == "UNKNOWN" or (title[-1].key == "UNKNOWN" and len(title) == 2))
        and not any(word.key in ("se", "contro", "in") for word in words[:end])
    )
    if not is_a_name or words[-2].shown.isupper():
        return words
    return [*(Word("UNKNOWN", word.text, word.shown) if word in title else word for word in words[:end]), *words[end:]]


def _with_faces_listed(words: list[Word]) -> list[Word]:
    """Where a die is thrown, "con 2-4" is "con 2 o 3 o 4"."""
    for at in reversed(range(1, len(words) - 2)):
        lead, low, dash, high = words[at - 1 : at + 3]
        if lead.key in ("con_faccia", "esce") and (low.key, dash.key, high.key) == ("NUMBER", "-", "NUMBER"):
            faces = range(int(low.text) + 1, min(int(high.text), _FACES) + 1)
            listed = [word for face in faces for word in (Word("o"), Word("NUMBER", str(face)))]
            words = [*words[: at + 1], *listed, *words[at + 3 :]]
    return words


def _with_a_new_subject(words: list[Word]) -> list[Word]:
    """In "non salpano navi e il porto rende la metà", the two nouns are not of one verb."""
    has_a_verb = False
    for at, word in enumerate(words[:-2]):
        noun, verb = words[at + 1], words[at + 2].verb
        is_a_subject = noun.definite and noun.key in word_list("kinds") and verb and verb.person == 3 + 3 * noun.plural
        if word.key == "e" and has_a_verb and is_a_subject and words[at - 1].key in word_list("kinds"):
            return [*words[:at], Word(","), *words[at:]]
        has_a_verb = word.key not in ".,:(" and (has_a_verb or word.verb is not None)
    return words


def _with_plain_troops(words: list[Word]) -> list[Word]:
    """ "Una truppa nemica (non speciale)" is "una truppa normale nemica"."""
    keys = [word.key for word in words]
    for at in range(1, len(words)):
        if keys[at - 1 : at + 2] in (["truppa", "nemico", "normale"], ["truppa", "nemico", "speciale"]):
            return [*words[:at], words[at + 1], words[at], *words[at + 2 :]]
        noun = at - 1 - (keys[at - 1] == "nemico")
        if keys[at : at + 4] == ["(", "non", "speciale", ")"] and keys[noun] == "truppa":
            return [*words[: noun + 1], Word("normale"), *words[noun + 1 : at], *words[at + 4 :]]
    return words
