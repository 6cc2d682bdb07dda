"""What binding knows at a point in the message: the position, the plans so far, and what has been spoken of."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.reader.binding.forces import REMEMBERED, Forces, Ref
from pbem.reader.binding.plans import Action, Plan
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Group, Phrase
from pbem.world.orders import Part
from pbem.world.position import Position
from pbem.world.reading import Draft, Note
from pbem.world.ruleset import Ruleset
from pbem.world.zones import Zone

LONG_AGO = -9  # a sentence number


@dataclass(slots=True)
class PactTalk:
    """The last pact that the message has spoken of, in any mood."""

    pact: str | None = None
    other: str | None = None
    sentence: int = LONG_AGO
    offered: bool = False  # somebody is said to have proposed it


@dataclass(slots=True)
class Scene:
    text: str
    position: Position
    player: str
    ruleset: Ruleset
    draft: Draft
    pictures: list[tuple[str, str]]
    forces: Forces = field(init=False)
    plans: list[Plan] = field(default_factory=list)
    notes: list[tuple[int, Note]] = field(default_factory=list)  # each with its offset
    passes: list[Part] = field(default_factory=list)
    sentence: int = 0
    postscript: bool = False
    recapping: bool = False  # after "ricapitolando"

    focus: deque[list[Ref]] = field(default_factory=lambda: deque(maxlen=8))  # the units spoken of, the latest last
    focus_sentence: int = LONG_AGO
    last_thing: Group | None = None  # what "ne faccio un altro" would make
    last_zone: Zone | None = None
    zone_sentence: int = LONG_AGO
    last_player: str | None = None
    player_sentence: int = LONG_AGO
    players_named: set[str] = field(default_factory=set)
    addressee: str | None = None
    talk: PactTalk = field(default_factory=PactTalk)
    quoted: PactTalk | None = None  # the forum post that the message answers
    loose_picture: str | None = None  # given before the unit that it shows
    staying: dict[str, int] = field(default_factory=dict)
    idle_since: int = 0  # where the last clause about the game that gave no order starts
    last_factor_end: int = -1
    corrected: int = LONG_AGO  # the last sentence that changed or took back an order

    section: str | None = None  # the sense of the heading above
    site: Zone | None = None  # "In F-6:" above a list, or earlier in the sentence
    target: Zone | None = None  # "In F-7 mando:"
    departure: Zone | None = None  # "Da F-6:"

    def __post_init__(self) -> None:
        self.forces = Forces(self.position, self.player, self.draft)

    def anew(self) -> "Scene":
        """For another reading of the same message."""
        return Scene(self.text, self.position, self.player, self.ruleset, self.draft, self.pictures)

    def open(self, action: Action, clause: Clause, *, firm: bool) -> Plan:
        plan = Plan(action, clause.start, clause.end, self.sentence, self.sentence, firm)
        plan.recap = self.recapping
        plan.tentative, plan.firsthand = clause.verb.tentative, clause.verb.first and bool(clause.verb.plain)
        plan.plain = bool(clause.verb.plain or clause.marks("DEED") or self.section) or clause.says("OTHER", "NEW")
        return self.add(plan)

    def add(self, plan: Plan) -> Plan:
        self.plans.append(plan)
        return plan

    def make_latest(self, plan: Plan) -> None:
        self.plans[-REMEMBERED:] = [*(other for other in self.plans[-REMEMBERED:] if other is not plan), plan]
        plan.sentence = self.sentence

    def touch(self, plan: Plan, clause: Clause) -> None:
        plan.start, plan.end, plan.sentence = min(plan.start, clause.start), max(plan.end, clause.end), self.sentence

    def recent(self, *actions: Action) -> Iterator[Plan]:
        """The latest first."""
        plans = reversed(self.plans[-REMEMBERED:])
        return (plan for plan in plans if not plan.dropped and (not actions or plan.action in actions))

    def last(self, *actions: Action, within: int = REMEMBERED) -> Plan | None:
        """The latest plan, if no more than so many sentences have begun since."""
        plan = next(
            (plan for plan in self.recent(*actions) if plan.firm or plan.names or plan.zone or plan.kind or plan.act),
            None,
        )
        return plan if plan and self.age(plan) <= within else None

    def age(self, plan: Plan) -> int:
        return self.sentence - plan.sentence

    def speak_of(self, refs: list[Ref]) -> None:
        if refs:
            self.focus.append(refs)
            self.focus_sentence = self.sentence

    def speak_of_zone(self, zone: Zone | None) -> None:
        self.last_zone, self.zone_sentence = zone, self.sentence

    def in_focus(self, within: int) -> list[Ref]:
        return self.focus[-1] if self.focus and self.sentence - self.focus_sentence <= within else []

    def owns(self, zone: Zone | None) -> bool:
        return zone in self.position.players[self.player].zones

    def rivals(self) -> list[str]:
        return [ruler.name for ruler in self.position.living() if ruler.name != self.player]

    def quote(self, stretch: Phrase | Clause | Plan) -> str:
        return " ".join(self.text[stretch.start : stretch.end].split())

    def note(self, kind: str, phrase: Phrase, meaning: str) -> None:
        self.notes.append((phrase.start, Note(kind, self.quote(phrase), meaning)))
