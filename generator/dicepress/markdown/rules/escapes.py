"""Remembers which characters their author escaped, which markdown-it forgets when it joins them to the text."""

from itertools import groupby

from markdown_it.rules_core import StateCore

# Notes are given a backslash before each `{{`, so that it is no figure. `&amp;` may be the start of a second entity.
_NOT_KEPT = ("\\{", "\\&", "&amp;", "&#38;")


def escapes(state: StateCore) -> None:
    """The first token of each stretch of text gets `meta["escaped"]`, the places of those characters in the stretch."""
    for inline in state.tokens:
        for is_text, tokens in groupby(inline.children or [], lambda token: token.type in ("text", "text_special")):
            if is_text:
                stretch, at = list(tokens), 0
                for token in stretch:
                    # A backslash before a letter or a space escapes nothing, and stays in its token.
                    if token.type == "text_special" and token.markup not in (*_NOT_KEPT, token.content):
                        stretch[0].meta.setdefault("escaped", []).append(at)
                    at += len(token.content)
