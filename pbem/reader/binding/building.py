"""Decides whether a clause is about something to build: a new thing, more about the last one, or another like it."""

from pbem.reader.binding.attributes import is_picture, subjects_of
from pbem.reader.binding.builds import Builds
from pbem.reader.binding.places import stops
from pbem.reader.binding.plans import Naming, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.binding.things import is_announced, new_things
from pbem.reader.syntax.clauses import PAUSES, Clause
from pbem.reader.syntax.phrases import DEED_SENSES, Factors, Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.world.units import STRUCTURES

_HANDLING = ("move", "attack", "fire", "load", "carry")
_NEAR = 2  # sentences for which a new unit waits for the rest of its description
_UNFINISHED = 6  # and one that was surely ordered, for what it lacks


def bind_building(clause: Clause, scene: Scene, sense: Sense) -> list[Plan]:
    if bearer := _take_quoted_ability(clause, scene):
        return [bearer]
    builds, things = Builds(clause, scene, sense), new_things(clause, scene, sense)
    if things and not any(thing.kind_said for thing in things) and _makes_another(clause, scene, sense):
        builds.open_another()
    if things and _introduces(things, clause, scene, sense):
        return builds.introduce(things)
    if _speaks_of_old_units(clause, scene):
        return []
    if _makes_another(clause, scene, sense):
        return builds.add_to([builds.open_another()])
    if _describes(clause, scene, sense) or _locates(clause, scene, sense):
        recounted = _counted_again(clause, scene)
        if plans := [recounted] if recounted else subjects_of(clause, scene):
            return builds.add_to(plans)
    if sense.plainly("produce") and sense.firm and clause.predicate and clause.has_zone:
        plan = scene.open("produce", clause, firm=True)
        plan.image, scene.loose_picture = scene.loose_picture, None
        return builds.add_to([plan])
    return []


def bind_told_things(clause: Clause, scene: Scene) -> list[Plan]:
    """A clause that is no order may still bring in a thing, or its picture, for an order to take up."""
    shown = scene.last("produce", within=_NEAR)
    pictures = [mark for mark in clause.marks("PICTURE") if is_picture(mark, clause)]
    if shown and shown.image is None and pictures and not clause.groups("NAME", "KIND"):
        shown.image, pictures[0].used = pictures[0].value, True
    last = scene.last("produce", within=0)
    wished = [mark for mark in clause.marks("ABILITY") if mark.value and clause.mood in ("conditional", "prose")]
    if wished and (bearer := scene.last("produce", within=_NEAR)) and bearer.ability is None:
        bearer.ability, bearer.end = wished[0].value, clause.end  # the referee will judge it in any case
    if (
        clause.mood != "past"
        or (last and last.firm)
        or not (clause.describes or any(group.typed for group in clause.all(Group)))
    ):
        return []
    plans = Builds(clause, scene, Sense()).introduce(new_things(clause, scene, Sense()))
    for plan in plans:
        plan.dormant = not plan.firm
    return plans


def _take_quoted_ability(clause: Clause, scene: Scene) -> Plan | None:
    """ "Come abilità, se si può, avrei scelto «…»"."""
    marks, last = clause.marks("ABILITY"), scene.last("produce", within=_NEAR)
    quotes = [group for group in clause.groups("NAME") if group.quoted and not group.kind_said]
    if not last or last.ability or not marks or marks[0].value or len(quotes) != 1 or clause.has_zone:
        return None
    if quotes[0].start < marks[0].start or clause.all(Factors):
        return None
    last.ability = quotes[0].names[0]
    scene.touch(last, clause)
    clause.use()
    return last


def _introduces(things: list[Group], clause: Clause, scene: Scene, sense: Sense) -> bool:
    if _is_only_a_title(things, clause):
        return False
    if sense.plainly("produce") or any(is_announced(thing, clause) for thing in things):
        return True
    acting = [g for g in clause.groups("UNIT") if g not in things and g.way in (None, "WITH")]
    if acting and (clause.has_goal or sense.means(*_HANDLING)):
        return False
    typed = any(thing.typed for thing in things)
    named_new = any(thing.kind_said and thing.names and not thing.definite for thing in things)
    if clause.describes or (named_new and not (clause.predicate and sense.plainly(*_HANDLING))):
        return True
    last = scene.last(within=1)
    if not clause.predicate and last and last.action == "produce" and (last.name is None or last.lot):
        return True
    if clause.predicate.lemma in word_list("presenting") and things[0].head == "NAME" and not clause.has_goal:
        return True
    if sense.builds:
        alone = sense.means("produce") and not sense.means("attack", "move", "load")
        return (
            typed or alone or (not clause.has_goal and (sense.means("place") or any(thing.counted for thing in things)))
        )
    if clause.predicate:
        presented = typed or any(thing.counted for thing in things)
        return not sense.means(*DEED_SENSES) or (presented and not sense.plain and not clause.has_goal)

    if not clause.has_goal:
        return all(thing.way != "WITH" for thing in things)
    hostile = any(place.way in ("ON", "AGAINST", "FROM") for place in clause.all(Place))
    sited = any(thing.counted or thing.kind in STRUCTURES for thing in things)
    at_home = sited and all(scene.owns(place.zone) for place in clause.all(Place))
    return (typed or (at_home and not clause.echo)) and scene.section != "attack" and not sense.plain and not hostile


def _is_only_a_title(things: list[Group], clause: Clause) -> bool:
    """ "Soldati!", "Fortificazioni: nuove costruzioni"."""
    bare = things[0].head == "SORT" and not things[0].tags and things[0].count is None
    others = [phrase for phrase in clause.phrases if not phrase.is_mark("DEED", "NEW", *PAUSES)]
    return bare and others == things[:1] and things[0] is clause.first


def _speaks_of_old_units(clause: Clause, scene: Scene) -> bool:
    acting = [group for group in clause.groups("UNIT") if group.way in (None, "WITH")]
    return any(_build_named(group, scene) is None for group in acting)


def _makes_another(clause: Clause, scene: Scene, sense: Sense) -> bool:
    """ "Un porto non basta: ne costruisco un secondo"."""
    verb, last = clause.predicate, scene.last("produce", within=_NEAR)
    second = any(group.count == 1 and (group.ordinal or group.has("OTHER")) for group in clause.groups(None))
    second |= (
        clause.opened_by("AND")
        and any(g.count == 1 for g in clause.groups(None))
        and last is not None
        and last.kind in STRUCTURES
        and not last.unplaced
        and last.lot is None
    )
    if (
        not verb
        and second
        and clause.has_goal
        and last is not None
        and (last.firm or not last.gaps)
        and (last.count or 1) == 1
        and scene.last() is last
    ):
        return True  # "e un secondo in L-17"
    if verb.pronoun != "ne" or not sense.means("produce") or sense.means("move", "give") or scene.last_thing is None:
        return False
    more = any(group.has("OTHER") or group.ordinal for group in clause.groups(None))
    if last is None or last.end < scene.last_thing.start:
        return more or sense.plainly("produce") or clause.has_goal
    return more and (last.zone is not None or not last.firm) and not last.unplaced and last.lot is None


def _describes(clause: Clause, scene: Scene, sense: Sense) -> bool:
    last = scene.last()
    if last is None or not clause.describes or (clause.predicate and sense.plainly("move", "attack", "fire", "load")):
        return False
    built = [plan for group in clause.groups("UNIT") if (plan := _build_named(group, scene))]
    if built:
        return bool(clause.predicate) or not (clause.has_goal and built[0].zone)
    extras = clause.marks("PICTURE", "ABILITY", "ATTACHED")
    if clause.groups("PLAYER", "FOREIGN") and last.factors and scene.age(last) and not extras:
        return False  # "Caio: 10 di attacco contro 5 di difesa"
    return last.action == "produce" or bool(extras) or clause.predicate.means("give")


def _locates(clause: Clause, scene: Scene, sense: Sense) -> bool:
    """It tells where, or how many, of the thing that was last spoken of; or at last that it is to be built."""
    verb = clause.predicate
    named = next((plan for group in clause.groups("UNIT") if (plan := _build_named(group, scene))), None)
    last = scene.last(within=_UNFINISHED)
    if last and last.action == "move" and not (last.firm or last.zone or last.cargo):
        last = next(iter(scene.forces.builds_of(last.name)), last)  # it was only said to rattle or run
    if scene.postscript and scene.in_focus(within=0) and not named:
        return False
    plan = (
        named
        or _counted_again(clause, scene)
        or (last if last and last.firm and last.gaps else scene.last(within=_NEAR))
    )
    if plan is None or plan.action != "produce":
        return False
    if sense.plainly("produce") and verb:
        other_object = any(group.way is None and group.start > verb.start for group in clause.groups("WORD"))
        return not other_object or bool(verb.pronoun or named) or clause.opened_by("THAT", "WHOM")
    if verb.pronoun == "ne" and verb.means("produce") and not verb.means("move", "give"):
        return True
    if not any(stop.zones for stop in stops(clause, scene)):
        return not verb and sense.plainly("produce") and bool(clause.groups(None))
    if plan.unplaced and not sense.plainly(*_HANDLING):
        return True
    if plan.zone is not None:
        if sense.means("place") and {stop.zone for stop in stops(clause, scene)} == {plan.zone} and not named:
            return True
        revised = plan.zone_guessed and scene.age(plan) == 0 and all(p.way != "ARROW" for p in clause.all(Place))
        return revised and (not verb or (sense.means("place") and not sense.means("move")))
    if plan.kind is None and plan.naming < Naming.MARKED:
        return False
    goes_there = verb.lemma in ("andare", "stare") and verb.third
    at_home = all(scene.owns(stop.zone) for stop in stops(clause, scene))
    handled = sense.plainly(*_HANDLING) if at_home else sense.means(*_HANDLING)
    return (
        not verb
        or goes_there
        or verb.way == "FROM"
        or sense.builds
        or ((plan.firm or bool(plan.factors)) and not handled)
    )


def _counted_again(clause: Clause, scene: Scene) -> Plan | None:
    """ "Quattro Riservisti sono troppi: ne faccio due"."""
    refs = scene.in_focus(within=1) if clause.predicate.pronoun == "ne" and clause.predicate.means("produce") else []
    return next((builds[-1] for ref in refs if (builds := scene.forces.builds_of(ref.name))), None)


def _build_named(group: Group, scene: Scene) -> Plan | None:
    return next((builds[-1] for name in group.names if (builds := scene.forces.builds_of(name))), None)
