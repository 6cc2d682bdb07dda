"""What a clause does, from its verb, a noun in the verb's place, the verb before it, or the heading above."""

from dataclasses import dataclass

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import ORDER_SENSES, Place, Predicate


@dataclass(frozen=True, slots=True)
class Sense:
    all: frozenset[str] = frozenset()
    plain: frozenset[str] = frozenset()
    verbless: bool = False
    firm: bool = False  # a gap in its order is a question
    firm_if_aimed: bool = False  # so it is once it has units and speaks of a goal

    def means(self, *senses: str) -> bool:
        return not self.all.isdisjoint(senses)

    def plainly(self, *senses: str) -> bool:
        return not self.plain.isdisjoint(senses)

    @property
    def builds(self) -> bool:
        return self.means("produce", "place")


TERSE = Sense(frozenset({"attack", "move"}), verbless=True, firm_if_aimed=True)  # "Ninja in F-7"


def sense_of(clause: Clause, scene: Scene) -> Sense:
    verb, echo = clause.predicate, clause.echo
    main = not clause.opened_by("BECAUSE", "WHEN") and verb.way != "FOR"
    if deeds := _deed_nouns(clause):
        firm = main and (bool(verb) or not _is_wordy(clause))
        if not verb and clause.first.is_mark("DEED") and deeds <= TERSE.all:  # a heading, over moves and fire alike
            return Sense(TERSE.all, verbless=True, firm=firm, firm_if_aimed=True)
        return Sense(deeds, deeds, not verb, firm, firm_if_aimed=main)
    if verb:
        told = main and _tells(verb, clause)
        commanded = verb.way == "OF" and echo.means("want") and not echo.negated  # "ordino loro di"
        firm = told and verb.plainly(*ORDER_SENSES) and (verb.finite or not verb.way or commanded)
        return Sense(
            verb.senses,
            verb.plain,
            firm=firm,
            firm_if_aimed=told and (firm or not verb.third or verb.tense == "subjunctive"),
        )
    likewise = any(mark.key.startswith(("stess", "sorte", "idem", "lo stesso")) for mark in clause.marks("ALSO"))
    scrap = scene.last("scrap", within=int(likewise))
    scrapped = scrap is not None and (clause.opened_by("AND") or (likewise and scrap.name is not None))
    if scrapped and clause.groups("UNIT") and not clause.has_goal:
        return Sense(frozenset({"scrap"}), frozenset({"scrap"}), verbless=True)
    places = clause.all(Place)
    hostile = any(place.way in ("ON", "FROM", "AGAINST") for place in places)
    hostile |= (
        bool(clause.groups("UNIT")) and not clause.describes and any(p.zone and not scene.owns(p.zone) for p in places)
    )
    units = [Ref(name) for group in clause.groups("UNIT") for name in scene.forces.names_in(group)]
    unarmed = (
        echo.means("fire")
        and not echo.means("move", "attack", "carry")
        and bool(units)
        and not any(map(scene.forces.can_fire, units))
    )
    if (
        echo.orders
        and not unarmed
        and not echo.negated
        and not clause.opened_by("BECAUSE")
        and not (hostile and echo.plainly("produce") and clause.groups("UNIT"))
    ):
        return Sense(echo.senses, echo.plain, verbless=True, firm_if_aimed=True)
    if scene.section in ("scrap", "fire") or (scene.section == "produce" and not hostile):
        section = frozenset({str(scene.section)})
        return Sense(section, frozenset() if _is_wordy(clause) else section, verbless=True, firm_if_aimed=True)
    return TERSE


def _deed_nouns(clause: Clause) -> frozenset[str]:
    """The senses of "fuoco", "autodistruzione" and the like, unless the verb says more than they do."""
    verb = clause.predicate
    deeds = frozenset(mark.value for mark in clause.marks("DEED") if mark.value in ORDER_SENSES)
    deeds = deeds - TERSE.all or deeds
    if not verb or (
        verb.means("be")
        and any(clause.before(mark).is_group(None) for mark in clause.marks("DEED"))
        and deeds == {"fire"}
        and verb.tense != "conditional"
    ):
        return deeds
    if deeds == {"scrap"} and verb.tense == "subjunctive":
        return deeds  # "siano votati all'autodistruzione"
    if deeds == {"fire"} and (verb.tense == "subjunctive" or not verb.means("be", "stay", "muse", "prose")):
        return deeds  # "dirigono il tiro"
    light = verb.orders or verb.means("want", "propose", "give") or not verb.senses
    typed = any(group.kind_said for group in clause.groups("KIND", "NAME"))
    carries = verb.means("move", "carry", "load") and "scrap" not in deeds and not ("produce" in deeds and typed)
    return deeds if light and not carries and not verb.means("be") and verb.plain <= {"attack"} else frozenset()


def _tells(verb: Predicate, clause: Clause) -> bool:
    """It is in a form that gives orders by itself, and does not merely describe or foresee."""
    if verb.tense in ("participle", "gerund") or (verb.tense == "future" and not verb.first and not verb.passive):
        return False
    return not (clause.opened_by("THAT") and verb.third and verb.tense != "subjunctive")


def _is_wordy(clause: Clause) -> bool:
    return len(clause.groups("WORD")) > 1
