"""Callouts, headings or paragraphs with no numbers, of which there is one for each face of a die that picks one."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from dicepress.interchange.prose import from_markdown, plain
from dicepress.interchange.readers.lists import item_in
from dicepress.interchange.which_die.die_names import faces
from dicepress.interchange.which_die.told_dice import die_for_rows, last_sentences, ordered_dice, spoken_dice
from dicepress.markdown.document import ParsedFile, lines_of

_PICKS_ONE = re.compile(
    r"[0-9]\W{0,3}:$|\b(?:to (?:choose|pick|select)|(?:choose|pick|select) one|which (?:one|of))\b|"
    r"\b(?:determine|see|decide) (?:which|what)\b[^.]*:$|\b(?:one of the following|(?:table|list) below)\b"
)
_FOR_EACH = re.compile(r"\b(?:each|every|times)\b")
_MAY_BE_ROWS = ("pipe_table", "ordered_list", "bullet_list", "html_block", "fence")
_BOLD_LEAD = re.compile(r"(\*\*|__).{2,80}?\1")
_DIE_IN_TITLE = re.compile(r"^\W*1?d[0-9]+ [^\W\d]|\((?:[Rr]oll )?1?[dDW][0-9]+\)\W*$")
_FEWEST, _FEWEST_UNDER_TITLE, _MOST_BLOCKS = 4, 6, 200


class PickedParts(NamedTuple):
    """The die, the heading above the order to roll it, and the first line and the words of each part."""

    roll: str
    heading: str
    parts: list[tuple[range, str]]


def choices_in(parsed: ParsedFile, convert: Callable[[str], str]) -> Iterator[PickedParts]:
    """Each run of parts under a paragraph that ends as "Roll a d6 to choose one" does, or under `Omens (d6)`."""
    nodes, heading, level = parsed.tree.children, "", 0
    for at, node in enumerate(nodes):
        if node.type == "heading":
            heading, level = node.children[0].content, int(node.tag[1])
        if roll := _die_for_parts(node):
            count = len(faces(roll))
            section = _rest_of_section(nodes, at, level)
            if node.type == "heading" and any(each.type in _MAY_BE_ROWS for each in section):
                continue  # The die may be for each of those.
            parts = _parts(parsed, section, convert, most=count + 1)
            are_words = all(any(map(str.isalpha, words)) and not item_in(words) for _, words in parts)
            if are_words and len(parts) == count >= _FEWEST:
                yield PickedParts(roll, heading, parts)


def _die_for_parts(node: SyntaxTreeNode) -> str | None:
    if node.type == "paragraph":
        return _die_that_picks(node.children[0].content)
    if node.type != "heading" or not _DIE_IN_TITLE.search(title := node.children[0].content[:200]):
        return None
    counts = [len(faces(die.roll)) for die in spoken_dice(from_markdown(title))]
    return die_for_rows(from_markdown(title), counts[0]) if counts and counts[0] >= _FEWEST_UNDER_TITLE else None


def _die_that_picks(paragraph: str) -> str | None:
    if not re.search(r"[dDwW][0-9]", paragraph[-200:]):
        return None
    order = last_sentences(from_markdown(paragraph), 1)
    dice = ordered_dice(order)
    is_plain = len(dice) == 1 and not dice[0].modified and not _FOR_EACH.search(order)
    return dice[0].roll if is_plain and _PICKS_ONE.search(order) else None


def _rest_of_section(nodes: Sequence[SyntaxTreeNode], at: int, level: int) -> list[SyntaxTreeNode]:
    """The blocks after this one in a section of this level, or none if there are too many to be the rows of a table."""
    later = nodes[at + 1 : at + 1 + _MOST_BLOCKS]
    section = list(takewhile(lambda node: node.type != "heading" or int(node.tag[1]) > level, later))
    return section if len(section) < _MOST_BLOCKS else []


def _parts(
    parsed: ParsedFile, section: Sequence[SyntaxTreeNode], convert: Callable[[str], str], most: int
) -> list[tuple[range, str]]:
    """The parts that are like the first. Paragraphs must each open in bold, or else be all that their section has."""
    if not section:
        return []
    if section[0].type == "heading":
        headings = (node for node in section if node.tag == section[0].tag)
        return [(lines_of(node), from_markdown(node.children[0].content)) for node in headings]
    if callouts := list(takewhile(_is_callout, section)):
        return [(lines_of(node), convert(node.children[0].content)) for node in callouts]
    blocks = list(takewhile(lambda node: node.type not in ("heading", "hr"), section))
    paragraphs = [
        (lines_of(node), convert(" ".join(parsed.lines[at] for at in lines_of(node))))
        for node in takewhile(lambda node: node.type == "paragraph", blocks[:most])
    ]
    if in_bold := list(takewhile(lambda each: _BOLD_LEAD.match(each[1]), paragraphs)):
        return in_bold
    is_all = len(paragraphs) == len(blocks) and not any(plain(words).endswith(":") for _, words in paragraphs)
    return paragraphs if is_all else []


def _is_callout(node: SyntaxTreeNode) -> bool:
    return node.type == "blockquote" and any(child.type == "callout" and child.content for child in node.children[:1])
