"""The title of a book that is made from notes, as its author would give it."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dicepress.blocks.chapters.note_tree import is_front_page
from dicepress.files import inside, name_of, read_text
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.pages import export_title
from dicepress.interchange.prose import from_markdown, literal, plain
from dicepress.interchange.site_settings import SETTINGS_FILES
from dicepress.interchange.titles import capitalised, names_nothing, title_from
from dicepress.markdown.audience import has_secret, without_secrets
from dicepress.markdown.front_matter import front_matter
from dicepress.problems import DicepressError

_TITLE_SETTING = re.compile(
    r"""(?m)^([ \t]{0,4})(?:title|site_name|pageTitle)[ \t]*+[:=][ \t]*+"""
    r"""(?:"([^"\n]{1,120})"|'([^'\n]{1,120})'|([^\s"'>|#&*!\[][^\n#]{0,119}))"""
)
_SITE_KIT = re.compile(
    r"(?i)\b(?:jekyll|hugo|quartz|mkdocs|eleventy|vault|site|garden)\b.*\b(?:template|starter|theme)\b|[{}]"
    r"|^(?:your awesome title|my (?:new hugo site|docs|site|website)|just the docs|\W*quartz(?: v?[0-9.]+)?|.*\+ vite)$"
)
_PART_OF_BOOK = re.compile(
    r"(?i)tutorials?|characters|references?|sessions?|notes|news|links|documentation|getting started|start here"
    r"|[0-9]{1,2}\. .*"
)
_SENTENCE = re.compile(r"(?i)^(?:this|these|here|it) (?:\w+ )?(?:is|are|holds|contains)\b|\bwip\b|^temporary\b")
_AROUND_TITLE = re.compile(r"(?i)^welcome to (?=\w)|(?:\s*[-–—:])? (?:(?:file )?index|read ?me|home ?page)$")
_ABOUT_FILES = re.compile(r"(?i)licen[cs]e.*|copying|change ?log|contributing|code.of.conduct")
_HOLDING_FOLDER = re.compile(r"(?i)_?(?:docs|src|source|content|md|markdown|pages|posts|site|chapters|dist|en)")
_COMPUTER_FOLDER = re.compile(r"(?i)|desktop|documents|downloads|dropbox|onedrive|tmp|temp")
_ABBREVIATION = re.compile(r"(?i)\b(?:(?:tt)?rpg|srd|osr|[gd]m|npc|gurps|wfrp|dnd)\b")
_MOST_IN_README = 0.1
# In characters.
_LONGEST_NAME, _MOST_SEARCHED = 60, 500_000


def book_title(path: Path, documents: list[ImportedFile]) -> str:
    """The first of the titles that the notes offer that could be a book's, or else the path's name."""
    if path.is_dir() and (title := next(filter(_could_name_book, _site_titles(path)), "")):
        return title
    if title := export_title(path, documents):
        return title
    title = next(filter(_could_name_book, _offered_titles(path, documents)), "")
    # GitHub starts a README with the repository's name.
    if title and not re.fullmatch(r"[^\W_]+(?:(?:-|\\?_)[^\W_]+)+|[a-z]+", title):
        return title
    return _from_name(plain(title) or _own_name(path), documents)


def _offered_titles(path: Path, documents: list[ImportedFile]) -> Iterator[str]:
    """A secret file has no title, and its name is not offered."""
    if len(documents) == 1:
        yield documents[0].title
    if not path.is_dir():
        return
    for note in sorted(documents, key=lambda note: len(Path(note.file).parts)):
        folders = Path(note.file).parent.parts[len(path.parts) :]
        if is_front_page(Path(note.file).stem) and all(map(_HOLDING_FOLDER.fullmatch, folders)) and not note.secret:
            yield from (capitalised(_without_greeting(title)) for title in _front_page_titles(note))
    titled = [note for note in documents if _could_name_book(note.title)]
    # Pandoc takes a book's title from the front matter of its first file.
    declared = [note for note in titled if front_matter(note.source or "").title]
    if len(declared) == 1 and declared[0] is documents[0] and _opens_book(declared[0]):
        yield declared[0].title
    shared = Counter(note.title for note in titled if not Path(note.file).stem.startswith(plain(note.title)))
    yield from (title for title, count in shared.most_common(1) if count > max(1, len(documents) / 2))
    yield from _titles_of_main_file(documents)


def _could_name_book(prose: str) -> bool:
    title = plain(prose)
    is_a_part = names_nothing(title) or _PART_OF_BOOK.fullmatch(title)
    return bool(title) and not (is_a_part or _SITE_KIT.search(title) or _SENTENCE.search(title))


def _site_titles(folder: Path) -> Iterator[str]:
    """The least indented title in each file of settings."""
    for name in SETTINGS_FILES:
        with suppress(DicepressError):
            found = _TITLE_SETTING.findall(read_text(inside(folder, name)))
            for _, *spellings in sorted(found, key=lambda setting: len(setting[0]))[:1]:
                yield literal(without_secrets("".join(spellings)).strip())


def _front_page_titles(page: ImportedFile) -> Iterator[str]:
    """Its title and then its first heading. A heading that follows other words only heads a section."""
    matter = front_matter(page.source or "")
    text = without_secrets((page.source or "").removeprefix(matter.text))
    above = re.split(r"(?m)^#|^.*\n===|<h1", text, maxsplit=1)[0]
    opens_page = len(plain(from_markdown(re.sub(r"!\[[^\[\]]*\]", "![]", above[:2000]))).split()) <= 3
    if matter.title or opens_page:
        yield page.title
    if matter.title and opens_page and (heading := re.match(r"# +(.{1,120})$", text[len(above) :], re.MULTILINE)):
        yield from_markdown(heading[1])


def _without_greeting(title: str) -> str:
    bare = _AROUND_TITLE.sub("", title)
    return title if bare == title else bare.rstrip("!")


def _opens_book(note: ImportedFile) -> bool:
    """Whether a file's name shows that it comes before the chapters, as `00-title.md` and `metadata.md` do."""
    return bool(re.match(r"(?i)0+(?![0-9])|[\W\d_]*(?:front.?matter|meta(?:data)?|title|cover)$", Path(note.file).stem))


def _titles_of_main_file(documents: list[ImportedFile]) -> Iterator[str]:
    """Those of a file that is the whole book, since the rest are empty or only about it."""
    parts = [each for each in documents if each.source or each.tables]
    parts = [each for each in parts if not _ABOUT_FILES.fullmatch(Path(each.file).stem)]
    length = sum(len(each.source or "") for each in parts)
    parts = [each for each in parts if not _is_short_readme(each, length)]
    if len(parts) != 1 or parts[0].secret:
        return
    yield parts[0].title
    name = title_from(Path(parts[0].file).stem)
    # One word, such as "rules", says less than the folder's name.
    is_open = not any(table.secret for table in parts[0].tables) and not has_secret(parts[0].source or "")
    if len(name.split()) > 1 and is_open:
        yield _from_name(Path(parts[0].file).stem, documents)


def _is_short_readme(note: ImportedFile, whole_length: int) -> bool:
    return Path(note.file).stem.lower() == "readme" and len(note.source or "") < _MOST_IN_README * whole_length


def _own_name(path: Path) -> str:
    """The name of the file or folder, or that of the folder above one such as `docs` or `README.md`."""
    whole = Path(os.path.abspath(path))
    for place in (whole, *whole.parents[:2]):
        if place is not whole and (place == Path.home() or _COMPUTER_FOLDER.fullmatch(place.name)):
            break
        name = name_of(place)
        if not (_HOLDING_FOLDER.fullmatch(name) or (place is whole and is_front_page(place.stem))):
            return name
    return name_of(path)


def _from_name(name: str, documents: list[ImportedFile]) -> str:
    """A name as a title, spelt as the notes spell it if they do: `For Glory` for forglory."""
    title = title_from(re.sub(r"(?<=\w)\.git(?:hub|lab)\.io(?:-main|-master)?$", "", name))
    letters = re.findall(r"[^\W_]", plain(title))
    if name == name.lower() and 0 < len(letters) <= _LONGEST_NAME:
        spelling = re.compile(r"(?i)(?<![\w/.-])" + r"(?: & |[ '’:-]{0,2})".join(letters) + r"(?![\w/-]|\.\w)")
        text = "\n".join(note.source or "" for note in documents if not note.secret)[:_MOST_SEARCHED]
        used = Counter(words for words in spelling.findall(text) if words[0].isupper() and not words.isupper())
        if used and (best := used.most_common(1)[0][0]) != plain(title):
            return literal(best)
    return _ABBREVIATION.sub(lambda word: "DnD" if word[0].lower() == "dnd" else word[0].upper(), title)
