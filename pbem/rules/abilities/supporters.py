"""Who may add to the defence of a zone from outside it."""

from dataclasses import replace

from pbem.rules.abilities.powers import Use, program_of, uses
from pbem.rules.abilities.scene import Scene
from pbem.rules.forces import Stack
from pbem.rules.paths import distance, neighbours
from pbem.rules.state import Turn
from pbem.rules.strength import defending_players
from pbem.world.abilities import Effect
from pbem.world.zones import Zone, coordinates


def idle_neighbours(turn: Turn, scene: Scene) -> list[Stack]:
    """The defenders' units in the zones next door that nobody attacks."""
    quiet = [zone for zone in neighbours(turn, scene.zone) if not _is_attacked(turn, zone)]
    friends = _friends(turn, scene)
    return [
        s for zone in quiet for s in turn.forces.by_zone.get(zone, ()) if s.unit.owner in friends and not s.is_cargo
    ]


def support_on_offer(turn: Turn, scene: Scene, near: list[Stack]) -> list[Use]:
    pledged = turn.pledges.get((scene.zone, scene.opponents[0]))
    plain = [use for use in uses(turn, scene, near, "support") if not _is_pledged(use.effect)]
    return plain + (pledges(turn, scene) if pledged is None else pledged)


def pledgers(turn: Turn) -> list[Stack]:
    programs = ((stack, program_of(stack.unit)) for stack in turn.forces.with_abilities())
    return [stack for stack, program in programs if program and any(map(_is_pledged, program.effects))]


def pledges(turn: Turn, scene: Scene) -> list[Use]:
    """Help from afar, or from a zone under attack. Like a shot, it counts even if its unit is lost meanwhile."""
    friends = _friends(turn, scene)
    able = [s for s in pledgers(turn) if s.unit.owner in friends and not s.is_cargo and not _invades(turn, s)]
    able.sort(key=lambda stack: (coordinates(stack.unit.zone), repr(stack.unit)))
    offers = []
    for use in uses(turn, scene, able, "support"):
        unit, values = use.stack.unit, use.effect.values
        is_in_reach = 0 < distance(turn, unit.zone, scene.zone) <= (unit.range if "in_range" in values else 1)
        if _is_pledged(use.effect) and is_in_reach and ("anyhow" in values or not _is_attacked(turn, unit.zone)):
            offers.append(replace(use, stack=use.stack.shot()))
    return offers


def _is_pledged(effect: Effect) -> bool:
    return effect.kind == "support" and not {"anyhow", "in_range"}.isdisjoint(effect.values)


def _friends(turn: Turn, scene: Scene) -> set[str]:
    invader = scene.opponents[0]
    return defending_players(turn.hostile_holders(scene.zone, invader), turn.allies, invader)


def _is_attacked(turn: Turn, zone: Zone) -> bool:
    return any(turn.hostile_holders(zone, name) for name in turn.assaults.get(zone, ()))


def _invades(turn: Turn, stack: Stack) -> bool:
    zone, owner = stack.unit.zone, stack.unit.owner
    assault = turn.assaults.get(zone, {}).get(owner)
    return assault is not None and assault.enters and bool(turn.hostile_holders(zone, owner))
