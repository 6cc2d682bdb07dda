"""Events of the special abilities."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pbem.world.abilities import EffectKind
from pbem.world.events.rule import Rule
from pbem.world.units import Factor, Unit
from pbem.world.zones import Zone


@dataclass(frozen=True, slots=True)
class AbilityActed:
    player: str
    units: Unit  # whose ability it is
    effect: EffectKind
    zone: Zone
    amount: int = 0  # points added, removed or ignored; units saved, struck or made; upkeep spared; money earned
    factor: Factor | None = None
    made: Unit | None = None
    cost: int = 0  # paid for what it made, or for the use
    lost: tuple[Unit, ...] = ()  # to an ambush or on the way; all other losses are in the Battle
    victim: str | None = None  # whom it robbed or struck, or the ally that shares its income
    turns: int = 0  # that a hindrance lasts
    type: Literal["ability_acted"] = "ability_acted"
    rule: ClassVar[Rule] = Rule.ABILITIES


@dataclass(frozen=True, slots=True)
class AbilityRuled:
    player: str
    unit: str
    verdict: Literal["approve", "reject", "manual"]
    text: str
    count: int
    refund: int = 0
    type: Literal["ability_ruled"] = "ability_ruled"
    rule: ClassVar[Rule] = Rule.ABILITIES


@dataclass(frozen=True, slots=True)
class ManualAbilityInBattle:
    """The engine played the battle without this ability: the referee rules on what it changes."""

    player: str
    units: Unit
    zone: Zone
    invader: str
    type: Literal["manual_ability_in_battle"] = "manual_ability_in_battle"
    rule: ClassVar[Rule] = Rule.ABILITIES
