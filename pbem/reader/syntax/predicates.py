"""A chain of verbs as one predicate: which of them bears the meaning, and in what tense and voice."""

from pbem.reader.syntax.match import Match
from pbem.reader.syntax.phrases import DEED_SENSES, ORDER_SENSES, Predicate
from pbem.reader.tagging.lexicon import Verb
from pbem.reader.text.word_lists import word_list

_AUXILIARIES = ("essere", "avere", "venire", "stare")
_CLITIC_PARTS = {"me": "mi", "te": "ti", "ce": "ci", "c": "ci", "ve": "vi", "se": "si", "s": "si", "m": "mi", "t": "ti"}


def predicate_of(match: Match) -> Predicate:
    verbs: list[Verb] = [token.value for token in match.tokens() if isinstance(token.value, Verb)]
    first, opener, at = verbs[0], match.tokens()[0], _main_verb(verbs, purposed=bool(match.token("TO")))
    modal = [verb for verb in verbs[:at] if verb.form.lemma not in _AUXILIARIES]
    loose = [part for token in match.tokens("CLITIC") for part in _clitic_parts(token.key)]
    denied = bool(match.token("NOT", "WITHOUT"))
    refrains = opener.tag == "FROM" and opener.key not in word_list("bare_prepositions")  # "si astiene dal tirare"
    predicate = Predicate(
        way=opener.tag if opener.tag in ("OF", "TO", "FOR", "FROM") else None,
        lemma=verbs[at].form.lemma,
        senses=verbs[at].senses,
        plain=verbs[at].plain,
        tense=first.form.tense,
        person=first.form.person,
        negated=refrains or (denied and not any(verb.form.lemma == "esitare" for verb in verbs)),
        mused=any(verb.senses and not verb.senses & {"want", "move"} for verb in modal),
        wanted=any("want" in verb.senses for verb in modal),
        clitics=(*loose, *(clitic for verb in verbs[: at + 1] for clitic in verb.clitics)),
        governor=first.form.lemma,
    )
    if len(verbs) > 1 and verbs[1].form.tense == "participle" and first.form.lemma in (*_AUXILIARIES, "andare"):
        _read_compound(predicate, verbs)
    if _is_tentative(predicate, verbs):
        predicate.tense, predicate.tentative, predicate.mused = "present", True, False
        predicate.senses |= {"produce"} if predicate.lemma == "pensare" else set()
    return predicate


def _main_verb(verbs: list[Verb], *, purposed: bool) -> int:
    at = next(
        (at for at in range(len(verbs) - 1, 0, -1) if not verbs[at].senses.isdisjoint(ORDER_SENSES)), len(verbs) - 1
    )
    goer = next((at for at, verb in enumerate(verbs[:at]) if verb.senses & {"move", "carry"}), None)
    senses = DEED_SENSES if verbs[0].form.person in (3, 6) else ORDER_SENSES
    errand = purposed and goer is not None and verbs[at].senses.isdisjoint(senses)  # "vanno a riposare"
    return goer or 0 if errand else at


def _read_compound(predicate: Predicate, verbs: list[Verb]) -> None:
    """ "Ho mosso" and "sono partiti" are past; "è fondata" is passive; "ho deciso di" still holds."""
    auxiliary, participle = verbs[0].form.lemma, verbs[1].form.lemma
    with_essere = auxiliary == "essere" and predicate.tense != "subjunctive"
    if participle == "essere" and len(verbs) > 2:
        predicate.passive, predicate.tense = True, "past"
    elif auxiliary == "avere" or (
        with_essere and (participle in word_list("intransitive") or predicate.bears("si", "mi"))
    ):
        decided = participle in word_list("decisions") and predicate.tense == "present" and not predicate.pronoun
        predicate.tense = "present" if decided else "past"
        predicate.mused &= not decided
    elif with_essere and participle in word_list("states"):
        predicate.senses, predicate.plain = frozenset({"be"}), frozenset()
    else:
        predicate.passive = True
        predicate.person = 6 if auxiliary == "essere" and predicate.person == 1 else predicate.person


def _is_tentative(predicate: Predicate, verbs: list[Verb]) -> bool:
    """The past of good manners: "pensavo di costruire", "avrei pensato a un porto", "volevo spostare"."""
    first = verbs[0].form
    if not predicate.first or predicate.negated:
        return False
    if first.lemma == "avere" and first.tense == "conditional":
        return len(verbs) > 1 and verbs[1].form.lemma in word_list("decisions")
    return first.tense == "past" and first.lemma in ("pensare", "volere")


def _clitic_parts(key: str) -> tuple[str, ...]:
    return ("gli", key[4:]) if key.startswith("glie") else (_CLITIC_PARTS.get(key, key),)
