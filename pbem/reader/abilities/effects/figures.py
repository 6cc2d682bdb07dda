"""Effects that change a figure: a bonus, a malus to the enemy, or a weakness of the unit's own."""

from typing import Any

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    ANY_TROOP,
    TROOPS,
    company,
    friends,
    is_foe,
    is_own_zone,
    kinds_of,
    may_be_foe,
    opposition,
    victims,
)
from pbem.reader.abilities.clauses.places import target_place
from pbem.reader.abilities.effects.holders import attackers_of, read_holder
from pbem.reader.abilities.effects.sizes import (
    BY_ITSELF,
    DOING,
    DOWN,
    UP,
    Change,
    read_change,
    read_factors,
    read_figure,
)
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.abilities import Factor
from pbem.world.units import VEHICLES, Kind

_ZONES_NEXT_DOOR = Phrase("place", {"next_door": True})
_PLAIN = "VERB - arriva ha fa vale essere diventa combatte"


def change_of_figure(clause: Clause) -> None:
    need(clause.does(" ".join([UP, DOWN, _PLAIN, *BY_ITSELF, *DOING]), passive=None) and clause.verb.modal != "deve")
    need(not clause.verb.passive or clause.does(" ".join(["aumenta riduce", *BY_ITSELF]), passive=True))
    figure = read_figure(clause)
    stat = clause.take("stat blow", "- a di", _is_a_factor)
    change = _off_a_structure(clause, stat, figure) or read_change(clause, figure)
    factors = read_factors(clause, figure, stat)
    if figure.says("danno") and not change.is_loss and (struck := clause.take("units", "a", may_be_foe)):
        opposition(clause, struck)
    holder = read_holder(clause, stat, change)
    if (
        holder is None
        and change.is_loss
        and (figure.says("danno") or (stat and stat.says("danno")))
        and _is_suffered(clause)
    ):
        source = clause.take("blow units", "da") or Phrase("blow")  # "subisce metà dei danni dalle armi"
        holder = attackers_of(clause, source if source.head == "blow" else Phrase("blow", {"units": source}))
    if clause.verb_begins("cresc", "guadagn", "accumul"):
        clause.mark("gains")
    need(not (holder and "ne" in clause.verb.pronouns and factors == [None]))  # "ne perde 1" may be of its units
    _note_role(clause, figure, stat, factors, holder)
    if factors == [None] and not clause.role:
        clause.mark("no_factor")
    for factor in factors:
        if holder and (is_foe(holder) or (change.is_loss and may_be_foe(holder))):
            _malus(clause, holder, factor, change, figure)
        elif change.is_loss:
            need(holder is None and factor in (None, "attack", "defense", "move"))
            clause.then("weakness", factor=factor or "attack", amount=-change.points, percent=-change.percent)
        else:
            _bonus(clause, holder, factor, change, figure)


def _is_a_factor(stat: Phrase) -> bool:
    """ "A ogni attacco" says when."""
    return "yield" not in stat and "losses" not in stat and not (stat.prep == "a" and stat.says("ogni"))


def _off_a_structure(clause: Clause, stat: Phrase | None, figure: Phrase) -> Change | None:
    """As in "la difesa della città vale 3 anziché 5"."""
    whose = stat.inner("units") if stat else clause.subject
    is_set = clause.does("vale essere difende diventa") or (
        clause.does("riduce") and (figure.prep == "a" or "was" in figure)
    )
    if not (whose and are_buildings(whose) and is_set and figure.only("amount was exact defense role")):
        return None
    usual = figure.number("was") or need(clause.take("instead")).number("usual")
    need(figure.number("amount") < usual)
    return Change(figure.number("amount") - usual)


def _is_suffered(clause: Clause) -> bool:
    return clause.does("subisce ottiene") or any("subit" in phrase.shown.lower() for phrase in clause.phrases)


def _note_role(
    clause: Clause, figure: Phrase, stat: Phrase | None, factors: list[Factor | None], holder: Phrase | None
) -> None:
    key = clause.verb.key
    if holder and holder.head == "units" and (is_foe(holder) or (are_buildings(holder) and clause.subject is holder)):
        if key in ("attacca", "difende") and not clause.find("next_turn"):
            clause.when("defending" if key == "attacca" else "attacking")
            clause.take("place", "-", is_own_zone)
        return
    if key in ("attacca", "spara", "colpisce") or (factors == ["attack"] and stat and "shot" in stat):
        clause.role = "attack"
        if factors != ["range"]:
            clause.when("attacking")
        if place := clause.take("place"):
            target_place(clause, place)
    elif key == "difende" or factors == ["defense"]:
        clause.role = "defend"
        if key == "difende" or "role" in figure:
            clause.when("defending")
        if key != "difende" and "role" in figure:
            clause.mark("named_role", "defending")
        clause.take("place", "-", is_own_zone)
    elif factors in (["move"], ["transport"]):
        clause.role = "move" if key == "muove" else ""
    elif holder and "landing" in holder and clause.find("place", "in"):  # "le truppe che sbarca in una zona con..."
        clause.role = "attack"
    elif factors == ["attack"] and "role" in figure and figure.says("attacco"):
        clause.mark("in_attack")


def _malus(clause: Clause, foes: Phrase, factor: Factor | None, change: Change, figure: Phrase) -> None:
    need(change.is_loss and factor in (None, "attack", "defense", "move"))
    if (bound := foes.inner("bound")) and bound.only("least"):
        clause.mark("prey_at_least", bound.number("least"))
        foes = foes.without("bound", "attack", "defense")
    aim = victims(clause, foes, "origin weakest strongest bound exactly attack")
    counted = clause.take(
        "units",
        "per_ogni a",
        lambda p: (p.prep != "a" or "every" in p) and p.only("enemy attacker every") and {*p.values} in (set(), TROOPS),
    )
    is_each = bool(counted) or "each" in figure or "every" in foes or bool(clause.take("ciascuno"))
    is_each |= foes.plural and "total" not in figure and (foes is clause.subject or foes.prep == "a")
    if "overflown" in foes:
        aim["count"] = 0
    if "vague" in foes and aim["count"] == 1 and not aim["pick"]:
        aim["count"] = 0
    each = is_each and change.points and not aim["count"]
    if change.percent == -50:
        clause.mark("halved")
    clause.then(
        "malus", factor=factor, amount=-change.points, percent=-change.percent, target="each" if each else "side", **aim
    )


def _bonus(clause: Clause, holder: Phrase | None, factor: Factor | None, change: Change, figure: Phrase) -> None:
    clause.take("ciascuno tutto" if clause.verb.person == 6 else "ciascuno")
    need(holder or "per_troop" not in figure)
    figures: dict[str, Any] = {
        "amount": change.points,
        "percent": change.percent,
        "limit": change.exact * change.points,
    }
    if clause.take("divario"):
        figures["per"] = need(holder is None and change.points and not change.exact and "gap")
    if counted := clause.take("units", "per_ogni"):
        need(holder is None and change.points and not change.exact and factor in (None, "attack", "defense"))
        figures |= _for_each(clause, counted)
    if "utmost" in figure:
        figures["capped"] = need(holder is None)
    is_own = holder is None and "total" not in figure
    if holder and are_buildings(holder):  # what is added to a structure's defence is added to its zone's
        is_here = "here" in holder or "around" in holder or (clause.antecedent and "here" in clause.antecedent)
        company(clause, need(factor == "defense" and is_here and holder))
        is_added = not change.exact or {*holder.values} <= {"farm", "road"}  # they have none of their own
        figures |= {"target": need(change.points and is_added and "side"), "limit": 0}
    elif holder and holder.head == "units":
        figures |= friends(clause, holder, "count most")
        if "total" in figure:  # "le mie truppe hanno +1 in tutto"
            need(figures["target"] != "cargo" and not change.exact)
            clause.when("alongside", figures["values"])
            figures |= {"target": "side", "values": (), "count": 0}
        need(figures["target"] != "cargo" or factor in (None, "attack", "defense"))
    elif not is_own or (clause.bearer in VEHICLES and factor in (None, "attack", "defense")):
        # A vehicle has neither attack nor defence: the points go to its side's sum.
        need(factor in ("attack", "defense") or (factor is None and clause.role))
        need(not is_own or change.points)
        need(is_own or not change.exact)
        figures |= {"target": "side", "limit": 0}
        factor = factor or ("defense" if clause.role == "defend" else "attack")
    if factor == "move" and clause.bearer in (Kind.WEAPON, Kind.DEFENSE) and is_own:
        need(change.points)
        clause.take("da_solo")
        clause.take("units", "senza", lambda p: kinds_of(p))
        clause.then("walk", amount=change.points)
    else:
        need(
            factor not in ("move", "transport") or not change.exact or change.points > 1 or "exact" in figure
        )  # "per una casella" is how far, not how fast
        clause.then("bonus", factor=factor or ("defense" if clause.bearer is Kind.DEFENSE else "attack"), **figures)
    if change.exact:
        clause.mark("exact")


def _for_each(clause: Clause, counted: Phrase) -> dict[str, Any]:
    """As in "+1 per ogni altra truppa nella zona"."""
    if "fallen" in counted and clause.bearer not in VEHICLES:
        need(counted.only("fallen by_it enemy") and (is_foe(counted) or "by_it" in counted))
        clause.when("killed", counted.values)
        return {"per": "kill", "values": counted.values}
    need(clause.bearer not in VEHICLES and counted.only("other same itself own enemy attacker vague here around there"))
    if "there" in counted:
        clause.when("attacking")
    if is_foe(counted):
        opposition(clause, Phrase("units", {tag: True for tag in ("attacker",) if tag in counted}))
        return {"per": "enemy", "values": counted.values}
    need("other" in counted and ("here" in counted or "around" in counted))
    return {"per": "friend", "values": ("namesake",) if "same" in counted or "itself" in counted else counted.values}


def support(clause: Clause) -> None:
    """As in "dà 1 di difesa alle mie zone confinanti"."""
    need(clause.does("dona aumenta protegge difende") and clause.subject is None)
    figure = clause.take("figure price", "- di con", lambda p: p.only("amount percent plus defense attack"))
    if figure is None:
        if clause.take("tutto"):
            clause.take("con")
        need(clause.take("stat", "- con", lambda p: "its" in p and p.only("its attack defense worth")))
        figure = Phrase("figure", {"percent": 100})
    clause.take("stat", "di", lambda p: p.only("attack defense worth its") and "its" in p)
    stat = clause.take("stat", "- a di", lambda p: p.only("defense place its"))
    place = (
        (stat and stat.tags.get("place"))
        or clause.take("place", "a di -")
        or (clause.take("units", "- a", lambda p: p.only("every that near") and "that" in p) and _ZONES_NEXT_DOOR)
        or need((stat or clause.verb.has_object) and clause.antecedent)
    )
    sizes = {"amount": figure.number("amount"), "percent": figure.number("percent")}
    if "ally" in place:  # "se un alleato è attaccato lì accanto, ... alla sua difesa"
        clause.mark("neighbour")
        return clause.then("support", values=("friendly",), **sizes)
    if clause.take("a_tiro"):
        need(clause.bearer is Kind.WEAPON and place.bare("count own allied every under_attack"))
        need(("own" in place) != ("allied" in place))
        if "allied" in place:
            clause.mark("attacked", "ally")
        values = ("in_range", *["friendly"] * ("allied" in place))
        return clause.then("support", values=values, count=place.number("count"), **sizes)
    need("next_door" in place and place.bare("next_door own count every under_attack with_allies"))
    clause.take("anche")
    clause.mark("neighbour")
    is_a_loan = clause.verb_begins("prest")  # the same points cannot be lent twice
    is_one = place.number("count") == 1 and (is_a_loan or place is not clause.antecedent)
    sizes["count"] = int(is_one and "every" not in place)
    if "with_allies" in place:
        clause.mark("for_either")
        clause.then("support", values=("friendly",), **sizes)
    return clause.then("support", **sizes)


def summon(clause: Clause) -> None:
    """As in "una mia truppa di una zona vicina accorre in difesa"."""
    helper = need(clause.take_subject("units", lambda p: p.only("count own near") and "near" in p and "own" in p))
    need(helper.number("count") == 1 and {*helper.values} <= TROOPS and clause.does("accorre vale"))
    clause.take("stat", "in a", lambda p: p.only("defense"))
    is_counted = clause.take("place", "come", is_own_zone)
    need(is_counted or clause.verb.key == "accorre")
    for idle in ("a", "to_help"):
        clause.take(idle)
    clause.then("summon", values=helper.values or ANY_TROOP, pick="strongest")


def wear(clause: Clause) -> None:
    """As in "poi scende a 1 di difesa per sempre"."""
    need(clause.does("riduce perde dimezza -", passive=None) and clause.take("permanente"))
    need(clause.bearer not in VEHICLES)
    clause.take("stat", "-", lambda p: p.only("its attack defense"))
    need(clause.subject not in clause.left)
    if clause.verb.key == "dimezza":
        return clause.then("wear", percent=50)
    size = need(clause.take("figure", "- a di con", lambda p: p.only("amount percent minus exact attack defense")))
    if "minus" not in size and (size.prep == "a" or "exact" in size):
        return clause.then("wear", limit=need(size.number("amount")))
    need(clause.verb.key or "minus" in size)
    return clause.then("wear", amount=size.number("amount"), percent=size.number("percent"))


def ceiling(clause: Clause) -> None:
    """As in "ma si muove al massimo di 2"."""
    need(clause.does("muove trasporta") and clause.subject is None and clause.bearer in VEHICLES)
    most = need(clause.take("cap bound units place", "- di per", lambda p: p.bare("limit most") and p.tags))
    clause.mark("ceiling")
    factor = "move" if clause.verb.key == "muove" else "transport"
    clause.then("weakness", factor=factor, limit=need(most.number("limit") or most.number("most")))
