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


def has_grounds(plan: Plan, claims: Claims) -> bool:
    words = [word for word in claims.words if plan.start <= word.token.start < plan.end]
    clauses = {word.clause for word in words}
    if any(word.token.key in word_list("refraining") for word in words):
        return False
    if any(clause.marks(*_HEDGES) or not _may_give_it(clause, plan) for clause in clauses):
        return False
    if plan.action == "pact":
        return any(_names_pact(word, plan.pact) for word in claims.words) and all(map(_is_about_a_deed, clauses))
    if plan.action in DEEDS:
        goal = claims.goals[plan.name or "", plan.zone or ""][plan.action].word
        left_out = any(group.way == "WITHOUT" for clause in clauses for group in clause.groups("UNIT"))
        return goal.clause.mood == "order" and _is_a_goal(goal) and _may_send(goal.clause) and not left_out
    return plan.action == "produce" or any(map(_gets_rid, claims.words))


def _may_give_it(clause: Clause, plan: Plan) -> bool:
    if clause.mood == "question":  # "Caio, tregua?"
        return plan.act == "propose" and (not clause.predicate or clause.predicate.first)
    return clause.mood == "order" or (clause.aside and clause.mood != "conditional" and clause.start > plan.start)


def _is_about_a_deed(clause: Clause) -> bool:
    """Not "onoro l'alleanza", "l'alleanza è salda"."""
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
    denied = word.phrase in word.clause.phrases and word.clause.before(word.phrase).is_mark("NOT")
    return (
        word.phrase.way not in _NO_GOAL
        and not denied
        and not (word.phrase.way == "OF" and not word.clause.marks("DEED"))
    )


def _may_send(clause: Clause) -> bool:
    """A verb that we do not know may change everything, and with no verb so may any word before the units."""
    if clause.predicate:
        return clause.predicate.orders or clause.predicate.means("follow")
    first = clause.first
    return not first.is_group("WORD", "NAME") or bool(first.way) or bool(clause.marks("COLON", "DEED"))
