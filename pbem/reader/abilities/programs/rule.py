"""An effect with the conditions and marks that belong to it, on its way to a program."""

from dataclasses import dataclass, field, replace
from typing import Any

from pbem.world.abilities import Condition, ConditionKind, Effect

OUTCOMES: tuple[ConditionKind, ...] = ("won", "lost", "conquered", "overrun", "killed", "bereaved")


@dataclass(slots=True)
class Rule:
    effect: Effect
    conditions: list[Condition]
    marks: dict[str, Any] = field(default_factory=dict)

    def change(self, **figures: Any) -> None:
        self.effect = replace(self.effect, **figures)


def has(conditions: list[Condition], *kinds: ConditionKind) -> bool:
    return any(condition.kind in kinds and not condition.negated for condition in conditions)
