"""A truce that is offered lasts the turns that the message gives it, also in a later sentence."""

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Phrase

_NEAR = 3  # sentences after the offer's
_MOST_TRUCES = _MOST_CLAUSES = 20
_MOST_PHRASES = 40  # of a clause
Length = tuple[Phrase, int]


def check_truces(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    offers = [plan for plan in plans if (plan.act, plan.pact) == ("propose", "truce") and not plan.answers]
    offers = offers[:_MOST_TRUCES]
    alike = [offer for offer in offers if all(o.turns == offer.turns for o in offers if o.start == offer.start)]
    for offer, clauses in [(offer, _clauses_about(offer, plans, stretches)) for offer in alike]:
        own = [length for clause in clauses if _is_of_the_truce(clause) for length in _lengths(clause)]
        if offer.turns is None and own:
            offer.turns, offer.end = own[0][1], max(offer.end, own[0][0].end)
        said = [length for clause in clauses for length in (*_lengths(clause), *_bare_numbers(clause, offer))]
        phrase, turns = max(said, key=lambda length: length[0].start, default=(None, offer.turns))
        if phrase and offer.turns not in (None, turns):
            offer.end = max(offer.end, phrase.end)
            offer.question("leftover", scene.quote(phrase), [{"turns": turns}, {}])


def _clauses_about(offer: Plan, plans: list[Plan], stretches: list[Stretch]) -> list[Clause]:
    """Its own, and those that follow it until the next order."""
    own = [stretch for stretch in stretches if stretch.sentence.end > offer.start][: _NEAR + 1]
    end = min((plan.start for plan in plans if plan.start >= offer.end), default=own[-1].sentence.end if own else 0)
    clauses = [c for stretch in own for c in stretch.clauses if offer.start < c.end and c.start < end][:_MOST_CLAUSES]
    return [clause for clause in clauses if len(clause.phrases) <= _MOST_PHRASES and not _is_chat(clause)]


def _is_chat(clause: Clause) -> bool:
    """ "Ho una settimana terribile", "i Fanti restano fermi per 2 turni"."""
    verb = clause.predicate
    if clause.marks("PACT"):
        return clause.mood not in ("order", "question", "conditional")
    return (
        clause.mood not in ("order", "question")
        or bool(clause.groups("UNIT"))
        or (verb.lemma == "avere" and verb.first)
    )


def _is_of_the_truce(clause: Clause) -> bool:
    """It names the pact, or says next to nothing but the length: "durata: 4 turni"."""
    verb, words = clause.predicate, clause.groups("WORD", "NAME")
    bare = not words if verb.lemma == "durare" else not verb and (len(words) < 2 or clause.first.is_mark("DURATION"))
    return bare or bool(clause.marks("PACT"))


def _lengths(clause: Clause) -> list[Length]:
    return [(mark, mark.value) for mark in clause.marks("DURATION") if mark.value and not _is_denied(mark, clause)]


def _bare_numbers(clause: Clause, offer: Plan) -> list[Length]:
    """ "Che siano cinque", "o meglio di tre"."""
    if clause.groups("KIND", "NAME"):
        return []
    bare = (group for group in clause.groups(None) if group.start > offer.start and group.way in (None, "OF", "FOR"))
    plain = (group for group in bare if not (group.tags - {"NUM"} or _is_denied(group, clause)))
    return [(group, group.count) for group in plain if group.count and group.count > 1]


def _is_denied(phrase: Phrase, clause: Clause) -> bool:
    return clause.before(phrase).is_mark("NOT")
