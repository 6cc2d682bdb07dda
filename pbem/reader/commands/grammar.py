"""The grammar of players' commands, built when it is first used."""

import re
from functools import cache

from pbem.settings.phrases import Grammar

COMMANDS = (
    "confirm",
    "undo",
    "not_me",
    "keyword",
    "request",
    "leave",
    "new_address",
    "resend",
    "more_time",
    "trial",
    "sign_up",
)
GRAMMAR = Grammar("dates", "talk", "commands", starts=["contest", "letter", "label", "directive"], padded=COMMANDS)
ZONE = re.compile(r"\b[A-Za-z]{1,2}-?[0-9]{1,3}\b")  # a text with one may hold orders


@cache
def key_words() -> list[str]:
    """The words that a typo is mended to."""
    return GRAMMAR.words_of("CONFIRM", "UNDO", "TOPIC", "REPORT", "CONTEST", "LETTER", "JOIN", "TRIAL", "EXTENSION")
