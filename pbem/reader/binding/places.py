"""Which zones a clause's places are: towns, capitals, "lì", compass steps."""

from dataclasses import dataclass

from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group, Phrase, Place
from pbem.world.board import Terrain
from pbem.world.units import STRUCTURES
from pbem.world.zones import Zone

_NOT_PLACES = ("WITH", "TOGETHER", "ABOARD", "PLUS", "CALLED", "TYPE")
_IN_PASSING = ("WITHOUT", "BESIDE")  # "invece di F-7", "vicino a G-6": named, but not meant


@dataclass(slots=True, eq=False)
class Stop:
    phrase: Phrase
    place: Place
    zones: list[Zone]  # none if it is too vague, several if it is ambiguous

    @property
    def zone(self) -> Zone | None:
        return self.zones[0] if len(self.zones) == 1 else None


def stops(clause: Clause, scene: Scene, here: Zone | None = None, *, hostile: bool = False) -> list[Stop]:
    """`here` is where compass steps start. With `hostile`, a bare "la capitale" is somebody else's."""
    found = []
    for before, phrase in zip([Phrase(), *clause.phrases], clause.phrases, strict=False):
        place = as_place(phrase, scene)
        if place is None:
            continue
        if before.is_mark("NOT", "NONE"):
            phrase.used = before.used = True
        elif place.way in _IN_PASSING:
            phrase.used = True
        else:
            found.append(Stop(phrase, place, zones_of(place, scene, here, hostile)))
    return found


def note_place(stop: Stop, scene: Scene) -> None:
    if stop.zone and stop.place.form != "zone":
        scene.note("place", stop.phrase, stop.zone)


def as_place(phrase: Phrase, scene: Scene) -> Place | None:
    if isinstance(phrase, Place):
        return phrase
    if not isinstance(phrase, Group) or phrase.way in _NOT_PLACES or (phrase.used and phrase.way is None):
        return None
    forces = scene.forces
    if phrase.head in ("TOWN", "FOREIGN"):
        return Place(way=phrase.way, form="named", names=phrase.names)
    if phrase.head == "UNIT" and phrase.way and any(forces.kind_of(name) in STRUCTURES for name in phrase.names):
        return Place(way=phrase.way, form="named", names=phrase.names)
    if phrase.head == "KIND" and phrase.kind == "city" and phrase.has("THIS") and phrase.way in ("ON", "AGAINST"):
        return Place(way=phrase.way, form="same")
    own_site = phrase.head == "KIND" and phrase.kind in ("port", "airport", "city") and phrase.owner is None
    if (
        own_site
        and phrase.way in ("IN", "TO", "FROM", "OF")
        and phrase.definite
        and not phrase.count
        and not phrase.used
    ):
        names = [name for name in forces.names() if forces.kind_of(name) == phrase.kind]
        fresh = [name for name in names if forces.builds_of(name)]
        return Place(way=phrase.way, form="named", names=tuple(fresh[-1:] or names))
    return None


def zones_of(place: Place, scene: Scene, here: Zone | None, hostile: bool) -> list[Zone]:
    units, board = scene.position.units, scene.position.board
    if place.form == "zone":
        return [place.zone or ""]
    if place.form == "named":
        own = scene.forces.zones_of(*place.names)
        return own or list(dict.fromkeys(unit.zone for unit in units if unit.name in place.names))
    if place.form == "capital":
        mine = place.mine or (place.player is None and not hostile)
        owners = [scene.player] if mine else [o] if (o := place.player or scene.last_player) else scene.rivals()
        return [unit.zone for unit in units if unit.capital and unit.owner in owners]
    if place.form == "base":
        return [zone for zone, terrain in board.terrains.items() if terrain is Terrain.BASE]
    if place.form == "same":
        return [scene.last_zone] if scene.last_zone else []
    if place.form == "bearing":
        starts = zones_of(place.anchor, scene, here, False) if place.anchor else [here] if here else []
        return [
            zone for start in starts if (zone := board.shifted(start, *place.steps, wrap=scene.ruleset.options.wrap))
        ]
    return []
