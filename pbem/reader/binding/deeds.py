"""Orders to units that exist: move, carry, fire."""

from dataclasses import dataclass, replace

from pbem.reader.binding.actors import actors, implied_actors
from pbem.reader.binding.carriage import Carriage, carriage_of
from pbem.reader.binding.forces import Ref
from pbem.reader.binding.goals import announced_goal, deed_sense, followed_goal, route_of
from pbem.reader.binding.plans import DEEDS, Doubt, Plan
from pbem.reader.binding.routes import Route
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.senses import Sense
from pbem.reader.syntax.clauses import Clause
from pbem.reader.syntax.phrases import Place
from pbem.reader.text.word_lists import word_list

_FAR = 6  # steps: an unnamed subject that goes further is more likely not a unit at all
_HOSTILE_WAYS = ("ON", "AGAINST", "AIM")


def bind_deeds(clause: Clause, scene: Scene, sense: Sense) -> list[Plan]:
    found = deed_sense(clause, scene, sense)
    return _Deed(clause, scene, found).bind() if found else []


def _has_more_to_it(clause: Clause) -> bool:
    """Its words may say where, in a way that we cannot read."""
    unread = [group for group in clause.groups("WORD") if group.way in ("IN", "TO") or group is clause.first]
    return clause.phrases[-1].is_mark("IN", "TO", "ON") or bool(unread or clause.marks("STILL"))


def _gives_a_reason(clause: Clause) -> bool:
    """ "Per coprire la capitale", "meglio coprire la capitale"."""
    verb = clause.predicate
    return verb.way == "FOR" or (verb.tense == "infinitive" and not clause.has_zone and verb.means("follow"))


@dataclass(slots=True)
class _Deed:
    clause: Clause
    scene: Scene
    sense: Sense

    def bind(self) -> list[Plan]:
        clause, scene = self.clause, self.scene
        refs = actors(clause, scene, self.sense)
        if self.sense.plainly("fire"):  # "sparo dal Galeone"
            refs = [ref for ref in refs if ref.way not in ("ON", "IN", "FROM", "TO")] or refs
        if not refs:
            return self._without_units()
        if self._go_with_others(refs):
            refs = [*implied_actors(clause, scene, self.sense), *refs]
        load = carriage_of(clause, scene, self.sense, refs)
        if load is None:
            return self._act(refs)
        carried = self._carry(load)
        plans = [carried, *self._act([ref for ref in refs if ref is not load.vehicle and ref not in load.cargo])]
        scene.speak_of(load.cargo)
        scene.speak_of([load.vehicle] if load.vehicle else [])
        return plans

    def _go_with_others(self, refs: list[Ref]) -> bool:
        """ "Sono i Ninja a entrare, e con loro i Fanti", "li mando in F-7 insieme ai Fanti"."""
        verb = self.clause.predicate
        if verb.way == "TO" and self.clause.echo.means("be"):
            return all(ref.way for ref in refs)
        walking = all(ref.way in ("TOGETHER", "WITH") and not self.scene.forces.is_vehicle(ref) for ref in refs)
        pointed = verb.pronoun in ("li", "le", "lo", "la") and not self.sense.means("load")
        pointed &= not self.sense.means("attack", "fire") or all(ref.way == "TOGETHER" for ref in refs)
        pointed |= verb.third and not self.clause.subjects and all(ref.way == "TOGETHER" for ref in refs)
        return walking and pointed and not any(map(self.scene.forces.is_vehicle, self.scene.in_focus(within=1)))

    def _route(self, ref: Ref | None) -> Route:
        return route_of(ref, self.clause, self.scene, self.sense)

    def _without_units(self) -> list[Plan]:
        clause, scene, verb = self.clause, self.scene, self.clause.predicate
        last = scene.last(*DEEDS, within=1)
        if last and last.zone is None and last.names and not last.doubt and not (verb.pronoun or verb.third):
            aimed = any(place.way == "AIM" for place in clause.all(Place))
            if last.firm or last.cargo or scene.age(last) == 0 or aimed:
                waiting = [plan for plan in scene.recent(*DEEDS) if plan.zone is None and plan.start == last.start]
                return [self._fill(plan, Ref(plan.name, plan.count, plan.origin)) for plan in waiting]
        fronted = not verb and clause.opened_by("AND") and all(place.way == "IN" for place in clause.all(Place))
        last = scene.last(*DEEDS, within=0)
        if (
            fronted
            and last
            and last.zone
            and clause.has_zone
            and {p.zone for p in clause.all(Place)} <= set(scene.forces.zones_of(last.name))
        ):
            return []  # "...e in F-6, che resta vuota, produco"
        if refs := implied_actors(clause, scene, self.sense):
            return self._act(refs)
        found = self._route(Ref(last.name, origin=last.origin) if last else None)
        if last and last.name and set(found.goals) <= {last.zone}:
            last.origin, last.via = last.origin or found.origin, last.via or found.via
            return [last]
        return self._announce(found)

    def _announce(self, found: Route) -> list[Plan]:
        """A goal whose units may follow: "Attacco F-7. Uso i Ninja"."""
        clause, verb = self.clause, self.clause.predicate
        aimed = any(place.way == "AIM" for place in clause.all(Place))
        meant = bool(self.sense.plain) or aimed or verb.first
        if not meant or not (found.goals or (found.vague and verb.person == 1 and clause.groups("PLAYER"))):
            for place in clause.all(Place):
                place.used = False
            return []
        firm = aimed or (self.sense.firm and bool(found.goals))
        plan = self.scene.open("fire" if self.sense.plainly("fire") else "move", clause, firm=firm)
        self._aim(plan, found)
        return [plan]

    def _act(self, refs: list[Ref]) -> list[Plan]:
        clause, plans = self.clause, []
        for at, ref in enumerate(refs):
            found = self._route(ref)
            dealt = len(found.goals) > 1 and (clause.marks("RESPECTIVELY") or clause.says("EACH"))
            if dealt and len(found.goals) == len(refs):
                found.goals = [found.goals[at]]
            elif dealt and len(refs) == 1 and (ref.count or self.scene.forces.size_of(ref)) == len(found.goals):
                plans += [self._new(replace(ref, count=1), replace(found, goals=[goal])) for goal in found.goals]
                continue
            marks = [mark for mark in clause.marks("RESPECTIVELY") if mark.start > ref.start]
            if marks and not dealt and len(refs) == 1 and not clause.closes:
                found.doubt = found.doubt or Doubt("leftover", self.scene.quote(marks[0]))
            earlier = self._earlier(ref, found)
            plans.append(self._fill(earlier, ref, found) if earlier else self._new(ref, found))
        self.scene.speak_of(refs if any(plan.firm for plan in plans) else [ref for ref in refs if ref.name])
        return plans

    def _earlier(self, ref: Ref, found: Route) -> Plan | None:
        """The plan that this clause goes on with, or says again."""
        counted = ref.group is not None and (ref.group.count is not None or ref.group.has("OTHER", "ORDINAL"))
        counted &= not (ref.group and ref.group.head is None and ref.group.has("ALL", "BOTH") and not found.goals)
        counted &= not (ref.group and ref.group.has("THIS") and ref.group.ordinal == -1)
        plan = next((plan for plan in self.scene.recent(*DEEDS) if ref.name in plan.names), None)
        if plan is None:
            return None
        carried = ref.name != plan.name
        if plan.zone is None and not plan.doubt:
            another = ref.group is not None and ref.group.has("OTHER", "ORDINAL") and not carried
            another &= not (ref.group and ref.group.has("THIS") and ref.group.ordinal == -1)  # "quest'ultimo"
            if another or (ref.group and not (plan.firm or plan.cargo) and self.scene.age(plan)):
                return None
            return plan if carried or not counted or plan.count in (None, ref.count) else None

        set_down = carried and found.goals == [plan.zone] and self.sense.means("carry", "attack")
        restated = (
            ref.group is not None
            and ref.group.count is not None
            and self.scene.age(plan) > 0
            and bool(self.sense.plain)
        )
        elsewhere = ref.group is not None and found.origin is not None and carried and found.origin != plan.origin
        if restated or elsewhere or (counted and (plan.count is not None or carried) and not set_down):
            return None
        if ref.group and self.sense.plainly("move", "fire") and (carried or self.scene.age(plan) > 0):
            return None
        origin = found.origin or ref.origin
        same_start = origin is None or plan.origin in (None, origin) or origin == plan.zone
        onward = ref.group is None and (
            plan.zone_guessed or (plan.action == "move" and not self.scene.forces.is_weapon(ref))
        )
        return plan if same_start and (set(found.goals) <= {plan.zone} or onward) else None

    def _new(self, ref: Ref, found: Route) -> Plan:
        before = self.scene.last(*DEEDS, "scrap", within=1)
        plan = self.scene.open("move", self.clause, firm=False)
        plan.name, plan.count, plan.origin, plan.doubt = ref.name, ref.count, ref.origin, ref.doubt
        self._fill(plan, ref, found)
        unnamed = ref.group is None or ref.group.head in (None, "UNITWORD")
        if unnamed and before and before.name == plan.name:
            plan.likely_origin = before.origin or before.likely_origin
        if unnamed and not self.scene.in_focus(within=0) and self._is_far(plan):
            plan.ask_to_confirm("unclear")
        return plan

    def _is_far(self, plan: Plan) -> bool:
        board, homes = self.scene.position.board, self.scene.forces.zones_of(plan.name)
        if plan.zone is None or plan.zone not in board:
            return False
        return bool(homes) and all(home in board and board.distance(home, plan.zone) > _FAR for home in homes)

    def _fill(self, plan: Plan, ref: Ref, found: Route | None = None) -> Plan:
        clause, scene, sense = self.clause, self.scene, self.sense
        found = found or self._route(ref)
        if plan.zone_guessed and found.goals and not found.guessed and not clause.marks("THEN"):
            plan.zone = None
        if plan.zone and found.goals and found.goals != [plan.zone]:
            return self._onward(plan, found)
        said = ref.group is not None and (ref.group.count is not None or plan.zone is None)
        said &= not (plan.count and ref.group and ref.group.has("ALL", "BOTH"))
        recounted = said or (plan.count is None and plan.zone is None)  # never by a pronoun
        if plan.name == ref.name and ref.count is not None and recounted:
            plan.count = ref.count
        if (
            plan.zone is None
            and not found.goals
            and not (found.vague or found.via)
            and (ref.group or sense.plain or not clause.predicate.third or scene.in_focus(within=0))
        ):
            self._borrow_goal(plan, found)
        scene.touch(plan, clause)
        settled = plan.zone is not None
        self._aim(plan, found)
        plan.empty |= bool(clause.marks("EMPTY"))
        if not plan.cargo and (not settled or sense.plainly("fire")):
            self._choose_action(plan, ref, found)
        named = ref.group is not None and (ref.name is not None or not sense.verbless)
        told = sense.firm and (
            named or (ref.name is not None and (bool(clause.predicate.pronoun) or not clause.predicate.third))
        )
        aimed = (
            sense.firm_if_aimed and bool(found.vague or found.goals) and (named or bool(ref.name or clause.verb.orders))
        )
        verb = clause.predicate
        sent = ref.name is not None and ref.start > verb.start and ref.way is None
        sent &= verb.lemma in word_list("sending") and verb.finite and not clause.subjects
        sent &= not clause.aside or verb.tense in ("unreal", "subjunctive")
        sent |= (
            ref.group in clause.subjects
            and ref.name is not None
            and verb.lemma == "andare"
            and found.vague
            and not clause.aside
        )
        plan.firm |= told or aimed or sent or bool(clause.marks("ARROW"))
        plan.firm |= plan.doubt is not None and plan.doubt.kind == "unknown_unit" and bool(found.goals)
        return plan

    def _borrow_goal(self, plan: Plan, found: Route) -> None:
        clause, scene = self.clause, self.scene
        if goal := announced_goal(scene) or followed_goal(plan, clause, scene):
            found.goals, found.way, found.guessed = [goal], "ON", True
        elif self.sense.verbless and clause.opened_by("AND") and not _has_more_to_it(clause):
            before = next((other for other in scene.recent(*DEEDS) if other is not plan), None)
            alike = before is not None and (before.action == "fire") == scene.forces.is_weapon(Ref(plan.name))
            alike |= clause.echo.means("attack")
            plan.fallback = before.zone if before and alike and scene.age(before) == 0 else None

    def _onward(self, plan: Plan, found: Route) -> Plan:
        """ "va in E-9 e poi in F-9" is one journey."""
        clause = self.clause
        if len(found.goals) == 1 and clause.marks("THEN") and not self.sense.plainly("attack"):
            plan.via, plan.zone = [*plan.via, plan.zone or ""], found.goals[0]
        elif not clause.aside and (self.sense.plain or not _gives_a_reason(clause)):
            plan.question("which_zone", self.scene.quote(clause), [{"zone": z} for z in (plan.zone, *found.goals)])
        self.scene.touch(plan, clause)
        return plan

    def _aim(self, plan: Plan, found: Route) -> None:
        if found.origin != plan.zone or plan.zone is None:
            plan.origin = found.origin or plan.origin or self.scene.departure
        plan.via, plan.doubt = list(dict.fromkeys([*plan.via, *found.via])), plan.doubt or found.doubt
        if len(found.goals) > 1:
            plan.question("which_zone", self.scene.quote(self.clause), [{"zone": zone} for zone in found.goals])
        elif found.goals:
            plan.zone = found.goals[0]
            self.scene.speak_of_zone(plan.zone)
            plan.zone_guessed = found.guessed

    def _choose_action(self, plan: Plan, ref: Ref, found: Route) -> None:
        sense = self.sense
        pointed = any(place.form == "same" for place in self.clause.all(Place)) and not self.clause.has_zone
        if pointed and sense.plainly("fire", "attack") and self.scene.owns(plan.zone):
            plan.ask_to_confirm("unclear")  # "quella zona" cannot well be the player's own
        if ref.name is None:
            plan.action = "fire" if sense.plainly("fire") else plan.action
        elif not self.scene.forces.is_weapon(ref):
            if sense.means("fire") and not sense.means("move", "attack", "carry") and (sense.plain or found.goals):
                plan.action = "fire"
                if not self.scene.forces.can_fire(ref):
                    plan.question("cannot_fire", ref.name, [{"action": "move"}])
        elif sense.means("carry") and not sense.plain and self.clause.predicate.pronoun in ("lo", "la", "li", "le"):
            pass  # "lo scarica in F-7"
        elif sense.plainly("fire") or (sense.means("fire", "attack") and not sense.plainly("move", "place", "carry")):
            plan.action = "fire"
            if sense.verbless and not sense.plain and found.way not in _HOSTILE_WAYS and self.scene.owns(plan.zone):
                plan.question("move_or_fire", ref.name, [{"action": "fire"}, {"action": "move"}])
        elif (
            not sense.plain
            and not sense.means("carry", "place")
            and (found.way in _HOSTILE_WAYS or self._has_fired(ref))
        ):
            plan.action = "fire"

    def _has_fired(self, ref: Ref) -> bool:
        return any(plan.name == ref.name and self.scene.age(plan) <= 1 for plan in self.scene.recent("fire"))

    def _carry(self, load: Carriage) -> Plan:
        scene, vehicle = self.scene, load.vehicle or Ref(None)
        found = self._route(load.vehicle or load.cargo[0])
        last = scene.last("move", within=2)
        waiting = last if last and last.name is None and last.cargo and not last.doubt and load.vehicle else None
        plan = self._earlier(vehicle, found) or waiting or scene.open("move", self.clause, firm=False)
        if plan.name is None:
            plan.name, plan.count, plan.origin, plan.doubt = vehicle.name, vehicle.count, vehicle.origin, vehicle.doubt
        plan.action = "move"
        for ref in load.cargo:
            if ref.name is None or ref.name != plan.name or ref.count:  # or the vehicle is only named again
                self._stow(plan, ref)
        plan.doubt = plan.doubt or load.doubt
        self._fill(plan, vehicle, found)
        plan.firm |= self.sense.firm and any(ref.group and ref.name for ref in load.cargo)
        plan.firm |= (
            bool(vehicle.group) and not self.clause.aside and self.sense.means("load") and not self.sense.verbless
        )
        return plan

    def _stow(self, plan: Plan, ref: Ref) -> None:
        if ref.name is None:
            options = [{"cargo": [*plan.cargo, (o["name"], ref.count)]} for o in ref.doubt.options] if ref.doubt else []
            plan.doubt = plan.doubt or Doubt("which_cargo", ref.doubt.about if ref.doubt else "", options)
            return
        plan.doubt = plan.doubt or ref.doubt
        own = next((other for other in self.scene.recent(*DEEDS) if other.name == ref.name and other is not plan), None)
        if own and (own.zone is None or self._is_same_journey(own, plan, ref)):
            own.dropped = True
            plan.zone, plan.start, ref.count = plan.zone or own.zone, min(plan.start, own.start), ref.count or own.count
        if ref.name not in dict(plan.cargo):
            plan.cargo.append((ref.name, ref.count))
        elif ref.count is not None:
            plan.cargo = [(name, ref.count if name == ref.name else count) for name, count in plan.cargo]

    def _is_same_journey(self, own: Plan, plan: Plan, ref: Ref) -> bool:
        """ "Attacco F-8 con la Spada, caricata sul Galeone"."""
        same_units = ref.group is None or (ref.count is None and own.count is None)
        return same_units and self.scene.age(own) <= 1 and plan.zone in (None, own.zone)
