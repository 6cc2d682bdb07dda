"""What each stretch of the message was read as, for the marked-up view and for the referee."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import islice, pairwise

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import ORDER_SENSES, Factors, Place
from pbem.reader.text.layout import is_speech
from pbem.reader.text.tokens import NOTHING, Sentence, Token
from pbem.reader.text.word_lists import word_list
from pbem.world.reading import Span

_GAME_MARKS = ("REFEREE", "ASKING", "DEED", "PACT", "ABILITY", "MONEY", "AMOUNT", "TURN", "TURN_NUMBER")
_MOST_FOR_REFEREE = 20
_MOST_CUES = 20
_FEW_WORDS = 2  # that are not of the game
_NEAR = 2  # steps from the player's land
_ZONES_COMPARED = 200


@dataclass(frozen=True, slots=True)
class Stretch:
    sentence: Sentence
    clauses: list[Clause]
    addressee: str | None  # the player being spoken to
    answers: bool = False  # it is a reply to one of our questions

    @property
    def may_hide_orders(self) -> bool:
        unsure = (clause for clause in self.clauses if clause.unsure)
        return any(
            c.marks("PACT")
            or c.groups("KIND")
            or c.verb.means("scrap")
            or (c.has_goal and (c.verb.orders or c.has_theme))
            for c in unsure
        )

    @property
    def quotes_speech(self) -> bool:
        tokens = [NOTHING, *self.sentence.tokens]
        return any(b.tag == "QUOTE" and (a.tag == "COLON" or is_speech(b)) for a, b in pairwise(tokens))

    def words_of(self, *lists: str) -> list[Token]:
        """Its words from those lists, but for those in a name, an ability or an ultimatum."""
        found = [token for token in self.sentence.tokens if any(token.key in word_list(name) for name in lists)]
        free = [
            phrase
            for clause in (self.clauses if found else ())
            for phrase in clause.phrases
            if phrase.is_group("NAME", "UNIT", "TOWN") or phrase.is_mark("ABILITY", "TERMS")
        ]
        return [token for token in found[:_MOST_CUES] if not any(p.start <= token.start < p.end for p in free)]

    @property
    def is_idle_talk(self) -> bool:
        return all(_is_idle_talk(clause) for clause in self.clauses)

    @property
    def is_a_taunt(self) -> bool:
        """It calls a player by name and speaks to them, of nothing in the game."""
        called = any(group.way is None for clause in self.clauses for group in clause.groups("PLAYER"))
        return called and self.is_idle_talk and any(clause.predicate.second for clause in self.clauses)

    @property
    def asks_referee(self) -> bool:
        asked = [clause for clause in self.clauses if clause.mood == "question"]
        if any(clause.marks("REFEREE") for clause in self.clauses):
            return bool(asked)
        taunts = any(group.way is None for clause in self.clauses for group in clause.groups("PLAYER"))
        to_player = self.addressee and any(clause.predicate and clause.predicate.person in (2, 5) for clause in asked)
        return not taunts and not to_player and any(map(_touches_game, asked))


def is_about_the_game(stretches: list[Stretch], scene: Scene) -> bool:
    """Motorways, classrooms and chess squares look like zones too. The game's own words, or its near zones, tell."""

    clauses, brief = [clause for stretch in stretches for clause in stretch.clauses], _is_brief(stretches)
    greets_referee = any(clause.marks("REFEREE") and not clause.predicate for clause in clauses[:1])
    return greets_referee or any(_names_the_game(clause, scene) or _has_its_terms(clause, brief) for clause in clauses)


def _names_the_game(clause: Clause, scene: Scene) -> bool:
    named = clause.groups("TOWN", "PLAYER") or any(map(scene.forces.names_in, clause.groups("UNIT")))
    return bool(named) or any(is_near(place, scene) for place in clause.all(Place))


def _has_its_terms(clause: Clause, brief: bool) -> bool:
    verb = clause.predicate
    told = verb.orders and not (verb.third and verb.tense != "subjunctive" and not verb.bears("si"))
    if clause.groups("KIND") and (told or brief or clause.marks("DEED")):
        return True
    scraps = verb.lemma == "autodistruggere" or any(mark.key.startswith("autodis") for mark in clause.marks("DEED"))
    in_turns = any(mark.value for mark in clause.marks("DURATION")) and bool(clause.marks("PACT"))
    designed = any(factors.names and factors.values for factors in clause.all(Factors))
    return scraps or in_turns or designed or any(group.kind_said for group in clause.groups("NAME"))


def _is_brief(stretches: list[Stretch]) -> bool:
    words = (group for stretch in stretches for clause in stretch.clauses for group in clause.groups("WORD", "NAME"))
    return next(islice(words, _FEW_WORDS, None), None) is None


def is_meant_for_the_game(plan: Plan, stretches: list[Stretch]) -> bool:
    """Of a question, in a message that names nothing of the game: only the game's own verbs tell."""
    return plan.firsthand and (plan.pact not in (None, "surrender") or _is_brief(stretches))


def is_near(place: Place, scene: Scene) -> bool:
    """Written as the game writes zones, or close to the player's land."""
    board, homeland = scene.position.board, islice(scene.position.players[scene.player].zones, _ZONES_COMPARED)
    if place.zone is None or place.zone not in board:
        return place.form == "named" or (place.zone is not None and "-" in scene.quote(place))
    return "-" in scene.quote(place) or any(board.distance(place.zone, zone) <= _NEAR for zone in homeland)


def spans(stretches: list[Stretch], outcomes: list[tuple[Plan, int | None]]) -> tuple[Span, ...]:
    """`outcomes` pairs each plan with its order's index, or with None if it is a question."""
    asking = [(stretch.clauses, stretch.asks_referee) for stretch in stretches]
    clauses = [(clause, asks) for own, asks in asking for clause in own]
    ends = [clause.end for clause, _ in clauses]
    asides = {clause for stretch in stretches if stretch.is_idle_talk for clause in stretch.clauses}
    touched: dict[int, list[int | None]] = {}
    for plan, index in outcomes:
        at = bisect_left(ends, plan.start + 1)
        while at < len(clauses) and (clause := clauses[at][0]).start < plan.end:
            if not (clause in asides and plan.start < clause.start and clause.end < plan.end):
                touched.setdefault(at, []).append(index)
            at += 1
    found: list[Span] = []
    for at, (clause, for_the_referee) in enumerate(clauses):
        indexes = touched.get(at, [])
        orders = tuple(index for index in indexes if index is not None)
        role = "unclear" if None in indexes else "order" if orders else _idle_role(clause, for_the_referee)
        end = _before_taunt(clause) if role == "order" else clause.end
        if found and (found[-1].role, found[-1].orders) == (role, orders):
            found[-1] = Span(found[-1].start, max(end, found[-1].end), role, orders)
        else:
            start = max(clause.start, found[-1].end if found else 0)
            found.append(Span(start, max(start, end), role, orders))
    return tuple(found)


def for_referee(stretches: list[Stretch], text: str) -> tuple[str, ...]:
    asked = [stretch.sentence for stretch in stretches if stretch.asks_referee][:_MOST_FOR_REFEREE]
    return tuple(" ".join(text[sentence.start : sentence.end].split()) + "?" * sentence.asks for sentence in asked)


def _before_taunt(clause: Clause) -> int:
    """Where the order ends in "Muovo i Lupi in G-5: fuori da casa mia!"."""
    colon = next((at for at in range(len(clause.phrases) - 2, 0, -1) if clause.phrases[at].is_mark("COLON")), None)
    if colon is None or not clause.closes or not _is_idle_talk(Clause(clause.phrases[colon + 1 :])):
        return clause.end
    return clause.phrases[colon - 1].end


def _is_idle_talk(clause: Clause) -> bool:
    details = clause.groups("NAME") or clause.marks("PICTURE", "ATTACHED", "PACT", "DURATION")
    return not (details or _touches_game(clause) or any(phrase.used for phrase in clause.phrases))


def _idle_role(clause: Clause, for_the_referee: bool) -> str:
    if clause.mood == "question":
        return "referee" if for_the_referee else "prose"
    return clause.mood if clause.mood != "order" and _touches_game(clause) else "prose"


def _touches_game(clause: Clause) -> bool:
    verb = clause.predicate
    things = [*clause.groups("UNIT", "KIND", "TOWN", "FOREIGN"), *clause.all(Factors), *clause.marks(*_GAME_MARKS)]
    return bool(things or any(place.zone for place in clause.all(Place)) or verb.plainly(*ORDER_SENSES))
