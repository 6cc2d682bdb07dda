"""The words around an order may say that it is not given: "escludo...", "niente fuoco", "muoverei..., ma..."."""

from bisect import bisect_right

from pbem.reader.binding.plans import Plan
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import PAUSES, THINGS, Clause
from pbem.reader.syntax.phrases import Group, Mark

_DEEDS_OF = {"move": ("move", "attack"), "fire": ("fire", "attack")}
_AHEAD = 4  # clauses


def check_refraining(stretches: list[Stretch], plans: list[Plan]) -> None:
    ends = [stretch.sentence.end for stretch in stretches]
    cues = [[word.start for word in stretch.words_of("refraining")] for stretch in stretches]
    for plan in (plan for plan in plans if not (plan.gaps or plan.answers)):
        at = min(bisect_right(ends, plan.start), len(ends) - 1)
        clauses = stretches[at].clauses
        first = bisect_right(clauses, plan.start, key=lambda clause: clause.end)
        ahead = clauses[first : first + _AHEAD]
        if own := [clause for clause in ahead if clause.start < plan.end]:
            earlier, later = clauses[max(first - 1, 0) : first], ahead[len(own) :]
            near = [*filter(_is_a_remark, earlier), *own, *filter(_is_a_remark, later[:1])]
            cued = any(near[0].start <= cue < near[-1].end for cue in cues[at]) and not _is_outright(plan, own[0])
            if (
                (cued and plan.act not in ("refuse", "break"))
                or _is_denied(plan, own[0])
                or _is_only_supposed(own[0], later)
            ):
                plan.ask_to_confirm("unclear")
                plan.suspect = True


def _is_a_remark(clause: Clause) -> bool:
    return not (clause.has_zone or clause.marks("DEED", "PACT"))


def _is_outright(plan: Plan, clause: Clause) -> bool:
    """Its own verb gives it, and its clause has no word that we do not know."""
    return plan.firsthand and clause.predicate.tense == "present" and not clause.groups("WORD")


def _is_only_supposed(clause: Clause, later: list[Clause]) -> bool:
    """ "Arruolerei due truppe, ma ho altre spese", "marceranno quando sarà il momento"."""
    verb = clause.predicate
    if verb.tense == "future":
        return any(other.opened_by("WHEN") for other in later[:1])
    supposed = verb.tense == "conditional" and not verb.means("want")
    unreal = any(other.opened_by("IF") and other.predicate.tense == "unreal" for other in later)
    return supposed and (unreal or any(other.opened_by("BUT") and not other.has_goal for other in later))


def _is_denied(plan: Plan, clause: Clause) -> bool:
    verb, last = clause.predicate, clause.phrases[-1]
    if plan.action == "pact":
        return clause.opened_by("NOR")  # "né l'accetto né la rifiuto"
    deeds = [mark for mark in clause.marks("DEED") if mark.value in _DEEDS_OF.get(plan.action, (plan.action,))]
    things: list[Mark | Group] = [
        *deeds,
        *(group for group in clause.groups(*THINGS) if plan.name in (*group.names, group.text)),
    ]
    bare_no = isinstance(last, Mark) and last.tag == "NO" and " " not in last.key
    refused = bare_no and not clause.before(last).is_mark(*PAUSES)  # "i Fanti in F-7 no"
    refused |= clause.first.is_mark("NO") and verb.tense == "infinitive" and verb.way is not None
    denied = any(_is_none_of(thing, clause) for thing in things if not verb or thing.start > verb.start)
    return refused or denied or any(_denies_the_rest(mark, clause) for mark in clause.marks("NOT"))


def _is_none_of(thing: Mark | Group, clause: Clause) -> bool:
    """ "Niente fuoco", "nemmeno un colpo"."""
    before = clause.before(thing)
    if not isinstance(before, Group) or before.head is not None:
        return before.is_mark("NOT") and isinstance(thing, Mark)
    return before.has("NONE") or clause.before(before).is_mark("NOT")


def _denies_the_rest(mark: Mark, clause: Clause) -> bool:
    """With no verb that we know: "in F-7, giammai", "a F-7 non torco un capello"."""
    before, after = clause.before(mark), clause.after(mark)
    verb_unknown = not clause.predicate and after.is_group("WORD") and not after.way
    return (clause.closes and mark is clause.phrases[-1]) or (verb_unknown and before.is_group("UNIT", "TOWN"))
