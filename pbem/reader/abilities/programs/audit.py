"""A last look, which knows nothing of how the text was read: what it names must have left a trace in the program."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.sentences.context import Part
from pbem.reader.abilities.text.phrases import Phrase
from pbem.reader.abilities.text.pieces import word_file
from pbem.world.abilities import Program
from pbem.world.units import Kind

# Such clauses name what the ability leaves alone.
_OF_THE_REST = frozenset({"as_usual", "except", "only", "usual_against", "yard_only", "roadless", "not_the_cargo"})
_TRACES_OF_TAGS = {
    "first": ("times", "every", "paid", "new", "count", "cargo"),
    "weakest": ("count",),
    "origin": ("origins", "attacked_from", "attacks_from", "carried"),
}


def audit(program: Program, bearer: Kind, parts: Sequence[Part], left_out: Iterable[Sequence[Phrase]]) -> None:
    told: list[Sequence[Phrase]] = [
        p.phrases for p in parts if _OF_THE_REST.isdisjoint(p.said.marks) and p.said.marks.get("story") != "reason"
    ]
    told += [passage for passage in left_out if not any(p.says("supplica", "chiacchiera") for p in passage)]
    terms, traces = {bearer.value, *_terms(program)}, word_file()["traces"]
    for key in {word.key for passage in told for phrase in passage for word in phrase.words} & traces.keys():
        need(not terms.isdisjoint(traces[key].split()))
    for tag in {tag for passage in told for phrase in passage for tag in phrase.tags} & _TRACES_OF_TAGS.keys():
        need(not terms.isdisjoint(_TRACES_OF_TAGS[tag]))
    if any(_is_exclusive(word, after) for word, after in pairwise(p for passage in told for p in passage)):
        need(not terms.isdisjoint(("only_enemy", "only")) or any(c.negated for c in program.all_conditions))
    if any(p.head == "is_every" and "attraversa/p" in (word.key for word in p.words) for text in told for p in text):
        need(not terms.isdisjoint(("rested", "held_back", "was_attacked")))  # "ogni 3 turni passati su un campo"
    need(not any(part.kind == "story" and part.phrases[0].shown.lower() == "sia" for part in parts))  # "sia loro che"
    deeds = (p.verb for part in parts if part.kind == "story" for p in part.phrases if p.verb)
    need(
        "income" not in terms or not any(verb.is_optional and verb.person == 1 for verb in deeds)
    )  # "posso venderli e"
    figures = {effect.limit for effect in program.effects} | {condition.number for condition in program.all_conditions}
    for noun in (p for part in parts if part.kind == "story" for p in part.phrases if p.head in ("units", "place")):
        bound = noun.inner("bound") or noun
        size = bound.number("most") or bound.number("least") or bound.number("exactly")
        size = size or noun.number("count") * ("far" in noun)
        need(not size or size in figures)


def audit_wordings(program: Program, spelling: str) -> None:
    for wording, traces in word_file()["traces_of_wordings"].items():
        need(not re.search(wording, spelling) or not {*_terms(program)}.isdisjoint(traces.split()))


def _is_exclusive(word: Phrase, after: Phrase) -> bool:
    """As in "attaccata solo da truppe"."""
    return word.head == "solo" and after.head == "units" and after.prep in ("con", "da")


def _terms(program: Program) -> Iterable[str]:
    for condition in program.all_conditions:
        yield from (condition.kind, *condition.values)
    for effect in program.effects:
        yield from (effect.kind, effect.target, effect.pick, effect.factor or "", *effect.values, *effect.origins)
        yield from ["count"] * bool(effect.count) + ["origins"] * bool(effect.origins)
