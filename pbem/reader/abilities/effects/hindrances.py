"""Effects that hold units back, or close the enemy's ports and airports."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import AT_HAND, TROOPS, are_craft, is_foe, is_own_zone, opposition, victims
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES, Kind

_YARDS = frozenset({"port", "airport"})
_BUILT_AT = {"surface": "port", "sea_vehicle": "port", "air_vehicle": "airport"}


def hindrance(clause: Clause) -> None:
    """The enemy, or the unit itself, cannot act for a while."""
    verb = clause.verb
    need(verb.tense != "gerund" or verb.key not in ("essere", "resta"))  # "stando fermi" says when
    factor = "move"
    if clause.does("spara") and clause.subject is None and clause.take("solo"):  # "solo un turno sì e uno no"
        clause.mark("span", need(need(clause.take("is_every")).number("number") - 1))
        return clause.then("tire", factor="attack")
    if clause.does("annulla") and clause.subject is None and clause.find("span next_turn"):  # "la mette fuori uso"
        who: Phrase | None = need(clause.take("units", "-", lambda p: Kind.DEFENSE not in p.values and "near" in p))
        factor = ""
    elif clause.does("blocca") and clause.subject is None and "si" not in verb.pronouns:
        who = clause.take("units") or need(verb.has_object and clause.antecedent)
    elif clause.does("ha") and clause.take(
        "figure", "-", lambda p: p.only("move amount exact") and "move" in p and not p.number("amount")
    ):
        who = need(clause.take_subject("units"))
    elif clause.does("salta") and clause.take("successivo") and clause.take("stat", "-", lambda p: p.only("move")):
        who = clause.take_subject("units")
        clause.mark("next_turn")
    elif clause.does("muove attacca spara parte esce", negated=True) and not verb.has_object:
        who, factor = clause.take_subject("units"), "move" if verb.key in ("muove", "parte", "esce") else "attack"
    elif (
        clause.does("riposa")
        or (clause.does("essere resta") and clause.take("inattivo chiuso"))
        or clause.does("usa", negated=True, passive=True)
        or (clause.does("serve") and clause.take("to_rest"))
    ):
        who, factor = clause.take_subject("units"), ""
        if any(p.verb and p.shown.lower().endswith("turno") for p in clause.phrases) and not clause.find("span"):
            clause.mark("next_turn")  # "salta un turno"
    else:
        need(
            clause.does("blocca", passive=True)
            or (clause.does("blocca") and "si" in verb.pronouns)
            or (clause.does("essere resta") and clause.take("fermo"))
        )
        who = clause.take_subject("units")
        factor = "" if who is None and clause.bearer is Kind.WEAPON else factor
    clause.take("to_rest")
    clause.take("place", "a", lambda p: p.bare())  # "inchiodate al terreno"
    clause.take("units", "a", clause.is_itself)  # "appiccicate al muro"
    if clause.take_subject("place", lambda p: p.only("there") and p.says("bersaglio") and "zona" not in p.shown):
        who = Phrase("units", {"there": True})
    if who is None:
        need(clause.subject is None or clause.take_subject("powers", lambda p: p.only("its")))
        is_a_tool = clause.bearer in VEHICLES and clause.verb_begins("raffredd", "ricaric")  # it is not the engine
        if clause.subject or clause.bearer is Kind.DEFENSE or is_a_tool:
            clause.mark("cooldown")
        return clause.then("tire", factor=factor or ("attack" if clause.bearer is Kind.WEAPON else None))
    who = who.without("around").tagged("there") if "around" in who and clause.bearer is Kind.WEAPON else who
    who = who.without("first").tagged("one") if "first" in who else who  # all come at once
    aim = victims(clause, who, "strongest bound exactly attack")
    need(not are_buildings(who) and aim["pick"] in ("", "strongest"))
    count = 0 if "vague" in who else aim["count"]
    return clause.then("pin", factor=factor or None, values=aim["values"], count=count, limit=aim.get("limit", 0))


def disruption(clause: Clause) -> None:
    need(clause.does("ha perde toglie subisce"))
    cut = need(clause.take("figure", "-", lambda p: "cdc" in p and p.only("amount minus cdc")))
    need("minus" in cut or clause.verb.key in ("perde", "toglie"))
    victim = clause.take_subject("units") or clause.take("units", "a")
    is_its_ruler = clause.antecedent and clause.antecedent.values == ("capital",) and is_foe(clause.antecedent)
    is_its_ruler = (
        is_its_ruler and clause.verb.tense == "future" and clause.bearer in TROOPS and clause.verb.person == 3
    )
    need(victim or is_its_ruler or (clause.verb.key == "toglie" and "mi" not in clause.verb.pronouns))
    if victim and victim.values == ("capital",) and is_foe(victim):  # "la capitale di un avversario... quello"
        victim = None
    if victim:
        victim = victim.without("its") if "defender" in victim or "state" in victim else victim  # "al suo proprietario"
        opposition(clause, need(is_foe(victim) and "vague" in victim and victim).without("fallen", "by_it"))
        if "fallen" in victim:  # "chi li ha uccisi"
            need("by_it" in victim)
            clause.when("destroyed")
    need(clause.take("next_turn") or clause.take("span", "-", lambda p: p.number("number") == 1))
    clause.then("disrupt", amount=cut.number("amount"))


def _is_a_yard(units: Phrase) -> bool:
    return bool(units.values) and _YARDS.issuperset(units.values)


def _yards(clause: Clause, yard: Phrase | None) -> tuple[str, ...]:
    yard = need(yard and _is_a_yard(yard) and yard)
    return tuple(victims(clause, yard.without("around", "here"))["values"])


def _note_a_single_yard(clause: Clause, struck: Phrase | None) -> None:
    """In "sabotano un porto confinante" it is one, though there be several."""
    is_one = struck and _is_a_yard(struck) and struck.number("count") == 1
    if struck and is_one and (struck.tags.keys() & AT_HAND.keys() or len(struck.values) > 1):
        clause.mark("one_yard")


def _close(clause: Clause, yard: Phrase | None) -> None:
    yards = _yards(clause, yard)
    _note_a_single_yard(clause, yard)
    clause.then("ground", values=yards)
    clause.then("shut", values=yards)


def grounding(clause: Clause) -> None:
    """As in "da quell'aeroporto non decolla niente"."""
    if clause.take("partenze"):  # "blocca i decolli", "niente partenze"
        need(clause.does("blocca impedisce") or clause.take("nessun") or (clause.take("chiuso") and clause.take("a")))
        return clause.then("ground", values=_yards(clause, clause.take("units", "da di -") or clause.antecedent))
    if clause.does("essere resta diventa") and clause.take("inattivo chiuso"):
        return _close(clause, clause.take_subject("units"))
    if clause.does("annulla") and clause.find("span next_turn through_next"):  # "lo mettono fuori uso per 2 turni"
        return _close(clause, clause.take("units") or need(clause.verb.has_object and clause.antecedent))
    is_denied = clause.verb.negated != bool(clause.subject and "none" in clause.subject)
    need(clause.does("parte esce", negated=None) and (is_denied or clause.verb.negated))
    clause.take("place", "da", is_own_zone)
    yards = _yards(clause, clause.take("units", "da -", _is_a_yard) or clause.antecedent)
    craft = clause.take("units", "-", lambda p: are_craft(p) and p.only("none"))
    need(craft or clause.take("nessun") or not clause.verb.person)
    return clause.then("ground", values=yards)


def shutting(clause: Clause) -> None:
    """As in "quel porto non può varare navi"."""
    need(clause.does("crea", negated=True, passive=None))
    is_there = not clause.verb.person or not {"ci", "vi"}.isdisjoint(clause.verb.pronouns)
    yards = _yards(clause, clause.take("units", "- in", _is_a_yard) or (is_there and clause.antecedent) or None)
    built = need(clause.take("units", "-", lambda p: are_craft(p) and p.only("none")))
    need(set(yards) <= {_BUILT_AT.get(kind) for kind in built.values})
    clause.then("shut", values=yards)


def foreshadowing(clause: Clause) -> None:
    """As in "sabotano un porto confinante:" it tells who is struck, and what follows must tell how."""
    need(clause.does("VERB nuoce annulla spara") and clause.subject is None)
    foes = clause.take("units", "- in a di contro", lambda p: p.tags.keys() & AT_HAND.keys())
    if clause.does("annulla") and not foes:
        foes = clause.take("units", "-", lambda p: _is_a_yard(p) and "around" in p)
        foes = foes and foes.without("around").tagged("there")
    if clause.does("VERB nuoce") and not foes:  # only one: "accecano i nemici" may be an effect of its own
        foes = clause.take("units", "-", lambda p: is_foe(p) and p.number("count") == 1 and p.values)
    if foes:
        victims(clause, foes, "bound exactly attack")
        _note_a_single_yard(clause, foes)
    else:
        need(clause.verb.key != "VERB" and clause.verb.has_object and clause.antecedent and is_foe(clause.antecedent))
    while clause.take("UNKNOWN tutto", "- con di"):
        pass
    clause.said.story.append(" ".join(phrase.shown for phrase in clause.phrases))
    clause.mark("foreshadowed")
