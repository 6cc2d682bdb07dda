"""The words that stand for a unit, a zone or a player. The network's claims are about these."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.reader.binding.places import as_place, zones_of
from pbem.reader.binding.references import covers
from pbem.reader.binding.scene import Scene
from pbem.reader.network.words import Word
from pbem.reader.syntax.phrases import Group, Place
from pbem.reader.tagging.roster import stem, stems_of
from pbem.settings.text import fold
from pbem.world.units import STRUCTURES

Mention = tuple[int, str]  # the word's index, and the name or zone
_SHORTEST_NICKNAME = 3


@dataclass(slots=True)
class Mentions:
    things: list[Mention] = field(default_factory=list)  # the player's units, and names that may be new ones'
    zones: list[Mention] = field(default_factory=list)
    players: list[Mention] = field(default_factory=list)

    def pairs(self) -> list[tuple[Mention, Mention]]:
        return [(thing, zone) for thing in self.things for zone in self.zones]


def mentions_in(words: list[Word], scene: Scene) -> Mentions:
    own = [name for name in scene.forces.names() if scene.forces.standing(name)]
    found = Mentions()
    for at, word in enumerate(words):
        found.things += [(at, name) for name in _things(word, own, scene)]
        found.players += [(at, name) for name in _players(word, scene)]
    if scene.quoted and scene.quoted.other:
        found.players.insert(0, (0, scene.quoted.other))
    homes = scene.forces.zones_of(*(name for _, name in found.things))
    for at, word in enumerate(words):
        found.zones += [(at, zone) for zone in dict.fromkeys(_zones(word, homes, scene))]
    return found


def _things(word: Word, own: list[str], scene: Scene) -> list[str]:
    group, forces = word.phrase, scene.forces
    mobile = [name for name in own if forces.kind_of(name) not in STRUCTURES]
    if isinstance(group, Group) and group.head in ("UNIT", "NAME", "TOWN"):
        return [name for name in group.names if word.ends_phrase and (group.head != "TOWN" or name in own)]
    if isinstance(group, Group) and group.head in ("KIND", "SORT") and word.ends_phrase:
        fitting = [name for name in mobile if covers(group.kind, forces.kind_of(name))]
        if len(fitting) == 1:
            return fitting
    if word.token.tag != "WORD" or group.is_group("FOREIGN", "PLAYER") or len(word.token.key) < 4:
        return []
    return [name for name in mobile if stem(word.token.key) in stems_of(name)]


def _players(word: Word, scene: Scene) -> list[str]:
    phrase, key = word.phrase, word.token.key
    if word.ends_phrase and isinstance(phrase, Group) and phrase.head == "PLAYER":
        return [name for name in phrase.names[:1] if name != scene.player]
    owner = phrase.owner if isinstance(phrase, Group) else phrase.player if isinstance(phrase, Place) else None
    if word.ends_phrase and owner and owner != scene.player:
        return [owner]
    if word.token.tag != "WORD" or word.entries or len(key) < _SHORTEST_NICKNAME or phrase.is_group("PLAYER", "UNIT"):
        return []
    return [name for name in scene.rivals() if fold(name).startswith(key[: max(len(key) - 1, _SHORTEST_NICKNAME)])]


def _zones(word: Word, homes: list[str], scene: Scene) -> Iterator[str]:
    place = as_place(word.phrase, scene) if word.ends_phrase else None
    if word.token.tag == "ZONE":
        yield word.token.value
    elif place and place.form != "same":
        for here in homes if place.form == "bearing" and not place.anchor else [None]:
            yield from zones_of(place, scene, here, hostile=False)
