"""One effect and its conditions in their final form, if the engine can judge them in time."""

from dataclasses import replace
from itertools import chain, combinations

from pbem.reader.abilities.clauses.clause import need
from pbem.reader.abilities.clauses.logic import without_implied
from pbem.reader.abilities.clauses.parties import ANY_TROOP
from pbem.reader.abilities.conditions import denied
from pbem.reader.abilities.programs.marks import with_marks
from pbem.reader.abilities.programs.rule import Rule, has
from pbem.world.abilities import IN_THE_ACCOUNTS, NO_KINDS, Condition, ConditionKind, Effect
from pbem.world.units import FIGHTERS, STRUCTURES, VEHICLES, Kind

# Known only once a battle is over, so too late for what decides it.
_OUTCOMES = {"won", "lost", "conquered", "overrun", "destroyed", "margin", "killed"}
_IN_BATTLE = _OUTCOMES | {"defending", "fighting", "attacked_from", "many_sides", "outnumbered", "outnumbering"}
_IN_BATTLE |= {"enemy", "only_enemy", "enemy_stronger", "enemy_total", "enemy_factor_above", "enemy_factor_below"}
_BEFORE_THE_SUMS = (
    "bonus",
    "weakness",
    "malus",
    "pierce",
    "ambush",
    "mishap",
    "support",
    "summon",
    "win_ties",
    "jam",
    "mimic",
    "flee",
    "repel",
    "reflect",
    "delay",
    "ward",
    "lurk",
)
_BEFORE_THE_BATTLES = (
    "intercept",
    "toll",
    "elude",
    "shuttle",
    "rush",
    "bar",
    "halt",
    "raid",
    "seize",
    "bomb",
    "abduct",
    "secret",
    "cheap_loan",
)
_ON_MEETING = ("plunder", "pin", "ground", "blight", "disrupt", "sap", "mute", "shut", "raid", "seize", "rout")
_PROTECTIONS = ("immune", "survive")
_AWAY = frozenset({"near", "in_range", "passing"})
_OF_AN_ATTACK = ("attacking", "attacks_from", "firing", "fired_from", "opponent", "revenge", "betrayed")
_STILL = Condition("moved", negated=True)
_OVER_THE_SEA = ("passes", ("sea",))
_ON_ITS_LOSS = (
    "strike",
    "spawn",
    "income",
    "plunder",
    "pin",
    "sap",
    "erode",
    "rout",
    "no_reward",
    "blight",
    "disrupt",
    "scorch",
    "lost_first",
    "lost_last",
    *_PROTECTIONS,
)


def settled(rule: Rule, bearer: Kind) -> tuple[Effect, list[Condition]]:
    if rule.marks.pop("inverted", False):
        if not any({*c.values} & {*rule.marks.get("except", ())} for c in rule.conditions):
            rule.marks.pop("except", None)  # "solo dalle armi, non dalle truppe" says it twice
        is_halved = rule.conditions == [Condition("every", number=2)]  # every other turn is its own opposite
        rule.conditions = (
            rule.conditions
            if is_halved
            else denied([c for c in rule.conditions if c != Condition("defending")] or rule.conditions)
        )
    effect, conditions = with_marks(rule, bearer)
    need(not (has(conditions, "passes") and any(c.kind == "alongside" for c in conditions)))  # it is of a zone passed
    is_unaccompanied = any(c.kind == "alongside" and c.negated for c in conditions)
    need(not (is_unaccompanied and (has(conditions, "only_enemy") or effect.kind == "cross")))  # of the foe, the goal
    need(not (effect.factor == "range" and Condition("attacking", negated=True) in conditions))  # it was in the past
    are_ships = (
        effect.values and {*effect.values} <= {"sea_vehicle", "submarine", "surface"} and bearer is Kind.SEA_VEHICLE
    )
    others = [condition for condition in conditions if condition != Condition("attacking")]
    if effect.kind == "strike" and are_ships and all(c.is_ration for c in others):  # no battle is fought at sea
        conditions = [*others, Condition("meets", effect.values)]
    if has(conditions, "meets") and effect.kind in ("strike", "capture"):
        effect = _on_meeting(effect, conditions)
    if has(conditions, "attacking", "attacks_from"):
        need(bearer is not Kind.DEFENSE and not has(conditions, "defending", "attacked_from"))
    if has(conditions, "meets") and effect.kind in _ON_MEETING:  # "il proprietario" is no defender there
        conditions = [condition for condition in conditions if condition != Condition("attacking")]
    effect = _fitted(effect, conditions, bearer)
    if effect.kind in (*IN_THE_ACCOUNTS, *_PROTECTIONS) and has(conditions, "starts_from", "target_has"):
        conditions.append(Condition("moved"))  # one that stays in port neither leaves nor arrives
    if "whole_turn" in rule.marks and not (has(conditions, "rested") or _STILL in conditions):
        conditions += _from_the_start(conditions)
    # "Si muove una seconda volta" may take it past the zone that the text names.
    need(not ((effect.factor, effect.percent) == ("move", 100) and has(conditions, "target_has")))
    if effect.kind == "support":  # it is asked in another zone's battle, so the effect tells of its own
        at_peace = Condition("defending", negated=True)
        effect = replace(effect, values=(*effect.values, *["anyhow"] * (at_peace not in conditions)))
        conditions = [c for c in conditions if c != at_peace]
    is_firing = bearer is Kind.WEAPON and not has(conditions, "defending")
    is_still = _STILL in conditions  # a vehicle invades only by moving
    need(not (is_still and bearer in VEHICLES and has(conditions, "attacking")))
    conditions = _tidied(conditions, effect)
    if effect.kind == "spawn" and any(condition.is_idleness for condition in conditions):  # "se due restano fermi"
        pairs = (c for c in conditions if (c.kind, c.values, c.negated) == ("alongside", ("namesake",), False))
        idle_too = {pair: replace(pair, values=("namesake", "as_idle")) for pair in pairs}
        conditions = [idle_too.get(condition, condition) for condition in conditions]
    is_of_battles = "of_losses" in rule.marks or any(c.kind in (*_IN_BATTLE, *_OF_AN_ATTACK) for c in conditions)
    if effect == Effect("immune") and not is_of_battles:
        effect = replace(effect, values=("anywhere",))
    need(bearer is not Kind.WEAPON or effect.kind in ("walk", "follow") or not has(conditions, "route"))
    need(_can_know(conditions, effect) and (is_firing or not has(conditions, "distance")))
    need(not any(replace(c, negated=not c.negated) in conditions for c in conditions))
    exclusive = ("terrain", "target_terrain", "turn", "die", *("enemy", "attacked_from") * (effect.kind == "immune"))
    named = [c for c in conditions if c.kind in exclusive and c.values and not c.negated]
    need(all(one.kind != other.kind or {*one.values} & {*other.values} for one, other in combinations(named, 2)))
    return effect, conditions


def _from_the_start(conditions: list[Condition]) -> list[Condition]:
    """One that spends a turn at sea, or on a farm, began it there too."""
    places = (c for c in conditions if c.kind == "terrain" or (c.kind == "alongside" and {*c.values} <= STRUCTURES))
    starts = [Condition("starts_from", c.values) for c in places if c.values and not c.negated]
    return starts or [_STILL] * any(c.kind in ("meets", "near", "alongside") for c in conditions)


def _on_meeting(effect: Effect, conditions: list[Condition]) -> Effect:
    """What is destroyed or captured with no battle."""
    (met, *others) = [c for c in conditions if c.kind == "meets"]
    kinds = {*met.values} - NO_KINDS
    need(
        ("cargo" in effect.values or all({*other.values} - NO_KINDS == kinds for other in others))
        and {"no_stronger", "no_dearer"}.isdisjoint(effect.values)
    )
    if effect.kind == "strike":
        return replace(need((effect.count or STRUCTURES.issuperset(need(effect.values))) and effect), kind="raid")
    need(
        {"empty", "unmanned"} & {*met.values}
        or "cargo" in effect.values
        or (kinds and kinds <= FIGHTERS and ("passing" not in met.values or "unguarded" in met.values))
    )
    return replace(effect, kind="seize")


def _fitted(effect: Effect, conditions: list[Condition], bearer: Kind) -> Effect:
    """The effect as its conditions colour it."""
    if effect.kind == "mimic" and not effect.values:  # "contro una truppa speciale, ne copiano l'abilità"
        met = (c.values for c in conditions if c.kind == "enemy" and (c.number > 1 or not c.negated))
        effect = replace(effect, values=next(met, ()))
    # "Se ce n'è più di una scelgo io" does not ask for two.
    need(effect.pick != "choice" or not any(c.kind == "enemy" and not c.values and c.number == 2 for c in conditions))
    if effect.kind == "shuttle" and has(conditions, "lost"):
        effect = Effect("survive", values=("retreat",))
    if "fire" in effect.values or effect.kind == "reflect":  # "contro le truppe non ha effetto" goes without saying
        conditions[:] = [c for c in conditions if not (c.kind == "enemy" and c.negated and c.values == ANY_TROOP)]
    if effect.kind in _PROTECTIONS:
        need(not has(conditions, "can_return"))
        # "Mentre sorvola il mare" is where it is struck, and not a way that it has come.
        conditions[:] = [replace(c, kind="terrain") if (c.kind, c.values) == _OVER_THE_SEA else c for c in conditions]
        beaten = has(conditions, "lost", "overrun")
        if "retreat" not in effect.values:
            return replace(effect, kind="survive" if beaten else "immune")
        if not (beaten or has(conditions, "destroyed")):  # a way to refuse battle
            need(has(conditions, "defending", "attacked_from"))
            return Effect(
                need(replace(effect, pick="") == Effect("survive", values=("retreat",)) and "flee"), pick=effect.pick
            )
        if has(conditions, "attacking") and not effect.origins:  # a beaten invader goes back anyway
            return replace(
                effect,
                values=tuple(value for value in effect.values if value != "retreat" or "to_capital" in effect.values),
            )
    if (
        effect.kind in ("bonus", "weakness")
        and effect.factor == "attack"
        and has(conditions, "defending", "attacked_from", "fired_from")
    ):
        return replace(effect, factor="defense")
    if effect.kind == "bonus" and effect.target == "side":
        need(bearer is not Kind.SEA_VEHICLE or not has(conditions, "near"))  # it is meant for there
        need(
            not has(conditions, "laden") or bearer not in VEHICLES or any(c.negated for c in conditions)
        )  # it may be meant for the cargo
    if (
        effect.kind == "strike"
        and has(conditions, "overrun")
        and effect.values
        and STRUCTURES.issuperset(effect.values)
    ):
        return replace(effect, kind="scorch")  # a beaten defender finds only its own there
    if effect.kind == "blight" and has(conditions, "overrun"):
        return replace(effect, values=(*effect.values, "ceded"))
    if effect.kind == "intercept":  # "se un veicolo entra nella zona" says again whom it strikes
        conditions[:] = [
            c
            for c in conditions
            if c.negated or (c.kind, c.values) not in (("defending", ()), ("enemy", effect.values))
        ]
    if effect.kind == "drop" and has(conditions, "can_return"):  # "e prosegue col movimento che resta"
        conditions.remove(Condition("can_return"))
    need(effect.kind in ("shuttle", "income") or not has(conditions, "can_return"))
    bearings = (c.values for c in conditions if c.kind in ("attacked_from", "attacks_from"))
    need("island" not in chain(effect.values, effect.origins, *bearings))
    need(effect.kind == "teleport" or Condition("route", ("paved",)) not in conditions)
    if effect.kind == "shuttle":
        need(has(conditions, "laden"))
        conditions[:] = [c for c in conditions if c.kind != "laden"]
    overflown = [c for c in conditions if c.kind == "passes" or (c.kind == "meets" and "passing" in c.values)]
    if effect.kind == "malus" and overflown and bearer is Kind.AIR_VEHICLE:  # it tells in others' battles
        need(all(c.kind == "meets" or {*c.values} <= {"enemy_land", "over"} for c in overflown))
        over = ["over"] * any("over" in c.values for c in overflown)
        conditions[:] = [c for c in conditions if c not in (*overflown, Condition("attacking"))]
        return replace(effect, values=(*effect.values, "passing", *over))
    if any(c.kind == "meets" and "passing" in c.values for c in conditions):
        need(effect.kind in (*_ON_MEETING, "income", "abduct"))
    need(
        effect.kind not in ("ambush", "malus", "jam")
        or not any(c.kind == "meets" and _AWAY & {*c.values} for c in conditions)
    )
    need(effect.kind != "capture" or not (effect.limit or "laden" in effect.values))
    need(effect.kind != "lurk" or not any("unloading" in c.values and not c.negated for c in conditions))
    need(
        effect.kind != "blight" or Condition("enemy", ("capital",), negated=True) not in conditions
    )  # it is of a city met
    need(not (effect.factor == "range" and effect.target == "self" and bearer in VEHICLES))  # it is meant for the cargo
    return effect


def _tidied(conditions: list[Condition], effect: Effect) -> list[Condition]:
    """Without those that go without saying."""
    idle: set[ConditionKind] = set()
    if (effect.kind in (*_PROTECTIONS, "lost_last") and effect.target == "self") or effect.kind == "lost_first":
        idle |= {"destroyed"}  # "invece di essere distrutta" is when a protection acts
    if effect.kind == "survive":
        idle |= {"fighting"}
        idle |= {"lost"}
    if effect.target == "cargo":
        conditions = [c for c in conditions if c != Condition("laden", ("unloading",))]
        idle |= {"carried"}  # "quando sbarcano" is said of the cargo
    if effect.acts_on_the_way or effect.kind == "shuttle":
        idle |= {"moved"}
    if (effect.kind in ("bonus", "weakness") and effect.factor == "defense") or effect.kind in (
        "support",
        "summon",
        "scorch",
        "repel",
        "reflect",
        "flee",
        "delay",
        "hold",
    ):
        idle |= {"defending"}
    if effect.kind == "bonus" and "passing" in effect.values:
        idle |= {"attacking"}
    if effect.kind == "cheap_loan":
        idle |= {"in_debt"}
    if effect.kind == "push_on":
        conditions = [c for c in conditions if c.kind != "conquered"]
    if effect.kind in ("round_down", "push_on"):
        idle |= {"lost", "attacking", "fighting"}
    if effect.kind in ("pierce", "splash", "lurk", "split", "backfire"):
        idle |= {"attacking"}
    if effect.kind in ("more_land", "scorch"):
        idle |= {"conquered", "overrun", "won", "attacking", "destroyed"}
    # Immunity needs the whole threat to be of the kind named. That a target holds a city is no such thing.
    any_one = int(has(conditions, "attacking") and effect.kind == "immune")
    plain = [
        replace(c, number=any_one * (c.kind == "enemy" and "fire" not in c.values))
        if c.kind in ("enemy", "alongside", "owns") and c.number <= 1
        else c
        for c in conditions
    ]
    if any(
        (c.kind, bool(c.values)) in (("every", False), ("times", True), ("paid", True)) for c in conditions
    ):  # "il primo colpo... si ricarica in 3 turni"
        plain = [c for c in plain if c != Condition("times", number=1)]
    if Condition("alone", ("side",)) in conditions:
        idle |= {"alone"}
    kept = set(without_implied(plain)) - {Condition(kind) for kind in idle}
    return sorted(kept, key=lambda c: (c.is_ration, repr(c)))


def _can_know(conditions: list[Condition], effect: Effect) -> bool:
    """Whether the conditions can be judged at the moment when the effect must act."""
    kinds = {"killed" if c.kind == "bereaved" and not c.number else c.kind for c in conditions}
    if effect.kind == "cross" and "near" in kinds:
        return False  # it is said of where the unit goes
    if effect.acts_on_the_way:
        if "passes" in kinds and effect.factor != "move" and effect.kind not in ("cross", "walk"):
            return False
        is_a_shot = effect.factor == "range" or effect.kind in (
            "twice",
            "splash",
            "split",
        )  # its target is seen as the turn began
        return kinds.isdisjoint({*_IN_BATTLE, "meets"} - ({"enemy"} if is_a_shot else set()))
    if effect.kind in _BEFORE_THE_BATTLES or ("meets" in kinds and effect.kind in _ON_MEETING):
        return kinds.isdisjoint(_IN_BATTLE)
    if effect.kind in _BEFORE_THE_SUMS:
        return kinds.isdisjoint(_OUTCOMES)
    if "killed" in kinds and effect.kind in (*_PROTECTIONS, "strike", "more_land", "lost_first", "lost_last"):
        return False
    return "destroyed" not in kinds or effect.kind in _ON_ITS_LOSS
