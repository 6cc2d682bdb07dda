"""Cargo at sea: how it is stowed, and which ships an order takes."""

from collections.abc import Set
from dataclasses import dataclass
from math import gcd, lcm

from pbem.rules.forces import Picks, Stack, first, head_count, name_key, whole
from pbem.rules.state import Refusal, Turn
from pbem.world.board import WATER
from pbem.world.events import UnitsLost
from pbem.world.units import VEHICLES, Convoy


@dataclass(slots=True)
class Load:
    """Some copies of a convoy."""

    convoy: Convoy
    members: list[Stack]
    copies: int

    @property
    def picks(self) -> Picks:
        return [(stack, stack.unit.count // self.convoy.copies * self.copies) for stack in self.members]


def places(turn: Turn, picks: Picks) -> int:
    return sum(turn.ruleset.units[stack.unit.kind].places * count for stack, count in picks)


def choose_ships(
    turn: Turn, ships: list[Stack], count: int, *, laden_first: bool, carrying: Set[str] = frozenset()
) -> tuple[Picks, list[Load]]:
    """`count` of these namesakes: the empty ones, and the laden. Those `carrying` a named cargo go before the rest."""
    empty = [stack for stack in ships if not stack.convoy]
    laden = count if laden_first else count - head_count(empty)
    laden = left = max(0, min(laden, head_count(ships) - head_count(empty)))
    if not laden:
        return first(empty, count), []
    afloat = turn.forces.at(ships[0].unit.zone, ships[0].unit.owner)
    members = {stack.convoy: list[Stack]() for stack in ships if stack.convoy}
    for stack in afloat:
        if stack.convoy and stack.convoy in members:
            members[stack.convoy].append(stack)

    def rank(convoy: Convoy) -> tuple[bool, int]:
        return carrying.isdisjoint(name_key(stack.unit.name) for stack in members[convoy]), convoy.number

    loads = []
    for convoy in sorted(members, key=rank):
        bound = head_count(filter(_is_ship, members[convoy])) // convoy.copies
        if copies := min(convoy.copies, left // bound):
            loads.append(Load(convoy, members[convoy], copies))
            left -= copies * bound
    if left:
        raise Refusal("ships_bound", unit=ships[0].unit.name)
    return first(empty, count - laden), loads


def detach(turn: Turn, load: Load) -> list[Stack]:
    """The load as a convoy of its own."""
    if load.copies == load.convoy.copies:
        return load.members
    convoy = turn.forces.new_convoy(load.copies)
    stacks = [turn.forces.split(stack, count) for stack, count in load.picks]
    for stack, rest in zip(stacks, load.members, strict=True):
        stack.convoy = convoy
        rest.convoy = Convoy(load.convoy.number, load.convoy.copies - load.copies)
    return stacks


def stow(turn: Turn, ships: list[Stack], cargo: list[Stack]) -> None:
    """Fills the ships one by one. A unit that spills into the next ship binds the two in one convoy."""
    needed = places(turn, whole(cargo))
    # An ability may have let on more than the ships' own places: they then share the excess.
    overloaded = needed > sum(ship.unit.transport * ship.unit.count for ship in ships)
    least = -(-needed // head_count(ships)) if overloaded else 0
    hulls = [ship for ship in reversed(ships) if ship.unit.transport or least]
    waiting = cargo[::-1]
    convoy, room = None, 0

    def board(queue: list[Stack], count: int, convoy: Convoy) -> None:
        stack = queue.pop() if count == queue[-1].unit.count else turn.forces.split(queue[-1], count)
        stack.convoy = convoy

    while waiting or room < 0:
        size = max(1, places(turn, [(waiting[-1], 1)])) if waiting else 1
        capacity = max(least, hulls[-1].unit.transport) if hulls else 0
        if hulls and waiting and (room == 0 or room % gcd(capacity, size)):
            # Whole rounds of the same ships and the same cargo are stowed at once, however many.
            per_round = lcm(capacity, size)
            rounds = min(hulls[-1].unit.count * capacity, waiting[-1].unit.count * size) // per_round
            if rounds:
                convoy = convoy if convoy and room else turn.forces.new_convoy(rounds)
                board(hulls, rounds * per_round // capacity, convoy)
                board(waiting, rounds * per_round // size, convoy)
                continue
        if convoy is None or room == 0:
            convoy = turn.forces.new_convoy(1)
        if room <= 0:
            board(hulls, 1, convoy)
            room += capacity
        else:
            count = min(waiting[-1].unit.count, max(1, room // size))
            board(waiting, count, convoy)
            room -= count * size


def mend_convoys(turn: Turn) -> None:
    """Stows again what is left of each convoy at sea that lost a unit."""
    damaged, turn.forces.damaged_convoys = turn.forces.damaged_convoys, set()
    for owner, number in sorted(damaged):
        members = [s for s in turn.forces.owned_by(owner) if s.convoy and s.convoy.number == number]
        if not members:
            continue
        if turn.board.terrain(zone := members[0].unit.zone) not in WATER:
            turn.forces.damaged_convoys.add((owner, number))  # it has landed, and may yet be thrown back
            continue
        ships, cargo = _ships_and_cargo(turn, members)
        if _still_bound(turn, ships, cargo):
            continue
        for stack in members:
            stack.convoy = None
        if ships:
            stow(turn, ships, cargo)
        else:
            turn.events.append(UnitsLost(owner, turn.forces.destroy(whole(cargo)), zone, "no_ship"))


def _still_bound(turn: Turn, ships: list[Stack], cargo: list[Stack]) -> bool:
    """Cargo cannot change ship at sea, so a special troop that lay across two ships still does."""
    single_load = head_count(ships) > 1 and all(ship.convoy and ship.convoy.copies == 1 for ship in ships)
    return single_load and any(places(turn, [(stack, 1)]) > 1 for stack in cargo)


def board_strays(turn: Turn) -> None:
    """A position written by hand may list cargo at sea without its convoy: it boards its owner's empty ships."""
    for zone, stacks in turn.forces.by_zone.items():
        if turn.board.terrains.get(zone) in WATER:
            loose = [stack for stack in stacks if not stack.convoy and not _swims(stack)]
            for owner in sorted({stack.unit.owner for stack in loose if not _is_ship(stack)}):
                ships, cargo = _ships_and_cargo(turn, [stack for stack in loose if stack.unit.owner == owner])
                _stow_by_name(turn, ships, [stack for stack in cargo if places(turn, [(stack, 1)])])


def _stow_by_name(turn: Turn, ships: list[Stack], cargo: list[Stack]) -> None:
    """Only namesakes can sail in one order, so only namesakes may be bound together."""
    for ship in ships:
        room, taken = ship.unit.transport * ship.unit.count, []
        for stack in list(cargo):
            if count := min(stack.unit.count, room // places(turn, [(stack, 1)])):
                taken.append(turn.forces.split(stack, count))
                room -= places(turn, [(stack, count)])
        cargo = [stack for stack in cargo if stack not in taken]
        stow(turn, [ship], taken)


def _swims(stack: Stack) -> bool:
    program = stack.unit.ability and stack.unit.ability.program
    return bool(program and any(effect.kind == "cross" for effect in program.effects))


def _is_ship(stack: Stack) -> bool:
    return stack.unit.kind in VEHICLES


def _ships_and_cargo(turn: Turn, stacks: list[Stack]) -> tuple[list[Stack], list[Stack]]:
    """The bulkiest cargo first, which binds the fewest ships."""
    stacks = sorted(stacks, key=lambda stack: (-places(turn, [(stack, 1)]), stack.unit.name))
    return [stack for stack in stacks if _is_ship(stack)], [stack for stack in stacks if not _is_ship(stack)]
