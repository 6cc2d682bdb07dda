"""Effects that make something of the enemy's count for nothing."""

from dataclasses import replace

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    AT_HAND,
    are_craft,
    incoming,
    is_foe,
    is_own_zone,
    kinds_of,
    may_be_foe,
    victims,
)
from pbem.reader.abilities.effects.holders import attackers_of
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES, Kind

_SELECTED = "origin weakest strongest bound exactly attack defense"
_TAKING_PART = "vale considera combatte partecipa difende"


def _by_its_cargo(clause: Clause) -> None:
    """What the cargo ignores, its whole side does."""
    if cargo := clause.take_subject("units", lambda p: p.only("aboard landing") and "aboard" in p):
        clause.when("laden", need(clause.bearer in VEHICLES and [*cargo.values, "unloading"]))
    need(clause.subject is cargo)


def _voided(clause: Clause) -> Phrase:
    """What is ignored, cancelled, or does not count."""
    heads = "units blow stat powers"
    is_denied = clause.verb.negated != bool(clause.subject and "none" in clause.subject)
    if clause.does("perde usa", negated=None) and is_denied == (clause.verb.key == "usa"):
        need(clause.take("powers", "-", lambda p: p.only("its")))
        return Phrase("powers", {"units": need(clause.take_subject("units", is_foe)).without("none")})
    if (
        clause.does("toglie")
        and clause.subject is None
        and (powers := clause.take("powers", "-", lambda p: p.only("its")))
    ):
        whose = clause.take("units", "a") or need((powers.tags or clause.verb.has_object) and clause.antecedent)
        return Phrase("powers", {"units": whose})
    is_counting = clause.does("vale", negated=True) and clause.subject and "aboard" in clause.subject
    is_counting = is_counting or (clause.does("vale", negated=True) and clause.verb.modal == "deve")
    if clause.does("ignora annulla blocca intercetta") or clause.does("considera", negated=True) or is_counting:
        _by_its_cargo(clause)
        if "ne" in clause.verb.pronouns and not clause.find("units powers"):
            need(clause.take("stat", "-", lambda p: p.only("defense")))
            return need(clause.antecedent)
        return need(clause.take(heads))
    is_nil = clause.does("vale ha diventa") and clause.take(
        "figure", "-", lambda p: p.only("amount exact attack defense") and p.tags.get("amount") == 0
    )
    stays_out = clause.does("attacca", negated=True) and any(
        p.verb and "part" in p.shown.lower() for p in clause.phrases
    )
    if is_nil or stays_out or clause.does(_TAKING_PART, negated=True, passive=None):
        need(clause.verb.key != "difende" or (clause.subject and not clause.verb.modal))
        clause.take("battle blow stat", "a in", lambda p: p.only("defense total place"))
        clause.take("units", "in contro", clause.is_itself)
        clause.take("nessun")
    elif not (clause.does("essere resta diventa") and clause.find("powers") and clause.take("inattivo")):
        need(clause.does("ignora annulla blocca intercetta", passive=True))
    return need(clause.take(heads))


def _is_long(span: Phrase) -> bool:
    return span.number("number") > 1


def voiding(clause: Clause) -> None:
    what = _voided(clause)
    share = clause.take("figure", "per a di", lambda p: p.only("percent"))
    clause.take("interamente")
    if what.head == "powers":
        if what.only() and "ne" in clause.verb.pronouns:
            what = Phrase("powers", {"units": need(clause.antecedent)})
        need(what.only("enemy units attacker defender total") and ("enemy" in what or "units" in what))
        aim = victims(clause, what.tags.get("units") or Phrase("units", what.without("total").tags))
        return clause.then(
            "jam", values=aim["values"], count=0 if "vague" in what.tags.get("units", what) else aim["count"]
        )
    if what.head == "blow":
        return _stopped(clause, what, share)
    factor = None
    if what.head == "stat":
        need(what.only("attack defense units total enemy attacker defender") and not what.only("attack defense total"))
        factor = "defense" if "defense" in what else "attack"
        what = what.tags.get("units") or Phrase(
            "units", {tag: True for tag in what.tags if tag not in ("attack", "defense", "total")}
        )
    need(clause.verb.key != "blocca" or "fire" in what)
    need(clause.verb.key != "intercetta" and not what.tags.keys() & AT_HAND.keys())
    need(not (are_buildings(what) and (clause.verb_begins("sabot") or clause.find("span", test=_is_long))))
    is_a_wall = bool(what.values) and {*what.values} <= {
        "defense",
        "capital",
        *(kind for kind in Kind if are_buildings(Phrase("", values=(kind,)))),
    }
    aim = victims(clause, what.without("here", "around", "built") if is_a_wall else what, _SELECTED)
    percent = share.number("percent") if share else 0
    if is_a_wall or factor == "defense" or "defender" in what or clause.verb.key == "difende":
        return clause.then("pierce", target="side", percent=percent, **aim)
    return clause.then("malus", target="side", factor=factor, percent=percent, **aim)


def ignored_points(clause: Clause) -> None:
    need(clause.does("ignora annulla blocca") and clause.subject is None)
    most = clause.take("cap", "-", lambda p: "limit" in p)  # "fino a 3 punti"
    clause.take("punto")
    figure = (
        Phrase("figure", {"amount": most.number("limit")}).tagged(*(tag for tag in most.tags if tag != "limit"))
        if most
        else None
    )
    figure = figure or need(clause.take("figure", "-", lambda p: p.only("amount percent attack defense")))
    counted = clause.take("units", "per_ogni")
    whose = counted or clause.take("units stat blow", "di -") or Phrase("units")
    is_pointed_at = "ne" in clause.verb.pronouns or (whose.head == "stat" and "its" in whose)
    if is_pointed_at and clause.antecedent and is_foe(clause.antecedent):  # "se c'è una Difesa, ne ignora 2 punti"
        whose = Phrase("units", values=need(clause.antecedent.values))
    clause.take("place", "di", lambda p: p.only("there enemy"))
    defends = "defense" in figure or "defense" in whose or "defense" in whose.values or are_buildings(whose)
    if whose.head == "blow":
        whose = attackers_of(clause, whose)
    elif whose.head == "stat":
        need(whose.only("attack defense enemy attacker defender units total place"))
        whose = whose.tags.get("units", Phrase("units"))
    need(defends or "attack" in figure or "attacker" in whose)
    sizes = {
        "amount": figure.number("amount"),
        "percent": figure.number("percent"),
        "target": "each" if counted else "side",
    }
    aim = victims(clause, whose, _SELECTED)
    clause.then("pierce", **sizes, **aim) if defends else clause.then("malus", factor="attack", **sizes, **aim)


def _stopped(clause: Clause, blow: Phrase, share: Phrase | None = None) -> None:
    """A whole attack is called off; a part of one only counts for nothing."""
    need("own" not in blow and "its" not in blow)
    clause.role = "defend"
    is_a_part = any(tag in blow for tag in ("fire", "units", "origin", "by_air", "landing")) and "bound" not in blow
    if is_a_part or share:
        aim = victims(clause, attackers_of(clause, blow), _SELECTED)
        return clause.then(
            "malus", factor="attack", target="side", percent=share.number("percent") if share else 0, **aim
        )
    incoming(clause, blow.without("fire"))
    return clause.then("repel", values=("fire",) if "fire" in blow else ("invader",) if "invasion" in blow else ())


def _repel(clause: Clause, barred: Phrase) -> None:
    aim = victims(clause, barred, "origin bound exactly attack")
    clause.then("repel", values=aim["values"], origins=aim.get("origins", ()), limit=aim.get("limit", 0))


def closed_zone(clause: Clause) -> None:
    """The zone is shielded, or cannot be attacked."""
    if clause.does("protegge"):
        need(clause.take("place", "-", is_own_zone) and clause.subject is None)
        threat = need(clause.take("blow units", "da contro"))
        return _stopped(clause, threat if threat.head == "blow" else Phrase("blow", {"units": threat}))
    if clause.does("respinge") or clause.does("respinge", passive=True) or clause.does("fallisce"):
        blow = need(clause.take("blow"))
        need(
            clause.subject in (None, blow)
            and (
                clause.bearer is Kind.DEFENSE
                or "enemy" in blow
                or "suffered" in blow
                or clause.does("respinge")
                or clause.is_defending
            )
        )
        incoming(clause, blow)
        clause.take("interamente")
        return clause.then("malus", factor="attack", target="side", values=kinds_of(blow))
    is_denied = clause.verb.negated != bool(clause.subject and "none" in clause.subject)
    comes = clause.does("sbarca entra arriva attacca spara colpisce", negated=None)
    comes = comes or clause.does("sbarca", negated=None, passive=True)
    if comes and is_denied and (barred := clause.take_subject("units", may_be_foe)):
        barred = barred.without("none")
        if side := clause.take("place", "da", lambda p: p.only() and p.values):
            barred = replace(barred, tags={**barred.tags, "origin": side})
        if craft := clause.take("units", "da con", lambda p: are_craft(p) and p.only("count")):
            barred = replace(barred, tags={**barred.tags, "vehicle": craft})
        if clause.take("via_aria"):
            barred = barred.tagged("by_air")
        is_there = clause.bearer is Kind.DEFENSE or not {"ci", "vi"}.isdisjoint(clause.verb.pronouns)
        is_landing = is_there and clause.verb.key in ("sbarca", "arriva", "entra")
        cargo = clause.take("units", "-", lambda p: p.only("here") and clause.verb.key == "sbarca")
        need(clause.take("place", "- in a contro", is_own_zone) or (cargo and "here" in cargo) or is_landing)
        is_fire = clause.verb.key == "spara" or (clause.verb.key, barred.values) == ("colpisce", ("weapon",))
        return _repel(clause, barred.tagged("fire") if is_fire else barred)
    if comes and is_denied and clause.find("place", "- in", is_own_zone) and (shots := clause.take_subject("blow")):
        clause.take("place", "- in", is_own_zone)
        return _stopped(clause, shots.without("none"))
    if clause.does("impedisce"):
        return _stopped(clause, need(clause.take("blow")))
    if clause.does("essere") and clause.take("chiuso immune"):
        need(clause.take_subject("place", is_own_zone))
        attacks = clause.take("blow", "a contro")
        return _stopped(clause, attacks) if attacks else clause.then("repel")
    need(clause.does("attacca spara colpisce", negated=True, passive=None) and clause.verb.modal == "puo")
    zone = need(clause.take("place", "- in contro", is_own_zone))
    need(
        clause.verb.passive
        or "si" in clause.verb.pronouns
        or clause.verb.person in (2, 5)
        or (zone is not clause.subject and clause.take_subject("units", lambda p: p.only("enemy vague")))
    )
    clause.role = "defend"
    if clause.take("via_aria"):
        return clause.then("repel", values=("air_vehicle",))
    fire = clause.take("a_distanza") or clause.verb.key == "spara"
    if fire or clause.find("units blow place", "da"):
        by = clause.take("units blow place", "da")
        if by and by.head == "units" and not (fire or "fire" in by) and clause.verb.key == "attacca":
            return _repel(clause, by)
        if by and by.head == "place" and not fire and clause.verb.key == "attacca":
            return _repel(clause, Phrase("units", {"origin": need(by.only() and by.values and by)}))
        tags = {"units" if by.head == "units" else "origin": by} if by else {}
        blow = by if by and by.head == "blow" else Phrase("blow", tags)
        return _stopped(clause, blow.tagged("fire") if fire else blow)
    is_an_invasion = clause.verb_begins("inva")
    return clause.then("repel", values=("invader",) * is_an_invasion)


def misses(clause: Clause) -> None:
    need(clause.does("manca"))
    if foes := clause.take_subject("units", may_be_foe):
        clause.then("malus", factor="attack", target="side", **victims(clause, foes, _SELECTED))
    elif blow := clause.take_subject("blow", lambda p: "suffered" in p or "enemy" in p):
        incoming(clause, blow)
        clause.then("malus", factor="attack", target="side", values=kinds_of(blow))
    else:
        clause.take_subject("blow", lambda p: p.only("shot its"))
        clause.when("attacking")
        clause.then("weakness", factor="attack", percent=100)


def _is_the_shooter(units: Phrase) -> bool:
    return units.only("enemy who vague fire attacker") and units.values in ((), ("weapon",))


def riposte(clause: Clause) -> None:
    """As in "risponde al fuoco", with its own strength or with the one named."""
    need(clause.does("risponde riflette") and clause.subject is None)
    clause.take("units", "contro a", _is_the_shooter)
    clause.take("place", "contro a in", lambda p: p.only("start") and p.tags)
    size = clause.take("figure blow", "con -", lambda p: p.only("count shot amount exactly exact attack"))
    if size and (points := size.number("amount") or size.number("exactly")):
        clause.mark("if_fire" if clause.does("riflette") else "ripostes")
        return clause.then("reflect", amount=points)
    need(clause.does("risponde") and clause.bearer is Kind.WEAPON and not size)
    clause.mark("ripostes")
    share = clause.take("figure", "con a", lambda p: p.only("percent attack"))
    clause.take("stat", "di", lambda p: p.only("its attack"))
    return clause.then("reflect", percent=share.number("percent") if share else 0, values=("riposte",) * bool(share))


def reflection(clause: Clause) -> None:
    need(
        clause.does("riflette torna rimborsa", passive=None)
        or (clause.does("colpisce") and clause.find("place", "-", lambda p: "start" in p))
    )
    share = clause.take("figure", "- per con a", lambda p: p.only("percent attack minus"))
    what = clause.take("blow stat", "- di")
    clause.take("stat", "di", lambda p: share and p.only("attack its"))
    clause.take("figure", "con", lambda p: p.only("attack alike") and "alike" in p)
    if not what and share and (guns := clause.take("units", "di", lambda p: p.values == ("weapon",))):
        what = Phrase("stat", {"attack": True, "units": guns})  # "metà del danno delle armi"
    shooter = (
        clause.take("units", "a contro in verso", _is_the_shooter)
        or clause.take("mittente me", "a")
        or clause.take("da_lui")
    )
    shooter = clause.take("place", "- a in contro", lambda p: p.only("start") and p.tags) or shooter
    clause.take("place", "a in verso", lambda p: p.only("start") and p.tags)  # "indietro, sulla zona di partenza"
    by = what and (what.tags.get("units") or what.tags.get("blow") or what)
    if by and by.head == "blow" and (guns := by.inner("units")) and by is not what:  # "dei colpi sparati dalle armi"
        by = replace(guns, tags={**by.without("units").tags, **guns.tags})
    if by and by.head == "blow" and "first" in by:  # "la potenza del primo colpo"
        what = by
    limit = by.tags["bound"].number("most") if by and "bound" in by else 0
    if by and limit:
        what, by = (by.without("bound"),) * 2
    origins = by.tags["origin"].values if by and "origin" in by else ()
    if by and origins:
        what, by = (by.without("origin"),) * 2
    if by and "fired_from" in by:
        clause.when("fired_from", number=by.number("fired_from"))
        what, by = (by.without("fired_from"),) * 2
    need(
        by is None
        or (
            by.only("attack fire shot count every enemy suffered attacker" + " first" * (by is what))
            and {*by.values} <= {"weapon"}
        )
    )
    is_fire = (by and ("fire" in by or by.values)) or (what and "fire" in what) or (shooter and "fire" in shooter)
    if not (what or share):  # "rimbalza e torna al mittente"
        need(shooter)
        return clause.mark("sent_back")
    if what and "first" in what:
        clause.when("times", number=1)
    need(not what or what.only("attack fire shot count every first enemy suffered attacker units blow"))
    need(not what or what.number("count") < 2)
    need(shooter or clause.verb.key == "riflette")
    if not is_fire:
        clause.mark("if_fire")
    count = int(bool(what and "first" in what and "shot" in what))
    percent = share.number("percent") if share else 100
    return clause.then("reflect", percent=percent, count=count, limit=limit, origins=origins)


def mimicry(clause: Clause) -> None:
    need(clause.does("imita") and clause.subject is None)
    powers = need(clause.take("powers", "-", lambda p: p.only("units enemy")))
    aim = victims(clause, powers.inner("units") or Phrase("units"))
    clause.take("prima_dello_scontro")
    clause.then("mimic", values=aim["values"])
