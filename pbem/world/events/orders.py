"""What became of each order of a Production or an Attack."""

from typing import ClassVar, Literal

from pbem.world.events.rule import Rule
from pbem.world.orders import Fire, Move, Order, Produce, Scrap
from pbem.world.units import Factor, Unit
from pbem.world.values import value
from pbem.world.zones import Zone

# Beside each cause, the fields of OrderFailed that it fills.
Cause = Literal[
    "incomplete",  # no name or no zone
    "bad_count",  # asked: below 1
    "off_map",  # zone
    "not_own_zone",  # zone
    "not_coast",  # zone
    "no_port",  # zone
    "no_airport",  # zone
    "factor_too_high",  # factor, asked, allowed
    "factor_too_low",  # factor, asked, allowed
    "factor_foreign",  # factor, asked
    "structure_ability",
    "no_picture",
    "no_such_unit",  # unit
    "not_there",  # unit, zone (where the order says it is), found (where it is)
    "several_zones",  # unit, found
    "too_few",  # unit, zone, asked, allowed (how many there are)
    "already_acted",  # unit, zone, asked, allowed (how many are idle)
    "aboard",  # unit, zone: cargo at sea cannot move, fire or change ship
    "scrap_structure",  # unit
    "cannot_move",  # unit: a weapon, defence or structure, or no move points
    "hindered",  # unit: an ability keeps it from moving or attacking
    "too_far",  # unit, zone, asked (steps needed), allowed
    "bad_terrain",  # unit, zone: it cannot end there
    "no_path",  # unit, zone: terrain, a base or hostile land is in the way
    "bad_route",  # unit, zone: the zone of "passando per" that it cannot pass through
    "not_a_vehicle",  # unit: cargo was given to it
    "bad_cargo",  # unit: a vehicle or structure
    "too_much_cargo",  # asked, allowed (places)
    "ships_bound",  # unit: it would part ships that share a special troop
    "not_a_weapon",  # unit
    "cannot_snipe",  # unit: the ability that lets this troop fire does not act now
    "out_of_range",  # unit, zone, asked (steps), allowed
]


@value
class OrderFailed:
    """The order did nothing."""

    player: str
    order: Order
    cause: Cause
    unit: str | None = None  # the name at fault, which may be the cargo's
    zone: Zone | None = None
    factor: Factor | None = None
    asked: int | None = None
    allowed: int | None = None
    found: tuple[Zone, ...] = ()
    infraction: bool = True  # False where the player could not have known, as in a turn run again
    type: Literal["order_failed"] = "order_failed"

    @property
    def rule(self) -> Rule:
        if self.cause in ("aboard", "not_a_vehicle", "bad_cargo", "too_much_cargo", "ships_bound"):
            return Rule.TRANSPORT
        return {"move": Rule.MOVEMENT, "fire": Rule.FIRE, "scrap": Rule.SCRAPPING}.get(self.order.type, Rule.PRODUCTION)


@value
class Scrapped:
    player: str
    order: Scrap
    units: tuple[Unit, ...]
    sunk: tuple[Unit, ...] = ()  # cargo that went down with them
    type: Literal["scrapped"] = "scrapped"
    rule: ClassVar[Rule] = Rule.SCRAPPING


@value
class PriceLine:
    """One term of one unit's price: `points` paid points make `amount`."""

    item: Literal["base", "ability"] | Factor
    points: int
    amount: int


@value
class Produced:
    player: str
    order: Produce
    units: Unit  # its count is how many were built
    price: tuple[PriceLine, ...]  # of one unit
    cost: int  # of them all
    cdc: int  # used by them all
    balance: int  # after paying
    type: Literal["produced"] = "produced"
    rule: ClassVar[Rule] = Rule.PRODUCTION


@value
class NotBuilt:
    """Not in itself an infraction. "no_cdc" and "yard_not_built" add `cdc` to the CDC overspent."""

    player: str
    order: Produce
    cause: Literal["no_cdc", "yard_not_built", "banned", "name_clash"]
    count: int
    cdc: int = 0
    type: Literal["not_built"] = "not_built"
    rule: ClassVar[Rule] = Rule.PRODUCTION


@value
class CdcOverspent:
    player: str
    asked: int
    available: int
    excess: int  # what counts towards the penalty: asked - available, or less in a turn run again
    type: Literal["cdc_overspent"] = "cdc_overspent"
    rule: ClassVar[Rule] = Rule.PENALTY


@value
class Moved:
    player: str
    order: Move
    units: tuple[Unit, ...]  # as they stood at the start
    cargo: tuple[Unit, ...]  # that already aboard too
    path: tuple[Zone, ...]  # from start to end; one zone for an attack where they stand
    stays_aboard: bool = False
    against: tuple[str, ...] = ()  # the hostile holders of the last zone, when it moved
    type: Literal["moved"] = "moved"
    rule: ClassVar[Rule] = Rule.MOVEMENT


@value
class Fired:
    player: str
    order: Fire
    units: tuple[Unit, ...]
    origin: Zone
    distance: int  # 0: it attacks where it stands
    against: tuple[str, ...] = ()  # the hostile holders of the target, when it fired
    type: Literal["fired"] = "fired"
    rule: ClassVar[Rule] = Rule.FIRE
