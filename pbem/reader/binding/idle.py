"""What a clause that gives no order still tells: what it speaks of, where they are, and who stays put."""

from pbem.reader.binding.attributes import is_picture
from pbem.reader.binding.forces import Ref
from pbem.reader.binding.places import stops
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.references import set_count
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.world.zones import Zone


def note_things(clause: Clause, scene: Scene) -> None:
    things = [group for group in clause.all(Group) if group.kind or group.head == "UNIT"]
    scene.last_thing = next((group for group in things if group.way is None), things[0]) if things else scene.last_thing


def note_idle_clause(clause: Clause, scene: Scene) -> None:
    verb = clause.predicate
    named = [(scene.forces.names_in(group), group) for group in clause.groups("UNIT")]
    refs = [Ref(names[0], group.count, group=group) for names, group in named if len(names) == 1]
    for share in (group for group in clause.all(Group) if group.less and len(refs) == 1):
        set_count(refs[0], share, scene)
    places = [stop for stop in stops(clause, scene) if stop.zone]
    places = [stop for stop in places if not (stop.phrase.is_group("KIND", "FOREIGN") and stop.place.way == "FROM")]
    if refs or places or clause.groups("KIND"):
        scene.idle_since = clause.start
    if clause.mood in ("order", "negated") and verb:
        _stay(clause, scene, refs)
    if refs and not (clause.aside and scene.in_focus(within=0)):
        scene.speak_of(refs)
    elif not refs and not clause.aside and any(group.head == "FOREIGN" for group in clause.subjects):
        scene.focus.clear()  # a pronoun would now mean them
    for mark in clause.marks("PICTURE"):
        scene.loose_picture = mark.value if not mark.used and is_picture(mark, clause) else scene.loose_picture
    if not places or (zone := places[-1].zone) is None:
        return
    _locate(scene, zone, within=int(any(group.has("THIS") for group in clause.groups(None)) and clause.predicate.first))
    if not clause.aside or scene.last_zone is None or scene.last(within=0) is None:
        scene.speak_of_zone(zone)
    fronted = clause.opened_by("WHERE") and not clause.echo and scene.owns(zone)
    if (
        (not verb or verb.means("produce", "want"))
        and not refs
        and clause.mood == "order"
        and (fronted or not clause.aside)
        and places[-1].place.way in ("IN", "TO", "ON", None, "GUARDING")
    ):
        scene.site = zone


def _locate(scene: Scene, zone: Zone, within: int) -> None:
    """ "i Lancieri che sono in G-6"."""
    for ref in scene.in_focus(within):
        if zone in scene.forces.zones_of(ref.name):
            ref.origin = zone
            for plan in scene.recent(*DEEDS, "scrap"):
                if plan.name == ref.name and scene.age(plan) <= within:
                    plan.origin = plan.origin or zone


def _stay(clause: Clause, scene: Scene, refs: list[Ref]) -> None:
    """Units told to stay are taken out of an order that was given to all of that name."""
    verb = clause.predicate
    stays = verb.lemma in word_list("staying") and clause.mood == "order"
    if not (stays or (verb.negated and verb.plainly("move", "attack", "fire", "scrap"))):
        return
    shares = [group for group in clause.groups(None) if group.way is None and (stays or group.start < verb.start)]
    if not refs and shares and shares[0].count and scene.focus:
        refs = [Ref(scene.focus[-1][-1].name, shares[0].count, group=shares[0])]
    if not refs and (last := scene.last(*DEEDS, within=0)) and not clause.aside:
        last.fallback = None
    for ref in refs:
        if ref.name is None or (ref.group and (ref.group.has("OTHER", "ORDINAL") or ref.group.way)):
            continue
        ordered = (p for p in scene.recent(*DEEDS, "scrap") if p.name == ref.name and (p.zone or p.action == "scrap"))
        plan = next(ordered, None)
        if plan is None:
            scene.staying[ref.name] = ref.count or 0
        elif plan.count is None and stays and ref.count and ref.count < scene.forces.size_of(ref):
            plan.count = scene.forces.size_of(Ref(ref.name, origin=plan.origin)) - ref.count
        elif plan.count is None and _contradicts(clause, plan, stays):
            plan.ask_to_confirm("taken_back")


def _contradicts(clause: Clause, plan: Plan, stays: bool) -> bool:
    zones = {place.zone for place in clause.all(Place) if place.zone}
    if stays and not clause.all(Place):
        described = any(group.start > clause.predicate.start for group in clause.groups("WORD", "NAME"))
        return plan.action == "move" and plan.end <= clause.start and not described and bool(clause.groups("UNIT"))
    if stays:
        return plan.action == "move" and bool(zones) and plan.zone not in zones and plan.origin in (None, *zones)
    denied = clause.predicate.means(plan.action) or (clause.predicate.means("attack") and plan.action in DEEDS)
    return denied and zones <= {plan.zone}
