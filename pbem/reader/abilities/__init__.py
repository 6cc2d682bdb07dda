"""A special ability's text as a program that the engine can play: whole, or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pbem.reader.abilities.clauses.clause import NoFit, need
from pbem.reader.abilities.programs import program_of
from pbem.reader.abilities.programs.audit import audit, audit_wordings
from pbem.reader.abilities.programs.breadth import broadened, says
from pbem.reader.abilities.programs.scope import rules_of
from pbem.reader.abilities.reading import Reading, are_plain
from pbem.reader.abilities.sentences import parts_of
from pbem.reader.abilities.sentences.abridging import Abridgement, abridgements
from pbem.reader.abilities.sentences.context import Part
from pbem.reader.abilities.sentences.story import may_hide_a_when
from pbem.reader.abilities.surprise import is_doubtful
from pbem.reader.abilities.text.paraphrases import paraphrased
from pbem.reader.abilities.text.phrases import Phrase, phrases_of
from pbem.reader.abilities.text.pieces import spelled
from pbem.reader.abilities.text.rewording import reworded
from pbem.reader.abilities.text.verbs import with_verbs_joined
from pbem.reader.abilities.text.words import Word, words_of
from pbem.world.abilities import DRAWBACKS, Effect, Program
from pbem.world.position import Position
from pbem.world.units import Kind

LONGEST_TEXT = 600
_NEED_A_WHEN = ("bonus", "immune", "malus", "repel", "strike", "income", "spawn")


def read_ability(text: str, kind: Kind, position: Position | None = None, name: str = "") -> Program | None:
    """None unless every word is played or is story. `kind` and `name` are those of the unit that has it."""
    reading = read_by_grammar(text, kind, position, name)
    return reading.program if reading and not is_doubtful(reading) else None


def read_by_grammar(text: str, kind: Kind, position: Position | None = None, name: str = "") -> Reading | None:
    """With no second opinion."""
    if len(text) > LONGEST_TEXT:
        return None
    spelling = spelled(text)
    words = words_in(text, position, name)
    for phrases, story in _versions(words):
        with suppress(NoFit):
            parts = parts_of(phrases, kind)
            program = _program(parts, phrases, story, kind, is_absolute=says(spelling, "assoluto"))
            audit_wordings(program, spelling)
            return Reading(broadened(program, spelling), words, kind, is_plain=are_plain(parts) and not story)
    return None


def words_in(text: str, position: Position | None, name: str) -> list[Word]:
    return with_verbs_joined(words_of(text, _names(position, name)))


def _versions(words: list[Word]) -> Iterator[Abridgement]:
    """The text as it stands, and then in plainer words."""
    yield from abridgements(phrases_of(reworded(words)))
    plain, tales = paraphrased(words)
    if plain != words:
        story = [[Phrase(word.key, words=(word,)) for word in tale] for tale in tales]
        yield from ((phrases, [*story, *more]) for phrases, more in abridgements(phrases_of(reworded(plain))))


def _program(
    parts: Sequence[Part], phrases: list[Phrase], left_out: list[list[Phrase]], kind: Kind, *, is_absolute: bool
) -> Program:
    program = program_of(rules_of(parts), kind)
    audit(program, kind, parts, left_out)
    is_always_weak = is_absolute and program.effects[-1].kind == "weakness"  # "+2 se..., ma ha sempre -1"
    need(not (is_always_weak and program.conditions))
    has_an_else = any(phrase.shown.lower().startswith(("se no", "senn", "altrimenti")) for phrase in phrases)
    need(not (has_an_else and {effect.kind for effect in program.effects} <= {"plunder", "toll"}))  # what if not paid?
    story = [" ".join(phrase.shown for phrase in passage) for passage in left_out]
    story += [words for part in parts for words in part.said.story]
    tales = [passage for passage in left_out if not any(phrase.head == "supplica" for phrase in passage)]
    may_hide = any(map(may_hide_a_when, tales)) or any(part.said.marks.get("hides") for part in parts)
    has_an_if = any(part.said.conditions and "se" in part.links for part in parts)
    is_plain = not (left_out or may_hide) and all(_is_a_plain_lead(part, later) for part, later in pairwise(parts))
    is_plain &= parts[-1].kind != "story"
    is_plain |= is_absolute and not may_hide  # "sempre" or "in nessun modo" says that there is no condition
    need(has_an_if or is_plain or not (story and _lacks_a_when(program, roles_too=may_hide)))
    # The engine must not bring on by itself a drawback that the player only "may" accept.
    verbs = [phrase.verb for passage in (phrases, *left_out) for phrase in passage if phrase.verb]
    is_optional = any(
        verb.is_optional and (verb.person == 1 or verb.key in ("esplode", "sacrifica", "muore")) for verb in verbs
    )
    is_optional |= Effect("expend") in program.effects and any(
        verb.is_optional and verb.key == "VERB" for verb in verbs
    )
    first = program.effects[0]  # where an order needs it, that order is the choice
    is_optional &= not first.acts_on_the_way or first.kind in ("twice", "splash")
    on_call = program.on_call or (is_optional and any(effect.kind in DRAWBACKS for effect in program.effects))
    return replace(program, on_call=on_call, prose="; ".join(story))


def _is_a_plain_lead(part: Part, following: Part) -> bool:
    """As in "è invisibile ai radar e non può essere abbattuto": a trait, which hides no condition."""
    return part.kind != "story" or (
        following.links == {"e"} and part.said.story[0].lower().startswith(("è ", "e' ", "sono "))
    )


def _lacks_a_when(program: Program, *, roles_too: bool) -> bool:
    """Then its condition is most likely in the words taken for story: "Difesa antiaerea: +2"."""
    effect, *others = program.effects
    limits_itself = bool(({*effect.values} - {"anywhere"} and effect.kind != "spawn") or effect.origins or effect.per)
    limits_itself |= effect.target not in ("self", "side")
    limits_itself |= effect.kind == "malus" and bool(effect.limit or effect.count)
    if others or limits_itself or effect.kind not in _NEED_A_WHEN:
        return False
    roles = ("attacking", "defending", "fighting") if roles_too else ()
    return all(condition.kind in roles and not condition.negated for condition in program.all_conditions)


def _names(position: Position | None, own: str) -> dict[str, Word]:
    names = {}
    if position:
        names = {spelled(name): Word("NAME", name) for name in sorted({unit.name for unit in position.units})}
        names |= {spelled(name): Word("REGION", name) for name in position.board.regions}
        for player in position.players.values():
            names |= {spelled(name): Word("PLAYER", player.name) for name in (player.state, player.name) if name}
    # "Falangi" for the "Falangi d'Acciaio": it is taken only where the lexicon and the game have no such word.
    short = [word[:-1] + ending for word in spelled(own).split() if len(word) > 3 for ending in {word[-1], *"aeio"}]
    short += [word + "o" for word in spelled(own).split() if word.endswith("i")]
    short += [" ".join(spelled(own).split()[:count]) for count in (2, 3)]
    return dict.fromkeys(short, Word("SELF", own)) | names | {spelled(own): Word("SELF", own)}
