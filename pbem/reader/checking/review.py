"""The last look at a message's plans, once all of it is read: fills what follows from the rules, doubts the rest."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.pacts import complete_from_position
from pbem.reader.binding.plans import DEEDS, Naming, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.designs import infer_kind, review_designs
from pbem.reader.checking.plausibility import doubt_the_implausible
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.zones import Zone

_LOOK_BACK = 200  # characters


def review(scene: Scene) -> list[Plan]:
    """The plans that are orders or questions, in the order written."""
    plans = sorted((plan for plan in scene.plans if not plan.dropped and not plan.dormant), key=lambda plan: plan.start)
    for plan in plans:
        if plan.action == "produce":
            infer_kind(plan, scene)
        elif plan.action == "pact" and plan.gaps:
            complete_from_position(plan, scene)
        plan.zone = plan.zone or plan.fallback
    reached = {plan.zone for plan in plans if plan.name and plan.zone and plan.action in DEEDS}
    ordered = {name for plan in plans if not plan.gaps and plan.action != "produce" for name in plan.names}

    _keep_what_was_begun(plans)
    plans = _without_restated(plans, scene)
    _doubt_repeats(plans)
    plans = [plan for plan in _without_recaps(plans) if not _is_said_elsewhere(plan, reached, ordered)]
    plans = [plan for plan in plans if not (plan.act and plan.pact is None and _is_same_answer(plan, plans))]
    standing = dict.fromkeys(plan for plan in plans if _stands(plan, scene) or _is_listed(plan, plans))
    for plan, following in pairwise(plan for plan in plans if plan.action == "produce"):
        if following not in standing and (following.batch - plan.sentence <= 1 or following.naming is Naming.ANNOUNCED):
            _doubt_lost_details(plan, following, scene)
    plans = list(standing)
    review_designs([plan for plan in plans if plan.action == "produce"], scene)
    _doubt_contrary_answers(plans)
    review_units_and_zones(plans, scene)
    doubt_the_implausible(plans, scene)
    return plans


def review_units_and_zones(plans: list[Plan], scene: Scene) -> None:
    spent: Counter[tuple[str, Zone | None]] = Counter()
    for plan in sorted(plans, key=lambda plan: plan.action != "scrap"):
        if plan.name and plan.action in (*DEEDS, "scrap"):
            _review_units(plan, plan.name, scene, spent)
        _review_zones(plan, scene)


def _without_restated(plans: list[Plan], scene: Scene) -> list[Plan]:
    """ "Fanti in F-7. ... P.S. Ho sbagliato: Fanti in G-7": after words of regret, the later order is the one."""
    latest: dict[tuple[object, ...], Plan] = {}
    for plan in [plan for plan in plans if plan.action in DEEDS and not (plan.gaps or plan.doubt or plan.recap)]:
        earlier = latest.get(key := (plan.action, plan.name))
        latest[key] = plan
        if (
            earlier is None
            or plan.answers
            or earlier.origin != (plan.origin or earlier.origin)
            or earlier.cargo != plan.cargo
        ):
            continue
        between = re.findall(r"\w+", fold(scene.text[earlier.end : plan.start][-_LOOK_BACK:]))
        spare = scene.forces.size_of(Ref(plan.name)) - (earlier.count or scene.forces.size_of(Ref(plan.name)))
        if plan.count in (None, earlier.count) and not spare and not word_list("regrets").isdisjoint(between):
            earlier.dropped, scene.corrected = True, plan.sentence
    return [plan for plan in plans if not plan.dropped]


def _doubt_repeats(plans: list[Plan]) -> None:
    """ "Mando due Fanti in F-7. Sì, due in F-7" may be two or four."""
    for plan, again in pairwise(plan for plan in plans if plan.action in (*DEEDS, "scrap") and not plan.gaps):
        if plan.count and plan.order() == again.order() and not (again.recap or (plan.firsthand and again.firsthand)):
            again.ask_to_confirm("ordered_twice", again.name or "")


def _keep_what_was_begun(plans: list[Plan]) -> None:
    """ "I due Fanti che ho in F-6 vanno in F-7": an order's start may have been left as a plan of its own."""
    for begun, plan in pairwise(plans):
        same = (begun.name, begun.batch) == (plan.name, plan.batch) and {begun.action, plan.action} <= set(DEEDS)
        if same and begun.name and begun.zone is None and not (begun.firm or begun.cargo or plan.gaps):
            plan.count, plan.origin = plan.count or begun.count, plan.origin or begun.origin


def _stands(plan: Plan, scene: Scene) -> bool:
    """An unfinished plan goes if it was never meant."""
    if plan.firm or plan.answers:
        return True
    if plan.action != "produce":
        torn = plan.doubt is not None and plan.doubt.kind == "which_zone"
        return not plan.gaps or bool(plan.name and (plan.cargo or torn))
    if not plan.gaps and (plan.naming < Naming.MARKED or not scene.owns(plan.zone)):
        plan.ask_to_confirm("unclear")
    told = sum(map(bool, (plan.naming >= Naming.MARKED, plan.factors, scene.owns(plan.zone), plan.image)))
    told += plan.naming is Naming.ANNOUNCED
    return (
        told
        > (1 if plan.kind_said and (plan.count or plan.zone or plan.factors or plan.naming is Naming.ANNOUNCED) else 2)
        or not plan.gaps
    )


def _is_listed(plan: Plan, plans: list[Plan]) -> bool:
    """A named thing next to orders to build is one of them, whatever it lacks."""
    if not (plan.action == "produce" and plan.kind_said and plan.count and plan.naming >= Naming.MARKED):
        return False
    return any(p.firm and p.action == "produce" and abs(p.batch - plan.batch) <= 1 for p in _neighbours(plan, plans))


def _without_recaps(plans: list[Plan]) -> list[Plan]:
    """A summing-up gives no order a second time. Where it differs from what was said, the player must choose."""
    said = {(plan.action, plan.name or plan.kind, plan.zone): plan for plan in plans if not plan.recap}
    said |= {(plan.action, plan.kind, plan.zone): plan for plan in plans if not plan.recap and plan.kind}
    named = {(plan.action, plan.name or ""): plan for plan in plans if not plan.recap and plan.name}
    kept = []
    for plan in plans:
        same = said.get((plan.action, plan.name or plan.kind, plan.zone)) or named.get((plan.action, plan.name or ""))
        if not plan.recap or plan.action == "pact" or (same is None and not (plan.gaps and said)):
            kept.append(plan)
        elif same and plan.zone not in (None, same.zone):
            same.question("which_zone", options=[{"zone": same.zone}, {"zone": plan.zone}])
        elif same and None not in (plan.count, same.count) and plan.count != same.count:
            same.question("which_count", options=[{"count": same.count}, {"count": plan.count}])
    return kept


def _doubt_lost_details(plan: Plan, stray: Plan, scene: Scene) -> None:
    """Details that went to a thing which is no order may have been meant for the one before it."""
    factors = stray.factors | plan.factors
    if factors != plan.factors or (stray.ability and not plan.ability):
        plan.end = max(plan.end, stray.end)
        plan.question(
            "leftover", scene.quote(stray), [{"factors": factors, "ability": plan.ability or stray.ability}, {}]
        )
    saying = (stray.name or "").islower() and not (plan.name or "").islower()  # "si chiama gavetta"
    if (
        stray.naming is Naming.ANNOUNCED
        and not (stray.kind_said or saying)
        and fold(stray.name or "") not in fold(plan.name or "")
    ):
        plan.question("which_name", options=[{"name": plan.name}, {"name": stray.name}])
    plan.image = plan.image or stray.image


def _is_said_elsewhere(plan: Plan, reached: set[Zone], ordered: set[str]) -> bool:
    """Half an order that another says in full: "Attacco F-7. I Ninja vanno in F-7"."""
    if plan.action not in DEEDS or not plan.gaps or plan.doubt or plan.cargo or plan.answers:
        return False
    if plan.name is None:
        return plan.zone in reached
    return plan.name in ordered and not (plan.action == "fire" and plan.firm and plan.count)


def _doubt_contrary_answers(plans: list[Plan]) -> None:
    answers = {(plan.act, plan.pact, plan.other) for plan in plans}
    for plan in plans:
        if (
            plan.act in ("accept", "refuse")
            and {(act, plan.pact, plan.other) for act in ("accept", "refuse")} <= answers
        ):
            plan.ask_to_confirm("taken_back")


def _is_same_answer(plan: Plan, plans: list[Plan]) -> bool:
    """ "Ti dico di sì: accetto l'alleanza"."""
    return any(
        other.act == plan.act and not other.gaps and other.batch == plan.batch and plan.other in (None, other.other)
        for other in _neighbours(plan, plans)
    )


def _neighbours(plan: Plan, plans: list[Plan]) -> list[Plan]:
    at = bisect_left(plans, plan.start, key=lambda other: other.start)
    return plans[max(at - 1, 0) : at + 2]


def _review_units(plan: Plan, name: str, scene: Scene, spent: Counter[tuple[str, Zone | None]]) -> None:
    sizes: Counter[Zone | None] = Counter()
    for stack in scene.forces.stacks(name):
        sizes[stack.zone] += stack.size
    if not sizes:
        plan.question("unknown_unit", name)
        plan.name = None
    if plan.gaps:
        return
    idle = [zone for zone, size in sizes.items() if size > spent[name, zone]]
    if plan.origin is None and len(sizes) > 1:
        if len(idle) == 1 and idle[0]:
            plan.origin = idle[0]
        elif plan.count and plan.count <= sizes[plan.likely_origin] - spent[name, plan.likely_origin]:
            plan.origin = plan.likely_origin
        else:
            plan.question("which_origin", name, [{"origin": zone} for zone in idle or sizes if zone])
    if plan.count is None and not idle:
        plan.ask_to_confirm("ordered_twice", name)
    if not plan.doubt:
        start = plan.origin or next(iter(sizes))
        spent[name, start] += sizes[start] if plan.count is None else plan.count


def _review_zones(plan: Plan, scene: Scene) -> None:
    for zone in filter(None, (plan.zone, plan.origin, *plan.via)):
        if zone not in scene.position.board:
            plan.question("off_map", zone)
            plan.zone, plan.origin = (None, plan.origin) if zone == plan.zone else (plan.zone, None)
            plan.via = []
