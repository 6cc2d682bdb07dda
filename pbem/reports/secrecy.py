"""A closed turn as one reader may know it. All that is written for players or for the public goes through here."""

from dataclasses import replace

from pbem.reports.facts import Correction, PublicMessage, PublicRuling, TurnRecord
from pbem.reports.views.prose import prose_of
from pbem.reports.views.secret_events import events_without_secrets
from pbem.rules.forces import name_key
from pbem.world.adjustments import TakeUnits
from pbem.world.events import AbilityActed
from pbem.world.reading import Reading
from pbem.world.rulings import ReadAs
from pbem.world.secrecy import position_seen_by, secret_names


def secrets_in(record: TurnRecord) -> dict[str, set[str]]:
    """The names of the units at stake, for each player that kept secrets in the turn."""
    acted = (event.units for event in record.events if isinstance(event, AbilityActed))
    return secret_names(record.before.units, record.after.units, acted)


def record_seen_by(record: TurnRecord, viewer: str | None) -> TurnRecord:
    """None is the public. Messages are cut even for their writer, who is thus shown what the others read."""
    secrets = secrets_in(record)
    rulings = tuple(ruling_seen_by(ruling, viewer) for ruling in record.rulings)
    if not secrets:
        return replace(record, rulings=rulings)
    return TurnRecord(
        before=position_seen_by(record.before, viewer),
        after=position_seen_by(record.after, viewer),
        events=events_without_secrets(record.events, record.after, secrets.keys() - {viewer}),
        messages=tuple(_cut(m, secrets[m.player]) if m.player in secrets else m for m in record.messages),
        rulings=rulings,
    )


def correction_seen_by(correction: Correction, viewer: str | None) -> Correction:
    rulings = tuple(ruling_seen_by(ruling, viewer) for ruling in correction.rulings)
    return replace(correction, rulings=rulings, earlier=position_seen_by(correction.earlier, viewer))


def ruling_seen_by(public: PublicRuling, viewer: str | None) -> PublicRuling:
    """One about a player that keeps secrets loses its reason, the orders that it dictates, and a hidden unit's zone."""
    if not public.secret_names or public.player == viewer:
        return public
    act = public.ruling.act
    if isinstance(act, ReadAs):
        act = replace(act, text="")
    elif isinstance(act, TakeUnits) and name_key(act.units.unit) in map(name_key, public.secret_names):
        act = replace(act, units=replace(act.units, origin=None))
    return replace(public, ruling=replace(public.ruling, act=act, reason=""))


def _cut(message: PublicMessage, names: set[str]) -> PublicMessage:
    return replace(message, text=prose_of(message.text, message.reading, names), reading=Reading(), is_cut=True)
