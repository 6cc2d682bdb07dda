"""A turn: position and orders in, position and events out. Nothing given is changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pbem.rules.abilities.abductions import return_abducted
from pbem.rules.abilities.drawbacks import pay_drawbacks
from pbem.rules.abilities.encounters import play_encounters
from pbem.rules.abilities.memory import remember_turn
from pbem.rules.abilities.secrets import hide_newcomers, keep_secrets
from pbem.rules.abilities.verdicts import play_verdicts
from pbem.rules.convoys import board_strays
from pbem.rules.phases.accounts import remove_bankrupt, settle_accounts
from pbem.rules.phases.bases import flood_craters, punish_base_attacks
from pbem.rules.phases.battles import fight_battles
from pbem.rules.phases.cdc import settle_cdc
from pbem.rules.phases.claims import claim_unowned_land
from pbem.rules.phases.ending import end_game
from pbem.rules.phases.grants import play_grants
from pbem.rules.phases.movement import move_and_fire
from pbem.rules.phases.pacts import end_pacts, make_pacts
from pbem.rules.phases.production import produce
from pbem.rules.phases.retreats import go_back, remove_conquered
from pbem.rules.phases.scrapping import scrap
from pbem.rules.phases.second_wave import push_on
from pbem.rules.phases.surrenders import play_surrenders
from pbem.rules.state import Turn
from pbem.world.adjustments import Adjustment, KnownFaults
from pbem.world.events import Accounts, CdcOverspent, Event, OrderFailed, PlayerOut
from pbem.world.orders import Order
from pbem.world.position import Position
from pbem.world.ruleset import Ruleset

PHASES: tuple[Callable[[Turn], None], ...] = (
    board_strays,
    play_grants,
    play_verdicts,
    make_pacts,
    play_surrenders,
    scrap,
    produce,
    move_and_fire,
    punish_base_attacks,
    play_encounters,
    fight_battles,
    claim_unowned_land,
    go_back,
    push_on,
    remove_conquered,
    keep_secrets,
    settle_accounts,
    remove_bankrupt,
    settle_cdc,
    pay_drawbacks,
    return_abducted,
    hide_newcomers,
    remember_turn,
    end_pacts,
    flood_craters,
    end_game,
)


class TurnResult(NamedTuple):
    position: Position
    events: tuple[Event, ...]


def resolve_turn(
    position: Position,
    orders: Mapping[str, Sequence[Order]],
    ruleset: Ruleset,
    seed: str,
    adjustments: Sequence[Adjustment] = (),
) -> TurnResult:
    """Once the game is over, a turn changes nothing."""
    if position.winners is not None:
        return TurnResult(position, ())
    turn = Turn(position, orders, ruleset, seed, adjustments)
    for phase in PHASES:
        phase(turn)
    return TurnResult(turn.position(position.turn + 1), tuple(turn.events))


def apply_grants(position: Position, adjustments: Sequence[Adjustment], ruleset: Ruleset) -> TurnResult:
    """The open turn's position as the referee's grants leave it. `resolve_turn` takes the one without them."""
    if position.winners is not None or not adjustments:
        return TurnResult(position, ())
    turn = Turn(position, {}, ruleset, "", adjustments)
    board_strays(turn)
    play_grants(turn)
    play_verdicts(turn)
    return TurnResult(turn.position(position.turn), tuple(turn.events))


def known_faults(events: Iterable[Event]) -> list[KnownFaults]:
    """The infractions of each player that began this turn, to hold it to those when the turn is run again."""
    faulty: dict[str, list[Order]] = {}
    overspent: dict[str, int] = {}
    for event in events:
        if isinstance(event, Accounts | PlayerOut):
            faulty.setdefault(event.player, [])
        elif isinstance(event, OrderFailed) and event.infraction:
            faulty.setdefault(event.player, []).append(event.order)
        elif isinstance(event, CdcOverspent):
            overspent[event.player] = event.excess
    return [KnownFaults(name, tuple(faulty[name]), overspent.get(name, 0)) for name in sorted(faulty)]
