"""Effects that destroy or hold back units, or change what a battle yields."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import TROOPS, are_craft, is_foe, is_own_zone, opposition, victims
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import STRUCTURES, Kind


def strike(clause: Clause) -> None:
    if clause.does("trascina"):  # "si portano dietro un nemico", as they fall
        need(clause.find("units", "-", is_foe) or "ne" in clause.verb.pronouns)
        clause.when("destroyed")
    if clause.does("distrugge affonda intercetta trascina") and not clause.verb.has_object:
        need(clause.subject is None)
        one = clause.take("UN figure", "-", lambda p: p.only("amount") and "ne" in clause.verb.pronouns)
        nested = (inner for phrase in clause.phrases if (inner := phrase.inner("has")))
        named = next(nested, None) or clause.find("units", "contro") or clause.antecedent
        kinds = named.values if named and named.head == "units" else ()
        prey = Phrase("units", {"count": one.number("amount") or 1}, kinds) if one else need(clause.take("units"))
        prey = prey.without("its") if clause.antecedent and is_foe(clause.antecedent) else prey
    elif clause.does("fa") and clause.subject is None:
        prey = need(clause.take("units", "-", lambda p: "casualty" in p)).without("casualty")
    elif (
        clause.does("perde") or (clause.does("subisce") and clause.find("units", "-", lambda p: "casualty" in p))
    ) and (clause.verb.modal == "fa" or clause.subject):
        loser = need(clause.take_subject("units", is_foe) or clause.take("units", "a", is_foe))
        opposition(clause, loser.without("fallen", "by_it") if "vague" in loser else loser)
        if "by_it" in loser:  # "chi li ha uccisi"
            clause.when("destroyed")
        if clause.take("figure", "invece", lambda p: p.number("percent") == 50):  # "tutte, anziché la metà"
            return clause.then(
                "strike", values=need(clause.take("units", "-", lambda p: p.only("every its") and "every" in p)).values
            )
        prey = need(clause.take("units", "-", lambda p: p.number("count") or "weakest" in p)).without("its", "casualty")
    elif clause.does("distrugge affonda intercetta") and clause.antecedent and is_foe(clause.antecedent):
        prey = clause.antecedent.without("here", "around")
    else:
        need(clause.does("muore esplode affonda") or clause.does("distrugge affonda", passive=True))
        need(clause.verb.tense != "conditional")  # "che verrebbe distrutta"
        is_a_gun = clause.bearer is Kind.WEAPON
        prey = need(
            clause.take("units", "-", lambda p: is_foe(p) or (is_a_gun and p.values == ("defense",) and "one" in p))
        )
    clause.take("anche")
    if clause.does("muore") and clause.take("con_lui"):
        clause.when("destroyed")
    clause.take(
        "units", "a di tra", lambda p: p.bare("enemy vague attacker defender that there") or p.values == prey.values
    )
    if prey.plural and clause.take("invece"):  # "muoiono tutte, anziché solo la metà"
        clause.take("solo")
        need(clause.take("figure", "-", lambda p: p.number("percent") == 50) and "attacker" in prey)
        return clause.then("strike", values=victims(clause, prey)["values"])
    if "first" in prey and "passing" not in prey:
        prey = prey.without("first").tagged("one")
    is_laden = are_craft(prey) and clause.find("units", "con insieme", lambda p: p.bare("aboard every its") and p.tags)
    if is_laden and prey is clause.subject and clause.is_defending:  # "se entra nella zona, è distrutto con il carico"
        prey = prey.tagged("passing")
    if "passing" in prey or (are_craft(prey) and "attacker" in prey and not prey.number("count")):
        aim = victims(clause, prey.without("attacker", "in_range"), "passing first")
        values = (*aim["values"], *["in_range"] * ("in_range" in prey))
        is_one = "first" in prey or not (prey.plural or "every" in prey)
        return clause.then("intercept", values=values, count=aim["count"] or int(is_one))
    need(clause.verb.key != "intercetta" or clause.find("prima_dello_scontro"))
    is_fixed = are_buildings(prey) or prey.values == ("defense",)
    aim = victims(
        clause,
        prey.without("here", "around") if is_fixed or (are_craft(prey) and prey.says("in_porto")) else prey,
        "plus weakest strongest most bound exactly attack defense no_stronger no_dearer",
    )
    if not aim["count"]:
        need(is_fixed and "capital" not in prey.values)
        aim["count"] = 0 if prey.plural or "every" in prey else 1
    if aim["pick"] == "weakest":
        aim["pick"] = ""
    aim["values"] += tuple(tag for tag in ("no_stronger", "no_dearer") if tag in prey)
    return clause.then("ambush" if prey.says("entra") and "attacker" in prey else "strike", **aim)


def mishap(clause: Clause) -> None:
    """As in "con 1 eliminano una mia truppa"."""
    need(clause.does("distrugge colpisce") and clause.subject is None and clause.find("die odds"))
    victim = need(clause.take("units", "-", lambda p: p.tags.keys() == {"count", "own"} and not are_buildings(p)))
    clause.then("mishap", count=victim.number("count"), values=victim.values)


def self_destruction(clause: Clause) -> None:
    verb = clause.verb
    is_lost = clause.does("perde") and verb.has_object and verb.person == 1
    is_spent = clause.does("distrugge") and "si" in verb.pronouns
    is_offered = clause.does("sacrifica") or (clause.does("esplode muore") and verb.modal in ("puo", "fa"))
    is_offered |= is_spent and verb.modal == "puo"
    need(
        is_lost
        or is_spent
        or is_offered
        or clause.does("esplode muore")
        or clause.does("distrugge perde", passive=True)
    )
    need(clause.subject is None and verb.tense != "conditional" and (verb.pronouns or verb.key != "sacrifica"))
    clause.take("mano", "- in")
    clause.take("instead_of_capture")
    clause.take("place", "in", is_own_zone)
    if is_offered:
        clause.mark("sacrifice")
        if clause.take("place", "in contro", lambda p: p.bare("count enemy") and "enemy" in p):
            clause.when("attacking")
    if ruins := clause.take(
        "units", "insieme con", lambda p: are_buildings(p) and p.only("count every here around own")
    ):
        clause.mark("with_ruins")
        kinds = () if len(ruins.values) == len(STRUCTURES) else ruins.values
        clause.then("scorch", values=kinds, count=ruins.number("count"))
    clause.then("expend")


def win_ties(clause: Clause) -> None:
    if clause.does("essere muove") and clause.take_subject("battle", lambda p: p.only("succeeded") and p.tags):
        need(clause.take("mio suo") or clause.take("me units", "a", lambda p: p.bare("itself")))
        return clause.then("win_ties")
    if clause.does("vince") and clause.take_subject("blow", lambda p: p.only("invasion its own")):
        clause.when("attacking")
    need(clause.does("vince") and (clause.subject not in clause.left or need(clause.subject).head == "battle"))
    clause.take("units me", "da", lambda p: p.only("itself"))
    if clause.bearer is Kind.DEFENSE:
        clause.take("units", "-", lambda p: p.only("enemy vague defender") and "defender" in p)
    clause.take("battle", "-", lambda p: p.only())
    if clause.take("battle", "-", lambda p: p.only("tie every") and "tie" in p):
        clause.mark("tie")
    clause.take("anche")
    if winners := clause.take("UNKNOWN", "-", lambda p: p.words[0].definite):  # its own name for its side
        clause.said.story.append(winners.shown)
    return clause.then("win_ties")


def more_land(clause: Clause) -> None:
    need(clause.does("conquista") and clause.subject is None)
    if clause.take("place", "-", lambda p: p.only("whole every") and p.tags and not p.values) or (
        clause.verb.has_object and clause.take("interamente tutto")
    ):
        clause.mark("if_won")
        return clause.then("more_land", amount=100)
    share = need(clause.take("figure", "-", lambda p: p.only("percent plus")))
    clause.take("place", "di", lambda p: p.bare("there enemy"))
    need("plus" in share or clause.take("in_piu"))
    return clause.then("more_land", amount=share.number("percent"))


def scorch(clause: Clause) -> None:
    if clause.does("ottiene conquista cattura", negated=True):
        need(clause.take_subject("units", lambda p: is_foe(p) and "vague" in p) or clause.verb.person in (2, 5))
    elif clause.does("attraversa arriva muove cade", negated=True):
        clause.take("mano", "in")
        need(clause.take("units", "a", is_foe))
    else:
        need(clause.does("distrugge esplode nuoce muore", passive=None))
        clause.mark("if_overrun")
    spoils = clause.take("units", "- a", are_buildings) or need(clause.verb.has_object and clause.antecedent)
    need(are_buildings(spoils) and spoils.only("own every here around both count") and "capital" not in spoils.values)
    is_any = len(spoils.values) == len(STRUCTURES)
    is_its_own = "own" in spoils or clause.bearer is not Kind.WEAPON or is_any
    need(is_its_own and (is_any or clause.verb.key != "distrugge" or clause.find("instead_of_capture")))
    if clause.take("instead_of_capture"):
        clause.said.marks.pop("if_overrun", None)
    need("count" not in spoils or (is_any and (clause.does("esplode") or "own" in spoils)))
    clause.then("scorch", values=() if is_any else spoils.values, count=spoils.number("count"))


def hint(clause: Clause) -> None:
    """As in "in casa sono più forti": the figure must follow."""
    need(clause.subject is None or clause.take_subject("blow stat", lambda p: p.only("its shot attack defense")))
    is_stronger = clause.does("essere diventa torna -") and clause.take("odds_against meglio", "-", lambda p: p.only())
    need(
        is_stronger
        or clause.does("aumenta", passive=None)
        or (clause.does("combatte attacca difende") and clause.take("meglio"))
        or (clause.does("spara colpisce") and clause.take("per_primo"))
    )
    if clause.verb.key in ("attacca", "difende"):
        clause.role = "attack" if clause.verb.key == "attacca" else "defend"
        clause.when("attacking" if clause.role == "attack" else "defending")
    clause.mark("hint")


def push_on(clause: Clause) -> None:
    """A second invasion, after a zone was taken whole. The paraphrases gather its wordings into one word."""
    need(clause.does("-") and clause.take("incalza") and clause.bearer in TROOPS)
    cut = clause.take("figure", "- con", lambda p: p.only("amount percent attack minus")) or Phrase("")
    clause.take("stat", "di", lambda p: p.only("attack its"))
    need(not cut.tags or "minus" in cut or cut.number("percent") == 50)
    clause.mark("if_taken_whole")
    clause.then("push_on", amount=cut.number("amount"), percent=cut.number("percent"))
