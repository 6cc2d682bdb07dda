"""What the network changes in a reading, step by step."""

from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.checking.omissions import bare_plan
from pbem.reader.checking.review import review_units_and_zones
from pbem.reader.network.claims import Claim, Claims
from pbem.reader.spans import Stretch, is_about_the_game
from pbem.reader.weighing import bars
from pbem.reader.weighing.deeds import all_deeds, deeds_of, is_whole
from pbem.reader.weighing.guesses import guesses_of
from pbem.reader.weighing.plainness import Plainness
from pbem.reader.weighing.settling import Settling
from pbem.reader.weighing.support import Support, support_of
from pbem.reader.weighing.unmet import unmet

# The network settles neither: it is told too little for the first, and is too often wrong on the second.
_OF_THE_POSITION = ("which_origin", "name_clash", "off_map", "ordered_twice", "structure_factor", "cannot_fire")
_OF_THE_MIND = ("taken_back", "hesitant", "how_many", "which_count", "which_factor", "which_name")
_TOLD = ("name", "zone", "act", "pact", "other")
_TALK = 4  # words
_REPLY = 8  # words: so few, with a question open or nothing of the game in them, may be a mere "va bene"


class Opinion:
    def __init__(self, claims: Claims, stretches: list[Stretch], plans: list[Plan], scene: Scene) -> None:
        self._claims, self._plans, self._scene = claims, [*plans], scene
        self._guesses, self._unclear = guesses_of(claims, scene), claims.message["unclear"]
        self._plainness = Plainness(stretches, plans, scene)
        self._plain = {plan for plan in plans if plan.answers or self._plainness.holds_for(plan)}
        self._about_the_game = is_about_the_game(stretches, scene)
        self._stretches = stretches
        self._by_grammar = [*filter(is_whole, plans)]
        self._disputed: set[Plan] = set()

    def weighed(self) -> list[Plan]:
        """The plans, in the order written."""
        self._dispute_orders()
        self._ask_about_cargo()
        if not self._scene.draft.questions:  # the network has learnt from no dialogue
            self._settle_questions()
            self._add_unseen_orders()
            review_units_and_zones(self._orders(), self._scene)
            self._drop_idle_questions()
            self._withdraw_what_is_still_asked()
        if len(self._claims.words) > _REPLY or (self._about_the_game and not self._scene.draft.questions):
            self._ask_about_the_rest()
        return sorted(self._plans, key=lambda plan: plan.start)

    def _orders(self) -> list[Plan]:
        return sorted(filter(is_whole, self._plans), key=lambda plan: plan.start)

    def _open_to_dispute(self) -> list[Plan]:
        return [plan for plan in self._orders() if plan not in self._plain and not self._reinforces(plan)]

    def _reinforces(self, plan: Plan) -> bool:
        """ "Produco altri 2 Fanti": the network has seen too few such orders to judge them."""
        return plan.action == "produce" and plan.firsthand and bool(self._scene.forces.standing(plan.name))

    def _support(self, plan: Plan) -> Support:
        return support_of(plan, self._plans, self._claims, self._scene, in_dispute=True)

    def _must_be_asked(self, plan: Plan) -> bool:
        beyond_it = plan.doubt is not None and plan.doubt.kind in _OF_THE_POSITION + _OF_THE_MIND
        return beyond_it or plan.suspect or plan in self._disputed

    def _unmet(self) -> list[Claim]:
        return unmet(all_deeds(self._orders()), self._claims, self._scene)

    def _dispute_orders(self) -> None:
        """Talk after the last order is where a change of mind hides. Units with a wrong name take no order."""
        end = max((plan.end for plan in self._plans), default=0)
        after = (s.sentence for s in self._stretches if s.sentence.end > end and not s.is_a_taunt)
        talk = sum(token.start >= end and token.tag == "WORD" for sentence in after for token in sentence.tokens)
        bar = bars.DISPUTED_BEFORE_TALK if talk >= _TALK else bars.DISPUTED
        supports = {plan: self._support(plan) for plan in self._open_to_dispute()}
        misnamed = {plan.name for plan, support in supports.items() if support.name < bar.name}
        for plan, support in supports.items():
            if not support.reaches(bar) or misnamed.intersection(plan.names):
                plan.ask_to_confirm("unclear")
                self._disputed.add(plan)

    def _ask_about_cargo(self) -> None:
        busy = {deed.name for deed in all_deeds(self._orders()) if deed.role != "produce"}
        loads = {deeds_of(guess)[0]: guess.cargo for guess in self._guesses}
        for plan in self._open_to_dispute():
            if lost := [(name, count) for name, count in loads.get(deeds_of(plan)[0], ()) if name not in busy]:
                plan.question("maybe_cargo", lost[0][0], [{"cargo": [*plan.cargo, *lost]}, {}])

    def _settle_questions(self) -> None:
        settling = Settling(self._plans, self._guesses, self._claims, self._scene)
        for at, plan in enumerate(self._plans):
            if not (is_whole(plan) or self._must_be_asked(plan) or plan in self._plain):
                self._plans[at] = settling.answer(plan) or plan
                plan.dropped = self._plans[at].action != plan.action  # so that it counts as built no longer

    def _add_unseen_orders(self) -> None:
        settling = Settling(self._plans, self._guesses, self._claims, self._scene)
        for guess in self._guesses:
            read = all_deeds(plan for plan in self._plans if is_whole(plan) or self._must_be_asked(plan))
            idle = {deed.name for deed in read if deed.role != "produce"}.isdisjoint(d.name for d in deeds_of(guess))
            if idle and not self._plainness.holds_at(guess.start) and settling.is_sure(guess, bars.UNAIDED):
                self._plans.append(guess)

    def _withdraw_what_is_still_asked(self) -> None:
        """Or the answer would order the same units a second time."""
        questions = [plan for plan in self._plans if not is_whole(plan) and plan not in self._guesses]
        asked = {deed.name for deed in all_deeds(questions) if deed.role != "produce"}
        self._plans = [
            p for p in self._plans if p not in self._guesses or asked.isdisjoint(d.name for d in deeds_of(p))
        ]

    def _drop_idle_questions(self) -> None:
        lacking = max(claim.chance for claim in self._unmet())
        doubt = max(self._unclear.chance / bars.CLEAR_ENOUGH_TO_DROP, lacking / bars.MET_ENOUGH_TO_DROP)
        self._plans = [plan for plan in self._plans if not self._is_idle(plan, doubt)]

    def _is_idle(self, plan: Plan, doubt: float) -> bool:
        """`doubt` is the network's, that the orders are all there is. It is 1 at the bar."""
        if is_whole(plan) or plan in self._plain:
            return False
        if plan in self._disputed:  # unless the network has given its units another part, such as cargo
            return doubt < 1 and any(set(plan.names) < set(order.names) for order in self._orders() if plan.names)
        repeats = self._must_be_asked(plan) and deeds_of(plan)[0] in all_deeds(self._by_grammar)
        nameless = plan.kind_said and plan.count and self._scene.owns(plan.zone) and plan.gaps == ["name"]
        if repeats or nameless or (plan.firsthand and not self._is_said_in_full(plan)):
            return False
        earnest = plan.firsthand or (plan.kind_said and plan.zone) or (plan.plain and plan.name)
        return doubt < (bars.EARNEST if earnest else 1)

    def _is_said_in_full(self, plan: Plan) -> bool:
        """An order has all that this fragment has."""
        told = {slot: value for slot in _TOLD if (value := getattr(plan, slot)) is not None}
        alike = (order for order in self._orders() if order.action == plan.action)
        fragment = bool(plan.gaps) and plan.action != "produce"
        return fragment and any(all(getattr(order, slot) == told[slot] for slot in told) for order in alike)

    def _ask_about_the_rest(self) -> None:
        if not all(map(is_whole, self._plans)):
            return
        unclear, lacking = (bars.UNCLEAR, bars.UNMET) if self._plans else (bars.UNCLEAR_ALONE, bars.UNMET_ALONE)
        found = [c for c in self._unmet() if c.chance > (bars.UNMET_SET_ASIDE if _is_set_aside(c) else lacking)]
        found += [self._unclear] if self._unclear.chance > unclear and not _only_stay(self._unclear) else []
        if found := [claim for claim in found if not self._plainness.holds_at(claim.word.token.start)]:
            question = self._question_about(max(found, key=lambda claim: claim.chance))
            for plan in self._open_to_dispute():
                if _may_be_in_its_place(question, plan):
                    plan.ask_to_confirm("taken_back")
            self._plans.append(question)

    def _question_about(self, claim: Claim) -> Plan:
        """It offers the network's guess at those words, if it has one, and never an order that is given already."""
        clause, read = claim.word.clause, all_deeds(self._plans)
        near = (guess for guess in self._guesses if guess.start < clause.end and clause.start < guess.end)
        plan = next((guess for guess in near if deeds_of(guess)[0] not in read), None) or bare_plan(clause, self._scene)
        if deeds_of(plan)[0] in read:
            plan.name = plan.zone = None
        plan.ask_to_confirm("unclear")
        return plan


def _only_stay(claim: Claim) -> bool:
    """Units that are told to stay need no zone."""
    return any(mark.used for mark in claim.word.clause.marks("STILL"))


def _is_set_aside(claim: Claim) -> bool:
    return claim.word.clause.mood != "order"


def _may_be_in_its_place(question: Plan, order: Plan) -> bool:
    same_pact = order.action == "pact" and (question.act, question.pact) == (order.act, order.pact)
    return question.start > order.start and (same_pact or (order.name is not None and question.name == order.name))
