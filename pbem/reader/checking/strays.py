"""In a sentence that orders units about, other units and numbers must have a part, or a reason to have none."""

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import LONG_AGO, Scene
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Factors, Group
from pbem.world.units import STRUCTURES

_ACTING_WAYS = (None, "WITH", "PLUS", "TOGETHER", "ABOARD", "FOR", "FROM")


def check_strays(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    if scene.corrected != LONG_AGO:
        return
    ordered = {name for plan in plans for name in plan.names}
    by_sentence: dict[int, list[Plan]] = {}
    for plan in plans:
        if plan.action in ("move", "fire", "scrap") and not plan.answers:
            by_sentence.setdefault(plan.sentence, []).append(plan)
    for number, stretch in enumerate(stretches, 1):
        deeds = by_sentence.get(number, [])
        if not deeds or any(plan.doubt or plan.gaps for plan in deeds):
            continue
        counts = {count for plan in deeds for count in (plan.count, *dict(plan.cargo).values())}
        for clause in filter(_may_take_part, stretch.clauses):
            for group in clause.all(Group):
                names = scene.forces.names_in(group) if group.head == "UNIT" else []
                shares_clause = not clause.predicate or any(
                    p.start < clause.end and clause.start < p.end for p in deeds
                )
                idle = bool(names) and ordered.isdisjoint(names) and _acts(group, clause) and shares_clause
                if idle or (group.count not in counts and _is_a_share(group, clause, deeds, scene)):
                    nearest = min(deeds, key=lambda plan: max(plan.start - group.end, group.start - plan.end))
                    nearest.start, nearest.end = min(nearest.start, group.start), max(nearest.end, group.end)
                    nearest.ask_to_confirm("leftover", scene.quote(group))


def check_bare_designs(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    """A unit with no factor at all, in a message with a factor that no unit took: "Gittata 2, direi. È un'arma…"."""
    phrases = (phrase for stretch in stretches for clause in stretch.clauses for phrase in clause.phrases)
    idle = next((p for p in phrases if not p.used and (isinstance(p, Factors) or p.is_mark("STATS"))), None)
    values = zip(idle.names, idle.values, strict=False) if isinstance(idle, Factors) else ()
    given = {name: value for name, value in values if isinstance(value, int)}
    for plan in plans:
        if idle and plan.action == "produce" and not (plan.factors or plan.answers) and plan.kind not in STRUCTURES:
            plan.question("leftover", scene.quote(idle), [{"factors": given}, {}] if given else [{}])


def _may_take_part(clause: Clause) -> bool:
    stays = clause.predicate.means("stay", "be") and not clause.opened_by("THAT")
    return clause.mood == "order" and not (stays or clause.marks("STILL", "NO", "TOTAL") or clause.opened_by("BECAUSE"))


def _acts(group: Group, clause: Clause) -> bool:
    verb = clause.predicate
    listed = clause.before(group).is_mark("AND", "OR") or not verb or verb.orders
    return listed and group.way in _ACTING_WAYS and not clause.before(group).is_mark("NOT", "EXCEPT")


def _is_a_share(group: Group, clause: Clause, deeds: list[Plan], scene: Scene) -> bool:
    """It counts some of the units that the sentence sends, and all of them are sent."""
    if not group.counted or group.head not in (None, "UNIT") or group.way not in (None, "WITH") or clause.bracketed:
        return False
    whole = [plan for plan in deeds if plan.count is None and (group.head is None or plan.name in group.names)]
    counts = group.head == "UNIT" or clause.predicate.pronoun == "ne"
    return counts and any((group.count or 0) < scene.forces.size_of(Ref(p.name, origin=p.origin)) for p in whole)
