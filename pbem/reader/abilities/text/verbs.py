"""A verb and its helpers as one word: "non possono essere colpiti" is `colpisce`, negated and passive."""

from dataclasses import replace
from itertools import pairwise

from pbem.reader.abilities.text.pieces import word_list, word_tuple
from pbem.reader.abilities.text.words import Verb, Word

_MOST_OF_THE_GAME = 9  # of anything but money
_MODALS = ("puo", "deve", "fa", "prova")
_PASSIVE_HELPERS = ("essere", "viene", "resta")
# "Può muoversi e attaccare in diagonale" says no more than its first verb.
_PAIRS = (("muove", "attacca"), ("crea", "parte"), ("parte", "arriva"), ("muove", "attraversa"), ("sbarca", "arriva"))
_PASSING = ({"arriva", "attraversa"}, {"entra", "attraversa"})  # "se atterra o passa" says no more than "se passa"


def with_verbs_joined(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    words = _without_clefts(_without_leave(_without_forcing(_with_the_trade(words))))
    for index, word in enumerate(words):
        following = [later.key for later in words[index + 1 : index + 2]]
        if word.verb and word.verb.tense == "participle" and joined and joined[-1].key in ("UNKNOWN", "VERB"):
            word = Word("UNKNOWN", word.text, word.shown)  # "si fingono morti"
        elif word.key == "NUMBER" and following == ["UNKNOWN"] and int(word.text) > _MOST_OF_THE_GAME:
            word = replace(word, key="UNKNOWN")  # "a 300 decibel"
        elif word.verb:
            word = _with_helpers(joined, word, word.verb)
        elif (
            word.key == "piu"
            and joined
            and joined[-1].verb
            and joined[-1].verb.negated
            and following not in (["di"], ["zona"], ["unita"], ["truppa"], ["soldi"])
        ):
            continue  # "non pago più"
        joined.append(word)
    for at, word in enumerate(joined):
        if word.text.startswith("a meno che"):  # its "non" denies nothing
            found = next((index for index in range(at, len(joined)) if joined[index].verb), at)
            if verb := joined[found].verb:
                joined[found] = replace(joined[found], verb=replace(verb, negated=False))
    return _with_faces([_settled(word) for word in _with_neither(_with_manner(_without_having(joined)))])


def _without_forcing(words: list[Word]) -> list[Word]:
    """ "Costringe una truppa a fuggire" is "fa fuggire una truppa"."""
    for at, word in enumerate(words):
        if word.verb and word.text.startswith(word_tuple("forcing")) and word.verb.tense != "participle":
            ends = (end for end in range(at + 1, len(words) - 1) if words[end].key == "a" and words[end + 1].verb)
            if end := next(ends, 0):
                makes = replace(word, key="fa", verb=replace(word.verb, key="fa"))
                return [*words[:at], makes, words[end + 1], *words[at + 1 : end], *words[end + 2 :]]
    return words


def _with_the_trade(words: list[Word]) -> list[Word]:
    """ "Rinunciano ad attaccare per sabotare" is "invece di attaccare sabotano"."""
    for at, word in enumerate(words[:-3]):
        forgone, aim = words[at + 1], words[at + 3].verb
        is_a_trade = word.key == "rinuncia" and forgone.key in ("attacca", "muove") and words[at + 2].key == "per"
        if is_a_trade and aim and aim.key != "VERB" and forgone.verb:
            helper = (
                words[at - 1 : at] if at and words[at - 1].key == "puo" else [Word("puo", verb=Verb("puo", person=0))]
            )
            return [*words[: at - (helper[0] in words)], Word("invece"), forgone, *helper, *words[at + 3 :]]
    return words


def _without_clefts(words: list[Word]) -> list[Word]:
    """ "Sono loro a essere attaccati" is "sono attaccati"."""
    for at, word in enumerate(words[:-3]):
        rest = words[at + 2 :] if words[at + 1].key == "lui" else words[at + 1 :]
        verb = rest[1].verb
        if word.text == "sono" and rest[0].key == "a" and verb and verb.tense == "infinitive":
            return [*words[:at], replace(rest[1], verb=replace(verb, tense="present", person=6)), *rest[2:]]
    return words


def _without_having(words: list[Word]) -> list[Word]:
    """ "Ha l'offensiva raddoppiata" is "l'offensiva è raddoppiata"."""
    for at, word in enumerate(words):
        rest = [later for later in words[at + 1 : at + 4] if later.key != "suo"][:2]
        if word.key == "ha" and len(rest) == 2 and rest[0].key in word_list("factors"):
            verb = rest[1].verb
            if verb and verb.tense == "participle" and not (word.verb and word.verb.negated):
                passive = replace(rest[1], verb=replace(verb, tense="present", passive=True))
                return [*words[:at], *(passive if later is rest[1] else later for later in words[at + 1 :])]
    return words


def _with_manner(words: list[Word]) -> list[Word]:
    """ "Attacca senza contare le mura" is "ignora le mura"."""
    for at, (word, following) in enumerate(pairwise(words)):
        verb, manner = word.verb, following.verb
        if verb and manner and verb.key in ("attacca", "combatte", "colpisce", "spara") and not verb.negated:
            is_uncounted = manner.tense == "without" and manner.key in ("vale", "considera")
            if is_uncounted or (manner.tense, manner.key) == ("gerund", "ignora"):
                one = replace(word, shown=f"{word.shown} {following.shown}", verb=replace(verb, key="ignora"))
                return [*words[:at], one, *words[at + 2 :]]
    return words


def _with_neither(words: list[Word]) -> list[Word]:
    """In "né lui né il carico possono essere colpiti", the verb that follows is denied of both."""
    nors = [at for at, word in enumerate(words) if word.key == "né"]
    if len(nors) != 2 or any(word.verb for word in words[nors[0] : nors[1]]):
        return words
    opening = [Word(",")] * bool(nors[0] and words[nors[0] - 1].verb)
    if opening and words[nors[0] + 1].key != "lui":
        return words
    for at in range(nors[1] + 1, len(words)):
        if (verb := words[at].verb) and words[at - 1].key != "che" and verb.tense != "participle":
            denied = replace(words[at], verb=replace(verb, negated=True))
            return [*words[: nors[0]], *opening, *words[nors[0] + 1 : at], denied, *words[at + 1 :]]
        if words[at].key in word_list("links") - {"che"}:
            break
    return words


def _without_leave(words: list[Word]) -> list[Word]:
    """ "Impedisce ai nemici di sparare" is "i nemici non possono sparare"; "permette" is the same, undenied."""
    keys = [word.key for word in words]
    for at, word in enumerate(words[:-2]):
        if word.key == "impedisce" and keys[at + 1] == "di" and words[at + 2].verb and "non" not in keys[at - 1 : at]:
            return [*words[:at], Word("puo", verb=Verb("puo", person=0, negated=True)), *words[at + 2 :]]
        if (
            word.verb
            and keys[at + 1 : at + 2] == ["a"]
            and (word.key == "impedisce" or word.text.startswith(("permett", "consent")))
        ):
            ends = (end for end in range(at + 3, len(words) - 1) if keys[end] == "di" and words[end + 1].verb)
            if (end := next(ends, 0)) and not word.verb.negated and keys[at - 1] != "non":
                may = Word("puo", verb=Verb("puo", person=0, negated=word.key == "impedisce"))
                cause = [Word("e")] * (keys[at - 1 : at] == ["UNKNOWN"])  # "il fossato" is then story
                return [*words[:at], *cause, *words[at + 2 : end], may, *words[end + 1 :]]
    return words


def _with_faces(words: list[Word]) -> list[Word]:
    """Only where a die or a coin is thrown is "con 5" or "testa" one of its faces."""
    if any(word.key == "moneta" for word in words):
        words = [replace(word, key="faccia_testa") if word.key == "testa" else word for word in words]
    if any(word.key == "dado" for word in words):  # "pari +1, dispari -1"
        for at in reversed(range(1, len(words))):
            if words[at].key in ("pari", "dispari") and words[at - 1].key in ":,.":
                words = [*words[:at], Word("con_faccia"), *words[at:]]
    keys = [word.key for word in words] + ["", ""]
    return [
        replace(word, key="con_faccia")
        if word.key == "con"
        and "dado" in keys
        and keys[at + 1] in ("NUMBER", "UN", "almeno")
        and keys[at + 2] not in ("punto", "di")
        else word
        for at, word in enumerate(words)
    ]


def _with_helpers(before: list[Word], word: Word, verb: Verb) -> Word:
    """Takes the helpers off the end of `before`."""
    shown = word.shown
    at = -2 if len(before) > 1 and before[-1].key in ("anche", "piu", "gia", "né", "interamente") else -1
    helper = before[at].verb if before else None
    if helper and (whole := _helped(helper, verb)):
        if at == -2 and before[-1].key == "gia" and whole.negated and verb.key != "muove":
            whole = replace(whole, modal="mai")
        verb, shown = whole, f"{before.pop(at).shown} {shown}"
        if at == -2 and before[-1].key in ("né", "piu", "gia"):
            before.pop()
    elif before and before[-1].key in ("non", "senza") and (before[-1].key == "non" or verb.tense == "infinitive"):
        denial = before.pop()
        verb = replace(verb, negated=True, tense="without" if denial.key == "senza" else verb.tense)
        shown = f"{denial.shown} {shown}"
    elif before and before[-1].key in ("e", "o", "né"):
        last = before[-2].verb if len(before) > 1 else None
        if last and not last.negated and (last.key, verb.key) in _PAIRS and (last.modal or last.key == "parte"):
            del before[-2:]
            return Word(last.key, word.text, shown, verb=last if last.modal else replace(last, key="fa_la_spola"))
        if last and not last.negated and last.modal and (last.key, verb.key) == ("arriva", "parte"):
            del before[-2:]  # "può atterrare e ripartire"
            return Word("parte", word.text, shown, verb=replace(last, key="parte"))
        if last and not last.negated and {last.key, verb.key} in _PASSING and before[-1].key == "o":
            del before[-2:]
            return Word("attraversa", word.text, shown, verb=replace(last, key="attraversa"))
        verb = _continued(verb, next((word.verb for word in reversed(before) if word.verb), None), before[-1].key)
        if verb.negated and before[-1].key == "o":  # "non possono muoversi o attaccare" forbids both
            before[-1] = replace(before[-1], key="né")
    return Word(verb.key, word.text, shown, verb=verb)


def _helped(helper: Verb, verb: Verb) -> Verb | None:
    whole = replace(helper, key=verb.key, pronouns=helper.pronouns | verb.pronouns)
    whole = replace(whole, is_optional=helper.is_optional or (helper.key == "puo" and not helper.negated))
    if verb.tense == "infinitive" and helper.key in _MODALS:
        return replace(
            whole,
            modal=helper.modal
            if helper.key == "prova"
            else helper.key
            if helper.key == "fa"
            else helper.modal or helper.key,
        )
    if verb.tense == "infinitive" and helper.key == "rinuncia":
        is_spared = verb.key in ("essere", "viene", "muore")  # "evitano di essere distrutti"
        return replace(whole, negated=True, tense=helper.tense if is_spared else "without", modal="")
    if verb.tense == "gerund" and helper.key == "essere":
        return whole
    if verb.tense != "participle":
        return None
    if helper.key == "ha" or (
        helper.key == "essere"
        and not helper.modal
        and (verb.key in word_list("intransitive") or "si" in helper.pronouns)
    ):
        return replace(whole, perfect=True)
    if helper.key in _PASSIVE_HELPERS:
        return replace(whole, passive=verb.key not in ("essere", "sosta"))
    return None


def _continued(verb: Verb, last: Verb | None, link: str) -> Verb:
    """The second verb of "non possono muoversi né attaccare" has the helpers of the first."""
    if last and verb.tense == "infinitive" and (last.modal or last.tense == "without"):
        return replace(last, key=verb.key, pronouns=verb.pronouns, passive=False)
    if last and verb.tense == "participle" and (last.passive or (last.perfect and last.negated and link != "e")):
        return replace(last, key=verb.key)
    return replace(verb, negated=True) if link == "né" or (link == "o" and last and last.negated) else verb


def _settled(word: Word) -> Word:
    """Its key tells the grammar its voice: it ends in "/p" for a bare participle, "/w" if passive, "/n" if negated."""
    verb = word.verb
    if verb is None:
        return word
    if verb.key == "ferma":
        verb = replace(verb, key="arriva" if "si" in verb.pronouns and not (verb.negated or verb.modal) else "blocca")
    if verb.key == "trasporta" and "si" in verb.pronouns and word.text.startswith("caric"):  # with energy
        verb = replace(verb, key="VERB")
    if verb.key in ("muore", "cade") and "ci" in verb.pronouns:  # "ci cascano"
        verb = replace(verb, key="si_scopre")
    if verb.key == "rinuncia":
        verb = replace(verb, key="meccanica")
    if verb.key == "perde" and "si" in verb.pronouns and not verb.has_object:  # it loses its way
        verb = replace(verb, key="VERB")
    if verb.key == "viene":
        verb = replace(verb, key="arriva")
    if verb.key == "essere" and not verb.pronouns.isdisjoint(("ci", "c", "ce", "vi")):
        verb = replace(verb, key="esiste")
    if verb.tense == "participle":
        verb = replace(verb, passive=verb.key not in word_list("intransitive"))
    voice = "/n" if verb.negated else "/p" if verb.tense == "participle" else "/w" if verb.passive else ""
    return replace(word, key=verb.key + voice, verb=verb)
