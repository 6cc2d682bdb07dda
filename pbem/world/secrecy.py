"""Which units of a position are hidden, and the position that is left for those who may not see them."""

from collections.abc import Iterable
from dataclasses import replace

from pbem.world.position import Position
from pbem.world.units import VEHICLES, Unit, merged

# Marks among a unit's hindrances: it is hidden by its own ability, or by that of its vehicle.
MARKS = ("hidden", "hidden_cargo")


def is_hidden(unit: Unit) -> bool:
    return any(found.kind in MARKS for found in unit.hindrances)


def is_hidden_cargo(unit: Unit) -> bool:
    return any(found.kind == "hidden_cargo" for found in unit.hindrances)


def can_hide(unit: Unit, *targets: str) -> bool:
    """Itself ("self") or its "cargo"; with no targets, either."""
    program = unit.ability.program if unit.ability and unit.ability.state == "approved" else None
    effects = program.effects if program else ()
    return any(effect.kind == "secret" and (not targets or effect.target in targets) for effect in effects)


def secret_names(*groups: Iterable[Unit]) -> dict[str, set[str]]:
    """For each player that keeps secrets, the names of its units that are hidden or can hide something."""
    names: dict[str, set[str]] = {}
    for units in groups:
        for unit in units:
            if (unit.ability or unit.hindrances) and (is_hidden(unit) or can_hide(unit)):
                names.setdefault(unit.owner, set()).add(unit.name)
    return names


def position_seen_by(position: Position, viewer: str | None) -> Position:
    """None is the public. With nothing to hide, it is the same object."""
    keepers = secret_names(position.units).keys() - {viewer}
    if not keepers:
        return position
    shown = [unit for unit in position.units if unit.owner not in keepers or not is_hidden(unit)]
    laden = {(unit.owner, unit.convoy) for unit in shown if unit.convoy and unit.kind not in VEHICLES}
    units = [
        _from_outside(unit, (unit.owner, unit.convoy) in laden) if unit.owner in keepers else unit for unit in shown
    ]
    return replace(position, units=merged(units))


def _from_outside(unit: Unit, seems_laden: bool) -> Unit:
    """A vehicle with hidden cargo must look like an empty one: no convoy, and no use of its ability on record."""
    if unit.ability and can_hide(unit, "cargo"):
        unit = replace(unit, ability=replace(unit.ability, uses=0, last_used=0, served=()))
    return unit if seems_laden else unit.in_convoy(None)
