"""Gives each clause its mood: an order, or the reason why it is none. A mood may reach the clauses around it."""

from dataclasses import dataclass
from itertools import pairwise

from pbem.reader.syntax.clauses import Clause, Mood
from pbem.reader.syntax.own_mood import Speech, is_invitation, own_mood, turn_named
from pbem.reader.syntax.phrases import DEED_SENSES, ORDER_SENSES, Place
from pbem.reader.text.tokens import Sentence
from pbem.reader.text.word_lists import word_list

_TIME_ONLY = ("ora", "adesso", "oggi")  # unlike "comunque", these can stand inside a condition


@dataclass(slots=True)
class Moods:
    """Keeps what one sentence says of the next: a heading such as "Prossimo turno:" rules the list under it."""

    speech: Speech
    _heading: Mood | None = None
    _heading_line: int = 0
    _heading_sure: bool = False  # it ends in a colon, or is a title alone on its line
    _in_list: bool = False  # the last line under it had a bullet
    _drift: Mood | None = None  # the mood of the sentence before
    _paragraph: int = 0

    def mark(self, clauses: list[Clause], sentence: Sentence) -> None:
        ruling = carried = self._ruling(clauses, sentence)
        self.speech.begin_sentence(asks=sentence.asks, polite=_is_request(clauses, sentence))
        idle = (
            ruling is not None and ruling == self._heading and not self._heading_sure
        )  # the mood being carried may stem from a mere turn of phrase
        for at, clause in enumerate(clauses):
            before = clauses[at - 1] if at else None
            if carried and _breaks_free(clause, before, carried):
                carried = None
            own, spreads = own_mood(clause, before, self.speech)
            clause.mood = carried or own or "order"
            clause.unsure |= (idle and carried is not None) or (clause.mood == "question" and not self.speech.asks)
            if own and spreads and not carried:
                idle = _may_be_idle(clause, own, opens=at == 0)
                spreads = not (idle and self.speech.lenient)
            carried = carried or (own if spreads else None)
            if clause.opened_by("IF") and own == "conditional" and _is_afterthought(clauses, at):
                _condition_backwards(clauses[:at], clause, lenient=self.speech.lenient)
        _drop_abandoned_wishes(clauses)
        for subject, clause in pairwise(clauses):  # "attaccare F-7 sarebbe bello"
            supposed = clause.predicate.means("be") and clause.predicate.tense == "conditional" and not clause.joints
            if supposed and subject.predicate.tense == "infinitive" and not subject.predicate.way and not subject.echo:
                subject.mood = "conditional"
        if sentence.asks and not self.speech.polite:
            tagged_on = _may_only_end_in_a_question(clauses)
            for clause in [] if tagged_on and self.speech.lenient else _asked(clauses):
                clause.mood, clause.unsure = "question", clause.unsure or tagged_on
        for clause in clauses if sentence.seamed else ():
            clause.unsure |= clause.mood != "order"
        self._remember(clauses, sentence, ruling)

    def _ruling(self, clauses: list[Clause], sentence: Sentence) -> Mood | None:
        if sentence.paragraph != self._paragraph:
            self._drift = None
        if clauses[0].marks("NOW") or turn_named(clauses[0]) == self.speech.turn:
            self._heading = self._drift = None
        if self._heading and not self._heading_sure and (self.speech.lenient or sentence.line == self._heading_line):
            self._heading = None
        if self._heading and sentence.line > self._heading_line:
            if not self._leaves_heading(clauses, sentence):
                return self._heading
            self._heading = None
        verb = next((clause.predicate for clause in clauses if clause.predicate), None)
        return self._drift if verb and verb.tense == "future" and self._drift in ("later", "conditional") else None

    def _leaves_heading(self, clauses: list[Clause], sentence: Sentence) -> bool:
        if not self._heading_sure and any(clause.predicate.finite or clause.marks("DEED") for clause in clauses):
            return True
        listed_before, self._in_list = self._in_list, sentence.listed
        if sentence.listed or listed_before:
            return not sentence.listed
        if self._heading in ("other", "past", "question") and any(clause.predicate.first for clause in clauses):
            return True
        titled = sentence.heading and any(c.marks("DEED") for c in clauses) and not any(c.all(Place) for c in clauses)
        prose = sentence.paragraph != self._paragraph or any(clause.predicate for clause in clauses)
        return (titled and self._heading != "later") or (prose and sentence.line > self._heading_line + 1)

    def _remember(self, clauses: list[Clause], sentence: Sentence, ruling: Mood | None) -> None:
        last = next((clause for clause in reversed(clauses) if not clause.first.is_mark("COLON")), clauses[-1])
        self._drift, self._paragraph = last.mood, sentence.paragraph
        marks = ("LATER", "EARLIER", "EXAMPLE", "ASKING", "TURN_NUMBER", "NO_ORDERS")
        marked = next((c for c in reversed(clauses) if _is_marked(c, marks)), None)
        if ruling:
            return
        mood: Mood = "order"
        if sentence.leads and len(clauses) == 1 and last.predicate.lemma in word_list("staying") and not last.has_theme:
            mood = "negated"  # "Restano fermi:"
        elif sentence.tokens[-1].tag == "COLON":
            mood = marked.mood if marked and not last.marks("NOW") and not last.predicate.orders else last.mood
        elif sentence.leads and len(clauses) == 1 and last.mood == "negated":
            mood = last.mood
        elif marked and (sentence.heading or sentence.asks) and not any(clause.has_zone for clause in clauses):
            mood = last.mood if not last.predicate or last.mood == "question" else "order"
            mood = marked.mood if sentence.leads and last.bracketed else mood
        refused = mood == "negated" and sentence.leads
        if refused or mood in ("conditional", "later", "other", "question") or (marked and mood in ("past", "prose")):
            self._heading, self._heading_line, self._in_list = mood, sentence.line, False
            titled = (
                sentence.leads or sentence.tokens[-1].tag == "COLON" or (not sentence.asks and _is_bare_title(clauses))
            )
            in_passing = marked is not None and marked is not clauses[0] and not _is_about_the_game(marked)
            self._heading_sure = titled and not (in_passing and mood == "conditional")


def _is_marked(clause: Clause, marks: tuple[str, ...]) -> bool:
    told_in_brackets = clause.bracketed and clause.predicate.finite and clause.mood == "past"
    return clause.mood != "order" and not told_in_brackets and (bool(clause.marks(*marks)) or clause.opened_by("IF"))


def _is_bare_title(clauses: list[Clause]) -> bool:
    words = [group.text.lower() for clause in clauses for group in clause.groups("WORD")]
    return not any(clause.predicate for clause in clauses) and len(words) <= 1


def goes_back(clause: Clause) -> bool:
    told = clause.predicate.tense == "past" and clause.opened_by("THEN")
    return told or bool(clause.marks("BUT", "RATHER", "RETRACT"))


def _drop_abandoned_wishes(clauses: list[Clause]) -> None:
    """ "Volevo attaccare, ma piove": a wish in the past stands only if the sentence leaves it standing."""
    abandoned = False
    for clause in reversed(clauses):
        if abandoned and clause.verb.tentative and clause.mood == "order":
            clause.mood = "prose"
        abandoned = abandoned or goes_back(clause)


def _breaks_free(clause: Clause, before: Clause | None, carried: Mood) -> bool:
    if carried == "question":
        return False
    if (
        carried == "other"
        and clause.predicate.first
        and clause.opened_by("COLON")
        and before
        and before.predicate.second
    ):
        return True
    if carried == "conditional":
        answered = before is not None and not before.opened_by("IF")
        insists = any(mark.key not in _TIME_ONLY for mark in clause.marks("NOW"))
        insists |= clause.opened_by("BECAUSE") and clause.predicate.first and clause.predicate.tense == "present"
        return (answered and clause.opened_by("BUT")) or (insists and not clause.opened_by("IF"))
    return clause.opened_by("BUT") or bool(clause.marks("NOW"))


def _is_afterthought(clauses: list[Clause], at: int) -> bool:
    """An "if" with no "then" of its own is the condition of what came before."""
    if at and clauses[at - 1].phrases[-1].is_mark("BUT"):
        return False
    unpaused = not clauses[at].opened_by("COMMA", "AND", "OPEN", "DASH", "COLON", "BUT")
    return at > 0 and (unpaused or all(clause.aside for clause in clauses[at : at + 6]))


def _condition_backwards(earlier: list[Clause], condition: Clause, *, lenient: bool) -> None:
    words, idle = [mark.key for mark in condition.marks("IF")], not _is_about_the_game(condition)
    idle &= not (condition.predicate.tense == "unreal" and earlier[-1].verb.tense == "conditional")
    paused = condition.opened_by("COMMA", "OPEN", "DASH") and set(words) == {"se"}
    if (
        condition.opened_by("AND")
        or any(word in word_list("warnings") for word in words)
        or (idle and (paused or lenient))
    ):
        return
    for clause in reversed(earlier[-6:]):
        if paused and clause.marks("PACT") and condition.predicate.tense != "unreal":
            break
        if clause.mood == "order":
            clause.mood, clause.unsure = "conditional", idle
        if clause.predicate.finite and not clause.aside:
            break


def _may_be_idle(clause: Clause, mood: Mood, *, opens: bool) -> bool:
    """ "Faccio presto: ...", "se non erro, ...": it has a verb of its own, and nothing of the game in it."""
    if mood == "conditional":
        return not _is_about_the_game(clause) or clause.opened_by("THAT")
    verb = clause.predicate
    in_passing = mood == "later" and not opens and not verb and clause.echo.tense != "future"
    return (
        mood != "question"
        and (verb.tense == "present" or in_passing)
        and not (clause.has_goal or clause.groups("UNIT", "KIND") or verb.mused)
    )


def _is_about_the_game(clause: Clause) -> bool:
    verb = clause.predicate
    acts = verb.means(*DEED_SENSES, "yield", "accept", "refuse") and verb.person != 1
    threatens = verb.second or any(mark.key != "se" for mark in clause.marks("IF"))
    return (
        acts
        or threatens
        or bool(clause.groups("PLAYER", "UNIT", "FOREIGN") or clause.all(Place) or clause.marks("PACT"))
    )


def _may_only_end_in_a_question(clauses: list[Clause]) -> bool:
    """A full design with no word of asking: "...attacco 3, movimento 1 non è bellissimo?"."""
    plain = all(clause.mood in ("order", "negated") for clause in clauses)
    ordering = (
        clause.describes or (clause.predicate.first and clause.predicate.plain) for clause in clauses if clause.has_zone
    )
    return plain and len(clauses) > 1 and any(ordering)


def _asked(clauses: list[Clause]) -> list[Clause]:
    """The clauses that a question mark makes a question. A polite request is an order, and "..., ok?" asks nothing."""
    if any(clause.mood == "question" or clause.opened_by("IF") for clause in clauses):
        return clauses
    first, last = clauses[0], clauses[-1]
    if last.phrases[-1].is_mark("YES") and last.predicate.first and last.predicate.plain:
        return []
    if not (
        first.predicate.first
        and first.predicate.means(*ORDER_SENSES, "propose", "accept", "refuse", "break")
        and first.predicate.tense == "present"
    ):
        return clauses
    if len(clauses) > 1:
        tag = last.opened_by("COMMA", "OPEN") and not (last.groups("UNIT", "KIND", "NAME") or last.has_zone)
        return [last] if tag else clauses
    end = last.phrases[-1]
    return [] if last.marks("YES") or (last.before(end).is_mark("COMMA") and not isinstance(end, Place)) else clauses


def _is_request(clauses: list[Clause], sentence: Sentence) -> bool:
    """An order put politely to the referee: "mi costruisce una città?", "potrebbe spostare..., per favore"."""
    if any(
        clause.marks("ASKING") or (sentence.asks and clause.opened_by("IF") and not clause.closes) for clause in clauses
    ):
        return False
    bare_words = (group for clause in clauses for group in clause.groups("WORD") if not group.tags)
    if any(group.text.lower() in word_list("interrogatives") for group in bare_words):
        return False
    if any(clause.marks("KINDLY") for clause in clauses):
        return True
    please = any(clause.marks("PLEASE") for clause in clauses)
    if clauses[0].has_theme and clauses[0].predicate.tense == "participle" and not please:
        return False  # "un'arma caricata può sparare?"
    return any(_asks_for_it(clause, please, sentence.asks) for clause in clauses if not clause.aside)


def _asks_for_it(clause: Clause, please: bool, asks: bool) -> bool:
    verb = clause.predicate
    invites = verb.person == 4 and verb.tense == "present" and (verb.means("ally") or bool(clause.marks("PACT")))
    invites |= verb.second and is_invitation(clause)
    if (
        asks
        and not verb.negated
        and (invites or ((clause.marks("PACT") or verb.means("ally")) and clause.marks("INVITING")))
    ):
        return True  # "facciamo tregua?"
    if verb.negated or not verb.means(*ORDER_SENSES, "propose") or verb.means("muse", "prose"):
        return False
    subjects = [group for group in clause.subjects if group.head in ("UNIT", "KIND", "SORT", "PLAYER", "FOREIGN")]
    to_referee = (
        verb.person in (2, 3, 5) and not verb.bears("si") and (not subjects or bool(verb.pronoun and verb.bears("mi")))
    )
    if verb.governor == "potere":
        return please or (
            asks and (to_referee or (verb.first and verb.lemma == "avere" and verb.tense == "conditional"))
        )
    return (please and (asks or to_referee)) or (asks and to_referee and verb.bears("mi"))
