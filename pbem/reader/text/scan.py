"""Cuts text into tokens: words, numbers, zones, quotations, pictures, punctuation. Markup and emoji fall away."""

import re
from functools import lru_cache

from pbem.reader.text.tokens import Token
from pbem.settings.text import fold

HUGE = 10**9  # stands for any longer number
_LETTER = r"(?:[^\W\d_ºª]|[\u0300-\u036f]|(?<=\w)[\u00ad\u200b-\u200d](?=\w))"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d"))
_HYPHEN = "[-\u2010-\u2015\u2212]"
_URL = r"(?:https?://|www\.)[^\s<>\[\]\"“”«»]{1,2000}"
_FILE = r"(?<![\w.-])[\w-]{1,80}\.(?:png|jpe?g|gif|webp|bmp)\b"
_NOT_WRITTEN_NOW = re.compile(
    r"""\[quote[^\]\n]{0,80}\](?:(?!\[quote).)*?\[/quote\]
    | \[s\](?:(?!\[s\]).)*?\[/s\] | ~~[^~\n]{1,500}~~
    | ^--[ ]?$.*""",
    re.IGNORECASE | re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_ROW_TO_COLUMN = rf"[ ]?{_HYPHEN}(?:[ ]|\r?\n(?=\d+(?![.)]\s+\w)))? | [._/] | [ ]trattino[ ]"
_PATTERNS = {
    "NEWLINE": r"\r\n|[\n\r\u2028\u2029]|\[\*\]",
    "SPACE": r"[ \u00a0\u200b\u202f\ufeff\u00ad]+",
    "PICTURE": rf"""\[img[^\]\n]{{0,30}}\]\s*(?P<img>[^\[\]\n]{{1,2000}}?)\s*\[/img\]
        | [\[<](?:fate\s+)?img\s+src\s*=\s*["“”']?(?P<src>[^"“”'\]>\n]{{1,2000}}+)["“”']?[^\]>\n]{{0,80}}[\]>]
        | \[url=["']?(?P<href>[^\]"'\s]{{1,2000}})["']?\][^\[\n]{{0,200}}\[/url\]
        | !?\[[^\[\]\n]{{0,80}}\]\((?P<link>{_URL})\)
        | <(?P<angled>{_URL} | (?<=immagine:[ ]<)[^<>\n]{{1,2000}})>
        | (?P<url>{_URL}) | (?P<file>{_FILE})""",
    "MARKUP": r"""\[/?(?:b|i|u|url|code|list|center|color|size|font|spoiler|quote|img)(?:=[^\]\n]{0,40})?\] | \*\* | __
        | \((?:in[ ])?tot(?:ale|\.)?\)
        | (?<![\w*/])[*/](?=[^\W\d]|["“«]) | (?<=[\w"”»])[*/](?![\w*/"“«(])(?![ ]+[0-9])""",
    "ARROW": rf"{_HYPHEN}{{1,4}}> | ={{1,3}}> | [→⇒➔➜➡⟶⮕►▶] | >{{1,3}}(?![:;_.<])",
    "SMILEY": r"""(?<![\w)])(?: :[a-z]{2,12}: | >?[:;]['-]?[)(DPpOo/|*]+ | O:\) | [8B]-?\)(?=\s*\Z)
        | [\^@oO>-][_.][\^@oO<-]'? | \^\^'? | <3 )(?![\w])""",
    "QUOTE": rf"""«(?P<q1>(?:[^«»]|«[^«»]{{1,100}}»){{1,600}}+)» | [“„"](?P<q2>[^"“”„]{{1,600}})[”"“]
        | (?<![\w'’])['‘](?!(?:st[aoie]|na|n|no)[ ])(?P<q3>{_LETTER}(?:[^'‘’\n]|['’](?=\w)){{1,60}})['’](?!\w)""",
    "ZONE": rf"(?<![^\W_])(?P<row>[a-z]{{1,2}})(?:{_ROW_TO_COLUMN})?(?P<column>\d{{1,3}})(?![^\W_]|[§%])",
    "FIGURE": r"[0-9]{1,2}[.:][0-9]{2}(?![0-9]) | [0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4} | [0-9]{2,4},00(?![0-9])",
    "NUM": r"[0-9]{1,3}(?:\.[0-9]{3})+(?![0-9]) | \d+[°ºª]?",
    "WORD": rf"{_LETTER}+(?:(?<=[aeiou])['’´`](?!\w) | (?<=it|tt)[?\ufffd](?=[ ]+\w|[\"”»]))? | [§%€@&+×=]",
    "ELLIPSIS": r"\.{2,}|…",
    "STOP": r"[.!?]+|;",
    "COMMA": r",",
    "COLON": r":",
    "OPEN": r"[(\[{]",
    "CLOSE": r"[)\]}]",
    "CELL": r"[|\t]",
    "DASH": rf"{_HYPHEN}+|[/•·▪◦‣*\#]+",
    "EMOJI": r"[\u2600-\u27bf\U0001f000-\U0001faff]+",
}
_SCANNER = re.compile("|".join(f"(?P<{tag}>{p})" for tag, p in _PATTERNS.items()), re.IGNORECASE | re.VERBOSE)
_ADDRESSES = ("img", "src", "href", "link", "angled", "url", "file")
_folded = lru_cache(maxsize=20_000)(fold)


def scan(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """The tokens of text[start:end], with offsets into the whole text."""
    matches = _SCANNER.finditer(text, start, len(text) if end is None else end)
    return [token for match in matches for token in _tokens(match)]


def without_old_text(text: str) -> str:
    """Forum quotes, struck words and the signature blanked out, so that offsets stay true."""
    return _NOT_WRITTEN_NOW.sub(lambda match: " " * len(match[0]), text)


def _tokens(match: re.Match[str]) -> list[Token]:
    tag, text = match.lastgroup or "", match[0]
    if tag in ("SPACE", "MARKUP"):
        return []
    token = Token(match.start(), match.end(), text, text, "EMOJI" if tag == "SMILEY" else tag)
    if tag == "WORD":
        lost_accent = text[-1] in "?\ufffd"  # "capacit?", as a gateway leaves it
        token.key = _folded(text.rstrip("'’´`?\ufffd").translate(_INVISIBLE)) + "a" * lost_accent
    elif tag == "NUM":
        token.value = _number(text)
    elif tag == "ZONE":
        return _zone(match, token)
    elif tag == "QUOTE":
        token.value = " ".join((match["q1"] or match["q2"] or match["q3"]).split())
    elif tag == "PICTURE":
        return _picture(match, token)
    return [token]


def _number(text: str) -> int:
    digits = text.rstrip("°ºª").replace(".", "").lstrip("0")
    return int(digits or 0) if len(digits) < 10 else HUGE


def _zone(match: re.Match[str], token: Token) -> list[Token]:
    """Two letters before a number are usually a factor (CO3): the tagger joins them again on a map that tall."""
    row, column = match["row"], match["column"]
    spaced = " " in token.text and row.lower() in "aeio"
    if len(row) == 1 and row.isascii() and not spaced and token.text[:2].lower() != "n." and row not in "xX":
        token.value = f"{row.upper()}-{int(column)}"
        token.key = token.value.lower()
        return [token]
    return [
        Token(*match.span("row"), row, _folded(row)),
        Token(*match.span("column"), column, column, "NUM", int(column)),
    ]


def _picture(match: re.Match[str], token: Token) -> list[Token]:
    token.value = next(match[group] for group in _ADDRESSES if match[group])
    if not match["url"]:
        return [token]
    address = token.value.rstrip(".,;:!?')")
    if address.count("(") > address.count(")") and token.value[len(address) :].startswith(")"):
        address += ")"
    token.value = token.text = token.key = address
    token.end = token.start + len(address)
    return [token, *scan(match.string, token.end, match.end())]
