"""How far an effect goes, where a word anywhere in the text settles it: one that the lexicon passes over as idle."""

import re
from dataclasses import replace

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.programs.rule import has
from pbem.reader.abilities.text.pieces import word_file
from pbem.world.abilities import NO_KINDS, Condition, Effect, Program

_NOT_TWICE_RUNNING = Condition("every", ("zone", "running"), 2)


def says(spelling: str, part: str) -> bool:
    """`part` names one of the lexicon's expressions."""
    return re.search(word_file()["parts"][part], spelling) is not None


def broadened(program: Program, spelling: str) -> Program:
    effects = tuple(_broadened(effect, program, spelling) for effect in program.effects)
    conditions = program.conditions
    if Condition("moved") in conditions and says(spelling, "divolta"):  # to leave and come back takes two turns anyway
        conditions = tuple(_NOT_TWICE_RUNNING if c == Condition("every", ("zone",), 2) else c for c in conditions)
    return replace(program, conditions=conditions, effects=effects)


def _broadened(effect: Effect, program: Program, spelling: str) -> Effect:
    conditions = [*program.conditions, *effect.when]
    if effect.kind == "spawn" and _is_an_heir(effect, conditions, spelling):
        return replace(effect, values=(*effect.values, "gifted"))
    if effect.kind == "ready" and effect.target == "self" and says(spelling, "danave"):
        return replace(effect, when=(*effect.when, Condition("carried", ("sea_vehicle",))))
    if effect.kind == "jam" and "anyone" not in effect.values and says(spelling, "tuttoilturno"):
        return replace(effect, kind="mute")
    if len(effect.values) > 1 and says(spelling, "quellastruttura"):
        named = tuple(value for c in conditions if not c.negated for value in c.values if value in effect.values)
        return replace(effect, values=need(named))
    need(not (effect.kind == "support" and "anyhow" in effect.values and says(spelling, "prestito")))
    return effect


def _is_an_heir(effect: Effect, conditions: list[Condition], spelling: str) -> bool:
    """A unit that is reborn, or an identical one, has the ability, unless its one use is spent by then."""
    is_alike = {*effect.values} <= {*NO_KINDS, "capital"} and not (effect.factors or effect.least)
    is_itself = has(conditions, "destroyed") or says(spelling, "identico")
    return is_alike and is_itself and Condition("times", number=1) not in conditions and not says(spelling, "spoglio")
