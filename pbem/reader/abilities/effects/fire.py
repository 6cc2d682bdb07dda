"""Effects on how a weapon fires."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import factor_of
from pbem.reader.abilities.clauses.places import bearings
from pbem.reader.abilities.text.phrases import Phrase
from pbem.world.units import VEHICLES, Kind

_AROUND = {"zona_dietro": "behind", "zona_in_mezzo": "before", "zone_ai_lati": "beside", "zone_intorno": "around"}


def fires_from_aboard(clause: Clause) -> None:
    need(clause.does("spara attacca colpisce") and clause.take("anche_trasportata"))
    carried = clause.take_subject(
        "units", lambda p: p.only("aboard count every") and p.tags and p.values == ("weapon",)
    )
    if not carried and clause.verb.modal == "fa" and clause.antecedent and clause.antecedent.values == ("weapon",):
        carried = clause.antecedent
    need(clause.bearer in VEHICLES if carried else clause.bearer is Kind.WEAPON)
    clause.take("a_bordo in")
    clause.take("stat", "con", lambda p: p.only("its range"))
    clause.take("a_distanza")
    cut = clause.take("figure", "con -", lambda p: p.only("amount minus attack range") and "minus" in p)
    figures = {"factor": factor_of(cut) or "attack", "amount": cut.number("amount")} if cut else {}
    clause.then("ready", target="cargo" if carried else "self", **figures)


def fires_twice(clause: Clause) -> None:
    need(clause.does("spara attacca colpisce") and clause.bearer is Kind.WEAPON and clause.subject is None)
    need(clause.take("twice"))
    clause.take("ogni_turno")
    clause.then("twice")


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
    else:
        zones = need(clause.take("place", "- a in", lambda p: p.only("count every next_door") and p.plural))
        sides = ("around",) if "next_door" in zones and not zones.number("count") else need(bearings(zones))
        need(all("-" not in side for side in sides))
    size = need(is_further and clause.take("figure", "- con a", lambda p: p.only("amount percent attack exact")))
    clause.take("stat", "di", lambda p: p.only("its attack"))
    clause.then("splash", values=sides, amount=size.number("amount"), percent=size.number("percent"))
