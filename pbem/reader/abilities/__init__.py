"""A special ability's text as a program that the engine can play: whole, or not at all."""

from contextlib import suppress
from dataclasses import replace

from pbem.reader.abilities.clauses.clause import NoFit, need
from pbem.reader.abilities.programs import program_of
from pbem.reader.abilities.programs.scope import rules_of
from pbem.reader.abilities.sentences import parts_of
from pbem.reader.abilities.sentences.abridging import abridgements
from pbem.reader.abilities.sentences.story import may_hide_a_when
from pbem.reader.abilities.text.phrases import Phrase, phrases_of
from pbem.reader.abilities.text.pieces import spelled
from pbem.reader.abilities.text.rewording import reworded
from pbem.reader.abilities.text.verbs import with_verbs_joined
from pbem.reader.abilities.text.words import Word, words_of
from pbem.world.abilities import DRAWBACKS, Program
from pbem.world.position import Position
from pbem.world.units import Kind

LONGEST_TEXT = 600
_NEED_A_WHEN = ("bonus", "immune", "malus", "repel", "strike", "income", "spawn")


def read_ability(text: str, kind: Kind, position: Position | None = None, name: str = "") -> Program | None:
    """None unless every word is played or is story. `kind` and `name` are those of the unit that has it."""
    if len(text) > LONGEST_TEXT:
        return None
    told = phrases_of(reworded(with_verbs_joined(words_of(text, _names(position, name)))))
    for phrases, story in abridgements(told):
        with suppress(NoFit):
            return _read(story, phrases, kind)
    return None


def _read(left_out: list[list[Phrase]], phrases: list[Phrase], kind: Kind) -> Program:
    parts = parts_of(phrases, kind)
    program = program_of(rules_of(parts), kind)
    story = [" ".join(phrase.shown for phrase in passage) for passage in left_out]
    story += [words for part in parts for words in part.said.story]
    may_hide = any(map(may_hide_a_when, left_out)) or any(part.said.marks.get("hides") for part in parts)
    has_an_if = any(part.said.conditions and "se" in part.links for part in parts)
    need(has_an_if or not (story and _lacks_a_when(program, roles_too=may_hide)))
    # An ability acts by itself, so the engine must not bring on a drawback that the player only "may" accept.
    verbs = [phrase.verb for passage in (phrases, *left_out) for phrase in passage if phrase.verb]
    is_optional = any(
        verb.is_optional and (verb.person == 1 or verb.key in ("esplode", "sacrifica", "muore")) for verb in verbs
    )
    first = program.effects[0]  # where an order needs it, that order is the choice
    is_optional &= not first.acts_on_the_way or first.kind in ("twice", "splash")
    need(not (is_optional and any(effect.kind in DRAWBACKS for effect in program.effects)))
    return replace(program, prose="; ".join(story))


def _lacks_a_when(program: Program, *, roles_too: bool) -> bool:
    """Then its condition is most likely in the words taken for story: "Difesa antiaerea: +2"."""
    effect, *others = program.effects
    limits_itself = bool((effect.values and effect.kind != "spawn") or effect.origins or effect.per)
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
    short += [" ".join(spelled(own).split()[:count]) for count in (2, 3)]
    return dict.fromkeys(short, Word("SELF", own)) | names | {spelled(own): Word("SELF", own)}
