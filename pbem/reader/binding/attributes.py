"""What is said of a new unit beyond its name and zone: factors, picture, ability, how many."""

import re

from pbem.reader.binding.plans import Naming, Plan
from pbem.reader.binding.references import covers
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import PAUSES, Clause
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.units import STRUCTURES, Kind

_PICTURE_FILE = re.compile(r"\.(png|jpe?g|gif|webp|bmp|svg)\b|//[^/]+/.", re.IGNORECASE)
_RECIPIENT_WAYS = (None, "TO", "FOR", "OF")
_LARGEST_LOOSE_COUNT = 20  # a larger number on its own is a price


def subjects_of(clause: Clause, scene: Scene) -> list[Plan]:
    """The units being built that a clause with no new thing in it speaks of."""
    for group in clause.all(Group):
        if (picked := picked_by(group, scene)) is not None:
            return picked
    builds = _builds(scene)
    batch = [plan for plan in builds if plan.batch == builds[0].batch]
    return [next((plan for plan in batch if _could_have(plan, clause, scene)), builds[0])] if builds else []


def picked_by(group: Group, scene: Scene) -> list[Plan] | None:
    """The new units that a phrase points at: by name, by kind, or as "i primi", "entrambe"."""
    builds = _builds(scene)
    if not builds or group.way not in _RECIPIENT_WAYS:
        return None
    batch = [plan for plan in reversed(builds) if plan.batch == builds[0].batch]
    picked: list[Plan] | None = None
    if group.head == "UNIT":
        picked = [plan for plan in builds if plan.name in group.names][:1]
    elif group.head in ("KIND", "SORT") and group.definite:
        picked = [plan for plan in builds if covers(group.kind, plan.kind)][:1] or None
    elif (
        group.head is None
        and group.has("ALL", "BOTH")
        and sum(plan.zone is None for plan in builds) > 1
        and not builds[0].zone
    ):
        picked = [plan for plan in reversed(builds) if plan.zone is None]  # "tutto in N-18"
    elif group.head is None and len(batch) > 1:
        picked = _picked_among(group, batch)
    group.used |= bool(picked)
    return picked


def describe(plan: Plan, phrase: Phrase, clause: Clause, scene: Scene) -> None:
    namesakes = [other for other in scene.forces.builds_of(plan.name) if other.batch == plan.batch]
    for alike in [plan, *(other for other in namesakes if other is not plan and other.factors == plan.factors)]:
        if isinstance(phrase, Factors):
            _give_factors(alike, phrase, clause, scene)
        elif isinstance(phrase, Mark):
            _give_extra(alike, phrase, clause, scene)
    if isinstance(phrase, Group) and phrase.head in (None, "UNITWORD", "POINTS") and not phrase.used:
        _give_number(plan, phrase, clause)


def is_picture(mark: Mark, clause: Clause) -> bool:
    """A link alone on its line, with nothing to call it a picture, is somebody's home page."""
    in_design = any((clause.groups("KIND"), clause.all(Factors), clause.marks("IMAGE")))
    if not in_design and any(word in word_list("ornaments") for word in re.findall("[a-z]+", mark.value.lower())):
        return False
    return len(clause.phrases) > 1 or mark.key != mark.value or bool(_PICTURE_FILE.search(mark.value))


def _builds(scene: Scene) -> list[Plan]:
    """The latest first. A thing that was only mentioned counts while it is the very last."""
    builds = list(scene.recent("produce"))
    last = builds[0] if builds else None
    fresh = last and scene.age(last) <= 1 and (last.kind or last.image or last.naming >= Naming.MARKED)
    firm = [plan for plan in builds if plan.firm]
    in_passing = last and firm and not last.firm and not last.kind_said and not last.image and scene.age(firm[0]) <= 2
    return firm if firm and (in_passing or not fresh) else builds


def _picked_among(group: Group, batch: list[Plan]) -> list[Plan] | None:
    if group.ordinal is not None and group.ordinal < len(batch):
        return [batch[group.ordinal]]
    if group.has("BOTH", "ALL") or (group.has("EACH") and group.way):
        mobile = [plan for plan in batch if plan.kind not in STRUCTURES] or batch
        return mobile if len({plan.kind for plan in mobile}) == 1 or group.has("BOTH") else None
    if group.has("OTHER") and len(batch) == 2:
        return [plan for plan in batch if not plan.factors][:1] or None
    return None


def _could_have(plan: Plan, clause: Clause, scene: Scene) -> bool:
    names = {name for factors in clause.all(Factors) for name in factors.names}
    if plan.kind in (None, "vehicle") or not (names or clause.marks("ABILITY")):
        return True
    return plan.kind not in STRUCTURES and names <= set(scene.ruleset.units[Kind(plan.kind)].factors)


def _give_factors(plan: Plan, phrase: Factors, clause: Clause, scene: Scene) -> None:
    values: list[int | str] = [*phrase.values] or _value_apart(phrase, clause)
    if values == ["same"]:
        values = list(plan.factors.values())[-1:]
    if not values or (not phrase.names and any(isinstance(n, int) and n > _LARGEST_LOOSE_COUNT for n in values)):
        return
    phrase.used, scene.last_factor_end = True, phrase.end
    if not phrase.names and values == ["max"]:
        if not plan.factors:  # else it is "attacco 6 (il massimo)"
            plan.factors["*"] = "max"
        return
    names = phrase.names or tuple(f"#{at}" for at in range(len(values)))
    for name, value in zip(names, values * len(names) if len(values) == 1 else values, strict=False):
        had = plan.factors.setdefault(name, value)
        summed = isinstance(had, int) and value == had * (plan.count or 1)  # "insieme fanno 8 di attacco"
        if had != value and "max" not in (had, value) and not summed:
            options = [{"factors": plan.factors | {name: given}} for given in (had, value)]
            plan.question("which_factor", scene.quote(phrase), options)


def _value_apart(phrase: Factors, clause: Clause) -> list[int | str]:
    """ "Di offensiva gliene do 4", "tre è il suo movimento"."""
    at = clause.phrases.index(phrase)
    for near in (*clause.phrases[at + 1 : at + 4], *reversed(clause.phrases[max(at - 4, 0) : at])):
        if isinstance(near, Group) and near.head in (None, "UNITWORD", "POINTS") and near.count is not None:
            parted = any(other.is_mark("COMMA", "AND") for other in clause.between(phrase, near))
            if not (near.used or parted):
                near.used = True
                return [near.count]
    return []


def _give_extra(plan: Plan, mark: Mark, clause: Clause, scene: Scene) -> None:
    if mark.tag == "ABILITY" and mark.value:
        plan.ability, mark.used = plan.ability or mark.value, True
    elif mark.tag == "PICTURE" and is_picture(mark, clause):
        if plan.image and len(clause.phrases) < 4:
            scene.loose_picture, mark.used = mark.value, True  # it stands above the next unit
            return
        attached = next((picture for name, picture in scene.pictures if fold(name) == fold(mark.value)), None)
        plan.image, mark.used = plan.image or attached or mark.value, True
    elif mark.tag == "ATTACHED":
        plan.wants_attachment = mark.used = True


def _is_alone(number: Group, clause: Clause) -> bool:
    """ "Una sola" cannot be the value of a factor, where all of them have theirs."""
    return all(factors.values for factors in clause.all(Factors)) and number.end - number.start > 1


def _give_number(plan: Plan, group: Group, clause: Clause) -> None:
    verb, after = clause.predicate, clause.after(group)
    if isinstance(after, Factors) and not after.values:
        return
    if group.count is None or group.has("EACH", "BOTH", "ALL"):
        group.used = not group.has("SOME", "HALF")
        if group.has("SOME") and verb.pronoun == "ne" and plan.count in (None, 1):
            plan.question("how_many", group.text)
        return
    set_off = clause.before(group).is_mark("OPEN", "COMMA") and (after.is_mark(*PAUSES) or group is clause.phrases[-1])
    bracketed = clause.before(group).is_mark("OPEN")
    strength = set_off and not (group.tags - {"NUM"} or clause.all(Factors)) and (bracketed or group.count > 2)
    if plan.kind == Kind.DEFENSE and not plan.factors and strength:
        plan.factors["#0"], group.used = group.count, True  # "una difesa Muro (6)"
        return
    labelled = group.has("TIMES", "QUANTITY")
    ordered = (
        verb.means("produce", "want") and not verb.means("give") and (verb.pronoun == "ne" or group.head is not None)
    )
    listed = not verb and not group.way and group.counted and group.count <= _LARGEST_LOOSE_COUNT
    listed &= not after.is_mark("DEED")
    labelled |= set_off and not group.way and group.count == 1 and plan.count in (None, 1) and _is_alone(group, clause)
    leads = listed and (
        group is clause.first or group.head == "UNITWORD" or clause.after(group).is_group("KIND", "NAME")
    )
    if (
        (
            plan.count == group.count
            and (
                ordered
                or labelled
                or group.head
                or plan.kind in STRUCTURES
                or len(plan.factors) > 1
                or verb.means("produce", "place")
            )
        )
        or (plan.count in (None, 1) and (labelled or ordered))
        or (plan.count is None and leads)
    ):
        plan.count, group.used = group.count, True
    elif ordered and not group.article:
        plan.question("which_count", options=[{"count": plan.count}, {"count": group.count}])
        group.used = True
