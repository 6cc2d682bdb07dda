"""Effects that make, bring back or capture units."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import TROOPS, is_foe, is_own_zone, victims
from pbem.reader.abilities.effects.remarks import is_all_its_cargo
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import FACTORS, STRUCTURES, Kind

_SEATS = (("city",), ("port",), ("airport",))


def _take_price(clause: Clause) -> None:
    if cost := clause.take(
        "money figure", "a per con", lambda p: p.only("amount percent each") and (p.head == "money" or "percent" in p)
    ):
        clause.mark("price", (cost.number("amount"), cost.number("percent")))


def _birthplace(clause: Clause) -> tuple[str, ...]:
    clause.take("place", "in -", is_own_zone)
    clause.take("con_lui al_suo_posto")
    if clause.take("place", "in", lambda p: p.only("count own next_door") and {"own", "next_door"} <= p.tags.keys()):
        return ("near",)
    return ("capital",) if clause.take("units", "in a", lambda p: p.values == ("capital",) and p.only("own")) else ()


def new_units(clause: Clause) -> None:
    key = clause.verb.key
    need(
        clause.does("crea nasce duplica", passive=None)
        or (clause.does("arriva ottiene") and clause.find("units", "-", lambda p: "same" in p and len(p.tags) > 1))
        or (clause.does("trasporta dona ottiene -") and clause.find("units", "-", lambda p: p.says("nuovo", "copia")))
    )
    need(clause.subject is None or key in ("nasce", "") or clause.verb.passive)
    made = Phrase("units", {"same": True}) if key == "duplica" else clause.take("units")
    if made is None:
        need(
            "ne" in clause.verb.pronouns
            and clause.take("figure UN", "-", lambda p: p.only() or p.number("percent") in (33, 25))
        )
        named = clause.antecedent  # "se non c'è una strada ne costruisce una"
        is_another = named and named.head == "units" and named.values and not named.tags.keys() & {"same", "itself"}
        is_another = is_another and named and clause.verb.key == "crea" and {*named.values} in ({"road"}, {"defense"})
        made = Phrase("units", {"count": 1}, named.values) if named and is_another else Phrase("units", {"same": True})
    need(made.only(f"count other same itself here around one plain exactly rated its plus {' '.join(FACTORS)}"))
    need(made.number("count") or "same" in made or "one" in made or "other" in made)
    is_alike = "same" in made or "itself" in made
    kinds = () if is_alike else ("troop",) if {*made.values} == TROOPS else made.values
    need(len(kinds) == (not is_alike) and {"submarine", "surface", "capital"}.isdisjoint(kinds))
    if "rated" in made:
        made = Phrase(
            "units",
            {
                "defense" if kinds == ("defense",) else "attack": True,
                "exactly": made.number("rated"),
                "count": made.number("count"),
            },
        )
    factors = [(factor, made.number("exactly")) for factor in FACTORS if factor in made]
    while figure := clause.take(
        "figure", "con di da -", lambda p: "amount" in p and p.only(f"amount exact {' '.join(FACTORS)}")
    ):
        sized = [factor for factor in FACTORS if factor in figure] or ["defense" if kinds == ("defense",) else "attack"]
        factors += [(factor, figure.number("amount")) for factor in sized]
    _take_price(clause)
    clause.take("figure", "invece", lambda p: p.only("amount"))
    need(not factors or not STRUCTURES.issuperset(kinds) or not kinds)
    clause.then("spawn", count=made.number("count") or 1, values=(*kinds, *_birthplace(clause)), factors=tuple(factors))


def rebirth(clause: Clause) -> None:
    is_bought_back = clause.does("torna") and clause.find("price", "- a per", lambda p: "percent" in p)
    need(clause.does("rinasce recupera", passive=None) or is_bought_back)
    fallen = clause.take("units", "-", lambda p: not clause.is_itself(p))
    _take_price(clause)
    if fallen is None and clause.verb.has_object and clause.antecedent and is_foe(clause.antecedent):
        return clause.then("capture", count=1, values=clause.antecedent.values)
    if fallen is None:
        need(clause.verb.key != "recupera" or clause.verb.has_object)
        need(not (clause.verb.modal == "deve" and clause.verb_begins("riemerg")))  # it has only gone under
        clause.mark("reborn")
        clause.take("units", "senza", lambda p: p.bare("aboard") and p.tags)  # it comes back empty anyway
        yard = clause.take(
            "units",
            "in",
            lambda p: p.values in _SEATS and p.only("count own nearest") and p.tags.keys() & {"count", "nearest"},
        )
        return clause.then("spawn", count=1, values=_birthplace(clause), origins=yard.values if yard else ())
    if is_foe(fallen) and "fallen" in fallen:  # what it raises serves it
        return clause.then(
            "capture", count=need(victims(clause, fallen, "fallen by_it")["count"]), values=fallen.values
        )
    for reach in {"near", "nearby"} & fallen.tags.keys():
        clause.mark("next_door", reach)
    need(fallen.only("count one most own fallen here around other near nearby") and not are_buildings(fallen))
    need("fallen" in fallen or clause.verb.key == "rinasce")
    clause.take("place", "in", is_own_zone)
    return clause.then(
        "revive",
        count=need(fallen.number("count") or fallen.number("most") or int("one" in fallen)),
        values=fallen.values,
    )


def capture(clause: Clause) -> None:
    if (
        clause.does("diserta")
        or (clause.does("cattura") and clause.subject and "si" in clause.verb.pronouns)
        or (clause.does("diventa") and clause.take("mio"))
    ):
        prey = clause.take_subject("units") or clause.take("units", "-", is_foe) or need(clause.antecedent)
    else:
        need(
            (
                clause.does("cattura ottiene ruba recupera trascina")
                or (clause.does("crea") and clause.find("units", "-", lambda p: "fallen" in p))
            )
            and clause.subject is None
        )
        is_taken = clause.verb.key in ("cattura", "ruba", "trascina") or "si" in clause.verb.pronouns  # "se la prende"
        pointed = is_taken and (clause.verb.has_object or "ne" in clause.verb.pronouns) and clause.antecedent
        prey = clause.take("units", "- di") or need(pointed)
        if clause.find("units", "a", is_foe):
            prey = prey.without("around").tagged("enemy")
        need(clause.verb.key != "trascina" or "aboard" in prey)
        need(clause.verb.key == "cattura" or is_foe(prey) or (is_taken and "aboard" in prey))
    is_theirs = clause.verb.has_object or "ne" in clause.verb.pronouns or "its" in prey
    if prey.only("count aboard every its") and "aboard" in prey and clause.bearer is Kind.SEA_VEHICLE and is_theirs:
        clause.take("con_posto")
        clause.when("meets", prey.values)
        clause.mark("boarding")
        count = prey.number("count") or int(bool(prey.values) and not prey.plural and "every" not in prey)
        return clause.then("capture", count=count, values=(*prey.values, "cargo"))
    need(
        clause.verb.key == "cattura"
        or not clause.find("price", "-", lambda p: p.words[0].key in ("NUMBER", "meta", "UN"))
    )
    clause.take("instead_of_killing instead_of_dying")
    clause.take("units", "a", lambda p: p.bare("enemy vague"))
    _take_price(clause)
    aim = victims(
        clause,
        prey,
        "fallen by_it empty unguarded weakest" + " bound exactly attack" * ("near" in prey or "in_range" in prey),
    )
    need(not are_buildings(prey) and "vague" not in prey)
    is_laden = prey.values == ("sea_vehicle",) and clause.take("units", "con insieme", is_all_its_cargo)
    need("survivor" not in prey)
    if "fallen" not in prey and not any(p.head.startswith("instead_of_") for p in clause.phrases):
        clause.mark("alive")
    return clause.then(
        "capture",
        count=need(aim["count"]),
        values=(*aim["values"], *["laden"] * bool(is_laden)),
        limit=aim.get("limit", 0),
        pick=aim["pick"] if "weakest" in prey else "",
    )
