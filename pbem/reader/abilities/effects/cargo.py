"""Effects that move what is carried otherwise than a vehicle does."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import TROOPS, are_craft, friends
from pbem.world.units import VEHICLES, Kind


def drop(clause: Clause) -> None:
    """Cargo lands on the way or next door, or moves on by itself."""
    if clause.does("muove fa") and clause.verb.modal == "puo" and clause.take("gia anche"):
        cargo = need(clause.take_subject("units", lambda p: "aboard" in p))
        need(clause.verb.key == "muove" or clause.take("stat", "-", lambda p: p.only("its move")))
        figures = friends(clause, cargo)
        return clause.then("drop", **{**figures, "values": (*figures["values"], "fresh")})
    need(clause.does("sbarca" if clause.bearer in VEHICLES else "sbarca arriva", passive=None))
    need(clause.verb.modal == "puo")
    clause.take("anche")
    next_door = clause.take("place", "in", lambda p: "next_door" in p and p.bare("next_door count every"))
    on_the_way = clause.take("lungo_la_rotta") or clause.find("units", "- da", lambda p: "overflown" in p)
    where = "near" if next_door else need(on_the_way and "passing")
    if clause.bearer in VEHICLES:
        load = need(clause.take("units", "-", lambda p: p.only("count aboard its every both overflown")))
        clause.take("unaided")
        return clause.then("drop", target="cargo", values=(*load.values, where), count=load.number("count"))
    if craft := clause.take("units", "da", are_craft):
        clause.when("carried", craft.values)
    need(clause.subject is None)
    return clause.then("drop", values=(where,))


def follow(clause: Clause) -> None:
    """As in "una truppa può portarla con sé senza veicolo"."""
    need(clause.bearer in (Kind.WEAPON, Kind.DEFENSE))
    need(clause.verb.modal == "puo" or clause.does("segue") or clause.find("units", "senza", are_craft))
    if clause.does("trasporta trascina") and clause.verb.has_object:
        escort = clause.take_subject("units") or need(clause.antecedent)
    elif clause.does("segue") or (clause.does("muove") and clause.find("con_lui")):
        escort = clause.take("units") or need(clause.antecedent)
    else:
        escort = need(clause.does("trasporta muove", passive=True) and clause.take("units", "da"))
    need(
        escort.values
        and TROOPS.issuperset(escort.values)
        and escort.only("count own here departing every move exactly")
    )
    need(escort.number("exactly") < 2 and ("move" in escort) == ("exactly" in escort))  # any that moves has 1
    clause.take("con_lui")
    clause.take("units", "senza", are_craft)
    clause.mark("escorted")
    clause.then("follow", values=escort.values)
