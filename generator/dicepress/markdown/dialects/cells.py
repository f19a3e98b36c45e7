"""Marks that a chapter understands but a table's cell does not, as the plain words that they stand for."""

import re

from dicepress.markdown.dialects.brackets import PICTURE_SUFFIX
from dicepress.markdown.dialects.icons import ICON, icon_name
from dicepress.markdown.rules.block_id import TRAILING_ID
from dicepress.markdown.translation import InlineMark, Translator, silent


def _footnote(found: re.Match[str], translator: Translator) -> str | None:
    note = translator.value(found[1])
    return f" ({note})" if note else f"<sup>{found[1][1:]}</sup>"


def _reference(found: re.Match[str], translator: Translator) -> str | None:
    """`[words][name]`, and Google Docs' `![][image1]`."""
    is_defined = found[1] or translator.value(found[3] or found[2]) is not None
    return translator.translate(found[2]) if is_defined else None


MARKS = (
    InlineMark("^", f"(?m){TRAILING_ID}", silent),
    InlineMark("[", r"\[(\^[^\[\]\s]+)\](?!:)", _footnote),
    InlineMark("^", r"\^\[([^\[\]\n]+)\]", lambda found, it: f" ({it.translate(found[1])})"),
    InlineMark("![", r"(!?)\[([^\[\]\n]*)\]\[([^\[\]\n]*)\]", _reference),
    InlineMark(
        "!",
        rf"(?i)!\[\[(?:[^\[\]\n]|\[[^\[\]\n]*\]){{0,500}}{PICTURE_SUFFIX}(?:[#|\\][^\[\]\n]*)?\]\]|!(?=\[\[)",
        silent,
    ),
    # An icon that is all of a cell says something. Homebrewery's dice have names of their own.
    InlineMark(":", rf"\A(?!:df_){ICON}\Z", icon_name),
    InlineMark(":", r"(?<=[^\s:])::(?!\S)", lambda *_: ":"),
    InlineMark(":~", r"(?m)^[:~](?: {2,}|\t)", silent),
    InlineMark(":", r"(?<= ):: ", silent),
)
