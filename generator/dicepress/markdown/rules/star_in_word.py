"""An asterisk inside a word is no emphasis, so that 2*d6*3 stays a product."""

import re

from markdown_it.rules_inline import StateInline

_PRODUCT = re.compile(r"(?<=[\w)])\*[\w(]")
# As in *Jaws*(1975), where no later star could end the italics.
_BEFORE_REMARK = re.compile(r"\*\((?![^*]{0,500}[^\s*]\*)")


def star_in_word(state: StateInline, silent: bool) -> bool:
    if not _PRODUCT.match(state.src, state.pos) or _ends_italics(state):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _ends_italics(state: StateInline) -> bool:
    last = state.delimiters[-1] if state.delimiters else None
    is_open = last is not None and (last.marker, last.length) == (ord("*"), 1) and last.open and not last.close
    return is_open and bool(_BEFORE_REMARK.match(state.src, state.pos))
