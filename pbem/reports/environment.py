"""The Jinja environment over templates/, and plain sentences out of its macros."""

import logging
import re
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import Environment, FunctionLoader, StrictUndefined, nodes, pass_context, select_autoescape
from jinja2.loaders import split_template_path
from jinja2.runtime import Macro

from pbem.reports.compiled import CompiledTemplates
from pbem.reports.layout import marks
from pbem.settings.files import read_text
from pbem.settings.resources import resource_dir
from pbem.world.abilities import ANY_RANGE, NO_KINDS

T = TypeVar("T")
log = logging.getLogger(__name__)
_ITALIAN = "italian.j2"
_UNBREAKABLE = re.compile(
    r"""(\b[A-Z]{1,2}-\d{1,3}\b
    |\b\w{1,14}\ ×\d{1,4}\b
    |\(attacco\ \d+\ contro\ difesa\ \d+\)
    |\b(?:attacco|difesa|movimento|gittata|trasporto)\ \d+\b)""",
    re.VERBOSE,
)


@cache
def environment(overrides: Path | None = None) -> Environment:
    """Templates named *.html.j2 and *.svg.j2 escape what they print; all the others write plain text."""
    folders = [overrides, resource_dir("templates")] if overrides else [resource_dir("templates")]
    env = Environment(
        loader=FunctionLoader(partial(_source, folders)),
        undefined=StrictUndefined,
        autoescape=select_autoescape(("html.j2", "svg.j2", "html", "svg")),
        extensions=["jinja2.ext.do"],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters.update(
        bold=_at_run_time(marks.bold),
        faint=_at_run_time(marks.faint),
        detail=_at_run_time(marks.detail),
        map_call=lambda items, function: [function(item) for item in items],
        link=_at_run_time(marks.link),
        line=marks.one_line,
        shortened=shortened,
        upper_first=lambda text: text[:1].upper() + text[1:],
        split_at_unbreakable=_UNBREAKABLE.split,
        trim_end=str.rstrip,
        class_name=lambda value: type(value).__name__,
    )
    env.globals.update(Mark=marks.Mark, pieces=marks.pieces, ANY_RANGE=ANY_RANGE, NO_KINDS=NO_KINDS)
    env.tests["web_address"] = marks.is_web_address
    _add_italian(env)
    if not overrides:
        filters = (Path(__file__), Path(marks.__file__), resource_dir("templates") / _ITALIAN)
        env.bytecode_cache = CompiledTemplates(*map(read_text, filters))
    return env


def _at_run_time(mark: Callable[..., str]) -> Callable[..., str]:
    """Jinja would mark a constant as it compiles, and a compiled template outlives this process's fence."""
    return pass_context(lambda _context, *args: mark(*args))


def _source(folders: list[Path], name: str) -> tuple[str, str, None] | None:
    """Read as any file that a user saves, in whatever encoding."""
    paths = (folder.joinpath(*split_template_path(name)) for folder in folders)
    return next(((read_text(path), str(path), None) for path in paths if path.is_file()), None)


def _add_italian(env: Environment) -> None:
    """Make each macro of italian.j2 a filter and a function. They use each other, so their names go in first."""
    assert env.loader
    source, _, _ = env.loader.get_source(env, _ITALIAN)
    for node in env.parse(source).find_all(nodes.Macro):
        env.filters[node.name] = env.globals[node.name] = partial(_line, env, _ITALIAN, node.name)


def _line(env: Environment, template: str, name: str, /, *args: Any, **named: Any) -> str:
    macro: Macro = getattr(env.get_template(template).module, name)
    return marks.one_line(macro(*args, **named))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def with_templates(overrides: Path | None, write: Callable[[Environment], T]) -> T:
    """A mistake in a game's own templates must not hold up its mail, so the shipped ones stand in."""
    if overrides:
        try:
            return write(environment(overrides))
        except Exception as error:  # a template can raise anything
            log.warning("%s: %s. The shipped templates were used instead. Mend it.", _place(error, overrides), error)
    return write(environment())


def _place(error: Exception, overrides: Path) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if overrides in Path(frame.filename).parents]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(overrides)


def macro_text(template: str, name: str, /, *args: Any, overrides: Path | None = None, **named: Any) -> str:
    """What a macro writes, as one line of plain text."""
    return with_templates(overrides, lambda env: marks.unmarked(_line(env, template, name, *args, **named)))
