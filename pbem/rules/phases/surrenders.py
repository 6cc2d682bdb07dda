"""Accepted surrenders take effect, unless debt, the referee or another surrender stands in the way."""

from collections import Counter
from dataclasses import replace

from pbem.rules.abilities.abductions import bequeath_abducted
from pbem.rules.forces import whole
from pbem.rules.phases.pacts import last_turn_of
from pbem.rules.state import Turn
from pbem.world.adjustments import ApproveSurrender
from pbem.world.events import ProposalEnded, Surrendered, SurrenderWaiting
from pbem.world.position import Player, Proposal
from pbem.world.zones import coordinates


def play_surrenders(turn: Turn) -> None:
    ready = _ready(turn)
    givers = Counter(proposal.proposer for proposal in ready)
    receivers = {proposal.receiver for proposal in ready}
    for proposal in ready:
        if givers[proposal.proposer] > 1 or proposal.proposer in receivers or proposal.receiver in givers:
            turn.events.append(ProposalEnded("surrender", proposal.proposer, proposal.receiver, "overlap"))
        else:
            _hand_over(turn, turn.players[proposal.proposer], proposal.receiver)


def _ready(turn: Turn) -> list[Proposal]:
    """Takes off the table those that would take effect."""
    approved = {ruling.player for ruling in turn.rulings(ApproveSurrender)}
    ready = []
    for key, proposal in sorted(turn.proposals.items()):
        pact, giver, receiver = key
        if pact != "surrender" or not (turn.is_playing(giver) and turn.is_playing(receiver)):
            continue
        if giver in approved:
            proposal = turn.proposals[key] = replace(proposal, approved=True)
        if not proposal.accepted:
            continue
        if turn.players[giver].in_debt:
            del turn.proposals[key]
            turn.events.append(ProposalEnded(*key, "in_debt"))
        elif proposal.approved or not turn.ruleset.options.surrender_needs_referee:
            ready.append(turn.proposals.pop(key))
        elif last_turn_of(turn, proposal) > turn.number:
            turn.events.append(SurrenderWaiting(giver, receiver, last_turn_of(turn, proposal)))
    return ready


def _hand_over(turn: Turn, giver: Player, receiver: str) -> None:
    shares = tuple((zone, giver.zones[zone]) for zone in sorted(giver.zones, key=coordinates))
    for zone, share in shares:
        turn.pass_share(zone, giver.name, receiver, share)
    units = turn.forces.hand_over(whole(turn.forces.owned_by(giver.name)), receiver)
    bequeath_abducted(turn, giver.name, receiver)
    turn.events.append(Surrendered(giver.name, receiver, shares, units, giver.money))
    giver.money = 0
    turn.put_out(giver, "surrendered")
