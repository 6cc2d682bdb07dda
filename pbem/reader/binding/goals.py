"""What the words around a clause tell of its deed: that it is one at all, and where it goes."""

from dataclasses import replace

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.routes import Route, route
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import TERSE, Sense
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.phrases import DEED_SENSES, Group, Place
from pbem.world.zones import Zone

_REMEMBERED = 3  # sentences for which "ci mando" can mean a zone


def deed_sense(clause: Clause, scene: Scene, sense: Sense) -> Sense | None:
    """None if the clause orders no unit about."""
    verb = clause.predicate
    if verb.tense == "gerund" and not (verb.plain or clause.groups("UNIT") or clause.has_goal):
        return None
    if not verb:
        return (sense if sense.means(*DEED_SENSES) else TERSE) if _is_terse(clause) else None
    if _only_stays(clause, scene):
        return None
    if sense.means(*DEED_SENSES):
        return None if _only_tells_where(clause, scene, sense) else sense
    if _is_journey(clause, scene) and not verb.means("stay", "be", "muse", "prose", "give"):
        return replace(TERSE, verbless=False)
    heads = ("UNIT", None) if clause.marks("AS_MANY") else ("UNIT",)
    if verb.lemma == "fare" and any(group.way == "WITH" for group in clause.groups(*heads)):
        return TERSE  # "e lo faccio con i Ninja"
    if verb.means("be") and (clause.marks("AIM") or any(place.way == "AIM" for place in clause.all(Place))):
        return replace(TERSE, verbless=False)
    if verb.means("be") and verb.tense == "subjunctive" and any(place.way == "TO" for place in clause.all(Place)):
        return TERSE  # "sia diretto su N-20"
    aboard = clause.marks("ABOARD") or any(group.way in ("ABOARD", "ON") for group in clause.groups("UNIT"))
    if aboard and clause.groups("UNIT") and not verb.means("muse") and scene.last(*DEEDS, within=1):
        return Sense(frozenset({"load"}))  # "a bordo ci sono i Fanti"
    return None


def route_of(ref: Ref | None, clause: Clause, scene: Scene, sense: Sense) -> Route:
    standing = [ref.origin] if ref and ref.origin else scene.forces.zones_of(ref.name if ref else None)
    found, verb = route(clause, scene, sense, standing), clause.predicate
    there = verb.bears("ci", "vi") and not clause.marks("ABOARD") and sense.all != {"use"}
    there &= scene.sentence - scene.zone_sentence <= _REMEMBERED and not (verb.person == 5 and verb.bears("vi"))
    vehicle_near = any(map(scene.forces.is_vehicle, scene.in_focus(within=1)))
    there &= not (sense.plainly("load") or (sense.means("load") and vehicle_near))
    pronoun_is_target = (
        verb.pronoun in ("la", "lo", "l")
        and (sense.plainly("attack", "fire") or verb.lemma in ("occupare", "conquistare"))
        and ref is not None
        and (ref.way == "WITH" or (verb.person == 6 and ref.group is not None))
    )
    if (
        (
            there
            or (clause.opened_by("WHERE") and scene.zone_sentence == scene.sentence)
            or (pronoun_is_target and not scene.owns(scene.last_zone))
        )
        and not found.goals
        and not found.vague
    ):
        found.goals = [scene.last_zone] if scene.last_zone and scene.last_zone not in standing else []
    if len(found.goals) == 1 and found.goals[0] in standing and found.origin in (None, found.goals[0]):
        aims = sense.plainly("move", "attack", "fire", "place") and verb.tense != "participle"
        aimed_elsewhere = found.way == "IN" and announced_goal(scene) is not None
        if aimed_elsewhere or (
            not aims
            and (
                len(standing) == 1
                or (not verb and bool(ref and ref.group and ref.group.partitive and not ref.count))
                or (not verb and clause.first.way == "OF" and found.way == "IN")  # "dei tre in F-6, uno va..."
                or sense.plainly("load")
                or clause.aside
                or verb.tense == "participle"
            )
        ):
            found.origin, found.goals = found.goals[0], []  # it only says where they are
    return found


def announced_goal(scene: Scene) -> Zone | None:
    """The goal of an order that had no units: "Attacco F-7. Uso i Ninja", "Obiettivo: F-7"."""
    if scene.target:
        return scene.target
    plans = list(scene.recent(*DEEDS))
    goal = next((plan.zone for plan in plans if plan.zone and not plan.names and not plan.doubt), None)
    return goal if goal and min(scene.age(plan) for plan in plans if plan.zone == goal) <= 2 else None


def followed_goal(plan: Plan, clause: Clause, scene: Scene) -> Zone | None:
    """The goal of the order before, for units that go along: "li seguono i Fanti", "sparano anche i cannoni"."""
    verb = clause.predicate
    last = next((other for other in scene.recent(*DEEDS) if other.zone and other is not plan), None)
    if last is None or scene.age(last) > 1 or last.end > clause.start + 1:
        return None
    also = any(mark.key != "pure" or clause.before(mark) is not verb for mark in clause.marks("ALSO")) and (
        not verb or (verb.means("attack", "fire") and _is_hostile(last, scene))
    )
    also |= verb.lemma == "fare" and bool(clause.marks("AS_MANY"))  # "altrettanto faccio con i Fanti"
    if (
        clause.opened_by("BECAUSE")
        or verb.way == "FOR"
        or any(g.way in ("IN", "TO", "ON") for g in clause.groups("WORD"))
    ):
        return None
    along = (
        verb.means("follow")
        and (verb.lemma != "raggiungere" or bool(verb.pronoun))
        and not (verb.first and not verb.pronoun and not verb.wanted)
    ) or any(group.way == "TOGETHER" for group in clause.groups("UNIT"))
    return last.zone if also or along else None


def _is_journey(clause: Clause, scene: Scene) -> bool:
    """From where the units are to another zone, whatever the verb: "i Fanti ruotano da F-6 a G-6"."""
    names = [name for group in clause.groups("UNIT") for name in scene.forces.names_in(group)]
    places = [place for place in clause.all(Place) if place.zone]
    if len(names) != 1 or [place.way for place in places] != ["FROM", "TO"] or scene.forces.is_weapon(Ref(names[0])):
        return False
    return places[0].zone in scene.forces.zones_of(names[0]) and clause.predicate.tense in ("present", "subjunctive")


def _only_stays(clause: Clause, scene: Scene) -> bool:
    """ "Le lascio al loro posto", "quelle in F-6 lasciale stare"."""
    verb = clause.predicate
    if not verb.means("stay") or verb.plain or clause.groups("TOWN") or clause.marks("ABOARD"):
        return False
    pointed = bool(verb.pronoun) and any(group.has("THIS") for group in clause.subjects)
    homes = scene.forces.zones_of(*(ref.name for ref in scene.in_focus(within=1))) if pointed else []
    return all(p.form in ("same", "vague") or p.way == "OF" or p.zone in homes for p in clause.all(Place))


def _is_terse(clause: Clause) -> bool:
    """With no verb that we know, a word that we do not know may be the verb, and change everything."""
    units, goals = clause.groups("UNIT"), [phrase for phrase in clause.phrases if is_goal(phrase)]
    if not units or not goals:
        return len(clause.groups("WORD")) < 3 or not (units or goals) or clause.opened_by("RATHER")
    journey = any(place.way == "FROM" and place.zone for place in clause.all(Place)) and goals[0].way == "TO"
    if clause.marks("DEED") or goals[0].way in ("ARROW", "AIM") or journey:
        return True
    first = min(units[0], goals[0], key=lambda phrase: phrase.start)
    near = [clause.before(first), *clause.between(units[0], goals[0])]
    return not any(isinstance(word, Group) and word.head == "WORD" and not word.way and not word.tags for word in near)


def _only_tells_where(clause: Clause, scene: Scene, sense: Sense) -> bool:
    """ "i Fanti che presidiano M-15"."""
    zones = {place.zone for place in clause.all(Place)}
    homes = scene.forces.zones_of(*(ref.name for ref in scene.in_focus(within=0)))
    relative = clause.opened_by("THAT") and clause.predicate.tense == "present" and not clause.groups("UNIT")
    return relative and bool(zones) and zones <= set(homes) and not sense.plainly("move", "attack")


def _is_hostile(plan: Plan, scene: Scene) -> bool:
    return plan.action == "fire" or any(plan.zone in scene.position.players[rival].zones for rival in scene.rivals())
