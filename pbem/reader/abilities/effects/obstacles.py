"""Effects that stand in the enemy's way."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import are_craft, incoming, is_foe, is_own_zone, may_be_foe, victims
from pbem.reader.abilities.text.phrases import are_buildings
from pbem.world.units import STRUCTURES, VEHICLES, Kind

_CAN_CROSS = frozenset(
    {"air_vehicle", "sea_vehicle", "submarine", "surface"}
)  # the others stop at a hostile zone anyway


def delay(clause: Clause) -> None:
    """As in "l'invasione slitta al turno dopo" or "chi invade deve aspettare un turno"."""
    later = need(clause.take("next_turn") or clause.take("span", "- di per", lambda p: p.number("number") == 1))
    clause.take("di")
    clause.take("solo")
    clause.role = "defend"
    if clause.does("aspetta") or (clause.does("perde blocca") and clause.find("prima_dello_scontro")):
        clause.take("prima_dello_scontro")
        foes = need(clause.take_subject("units", is_foe))
        return clause.then("delay", values=victims(clause, foes.without("count"))["values"])
    is_put_off = clause.does("rinvia", passive=None) or (clause.does("riflette", passive=None) and later.head == "span")
    need(is_put_off or clause.does("avviene", passive=None) or (clause.does("arriva") and later.says("in_ritardo")))
    if clause.bearer in VEHICLES and clause.take("battle", "-", lambda p: p.only()):
        return clause.mark("invades_later")
    blow = need(clause.take("blow battle", "-", lambda p: "fire" not in p and "shot" not in p and "own" not in p))
    need(
        clause.bearer is Kind.DEFENSE
        or "enemy" in blow
        or "suffered" in blow
        or clause.antecedent
        or clause.is_defending
    )
    incoming(clause, blow.without("its")) if blow.head == "blow" else need(blow.only())
    return clause.then("delay")


def lurk(clause: Clause) -> None:
    """As in "non conta come invasione". What follows must say that it comes in the next turn."""
    if clause.does("attacca") and clause.take_subject("units", lambda p: p.only("aboard") and p.tags):
        need(clause.take("next_turn"))
        clause.take("da solo")
        return clause.mark("invades_later")
    if clause.does("sbarca esce") and clause.take_subject("units", lambda p: p.only("aboard") and p.tags):
        clause.take("a_bordo")
        return clause.mark("invades_later" if clause.take("next_turn") else "comes_out")
    enters = clause.does("entra") and clause.bearer in VEHICLES and clause.take("unaided")
    enters = enters and clause.take("place", "in", lambda p: p.only("count enemy") and "enemy" in p)
    need(enters or (clause.does("-") and clause.take("non_invade")))
    return clause.then("lurk")


def no_reward(clause: Clause) -> None:
    """As in "l'invasore non riceve il CDC di bonus"."""
    need(clause.does("ottiene", negated=True) and clause.take("premio_in_cdc") and clause.verb.person == 3)
    if winner := clause.take_subject("units"):
        need(is_foe(winner) and "vague" in winner)
    clause.then("no_reward")


def no_passage(clause: Clause) -> None:
    """As in "gli aerei nemici non possono sorvolare la zona"."""
    need(clause.does("attraversa", negated=None) and clause.subject is not None)
    barred = need(clause.take_subject("units", lambda p: may_be_foe(p) and clause.verb.negated != ("none" in p)))
    need(clause.take("place", "- in per da", is_own_zone) or clause.verb.has_object or clause.bearer is Kind.DEFENSE)
    kinds = victims(clause, barred.without("none"))["values"]
    kinds = kinds or ("air_vehicle",) * clause.verb_begins("sorvol")
    only_crossing = kinds and _CAN_CROSS.issuperset(kinds)
    clause.then("bar", values=(*kinds, "passing")) if only_crossing else clause.then("repel", values=kinds)


def forced_stop(clause: Clause) -> None:
    """As in "gli aerei che sorvolano la zona devono fermarsi", or "devono tornare indietro"."""
    is_forced = clause.verb.modal in ("deve", "fa")
    goes_back = (
        clause.does("torna") and is_forced and clause.take("place", "- in a", lambda p: p.only("start") and p.tags)
    )
    need(
        goes_back
        or (clause.does("arriva") and is_forced)
        or (clause.does("blocca") and (is_forced or "si" not in clause.verb.pronouns))
    )
    foes = clause.take("units") or need(clause.verb.has_object and clause.antecedent)
    need("passing" in foes or (are_craft(foes) and "attacker" in foes and is_forced))
    clause.take("place", "- in", lambda p: is_own_zone(p.without("has") if "aboard" in p.tags.get("has", ()) else p))
    aim = victims(clause, foes.without("attacker"), "passing first")
    need("in_range" not in foes and not clause.find("span next_turn"))
    clause.then("bar" if goes_back else "halt", values=aim["values"], count=aim["count"] or int("first" in foes))


def hold(clause: Clause) -> None:
    """As in "la zona non può essere conquistata per intero in un solo turno"."""
    if clause.does("conquista", negated=True) and clause.verb.modal == "puo" and clause.verb.person == 3:
        need(clause.take_subject("units", is_foe) or clause.bearer is Kind.DEFENSE)
        need(clause.take("place", "-", lambda p: p.bare("whole here") and "whole" in p))
        need(clause.take("ovunque", "-", lambda p: "turno" in p.shown.lower()))
        return clause.then("hold")
    need(clause.does("conquista", negated=True, passive=True) or clause.does("cade", negated=True))
    need(clause.take("interamente tutto") and clause.take("ovunque", "-", lambda p: "turno" in p.shown.lower()))
    if clause.take_subject("units", lambda p: p.values == ("capital",) and p.only("own here")):
        clause.when("alongside", need(clause.bearer is Kind.DEFENSE and ["capital"]))  # a troop may be elsewhere
    else:
        need(clause.take_subject("place", is_own_zone))
    return clause.then("hold")


def keep(clause: Clause) -> None:
    """As in "le strutture restano mie"."""
    if clause.does("resta"):
        need(clause.take("mio") or clause.take("me", "a"))
    elif clause.does("attraversa", negated=True):
        need(clause.take("units", "a", is_foe))
    else:
        need(clause.does("conquista cattura", negated=True, passive=True))
    kinds = need(
        clause.take_subject("units", lambda p: are_buildings(p) and p.only("own here around every both"))
    ).values
    clause.take("tutto")
    clause.mark("if_partly")
    clause.then("keep", values=kinds if len(kinds) < len(STRUCTURES) else ())
