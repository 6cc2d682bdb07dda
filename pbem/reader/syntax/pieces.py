"""Cuts a run of phrases at every joint, and wherever a second verb or list item starts."""

from collections.abc import Iterator
from itertools import takewhile

from pbem.reader.syntax.clauses import PAUSES, SUBORDINATORS, Clause, is_goal, is_theme
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase, Predicate

_JOINTS = (*PAUSES, *SUBORDINATORS, "AND", "NOR", "RATHER", "RETRACT")
ADVERBS = ("THEN", "BUT")  # joints only between two things said: "muovo poi i Lancieri" is one clause
_LOOK_AHEAD = 8  # phrases
LONGEST_CLAUSE = 120  # phrases; a longer one is cut at its next joint


def pieces_of(phrases: list[Phrase]) -> Iterator[Clause]:
    """The stretches between joints, cut again where a second verb or list item starts with no joint."""
    piece, bracketed = Clause(), False
    for at, phrase in enumerate(phrases):
        said = Clause([p for p in piece.phrases if not p.is_mark(*_JOINTS, *ADVERBS, "OR")])
        ahead = Clause(list(takewhile(lambda p: not p.is_mark(*_JOINTS), phrases[at + 1 : at + _LOOK_AHEAD])))
        if isinstance(phrase, Mark) and _is_joint(phrase, said, ahead):
            if said.phrases or len(piece.phrases) >= LONGEST_CLAUSE:
                yield piece
                piece = Clause()
            bracketed = phrase.tag == "OPEN" or (bracketed and phrase.tag != "CLOSE")
            piece.joints.add(phrase.tag)
        elif isinstance(phrase, Predicate) and (
            piece.predicate or _is_item(said, phrase) or _is_amended(piece, phrase)
        ):
            kept = len(piece.phrases) - _subject_length(said, phrase)
            following = Clause(piece.phrases[kept:])
            del piece.phrases[kept:]
            yield piece
            piece = following
        elif _starts_item(said, phrase, ahead) or _resumes(piece, said, phrase) or len(piece.phrases) >= LONGEST_CLAUSE:
            yield piece
            piece = Clause()
        piece.phrases.append(phrase)
        piece.bracketed = bracketed
        if isinstance(phrase, Predicate):
            piece.predicate = phrase
    if piece.phrases:
        yield piece


def _is_joint(mark: Mark, said: Clause, ahead: Clause) -> bool:
    if mark.tag in ADVERBS and said.phrases and said.phrases[-1].is_group("NAME") and ahead.groups("UNIT"):
        return True  # "lo chiamo Alfa poi i Fanti vanno"
    if mark.tag in ADVERBS:
        idle = any(isinstance(phrase, Predicate) and not phrase.orders for phrase in said.phrases[:-1])
        turns = mark.key in ("ma", "mentre") or any(
            isinstance(p, Predicate) for p in ahead.phrases[:1] if p.way is None
        )
        idle |= any(factors.values for factors in said.all(Factors)) and bool(ahead.all(Predicate) or ahead.has_theme)
        pronoun = any(verb.pronoun for verb in said.all(Predicate)) and bool(ahead.groups("UNIT"))
        return (
            not said.phrases
            or idle
            or (said.has_goal and (said.has_theme or pronoun))
            or (turns and _is_said(said, mark))
        )
    if mark.tag == "OR":
        return any(isinstance(phrase, Predicate) for phrase in ahead.phrases[:2])
    return mark.tag in _JOINTS


def _is_said(said: Clause, mark: Mark) -> bool:
    """There is a clause before the adverb, not only the subject of the verb after it."""
    return mark.key in ("ma", "mentre") or any(isinstance(phrase, Predicate) for phrase in said.phrases[:-1])


def _is_item(said: Clause, verb: Predicate) -> bool:
    """What came before this verb is an item of its own: "ninja f7 produco..."."""
    if (
        any(factors.values for factors in said.all(Factors))
        and not said.has_theme
        and not verb.means("give", "be", "produce", "place", "want")
        and verb.finite
    ):
        return True
    if said.has_theme and said.has_goal and said.describes and verb.negated and verb.third:
        return True  # "difesa Muro in F-6 da 5 non lo apre nessuno"
    if is_a_bare_zone(said) and verb.lemma == "avere":
        return True
    chats = verb.senses <= {"muse", "prose"} and not verb.pronoun
    if said.has_theme and chats and ((said.has_goal and verb.first) or said.first.way == "WITH"):
        return True
    if not (said.has_theme and said.has_goal) or verb.pronoun or any(g.way == "WITH" for g in said.all(Group)):
        return False
    new_subject = not verb.third or sum(map(is_theme, said.phrases)) > 1 or bool(said.all(Factors))
    return new_subject and (not verb.finite or bool(verb.plain) or verb.first or not verb.orders)


def is_a_bare_zone(clause: Clause) -> bool:
    """As in "*F-7 scusa ho sbagliato tasto"."""
    return len(clause.phrases) == 1 and clause.has_zone and not clause.first.way


def _is_amended(piece: Clause, verb: Predicate) -> bool:
    """The correction is over before this verb: "anzi in L-17 ho fretta"."""
    return piece.opened_by("RATHER") and piece.has_goal and not verb.plain and not verb.means("move", "place")


def _subject_length(said: Clause, verb: Predicate) -> int:
    """How many of the phrases before a verb go with it, when no joint parts it from the last."""
    if not verb.finite:
        return 0
    foretold = verb.tense == "present" and any(other.tense == "future" for other in said.all(Predicate))
    leading = ("NOW", "ALSO", "MAYBE") if foretold else ("NOW", "ALSO", "MAYBE", "LATER")
    length = len(list(takewhile(lambda phrase: phrase.is_mark(*leading), reversed(said.phrases))))
    *earlier, last = said.phrases[: len(said.phrases) - length] or [Phrase()]
    if not isinstance(last, Group) or last.way or not earlier:
        return length
    before = earlier[-1]
    object_of_last = (
        isinstance(before, Predicate)
        and before.orders
        and (before.first or before.passive or (bool(before.plain or before.means("scrap")) and len(earlier) == 1))
    )
    fronted = verb.third or (bool(verb.pronoun) and any(is_theme(phrase) or is_goal(phrase) for phrase in earlier))
    return length + (fronted and not object_of_last)


def _starts_item(said: Clause, phrase: Phrase, ahead: Clause) -> bool:
    """A list with no commas: "ninja f7 lancieri g7"."""
    if not (said.has_theme and said.has_goal) or _ends_by_calling(said):
        return False
    if isinstance(phrase, Group) and is_theme(phrase):
        another = phrase.kind_said and phrase.head == "NAME" and bool(said.groups("NAME"))
        return phrase.way in (None, "PLUS") and (another or (theme_comes_first(said.phrases) and ahead.has_goal))
    if not is_goal(phrase) or phrase.way == "ARROW" or theme_comes_first(said.phrases):
        return False
    return ahead.has_theme and bool(ahead.groups("UNIT"))


def _ends_by_calling(said: Clause) -> bool:
    return isinstance(last := said.phrases[-1], Predicate) and last.plainly("call")


def _resumes(piece: Clause, said: Clause, phrase: Phrase) -> bool:
    """The main clause goes on after a relative one with no comma: "i Fanti che ho in O-16 nella zona O-17"."""
    locates = piece.opened_by("THAT") and piece.predicate.means("be", "stay", "give") and said.has_goal
    return locates and is_goal(phrase) and phrase.way is not None


def theme_comes_first(phrases: list[Phrase]) -> bool:
    return next((is_theme(phrase) for phrase in phrases if is_goal(phrase) or is_theme(phrase)), False)
