"""The moment at which an ability is tried."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pbem.rules.forces import Stack
from pbem.world.abilities import Program
from pbem.world.zones import Zone


@dataclass(slots=True)
class Scene:
    role: Literal["build", "attack", "defend", "move", "fire", "meet", "rest"]
    zone: Zone  # of the battle, or where the order ends
    # In a battle, both sides as they stood before its losses. On a move, `friends` is the cargo.
    friends: Sequence[Stack] = ()
    enemies: Sequence[Stack] = ()
    opponents: Sequence[str] = ()
    path: Sequence[Zone] = ()  # of a move, once it is known
    carriers: Sequence[Stack] = ()  # that cargo is about to board
    total: int = 0  # this and the next are the two sums, abilities aside
    enemy_total: int = 0
    margin: int = 0  # between the sums as abilities leave them
    jammed: Collection[Stack] = ()  # their abilities do not act
    # The abilities of these kinds of enemy, or of any, do not touch them.
    warded: Mapping[Stack, tuple[str, ...]] = field(default_factory=dict)
    borrowed: Mapping[Stack, Program] = field(default_factory=dict)  # the abilities that mimics have copied
    outcome: Literal["won", "tied", "lost"] | None = None
    land: Literal["whole", "part"] | None = None  # of what the defenders held, that changed hands
    doomed: Mapping[Stack, int] = field(default_factory=dict)  # its side's losses, while rescues are tried
    ceded: Sequence[Stack] = ()  # the structures that its side has just lost to the invader
    # Filled in once the battle is over, and shared by the copies of the scene.
    fallen: list[Stack] = field(default_factory=list)
    slain: list[Stack] = field(default_factory=list)
