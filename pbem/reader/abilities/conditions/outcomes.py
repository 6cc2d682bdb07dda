"""Conditions about how a battle ends."""

from pbem.reader.abilities.clauses.circumstances import outcome
from pbem.reader.abilities.clauses.clause import Clause, need
from pbem.reader.abilities.clauses.parties import incoming, is_foe, is_own_zone, opposition
from pbem.reader.abilities.clauses.places import target_place
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.world.units import Kind


def holds_out(clause: Clause) -> None:
    need(clause.does("resta essere") and clause.take_subject("place", is_own_zone) and clause.take("mio"))
    is_still = [clause.take(head) for head in ("gia", "almeno", "parzialmente")]
    if clause.verb.key == "resta" or any(is_still):
        clause.when("overrun", ["whole"], negated=True)
    else:
        clause.when("home")


def wins_by(clause: Clause) -> None:
    """As in "se l'attacco supera la difesa di almeno 3 punti" or "se vincono con uno scarto di almeno 3"."""
    if clause.does("supera") and clause.take_subject("blow", lambda p: p.only("its own")):
        need(clause.bearer is not Kind.DEFENSE)
        clause.when("attacking")
        lead = clause.take("strength", "-", lambda p: "defense" in p)
    else:
        need(clause.does("vince") and clause.subject is None)
        lead = clause.take("bound", "- di per con")
    for idle in ("scarto", "punto"):
        clause.take(idle)
    clause.when("won")
    clause.when("margin", number=need(max(0, need(lead).number("least") - 1)), negated=True)


def ends(clause: Clause) -> None:
    """A battle is won or lost."""
    passive = clause.verb.passive
    need(clause.does("vince perde fallisce respinge batte", negated=None, passive=None))
    good = clause.verb.key == "vince" or (clause.verb.key in ("respinge", "batte") and not passive)
    foe, event = clause.take("units", "-", is_foe), clause.take("blow battle")
    if foe:
        opposition(clause, foe)
        good ^= foe is clause.subject
    need(clause.subject in (None, foe, event) or clause.take_subject("place", is_own_zone))
    if event and event.head == "blow":
        theirs = clause.bearer is Kind.DEFENSE or any(tag in event for tag in ("enemy", "suffered", "origin"))
        theirs = bool(clause.take("units", "contro", clause.is_itself)) or theirs
        theirs |= "own" not in event and bool(clause.find("place", "in", lambda p: "here" in p))
        repels = clause.verb.key == "respinge" and not passive
        if theirs or repels or (foe and foe is clause.subject):
            incoming(clause, event)
            good ^= not (repels or foe)
        else:
            outcome(clause, event)
            if clause.verb.key == "respinge":
                clause.mark("whose_attack")
    elif event:
        outcome(clause, event)
    elif clause.verb.key == "respinge":
        clause.when("defending" if good else "attacking")
    need(event or clause.verb.key != "vince" or not passive)
    clause.when("won" if good else "lost")
    if clause.take("scarto"):
        clause.take("punto")
        clause.when("margin", number=need(max(0, need(clause.take("bound")).number("least") - 1)), negated=True)
    if margin := clause.take("figure", "per di", lambda p: p.only("amount")):
        clause.when("margin", number=margin.number("amount"))


def land_changes_hands(clause: Clause) -> None:
    verb = clause.verb
    need(clause.does("conquista cade perde", negated=None, passive=None))
    if verb.key == "cade" and clause.take("mano", "in"):  # "se cade in mano al nemico"
        need(
            clause.take("units", "a di -", is_foe)
            and clause.subject in (None, clause.take_subject("place", is_own_zone))
        )
        return clause.when("overrun", ["whole"] * bool(clause.take("interamente")))
    foe = clause.take_subject("units", is_foe) or clause.take("units", "da", is_foe)
    place = clause.take("place") or clause.take("place", "di", Phrase.bare) or clause.take("units", "-", are_buildings)
    tags = {
        *(place.tags if place else ()),
        *(p.head for p in iter(lambda: clause.take("interamente parzialmente tutto"), None)),
    }
    tags |= {"whole"} if place and place.says("tutto") and not place.plural else set()
    extent = (
        ["whole"] if tags & {"whole", "interamente", "tutto"} else ["part"] if tags & {"part", "parzialmente"} else []
    )
    if clause.take("anche almeno") or (
        extent == ["part"] and verb.key == "conquista" and not verb.passive and not _says_only(clause)
    ):
        extent = []  # "un pezzo di zona" is the least that will do
    place = place and place.without("whole", "part")
    if (
        verb.key == "perde"
        and verb.person == 1
        and place
        and place.only("count")
        and clause.take("past", "-", lambda p: p.number("number") < 2)
    ):
        return clause.when("has_ceded")
    if foe and "mi" in verb.pronouns and clause.take("past", "-", lambda p: p.number("number") < 2):
        need(place and place.bare("count"))
        return clause.when("revenge", ["land"])
    is_absolute = verb.tense == "participle" and place is not clause.subject  # "conquistata una zona, ..."
    is_ours = (
        foe
        or (verb.passive and not is_absolute)
        or verb.key != "conquista"
        or clause.bearer is Kind.DEFENSE
        or "mi" in verb.pronouns
    )
    if is_ours:
        need(place and place.head == "place" and is_own_zone(place))
        return clause.when("overrun", extent)
    need(clause.subject is None)
    clause.when("conquered", extent)
    if clause.take("indenne"):
        clause.when("bereaved", negated=True)
    if place:
        target_place(clause, place) if place.head == "place" else opposition(clause, place)
    return None


def _says_only(clause: Clause) -> bool:
    return any(
        "sol" in phrase.shown.lower() or not phrase.shown.lower().startswith("un")
        for phrase in clause.phrases
        if phrase.says("parzialmente")
    )


def falls(clause: Clause) -> None:
    verb = clause.verb
    need(not (verb.key == "esplode" and verb.person == 1))  # "se la autodistruggo" is a sale, and no loss
    by_them = clause.does("distrugge affonda", negated=None) and verb.has_object and verb.person in (2, 5, 6, 3)
    if by_them:
        clause.take_subject("units", lambda p: p.only("enemy vague who") and "vague" in p)
    lost_it = clause.does("perde", negated=None) and verb.has_object and verb.person == 1
    if (
        clause.does("perde") and verb.person == 1 and any(p.prep == "in" or "here" in p for p in clause.left)
    ):  # "se nella sua zona perdo truppe"
        lost = need(
            clause.take("units", "- di", lambda p: p.values and p.only("count own here") and p.number("count") < 2)
        )
        need(not are_buildings(lost))
        clause.mark("ward", lost.tagged("own"))
        return clause.when("destroyed")
    need(
        by_them
        or lost_it
        or clause.does("muore cade affonda esplode", negated=None)
        or clause.does("distrugge affonda perde", negated=None, passive=True)
    )
    is_here = clause.find("place", "in", is_own_zone) or clause.find("battle", "in", lambda p: p.only())
    is_here = is_here or clause.find("place", "in", lambda p: p.only("nearby") and p.tags)
    is_here = is_here or clause.find("place", "in", lambda p: p.only("count next_door") and "next_door" in p)
    ward = clause.take_subject("units", lambda p: not is_foe(p) and ("aboard" in p or "here" in p or is_here))
    if (
        ward := ward
        or (is_here and clause.take("units", "-", lambda p: "own" in p or (p.values and p.only("count anyones"))))
        or clause.take("units", "-", lambda p: "own" in p and "here" in p)
    ):
        need(max(ward.number("count"), ward.number("least")) < 2)
        if clause.find("past"):
            return clause.when("bereaved", ward.values)
        clause.mark("ward", ward.tagged("anyones") if clause.take("di_chiunque") else ward)
    clause.when("destroyed")
    if by := clause.take("units", "da"):
        opposition(clause, by)
    return None


def kills(clause: Clause) -> None:
    need(clause.does("distrugge") and clause.subject is None)
    prey = need(clause.take("units", "-", lambda p: p.only("count least enemy vague") and not are_buildings(p)))
    need(max(prey.number("count"), prey.number("least")) < 2)
    clause.when("killed", prey.values)


def is_a_tie(clause: Clause) -> None:
    need(
        clause.does("pareggia")
        or (
            clause.does("essere esiste")
            and (clause.take("pari") or clause.take("battle", "- in", lambda p: "tie" in p))
        )
    )
    clause.take("both_sums battle")
    if clause.take_subject("blow", lambda p: p.only("invasion")):
        clause.when("defending" if clause.bearer is Kind.DEFENSE else "attacking")
    clause.mark("tie")
