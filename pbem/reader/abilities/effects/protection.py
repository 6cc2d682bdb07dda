"""Effects that spare a unit."""

from dataclasses import replace
from typing import Any

from pbem.reader.abilities.clauses.circumstances import outcome
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import friends, incoming, is_foe, opposition
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES, Kind


def wards(clause: Clause, phrase: Phrase | None) -> dict[str, Any]:
    if phrase is None or clause.is_itself(phrase):
        return {}
    need(phrase is not clause.subject or not phrase.only("count"))  # "un sottomarino" may be what the unit is
    if "itself" in phrase:  # "una di loro"
        return {"count": need(phrase.only("itself count") and phrase.number("count"))}
    if "aboard" in phrase and clause.bearer is Kind.DEFENSE:  # "al suo interno"
        phrase = phrase.without("aboard").tagged("here")
    return friends(clause, phrase.without("fallen"), "count most")


def _threat(clause: Clause, phrase: Phrase) -> None:
    if phrase.head == "blow":
        incoming(clause, phrase)
        if phrase.only("count every shot this none"):
            clause.said.conditions.pop()  # any blow, in attack too
    elif phrase.head == "stat":
        need(phrase.only("attack losses units blow"))
        if source := phrase.tags.get("units") or phrase.tags.get("blow"):
            _threat(clause, source)
    else:
        opposition(clause, phrase.without("none"))


def protection(clause: Clause) -> None:
    verb, nobody = clause.verb, clause.take("nessun")
    clause.role = "defend"
    ward: Phrase | None = None
    threat: Phrase | None = None
    is_denied = verb.negated != bool(clause.subject and "none" in clause.subject)
    falls = clause.does("muore affonda cade", negated=None)
    if is_denied and (
        falls or clause.does("colpisce distrugge attacca affonda spara perde", negated=None, passive=True)
    ):
        ward = clause.take_subject("units")
        ward = ward.without("none") if ward and "none" in ward else ward
        threat = clause.take("units", "con", lambda p: p.values == ("weapon",))
        if verb.key in ("attacca", "spara"):
            clause.mark("unassailable")
    elif clause.does("colpisce distrugge attacca affonda spara arriva", negated=None) and (
        verb.has_object or clause.find("units", "-", lambda p: "and_cargo" in p and "itself" in p)
    ):
        threat = clause.take("units blow", "-", lambda p: "itself" not in p)
        if threat and "sole" in threat and not verb.negated:  # "li colpiscono solo le armi"
            clause.mark("inverted")
            threat = threat.without("sole")
        need(verb.negated or nobody or (threat and "none" in threat) or "inverted" in clause.said.marks)
        threat = threat or clause.take("units", "con")
        need(verb.key != "attacca" or not clause.find("next_turn"))  # "non può riattaccarla" is said of the zone
    elif (
        clause.does("essere vale considera torna meccanica arriva entra", negated=None, passive=None)
        and is_denied
        and clause.take("tra_i_caduti")
    ) or (clause.does("colpisce", negated=True) and "si" in verb.pronouns and verb.modal != "puo"):
        ward, clause.role = clause.take_subject("units"), ""
        clause.mark("of_losses")
        ward = ward and ward.without("none")
        if clause.take("units", "di", lambda p: p.bare("enemy attacker vague") and "attacker" in p):
            clause.when("attacking")
        if battle := clause.take("blow battle", "di"):
            outcome(clause, replace(battle, prep="in"))
    elif clause.does("vale", negated=True) and clause.find("blow units") and clause.take("a_bordo"):
        threat = need(clause.take_subject("blow units"))  # "gli attacchi da ovest non hanno effetto su di loro"
    elif clause.does("essere", negated=True) and clause.take_object("place", "-", lambda p: p.says("bersaglio")):
        ward, threat = clause.take_subject("units"), clause.take("units blow", "di")
    elif clause.does("perde", negated=True) and (
        (verb.has_object and verb.person == 1) or clause.take_object("units", "-", lambda p: p.only("none"))
    ):
        clause.role = ""
    elif (
        clause.does("subisce", negated=True)
        or clause.does("evita")
        or (clause.does("-") and (nobody or clause.take("no")))
    ):
        ward, threat = clause.take_subject("units"), need(clause.take("blow stat battle", "- a"))
        if threat.head == "battle":
            need("death" in threat)
            threat = None
    elif clause.does("essere resta diventa -") and clause.take("immune indenne" if verb.key else "immune"):
        ward, threat = clause.take_subject("units"), clause.take("units blow stat", "a contro")
    elif clause.does("frutta") and clause.take("immune"):
        ward, threat = need(clause.take("units")), clause.take("units blow stat", "a contro")
    elif clause.does("protegge"):
        ward = need(clause.take_object("units"))
    elif clause.does("colpisce distrugge attacca affonda", passive=True) and clause.take("solo"):
        clause.mark("inverted")
    else:
        picks_up = clause.does("trasporta ottiene") and clause.find(
            "units", "-", lambda p: "fallen" in p and not is_foe(p)
        )
        need(picks_up or clause.does("sopravvive salva", passive=None))
        ward = clause.take("units")
        if not ward and "ne" in verb.pronouns and clause.antecedent and clause.take("UN"):  # "ne salva una"
            clause.take("units", "tra", lambda p: p.only("that fallen"))
            ward = clause.antecedent.without("least", "landing").tagged(
                "count", *["here"] * ("aboard" not in clause.antecedent)
            )
        clause.role = ""
        clause.take("battle", "da", lambda p: "death" in p)
        if odds := clause.take("figure", "a", lambda p: p.only("percent") and not clause.find("units")):
            clause.when("chance", number=need(odds.number("percent") < 100 and odds.number("percent")))
        if event := clause.take("battle blow", "a"):
            need(event.only("count every first failed death invasion own"))
            if "first" in event:
                clause.when("times", number=1)
            if "failed" in event:
                clause.when("lost")
    if threat:
        _threat(clause, threat)
    both = ward if ward and "and_cargo" in ward else clause.take("units", "-", lambda p: "and_cargo" in p)
    if both:
        need(clause.is_itself(both.without("and_cargo")) and clause.bearer in VEHICLES)
        clause.then("immune", target="cargo")
    clause.then("immune", **wards(clause, None if both else ward))


def ward(clause: Clause) -> None:
    """As in "sono immuni alle abilità nemiche"."""
    if clause.does("essere -") and clause.take("immune"):
        threat = need(clause.take("powers contraerea", "a contro -"))
        clause.take("a")
    elif clause.does("vale", negated=True) and (
        clause.take("a_bordo")
        or clause.take("units", "in contro", clause.is_itself)
        or clause.find("units", "in", lambda p: "aboard" in p)
    ):
        threat = need(clause.take("contraerea") or clause.take("powers", "-", lambda p: "enemy" in p or "units" in p))
        clause.take("powers" if threat.head == "contraerea" else "")
    elif clause.does("subisce", negated=True):
        threat = need(clause.take("powers"))
    elif clause.does("essere", negated=True) and clause.take_object("place", "-", lambda p: p.says("bersaglio")):
        threat = need(clause.take("powers", "di"))
    else:
        need(clause.does("colpisce attacca intercetta distrugge", negated=True, passive=True))
        threat = need(clause.take("powers contraerea", "da -"))
        clause.take("da")
    whose = threat.inner("units") or Phrase("units")
    need(threat.only("enemy every total units") and whose.only("enemy vague every both"))
    who = clause.take_subject("units") or clause.take("units", "in", lambda p: "aboard" in p)
    if threat.head == "contraerea":
        return clause.then(need(who is None and "elude"))
    if who and "and_cargo" in who:
        clause.then("ward", origins=whose.values, target=need(clause.is_itself(who.without("and_cargo")) and "cargo"))
        who = None
    return clause.then("ward", origins=whose.values, **wards(clause, who))


def fewer_losses(clause: Clause) -> None:
    if clause.does("muore cade") and "ne" in clause.verb.pronouns:  # "ne muore una in meno"
        fewer = need(clause.take("figure", "-", lambda p: p.only("amount minus") and "minus" in p))
        return clause.then("immune", count=need(fewer.number("amount")))
    need(clause.does("perde subisce") and clause.subject is None)
    saved = need(clause.take("units", "-", lambda p: p.only("count minus own casualty") and "minus" in p))
    return clause.then("immune", target="each", count=need(saved.number("count")), values=saved.values)


def order_of_losses(clause: Clause) -> None:
    if last := clause.take("last_to_fall"):
        need(clause.does("essere") or len(last.words) > 1 or (clause.verb.key and clause.verb.person == 6))
        need(clause.does("essere - muore cade") or clause.does("distrugge meccanica", passive=True))
        need(clause.subject is None)
        return clause.then("lost_last")
    if clause.take("per_primo") and not clause.find("units", "invece"):
        clause.take("units", "-", clause.is_itself)
        need(clause.subject is None and clause.does("sacrifica muore cade distrugge", passive=None))
        return clause.then("lost_first")
    need(clause.does("sacrifica muore cade esplode") or clause.does("distrugge", passive=True))
    if (other := clause.take("units", "-", lambda p: "own" in p or "other" in p)) and clause.take("al_suo_posto"):
        need(other.only("count own other here around") and other.number("count") < 2 and not are_buildings(other))
        return clause.then("lost_last", values=other.values)
    need(not other)
    clause.take("units", "-", clause.is_itself)
    need(clause.subject is None)
    ward = need(clause.antecedent if clause.take("al_suo_posto") else clause.take("units", "invece per"))
    need(ward.only("count own other here around aboard fallen one") and not are_buildings(ward))
    return clause.then("lost_first", values=ward.values, target="cargo" if "aboard" in ward else "self")


def elusion(clause: Clause) -> None:
    need(clause.does("intercetta", negated=True, passive=True) and clause.subject is None)
    clause.then("elude")


def rounding_down(clause: Clause) -> None:
    """As in "le perdite si arrotondano per difetto anziché per eccesso"."""
    need(
        clause.take("arrotonda_per_difetto")
        and (clause.does("-") or (clause.does("perde") and "ne" in clause.verb.pronouns))
    )
    half = clause.take("figure", "-", lambda p: p.number("percent") == 50)
    losses = clause.take("stat units", "- di", lambda p: p.only("losses fallen own") and p.tags.keys() - {"own"})
    need(half or losses)
    clause.then("round_down")
