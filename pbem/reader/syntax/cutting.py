"""Cuts a sentence's phrases into clauses, by joining those of its pieces that go together."""

from pbem.reader.syntax.clauses import PAUSES, SUBORDINATORS, THINGS, Clause, is_goal, is_theme
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase, Place, Predicate
from pbem.reader.syntax.pieces import ADVERBS, LONGEST_CLAUSE, is_a_bare_zone, pieces_of, theme_comes_first
from pbem.reader.syntax.tidying import tidied


def cut(phrases: list[Phrase]) -> list[Clause]:
    runs: list[list[Clause]] = []  # the pieces of each clause
    main = Predicate()
    for piece in pieces_of(tidied(phrases)):
        last = _joined(runs[-1]) if runs else None
        if last and len(last.phrases) < LONGEST_CLAUSE and _continues(last, piece):
            runs[-1].append(piece)
        else:
            _start_clause(runs, piece, main)
        last = _joined(runs[-1])
        if last.predicate.finite and not last.aside:
            main = last.predicate
    clauses = [_joined(run) for run in runs]
    for clause in clauses:
        _settle_person(clause)
    clauses[-1].closes = True
    return clauses


def _joined(pieces: list[Clause]) -> Clause:
    first = pieces[0]
    if len(pieces) == 1:
        return first
    verb = next((piece.predicate for piece in pieces if piece.predicate), first.predicate)
    return Clause([p for piece in pieces for p in piece.phrases], first.joints, verb, first.echo, first.bracketed)


def _start_clause(runs: list[list[Clause]], piece: Clause, main: Predicate) -> None:
    """The end of the last clause may turn out to be the start of this one."""
    at = _tail_start(runs[-1]) if runs else 0
    tail = runs[-1][at:] if at and _belongs_ahead(_joined(runs[-1][:at]), _joined(runs[-1][at:]), piece) else []
    if tail:
        del runs[-1][at:]
    for opener in (piece, *tail[:1]):
        opener.echo = main
    runs += [tail, [piece]] if tail and piece.opened_by("THAT", "WHERE") else [[*tail, piece]]


def _tail_start(pieces: list[Clause]) -> int:
    for at in range(len(pieces) - 1, 0, -1):
        if pieces[at].predicate:
            break
        if pieces[at].opened_by("AND", *ADVERBS) or (pieces[at].has_theme and not pieces[at].bracketed):
            return at
    return 0


def _belongs_ahead(head: Clause, tail: Clause, piece: Clause) -> bool:
    if not head.has_goal or tail.describes:
        return False
    verb, paused = piece.predicate, piece.joints <= set(PAUSES)
    if not tail.has_theme:  # "... e, nella stessa zona, costruisco"
        return (
            bool(verb)
            and (paused or piece.opened_by("THAT"))
            and tail.opened_by("AND", *ADVERBS)
            and not piece.has_goal
        )
    units = tail.groups("UNIT")
    if not units or units[0].way or tail.has_goal:
        return False
    carried = any(group.way in ("WITH", "ABOARD", "PLUS") for group in head.groups("UNIT"))
    if piece.opened_by("COLON") and (piece.subjects or isinstance(piece.first, Place)):
        return False
    if verb and paused:  # "... e i Ninja, invece, vanno"
        return (verb.third or bool(verb.pronoun)) and not piece.groups("UNIT") and (not carried or piece.has_goal)
    if piece.opened_by("WHERE") and not piece.opened_by("COMMA"):
        return theme_comes_first(head.phrases) and not carried
    if piece.opened_by("THAT") and not head.has_theme and tail.opened_by("AND", "COMMA"):
        return True  # "che spara su F-7 e un Fante che entra"
    if not verb and piece.has_goal and not piece.has_theme and tail.opened_by("AND"):
        return theme_comes_first(head.phrases) and not carried
    if piece.opened_by("THAT") and (verb.plainly("fire") or (verb.orders and piece.has_goal and not carried)):
        return tail.opened_by("AND", "COMMA") and theme_comes_first(head.phrases)
    if not theme_comes_first(head.phrases) or (carried and not tail.opened_by("COMMA")):
        return False
    coordinated = piece.opened_by("AND") and is_theme(_first_noun(piece)) and (not verb or verb.person == 6)
    return coordinated or (piece.opened_by("THAT") and tail.opened_by("AND"))


def _continues(last: Clause, piece: Clause) -> bool:
    if piece.opened_by(*SUBORDINATORS, "RATHER", "RETRACT", "OR"):
        return False
    if piece.predicate:
        return _is_fronted(last, piece)
    if last.aside and not piece.joints:
        return False
    if last.bracketed and last.aside:
        return piece.bracketed
    if piece.opened_by("CLOSE") and piece.has_goal and not piece.has_theme and _awaits_goal(last):
        return False
    if piece.bracketed or (piece.opened_by("CLOSE") and not last.predicate and not last.has_goal):
        return True
    if piece.opened_by(*ADVERBS):
        return piece.opened_by("THEN") and piece.has_goal and not piece.has_theme
    if _has_ended(last, piece) or (last.marks("PACT") and piece.marks("PACT") and _is_a_pact_apart(last, piece)):
        return False
    if piece.opened_by("AND") and piece.groups("KIND", "SORT") and last.has_goal and not last.has_theme:
        return False
    if not piece.has_goal or piece.opened_by("NOR"):
        return not (last.has_goal and piece.groups("UNIT") and (_has_vague_goal(piece) or piece.marks("LATER")))
    if not piece.has_theme and last.has_goal and _is_namesakes(piece):
        return False
    if not piece.has_theme:
        return not (piece.opened_by("AND") and last.has_goal and _is_stranger(_first_noun(piece)))
    if _names_last_thing(last, piece):
        return True
    scrapped = last.predicate.senses == {"scrap"} and all(place.way != "FROM" for place in piece.all(Place))
    return not (last.has_goal or last.marks("PACT") or scrapped)


def _is_namesakes(piece: Clause) -> bool:
    """ "quella di G-6 su H-7"."""
    first = _first_noun(piece)
    return (
        isinstance(first, Group) and first.head is None and first.has("THIS") and piece.after(first).way in ("OF", "IN")
    )


def _is_a_pact_apart(last: Clause, piece: Clause) -> bool:
    """ "Sì alla tregua, no all'alleanza", "a Caio un ultimatum, a Tizio una tregua"."""
    return (
        not last.predicate
        and bool(last.marks("YES", "NO") or last.groups("PLAYER"))
        and bool(piece.marks("YES", "NO") or piece.groups("PLAYER"))
    )


def _has_vague_goal(piece: Clause) -> bool:
    """ "i Fanti da qualche parte", or a message cut short at "i Fanti in"."""
    vague = any(place.form == "vague" and not place.way for place in piece.all(Place))
    end = piece.phrases[-1]
    half_zone = isinstance(end, Group) and end.way is not None and len(end.text) == 1
    return vague or half_zone or end.is_mark("IN", "TO", "ON", "ARROW")


def _awaits_goal(clause: Clause) -> bool:
    """Units follow its last goal: "Ninja -> F-7 e Fanti (G-6)"."""
    parts = [phrase for phrase in clause.phrases if is_goal(phrase) or is_theme(phrase)]
    return clause.has_goal and is_theme(parts[0]) and parts[-1].is_group("UNIT") and not parts[-1].way


def _is_fronted(last: Clause, piece: Clause) -> bool:
    """The verbless words before a verb are part of its clause: "In F-6, di buon mattino, costruisco"."""
    if last.opened_by("RATHER") and last.has_goal and not piece.has_theme:
        return False
    if is_a_bare_zone(last) and piece.predicate.lemma == "avere" and not piece.has_theme:
        return False
    listed = not last.predicate and all(p.is_group("UNIT") or p.is_mark(*PAUSES, "AND") for p in last.phrases)
    if (
        listed
        and not last.echo.orders
        and piece.opened_by("AND")
        and piece.groups("UNIT")
        and piece.predicate.person == 6
    ):
        return True
    if last.marks("DEED") and (piece.predicate.negated or (bool(last.groups("UNIT")) and not piece.predicate.orders)):
        return False
    if (
        piece.predicate.way == "FOR"
        or last.predicate
        or last.echo
        or last.aside
        or piece.bracketed
        or (last.has_theme and last.has_goal)
    ):
        return False
    recipients = [phrase for phrase in (last.first, piece.first) if phrase.is_group("PLAYER") and phrase.way == "TO"]
    if len(recipients) == 2 and piece.opened_by("AND") and len(last.phrases) == 1:
        return True  # "A Caio e a Tizio propongo"
    second_subject = piece.opened_by("AND") and is_theme(_first_noun(piece)) and piece.predicate.person == 6
    if second_subject and last.groups("UNIT"):
        return True
    return piece.joints <= set(PAUSES) and not last.groups("NAME", "KIND", "SORT") and not last.all(Factors)


def _has_ended(last: Clause, piece: Clause) -> bool:
    """A clause that gives no order does not take in the orders after it."""
    verb = last.predicate
    if verb and last.aside and piece.opened_by("COMMA") and (piece.groups("UNIT", "KIND") or piece.describes):
        return True
    if verb and not verb.orders and piece.marks("DEED") and piece.groups("UNIT"):
        return True
    if (
        verb
        and last.opened_by("THAT")
        and piece.opened_by("AND")
        and piece.groups("UNIT")
        and verb.means("stay", "be", "give")
    ):
        return True
    if verb and last.aside and piece.opened_by("AND") and piece.has_theme and piece.has_goal:
        return last.opened_by("COMMA") and piece.opened_by("COMMA")
    if last.opened_by("RATHER") and piece.joints == {"COMMA"} and _is_chat_in_correction(last, piece):
        return True
    if piece.opened_by("COLON") and _shares_out(last, piece):
        return True
    if not verb or piece.opened_by("AND", "NOR"):
        return False
    if piece.opened_by("COLON"):
        has_own_object = (bool(last.groups("WORD")) or verb.senses <= {"prose"}) and not (
            verb.plain or last.has_theme or last.has_goal or last.marks("DEED")
        )
        over = (
            verb.tense == "past"
            or last.aside
            or verb.negated
            or (has_own_object and piece.has_theme and piece.has_goal)
        )
        return over and not last.marks("EARLIER")
    idle = (
        not (verb.plain or last.has_theme or last.has_goal)
        and piece.has_theme
        and piece.has_goal
        and bool(last.groups("WORD"))
    )
    return (
        last.aside
        or (idle and bool(piece.groups("UNIT")))
        or (piece.has_goal and (verb.negated or not (verb.orders or last.marks("DEED"))))
    )


def _is_chat_in_correction(last: Clause, piece: Clause) -> bool:
    """ "anzi, ho la mappa storta, in G-7", "anzi G-7, confondo sempre i numeri"."""
    if last.predicate:
        return piece.has_zone and not (last.has_goal or last.has_theme or last.predicate.plain)
    return last.has_zone and piece.first.is_group("WORD") and not (piece.has_zone or piece.has_theme or piece.describes)


def _shares_out(last: Clause, piece: Clause) -> bool:
    """ "Divido i Fanti: due in F-7"."""
    return (
        bool(last.groups("UNIT"))
        and not last.has_goal
        and not last.predicate.plain
        and bool(last.predicate)
        and (_first_noun(piece).is_group(None) and piece.has_goal)
    )


def _names_last_thing(last: Clause, piece: Clause) -> bool:
    """ "una difesa, lo Scudo, in F-6": the piece goes on with the same new unit."""
    things, names = last.groups(*THINGS), piece.groups("NAME")
    nameless = bool(things) and things[-1].head in ("KIND", "SORT") and not last.groups("NAME")
    return nameless and bool(names) and not names[0].kind_said and not piece.opened_by("AND")


def _settle_person(clause: Clause) -> None:
    """ "Ripieghi" is said to you, unless it has a subject: "il Falco ripieghi", "si semini"."""
    verb = clause.predicate
    if verb.person == 2 and verb.tense == "present" and verb.governor.partition(" ")[0].endswith("are"):
        subject = not verb.pronoun and any(group.head == "UNIT" for group in clause.subjects)
        if subject or verb.bears("si"):
            verb.person, verb.tense = 3, "subjunctive"


def _is_stranger(phrase: Phrase) -> bool:
    """A noun that we do not know, where a unit could stand."""
    return isinstance(phrase, Group) and phrase.head == "WORD" and phrase.way is None and bool(phrase.tags)


def _first_noun(piece: Clause) -> Phrase:
    return next((phrase for phrase in piece.phrases if not isinstance(phrase, Mark)), Phrase())
