"""What a correction changes in a plan. Mostly it empties a slot, and the clause then fills it as any other would."""

from enum import Enum, auto

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.places import stops
from pbem.reader.binding.plans import Naming, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.phrases import Factors, Group, Place, Predicate
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.units import Kind


class Outcome(Enum):
    NOT_YET = auto()  # the clause holds nothing that could correct it
    OPENED = auto()  # the plan is ready for the clause to be bound
    DONE = auto()


def amend(plan: Plan, clause: Clause, scene: Scene, *, sure: bool) -> Outcome:
    if plan.action == "produce":
        return _amend_build(plan, clause, scene)
    return _amend_pact(plan, clause, sure) if plan.action == "pact" else _amend_deed(plan, clause, scene, sure)


def replace_number(clause: Clause, plan: Plan) -> bool:
    """ "Metta 5 invece di 4", where the plan has just one 4."""
    numbers = [group for group in clause.groups(None) if group.count is not None]
    if [group.way for group in numbers] != [None, "WITHOUT"] or clause.mood != "order" or clause.has_goal:
        return False
    new, old = numbers[0].count or 0, numbers[1].count
    factors = [name for name, value in plan.factors.items() if value == old]
    said = [name for phrase in clause.all(Factors) for name in phrase.names]
    if len(slots := said or [*factors, *["count"] * (plan.count == old)]) != 1:
        return False
    if slots == ["count"]:
        plan.count = new
    else:
        plan.factors[slots[0]] = new
    return True


def fellows(plan: Plan, scene: Scene) -> list[Plan]:
    """The plans that came of one clause."""
    same_clause = (other for other in scene.recent(plan.action) if other.start == plan.start)
    return [plan] if plan.action == "produce" else list(same_clause)


def _amend_build(plan: Plan, clause: Clause, scene: Scene) -> Outcome:
    things = [group for group in clause.groups("NAME", "KIND", "SORT") if group.way in (None, "CALLED")]
    clause.use(group for group in things if group.definite and group.kind == plan.kind and not group.names)
    kinds = {group.kind for group in things if group.typed}
    placed = any(stop.zones for stop in stops(clause, scene))
    other_kind = plan.kind not in kinds and not kinds <= {"troop", "special_troop"}
    if other_kind or (kinds and placed and any(group.names for group in things)):
        plan.dropped, scene.site = True, scene.site or plan.zone
        return Outcome.OPENED
    if any(scene.forces.names_in(group) and plan.name not in group.names for group in clause.groups("UNIT")):
        return Outcome.NOT_YET
    changed = [group for group in clause.all(Group) if _restate(plan, group, things, clause, scene)]
    for group in changed:
        group.used, group.head = True, "WORD"
    for factors in clause.all(Factors):
        for name in factors.names or ("#0",):
            plan.factors.pop(name, None)
    plan.zone = None if placed else plan.zone
    plan.image = None if clause.marks("PICTURE") else plan.image
    if not (changed or placed or clause.describes):
        return Outcome.NOT_YET
    scene.make_latest(plan)
    return Outcome.OPENED


def _restate(plan: Plan, group: Group, things: list[Group], clause: Clause, scene: Scene) -> bool:
    """Takes a new name, kind or number."""
    if group.way == "WITHOUT" or clause.before(group).is_mark("NOT"):
        return True
    if group.head == "NAME" and group in things:
        scene.forces.christen(plan, group.names[0])
        plan.naming = Naming.ANNOUNCED
    elif (
        (group.article and group.head is None)
        or group.head not in (None, "KIND", "UNIT")
        or group.way not in (None, "WITH")
        or not (group.count or group.kind)
    ):
        return False
    elif group.head is None and any(not factors.values for factors in clause.all(Factors)):
        return False  # "la gittata è due"
    if group.kind_said:
        plan.kind = group.kind
    if group.count is not None and group.head is None and _corrects_factor(plan, group, clause, scene):
        plan.factors[next(reversed(plan.factors))] = group.count
    elif group.count is not None:
        plan.count = group.count
    return True


def _corrects_factor(plan: Plan, group: Group, clause: Clause, scene: Scene) -> bool:
    """A bare number replaces the last number said, if that was a factor's and the factor can be so high."""
    if not plan.factors or scene.last_factor_end < plan.end - 1 or clause.predicate.pronoun == "ne":
        return False
    number, latest = group.count or 0, next(reversed(plan.factors))
    if fold(scene.quote(group)) in word_list("just_one"):
        return False
    rules = scene.ruleset.units[Kind(plan.kind)].factors if plan.kind in tuple(Kind) else {}
    return not any(number > rule.maximum for name, rule in rules.items() if name == latest)


def _amend_deed(plan: Plan, clause: Clause, scene: Scene, sure: bool) -> Outcome:
    verb = clause.predicate
    units = [group for group in clause.groups("UNIT") if scene.forces.names_in(group)]
    ours = [group for group in units if set(plan.names) & set(group.names)]
    aimed = any(is_goal(phrase) and not phrase.is_group("UNIT") for phrase in clause.phrases)
    numbers = [
        group
        for group in clause.groups(None)
        if not clause.before(group).is_group("WORD", "NAME") and not clause.before(group).is_mark("NOT")
    ]
    shares = [group for group in numbers if group.count is not None or group.has("ALL")][:1]
    if clause.marks("PACT") or (verb.plainly("produce", "scrap") and not verb.plainly(plan.action)):
        plan.dropped = sure or bool(ours or verb.pronoun)
        return Outcome.OPENED if plan.dropped else Outcome.NOT_YET
    if units and not ours:
        return _change_units(plan, units, clause, scene, aimed=aimed, sure=sure)
    starts = [place.zone for place in clause.all(Place) if place.zone and place.way in ("FROM", "OF")]
    if not (aimed or shares) and len(starts) == 1 and starts[0] in scene.forces.zones_of(plan.name):
        plan.origin = starts[0]
        return Outcome.DONE
    if not (units or aimed or shares):
        return Outcome.NOT_YET
    for group in (*ours, *shares):
        _recount(plan, group)
    if not aimed:
        return Outcome.DONE
    for fellow in [plan] if ours else fellows(plan, scene):
        fellow.zone, fellow.via, fellow.doubt, fellow.firm = None, [], None, True
        scene.make_latest(fellow)
    clause.use(shares)
    return Outcome.OPENED


def _change_units(plan: Plan, units: list[Group], clause: Clause, scene: Scene, *, aimed: bool, sure: bool) -> Outcome:
    refs = [Ref(scene.forces.names_in(group)[0], group.count) for group in units]
    if aimed and not sure and all(stop.zone != plan.zone for stop in stops(clause, scene)):
        plan.ask_to_confirm("taken_back")
    elif plan.cargo and not aimed and not any(map(scene.forces.is_vehicle, refs)):
        plan.cargo = [(str(ref.name), ref.count) for ref in refs]
        return Outcome.DONE
    elif aimed and plan.action != "scrap":
        plan.dropped = True
    else:
        plan.name, plan.count, plan.origin, plan.cargo = None, None, None, []
        if plan.action == "scrap":
            clause.echo = Predicate(senses=frozenset({"scrap"}), plain=frozenset({"scrap"}), tense="present", person=1)
    return Outcome.OPENED


def _recount(plan: Plan, group: Group) -> None:
    if group.count is None and not group.has("ALL"):
        return
    for at, (name, _) in enumerate(plan.cargo):
        if name in group.names or (not group.names and len(plan.cargo) == 1):
            plan.cargo[at] = (name, group.count)
            return
    plan.count = group.count


def _amend_pact(plan: Plan, clause: Clause, sure: bool) -> Outcome:
    verb, pacts, players = clause.predicate, clause.marks("PACT"), clause.groups("PLAYER")
    for mark in clause.marks("DURATION"):
        plan.turns = mark.value
        if not pacts:
            return Outcome.DONE
    if verb.means("accept", "refuse", "propose") and (verb.plain or pacts):
        others = [group.names[0] for group in players if group.way]
        same_matter = verb.means(plan.act or "") or (plan.act != "propose" and not verb.means("propose"))
        plan.dropped = sure or (same_matter and (not others or plan.other in others))
        return Outcome.OPENED
    turns = next((group.count for group in clause.groups(None) if group.counted and not group.way), None)
    if turns and plan.turns and not (pacts or players):
        plan.turns = turns
        return Outcome.DONE
    if (verb and not verb.means("be")) or not (pacts or players):
        return Outcome.NOT_YET
    plan.pact = next((mark.value for mark in pacts if mark.value != "any"), plan.pact)
    plan.other = next((group.names[0] for group in players), plan.other)
    return Outcome.DONE
