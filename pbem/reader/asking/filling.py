"""What a few words do to one questioned order: pick a reading, fill a gap, or change a detail.

Words that have no place in the order are no answer to it, however well the others fit."""

from dataclasses import dataclass, replace

from pbem.reader.asking.answers import NOTHING_NEW, SENSES, Answer, is_yes_or_no, names_it, withdraws
from pbem.reader.asking.pieces import Piece, reply_words
from pbem.reader.binding.attributes import describe
from pbem.reader.binding.forces import Ref
from pbem.reader.binding.places import Stop, stops
from pbem.reader.binding.plans import DEEDS, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.binding.things import is_announced
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase
from pbem.reader.text.word_lists import grammar_file
from pbem.settings.text import fold
from pbem.world.units import STRUCTURES

# The slots that settle each doubt. One that is not here is settled by any answer.
_SETTLED_BY = {
    "which_zone": ("zone",),
    "which_origin": ("origin",),
    "off_map": ("zone", "origin"),
    "which_unit": ("name",),
    "unknown_unit": ("name",),
    "cannot_fire": ("name",),
    "guessed_name": ("name",),
    "which_name": ("name",),
    "name_clash": ("name", "factors"),
    "how_many": ("count",),
    "which_count": ("count",),
    "which_factor": (),
    "which_cargo": ("cargo",),
    "maybe_cargo": ("cargo",),
    "structure_factor": (),
    "move_or_fire": (),
    "which_pact": ("pact", "other"),
}
_SEVERAL = ("name", "other")  # "con i Ninja e i Cannoni" is an order for each


def answered(so_far: Answer, piece: Piece, scene: Scene) -> Answer | None:
    """`so_far` with one more piece of the reply; None if the piece has no place in it."""
    if withdraws(so_far, piece, scene):
        return replace(so_far, withdrawn=True)
    if so_far.withdrawn or piece.hedges:
        return None
    answer = replace(so_far, plan=so_far.plan.copy(), more=[*so_far.more], places=[*so_far.places])
    slots = _Filling(answer, piece, scene).slots()
    if not slots:
        return None
    repeated = (slots & so_far.given) - {"factors", "cargo", "choice", NOTHING_NEW}
    if repeated and "RATHER" not in piece.joints:
        if so_far.plan.action == "produce" or not repeated <= {*_SEVERAL, "count"} or repeated == {"count"}:
            return None
        answer.more.append(so_far.plan)
    answer.given = so_far.given | slots
    doubt, changes = answer.plan.doubt, slots - {NOTHING_NEW}
    if doubt and not changes.isdisjoint(_SETTLED_BY.get(doubt.kind, changes - set(so_far.asked.gaps))):
        answer.plan.doubt = None
    return answer


@dataclass(slots=True)
class _Filling:
    """Puts each phrase of a piece in its slot. Each method names the slots that it filled: none if it could not."""

    answer: Answer
    piece: Piece
    scene: Scene

    @property
    def _plan(self) -> Plan:
        return self.answer.plan

    @property
    def _doubt(self) -> str:
        return self._plan.doubt.kind if self._plan.doubt else ""

    @property
    def _disputed_factor(self) -> str:
        one, other = (option["factors"] for option in self._plan.options)
        return str(next(name for name in one if one[name] != other[name]))

    @property
    def _is_named(self) -> bool:
        return any(names_it(phrase, self.piece, self.answer.asked) for phrase in self.piece.content)

    def slots(self) -> set[str]:
        piece, plan = self.piece, self._plan
        if piece.agrees and not any(phrase.is_mark("YES") for phrase in piece.content):
            return self._agree()
        homes = self.scene.forces.zones_of(plan.name) if plan.action != "produce" else []
        here = plan.origin or (homes[0] if len(homes) == 1 else None)
        places = {stop.phrase: stop for stop in stops(piece.clause, self.scene, here)}
        filled = [self._verb()] if piece.verb and not piece.is_padding(piece.verb) else []
        for phrase in sorted(piece.content, key=lambda phrase: phrase.is_mark("YES")):
            filled.append(self._place(places[phrase], homes) if phrase in places else self._phrase(phrase))
        single = [slot for slots in filled for slot in slots if slot in ("zone", "origin", "count", *_SEVERAL)]
        return set().union(*filled) if all(filled) and len(single) == len(set(single)) else set()

    def _agree(self) -> set[str]:
        return self._choose(0) if self._plan.options and is_yes_or_no(self._plan) else {NOTHING_NEW}

    def _choose(self, index: int) -> set[str]:
        if not -len(self._plan.options) <= index < len(self._plan.options):
            return set()
        self.answer.plan = self._plan.read_as(self._plan.options[index])
        return {"choice"}

    def _verb(self) -> set[str]:
        verb, plan = self.piece.verb, self._plan
        if verb.negated or self.piece.mood not in ("order", "other"):
            return set()
        actions = [at for at, option in enumerate(self._plan.options) if verb.plainly(option.get("action", ""))]
        if actions:
            return self._choose(actions[0])
        theirs = bool(verb.pronoun) or verb.third or self._is_named
        senses = SENSES[plan.action] + ("fire",) * (plan.name is None and plan.action == "move")
        if plan.action == "produce":
            placed = verb.means("move") and theirs and plan.zone is None
            suits = verb.plainly(*senses, "call") or placed or (theirs and verb.means(*senses, "give", "call"))
        else:
            suits = verb.plainly(*senses) or (theirs and verb.means(*senses))
        return {NOTHING_NEW} if suits else set()

    def _phrase(self, phrase: Phrase) -> set[str]:
        plan = self._plan
        if phrase.is_mark("YES"):
            return self._agree()
        if isinstance(phrase, Group):
            return self._group(phrase)
        if names_it(phrase, self.piece, plan):
            return {NOTHING_NEW}
        if plan.action == "produce":
            return self._detail(phrase)
        if plan.action == "move" and phrase.is_mark("EMPTY"):
            plan.cargo = []
            return {"cargo"}
        if phrase.is_mark("ABOARD") and self.answer.asked.doubt and self.answer.asked.doubt.kind == "maybe_cargo":
            return self._agree()
        return self._term(phrase) if plan.action == "pact" and isinstance(phrase, Mark) else set()

    def _place(self, stop: Stop, homes: list[str]) -> set[str]:
        plan, way = self._plan, stop.place.way
        if stop.zone is None or plan.action == "pact":
            return set()
        self.answer.places.append(stop)
        asks_origin = self._doubt == "which_origin" or (self._doubt == "off_map" and plan.zone is not None)
        starts = way in ("FROM", "OF") or plan.action == "scrap" or (asks_origin and stop.zone in homes)
        if starts and plan.action != "produce":
            plan.origin = stop.zone
            return {"origin"}
        if way == "THROUGH" and plan.action == "move":
            plan.via.append(stop.zone)
            return {"via"}
        in_doubt = self._doubt == "which_zone" or (self._doubt and self._doubt not in _SETTLED_BY)
        if stop.zone == plan.zone and not in_doubt:
            return {NOTHING_NEW}
        if plan.zone and not (in_doubt or self.answer.given or self._is_named):
            return set()
        plan.zone = stop.zone
        return {"zone"}

    def _group(self, group: Group) -> set[str]:
        plan = self._plan
        if group.has("NONE", "SOME") or group.way in ("WITHOUT", "AGAINST", "TOGETHER"):
            return set()
        if group.head is None or (group.head in ("WORD", "UNITWORD") and fold(group.text) in reply_words("padding")):
            return self._number(group)
        if names_it(group, self.piece, plan) and not group.announced:
            confirms = {"name"} if self._doubt == "which_name" else {NOTHING_NEW}
            return confirms | (self._count(group) if group.counted or group.less else set())
        if plan.action == "produce":
            return self._new_thing(group)
        if plan.action == "pact":
            return self._other_player(group)
        return self._units(group)

    def _number(self, group: Group) -> set[str]:
        alone = not [p for p in self.piece.content if p is not group and not p.is_mark("YES")]
        if group.article and self.piece.clause.after(group).is_mark("PACT"):
            return {NOTHING_NEW}
        if group.ordinal is not None:
            return self._choose(group.ordinal) if group.count is None else set()
        if group.has("ALL", "BOTH") and not group.less:
            if self._doubt == "which_origin" and alone and self._plan.count is None:
                self.answer.more += [self._plan.read_as(option) for option in self._plan.options[1:]]
                return self._choose(0)
            asked = self._doubt in ("how_many", "which_count") or (alone and bool(self.answer.given))
            return self._count(group) if asked else {NOTHING_NEW}
        if group.count and self._doubt == "which_factor" and not self.piece.verb and not group.definite:
            return self._choose_value(group.count)
        picks = self._doubt != "which_count" or group.definite
        if group.count and alone and picks and len(self._plan.options) > 1 and not self.piece.verb.pronoun:
            return self._choose(group.count - 1)
        if group.count and alone and len(self._plan.options) == 1 and group.count == 1 and not self.piece.verb:
            return set()  # one of them, or the one reading offered?
        return self._count(group)

    def _choose_value(self, value: int) -> set[str]:
        values = [option["factors"][self._disputed_factor] for option in self._plan.options]
        return self._choose(values.index(value)) if value in values else set()

    def _count(self, group: Group) -> set[str]:
        plan = self._plan
        size = self.scene.forces.size_of(Ref(plan.name, origin=plan.origin))
        count = size // 2 if group.has("HALF") and size % 2 == 0 else group.count
        if group.less:
            count = (count or size) - group.less
        every = group.has("ALL", "BOTH") and count is None and plan.action != "produce"
        if plan.action == "pact" or not (every or (count is not None and count > 0)):
            return set()
        plan.count = count
        return {"count"}

    def _units(self, group: Group) -> set[str]:
        plan, forces = self._plan, self.scene.forces
        own = forces.names_in(group) if group.head == "UNIT" else []
        if len(own) != 1 or group.less or group.has("HALF"):
            return set()
        boards = self.answer.asked.doubt and self.answer.asked.doubt.kind in ("which_cargo", "maybe_cargo")
        if boards or (plan.name and group.way in ("WITH", "ABOARD") and forces.is_vehicle(Ref(plan.name))):
            plan.cargo = [*(load for load in plan.cargo if load[0] != own[0]), (own[0], group.count)]
            return {"cargo"}
        if plan.name and self._doubt != "cannot_fire" and "name" not in self.answer.given:
            return set()
        plan.name, plan.count = own[0], group.count or self.answer.asked.count
        if plan.action in DEEDS:
            fires = forces.is_weapon(Ref(own[0])) and not plan.cargo and not self.scene.owns(plan.zone)
            plan.action = "fire" if fires else self.answer.asked.action
            if plan.action == "fire" and not forces.can_fire(Ref(own[0])):
                plan.doubt = None
                plan.question("cannot_fire", own[0], [{"action": "move"}])
                return {"unit"}
        return {"name"}

    def _new_thing(self, group: Group) -> set[str]:
        plan, slots = self._plan, set()
        element = grammar_file("words")["elements"].get(fold(group.text))
        kind = element or (group.kind if group.head != "NAME" or group.kind_said else None)
        kind = "sea_vehicle" if kind == "submarine" else kind
        if kind and (plan.kind in (None, "vehicle") or (self._doubt and self._doubt not in _SETTLED_BY)):
            plan.kind, plan.kind_said, plan.submarine = kind, True, group.kind == "submarine"
            slots.add("kind")
        elif kind and kind != plan.kind and not group.announced:
            return set()
        if group.head == "NAME":
            told = group.announced or is_announced(group, self.piece.clause)
            marked = group.quoted or group.kind_said or self.piece.verb.means("be")
            if not (told or (marked and self._plan.lacks_name)):
                return set()
            plan.name = group.names[0]
            slots.add("name")
        return slots | (self._count(group) if slots and group.counted else set())

    def _detail(self, phrase: Phrase) -> set[str]:
        plan = self._plan
        if plan.kind in STRUCTURES and self.piece.words(phrase)[0] in ("senza", "fattori"):
            return self._agree()
        if isinstance(phrase, Factors) and phrase.values:
            if self._doubt == "which_factor" and self._disputed_factor in phrase.names:
                plan.doubt = None
            plan.factors = {name: value for name, value in plan.factors.items() if name not in phrase.names}
        elif not phrase.is_mark("PICTURE", "ABILITY", "ATTACHED"):
            return {NOTHING_NEW} if phrase.is_mark("CALLED", "IMAGE") else set()
        was_used = phrase.used
        describe(plan, phrase, self.piece.clause, self.scene)
        phrase.used = was_used  # the sentence may yet turn out to be no reply
        return {"factors"}

    def _other_player(self, group: Group) -> set[str]:
        greeted = any(token.key == "ciao" and token.end + 1 == group.start for token in self.piece.tokens)
        if group.head != "PLAYER" or group.names[0] == self.scene.player or greeted:
            return set()
        if self.answer.asked.other not in (None, group.names[0]):
            return set()
        return self._narrow("other", group.names[0])

    def _term(self, mark: Mark) -> set[str]:
        if mark.tag == "DURATION" and self._plan.pact == "truce":
            self._plan.turns = mark.value
            return {"turns"}
        if mark.tag != "PACT" or mark.value == "any" or self.answer.asked.pact not in (None, mark.value):
            return set()
        return self._narrow("pact", mark.value)

    def _narrow(self, slot: str, value: str) -> set[str]:
        fitting = [at for at, option in enumerate(self._plan.options) if option.get(slot) == value]
        if len(fitting) == 1:
            self._choose(fitting[0])
        setattr(self._plan, slot, value)
        return {slot}
