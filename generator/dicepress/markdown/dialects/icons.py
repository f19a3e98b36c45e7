"""The icons of Homebrewery, MkDocs and Obsidian's plug-ins, which are typed by name between colons."""

import re

from dicepress.markdown.rules.furniture import ICONS
from dicepress.markdown.translation import InlineMark, Translator

_PACKS = (
    r"(?:df|ei|gi|fa[srb]?|luc|ri[sl]|obs|rpg)_",
    r"(?:material|fontawesome(?:-solid|-regular|-brands)?|octicons|simple|lucide)-",
    # Iconize starts a name with the initials of its pack, which may be the author's own, as in `:FasClock:`.
    r"[A-Z][a-z]{1,2}(?=[A-Z])",
)
ICON = rf":(?:{'|'.join(_PACKS)})([\w-]++):"
_AFTER_WORD = re.compile(r"[^\W\d] \Z")
_NEARBY = 8


def icon_name(found: re.Match[str], _: Translator) -> str:
    return f"({re.sub('[-_]|(?<=[a-z])(?=[A-Z])', ' ', found[1]).lower()})"


def _icon(found: re.Match[str], translator: Translator) -> str:
    """An icon that labels a number or stands for a word prints as its name. Any other only decorates."""
    before, after = found.string[max(found.start() - _NEARBY, 0) : found.start()], found.string[found.end() :][:_NEARBY]
    is_inside = _AFTER_WORD.search(before) and re.match(r"[.,:)]| [-=+\w]", after)
    is_in_sentence = is_inside or (after.startswith(" ") and after[1:2].islower())
    if is_in_sentence or re.match(r" [0-9]++(?![.)] [A-Z])", after):
        return icon_name(found, translator)
    return translator.leave_out(ICONS, found[0])


NOTES_MARKS = (InlineMark(":", ICON, _icon),)
