"""Effects that take a unit to safety."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import ANY_TROOP, AT_HAND, TROOPS, are_craft, is_foe, is_own_zone, victims
from pbem.reader.abilities.effects.protection import wards
from pbem.reader.abilities.effects.remarks import is_all_its_cargo
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES

_SEATS = frozenset({"city", "port", "airport"})


def retreat(clause: Clause) -> None:
    is_a_move = clause.does("muove arriva rinasce sbarca resta") or clause.does(
        "muove trasporta teletrasporta sbarca", passive=True
    )
    is_a_move |= clause.does("essere") and bool(clause.find("place units", "in", lambda p: "nearest" in p))
    need(
        clause.does("ritira torna riporta salva")
        or clause.does("salva riporta", passive=True)
        or (clause.does("VERB") and clause.find("indenne instead_of_dying"))
        or is_a_move
    )
    ward = clause.take("units", "-", lambda p: not is_foe(p))
    if clause.verb.key == "riporta" and not ward:
        clause.mark("same_ward")
    is_cargo = bool(ward and "aboard" in ward)
    unharmed = clause.take("indenne")
    lands_below = clause.does("arriva") and clause.find("place", "in", is_own_zone)
    goes_far = clause.find("place units", "in", lambda p: "nearest" in p)
    if lands_below or (clause.does("sbarca resta") and not goes_far):  # it stays where it is
        need(is_cargo and (unharmed or "si" in clause.verb.pronouns or clause.verb.key == "resta"))
        need(clause.take("place", "in", is_own_zone) or unharmed)
        clause.mark("if_beaten")
        return clause.then("immune", **wards(clause, ward))
    need(clause.verb.key != "rinasce" or is_cargo or clause.find("instead_of_dying"))
    refuge = _refuge(clause)
    for idle in ("instead_of_fighting", "instead_of_capture", "da_solo"):
        clause.take(idle)
    clause.take("place", "di", lambda p: p.only("count") and p.number("count") == 1 and not p.values)
    need(clause.verb.key == "ritira" or refuge is not None or unharmed or clause.find("instead_of_dying"))
    if is_a_move and not unharmed:
        clause.mark("if_beaten")
    if ward and "and_cargo" in ward:
        clause.left.append(Phrase("units", {"aboard": True}, prep="con"))
        ward = ward.without("and_cargo")
    figures = wards(clause, ward)
    values = (*figures.get("values", ()), "retreat", *["to_capital"] * (refuge == ("capital",)))
    origins = refuge if refuge and refuge != ("capital",) else ()
    if not figures and clause.bearer in VEHICLES and clause.take("units", "con insieme", is_all_its_cargo):
        clause.then("survive", target="cargo", values=values, origins=origins)
    return clause.then("survive", **{**figures, "values": values, "origins": origins})


def rout(clause: Clause) -> None:
    """As in "le truppe colpite fuggono in una zona vicina"."""
    need(clause.does("ritira", passive=None) and (clause.subject or clause.verb.modal == "fa" or clause.find("units")))
    foes = need(clause.take("units", "-", is_foe))
    aim = victims(clause, foes if foes.tags.keys() & AT_HAND.keys() else foes.tagged("there"))
    need(TROOPS.issuperset(aim["values"]))
    if way := clause.take("place", "- in verso", lambda p: p.bare("start count next_door")):
        need("start" in way or "next_door" in way)
    clause.take("place", "di", lambda p: p.only("count") and p.number("count") == 1 and not p.values)
    clause.then("rout", count=aim["count"], values=aim["values"] or ANY_TROOP)


def _refuge(clause: Clause) -> tuple[str, ...] | None:
    """The kinds of place, of which the nearest is meant. Empty for a zone next door, or the one that it came from."""
    if seat := clause.take("units", "in a verso", are_buildings):
        need(seat.only("own nearest count") and (seat.values == ("capital",) or _SEATS.issuperset(seat.values)))
        return seat.values
    place = clause.take(
        "place", "- in a verso da", lambda p: (bool(p.tags or p.values) and not p.only("count")) or p.values
    )
    if place is None:
        return None
    if "lacks" in place:  # "senza bisogno di un veicolo"
        place = need(are_craft(place.tags["lacks"]) and place).without("lacks")
    if "start" in place:
        need(place.bare("start every own"))
        clause.mark("homeward")
        return ()
    if place.bare("own") and clause.does("torna"):  # "tornano a casa"
        clause.mark("homeward")
        return ()
    need(place.only("count own next_door nearest"))
    if place.values:
        need("next_door" not in place and "coast" in place.values and ("nearest" in place or "own" in place))
        return ("coast",) if place.values == ("coast",) else ("home",)
    return ("home",) if "nearest" in place else ()
