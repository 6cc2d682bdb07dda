"""Hands each clause to the binder for what it does."""

from dataclasses import dataclass, field

from pbem.reader.binding.building import bind_building, bind_told_things
from pbem.reader.binding.corrections import Corrections
from pbem.reader.binding.deeds import bind_deeds
from pbem.reader.binding.headings import Headings
from pbem.reader.binding.idle import note_idle_clause, note_things
from pbem.reader.binding.pacts import bind_pacts, remember_pact_talk
from pbem.reader.binding.passes import note_pass
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.quoted_posts import remember_quoted_post
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.scrapping import bind_scraps, scraps
from pbem.reader.binding.senses import sense_of
from pbem.reader.syntax.clauses import Clause
from pbem.reader.text.tokens import Sentence


@dataclass(slots=True)
class Binder:
    scene: Scene
    _corrections: Corrections = field(init=False)
    _headings: Headings = field(init=False)

    def __post_init__(self) -> None:
        self._corrections, self._headings = Corrections(self.scene), Headings(self.scene)
        remember_quoted_post(self.scene)

    def begin(self, sentence: Sentence, clauses: list[Clause]) -> None:
        self.scene.sentence, self.scene.postscript = self.scene.sentence + 1, sentence.postscript
        self.scene.recapping |= bool(clauses[0].marks("SUMMARY"))
        self._headings.begin(sentence, clauses)
        self._corrections.begin(clauses[0])

    def bind(self, clause: Clause) -> list[Plan]:
        """The plans that the clause began or added to."""
        scene = self.scene
        if self._corrections.take(clause) or _is_reckoning(clause, scene):
            clause.use()
            return []
        note_pass(clause, scene)
        plans = bind_pacts(clause, scene)
        remember_pact_talk(clause, scene)
        if not plans:
            plans = self._bind_order(clause) if clause.mood == "order" else bind_told_things(clause, scene)
        if not any(plan.firm or not plan.gaps or (plan.name and plan.action != "produce") for plan in plans):
            note_idle_clause(clause, scene)
        note_things(clause, scene)
        return plans

    def finish(self) -> None:
        self._corrections.finish()

    def _bind_order(self, clause: Clause) -> list[Plan]:
        scene = self.scene
        if all(phrase.used for phrase in clause.phrases) or _only_explains(clause):
            return []
        sense = sense_of(clause, scene)
        if scraps(clause, scene, sense):
            return bind_scraps(clause, scene, sense)
        return bind_building(clause, scene, sense) or bind_deeds(clause, scene, sense)


def _only_explains(clause: Clause) -> bool:
    """A name in "anche se si chiama campo" is no new unit's."""
    verb = clause.predicate
    details = clause.has_goal or clause.describes or clause.groups("UNIT", "KIND") or (verb.first and verb.plain)
    return clause.opened_by("BECAUSE") and bool(verb and clause.groups("NAME")) and not details


def _is_reckoning(clause: Clause, scene: Scene) -> bool:
    """ "Totale attacco 22 contro difesa 3"."""
    if not clause.predicate and clause.first.is_group(None) and clause.marks("EQUAL"):
        return not (clause.has_zone or clause.groups("UNIT", "NAME")) and not scene.last("produce", within=1)
    if clause.predicate or not clause.marks("TOTAL") or clause.groups("NAME", "KIND"):
        return False
    last = scene.last(within=1)
    if last and last.action == "produce" and not last.factors and clause.describes:
        return False
    return clause.first.is_mark("TOTAL") or not (clause.groups("UNIT") or clause.marks("PACT"))
