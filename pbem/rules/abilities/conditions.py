"""Whether the conditions of an ability hold."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from pbem.rules.abilities.history import HISTORY
from pbem.rules.abilities.places import (
    are_opposite,
    cargo_of,
    comes_from,
    follows,
    heads,
    is_in_region,
    is_place,
    is_wanted,
    met_by,
    origin_of,
    passes,
    rows_from_edge,
    steps_taken,
)
from pbem.rules.abilities.scene import Scene
from pbem.rules.abilities.trial import Trial, is_of, numbers
from pbem.rules.forces import Stack, head_count, name_key
from pbem.rules.paths import distance, neighbours
from pbem.rules.strength import attack_of, defense_of
from pbem.world.abilities import Ability, Condition, ConditionKind
from pbem.world.board import WATER
from pbem.world.events import Drawn
from pbem.world.orders import Fire, Move
from pbem.world.units import STRUCTURES, VEHICLES

_ANY_LAND = ("whole", "part")


def all_hold(trial: Trial, conditions: Sequence[Condition]) -> bool:
    # The draw comes last, so that none is made for nothing.
    return all(_holds(trial, condition) for condition in sorted(conditions, key=lambda c: c.kind in ("chance", "die")))


def _is_at_distance(trial: Trial, condition: Condition) -> bool:
    steps, reach = distance(trial.turn, trial.zone, trial.scene.zone), trial.stack.unit.range
    return steps > reach if "beyond" in condition.values else steps == (condition.number or reach or -1)


def _holds(trial: Trial, condition: Condition) -> bool:
    if condition.kind == "destroyed" and condition.negated and trial.stack in trial.scene.doomed:
        return trial.scene.doomed[trial.stack] < trial.stack.unit.count  # one left standing is enough
    if condition.kind not in _ABOUT_ENEMIES:
        return _TESTS[condition.kind](trial, condition) != condition.negated
    if condition.kind in ("attacked_from", "fired_from") and trial.scene.role != "defend":
        return False
    test, enemies = _ABOUT_ENEMIES[condition.kind], trial.scene.enemies
    if (trial.wholly or "only" in condition.values) and not (condition.kind == "enemy" and condition.number):
        threats = [enemy for enemy in enemies if condition.kind == "attacked_from" or _threatens(trial, enemy)]
        return bool(threats) and all(test(trial, condition, enemy) != condition.negated for enemy in threats)
    found = head_count(enemy for enemy in enemies if test(trial, condition, enemy))
    least = max(1, condition.number) if condition.kind == "enemy" else 1
    return bool(trial.scene.opponents) and (found >= least) != condition.negated


def _threatens(trial: Trial, enemy: Stack) -> bool:
    return (attack_of(enemy.unit) if trial.scene.role == "defend" else defense_of(enemy.unit, trial.turn.ruleset)) > 0


def _attacking(trial: Trial) -> bool:
    scene = trial.scene
    if scene.role in ("move", "fire", "meet"):
        return (scene.role == "meet" and trial.stack.attacked) or bool(
            trial.turn.hostile_holders(scene.zone, trial.owner)
        )
    return scene.role == "attack"


def _is_at_war(trial: Trial) -> bool:
    """By the orders given: a battle that has not been fought yet counts too."""
    orders = trial.turn.orders.get(trial.owner, ())
    goals = [
        order.to if isinstance(order, Move) else order.target for order in orders if isinstance(order, Move | Fire)
    ]
    others = (
        p for name, p in trial.turn.start.players.items() if name not in (trial.owner, *trial.turn.allies[trial.owner])
    )
    return any(goal in player.zones for player in others for goal in goals)


def _is_beset(trial: Trial) -> bool:
    friends = {trial.owner, *trial.turn.allies[trial.owner]}
    held = trial.turn.start.players[trial.owner].zones
    return any(assaults.keys() - friends for zone, assaults in trial.turn.assaults.items() if zone in held)


def _moves(trial: Trial, condition: Condition) -> bool:
    """In a Production nobody has moved yet, so there the orders given tell."""
    if trial.scene.role != "build":
        return steps_taken(trial) >= max(1, condition.number)
    orders = (order for order in trial.turn.orders.get(trial.owner, ()) if isinstance(order, Move))
    moves = [move for move in orders if move.origin in (None, trial.zone)]
    names = [move.unit for move in moves] + [load.unit for move in moves for load in move.cargo]
    return name_key(trial.stack.unit.name) in map(name_key, names)


def _is_insolvent(trial: Trial, condition: Condition) -> bool:
    due = condition.number * (numbers(trial.scene.enemies) if condition.values else 1)
    return any(trial.turn.players[name].money < due for name in trial.opponents)


def _company(trial: Trial, test: Callable[[Stack], bool]) -> int:
    """How many of its owner's other pieces in its zone pass the test."""
    here = trial.turn.forces.at(trial.zone, trial.owner)
    itself = trial.stack.source or trial.stack
    return head_count(filter(test, here)) - (itself in here and test(itself))


def _alongside(trial: Trial, condition: Condition) -> bool:
    def wanted(stack: Stack) -> bool:
        is_as_idle = "as_idle" not in condition.values or _is_as_idle(trial, stack)
        return is_as_idle and is_wanted(trial, stack, condition.values)

    turn, found = trial.turn, _company(trial, wanted)
    allied = [s for s in turn.forces.by_zone[trial.zone] if s.unit.owner in turn.allies[trial.owner]]
    if "anyone" in condition.values:
        found += head_count(s for s in turn.forces.by_zone[trial.zone] if s.unit.owner != trial.owner and wanted(s))
    elif "ally" in condition.values:
        found += head_count(allied)
    elif "friendly" in condition.values:
        found += head_count(filter(wanted, allied))
    return found >= max(1, condition.number)


def _is_as_idle(trial: Trial, other: Stack) -> bool:
    """Whether a companion too has stood still, or kept out of battle, as the unit must have."""
    asked = trial.ability.program.conditions if trial.ability.program else ()
    scene = other.last_battle or Scene("rest", other.unit.zone)
    theirs = Trial(trial.turn, scene, other, other.unit.ability or Ability(""))
    return all(_holds(theirs, condition) for condition in asked if condition.is_idleness)


def _alongside_name(trial: Trial, condition: Condition) -> bool:
    names = set(map(name_key, condition.values))
    return _company(trial, lambda stack: name_key(stack.unit.name) in names) > 0


def _is_outnumbered(trial: Trial, condition: Condition) -> bool:
    friends, enemies = numbers(trial.scene.friends), numbers(trial.scene.enemies)
    return enemies > friends and enemies >= friends * condition.number


def _near(trial: Trial, condition: Condition) -> bool:
    centre = trial.scene.zone if "goal" in condition.values else trial.zone
    on_it = trial.turn.board.terrain(centre) in condition.values
    return on_it or any(is_place(trial, zone, condition.values) for zone in neighbours(trial.turn, centre))


def _alone(trial: Trial, condition: Condition) -> bool:
    if "side" in condition.values:
        return numbers(trial.scene.friends) == 1 and bool(trial.scene.opponents)
    return not _company(trial, lambda stack: stack.unit.kind not in STRUCTURES)


def _many_sides(trial: Trial, condition: Condition) -> bool:
    scene, turn = trial.scene, trial.turn
    invaders = {name for name in turn.assaults.get(scene.zone, ()) if turn.hostile_holders(scene.zone, name)}
    if "players" in condition.values:
        return len(invaders) > 1
    if "ally" in condition.values:
        return not invaders.isdisjoint(turn.allies[trial.owner])
    attackers = scene.enemies if scene.role == "defend" else scene.friends
    if condition.values:
        attackers = [stack for stack in attackers if stack is trial.stack or is_wanted(trial, stack, condition.values)]
    origins = {origin for stack in attackers if (origin := origin_of(stack, scene.zone))}
    if "opposite" in condition.values:
        ends = origins if scene.role == "defend" else origins & {origin_of(trial.stack, scene.zone)}
        if not any(are_opposite(turn, one, other, scene.zone) for one in ends for other in origins):
            return False
    return len(origins) >= max(2, condition.number)


def _only_enemy(trial: Trial, condition: Condition) -> bool:
    enemies, kinds = trial.scene.enemies, condition.values
    if "troops" in kinds and not any(is_of(enemy, kinds, or_brought_by=True) for enemy in enemies):
        return False
    kinds = tuple(kind for kind in kinds if kind != "troops")  # their vehicles are there too
    return {is_of(enemy, kinds, or_brought_by=True) for enemy in enemies} == {True}


def _is_carried(trial: Trial, condition: Condition) -> bool:
    """In this turn; or it has been aboard a ship since an earlier one."""
    stack, turn = trial.stack, trial.turn
    here = turn.forces.at(trial.zone, trial.owner) if stack.is_cargo else []
    ships = [ship for ship in here if ship.unit.kind in VEHICLES and stack in cargo_of(turn, ship)]
    return any(
        vehicle and is_of(vehicle, condition.values) for vehicle in (*trial.scene.carriers, stack.carrier, *ships)
    )


def _laden(trial: Trial, condition: Condition) -> bool:
    stack = trial.stack
    aboard = cargo_of(trial.turn, stack)
    cargo = [*aboard, *trial.scene.friends] if trial.scene.role == "move" else aboard
    if "full" in condition.values:
        places = sum(trial.turn.ruleset.units[other.unit.kind].places * other.unit.count for other in set(cargo))
        return places >= max(1, stack.unit.transport * stack.unit.count)
    if "unloading" in condition.values and trial.turn.board.terrain(trial.scene.zone) in WATER:
        return False
    suited = [is_of(other, condition.values) for other in cargo]
    return any(suited) and ("only" not in condition.values or all(suited))


def _can_pay(trial: Trial, condition: Condition) -> bool:
    has_paid = trial.ability.last_used == trial.turn.number or (bool(condition.values) and not trial.ability.uses)
    return has_paid or trial.turn.players[trial.owner].money >= condition.number * trial.stack.unit.count


def _is_stronger(trial: Trial, condition: Condition) -> bool:
    scene = trial.scene
    return scene.enemy_total > scene.total and scene.enemy_total >= scene.total * condition.number


def _owns(trial: Trial, condition: Condition) -> bool:
    owned = trial.turn.forces.owned_by(trial.owner)
    return head_count(stack for stack in owned if is_of(stack, condition.values)) >= max(1, condition.number)


def _draw(trial: Trial) -> int:
    """One draw for all the namesakes in a zone, in a turn."""
    turn, drawn = trial.turn, Drawn("chance", trial.scene.zone, (trial.owner,))
    if drawn not in turn.chances_drawn:
        turn.chances_drawn.add(drawn)
        turn.events.append(drawn)
    return turn.lot("chance", trial.scene.zone, trial.owner, trial.stack.unit.name)


def _sizes(trial: Trial, condition: Condition) -> list[tuple[int, int]]:
    """Of each opponent, and of the unit's owner."""
    players, measure = trial.turn.players, attrgetter("money" if "money" in condition.values else "land")
    return [(measure(players[name]), measure(players[trial.owner])) for name in trial.opponents]


def _is_larger(trial: Trial, condition: Condition) -> bool:
    return any(theirs > own and theirs >= own * max(1, condition.number) for theirs, own in _sizes(trial, condition))


def _factor(trial: Trial, condition: Condition, enemy: Stack) -> int | None:
    """None where the enemy is of another kind, or has no such factor."""
    unit, rule = enemy.unit, trial.turn.ruleset.units[enemy.unit.kind]
    if not is_of(enemy, condition.values):
        return None
    if condition.factor == "defense":
        return defense_of(unit, trial.turn.ruleset)
    return getattr(unit, condition.factor) if condition.factor in rule.factors else None


def _is_the_turn(trial: Trial, condition: Condition) -> bool:
    number = trial.turn.number
    return number % condition.number == 0 if condition.number else ("even", "odd")[number % 2] in condition.values


_ABOUT_ENEMIES: dict[ConditionKind, Callable[[Trial, Condition, Stack], bool]] = {
    "attacked_from": lambda t, c, enemy: comes_from(t.turn, enemy, t.scene.zone, c.values),
    "fired_from": lambda t, c, enemy: distance(t.turn, enemy.unit.zone, t.scene.zone) == c.number,
    "enemy": lambda t, c, enemy: is_of(enemy, c.values, or_brought_by=t.wholly or "troops" in c.values),
    "enemy_factor_above": lambda t, c, enemy: (_factor(t, c, enemy) or 0) >= c.number,
    "enemy_factor_below": lambda t, c, enemy: _factor(t, c, enemy) in range(c.number + 1),
}
_TESTS: dict[ConditionKind, Callable[[Trial, Condition], bool]] = {
    "attacking": lambda t, c: _is_at_war(t) if "state" in c.values else _attacking(t),
    "defending": lambda t, c: _is_beset(t) if "state" in c.values else t.scene.role == "defend",
    "fighting": lambda t, c: t.scene.role in ("attack", "defend"),
    "firing": lambda t, c: t.scene.role == "fire" or (t.scene.role == "attack" and t.zone != t.scene.zone),
    "attacks_from": lambda t, c: _attacking(t) and comes_from(t.turn, t.stack, t.scene.zone, c.values),
    "heading": lambda t, c: heads(t, c.values),
    "distance": _is_at_distance,
    "terrain": lambda t, c: is_place(t, t.zone, c.values),
    "target_terrain": lambda t, c: is_place(t, t.scene.zone, c.values),
    "target_has": lambda t, c: is_place(t, t.scene.zone, c.values),
    "starts_from": lambda t, c: is_place(t, t.stack.came_from or t.zone, c.values),
    "route": lambda t, c: follows(t, c.values),
    "passes": lambda t, c: passes(t, c.values),
    "zone": lambda t, c: t.zone in c.values,
    "region": lambda t, c: is_in_region(t, c.values),
    "rows": lambda t, c: rows_from_edge(t, c.values) <= c.number,
    "many_sides": _many_sides,
    "near": _near,
    "home": lambda t, c: is_place(t, t.zone, ["home"]),
    "enemy_land": lambda t, c: is_place(t, t.zone, ["enemy_land"]) and not is_place(t, t.zone, ["home"]),
    "allied_land": lambda t, c: not t.turn.allies[t.owner].isdisjoint(t.turn.holders.get(t.zone, ())),
    "shared_land": lambda t, c: len(t.turn.holders.get(t.zone, ())) > 1,
    "enemy_stronger": _is_stronger,
    "only_enemy": _only_enemy,
    "enemy_total": lambda t, c: t.scene.enemy_total >= c.number,
    "margin": lambda t, c: 0 < t.scene.margin <= c.number,
    "enemy_larger": _is_larger,
    "enemy_smaller": lambda t, c: any(theirs < own for theirs, own in _sizes(t, c)),
    "outnumbered": _is_outnumbered,
    "outnumbering": lambda t, c: t.scene.role != "move" and numbers(t.scene.friends) > numbers(t.scene.enemies),
    "opponent": lambda t, c: any(name in c.values for name in t.opponents),
    "alongside": _alongside,
    "alongside_name": _alongside_name,
    "alone": _alone,
    "carried": _is_carried,
    "laden": _laden,
    "moved": _moves,
    "can_return": lambda t, c: 2 * steps_taken(t) <= t.stack.unit.move,
    "in_debt": lambda t, c: any(t.turn.players[name].in_debt for name in (t.opponents if c.values else [t.owner])),
    "won": lambda t, c: t.scene.outcome == "won",
    "lost": lambda t, c: t.scene.outcome == "lost",
    "conquered": lambda t, c: t.scene.role == "attack" and t.scene.land in (c.values or _ANY_LAND),
    "overrun": lambda t, c: t.scene.role == "defend" and t.scene.land in (c.values or _ANY_LAND),
    "money_below": lambda t, c: t.turn.players[t.owner].money < c.number,
    "land_below": lambda t, c: len(t.turn.players[t.owner].zones) < c.number,
    "destroyed": lambda t, c: t.stack.destroyed,
    "turn": _is_the_turn,
    "early_game": lambda t, c: t.turn.number <= c.number,
    "chance": lambda t, c: _draw(t) % 100 < c.number,
    "die": lambda t, c: str(_draw(t) % 6 + 1) in c.values,
    "paid": _can_pay,
    "owns": _owns,
    "meets": lambda t, c: bool(met_by(t.turn, t.stack, c.values)),
    "killed": lambda t, c: any(is_of(stack, c.values) for stack in t.scene.slain),
    "insolvent": _is_insolvent,
    **HISTORY,
}
