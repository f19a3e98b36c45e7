"""The links of GitHub's wikis, `[[label|page]]`, whose halves are the other way round from Obsidian's."""

import re
from functools import lru_cache
from pathlib import Path

from dicepress.markdown.translation import InlineMark, Translator


def _page_name(name: str) -> str:
    """A page's file has a hyphen for each space."""
    return name.partition("#")[0].strip().replace(" ", "-").casefold()


@lru_cache(maxsize=8)
def _pages(folder: Path, changed_at: int) -> set[str]:
    return {_page_name(page.stem) for page in folder.glob("*.md")}


def _link(found: re.Match[str], translator: Translator) -> str | None:
    """A wiki is a folder with a `Home.md`. Its link is turned round if only the second half names a page."""
    label, page, folder = found[1].strip(), found[2].strip(), Path(translator.file.parent)
    if page.startswith(("http://", "https://")):
        return None if "://" in label or " " in page else f"[{label}]({page})"
    if not translator.file.name or not (folder / "Home.md").is_file() or (folder / ".obsidian").exists():
        return None
    pages = _pages(folder, folder.stat().st_mtime_ns)
    is_reversed = page.startswith("#") or _page_name(page) in pages
    return f"[[{page}|{label}]]" if is_reversed and _page_name(label) not in pages and "/" not in label else None


NOTES_MARKS = (InlineMark("[", r"(?<!!)\[\[([^\[\]|\\\n#]++)\\?\|([^\[\]|\n]++)\]\]", _link),)
