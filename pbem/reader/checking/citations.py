"""Words that point at orders without saying them: "il punto 2 non vale", "fai come la volta scorsa"."""

from itertools import islice

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.coverage import Coverage
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group
from pbem.reader.text.tokens import NOTHING, Token
from pbem.reader.text.word_lists import word_list

_MOST_ITEMS = 9


def check_cited_items(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    """The player may count the items otherwise than we do, so each of them is asked about."""
    ordering = [plan for plan in plans if not plan.gaps]
    if len(ordering) > _MOST_ITEMS:
        return
    heeded = any(plan.dropped for plan in scene.plans if plan.firm)
    for number, stretch in enumerate(stretches, 1):
        sentence = stretch.sentence
        before = [plan for plan in ordering if plan.end <= sentence.start]
        if not before or stretch.answers or sentence.asks or number == scene.corrected:
            continue
        idle = not any(sentence.start <= plan.start < sentence.end for plan in ordering)
        pointed = idle and not heeded and len(before) > 1 and _points_at_an_item(stretch, len(before))
        if pointed or _numbers_an_item(stretch, idle):
            for plan in before:
                plan.ask_to_confirm("taken_back")
            return


def questions_on_old_orders(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> list[Plan]:
    """We keep no orders from one turn to the next."""
    clauses = (clause for stretch in stretches for clause in stretch.clauses if clause.marks("AS_BEFORE"))
    found = []
    for clause in islice(clauses, 1):
        if clause.mood == "order" and not Coverage(plans, scene).touches(clause):
            found.append(Plan("move", clause.start, clause.end, firsthand=True, suspect=True))
            found[-1].ask_to_confirm("unclear")
    return found


def _numbers_an_item(stretch: Stretch, idle: bool) -> bool:
    """ "Il punto 2". With no article, "Punto 2: ..." may only label the order after it."""
    tokens = [NOTHING, *stretch.sentence.tokens]
    articles = word_list("definite_articles") | word_list("joined_articles")
    return any(
        word.key in word_list("items") and _is_a_label(after) and (idle or before.key in articles)
        for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _points_at_an_item(stretch: Stretch, items: int) -> bool:
    return any(_is_an_item(group, clause, items) for clause in stretch.clauses for group in clause.all(Group))


def _is_a_label(token: Token) -> bool:
    return (token.tag == "NUM" and token.value <= _MOST_ITEMS) or token.key in ("b", "c")


def _is_an_item(group: Group, clause: Clause, items: int) -> bool:
    """ "Il secondo", "la prima riga", "il 2"."""
    if group.used or not group.definite or clause.mood not in ("order", "negated") or clause.groups("UNIT"):
        return False
    if group.way == "FOR" or (clause.predicate.means("stay") and not clause.predicate.first):
        return False  # "il terzo resta a casa" is one of the units
    if group.ordinal is not None:
        return group.ordinal < items and (group.head is None or group.text.lower() in word_list("items"))
    return group.head is None and group.way is None and not group.plural and 1 < (group.count or 0) <= items
