"""The clauses that gave no order and no question, and have what it takes to give one."""

from itertools import islice

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Action, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.coverage import Coverage
from pbem.reader.spans import Stretch, is_about_the_game
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.phrases import Group, Place

_MOST_OMISSIONS = 5
_ONWARD = ("IN", "TO", "ON", "AGAINST", "ARROW")


def omitted_clauses(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> list[Clause]:
    """At most one in a sentence."""
    if not is_about_the_game(stretches, scene):
        return []
    covered = Coverage(plans, scene)

    def is_lost(clause: Clause) -> bool:
        replying = scene.draft.questions and not (clause.predicate or clause.groups("UNIT", "KIND"))
        return not replying and covered.lacks(clause) and _is_omitted(clause, covered)

    firsts = (next(filter(is_lost, stretch.clauses), None) for stretch in stretches if not stretch.answers)
    return list(islice(filter(None, firsts), _MOST_OMISSIONS))


def _is_omitted(clause: Clause, covered: Coverage) -> bool:
    verb = clause.predicate
    if clause.mood != "order" or verb.way == "FOR":
        return False
    if _is_a_bare_thing(clause):
        return not covered.touches(clause)
    if covered.touches(clause):
        return _has_idle_goal(clause, covered)
    if any(mark.value != "any" for mark in covered.idle_pacts(clause)):
        return not (clause.aside or verb.second)
    if _only_describes(clause):
        return _is_a_share_sent(clause, covered)
    scraps = any(mark.value == "scrap" for mark in clause.marks("DEED"))
    if _has_idle_goal(clause, covered) or (scraps and "scrap" not in covered.actions):
        return True
    if units := covered.idle_units(clause):
        return scraps or any(group.counted for group in units) or _sets_them_off(clause, covered)
    if verb.first and verb.plainly("produce"):
        return "produce" not in covered.actions and bool(clause.groups("NAME"))
    return verb.first and verb.plainly("fire") and "fire" not in covered.actions


def _is_a_bare_thing(clause: Clause) -> bool:
    """ "Aeroporto in F-6."."""
    thing = clause.first
    alone = len(clause.phrases) == 2 and clause.closes and clause.has_zone and clause.phrases[1].way == "IN"
    return alone and isinstance(thing, Group) and thing.head == "KIND" and not (thing.definite or thing.way)


def bare_plan(clause: Clause, scene: Scene) -> Plan:
    """For a clause of which no reading makes anything."""
    unit = next((name for group in clause.groups("UNIT") for name in scene.forces.names_in(group)), None)
    zone = next((place.zone for place in clause.all(Place) if place.zone and is_goal(place)), None)
    action: Action = "fire" if clause.predicate.plainly("fire") or scene.forces.is_weapon(Ref(unit)) else "move"
    if clause.marks("PACT"):
        other = next((g.names[0] for g in clause.groups("PLAYER") if scene.player not in g.names), scene.addressee)
        pact = next((mark.value for mark in clause.marks("PACT") if mark.value != "any"), None)
        return Plan("pact", clause.start, clause.end, pact=pact, other=other)
    if clause.predicate.plainly("accept", "refuse"):
        return Plan("pact", clause.start, clause.end, act="accept" if clause.predicate.means("accept") else "refuse")
    if clause.predicate.plainly("scrap"):
        return Plan("scrap", clause.start, clause.end, name=unit)
    made = clause.predicate.means("produce") and not clause.predicate.means("move") and bool(clause.groups("SORT"))
    if unit is None and (clause.predicate.plainly("produce") or clause.groups("KIND") or made):
        action = "produce"
    starts = (place.zone for place in clause.all(Place) if place.way in ("OF", "FROM"))
    origin = next((start for start in starts if start in scene.forces.zones_of(unit)), None)
    return Plan(action, clause.start, clause.end, name=unit, origin=origin, zone=zone)


def _only_describes(clause: Clause) -> bool:
    verb = clause.predicate
    stays = (
        verb.means("stay", "be")
        and not (verb.first and verb.means("be"))
        and (bool(verb.pronoun) or not verb.means("leave"))
    ) or bool(clause.marks("STILL"))
    return stays or (clause.opened_by("BECAUSE", "WHERE", "THAT") and verb.tense != "subjunctive")


def _is_a_share_sent(clause: Clause, covered: Coverage) -> bool:
    """ "e uno in C-4", where none of them stands, whatever verb follows."""
    shared = "move" in covered.actions and any(group.counted for group in clause.groups(None))
    return shared and clause.opened_by("AND") and not covered.corrected and bool(covered.idle_goals(clause))


def _has_idle_goal(clause: Clause, covered: Coverage) -> bool:
    excused = covered.corrected or _only_describes(clause) or clause.predicate.means("prose", "muse")
    return not excused and bool(covered.idle_goals(clause))


def _sets_them_off(clause: Clause, covered: Coverage) -> bool:
    """Of units that have no order: "montino in sella i Fanti", "e anche il Falco", "Fanti in"."""
    verb, following = clause.predicate, clause.after(clause.first)
    if (clause.opened_by("AND") or clause.marks("ALSO")) and ("scrap" in covered.actions or clause.first.way == "WITH"):
        return True
    if not verb:
        dangling = following.is_mark(*_ONWARD, "DEED") and len(clause.phrases) < 4
        return clause.first.is_group("UNIT") and (dangling or (following.way in _ONWARD and not clause.has_zone))
    foretold = verb.tense == "future" and bool(clause.all(Place))
    return verb.orders and (bool(verb.pronoun) or verb.first or verb.tense == "subjunctive" or foretold)
