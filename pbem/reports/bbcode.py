"""A turn's public report, to paste into a forum."""

from pbem.reports.compose import write_document
from pbem.reports.facts import GameFacts, TurnRecord
from pbem.reports.layout.bbcode import as_bbcode
from pbem.reports.maps import WorldMap
from pbem.reports.privacy import made_public
from pbem.reports.secrecy import record_seen_by
from pbem.reports.sentences import Sentences
from pbem.reports.views.happenings import Happenings
from pbem.reports.views.survey import Survey
from pbem.reports.views.world import Room, World

_ROOM_OF_A_POST = Room(lines=100, standings=100, prose=30_000)


def render_bbcode(game: GameFacts, record: TurnRecord) -> str:
    record = record_seen_by(record, None)
    document = write_document(
        game,
        "forum.j2",
        turn=record.before.turn,
        ending=Happenings(record.events).one("game_ended"),
        drawing=WorldMap(record.after, game.ruleset, record.events).text(),
        world=World(record, Survey(record.after, game.ruleset), _ROOM_OF_A_POST),
        say=Sentences(game),
    )
    return made_public(as_bbcode(document.blocks)) + "\n"
