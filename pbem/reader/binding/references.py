"""Which of the player's units a phrase or a pronoun means, and how many of them."""

from collections.abc import Callable

from pbem.reader.binding.forces import Ref
from pbem.reader.binding.plans import Doubt
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.phrases import Group, Phrase
from pbem.reader.text.word_lists import word_list
from pbem.settings.text import fold
from pbem.world.units import VEHICLES, Kind

Wanted = Callable[[Ref], bool]
_COVERS: dict[str | None, set[str]] = {
    "troop": {Kind.TROOP, Kind.SPECIAL_TROOP},
    "vehicle": set(VEHICLES),
    "submarine": {Kind.SEA_VEHICLE},
}
_WRONG_ENDING = {"lo": "a", "la": "o", "li": "a", "le": "i"}


def covers(word: str | None, kind: str | None) -> bool:
    """Whether a word for a kind, such as "truppa", can be said of that kind."""
    return kind is not None and (kind == word or kind in _COVERS.get(word, ()))


def resolve(group: Group, scene: Scene, wanted: Wanted) -> list[Ref]:
    """`wanted` tells the units that suit the verb, and only breaks ties."""
    if group.head in (None, "UNITWORD", "POINTS"):
        refs = _pointed_at(group, scene, wanted)
    elif group.head in ("KIND", "SORT"):
        refs = _of_kind(group, scene)
    else:
        refs = [_named(group, scene, wanted)]
    for ref in refs:
        ref.group = group
        set_count(ref, group, scene)
    if len(refs) == 1 and group.has("BOTH") and len(scene.forces.zones_of(refs[0].name)) > 1:
        refs[0].count = refs[0].count or 2
    return refs


def recall(scene: Scene, pronoun: str | None, wanted: Wanted, *, everyone: bool = False) -> list[Ref]:
    """The units last spoken of that suit the verb and, if possible, agree with the pronoun."""
    plural = None if pronoun in (None, "ne") else pronoun in ("li", "le")

    def agrees(ref: Ref) -> bool:
        return plural is None or _is_plural(ref, scene) in (None, plural)

    candidates = [suited for refs in reversed(scene.focus) if (suited := [ref for ref in refs if wanted(ref)])]
    agreeing = [refs for refs in candidates[:3] if len(refs) > 1 or agrees(refs[0])]
    refs = [ref.implied() for ref in next(iter(agreeing or candidates), [])]
    if len(refs) < 2 or everyone:
        return refs
    built = all(scene.forces.builds_of(ref.name) for ref in refs)
    if plural is not False and (not built or all(_is_plural(ref, scene) is False for ref in refs)):
        return refs
    refs = [ref for ref in refs if agrees(ref)] or refs
    refs = [ref for ref in refs if not _first_word(ref).endswith(_WRONG_ENDING.get(pronoun or "", " "))] or refs
    return refs if len(refs) == 1 else [_which(pronoun or "", [ref.name for ref in refs])]


def owned_up(refs: list[Ref], phrase: Phrase, scene: Scene) -> list[Ref]:
    """The receipt says what each pronoun was taken for."""
    for ref in refs:
        if ref.name:
            scene.note("pronoun", phrase, ref.name)
    return refs


def set_count(ref: Ref, group: Group, scene: Scene) -> None:
    size, staying = scene.forces.size_of(ref), scene.staying.get(ref.name or "", 0)
    one_of_them = group.ordinal is not None and not group.plural and size > 1
    if group.count is not None and group.has("HALF"):
        ref.count = 0 if group.count % 2 else group.count // 2
    elif group.count is not None:
        ref.count = group.count
    elif group.has("OTHER") and group.plural is False and not group.has("HALF") and _left(ref, scene) > 1:
        ref.count = 1  # "l'altro"
    elif one_of_them and (group.head or not any(len(refs) > 1 for refs in scene.focus)):
        ref.count = 1
    elif group.has("BOTH") and group.head is None and size > 2 and len(scene.forces.zones_of(ref.name)) > 1:
        ref.count = 2
    elif group.has("HALF"):
        ref.count = 0 if size % 2 else size // 2
    elif ref.count is None and staying and not group.less and _left(ref, scene) > staying:
        ref.count = _left(ref, scene) - staying
    if group.less:
        ref.count = (ref.count or size) - group.less
    if group.has("SOME") or (ref.count is not None and ref.count < 1):
        ref.count, ref.doubt = None, ref.doubt or Doubt("how_many", scene.quote(group))


def _named(group: Group, scene: Scene, wanted: Wanted) -> Ref:
    names = scene.forces.names_in(group)
    if not names:
        return Ref(None, doubt=Doubt("unknown_unit", group.text))
    names = [name for name in names if covers(group.kind, scene.forces.kind_of(name))] or names
    return _one_of([name for name in names if wanted(Ref(name))] or names, group, scene)


def _of_kind(group: Group, scene: Scene) -> list[Ref]:
    """ "La nave", for a player who has one; "tutte le armi"."""
    names = [name for name in scene.forces.names() if covers(group.kind, scene.forces.kind_of(name))]
    titled = [name for name in names if group.head == "SORT" and fold(name)[:5] == fold(group.text)[:5]]
    specific = group.head == "SORT" and group.kind == "troop" and fold(group.text) not in word_list("any_troops")
    specific |= group.head == "SORT" and " " in group.text  # "carri armati"
    if not names or (specific and not titled):
        return [Ref(None, doubt=Doubt("unknown_unit", group.text))]
    ref = _one_of(titled or names, group, scene)
    if ref.name:
        scene.note("kind", group, ref.name)
    return [ref]


def _one_of(names: list[str], group: Group, scene: Scene) -> Ref:
    if len(names) > 1 and (group.definite or group.head == "UNIT"):
        spoken = ([str(ref.name) for ref in refs if ref.name in names] for refs in reversed(scene.focus))
        latest = [] if group.has("ALL", "OTHER") else next(filter(None, spoken), [])
        fresh = [name for name in names if scene.forces.builds_of(name)] if group.has("NEW") else []
        if len(fresh or latest) == 1:
            names = fresh or latest
            scene.note("pronoun", group, names[0])
    if len(names) > 1:
        return _which(group.text, list(names))
    builds = scene.forces.builds_of(names[0])
    return Ref(names[0], origin=builds[-1].zone if builds and group.has("NEW") else None)


def _pointed_at(group: Group, scene: Scene, wanted: Wanted) -> list[Ref]:
    """ "due", "gli altri", "entrambi", "i primi"."""
    words = scene.quote(group)
    listed = next((refs for refs in reversed(scene.focus) if len(refs) > 1), [])
    if group.ordinal is not None and group.count is None and -1 <= group.ordinal < len(listed) and listed:
        return owned_up([listed[group.ordinal].implied()], group, scene)
    acted = scene.last("move", "fire", within=0)
    namesakes = acted is not None and len(scene.forces.zones_of(acted.name)) > 1  # "quelle di O-16"
    if group.has("THIS") and group.way is None and group.count is None and acted and acted.zone and not namesakes:
        return [_which(words, [])]
    refs = recall(scene, None, wanted, everyone=True)
    if len(refs) > 1 and not (group.has("ALL", "BOTH", "EACH") or (group.plural and not group.has("OTHER"))):
        several = [ref for ref in refs if scene.forces.size_of(ref) > 1]
        free = [ref.name for ref in refs if _left(ref, scene) > 0]
        refs = several if len(several) == 1 else [_which(words, free)]
    lone = group.has("BOTH") and len(refs) == 1 and bool(refs[0].name) and scene.forces.size_of(refs[0]) == 1
    if not refs or lone or (group.has("OTHER") and refs[0].name and _left(refs[0], scene) <= 0):
        return [_which(words, [])]
    if len(refs) > 1:
        group.count = None
    elif not group.has("THIS", "ALL") or group.count or group.has("OTHER") or namesakes:
        refs[0].count = None
    return owned_up(refs, group, scene)


def _which(words: str, names: list[str | None]) -> Ref:
    return Ref(None, doubt=Doubt("which_unit", words, [{"name": name} for name in names if name]))


def _left(ref: Ref, scene: Scene) -> int:
    """How many of them have no order yet."""
    size = scene.forces.size_of(ref)
    for plan in scene.recent("move", "fire", "scrap"):
        if (plan.zone or plan.action == "scrap") and (None in (ref.origin, plan.origin) or ref.origin == plan.origin):
            taken = [count for name, count in [(plan.name, plan.count), *plan.cargo] if name == ref.name]
            size -= sum(size if count is None else count for count in taken)
    return size


def _is_plural(ref: Ref, scene: Scene) -> bool | None:
    """None where either will do, as for one troop called "Lancieri"."""
    size = scene.forces.size_of(ref)
    if size > 1:
        return ref.count != 1
    return None if _first_word(ref).endswith(("i", "e")) or covers("troop", scene.forces.kind_of(ref.name)) else False


def _first_word(ref: Ref) -> str:
    return fold(ref.name or "").partition(" ")[0]
