"""A special ability as data: conditions that must all hold, and what then happens. See docs/abilities.md."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

Factor = Literal["attack", "move", "range", "transport", "defense"]

# Beside each, what its `values` (any one of them will do) and its `number` are.
ConditionKind = Literal[
    "attacking",  # the unit, or with "state" any of its owner's
    "defending",  # the same
    "fighting",
    "firing",
    "attacked_from",  # compass points, terrains, or "overland": by no ship or aircraft; with "only", the whole attack
    "attacks_from",  # the same
    "heading",  # compass points
    "distance",  # steps to the target, exactly; 0 is the weapon's whole range; or "beyond" that
    "terrain",  # terrains or "island", of the unit's own zone
    "target_terrain",  # terrains, of the zone attacked or moved to
    "starts_from",  # terrains, "home", or kinds of own unit, in the zone where it began the turn
    "route",  # the same, of every zone that it enters; or "straight"; or "paved": roads join its ends
    "passes",  # terrains, or "enemy_land", of any zone that it enters; with "over", not of the last
    "zone",  # zones
    # continents, "home" for its capital's, or the one of its "start"; with "goal", of the zone attacked or moved to
    "region",
    "rows",  # it is within `number` rows of the map's "north" or "south" edge
    "fired_from",  # `number` steps away, exactly
    "retaking",  # the zone attacked was once its owner's
    "same_target",  # it attacked that zone in the last turn too
    "just_taken",  # its owner took land in its zone in the last turn
    # the attack comes from several zones (`number` at least; of these kinds; on "opposite" sides) or "players"; or an
    # "ally" joins
    "many_sides",
    "target_has",  # "home", or kinds of own unit in the zone moved to
    "near",  # terrains, "enemy_land", "home", or kinds of own unit, next door; or next to its "goal"
    "home",
    "enemy_land",
    "allied_land",
    "shared_land",
    # kinds, "capital", "on_foot", "fire" for weapons firing from outside, or the "troops" that those vehicles bring; at
    # least `number` of them
    "enemy",
    "only_enemy",  # kinds: the enemy has no others there
    "enemy_factor_above",  # kinds, with `number` or more of `factor`
    "enemy_factor_below",  # the same; `number` or less
    "enemy_total",  # `number` or more, abilities aside
    "enemy_stronger",  # or at least `number` times as strong
    "margin",  # the sums differ by `number` at most
    "enemy_larger",  # its state has more land, or with "money" more of that; or at least `number` times as much
    "enemy_smaller",
    "outnumbered",  # or by at least `number` to one
    "outnumbering",
    "opponent",  # players
    # kinds, "capital", "namesake", "ally"; "friendly" for allies' too, or "anyone"; at least `number`; only those that
    # are "as_idle" as it is asked to be
    "alongside",
    "alongside_name",  # names
    # kinds of hostile unit in its zone, "near" it, "in_range", or where it is "passing" (with "over", not where it
    # stops); vehicles that are "empty", or "unmanned": with no troops aboard; units "unguarded" by other troops
    "meets",
    "owns",  # kinds, anywhere; at least `number` of them
    "alone",  # in its zone; with "side", in the battle
    "carried",  # kinds of vehicle
    "laden",  # kinds of cargo, with "only" for no other and "unloading" if it lands; or "full"
    "moved",  # in this turn; `number` steps at least
    "can_return",  # it has used no more than half of its move
    "untried",  # has never attacked
    "rested",  # for the last `number` turns
    "held_back",  # has not attacked for the last `number` turns
    "was_attacked",  # in the last `number` turns
    "has_won",  # in the last turn; with "land", it took some
    "has_lost",
    "has_ceded",  # its owner lost land in the last turn
    "betrayed",  # the enemy has broken a pact with its owner; values: which
    "revenge",  # the enemy attacked its owner in the last turn; with "land", it took some; or was the "last" to
    "new",  # built in this turn, or in the last `number`, this one included
    "in_debt",  # its owner, or the "enemy"
    "money_below",  # `number`
    "land_below",  # `number` zones
    "insolvent",  # the enemy has less money than `number`, or than that for "each" of its units in the battle
    "won",  # a battle in this turn
    "lost",
    "conquered",  # took land in this turn; "whole" or "part"
    "overrun",  # lost land in this turn; "whole" or "part"
    "killed",  # its side destroyed an enemy in this turn's battle; values: kinds
    "bereaved",  # its owner lost one of these kinds beside it; in this turn, or with `number` 1 in the last
    "destroyed",  # in this turn, in a battle or by an enemy's ability; negated, it is not among the losses
    "turn",  # "odd" or "even", or a multiple of `number`
    "early_game",  # up to turn `number`
    # `number` turns pass between two uses; or two on the same "zone", "opponent" or "unit" that it meets.
    # With "running", time does not count: it must act on another first.
    "every",
    "times",  # uses in a game; or one for each "zone", "opponent" or "unit" that it meets
    "chance",  # percent
    "die",  # the faces of a die, thrown once a turn
    "paid",  # `number` for each turn of use; with "again", but for the first
]
EffectKind = Literal[
    "immune",  # with "anywhere", no ability destroys it outside a battle either
    # target; `count` of them at most; values: "retreat", "to_capital", "to_bearer", the kinds saved, and "near" for a
    # battle next door or "nearby" for its own too; origins: they go to the nearest such place of their owner's
    "survive",
    "lost_last",  # others fall in its place; values: their kinds
    "lost_first",  # it falls in the place of another; values: kinds
    "bonus",  # factor; amount, or percent more; target; values: the kinds that it goes to
    # amount, or percent less; target; least; values: its victims' kinds, only the "troops" that those bring, "passing"
    # over them, in "one_zone"
    "malus",
    "pierce",  # values: kinds ignored; only `count` of them, or `amount` points, or `percent`
    "strike",  # `count` more enemies are destroyed; values: their kinds, "no_stronger" or "no_dearer" than itself
    "ambush",  # the same, before the sums are made
    # adds `amount`, or `percent` of its strength, to the defence next door, or "in_range"; values: "friendly", and
    # "anyhow": though its own zone is attacked too
    "support",
    "jam",  # the enemy's abilities do not act in the battle; values: kinds, and "anyone" for its own side's too
    "win_ties",
    "more_land",  # amount, in percent of the zone
    "scorch",  # its owner's structures are destroyed rather than captured; values: kinds; count; `percent` comes back
    "teleport",  # to any zone of its owner's; or of an ally's too ("friendly"), or "anywhere"
    "compact",  # takes only `amount` places; target; values: kinds; `count` on each vehicle; percent: two take one's
    "no_yard",  # built with no port or airport; target "others": it stands for the one in values, "near" too; count
    "grow",  # factor; amount, for good; with "resets", until it is attacked
    "plunder",  # amount, or percent of the enemy's money or of the yield in values; if "wasted", nobody gets it
    "cross",  # values: terrains, "inshore", "enemy_land" or "diagonal"; `count` zones; `turns` that it may stay
    "no_upkeep",  # percent or amount spared, or all but `limit`; target; values: kinds, "departing" from its zone
    # count; values: a kind, or none for its like, which if "gifted" has the ability too; factors; percent of the price,
    # or `amount` each; `turns`
    "spawn",
    "revive",  # `count` of its owner's units lost in its battle; values: kinds; priced as for "spawn"
    "capture",  # the same, of the enemy's
    "seize",  # the same, of an enemy that it meets; or of the "cargo" of a ship; or of a ship that is "laden"
    "abduct",  # `count` enemies that it meets leave the map, and are back in their zone after `turns`; values: kinds
    # amount; or percent of the yield of the structure in values, of the price of those counted by `per`, or else of
    # its own price; "friendly"
    "income",
    "weakness",  # as "bonus", but taken from the unit itself; or all that is above `limit`
    "repel",  # there is no battle, and invaders go back; values: kinds, "fire" or "invader", for only those; origins
    "flee",  # it leaves for a zone next door before the battle
    # `percent` of the fire at its zone goes back; with none, or with "riposte", it fires back itself, or with `amount`
    "reflect",
    "pin",  # for `turns`, the enemy cannot move (factor "move"), attack ("attack"), or either; values: kinds; count
    "ground",  # for `turns`, nothing leaves the enemy's port or airport in values; count
    "sap",  # for `turns`, each enemy unit has `amount` less strength, or less of factor "move"; values: kinds
    "blight",  # for `turns`, enemy structures yield `amount` or `percent` less; values: kinds, those just "ceded"
    "wear",  # each use takes `amount` or `percent` of its strength for good, or all that is above `limit`
    "tire",  # as "pin", or with `amount` or `percent` as "sap", for the unit itself after the ability acted
    "intercept",  # `count` enemies that enter its zone, or one "in_range", are destroyed; values: kinds
    "toll",  # `amount` from an enemy for each unit that enters its zone; values: kinds
    "walk",  # a weapon or a defence moves by itself, `amount` steps
    "twice",  # a weapon's order fires two shots; with pick "choice", the second at another zone in range
    "snipe",  # a troop fires as a weapon would with a range of `amount`
    "push_on",  # having taken a zone whole, it invades one next door, of its owner's choice; `amount` or `percent` less
    "secret",  # other players are not told where it is, or with target "cargo" what it carries, until it fights
    "cheap_loan",  # the BUM's fee is `percent` of the debt
    "ready",  # a weapon fires though it was carried in that turn, or is aboard, with `amount` less of `factor`; target
    "elude",  # it is never intercepted
    "mimic",  # in a battle, it has the ability of the strongest enemy that has one; values: kinds
    "disrupt",  # the enemy has `amount` CDC less in the next turn
    "shuttle",  # a vehicle goes back after unloading
    # it joins the defence of the "capital" from `limit` steps or any, or of a zone "near"; with "anyhow", whatever its
    # orders
    "rush",
    # `amount` or `percent` off what is built in its zone, or all that is above `limit`; values: kinds, and "no_cdc":
    # they use none; `count` of them
    "discount",
    "delay",  # invaders that have just come wait in the zone, and fight in the next turn; values: kinds
    "bar",  # enemies that enter its zone, or only those "passing" on, go back where they began; values: kinds; count
    "halt",  # the same, but they stop in its zone
    "raid",  # `count` enemies that it meets are destroyed; values: kinds; limit
    "mute",  # for `turns` more, the enemy's abilities do not act; values: kinds; count
    "shut",  # for `turns`, nothing is built at the enemy's port or airport in values; count
    "ward",  # the enemy's abilities do not touch it; target; origins: only those of these kinds
    "splash",  # a shot of `amount` or `percent` on the zones "around", "behind", "before" or "beside" its target; count
    "drop",  # cargo obeys a move of its own: to a zone that it was "passing", one "near", or as if "fresh"; target
    "follow",  # a weapon or a defence goes where one of these kinds has just gone from its zone
    "round_down",  # the losses of a failed invasion
    # it waits with its cargo in the zone that it has entered, and invades in the next turn, with `amount` more for each
    # unit of the cargo; or, if "lasting", once it is held
    "lurk",
    "no_reward",  # whoever takes its zone earns no CDC for it
    "keep",  # its owner's structures are not captured while it holds any of the zone
    "erode",  # `count` enemies, or all, lose `amount` of their strength for good; values: kinds; `limit` at least
    "hold",  # its zone cannot be taken whole in one turn
    "rout",  # the enemies that are left, or `count` of them, go to a zone of their owner's next door; values: kinds
    "summon",  # one of its owner's units next door adds its strength to the defence; values: kinds
    # part of its shot goes to a zone of its owner's choice, in range; with "near", next to the target; with "one_foe",
    # of the same enemy
    "split",
    "backfire",  # its shot falls on its own zone
    "bomb",  # a shot of `amount` on one hostile zone of its way
    "mishap",  # `count` of its own side are destroyed before the sums are made; values: kinds
    "expend",  # it is lost at the end of a turn in which the ability acted
]
ANY_RANGE = 999  # longer than any map
HindranceKind = Literal["pin", "sap", "blight", "mute", "shut", "boost", "hidden", "hidden_cargo"]
NEW_UNITS: tuple[EffectKind, ...] = ("spawn", "revive", "capture", "seize")
DRAWBACKS: tuple[EffectKind, ...] = ("weakness", "tire", "wear", "expend", "backfire", "mishap")
IN_THE_ACCOUNTS: tuple[EffectKind, ...] = (*NEW_UNITS, "income", "no_upkeep", "grow")
_ON_THE_WAY = frozenset(
    {"cross", "teleport", "compact", "no_yard", "walk", "twice", "ready", "discount", "splash", "drop", "follow"}
    | {"split", "backfire", "snipe"}
)
_OF_A_SHOT = ("twice", "splash")
# Among `values`, these say something other than a kind of unit.
NO_KINDS = frozenset(
    {"retreat", "to_capital", "friendly", "only", "unloading", "near", "nearby", "passing", "empty", "in_range"}
    | {"no_stronger", "no_dearer", "fresh", "departing", "goal", "to_bearer", "anyone", "own", "cargo", "wasted"}
    | {"one_zone", "unmanned", "troops", "over", "unguarded", "anywhere", "anyhow", "resets", "gifted", "laden"}
    | {"ceded", "no_cdc", "opposite", "one_foe", "as_idle"}
)


@dataclass(frozen=True, slots=True)
class Condition:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    kind: ConditionKind
    values: tuple[str, ...] = ()
    number: int = 0
    negated: bool = False
    factor: Factor | None = None

    @property
    def is_ration(self) -> bool:
        """It says how often, not when."""
        return self.kind in ("every", "times", "chance", "die", "paid")

    @property
    def is_idleness(self) -> bool:
        """It asks that the unit keep still, or out of battle."""
        deeds = ("moved", "fighting", "attacking", "defending", "was_attacked")
        return self.kind in (deeds if self.negated else ("rested", "held_back"))


@dataclass(frozen=True, slots=True)
class Effect:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    kind: EffectKind
    factor: Factor | None = None
    amount: int = 0
    percent: int = 0
    count: int = 0
    limit: int = 0  # a bonus or a sum stops here, if not sooner; a malus spares stronger units
    least: int = 0  # a malus leaves each unit this much; money for each enemy leaves out so many; a copy lacks it
    capped: bool = False  # a weapon's bonus stops at the maximum, as any other does
    round_up: bool = False  # what a percent adds or takes
    # "side" is a whole attack or defence, once; "each" is every unit of it, and "others" all but this one.
    target: Literal["self", "cargo", "each", "others", "side"] = "self"
    values: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()  # a malus strikes only attackers from there, as in "attacked_from"; or a birthplace
    factors: tuple[tuple[Factor, int], ...] = ()
    name: str = ""  # of the units that it makes; or, once it is played, its owner's choice
    turns: int = 0  # that it lasts
    delayed: bool = False  # a blight begins with the next turn
    # Which units it takes first, if not as usual. A "choice" is the one in `name`, or else the strongest.
    pick: Literal["", "weakest", "strongest", "random", "choice"] = ""
    # Money or a bonus is for each enemy met, each destroyed, each unit lost, each other friend in the battle, each
    # turn of waiting since it last attacked, or each unit by which it is outnumbered: these two `count` at most.
    per: Literal["", "enemy", "kill", "loss", "friend", "wait", "gap"] = ""
    when: tuple[Condition, ...] = ()  # besides the program's. Alternatives are one effect twice, each with its own

    @property
    def is_utmost(self) -> bool:
        """A bonus that takes the factor to its maximum."""
        return self.capped and not (self.amount or self.percent)

    @property
    def acts_on_the_way(self) -> bool:
        """When an order is checked, and so before any battle."""
        further = self.kind in ("bonus", "weakness") and self.factor in ("move", "range", "transport")
        return further or self.kind in _ON_THE_WAY


@dataclass(frozen=True, slots=True)
class Program:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    conditions: tuple[Condition, ...]
    effects: tuple[Effect, ...]
    on_call: bool = False  # it harms the unit, and the text leaves that to the player: it starts out held
    prose: str = field(default="", compare=False)  # words taken for mere story, which the referee is shown

    @property
    def all_conditions(self) -> tuple[Condition, ...]:
        return (*self.conditions, *(condition for effect in self.effects for condition in effect.when))

    @property
    def spends(self) -> bool:
        """Money, a use or the unit itself, even where no order asked for it."""
        is_rationed = any(condition.kind in ("every", "times", "paid") for condition in self.conditions)
        is_dear = any(effect.kind in (*NEW_UNITS, "tire", "wear", "expend") for effect in self.effects)
        return (is_rationed or is_dear) and (not self.effects[0].acts_on_the_way or self.effects[0].kind in _OF_A_SHOT)


@dataclass(frozen=True, slots=True)
class Ability:
    """Only an approved one acts. Its memory is kept only where a condition asks for it."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    text: str
    state: Literal["waiting", "approved", "manual"] = "waiting"
    program: Program | None = None
    held: bool = False  # it acts only in a turn in which its owner calls for it
    choice: str = ""  # the unit or the zone that its owner has named
    uses: int = 0  # turns in which it acted
    last_used: int = 0  # this and the next eight are turn numbers; 0 is never
    last_moved: int = 0
    last_attacked: int = 0
    last_defended: int = 0
    last_won: int = 0
    last_lost: int = 0
    last_bereaved: int = 0
    last_ceded: int = 0
    built: int = 0
    last_target: str = ""  # the zone that it attacked in the last turn
    lands: tuple[str, ...] = ()  # that its owner has lost while it was in play
    # These two are only read, from positions that were stored before players kept their grudges.
    traitors: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    served: tuple[str, ...] = ()  # zones, players or units ("owner/name") that it has acted against
    gains: tuple[tuple[Factor, int], ...] = ()  # of a growth that an attack resets


@dataclass(frozen=True, slots=True)
class Hindrance:
    """What an ability has left on a unit, from turn `first` to turn `last`. The figures are its effect's."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    kind: HindranceKind
    first: int
    last: int
    factor: Factor | None = None
    amount: int = 0
    percent: int = 0
    least: int = 0


@dataclass(frozen=True, slots=True)
class Flag:
    """Something that the referee should weigh before approving."""

    kind: Literal[
        "always",  # rule 1
        "over_maximum",  # rule 2: the engine stops it at `limit`
        "weapon_over_maximum",  # rule 2 does not list weapons: the engine lets it reach `amount`
        "cheap_units",  # rule 3: the engine charges `limit` percent
        "stacks",  # rule 4: the engine counts it once
        "grows",  # rule 4: each gain stays
        "adds_up",  # rule 4: a bonus grows with a number of units
        "made_to_measure",  # against `name`
        "no_effect",  # it can never act, on this kind of unit
        "structure",
        "goes_on",  # the sentence in `name` follows it in the player's message
        "unusual",  # such words seldom mean what was read
        "prose",  # the words in `name` were left out of the reading
    ]
    factor: Factor | None = None
    amount: int = 0
    limit: int = 0
    name: str = ""
