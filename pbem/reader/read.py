"""Italian text to orders and questions: the stages, in order."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from pbem.reader.asking.questions import question_of
from pbem.reader.asking.replies import Replies
from pbem.reader.binding.binder import Binder
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.account import Account
from pbem.reader.checking.citations import check_cited_items, questions_on_old_orders
from pbem.reader.checking.omissions import bare_plan, omitted_clauses
from pbem.reader.checking.plausibility import doubt_the_rest
from pbem.reader.checking.refraining import check_refraining
from pbem.reader.checking.review import review
from pbem.reader.checking.second_thoughts import check_second_thoughts
from pbem.reader.checking.strays import check_bare_designs, check_strays
from pbem.reader.checking.truces import check_truces
from pbem.reader.network.claims import Claims
from pbem.reader.network.evidence import evidence_of
from pbem.reader.spans import Stretch, for_referee, is_about_the_game, is_meant_for_the_game, spans
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.cutting import cut
from pbem.reader.syntax.moods import Moods
from pbem.reader.syntax.own_mood import Speech
from pbem.reader.syntax.parser import parse
from pbem.reader.tagging.free_text import with_whole_abilities
from pbem.reader.tagging.roster import Roster
from pbem.reader.tagging.tagger import Tagger, is_cased
from pbem.reader.text.layout import sentences
from pbem.reader.weighing.opinion import Opinion
from pbem.world.orders import PARTS, Order, part_of
from pbem.world.position import Position
from pbem.world.reading import Draft, Question, Reading
from pbem.world.ruleset import Ruleset

MAX_CHARACTERS = 50_000
MAX_ORDERS = 500
_NO_DRAFT = Draft()
_SURROGATES = re.compile("[\ud800-\udfff\x00]")


@dataclass(slots=True)
class Pass:
    """One reading of the whole message."""

    scene: Scene
    plans: list[Plan] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    replaced: tuple[Order, ...] = ()


def read_message(
    text: str,
    position: Position,
    player: str,
    ruleset: Ruleset,
    draft: Draft = _NO_DRAFT,
    pictures: Sequence[tuple[str, str]] = (),
) -> Reading:
    """`pictures` are the mail's attached ones: (file name, "attachment:<digest>")."""
    if len(text) > MAX_CHARACTERS:
        return _refusal("too_long", MAX_CHARACTERS, text, draft)
    text = _SURROGATES.sub("\ufffd", text)

    found = read_by_rules(Scene(text, position, player, ruleset, draft, list(pictures)))
    if len(found.plans) > MAX_ORDERS:
        return _refusal("too_many", MAX_ORDERS, text, draft)
    unanswering = [stretch for stretch in found.stretches if not stretch.answers]
    if evidence := evidence_of(unanswering, found.scene):
        found.plans = Opinion(Claims(evidence), found.stretches, found.plans, found.scene).weighed()
    check_truces(found.stretches, found.plans, found.scene)
    return _reading(found)


def read_by_rules(scene: Scene) -> Pass:
    found = _read(scene, lenient=False)
    if any(stretch.may_hide_orders or (stretch.quotes_speech and not found.plans) for stretch in found.stretches):
        _ask_about_hidden(found, _read(scene.anew(), lenient=True))
    if omitted := omitted_clauses(found.stretches, found.plans, scene):
        _ask_about_omitted(found, omitted, _read(scene.anew(), lenient=False, insisting=omitted))
    return found


def _read(scene: Scene, lenient: bool, insisting: Sequence[Clause] = ()) -> Pass:
    """The clauses of `insisting`, from an earlier reading, are taken for orders whatever their mood."""
    found = with_whole_abilities(sentences(scene.text, lenient=lenient))
    roster = Roster(scene.position, scene.player, (*scene.draft.settled, *scene.draft.orders))
    homeland = scene.position.players[scene.player].zones
    tagger = Tagger(scene.text, roster, scene.position.board, homeland, is_cased(found))
    moods = Moods(Speech(scene.player, scene.position.turn, lenient))
    binder, account, replies = Binder(scene), Account(scene), Replies(scene, roster)
    stretches = []
    for sentence in found:
        phrases = parse(tagger.tag(sentence))
        if not phrases:
            continue
        clauses = cut(phrases)
        moods.mark(clauses, sentence)
        if any(sentence.start <= clause.start < sentence.end for clause in insisting):
            _insist(clauses, insisting)
        binder.begin(sentence, clauses)
        if left := replies.take(sentence, clauses):
            for clause in left:
                account.check(clause, binder.bind(clause))
        stretches.append(Stretch(sentence, clauses, scene.addressee, answers=len(left) < len(clauses)))
    binder.finish()
    account.finish()
    replies.finish()
    scene.notes += tagger.mender.notes
    plans = review(scene)
    check_second_thoughts(stretches, plans, scene)
    check_refraining(stretches, plans)
    check_cited_items(stretches, plans, scene)
    check_strays(stretches, plans, scene)
    check_bare_designs(stretches, plans, scene)
    plans += [*account.unanswered(plans), *questions_on_old_orders(stretches, plans, scene)]
    plans = doubt_the_rest(sorted(plans, key=lambda plan: plan.start))
    if not is_about_the_game(stretches, scene):
        plans = [p for p in plans if p.answers or not (p.gaps or p.doubt) or is_meant_for_the_game(p, stretches)]
    replies.match_restated(plans)
    return Pass(scene, plans, stretches, replies.withdrawn, replies.replaced(plans))


def _ask_about_hidden(found: Pass, lenient: Pass) -> None:
    """Orders may be told as a story, or follow an idle "if": a lenient reading finds them, to be asked about."""
    scene, known = found.scene, {name for plan in found.plans for name in (*plan.names, plan.other)} - {None}
    told = [clause for stretch in found.stretches for clause in stretch.clauses if clause.mood == "past"]
    starts, alone = [clause.start for clause in told], not found.plans
    for plan in lenient.plans:
        at = bisect_left(starts, plan.end) - 1
        narrated = at >= 0 and told[at].end > plan.start
        if plan.action == "produce":
            possible = scene.owns(plan.zone) and not scene.forces.standing(plan.name)
        else:
            possible = (alone or not narrated) and plan.zone not in scene.forces.zones_of(plan.name)
        whole = not plan.gaps or (plan.action == "pact" and plan.firsthand and alone)
        if possible and whole and known.isdisjoint([*plan.names, plan.other]):
            plan.ask_to_confirm(
                "narrated" if narrated else "conditional" if " se " in f" {scene.text.lower()}" else "unclear"
            )
            found.plans.append(plan)
    found.plans.sort(key=lambda plan: plan.start)


def _insist(clauses: list[Clause], insisting: Sequence[Clause]) -> None:
    moods = {clause.mood for clause in insisting if clauses[0].start <= clause.start < clauses[-1].end}
    for clause in clauses:
        clause.mood = "order" if clause.mood in moods else clause.mood


def _ask_about_omitted(found: Pass, omitted: list[Clause], insistent: Pass) -> None:
    """The question offers what the clause would say as an order, as far as that can be told."""
    for clause in omitted:
        unfinished = (plan for plan in insistent.scene.plans if not plan.dropped and plan.action != "produce")
        guesses = [*found.plans, *insistent.plans, *unfinished]
        plan = next((p for p in guesses if p.start < clause.end and clause.start < p.end), None)
        plan = plan or bare_plan(clause, found.scene)
        plan.ask_to_confirm("unclear")
        if plan not in found.plans:
            found.plans.append(plan)
    found.plans.sort(key=lambda plan: plan.start)


def _reading(found: Pass) -> Reading:
    scene = found.scene
    orders: list[Order] = []
    questions: list[Question] = []
    answers: dict[str, tuple[int, ...]] = dict.fromkeys(found.withdrawn, ())
    outcomes: list[tuple[Plan, int | None]] = []
    ids = _fresh_ids(scene.draft)
    for plan in found.plans:
        order = None if plan.doubt else plan.order()
        outcomes.append((plan, len(orders) if order else None))
        if order is None:
            questions.append(question_of(plan, next(ids), len(orders), scene))
            continue
        if plan.answers:
            answers[plan.answers] = (*answers.get(plan.answers, ()), len(orders))
        orders.append(order)
    marked = spans(found.stretches, outcomes)
    busy = {part_of(order) for order in orders} | {part for question in questions for part in question.parts}
    passes = tuple(part for part in PARTS if part in scene.passes and part not in busy)
    ordering = {at for span in marked if span.role == "order" for at in range(span.start, span.end)}
    owned_up = [(at, note) for at, note in scene.notes if at in ordering or note.kind == "which_question"]
    notes = dict.fromkeys(note for _, note in sorted(owned_up, key=lambda pair: pair[0]))
    referee = for_referee(found.stretches, scene.text)
    return Reading(tuple(orders), tuple(questions), answers, passes, tuple(notes), marked, referee, found.replaced)


def _fresh_ids(draft: Draft) -> Iterator[str]:
    taken = [int(question.id[1:]) for question in draft.questions if question.id[1:].isdecimal()]
    return (f"q{number}" for number in count(max(taken, default=0) + 1))


def _refusal(kind: str, limit: int, text: str, draft: Draft) -> Reading:
    quote = _SURROGATES.sub("\ufffd", " ".join(text[:60].split())) + "…"
    return Reading(questions=(Question(next(_fresh_ids(draft)), kind, quote, details={"limit": limit}),))
