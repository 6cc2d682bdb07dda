"""Effects on how a weapon fires."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import LONGEST_RANGE, TROOPS, factor_of
from pbem.reader.abilities.clauses.places import bearings
from pbem.reader.abilities.text.phrases import Phrase
from pbem.reader.abilities.text.pieces import word_list
from pbem.world.units import VEHICLES, Kind

_AROUND = {"zona_dietro": "behind", "zona_in_mezzo": "before", "zone_ai_lati": "beside", "zone_intorno": "around"}


def fires_from_aboard(clause: Clause) -> None:
    need(clause.does("spara attacca colpisce") and clause.take("anche_trasportata"))
    carried = clause.take_subject(
        "units", lambda p: p.only("aboard inside count every") and p.tags and p.values == ("weapon",)
    )
    if not carried and clause.verb.modal == "fa" and clause.antecedent and clause.antecedent.values == ("weapon",):
        carried = clause.antecedent
    need(clause.bearer in VEHICLES if carried else clause.bearer is Kind.WEAPON)
    clause.take("a_bordo in")
    need(not clause.find("place units", "in", lambda p: p.is_upon))  # it is the target, and not where the weapon is
    clause.take("stat", "con", lambda p: p.only("its range"))
    clause.take("a_distanza")
    cut = clause.take("figure", "con -", lambda p: p.only("amount minus attack range") and "minus" in p)
    figures = {"factor": factor_of(cut) or "attack", "amount": cut.number("amount")} if cut else {}
    clause.then("ready", target="cargo" if carried else "self", **figures)


def fires_twice(clause: Clause) -> None:
    need(clause.does("spara attacca colpisce") and clause.bearer is Kind.WEAPON and clause.subject is None)
    need(clause.take("twice"))
    clause.take("ogni_turno")
    clause.then("twice", pick="choice" if clause.take("altro_bersaglio") else "")


def splash(clause: Clause) -> None:
    """As in "colpisce con forza 1 anche la zona subito dietro"."""
    need(
        clause.does("colpisce fa attacca prosegue arriva subisce ottiene nuoce VERB", passive=None)
        and clause.bearer is Kind.WEAPON
    )
    if blow := clause.take_object("blow", "- con", lambda p: p.only("count shot attack exactly") and "exactly" in p):
        clause.left.append(Phrase("figure", {"amount": blow.number("exactly")}))  # "un attacco di forza 1"
    need(clause.subject in (None, clause.take_subject("blow", lambda p: p.only("its shot"))))
    is_further = bool([*iter(lambda: clause.take("anche"), None)]) or clause.does("prosegue subisce")
    if named := clause.take(" ".join(_AROUND)):
        sides: tuple[str, ...] = (_AROUND[named.head],)
        clause.take("a in")
    elif clause.take("place", "- a in", _is_one_beside_the_target):
        size = clause.take("figure", "- con a", lambda p: p.only("amount percent attack exact alike")) or Phrase("")
        amount, percent = size.number("amount"), size.number("percent")
        clause.mark("one_zone")
        need(is_further)
        return clause.then("splash", values=("around",), count=1, amount=amount, percent=percent or 100 * (not amount))
    else:
        zones = need(clause.take("place", "- a in", lambda p: p.only("count every next_door enemy") and p.plural))
        sides = ("around",) if "next_door" in zones and not zones.number("count") else need(bearings(zones))
        need(all("-" not in side for side in sides))
        clause.take("place", "di", lambda p: p.only("there") and p.tags)
    size = need(is_further and clause.take("figure", "- con a", lambda p: p.only("amount percent attack exact")))
    clause.take("stat", "di", lambda p: p.only("its attack"))
    return clause.then("splash", values=sides, amount=size.number("amount"), percent=size.number("percent"))


def _is_one_beside_the_target(place: Phrase) -> bool:
    near = place.inner("near")
    is_beside = "next_door" in place or (near is not None and near.only("there") and bool(near.tags))
    return is_beside and place.bare("count near next_door enemy") and place.number("count") == 1


def split(clause: Clause) -> None:
    need(clause.does("divide") and clause.bearer is Kind.WEAPON and clause.subject is None)
    need(clause.take("stat blow", "-", lambda p: p.only("its attack shot fire")) and clause.take("in_due_zone"))
    values = ("near",) * bool(clause.take("tra_loro")) + ("one_foe",) * bool(clause.take("stesso_nemico"))
    clause.then("split", values=values, pick="choice")


def backfire(clause: Clause) -> None:
    """As in "con 1 il colpo ricade sulla mia zona"."""
    need(clause.does("colpisce cade") and clause.bearer is Kind.WEAPON and clause.find("die odds"))
    need(clause.subject in (None, clause.take_subject("blow", lambda p: p.only("its shot fire"))))
    need(
        clause.take("mio")
        or clause.take("place", "- in", lambda p: p.bare("here own same_zone") and p.tags.keys() & {"here", "own"})
    )
    clause.then("backfire")


def bomb(clause: Clause) -> None:
    """As in "sgancia una bomba di potenza 2 su una zona che sorvola"."""
    need(clause.does("VERB spara colpisce attacca") and clause.bearer is Kind.AIR_VEHICLE and clause.subject is None)
    need(clause.take("lungo_la_rotta", "-", lambda p: " un " in p.words[0].text))
    size = need(clause.take("figure", "di con da", lambda p: p.only("amount attack exact") and "attack" in p))
    clause.take("UN")
    while missile := clause.take("UNKNOWN", "- di"):
        clause.said.story += [missile.shown] * (missile.words[-1].text not in word_list("bombs"))
    clause.then("bomb", amount=size.number("amount"), pick="choice")


def snipe(clause: Clause) -> None:
    """As in "possono colpire una zona confinante come un'arma con gittata 1"."""
    need(clause.does("attacca spara colpisce") and clause.verb.modal == "puo" and clause.bearer in TROOPS)
    need(clause.subject is None)
    target = clause.take("place", "- a in contro", lambda p: p.bare("count next_door enemy") and "next_door" in p)
    gun = clause.take("units", "come", lambda p: p.values == ("weapon",) and p.only("count range exactly"))
    gun = gun or clause.take("figure", "come con a", lambda p: p.only("range amount exact") and "range" in p)
    stays = clause.take("unaided") or clause.take("a_distanza")
    need(gun or (target and (stays or clause.does("spara"))))
    reach = (gun.number("exactly") or gun.number("amount")) if gun else 0
    clause.then(
        "snipe", amount=need(min(reach, 1) == reach and 1) if target else need(reach <= LONGEST_RANGE and reach)
    )
