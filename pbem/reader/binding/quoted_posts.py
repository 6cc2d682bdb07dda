"""A forum post that the message quotes gives no order, but it tells whom and what a bare "accetto" answers."""

import re
from dataclasses import replace

from pbem.reader.binding.scene import PactTalk, Scene
from pbem.reader.tagging.lexicon import Verb, lexicon
from pbem.reader.text.scan import scan
from pbem.settings.text import fold

_POST = re.compile(r'\[quote="?([^\]"\n]{1,80})"?\]?([^\[]{0,300})', re.IGNORECASE)


def remember_quoted_post(scene: Scene) -> None:
    posts = _POST.findall(scene.text)
    authors = {author for author, _ in posts}.intersection(scene.rivals())
    if len(authors) != 1:
        return
    scene.last_player = authors.pop()
    if len(posts) == 1 and (pact := _pact_offered(posts[0][1], scene)):
        scene.quoted = PactTalk(pact, scene.last_player, sentence=0, offered=True)
        scene.talk = replace(scene.quoted)


def _pact_offered(post: str, scene: Scene) -> str | None:
    """Only where the post can hardly be anything but its author's offer. A surrender may be either's."""
    tokens = scan(post)
    entries = [entry for at in range(len(tokens)) for entry in lexicon().entries_at(tokens, at) if not entry.doubtful]
    pacts = {str(entry.value) for entry in entries if entry.tag == "PACT"}
    senses = {sense for entry in entries if isinstance(entry.value, Verb) for sense in entry.value.senses}
    denied = any(entry.tag in ("NOT", "NONE") for entry in entries) or not senses.isdisjoint(("break", "refuse"))
    of_others = any(rival != scene.last_player and fold(rival) in fold(post) for rival in scene.rivals())
    return pacts.pop() if pacts in ({"alliance"}, {"truce"}) and not (denied or of_others) else None
