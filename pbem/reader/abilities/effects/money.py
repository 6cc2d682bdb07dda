"""Effects on the accounts: upkeep, earnings, yields and prices."""

from typing import Any

from pbem.reader.abilities.clauses.circumstances import outcome
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import (
    ANY_TROOP,
    AT_HAND,
    are_craft,
    company,
    friends,
    is_foe,
    is_own_zone,
    may_be_foe,
    opposition,
    victims,
)
from pbem.reader.abilities.effects.sizes import LEAST_SUM
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.reader.abilities.text.pieces import word_tuple
from pbem.world.units import VEHICLES, Kind

_USUAL_FEE = 50
_UPKEEPS = (25, 75)  # "non paga i 75" names the upkeep by its figure


def upkeep(clause: Clause) -> None:
    verb = clause.verb
    need(clause.does("- paga costare serve ha essere risparmia dimezza riduce annulla", negated=None, passive=None))
    is_free = clause.does("essere") and clause.take("price", "-", lambda p: "free" in p)
    bill = clause.take("money figure price", "- da di", lambda p: "yield" not in p)
    named = bill and "upkeep" in bill
    other = clause.take("money figure price", "- di a da in per") if bill else None
    if other and "upkeep" in other:
        bill, other, named = other, bill, True
    size = other or bill or Phrase("")
    nothing = (
        is_free
        or clause.take("nessun")
        or clause.take("esente")
        or "nothing" in size
        or "free" in size
        or size.tags.get("amount") == 0
    )
    named = named or (
        bill
        and bill.only("amount")
        and clause.does("costare")
        and clause.bearer in (*VEHICLES, Kind.SPECIAL_TROOP)
        and clause.take("ogni_turno")
    )
    is_kept = clause.bearer in (*VEHICLES, Kind.SPECIAL_TROOP)
    named = named or (is_kept and clause.does("risparmia") and size.number("amount") in _UPKEEPS)
    need(
        named or (verb.negated and (size.number("amount") in _UPKEEPS or (nothing and clause.bearer is not Kind.TROOP)))
    )
    need(size.only("upkeep amount percent minus each nothing free"))
    whose = clause.take_subject("units") or clause.take("units", "di per a")
    whose = whose or (need(clause.antecedent) if "ne" in verb.pronouns else None)
    figures: dict[str, Any] = friends(clause, whose, "count most") if whose and not clause.is_itself(whose) else {}
    amount, percent = size.number("amount"), size.number("percent")
    if verb.key == "dimezza":
        figures["percent"] = 50
    elif verb.negated or nothing or verb.key == "annulla":
        need(verb.key not in ("risparmia", "riduce") and not percent and "minus" not in size)
        need(amount in (0, 1, *_UPKEEPS))
    elif "minus" in size or (verb.key in ("risparmia", "riduce") and size.prep != "a"):
        figures |= {"amount": amount, "percent": percent}
    elif percent:
        figures["percent"] = need(max(0, 100 - percent))
    elif amount and not (clause.find("solo") and amount in _UPKEEPS):
        figures["limit"] = amount
        clause.mark("exact")
    else:
        need(clause.take("solo"))
        clause.mark("inverted")
    clause.take("anche")
    clause.take("units", "senza", lambda p: p.values == ("road",))
    clause.then("no_upkeep", **figures)


def paid_by_others(clause: Clause) -> None:
    """As in "il carburante lo pagano i passeggeri"."""
    need(clause.does("paga dona") and clause.verb.has_object and clause.verb.person in (3, 6))
    need(clause.take("money", "-", lambda p: p.only("upkeep") and p.tags))
    payer = need(clause.take("units UNKNOWN", "-", lambda p: p.bare("aboard") and not p.says("unita")))
    clause.said.story += [payer.shown] * (payer.head == "UNKNOWN")
    clause.then("no_upkeep")


def _sum(clause: Clause, preps: str = "-") -> Phrase:
    is_stolen = clause.verb.key == "ruba" or (clause.verb.key, clause.verb.person) == (
        "ottiene",
        1,
    )  # "50§ di rendimento" is then money like any other
    money = clause.take("money", preps, lambda p: p.only("amount plus each per_troop" + " yield" * is_stolen))
    money = money or need(
        clause.take("figure", preps, lambda p: p.only("amount plus") and p.number("amount") >= LEAST_SUM)
    )
    if clause.take("UNKNOWN", "di"):
        clause.take("UNKNOWN", "da")  # "di marca da bollo"
    return need(money.number("amount") and money)


def wrecks_of(units: Phrase) -> dict[str, Any]:
    """The figures of an income for each of these that is destroyed, whoever does it."""
    return {"per": "loss", "values": (*units.values, *(tag for tag in ("nearby", "own") if tag in units))}


def _per(clause: Clause, money: Phrase) -> dict[str, Any]:
    """For each what the money is."""
    counted = clause.take("units", "per_ogni")
    counted = counted and counted.without("aboard")  # "per ogni unità che ci porta"
    if "per_troop" in money:
        return {"per": "enemy", "values": ANY_TROOP}
    if counted is None:
        return {"per": "enemy"} if "each" in money or clause.take("ciascuno") else {}
    if (
        counted.only("fallen here around nearby own anyones both")
        and "fallen" in counted
        and not are_buildings(counted)
    ):
        return wrecks_of(counted)
    need(
        counted.only("enemy attacker vague fallen by_it here around beyond")
        and not are_buildings(counted)
        and may_be_foe(counted.without("here", "around"))
    )
    if "attacker" in counted:
        clause.when("defending")
    if "fallen" not in counted:
        return {"per": "enemy", "values": counted.values, "least": counted.number("beyond")}
    return {"per": "kill" if "by_it" in counted or is_foe(counted) else "loss", "values": counted.values}


def _is_a_repair(phrase: Phrase) -> bool:
    """As in "paga 50§ di pulizie", which go to nobody."""
    return phrase.head == "UNKNOWN" and phrase.words[-1].text.startswith(word_tuple("repairs"))


def plunder(clause: Clause) -> None:
    verb = clause.verb
    is_wasted = False
    if clause.does("paga perde dona deve"):
        payer = need(clause.take_subject("units", may_be_foe))
        is_for_me = "mi" in verb.pronouns or clause.take("me", "a")
        is_spent = clause.verb_begins("spend", "spes", "consum") or any(map(_is_a_repair, clause.left))
        is_wasted = not is_for_me and (verb.key == "perde" or is_spent)
        need(is_for_me or is_wasted or verb.key == "paga")
        need(not is_wasted or (is_foe(payer) and clause.find("money", "-", lambda p: p.only("amount"))))
        if "attacker" in payer and (force := clause.take("units", "con", lambda p: p.bare("least") and p.tags)):
            clause.when("enemy", number=force.number("least"))
    elif clause.does("attraversa") and clause.find("money"):  # "100§ passano dalle sue casse alle mie"
        purse = clause.take("purse", "da")
        payer = (purse and purse.tags.get("units")) or need(clause.take("units", "da", is_foe))
        need(clause.take("me", "a") or (clause.take("a") and clause.take("mio")))
    else:
        need(clause.does("ruba toglie ottiene trasporta trascina") and clause.subject is None)
        purse = clause.take("purse", "da a")
        payer = (purse and purse.tags.get("units")) or clause.take("units", "a da", may_be_foe) or Phrase("units")
        need(
            verb.key in ("ruba", "trascina") or (verb.key != "toglie" and (purse or payer.tags)) or verb.key == "toglie"
        )
        need("mi" not in verb.pronouns or verb.key not in ("ruba", "toglie"))
    if share := clause.take("figure", "-", lambda p: p.only("percent")):
        need(clause.take("purse", "di") or (clause.take("di") and clause.take("soldi cirulli")))
        clause.take("units", "di", is_foe)
        opposition(clause, payer)
        return clause.then("plunder", percent=share.number("percent"))
    money = _sum(clause)
    per = _per(clause, money)
    is_entering = are_craft(payer) and "every" in payer and payer.says("entra")
    if "passing" in payer or is_entering:
        aim = victims(clause, need(not is_wasted and payer).without("attacker"), "passing")
        return clause.then("toll", amount=money.number("amount"), values=aim["values"])
    payer = payer.without("its") if "defender" in payer else payer  # "al suo proprietario"
    if "every" in payer and "vague" not in payer:
        per = {"per": "enemy", "values": payer.values}
    if "by_it" in payer:  # "chi li distrugge"
        clause.when("destroyed")
    opposition(clause, payer.without("fallen", "by_it") if "vague" in payer else payer)
    need(per.get("per") != "loss")
    if is_wasted:
        per["values"] = (*per.get("values", ()), "wasted")
    return clause.then("plunder", amount=money.number("amount"), **per)


def stolen_yield(clause: Clause) -> None:
    """As in "il rendimento di quel porto va a me"."""
    is_mine = clause.does("muove attraversa arriva") and clause.take("me", "a")
    need(is_mine or clause.does("ruba") or (clause.does("ottiene") and clause.verb.person == 1))
    stat = need(clause.take("stat money", "-", lambda p: p.only("yield units its percent") and "yield" in p))
    source = need(stat.inner("units") or clause.take("units", "di") or clause.antecedent)
    clause.take("units", "invece", lambda p: "defender" in p)
    need(source.values in (("port",), ("airport",), ("farm",)) and clause.antecedent and is_foe(clause.antecedent))
    clause.take("al_suo_posto")
    clause.then("plunder", percent=stat.number("percent") or 100, values=source.values)


def toll(clause: Clause) -> None:
    """As in "incasso 25§ per ogni veicolo nemico che passa di qui"."""
    need(clause.does("ottiene -") or (clause.does("paga") and clause.verb.modal == "fa"))
    payer = need(clause.take("units", "per_ogni a da", lambda p: "passing" in p or (are_craft(p) and p.says("entra"))))
    clause.take("pedaggio")
    need(clause.subject is None)
    aim = victims(clause, payer.without("attacker"), "passing")
    clause.then("toll", amount=_sum(clause).number("amount"), values=aim["values"])


def income(clause: Clause) -> None:
    need(clause.does("ottiene frutta dona fa crea recupera riconquista rimborsa trasporta torna -", passive=None))
    if clause.does("ottiene"):  # "il giocatore" who gains is its owner
        clause.take_subject(
            "units", lambda p: p.says("giocatore") and not p.says("nemico") and p.only("enemy state vague own")
        )
    if event := clause.take_subject("blow battle", lambda p: "every" in p):  # "ogni invasione respinta mi frutta"
        outcome(clause, event)
    need(clause.subject not in clause.left)
    is_for_me = clause.take("me purse", "a in per", lambda p: "units" not in p)
    if clause.verb.key and clause.take("tutto") and clause.take("costo"):
        clause.mark("refund")
        return clause.then("income", percent=100)
    if share := clause.take("price", "-", lambda p: "percent" in p and clause.verb.key) or clause.take(
        "figure", "-", lambda p: p.only("percent") and clause.verb.key in ("recupera", "rimborsa")
    ):
        if wrecks := clause.take("units", "di", lambda p: "fallen" in p and not are_buildings(p)):
            need(wrecks.only("fallen by_it enemy both every anyones") and (is_foe(wrecks) or "anyones" in wrecks))
            per: dict[str, Any] = {"per": "kill" if is_foe(wrecks) else "loss", "values": wrecks.values}
            return clause.then("income", percent=share.number("percent"), **per)
        if clause.find("units", "per_ogni", lambda p: "fallen" in p):
            return clause.then("income", percent=share.number("percent"), **_per(clause, Phrase("money")))
        clause.mark("refund")
        return clause.then("income", percent=share.number("percent"))
    need(clause.verb.key not in ("dona", "fa") or "mi" in clause.verb.pronouns or not clause.verb.has_object)
    money = _sum(clause, "con" if clause.verb.key == "torna" and "mi" not in clause.verb.pronouns else "-")
    need(clause.verb.key or "plus" in money or clause.find("units", "per_ogni") or is_for_me)
    per = _per(clause, money)
    is_shared = clause.verb.person == 4 and (clause.take("entrambi") or "each" in money)
    if is_shared or clause.take("anche_all_alleato"):  # with the ally that it visits
        clause.mark("with_its_host")
        return clause.then("income", amount=money.number("amount"), values=("friendly",))
    need(per.get("per") != "enemy" or clause.find("units") or "each" not in money)
    return clause.then("income", amount=money.number("amount"), **per)


def _is_the_invader(units: Phrase) -> bool:
    return "vague" in units and is_foe(units) and "defender" not in units


def yields(clause: Clause) -> None:
    """A structure yields more to its owner, or less to the enemy."""
    verb = clause.verb
    need(
        clause.does(
            "frutta crea dona aumenta riduce dimezza raddoppia annulla blocca ha perde ottiene",
            negated=None,
            passive=None,
        )
    )
    stat = clause.take("stat", "-", lambda p: "yield" in p)
    need(stat or verb.key != "blocca")
    if verb.key == "ottiene":  # "il proprietario non ne incassa il rendimento"
        is_ceded = stat and stat.inner("units") and clause.take_subject("units", _is_the_invader)
        is_pointed_at = "ne" in verb.pronouns and clause.take_subject("units", lambda p: "defender" in p)
        need(stat and verb.negated and (is_ceded or is_pointed_at))
        if is_ceded:
            clause.mark("if_overrun")
    size = clause.take("money figure", "- di") or Phrase("")
    need(
        size.only("amount percent plus minus double yield")
        and (stat or "yield" in size or verb.key in ("frutta", "crea", "annulla") or clause.find("soldi"))
    )
    whose = (stat and (stat.tags.get("units") or stat.tags.get("place"))) or clause.take(
        "units place", "- a di", lambda p: p.head == "place" or are_buildings(p)
    )
    if whose is None and stat and ("ne" in verb.pronouns or "its" in stat):
        whose = clause.antecedent
    if whose is None and clause.subject in (None, stat) and clause.antecedent and are_buildings(clause.antecedent):
        whose = (
            clause.antecedent
            if stat or ((verb.negated or clause.find("instead")) and is_foe(clause.antecedent))
            else None
        )
    whose = need(whose)
    named = clause.antecedent
    is_the_one = whose.only("this") and (whose.tags or (len(whose.values) > 1 and not whose.plural))
    if is_the_one and named and are_buildings(named) and {*named.values} <= {*whose.values}:
        whose = named  # "quel porto", "la struttura"
    need(are_buildings(whose) if whose.head == "units" else whose.only("there") and "there" in whose)
    amount, percent = size.number("amount"), size.number("percent")
    if usual := clause.take("instead", "-", lambda p: p.number("usual") and amount):  # "rende 100§ invece di 200§"
        size = Phrase("money", {"minus" if usual.number("usual") > amount else "plus": True})
        amount = abs(usual.number("usual") - amount)
    is_less = verb.negated or "minus" in size or verb.key in ("riduce", "dimezza", "annulla", "blocca", "perde")
    if not is_less and ("plus" in size or "double" in size or verb.key in ("aumenta", "raddoppia")):
        need(whose.only("count own here around one") and not is_foe(whose))
        company(clause, whose)
        percent = 100 if "double" in size or verb.key == "raddoppia" else percent
        need(amount or percent)
        return clause.then("income", amount=amount, percent=percent, values=whose.values if percent else ())
    need(verb.key != "annulla" or stat or not {*whose.values} & {"port", "airport", "road"})
    if verb.negated:
        clause.take("nessun soldi cirulli")
        clause.take("suo")
        need(not size.tags or size.only("amount"))
        amount = 0
    elif not is_less:
        percent = 100 - need(percent < 100 and percent)
    aim = victims(clause, whose.without("here", "around")) if whose.head == "units" else {"values": (), "count": 0}
    if whose.head == "place":
        clause.when("attacking")
    percent = 50 if verb.key == "dimezza" else percent
    is_one_of_them = (whose.says("di") and whose.plural) or whose.tags.keys() & {*AT_HAND, "there"}  # "uno dei campi"
    count = aim["count"] if is_one_of_them else 0
    return clause.then(
        "blight", amount=amount, percent=0 if amount else percent or 100, values=aim["values"], count=count
    )


def _price_cut(clause: Clause) -> Phrase | None:
    """As in "50§ invece di 100§"."""
    if usual := clause.take("instead", "-", lambda p: p.number("usual")):
        cut = usual.number("usual") - need(clause.take("money", "-", lambda p: p.only("amount"))).number("amount")
        return Phrase("money", {"amount": need(max(0, cut)), "minus": True})
    return None


def cheap_building(clause: Clause) -> None:
    """As in "posso costruire una strada a 50§ anziché 100": it is ordered in a Production like any other."""
    need(clause.does("crea") and clause.verb.modal == "puo" and (clause.verb.person == 1 or clause.find("instead")))
    goods = need(clause.take("units", "-", lambda p: are_buildings(p) and p.only("count here around")))
    cost = need(clause.take("money", "a per con", lambda p: p.only("amount")))
    clause.take("instead")
    clause.then("discount", limit=need(cost.number("amount")), values=goods.values, count=goods.number("count"))


def cheap_loan(clause: Clause) -> None:
    need(clause.does("-") and clause.take("prestito"))
    fee = need(clause.take("figure", "-", lambda p: p.only("percent")))
    clause.then("cheap_loan", percent=need(0 < fee.number("percent") < _USUAL_FEE and fee.number("percent")))


def discount(clause: Clause) -> None:
    need(clause.does("costare paga ha arriva essere -"))
    size = need(
        _price_cut(clause)
        or clause.take("money figure", "-", lambda p: "minus" in p and p.only("amount percent minus discount"))
        or clause.take("figure price", "-", lambda p: p.only("percent") and p.tags)
    )
    goods = clause.take("units", "- in") or need(clause.antecedent)
    is_local = "built" in goods or (clause.does("costare") and clause.take("place", "in", is_own_zone))
    is_local = is_local or clause.find("place", "in", lambda p: p.tags.keys() & {"just_taken", "just_won"})
    if not is_local and clause.does("costare") and goods.plural:
        clause.mark("if_just_taken")
    need(
        goods.only("count own built here around every one first both")
        and (is_local or "if_just_taken" in clause.said.marks)
    )
    clause.take("ciascuno")
    percent = size.number("percent") if "minus" in size else 100 - size.number("percent")
    clause.then(
        "discount",
        amount=size.number("amount"),
        percent=percent * (not size.number("amount")),
        values=goods.values,
        count=int("first" in goods),
    )


def price(clause: Clause) -> None:
    clause.take("each_use")
    clause.take("units", "per", lambda p: p.only("itself that") and p.tags)
    is_stated = clause.does("essere") and clause.find("price", "-", lambda p: p.says("costo"))  # "il prezzo è il 30%"
    need((clause.does("paga costare") or is_stated) and (clause.subject is None or clause.subject is clause.antecedent))
    clause.take_subject("units")
    cost = clause.take("price", "- a") or clause.take("figure", "a", lambda p: p.only("percent"))
    cost = cost or need(clause.take("money figure", "-", lambda p: p.only("amount percent each plus")))
    clause.take("UNKNOWN", "di")
    clause.take("ciascuno")
    clause.mark("price", (cost.number("amount"), cost.number("percent")))
