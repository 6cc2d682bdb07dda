"""Words that give no order may still hedge, extend or change the one before them."""

from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.leftovers import is_denied, may_be_its_number
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.phrases import Factors, Group, Mark, Place
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold


def check_stray_factors(clause: Clause, scene: Scene) -> None:
    """Whatever its mood, a factor just after a new unit that lacks it may be that unit's."""
    last = scene.last("produce", within=1)
    if last is None or not last.firm or clause.groups("UNIT", "PLAYER", "FOREIGN", "KIND", "NAME"):
        return
    denied = clause.predicate.negated and clause.predicate.bears("gli", "le")
    if denied and all(set(factors.names) <= set(last.factors) for factors in clause.all(Factors)):
        return  # "non gli do 3 di movimento"
    wondered = clause.mood == "question" and fold(scene.quote(clause)) in word_list("factor_nouns")
    if wondered and clause.predicate:  # "Trasporto? 1 basta."
        last.end = max(last.end, clause.end)
        last.ask_to_confirm("leftover", scene.quote(clause))
    apart = clause.mood in ("later", "past", "question")
    for factors in [f for f in clause.all(Factors) if not apart or (f is clause.first and scene.age(last) == 0)]:
        if (
            not factors.used
            and factors.values
            and any(last.factors.get(name, 0) != factors.values[0] for name in factors.names)
        ):
            given = dict.fromkeys(factors.names, factors.values[0])
            last.end = max(last.end, factors.end)
            last.question("leftover", scene.quote(factors), [{"factors": last.factors | given}, {}])


def check_afterword(clause: Clause, last: Plan, scene: Scene) -> None:
    """The words just after an order may hedge it, or go on with it in a way that we cannot read."""
    hedge = next(iter(clause.marks("MAYBE")), None)
    if hedge and scene.age(last) == 0 and not (clause.aside or clause.predicate or clause.groups("WORD")):
        last.ask_to_confirm("hesitant", scene.quote(hedge))
    if last.action != "produce" or clause.groups("UNIT", "PLAYER", "FOREIGN") or clause.marks("AMOUNT"):
        return
    for phrase in clause.phrases:
        unread = (
            isinstance(phrase, Factors)
            and bool(phrase.values and phrase.names)
            and not set(phrase.names) <= set(last.factors)
        )
        number = (
            isinstance(phrase, Group) and scene.age(last) == 0 and may_be_its_number(phrase, last, scene, near=False)
        )
        ability = isinstance(phrase, Mark) and phrase.tag == "ABILITY" and not is_denied(phrase, clause)
        if not phrase.used and (unread or number or (ability and last.ability is None)):
            last.end = max(last.end, phrase.end)
            last.ask_to_confirm("leftover", scene.quote(phrase))


def check_afterthought(clause: Clause, last: Plan, scene: Scene) -> None:
    """A postscript, or a sentence about units that have their order, may change it in words that we do not know."""
    verb = clause.predicate
    names = {ref.name for ref in scene.in_focus(within=0)} | {n for g in clause.groups("UNIT") for n in g.names}
    named = next(
        (p for p in scene.recent("produce", *DEEDS, "scrap") if p.name in names and scene.age(p) and not p.gaps),
        None,
    )
    plan = named or (last if scene.postscript and not clause.groups("UNIT", "PLAYER", "FOREIGN") else None)
    if plan is None or plan.gaps or plan.action == "pact":
        return
    ordered = {zone for other in scene.recent() for zone in (other.zone, other.origin, *other.via)}
    known = {None, *ordered, *scene.forces.zones_of(*names)}
    zone = next((p.zone for p in clause.all(Place) if p.zone not in known and is_goal(p)), None)
    counts = [g.count for g in clause.groups(None) if g.counted and not g.way and not g.definite]
    again = [
        g.count
        for g in clause.groups("UNIT")
        if g.counted and plan.name in g.names and not verb and not clause.has_goal
    ]
    if again and plan.count not in (None, again[0]) and scene.age(plan) == 1 and plan.action != "produce":
        plan.question("which_count", options=[{"count": plan.count}, {"count": again[0]}])
    elif zone and plan.zone and (scene.postscript or not verb.means("stay", "prose")):
        plan.question("which_zone", scene.quote(clause), [{"zone": plan.zone}, {"zone": zone}])
    elif (
        counts
        and counts[0] != plan.count
        and ((verb.pronoun == "ne" and verb.orders) or (scene.postscript and verb.orders))
    ):
        plan.question("which_count", options=[{"count": plan.count}, {"count": counts[0]}])
