"""How notes name each other."""

import re

EXPORT_ID = "(?:[0-9a-f]{32}|(?![0-9]{5}|[a-f]{5}|[0-9]{0,3}d[0-9]{1,4}(?![0-9a-f])|[0-9]{4}[ab])[0-9a-f]{5})"
"""A pattern for the id of one of Notion's pages. A short one must not look like a number, a word, dice or 1200a."""
_EXPORT_ID = re.compile(rf" {EXPORT_ID}(?:_all)?(?=$|[./])")
_NOTE_SUFFIX = re.compile(r"(?i)\.(?:md|markdown|mdx|mdown|txt|html?|csv)$")


def without_export_id(name: str) -> str:
    """A file's name without the id that Notion adds to it."""
    return _EXPORT_ID.sub("", name)


def without_suffix(name: str) -> str:
    return _NOTE_SUFFIX.sub("", name)


def link_words(target: str) -> str:
    """What a wiki link with no label prints: `Rest: Dawn` for `rules/Rest.md#Dawn`. A block's id is not shown."""
    name, *parts = re.sub(r"[*`]|==|~~", "", target).partition("^")[0].split("#")
    if page := re.match(r"page=([0-9]+)", "".join(parts[:1])):
        parts = [f"p. {page[1]}"]  # Obsidian links to a place in a PDF, of which only the page means anything on paper.
    name = without_export_id(without_suffix(name.rpartition("/")[2]))
    # A note's first heading often repeats its name.
    return ": ".join(filter(None, dict.fromkeys(part.strip() for part in (name, *parts)))) or id_words(target)


def id_words(target: str) -> str:
    """The id of the block that a link names, as words. One that Obsidian made up has none."""
    name = target.partition("^")[2]
    return (
        "" if re.fullmatch("(?=.*[0-9])[0-9a-z]{6}", name) else re.sub("[-_]+|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name)
    )
