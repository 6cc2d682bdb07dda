"""By how much an effect changes a figure, and which."""

from dataclasses import dataclass, replace

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    LONGEST_RANGE,
    TROOPS,
    are_craft,
)
from pbem.reader.abilities.text.phrases import Phrase
from pbem.world.abilities import ANY_RANGE, Factor
from pbem.world.units import FACTORS, VEHICLES, Kind

UP, DOWN = "aumenta ottiene dona", "riduce perde toglie subisce"
_REACH = "count most far steps_away number"
LEAST_SUM = 20  # no factor comes near it, so "guadagno 75" is money
BY_ITSELF = {"raddoppia": 100, "triplica": 200, "dimezza": -50}
DOING: dict[str, Factor] = {"attacca": "attack", "spara": "attack", "colpisce": "attack", "difende": "defense"}
DOING |= {"muove": "move", "trasporta": "transport", "esiste": "transport"}
_SIZE = f"was amount percent plus minus double triple exact each per_troop total role steps places {' '.join(FACTORS)}"


@dataclass(frozen=True, slots=True)
class Change:
    """Points or percent, either of them negative for a loss. With `exact`, `points` is what the figure becomes."""

    points: int = 0
    percent: int = 0
    exact: bool = False

    @property
    def is_loss(self) -> bool:
        return self.points < 0 or self.percent < 0


def read_figure(clause: Clause) -> Phrase:
    if clause.verb.key in BY_ITSELF:
        return Phrase("figure")
    if figure := clause.take("figure", "- di a con come per"):
        return need(figure.only(_SIZE) and figure)
    if shot := clause.take_object("blow", "-", lambda p: p.only("count shot exactly attack range") and "exactly" in p):
        factors = dict.fromkeys(shot.tags.keys() & {"attack", "range"}, True)  # "spara un colpo con gittata 4"
        return Phrase("figure", {"amount": shot.number("exactly"), "exact": need(clause.does("spara")), **factors})
    if share := clause.take("price", "- a con", lambda p: p.only("percent") and p.says("valore")):
        return Phrase("figure", share.tags)  # "difendono a metà del loro valore"
    heads = [phrase.head for phrase in clause.left]
    if clause.does("aumenta riduce", passive=None) and heads[-2:] == ["di", "UN"]:
        del clause.left[-2:]
        return Phrase("figure", {"amount": 1})
    if clause.does("aumenta riduce") and (points := clause.take("units", "di", lambda p: p.bare("count"))):
        return Phrase("figure", {"amount": points.number("count")})
    if clause.does("riduce") and (blow := clause.take("blow", "di", lambda p: p.number("count") and not p.plural)):
        clause.left.append(replace(blow.without("count"), prep=""))  # "riduce di 2 l'attacco"
        return Phrase("figure", {"amount": blow.number("count")})
    if clause.does("aumenta diventa muove combatte ha essere attacca difende spara") and clause.take("massimo"):
        return Phrase("figure", {"utmost": True})
    if clause.does("vale") and (
        wall := clause.take(
            "units",
            "come",
            lambda p: {*p.values} in ({"defense"}, TROOPS) and p.only("one count rated exactly attack defense"),
        )
    ):
        return Phrase(
            "figure",
            {
                "amount": need(wall.number("rated") or wall.number("exactly")),
                "defense" if wall.values == ("defense",) else "attack": True,
                "exact": True,
            },
        )
    if clause.does("muove") and clause.take("twice"):
        return Phrase("figure", {"double": True})
    if clause.does("muove fa aumenta") and (steps := clause.take("place", "- di per", lambda p: p.bare("count lacks"))):
        need("lacks" not in steps or are_craft(steps.tags["lacks"]))
        return Phrase("figure", {"amount": need(steps.number("count")), "steps": True})
    if clause.does("spara colpisce attacca") and clause.bearer is Kind.WEAPON and clause.take("ovunque_a_tiro ovunque"):
        return Phrase("figure", {"amount": ANY_RANGE, "range": True, "exact": True})
    is_a_shot = clause.does("spara colpisce") and clause.bearer is Kind.WEAPON
    is_a_shot &= clause.verb.modal == "puo" or bool(
        clause.find("place", "a", lambda p: p.number("count") > LONGEST_RANGE)
    )
    if is_a_shot and (reach := clause.take("place is_distance", "a -", lambda p: p.bare(_REACH))):
        return Phrase("figure", {"amount": need(max(map(reach.number, _REACH.split()))), "range": True, "exact": True})
    next_door = clause.does("muove") and clause.bearer in (Kind.WEAPON, Kind.DEFENSE)
    if next_door and (
        goal := clause.take("place", "in", lambda p: "next_door" in p and p.only("next_door count own lacks"))
    ):
        need("lacks" not in goal or (are_craft(goal.tags["lacks"]) and clause.verb.modal == "puo"))
        if "own" in goal:
            clause.when("route", ["home"])
        return Phrase("figure", {"amount": 1, "steps": True})
    need(clause.does("trasporta esiste ha") and clause.bearer in VEHICLES)
    load = need(clause.take("units", "-", lambda p: p.only("count plus most") and p.tags and not p.says("nuovo")))
    need("plus" in load or clause.verb.key != "ha")
    if load.values:
        need("special_troop" not in load.values or "troop" in load.values)
        is_one_more = "plus" in load and load.number("count") == 1
        clause.when("laden", load.values if is_one_more else [*load.values, "only"])
    tags = {"amount": need(load.number("count") or load.number("most")), "transport": True}
    return Phrase("figure", tags | ({"plus": True} if "plus" in load else {}))


def read_change(clause: Clause, figure: Phrase) -> Change:
    key, points, percent = clause.verb.key, figure.number("amount"), figure.number("percent")
    if key in BY_ITSELF:
        return Change(percent=BY_ITSELF[key])
    if "utmost" in figure:
        return Change()
    if figure.number("was") > points:
        return Change(points - figure.number("was"))
    usual = clause.find("instead", "-", lambda p: p.number("usual") > points > 0)
    if usual and not figure.tags.keys() & {"plus", "minus"}:  # "3 anziché 5"
        clause.left.remove(usual)
        return Change(points - usual.number("usual"))
    if clause.take("odds_against", "-", lambda p: p.only()):  # "più forti di 1"
        return Change(need(figure.prep == "di" and points))
    if "double" in figure or "triple" in figure:
        return Change(
            percent=need(key != "VERB" and not clause.does(DOWN, passive=None) and (100 if "double" in figure else 200))
        )
    if (
        key in ("vale", "ha", "fa")
        and clause.subject is None
        and figure.tags.get("amount") == 0
        and figure.only("amount exact attack defense")
    ):
        return Change(percent=-100)
    need((points or percent) and (key != "VERB" or ("plus" in figure and clause.subject is None)))
    becomes = "exact" in figure or (figure.prep == "a" and "plus" not in figure and "minus" not in figure)
    if "minus" in figure or (clause.does(DOWN, passive=None) and not becomes):
        need("plus" not in figure)
        return Change(-points, -percent)
    if "plus" in figure or (clause.does(UP, passive=None) and not becomes):
        return Change(points, percent)
    if percent:  # "vale la metà"
        need(key)
        return Change(percent=percent - need(percent != 100 and 100))
    need(not clause.does(DOWN, passive=None) and (key != "fa" or "steps" in figure or clause.find("instead")))
    need(
        key != "essere"
        or any(phrase.head in ("stat", "blow") for phrase in clause.phrases)
        or not figure.only("amount")
    )
    need(figure.prep != "per" or "steps" in figure)  # "contano per due" may be as losses, or as cargo
    need(key or clause.find("instead") or "exact" in figure or any(factor in figure for factor in FACTORS))
    return Change(points, exact=True)


def read_factors(clause: Clause, figure: Phrase, stat: Phrase | None) -> list[Factor | None]:
    """None is whatever the unit fights with."""
    named = {factor for factor in FACTORS if factor in figure or (stat and stat.head == "stat" and factor in stat)}
    if stat and stat.head == "blow" and not (named == {"range"} and clause.verb.key):
        named.add("attack")
    if "steps" in figure:
        named.add("range" if clause.bearer is Kind.WEAPON and not clause.does("muove") else "move")
    if "places" in figure:
        named.add("transport")
    need(clause.verb.key != "arriva" or ("steps" in figure and "plus" in figure))
    implied = None if "utmost" in figure and named else DOING.get(clause.verb.key)
    if implied in ("move", "transport"):
        need(named <= {implied})
        named.add(implied)
    if named == {"attack", "defense"} or (named == {"attack"} and implied == "defense"):
        return [None]
    need(len(named) < 2 or not stat)
    return [factor for factor in FACTORS if factor in named] or [None]
