"""A forum post that the message quotes gives no order, but it tells whom and what a bare "accetto" answers."""

import re
from dataclasses import replace

from pbem.reader.binding.scene import PactTalk, Scene
from pbem.reader.tagging.lexicon import lexicon
from pbem.reader.text.scan import scan

_POST = re.compile(r'\[quote="?([^\]"\n]{1,80})"?\]?([^\[]{0,300})', re.IGNORECASE)


def remember_quoted_post(scene: Scene) -> None:
    posts = _POST.findall(scene.text)
    authors = {author for author, _ in posts}.intersection(scene.rivals())
    if len(authors) != 1:
        return
    scene.last_player = authors.pop()
    tokens = scan(posts[0][1])
    entries = (entry for at in range(len(tokens)) for entry in lexicon().entries_at(tokens, at))
    pacts = {entry.value for entry in entries if entry.tag == "PACT" and not entry.doubtful}
    if len(posts) == 1 and len(pacts) == 1 and pacts <= {"alliance", "truce"}:  # a surrender may be either's
        scene.quoted = PactTalk(pacts.pop(), scene.last_player, sentence=0, offered=True)
        scene.talk = replace(scene.quoted)
