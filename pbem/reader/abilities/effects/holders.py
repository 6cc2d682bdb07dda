"""Whose figure an effect changes."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    is_foe,
    is_own_zone,
    may_be_foe,
    note_the_first,
)
from pbem.reader.abilities.clauses.places import target_place
from pbem.reader.abilities.effects.sizes import Change
from pbem.reader.abilities.text.phrases import Phrase, are_buildings


def read_holder(clause: Clause, stat: Phrase | None, change: Change) -> Phrase | None:
    """Whose figure it is. None is the unit's own."""
    holder = clause.take_subject("units") or clause.take("units", "a") or clause.take("place", "a", is_own_zone)
    holder = holder or (not change.is_loss and clause.take_subject("place", is_own_zone)) or None
    if holder is None and clause.does("dona aumenta") and not change.is_loss:
        holder = clause.take("place", "di", is_own_zone)
    if holder is None and clause.does("aumenta riduce dimezza raddoppia dona toglie"):
        holder = clause.take("units", "di" if clause.does("dona toglie") else "-")
    if holder is None and change.is_loss and not stat and clause.does("riduce -"):  # "-1 alla difesa di quella città"
        holder = clause.take("units", "di", lambda p: is_foe(p) or (are_buildings(p) and "this" in p))
        holder = holder and holder.without("this")
    if holder is None and change.is_loss and clause.verb.key == "toglie":  # "1 punto alla difesa nemica"
        holder = clause.take("units", "-", lambda p: p.only("enemy vague") and "vague" in p)
    if holder is None and clause.does("toglie") and (zone := clause.take("place", "di", lambda p: p.only("there"))):
        target_place(clause, zone)  # "toglie 1 alla difesa della zona"
        holder = Phrase("units", {"enemy": True, "vague": True})
    if holder is None and clause.does("dona toglie") and clause.verb.has_object:
        holder = clause.antecedent if need("mi" not in clause.verb.pronouns) else None
    is_theirs = clause.antecedent and is_foe(clause.antecedent) and {"le", "gli", "ne"} & clause.verb.pronouns
    if holder is None and clause.does("riduce dimezza") and is_theirs and not (stat and stat.inner("units")):
        holder = clause.antecedent  # "se sorvola una città le abbassa la difesa"
    if holder is None and change.is_loss and (counted := clause.take("units", "per_ogni", may_be_foe)):
        holder = counted.tagged("every", "enemy")
    owner = stat and _owner_of(clause, stat, change)
    need(not (holder and owner))
    holder = holder or owner
    if holder is None and clause.does("toglie"):
        return Phrase("units", {"enemy": True, "vague": True})
    return None if holder and clause.is_itself(holder) else holder


def _owner_of(clause: Clause, stat: Phrase, change: Change) -> Phrase | None:
    if stat.head == "stat":
        if place := stat.inner("place"):
            if is_own_zone(place) and not (change.is_loss and not place.tags):
                return place
            target_place(clause, place)
            return Phrase("units", {"enemy": True, "vague": True})
        if "enemy" in stat:
            return Phrase("units", {tag: True for tag in ("enemy", "attacker", "defender") if tag in stat}).tagged(
                "vague"
            )
        if "own" in stat or "total" in stat:
            return Phrase("place")
        if nested := stat.inner("units"):
            return nested
        if blow := stat.tags.get("blow"):
            return attackers_of(clause, blow)
        return None
    if (by := stat.inner("units")) and stat.only("units shot") and clause.is_itself(by):
        return None
    if stat.only("its shot first later fire") and ("first" in stat or "later" in stat) and not change.is_loss:
        if "first" in stat:
            clause.when("times", number=1)
        clause.mark("first" if "first" in stat else "next_turn")
        clause.when("attacking")
        return None
    if stat.only("its shot this every count") and not (
        change.is_loss and clause.does("dimezza riduce") and "its" not in stat and stat is not clause.subject
    ):
        return None
    if "own" in stat or "total" in stat:
        return need(stat.only("own total") and Phrase("place"))
    return attackers_of(clause, stat)


def attackers_of(clause: Clause, blow: Phrase) -> Phrase:
    """Those who deal an attack."""
    need(
        blow.only("count every enemy attacker invasion shot fire origin by_air suffered units first landing fired_from")
    )
    note_the_first(clause, blow)
    by = blow.tags.get("units", Phrase("units"))
    by = by.without("every") if "first" in blow else by
    tags = {tag: blow.tags[tag] for tag in ("fire", "fired_from", "origin", "by_air") if tag in blow}
    if "first" in blow and "shot" in blow:
        tags["count"] = 1
    if "landing" in blow:
        tags.setdefault("origin", Phrase("", values=("sea",)))
    return Phrase("units", {**by.tags, **tags, "attacker": True}, by.values)
