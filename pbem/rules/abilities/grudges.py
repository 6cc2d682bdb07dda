"""What a state must remember of this turn, for abilities that it may not have built yet."""

from collections.abc import Iterator

from pbem.rules.state import Turn
from pbem.world.events import Battle, PactBroken
from pbem.world.position import Deed, Grudge
from pbem.world.zones import Zone, coordinates


def remember_deeds(turn: Turn) -> None:
    events = [event for event in turn.events if isinstance(event, Battle | PactBroken)]
    wrongs: dict[str, dict[tuple[str, Deed], int]] = {}
    taken: dict[str, set[Zone]] = {}
    for event in events:
        for victim, deed in _wrongs(event):
            wrongs.setdefault(victim, {})[event.player, deed] = turn.number
        if isinstance(event, Battle) and event.taken:
            taken.setdefault(event.player, set()).add(event.zone)
    for player in turn.players.values():
        player.just_taken = tuple(sorted(taken.get(player.name, ()), key=coordinates))
        if player.name in wrongs:
            latest = {(grudge.player, grudge.deed): grudge.turn for grudge in player.grudges} | wrongs[player.name]
            player.grudges = tuple(Grudge(*key, latest[key]) for key in sorted(latest))


def _wrongs(event: Battle | PactBroken) -> Iterator[tuple[str, Deed]]:
    if isinstance(event, Battle):
        yield from ((name, "attack") for name in event.against)
        yield from ((loss.player, "land") for loss in event.taken)
    else:
        yield event.other, "alliance" if event.pact == "alliance" else "truce"
