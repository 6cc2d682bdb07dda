"""The last look at what a message builds: kinds that follow from a name, factors, pictures and names in use."""

from pbem.reader.binding.forces import Stack
from pbem.reader.binding.plans import Naming, Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.text.scan import scan
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.orders import Produce
from pbem.world.units import FACTORS, STRUCTURES, Kind

_TELLTALE = {"range": Kind.WEAPON, "defense": Kind.DEFENSE}


def infer_kind(plan: Plan, scene: Scene) -> None:
    standing = scene.forces.standing(plan.name)
    if plan.short_form and standing and plan.kind_said and plan.kind not in (standing[0].kind, "troop"):
        plan.name, standing = plan.short_form, []  # a new name, which only looks like an old one
    namesakes = [stack.kind for stack in standing]
    namesakes += [stack.kind for name, stack in scene.forces.abducted.items() if name == plan.name]
    namesakes += [other.kind for other in scene.forces.builds_of(plan.name) if other is not plan and other.kind_said]
    loosely_said = plan.kind == "troop" and not plan.factors and namesakes[:1] == [Kind.SPECIAL_TROOP]
    if namesakes and (not plan.kind_said or plan.kind == "vehicle" or (loosely_said and plan.short_form)):
        plan.kind = namesakes[0]
    elif not plan.kind_said and plan.firm:
        plan.kind = next((kind for factor, kind in _TELLTALE.items() if factor in plan.factors), plan.kind)


def review_designs(builds: list[Plan], scene: Scene) -> None:
    _give_attachments(builds, scene)
    forces = scene.forces
    in_use = {fold(name): (name, stack) for name, stack in forces.abducted.items()}
    in_use |= {fold(name): (name, forces.standing(name)[0]) for name in forces.names() if forces.standing(name)}
    for plan in builds:
        if plan.name and not any(letter.isalnum() for letter in plan.name):
            plan.name = None  # our own "…", sent back as it was
        if fold(plan.name or "") in word_list("placeholders") and f'"{plan.name}"' not in scene.text:
            plan.name = None
        if scene.forces.standing(plan.name) and not (plan.plain or plan.kind_said or plan.factors or plan.answers):
            plan.ask_to_confirm("unclear")  # "mi bastano due Lancieri" may be about those that there are
        if plan.unplaced > 0:
            plan.question("how_many", scene.quote(plan))
        if plan.naming is Naming.GUESSED:
            plan.ask_to_confirm("guessed_name", plan.name or "")
        if plan.kind not in (None, "vehicle"):
            _spell_out_factors(plan, Kind(plan.kind), scene)
            if plan.name:
                _check_name(plan, plan.name, Kind(plan.kind), scene, in_use)


def _give_attachments(builds: list[Plan], scene: Scene) -> None:
    """By the file's name; else in order, to the units that ask for one, or to all if the numbers match."""
    taken = {plan.image for plan in builds}
    free = [(name, picture) for name, picture in scene.pictures if picture not in taken]
    for plan in builds:
        words = [word for word in fold(plan.name or "").split() if len(word) > 3]
        match = next((pair for pair in free if any(word in fold(pair[0]) for word in words)), None)
        if match and plan.image is None:
            plan.image = match[1]
            free.remove(match)
    bare = [plan for plan in builds if plan.image is None]
    asking = [plan for plan in bare if plan.wants_attachment]
    for plan, (_, picture) in zip(bare if len(bare) == len(free) else asking, free, strict=False):
        plan.image = picture
    earlier = {order.name: order.image for order in scene.draft.orders if isinstance(order, Produce)}
    for plan in asking:
        plan.image = plan.image or earlier.get(plan.name or "")


def _spell_out_factors(plan: Plan, kind: Kind, scene: Scene) -> None:
    rule = scene.ruleset.units[kind]
    maxima: dict[str, int] = {name: factor.maximum for name, factor in rule.factors.items()}
    if kind is Kind.DEFENSE and list(plan.factors) == ["attack"] and _speaks_only_of_strength(plan, scene):
        plan.factors = {"defense": plan.factors["attack"]}
    for at, name in enumerate(maxima):
        value = plan.factors.pop(f"#{at}", None)
        if value is not None and plan.factors.setdefault(name, value) != value:
            plan.ask_to_confirm("leftover", str(value))
    if plan.factors.pop("*", None):
        plan.factors = {**maxima, **plan.factors}
    plan.factors = {f: maxima.get(f, 1) if n == "max" else n for f, n in plan.factors.items() if f in FACTORS}
    if kind in STRUCTURES:
        if plan.ability or plan.factors not in ({}, {"defense": rule.defense}):
            plan.question("structure_factor", options=[{"factors": {}, "ability": None}])
        else:
            plan.factors = {}


def _speaks_only_of_strength(plan: Plan, scene: Scene) -> bool:
    """A defence "di forza 6" has no attack."""
    words = {token.key for token in scan(scene.text, plan.start, plan.end)}
    return words.isdisjoint(word_list("factor_nouns")) and not words.isdisjoint(word_list("strengths"))


def _check_name(plan: Plan, name: str, kind: Kind, scene: Scene, in_use: dict[str, tuple[str, Stack]]) -> None:
    free: dict[str, int] = {factor: rule.free for factor, rule in scene.ruleset.units[kind].factors.items()}
    stated: dict[str, int] = {factor: int(plan.factors.get(factor, free.get(factor, 0))) for factor in FACTORS}
    spelled, known = in_use.get(fold(name), (name, None))
    if known is None or _replaces_draft(spelled, scene):
        if not plan.doubt and _is_legal(kind, stated, scene):
            in_use[fold(name)] = (name, Stack(kind, plan.zone, 1, stated))
        return
    had = {factor: known.factors.get(factor) or free.get(factor, 0) for factor in stated}
    theirs: dict[str, int | str] = {factor: value for factor, value in had.items() if value}
    plan.name = spelled
    if known.kind == kind and not plan.factors:
        plan.factors = theirs
    elif (known.kind != kind or had != stated) and _is_legal(kind, stated, scene):
        plan.question("name_clash", spelled, [{"factors": theirs}] if known.kind == kind else [])


def _replaces_draft(name: str, scene: Scene) -> bool:
    """A name that only a draft uses is free again if this message replaces the draft."""
    in_play = any(unit.name == name for unit in scene.position.name_bearers(scene.player))
    settled = any(isinstance(order, Produce) and order.name == name for order in scene.draft.settled)
    drafted = any(isinstance(order, Produce) and order.name == name for order in scene.draft.orders)
    return drafted and not in_play and not settled and not any(plan.answers for plan in scene.plans)


def _is_legal(kind: Kind, factors: dict[str, int], scene: Scene) -> bool:
    """An order that will build nothing neither takes a name nor clashes with one."""
    limits: dict[str, range] = {f: range(r.free, r.maximum + 1) for f, r in scene.ruleset.units[kind].factors.items()}
    return all(value in limits.get(name, range(1)) for name, value in factors.items())
