"""What the grammar must have seen before the network's word can make an order.

The network is easily sure of a text that is unlike any it has learnt from: "Risparmio F-7 con il Cannone".
"""

from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.network.claims import Claims
from pbem.reader.network.words import Word
from pbem.reader.syntax.clauses import Clause
from pbem.reader.tagging.lexicon import Verb
from pbem.reader.text.word_lists import word_list

_HEDGES = ("OR", "MAYBE", "EXCEPT")
_NO_GOAL = ("FROM", "THROUGH", "WITHOUT", "BESIDE")
_PACT_VERBS = {"alliance": "ally", "surrender": "yield"}


class Grounds:
    def __init__(self, plan: Plan, claims: Claims) -> None:
        self._plan, self._message = plan, claims.words
        self._words = [word for word in claims.words if plan.start <= word.token.start < plan.end]
        self._clauses = {word.clause for word in self._words}
        self._telling = _telling_word(plan, claims)

    @property
    def forbid(self) -> bool:
        """However sure the network is."""
        plan, clauses = self._plan, self._clauses
        refrains = any(word.token.key in word_list("refraining") for word in self._words)
        left_out = any(group.way == "WITHOUT" for clause in clauses for group in clause.groups("UNIT"))
        hedged = any(clause.marks(*_HEDGES) or clause.opened_by("IF") for clause in clauses)
        if (
            refrains
            or left_out
            or (hedged and plan.pact != "ultimatum")
            or not _may_give_it(self._telling.clause, plan)
        ):
            return True
        if plan.action == "pact":
            told = any(clause.marks("PACT") and clause.predicate.senses == {"prose"} for clause in clauses)
            return told or not any(_names_pact(word, plan.pact) for word in self._message)
        if plan.action in DEEDS:
            return not _is_a_goal(self._telling) or _has_a_strange_verb(self._telling)
        return plan.action == "scrap" and not any(map(_gets_rid, self._message))

    @property
    def support(self) -> bool:
        """Nothing is left to the network but to link up words that the grammar knows."""
        if not all(
            clause.mood == "order" or (clause.aside and clause.start > self._plan.start) for clause in self._clauses
        ):
            return False
        if self._plan.action == "pact":
            return all(map(_is_about_a_deed, self._clauses))
        return self._plan.action not in DEEDS or _may_send(self._telling.clause)


def _telling_word(plan: Plan, claims: Claims) -> Word:
    """The one on which the network rests its claim."""
    if plan.action == "pact":
        return claims.message[plan.act, plan.pact].word
    if plan.action == "scrap":
        return claims.roles[plan.name or ""]["scrap"].word
    return claims.goals[plan.name or "", plan.zone or ""][plan.action].word


def _may_give_it(clause: Clause, plan: Plan) -> bool:
    """Good manners may put an offer as a question, and an order as a supposition: "i Fanti andrebbero in F-7"."""
    verb = clause.predicate
    if clause.mood == "question" and plan.act == "propose":
        return not verb or verb.first
    if clause.mood in ("question", "conditional"):
        return verb.tense == "conditional" and not verb.first
    return clause.mood == "order" or (clause.mood == "negated" and plan.act == "refuse")


def _is_about_a_deed(clause: Clause) -> bool:
    """Not "onoro l'alleanza", "l'alleanza resta"."""
    verb = clause.predicate
    unknown = not verb and clause.first.is_group("WORD") and not clause.marks("COLON", "COMMA")
    return not clause.marks("PACT") or not (unknown or verb.means("prose", "stay"))


def _gets_rid(word: Word) -> bool:
    named = _means(word, "scrap") or _means(word, "cancel") or word.token.key in word_list("riddance")
    return named and word.clause.mood == "order"


def _names_pact(word: Word, pact: str | None) -> bool:
    named = any(entry.tag == "PACT" and entry.value == pact for entry in word.entries)
    return named or word.phrase.is_mark("PACT") or _means(word, _PACT_VERBS.get(pact or "", ""))


def _means(word: Word, sense: str) -> bool:
    verbs = (entry.value for entry in word.entries if isinstance(entry.value, Verb))
    return any(sense in verb.senses for verb in verbs) or any(entry[1:3] == ("DEED", sense) for entry in word.entries)


def _is_a_goal(word: Word) -> bool:
    phrase, clause = word.phrase, word.clause
    denied = phrase in clause.phrases and clause.before(phrase).is_mark("NOT")
    return phrase.way not in _NO_GOAL and not denied and (phrase.way != "OF" or bool(clause.marks("DEED")))


def _has_a_strange_verb(goal: Word) -> bool:
    """With no preposition to point at it, a zone may be spared as well as hit: "grazio F-7 con il Cannone"."""
    verb = goal.clause.predicate
    return verb.means("prose", "muse") or (goal.phrase.way is None and not _may_send(goal.clause))


def _may_send(clause: Clause) -> bool:
    """A verb that we do not know may change everything, and with no verb so may any word before the units."""
    if clause.predicate:
        return clause.predicate.orders or clause.predicate.means("follow")
    first = clause.first
    return not first.is_group("WORD", "NAME") or bool(first.way) or bool(clause.marks("COLON", "DEED"))
