"""The phrases that any clause may hold besides what its verb needs: where, when, against whom, within what limit."""

from dataclasses import replace

from pbem.reader.abilities.clauses.clause import Clause, NoFit, need
from pbem.reader.abilities.clauses.parties import (
    ANY_TROOP,
    are_craft,
    company,
    incoming,
    is_foe,
    lacks_only_troops,
    opposition,
)
from pbem.reader.abilities.clauses.places import (
    bearings,
    coming_from,
    going_to,
    near_foes,
    own_place,
    spots,
    target_place,
    terrains,
)
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.abilities import Condition, ConditionKind
from pbem.world.units import VEHICLES, Kind

_STATES = {
    "inferiorita": Condition("outnumbered"),
    "superiorita": Condition("outnumbering"),
    "debito": Condition("in_debt"),
    "vuoto": Condition("laden", negated=True),
    "pieno": Condition("laden", ("full",)),
    "fermo": Condition("moved", negated=True),
    "in_moto": Condition("moved"),
    "a_bruciapelo": Condition("distance", number=1),
    "coppia": Condition("alongside", ("namesake",)),
    "con_posto": Condition("laden", ("full",), negated=True),
    "al_largo": Condition("near", ("coast",), negated=True),
    "in_pace": Condition("defending", negated=True),
}
_MARKS = frozenset(
    {"permanente", "eccesso", "difetto", "prima_dello_scontro", "ogni_turno", "allo_sbarco", "solo", "entrambi"}
    | {"senza_scampo", "lost_on_moving", "or_perish", "in_quel_caso", "through_next", "per_avversario"}
    | {"choice", "harmless", "taken_aboard", "instead", "next_turn", "fades", "plain_copy", "unaided", "second_time"}
    | {"resets", "not_the_cargo", "back_on_land", "anche_i_miei", "finche_sta", "finche_a_bordo", "se_non_in_mare"}
    | {"di_chiunque", "se_non_paga", "in_quel_turno", "riarmo", "fino_a_poi", "no_cdc", "si_azzera", "si_ferma"}
)
OF_ANY_UNIT = ("fermo", "vuoto", "pieno", "coppia", "da_solo", "is_new")
_BY_ITSELF = ("rinasce", "torna", "crea", "paga", "duplica", "esplode", "attraversa")  # what "da solo" means there
_ORNAMENTS = ("per", "come", "con")


def read_the_rest(clause: Clause, *, ornaments: bool = False) -> None:
    """With `ornaments`, words such as "per lo spavento" may close the clause."""
    if ornaments:
        _set_aside_ornaments(clause)
    while clause.left:
        phrase = clause.left.pop(0)
        if (
            phrase.prep == "contro"
            and clause.bearer is Kind.WEAPON
            and clause.find("place", "in", terrains) in clause.left[:1]
        ):
            target_place(clause, clause.left.pop(0))  # "contro bersagli in mare"
        elif _is_said_of_foes(clause, phrase):
            opposition(clause, need(phrase.head == "units" and phrase.only("count") and phrase))
            continue
        if not (_mark(clause, phrase) or _ready(clause, phrase)):
            _by_preposition(clause, phrase)


def _is_said_of_foes(clause: Clause, phrase: Phrase) -> bool:
    """In "contro le truppe nemiche in una città" the city is theirs, and "in patria" might be their home."""
    is_company = phrase.head == "units" and not is_foe(phrase) and "own" not in phrase and "ally" not in phrase
    is_company &= phrase.prep == "insieme" or (phrase.prep == "in" and are_buildings(phrase))
    is_home = phrase.head == "place" and phrase.only("own") and "own" in phrase and not phrase.says("mio")
    at = next((at for at, other in enumerate(clause.phrases) if other is phrase), 0)
    before = clause.phrases[at - 1]
    if not (at and (is_company or (is_home and phrase.prep in ("in", "fuori")))):
        return False
    if before.verb and phrase.prep == "insieme":
        return bool(clause.subject and is_foe(clause.subject))
    return before.head == "units" and (before.prep == "contro" or is_foe(before)) and clause.role != "defend"


def _set_aside_ornaments(clause: Clause) -> None:
    is_paid = any(effect.kind in ("income", "plunder", "survive", "spawn") for effect in clause.said.effects)
    is_stuck = any(effect.kind in ("pin", "strike", "expend") for effect in clause.said.effects)  # "nel fango"
    is_paid |= "price" in clause.said.marks or any(p.head in ("money", "price") for p in clause.phrases)
    preps = (*_ORNAMENTS, *("da", "di") * is_paid, *("in", "da") * is_stuck)
    start = next((at for at, p in enumerate(clause.left) if p.head == "UNKNOWN" and p.prep in preps), None)
    if start is not None:
        end = next((at for at in range(start + 1, len(clause.left)) if not _goes_on(clause.left[at])), len(clause.left))
        clause.said.story.append(" ".join(phrase.shown for phrase in clause.left[start:end]))
        del clause.left[start:end]


def _goes_on(phrase: Phrase) -> bool:
    return phrase.head in ("UNKNOWN", "testa", "mano") and phrase.prep in ("", "di", "da")


def _mark(clause: Clause, phrase: Phrase) -> bool:
    head = phrase.head
    if head == "cap":
        clause.mark("cap", phrase.number("limit"))
        for tag in {"at_a_time", "per_vehicle"} & phrase.tags.keys():
            clause.mark(tag)
        if phrase.shown.lower().startswith(("fino", "sino")):
            clause.mark("until")
    elif head in ("most_gain", "floor"):
        clause.mark(head, phrase.number("limit"))
    elif head == "bound" and phrase.only("most") and not phrase.prep and not clause.verb.key:
        clause.mark("cap", phrase.number("most"))
    elif head in ("span", "past", "after"):
        clause.mark(head, phrase.number("number") or 1)
        if "death" in phrase:
            clause.when("destroyed")
        if head == "span" and "number" not in phrase:
            clause.mark("this_turn")
        if "later" in phrase:
            clause.mark("next_turn")
    elif head == "price" and phrase.prep in ("", "a", "per", "con"):
        clause.mark("price", (phrase.number("amount"), phrase.number("percent")))
    elif head == "money" and phrase.only("most") and not phrase.prep and not clause.verb.key:
        clause.mark("cap", phrase.number("most"))
    elif head == "instead_of_attacking":
        clause.when("attacking", negated=True)
        clause.mark(head)
    elif head == "instead_of_moving":
        clause.mark(head)
    elif head == "resto" and phrase.prep in ("", "contro", "in", "da") and clause.said.effects:
        clause.mark("otherwise")
    elif head == "in_the_next":
        clause.mark(head, phrase.number("number"))
    elif head == "instead_of_dying":
        clause.when("destroyed")
    elif head in _MARKS:
        need(not is_alone(phrase))
        clause.mark(head)
    else:
        return head == "remark"
    return True


def is_alone(phrase: Phrase) -> bool:
    """Unlike "solo", these never mean "only"."""
    return phrase.head == "solo" and phrase.words[-1].text in ("soli", "sola", "sole")


def _ready(clause: Clause, phrase: Phrase) -> bool:
    """A condition by itself."""
    head = phrase.head
    need(head not in (*OF_ANY_UNIT, "debito") or not _is_said_of_others(clause, phrase))
    if head.startswith(("is_", "not_")):
        number = phrase.number("number") or phrase.number("least") or phrase.number("most")
        kind = head.partition("_")[2]
        need(head != "not_region" or "start" not in phrase.values or clause.bearer in VEHICLES)  # or is it home?
        need(phrase.number("against") < 2 and phrase.number("sides") != 1)
        number = phrase.number("sides") if phrase.number("sides") > 2 else number
        number = 1 if kind == "times" and not number else number
        if kind == "every" and not phrase.values:
            clause.said.marks["turns"] = number  # "ogni 2 turni senza combattere"
        if "unsaid" in phrase.values:
            clause.mark("same_unsaid")
            phrase = replace(phrase, values=("zone",))
        if "lived" in phrase:
            clause.mark("lasted")
        kind = "fired_from" if kind == "distance" and clause.role == "defend" and number else kind
        clause.said.conditions.append(Condition(kind, phrase.values, number, head.startswith("not_")))  # type: ignore[arg-type]
    elif head == "odds":
        clause.when("chance", number=need(0 < phrase.number("percent") < 100 and phrase.number("percent")))
    elif head == "die":
        clause.when("die", _faces(phrase))
    elif head == "vuoto" and lacks_only_troops(phrase):
        clause.when("laden", ANY_TROOP, negated=True)
    elif head in _STATES:
        clause.said.conditions.append(_STATES[head])
    elif head == "da_solo":
        if clause.verb.key not in _BY_ITSELF:
            clause.when("alone", ["side"] if clause.role == "attack" else [])
    elif head == "a_distanza":
        clause.when("enemy", ["fire"]) if clause.role == "defend" else clause.when("firing")
    elif head in ("via_mare", "via_terra"):
        clause.when(
            "attacked_from" if need(clause.role) == "defend" else "attacks_from",
            ["sea"] if head == "via_mare" else ["overland"],
        )
    elif head == "via_aria":
        clause.when("enemy" if need(clause.role) == "defend" else "carried", ["air_vehicle"])
    else:
        return False
    return True


def _is_said_of_others(clause: Clause, state: Phrase) -> bool:
    """As in "contro i veicoli fermi". Only the unit's own state can be asked."""
    at = next((at for at, phrase in enumerate(clause.phrases) if phrase is state), 0)
    before = clause.phrases[at - 1].inner("has") or clause.phrases[at - 1] if at else None
    foe = clause.subject if clause.subject and is_foe(clause.subject) else None
    for units in (before, foe):
        if units and units.head == "units" and not are_buildings(units) and "itself" not in units:
            has_a_number = state.head in ("fermo", "da_solo")
            is_own = units is clause.phrases[0] and not units.prep and clause.is_itself(units)
            if not is_own and (not has_a_number or units.plural == state.shown.endswith(("i", "e"))):
                return state.head != "is_new" or "turno" not in state.shown
    return False


def _faces(die: Phrase) -> list[str]:
    faces = range(die.number("least") or 1, (die.number("most") or 6) + 1)
    parity = {"even": ("2", "4", "6"), "odd": ("1", "3", "5")}
    named = [face for value in die.values for face in parity.get(value, (value,))] or list(map(str, faces))
    return sorted(need(0 < len(named) < 6 and {*named} <= {*"123456"} and named))


def _by_preposition(clause: Clause, phrase: Phrase) -> None:
    match phrase.prep, phrase.head:
        case "a" | "in", "blow" if "first" in phrase and clause.take(
            "place", "contro", lambda p: p.bare("that_zone every count") and p.tags
        ):
            clause.when("times", ["zone"], 1)  # "al primo attacco contro quella zona"
            clause.when("attacking")
        case "in" | "durante" | "a", "blow" if phrase.only("landing") and phrase.tags and clause.role != "defend":
            clause.when("attacking")
            clause.mark("allo_sbarco")
        case "in" | "durante" | "a", "blow" if phrase.only("count every its first invasion shot later"):
            need(not phrase.says("solo"))
            need(phrase.prep != "a" or "every" in phrase or "first" in phrase)
            _on_the_first(clause, phrase)
            clause.when("defending" if clause.bearer is Kind.DEFENSE else "attacking")
        case "per", "blow" if phrase.only("count shot") and phrase.number("count") == 1:
            clause.when("attacking")
            clause.mark("for_one_blow")
        case "", "units" if (
            are_buildings(phrase) and clause.subject and {"own", "attacker"} <= clause.subject.tags.keys()
        ):
            opposition(clause, phrase.without("here"))  # "le mie truppe che attaccano una città con lui"
        case "", "units" if are_buildings(phrase) and clause.subject and {"own", "defender"} <= {*clause.subject.tags}:
            company(clause, phrase)  # "le mie truppe che difendono una città"
        case "in", "stat" if phrase.only("defense"):
            clause.when("defending")
        case "", "battle" if "every" in phrase:
            outcome(clause, phrase)
        case "dopo" | "in_caso" | "per_ogni" | "in" | "durante" | "a", "battle" | "blow":
            outcome(clause, phrase)
        case "contro" | "in" | "a" | "verso", "place" if clause.role == "attack" and not _is_its_own(phrase):
            target_place(clause, phrase)
        case "lungo", "place" if phrase.values == ("coast",) and clause.role != "move":
            clause.when("near", ["coast"])
            need(phrase.only("count"))
        case "contro", "place":
            target_place(clause, phrase)
        case "contro", "units" if (
            clause.subject and phrase.tags.keys() & {"this", "itself"} and clause.is_itself(phrase)
        ):
            need(clause.said.effects and all(e.kind in ("malus", "pierce", "jam") for e in clause.said.effects))
        case "contro", "units":
            opposition(clause, phrase)
        case "contro", "blow":
            incoming(clause, phrase)
        case "in" | "da", "units" if are_craft(phrase) and clause.role != "defend" and not is_foe(phrase):
            clause.when(
                "carried", need(clause.bearer not in VEHICLES and phrase.only("count own every") and phrase.values)
            )
        case "tra", "units" | "place" if clause.role == "move" or not clause.verb.key:
            ends = spots(need(phrase.number("count") in (0, 2) and phrase).without("count"))
            clause.when("starts_from", ends)
            clause.when("target_has", ends)
        case "in" | "lungo", "place" | "units" if clause.role == "move" and not is_foe(phrase):
            _on_the_way(clause, phrase)
        case "in", "place" if (
            clause.role != "attack" and phrase.only("nearby next_door count") and _is_next_door(phrase)
        ):
            clause.mark("next_door", "nearby" if "nearby" in phrase else "near")
        case "in", "place":
            own_place(clause, phrase)
        case "a", "place" if phrase.values == ("land", "coast") and clause.does("resta") and clause.bearer in VEHICLES:
            clause.when("moved", negated=True)  # "resta a terra"
        case "a", "place" if phrase.bare("own border") and phrase.tags:
            own_place(clause, phrase)
        case "in", "units" if are_buildings(phrase) and _is_a_target(clause, phrase):
            opposition(clause, phrase)
        case "in", "units" if are_buildings(phrase):
            own_place(clause, phrase)
        case "da", "units" if clause.role == "defend" and not are_buildings(phrase):
            opposition(clause, phrase.without("none") if clause.verb.negated else phrase)
        case "da", "blow" if clause.role == "defend":
            incoming(clause, phrase)
        case "da", "place" | "units":
            coming_from(clause, phrase)
        case "verso", "place" | "units":
            going_to(clause, phrase)
        case "a", "place" | "units" if clause.role == "move":
            going_to(clause, phrase)
        case "vicino", "units" if is_foe(phrase) and phrase.values:
            near_foes(clause, phrase)
        case "vicino", "place" | "units":
            clause.when("near", spots(phrase))
        case "fuori", "units" if are_buildings(phrase) and phrase.only("count own"):
            clause.when("alongside", phrase.values, negated=True)
            if phrase.shown.lower().startswith("lontan"):
                clause.when("near", phrase.values, negated=True)
        case "fuori", "place":
            is_home = spots(phrase) == ("home",)
            need(is_home or phrase.shown.lower().startswith("lontan"))
            clause.when("home", negated=True) if is_home else clause.when("near", spots(phrase), negated=True)
        case "con", "units" if "aboard" in phrase or (clause.role == "move" and clause.bearer in VEHICLES):
            need(not any("retreat" in effect.values for effect in clause.said.effects))
            laden(clause, phrase)
        case "insieme" | "con", "units":
            company(
                clause,
                phrase,
                counts_itself=phrase.prep == "con" and "itself" in phrase and not phrase.only("itself count least"),
            )
        case "senza", "units":
            _without(clause, phrase)
        case "gruppo" | "in", "figure" if phrase.only("amount") and not phrase.is_upon:  # "uno su due"
            clause.when("alongside", ["namesake"], need(phrase.number("amount") - 1))
        case _:
            raise NoFit


def _is_a_target(clause: Clause, buildings: Phrase) -> bool:
    """As in "chi è colpito nella capitale", or of a weapon "+2 sulle città"."""
    is_fired_on = clause.bearer is Kind.WEAPON and buildings.plural and buildings.is_upon
    return is_fired_on or bool(clause.subject and "there" in clause.subject)


def _is_next_door(place: Phrase) -> bool:
    return not place.values and ("nearby" in place or "next_door" in place)


def _is_its_own(place: Phrase) -> bool:
    return "own" in place or "here" in place


def _on_the_way(clause: Clause, phrase: Phrase) -> None:
    if bearings(phrase):
        going_to(clause, phrase)
    elif phrase.head == "place" and "own" in phrase and phrase.values:
        clause.when("route", ["home"])
        clause.when("route", spots(phrase.without("own")))
    else:
        clause.when("route", spots(phrase))


def _on_the_first(clause: Clause, phrase: Phrase) -> None:
    if "first" in phrase:
        clause.when("times", number=1)
        clause.mark("first")
    if "later" in phrase:
        clause.mark("next_turn")


def laden(clause: Clause, cargo: Phrase, *more: str) -> None:
    is_a_limit = cargo.bare("most count") and ("most" in cargo or cargo.says("solo"))
    if clause.bearer in VEHICLES and is_a_limit and not more:
        return clause.mark("load_limit", cargo.number("most") or cargo.number("count"))
    need(clause.bearer in VEHICLES and cargo.only("aboard count least sole own none one") and not are_buildings(cargo))
    need(max(cargo.number("count"), cargo.number("least")) < 2 and not ("count" in cargo and cargo.says("solo")))
    only = ["only"] if cargo.values and ("sole" in cargo and "count" not in cargo) else []
    return clause.when("laden", [*cargo.values, *only, *more], negated="none" in cargo)


def _without(clause: Clause, units: Phrase) -> None:
    if "aboard" in units:
        laden(clause, units.tagged("none"))
    elif "other" in units and units.only("other own none here around") and not are_buildings(units):
        clause.when("alone", ["side"] if clause.role == "attack" else [])
    else:
        need(units.only("count none own here around one") and units.values and not are_craft(units))
        clause.when("alongside", units.values, negated=True)


def outcome(clause: Clause, event: Phrase) -> None:
    """As in "dopo una vittoria" or "in caso di invasione fallita"."""
    is_theirs = event.head == "blow" and (clause.bearer is Kind.DEFENSE or "enemy" in event or "suffered" in event)
    is_theirs |= "repelled" in event or "origin" in event
    if event.only("repelled invasion count") and "repelled" in event and clause.bearer is not Kind.DEFENSE:
        clause.mark("whose_repulse")
    _on_the_first(clause, event)
    if event.prep == "per_ogni" or ("every" in event and not (event.prep in ("a", "in") and event.only("every its"))):
        clause.mark("ogni_turno")
    if event.prep == "dopo":
        clause.mark("afterwards")
    good, bad = "succeeded" in event, "failed" in event or "repelled" in event
    if is_theirs:
        incoming(clause, event.without("succeeded", "failed", "repelled", "first"))
        good, bad = bad, good
    elif event.head == "blow":
        if (by := event.inner("units")) and by.only("aboard landing") and by.tags and clause.bearer in VEHICLES:
            event = event.without("units")  # "l'attacco delle truppe che trasporta"
        need(event.only("count every first own its invasion shot succeeded failed joined"))
        clause.when("attacking")
    elif "tie" in event:
        clause.mark("tie")
    else:
        need(event.number("count") < 2)
        named: dict[str, ConditionKind] = {"conquest": "conquered", "guarded": "defending", "death": "destroyed"}
        kinds = [kind for tag, kind in named.items() if tag in event]
        clause.when(kinds[0] if kinds else "fighting")
    if good or bad:
        clause.when("won" if good else "lost")
