"""What a clause does about a pact: proposes, accepts, refuses or breaks it."""

from pbem.reader.binding.scene import Scene
from pbem.reader.binding.things import is_ruler
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.own_mood import is_invitation
from pbem.reader.syntax.phrases import Group, Mark, Phrase, Place

RECENT = 5  # sentences for which "la accetto" can look back
_ACTS = ("accept", "refuse", "break", "propose")


def pacts_named(clause: Clause) -> list[Mark]:
    """Not in passing, as in "invece della tregua"."""

    def lead(mark: Mark) -> Phrase:
        before = clause.before(mark)
        return clause.before(before) if before.is_mark("YOUR", "HIS", "MY", "ART") or before.is_group(None) else before

    marks = [mark for mark in clause.marks("PACT") if not lead(mark).is_mark("WITHOUT", "NOT")]
    return [mark for mark in marks if mark.start > clause.predicate.start] or marks


def act_of(clause: Clause, scene: Scene) -> str | None:
    verb, named = clause.predicate, bool(pacts_named(clause))
    talked = scene.sentence - scene.talk.sentence <= RECENT
    if clause.mood == "negated":
        return _negated_act(clause) if named or talked or clause.marks("OFFER") else None
    declared = (verb.first and (bool(verb.plain) or verb.tense == "present") and named) or bool(clause.marks("TERMS"))
    if clause.mood != "order" or (clause.opened_by("BECAUSE") and not (declared or (verb.first and verb.plain))):
        return None
    own_ultimatum = any(
        mark.value == "ultimatum" and clause.before(mark).is_mark("MY") for mark in clause.marks("PACT")
    )
    if (own_ultimatum and not verb.means("break", "cancel")) or (
        clause.marks("TERMS") and not (clause.says("YOUR", "HIS") or verb.means("accept", "refuse"))
    ):
        return "propose"
    nouns = [str(m.value) for m in clause.marks("DEED") if m.value in _ACTS and (named or m.key != "fine")]
    if (
        nouns
        and not verb.plainly(*_ACTS)
        and (
            named
            or (
                talked
                and not clause.predicate.third
                and (clause.marks("YES", "NO") or len(clause.groups("WORD")) <= bool(clause.marks("COLON")))
            )
        )
    ):
        return nouns[0]
    if _follows_an_invitation(clause, scene) and (named or verb.means("ally")):
        return "propose"
    if (named and clause.marks("INVITING") and not clause.marks("REFEREE")) or is_invitation(clause):
        return "propose"
    if verb.means("accept") and _is_own_surrender(clause):
        return "propose"  # "ti prego di accettare la mia resa"
    own_offer = named and clause.marks("OFFER") and clause.says("MY")
    if (
        own_offer
        and (verb.tense == "subjunctive" or verb.first)
        and not verb.means("accept", "refuse", "break", "cancel")
    ):
        return "propose"
    if verb.means("ally", "yield"):
        return "propose" if _joins_or_yields(clause, scene) else None
    sent = verb.orders and clause.marks("OFFER") and named and (verb.first or verb.passive)
    if sent and not verb.means(*_ACTS) and not clause.says("YOUR", "HIS"):
        return "propose"
    if not verb.means(*_ACTS, "demand"):
        return _verbless_act(clause, scene, named)
    if _describes_the_pact(clause) or (verb.tense == "infinitive" and clause.opened_by("THAT")):
        return None
    pointed = talked and (bool(verb.pronoun) or verb.lemma == "essere d accordo" or not _has_other_object(clause))
    if verb.means("accept", "refuse") and _answers(clause, named, pointed):
        return "accept" if verb.means("accept") else "refuse"
    ended = not (verb.first or _signs_off(clause)) and (verb.tense != "subjunctive" or verb.passive)
    if verb.means("break") and (named or (pointed and (verb.pronoun or ended))):
        return None if verb.second and verb.governor not in ("considerare", "ritenere") else "break"
    offers = verb.means("propose", "demand") and (
        named
        or (
            talked
            and (
                (verb.pronoun == "ne" and verb.first and bool(clause.groups("PLAYER")))
                or (bool(verb.pronoun) and verb.plainly("propose"))
            )
        )
    )
    if offers and not verb.plain and named and not clause.marks("OFFER", "DURATION") and _is_about_it(clause):
        return None
    return "propose" if offers and _is_writers_offer(clause, scene) else None


def _follows_an_invitation(clause: Clause, scene: Scene) -> bool:
    """ "Chiedo a Caio se vuole allearsi"."""
    asked = (
        clause.echo.first and clause.echo.lemma in ("chiedere", "domandare") and scene.player_sentence == scene.sentence
    )
    return asked and clause.predicate.tense == "infinitive" and not clause.predicate.way and not clause.joints


def _is_own_surrender(clause: Clause) -> bool:
    leads = (clause.before(mark) for mark in clause.marks("PACT") if mark.value == "surrender")
    return any(lead.is_mark("MY") or (isinstance(lead, Group) and lead.has("MY")) for lead in leads)


def _signs_off(clause: Clause) -> bool:
    """ "Chiuso.", "Finito."."""
    return len(clause.phrases) == 1 and clause.predicate.lemma in ("chiudere", "finire", "terminare")


def _is_about_it(clause: Clause) -> bool:
    """The pact is not what is given: "porgo i miei auguri per l'alleanza"."""
    mark = pacts_named(clause)[0]
    before = clause.before(clause.before(mark)) if clause.before(mark).is_mark("ART") else clause.before(mark)
    return before.is_mark("FOR", "TO", "ON") and _has_other_object(clause)


def _joins_or_yields(clause: Clause, scene: Scene) -> bool:
    verb = clause.predicate
    ours = verb.first or _is_writer(clause, scene) or (not verb.finite and verb.bears("ci", "mi"))
    return ours and (verb.lemma != "arrendere" or verb.bears("mi", "ci", "si"))


def _describes_the_pact(clause: Clause) -> bool:
    """ "l'alleanza offertami", "la tregua che mi proponi", "per fare pace"."""
    verb = clause.predicate
    offered = verb.tense == "participle" and verb.means("propose") and not verb.means("accept", "refuse")
    relative = clause.opened_by("THAT") and verb.finite and not verb.first and not verb.passive
    return offered or verb.way == "FOR" or (relative and verb.tense != "subjunctive")


def _answers(clause: Clause, named: bool, pointed: bool) -> bool:
    verb = clause.predicate
    deemed = verb.governor in ("considerare", "ritenere")
    if (verb.second and not (verb.passive or deemed)) or (
        verb.tense == "infinitive" and verb.pronoun and not clause.echo
    ):
        return False
    urged = verb.person == 3 and not (verb.passive or verb.clitics or " " in verb.lemma or clause.subjects)  # "firma!"
    if named or (pointed and not urged) or clause.marks("OFFER"):
        return True
    alone = not clause.all(Place) and (bool(verb.pronoun) or not _has_other_object(clause))
    return verb.plainly("accept", "refuse") and verb.first and alone


def _has_other_object(clause: Clause) -> bool:
    return any(group.way is None for group in clause.groups("WORD", "UNIT", "KIND", "SORT"))


def _is_writers_offer(clause: Clause, scene: Scene) -> bool:
    verb = clause.predicate
    if verb.first or verb.passive or not verb.finite or _is_writer(clause, scene):
        return True
    if verb.bears("mi", "ci"):
        return verb.lemma == "piacere"
    to_rival = verb.bears("ti", "vi", "gli", "le") or any(g.way in ("TO", "FOR") for g in clause.groups("PLAYER"))
    ultimatum = any(mark.value == "ultimatum" for mark in clause.marks("PACT"))
    return to_rival or ultimatum or verb.bears("si") or any(map(is_ruler, clause.subjects))


def _negated_act(clause: Clause) -> str | None:
    verb = clause.predicate
    ends = verb.lemma == "essere" and any(mark.key.startswith("alleat") for mark in clause.marks("PACT"))
    hedged = (clause.marks("NOW", "MAYBE") and not ends) or (clause.says("NONE") and not clause.marks("PACT"))
    if hedged or not (verb.first or verb.passive) or verb.tense not in ("present", "future"):
        return None
    unwanted = verb.lemma == "volere" and bool(verb.pronoun) and bool(clause.marks("PACT"))
    if unwanted or verb.plainly("accept") or (verb.means("accept") and (verb.pronoun or clause.marks("PACT", "OFFER"))):
        return "refuse"
    return "break" if ends else None


def _verbless_act(clause: Clause, scene: Scene, named: bool) -> str | None:
    verb, talk = clause.predicate, scene.talk
    answers = verb.lemma in ("rispondere", "dire") and verb.first and verb.tense == "present"
    answers |= verb.tense == "present" and any(group.text.lower() == "risposta" for group in clause.subjects)
    if clause.aside or (verb and not answers and not (verb.means("be") and verb.tense in ("present", "subjunctive"))):
        return None
    answer = next(iter(clause.marks("YES", "NO")), None)
    if len({mark.tag for mark in clause.marks("YES", "NO")}) > 1:
        return None
    follows_offer = (
        talk.offered
        and scene.sentence - talk.sentence <= (RECENT if answers else 1)
        and len(clause.groups("WORD", "UNIT")) < 3
    )
    sent = any(mark.value == "ultimatum" and clause.after(mark).way == "TO" for mark in clause.marks("PACT"))
    if answer and (named or follows_offer) and not (clause.all(Place) or sent):
        return "accept" if answer.tag == "YES" else "refuse"
    if not named or clause.says("NONE", "NOT"):
        return None
    theirs = clause.says("YOUR", "HIS") or any(group.way in ("OF", "FROM") for group in clause.groups("PLAYER"))
    if verb.third and _is_own_surrender(clause):
        return "propose"
    if any(mark.value == "ultimatum" for mark in clause.marks("PACT")):
        return None if theirs else "propose"
    if verb:
        return "propose" if verb.person == 4 and verb.lemma == "diventare" else None
    if clause.echo.plainly(*_ACTS):
        return next(act for act in _ACTS if clause.echo.plainly(act))
    addressed = any(group.way in ("TO", "FOR", "ARROW", "WITH") for group in clause.groups("PLAYER"))
    titled = clause.marks("OFFER") or not (clause.marks("ART") or clause.groups("WORD"))
    return "propose" if addressed and titled and not theirs else None


def _is_writer(clause: Clause, scene: Scene) -> bool:
    return any(group.way is None and scene.player in group.names for group in clause.all(Group))
