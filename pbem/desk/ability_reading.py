"""What the player and the referee are told of a verdict on an ability."""

from pbem.desk import journal, post
from pbem.desk.game import Game, from_json
from pbem.reader.abilities.flags import ability_flags
from pbem.reports.abilities import flag_text, program_text
from pbem.world.adjustments import AbilityVerdict
from pbem.world.orders import Order

_FOR_THE_REFEREE = ("unusual", "always", "made_to_measure")


def what_follows(game: Game, verdict: AbilityVerdict) -> str:
    """The refund, or the reading and where the engine holds it back: the referee's own wording may need that too."""
    if not verdict.program:
        return post.phrase(game, "ability_not_played", verdict.verdict == "reject", game.ruleset.ability_price)
    notes = [program_text(game.facts, verdict.program)]
    asked = "kind = 'ability' AND player = ? AND json_extract(data, '$.name') = ?"
    if matter := game.matters.last(asked, verdict.player, verdict.unit):
        position, order = journal.public_position(game, game.open_turn().id), from_json(Order, matter.data["order"])
        flags = ability_flags(verdict.program, order, game.ruleset, position, verdict.player)
        notes += [flag_text(game.facts, flag) for flag in flags if flag.kind not in _FOR_THE_REFEREE]
    return post.phrase(game, "played_as", " ".join(notes))
