"""What conditions imply, their opposites, and their past tense."""

from collections.abc import Iterable
from dataclasses import replace

from pbem.world.abilities import Condition, ConditionKind

_IMPLIED: dict[ConditionKind, tuple[ConditionKind, ...]] = {
    "attacked_from": ("defending", "fighting"),
    "attacks_from": ("attacking", "fighting"),
    "firing": ("attacking", "fighting"),
    "overrun": ("lost", "defending", "fighting"),
    "conquered": ("won", "attacking", "fighting"),
    "fired_from": ("defending", "fighting"),
    "retaking": ("attacking", "fighting"),
    "same_target": ("attacking", "fighting"),
    "route": ("moved",),
    "passes": ("moved",),
    **dict.fromkeys(
        ("attacking", "defending", "enemy", "outnumbered", "outnumbering", "won", "lost", "destroyed", "killed"),
        ("fighting",),
    ),
}
_MEMORIES: tuple[ConditionKind, ...] = ("rested", "held_back", "was_attacked", "has_won", "has_lost")


def without_implied(conditions: Iterable[Condition]) -> list[Condition]:
    stated = dict.fromkeys(conditions)
    implied = {Condition(kind) for c in stated if not c.negated for kind in _IMPLIED.get(c.kind, ())}
    # "Non viene da nord" is said only of an attack.
    implied |= {Condition("defending") for c in stated if c.kind == "attacked_from"}
    return [condition for condition in stated if condition not in implied]


def negated(condition: Condition) -> Condition | None:
    return (
        None if condition.is_ration or condition.kind == "passes" else replace(condition, negated=not condition.negated)
    )


def as_past(condition: Condition, turns: int = 1, *, lasted: bool = False) -> Condition | None:
    """The same of the last `turns`: of all of them if it `lasted`, else of any. None if the engine keeps no record."""
    if condition.kind == "bereaved" and turns == 1 and not condition.negated:
        return replace(condition, number=1)
    if condition.values or turns < 1:
        return None
    match condition.kind, condition.negated:
        case "moved" | "carried", True:
            return Condition("rested", number=turns)
        case "attacking" | "firing", True:
            return Condition("held_back", number=turns)
        case "defending", denied if denied or not lasted:
            return Condition("was_attacked", number=turns, negated=denied)
        case "conquered", False if turns == 1 and not lasted:
            return Condition("has_won", ("land",))
        case "won" | "lost", denied if turns == 1 and not lasted:
            return Condition("has_won" if condition.kind == "won" else "has_lost", negated=denied)
    return None


def a_turn_later(conditions: list[Condition]) -> list[Condition] | None:
    """For "se vince, nel turno seguente..."."""
    stays = (*_MEMORIES, "attacking")  # "il colpo successivo"
    later = [
        c if c.is_ration or (c.kind in stays and not c.negated) else as_past(c) for c in without_implied(conditions)
    ]
    known = [condition for condition in later if condition]
    return known if len(known) == len(later) and any(c.kind in (*_MEMORIES, "bereaved") for c in known) else None
