"""What is refused before a zine is laid out: too much of it, or characters that no font has."""

from html import unescape

from dicepress.press.fonts import missing_characters
from dicepress.press.printing import refuse_bulk
from dicepress.press.views import Block, Prose
from dicepress.press.zine.views import Heading, Passage, Zine, walk
from dicepress.problems import DicepressError, Problem

_MOST_NAMED = 20


def refuse_bulky(zine: Zine) -> None:
    items = [item for chapter in zine.chapters for item in walk(chapter.items)]
    text = Block("", zine.title, tuple(Prose(item.html) for item in items if isinstance(item, Passage | Heading)))
    refuse_bulk(zine, [text, *(item for item in items if isinstance(item, Block))])


def refuse_missing_characters(zine: Zine, html: str) -> None:
    """Each such character is named where it is first used."""
    found = missing_characters(unescape(html.partition("</style>")[2] or html), zine.look)
    lacking = {str(char) for problem in found for char in problem.values}
    problems: list[Problem] = []
    for item in (item for chapter in zine.chapters for item in walk(chapter.items)) if lacking else ():
        if isinstance(item, Passage | Heading | Block) and (used := lacking & set(repr(item))):
            problems += missing_characters(used, zine.look, item.where or zine.where)
            lacking -= used
    if problems := problems + missing_characters(lacking, zine.look, zine.where):
        raise DicepressError(*problems[:_MOST_NAMED])
