"""A clause as a set of phrases in any order. A reading takes the phrases that it needs, and none may be left over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pbem.reader.abilities.text.phrases import Phrase
from pbem.reader.abilities.text.words import Verb
from pbem.world.abilities import Condition, ConditionKind, Effect, EffectKind
from pbem.world.units import Kind

T = TypeVar("T")
NO_VERB = Verb("", person=0)
_SUBJECTS = ("units", "place", "blow", "stat", "powers", "battle")


def subject_of(phrases: Sequence[Phrase]) -> Phrase | None:
    """The first bare noun before the verb. "Ogni battaglia" says when."""
    verb = next((index for index, phrase in enumerate(phrases) if phrase.verb), 1)
    nouns = (phrase for phrase in phrases[:verb] if phrase.head in _SUBJECTS and not phrase.prep)
    return next((noun for noun in nouns if not (noun.head == "battle" and "every" in noun)), None)


class NoFit(Exception):
    """The words do not say what was tried, or say more."""


def need(found: T | Literal[False, 0, ""] | None) -> T:
    if not found:
        raise NoFit
    return found


@dataclass(slots=True)
class Said:
    """What a clause says. `marks` bear on an effect, which may be in another clause."""

    conditions: list[Condition] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    marks: dict[str, Any] = field(default_factory=dict)
    story: list[str] = field(default_factory=list)


class Clause:
    def __init__(self, phrases: Sequence[Phrase], bearer: Kind, antecedent: Phrase | None = None) -> None:
        verbs = [index for index, phrase in enumerate(phrases) if phrase.verb]
        need(sum(phrase.head == "die" for phrase in phrases) < 2)
        need(len(verbs) < 2 and not any("contradicted" in phrase for phrase in phrases))
        self.bearer, self.antecedent, self.said = bearer, antecedent, Said()
        self.verb = phrases[verbs[0]].verb or NO_VERB if verbs else NO_VERB
        self.phrases = phrases
        self.counts_turns = False  # it says which turns count, as in "ogni due turni in cui non spara"
        self.past = 0  # how many turns back the condition before it looked
        self.lasts = 0  # as in "se per due turni non combatte e non si muove", where the turns are for both
        self.is_defending = False  # by a condition before it
        self.turns = 0  # for which the condition before it was said to last
        self.left = [phrase for phrase in phrases if not phrase.verb]
        self.subject = subject_of(phrases)  # None is the unit itself, or its owner
        is_its_shot = (
            self.subject
            and self.subject.head == "blow"
            and self.subject.only("its shot")
            and (self.subject.tags or self.verb.key == "ignora")
        )
        if self.subject and is_its_shot and self.verb.key in ("ignora", "distrugge", "annulla", "blocca", "affonda"):
            self.left.remove(self.subject)
            self.subject = None
        for phrase in [phrase for phrase in self.left if not phrase.prep and self.is_itself(phrase)]:
            if phrase is self.subject or ("itself" in phrase and "count" not in phrase and self.subject is None):
                self.left.remove(phrase)
                self.subject = None
        # Which side the unit is on, for the phrases that mean one thing in attack and another in defence.
        self.role = "defend" if bearer is Kind.DEFENSE else ""

    @property
    def after_the_verb(self) -> list[Phrase]:
        """Of the phrases that are left."""
        at = next((index for index, phrase in enumerate(self.phrases) if phrase.verb), 0)
        return [phrase for phrase in self.phrases[at:] if phrase in self.left]

    def verb_begins(self, *stems: str) -> bool:
        """As it is written: this tells apart the verbs that share a key."""
        return any(phrase.verb and phrase.words[0].text.startswith(stems) for phrase in self.phrases)

    def is_itself(self, phrase: Phrase) -> bool:
        if phrase.head != "units":
            return False
        if "itself" in phrase:
            is_any_one = phrase.number("count") == 1 and phrase.says("SELF")  # "se un Droide è distrutto"
            return phrase.only("itself this its every own sole here" + " count" * is_any_one)
        suits = self.bearer in phrase.values or (self.bearer is Kind.SEA_VEHICLE and "submarine" in phrase.values)
        is_the_one = "this" in phrase or not phrase.plural or self.bearer in (Kind.TROOP, Kind.SPECIAL_TROOP)
        return (suits or not phrase.values) and is_the_one and phrase.only("this one every") and "that" not in phrase

    def does(self, keys: str, *, negated: bool | None = False, passive: bool | None = False) -> bool:
        """Its verb is one of `keys`, where "-" stands for none."""
        verb = self.verb
        voiced = negated in (None, verb.negated) and passive in (None, verb.passive)
        return voiced and (verb.key or "-") in keys.split()

    def find(self, heads: str, preps: str = "-", test: Callable[[Phrase], object] = bool) -> Phrase | None:
        """`preps` are the prepositions that it may have, where "-" stands for none."""
        suited = (p for p in self.left if p.head in heads.split() and (p.prep or "-") in preps.split())
        return next(filter(test, suited), None)

    def take(self, heads: str, preps: str = "-", test: Callable[[Phrase], object] = bool) -> Phrase | None:
        if phrase := self.find(heads, preps, test):
            self.left.remove(phrase)
        return phrase

    def take_object(self, heads: str, preps: str = "-", test: Callable[[Phrase], object] = bool) -> Phrase | None:
        return self.take(heads, preps, lambda phrase: phrase is not self.subject and test(phrase))

    def take_subject(self, heads: str, test: Callable[[Phrase], object] = bool) -> Phrase | None:
        return self.take(heads, "-", lambda phrase: phrase is self.subject and test(phrase))

    def when(self, kind: ConditionKind, values: Sequence[str] = (), number: int = 0, *, negated: bool = False) -> None:
        self.said.conditions.append(Condition(kind, tuple(values), number, negated))

    def then(self, kind: EffectKind, **figures: Any) -> None:
        self.said.effects.append(Effect(kind, **figures))

    def mark(self, name: str, value: Any = True) -> None:
        need(self.said.marks.setdefault(name, value) == value)
