"""Reading a message in the light of what its player knows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbem.reader.read import read_message
from pbem.rules.forces import name_key
from pbem.turn.parts import PlayerTurn
from pbem.world.adjustments import AbilityVerdict, Adjustment
from pbem.world.orders import Order, Pact, Produce
from pbem.world.position import Position, Proposal
from pbem.world.reading import Draft, Reading
from pbem.world.ruleset import Ruleset


def read_in_turn(
    number: int,
    text: str,
    position: Position,
    player: str,
    ruleset: Ruleset,
    state: PlayerTurn,
    pictures: Sequence[tuple[str, str]] = (),
    rulings: Sequence[Adjustment] = (),
) -> Reading:
    """Questions carry their message's number, so that no answer can land on another message's question."""
    draft = _with_verdicts(state.draft, player, rulings)
    reading = read_message(text, position, player, ruleset, draft, pictures)
    if reading.questions and (richer := _with_surrendered_units(position, player, (*state.pacts, *reading.orders))):
        again = read_message(text, richer, player, ruleset, draft, pictures)
        reading = again if len(again.questions) < len(reading.questions) else reading
    return replace(reading, questions=tuple(replace(q, id=f"{number}.{q.id}") for q in reading.questions))


def _with_verdicts(draft: Draft, player: str, rulings: Sequence[Adjustment]) -> Draft:
    """No position shows yet the abilities approved for units of this turn. The latest verdict on each counts."""
    verdicts = [ruling for ruling in rulings if isinstance(ruling, AbilityVerdict) and ruling.player == player]
    latest = {
        order.name: verdict
        for order in (*draft.settled, *draft.orders)
        if isinstance(order, Produce) and order.ability
        for verdict in verdicts
        if name_key(verdict.unit) == name_key(order.name)
        and (verdict.asked is None or name_key(verdict.asked) == name_key(order.ability))
    }
    approved = tuple((name, v.program) for name, v in latest.items() if v.verdict == "approve" and v.program)
    return replace(draft, approved=approved)


def _with_surrendered_units(position: Position, player: str, orders: Sequence[Order]) -> Position | None:
    """A surrender takes effect before any order, so whoever accepts one may command its units at once."""
    offered = {p.proposer for p in position.proposals if (p.pact, p.receiver) == ("surrender", player)}
    givers = {name for name in offered if Pact("accept", "surrender", name) in orders}
    units = [replace(unit, owner=player, capital=False) if unit.owner in givers else unit for unit in position.units]
    return replace(position, units=units) if givers else None


def with_proposals(position: Position, player: str, delivered: Mapping[str, Sequence[Pact]]) -> Position:
    """The public position, and the proposals that were delivered to the player in this turn."""
    received = [
        Proposal(pact.pact, proposer, player, position.turn, pact.turns)
        for proposer, pacts in sorted(delivered.items())
        for pact in pacts
        if pact.act == "propose" and pact.other == player and pact.pact != "ultimatum"
    ]
    return replace(position, proposals=[*position.proposals, *received]) if received else position
