"""Story: a title, a reason, a joke. It holds no figure of the game and nothing that restricts."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Literal

from pbem.reader.abilities.clauses.parties import is_foe, is_own_zone
from pbem.reader.abilities.text.phrases import Phrase
from pbem.reader.abilities.text.pieces import word_list

# A reason follows "perché" or "anche se". A gloss is explained by what follows its colon or "quindi". A lead comes
# before the effect. A tail comes after it, where it may well be a second effect in words that the reader does not know.
Place = Literal["reason", "gloss", "lead", "tail"]

_IDLE_WORDS = frozenset({"UNKNOWN", "clima", "contraerea", "invisibile"})
_IDLE_VERBS = frozenset({"VERB", "essere", "ha", "esiste", "si_scopre", "fa", "puo"})
_GAME_NOUNS = frozenset({"units", "place", "stat", "blow", "battle", "powers", "purse"})
_MEASURES = frozenset({"least", "most", "bound", "exactly", "rated", "fired_from", "steps_away"})


class _Words:
    """What some phrases hold of the game."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.phrases = phrases
        self.heads = {phrase.head for phrase in phrases}
        self.verbs = [phrase.verb for phrase in phrases if phrase.verb]
        self.keys = {verb.key for verb in self.verbs}
        self.nouns = [phrase for phrase in phrases if phrase.head in _GAME_NOUNS and "itself" not in phrase]
        self.nouns = [noun for noun in self.nouns if (noun.head, noun.prep) != ("purse", "di")]  # "delle loro tasche"
        self.deeds = [verb for verb in self.verbs if verb.key in word_list("deeds")]
        self.does_harm = any(verb.key in word_list("effects") and "si" not in verb.pronouns for verb in self.verbs)
        self.names_foes = any(map(is_foe, self.nouns))
        # Only words that the game has no use for show that it is a tale.
        self.is_told = bool(self.heads & _IDLE_WORDS or self.keys & {"VERB", "nuoce", "si_scopre"})


def is_story(phrases: Sequence[Phrase], place: Place) -> bool:
    words = _Words(phrases)
    is_chat = "chiacchiera" in words.heads
    is_vouched = is_chat or (words.is_told and place in ("reason", "gloss"))  # then "sette vite" is no rule
    # "Alle 7 di mattina" and "alti due mele" count nothing of the game.
    bare = [(p, noun) for p, noun in pairwise(phrases) if p.head == "figure" and p.only("amount") and place != "tail"]
    hours = [
        p for p, noun in bare if (p.prep, noun.head) == ("a", "clima") or (noun.head, noun.prep) == ("UNKNOWN", "")
    ]
    if any(_is_a_rule(phrase, is_vouched=is_vouched) for phrase in phrases if phrase not in hours):
        return False
    if place == "reason":  # with no verb, it may be more that the effect holds of
        return bool(words.verbs) or not any(
            (noun.head == "units" and noun.tags.keys() & {"aboard", "own"}) or noun.prep == "senza"
            for noun in words.nouns
        )
    if words.heads <= {"mio", "suo"} or (
        phrases[0].head == "non" and not words.is_told
    ):  # "mie (o alleate)", "non loro"
        return False
    if "anche" in words.heads and words.deeds:
        return False
    restrictors = word_list("restrictors") - ({"da_solo"} if is_vouched else set())
    if (words.heads | {phrase.prep for phrase in phrases}) & restrictors or any(
        _is_a_time(phrase) or phrase.says("ORDINAL") for phrase in phrases
    ):
        return False
    if is_chat:
        return words.keys.isdisjoint(word_list("effects"))
    is_a_saying = place == "gloss" and phrases[0].prep == "da" and not phrases[0].values and "VERB" in words.keys
    if _may_open_a_condition(phrases[0], place) and not is_a_saying:  # "da lì non li schioda nessuno:"
        return False
    if place == "gloss":
        is_a_choice = any(verb.is_optional and verb.key in ("muore", "esplode", "distrugge") for verb in words.verbs)
        is_a_choice |= any(verb.modal == "puo" and verb.key in ("sbarca", "spara") for verb in words.verbs) and any(
            noun.head == "place" for noun in words.nouns
        )
        return (words.is_told or len(phrases) <= 3 or not words.nouns) and not is_a_choice
    if place == "tail" and any(verb.modal == "puo" for verb in words.deeds):
        return False
    return not _grants_or_forbids(words) and (_is_a_lead(words) if place == "lead" else _is_a_tail(words))


def _may_open_a_condition(first: Phrase, place: Place) -> bool:
    """As "nelle foreste" does."""
    harmless = ("come", "per", {"gloss": "a", "tail": "con" if first.head == "UNKNOWN" else "per"}.get(place))
    if first.head == "gruppo" and place == "gloss":
        return False
    if first.prep == "per" and first.head in _GAME_NOUNS:
        return True
    return bool(first.prep or first.head in word_list("prepositions")) and first.prep not in harmless


def _grants_or_forbids(words: _Words) -> bool:
    is_somewhere = words.names_foes or any(phrase.head == "place" or phrase.values for phrase in words.nouns)
    if "immune" in words.heads or (is_somewhere and any(verb.modal == "puo" for verb in words.verbs)):
        return True
    is_a_manner = words.phrases[-1].head == "UNKNOWN" and not words.nouns  # "può passare sottoterra"
    harmless = {*_IDLE_VERBS, "riposa", "nuoce", *["aumenta"] * is_a_manner}  # "non cresce più l'erba"
    if any(verb.negated and verb.key not in harmless and verb.modal != "fa" for verb in words.verbs):
        return True
    if any(verb.negated and verb.passive and verb.modal for verb in words.verbs):  # "non può essere individuato"
        return True
    return any(verb.negated or verb.modal in ("deve", *["puo"] * (not is_a_manner)) for verb in words.deeds)


def _is_a_lead(words: _Words) -> bool:
    places = [phrase for phrase in words.nouns if phrase.head == "place"]
    if words.keys == {"ruba"} and all(
        phrase.verb or (phrase in places and is_own_zone(phrase)) for phrase in words.phrases
    ):  # "la saccheggiano, e guadagno 100§"
        return True
    if words.does_harm and (not words.is_told or words.names_foes or any(phrase.values for phrase in words.nouns)):
        return False
    if words.names_foes and not all(place.only("here there") for place in places):
        return False
    if words.names_foes and words.deeds and "nuoce" not in words.keys:
        return False
    only_stands = places == words.nouns and all(place.bare("here") for place in places)
    return words.is_told or (only_stands and not words.deeds)


def _is_a_tail(words: _Words) -> bool:
    nouns = [phrase for phrase in words.nouns if phrase.head not in ("powers", "battle") or words.verbs]
    needs_weather = "clima" in words.heads and any(verb.tense == "gerund" for verb in words.verbs)
    if (
        words.does_harm
        or needs_weather
        or "nuoce" in words.keys
        or "invisibile" in words.heads
        or (words.deeds and (nouns or not words.is_told))
    ):
        return False
    return not nouns or (words.is_told and bool(words.keys) and words.keys <= {"essere", "ha", "esiste"})


def is_a_joke(phrases: Sequence[Phrase], *, opens: bool) -> bool:
    """Of a whole sentence or bracket, which may have any shape if it says nothing of the game."""
    words = _Words(phrases)
    is_chat = "chiacchiera" in words.heads
    if any(_is_a_rule(phrase, is_vouched=is_chat) or _is_a_time(phrase) for phrase in phrases):
        return False
    is_a_disclaimer = is_chat and not words.nouns and words.keys <= {"essere"} and "clima" not in words.heads
    restrictors = word_list("restrictors") - ({"solo"} if is_a_disclaimer else set())  # "è solo formaggio"
    if words.heads & restrictors or words.heads & {"immune", "invisibile", "tranne", "tranne_se"}:
        return False
    if is_chat:
        is_binding = words.does_harm or any(verb.person in (3, 6) and verb.modal for verb in words.deeds)
        is_binding |= "poi" in words.heads or ("se" in words.heads and "clima" in words.heads)
        return not is_binding and all(noun.head == "powers" or words.keys <= {"esiste"} for noun in words.nouns)
    is_idle = (
        not words.nouns and words.keys <= _IDLE_VERBS and len(words.verbs) > 1
    )  # "se non è mia non l'avrà nessuno"
    if is_idle and not opens and "clima" not in words.heads and "VERB" not in words.keys:
        return True
    if not words.is_told or "se" in words.heads:
        return False
    if phrases[0].head in ("poi", "ma", "dopo", "e", "anche") or ("poi" in words.heads and not opens):
        return False
    if phrases[0].prep in ("in", "contro", "durante", "con") and not words.verbs:
        return False  # "(nelle foreste)"
    if opens:
        acts = [verb for verb in words.verbs if verb.key not in _IDLE_VERBS]
        is_binding = any(verb.modal or verb.negated for verb in (words.verbs if words.nouns else acts))
        return not (is_binding or (acts and words.nouns))
    is_binding = any(verb.modal or verb.negated for verb in words.deeds)
    is_binding |= not words.keys.isdisjoint(("vale", "nuoce", "riposa"))
    nouns = [noun for noun in words.nouns if words.verbs or "who" not in noun]  # "guai a chi li tocca"
    return not (nouns or is_binding or any(verb.modal == "deve" for verb in words.verbs))


def is_a_quip(phrases: Sequence[Phrase], *, smiles: bool) -> bool:
    """Of a bracket that ends in a smile, or speaks to the referee. Its verbs may be the game's only by chance."""
    words = _Words(phrases)
    if not (smiles or "chiacchiera" in words.heads) or any(noun.values or "who" not in noun for noun in words.nouns):
        return False
    if any(_is_a_rule(phrase, is_vouched=True) or _is_a_time(phrase) for phrase in phrases):
        return False
    is_binding = any(verb.modal in ("puo", "deve") and verb.key not in _IDLE_VERBS for verb in words.verbs)
    is_binding |= bool(words.heads & (word_list("restrictors") | {"se", "poi", "tranne", "tranne_se", "immune"}))
    return words.is_told and not is_binding and words.keys.isdisjoint(("vale", "usa", "riposa", "nuoce", "muore"))


def ends_of_tales(phrases: Sequence[Phrase]) -> list[int]:
    """Where the rule may begin, if the text opens with a tale that a colon or "quindi" goes on to explain."""
    ends = [at + 1 for at, phrase in enumerate(phrases[:-1]) if at and phrase.head in (":", "quindi")]
    return [
        end
        for end in ends
        if (is_story(phrases[:end], "gloss") and _is_a_tale(phrases[:end]))
        or is_a_portrait(phrases[: end - 1], phrases[end:])
    ]


def is_a_portrait(phrases: Sequence[Phrase], rest: Sequence[Phrase]) -> bool:
    """Of an opening such as "Danno il meglio solo sotto pressione": it may say "only", if an "if" then says when."""
    words = _Words(phrases)
    says_when = any(phrase.head == "se" or phrase.head.startswith("is_") for phrase in rest)
    if not (says_when and words.is_told and any(verb.person for verb in words.verbs)):
        return False
    if words.heads & {"se", "tranne", "tranne_se", "clima", "immune", "invisibile", "anche", "."}:
        return False
    is_placed = any(noun.values or is_foe(noun) or noun.tags.keys() & {"enemy", "aboard"} for noun in words.nouns)
    is_binding = not words.keys.isdisjoint({"vale", "usa", *word_list("effects")})
    is_binding |= any(verb.modal or verb.negated or (verb.person and words.nouns) for verb in words.deeds)
    return not (is_placed or is_binding or any(_is_a_rule(phrase, is_vouched=True) for phrase in phrases))


def _is_a_tale(phrases: Sequence[Phrase]) -> bool:
    unknown = sum(word.key in _IDLE_WORDS or word.key.startswith("VERB") for p in phrases for word in p.words)
    first = takewhile(lambda phrase: phrase.head != ".", phrases)
    if len(earlier := list(first)) < len(phrases) and not is_a_joke(earlier, opens=True):
        return False
    has_a_proviso = any(p.verb and p.verb.negated and p.verb.tense == "gerund" for p in phrases)
    has_a_proviso |= any(v.person == 1 and v.key in ("conquista", "vince", "perde") for v in _Words(phrases).verbs)
    return (
        unknown > 0
        and not has_a_proviso
        and not any(phrase.head in ("se", "tranne_se", "tranne") for phrase in phrases)
    )


def may_hide_a_when(phrases: Sequence[Phrase]) -> bool:
    """As in "imboscata nella foresta" or "carica anticarro"."""
    return any(
        phrase.head in ("clima", "gruppo", "contraerea")
        or phrase.prep in ("in", "contro", "durante")
        or phrase.values
        or phrase.shown.lower().startswith("anti")
        for phrase in phrases
    )


def _is_a_rule(phrase: Phrase, *, is_vouched: bool) -> bool:
    if "meccanica" in (phrase.head, phrase.verb and phrase.verb.key):
        return not (is_vouched and phrase.words[0].text[0].isalpha()) or "scel" in phrase.words[0].text
    if phrase.head == "price":
        return "free" not in phrase
    if phrase.head in _GAME_NOUNS and _is_measured(phrase):
        return True
    if phrase.head == "figure":
        return not (phrase.only("amount") and is_vouched and not any(character.isdigit() for character in phrase.shown))
    if phrase.head == "place" and phrase.prep in ("di", "per") and phrase.only("count") and phrase.tags:
        return not phrase.values  # "di una casella"
    return phrase.head in word_list("rules") or phrase.head.startswith(("is_", "not_", "instead"))


def _is_a_time(phrase: Phrase) -> bool:
    """The game has no night and no rain, so "di notte" is a condition that it cannot play."""
    is_weather = phrase.head == "clima" and phrase.words[-1].text.startswith(tuple(word_list("times")))
    return is_weather and phrase.prep in ("di", "in", "con", "durante")


def _is_measured(noun: Phrase) -> bool:
    """As in "più di tre unità" or "armi con gittata 2"."""
    inner = (tag for tag in noun.tags.values() if isinstance(tag, Phrase))
    return not _MEASURES.isdisjoint(noun.tags) or any(map(_is_measured, inner))
