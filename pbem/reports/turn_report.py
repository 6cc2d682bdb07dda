"""The reports of a closed turn. What all of them share is drawn and written once."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from pbem.reports.changes import position_changes
from pbem.reports.compose import write_document, write_mail
from pbem.reports.facts import Correction, GameFacts, Rendered, TurnRecord
from pbem.reports.maps import WorldMap
from pbem.reports.secrecy import correction_seen_by, record_seen_by, secrets_in
from pbem.reports.sentences import Sentences
from pbem.reports.views.happenings import Happenings
from pbem.reports.views.icons import Icons
from pbem.reports.views.survey import Survey
from pbem.reports.views.world import Room, World
from pbem.turn.parts import PlayerTurn
from pbem.world.secrecy import secret_names


class TurnReports:
    """Players share the public edition. One that keeps secrets has its own, and the referee's hides nothing."""

    def __init__(
        self, game: GameFacts, record: TurnRecord, deadline: datetime | None, correction: Correction | None = None
    ) -> None:
        self._game, self._record, self._deadline, self._correction = game, record, deadline, correction
        rulings = (*record.rulings, *(correction.rulings if correction else ()))
        self._keepers = {*secrets_in(record), *(ruling.player for ruling in rulings if ruling.secret_names)}
        self._keepers.update(secret_names(correction.earlier.units) if correction else ())

    def for_player(self, name: str, state: PlayerTurn | None = None) -> Rendered:
        """`state` is where the player's orders stood at the deadline."""
        return (self._seen_by(name) if name in self._keepers else self._public).for_player(name, state)

    def for_referee(self, attention: Sequence[str] = ()) -> Rendered:
        whole = _Edition(self._game, self._record, self._deadline, self._correction) if self._keepers else self._public
        return whole.for_referee(attention)

    @cached_property
    def _public(self) -> "_Edition":
        return self._seen_by(None)

    def _seen_by(self, viewer: str | None) -> "_Edition":
        correction = correction_seen_by(self._correction, viewer) if self._correction else None
        return _Edition(self._game, record_seen_by(self._record, viewer), self._deadline, correction)


class _Edition:
    def __init__(
        self, game: GameFacts, record: TurnRecord, deadline: datetime | None, correction: Correction | None
    ) -> None:
        self._game = game
        self._record = record
        self._events = Happenings(record.events)
        self._wrote = {message.player for message in record.messages}
        self._survey = Survey(record.after, game.ruleset)
        self._map = WorldMap(record.after, game.ruleset, record.events)
        ending = self._events.one("game_ended")
        public = {"world": World(record, self._survey, Room()), "ending": ending, "say": Sentences(game)}
        self._shared: dict[str, Any] = {
            "turn": record.before.turn,
            "position": record.after,
            "deadline": deadline,
            "correction": correction,
            "changes": position_changes(correction.earlier, record.after) if correction else {},
            "ending": ending,
            "map": self._map,
            "world": write_document(game, "mails/report/world.j2", **public),
            "final_standings": ending and write_document(game, "mails/report/standings.j2", **public),
        }

    def for_player(self, name: str, state: PlayerTurn | None) -> Rendered:
        return write_mail(
            self._game,
            "mails/report.j2",
            **self._shared,
            player=name,
            before=self._record.before.players[name],
            realm=self._survey.realm(name),
            states=len(self._survey.standings),
            events=self._events.of(name),
            say=Sentences(self._game, name),
            silent=name not in self._wrote,
            left_out=[*state.questions, *state.slips] if state else [],
            icon_of=Icons(self._game),
        )

    def for_referee(self, attention: Sequence[str]) -> Rendered:
        return write_mail(
            self._game,
            "mails/report_referee.j2",
            **self._shared,
            attention=attention,
            events=self._events,
            silent=[player.name for player in self._record.before.living() if player.name not in self._wrote],
            indebted=[player for player in self._survey.standings if player.debt_turns],
            say=Sentences(self._game),
        )
