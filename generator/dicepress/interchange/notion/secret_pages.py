"""In Notion a subpage or a database lies at one place in its page. If that place is secret, so is all that it holds."""

import re
from pathlib import Path

from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.databases import folder_name
from dicepress.interchange.notion.text import is_exported, page_id
from dicepress.markdown.audience import without_secrets
from dicepress.markdown.links import EXPORT_ID

_SUBPAGE = re.compile(rf"(?m)^[ \t>]*\[[^\n]*\]\([^\s]*?({EXPORT_ID})(?:_all)?\.(?:md|csv|html)\)[ \t]*$")


def inside_secrets(documents: list[ImportedFile]) -> set[str]:
    """The files that lie in a secret passage of their page, or anywhere under such a file."""
    files = [Path(document.file) for document in documents]
    hidden: set[tuple[Path, str]] = set()
    for document, file in zip(documents, files, strict=True):
        if document.source and is_exported(file) and (every := set(_SUBPAGE.findall(document.source))):
            secret = every.difference(_SUBPAGE.findall(without_secrets(document.source)))
            hidden.update((_own_folder(file), page) for page in secret)
    if not hidden:
        return set()
    tops = {file for file in files if is_exported(file) and (_as_named(file.parent), page_id(file)) in hidden}
    folders = set(map(_own_folder, tops))
    return {str(file) for file in files if file in tops or not folders.isdisjoint(map(_as_named, file.parents))}


def _own_folder(file: Path) -> Path:
    """The folder of a page's subpages, or of a database's rows, without its id."""
    return file.parent / folder_name(file.stem.removesuffix("_all"))


def _as_named(folder: Path) -> Path:
    return folder.parent / folder_name(folder.name)
