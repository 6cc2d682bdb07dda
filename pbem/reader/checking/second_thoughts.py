"""Words that sound like a change of mind must have changed something, or the orders before them are put in doubt."""

from dataclasses import dataclass
from itertools import islice

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.differences import Differences, keeps_some
from pbem.reader.spans import Stretch
from pbem.reader.syntax.clauses import PAUSES, Clause
from pbem.reader.syntax.phrases import Group, Place
from pbem.reader.text.tokens import Token
from pbem.reader.text.word_lists import word_list

_REMEMBERED = 12  # plans
_MOST_CUES = 20


def check_second_thoughts(stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
    cues = ((at, start) for at, stretch in enumerate(stretches) if (start := _cue(stretch, plans, scene)) is not None)
    for at, start in islice(cues, _MOST_CUES):
        earlier = [plan for plan in plans if plan.start < start and not plan.gaps][-_REMEMBERED:]
        if earlier:
            _Afterthought(stretches[at : at + 2], start, earlier, plans, scene).check()


def _cue(stretch: Stretch, plans: list[Plan], scene: Scene) -> int | None:
    """Where the sentence first sounds as if it went back on something."""
    clauses = stretch.clauses
    abandoned = any(clause.verb.tentative for clause in clauses) and any(clause.marks("BUT") for clause in clauses)
    if stretch.answers or abandoned or not plans:
        return None
    first_said = next((clause.end for clause in clauses if clause.start <= plans[0].start < clause.end), 0)
    starts = [word.start for word in _cues(stretch, "second_thoughts", "withdrawals")]
    starts = [
        start
        for start in starts
        if start >= first_said or any(c.has_goal and c.all(Place) and c.all(Place)[0].start < start for c in clauses)
    ]
    starts += [stretch.sentence.start] if _is_starred(stretch, scene.text) or _is_a_bare_number(stretch) else []
    for clause in (clause for clause in clauses if not clause.opened_by("IF")):
        starts += [mark.start for mark in clause.marks("RATHER", "WAIT", "RETRACT", "NO")]
        starts += [group.start for group in clause.all(Group) if group.way == "WITHOUT" and group.count]
        added = stretch.sentence.postscript and bool(clause.groups("UNIT") or clause.has_goal or clause.describes)
        starts += [clause.start] if added or keeps_some(clause) else []
        open_already = any(plan.doubt or plan.gaps for plan in plans[-_REMEMBERED:] if plan.end > clause.start)
        starts += [] if open_already else [mark.start for mark in clause.marks("OR")]
    return min((start for start in starts if start > plans[0].start), default=None)


def _cues(stretch: Stretch, *lists: str) -> list[Token]:
    """ "Ritiro i Fanti" is a move."""
    moves = [c.predicate for c in stretch.clauses if c.predicate.means("move") and c.groups("UNIT", "TOWN")]
    return [word for word in stretch.words_of(*lists) if not any(verb.start == word.start for verb in moves)]


def _is_a_bare_number(stretch: Stretch) -> bool:
    """ "Solo 2, però"."""
    said = [phrase for clause in stretch.clauses for phrase in clause.phrases if not phrase.is_mark("BUT", *PAUSES)]
    return len(said) == 1 and isinstance(said[0], Group) and said[0].head is None and bool(said[0].count)


def _is_starred(stretch: Stretch, text: str) -> bool:
    """ "*4 truppe", as in a chat. Bold words have a star at each end."""
    start, end = stretch.sentence.start, stretch.sentence.end
    return text[max(start - 2, 0) : start] in ("\n*", " *") and "*" not in text[start : end + 2]


@dataclass(slots=True)
class _Afterthought:
    stretches: list[Stretch]  # the cue's sentence and the next
    start: int
    earlier: list[Plan]
    plans: list[Plan]
    scene: Scene

    def check(self) -> None:
        own, *following = ([c for c in stretch.clauses if c.end > self.start] for stretch in self.stretches)
        brief = sum(len(clause.phrases) for clause in own) < 8
        clauses = [*own, *(clause for later in following for clause in later if brief)]
        heeded = [clause for clause in clauses if clause.mood not in ("other", "later", "conditional")]
        differs = Differences(self.earlier, self.plans, self.scene).differs
        odd = next((p for c in heeded for p in c.phrases if p.start >= self.start - 1 and differs(p, c)), None)
        if odd is None and not self._withdraws(own):
            return
        targets = self._targets(heeded)
        if isinstance(odd, Place) and len(targets) == 1 and (zone := targets[0].zone) and odd.zone:
            targets[0].question("which_zone", self.scene.quote(odd), [{"zone": zone}, {"zone": odd.zone}])
        for plan in targets:
            plan.ask_to_confirm("taken_back")

    def _targets(self, clauses: list[Clause]) -> list[Plan]:
        """Those that it names; else those of the last sentence to give any, or all if it may point further back."""
        whole = Clause([phrase for clause in clauses for phrase in clause.phrases])
        names = {name for group in whole.groups("UNIT", "TOWN") for name in group.names}
        kinds = {group.kind for group in whole.groups("KIND") if group.definite}
        pact = bool(whole.marks("PACT", "OFFER"))
        named = [p for p in self.earlier if names.intersection(p.names) or p.kind in kinds or (pact and p.act)]
        numbered = any(token.key in word_list("articles") for token in self.stretches[0].sentence.tokens)
        if named or numbered or whole.says("ALL", "BOTH") or self.stretches[0].sentence.postscript:
            return named or self.earlier
        return [plan for plan in self.earlier if plan.batch == self.earlier[-1].batch]

    def _withdraws(self, clauses: list[Clause]) -> bool:
        if any(plan.dropped for plan in self.scene.plans[-_REMEMBERED:]):
            return False
        read = [clause.predicate for clause in clauses if clause.marks("PACT") and any(p.used for p in clause.phrases)]
        spared = [
            *read,
            *(
                c.predicate
                for c in clauses
                if c.mood != "order" or (c.groups("UNIT") and c.predicate.orders) or c.has_goal
            ),
        ]
        for token in _cues(self.stretches[0], "withdrawals"):
            if token.start >= self.start:
                within = any(plan.start <= token.start < plan.end and plan.action == "scrap" for plan in self.plans)
                if not within and not any(verb.start <= token.start < verb.end for verb in spared):
                    return True
        unsaid = any(" " in mark.key for clause in clauses for mark in clause.marks("RETRACT"))  # not a mere "scherzo"
        return unsaid or any(map(self._denies, clauses))

    def _denies(self, clause: Clause) -> bool:
        """ "No, non sparo più"."""
        verb = clause.predicate
        if clause.groups("KIND", "NAME", "UNIT", "PLAYER") or clause.says("OTHER") or clause.has_zone:
            return False
        if verb.lemma in ("tenere", "lasciare stare") and verb.pronoun and verb.finite and clause.mood == "order":
            return not any(group.head in ("WORD", "UNITWORD") and group.definite for group in clause.subjects)
        deeds = [plan.act or plan.action for plan in self.earlier]
        same = verb.plainly(*deeds) or (verb.lemma in ("tirare", "rompere") and verb.means(*deeds))
        return (
            clause.mood == "negated" and verb.first and verb.tense == "present" and same and not clause.groups("WORD")
        )
