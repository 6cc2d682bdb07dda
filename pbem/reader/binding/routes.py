"""Which of a clause's places is the start, which are on the way, and which is the goal."""

from dataclasses import dataclass, field

from pbem.reader.binding.places import Stop, note_place, stops
from pbem.reader.binding.plans import Doubt
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.zones import Zone


@dataclass(slots=True)
class Route:
    origin: Zone | None = None
    via: list[Zone] = field(default_factory=list)
    goals: list[Zone] = field(default_factory=list)
    way: str | None = None  # the preposition of the goal
    vague: bool = False  # a goal was meant, but no zone comes of it
    guessed: bool = False  # from a bare "a nord", which a zone may yet make precise
    doubt: Doubt | None = None


def route(clause: Clause, scene: Scene, sense: Sense, standing: list[Zone]) -> Route:
    """`standing` is where the units are."""
    written = [stop.zone for stop in stops(clause, scene) if stop.place.way in ("FROM", "OF") and stop.place.zone]
    units = clause.groups("UNIT")
    homes = scene.forces.zones_of(*(name for group in units for name in group.names))
    located = any(zone in standing for zone in written)  # "i Fanti da F-6 e i Ninja da G-6"
    others = [zone for zone in written if len(units) > 1 and zone not in standing and (located or zone in homes)]
    written = [zone for zone in written if zone not in others]
    here = written[0] if written else standing[0] if len(standing) == 1 else scene.departure
    found = Route()
    goals: list[Stop] = []
    hostile = sense.plainly("attack", "fire") or (sense.means("attack", "fire") and not sense.means("move"))
    for stop in stops(clause, scene, here, hostile=hostile):
        stop.phrase.used = True
        role = _role(stop, clause, standing, leaving=sense.means("leave") and found.origin is None)
        if role == "goal" and not _is_on_the_way(stop, clause, found, goals):
            goals.append(stop)
            if stop.place.way == "OF" and stop.place.form == "zone" and _follows_a_bare_word(stop, clause):
                found.doubt = Doubt("unclear", "", [{}])
        elif role != "origin":
            found.via += stop.zones
        elif stop.zone and stop.zone not in others and (stop.place.form == "zone" or stop.zone in standing):
            if found.origin not in (None, stop.zone):
                found.doubt = Doubt("leftover", scene.quote(stop.phrase))
            found.origin = found.origin or stop.zone
    _choose_goals(found, goals, clause, scene, standing)
    ends_there = _crosses(clause) or (len(found.via) == 1 and not clause.verb.means("move"))
    if not goals and found.via and ends_there and clause.closes:
        found.goals, found.via = found.via[-1:], found.via[:-1]  # "passando in L-17"
    return found


def _crosses(clause: Clause) -> bool:
    return clause.predicate.lemma in word_list("crossing")


def _is_on_the_way(stop: Stop, clause: Clause, found: Route, goals: list[Stop]) -> bool:
    """ "Passando per E-5, E-6 e per E-7", "sorvola E-5 e atterra in E-6"."""
    if stop.place.way not in (None, "FOR") or stop.place.form != "zone" or clause.marks("OR"):
        return False
    joint = clause.before(stop.phrase)
    listed = bool(found.via) and joint.is_mark("AND", "COMMA") and isinstance(clause.before(joint), Place)
    return (listed and not (goals and goals[-1].phrase is clause.before(joint))) or _crosses(clause)


def _is_a_course(goals: list[Stop], scene: Scene) -> bool:
    """ "Rotta H-6, H-7, H-8". With no such word, a list of zones may be so many goals."""
    lead = fold(scene.quote(goals[0].phrase)).partition(" ")[0]
    return lead in word_list("courses") and not any(stop.place.way for stop in goals[1:])


def _follows_a_bare_word(stop: Stop, clause: Clause) -> bool:
    """It may be a verb that we do not know: "i Fanti diffidano di F-7"."""
    before = clause.before(stop.phrase)
    return isinstance(before, Group) and before.head == "WORD" and not (before.way or before.tags or clause.predicate)


def _role(stop: Stop, clause: Clause, standing: list[Zone], *, leaving: bool) -> str:
    way, after = stop.place.way, clause.after(stop.phrase)
    if way == "FROM" and _crosses(clause) and stop.zone not in standing and not after.way:
        return "via"  # "passa da E-5 e arriva in E-6"
    if way in ("FROM", "THROUGH"):
        return "origin" if way == "FROM" else "via"
    if way == "OF" and stop.place.form != "bearing":
        theirs = clause.before(stop.phrase).is_group("UNIT", "KIND", "SORT", None)
        return "origin" if stop.zone in standing or theirs else "goal"
    if way is None and leaving and (stop.zone in standing or not stop.zone or not clause.verb.means("carry")):
        return "origin"
    fronted = stop.phrase.start < clause.predicate.start and clause.before(stop.phrase).is_mark("STILL")
    beside = stop.phrase.start < clause.predicate.start and clause.before(stop.phrase).is_group("UNIT")
    pointed = isinstance(before := clause.before(stop.phrase), Group) and before.head is None and before.has("THIS")
    if (
        way == "IN"
        and stop.zone in standing
        and (fronted or (pointed and len(standing) > 1) or (beside and not clause.predicate.pronoun))
    ):
        return "origin"
    arrow = after.way in ("ARROW", "AIM") or after.is_mark("ARROW") or any(p.way == "AIM" for p in clause.phrases)
    return "origin" if arrow and way in (None, "IN") and stop.place.form == "zone" else "goal"


def _choose_goals(found: Route, goals: list[Stop], clause: Clause, scene: Scene, standing: list[Zone]) -> None:
    found.vague = any(stop.place.way or stop.place.form == "same" for stop in goals)
    goals = [stop for stop in goals if stop.zones]
    if not clause.marks("OR"):
        home = next((stop for stop in goals if stop.zone in standing and stop.place.way in (None, "IN", "TO")), None)
        if (
            home
            and len(goals) > 1
            and (home is goals[0] or len(standing) == 1 or clause.before(home.phrase).is_group("UNIT", "WORD", None))
        ):
            goals.remove(home)
            found.origin = found.origin or home.zone
        written = [stop for stop in goals if stop.place.form == "zone"]
        goals = [stop for stop in goals if not written or stop in written or _competes(stop, written)]
    zones = list(dict.fromkeys(zone for stop in goals for zone in stop.zones))
    if not zones:
        return
    chained = all(stop.place.way == "ARROW" for stop in goals[1:])
    chained |= any(mark.start > goals[0].phrase.start for mark in clause.marks("THEN"))
    chained |= _is_a_course(goals, scene)
    if chained and all(stop.zone for stop in goals) and not clause.marks("OR"):
        found.via, zones = [*found.via, *zones[:-1]], zones[-1:]
    found.goals, found.vague, found.way = zones, False, goals[-1].place.way
    found.guessed = goals[-1].place.form == "bearing" and sum(map(abs, goals[-1].place.steps)) == 1
    note_place(goals[-1], scene)


def _competes(stop: Stop, written: list[Stop]) -> bool:
    """Beside a zone, "a nord", "lì" or an enemy's name only describe it; a town elsewhere is another goal."""
    place = stop.place
    if any(other.zone in stop.zones for other in written) or place.form == "same":
        return False
    if place.way in ("GUARDING", "FOR", "OF", None):
        return False
    if place.form == "bearing":
        return sum(map(abs, place.steps)) > 1 and place.anchor is None and 0 in place.steps
    return not stop.phrase.is_group("FOREIGN")
