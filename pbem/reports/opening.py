"""The first mail of a game: it teaches the game, and replying to it is how a player gives its first orders."""

from datetime import datetime
from typing import Any

from pbem.reports.compose import write_mail
from pbem.reports.facts import GameFacts, Rendered
from pbem.reports.maps import WorldMap
from pbem.reports.views.icons import Icons
from pbem.reports.views.samples import samples_for
from pbem.reports.views.survey import Survey
from pbem.world.position import Position
from pbem.world.secrecy import position_seen_by, secret_names


class OpeningMails:
    def __init__(self, game: GameFacts, position: Position, deadline: datetime | None) -> None:
        self._game, self._position, self._deadline = game, position, deadline
        self._keepers = secret_names(position.units)
        self._public = self._edition(position_seen_by(position, None))

    def for_player(self, name: str) -> Rendered:
        survey, shared = (
            self._edition(position_seen_by(self._position, name)) if name in self._keepers else self._public
        )
        realm = survey.realm(name)
        return write_mail(
            self._game,
            "mails/opening.j2",
            **shared,
            player=name,
            realm=realm,
            samples=samples_for(realm, survey, self._game.ruleset),
            icon_of=Icons(self._game),
        )

    def for_referee(self) -> Rendered:
        _, shared = self._edition(self._position) if self._keepers else self._public
        return write_mail(self._game, "mails/opening_referee.j2", **shared)

    def _edition(self, position: Position) -> tuple[Survey, dict[str, Any]]:
        ruleset = self._game.ruleset
        shared = {"position": position, "deadline": self._deadline, "map": WorldMap(position, ruleset)}
        return Survey(position, ruleset), shared
