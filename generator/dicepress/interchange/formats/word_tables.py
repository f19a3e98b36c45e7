"""Word's tables as their author meant them: some only lay out a page, and some were typed with tabs."""

import re
from collections import Counter
from copy import copy
from xml.etree.ElementTree import Element, SubElement

from dicepress.markdown.audience import has_secret
from dicepress.markdown.label_words import is_secret_title
from dicepress.markdown.secret_labels import labels_in

_LONGEST_LABEL = 80
_FEWEST_TABBED_ROWS = 3
_FEWEST_PARAGRAPHS_OF_TEXT = 3
_NO_WORDS = ("drawing", "pict", "object", "sym", "footnoteReference", "endnoteReference")
# The start of a line of a typed list, or of a line such as `HP: 6`.
ITEM_OR_FIELD = re.compile(r"[^\w#%]{1,3}|o|\(?\w{1,3}[.)]|.*:.*")
# A sentence, or a footnote to a table.
_NOTE = re.compile(r"^[*†‡]|\w \w{1,20}[.!]$")
Row = list[Element]
"""The cells of a table's row."""


def words_in(element: Element) -> str:
    return "".join(text.text or "" for text in element.iterfind(".//{*}t")).strip()


def marks_secret(paragraph: Element) -> bool:
    """Whether a paragraph is a label or has a mark, which may hide more than itself."""
    words = words_in(paragraph)
    return is_secret_title(words) or has_secret(words)


def has_label(paragraph: Element) -> bool:
    """Whether a label or a mark hides the rest of a paragraph, so that where it starts and ends must not change."""
    return marks_secret(paragraph) or any(labels_in(words_in(paragraph)))


def split_at(paragraph: Element, mark: str, prefix: str) -> list[Element]:
    """A paragraph for each stretch between this one's tabs or line breaks, with the same formatting."""
    parts = [Element(paragraph.tag)]
    for child in paragraph:
        if child.tag != f"{prefix}r":
            parts[-1].append(child)
            continue
        formats = child.findall(f"{prefix}rPr")
        for piece in child:
            if piece.tag == prefix + mark:
                parts.append(Element(paragraph.tag))
                parts[-1].extend(map(copy, paragraph.findall(f"{prefix}pPr")))
            elif piece not in formats:
                SubElement(parts[-1], child.tag).extend([*map(copy, formats), piece])
    return parts


def _has_content(paragraph: Element) -> bool:
    return bool(words_in(paragraph)) or any(paragraph.find(f".//{{*}}{name}") is not None for name in _NO_WORDS)


def _is_row(line: list[Element]) -> bool:
    """Whether a tab follows some words. A line that is only indented by tabs is no row."""
    return any(map(_has_content, line[:-1])) and (_has_content(line[0]) or sum(map(_has_content, line)) > 1)


def _tabbed_table(lines: list[list[Element]], prefix: str) -> Element | None:
    """The table in some lines that were split at their tabs. One that is no row is the rest of the line above."""
    filled = [list(filter(_has_content, line)) for line in lines]
    rows = list(filter(_is_row, lines))
    if len(rows) < _FEWEST_TABBED_ROWS or ITEM_OR_FIELD.fullmatch(words_in(filled[0][0])):
        return None
    # A label or mark hides the rest of its paragraph, but only the rest of its cell.
    if any(has_secret(words) or any(labels_in(words)) for parts in filled for words in map(words_in, parts)):
        return None
    # People line up columns with as many tabs as it takes, so only a steady count shows which cells are blank.
    is_steady = len(set(map(len, rows))) == 1
    widths = Counter(len(parts) for parts in filled if len(parts) > 1)
    if widths[max(widths, default=0)] < (len(rows) / 3 if is_steady else 2 * len(rows) / 3):
        return None
    table = Element(f"{prefix}tbl")
    for line, parts in zip(lines, filled, strict=True):
        if not _is_row(line):
            table[-1][-1].extend(parts)
            continue
        row = SubElement(table, f"{prefix}tr")
        for part in line if is_steady else parts:
            SubElement(row, f"{prefix}tc").append(part)
    return table


def with_tabs_as_tables(blocks: list[Element], plain: set[Element], prefix: str) -> list[Element]:
    """The blocks, with a table for each run of `plain` paragraphs whose columns were lined up with tabs."""
    lines = {each: split_at(each, "tab", prefix) for each in plain if each.find(f"{prefix}r/{prefix}tab") is not None}
    is_row = [_is_row(lines.get(each, [])) for each in blocks] + [False, False]
    rewritten, start = list[Element](), 0
    while start < len(blocks):
        end = start + 1
        while is_row[start] and (is_row[end] or (is_row[end + 1] and _joins(blocks[end : end + 2], plain))):
            end += 1
        run = blocks[start:end]
        table = _tabbed_table([lines.get(each, [each]) for each in run], prefix) if is_row[start] else None
        rewritten += run if table is None else [table]
        start = end
    return rewritten


def _joins(pair: list[Element], plain: set[Element]) -> bool:
    """Whether a paragraph with no tabs is inside a table, as shown by the number that starts the next row."""
    between, row = pair
    return between in plain and bool(re.match(r"(?!0*1(?![0-9])|[0-9]*[dD][0-9])[0-9]", words_in(row)))


def _holds_text(cell: Element) -> bool:
    """Whether a cell holds a stretch of the document: a table, or several paragraphs."""
    paragraphs = sum(bool(words_in(each)) for each in cell.iterfind("{*}p"))
    return cell.find("{*}tbl") is not None or paragraphs >= _FEWEST_PARAGRAPHS_OF_TEXT


def _is_label(cell: Element) -> bool:
    paragraphs = [words for each in cell.iterfind("{*}p") if (words := words_in(each))]
    return len(paragraphs) < 2 and len("".join(paragraphs)) <= _LONGEST_LABEL and cell.find("{*}tbl") is None


def _contents(cells: Row) -> list[Element]:
    return [block for cell in cells for block in cell if not block.tag.endswith("}tcPr")]


def _in_reading_order(rows: list[Row]) -> Row:
    """Row by row, except that each of a row of labels goes with the cell under it."""
    cells: Row = []
    labels: Row = []
    for row in rows:
        if len(labels) == len(row) and any(map(_holds_text, row)):
            cells += [cell for pair in zip(labels, row, strict=True) for cell in pair]
            labels = []
        elif all(map(_is_label, row)):
            cells, labels = cells + labels, row
        else:
            cells, labels = cells + labels + row, []
    return cells + labels


def _unframed(table: Element) -> list[Element]:
    """The contents of a table that only lays out a page. From any other, prose in rows of full width is taken out."""
    elements = table.findall("{*}tr")
    rows = [row.findall("{*}tc") for row in elements]
    # Rows and cells that are wrapped in something, such as a form's controls, are left as they are.
    is_simple = all(each.tag.endswith(("}tr", "Pr", "}tblGrid")) for each in table) and all(rows)
    is_simple = is_simple and all(each.tag.endswith(("}tc", "Pr", "PrEx")) for row in elements for each in row)
    if not rows or not is_simple or any(marks_secret(each) for row in elements[:3] for each in row.iterfind("*/{*}p")):
        return [table]
    is_box = len(rows) == len(rows[0]) == 1 and rows[0][0].find("{*}tbl") is None
    firsts = [row[0] for row in rows if not all(map(_is_label, row))]
    is_frame = bool(firsts) and sum(map(_holds_text, firsts)) >= len(firsts) / 2 >= len(rows) / 6
    if (is_frame and not is_box) or not words_in(table):
        return _contents(_in_reading_order(rows))
    wide = [at for at, row in enumerate(rows) if len(row) > 1] or [0, len(rows) - 1]
    above, below = ([row[0] for row in part] for part in (rows[: wide[0]], rows[wide[-1] + 1 :]))
    is_note = any(_NOTE.search(words_in(cell)) for cell in below)
    above = [] if all(map(_is_label, above)) else above
    below = [] if all(map(_is_label, below)) and not is_note else below
    kept = set(elements[len(above) : len(elements) - len(below)])
    table[:] = [each for each in table if each in kept or not each.tag.endswith("}tr")]
    return [*_contents(above), table, *_contents(below)]


def without_frames(blocks: list[Element], hidden_tables: set[Element], headings: set[Element]) -> list[Element]:
    """The blocks, with prose taken out of tables. A table that may be secret is left whole, so that all of it is."""
    rewritten, last_label = list[Element](), None
    for at, block in enumerate(blocks):
        last_label = at if block.tag.endswith("}p") and marks_secret(block) else last_label
        # Outside its table, a heading would end the secret that the table is in.
        may_be_secret = last_label is not None and (at - last_label <= 2 or not headings.isdisjoint(block.iter()))
        if block.tag.endswith("}tbl") and block not in hidden_tables and not may_be_secret:
            inner = _unframed(block)
            rewritten += inner if block in inner else without_frames(inner, hidden_tables, headings)
        else:
            rewritten.append(block)
    return rewritten
