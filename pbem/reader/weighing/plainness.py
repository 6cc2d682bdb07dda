"""An order in which every word has its part, such as a receipt's sentence sent back, needs no second opinion."""

from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.coverage import Coverage
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import ORDER_SENSES, Factors, Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.reader.weighing.deeds import is_whole


class Plainness:
    def __init__(self, stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
        self._stretches, self._plans, self._covered = stretches, plans, Coverage(plans, scene)
        self._plain = [self._is_plain(stretch) for stretch in stretches]

    def holds_for(self, plan: Plan) -> bool:
        """Its own sentence is plain, and no later one can be going back on it."""
        for stretch, plain in zip(self._stretches, self._plain, strict=True):
            own = stretch.sentence.start < plan.end
            if stretch.sentence.end > plan.start and not plain and (own or not self._is_about_others(stretch, plan)):
                return False
        return True

    def holds_at(self, offset: int) -> bool:
        """It lies in a plain order's sentence, or in the small talk after one."""
        pairs = zip(self._stretches, self._plain, strict=True)
        plain = any(plain and own.sentence.start <= offset <= own.sentence.end for own, plain in pairs)
        return plain and any(plan.start <= offset and self.holds_for(plan) for plan in self._plans)

    def _is_plain(self, stretch: Stretch) -> bool:
        plans = self._plans_in(stretch)
        if _may_go_back(stretch) or not all(plan.firsthand or _sends_units(plan, stretch) for plan in plans):
            return False
        return all(map(_is_all_used if plans else _is_small_talk, stretch.clauses))

    def _is_about_others(self, stretch: Stretch, plan: Plan) -> bool:
        others = self._plans_in(stretch)
        alike = (other.name in (None, *plan.names) and other.action == plan.action for other in others)
        return bool(others) and not any(alike) and all(map(self._covered.touches, stretch.clauses[:1]))

    def _plans_in(self, stretch: Stretch) -> list[Plan]:
        return [plan for plan in self._plans if plan.start < stretch.sentence.end and stretch.sentence.start < plan.end]


def _sends_units(plan: Plan, stretch: Stretch) -> bool:
    """ "Mando" and "attacco" are everyday words, but not with the player's units and a zone, and nothing else."""
    clause = stretch.clauses[0]
    verb = clause.predicate
    said = verb.first and verb.tense == "present" and (verb.lemma in word_list("sending") or verb.means("attack"))
    return plan.action in DEEDS and is_whole(plan) and said and clause.has_zone and len(stretch.clauses) == 1


def _may_go_back(stretch: Stretch) -> bool:
    words = {token.key for token in stretch.sentence.tokens}
    marked = any(clause.marks("NO", "RATHER", "WAIT", "RETRACT", "BUT") for clause in stretch.clauses)
    return marked or not words.isdisjoint(word_list("second_thoughts") | word_list("withdrawals"))


def _is_all_used(clause: Clause) -> bool:
    verb = clause.predicate
    idle = [group for group in clause.all(Group) if group.head == "WORD" or (group.counted and not group.used)]
    unread = [phrase for phrase in (*clause.groups("UNIT", "KIND"), *clause.marks("PACT")) if not phrase.used]
    told = not verb or ((verb.orders or bool(verb.plain) or bool(clause.marks("PACT"))) and not verb.pronoun)
    return clause.mood == "order" and told and not (idle or unread or clause.aside)


def _is_small_talk(clause: Clause) -> bool:
    verb = clause.predicate
    things = any((clause.groups("UNIT", "KIND", "NAME"), clause.all(Place), clause.all(Factors), clause.marks("PACT")))
    numbers = any(group.counted for group in clause.groups(None))
    return not (things or numbers or verb.negated or verb.pronoun or verb.means(*ORDER_SENSES, "cancel"))
