"""Writing every page of the site. Turns are taken one at a time, so a long game needs little memory."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import astuple
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import font_source_sans_pro

from pbem.reports.bbcode import render_bbcode
from pbem.reports.compose import write_document
from pbem.reports.environment import with_templates
from pbem.reports.facts import GameFacts, TurnRecord
from pbem.reports.maps.scene import Scene
from pbem.reports.maps.window import windows_on
from pbem.reports.privacy import made_public
from pbem.reports.secrecy import record_seen_by
from pbem.reports.site.catalogue import Catalogue
from pbem.reports.site.charts import Chart, line_chart
from pbem.reports.site.folder import publish
from pbem.reports.site.history import History
from pbem.reports.site.turns import TurnPage
from pbem.world.position import Position
from pbem.world.secrecy import position_seen_by

_FONT_FILES = {
    "SourceSansPro-Regular.otf": "caratteri.otf",
    "SourceSansPro-Bold.otf": "caratteri-neretto.otf",
    "LICENSE.txt": "caratteri-licenza.txt",
}
_STATE_MAP = (18, 14)
_ONE_ZONE, _FEW_CIRULLI = 100, 50  # the finest steps of the charts' scales


def write_site(game: GameFacts, start: Position, records: Iterable[TurnRecord], folder: Path) -> None:
    """The site is drafted elsewhere, so a failure leaves `folder` as it was."""
    public = (record_seen_by(record, None) for record in records)
    with tempfile.TemporaryDirectory(prefix="chronicle-") as draft:
        _Chronicle(game, position_seen_by(start, None), Path(draft)).write(public)
        publish(Path(draft), folder)


class _Chronicle:
    def __init__(self, game: GameFacts, start: Position, draft: Path) -> None:
        self._game, self._start, self._draft = game, start, draft
        self._catalogue = Catalogue(game)
        self._history = History(start)

    def write(self, records: Iterable[TurnRecord]) -> None:
        for record, following in pairwise(chain([None], records, [None])):
            page = TurnPage(self._game, record.after if record else self._start, record)
            self._write_turn(page, is_last=following is None)
        self._write_states(page)
        self._render("guide.html.j2", "guida.html", guide=write_document(self._game, "guide/guide.j2"))
        self._write_shared_files(page)

    def _write_turn(self, page: TurnPage, *, is_last: bool) -> None:
        if page.record:
            self._history.add(page)
        name = f"turno-{page.turn}.html"
        self._render(
            "turn.html.j2",
            name,
            page=page,
            zones=page.zones(self._catalogue),
            bbcode=render_bbcode(self._game, page.record) if page.record else None,
            first=self._history.turns[0],
            is_last=is_last,
        )
        if is_last:
            shutil.copyfile(self._draft / name, self._draft / "index.html")

    def _write_states(self, page: TurnPage) -> None:
        shared = {"page": page, "careers": self._history.careers, "first": self._history.turns[0]}
        self._render("states.html.j2", "stati.html", charts=self._charts(page, page.position.players), **shared)
        for name, banner in page.map.banners.items():
            self._render(
                "state.html.j2",
                f"stato-{banner.number}.html",
                banner=banner,
                realm=page.survey.realm(name),
                scenes=[Scene(page.map, window, name) for window in windows_on(page.map, name, *_STATE_MAP)],
                charts=self._charts(page, [name]),
                entry=self._catalogue.entry,
                **shared,
            )

    def _charts(self, page: TurnPage, players: Iterable[str]) -> dict[str, Chart]:
        careers = {page.map.banners[name]: self._history.careers[name] for name in players}
        turns = self._history.turns
        return {
            "land": line_chart({banner: career.land for banner, career in careers.items()}, turns, _ONE_ZONE),
            "money": line_chart({banner: career.money for banner, career in careers.items()}, turns, _FEW_CIRULLI),
        }

    def _write_shared_files(self, page: TurnPage) -> None:
        data = {
            "last": page.turn,
            "states": {b.number: (made_public(b.player), b.tag, b.colour) for b in page.map.banners.values()},
            "units": [astuple(entry) for entry in self._catalogue.entries],
        }
        (self._draft / "dati.js").write_text(f"const GAME = {json.dumps(data, separators=(',', ':'))};\n", "ascii")
        self._render("chronicle.css", "cronaca.css")
        self._render("chronicle.js", "cronaca.js")
        for name, png in self._catalogue.pictures.items():
            (self._draft / name).write_bytes(png)
        for source, name in _FONT_FILES.items():
            shutil.copyfile(Path(font_source_sans_pro.font_directory) / source, self._draft / name)

    def _render(self, template: str, name: str, **data: Any) -> None:
        text = with_templates(
            self._game.templates, lambda env: env.get_template(f"site/{template}").render(game=self._game, **data)
        )
        (self._draft / name).write_text(made_public(text), "utf-8")
