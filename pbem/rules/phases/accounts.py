"""Yields, upkeep, the BUM's fee, and bankruptcy."""

from pbem.rules.abilities.economy import play_economy
from pbem.rules.abilities.offspring import bring_awaited
from pbem.rules.prices import total, upkeep_lines, yield_lines
from pbem.rules.share_out import share_out
from pbem.rules.state import Turn
from pbem.world.events import Accounts
from pbem.world.position import Player


def settle_accounts(turn: Turn) -> None:
    for player in turn.living():
        settle_account(turn, player)


def settle_account(turn: Turn, player: Player) -> None:
    units = [stack.unit for stack in turn.forces.owned_by(player.name)]
    yields, upkeep = yield_lines(units, turn.ruleset), upkeep_lines(units, turn.ruleset)
    opening = player.money
    player.money += total(yields) - total(upkeep)
    plain = player.money
    if turn.forces.has_abilities:
        play_economy(turn, player, upkeep)
    if turn.awaited:
        bring_awaited(turn, player)
    extra = player.money - plain
    paid = player.fee if player.money >= player.fee else 0
    player.money -= paid
    player.fee -= paid
    player.debt_turns = player.debt_turns + 1 if player.in_debt else 0
    turn.events.append(
        Accounts(player.name, opening, yields, upkeep, paid, player.money, player.fee, player.debt_turns, extra)
    )


def remove_bankrupt(turn: Turn) -> None:
    living = turn.living()
    bankrupt = [player for player in living if player.debt_turns >= turn.ruleset.bum.turns_in_debt]
    has_won = len(living) == 1 < len(turn.players)
    if bankrupt and not has_won:
        share_out(turn, bankrupt, "bankrupt")
