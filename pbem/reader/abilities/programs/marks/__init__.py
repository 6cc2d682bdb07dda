"""Marks bear on an effect from anywhere in its text: a limit, a price, a time. Each must find its use."""

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs.marks import checks, parties, sums, times, ways
from pbem.reader.abilities.programs.rule import Rule
from pbem.world.abilities import Condition, Effect
from pbem.world.units import Kind

# They say nothing that the reading lacks.
_SPENT = (
    "solo hint applies applies_not nobody owner_attacked same_ward after_use homeward unassailable allo_sbarco exact"
)
_SPENT += " named_role may gains until neighbour ripostes in_quel_caso at_a_time this_turn for_one_blow no_factor"
_SPENT += " in_quel_turno one_yard whole_turn of_losses"


def with_marks(rule: Rule, bearer: Kind) -> tuple[Effect, list[Condition]]:
    for step in (
        parties.sides,
        parties.reappearance,
        parties.exceptions,
        sums.price,
        times.duration,
        sums.charge,
        sums.repeats,
        sums.erosion,
        sums.cap,
        sums.growth,
        times.timing,
        sums.rounding,
        parties.choice,
        times.rations,
        parties.reach,
        parties.bounds,
        checks.remarks,
        ways.ways,
        ways.shores,
        checks.premises,
    ):
        step(rule, bearer)
    need(rule.marks.keys() <= set(_SPENT.split()))
    return rule.effect, rule.conditions
