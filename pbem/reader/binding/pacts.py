"""Pacts: which one a clause is about, with whom, and on what terms."""

from pbem.reader.binding.amendments import fellows
from pbem.reader.binding.pact_acts import RECENT, act_of, pacts_named
from pbem.reader.binding.plans import Plan
from pbem.reader.binding.scene import Scene
from pbem.reader.syntax.clauses import PAUSES, Clause
from pbem.reader.syntax.phrases import Group

_MOST_CHOICES = 4


def remember_pact_talk(clause: Clause, scene: Scene) -> None:
    """Whatever the clause's mood, it may tell what a later "accetto" is about."""
    verb, talk, players = clause.predicate, scene.talk, _players(clause, scene)
    if players and not (clause.opened_by("BECAUSE") and scene.last("pact", within=0)):
        scene.last_player, scene.player_sentence = players[-1], scene.sentence
        scene.players_named.update(players)
        called = (group.names[0] for group in clause.groups("PLAYER") if _is_vocative(group, clause))
        scene.addressee = next((name for name in called if name != scene.player), scene.addressee)
    pacts = _pacts_said(clause)
    theirs = (verb.means("propose", "want") and not verb.first) or (
        pacts and (clause.says("YOUR") or clause.mood == "question")
    )
    talk.offered |= bool(theirs or clause.marks("OFFER"))
    if pacts or (clause.marks("OFFER") and scene.sentence - talk.sentence > RECENT):
        talk.pact, talk.other, talk.sentence = pacts[-1] if pacts else None, None, scene.sentence
    if players and talk.sentence == scene.sentence and (pacts or talk.other is None):
        talk.other = players[-1]


def bind_pacts(clause: Clause, scene: Scene) -> list[Plan]:
    act = act_of(clause, scene)
    if act is None:
        _add_to_last(clause, scene)
        return []
    pacts, players = _pacts(clause, act, scene), _players(clause, scene)
    pairs: list[tuple[str | None, str | None]]
    if len(pacts) > 1 and len(pacts) == len(players):
        pairs = list(zip(pacts, players, strict=True))
    else:
        pairs = [(pact, player) for pact in pacts for player in players or _implied(clause, scene, pact)]
    return [_plan(act, pact, player, clause, scene) for pact, player in pairs]


def complete_from_position(plan: Plan, scene: Scene) -> None:
    """ "Accetto" needs no more words when just one proposal stands."""
    position, me = scene.position, scene.player
    standing: list[tuple[str | None, str]]
    if plan.act == "break":
        standing = [(t.pact, next(p for p in t.players if p != me)) for t in position.treaties if me in t.players]
    elif plan.act == "propose":
        standing = [(plan.pact, rival) for rival in scene.rivals() if plan.pact]
    else:
        standing = [(offer.pact, offer.proposer) for offer in position.proposals if offer.receiver == me]
    fitting = [
        pair for pair in dict.fromkeys(standing) if plan.pact in (None, pair[0]) and plan.other in (None, pair[1])
    ]
    if len(fitting) == 1:
        plan.pact, plan.other = fitting[0]
    elif 0 < len(fitting) <= _MOST_CHOICES:
        plan.question("which_pact", options=[{"pact": pact, "other": other} for pact, other in fitting])


def _pacts_said(clause: Clause) -> list[str]:
    if clause.predicate.means("ally", "yield"):
        return ["alliance" if clause.predicate.means("ally") else "surrender"]
    return list(dict.fromkeys(mark.value for mark in pacts_named(clause) if mark.value != "any"))


def _pacts(clause: Clause, act: str, scene: Scene) -> list[str | None]:
    pacts = _pacts_said(clause)
    own = clause.says("MY") or clause.predicate.means("yield")
    demanded = not own and (clause.says("YOUR", "HIS") or clause.predicate.means("demand"))
    if "ultimatum" in pacts or (pacts == ["surrender"] and act == "propose" and demanded):
        return ["ultimatum"]
    return [*pacts] or [scene.talk.pact if scene.sentence - scene.talk.sentence <= RECENT else None]


def _players(clause: Clause, scene: Scene) -> list[str]:
    groups = [group for group in clause.groups("PLAYER") if group.names[0] != scene.player]
    if clause.marks("PACT") or clause.predicate.means("propose", "accept", "refuse", "ally"):
        groups = [group for group in groups if group.way not in ("AGAINST", "WITHOUT", "BESIDE")]
    if clause.marks("PACT") and any(group.way for group in groups):
        groups = [group for group in groups if not _is_vocative(group, clause)]
    owners = [group.owner for group in clause.all(Group) if group.owner and group.owner != scene.player]
    return list(dict.fromkeys([group.names[0] for group in groups] or owners))


def _implied(clause: Clause, scene: Scene, pact: str | None) -> list[str | None]:
    everyone = (*clause.groups(None), *(group for group in clause.groups("WORD") if group.text == "giocatori"))
    if to_all := next((group for group in everyone if group.way == "TO" and group.has("ALL", "BOTH")), None):
        count = 2 if to_all.has("BOTH") else to_all.count
        named = [rival for rival in scene.rivals() if rival in scene.text[: clause.start]]
        meant = [names for names in (scene.rivals(), named) if count in (None, len(names))]
        return [*meant[0]] if meant else [None]
    if any(_is_somebody_else(group) for group in clause.all(Group)):
        return [None]
    talk = scene.talk
    to_you = clause.predicate.bears("ti", "vi") or clause.says("YOUR")
    same_pact = talk.pact in (pact, None) and scene.sentence - talk.sentence <= RECENT
    here = scene.player_sentence == scene.sentence
    latest = scene.last_player if here or len(scene.players_named) < 2 else None
    return [(scene.addressee if to_you else None) or (talk.other if same_pact else None) or latest]


def _is_somebody_else(group: Group) -> bool:
    """ "a chi di dovere", "con uno degli altri"."""
    picked = group.partitive or group.has("OTHER", "SOME") or (group.head is None and group.count == 1)
    return group.way in ("TO", "WITH") and (picked or group.text.lower() in ("chi", "colui", "colei", "qualcuno"))


def _plan(act: str, pact: str | None, player: str | None, clause: Clause, scene: Scene) -> Plan:
    def is_same(plan: Plan) -> bool:
        seals_own_offer = (plan.act, act) == ("propose", "accept") and scene.age(plan) == 0 and plan.pact == pact
        same_terms = pact in (plan.pact, None) and (None in (player, plan.other) or player == plan.other)
        return same_terms and (seals_own_offer or (plan.act == act and scene.age(plan) <= RECENT))

    verb = clause.predicate
    plan = next(filter(is_same, scene.recent("pact")), None) or scene.open("pact", clause, firm=False)
    plan.act = act if clause.says("YOUR", "HIS") else plan.act  # "facciamo pace: accetto la tua tregua"
    plan.other_guessed = not _players(clause, scene) and (plan.other is None or plan.other_guessed)
    plan.act, plan.pact, plan.other = plan.act or act, plan.pact or pact, plan.other or player
    scene.touch(plan, clause)
    clause.use([*clause.marks("PACT", "OFFER", "YES", "NO", "DEED"), *clause.groups("PLAYER")])
    _add_terms(plan, clause)
    plan.firsthand |= verb.first and bool(pacts_named(clause)) and plan.pact is not None and not verb.means("produce")
    mixed = any(map(_is_somebody_else, clause.all(Group))) or (act == "accept" and bool(clause.marks("NO")))
    if clause.marks("OR") or (len(_players(clause, scene)) > 1 and mixed):
        plan.ask_to_confirm("hesitant", scene.quote(clause))
    plan.firsthand |= verb.tense == "participle" and verb.plainly("accept", "refuse") and not clause.groups("WORD")
    if act == "break" and (pact == "surrender" or clause.marks("OFFER")):
        plan.question("leftover", scene.quote(clause))
    about_pact = bool(clause.marks("PACT", "OFFER") or plan.pact or not clause.groups("WORD"))
    plan.firm |= about_pact and (
        plan.other is not None
        or (bool(verb.plain) and verb.first)
        or ((bool(verb.plain) or verb.first) and bool(clause.marks("PACT")))
    )
    return plan


def _add_to_last(clause: Clause, scene: Scene) -> None:
    last, named = scene.last("pact", within=1), _players(clause, scene)
    if last is None:
        return
    of_its_own = not clause.predicate or clause.marks("TERMS", "PACT") or clause.opened_by("THAT")
    if clause.mood in ("order", "question") and of_its_own and not clause.marks("NOT"):
        for plan in fellows(last, scene):
            _add_terms(plan, clause)
    relative = (
        (clause.opened_by("THAT") or clause.predicate.tense == "participle")
        and clause.predicate.means("propose")
        and scene.age(last) == 0
    )
    if last.pact is None and scene.age(last) == 0 and clause.mood == "order":
        last.pact = next(iter(_pacts_said(clause)), None)
    sender = last.other_guessed and scene.age(last) == 0 and any(g.way == "FROM" for g in clause.groups("PLAYER"))
    if len(named) == 1 and last.other not in (None, named[0]) and _is_only_a_recipient(clause):
        last.end = clause.end
        last.question("which_pact", options=[{"pact": last.pact, "other": o} for o in (last.other, named[0])])
    elif len(named) == 1 and (
        relative
        or sender
        or (last.other is None and last.pact == "ultimatum" and clause.predicate.second)
        or (last.other is None and (scene.age(last) == 0 or not clause.predicate) and not clause.opened_by("BECAUSE"))
    ):
        last.other = named[0]  # "la tregua che Caio mi offre"


def _is_only_a_recipient(clause: Clause) -> bool:
    """ "Scusa, a Caio!"."""
    said = [phrase for phrase in clause.phrases if not phrase.is_mark(*PAUSES)]
    return len(said) == 1 and said[0].is_group("PLAYER") and said[0].way in ("TO", "WITH")


def _add_terms(plan: Plan, clause: Clause) -> None:
    for mark in clause.marks("DURATION", "TERMS"):
        mark.used = True
        if mark.tag == "DURATION" and plan.pact == "truce":
            plan.turns = plan.turns or mark.value or None
        elif mark.tag == "TERMS" and plan.pact == "ultimatum":
            plan.text = plan.text or mark.value


def _is_vocative(group: Group, clause: Clause) -> bool:
    before, verb = clause.before(group), clause.predicate
    listed = before.is_mark("AND") and clause.before(before).is_group("PLAYER")
    return group.way is None and not listed and not (verb.third and clause.after(group) is verb)
