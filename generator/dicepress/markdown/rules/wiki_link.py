"""Obsidian's `[[note|label]]` and `![[picture.png]]`.

The token's content is the words to print, and its markup the link as typed.
"""

import re

from markdown_it.rules_inline import StateInline

from dicepress.markdown.links import link_words

# [[1d6]] and [[/r 1d6]] are the rolls of Roll20 and Foundry. [[d6]] is a link to a note about that die.
_WIKI_LINK = re.compile(
    r"(!?)\[\[(?!/[a-z]+ |[0-9]+d[0-9][^A-Za-z]*\]\])([^\[\]|\n]+?)(?:\\?\|++([^\[\]\n]*))?\]\](?!\()"
)


def wiki_link(state: StateInline, silent: bool) -> bool:
    if found := _WIKI_LINK.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
        if not silent:
            token = state.push("wiki_image" if found[1] else "wiki_link", "", 0)
            token.info, token.content = found[2].strip(), (found[3] or "").strip()
            token.markup = found[0]
            token.meta["labelled"] = bool(token.content)
            token.content = token.content or link_words(token.info)
    return found is not None
