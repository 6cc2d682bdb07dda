"""What a clause leaves unsaid: its subject, and what its pronouns point at."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pbem.reader.abilities.clauses.clause import Clause, subject_of
from pbem.reader.abilities.clauses.parties import TROOPS, are_craft, is_foe
from pbem.reader.abilities.sentences.context import Context
from pbem.reader.abilities.text.phrases import Phrase, are_buildings
from pbem.reader.abilities.text.words import Verb
from pbem.world.units import VEHICLES

_SIDES = {"laden": "aboard", "alongside": "here", "enemy": "enemy", "meets": "enemy", "killed": "enemy"}


def wordings(context: Context, told: Sequence[Phrase], links: frozenset[str]) -> list[list[Phrase]]:
    """The clause with each subject that it may have, the likeliest first. With none, it is the unit's."""
    phrases = [_resolved(context, phrase) for phrase in told]
    if len(told) > 1 and told[0].head == "UN" and told[1].verb and context.antecedent and is_foe(context.antecedent):
        phrases[0] = context.antecedent.without("least", "count").tagged("count")  # "una muore"
    verb = next((phrase.verb for phrase in phrases if phrase.verb), None)
    if verb and verb.person in (3, 6) and context.last != "topic" and (named := _epithet(phrases)):
        return [phrases[named:]]
    if subject_of(phrases) or (verb and verb.person in (1, 2, 4, 5)):
        return [phrases]
    found, topic, antecedent = [], context.topic, context.antecedent
    if antecedent and _goes_on_about(antecedent, context, verb, links):
        found.append([antecedent, *phrases])
        if "other" in antecedent or "own" in antecedent:
            return found
    if topic and _agrees(topic, verb):
        found.append([topic, *phrases])
        if context.last == "topic" or ("e" in links and not is_foe(topic)):
            return found
    return [*found, phrases]


def echoes(context: Context, told: Sequence[Phrase], links: frozenset[str]) -> list[list[Phrase]]:
    """In "non è colpita dalle armi né dalle abilità", the last phrase takes the place of its like in the clause."""
    verbs = [phrase for phrase in context.wording if phrase.verb]
    if context.last == "effect" and "né" in links and len(told) == 1 and told[0].prep == "in" and "aboard" in told[0]:
        itself = [phrase for phrase in context.wording if phrase.head == "a_bordo"]  # "su di lui né sul carico"
        return [[told[0] if phrase in itself else phrase for phrase in context.wording]] if itself else []
    if context.last == "effect" and links == {"e"} and [phrase.head for phrase in told] == ["stat", "figure"]:
        return [[told[0], *verbs, told[1]]]  # "l'offensiva sale a 6 e il movimento a 2"
    is_one_more = [phrase.head for phrase in told] == ["figure"] and not subject_of(context.wording)
    if context.last == "effect" and links == {"e"} and is_one_more and context.wording[-1].head == "figure":
        return [[*verbs, told[0]]]  # "guadagnano 2 di attacco e 1 di movimento"
    is_denied = any(phrase.verb and phrase.verb.negated for phrase in context.wording)
    if context.last != "effect" or len(told) > 1 or not told[0].prep or not is_denied or not links & {"né", "o"}:
        return []
    like = next((phrase for phrase in reversed(context.wording) if phrase.prep == told[0].prep), None)
    return [[told[0] if phrase is like else phrase for phrase in context.wording]] if like else []


def other_subject(context: Context, phrases: Sequence[Phrase]) -> Phrase | None:
    """Whom a condition with no subject is said of, if not the unit: "il nemico ha -1 se attacca da nord"."""
    told = next((phrase for phrase in phrases if phrase.verb), None)
    if not told or not told.verb or subject_of(phrases) or told.verb.key == "esiste":
        return None
    person = 6 if "sono" in told.shown.lower().split() else told.verb.person
    topic, named = context.topic, context.antecedent
    if context.last == "effect" and topic and (is_foe(topic) or _are_friends(topic)):
        return topic if person == (6 if topic.plural else 3) else None
    own = context.person or (0 if context.bearer in TROOPS else 3)
    is_last_named = named and named.head == "units" and not are_buildings(named) and context.last != "story"
    if named and is_last_named and own and person != own and person == (6 if named.plural else 3):
        return named if _are_friends(named) else named.tagged("enemy")  # "ha +2 contro le navi se sono ferme"
    return None


def _are_friends(units: Phrase) -> bool:
    return not is_foe(units) and bool(units.tags.keys() & {"aboard", "own", "other", "here", "around"})


def _goes_on_about(antecedent: Phrase, context: Context, verb: Verb | None, links: frozenset[str]) -> bool:
    """As ", che non rendono nulla" does, or ": non viene contata" after an enemy."""
    if context.last_mark("foreshadowed"):
        return "che" in links or (":" in links and bool(verb and verb.negated))
    if context.last == "condition":
        return bool(is_foe(antecedent) and verb and verb.negated and (verb.key, verb.person) == ("muove", 6))
    is_denied_to_it = bool(is_foe(antecedent) and verb and verb.negated and verb.passive)
    return context.last in ("effect", "story") and ("che" in links or is_denied_to_it)


def _agrees(topic: Phrase, verb: Verb | None) -> bool:
    has_a_number = topic.values or "vague" in topic
    is_several = topic.plural and topic.number("count") != 1  # not "una delle truppe"
    return not (verb and verb.person and has_a_number) or (verb.person == 6) == is_several


def _epithet(phrases: Sequence[Phrase]) -> int:
    """How many phrases open the clause with a name for the unit itself: "il blindato", "le sue lance affilate"."""
    start = int(phrases[0].head == "suo")
    named = len(list(takewhile(lambda phrase: phrase.head == "UNKNOWN" and not phrase.prep, phrases[start:])))
    if not 0 < named < 3 or not (start or phrases[0].words[0].definite):
        return 0
    more = [p for p in phrases[start + named :][:1] if p.prep == "di" and p.head in ("UNKNOWN", *["battle"] * start)]
    return start + named + len(more)


def _resolved(context: Context, phrase: Phrase) -> Phrase:
    verb, named = phrase.verb, context.antecedent
    if phrase.prep == "contro" and phrase.only("itself") and phrase.tags and context.last == "condition":
        return replace(phrase, tags={"enemy": True, "vague": True})  # "se mi ha attaccato, contro di lui..."
    if named is None:
        return phrase
    is_its_ruler = named.values == ("capital",) and is_foe(named) and not phrase.prep and not phrase.says("SELF")
    if is_its_ruler and phrase.only("itself") and phrase.tags and not phrase.plural and context.person == 6:
        return replace(phrase, tags={"enemy": True, "vague": True})  # "accanto a una capitale nemica: lui avrà..."
    if (whose := phrase.inner("units")) and phrase.head == "stat" and whose.only("that") and whose.tags:
        return replace(phrase, tags={**phrase.tags, "units": named})  # "la difesa di quest'ultima"
    if whose and phrase.head == "powers" and "itself" in whose and whose.number("count") and is_foe(named):
        return replace(phrase, tags={"units": named.without("other").tagged("count")})  # "di una di esse"
    is_theirs = phrase.head == "stat" and "its" in phrase and phrase.words[0].text == "loro" and named.plural
    if is_theirs and context.bearer not in TROOPS and context.person != 6 and named.head == "units":
        return replace(phrase, tags={**phrase.without("its").tags, "units": named})  # "contro le città: la loro difesa"
    if phrase.tags.keys() == {"that", "allied"} and are_buildings(named):  # "in quello di un alleato"
        return replace(phrase.without("that"), values=named.values)
    if phrase.tags.keys() == {"that", "other"} and named.values:  # "a tutte le altre"
        return replace(phrase.without("that").tagged("here"), values=named.values)
    is_a_person = is_foe(named) and "vague" in named and not named.plural and context.bearer not in VEHICLES
    is_not_its_own = are_buildings(phrase) or (phrase.values and context.bearer not in TROOPS)
    if phrase.head == "units" and "its" in phrase and is_a_person and is_not_its_own:
        traits = named.tags.keys() - {"vague", "who", "count", "state"}  # "chi attacca perde, e le sue truppe..."
        return phrase.without("its").tagged(*traits)
    if verb and verb.key in ("attacca", "difende", "colpisce") and verb.person == context.person:
        # In "rubano 50§ al nemico quando lo attaccano", the pronoun is not of the unit's number.
        is_another = verb.pronouns & ({"lo", "la", "l"} if verb.person == 6 else {"li", "le"})
        word = replace(phrase.words[0], verb=replace(verb, pronouns=frozenset()))
        return replace(phrase, words=(word,)) if is_another else phrase
    if phrase.head == "units" and phrase.only() and phrase.values == named.values and _is_singled_out(named):
        return replace(named, prep=phrase.prep)  # "se un aereo passa, l'aereo è abbattuto"
    if phrase.tags == {"count": 1, "itself": True} and not phrase.says("SELF") and named.values and _are_friends(named):
        return replace(named, prep=phrase.prep, tags={**named.tags, "count": 1})  # "una di loro"
    if phrase.head == "units" and phrase.only("this") and named.values and {*named.values} <= {*phrase.values}:
        is_a_friend = "aboard" in named or ("here" in named and not are_buildings(named))
        return replace(named, prep=phrase.prep) if is_a_friend else phrase
    if phrase.head == "odds_against" and phrase.only() and phrase.words[0].definite and phrase.says("piu_forte"):
        return replace(named.without("count", "least").tagged("strongest"), prep=phrase.prep)
    if "that" in phrase and phrase.bare("that departing here") and len(phrase.tags) > 1 and named.values:
        return replace(named.tagged(*phrase.tags.keys() - {"that"}), prep=phrase.prep)  # "quelli che partono di qui"
    if phrase.head in ("questo", "quello") or ("that" in phrase and phrase.only("that weakest strongest")):
        ranks = [tag for tag in phrase.tags if tag != "that"]
        numbers = ("count", "least") if ranks or "least" in named else ()
        ranks += ["that"] * (not named.tags and not named.values)  # or it would be taken for the unit itself
        return replace(named.without(*numbers).tagged(*ranks), prep=phrase.prep)
    return phrase


def _is_singled_out(units: Phrase) -> bool:
    return "passing" in units or "built" in units or (is_foe(units) and units.values == ("road",))


def antecedent_of(clause: Clause) -> Phrase | None:
    """The last units that a clause names, with the side that it puts them on."""
    nested = (i for phrase in clause.phrases for i in (phrase, *map(phrase.inner, ("has", "near_units", "lacks"))) if i)
    units = [phrase for phrase in nested if phrase.head == "units" and not clause.is_itself(phrase)]
    units = [phrase for phrase in units if phrase.prep != "senza" or are_buildings(phrase)]
    units = [
        phrase
        for phrase in units
        if not are_craft(phrase) or "lacks" not in {t for p in clause.phrases for t in p.tags}
    ]
    if any(condition.kind == "carried" for condition in clause.said.conditions):  # that vehicle is no enemy
        units = [phrase for phrase in units if not are_craft(phrase)]
    units = [cargo for phrase in clause.phrases if (cargo := phrase.inner("units")) and "aboard" in cargo] or units
    if "except" in clause.said.marks:
        return clause.antecedent
    if not units:
        next_door = (phrase for phrase in clause.phrases if phrase.head == "place" and "next_door" in phrase)
        return next((replace(place, prep="") for place in next_door), clause.antecedent)
    if any(effect.kind in ("ground", "shut") for effect in clause.said.effects):  # of the port, not of its ships
        return next((replace(unit, prep="") for unit in units if are_buildings(unit)), clause.antecedent)
    if passer := clause.said.marks.get("passer"):
        return units[0].tagged("passing", passer)
    if "builds" in clause.said.marks:
        return units[0].tagged("built")
    kinds = {c.kind for c in clause.said.conditions if c.kind != "laden" or not are_buildings(units[-1])}
    sides = [side for kind, side in _SIDES.items() if kind in kinds]
    return replace(units[-1], prep="").tagged(*sides[:1])


def person_of(clause: Clause, context: Context) -> int:
    is_its_own = clause.subject is None and clause.verb.person in (3, 6) and not clause.verb.has_object
    return context.person or (clause.verb.person if is_its_own else 0)


def has_the_wrong_subject(clause: Clause, before: Sequence[Phrase], context: Context) -> bool:
    """Whether an effect that was taken for the unit's is plainly another's."""
    verb, topic = clause.verb, context.topic
    # "Le truppe che sbarca colgono tutti di sorpresa e..." is story only if what follows is said of them.
    is_of_friends = topic and (_are_friends(topic) or are_buildings(topic))
    is_about_them = clause.subject in (topic, context.antecedent) or "ne" in verb.pronouns or verb.has_object
    is_about_them |= all(effect.kind in ("malus", "pierce") for effect in clause.said.effects)  # they gain by it
    if context.last == "story" and is_of_friends and clause.said.effects and not is_about_them:
        return True
    # In "se attaccano il nemico ha +1", the enemy is no object of the first verb.
    foe = before[-1] if before and is_foe(before[-1]) and "vague" in before[-1] and not before[-1].prep else None
    return bool(foe and not clause.subject and verb.person == (6 if foe.plural else 3))
