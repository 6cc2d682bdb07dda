"""Second thoughts: finds which plan "anzi", "mi correggo" or "lascia stare" is about, and whether it falls."""

from dataclasses import dataclass

from pbem.reader.binding.amendments import Outcome, amend, fellows, replace_number
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import LONG_AGO, Scene
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.moods import goes_back
from pbem.reader.syntax.phrases import ORDER_SENSES, Factors, Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold

_NEXT_WORD = 12  # characters


@dataclass(slots=True)
class Corrections:
    scene: Scene
    _target: Plan | None = None  # waits for the words that correct it
    _since: int = LONG_AGO
    _sure: bool = False  # "anzi no", "mi correggo": something is surely taken back

    def begin(self, first: Clause) -> None:
        if self.scene.sentence - self._since > 1:
            self.finish()
        if goes_back(first) and not first.marks("RATHER", "RETRACT"):
            for plan in self.scene.recent():
                if plan.tentative and self.scene.age(plan) == 1:
                    plan.ask_to_confirm("taken_back")

    def finish(self) -> None:
        if self._target and self._sure:
            self._target.ask_to_confirm("taken_back")
        self._target = None

    def take(self, clause: Clause) -> bool:
        """True if a correction is all there is to the clause."""
        scene = self.scene
        last = next((plan for plan in scene.recent() if plan.firm or not (plan.gaps or plan.dormant)), None)
        if last is None:
            return False
        done = scene.corrected == scene.sentence and not (
            clause.has_goal or clause.groups(None, "UNIT", "NAME", "KIND")
        )
        if done and not (clause.describes or self._target or clause.marks("PACT")):
            return False  # "..., ho sbagliato nome", "..., la rimando"
        if clause.mood != "question" and self._takes_back(clause, last):
            return True
        if self._restates_zone(clause, last):
            self._target, self._since, self._sure = last, scene.sentence, True
        marks = [] if is_about_no_order(clause, last, scene) else clause.marks("RATHER")
        if replace_number(clause, self._named(clause) or last):
            scene.corrected = scene.sentence
            return True
        if replaced := self._replaced(clause):
            self._target, self._since, self._sure = replaced, scene.sentence, True
        elif marks and (scene.age(last) <= 2 or scene.postscript or self._named(clause)):
            self._target, self._since = last, scene.sentence
            self._sure = (
                bool(clause.marks("NO", "WAIT"))
                or clause.predicate.lemma == "aspettare"
                or any(mark.key not in word_list("mild_corrections") for mark in marks)
            )
        return self._target is not None and self._correct(clause, self._named(clause) or self._target)

    def _takes_back(self, clause: Clause, last: Plan) -> bool:
        scene, verb, named = self.scene, clause.predicate, self._named(clause)
        told = not verb.third or not clause.groups("WORD") or self._target is not None
        cancels = verb.means("cancel") and verb.finite and verb.tense != "past" and not verb.negated and told
        cancels |= (
            verb.lemma in word_list("cancelling") and named is not None and clause.mood == "order" and not verb.way
        )
        cancels &= (verb.lemma != "scherzare" or verb.first) and not clause.says("OTHER")
        cancels &= not (clause.mood == "negated" and verb.pronoun)  # "nessuno l'ha mai vista togliere"
        passes = verb.lemma == "rinunciare" and last.action == "produce" and bool(clause.marks("DEED"))
        cancels &= not (passes or clause.opened_by("THAT", "BECAUSE")) or bool(self._target or named)
        if not ((cancels and not clause.marks("PACT")) or clause.marks("RETRACT")):
            return False
        if clause.bracketed and named is None and scene.age(last) > 0:
            return False  # it is about its own sentence
        if named is None:
            other_things = clause.groups("UNIT") or len(clause.groups("KIND", "NAME", "WORD")) > 1
            other_kinds = {group.kind for group in clause.groups("KIND", "SORT")} - {last.kind}
            explained = self._target or clause.opened_by("RATHER", "BUT") or not clause.groups("WORD")
            of_no_order = scene.idle_since > last.end and not self._target
            explained = explained or (clause.first.is_mark("RETRACT") and clause.after(clause.first).is_mark("COMMA"))
            if other_things or other_kinds or scene.age(last) > 1 or of_no_order or not explained:
                return False
        cited = clause.groups("WORD", "NAME", "KIND") or any(group.ordinal is not None for group in clause.all(Group))
        explicit = verb.lemma in word_list("cancelling") or bool(verb.pronoun) or clause.says("ALL")
        if named is None and (cited or not explicit) and not self._target and not clause.marks("RETRACT", "RATHER"):
            last.ask_to_confirm("taken_back")
            return True
        everything = named is None and any(group.has("ALL") for group in clause.groups(None))
        self._drop(list(scene.recent()) if everything else fellows(named or last, scene))
        return True

    def _restates_zone(self, clause: Clause, last: Plan) -> bool:
        """ "*F-7", "F-7, scusa"."""
        first, text = clause.first, self.scene.text
        bare = (
            isinstance(first, Place) and first.zone not in (None, last.zone) and not first.way and last.zone is not None
        )
        if not bare or clause.predicate or clause.has_theme or self.scene.age(last) > 1 or clause.mood != "order":
            return False
        after = fold(text[first.end : first.end + _NEXT_WORD]).lstrip(" ,")
        return text[: first.start][-1:] == "*" or after.startswith(("*", "scus"))

    def _replaced(self, clause: Clause) -> Plan | None:
        """The plan whose zone a later sentence sets aside: "in N-15 e non in L-16"."""
        places = clause.all(Place)
        denied = {p.zone for p in places if p.zone and (p.way == "WITHOUT" or clause.before(p).is_mark("NOT"))}
        if (
            not denied
            or not any(p.zone and p.zone not in denied and is_goal(p) for p in places)
            or clause.mood != "order"
        ):
            return None
        plan = next((plan for plan in self.scene.recent() if plan.zone in denied and self.scene.age(plan)), None)
        others = clause.groups("UNIT", "KIND", "NAME", "SORT") and self._named(clause) is not plan
        return None if others else plan

    def _named(self, clause: Clause) -> Plan | None:
        names = {name for group in clause.groups("UNIT") for name in group.names}
        kinds = {group.kind for group in clause.groups("KIND", "SORT") if group.definite or clause.mood == "negated"}
        return next(
            (p for p in self.scene.recent() if names.intersection(p.names) or (p.kind and p.kind in kinds)), None
        )

    def _correct(self, clause: Clause, target: Plan) -> bool:
        if clause.marks("ALSO") and not self._sure:
            self._target = None
            return False
        later = self.scene.sentence > self._since
        if later and clause.predicate.third and clause.predicate.means("stay") and not self._named(clause):
            return False
        named = {name for group in clause.groups("UNIT") for name in group.names}
        stays = clause.predicate.means("stay") or clause.mood == "negated"
        if stays and target.name not in named and any(name in named for name, _ in target.cargo):
            target.cargo = [load for load in target.cargo if load[0] not in named]
            self._target, self.scene.corrected = None, self.scene.sentence
            return True
        if _calls_off(clause, target):
            if later and (clause.has_zone or not self._sure) and not self._named(clause):
                self.finish()
                return False
            self._drop(fellows(target, self.scene))
            return True
        if clause.mood != "order" or (clause.opened_by("BECAUSE", "THAT") and not clause.opened_by("RATHER")):
            return False
        if not self._sure and later and not (clause.has_zone or clause.describes or clause.groups(None, "UNIT")):
            return False
        outcome = amend(target, clause, self.scene, sure=self._sure)
        if outcome is not Outcome.NOT_YET:
            self.scene.touch(target, clause)
            self._target, self.scene.corrected = None, self.scene.sentence
        return outcome is Outcome.DONE

    def _drop(self, plans: list[Plan]) -> None:
        for plan in plans:
            plan.dropped = True
        self._target, self.scene.corrected = None, self.scene.sentence


def _calls_off(clause: Clause, target: Plan) -> bool:
    """ "anzi, restano dove sono", "anzi no, non attacco", "anzi niente"."""
    verb = clause.predicate
    if clause.all(Factors) or (clause.groups("PLAYER") and clause.mood == "order"):
        return False
    some = any((group.head is None and group.count) or group.has("OTHER") for group in clause.all(Group))
    of_them = bool(clause.groups("UNIT") or verb.pronoun) or verb.third
    if clause.groups("UNIT") and not any(target.name in group.names for group in clause.groups("UNIT")):
        return False
    if verb.means("stay") and verb.lemma != "aspettare" and of_them and not some and target.action != "produce":
        return True
    if clause.mood in ("negated", "later"):
        return verb.means(*ORDER_SENSES, "propose", "accept") if verb else clause.closes
    return clause.says("NONE") and not clause.has_goal


def is_about_no_order(clause: Clause, last: Plan, scene: Scene) -> bool:
    """ "Volevo fare anche una strada, ma ci ho ripensato", "sennò cambio idea"."""
    return clause.opened_by("IF") or (clause.opened_by("BUT") and clause.echo.tentative and scene.idle_since > last.end)
