"""Orders to scrap."""

from pbem.reader.binding.actors import actors, implied_actors
from pbem.reader.binding.forces import Ref
from pbem.reader.binding.places import stops
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.references import recall
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Place

_OBJECT_WAY = {"liberare": "OF", "rinunciare": "TO", "dire addio": "TO"}


def scraps(clause: Clause, scene: Scene, sense: Sense) -> bool:
    """ "Distruggo" is scrapping only when what it is done to is the player's own."""
    units = clause.groups("UNIT", "KIND", "SORT")
    armed = bool(units) and (all(group.way == "WITH" for group in units) or bool(clause.groups("FOREIGN")))
    if not sense.means("scrap") or armed:
        return False
    homes = scene.forces.zones_of(*(name for group in clause.groups("UNIT") for name in group.names))
    away = [place for place in clause.all(Place) if place.zone and place.zone not in homes and place.way != "FROM"]
    if sense.plainly("scrap"):
        aimed = any(place.way in ("ARROW", "ON") for place in away)
        return not (away and sense.verbless and (aimed or not clause.marks("DEED")))
    if away or clause.marks("PACT") or clause.opened_by("BECAUSE") or not _is_done_to_them(clause):
        return False
    verb = clause.verb
    way = _OBJECT_WAY.get(verb.lemma)
    own = [g for g in units if g.way == way and g.owner is None and not g.has("YOUR") and (g.names or g.has("MY"))]
    pointed = bool(verb.pronoun) and (verb.pronoun == "ne" or way is None) and bool(scene.in_focus(within=1))
    pointed &= verb.first or verb.passive or bool(scene.in_focus(within=0)) or verb.tense == "infinitive"
    pointed |= (
        verb.passive and verb.tense == "subjunctive" and len(clause.phrases) == 1 and bool(scene.in_focus(within=1))
    )
    towns = [g for g in clause.groups("TOWN") if g.way is None and scene.forces.names_in(g) and verb.first and not way]
    return bool(own or towns) or (pointed and not clause.groups("TOWN", "FOREIGN", "PLAYER"))


def bind_scraps(clause: Clause, scene: Scene, sense: Sense) -> list[Plan]:
    plain, verb = Sense(frozenset({"scrap"}), frozenset({"scrap"}), sense.verbless), clause.predicate
    proverb = verb.bears("si") and verb.tense == "present" and not verb.lemma.startswith("auto") and not verb.pronoun
    refs = actors(clause, scene, plain) or ([] if proverb else implied_actors(clause, scene, plain))
    if (
        not refs
        and clause.marks("DEED")
        and scene.in_focus(within=int(bool(verb) or len(clause.phrases) == 1))
        and (clause.says("HIS") or not clause.groups("WORD"))
    ):
        refs = recall(scene, None, lambda _: True)
    about_units = verb.lemma == "autodistruggere" or clause.all(Place) or clause.marks("DEED") or clause.groups(None)
    if not refs and not (sense.firm and verb.finite and not verb.third and about_units):
        return []
    busy = {name for plan in scene.recent(*DEEDS) if plan.zone for name in plan.names}
    if not verb.pronoun and not verb.third and all(ref.group is None and ref.name in busy for ref in refs):
        refs = []  # "...e congedo, con dolore, i Ninja"
    clause.use(clause.marks("DEED"))
    scene.speak_of(refs)
    return [_scrap(ref, clause, scene, sense, alone=len(refs) < 2) for ref in refs or [Ref(None)]]


def _scrap(ref: Ref, clause: Clause, scene: Scene, sense: Sense, *, alone: bool) -> Plan:
    def is_same(plan: Plan) -> bool:
        again = ref.group is None or (ref.group.head is None and ref.group.has("ALL", "BOTH") and plan.count is None)
        return (plan.name is None and not plan.doubt) or (plan.name == ref.name and again)

    plan = next(filter(is_same, scene.recent("scrap")), None) or scene.open("scrap", clause, firm=sense.firm)
    scene.touch(plan, clause)
    plan.name, plan.count, plan.origin, plan.doubt = (
        ref.name,
        ref.count or plan.count,
        ref.origin or plan.origin,
        ref.doubt,
    )
    plan.firm |= ref.name is not None or (
        sense.plainly("scrap") and ref.group is not None and clause.predicate.tense != "participle"
    )
    busy = any(ref.name in other.names and other.zone for other in scene.recent(*DEEDS))
    loosely = (
        not sense.plainly("scrap")
        and ref.group is None
        and len(clause.groups("WORD")) + clause.predicate.bears("ti", "vi") > 0
    )
    loosely |= not sense.plainly("scrap") and _are_sent_somewhere(ref, clause)
    loosely |= not sense.plainly("scrap") and ref.group is not None and ref.group.head == "TOWN"
    guessed = (
        ref.group is not None
        and ref.group.head in (None, "KIND")
        and not ref.group.has("OTHER", "ORDINAL")
        and not clause.predicate.pronoun
    )
    if loosely or (busy and ((ref.group is None and ref.count is None) or guessed)):
        plan.ask_to_confirm("unclear")  # a pronoun alone does not undo an order
    if _is_one_of_many(ref, clause, scene):
        plan.question("how_many", scene.quote(clause))
    sites = [stop for stop in stops(clause, scene) if stop.zone]
    for stop in ([stop for stop in sites if stop.phrase.start > ref.start] or sites)[:1]:
        if alone or stop.zone in scene.forces.zones_of(plan.name):
            plan.origin, stop.phrase.used = stop.zone, True
    return plan


def _are_sent_somewhere(ref: Ref, clause: Clause) -> bool:
    """ "Butto i Fanti nella mischia"."""
    after = clause.after(ref.group) if ref.group in clause.phrases and ref.group else None
    return after is not None and after.is_group("WORD") and after.way in ("IN", "AGAINST")


def _is_done_to_them(clause: Clause) -> bool:
    """Not by them: "il Galeone affonda", "i Ninja eliminano"."""
    verb = clause.verb
    if verb.passive or verb.first or verb.second or (verb.tense == "infinitive" and not verb.way):
        return True
    if verb.bears("si"):
        return verb.tense == "subjunctive"
    own_subject = any(group.head == "UNIT" for group in clause.subjects)
    return (
        verb.person == 3
        and verb.tense in ("present", "subjunctive")
        and not own_subject
        and not clause.opened_by("THAT")
    )


def _is_one_of_many(ref: Ref, clause: Clause, scene: Scene) -> bool:
    """ "lo si autodistrugga", "quel Palombaro": the words point at one, and several would go."""
    if ref.group is None:
        singular = clause.predicate.pronoun in ("lo", "la")
    else:
        singular = ref.group.has("THIS") and ref.group.plural is False and ref.group.count is None
    return singular and (ref.count or scene.forces.size_of(ref)) > 1
