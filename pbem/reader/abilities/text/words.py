"""Pieces as the words of grammar/abilities.toml."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from pbem.reader.abilities.text.pieces import Piece, pieces_of, word_file, word_list
from pbem.reader.tagging.conjugation import Form, conjugate, guessed, unstuck
from pbem.reader.tagging.dictionary import is_listed
from pbem.settings.text import fold

_ZONE = re.compile(r"[A-Z]{1,2}-\d+")
_INFINITIVE = re.compile(r"(?<![a-z\\])[a-z]+(?:[aei]re|rre)\b")
_LONGEST_PHRASE = 10
_CODE = re.compile(r"\d+/[a-z]")
_PARTICIPLE = re.compile(r"[a-z]{3,}[aiu]t[aeio]")
_TAKES_LO = re.compile(r"s[^aeiou]|[zxy]|gn|p[sn]")
_SHORTEST_MENDED = 7
_PLURAL_ARTICLES = frozenset({"i", "gli", "le"})
_ENDINGS: tuple[tuple[str, tuple[str, ...], Form], ...] = (
    ("iscono", ("ire",), Form("", "present", 6)),
    ("isce", ("ire",), Form("", "present", 3)),
    ("ano", ("are",), Form("", "present", 6)),
    ("ono", ("ere", "ire"), Form("", "present", 6)),
    ("a", ("are",), Form("", "present", 3)),
    ("e", ("ere", "ire"), Form("", "present", 3)),
)


@dataclass(frozen=True, slots=True)
class Verb:
    """A verb with its helpers and pronouns: "non li possono colpire"."""

    key: str
    tense: str = "present"
    person: int = 3  # 1 to 6; 0 for the forms that have none
    pronouns: frozenset[str] = frozenset()
    negated: bool = False
    passive: bool = False
    perfect: bool = False
    is_optional: bool = False  # "può" is among its helpers
    modal: str = ""  # "puo", "deve", "fa" or "prova"

    @property
    def has_object(self) -> bool:
        return not self.pronouns.isdisjoint(("lo", "la", "li", "le", "l", "mi", "gli"))


@dataclass(frozen=True, slots=True)
class Word:
    """`key` is a key of the lexicon, or one of the terminals that the grammar declares."""

    key: str
    text: str = ""
    shown: str = ""  # as written, with the words left out just before it
    plural: bool = False
    definite: bool = False
    verb: Verb | None = None


@dataclass(frozen=True)
class _Table:
    pattern: re.Pattern[str]  # a group for each of `keys`; it matches up to a tab
    keys: list[str]

    def longest(self, texts: list[str], start: int) -> tuple[int, str]:
        before = "".join(f"{text} " for text in texts[:start])
        for end in range(min(len(texts), start + _LONGEST_PHRASE), start, -1):
            if found := self.pattern.match(
                f"{before}{' '.join(texts[start:end])}\t{' '.join(texts[end:])}", len(before)
            ):
                return end - start, self.keys[int(str(found.lastgroup)[1:])]
        return 0, ""


@cache
def _table(name: str) -> _Table:
    data = word_file()
    # A group that is empty and last costs nothing until its forms have matched.
    keyed = (f"(?:{forms})\t(?P<k{at}>)" for at, forms in enumerate(data[name].values()))
    groups = re.sub(r"\n\s*", "", "|".join(keyed))
    expression = re.sub(r"\{([a-z]+)\}", lambda part: data["parts"][part[1]], groups)
    expression = re.sub(
        r"(\(\?<[=!])(?=[a-zè]+(?:\[[a-z]+\])? )", r"\1\\b", expression
    )  # a look-behind sees whole words
    return _Table(re.compile(expression), list(data[name]))


@cache
def _forms() -> dict[str, list[Form]]:
    forms: dict[str, list[Form]] = {"è": [Form("essere", "present", 3)]}
    forms |= {
        verb[:-1]: [Form(verb, "infinitive")]
        for verb in ("avere", "potere", "dovere", "essere", "fare", "andare", "tenere", "dare")
    }
    for name, infix in (("without_isc", ""), ("with_isc", "isc")):
        for verb, (ending, person) in product(word_list(name), (("e", 3), ("ono", 6))):
            forms[verb[:-3] + infix + ending] = [Form(verb, "present", person)]
    for stem in ("colpi", "attacca", "bersaglia", "affonda"):
        forms |= {stem + ending: [Form(f"{stem}re", "participle")] for ending in ("bile", "bili")}
    for infinitive in dict.fromkeys(_INFINITIVE.findall(" ".join(word_file()["verbs"].values()))):
        prefix = "ri" if infinitive in ("riuscire", "ridare") else ""
        for plain, plain_form in conjugate(infinitive.removeprefix(prefix)):
            spelling, form = prefix + plain, plain_form._replace(lemma=infinitive)
            if spelling != "è" and not (form.tense == "past" and spelling[-1] in "òìéi"):
                forms.setdefault(fold(spelling), []).append(form)
    # A player speaks of the unit, so a third person is the likeliest.
    return {spelling: sorted(found, key=lambda form: form.person in (2, 5)) for spelling, found in forms.items()}


def words_of(text: str, names: Mapping[str, Word]) -> list[Word]:
    """`names` gives the word for each name of the game, as `spelled`."""
    pieces, words = pieces_of(text), list[Word]()
    texts = [piece.text for piece in pieces]
    index = said = 0
    riders: tuple[str, ...] = ()
    while index < len(pieces):
        piece = replace(pieces[index], riders=riders + pieces[index].riders)
        length, found = (
            _listed(piece, texts, index, names)
            or _mended(piece, texts, index)
            or (1, [_unlisted(piece, texts[:index])])
        )
        index, riders = index + length, () if found else piece.riders
        for word in found:
            words.append(replace(word, shown=" ".join(piece.shown for piece in pieces[said:index])))
            said = index
    return words


def _listed(piece: Piece, texts: list[str], start: int, names: Mapping[str, Word]) -> tuple[int, list[Word]] | None:
    length, keys = _table("words").longest(texts, start)
    verb_length, verb = max(_verbs(piece, texts, start), key=lambda found: found[0], default=(0, Verb("")))
    ends = range(min(len(texts), start + _LONGEST_PHRASE), start + max(length, verb_length), -1)
    name = next((phrase for end in ends if (phrase := " ".join(texts[start:end])) in names), None)
    if piece.text in names and piece.riders and piece.written.istitle() and keys in word_list("also_names"):
        name = name or piece.text  # "il Raggio"
    if name and not (texts[start - 1 : start] == ["che"] and not piece.riders and _unlisted_verb(piece)):
        return len(name.split()), [replace(names[name], definite=bool(piece.riders))]
    is_counted = verb.tense == "participle" and texts[start - 1 : start] == ["un"]  # "un'offerta"
    if (
        verb_length == 1
        and verb.tense not in ("infinitive", "gerund")
        and (is_counted or _is_a_noun(piece, texts[:start]))
    ):
        verb_length = 0
    if verb_length > length or (
        verb_length == length == 1 and _is_the_verb(piece, verb, keys, texts[:start], texts[start + 1 :])
    ):
        return verb_length, [Word(verb.key, piece.text, verb=verb)]
    if not length:
        return None
    plural = not _PLURAL_ARTICLES.isdisjoint(piece.riders) or (
        piece.text[-1] in "ie" and piece.text not in word_list("singular")
    )
    phrase = " ".join(texts[start : start + length])
    if keys == "ORDINAL":
        phrase = str(word_file()["ordinals"][phrase[:-1]])
    verbs = word_file()["verbs"]
    return length, [
        Word(key, phrase, "", plural, bool(piece.riders), _spelled_out(key, keys) if key in verbs else None)
        for key in keys.split()
    ]


def _spelled_out(key: str, keys: str) -> Verb | None:
    """A verb among the several keys that one wording stands for."""
    if f"senza {key}" in keys:
        return Verb(key, "infinitive", 0)
    return Verb(key) if " " in keys else None


def _is_a_noun(piece: Piece, before: list[str]) -> bool:
    """As "il volo" or "di gloria" are, though a verb has that form."""
    is_led = bool(before) and before[-1] in ("di", "a", "da", "in", "con", "per", "su")
    has_pronoun = not {"si", "mi", "ci", "ne", "li"}.isdisjoint(piece.riders)
    is_led |= piece.text == "parte" and before[-1:] in (["quella"], ["questa"], ["altra"], ["sua"], ["mia"], ["un"])
    return (is_led and not has_pronoun) or piece.riders[-1:] in (("il",), ("i",))


def _is_the_verb(piece: Piece, verb: Verb, keys: str, before: list[str], after: list[str]) -> bool:
    """Of a word such as "costa" or "danno", which is a noun too."""
    after_a_determiner = bool(before) and (before[-1] in word_list("before_nouns") or before[-1].isdigit())
    if keys in ("attacco", "colpo", "sbarco", "trasporto") and after[:2] != ["e", "difesa"]:  # "se attacco"
        return bool({"li", "mi"} & {*piece.riders}) or (
            verb.person == 1 and not piece.riders and before[-1:] in (["se"], ["quando"], ["non"], ["che"], ["io"])
        )
    if keys == "verso" and piece.text == "verso":  # "se verso metà del prezzo"
        return "li" in piece.riders or (bool(after) and (after[0].isdigit() or after[0] == "meta"))
    if keys == "porto" and piece.text == "porti":  # "purché porti una sola unità"
        return not piece.riders and before[-1:] in (["purche"], ["che"], ["non"])
    if keys == "costa" and (after[:1] and (after[0].isdigit() or after[0] in ("meno", "solo", "meta"))):
        return True
    if keys in ("costa", "danno", "pieno"):
        after_a_determiner |= bool(after) and after[0].startswith(
            ("doppi", "tripl", "extra", "raddopp", "dimezz", "aument")
        )
        return not after_a_determiner and not (piece.riders and piece.riders[0] in ("la", "il"))
    if keys in ("fermo", "arma", "copia"):
        return "si" in piece.riders or (keys == "copia" and not after_a_determiner and not piece.riders)
    return bool(piece.riders) and piece.riders[0] in ("mi", "si", "li") and verb.person in (1, 2, 3) and keys != ""


def _verbs(piece: Piece, texts: list[str], start: int) -> Iterator[tuple[int, Verb]]:
    hosts = [(piece.text, ()), *unstuck(piece.text)]
    for host, stuck in hosts if piece.text not in ("e", "sei", "da", "dai") else ():
        is_helped = start > 0 and texts[start - 1] in word_list("helpers")
        for form in sorted(_forms().get(host, ()), key=lambda form: is_helped and form.tense != "participle"):
            if (stuck and form.tense not in ("infinitive", "gerund")) or (piece.riders and form.tense == "participle"):
                continue
            length, key = _table("verbs").longest([*texts[:start], form.lemma, *texts[start + 1 :]], start)
            if length:
                plural = form.tense == "participle" and host[-1] in "ie"
                yield length, Verb(key, form.tense, 6 if plural else form.person, frozenset(piece.riders + stuck))


def _mended(piece: Piece, texts: list[str], index: int) -> tuple[int, list[Word]] | None:
    """Only slips that make no other word: a double letter too many or too few, or two letters swapped."""
    word = piece.text
    is_slip = len(word) >= _SHORTEST_MENDED and word.isalpha() and not is_listed(piece.written.lower())
    for at in range(1, len(word) - 1) if is_slip else ():
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        undoubled = [head + tail] if letter == tail[0] else []
        for variant in (*undoubled, head + letter * 2 + tail, head + tail[0] + letter + tail[1:]):
            if found := _listed(
                replace(piece, text=variant), [*texts[:index], variant, *texts[index + 1 :]], index, {}
            ):
                return found
    return None


def _unlisted(piece: Piece, before: list[str]) -> Word:
    text, numbers = piece.text, word_file()["numbers"]
    if text in numbers or (text.isascii() and text.isdigit() and len(text) < 6):
        return Word("NUMBER", str(numbers.get(text, text)), definite=bool(piece.riders))
    if _ZONE.fullmatch(piece.written):
        return Word("ZONE", piece.written)
    if before[-1:] and before[-1] in word_list("helpers") and _PARTICIPLE.fullmatch(text) and not piece.riders:
        return Word("VERB", text, verb=Verb("VERB", "participle", 6 if text[-1] in "ie" else 3))
    if not (text.isalpha() or _CODE.fullmatch(text)):  # a figure or a sign is never story
        return Word("meccanica", text)
    is_a_noun = _is_a_noun(piece, before) or (before[-1:] == ["un"] and not piece.riders)
    if (form := _unlisted_verb(piece)) and not (form.person and is_a_noun):
        return Word("VERB", text, verb=Verb("VERB", form.tense, form.person, frozenset(piece.riders)))
    return Word("UNKNOWN", text, plural=not _PLURAL_ARTICLES.isdisjoint(piece.riders), definite=bool(piece.riders))


def _unlisted_verb(piece: Piece) -> Form | None:
    """Of a verb that the game has no use for, such as "urlano"."""
    for host, stuck in [(piece.text, ()), *unstuck(piece.text)]:
        if host.endswith(("ando", "endo")) and len(host) > 5:
            return Form("", "gerund")
        if (
            host.endswith(("are", "ere", "ire"))
            and not piece.riders
            and (stuck or is_listed(host[:-2] + "ndo") or is_listed(host[:-3] + "endo"))
        ):
            return Form("", "infinitive")
    has_pronoun = not {"si", "mi", "ci", "li", "ne"}.isdisjoint(piece.riders)
    has_pronoun |= "lo" in piece.riders and not _TAKES_LO.match(piece.text)
    has_pronoun |= "gli" in piece.riders and not piece.text.endswith("i")
    for ending, infinitives, form in _ENDINGS:
        stem = piece.text.removesuffix(ending)
        may_be = stem != piece.text and len(stem) > 2 and (has_pronoun or form.person == 6 or not piece.riders)
        if may_be and any(is_listed(stem + infinitive) for infinitive in infinitives):
            return form
    if (piece.text in _forms() and piece.text[-1] != "i") or (
        piece.text.endswith("ono") and not piece.riders and is_listed(piece.text[:-3] + "e")
    ):
        return _forms().get(piece.text, [Form("", "present", 6)])[0]
    return guessed(piece.text) or (Form("", "present", 3) if has_pronoun else None)
