"""One battle: the two sums, and what follows from them."""

from typing import Literal

from pbem.rules.abilities.casualties import spare, strike
from pbem.rules.abilities.memory import note_battle
from pbem.rules.abilities.powers import record
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.spoils import aftermath, kept, land_held, more_land, scorched
from pbem.rules.abilities.sums import Side, adjust_sums
from pbem.rules.forces import Picks, Stack, head_count, whole
from pbem.rules.losses import defenders_lost, first_captured, first_lost
from pbem.rules.prices import percent_up
from pbem.rules.state import Assault, Turn
from pbem.rules.strength import attack_of, defending_players, defense_of
from pbem.world.adjustments import SetLosses
from pbem.world.events import Battle, Force, Taken
from pbem.world.units import FIGHTERS, STRUCTURES, Unit
from pbem.world.zones import Zone

_MIRRORED: dict[str, Literal["won", "tied", "lost"]] = {"won": "lost", "tied": "tied", "lost": "won"}


class Clash:
    """The two sides, as the zone stands now. Making one changes nothing."""

    def __init__(self, turn: Turn, zone: Zone, player: str, assault: Assault) -> None:
        self.turn, self.zone, self.player = turn, zone, player
        self.holders = turn.hostile_holders(zone, player)
        against = defending_players(self.holders, turn.allies, player)
        here = turn.forces.by_zone.get(zone, [])
        self.invaders = [s for s in here if s.unit.owner == player and s.unit.kind not in STRUCTURES and assault.enters]
        if turn.turned_back or turn.delayed:
            self.invaders = [stack for stack in self.invaders if stack not in (*turn.turned_back, *turn.delayed)]
        if turn.second_wave:
            self.invaders = [stack for stack in self.invaders if stack.pushed]
        self.fire_alone = not self.invaders
        attackers = self.invaders + assault.shots
        defenders = [stack for stack in here if stack.unit.owner in against and stack not in turn.fled]
        self.attack = Side(
            attackers,
            [_force(stack, attack_of(stack.unit)) for stack in attackers],
            Scene("attack", zone, attackers, defenders, sorted(self.holders)),
        )
        self.defense = Side(
            defenders,
            [_force(stack, defense_of(stack.unit, turn.ruleset)) for stack in defenders],
            Scene("defend", zone, defenders, attackers, (player,)),
        )
        self.has_abilities = turn.forces.has_abilities
        if self.has_abilities:
            adjust_sums(turn, self.attack, self.defense)


def _force(stack: Stack, each: int) -> Force:
    return Force(stack.unit, each, each * stack.unit.count, stack.source is not None, stack.came_from)


def fight(clash: Clash) -> None:
    turn, attack, defense = clash.turn, clash.attack.total, clash.defense.total
    outcome: Literal["won", "tied", "lost"] = "won" if attack > defense else "lost" if attack < defense else "tied"
    held = sum(clash.holders.values())
    share = max(0, min(held, (attack - defense) * turn.ruleset.battle.share_per_point))
    conquers = share > 0 and not clash.fire_alone
    if clash.has_abilities:
        share = _set_the_scene(clash, outcome, share, held, conquers=conquers)
    helpers = {stack.unit.owner for stack in clash.defense.stacks} - clash.holders.keys()
    ruled = _ruled_losses(clash) if conquers else None
    fallen = _defender_losses(clash, share, held) if share else []
    lost = _invader_losses(clash, outcome, defense, ruled)
    if clash.has_abilities:
        lost, fallen = _adjust_losses(clash, lost, fallen, losses_ruled=ruled is not None)
    if not share and not clash.fire_alone:
        turn.repelled.append((clash.zone, clash.player))
    taken = _take_land(clash, share, held) if conquers else ()
    own_losses, losses = turn.forces.destroy(lost, in_battle=True), turn.forces.destroy(fallen, in_battle=True)
    captures = _captures(clash, share, held) if conquers else []
    if clash.has_abilities and (spared := kept(turn, clash.defense, captures)):
        captures = [pick for pick in captures if pick not in spared]
    if clash.has_abilities and (burnt := scorched(turn, clash.defense, captures)):
        captures = [(stack, left) for stack, count in captures if (left := count - dict(burnt).get(stack, 0)) > 0]
        losses += turn.forces.destroy(burnt)
    clash.defense.scene.ceded = ceded = [turn.forces.split(stack, count) for stack, count in captures]
    captured = turn.forces.hand_over(whole(ceded), clash.player) if ceded else ()
    if clash.has_abilities:
        _close_the_scene(clash, own_losses, losses)
    battle = Battle(
        zone=clash.zone,
        player=clash.player,
        fire_alone=clash.fire_alone,
        attackers=clash.attack.all_lines,
        defenders=clash.defense.all_lines,
        attack=attack,
        defense=defense,
        outcome=outcome,
        against=(*sorted(clash.holders), *sorted(helpers)),
        held=held,
        share=share,
        taken=taken,
        attacker_losses=own_losses,
        defender_losses=losses,
        captured=captured,
        losses_by_referee=ruled is not None,
    )
    turn.events.append(battle)


def _defender_losses(clash: Clash, share: int, held: int) -> Picks:
    by_owner: dict[str, list[Stack]] = {}
    for stack in clash.defense.stacks:
        if stack.unit.kind not in STRUCTURES:
            by_owner.setdefault(stack.unit.owner, []).append(stack)
    ruleset = clash.turn.ruleset
    return [pick for _, stacks in sorted(by_owner.items()) for pick in defenders_lost(stacks, share, held, ruleset)]


def _invader_losses(clash: Clash, outcome: str, defense: int, ruled: int | None) -> Picks:
    ruleset = clash.turn.ruleset
    if outcome == "won":
        fighters = [stack for stack in clash.invaders if stack.unit.kind in FIGHTERS]
        usual = head_count(fighters) * ruleset.battle.winner_losses_percent // 100 if defense else 0
        return first_lost(fighters, usual if ruled is None else ruled, ruleset)
    count = percent_up(head_count(clash.invaders), ruleset.battle.loser_losses_percent) if outcome == "lost" else 0
    return first_lost(clash.invaders, count, ruleset)


def _ruled_losses(clash: Clash) -> int | None:
    rulings = [r for r in clash.turn.rulings(SetLosses) if (r.player, r.zone) == (clash.player, clash.zone)]
    return rulings[-1].count if rulings else None


def _set_the_scene(
    clash: Clash, outcome: Literal["won", "tied", "lost"], share: int, held: int, *, conquers: bool
) -> int:
    """Tells the abilities how the battle went. Returns the share, as they leave it."""
    turn, sides = clash.turn, (clash.attack, clash.defense)
    clash.attack.scene.outcome, clash.defense.scene.outcome = outcome, _MIRRORED[outcome]
    if conquers:
        clash.attack.scene.land = "part"
        share += more_land(turn, clash.attack, held - share)
        share -= land_held(turn, clash.defense, share)
        clash.attack.scene.land = clash.defense.scene.land = "whole" if share == held else "part"
    for side in sides:
        for use in side.used:
            record(turn, use, clash.zone)
        note_battle(turn, side, clash.player)
    return share


def _close_the_scene(clash: Clash, invaders_lost: tuple[Unit, ...], defenders_lost: tuple[Unit, ...]) -> None:
    sides = ((clash.attack, clash.defense, invaders_lost), (clash.defense, clash.attack, defenders_lost))
    for side, enemy, lost in sides:
        side.scene.fallen += map(Stack, lost)
        enemy.scene.slain += map(Stack, lost)
    for side, enemy, _ in sides:
        aftermath(clash.turn, side, enemy)


def _adjust_losses(clash: Clash, lost: Picks, fallen: Picks, *, losses_ruled: bool) -> tuple[Picks, Picks]:
    """The two sides' losses as abilities leave them. Losses that the referee has set stand."""
    turn, attack, defense = clash.turn, clash.attack, clash.defense
    fallen = spare(turn, defense, fallen)
    lost = lost if losses_ruled else spare(turn, attack, lost)
    more_lost = [] if losses_ruled else strike(turn, defense, fallen, attack, lost)
    return lost + more_lost, fallen + strike(turn, attack, lost, defense, fallen)


def _take_land(clash: Clash, share: int, held: int) -> tuple[Taken, ...]:
    taken = []
    for name in sorted(clash.holders) if share == held else clash.turn.ranked(clash.holders, "holders", clash.zone):
        taken.append(Taken(name, min(share, clash.holders[name])))
        clash.turn.pass_share(clash.zone, name, clash.player, taken[-1].share)
        if not (share := share - taken[-1].share):
            break
    return tuple(taken)


def _captures(clash: Clash, share: int, held: int) -> Picks:
    turn, picks = clash.turn, []
    for name in sorted(clash.holders):
        structures = turn.structures(clash.zone, name)
        if name in turn.holders[clash.zone]:
            picks += first_captured(structures, head_count(structures) * share // held, turn.ruleset)
        else:
            picks += whole(structures)
    return picks
