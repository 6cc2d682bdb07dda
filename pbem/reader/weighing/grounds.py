"""What the grammar must have seen before the network's word can make an order.

The network is easily sure of a short text that is unlike any it has learnt from: "Risparmio F-7 con il Cannone".
"""

from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.network.claims import Claims
from pbem.reader.network.words import Word
from pbem.reader.syntax.clauses import Clause
from pbem.reader.tagging.lexicon import Verb

SET_ASIDE = ("negated", "conditional", "later")
_HEDGES = ("OR", "MAYBE", "EXCEPT")
_NO_GOAL = ("FROM", "THROUGH", "WITHOUT", "BESIDE")
_PACT_VERBS = {"alliance": "ally", "surrender": "yield"}


def has_grounds(plan: Plan, claims: Claims) -> bool:
    clauses = {word.clause for word in claims.words if plan.start <= word.token.start < plan.end}
    if any(clause.marks(*_HEDGES) for clause in clauses):
        return False
    if plan.action == "pact":  # a refusal is a denial, and an offer may have a question mark
        set_aside = any(clause.mood in ("conditional", "later") for clause in clauses)
        return not set_aside and any(_names_pact(word, plan.pact) for word in claims.words)
    if any(clause.mood in (*SET_ASIDE, "question", "past") and not clause.aside for clause in clauses):
        return False
    if plan.action in DEEDS:
        goal = claims.goals[plan.name or "", plan.zone or ""][plan.action].word
        return _is_a_goal(goal) and _may_send(goal.clause)
    return plan.action == "produce" or any(_means(word, "scrap") or _means(word, "cancel") for word in claims.words)


def _names_pact(word: Word, pact: str | None) -> bool:
    named = any(entry.tag == "PACT" and entry.value == pact for entry in word.entries)
    return named or word.phrase.is_mark("PACT") or _means(word, _PACT_VERBS.get(pact or "", ""))


def _means(word: Word, sense: str) -> bool:
    verbs = (entry.value for entry in word.entries if isinstance(entry.value, Verb))
    return any(sense in verb.senses for verb in verbs) or any(entry[1:3] == ("DEED", sense) for entry in word.entries)


def _is_a_goal(word: Word) -> bool:
    denied = word.phrase in word.clause.phrases and word.clause.before(word.phrase).is_mark("NOT")
    return word.phrase.way not in _NO_GOAL and not denied


def _may_send(clause: Clause) -> bool:
    """A verb that we do not know may change everything, and with no verb so may any word before the units."""
    if clause.predicate:
        return clause.predicate.orders or clause.predicate.means("follow")
    first = clause.first
    return not first.is_group("WORD", "NAME") or bool(first.way) or bool(clause.marks("COLON", "DEED"))
