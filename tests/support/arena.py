"""A small field on which to play the same turns with and without an ability.

Ada holds D-4, C-4 and D-3. Bruno holds E-4 (north of D-4), D-5 (east), D-6 and C-3. A-4 and B-4 are sea, C-4 is coast,
C-5 is desert, D-4 is all of Litania.
Each state has its capital far away. The units named "Eroi" bear the ability.
"""

from dataclasses import dataclass, field, replace

from pbem.reader.abilities import read_by_grammar
from pbem.rules.abilities.verdicts import approved
from pbem.rules.engine import resolve_turn
from pbem.world.abilities import Ability, Condition, Program
from pbem.world.board import Board, Terrain
from pbem.world.events import AbilityActed, Battle
from pbem.world.files import default_ruleset
from pbem.world.orders import Cargo, Move
from pbem.world.position import Player, Position, Treaty
from pbem.world.position_format import position_from_json, position_to_json
from pbem.world.units import Kind, Unit, merged

RULES = default_ruleset()
TERRAIN = {"A-4": Terrain.SEA, "B-4": Terrain.SEA, "C-4": Terrain.COAST, "C-5": Terrain.DESERT}
LANDS = {"Ada": ("I-1", "D-4", "C-4", "D-3"), "Bruno": ("I-9", "E-4", "D-5", "D-6", "C-3"), "Cleo": ("A-9",)}


def heroes(count=2, zone="D-4", kind=Kind.TROOP, **factors):
    return Unit("Ada", kind, "Eroi", zone, count, **(factors or {"attack": 2, "move": 1}))


def foes(count=2, zone="D-5", kind=Kind.TROOP, name="Orchi", **factors):
    return Unit("Bruno", kind, name, zone, count, **(factors or {"attack": 2, "move": 1}))


def own(kind, zone="D-4", count=1, name="Amici", **factors):
    return Unit("Ada", kind, name, zone, count, **factors)


def advance(to="D-5", unit="Eroi", carrying=None, count=None):
    return {"Ada": [Move(unit, to, count, cargo=(Cargo(carrying),) if carrying else ())]}


def invade(to="D-4", unit="Orchi", carrying=None):
    return {"Bruno": advance(to, unit, carrying)["Ada"]}


def gift(*parts):
    """An approved ability, from its conditions and effects."""
    conditions = tuple(part for part in parts if isinstance(part, Condition))
    return Ability("prova", "approved", Program(conditions, tuple(part for part in parts if part not in conditions)))


def together(*turns):
    """Several players' orders, or several lists of one player's, as one turn."""
    return {name: [order for orders in turns for order in orders.get(name, ())] for name in LANDS}


@dataclass
class Arena:
    units: list
    turns: list = field(default_factory=lambda: [{}])
    number: int = 1
    money: int = 1000
    lands: dict = field(default_factory=dict)  # shares that replace a zone's usual holder
    terrain: dict = field(default_factory=dict)
    allied: bool = False  # Ada and Cleo
    debtor: str = ""
    regions: dict = field(default_factory=lambda: {"Litania": ("D-4",)})
    seed: str = "arena"
    rulings: list = field(default_factory=list)  # of the first turn

    def position(self):
        holders = {zone: {name: 100} for name, zones in LANDS.items() for zone in zones} | self.lands
        players = {
            name: Player(
                name, self.money if name == "Ada" else 1000, 5, {z: h[name] for z, h in holders.items() if name in h}
            )
            for name in LANDS
        }
        if self.debtor:
            players[self.debtor].money = -100
        capitals = [Unit(name, Kind.CITY, f"{name}poli", zones[0], capital=True) for name, zones in LANDS.items()]
        treaties = [Treaty("alliance", ("Ada", "Cleo"))] if self.allied else []
        return Position(
            self.number,
            Board(9, 9, TERRAIN | self.terrain, self.regions),
            players,
            capitals + self.units,
            treaties,
        )

    def ability(self, text):
        kind = next(unit.kind for unit in self.units if unit.name == "Eroi")
        reading = read_by_grammar(text, kind, self.position(), "Eroi")  # a scenario needs no precedent
        assert reading, f"not playable: {text}"
        return approved(text, reading.program)

    def play(self, ability=None):
        """`ability` is one, or its text. Each turn's position goes through its JSON form, as in a real game."""
        ability = self.ability(ability) if isinstance(ability, str) else ability
        position, events = self.position(), []
        position.units = [replace(u, ability=ability) if u.name == "Eroi" else u for u in position.units]
        for index, orders in enumerate(self.turns):
            position, new = resolve_turn(position, orders, RULES, self.seed, () if index else self.rulings)
            position = position_from_json(position_to_json(position))
            events += new
        return Outcome(position, events)


@dataclass
class Outcome:
    position: Position
    events: list

    @property
    def ending(self):
        """All that a player could win or lose, the ability itself aside."""
        return self.position.players, merged(replace(unit, ability=None) for unit in self.position.units)

    @property
    def acts(self):
        return [(event.effect, event.amount) for event in self.events if isinstance(event, AbilityActed)]

    @property
    def sums(self):
        return [(event.attack, event.defense) for event in self.events if isinstance(event, Battle)]

    def count(self, name="Eroi", zone=None):
        return sum(unit.count for unit in self.position.units if unit.name == name and zone in (None, unit.zone))

    def share(self, zone="D-5", player="Ada"):
        return self.position.players[player].zones.get(zone, 0)

    def money(self, player="Ada"):
        return self.position.players[player].money
