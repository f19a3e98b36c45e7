"""The web pages that a site's tool built from the Markdown in the same folder. Only the Markdown is printed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from html import unescape
from pathlib import Path

from dicepress.files import read_text
from dicepress.markdown.front_matter import front_matter
from dicepress.problems import DicepressError

_UNSHOWN = re.compile(r"(?is)<(script|style|nav|svg)\b.*?(?:</\1>|\Z)|<[^<>]*+>|\]\([^()]*+\)|\{[^{}]*+\}")
_SHARE_OF_WORDS = 0.8
_FEWEST_WORDS = 3
# A page may have this many words that no note has, for its buttons and its footer.
_WORDS_OF_A_FRAME = 40
# This many notes of one name are compared with a page, so that a site with an `index.md` in each folder stays quick.
_MOST_COMPARED = 20


def built_pages(files: Sequence[Path]) -> set[Path]:
    """Each page with a note's name, nearly all its words and few others, and the front and print pages of those."""
    pages = [file for file in files if file.suffix.lower() in (".html", ".htm")]
    notes: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        if pages and file.suffix.lower() in (".md", ".markdown", ".mdx", ".qmd", ".rmd"):
            notes[_name(file)].append(file)
            if file.stem.lower() in ("index", "_index", "readme"):
                notes["index"].append(file)
    words = cache(_words)

    def sources(page: Path, candidates: Sequence[Path]) -> list[Path]:
        said = ((note, words(note)) for note in candidates[:_MOST_COMPARED])
        return [
            note
            for note, own in said
            if len(own) >= _FEWEST_WORDS and len(own & words(page)) >= _SHARE_OF_WORDS * len(own)
        ]

    built = {page: found[0] for page in pages if (found := sources(page, notes[_name(page)] + notes[page.stem]))}
    written = {word for alike in notes.values() for note in alike for word in words(note)} if built else set()
    # mdBook's front page repeats its first chapter, and its print page all of them.
    folders: dict[Path, list[Path]] = defaultdict(list)
    for page, note in built.items():
        for folder in page.parents:
            folders[folder].append(note)
    books = {page.parent for page in pages if page.stem == "print"}
    extras = (page for page in pages if page.stem in ("index", "print") and page.parent in books)
    copies = {*built, *(page for page in extras if sources(page, folders[page.parent]))}
    copies = {page for page in copies if _adds_little(words(page), written)}
    return copies | _exported_with(copies, pages)


def _exported_with(copies: set[Path], pages: list[Path]) -> set[Path]:
    """All the pages of a site that Obsidian exported, if most are copies. The rest show only settings, or are stale."""
    sites = {folder for folder in {each for page in copies for each in page.parents} if (folder / "site-lib").is_dir()}
    inside = {page for page in pages if not sites.isdisjoint(page.parents)}
    return inside if len(inside & copies) > len(inside) / 2 else set()


def _adds_little(page: set[str], written: set[str]) -> bool:
    shared = len(page & written)
    return len(page - written) <= min(shared, _WORDS_OF_A_FRAME) + (1 - _SHARE_OF_WORDS) * shared


def _name(file: Path) -> str:
    """`Old Mill.md`, `old-mill.html`, `2020-01-02-old-mill.md` and `old-mill/index.html` have one name."""
    name = file.parent.name if file.stem.lower() in ("index", "_index", "readme") else file.stem
    return re.sub(r"^[0-9]{4}-[0-9-]{6}|[\W_]", "", name.lower())


def _words(file: Path) -> set[str]:
    with suppress(DicepressError):
        text = read_text(file)
        shown = _UNSHOWN.sub(" ", text.removeprefix(front_matter(text).text))
        return set(re.findall(r"[^\W_]{2,}", unescape(shown).lower()))
    return set()
