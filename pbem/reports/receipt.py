"""The answer to a player's message: what was understood, what it costs, and what would come of it."""

from pbem.reports.compose import write_mail
from pbem.reports.facts import GameFacts, ReceiptFacts, Rendered
from pbem.reports.sentences import Sentences
from pbem.reports.views.outlook import Outlook
from pbem.reports.views.prose import prose_of
from pbem.world.orders import PARTS, part_of

_MOODS = ("negated", "conditional", "past", "later", "other")
_STATUSES = ("open", "draft", "final")


def render_receipt(game: GameFacts, facts: ReceiptFacts) -> Rendered:
    change, reading = facts.change, facts.reading
    touched = {*change.written, *change.mended, *(part_of(slip.order) for slip in change.confirmed)}
    outlook = Outlook(facts.position, facts.player, facts.state, game.ruleset, facts.adjustments, facts.delivered)
    return write_mail(
        game,
        "mails/receipt.j2",
        **vars(facts),
        say=Sentences(game, facts.player),
        outlook=outlook,
        touched=[part for part in PARTS if part in touched],
        parts={status: [part for part in PARTS if facts.state.part(part).status == status] for status in _STATUSES},
        refused=[order for order in reading.orders if part_of(order) in change.refused],
        not_orders=[(facts.text[span.start : span.end], span.role) for span in reading.spans if span.role in _MOODS],
        prose=prose_of(facts.text, reading, outlook.secret_names),
    )
