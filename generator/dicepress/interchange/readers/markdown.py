"""Markdown notes and pasted text: their pipe tables, HTML tables and lists, under their headings."""

import re
from collections.abc import Callable

from dicepress.interchange.die_names import dice_in, is_die_heading, without_dice
from dicepress.interchange.found import Document, Grid, place
from dicepress.interchange.grids import tables_in
from dicepress.interchange.prose import from_markdown, literal
from dicepress.interchange.readers.html import grids_in_html
from dicepress.interchange.readers.lists import item_in, list_grid, read_list
from dicepress.interchange.readers.outline import Outline
from dicepress.interchange.readers.pasted import is_header, read_headed, read_unnumbered
from dicepress.interchange.readers.pipes import read_pipe_table, starts_table, unquoted
from dicepress.interchange.readers.spills import note_spill
from dicepress.problems import Problem

HEADING = re.compile(r"(#{1,6})(?: +|(?=[A-Z]))(.*)")
FENCE = re.compile(r"(`{3,}|~{3,})[^`]*")
_CALLOUT = re.compile(r"\[![\w|-]+\][-+]? *")
# Obsidian's block ids, Kramdown's attributes, Homebrewery's blocks and rules carry no words.
FURNITURE = re.compile(r"\^[\w-]+|\{:.*\}|\{\{[\w,:#-]*|\}\}|\\(?:page|column)|:+|`dice:[^`]*`|</?div[^<>]*>")


def front_matter(lines: list[str]) -> tuple[str, int]:
    """The title in a note's front matter, and the number of lines that the matter takes."""
    if lines[0].strip() != "---" or "---" not in (rest := [line.rstrip() for line in lines[1:200]]):
        return "", 0
    matter = rest[: rest.index("---")]
    if not any(re.match(r"[\w -]+:", line) for line in matter[:3]):
        return "", 0
    titles = [line[6:].strip().strip("\"'") for line in matter if line.lower().startswith("title:")]
    return literal(titles[0]) if titles else "", len(matter) + 2


class _Scanner:
    """Walks the lines once. Each `_take` method reads what starts at `index`, or leaves it and gives False."""

    def __init__(self, text: str, file: str, prose: Callable[[str], str], lists: bool) -> None:
        self.file, self.lines, self.prose, self.lists = file, text.split("\n"), prose, lists
        self.outline = Outline()
        self.title, self.index = front_matter(self.lines)
        self.grids: list[Grid] = []
        self.problems: list[Problem] = []
        self.paragraph: list[str] = []
        self.is_pasted = prose is literal
        self.has_prose = False
        # The end and the indent of the last list that was no table.
        self.prose_list = (0, 0)
        self.last_closing = max((at for at, line in enumerate(self.lines) if "</table" in line.lower()), default=-1)

    def scan(self) -> Document:
        while self.index < len(self.lines):
            line = unquoted(self.lines[self.index])
            if not line or FURNITURE.fullmatch(line):
                self._end_paragraph()
                self.index += 1
            elif not (self._take_hidden(line) or self._take_table(line) or self._take_heading(line)):
                self._take_text(line)
        self.problems += self.outline.unread() if self.lists else ()
        tables = tables_in(self.grids)
        for table in tables:
            note_spill(table, self.lines)
        return Document(self.file, tables, self.problems, self.title or self.outline.title)

    def _end_paragraph(self) -> None:
        if self.paragraph:
            *before, last = self.paragraph
            # A title often sits straight under a line of prose.
            for lines in (before, [last]) if len(last) < 60 and last[0] in "*_Tdt12" else (self.paragraph,):
                self.outline.paragraph(self.prose(" ".join(lines)))
            self.has_prose = self.has_prose or len(" ".join(self.paragraph)) > 80
        self.paragraph = []

    def _find(self, ends: Callable[[str], object], start: int) -> int:
        return next((at for at in range(start, len(self.lines)) if ends(self.lines[at])), len(self.lines) - 1)

    def _take_hidden(self, line: str) -> bool:
        """Code and comments."""
        if fence := FENCE.fullmatch(line):
            self._end_paragraph()
            end = self._find(lambda other: unquoted(other).startswith(fence[1]), self.index + 1)
            heads = [unquoted(other).strip("| ").split("|")[0] for other in self.lines[self.index + 1 : end][:1]]
            if self.lists and any(map(is_die_heading, heads)) and end - self.index > 3:
                where = place(self.file, self.index + 2, self.lines[self.index + 1])
                message = "this looks like a dice table, but it is in a code block, so it is not read"
                self.problems.append(Problem(message, where, "Remove the fences around it.", "warning", "unread"))
        elif line.startswith("<!--"):
            end = self._find(lambda other: "-->" in other, self.index)
        else:
            return False
        self.index = end + 1
        return True

    def _take_table(self, line: str) -> bool:
        start = self.index
        tag = re.search(r"(?<!`)<table\b", line, re.IGNORECASE)
        # In a sentence, a tag that is never closed would swallow the rest of the notes.
        if tag and (line[0] == "<" or start <= self.last_closing):
            self._end_paragraph()
            depth = 0
            for self.index in range(start + 1, len(self.lines) + 1):  # noqa: B020
                lowered = self.lines[self.index - 1].lower()
                depth += lowered.count("<table") - lowered.count("</table")
                if depth <= 0:
                    break
            self.grids += grids_in_html(self.file, self.lines, start + 1, self.index, self.outline)
        elif starts_table(self.lines, start) and not re.match(r"#{1,6} [^|]", line):
            self._end_paragraph()
            rows, self.index = read_pipe_table(self.file, self.lines, start, self.problems)
            where = place(self.file, start + 1, self.lines[start])
            self.grids.append(Grid(rows, where, self.outline.take(), (start + 1, self.index)))
        return self.index > start

    def _take_heading(self, line: str) -> bool:
        if match := HEADING.fullmatch(line):
            self._end_paragraph()
            words = from_markdown(re.sub(r"\{[#:].*\}$", "", match[2]).rstrip("# "))
            self.outline.heading(len(match[1]), words, place(self.file, self.index + 1, self.lines[self.index]))
        elif re.fullmatch("={3,}|-{3,}", line) and len(self.paragraph) == 1:
            self.outline.heading(1 if line[0] == "=" else 2, self.prose(self.paragraph.pop()))
        elif callout := _CALLOUT.match(line):
            self._end_paragraph()
            self.outline.paragraph(f"**{title}**" if (title := self.prose(line[callout.end() :])) else "")
        elif re.fullmatch(r"[-*_= ]{3,}", line):
            self._end_paragraph()
        else:
            return False
        self.index += 1
        return True

    def _take_text(self, line: str) -> None:
        item = item_in(self.lines[self.index]) if self.lists else None
        if item and (
            item.marked or item_in("".join(self.lines[self.index + 1 : self.index + 2])) or not self.paragraph
        ):
            self._take_list(item.indent)
        elif not (self.is_pasted and self._take_pasted(line)):
            self.paragraph.append(line)
            self.index += 1

    def _take_list(self, indent: int) -> None:
        if self.is_pasted and len(self.paragraph) == 1 and len(self.paragraph[0]) < 60:
            self.outline.heading(2, self.prose(self.paragraph.pop()))
        self._end_paragraph()
        start = self.index
        if start < self.prose_list[0] and indent <= self.prose_list[1]:
            self._step_into_item()
            return
        rows, self.index = read_list(self.file, self.lines, start, self.prose)
        is_all = not self.has_prose and not any(line.strip() for line in self.lines[self.index : self.index + 20])
        alone = (self.is_pasted and all(len(row[1]) < 400 for row in rows)) or (is_all and not self.grids)
        if grid := list_grid(rows, self.outline.context(), (start + 1, self.index), alone):
            self.outline.take()
            self.grids.append(grid)
        elif any(item.indent > indent for item in map(item_in, self.lines[start : self.index]) if item):
            self.prose_list, self.index = (self.index, indent), start
            self._step_into_item()
        else:
            self.outline.paragraph(" ".join(row[1] for row in rows[-5:]))

    def _step_into_item(self) -> None:
        """An item of a list that is no table may still have one nested under it."""
        self.outline.paragraph(self.prose(unquoted(self.lines[self.index]).removeprefix("- ").removeprefix("* ")))
        self.index += 1

    def _take_pasted(self, line: str) -> bool:
        """A header such as `d6 Omens`, and the lines under it."""
        start, is_title = self.index, not self.paragraph and len(line) < 80 and bool(dice_in(line))
        read = read_headed(self.file, self.lines, start) if is_header(line) else None
        read = read or (read_unnumbered(self.file, self.lines, start) if is_title else None)
        if not read:
            return False
        rows, self.index = read
        self._end_paragraph()
        title = without_dice(literal(line.partition(f" {line.split()[0]} ")[0]))
        context = self.outline.take()
        context = context._replace(headings=(literal(title),)) if title else context
        self.grids.append(Grid(rows, rows[0][0].where, context, (start + 1, self.index)))
        return True


def read_markdown(text: str, file: str, lists: bool = True) -> Document:
    document = _Scanner(text, file, from_markdown, lists).scan()
    document.source = text
    return document


def read_pasted(text: str, file: str) -> Document:
    """Plain text, in which a numbered list is taken for a table more readily."""
    return _Scanner(text, file, literal, lists=True).scan()
