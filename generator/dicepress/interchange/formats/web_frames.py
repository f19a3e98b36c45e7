"""The tables that only lay out a web page, as blocks in reading order."""

import re
from dataclasses import dataclass, field

from dicepress.markdown.audience import has_secret
from dicepress.markdown.label_words import is_secret_title
from dicepress.markdown.line_ends import only_line_ends

FRAME = "page-frame"
"""The tag that stands for such a table, and for each of its rows and cells."""
_PART = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)"
    r"|<(?P<closes>/?)(?P<name>table|thead|tbody|tfoot|tr|td|th|caption)(?P<rest>(?=[\s>])[^<>]*+>)"
)
_DEPTHS = {"table": 0, "thead": 1, "tbody": 1, "tfoot": 1, "tr": 2, "td": 3, "th": 3, "caption": 3}
_BLOCK = re.compile(r"(?i)<(?:p|li|pre|blockquote)\b|<br ?/?>\s*+<br")
_HEADING = re.compile(r"(?i)<h[1-6]\b")
_LINE_EDGE = re.compile(r"(?i)</?(?:p|div|li|br|t[dh]|caption|summary|h[1-6])\b[^<>]*+>")
_KEY = re.compile(r"[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3}|\+)?\.?")
_FEWEST_BLOCKS = 3
_MOST_ROWS = 6
_LONGEST_LABEL = 80


@dataclass
class _Cell:
    starts_row: bool
    pieces: list[str] = field(default_factory=list)
    has_table: bool = False

    @property
    def holds_text(self) -> bool:
        """Whether it holds a stretch of the page: a table, a heading over some text, or several paragraphs."""
        html = "".join(self.pieces)
        blocks = len(_BLOCK.findall(html))
        return self.has_table or blocks >= _FEWEST_BLOCKS or bool(blocks and _HEADING.search(html))


@dataclass
class _Table:
    """`tags` are its own, and not those of the tables in its cells."""

    tags: list[re.Match[str]]
    cells: list[_Cell] = field(default_factory=list)

    @property
    def is_frame(self) -> bool:
        if "presentation" in self.tags[0]["rest"]:
            return True
        firsts = [cell for cell in self.cells if cell.starts_row]
        has_header = any(tag["name"].lower() in ("th", "thead", "caption") for tag in self.tags)
        if has_header or any(_KEY.fullmatch(_words("".join(cell.pieces))) for cell in firsts):
            return False
        holding = sum(cell.holds_text for cell in self.cells)
        return holding > 0 and (len(firsts) <= _MOST_ROWS or 2 * holding >= len(firsts))


def without_frames(html: str) -> str:
    """The page, line for line. A table that comes with or after a label such as "GM only" stays whole."""
    frames = [table for table in _tables(html) if table.is_frame]
    first_label = _first_label(html) if frames else 0
    changes = sorted(change for table in frames if table.tags[-1].end() <= first_label for change in _as_blocks(table))
    pieces, done = [], 0
    for start, end, new in changes:
        pieces += [html[done:start], new]
        done = end
    return "".join([*pieces, html[done:]])


def _words(html: str) -> str:
    return " ".join(re.sub(r"<[^<>]*+>|&nbsp;", " ", html).split())


def _first_label(html: str) -> int:
    """Outside its table a label would hide less, since a heading ends what it hides."""
    start = 0
    for edge in _LINE_EDGE.finditer(html):
        words = _words(html[start : edge.start()])
        if has_secret(words) or (0 < len(words) <= _LONGEST_LABEL and is_secret_title(words)):
            return start
        start = edge.end()
    return len(html)


def _tables(html: str) -> list[_Table]:
    """Those that are closed."""
    closed, opened, at = list[_Table](), list[_Table](), 0
    for tag in _PART.finditer(html):
        name, cells = (tag["name"] or "").lower(), opened[-1].cells if opened else []
        if cells:
            cells[-1].pieces.append(html[at : tag.start()])
        at = tag.end()
        if name == "table" and not tag["closes"]:
            if cells:
                cells[-1].has_table = True
            opened.append(_Table([tag]))
        elif name and opened:
            if name in ("td", "th") and not tag["closes"]:
                cells.append(_Cell(starts_row=opened[-1].tags[-1]["name"].lower() not in ("td", "th")))
            opened[-1].tags.append(tag)
            if name == "table":
                closed.append(opened.pop())
    return closed


def _as_blocks(table: _Table) -> list[tuple[int, int, str]]:
    """What replaces each tag. Its settings stay, since they may hide it, and every closing tag is spelt out."""
    changes, depths = [], list[int]()
    for tag in table.tags:
        depth = _DEPTHS[tag["name"].lower()]
        # A closing tag with nothing to close is ignored.
        ended = sum(each >= depth for each in depths) if depth in depths or not tag["closes"] else 0
        del depths[len(depths) - ended :]
        depths += [] if tag["closes"] else [depth]
        own = only_line_ends(tag) if tag["closes"] else f"<{FRAME}{tag['rest']}"
        changes.append((tag.start(), tag.end(), f"</{FRAME}>" * ended + own))
    return changes
