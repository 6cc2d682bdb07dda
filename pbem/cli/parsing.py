"""The work of `pbem parse`: a file's reading, as JSON or marked up for a person."""

import re
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from pbem.errors import PbemError
from pbem.mail.incoming import Incoming, parse_mail
from pbem.reader.commands import read_commands
from pbem.reader.read import MAX_CHARACTERS, read_message
from pbem.reports.wording import note_text, order_text, question_text
from pbem.settings.files import read_bytes
from pbem.settings.text import decode_text, fold, printable
from pbem.world.commands import Command, Commands, Request
from pbem.world.orders import order_to_json
from pbem.world.position import Position
from pbem.world.reading import Reading, Span
from pbem.world.ruleset import Ruleset
from pbem.world.secrecy import position_seen_by

_LABELS = {
    "order": ("order", "green"),
    "unclear": ("question", "bold yellow"),
    "referee": ("for the referee", "cyan"),
    "negated": ("negated", "magenta"),
    "conditional": ("a condition", "magenta"),
    "past": ("in the past", "magenta"),
    "later": ("for later", "magenta"),
    "other": ("someone else's", "magenta"),
}
_HEADER_BLOCK = re.compile(rb"(?:From [^\n]*\n)?(?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+\r?\n")
_SENDER = re.compile(rb"^From:[^\n]*@", re.IGNORECASE | re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # in text copied from a terminal


@dataclass(frozen=True, slots=True)
class Parsed:
    file: Path
    mail: Incoming  # for plain text, one that holds only that
    said: Commands
    reading: Reading

    def to_json(self) -> dict[str, Any]:
        reading, mail = self.reading, self.mail
        return {
            "file": str(self.file),
            "orders": [_as_stated(order_to_json(order)) for order in reading.orders],
            "questions": [question_text(question) for question in reading.questions],
            "forwarded_from": mail.forward.sender if mail.forward else None,
            "passes": reading.passes,
            "notes": [note_text(note) for note in reading.notes],
            "for_referee": reading.for_referee,
            "commands": self._commands(),
            "automatic": mail.automatic,
            "refused": mail.refusal,
            "unreadable": mail.unreadable,
            "spans": [asdict(span) | {"text": self.said.rest[span.start : span.end]} for span in reading.spans],
        }

    def show(self) -> None:
        from rich.console import Console
        from rich.padding import Padding
        from rich.text import Text

        console = Console()

        def indented(text: Text) -> None:
            """A pipe gets whole lines, for grep."""
            if console.is_terminal:
                console.print(Padding(text, (0, 0, 0, 2), expand=False))
            else:
                print("\n".join(f"  {line}".rstrip() for line in text.plain.split("\n")))

        console.print(Text(printable(self._title()), "bold underline"), soft_wrap=True)
        if marked := self._marked():
            indented(Text.assemble(*((printable(piece), style) for piece, style in marked)))
        for title, lines in self._sections().items():
            if lines:
                console.print(Text(f"\n{title}", "bold"))
            for line in lines:
                indented(Text(printable(line)))
        console.print()

    def _title(self) -> str:
        mail = self.mail
        if mail.forward:
            return f"{self.file} (forwarded from {mail.forward.sender or mail.forward.sender_name or 'somebody'})"
        if mail.automatic or mail.refusal:
            why = mail.refusal.replace("_", " ") if mail.refusal else "automatic mail"
            return f"{self.file} (not read: {why})"
        return str(self.file)

    def _sections(self) -> dict[str, list[str]]:
        reading = self.reading
        return {
            "Orders": [f"{number}. {order_text(order)}" for number, order in enumerate(reading.orders, 1)] or ["none"],
            "Questions": [f"- {question_text(question)}" for question in reading.questions],
            "Passes": list(reading.passes),
            "Notes": [note_text(note) for note in reading.notes],
            "For the referee": list(reading.for_referee),
            "Commands": self._commands(),
            "Attachments that could not be read": list(self.mail.unreadable),
        }

    def _commands(self) -> list[str]:
        return ["trial"] * self.said.trial + [_command_name(command) for command in self.said.commands]

    def _marked(self) -> list[tuple[str, str]]:
        """The text in pieces, each with its style. The brackets keep the marks readable without colour."""
        text, at = self.said.rest, 0
        if not text.strip() or len(text) > MAX_CHARACTERS:
            return []
        pieces = []
        for span in self.reading.spans:
            if span.role in _LABELS:
                style = _LABELS[span.role][1]
                pieces += [(text[at : span.start], "dim"), (f"⟦{_label(span)}: ", f"{style} italic")]
                pieces.append((text[span.start : span.end] + "⟧", style))
                at = span.end
        return [*pieces, (text[at:].rstrip(), "dim")]


def find_player(name: str, position: Position) -> str:
    found = name if name in position.players else next((p for p in position.players if fold(p) == fold(name)), None)
    if found is None:
        raise PbemError(f"the position has no player {name!r}. Its players are: {', '.join(position.players)}.")
    return found


def parse_file(file: Path, position: Position, player: str, ruleset: Ruleset) -> Parsed:
    raw = read_bytes(file)
    is_mail = file.suffix.lower() == ".eml" or _has_mail_headers(raw)
    mail = parse_mail(raw) if is_mail else Incoming(text=_COLOUR_CODE.sub("", decode_text(raw)))
    text, subject = (mail.forward.text, "") if mail.forward else (mail.text, mail.subject)
    players = list(position.players.values())
    said = Commands((), text) if len(text) > MAX_CHARACTERS else read_commands(subject, text, players, True)
    pictures = [(name, f"attachment:{sha256(data).hexdigest()}") for name, data in mail.pictures]
    known = position_seen_by(position, player)
    return Parsed(file, mail, said, read_message(said.rest, known, player, ruleset, pictures=pictures))


def _has_mail_headers(raw: bytes) -> bool:
    """Orders may be a form of "Nome: ..." lines too, but have no sender."""
    block = _HEADER_BLOCK.match(raw)
    return bool(block and _SENDER.search(block[0]))


def _command_name(command: Command) -> str:
    return command.what if isinstance(command, Request) else re.sub(r"\B(?=[A-Z])", "_", type(command).__name__).lower()


def _as_stated(order: dict[str, Any]) -> dict[str, Any]:
    """`image` is a link in the text. A picture that came with the mail has a key of its own."""
    image = order.get("image") or ""
    return order | {"image": None, "attached_image": image} if image.startswith("attachment:") else order


def _label(span: Span) -> str:
    return " ".join([_LABELS[span.role][0], ", ".join(str(index + 1) for index in span.orders)]).strip()
