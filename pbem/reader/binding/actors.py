"""The units that a clause gives an order to, named or only implied."""

from dataclasses import replace

from pbem.reader.binding.bystanders import remark_on, tells_them_to_stay
from pbem.reader.binding.forces import Ref
from pbem.reader.binding.places import stops
from pbem.reader.binding.plans import Doubt
from pbem.reader.binding.references import Wanted, covers, owned_up, recall, resolve, set_count
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.binding.things import is_ruler
from pbem.reader.syntax.clauses import Clause, is_goal
from pbem.reader.syntax.phrases import Factors, Group, Phrase, Place
from pbem.world.units import STRUCTURES, VEHICLES

_LARGEST_SHARE = 99
_ACTING_WAYS = (None, "WITH", "TOGETHER", "PLUS", "ABOARD", "TYPE")


def actors(clause: Clause, scene: Scene, sense: Sense) -> list[Ref]:
    groups, wanted = clause.all(Group), _suits(sense, scene)
    named = [group for group in groups if _is_actor(group, clause, scene, sense)]
    named = named or [group for group in groups if _is_stranger(group, clause, sense)][:1]
    refs: list[Ref] = []
    for group in groups:
        if (
            group in named
            and refs
            and refs[-1].name in group.names
            and clause.before(group).is_mark("OPEN")
            and not group.counted
        ):
            group.used = True  # "il Falco (l'elicottero)"
        elif group in named:
            _share_preposition(group, refs, clause)
            refs += [_unknown(group, clause, scene)] if _is_misnamed(group, clause) else resolve(group, scene, wanted)
            _narrow_to_zone(refs[-1], group, clause, scene)
        elif not _is_share(group, clause):
            continue
        elif refs and _narrows(refs[-1], group, scene):
            if not (len(refs) > 1 and group.has("ALL", "BOTH") and clause.before(group) is not refs[-1].group):
                set_count(refs[-1], _as_number_of(refs[-1], group, clause), scene)
        elif not refs and group.counted and clause.after(group) in named and clause.after(group).way == "ON":
            refs += resolve(group, scene, scene.forces.is_cargo)  # "gli altri tre sul Falco"
        elif any(other.start > group.start for other in named) or clause.after(group).is_mark("EMPTY"):
            continue
        elif not refs:
            shares = resolve(group, scene, wanted)
            if _counts_something_else(shares, clause, scene, sense):
                continue
            refs += shares
        elif scene.forces.is_vehicle(refs[-1]) and not sense.means("scrap") and (group.count or 0) <= _LARGEST_SHARE:
            refs += resolve(group, scene, scene.forces.is_cargo)
        else:
            continue
        group.used = True
    _apply_exception(clause, refs, scene)
    return refs


def _narrow_to_zone(ref: Ref, group: Group, clause: Clause, scene: Scene) -> None:
    """ "Metà" and "tutti tranne uno" are of the units in the zone that is named."""
    reckoned = clause.marks("EXCEPT") or any(other.less or other.has("HALF") for other in clause.all(Group))
    homes = scene.forces.zones_of(ref.name)
    if not reckoned or len(homes) < 2 or ref.origin:
        return
    named = {stop.zone for stop in stops(clause, scene) if stop.place.way in ("OF", "FROM") and stop.zone in homes}
    if len(named) == 1:
        ref.origin, ref.count = named.pop(), None
        ref.doubt = None if ref.doubt and ref.doubt.kind == "how_many" else ref.doubt
        set_count(ref, group, scene)
    else:
        ref.doubt = ref.doubt or Doubt("how_many", scene.quote(clause))


def implied_actors(clause: Clause, scene: Scene, sense: Sense) -> list[Ref]:
    """By a pronoun, or as the unspoken subject of the verb."""
    verb, wanted = clause.predicate, _suits(sense, scene)
    just_named = [ref.implied() for ref in scene.in_focus(within=0) if wanted(ref)]
    if not verb:
        return just_named if clause.has_goal and not clause.groups("WORD", "NAME")[1:] else []
    if clause.marks("AMOUNT") and not clause.has_goal:
        return []  # "avanzano 300§"
    if not sense.plain and not scene.in_focus(within=2 if verb.pronoun or clause.has_zone else 1):
        return []
    if verb.pronoun and not (verb.pronoun == "ne" and verb.bears("si")):
        walks = not sense.means("attack", "fire", "load", "carry", "use", "scrap")
        if walks and sum(map(scene.forces.can_move, scene.in_focus(within=1))) == 1:
            wanted = scene.forces.can_move
        return owned_up(recall(scene, verb.pronoun, wanted), verb, scene)
    inverted = (
        [clause.after(verb)] if clause.first is verb and not (sense.plain or just_named) else []
    )  # "cala la sera"
    nouns = [p for p in (*clause.subjects, *inverted) if isinstance(p, Group) and p.way is None and p.definite]
    if verb.third and not any(noun.head in ("WORD", "NAME") for noun in nouns):
        return owned_up(recall(scene, "li" if verb.person == 6 else "l", wanted), verb, scene)
    if verb.person == 5 and not verb.pronoun:  # the units have been addressed
        return [ref.implied() for ref in scene.in_focus(within=2) if wanted(ref)]
    hangs = clause.opened_by("THAT", "WHOM") or (
        not verb.finite and (bool(clause.echo or verb.way) or verb.tense != "infinitive")
    )
    just_built = all(scene.forces.builds_of(ref.name) for ref in just_named) and len(just_named) == 1
    return just_named if hangs or (verb.first and just_built and clause.opened_by("AND", "THEN")) else []


def _suits(sense: Sense, scene: Scene) -> Wanted:
    forces = scene.forces
    if sense.plainly("scrap"):
        return lambda _: True
    if sense.plainly("fire"):
        return forces.can_fire
    if sense.means("attack", "fire", "load", "carry", "use"):
        return lambda ref: not forces.is_structure(ref)
    return lambda ref: not forces.is_structure(ref) and forces.kind_of(ref.name) != "defense"


def _is_actor(group: Group, clause: Clause, scene: Scene, sense: Sense) -> bool:
    before, acting = clause.before(group), group.way in _ACTING_WAYS
    if group.used or group.owner not in (None, scene.player) or group.has("YOUR", "NONE"):
        return False
    if group.way in ("WITHOUT", "BESIDE") or before.is_mark("NOT", "EXCEPT"):
        group.used = not before.is_mark("EXCEPT")
        return False
    if remark := remark_on(group, clause):
        group.used = tells_them_to_stay(remark) and before is not clause.predicate  # else it is asked about
        clause.use(remark)
        return False
    own = scene.forces.names_in(group)
    if group.head == "TOWN":
        handled = sense.plainly("scrap", "load", "carry") or (sense.means("scrap") and not sense.means("attack"))
        shifted = group.way is None and clause.predicate.lemma in ("muovere", "spostare")
        return acting and bool(own) and (handled or shifted or group.counted)
    if group.head == "UNIT" and own:
        return acting or not scene.forces.is_structure(Ref(own[0]))
    if group.head in ("KIND", "SORT"):
        return _is_kind_of_own(group, clause, scene, sense)
    if group.head not in ("NAME", "UNIT") or not (acting or (group.way == "ON" and sense.means("load"))):
        return False
    return _is_unknown_unit(group, clause)


def _is_unknown_unit(group: Group, clause: Clause) -> bool:
    """A name that is no unit's, in a unit's place. The one who gives the order is not: "il Re manda i Lancieri"."""
    verb = clause.predicate
    if verb.way == "FOR":
        return False
    if is_ruler(group):
        return False
    if group in clause.subjects and verb.person == 3 and not group.kind:
        acted_on = bool(verb.pronoun) or any(
            g.start > verb.start and g.way is None for g in clause.groups("UNIT", "NAME")
        )
        return not acted_on and group.definite and not clause.groups("UNIT")
    numbered = bool(group.tags - {"ART"} or group.plural or group.kind)
    return numbered or (group.has("ART") and (not clause.groups("UNIT") or group.way in ("WITH", "ON")))


def _is_kind_of_own(group: Group, clause: Clause, scene: Scene, sense: Sense) -> bool:
    """ "La nave", "le truppe": the player's own, unless the word only describes a unit just named."""
    handled = sense.means("load", "scrap", "carry") or group.way in ("WITH", "ABOARD")
    if group.kind in STRUCTURES or (group.kind == "defense" and not handled):
        return sense.plainly("scrap") and group.way is None
    following = next((other for other in clause.groups("UNIT") if other.start > group.start), None)
    if following and group is clause.first and not group.tags and clause.after(group).is_mark("COLON"):
        return False  # "Flotta: il Falco in F-7"
    if (
        following
        and not following.way
        and all(p.is_mark("COMMA", "OPEN", "COLON") for p in clause.between(group, following))
    ):
        return not covers(group.kind, scene.forces.kind_of(following.names[0]))
    named_before = any(other.start < group.start for other in clause.groups("UNIT"))
    if named_before and clause.before(group).is_mark("COMMA", "OPEN") and (not group.tags or group.article):
        return False
    boarded = group.way in ("ON", "IN") and group.kind in (*VEHICLES, "vehicle", "submarine")
    return boarded or (group.way in _ACTING_WAYS and bool(group.tags or not sense.verbless or group is clause.first))


def _is_misnamed(group: Group, clause: Clause) -> bool:
    """A kind with a name that none of the player's units has: "i carri tigre in F-7"."""
    after = clause.after(group)
    named = isinstance(after, Group) and after.head == "WORD" and not (after.way or after.tags or after.count)
    return group.head in ("KIND", "SORT") and named and is_goal(clause.after(after))


def _unknown(group: Group, clause: Clause, scene: Scene) -> Ref:
    words = scene.quote(Phrase(group.start, clause.after(group).end))
    return Ref(None, group=group, doubt=Doubt("unknown_unit", words))


def _is_stranger(group: Group, clause: Clause, sense: Sense) -> bool:
    """With no unit in the clause, an unknown noun where the unit should be: "muovo i dragoni in G-7"."""
    verb = clause.predicate
    if group.way not in (None, "WITH") or group.used or group.owner is not None or (verb.pronoun and not group.way):
        return False
    if clause.aside and not clause.has_goal:
        return False
    if group.head == "NAME" and not clause.before(group).is_group("WORD") and verb.way != "FOR":
        return (
            group.start > verb.start
            if verb
            else any(is_goal(p) and p.way for p in clause.phrases) and (group is clause.first or group.way == "WITH")
        )
    if group.head == "FOREIGN":
        return sense.plainly("move", "scrap") and not sense.means("attack") and not group.way and verb.person == 1
    if group.head in ("UNITWORD", "POINTS"):
        return group.has("ALL", "MY")
    if group.head != "WORD" or any(_is_share(other, clause) for other in clause.all(Group)):
        return False
    if not verb:
        listed = group.counted or (group.definite and (bool(clause.echo) or clause.opened_by("AND")))
        return listed and group is clause.first and group.way is None and clause.has_goal
    if group in clause.subjects:
        return (
            bool(group.counted or group.plural or group.has("MY"))
            and (clause.has_zone or (group.has("MY") and verb.tense == "subjunctive"))
            and sense.plainly("move", "attack", "fire")
        )
    ordered = bool(sense.plain) or (verb.person == 1 and bool(group.counted or group.plural))
    in_place = (
        (group.way == "WITH") if sense.plainly("attack", "fire") else (clause.before(group) is verb and not group.way)
    )
    unit_like = group.counted or (group.definite and bool(group.plural or clause.all(Place) or sense.plainly("scrap")))
    return ordered and in_place and unit_like and not verb.third


def _is_share(group: Group, clause: Clause) -> bool:
    """ "due", "gli altri", "tutti": a part of units named elsewhere."""
    if group.used or group.head not in (None, "UNITWORD", "POINTS") or group.count == 0:
        return False
    scrapped = any(mark.value == "scrap" for mark in clause.marks("DEED")) and not clause.before(group).is_group(None)
    if group.way == "IN" and group.counted and group.head is None:
        return bool(clause.groups("UNIT"))  # "i Fanti, in quattro"
    ways = (None, "WITH", "ABOARD", *["FOR"] * bool(clause.marks("DEED")), *["OF"] * scrapped)
    if group.way not in ways or group.has("NONE") or group.tags <= {"EACH", "ART"}:
        return False
    if scrapped and group.way in ("FOR", "OF"):
        return True
    if group.ordinal is not None and clause.after(group).is_mark("COLON") and clause.groups(None)[1:]:
        return False  # "La seconda: le stesse attaccano"
    if isinstance(clause.after(group), Factors) or clause.after(group).is_mark("MONEY"):
        return False
    if group.head is not None:
        return group.counted or group.has("THIS", "OTHER")
    before, after = clause.before(group), clause.after(group)
    if group.count is None or group.has("ALL", "TIMES", "QUANTITY", "OTHER"):
        return not (group.tags == {"THIS"} and is_goal(before))
    reckoned = (
        before.is_group("WORD", "NAME") or before.is_mark("EQUAL", "TOTAL", "DEED", "DASH") or after.is_mark("EQUAL")
    )
    placed = bool(clause.predicate) or any(map(is_goal, clause.phrases)) or bool(clause.groups("UNIT"))
    if clause.predicate.tense == "participle" and not clause.has_goal:
        return False
    if group.article and not (is_goal(after) or after is clause.predicate or before is clause.predicate):
        return False
    return placed and (not reckoned or is_goal(after) or after is clause.predicate)


def _counts_something_else(shares: list[Ref], clause: Clause, scene: Scene, sense: Sense) -> bool:
    """A bare number is not always of the units last spoken of: "torno il 18", "ha perso tre partite"."""
    most = _LARGEST_SHARE if sense.plain else 0
    if any(ref.name and (ref.count or 0) > max(scene.forces.size_of(ref), most) for ref in shares):
        return True
    if any(group.owner not in (None, scene.player) for group in clause.all(Group)) and not clause.predicate:
        return True
    aimed = any(
        is_goal(phrase) and not (isinstance(phrase, Place) and phrase.form == "same") for phrase in clause.phrases
    )
    alone = not clause.predicate and not clause.groups("WORD") and all(ref.count for ref in shares)
    return not (scene.in_focus(within=0) or sense.plain or clause.predicate.pronoun == "ne" or aimed or alone)


def _narrows(ref: Ref, share: Group, scene: Scene) -> bool:
    """ "I Lancieri, solo due"; but in "il Falco ne porta due" the number is its cargo's."""
    if scene.forces.is_vehicle(ref) and (
        share.way in ("WITH", "ABOARD") or (share.count or 0) > scene.forces.size_of(ref)
    ):
        return False
    if (share.count or 0) > _LARGEST_SHARE or (share.has("OTHER") and ref.count is not None):
        return False
    return ref.count is None or ref.count == share.count or bool(share.less) or ref.way == "OF"


def _as_number_of(ref: Ref, share: Group, clause: Clause) -> Group:
    """ "Bombarda n. 2" is the second one, and "Bombarde n. 2" are two."""
    named = ref.group if clause.before(share) is ref.group else None
    singular = named is not None and named.text.lower().partition(" ")[0].endswith(("a", "o"))
    return replace(share, count=1) if singular and share.has("QUANTITY") and not share.has("COLON") else share


def _share_preposition(group: Group, refs: list[Ref], clause: Clause) -> None:
    """In "con i Fanti e la Muraglia" the preposition holds for both."""
    earlier = refs[-1].group if refs else None
    if earlier and group.way in (None, "PLUS") and earlier.way in ("WITH", "ABOARD", "TOGETHER"):
        between = clause.between(earlier, group)
        if clause.predicate not in between and (group.way or any(p.is_mark("AND", "COMMA") for p in between)):
            group.way = earlier.way
    if refs and group.way is None and clause.before(group).is_mark("OPEN"):
        group.way = "PLUS"


def _apply_exception(clause: Clause, refs: list[Ref], scene: Scene) -> None:
    """ "i Lancieri in G-7, tranne uno"."""
    for mark in clause.marks("EXCEPT"):
        group = clause.after(mark)
        if len(refs) == 1 and isinstance(group, Group) and group.head is None and group.count:
            left = scene.forces.size_of(refs[0]) - group.count
            if left > 0:
                refs[0].count, mark.used, group.used = left, True, True
