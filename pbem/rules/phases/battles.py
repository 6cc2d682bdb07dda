"""Who invades each zone, and in which order."""

from pbem.rules.abilities.casualties import ambush
from pbem.rules.abilities.standoffs import delay, flee, turn_back
from pbem.rules.abilities.supporters import pledgers, pledges
from pbem.rules.battle import Clash, fight
from pbem.rules.state import Assault, Turn
from pbem.world.events import NoBattle, PactBroken
from pbem.world.units import STRUCTURES
from pbem.world.zones import Zone, coordinates


def fight_battles(turn: Turn) -> None:
    """One zone's battles change nothing in another's, so each is settled on its own."""
    _add_standing_invaders(turn)
    settle_zones(turn, turn.assaults)
    for zone, shot in list(turn.ricochets):  # fire sent back falls last, and is not sent back again
        clash = _clash(turn, zone, shot.unit.owner, Assault(shots=[shot]))
        if clash.holders:
            fight(clash)


def settle_zones(turn: Turn, wave: dict[Zone, dict[str, Assault]]) -> None:
    _take_pledges(turn, wave)
    for zone in sorted(wave, key=coordinates):
        assaults = {}
        for name, assault in sorted(wave[zone].items()):
            if not turn.is_playing(name):
                continue
            if turn.hostile_holders(zone, name):
                assaults[name] = assault
                _break_truces(turn, zone, name, assault)
            elif assault.shots:
                turn.events.append(NoBattle(zone, name, "no_enemy", fire_alone=True))
        if assaults:
            _settle_zone(turn, zone, assaults)
    turn.pledges.clear()


def _take_pledges(turn: Turn, wave: dict[Zone, dict[str, Assault]]) -> None:
    """Before any battle, so that the fate of a supporter's own zone changes nothing."""
    for zone in sorted(wave, key=coordinates) if pledgers(turn) else ():
        for name, assault in sorted(wave[zone].items()):
            if turn.hostile_holders(zone, name):
                turn.pledges[zone, name] = pledges(turn, Clash(turn, zone, name, assault).defense.scene)


def _clash(turn: Turn, zone: Zone, name: str, assault: Assault) -> Clash:
    """Once the units that are jammed stand apart from their namesakes that are not."""
    while True:
        clash = Clash(turn, zone, name, assault)
        if not (picks := clash.attack.jammed_in_part or clash.defense.jammed_in_part):
            return clash
        stack, count = picks[0]
        if stack.source:
            assault.shots.append(stack.part(stack.unit.count - count))
            stack.unit = stack.unit.placed(stack.unit.zone, count)
        else:
            turn.forces.set_apart(stack, stack.unit.count - count)


def _add_standing_invaders(turn: Turn) -> None:
    for zone, stacks in turn.forces.by_zone.items():
        if holders := turn.holders.get(zone):
            for stack in stacks:
                if stack.unit.owner not in holders and stack.unit.kind not in STRUCTURES:
                    turn.assaults[zone].setdefault(stack.unit.owner, Assault()).enters = True


def _break_truces(turn: Turn, zone: Zone, name: str, assault: Assault) -> None:
    for holder in sorted(turn.hostile_holders(zone, name)):
        truce = turn.treaty("truce", name, holder)
        if truce:
            turn.broken.add(truce)
            turn.events.append(PactBroken("truce", name, holder, "invasion" if assault.enters else "fire", zone))


def _settle_zone(turn: Turn, zone: Zone, assaults: dict[str, Assault]) -> None:
    order = list(assaults)
    if len(order) > 1:
        attacks = {name: _clash(turn, zone, name, assault).attack.total for name, assault in assaults.items()}
        order = list(turn.ranked(attacks, "invaders", zone))
    for name in order:
        clash = _clash(turn, zone, name, assaults[name])
        if clash.has_abilities and clash.holders and turn_back(turn, clash.attack, clash.defense, assaults[name]):
            clash = _clash(turn, zone, name, assaults[name])
            if not clash.attack.stacks:
                continue
        if clash.has_abilities and clash.holders and delay(turn, clash.attack, clash.defense):
            clash = _clash(turn, zone, name, assaults[name])
            if not clash.attack.stacks:
                continue
        if clash.has_abilities and clash.holders and flee(turn, clash.defense):
            clash = _clash(turn, zone, name, assaults[name])
        if clash.has_abilities and clash.holders and ambush(turn, clash.attack, clash.defense):
            clash = _clash(turn, zone, name, assaults[name])
        if not clash.holders:
            turn.events.append(NoBattle(zone, name, "no_enemy", clash.fire_alone))
        elif clash.fire_alone and not assaults[name].shots:
            turn.events.append(NoBattle(zone, name, "no_units"))
        else:
            fight(clash)
    for name in order:
        if turn.holders[zone].get(name) == 100 and zone not in turn.unrewarded:
            turn.conquests[name].append(zone)
