"""Conditions about what the two sides have."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import is_foe, opposition, threshold
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import Kind


def owner_has(clause: Clause) -> None:
    purse = clause.take("purse", "- in", lambda p: p.only())
    need(clause.does("ha resta essere riduce" + " esiste" * bool(purse), negated=None))
    need(
        clause.subject is None
        or clause.take_subject("units", lambda p: p.only("own enemy state vague") and "own" in p and "state" in p)
        or clause.verb.key == "resta"
    )
    if money := clause.take("money", "- a", lambda p: p.only("least most")):
        need(purse or clause.verb.key in ("ha", "resta"))
        return clause.when(
            "money_below", number=money.number("least") or money.number("most") + 1, negated="least" in money
        )
    need(clause.verb.person == 1 or "mi" in clause.verb.pronouns or clause.subject)
    if clause.take("debito"):
        return clause.when("in_debt")
    if land := clause.take("place", "- con", lambda p: p.only("least most count or_fewer") and p.tags and not p.values):
        if "or_fewer" in land or ("count" in land and clause.verb.key == "resta"):
            land = Phrase("place", {"most": land.number("count")})
        need("count" not in land)
        return clause.when(
            "land_below", number=land.number("least") or land.number("most") + 1, negated="least" in land
        )
    if rival := clause.take("comparison"):
        need(clause.take("units", "di", is_foe))
        return _compared(clause, rival, mirrored=True)
    owned = need(clause.take("units", "-", lambda p: p.only("count least one") and p.values))
    need("least" in owned or owned.number("count") > 1)  # "se ho una città" may mean in its zone
    return clause.when("owns", owned.values, owned.number("least") or owned.number("count"))


def _compared(clause: Clause, comparison: Phrase, *, mirrored: bool) -> None:
    more = ("more" in comparison) != mirrored
    if "numbers" in comparison:
        clause.when("outnumbered" if more else "outnumbering")
    else:
        clause.when("enemy_larger" if more else "enemy_smaller", ["money"] if "wealth" in comparison else [])


def foe_is(clause: Clause) -> None:
    need(clause.does("essere ha usa supera", negated=None))
    if whose := clause.take_subject("stat blow"):
        return _their_strength(clause, whose)
    opposition(clause, need(clause.take_subject("units", is_foe)))
    if comparison := clause.take("comparison"):
        return _compared(clause, comparison, mirrored=False)
    if odds := clause.take("odds_against"):
        clause.take("UN")
        clause.take("units", "-", lambda p: p.bare("around here") and p.tags)  # "delle mie unità presenti"
        is_of_strength = clause.take("stat", "-", lambda p: p.only("attack defense total")) or odds.says(
            "piu_forte", "difesa", "difensiva", "offensiva", "attacco"
        )
        if not is_of_strength and clause.verb.key == "essere" and need(clause.subject).plural:
            return clause.when("outnumbered", number=odds.number("number"))
        return clause.when("enemy_stronger", number=odds.number("number"))
    if clause.take("debito"):
        return clause.when("in_debt", ["enemy"])
    if purse := clause.take("money", "-", lambda p: p.only("least most") and p.tags):
        clause.take("purse", "in", lambda p: p.only())
        return clause.when(
            "insolvent", number=purse.number("least") or purse.number("most") + 1, negated="least" in purse
        )
    if force := clause.take("strength"):
        return threshold(clause, force)
    if many := clause.take("bound", "- in"):
        kinds = need(clause.antecedent).values if "ne" in clause.verb.pronouns else ()
        return clause.when("enemy", kinds, need(many.number("least")))
    if state := clause.take("superiorita inferiorita"):
        clause.take("da_lui")
        clause.take("units me", "di", lambda p: p.only("itself") or p.bare("own here around") or p.says("difensore"))
        if [phrase.head for phrase in clause.left[-2:]] == ["di", "mio"]:
            del clause.left[-2:]
        return clause.when("outnumbered" if state.head == "superiorita" else "outnumbering")
    units = need(clause.take("units", "-", lambda p: not are_buildings(p) or "here" in p or "around" in p))
    are_all = "every" in units and clause.verb.key == "essere"  # "sono tutti truppe normali"
    return opposition(clause, units.tagged("sole") if are_all else units)


def _their_strength(clause: Clause, whose: Phrase) -> None:
    owner = whose.tags.get("units") or whose.tags.get("place") or whose
    is_the_target = owner.head == "place" and owner.only() and clause.bearer is Kind.WEAPON
    need((is_the_target or "enemy" in owner or "there" in owner or "suffered" in owner) and not owner.values)
    clause.when("attacking" if "defense" in whose else "defending")
    if odds := clause.take("odds_against"):
        clause.when("enemy_stronger", number=odds.number("number"))
    elif clause.verb.key == "supera":
        if figure := clause.take("figure", "-", lambda p: p.only("amount")):
            return clause.when("enemy_total", number=figure.number("amount") + 1)
        need(clause.take("stat blow", "-", lambda p: p.only("own its attack defense total place")))
        clause.when("enemy_stronger")
    else:
        threshold(clause, need(clause.take("bound", "- di")))
    return None


def _is_a_surcharge(money: Phrase) -> bool:
    return money.only("amount plus upkeep") and "plus" in money


def pays(clause: Clause) -> None:
    need(clause.does("paga") and clause.subject is None)
    price = clause.take("price") or clause.take("money", "-", _is_a_surcharge)
    price = price or need(clause.take("money figure", "-", lambda p: p.only("amount percent plus")))
    clause.take("stat", "di", lambda p: "percent" in price and p.only("worth its"))
    clause.mark("price", (price.number("amount"), price.number("percent")))


def prey_is_weak(clause: Clause) -> None:
    """As in "distrugge una truppa nemica, purché abbia attacco 2 o meno"."""
    prey = need(clause.does("ha vale") and clause.verb.person in (3, 6) and clause.antecedent)
    need(
        (is_foe(prey) or prey.values == ("defense",))
        and prey.plural == (clause.verb.person == 6)
        and clause.subject in (None, clause.take_subject("units", lambda p: is_foe(p) or p.values == prey.values))
    )
    strength = need(clause.take("strength bound", "-", lambda p: p.only("attack defense most")))
    clause.mark("prey_limit", need(strength.number("most")))
