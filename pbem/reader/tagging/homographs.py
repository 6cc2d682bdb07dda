"""Chooses among a word's entries by its neighbours: "il porto" and "lo porto", "attacco 3" and "attacco F-7"."""

import re
import unicodedata
from collections.abc import Callable
from itertools import takewhile

from pbem.reader.tagging.conjugation import Form, guessed
from pbem.reader.tagging.cursor import CLITICS, DETERMINERS, JOINTS, KINDS, PAUSES, PREPOSITIONS, Cursor
from pbem.reader.tagging.factor_words import is_factor, tells_factor
from pbem.reader.tagging.lexicon import VERB_TAGS, Entry, Verb, tag_of
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list

_PACT_SENSES = frozenset({"propose", "accept", "refuse", "break"})
_AUXILIARIES = ("avere", "essere", "venire")
_PARTICIPLE = re.compile(r"...(at|ut|it|tt)[oaie]$")
Rule = Callable[[Cursor, Entry], bool]


def choose(cursor: Cursor) -> Entry:
    if _is_clitic(cursor):
        return Entry(1, "CLITIC")
    found = cursor.entries(cursor.at)
    if found and _parts_a_chain(cursor, found[0]):
        return Entry(found[0].length, "FILLER")
    described = cursor.before().tag == "UNIT" and cursor.token(cursor.at).key.endswith(("ate", "ite"))
    if (_calls_for_participle(cursor.before()) or (described and "IN" in cursor.tags(cursor.at + 1))) and any(
        entry.tag == "PARTICIPLE" for entry in found
    ):
        found = [entry for entry in found if entry.tag != "VERB"]
    for entry in found:
        rule = _DOUBTFUL.get(entry.tag, _follows_determiner) if entry.doubtful else _ALWAYS.get(entry.tag)
        if rule is None or rule(cursor, entry):
            going_on = entry.tag == "GERUND" and _is_form_of(cursor.before(), "stare", "andare")
            return entry._replace(tag="INFINITIVE") if going_on else entry
    if any(entry.tag == "FACTOR" and entry.value == "attack" for entry in found):
        return Entry(1, "DEED", "attack") if cursor.token(cursor.at).key.startswith("att") else Entry(1, "WORD")
    if cursor.before().tag == "FACTOR" and any(entry.tag == "TOTAL" for entry in found):
        return Entry(1, "FILLER")
    return Entry(1, "WORD") if found else _unlisted(cursor)


def _parts_a_chain(cursor: Cursor, entry: Entry) -> bool:
    """ "Vorrei poi produrre", "potresti per favore muovere"."""
    governor = cursor.before().value
    modal = isinstance(governor, Verb) and bool(governor.senses & {"want", "muse"})
    return (
        modal
        and entry.tag in ("THEN", "PLEASE", "NOW", "ALSO")
        and "INFINITIVE" in cursor.tags(cursor.at + entry.length)
    )


def _calls_for_participle(token: Token) -> bool:
    """ "Levate" is a command, but not in "siano levate" or "truppe levate"."""
    return token.tag in (*KINDS, "UNITWORD") or _is_form_of(token, *_AUXILIARIES)


def _is_form_of(token: Token, *lemmas: str) -> bool:
    return isinstance(token.value, Verb) and token.value.form.lemma in lemmas


def _unlisted(cursor: Cursor) -> Entry:
    """A verb of no list gives no order, but it tells where a clause ends, and its tense."""
    token, before = cursor.token(cursor.at), cursor.before()
    form = guessed(unicodedata.normalize("NFC", token.key + "\u0300" * token.accented))
    if (
        _is_form_of(before, *_AUXILIARIES)
        and _PARTICIPLE.search(token.key)
        and (token.key[-1] == "o" or not _is_form_of(before, "avere"))
    ):
        form = Form("", "participle")
    elif form is None and before.tag in ("UNIT", "NOT", "THAT") and token.key.endswith(("ano", "ono")):
        form = Form("", "present", 6)
    proper = cursor.cased and token.capitalised and before.tag != "EDGE"
    if form is None or proper or before.tag in (DETERMINERS | PREPOSITIONS | KINDS) - {"THIS", "ALL"}:
        return Entry(1, "WORD")
    return Entry(1, tag_of(form), Verb(form, frozenset(), frozenset()))


def _is_kind(cursor: Cursor, entry: Entry) -> bool:
    key = cursor.token(cursor.at).key
    if entry.length > 1 or key not in ("porto", "porti"):
        return True
    before, after = cursor.before(), cursor.after_fillers(cursor.at + 1)
    if before.tag == "CLITIC" or (before.tag in JOINTS and "ABOARD" in cursor.tags(after)):
        return False
    if before.tag in DETERMINERS | PREPOSITIONS | {"SAME"} or (before.tag in VERB_TAGS and not cursor.acting):
        return True
    objects = cursor.tags(after) & {"ART", "ALL", "BOTH", "NUM", "OTHER", "THEN", "ALSO"} or cursor.names_unit(after)
    later_unit = "IN" in cursor.tags(after) and cursor.names_unit(after + 3)
    later_unit |= "THERE" in cursor.tags(after) and bool(cursor.tags(after + 1) & {"ART", "ALL", "NUM", "ALSO"})
    return cursor.token(after).tag == "QUOTE" or not (objects or later_unit)


def _is_verb(cursor: Cursor, entry: Entry) -> bool:
    before = cursor.before()
    if cursor.token(cursor.at).key in word_list("rare_verbs"):
        return before.tag in ("UNIT", "AND") and bool(cursor.tags(cursor.at + 1) & {"IN", "TO", "ON", "FROM"})
    if entry.tag == "INFINITIVE":
        noun = cursor.token(cursor.at).key == "piacere" and before.tag not in VERB_TAGS
        return not noun and before.key not in ("il", "del", "un", "con", "lungo")
    if entry.tag == "PARTICIPLE" and before.tag in ("ALL", "BOTH", "NUM"):
        return before.key not in ("un", "una")
    if cursor.token(cursor.at).key == "carico" and cursor.token(cursor.at + 1).key in ("di", "dei", "del"):
        return False
    commands = entry.value.plain and entry.value.form.person in (1, 4) and before.key not in word_list("links")
    if before.tag in PREPOSITIONS and before.key not in ("via", "lungo") and not commands:
        return False
    if before.key == "una" and cursor.before(2).tag in JOINTS and entry.length > 1 and entry.value.plain:
        return True  # "due attaccano, una fa fuoco"
    if before.key == "una" and cursor.before(2).tag == "EXCEPT" and entry.value.form.person == 6:
        return True
    if before.key == "una" and entry.value.form.person == 3 and _is_directed(cursor, cursor.at + 1):
        return cursor.token(cursor.at).key not in word_list("nouns")  # "una spara su F-7"
    if before.tag in ("ART", "MY", "YOUR", "NEW") or before.key in (
        "un",
        "una",
        "suo",
        "sua",
        "quel",
        "ogni",
        "nessun",
    ):
        return False
    noun = cursor.token(cursor.at).key in word_list("nouns")
    if noun and before.tag == "EDGE" and cursor.token(cursor.at + 1).tag == "COLON" and entry.value.form.person != 1:
        return False
    if (
        noun
        and before.tag == "WORD"
        and (cursor.before(2).tag in ("MY", "YOUR", "HIS") or cursor.before(2).key in ("un", "l"))
    ):
        return False
    if noun and before.tag in ("THIS", "NUM", "ORDINAL", "OTHER", "NONE") and before.key != "uno":
        counted = bool(cursor.tags(cursor.at + 1) & {"NUM", "ART"}) and cursor.names_unit(cursor.at + 2)
        return before.tag in ("ORDINAL", "OTHER") and counted  # "l'altro porta due Fanti"
    if noun and before.key in ("intera", "intero"):
        return False
    return not (cursor.token(cursor.at).key == "attacco" and _is_heading(cursor))


def _is_directed(cursor: Cursor, at: int) -> bool:
    return bool(cursor.tags(at) & {"IN", "TO", "ON", "FROM"}) and "ZONE" in cursor.tags(at + 1)


def _is_heading(cursor: Cursor) -> bool:
    return cursor.before().tag in PAUSES and cursor.token(cursor.at + 1).tag in PAUSES


def _is_clitic(cursor: Cursor) -> bool:
    token = cursor.token(cursor.at)
    if (
        token.key not in CLITICS
        or token.accented
        or any(_is_set_phrase(cursor, entry) for entry in cursor.entries(cursor.at))
    ):
        return False
    following = cursor.token(cursor.at + 1)
    if (
        token.key == "se"
        and following.key in ("lo", "la", "li", "le", "l")
        and cursor.before().tag in ("NOT", "NONE", "UNIT", "PLAYER", "BECAUSE")
    ):
        return True
    if token.key == "se" and following.key in ("chiama", "chiamano") and cursor.building:
        return True
    if token.key == "se" and following.key in CLITICS and _is_only_subjunctive(cursor, cursor.at + 2):
        return True  # "che il mare se la prenda"
    if token.key in ("se", "me", "te", "ce", "ve"):
        pair = following.key in (("ne",) if token.key == "se" else ("lo", "la", "li", "le", "l", "ne"))
        unlisted = cursor.token(cursor.at + 2).tag == "WORD" and not cursor.entries(cursor.at + 2)
        return pair and (unlisted or bool(cursor.tags(cursor.at + 2) & VERB_TAGS))
    if cursor.before().key in ("me", "te", "ce", "ve", "se") and cursor.before().tag == "CLITIC":
        return True
    if following.key in CLITICS and token.key in ("li", "lo", "la", "le", "gli", "ci", "vi", "mi"):
        return following.key in ("si", "ci") and "VERB" in cursor.tags(cursor.at + 2)
    if cursor.before().tag == "NOT" and "VERB" in cursor.tags(cursor.at + 1):
        return True
    if "VERB" not in cursor.tags(cursor.at + 1) or (
        following.key == "e" and token.key not in ("c", "si", "mi", "vi", "gli")
    ):
        return False
    if "ART" not in cursor.tags(cursor.at) or cursor.before().tag == "CLITIC":
        return True
    if cursor.before().tag in PREPOSITIONS or (cursor.cased and following.capitalised):
        return False
    if token.key in ("la", "le", "li", "lo") and following.key in ("porto", "porti"):
        return True
    directed = _is_directed(cursor, cursor.at + 2)
    if (token.key == "lo" and following.key[-1] in "ae") or (
        directed and not cursor.tags(cursor.at + 1) & KINDS and not cursor.names_unit(cursor.at + 1)
    ):
        return True
    first_person = any(isinstance(e.value, Verb) and e.value.form.person == 1 for e in cursor.entries(cursor.at + 1))
    if first_person and (token.key in ("la", "le") or (token.key == "lo" and "OF" not in cursor.tags(cursor.at + 2))):
        return True
    return following.key not in word_list("nouns") and not cursor.names_unit(cursor.at + 1)


def _is_only_subjunctive(cursor: Cursor, at: int) -> bool:
    return {entry.value.form.tense for entry in cursor.entries(at) if isinstance(entry.value, Verb)} == {"subjunctive"}


def _is_set_phrase(cursor: Cursor, entry: Entry) -> bool:
    return entry.length > 1 and (not entry.doubtful or _DOUBTFUL.get(entry.tag, _follows_determiner)(cursor, entry))


def _is_number(cursor: Cursor, entry: Entry) -> bool:
    if cursor.token(cursor.at).key != "sei":
        return True
    after = cursor.at + 1
    counted = cursor.tags(after) & (KINDS | {"OF", "POINTS", "UNITWORD", "TURN", "FACTOR", "ZONEWORD"})
    return (
        bool(counted)
        or cursor.names_unit(after)
        or cursor.before().tag in {"FACTOR", "POINTS", "KIND", "EQUAL", "AND", *PREPOSITIONS}
    )


def _is_from(cursor: Cursor, entry: Entry) -> bool:
    """ "Dagli 3 di attacco" gives; "dai due Fanti" does not."""
    if cursor.token(cursor.at).key not in ("dai", "dagli") or cursor.before().tag == "PARTICIPLE":
        return True
    urges = cursor.tags(cursor.at + 1) == {"VERB"} and not cursor.mention(cursor.at + 1)  # "dai accetto"
    return not (urges or cursor.tags(cursor.at + 1) & {"NUM", "ART", "THAT", *PAUSES})


def _starts_phrase(cursor: Cursor, entry: Entry) -> bool:
    return cursor.before().tag in JOINTS | {"MAYBE", "NO"}


def _stands_alone(cursor: Cursor, entry: Entry) -> bool:
    return cursor.before().tag in PAUSES and cursor.token(cursor.at + entry.length).tag in PAUSES


def _labels(cursor: Cursor, entry: Entry) -> bool:
    return cursor.token(cursor.at + entry.length).tag == "COLON"


def _follows_determiner(cursor: Cursor, entry: Entry) -> bool:
    return cursor.before().tag in DETERMINERS | PREPOSITIONS | {"NONE"}


def _is_deed(cursor: Cursor, entry: Entry) -> bool:
    bracketed = cursor.before().tag == "OPEN" or _is_heading(cursor)
    bracketed |= cursor.before().tag == "EDGE" and entry.value == "fire" and cursor.token(cursor.at + 2).tag == "COLON"
    if entry.value == "carry" and not (cursor.before().tag in ("TO", "ART") and "OF" in cursor.tags(cursor.at + 1)):
        return False
    return _follows_determiner(cursor, entry) or (bracketed and cursor.token(cursor.at).key != "salve")


def _is_second_thought(cursor: Cursor, entry: Entry) -> bool:
    key, after = cursor.token(cursor.at).key, cursor.at + entry.length
    if key in ("facciamo", "mettiamo", "diciamo"):  # "facciamo tre"
        counted = "NUM" in cursor.tags(after) and cursor.token(after).key not in ("un", "una")
        return counted and bool(cursor.tags(after + 1) & (PAUSES | {"THAT", "BECAUSE", "FILLER"}))
    if key in ("modifica", "variante", "aggiornamento"):
        return cursor.before().tag == "EDGE" and _labels(cursor, entry)
    return (
        cursor.token(after).tag == "ZONE" if cursor.token(after - 1).key == "detto" else _starts_phrase(cursor, entry)
    )


def _is_pact(cursor: Cursor, entry: Entry) -> bool:
    verbs = [token.value for token in cursor.tagged[-6:] if isinstance(token.value, Verb)]
    if entry.value == "alliance":
        before = cursor.before(1 + (cursor.before().tag in ("MY", "YOUR", "HIS")))
        return bool(verbs) and before.tag in VERB_TAGS and "be" in verbs[-1].senses
    return cursor.before().tag in ("ART", "NUM", "OF", "MY", "YOUR", *VERB_TAGS) and (
        any(verb.senses & _PACT_SENSES for verb in verbs) or any(token.tag == "OFFER" for token in cursor.tagged[-3:])
    )


def _next_is(*tags: str) -> Rule:
    return lambda cursor, entry: bool(cursor.tags(cursor.at + entry.length) & set(tags))


def _previous_is(*tags: str) -> Rule:
    return lambda cursor, entry: cursor.before().tag in tags


def _either(*rules: Rule) -> Rule:
    return lambda cursor, entry: any(rule(cursor, entry) for rule in rules)


def _both(*rules: Rule) -> Rule:
    return lambda cursor, entry: all(rule(cursor, entry) for rule in rules)


def _not(rule: Rule) -> Rule:
    return lambda cursor, entry: not rule(cursor, entry)


def _is_paired(cursor: Cursor, entry: Entry) -> bool:
    """ "sia... sia", "sia... che"."""
    ahead = any(token.key in ("che", "sia") for token in cursor.raw[cursor.at + 1 : cursor.at + 12])
    return ahead or any(token.tag == "AND" and token.key == "sia" for token in cursor.tagged[-12:])


def _place_follows(cursor: Cursor) -> bool:
    known = cursor.mention(cursor.at + 1)
    return cursor.token(cursor.at + 1).tag == "ZONE" or (known is not None and known.tag == "TOWN")


def _pact_follows(cursor: Cursor, at: int) -> bool:
    ahead = list(takewhile(lambda ahead: not cursor.tags(ahead) & {"IF", "COLON"}, range(at, at + 6)))
    return any("PACT" in cursor.tags(place) for place in ahead)


def _unit_follows(cursor: Cursor, entry: Entry) -> bool:
    return cursor.names_unit(cursor.at + entry.length)


_ALWAYS: dict[str, Rule] = {
    **dict.fromkeys(VERB_TAGS, _is_verb),
    "FACTOR": is_factor,
    "KIND": _is_kind,
    "FILLER": lambda c, e: c.token(c.at).key not in ("noi", "voi") or c.before().tag not in PREPOSITIONS,
    "RATHER": lambda c, e: c.before().tag not in ("ART", "OF", "MY") and c.before().key not in ("un", "una"),
    "ASKING": lambda c, e: c.token(c.at + e.length - 1).key != "chiedere" or not _pact_follows(c, c.at + e.length),
    "TOTAL": _not(_previous_is("FACTOR")),
    "NUM": _is_number,
    "RETRACT": _not(_previous_is("NOT", "CLITIC")),
    "LATER": lambda c, e: c.before().tag not in (VERB_TAGS if c.token(c.at).key == "presto" else {"CLITIC"}),
    "YES": lambda c, e: c.before().tag != "TYPE" and c.before().key != "un",
    "EACH": lambda c, e: c.token(c.at).key != "l" or c.before().tag not in PAUSES,
    "THROUGH": lambda c, e: c.token(c.at).key != "via" or (c.token(c.at + 1).tag == "ZONE" and c.before().tag != "ART"),
    "QUANTITY": _next_is("NUM", "COLON"),
    "FROM": _is_from,
    "EXCEPT": _next_is("NUM", "ART", "THIS", "OF"),
    "CALLED": lambda c, e: c.token(c.at).key not in ("modello", "classe") or c.naming,
    "HIS": lambda c, e: c.token(c.at).key != "loro" or c.before().tag not in VERB_TAGS,
}
_DOUBTFUL: dict[str, Rule] = {
    "FACTOR": tells_factor,
    "IN": _labels,
    "INVITING": lambda c, e: any(_is_form_of(token, "chiedere", "domandare") for token in c.tagged[-6:]),
    "NOT": _next_is("INFINITIVE"),
    "COURTESY": _next_is("VERB", *PAUSES),  # not "se vuoi la guerra"
    "WAIT": _stands_alone,
    "EXAMPLE": _starts_phrase,
    "POINTS": _next_is("NUM", "COLON"),
    "IF": _starts_phrase,
    "QUANTITY": _labels,
    "STILL": _previous_is("UNIT", "COLON", "VERB", "INFINITIVE", "DASH"),
    "EACH": _not(_either(_next_is("OF"), _previous_is("DEED"))),
    "WITHOUT": _not(_previous_is("VERB")),
    "TO": _either(
        _both(_labels, _not(_previous_is("NOT"))), _both(_previous_is("COMMA", "WITH", "EDGE"), _next_is("ZONE", "IN"))
    ),
    "ABOARD": _labels,
    "ON": lambda c, e: c.before().tag != "WITH" and (e.length > 1 or _place_follows(c)),
    "FROM": _previous_is("UNIT", "OPEN", "COMMA", "THAT"),
    "THIS": _either(
        lambda c, e: e.length > 1 and not c.tags(c.at + 2) & {"WORD", "ZONEWORD", "STATS", *KINDS},
        _unit_follows,
        _both(_starts_phrase, _next_is("KIND", "SORT"), lambda c, e: not c.naming),
    ),
    "SOME": _next_is("OF"),
    "ZONEWORD": _either(_previous_is("NUM", "SAME"), _both(_follows_determiner, _next_is("OF", "ZONE"))),
    "ABILITY": _either(
        _both(_labels, lambda c, e: c.building or c.before().tag in PAUSES | {"THIS"}),
        _both(_previous_is("OF", "WITH", "ART"), _next_is("OF")),
    ),
    "CALLED": lambda c, e: (
        (c.naming or c.building)
        and (
            c.before().tag not in VERB_TAGS or (c.naming and c.token(c.at).key.startswith("dett") and not _labels(c, e))
        )
    ),
    "AND": _both(
        _not(_previous_is("THAT", "CLITIC", "FACTOR")),
        _next_is("ART", "WITH", "ZONE", "IN", "ON", "TO", "FOR", "THIS"),
        _is_paired,
    ),
    "BECAUSE": _both(_not(_next_is(*PAUSES)), _not(_previous_is("GERUND", "VERB"))),
    "WHEN": _next_is("VERB", "ART"),
    "YES": _stands_alone,
    "RATHER": _is_second_thought,
    "LATER": _starts_phrase,
    "ASKING": _both(_either(_starts_phrase, _follows_determiner), _not(_previous_is("IN", "WITHOUT", "NONE"))),
    "FILLER": _both(_not(_next_is("NUM", "ART")), _not(_previous_is("CLITIC"))),
    "PACT": _is_pact,
    "OFFER": _either(_follows_determiner, _next_is("OF"), _both(_starts_phrase, _next_is("PARTICIPLE"))),
    "DEED": _is_deed,
}
