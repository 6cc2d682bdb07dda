"""Which phrases of a clause stand for something new to build, and how sure a name each one is."""

from pbem.reader.binding.plans import Naming
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Factors, Group, Place
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold

_OBJECT_WAYS = (None, "TYPE", "PLUS")


def new_things(clause: Clause, scene: Scene, sense: Sense) -> list[Group]:
    things = [group for group in clause.all(Group) if _is_new(group, clause, scene, sense)]
    return [thing for thing in things if not _is_agent(thing, things, clause) and not _is_label(thing, things, clause)]


def is_announced(group: Group, clause: Clause) -> bool:
    verb = clause.predicate
    renamed = verb.plainly("call") and clause.before(group) is verb and group.head == "UNIT"
    before_verb = group.start < verb.start
    spoken_of = (
        group.head == "NAME"
        and bool(verb)
        and any((m.start < verb.start) != before_verb for m in clause.marks("CALLED"))
    )
    spoken_of |= (
        group.head == "NAME"
        and before_verb
        and verb.plainly("call")
        and bool(verb.pronoun)
        and clause.after(group) is verb
        and not group.tags
    )
    return group.announced or group.way == "CALLED" or renamed or spoken_of


def naming_of(group: Group, clause: Clause) -> Naming:
    if not group.sure:
        return Naming.GUESSED
    if is_announced(group, clause):
        return Naming.ANNOUNCED
    marked = group.quoted or group.kind or group.count or group.has("ART") or " " in group.text
    return Naming.MARKED if marked and group.whole else Naming.BARE


def _is_new(group: Group, clause: Clause, scene: Scene, sense: Sense) -> bool:
    if is_announced(group, clause):
        return group.head in ("NAME", "UNIT")
    if clause.opened_by("WHERE", "BECAUSE") and clause.predicate.means("be", "stay") and clause.predicate.third:
        return False  # "dove c'è un aeroporto"
    if clause.opened_by("BECAUSE") and group.way == "FOR":
        return False  # "perché risparmio per una città"
    if clause.opened_by("THAT") and not clause.predicate and not group.tags:
        return False  # "e che arma!"
    if group.used or group.owner not in (None, scene.player) or group.has("YOUR", "NONE"):
        return False
    if group.way not in _OBJECT_WAYS and not _is_oblique_object(group, clause):
        return False
    if group.head in ("KIND", "SORT"):
        presented = group.has("NEW") or (group.has("THIS") and clause.after(group).is_mark("COLON"))
        made = sense.plainly("produce") or (
            sense.means("produce") and not sense.means("place", "give") and not group.has("MY")
        )
        return not group.definite or presented or made
    if group.head == "UNIT":
        return not scene.forces.names_in(group) or _is_more_of_them(group, clause, scene, sense)
    if group.head == "TOWN":
        return sense.plainly("produce") and group.count is not None and group.way is None
    return group.head == "NAME"


def _is_more_of_them(group: Group, clause: Clause, scene: Scene, sense: Sense) -> bool:
    """More units under a name in use: "altri 2 Lancieri"."""
    more = (group.has("NEW") and not group.definite) or (group.has("OTHER") and not group.has("ART"))
    if any(scene.forces.builds_of(name) for name in group.names):
        listed = sense.verbless and group.kind_said and group.count is not None and scene.section != "attack"
        again = sense.plainly("produce") and (group.count is not None or group.kind_said)
        return listed or again or (sense.builds and more)
    carrier = clause.predicate.third and any(map(scene.forces.is_vehicle, scene.in_focus(within=0)))
    if clause.predicate.tense == "participle" and group.definite:
        return False  # "i Cannoni installati in F-6"
    if sense.means("load") and (carrier or any(other.head == "UNIT" for other in clause.subjects)):
        return False  # "il Falco tira su un Fante"
    if sense.plainly("produce"):
        return not sense.verbless or (
            not group.definite and bool(group.count or more or group.kind_said or clause.describes)
        )
    if any(place.way == "FROM" and place.zone in scene.forces.zones_of(*group.names) for place in clause.all(Place)):
        return False
    if clause.predicate.pronoun and group in clause.subjects and clause.predicate.lemma == "avere":
        return False  # "tre Fanti li ho già"
    described = any(factors.values for factors in clause.all(Factors)) and not group.definite
    making = sense.means("produce") and not sense.means("move", "attack", "fire", "use", "load") and not group.partitive
    if sense.builds:
        return described or (more and (making or sense.means("place"))) or (making and group.count is not None)
    return sense.verbless and described and (group.kind_said or more) and scene.section != "attack"


def _is_oblique_object(group: Group, clause: Clause) -> bool:
    """ "la costruzione di un porto", "opto per due truppe", "mi doto di un aereo"."""
    before = clause.before(group)
    governed = (
        (before is clause.predicate and clause.predicate.means("produce", "be") and clause.predicate.way != "FOR")
        or before.is_mark("DEED", "CALLED")
        or (before.is_mark("AMOUNT") and clause.predicate.means("produce"))
    )
    if (
        group.way == "OF"
        and group.head in ("KIND", "SORT")
        and not group.definite
        and before.is_group("UNITWORD", "WORD")
    ):
        return clause.verb.means("produce")  # "due reparti di truppe"
    if group.way == "OF" and group.typed and clause.predicate.pronoun == "ne" and clause.predicate.means("produce"):
        return True  # "ne faccio due, di truppe"
    if group.way == "ARROW":
        return group.head != "UNIT" and (before.is_mark("DEED") or isinstance(before, Place))
    if group.way == "OF" and group.typed and any(mark.value == "produce" for mark in clause.marks("DEED")):
        return before.is_mark("AND") or not any(g.kind_said and g.start < group.start for g in clause.all(Group))
    if group.way == "OF" and group.kind_said and group.names and clause.opened_by("AND") and not clause.predicate:
        return clause.has_goal  # "...della strada Alfa in F-6 e del porto Beta in E-7"
    if group.way == "OF" and group.head == "NAME" and not group.kind_said:
        return governed or group.quoted
    if group.head == "UNIT" or (group.count is None and not before.is_mark("DEED")):
        return False
    return group.way in ("OF", "FOR", "TO", "WITH") or (
        group.way == "IN" and (governed or clause.verb.lemma == "consistere")
    )


def _is_agent(thing: Group, things: list[Group], clause: Clause) -> bool:
    """In "il Granduca fa sorgere un'arma" the Granduca is not what is made."""
    verb = clause.predicate
    if is_ruler(thing) and " " not in thing.text and not is_announced(thing, clause):
        return True
    if (
        thing not in clause.subjects
        or thing.head != "NAME"
        or verb.passive
        or verb.means("be")
        or (verb.pronoun not in (None, "ne"))
    ):
        return False
    if is_ruler(thing) or any(other.start > verb.start for other in things):
        return not thing.kind_said and not thing.quoted
    made = verb.means("produce", "give", "place") or clause.describes
    return not (thing.kind_said or thing.quoted or (made and bool(thing.tags)))


def is_ruler(thing: Group) -> bool:
    return thing.head == "NAME" and not thing.quoted and fold(thing.text).partition(" ")[0] in word_list("rulers")


def _is_label(thing: Group, things: list[Group], clause: Clause) -> bool:
    """ "Fase Uno: una truppa Alfa"."""
    named_after = any(
        other.names and other.start > thing.start and (other.kind_said or other.count) for other in things
    )
    return (
        thing.head == "NAME"
        and not (thing.kind_said or thing.tags)
        and clause.after(thing).is_mark("COLON")
        and named_after
    )
