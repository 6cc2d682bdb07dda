"""Effects that hide a unit from the other players, or take one of theirs off the map for a while."""

from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import AT_HAND, victims
from pbem.world.units import VEHICLES


def secret(clause: Clause) -> None:
    """Its many wordings are gathered into one word by the paraphrases."""
    hidden = need(clause.does("-") and clause.take("occulto carico_occulto"))
    need(hidden.head == "occulto" or clause.bearer in VEHICLES)
    clause.then("secret", target="self" if hidden.head == "occulto" else "cargo")


def abduct(clause: Clause) -> None:
    """As in "rapisce una truppa da una zona che sorvola". What follows must say when it comes back."""
    need(clause.does("rapisce") and clause.subject is None)
    prey = need(clause.take("units", "-", lambda p: p.tags.keys() & AT_HAND.keys()))
    aim = victims(clause, prey, "weakest strongest unguarded")
    if clause.take("da_solo"):
        met = clause.said.conditions.pop()
        clause.when(need(met.kind == "meets" and met.kind), [*met.values, "unguarded"])
    clause.then("abduct", count=need(aim["count"]), values=need(aim["values"]), pick=aim["pick"])


def release(clause: Clause) -> None:
    need(clause.does("-") and clause.take("rilascio"))
    clause.mark("released_after", need(clause.take("span")).number("number"))
