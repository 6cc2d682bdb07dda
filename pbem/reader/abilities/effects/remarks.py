"""Clauses that add no effect, and only say more of one."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import ANY_TROOP, TROOPS, are_craft
from pbem.reader.abilities.clauses.places import terrains
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import STRUCTURES, VEHICLES, Kind

_GOING_ON = "- vale essere resta difende combatte attacca colpisce diventa subisce spara muore attraversa"
# What they do to a vehicle, they do to its cargo.
WITH_ITS_CARGO = ("intercept", "raid", "bar", "halt", "teleport", "rush", "repel", "delay")


def applies(clause: Clause) -> None:
    """As in "vale una volta sola": only the rest of the clause says anything."""
    is_usable = clause.does("essere -") and clause.take("usabile")
    succeeds = clause.does("vince") and clause.subject and clause.subject.head == "powers"  # "il trucco riesce"
    need(
        is_usable or succeeds or clause.does("vale usa", passive=None) or (clause.does("fa") and clause.verb.has_object)
    )
    clause.take("powers", "-", lambda p: p.only("its"))
    clause.take("units", "-", lambda p: p.only("that") and p.tags)  # "ciò accade una volta sola"
    need(clause.subject not in clause.left and clause.left)
    clause.mark("applies")


def does_not_apply(clause: Clause) -> None:
    need(clause.does("vale usa", negated=True, passive=None))
    clause.take("powers", "-", lambda p: p.only("its"))
    need(clause.subject not in clause.left and clause.left)
    need(not clause.find("units", "in", lambda p: p.plural and p.is_upon))  # those are spared
    clause.mark("applies_not")


def _troops(clause: Clause) -> frozenset[str]:
    return TROOPS if clause.bearer in TROOPS else frozenset()


def as_usual(clause: Clause) -> None:
    """As in "le strutture contano normalmente" or "le speciali no": those kinds are left out of the effect."""
    is_usual = clause.take("normale si niente_bonus") or clause.take("units", "come -", lambda p: "plain" in p)
    is_usual = is_usual or clause.take("units", "come", lambda p: p.only("one") and clause.bearer in p.values)
    if clause.does("resta") and clause.find("resto", "- contro in per da con"):  # "da altre direzioni resta 3"
        is_usual = is_usual or clause.take("figure", "- a di", lambda p: p.only("amount"))
    clause.take("invece")
    if clause.does("vale") and clause.subject and clause.subject.values and clause.left == [clause.subject]:
        is_usual = clause.subject  # "le città però contano"
    if clause.does("-") and clause.subject and clause.subject.values and clause.take("instead_of_dying"):
        is_usual = clause.subject  # "le armi invece vanno perse"
    named = clause.subject.values if clause.subject and clause.subject.only("both") and clause.subject.plural else ()
    if clause.does("muore") and named and {*named} <= {"weapon", "defense"} and clause.bearer in VEHICLES:
        is_usual = clause.subject  # "armi e difese vanno perse"
    if clause.does("essere") and clause.find("is_turn") and not clause.subject:  # "nei turni pari sono truppe normali"
        is_usual = is_usual or clause.take("units", "-", lambda p: p.only("count") and p.says("normale"))
    if is_usual:
        need(clause.does(_GOING_ON, passive=None))
        clause.take("units", "-", lambda p: p.only("that strongest weakest") and "that" in p)
        clause.take("stat", "-", lambda p: p.only("losses") or (p.only("defense") and clause.bearer is Kind.DEFENSE))
        clause.take("tutto")
        if is_usual.head == "si":  # "sotto costa invece sì"
            clause.take("place", "in", lambda p: p.values)
            clause.take("fuori not_home")
        if clause.take("units", "-", lambda p: p.bare("aboard") and p.tags):
            clause.mark("not_the_cargo")
        clause.take("resto", "- contro in per da con")
        clause.take(
            "units", "- come", lambda p: p.only("count itself") and {*p.values} <= {clause.bearer, *_troops(clause)}
        )
        for ornament in ("UN", "UNKNOWN"):
            clause.take(ornament, "- come")
    else:
        if clause.find("solo") and clause.take("blow", "da", lambda p: p.only("invasion") and p.tags):
            clause.left.append(Phrase("units", values=ANY_TROOP, prep="da"))
        is_the_rest = clause.take("solo") and clause.find("units", "da")  # "non dalle armi, solo dalle truppe"
        need(clause.does("-") and (is_the_rest or clause.take("no non escluso")))
        if not clause.left and any("itself" in phrase for phrase in clause.phrases):
            return clause.mark("not_itself")
    stat = clause.take("stat", "-", lambda p: "units" in p)
    if units := stat.tags["units"] if stat else clause.take("units", "- contro da in con a per"):
        need(
            units.only("both enemy every on_foot who vague vehicle attacker other")
            and (units.values or "vehicle" in units)
        )
        clause.mark("except", units.tags["vehicle"].values if "vehicle" in units else units.values)
    need((is_usual or units) and all(phrase.head in ("die", "is_turn") for phrase in clause.left))
    clause.mark("as_usual")
    return None


def unaided(clause: Clause) -> None:
    """As in "senza veicolo" or "senza usare movimento", after an effect that lets the unit travel."""
    if clause.verb.tense == "without":
        need(not clause.find("is_every span"))  # "ogni 3 turni senza combattere" says when
        spends = clause.does("usa paga", negated=True) and clause.take("stat", "-", lambda p: p.only("its move"))
        need(spends or clause.does("combatte blocca attacca", negated=True, passive=None))
    else:
        clause.take("anche")
        if clause.does("-") and clause.take("units", "senza", lambda p: p.values == ("road",)):
            return clause.mark("roadless")
        need(
            clause.does("-")
            and clause.take("units", "senza", lambda p: are_craft(p) or p.values in (("port",), ("airport",)))
        )
    return clause.mark("unaided")


def only_these_count(clause: Clause) -> None:
    kinds = need(clause.take("units", "-", lambda p: p.only("sole both") and "sole" in p)).values
    need(clause.does("vale -") and clause.subject not in clause.left)
    clause.mark("except" if clause.verb.key else "only", need(kinds))


def spares(clause: Clause) -> None:
    """As in "sulle truppe normali non ha effetto"."""
    need(
        clause.does("vale", negated=True)
        and clause.subject in (None, clause.take("powers", "-", lambda p: p.only("its")))
    )
    spared = need(
        clause.take(
            "units", "in a con per", lambda p: p.only("both this") or p.only("itself") or p.only("that vehicle")
        )
    )
    spared = spared.inner("vehicle") or spared
    need(spared.prep not in ("in", "con") or spared.plural or spared.tags)  # "su una nave" may be where the unit is
    need(not are_buildings(spared) or len(spared.values) == len(STRUCTURES))  # "sulle capitali" may be a place
    clause.mark("not_itself") if spared.tags.keys() == {"itself"} else clause.mark("except", need(spared.values))


def not_itself(clause: Clause) -> None:
    """As in "non possono salvare sé stesse"."""
    need(clause.does("salva rinasce protegge", negated=True) and clause.phrases[-1].says("lui") and not clause.left)
    clause.mark("not_itself")


def is_all_its_cargo(units: Phrase) -> bool:
    return "aboard" in units and units.bare("aboard every its")


def with_its_cargo(clause: Clause) -> None:
    need(clause.does("-") and clause.take("units", "con insieme", is_all_its_cargo) and not clause.left)
    clause.mark("with_its_cargo")


def goes_on(clause: Clause) -> None:
    """As in "e poi prosegue il volo", after a drop."""
    need(
        (
            clause.does("prosegue")
            or (
                clause.does("attacca") and (clause.verb.modal == "puo" or clause.verb.tense in ("gerund", "infinitive"))
            )
        )
        and clause.subject is None
    )
    need(clause.verb.key == "prosegue" or not clause.find("units", "insieme"))
    clause.take("UNKNOWN")
    clause.take("stat", "- con", lambda p: p.only("its move"))
    clause.mark("goes_on")


def without_the_ability(clause: Clause) -> None:
    """As in "il nuovo arrivato non ha l'abilità"."""
    need(clause.does("ha ottiene", negated=True) and clause.take("powers", "-", lambda p: p.only("its")))
    need(any(phrase.says("nuovo", "copia") for phrase in clause.phrases))
    clause.take_subject("units")
    clause.mark("plain_copy")


def no_more_than_that(clause: Clause) -> None:
    """As in "ma non dà rendimento", of a unit that stands for a port or an airport."""
    if clause.does("-") and clause.take("to_set_out"):  # "solo per far partire gli aerei"
        clause.take("units", "- di", lambda p: are_craft(p) and p.only("own"))
        return clause.mark("yard_only")
    need(clause.does("dona frutta ha", negated=True) or clause.does("-"))
    need(
        clause.take("stat money", "-", lambda p: "yield" in p and p.only("yield nothing"))
        or clause.does("frutta", negated=True)
    )
    need(clause.subject is None or clause.subject not in clause.left)
    return clause.mark("yard_only")


def must_end(clause: Clause) -> None:
    """As in "ma devono finire sulla terraferma", after a crossing."""
    if clause.does("arriva blocca termina resta sosta", negated=True) and clause.verb.modal == "puo":
        need(clause.take("place", "in", lambda p: "sea" in p.values and p.only()) and clause.subject is None)
        clause.when("target_terrain", ["sea", "lake"], negated=True)
        return clause.mark("unaided")
    need(clause.does("termina arriva torna essere esiste") and clause.verb.modal == "deve" and clause.subject is None)
    ground = need(clause.take("place", "in a", lambda p: terrains(p) and p.only("count")))
    if clause.take("next_turn"):
        clause.mark("back_on_land")
        need(("sea" in ground.values) == (clause.bearer is Kind.SEA_VEHICLE))
    else:
        clause.when("target_terrain", ground.values)
        clause.mark("unaided")
    return None


def so_many_at_most(clause: Clause) -> None:
    """As in "un solo aereo per turno"."""
    limited = need(
        clause.does("-") and clause.take("units place", "-", lambda p: p.only("count most sole same") and p.tags)
    )
    need("most" in limited or limited.says("solo"))
    clause.take("ogni_turno alla_volta")
    need(not clause.left and (limited.head == "units" or not limited.values))
    clause.mark("cap", limited.number("most") or limited.number("count"))
    clause.mark("cap_of", limited.values)


def usual_against_others(clause: Clause) -> None:
    """As in "contro le invasioni non fa nulla", of an effect against fire."""
    is_usual = clause.take("normale niente_bonus") or clause.take("units", "come", lambda p: "plain" in p)
    need(clause.does("colpisce vale", negated=True) or (is_usual and clause.does(_GOING_ON)))
    if clause.take("units blow", "contro", lambda p: p.only("that") and p.tags):
        need(clause.take("place", "da", lambda p: p.bare("next_door count") and "next_door" in p))
        clause.mark("usual_against", "fired_from")
    else:
        need(clause.take("blow", "contro", lambda p: p.only("invasion") and p.tags))
        clause.mark("usual_against", "fire")
    need(clause.subject is None and not clause.left)
