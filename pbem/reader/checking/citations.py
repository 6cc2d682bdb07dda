"""Words that point at orders without saying them: "il punto 2 non vale", "fai come la volta scorsa"."""

from itertools import islice, pairwise

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.coverage import Coverage
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list

_MOST_ITEMS = 9


def check_cited_items(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    """The player may count the items otherwise than we do, so each of them is asked about."""
    if not 1 < len(plans) <= _MOST_ITEMS or any(plan.dropped for plan in scene.plans if plan.firm):
        return
    ordering = [plan for plan in plans if not plan.gaps]
    for stretch in stretches:
        before = [plan for plan in ordering if plan.end <= stretch.sentence.start]
        own = any(stretch.sentence.start <= plan.start < stretch.sentence.end for plan in ordering)
        if (
            len(before) > 1
            and not (own or stretch.answers or stretch.sentence.asks)
            and _cites_an_item(stretch, len(before))
        ):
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


def _cites_an_item(stretch: Stretch, items: int) -> bool:
    numbered = any(
        word.key in word_list("items") and _is_a_label(after) for word, after in pairwise(stretch.sentence.tokens)
    )
    return numbered or any(
        _is_an_item(group, clause, items) for clause in stretch.clauses for group in clause.all(Group)
    )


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
