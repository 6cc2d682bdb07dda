"""What the network is told of each word, and of each unit with each zone. It judges the plans, so it sees none."""

from collections.abc import Iterator

from pbem.reader.binding.forces import Ref, Stack
from pbem.reader.binding.scene import Scene
from pbem.reader.network.mentions import Mention, Mentions
from pbem.reader.network.words import Word
from pbem.reader.syntax.phrases import Factors, Group, Mark, Phrase, Place, Predicate
from pbem.reader.tagging.lexicon import Entry, Verb
from pbem.settings.text import fold

LARGEST_NUMBER = 8  # and all above it
_QUOTED_WORDS = 12
_FARTHEST = 5


def of_words(words: list[Word], mentions: Mentions, scene: Scene) -> list[list[str]]:
    found = [[*_of_spelling(word, scene), *_of_entries(word.entries), *_of_phrase(word)] for word in words]
    found[0] += [f"quoted:{scene.quoted.pact}"] if scene.quoted else []
    homes = scene.forces.zones_of(*(name for _, name in mentions.things))
    for at, name in mentions.things:
        found[at] += _of_thing(name, mentions, scene)
    for at, zone in mentions.zones:
        found[at] += [f"zone:{_holder(zone, scene)}", *["zone:home"] * (zone in homes)]
    for sort, own in (("thing", mentions.things), ("zone", mentions.zones), ("player", mentions.players)):
        for at, name in own:
            again = {"before" if other < at else "after" for other, same in own if same == name and other != at}
            found[at] += [f"{sort}:any", *(f"{sort}:{side}" for side in sorted(again))]
    return [list(dict.fromkeys(features)) for features in found]


def of_pair(thing: Mention, zone: Mention, words: list[Word], mentions: Mentions, scene: Scene) -> list[str]:
    (at, name), (other, goal), board = thing, zone, scene.position.board
    stacks = [stack for stack in _standing(name, scene) if stack.zone]
    steps = min((board.distance(stack.zone or "", goal) for stack in stacks if goal in board), default=None)
    apart = min(abs(other - at).bit_length(), _FARTHEST) * (1 if other > at else -1)
    found = [f"pair:apart={apart}", f"pair:steps={steps and min(steps, _FARTHEST)}"]
    found += _between(thing, zone, mentions)
    found += ["pair:sentence"] * (words[at].sentence is words[other].sentence)
    found += ["pair:clause"] * (words[at].clause is words[other].clause)
    return found + [f"pair:{f}" for f in ("move", "range") if steps and any(s.factors[f] >= steps for s in stacks)]


def _between(thing: Mention, zone: Mention, mentions: Mentions) -> Iterator[str]:
    """Units mostly go to the next zone, unless other units come first."""
    first, last = sorted((thing[0], zone[0]))
    things = {name for at, name in mentions.things if first < at < last} - {thing[1]}
    zones = {name for at, name in mentions.zones if first < at < last} - {zone[1]}
    yield f"pair:between={min(len(things), 2)},{min(len(zones), 2)},{thing[0] < zone[0]}"


def _of_spelling(word: Word, scene: Scene) -> Iterator[str]:
    token, sentence = word.token, word.sentence
    yield f"token:{token.tag}"
    if token.tag == "EDGE":
        layout = {"asks": sentence.asks, "heading": sentence.heading, "listed": sentence.listed}
        yield from (f"end:{name}" for name, holds in layout.items() if holds)
        yield from (f"end:{ord(sign)}" for sign in scene.text[sentence.end : sentence.end + 3] if not sign.isalnum())
    elif token.tag == "QUOTE":
        quoted = fold(token.value).split()[:_QUOTED_WORDS]
        yield from (f"quote:{len(quoted).bit_length()}", *(f"word:{key}" for key in quoted if len(quoted) > 3))
    elif token.tag == "WORD":
        yield from (f"word:{token.key}", f"word:{token.key[:5]}-", f"word:-{token.key[-3:]}")
        yield from ["accent"] * token.accented
        yield "case:" + ("shouted" if token.text.isupper() else "capital" if token.capitalised else "small")
    elif token.tag not in ("ZONE", "NUM", "PICTURE", "FIGURE"):
        yield f"sign:{token.text[:1].strip()}"


def _of_entries(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        yield f"entry:{entry.tag}" + "+" * (entry.length > 1)
        if isinstance(verb := entry.value, Verb):
            yield from (f"entry:lemma={verb.form.lemma}", f"entry:{verb.form.tense}{verb.form.person}")
            yield from (f"entry:sense={sense}" for sense in sorted(verb.senses))
            yield from (f"entry:plain={sense}" for sense in sorted(verb.plain))
            yield from (f"entry:clitic={clitic}" for clitic in verb.clitics)
        elif entry.tag in ("NUM", "ORDINAL"):
            yield f"entry:{entry.tag}={min(entry.value, LARGEST_NUMBER)}" + "0" * (entry.value >= 20)
        elif entry.tag in ("FACTOR", "KIND", "SORT", "PACT", "DEED"):
            yield f"entry:{entry.tag}={entry.value}"


def _of_phrase(word: Word) -> Iterator[str]:
    phrase = word.phrase
    yield from (f"phrase:{trait}" for trait in _traits(phrase))
    yield from ["phrase:start"] * (word.token.start == phrase.start)
    yield from (f"phrase:end.{trait}" for trait in (_summary(phrase) if word.ends_phrase else ()))


def _traits(phrase: Phrase) -> list[str]:
    if isinstance(phrase, Mark):
        return [phrase.tag]
    if isinstance(phrase, Group):
        return [f"group.{phrase.head}", f"way.{phrase.way}"]
    if isinstance(phrase, Place):
        return [f"place.{phrase.form}", f"way.{phrase.way}"]
    return [type(phrase).__name__]


def _summary(phrase: Phrase) -> Iterator[str]:
    yield "any"
    if isinstance(phrase, Group):
        yield from sorted(phrase.tags)
        yield from [f"count={min(phrase.count, LARGEST_NUMBER)}"] if phrase.count is not None else []
        yield from [f"kind={phrase.kind}"] if phrase.kind else []
        yield from ["part"] * (not phrase.whole) + ["less"] * bool(phrase.less)
    elif isinstance(phrase, Predicate):
        yield f"{phrase.tense}{phrase.person}"
        yield from (name for name in ("negated", "mused", "wanted", "tentative", "passive") if getattr(phrase, name))
        yield from (f"clitic={clitic}" for clitic in phrase.clitics)
    elif isinstance(phrase, Factors):
        yield from (f"{name}={value}" for name, value in zip(phrase.names or "#", phrase.values, strict=False))


def _snipes(name: str, scene: Scene) -> bool:
    return bool(scene.forces.as_weapons(name)) and any(plan.name == name for plan in scene.recent("fire"))


def _standing(name: str, scene: Scene) -> list[Stack]:
    """The network has learnt that only weapons fire, so a troop that may, and is told to, is shown to it as one."""
    return scene.forces.as_weapons(name) if _snipes(name, scene) else scene.forces.standing(name)


def _of_thing(name: str, mentions: Mentions, scene: Scene) -> Iterator[str]:
    forces, units = scene.forces, Ref(name)
    if not (stacks := _standing(name, scene)):
        yield "thing:new"
        return
    yield from (f"thing:{stacks[0].kind}", f"thing:size={min(sum(stack.size for stack in stacks), LARGEST_NUMBER)}")
    yield from ["thing:scattered"] * (len({stack.zone for stack in stacks}) > 1)
    yield from ["thing:mobile"] * (forces.can_move(units) and not _snipes(name, scene))
    others = (Ref(other) for _, other in mentions.things if other != name)
    yield from ["thing:beside"] * any(
        forces.is_vehicle(other) != forces.is_vehicle(units) and forces.together(other, units) for other in others
    )


def _holder(zone: str, scene: Scene) -> str:
    if zone not in scene.position.board:
        return "off the map"
    held = any(zone in scene.position.players[rival].zones for rival in scene.rivals())
    return "own" if scene.owns(zone) else "rival's" if held else "free"
