"""The parser's rules, in order. A dialect's construct is a module in rules/ and a line here.

Marks within a line that only stand for other Markdown are in dialects/, and rules/translate.py applies them.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler

from dicepress.markdown.rules import (
    admonition,
    block_id,
    box,
    callout,
    caption,
    classed_words,
    curly_box,
    definition_list,
    dice_code,
    escapes,
    formula,
    furniture,
    heading,
    html,
    long_tag,
    own_lines,
    picture_attributes,
    pipe_table,
    room,
    ruled_table,
    secret,
    star_by_ideograph,
    star_in_word,
    translate,
    wiki_link,
    wiki_table,
)

Scope = Literal["text", "chapter", "notes"]
"""What is parsed: the text of a block, a book's chapter, or notes that were written for another tool."""
_ANY, _FILES, _NOTES = ("text", "chapter", "notes"), ("chapter", "notes"), ("notes",)
_CHAPTERS = ("chapter",)
_INTERRUPTED = ["paragraph", "reference", "blockquote", "list"]
# The parser drops what is nested deeper than this.
_MOST_NESTED = 100


class SyntaxRule(NamedTuple):
    """One construct. It is tried `before` a rule of markdown-it's, in one of that library's three chains."""

    chain: Literal["block", "core", "inline"]
    before: str
    parse: Callable[..., bool | None]
    scopes: tuple[str, ...]
    # Whether a block may start straight under a line of a paragraph.
    interrupts: bool = True


RULES = (
    SyntaxRule("block", "code", room.room, _CHAPTERS),
    SyntaxRule("block", "code", box.box, _FILES),
    SyntaxRule("block", "code", box.page_break, _FILES),
    SyntaxRule("block", "code", callout.callout, _FILES),
    SyntaxRule("block", "code", admonition.fenced_box, _FILES),
    SyntaxRule("block", "code", admonition.indented_box, _FILES),
    SyntaxRule("block", "code", curly_box.curly_box, _FILES),
    SyntaxRule("block", "code", curly_box.html_box, _FILES),
    SyntaxRule("block", "code", furniture.furniture, _FILES),
    SyntaxRule("block", "code", furniture.lone_roller, _NOTES),
    SyntaxRule("block", "code", html.html_element, _FILES),
    SyntaxRule("block", "code", long_tag.long_tag, _FILES),
    SyntaxRule("block", "code", formula.formula, _FILES),
    SyntaxRule("block", "code", wiki_table.wiki_table, _FILES),
    SyntaxRule("block", "code", caption.caption, _FILES, interrupts=False),
    SyntaxRule("block", "code", ruled_table.grid_table, _FILES),
    SyntaxRule("block", "code", ruled_table.tabular, _FILES),
    SyntaxRule("block", "code", pipe_table.pipe_table, _FILES),
    SyntaxRule("block", "code", ruled_table.ruled_table, _FILES, interrupts=False),
    SyntaxRule("block", "code", heading.html_heading, _FILES),
    SyntaxRule("block", "code", heading.wrapped_heading, _FILES),
    SyntaxRule("block", "heading", heading.unspaced_heading, _FILES),
    SyntaxRule("block", "heading", heading.wiki_heading, _FILES),
    SyntaxRule("block", "lheading", heading.underlined_heading, _FILES, interrupts=False),
    SyntaxRule("core", "inline", heading.heading_marks, _FILES),
    SyntaxRule("core", "inline", block_id.block_id, _FILES),
    SyntaxRule("core", "inline", translate.translate, _FILES),
    SyntaxRule("core", "inline", definition_list.definition_list, _CHAPTERS),
    SyntaxRule("core", "inline", own_lines.own_lines, _CHAPTERS),
    SyntaxRule("core", "text_join", escapes.escapes, _ANY),
    SyntaxRule("inline", "backticks", dice_code.dice_code, _ANY),
    SyntaxRule("inline", "emphasis", star_by_ideograph.star_by_ideograph, _ANY),
    SyntaxRule("inline", "emphasis", star_in_word.star_in_word, _ANY),
    SyntaxRule("inline", "link", wiki_link.wiki_link, _ANY),
    SyntaxRule("inline", "autolink", secret.secret_words, _ANY),
    SyntaxRule("inline", "autolink", picture_attributes.picture_attributes, _ANY),
    SyntaxRule("inline", "autolink", classed_words.classed_words, _CHAPTERS),
    SyntaxRule("inline", "autolink", html.line_break, _ANY),
    SyntaxRule("inline", "autolink", html.html_tag, _FILES),
)


@cache
def parser(scope: Scope) -> MarkdownIt:
    """No raw HTML is ever passed on. Notes are parsed only as far as their blocks, which is all that finds tables."""
    options = {"html": False, "maxNesting": 20 if scope == "text" else _MOST_NESTED, "inline_definitions": True}
    markdown = MarkdownIt("commonmark", options).enable("strikethrough")
    rulers: dict[str, Ruler[Any]] = {
        "block": markdown.block.ruler,
        "core": markdown.core.ruler,
        "inline": markdown.inline.ruler,
    }
    if scope != "text":
        from mdit_py_plugins.footnote import footnote_plugin

        markdown.use(footnote_plugin, move_to_end=False)
    for rule in RULES:
        if scope in rule.scopes:
            interrupts = _INTERRUPTED if rule.chain == "block" and rule.interrupts else []
            rulers[rule.chain].before(rule.before, rule.parse.__name__, rule.parse, {"alt": interrupts})
    if scope == "notes":
        markdown.core.ruler.disable(["inline", "text_join"])
    return markdown
