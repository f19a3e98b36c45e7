"""The index of tables, rules and sections."""

import re
from itertools import groupby
from unicodedata import combining, normalize

from markupsafe import Markup

from dicepress.press.inline import plain
from dicepress.press.labels import label
from dicepress.press.metrics import Type, metrics_of
from dicepress.press.templating import fill
from dicepress.press.zine.matter import SMALL, SMALL_LINE, TITLE_HEIGHT, Line, Matter, listed
from dicepress.press.zine.page import GUTTER, Page
from dicepress.press.zine.placing import Entry
from dicepress.press.zine.views import Zine

_LEAST_INDEXED, _LEAST_LETTERED = 3, 30
_LETTER_LINES = 1.5
_ARTICLE = re.compile(r"(?:the|an?) (?=\S)")


def set_index(zine: Zine, page: Page, entries: list[Entry]) -> Matter:
    """Two columns a page, cut here because CSS columns are slow and lose lines."""
    lines = _lines(entries)
    if not lines or zine.index is False or (zine.index is None and (zine.mini or len(lines) < _LEAST_INDEXED)):
        return Matter()
    english = zine.look.language.partition("-")[0] == "en"
    lines.sort(key=lambda line: _sort_key(line.title, english))
    across = 1 if zine.mini or page.columns > 1 else 2
    width = (page.column_width - GUTTER * (across - 1)) / across - SMALL
    most = (page.text_height - TITLE_HEIGHT * page.size) / SMALL_LINE - 0.5
    metrics = metrics_of(zine.look)

    def measured(lines: list[Line]) -> list[tuple[Line, float]]:
        return [
            (
                line,
                metrics.lines(line.title + " \xa0000" * len(line.places), width, Type(SMALL))
                if line.places
                else _LETTER_LINES,
            )
            for line in lines
        ]

    pages = _pages(measured(lines), most, across)
    if len(lines) >= _LEAST_LETTERED:
        lettered = _pages(measured(_lettered(lines, english)), most, across)
        pages = lettered if len(lettered) == len(pages) or len(pages) > 1 else pages
    height = sum(max(sum(count for _, count in column) for column in columns) for columns in pages) * SMALL_LINE
    shown = [[[line for line, _ in column] for column in columns] for columns in pages]
    html = fill("zine/index.html", zine.look, title=label(zine.look, "Index"), pages=shown)
    return Matter(html, height + TITLE_HEIGHT * page.size)


def _sort_key(title: str, english: bool) -> str:
    letters = "".join(char for char in normalize("NFKD", plain(title).casefold()) if not combining(char))
    if english and (article := _ARTICLE.match(letters)):
        letters = letters[article.end() :]
    return " ".join(word.zfill(9) if word.isdigit() else word for word in re.findall(r"[^\W_]+", letters))


def _lines(entries: list[Entry]) -> list[Line]:
    """Sections and blocks by title. A title is listed once for each section that has it."""
    places: dict[str, list[Entry]] = {}
    in_section: set[str] = set()
    for entry in entries:
        key = plain(entry.title).casefold()
        if entry.level in (1, 2):
            in_section = set()
        if entry.level in (0, 2) and key and key not in in_section:
            places.setdefault(key, []).append(entry)
            in_section.add(key)
    return [listed(found[0].title, *(entry.anchor for entry in found)) for found in places.values()]


def _lettered(lines: list[Line], english: bool) -> list[Line]:
    groups = groupby(lines, lambda line: _sort_key(line.title, english)[:1].upper())
    return [line for letter, group in groups for line in [listed(Markup.escape(letter))] * letter.isalpha() + [*group]]


def _pages(lines: list[tuple[Line, float]], most: float, across: int) -> list[list[list[tuple[Line, float]]]]:
    """Full columns, but level ones on the last page."""
    columns = _columns(lines, most)
    start = (len(columns) - 1) // across * across
    last = [line for column in columns[start:] for line in column]
    height = sum(count for _, count in last) / across
    while len(level := _columns(last, min(height, most))) > across:
        height += 0.5
    columns[start:] = [*level, []][:across]
    return [columns[at : at + across] for at in range(0, len(columns), across)]


def _columns(lines: list[tuple[Line, float]], height: float) -> list[list[tuple[Line, float]]]:
    """A letter stays with its first entry."""
    columns: list[list[tuple[Line, float]]] = [[]]
    used = 0.0
    for number, (line, count) in enumerate(lines):
        if used and used + count + (0 if line.places else lines[number + 1][1]) > height and columns[-1][-1][0].places:
            columns.append([])
            used = 0
        columns[-1].append((line, count))
        used += count
    return columns
