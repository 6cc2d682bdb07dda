"""One unit's ability, tried at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.rules.abilities.scene import Scene
from pbem.rules.forces import Stack, head_count
from pbem.rules.state import Turn
from pbem.world.abilities import NO_KINDS, Ability
from pbem.world.units import STRUCTURES, Kind
from pbem.world.zones import Zone


@dataclass(frozen=True, slots=True)
class Trial:
    turn: Turn
    scene: Scene
    stack: Stack
    ability: Ability
    # Immunity needs the whole threat to be of the kind named; for other effects a part of it is enough.
    wholly: bool = False

    @property
    def owner(self) -> str:
        return self.stack.unit.owner

    @property
    def zone(self) -> Zone:
        return self.stack.unit.zone

    @property
    def opponents(self) -> Sequence[str]:
        return self.scene.opponents or list(self.turn.hostile_holders(self.scene.zone, self.owner))


def is_troop(stack: Stack) -> bool:
    return stack.unit.kind in (Kind.TROOP, Kind.SPECIAL_TROOP)


def is_of(stack: Stack, kinds: Sequence[str], *, or_brought_by: bool = False) -> bool:
    """No kinds: any unit."""
    if "troops" in kinds and not is_troop(stack):
        return False
    unit, kinds = stack.unit, [kind for kind in kinds if kind not in NO_KINDS]
    return (
        not kinds
        or unit.kind in kinds
        or (unit.capital and "capital" in kinds)
        or (unit.submarine and "submarine" in kinds)
        or (unit.kind is Kind.SEA_VEHICLE and not unit.submarine and "surface" in kinds)
        or (stack.source is not None and "fire" in kinds)
        or (stack.source is None and "invader" in kinds)
        or ("on_foot" in kinds and is_troop(stack) and stack.carrier is None and stack.source is None)
        or (or_brought_by and stack.carrier is not None and is_of(stack.carrier, kinds))
    )


def numbers(stacks: Sequence[Stack]) -> int:
    """The size of a side."""
    return head_count(stack for stack in stacks if stack.unit.kind not in STRUCTURES)
