"""Production, in the order written, and the loan that it may take."""

from dataclasses import dataclass

from pbem.rules.abilities.hindrances import is_shut
from pbem.rules.abilities.powers import Use, record
from pbem.rules.abilities.verdicts import play_verdicts
from pbem.rules.abilities.yards import cdc_waiver, give_discount, loan_relief, needs_no_yard, note_no_yard, note_waiver
from pbem.rules.designs import check_factors, design, is_banned, same_design
from pbem.rules.forces import Stack, name_key
from pbem.rules.prices import available_cdc, percent_up, price_lines
from pbem.rules.state import Refusal, Turn
from pbem.world.adjustments import ClearWeapon
from pbem.world.board import Terrain
from pbem.world.events import Cause, CdcOverspent, LoanTaken, NotBuilt, Produced
from pbem.world.orders import Incomplete, Produce
from pbem.world.position import Player
from pbem.world.units import STRUCTURES, Kind, Unit
from pbem.world.zones import Zone

_YARDS = {Kind.SEA_VEHICLE: Kind.PORT, Kind.AIR_VEHICLE: Kind.AIRPORT}


@dataclass(slots=True)
class _Job:
    order: Produce
    unit: Unit
    refusal: Refusal | None = None
    clash: bool = False


def produce(turn: Turn) -> None:
    for player, orders in turn.orders_of(Incomplete):
        for order in orders:
            turn.fail(player.name, order, Refusal("incomplete"))
    for player, wanted in turn.orders_of(Produce):
        debt = max(0, -player.money)
        _build_all(turn, player, _after_their_yards(turn, _plan(turn, player, wanted)))
        play_verdicts(turn, player.name)  # a refund lessens the loan
        if (loan := -player.money - debt) > 0:
            _borrow(turn, player, loan)


def _borrow(turn: Turn, player: Player, loan: int) -> None:
    fee = percent_up(loan, turn.ruleset.bum.fee_percent)
    relief = loan_relief(turn, player.name, loan, fee)
    fee -= relief.amount if relief else 0
    player.fee += fee
    turn.events.append(LoanTaken(player.name, loan, fee, player.fee))
    if relief:
        record(turn, relief, relief.stack.unit.zone)


def _plan(turn: Turn, player: Player, orders: list[Produce]) -> list[_Job]:
    jobs = []
    planned: dict[str, list[Unit]] = {}
    away = [due.unit for due in turn.start.abducted_of(player.name)]
    for order in orders:
        # The player could not know the names that a surrender has just brought.
        in_use = [stack.unit for stack in turn.forces.named(player.name, order.name) if not stack.inherited]
        in_use += [unit for unit in away if name_key(unit.name) == name_key(order.name)]
        in_use = in_use or planned.get(name_key(order.name), [])
        unit = design(player.name, order, turn.ruleset, next((u for u in in_use if u.kind is order.kind), None))
        job = _Job(order, unit, clash=bool(in_use) and not any(same_design(unit, other) for other in in_use))
        try:
            _check(turn, player, order, unit)
            planned.setdefault(name_key(order.name), [unit])
        except Refusal as refusal:
            job.refusal = refusal
        jobs.append(job)
    return jobs


def _check(turn: Turn, player: Player, order: Produce, unit: Unit) -> None:
    if order.count < 1:
        raise Refusal("bad_count", asked=order.count)
    if order.zone not in player.zones:
        raise Refusal("not_own_zone" if order.zone in turn.board else "off_map", zone=order.zone)
    if order.kind is Kind.PORT and turn.board.terrain(order.zone) is not Terrain.COAST:
        raise Refusal("not_coast", zone=order.zone)
    check_factors(order, turn.ruleset)
    if order.ability and order.kind in STRUCTURES:
        raise Refusal("structure_ability")
    if turn.ruleset.options.picture_required and not unit.image:
        raise Refusal("no_picture")
    if turn.forces.has_abilities and is_shut(turn, unit):
        raise Refusal("hindered", unit=unit.name)


def _missing_yard(turn: Turn, unit: Unit) -> Kind | None:
    yard = _YARDS.get(unit.kind)
    return None if not yard or any(stack.unit.kind is yard for stack in turn.forces.at(unit.zone, unit.owner)) else yard


def _lacks_yard(turn: Turn, unit: Unit) -> bool:
    yard = _missing_yard(turn, unit)
    return yard is not None and not needs_no_yard(turn, unit, yard)


def _after_their_yards(turn: Turn, jobs: list[_Job]) -> list[_Job]:
    """A vehicle written before its port or airport goes right after it; one that has none is refused."""
    yards: dict[tuple[Kind, Zone], int] = {}
    for index, job in enumerate(jobs):
        if not (job.refusal or job.clash):
            yards.setdefault((job.unit.kind, job.unit.zone), index)
    places = []
    for index, job in enumerate(jobs):
        place = (index, 0)
        if not job.refusal and _lacks_yard(turn, job.unit):
            yard = yards.get((_YARDS[job.unit.kind], job.unit.zone))
            if yard is None:
                cause: Cause = "no_port" if job.unit.kind is Kind.SEA_VEHICLE else "no_airport"
                job.refusal = Refusal(cause, zone=job.unit.zone)
            elif yard > index:
                place = (yard, 1)
        places.append(place)
    return [jobs[index] for index in sorted(range(len(jobs)), key=places.__getitem__)]


def _build_all(turn: Turn, player: Player, jobs: list[_Job]) -> None:
    cleared = {name_key(ruling.name) for ruling in turn.rulings(ClearWeapon) if ruling.player == player.name}
    available = left = available_cdc(player)
    asked = 0
    for job in jobs:
        order = job.order
        if job.clash:
            turn.events.append(NotBuilt(player.name, order, "name_clash", order.count))
        elif job.refusal:
            turn.fail(player.name, order, job.refusal)
        elif is_banned(order, turn.ruleset) and name_key(order.name) not in cleared:
            turn.events.append(NotBuilt(player.name, order, "banned", order.count))
        else:
            waiver = cdc_waiver(turn, job.unit) if turn.forces.has_abilities else None
            asked += (order.count - (waiver.amount if waiver else 0)) * turn.ruleset.units[order.kind].cdc
            left -= _build(turn, player, job, left, waiver)
    if asked > available:
        known = turn.known_faults.get(player.name)
        excess = turn.overspent[player.name] = min(asked - available, known.overspent if known else asked)
        turn.events.append(CdcOverspent(player.name, asked, available, excess))


def _build(turn: Turn, player: Player, job: _Job, cdc_left: int, waiver: Use | None) -> int:
    """As many as fit. Returns the CDC used."""
    order, cdc = job.order, turn.ruleset.units[job.order.kind].cdc
    no_yard = _lacks_yard(turn, job.unit)
    free = waiver.amount if waiver else 0
    count = 0 if no_yard else min(order.count, free + cdc_left // cdc)
    used = max(0, count - free) * cdc
    if count:
        unit = job.unit if count == order.count else job.unit.placed(order.zone, count)
        price = price_lines(unit, turn.ruleset)
        cost = count * sum(line.amount for line in price)
        player.money -= cost
        built = turn.forces.add(Stack(unit, new=True))
        turn.events.append(Produced(player.name, order, unit, price, cost, used, player.money))
        if waiver:
            note_waiver(turn, waiver, unit)
        if turn.forces.has_abilities:
            give_discount(turn, built)
        if yard := _missing_yard(turn, unit):
            note_no_yard(turn, unit, yard)
    if missing := order.count - count:
        event = NotBuilt(player.name, order, "yard_not_built" if no_yard else "no_cdc", missing, missing * cdc)
        turn.events.append(event)
    return used
