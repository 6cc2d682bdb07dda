"""The writer's units: those of the position, of the turn's earlier messages, and of this message so far."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from pbem.reader.binding.plans import Doubt, Plan
from pbem.reader.syntax.phrases import Group
from pbem.world.abilities import Program
from pbem.world.orders import Produce
from pbem.world.position import Position
from pbem.world.reading import Draft
from pbem.world.units import FACTORS, STRUCTURES, VEHICLES, Kind
from pbem.world.zones import Zone

REMEMBERED = 40  # plans; older ones are no longer completed or corrected


class Stack(NamedTuple):
    kind: str | None
    zone: Zone | None
    size: int
    factors: dict[str, int]


@dataclass(slots=True, eq=False)
class Ref:
    """Some of the player's units, as a phrase or a pronoun points at them."""

    name: str | None
    count: int | None = None
    origin: Zone | None = None
    group: Group | None = None  # None if only implied
    doubt: Doubt | None = None

    @property
    def way(self) -> str | None:
        return self.group.way if self.group else None

    @property
    def start(self) -> int:
        return self.group.start if self.group else 0

    def implied(self) -> "Ref":
        return Ref(self.name, self.count, self.origin, doubt=self.doubt)


class Forces:
    def __init__(self, position: Position, player: str, draft: Draft) -> None:
        self._standing: dict[str, list[Stack]] = defaultdict(list)
        self._built: dict[str, list[Plan]] = defaultdict(list)
        for unit in position.units_of(player):
            self._standing[unit.name].append(Stack(unit.kind, unit.zone, unit.count, _factors(unit)))
        for order in (*draft.settled, *draft.orders):
            if isinstance(order, Produce):
                self._standing[order.name].append(Stack(order.kind, order.zone, order.count, _factors(order)))
        away = (due.unit for due in position.abducted_of(player))
        self.abducted = {unit.name: Stack(unit.kind, None, unit.count, _factors(unit)) for unit in away}
        programs = [(unit.name, unit.ability.program) for unit in position.units_of(player) if unit.ability]
        self._snipers = {name: reach for name, p in (*programs, *draft.approved) if (reach := _sniping_range(p))}
        self._drafted = {(o.name, o.zone, o.count) for o in draft.orders if isinstance(o, Produce)}

    def christen(self, plan: Plan, name: str) -> None:
        plan.name = name
        if plan not in self._built[name][-REMEMBERED:]:
            self._built[name].append(plan)

    def builds_of(self, name: str | None) -> list[Plan]:
        plans = self._built.get(name or "", [])[-REMEMBERED:]
        return [plan for plan in plans if plan.name == name and not plan.dropped]

    def standing(self, name: str | None) -> list[Stack]:
        """Before this message."""
        return self._standing.get(name or "", [])

    def as_weapons(self, name: str) -> list[Stack]:
        """Troops that can fire, as the weapons that they then stand for. Empty for any other units."""
        like = {"move": 0, "range": self._snipers.get(name, 0)}
        return [Stack(Kind.WEAPON, s.zone, s.size, s.factors | like) for s in self.standing(name) if like["range"]]

    def stacks(self, name: str | None) -> list[Stack]:
        builds = [plan for plan in self.builds_of(name) if plan.firm or not (plan.gaps or plan.dormant)]
        if not builds:
            return self.standing(name)
        news = [
            Stack(
                plan.kind,
                plan.zone,
                plan.count or 1,
                {f: n if isinstance(n, int) else 1 for f, n in plan.factors.items()},
            )
            for plan in builds
        ]
        restated = {(stack.zone, stack.size) for stack in news if (name, stack.zone, stack.size) in self._drafted}
        return [stack for stack in self.standing(name) if (stack.zone, stack.size) not in restated] + news

    def names(self) -> list[str]:
        known = dict.fromkeys([*self._standing, *list(self._built)[-REMEMBERED:]])
        return [name for name in known if self.stacks(name)]

    def names_in(self, group: Group) -> list[str]:
        return [name for name in group.names if self.stacks(name)]

    def kind_of(self, name: str | None) -> str | None:
        return next((stack.kind for stack in self.stacks(name) if stack.kind), None)

    def zones_of(self, *names: str | None) -> list[Zone]:
        return list(dict.fromkeys(stack.zone for name in names for stack in self.stacks(name) if stack.zone))

    def size_of(self, ref: Ref) -> int:
        return sum(stack.size for stack in self.stacks(ref.name) if ref.origin in (None, stack.zone))

    def together(self, one: Ref, other: Ref) -> bool:
        return not set(self.zones_of(one.name)).isdisjoint(self.zones_of(other.name))

    def is_vehicle(self, ref: Ref) -> bool:
        return self.kind_of(ref.name) in {*VEHICLES, "vehicle"}

    def is_weapon(self, ref: Ref) -> bool:
        return self.kind_of(ref.name) == Kind.WEAPON

    def can_fire(self, ref: Ref) -> bool:
        """A troop that can does so only when it is told to in so many words: "attacco" is still an invasion."""
        return self.is_weapon(ref) or ref.name in self._snipers

    def is_structure(self, ref: Ref) -> bool:
        return self.kind_of(ref.name) in STRUCTURES

    def is_cargo(self, ref: Ref) -> bool:
        return not self.is_vehicle(ref) and not self.is_structure(ref)

    def can_move(self, ref: Ref) -> bool:
        stacks = self.stacks(ref.name)
        return any(s.kind == Kind.SPECIAL_TROOP or s.factors.get("move") or s.factors.get("*") for s in stacks)


def _sniping_range(program: Program | None) -> int:
    return max((effect.amount for effect in program.effects if effect.kind == "snipe"), default=0) if program else 0


def _factors(unit: object) -> dict[str, int]:
    return {name: getattr(unit, name) or 0 for name in FACTORS}
