"""Which marks count in which text, in the order in which they are tried."""

from dicepress.markdown.dialects import (
    brackets,
    cells,
    chats,
    common,
    forums,
    github_wikis,
    homebrewery,
    icons,
    iron_vault,
    latex,
    obsidian,
    pictures,
    sites,
    spans,
    tabletops,
)

_SHARED = (*pictures.MARKS, *obsidian.MARKS, *latex.MARKS, *common.MARKS)
_FOREIGN = (
    *pictures.MARKS,
    *chats.NOTES_MARKS,
    *tabletops.NOTES_MARKS,
    *forums.NOTES_MARKS,
    *github_wikis.NOTES_MARKS,
    *sites.NOTES_MARKS,
    *homebrewery.NOTES_MARKS,
    *icons.NOTES_MARKS,
    *iron_vault.NOTES_MARKS,
    *obsidian.NOTES_MARKS,
    *latex.NOTES_MARKS,
    *common.NOTES_MARKS,
    *brackets.NOTES_MARKS,
)

IN_CHAPTERS = (*spans.MARKS, *_SHARED, *common.UNTOUCHED)
"""A book's own chapter, in which double braces are figures."""
IN_NOTES = (*_FOREIGN, *_SHARED, *common.UNTOUCHED)
"""Notes that are to be printed as a chapter."""
IN_TABLES = (*cells.MARKS, *IN_NOTES)
"""Notes that are being searched for tables."""
