"""Clauses that say what happens: every reading that one may have, in the order in which they are tried."""

from pbem.reader.abilities.clauses.circumstances import read_the_rest
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.conditions import Reading
from pbem.reader.abilities.effects import (
    blows,
    cargo,
    escapes,
    figures,
    fire,
    hindrances,
    money,
    new_units,
    obstacles,
    protection,
    remarks,
    stealth,
    travel,
    voiding,
)
from pbem.reader.abilities.effects.remarks import WITH_ITS_CARGO
from pbem.world.abilities import NEW_UNITS

# A place after their verb is where something goes, and so is no condition.
_WITH_A_GOAL = (*NEW_UNITS, "teleport", "shuttle", "rush", "rout")


def as_effect(clause: Clause, reading: Reading) -> None:
    need(clause.verb.tense != "without" or reading is remarks.unaided)
    need(not clause.verb.perfect or reading is blows.win_ties)
    if clause.verb.tense == "infinitive" and clause.take("per"):
        clause.mark("bought")
    if clause.verb.tense == "infinitive" and clause.find("odds"):
        clause.take("di")
    reading(clause)
    if any(effect.kind in WITH_ITS_CARGO for effect in clause.said.effects):
        clause.take("units", "con insieme", remarks.is_all_its_cargo)
    if any(effect.kind in _WITH_A_GOAL or "retreat" in effect.values for effect in clause.said.effects):
        need(not any(p.prep in ("in", "a", "verso") and p.head in ("place", "units") for p in clause.after_the_verb))
    if any(effect.kind == "spawn" for effect in clause.said.effects):  # "nella zona in cui atterra" is no attack
        need(not clause.find("place", "in", lambda p: "there" in p))
    read_the_rest(clause, ornaments=True)
    if clause.verb.modal == "puo" and not clause.verb.negated and clause.said.effects:
        clause.mark("may")


EFFECTS: tuple[Reading, ...] = (
    stealth.secret,
    stealth.abduct,
    stealth.release,
    fire.snipe,
    blows.push_on,
    figures.wear,
    money.cheap_building,
    money.cheap_loan,
    travel.compact,
    cargo.drop,
    cargo.follow,
    fire.splash,
    fire.split,
    fire.backfire,
    fire.bomb,
    obstacles.delay,
    obstacles.no_passage,
    obstacles.forced_stop,
    obstacles.hold,
    obstacles.lurk,
    obstacles.no_reward,
    obstacles.keep,
    protection.ward,
    money.paid_by_others,
    money.upkeep,
    money.stolen_yield,
    money.yields,
    money.discount,
    figures.support,
    figures.summon,
    figures.change_of_figure,
    figures.ceiling,
    voiding.ignored_points,
    protection.order_of_losses,
    voiding.closed_zone,
    protection.protection,
    protection.fewer_losses,
    protection.rounding_down,
    travel.teleport,
    travel.rush,
    travel.shuttle,
    escapes.rout,
    escapes.retreat,
    voiding.riposte,
    voiding.reflection,
    voiding.voiding,
    voiding.misses,
    blows.scorch,
    blows.strike,
    blows.mishap,
    blows.self_destruction,
    hindrances.hindrance,
    blows.win_ties,
    blows.more_land,
    fire.fires_twice,
    fire.fires_from_aboard,
    protection.elusion,
    voiding.mimicry,
    hindrances.disruption,
    hindrances.grounding,
    hindrances.shutting,
    blows.hint,
    money.toll,
    money.plunder,
    money.income,
    money.price,
    new_units.new_units,
    new_units.rebirth,
    new_units.capture,
    travel.crossing,
    travel.no_yard,
    remarks.unaided,
    remarks.as_usual,
    remarks.only_these_count,
    remarks.applies,
    remarks.spares,
    remarks.does_not_apply,
    remarks.not_itself,
    remarks.with_its_cargo,
    remarks.goes_on,
    remarks.without_the_ability,
    remarks.no_more_than_that,
    remarks.must_end,
    remarks.so_many_at_most,
    remarks.usual_against_others,
    hindrances.foreshadowing,
)
