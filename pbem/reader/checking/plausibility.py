"""An order that cannot be carried out, put together from a crowded sentence, is more likely a wrong reading."""

from collections import Counter
from itertools import pairwise

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.scene import Scene

_FAR = 7  # steps
_NEAR = 3  # sentences


def doubt_the_implausible(plans: list[Plan], scene: Scene) -> None:
    in_sentence = Counter(plan.batch for plan in plans)
    sent = Counter[str | None]()
    ended = {(plan.pact, plan.other) for plan in plans if plan.act in ("break", "refuse")}
    for plan in plans:
        if plan.act == "accept" and (plan.pact, plan.other) in ended and not (plan.firsthand or plan.gaps):
            plan.ask_to_confirm("unclear")
        if plan.action in (*DEEDS, "scrap") and not (plan.gaps or plan.doubt):
            sent[plan.name] += plan.count or 0
            if (plan.count or 0) <= scene.forces.size_of(Ref(plan.name)) < sent[plan.name] and not _is_plain(
                plan, in_sentence
            ):
                plan.ask_to_confirm("ordered_twice", plan.name or "")
        crowded = in_sentence[plan.batch] > 1 or plan.sentence > plan.batch
        crowded |= plan.action == "move" and scene.forces.is_weapon(Ref(plan.name)) and not plan.firm
        if (plan.action in DEEDS and not plan.firsthand) and _is_far(plan, scene):
            plan.ask_to_confirm("unclear")
        crowded |= plan.action == "move" and not plan.firsthand and scene.forces.zones_of(plan.name) == [plan.zone]
        if crowded and not plan.gaps and not plan.answers and is_implausible(plan, scene):
            plan.ask_to_confirm("unclear")


def _is_plain(plan: Plan, in_sentence: Counter[int]) -> bool:
    """Then it is for the rules to judge."""
    return plan.firsthand and in_sentence[plan.batch] == 1


def _is_far(plan: Plan, scene: Scene) -> bool:
    """Such as a zone that has lost a digit."""
    board = scene.position.board
    homes = [home for home in scene.forces.zones_of(plan.name) if home in board]
    if not (plan.zone and homes) or plan.answers or plan.zone not in board:
        return False
    return all(board.distance(home, plan.zone) > _FAR for home in homes)


def is_implausible(plan: Plan, scene: Scene) -> bool:
    forces, units = scene.forces, Ref(plan.name)
    if plan.action == "pact":
        return False
    if plan.action == "produce":
        return not scene.owns(plan.zone)
    standing = forces.zones_of(plan.name)
    if not standing:
        return scene.owns(plan.zone)  # it may be where they are to be built
    if (plan.origin and plan.origin not in standing) or (plan.count or 0) > forces.size_of(units):
        return True
    if plan.action == "fire":
        return scene.position.players[scene.player].zones.get(plan.zone or "") == 100
    if plan.action == "move" and not forces.can_move(units) and not plan.firsthand:
        return True
    stranded = any(forces.is_structure(Ref(name)) for name, _ in plan.cargo)
    return plan.action == "move" and (standing == [plan.zone] or forces.is_weapon(units) or stranded)


def doubt_the_rest(plans: list[Plan]) -> list[Plan]:
    """An open question may leave the order beside it in doubt."""
    for plan, fragment in pairwise(plans):
        if _may_be_its_zone(fragment, plan):
            plan.question("which_zone", options=[{"zone": plan.zone}, {"zone": fragment.zone}])
            fragment.dropped = True
    plans = [plan for plan in plans if not plan.dropped]
    open_shares = {(plan.name, plan.batch) for plan in plans if plan.action != "produce" and (plan.doubt or plan.gaps)}
    open_shares |= {(name, batch + 1) for name, batch in open_shares if name}
    for plan in plans:
        uncounted = plan.action in DEEDS and plan.count is None and plan.origin is None  # "gli altri"
        if uncounted and (plan.name, plan.batch) in open_shares and not (plan.gaps or plan.answers):
            plan.ask_to_confirm("unclear")
    return plans


def _may_be_its_zone(fragment: Plan, plan: Plan) -> bool:
    """A zone on its own, just after a whole order."""
    bare = fragment.action in DEEDS and fragment.name is None and not (fragment.doubt or fragment.answers)
    apart = (
        fragment.firsthand
        or (fragment.plain and fragment.action != plan.action)
        or fragment.batch - plan.sentence > _NEAR
    )
    return bare and not apart and not plan.gaps and plan.zone is not None and fragment.zone not in (None, plan.zone)
