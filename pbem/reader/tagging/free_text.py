"""Stretches that are the player's own words and hold no order: an ability's description, an ultimatum's terms."""

from dataclasses import replace

from pbem.reader.tagging.cursor import CLITICS, PAUSES, Cursor
from pbem.reader.tagging.factor_words import factor_at
from pbem.reader.tagging.lexicon import Verb, lexicon
from pbem.reader.text.tokens import Sentence, Token
from pbem.reader.text.word_lists import word_list

_INTRODUCTION = 7  # tokens that may stand between "abilità speciale" and its colon
_LONGEST_TITLE = 4  # tokens
_LONGEST_ABILITY = 200  # tokens
_RESUMING = frozenset({"produce", "move", "fire", "place", "load", "scrap", "call", "carry", "propose"})
_OF_ABILITIES = frozenset({"TURN", "NUM", "FACTOR", "DEED", "KIND", "ENEMY", "UNITWORD", "ZONEWORD", "DIRECTION"})


def with_whole_abilities(sentences: list[Sentence]) -> list[Sentence]:
    """An ability may take several sentences of its line: "Se attaccano da ovest hanno +2. Vale una volta sola"."""
    joined: list[Sentence] = []
    for sentence in sentences:
        last = joined[-1] if joined and joined[-1].line == sentence.line else None
        said = _ability_length(last.tokens) if last else None
        if last and said is not None and said < _LONGEST_ABILITY and _goes_on_describing(sentence, said):
            stop = Token(last.end, sentence.start, ".", ",", "COMMA")
            joined[-1] = replace(last, tokens=[*last.tokens, stop, *sentence.tokens], asks=False)
        else:
            joined.append(sentence)
    return joined


def ability_at(cursor: Cursor, after: int) -> tuple[int, str] | None:
    """Where the ability announced by the words before `after` ends, and its text."""
    start = None if cursor.before().tag in ("WITHOUT", "NONE") else _description_start(cursor, after)
    if start is None or cursor.token(start).tag == "EDGE":
        return None
    if cursor.token(start).tag == "QUOTE":
        explained = cursor.token(start + 1).tag in ("COLON", "OPEN", "DASH")
        if not explained or cursor.tags(start + 2) & {"IMAGE", "PICTURE", "EDGE", "NUM"}:
            return start + 1, cursor.token(start).value
    end = _description_end(cursor, start)
    if end == start or (end == start + 1 and cursor.tags(start) & {"NONE", "NO", "DASH"}):
        return None
    return end, cursor.written(start, end).strip(" ,-")


def terms_start(cursor: Cursor) -> bool:
    """At the colon or quotation after which an ultimatum's terms fill the sentence."""
    tag = cursor.token(cursor.at).tag
    if tag != "QUOTE" and (tag != "COLON" or cursor.token(cursor.at + 1).tag == "EDGE"):
        return False
    near = cursor.tagged[-10:]
    at = next((at for at, token in enumerate(near) if token.tag == "PACT" and token.value == "ultimatum"), None)
    if at is None:
        return False
    sender = [token.tag for token in near[at + 1 : at + 3]] == ["OF", "PLAYER"]
    sender &= len(cursor.raw) - cursor.at < 5 or any(isinstance(token.value, Verb) for token in near[at:])
    if sender or (at and near[at - 1].tag == "YOUR"):
        return False
    verbs = [entry.value for entry in cursor.entries(cursor.at + 1) if isinstance(entry.value, Verb)]
    if len(cursor.raw) - cursor.at < 5 and any(verb.plain & {"accept", "refuse"} for verb in verbs):
        return False  # "Caio, ultimatum: respingo"
    named = cursor.mention(cursor.at + 1)
    return not (named and named.tag == "PLAYER" and cursor.at + 1 + named.length == len(cursor.raw))


def _ability_length(tokens: list[Token]) -> int | None:
    """How many tokens follow "abilità speciale:", if they are the sentence's last and bear no quotes or brackets."""
    for at in range(len(tokens) - 1, max(len(tokens) - _LONGEST_ABILITY, 0), -1):
        if tokens[at].tag in ("QUOTE", "PICTURE", "ZONE") or (tokens[at].tag == "CLOSE" and at == len(tokens) - 1):
            return None
        lead = range(max(at - 3, 0), at) if tokens[at].tag == "COLON" else ()
        if any(entry.tag == "ABILITY" for before in lead for entry in lexicon().entries_at(tokens, before)):
            return None if tokens[-1].key in ("no", "nessuna") else len(tokens) - at - 1
    return None


def _goes_on_describing(sentence: Sentence, said: int) -> bool:
    entries = [entry for at in range(len(sentence.tokens)) for entry in lexicon().entries_at(sentence.tokens, at)[:1]]
    tags = {entry.tag for entry in entries}
    personal = any(
        isinstance(entry.value, Verb) and entry.value.form.person in (1, 5) and not entry.value.plain
        for entry in entries
    )
    if (
        sentence.asks
        or tags & {"ZONE", "PICTURE", "IMAGE", "REFEREE"}
        or (personal and "MY" not in tags and said > _LONGEST_TITLE)
    ):
        return False
    limits = any(token.key in word_list("ability_words") for token in sentence.tokens)
    return said <= _LONGEST_TITLE or limits or bool(tags & _OF_ABILITIES)


def _description_start(cursor: Cursor, after: int) -> int | None:
    for at in range(after, after + _INTRODUCTION):
        token = cursor.token(at)
        if token.tag == "QUOTE":
            return at
        if token.tag == "COLON" or token.key == "=":
            return at + 1
        if token.tag in ("EDGE", "ZONE", "COMMA"):
            break
    token = cursor.token(after)
    told = token.tag == "COMMA" and "VERB" in cursor.tags(after + 1) | cursor.tags(after + 2)
    if told or token.tag in ("OPEN", "DASH", "ARROW"):
        return after + 1
    if token.key in ("e", "sara") and (token.accented or cursor.token(after + 1).key in ("che", "di", "quella")):
        after += 1
    elif token.tag != "WORD" or cursor.tags(after) & {"AND", "IN", "OR"}:
        return None
    for skipped in (("quella",), ("che", "di", "d")):
        after += cursor.token(after).key in skipped
    return after


def _description_end(cursor: Cursor, start: int) -> int:
    depth = 0
    for at in range(start, len(cursor.raw)):
        token = cursor.token(at)
        depth += (token.tag == "OPEN") - (token.tag == "CLOSE")
        next_field = token.tag == "COMMA" and not token.text
        if depth < 0 or token.tag == "PICTURE" or next_field:
            return at
        joint = token.tag in PAUSES - {"COLON"} or token.key in ("e", "ed", "poi")
        if at > start and ((joint and _resumes_orders(cursor, at + 1)) or _ends_with_site(cursor, at)):
            return at
    return len(cursor.raw)


def _ends_with_site(cursor: Cursor, at: int) -> bool:
    """ "con l'abilità di sparire in F-6", said of a unit that has no zone yet."""
    if cursor.token(at).key != "in" or cursor.token(at + 1).tag != "ZONE" or cursor.token(at + 2).tag == "WORD":
        return False
    earlier = {token.tag for token in cursor.tagged[-30:]}
    return "KIND" in earlier and "ZONE" not in earlier


def _resumes_orders(cursor: Cursor, at: int) -> bool:
    paused = cursor.token(at - 1).tag in PAUSES
    for _ in range(4):
        clitic = cursor.token(at).key in CLITICS and "VERB" in cursor.tags(at + 1)
        at += clitic or bool(cursor.tags(at) & {"AND", "THEN", "ALSO", "FILLER"})
    tags, ahead = cursor.tags(at), cursor.raw[at : at + 12]
    zoned = any(token.tag == "ZONE" for token in ahead)
    if tags & {"IMAGE", "PICTURE", "ZONE"} or (tags & {"IN", "ZONEWORD"} and any(t.tag == "ZONE" for t in ahead[:3])):
        return True
    if paused and factor_at(cursor, at):
        return (
            not any(token.tag == "WORD" and not lexicon().knows(token) for token in ahead[:6]) and len(ahead) < 9
        ) or zoned
    if ("NUM" in tags and "KIND" in cursor.tags(at + 1)) or ("ART" in tags and cursor.names_unit(at + 1)):
        return zoned
    verbs = [entry.value for entry in cursor.entries(at) if isinstance(entry.value, Verb)]
    ours = [verb for verb in verbs if verb.form.person in (1, 4)]
    return any(verb.senses & _RESUMING or "give" in verb.senses or ("attack" in verb.senses and zoned) for verb in ours)
