"""Effects on where a unit may go, what it may carry and where it may be built."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import TROOPS, are_craft, is_own_zone
from pbem.reader.abilities.clauses.places import spots, terrains
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import VEHICLES, Kind

_YARDS: dict[str, str] = {Kind.SEA_VEHICLE: "port", Kind.AIR_VEHICLE: "airport"}


def _is_a_yard(phrase: Phrase) -> bool:
    return phrase.values in (("port",), ("airport",)) and phrase.only("count none own")


def _unaided(clause: Clause) -> None:
    clause.take("anche")
    clause.take("units", "senza", are_craft)
    clause.take("a_piedi")


def crossing(clause: Clause) -> None:
    is_slanted = clause.does("attacca") and clause.bearer in TROOPS and clause.verb.modal and clause.find("diagonale")
    need((is_slanted or clause.does("attraversa muove entra arriva fa essere")) and clause.subject is None)
    need(clause.verb.key == "attraversa" or clause.verb.modal == "puo" or clause.find("anche diagonale"))
    _unaided(clause)
    clause.take("to_unload")
    if clause.take("diagonale"):
        return clause.then("cross", values=("diagonal",))
    preps = "- in per di da" if clause.verb.key == "attraversa" else "- in per di"
    ground = need(clause.take("place", preps, lambda p: terrains(p) or "enemy" in p or p.only("count")))
    count = ground.number("count") or ground.number("most")
    if ground.only("count") and not ground.values:
        ground = need(clause.take("place", "in di"))
    elif steps := clause.take("place", "per di", lambda p: p.bare("count most")):
        count = steps.number("count") or steps.number("most")
    need("lacks" not in ground or are_craft(ground.tags["lacks"]))
    clause.take("place", "come")
    shore = ground.tags.get("near") or clause.take("place", "vicino")
    values = spots(ground.without("count", "most", "lacks", "near"))
    if shore:
        values += ("inshore",) * bool(need("sea" in values and "coast" in shore.values and shore.only()))
    if clause.bearer is Kind.SEA_VEHICLE and "land" in values:
        clause.mark("ashore")
    if values == ("enemy_land",):
        need(clause.verb.key == "attraversa" or ground.shown.lower().startswith("attraverso"))
    return clause.then("cross", values=values, count=count)


def _hops(clause: Clause) -> bool:
    """ "Può andare da una mia città a un'altra" would say nothing, unless the distance is no matter."""
    start, goal = (clause.find("units", prep, lambda p: are_buildings(p) and "own" in p) for prep in ("da", "a"))
    return bool(start and goal and start.values == goal.values)


def teleport(clause: Clause) -> None:
    need(clause.subject is None)
    anywhere = clause.take("ovunque") or (clause.verb.modal == "puo" and _hops(clause))
    need(
        clause.does("teletrasporta", passive=None)
        or (
            clause.does("muove arriva torna rinasce nasce attraversa")
            and (
                anywhere
                or clause.find("dove_vuole")
                or clause.find("place units", "in a -", lambda p: "every" in p and "own" in p)
            )
        )
    )
    if ends := clause.take("units", "tra", lambda p: are_buildings(p) and p.only("count own")):
        clause.when("starts_from", ends.values)
    if clause.take("dove_vuole"):
        return clause.then("teleport", values=("anywhere",))
    goal = ends or need(
        clause.take("place units", "in a -", lambda p: "own" in p or are_buildings(p.inner("has") or p))
    )
    goal = goal.without("count") if ends else goal
    clause.take("ovunque")
    clause.take("instead_of_moving")
    if spots(goal) == ("home", "friendly"):
        return clause.then("teleport", values=("friendly",))
    need("with_allies" not in goal)
    if spots(goal) != ("home",):
        clause.when("target_has", spots(goal))
    clause.role = "move"
    return clause.then("teleport")


def rush(clause: Clause) -> None:
    need(clause.does("torna muove teletrasporta accorre") and clause.subject is None)
    is_there = not {"ci", "vi"}.isdisjoint(clause.verb.pronouns) or clause.take("place", "-", is_own_zone)
    need(clause.take("to_help") or clause.verb.key == "accorre" or (is_there and clause.verb.modal != "puo"))
    clause.take("ovunque")
    clause.take("prima_dello_scontro")
    if clause.take("place", "da", lambda p: p.only("every count own next_door") and "next_door" in p):
        clause.mark("within", 1)
    clause.then("rush")


def shuttle(clause: Clause) -> None:
    need(clause.does("torna") and clause.bearer in VEHICLES and clause.subject is None)
    need(clause.take("place", "- in a", lambda p: p.only("start") and p.tags))
    clause.take("price", "-", lambda p: "free" in p)
    clause.take("da_solo")
    clause.take("stat", "senza", lambda p: p.only("move"))
    clause.mark("homeward")
    clause.then("shuttle")


def compact(clause: Clause) -> None:
    if clause.does("-") and clause.bearer is Kind.TROOP and clause.take("in_due"):
        clause.take("units", "in", lambda p: len(p.values) == len(VEHICLES) and are_craft(p))
        return clause.then("compact", percent=50)
    if clause.does("trasporta") and clause.bearer in VEHICLES and clause.take("in_un_posto"):
        bulky = need(clause.take("units", "-", lambda p: p.values == ("special_troop",) and p.only("count")))
        return clause.then("compact", amount=1, target="cargo", values=bulky.values)
    if clause.does("esiste essere entra muove") and clause.bearer in VEHICLES and clause.take("in_un_posto"):
        bulky = need(clause.take_subject("units", lambda p: p.values == ("special_troop",) and p.only("count aboard")))
        clause.take("a_bordo")
        return clause.then("compact", amount=1, target="cargo", values=bulky.values)
    need(clause.does("occupa vale", negated=None))
    room = clause.take("figure units posto stat", "- come per", lambda p: p is not clause.subject)
    room = need(room and room.only("amount places transport count") and not room.values and room)
    need(
        clause.verb.key == "occupa"
        or "places" in room
        or "transport" in room
        or clause.subject
        or clause.find("units", "in", are_craft)
    )
    need(clause.verb.negated or room.tags.keys() & {"amount", "count"})
    places = 0 if clause.verb.negated else room.number("amount") or room.number("count")
    clause.take("stat", "di", lambda p: p.only("transport"))
    clause.mark("exact")
    clause.take("a_bordo")
    if clause.bearer not in VEHICLES:
        need(clause.subject is None)
        clause.take("units", "in", lambda p: len(p.values) == len(VEHICLES) and are_craft(p))
        return clause.then("compact", amount=places)
    cargo = clause.take_subject("units", lambda p: p.only("aboard count every sole"))
    if cargo is None:  # "se carica truppe speciali, occupano un posto"
        cargo = need(clause.subject is None and clause.antecedent)
        need(cargo.values == ("special_troop",))
    clause.take("ciascuno")
    clause.take("units", "in", clause.is_itself)
    clause.take("place", "- in", is_own_zone)
    return clause.then("compact", amount=places, target="cargo", values=cargo.values)


def no_yard(clause: Clause) -> None:
    if clause.does("vale usa", passive=None) and (yard := clause.take("units", "come da", _is_a_yard)):
        clause.take("anche")
        clause.take("UNKNOWN")  # "un porto galleggiante"
        clause.take("to_set_out")
        craft = clause.take("units", "per - di", lambda p: are_craft(p) and p.only("own other every count most here"))
        count = craft.number("most") or craft.number("count") if craft else 0
        clause.take("ogni_turno alla_volta")
        if clause.take_subject("place", is_own_zone) or (craft and "here" in craft):
            clause.mark("only_there")
        return clause.then("no_yard", target="others", values=yard.values, count=count)
    if clause.does("parte") and (craft := clause.take_subject("units", lambda p: are_craft(p) and p.only("own other"))):
        need(clause.take("place units", "da", lambda p: "here" in p or clause.is_itself(p)))
        clause.take("units", "come", _is_a_yard)
        return clause.then(
            "no_yard", target="others", values=(need(len(craft.values) == 1 and _YARDS.get(craft.values[0])),)
        )
    own = (need(_YARDS.get(clause.bearer)),)
    clause.take("anche")
    if clause.does("parte crea usa", passive=None) and clause.take("units", "come", lambda p: p.values == own):
        stand_in = need(clause.take("units", "da in -", lambda p: are_buildings(p) and p.only("count own")))
        clause.when("alongside", stand_in.values)
    elif clause.does("serve", negated=True):
        need(clause.take("units", "-", lambda p: p.values == own))
        clause.take("to_set_out")
    else:
        need(clause.does("parte crea", passive=None) and clause.subject is None)
        place = clause.take("place", "da in") or Phrase("place")
        lacks = clause.take("units", "senza") or place.tags.get("lacks")
        if seat := place.inner("has") or clause.take("units", "da in", are_buildings):  # "anche da una città"
            clause.when("alongside", spots(need(lacks and are_buildings(seat) and seat)))
            place = place.without("has")
        need(place.only("count every own lacks") and {*place.values} <= {"coast"})
        need((lacks and lacks.values == own) or (not lacks and "every" in place) or clause.take("without_a_yard"))
    return clause.then("no_yard", values=own)
