"""Homebrewery's spans, icons and variables. Its blocks are in rules/curly_box.py."""

import re

from dicepress.markdown.audience import as_secret
from dicepress.markdown.dialects.sites import TEMPLATES
from dicepress.markdown.rules.curly_box import STYLES
from dicepress.markdown.rules.furniture import ICONS, PAGE_FURNITURE
from dicepress.markdown.secrets import MARK
from dicepress.markdown.translation import InlineMark, Translator, left_out

_INNER = r"(?:[^{}\n]|\{[^{}\n]*\}|\{\{(?:[^{}\n]|\{\{[^{}\n]*\}\})*+\}\})"
_FOOTERS = {"pagenumber", "footnote", "watermark"}


def _span(found: re.Match[str], translator: Translator) -> str | None:
    """`{{pen,color:red words}}` prints its words. In other notes, braces only mark a place to fill in."""
    styles, words = found[1] or "", translator.translate(found[2].strip())
    classes = set(styles.lower().split(","))
    if MARK.match(found[0]):
        return as_secret(words) or None
    if not styles and re.fullmatch(r"[\w-]+:\S+", words):
        return "" if translator.is_homebrewery else translator.leave_out(TEMPLATES, found[0])
    if not translator.is_homebrewery and not re.search(r"\w[,:]\S", styles):
        if styles == "title" and not words:
            return translator.name
        return f"{styles} {words}".strip() if styles else None
    if classes & _FOOTERS:
        return translator.leave_out(PAGE_FURNITURE, found[0])
    if not words and re.search(r"\b(?:fa|df|ei|gi)\b", styles):
        return translator.leave_out(ICONS, found[0])
    return words


def _stray_braces(found: re.Match[str], translator: Translator) -> str | None:
    """One end of a span that runs over several lines. Among secrets it stays, as it may say where one of them ends."""
    return "" if translator.is_homebrewery and not translator.has_secrets else None


def _layout_mark(found: re.Match[str], translator: Translator) -> str | None:
    return "" if translator.is_homebrewery else None


def _variable(found: re.Match[str], translator: Translator) -> str | None:
    if not translator.is_homebrewery:
        return None
    value = found[2] or translator.value(found[1])
    return translator.leave_out("variables that have no plain value", found[0]) if value is None else value


def _variable_definition(found: re.Match[str], translator: Translator) -> str | None:
    return "" if translator.is_homebrewery and f"$[{found[1]}]" in translator.text else None


NOTES_MARKS = (
    InlineMark("{", rf"\{{\{{({STYLES})?({_INNER}*+)\}}\}}", _span),
    InlineMark("{", r"(?m)(?:^|(?<=[)*])|(?<=[)*] ))\{[A-Za-z][\w,]*\}", _layout_mark),
    InlineMark("{}", rf"\{{\{{(?:{STYLES})? ?|\}}\}}", _stray_braces),
    InlineMark(":-", r"(?<!\S):>+(?!\S)|(?m:^(?::-:?|-:) |^:{3,}$)", _layout_mark),
    # A made-up tag that only holds a page open. A browser shows nothing for it.
    InlineMark("<", r"\A<(?:blank|empty|space|spacer)>\Z", _layout_mark),
    InlineMark(":", r":df_(?:solid_small_dot_|small_dot_|dot_)?(d[0-9]+)(?:_[0-9]+)?:", lambda found, _: found[1]),
    InlineMark("$[", r"(?m)^\$?\[([^\[\]\n]{1,80})\]:.*", _variable_definition),
    InlineMark("$", r"\$\[([^\[\]\n]{1,80})\](?:\(([^()\n]*)\))?", _variable),
    InlineMark("<", r"""<div class=["'](?:pageNumber|footnote)\b[^<>]*>[^<>]*</div>""", left_out(PAGE_FURNITURE)),
)
