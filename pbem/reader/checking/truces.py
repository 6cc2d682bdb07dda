"""A truce that is offered lasts the turns that the message gives, wherever it gives them."""

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Phrase

_NEAR = 3  # sentences after the offer's
_MOST_TRUCES = 20


def check_truces(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    offers = [plan for plan in plans if (plan.act, plan.pact) == ("propose", "truce") and not plan.answers]
    for offer in offers[:_MOST_TRUCES]:
        clauses = _clauses_about(offer, plans, stretches)
        lengths = [(mark, mark.value) for clause in clauses for mark in clause.marks("DURATION") if mark.value]
        if offer.turns is None and len({turns for _, turns in lengths}) == 1:
            offer.turns, offer.end = lengths[0][1], max(offer.end, lengths[0][0].end)
        numbers = [found for clause in clauses for found in _bare_numbers(clause, offer)]
        said = [found for found in [*lengths, *numbers] if found[0] not in _denied(clauses)]
        if said and (last := max(said, key=lambda found: found[0].start))[1] != offer.turns:
            phrase, turns = last
            offer.end = max(offer.end, phrase.end)
            offer.question("leftover", scene.quote(phrase), [{"turns": turns}, {}])


def _clauses_about(offer: Plan, plans: list[Plan], stretches: list[Stretch]) -> list[Clause]:
    """Its own, and those that follow it until the next order."""
    own = [stretch for stretch in stretches if stretch.sentence.end > offer.start][: _NEAR + 1]
    end = min((plan.start for plan in plans if plan.start >= offer.end), default=own[-1].sentence.end if own else 0)
    clauses = (
        clause for stretch in own for clause in stretch.clauses if offer.start < clause.end and clause.start < end
    )
    shared = any(plan is not offer and plan.start == offer.start and plan.turns != offer.turns for plan in plans)
    return [] if shared else [c for c in clauses if c.mood not in ("past", "other", "later") and not _is_chat(c)]


def _is_chat(clause: Clause) -> bool:
    """ "Ho una settimana terribile"."""
    return clause.predicate.lemma == "avere" and clause.predicate.first and not clause.marks("PACT")


def _denied(clauses: list[Clause]) -> list[Phrase]:
    return [clause.after(mark) for clause in clauses for mark in clause.marks("NOT")]


def _bare_numbers(clause: Clause, offer: Plan) -> list[tuple[Phrase, int]]:
    """ "Che siano cinque", "o meglio di tre"."""
    if offer.turns is None or clause.groups("UNIT", "KIND", "NAME"):
        return []
    bare = [group for group in clause.groups(None) if group.start > offer.start and group.way in (None, "OF", "FOR")]
    return [(group, group.count) for group in bare if group.count and group.count > 1 and not group.tags - {"NUM"}]
