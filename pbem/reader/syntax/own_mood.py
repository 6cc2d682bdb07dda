"""The mood that a clause has by its own words and by the clause that it hangs on."""

from dataclasses import dataclass, field

from pbem.reader.syntax.clauses import PAUSES, THINGS, Clause, Mood, is_goal
from pbem.reader.syntax.phrases import Factors, Group, Predicate
from pbem.reader.text.word_lists import word_list

Verdict = tuple[Mood | None, bool]  # and whether it spreads to the rest of the sentence


@dataclass(slots=True)
class Speech:
    """Who is writing, when, and of whom."""

    player: str
    turn: int
    lenient: bool = False  # take for an order what may be only a way of giving one: a story, an idle "if"
    asks: bool = False  # this sentence ends in a question mark
    polite: bool = False  # this sentence is a request to the referee
    to_rival: bool = False  # this sentence has addressed another player
    of_rival: int = 0  # for how many more sentences a verb with no subject is another player's
    turns_named: set[int] = field(default_factory=set)
    dated: bool = False  # the message has spoken of an earlier time

    def begin_sentence(self, *, asks: bool, polite: bool) -> None:
        self.asks = asks
        self.polite, self.to_rival, self.of_rival = polite, False, max(self.of_rival - 1, 0)

    def follow(self, clause: Clause) -> None:
        players = [group for group in clause.groups("PLAYER") if group.way is None and group.names[0] != self.player]
        called = any(not clause.before(group).is_group("WORD") or not clause.groups("UNIT") for group in players)
        self.to_rival |= called or (any(group.has("YOUR") for group in clause.all(Group)) and not clause.bracketed)
        self.dated |= bool(clause.marks("EARLIER")) or (turn_named(clause) or self.turn) < self.turn
        self.turns_named |= {mark.value for mark in clause.marks("TURN_NUMBER")}
        if clause.predicate and _has_foreign_subject(clause, self.player):
            self.of_rival = 2
        elif clause.predicate.first or (clause.predicate.finite and clause.subjects):
            self.of_rival = 0


def own_mood(clause: Clause, before: Clause | None, speech: Speech) -> Verdict:
    speech.follow(clause)
    mood, spreads = _by_markers(clause, before, speech)
    if mood:
        return mood, spreads
    return _by_verb(clause, before, speech) if clause.predicate else (_verbless(clause, before, speech), False)


def turn_named(clause: Clause) -> int | None:
    return next((mark.value for mark in clause.marks("TURN_NUMBER") if mark.key not in ("dal", "del")), None)


def _by_markers(clause: Clause, before: Clause | None, speech: Speech) -> Verdict:
    verb, main = clause.predicate, not clause.aside and not clause.bracketed
    turn = speech.turn if _only_titles(clause, speech) else turn_named(clause) or speech.turn
    if clause.marks("ASKING") and (
        speech.asks or _asks_aloud(clause) or (not speech.lenient and clause.first.is_mark("ASKING"))
    ):
        return "question", True
    if clause.marks("NO_ORDERS") or (clause.marks("EXAMPLE") and not (verb and clause.groups("UNIT"))):
        return "prose", not clause.bracketed and not clause.opened_by("BECAUSE")
    if clause.first.is_mark("EXAMPLE") and clause.after(clause.first).is_mark("COLON") and not speech.lenient:
        clause.unsure = True
        return "prose", False
    if clause.opened_by("IF"):
        return "conditional", not clause.bracketed
    if clause.opened_by("OR") and before and not _may_order(before):
        return "conditional", True
    if clause.opened_by("WHERE") and before and before.marks("MAYBE") and not verb.finite:
        return "prose", False  # "non so dove metterle"
    if clause.opened_by("WHEN"):
        told = verb.tense == "past" or clause.bracketed
        foreseen = verb.second or (verb.first and verb.tense == "future") or bool(clause.groups("PLAYER", "FOREIGN"))
        return "conditional", foreseen and not told
    foretold = (
        verb.tense == "future"
        and clause.opened_by("WHERE")
        and before is not None
        and before.predicate.tense == "future"
    )
    if foretold and before and not before.groups("UNIT", "KIND", "NAME") and not before.has_goal:
        return "later", True  # "verrà un inverno in cui marceremo"
    if verb.tense == "future" and clause.marks("MAYBE"):
        return "later", False
    if _is_dated(clause, "LATER") or turn > speech.turn:
        clause.unsure = not clause.marks("LATER") and len(speech.turns_named) == 1 and verb.tense != "future"
        clause.unsure |= _is_run_on(clause)
        if clause.unsure and speech.lenient:
            return None, False
        return "later", main and verb.tense != "past" and (
            not verb.finite or verb.tense == "future" or verb.orders or verb.mused
        )
    earlier = _is_dated(clause, "EARLIER") or turn < speech.turn
    if earlier and verb.tentative:
        return "past", False
    if earlier and verb.tense in (None, "past", "participle") and not clause.echo:
        return "past", not verb and main and not clause.groups("UNIT", "TOWN")
    return None, False


def _is_run_on(clause: Clause) -> bool:
    """ "...attacco 3 l'immagine la mando domani": other words part a whole design from its "later"."""
    marks, factors = clause.marks("LATER"), clause.all(Factors)
    if not (marks and factors and clause.predicate.tense == "present") or marks[0].start < factors[-1].start:
        return False
    return any(not phrase.is_mark(*PAUSES) for phrase in clause.between(factors[-1], marks[0]))


def is_invitation(clause: Clause) -> bool:
    """ "Ti propongo di essere alleati", "invito Caio a firmare una tregua"."""
    verb, inviting = clause.predicate, ("proporre", "offrire", "chiedere", "domandare", "invitare")
    governor = clause.echo if verb.tense == "infinitive" and verb.way in ("TO", "OF") else verb
    chained = governor is not verb or verb.governor != verb.lemma
    about = bool(clause.marks("PACT")) or verb.means("ally")
    if (
        about
        and verb.governor == "volere"
        and verb.second
        and (verb.means("ally") or verb.lemma in ("essere", "diventare"))
    ):
        return True  # "vuoi essere mio alleato?"
    return about and chained and governor.governor in inviting and governor.first and governor.tense != "past"


def _only_titles(clause: Clause, speech: Speech) -> bool:
    """ "Ordini per il turno 8": players lose count, and a mail's turn is the one in which it arrives."""
    titled = any(group.text.lower() in word_list("titles") for group in clause.groups("WORD")) or clause.marks("DEED")
    first_named = len(speech.turns_named) == 1 and clause.predicate.tense in (None, "present")
    return first_named and not (clause.has_goal or clause.groups("KIND", "UNIT")) and bool(titled or clause.closes)


def _asks_aloud(clause: Clause) -> bool:
    """ "Come si fa" and "si può" are also said with no thought of asking."""
    return any(not mark.key.startswith(("come ", "si ", "e ")) for mark in clause.marks("ASKING"))


def _by_verb(clause: Clause, before: Clause | None, speech: Speech) -> Verdict:
    verb = clause.predicate
    nobody = any(_is_nobody(group, clause) for group in clause.subjects)
    if verb.negated or (nobody and verb.third) or clause.opened_by("NOR"):
        return "negated", False
    to_rival = (verb.lemma in ("stare bene", "andare bene") and verb.bears("mi")) or verb.governor == "considerare"
    if to_rival and clause.marks("PACT") and verb.tense == "present":
        return None, False  # "Caio mi sta bene la tregua"
    rivals = _has_foreign_subject(clause, speech.player) or (speech.of_rival > 0 and not _is_ours(clause))
    if verb.third and rivals and not speech.polite:
        # "Il vostro Duca decreta..." is the writer after all, if it turns out to be in the writer's land.
        clause.unsure = verb.tense != "past" and bool(clause.groups("KIND", "NAME")) and not clause.groups("PLAYER")
        if not (speech.lenient and (clause.unsure or clause.describes)):
            return "other", False
    christened = verb.plainly("call") and verb.first and (clause.opened_by("THAT") or bool(verb.pronoun))
    if verb.tense == "past" and not christened and (speech.dated or not speech.lenient):
        clause.unsure = not speech.dated
        return "past", False
    if (
        before
        and clause.opened_by("COLON")
        and before.mood == "other"
        and speech.of_rival
        and before.predicate.means("muse")
        and not clause.subjects
    ):
        return "other", True  # "Caio scrive: attacco F-6"
    if _dares(clause, speech):
        return "other", verb.means("move", "attack", "fire", "place") and not verb.means("leave")
    if verb.tense == "participle" and clause.has_zone and any(g.head == "WORD" and g.definite for g in clause.subjects):
        clause.unsure = True
        if not (speech.lenient or clause.groups("KIND", "NAME") or clause.marks("DEED")):
            return "past", False  # "mio nonno prese F-7"
    if verb.tense == "unreal" and not (_is_wished(clause, before) or speech.polite):
        return "conditional", False
    if (
        verb.mused
        and not is_invitation(clause)
        and not (verb.governor == "potere" and (speech.polite or (verb.second and not speech.to_rival)))
    ):
        clause.unsure = verb.governor not in word_list("dreaming") and (verb.first or bool(clause.subjects))
        if not (clause.unsure and speech.lenient):
            return "prose", False
    polite = speech.polite or verb.wanted or verb.means("want", "give", "call", "be")
    if verb.tense == "conditional" and verb.third and not polite:
        return "conditional", False
    mood = _inherited(clause, before) if before else None
    clause.unsure |= mood is not None and before is not None and before.unsure
    return mood, False


def _is_nobody(subject: Group, clause: Clause) -> bool:
    denied = subject.has("NONE") or (subject.head in ("UNIT", None) and clause.before(subject).is_mark("NOT"))
    return denied and not any(phrase.is_mark("COLON") for phrase in clause.between(subject, clause.predicate))


def _is_ours(clause: Clause) -> bool:
    verb = clause.predicate
    return bool(clause.groups("UNIT") or clause.subjects) or ((verb.passive or verb.bears("si")) and clause.has_goal)


def _dares(clause: Clause, speech: Speech) -> bool:
    """Said to another player: "prova a entrare in F-6", "togli le guardie dal confine"."""
    verb = clause.predicate
    if not speech.to_rival or speech.polite:
        return False
    told = verb.second and not clause.groups("UNIT", "KIND") and not verb.means("accept", "refuse", "call")
    return (told and not clause.marks("PACT")) or (verb.governor == "provare" and verb.person in (2, 3))


def _is_wished(clause: Clause, before: Clause | None) -> bool:
    """ "Vorrei che i Lancieri andassero"."""
    if before is None or before.mood != "order":
        return False
    wish = before.predicate.tense == "conditional" or before.predicate.tentative
    hangs = clause.opened_by("THAT") and wish and before.predicate.means("want")
    return hangs or (clause.opened_by("AND") and before.predicate.tense == "unreal")


def _verbless(clause: Clause, before: Clause | None, speech: Speech) -> Mood | None:
    still = bool(clause.marks("STILL")) and clause.has_theme
    idle = (still or (bool(clause.groups("UNIT")) and clause.says("NONE"))) and not clause.has_goal
    first = clause.first
    denied = first.is_mark("NOT", "NONE") or (
        first.is_group(None)
        and clause.says("NONE")
        and clause.after(first).is_mark("DEED")
        and not clause.groups(*THINGS)
    )
    if idle or clause.opened_by("NOR") or (denied and not clause.opened_by("RATHER")):
        return "negated"
    if before and clause.opened_by("THAT") and _reports(before.predicate):
        return "prose"
    if before and before.mood not in ("order", "question") and _goes_on_from(clause, before):
        return before.mood
    return "other" if _has_foreign_subject(clause, speech.player) and not clause.marks("PACT") else None


def _goes_on_from(clause: Clause, before: Clause) -> bool:
    if before.aside or before.opened_by("RATHER") or clause.opened_by("THEN", "BUT", "RATHER") or clause.marks("NOW"):
        return False
    if before.mood == "negated":
        return clause.opened_by("AND") and not clause.groups("UNIT")
    if before.mood == "past" and clause.opened_by("COLON") and (clause.marks("DEED") or not before.groups("UNIT")):
        return False
    return clause.opened_by("AND") or not clause.groups("UNIT")


def _inherited(clause: Clause, before: Clause) -> Mood | None:
    """A clause that hangs on the one before is no more an order than that is."""
    verb, governor = clause.predicate, before.predicate
    hangs = (not verb.finite or clause.opened_by("THAT")) and not clause.opened_by("CLOSE")
    objects = [group for group in before.groups("UNIT", "NAME") if group.head == "UNIT" or group not in before.subjects]
    if hangs and _reports(governor) and not objects and not (verb.first and governor.second):
        return "prose"
    if governor.means("be") and governor.tense == "conditional" and verb.tense == "infinitive" and not clause.joints:
        before.unsure = True
        return "conditional"  # "sarebbe bello attaccare"
    if before.mood == "order":
        return None
    if not verb.finite:
        if verb.tense == "participle" and verb.plainly("accept", "refuse") and clause.opened_by("COMMA"):
            return None if before.mood in ("past", "prose", "other") and not before.predicate.first else before.mood
        apart = clause.opened_by("CLOSE", "COLON") or (before.aside and clause.opened_by("COMMA"))
        return None if apart else before.mood
    if clause.opened_by("THAT") and before.mood in ("negated", "past", "other", "prose") and not verb.first:
        return None if before.mood == "past" and before.groups("UNIT", "NAME") else before.mood
    if before.mood == "other" and clause.opened_by("AND") and verb.third and not clause.groups("UNIT"):
        return "other"
    return None


def _reports(verb: Predicate) -> bool:
    """ "Dicono che...", "sogno di..."; but "digli che..." passes a message on."""
    passes_on = verb.lemma in ("dire", "scrivere", "ricordare") and (not verb.third or verb.tense == "subjunctive")
    passes_on |= verb.lemma == "bastare" and verb.tense == "present" and verb.bears("mi", "ci")
    return verb.means("muse") and not verb.means("want") and not passes_on


def _has_foreign_subject(clause: Clause, player: str) -> bool:
    verb = clause.predicate
    if verb and not verb.third:
        return False
    if any(mark.start < verb.start and clause.before(mark).is_mark("ART") for mark in clause.marks("ENEMY")):
        return True
    for group in clause.subjects if verb else [g for g in clause.all(Group) if g.way is None]:
        if group.head == "FOREIGN" or group.owner not in (None, player) or group.has("YOUR"):
            return not clause.groups("UNIT") or (bool(verb) and not verb.pronoun)
        if verb and group.head == "WORD" and group.text.lower() in word_list("somebody") and not verb.pronoun:
            return True
        if verb and group.head == "PLAYER" and group.names[0] != player and not verb.passive:
            apart = (
                p.is_mark("COMMA", "COLON", "DASH", "PACT") or p in clause.subjects for p in clause.between(group, verb)
            )
            if not any(apart):
                return True
    return False


def _is_dated(clause: Clause, tag: str) -> bool:
    """Not by "per il prossimo turno" after a whole order, which only gives its purpose."""
    marks, verb = clause.marks(tag), clause.predicate
    if not marks or (clause.marks("PACT") and verb.tense == "present" and marks[0].start > verb.start):
        return False
    earlier = clause.phrases[: clause.phrases.index(marks[0])]
    purpose = any(phrase.way in ("FOR", "OF") or phrase.is_mark("FOR", "OF") for phrase in earlier[-2:])
    return not (purpose and any(map(is_goal, earlier)))


def _may_order(clause: Clause) -> bool:
    plain = clause.verb.orders and bool(clause.verb.plain) and clause.verb.person == 1
    return clause.mood == "order" and (plain or bool(clause.groups("UNIT", "KIND", "NAME")))
