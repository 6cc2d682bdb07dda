"""The units on the map while a turn is played, by zone and by owner. Counts are numbers, never pieces."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from pbem.settings.text import fold
from pbem.world.abilities import Effect
from pbem.world.board import WATER, Board
from pbem.world.units import VEHICLES, Convoy, Unit, merged
from pbem.world.zones import Zone

if TYPE_CHECKING:
    from pbem.rules.abilities.scene import Scene

name_key = lru_cache(maxsize=65536)(fold)


@dataclass(slots=True, eq=False)
class Stack:
    """Identical units with the same story in this turn."""

    unit: Unit
    convoy: Convoy | None = None  # kept after a landing, in case it is thrown back
    acted: bool = False
    came_from: Zone | None = None
    left_home: bool = False  # its owner held a share of `came_from`
    carrier: "Stack | None" = None
    new: bool = False  # built in this turn
    inherited: bool = False  # changed hands in this turn
    source: "Stack | None" = None  # of a shot: the weapons that fired it
    # For abilities:
    attacked: bool = False
    destroyed: bool = False
    last_battle: "Scene | None" = None
    path: tuple[Zone, ...] = ()  # of this turn's move
    defended: bool = False
    conquest: "Scene | None" = None  # the battle in which it took a zone whole
    pushed: Effect | None = None  # what sent it into a second invasion

    @property
    def is_cargo(self) -> bool:
        return self.convoy is not None and self.unit.kind not in VEHICLES

    def part(self, count: int) -> "Stack":
        return Stack(
            self.unit.placed(self.unit.zone, count), self.convoy, self.acted, self.came_from, self.left_home,
            self.carrier, self.new, self.inherited, self.source, self.attacked, self.destroyed, self.last_battle,
            self.path, self.defended, self.conquest, self.pushed,
        )  # fmt: skip

    def shot(self) -> "Stack":
        """The weapons as they fire. It is not on the map, so it counts even if they are lost meanwhile."""
        return Stack(self.unit, new=self.new, source=self)


Picks = list[tuple[Stack, int]]


def first(stacks: Iterable[Stack], count: int) -> Picks:
    picks = []
    for stack in stacks:
        if count <= 0:
            break
        picks.append((stack, min(count, stack.unit.count)))
        count -= stack.unit.count
    return picks


def whole(stacks: Iterable[Stack]) -> Picks:
    return [(stack, stack.unit.count) for stack in stacks]


def head_count(stacks: Iterable[Stack]) -> int:
    count = 0
    for stack in stacks:  # quicker than `sum` for the one or two that there usually are
        count += stack.unit.count
    return count


def units_of(stacks: list[Stack]) -> tuple[Unit, ...]:
    if len(stacks) < 2:
        return (stacks[0].unit,) if stacks else ()
    return tuple(merged([stack.unit for stack in stacks]))


class Forces:
    def __init__(self, units: Iterable[Unit]) -> None:
        self.by_zone: defaultdict[Zone, list[Stack]] = defaultdict(list)
        self._by_name: defaultdict[str, dict[str, list[Stack]]] = defaultdict(dict)
        self.damaged_convoys: set[tuple[str, int]] = set()
        self.has_abilities = False
        self.fallen: list[Stack] = []  # units with an ability that were lost in battle
        self._last_convoy = 0
        for unit in units:
            if unit.convoy is None:
                self.add(Stack(unit))
            else:
                self.add(Stack(unit.in_convoy(None), unit.convoy))
                self._last_convoy = max(self._last_convoy, unit.convoy.number)

    def named(self, owner: str, name: str) -> list[Stack]:
        return self._by_name[owner].get(name_key(name), [])

    def owned_by(self, owner: str) -> list[Stack]:
        return [stack for stacks in self._by_name[owner].values() for stack in stacks]

    def with_abilities(self) -> list[Stack]:
        zones = self.by_zone.values() if self.has_abilities else ()
        return [stack for stacks in zones for stack in stacks if stack.unit.ability]

    def at(self, zone: Zone, owner: str) -> list[Stack]:
        return [stack for stack in self.by_zone.get(zone, ()) if stack.unit.owner == owner]

    def add(self, stack: Stack) -> Stack:
        unit = stack.unit
        if unit.ability or unit.hindrances:
            self.has_abilities = True
        self.by_zone[unit.zone].append(stack)
        self._by_name[unit.owner].setdefault(name_key(unit.name), []).append(stack)
        return stack

    def split(self, stack: Stack, count: int) -> Stack:
        """`count` of its units as a stack of their own."""
        unit = stack.unit
        if count == unit.count:
            return stack
        stack.unit = unit.placed(unit.zone, unit.count - count)
        return self.add(stack.part(count))

    def set_apart(self, stack: Stack, count: int) -> Stack:
        """As `split`, for units that will differ from the rest: their convoy may no longer be of equal loads."""
        if stack.convoy and count < stack.unit.count:
            self.damaged_convoys.add((stack.unit.owner, stack.convoy.number))
        return self.split(stack, count)

    def relocate(self, stack: Stack, zone: Zone) -> None:
        unit = stack.unit
        self.by_zone[unit.zone].remove(stack)
        self.by_zone[zone].append(stack)
        stack.unit = unit.placed(zone, unit.count)

    def destroy(self, picks: Picks, *, in_battle: bool = False) -> tuple[Unit, ...]:
        lost = [self.split(stack, count) for stack, count in picks]
        for stack in lost:
            self._remove(stack)
            if in_battle and stack.unit.ability:
                stack.destroyed = True
                self.fallen.append(stack)
            if stack.convoy:
                self.damaged_convoys.add((stack.unit.owner, stack.convoy.number))
        return units_of(lost)

    def hand_over(self, picks: Picks, owner: str) -> tuple[Unit, ...]:
        """Returns the units as they were. A capital becomes an ordinary city."""
        given = [self.split(stack, count) for stack, count in picks]
        before = units_of(given)
        convoys = sorted({stack.convoy for stack in given if stack.convoy}, key=lambda convoy: convoy.number)
        renumbered = {convoy: self.new_convoy(convoy.copies) for convoy in convoys}
        for stack in given:
            self._remove(stack)
            stack.unit = replace(stack.unit, owner=owner, capital=False, hindrances=())
            stack.convoy = stack.convoy and renumbered[stack.convoy]
            stack.inherited = True
            self.add(stack)
        return before

    def new_convoy(self, copies: int) -> Convoy:
        self._last_convoy += 1
        return Convoy(self._last_convoy, copies)

    def to_units(self, board: Board) -> list[Unit]:
        """As a position lists them: each owner's convoys are numbered from 1."""
        units: list[Unit] = []
        afloat: list[tuple[Convoy, Unit]] = []
        for stacks in self.by_zone.values():
            for stack in stacks:
                if stack.convoy and board.terrain(stack.unit.zone) in WATER:
                    afloat.append((stack.convoy, stack.unit))
                else:
                    units.append(stack.unit)
        numbers: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for convoy, unit in sorted(afloat, key=lambda pair: pair[0].number):
            number = numbers[unit.owner].setdefault(convoy.number, len(numbers[unit.owner]) + 1)
            units.append(unit.in_convoy(Convoy(number, convoy.copies)))
        return merged(units)

    def _remove(self, stack: Stack) -> None:
        self.by_zone[stack.unit.zone].remove(stack)
        self.named(stack.unit.owner, stack.unit.name).remove(stack)
