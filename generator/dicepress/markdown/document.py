"""A Markdown file, parsed for one audience, with the place of everything in it."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from dicepress.markdown.audience import as_secret, stretches
from dicepress.markdown.comments import MASK, find_comments, masked, unclosed_comment
from dicepress.markdown.dialects.registry import IN_CHAPTERS, IN_NOTES, IN_TABLES
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.parser import Scope, parser
from dicepress.markdown.rules.curly_box import OPENER
from dicepress.markdown.secrets import find_secrets
from dicepress.markdown.translation import Translator
from dicepress.problems import Location, Problem, Text

# Noncharacters stand in for figures, so that Markdown reads no | or * inside one.
STAND_IN = re.compile("\ufdd0([0-9]+)\ufdd1")
_FIGURE = re.compile(rf"(?P<other>\\.|(?m:{OPENER}[ \t]*$))|\{{\{{(?:(?:(?!\{{\{{|\n\s*\n|`)[\s\S]){{0,2000}}?\}}\}})?")
DATA_ADDRESS = re.compile(r"data:image/[a-z+]+;base64,[A-Za-z0-9+/=]+")
"""A picture that is written out in the text, as Google Docs exports them."""
_PICTURE_NUMBER = re.compile(r"data:image/png;([0-9]{1,9});")
_LONGEST_QUOTED = 2000
_CONTAINERS = ("blockquote", "bullet_list", "ordered_list", "list_item")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0d-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff]")
_HIDDEN_ROWS = re.compile(rf"(?m)^[ >]*\|.*\n((?:[ >]*{MASK}[{MASK} ]*\n)+)(?=[ >]*\|)")


def cleaned(text: str) -> str:
    """The text without control codes."""
    return _UNSEEN.sub("", text).replace("\v", " ").replace("\f", " ")


def place(file: str, number: int, line: str) -> Location:
    """The location of a whole line, whose number counts from 1."""
    return Location(file, number, len(line) - len(line.lstrip()) + 1, len(line.strip()), line)


def place_in_html(file: str, number: int, line: str) -> Location:
    """As `place`. A whole web page may be on one line, which is then too long to quote."""
    return place(file, number, line if len(line) < _LONGEST_QUOTED else "")


class ParsedFile:
    """Front matter and comments are gone before anything is parsed, and for players so are secrets.

    `typed` are the file's lines, and `lines` what is left of each. The tree counts the same lines, from 0.
    In notes, the lines, headings and cells have lost the marks of their dialect. A chapter that is `foreign` keeps the
    line breaks that Obsidian would show. In one without `figures`, double braces are other tools' marks.
    """

    def __init__(
        self, text: str, file: str, scope: Scope, for_players: bool = False, foreign: bool = False, figures: bool = True
    ) -> None:
        self.file, self.scope = file, scope
        self._pictures: list[str] = []
        self.text = cleaned(DATA_ADDRESS.sub(self._numbered_picture, text))
        self.typed = self.text.split("\n")
        self.matter, self.secrets = front_matter(self.text), find_secrets(self.text)
        self.figures: list[Text] = []
        is_notes = scope == "notes" or (foreign and not figures)
        marks = IN_NOTES if is_notes else IN_CHAPTERS
        self.translator = Translator(IN_TABLES if scope == "notes" else marks, file, self.text, mends_emphasis=is_notes)
        self.env: dict[str, Any] = {"translate": self.translator.translate, "keeps_lines": foreign}
        self.env |= {"is_notes": is_notes, "leave_out": self.translator.leave_out}
        visible = self._visible(for_players)
        self.lines = visible.replace(MASK, "").split("\n")
        # The parser is not shown the hidden rows of a table, which would split it, or a figure's later lines.
        self._skipped: set[int] = set()
        for rows in _HIDDEN_ROWS.finditer(visible):
            self._skip(visible.count("\n", 0, rows.start()), rows[1])
        shown = "\n".join(line for number, line in enumerate(self.lines) if number not in self._skipped)
        if scope == "chapter" and figures:
            shown = self._with_stand_ins(shown)
        self.tree = SyntaxTreeNode(self._renumbered(parser(scope).parse(shown, self.env)))
        if scope == "notes":
            self._translate_blocks()

    def _numbered_picture(self, address: re.Match[str]) -> str:
        """Such an address may be megabytes long, so the text holds only its number."""
        self._pictures.append(address[0])
        return f"data:image/png;{len(self._pictures) - 1};"

    def with_pictures(self, text: str) -> str:
        """Some of the text, with its data addresses put back."""
        return _PICTURE_NUMBER.sub(lambda found: "".join(self._pictures[int(found[1]) :][:1]), text)

    def _translate_blocks(self) -> None:
        translate = self.translator.translate
        for node in self.blocks():
            numbers = lines_of(node)
            if node.type == "pipe_table":
                for row in node.meta["rows"]:
                    row.cells[:] = [(translate(cell).strip(), column) for cell, column in row.cells]
                if "caption" in node.meta:
                    node.meta["caption"] = translate(node.meta["caption"]).strip()
            elif node.type in ("paragraph", "code_block"):
                lines = translate("\n".join(self.lines[numbers.start : numbers.stop]))
                self.lines[numbers.start : numbers.stop] = lines.split("\n")
            elif node.token and node.type in ("html_block", "box_marker", "callout"):
                node.token.content = translate(node.content)

    def omissions(self) -> list[Problem]:
        """A warning for each kind of thing that cannot be printed, at the first of them."""
        lines = {node.info: lines_of(node).start for node in reversed([*self.blocks()]) if node.type == "furniture"}
        lines.pop("", None)
        for what, typed in self.translator.omissions.items():
            line = self.line_of(max(self.text.find(typed), 0))
            lines[what] = min(line, lines.get(what, line))
        mend = "They cannot be shown on paper. Type out any words that you want in their place."
        problems = [
            Problem(f"{what} are left out", self.line_place(line), mend, "warning", "unread")
            for what, line in lines.items()
        ]
        if self.scope == "notes" and (start := unclosed_comment(self.text)) is not None:
            message, where = (
                "a comment is never closed, so all after it is left out",
                self.line_place(self.line_of(start)),
            )
            problems.append(Problem(message, where, "End it where you meant it to end.", "warning", "unread"))
        return problems

    def _visible(self, for_players: bool) -> str:
        hidden = [(0, len(self.matter.text)), *find_comments(self.text)]
        if for_players:
            return masked(self.text, [*hidden, *((secret.start, secret.end) for secret in self.secrets)])
        in_lines = [secret for secret in self.secrets if secret.form == "words"]
        pieces = stretches(masked(self.text, hidden), in_lines)
        return "".join(as_secret(piece) if is_secret else piece for piece, is_secret in pieces)

    def _skip(self, line: int, text: str) -> None:
        """Note that the parser will not see the lines that this text starts below that line."""
        self._skipped.update(range(line + 1, line + 1 + text.count("\n")))

    def _shown_lines(self) -> list[int]:
        return [number for number in range(len(self.lines) + 1) if number not in self._skipped]

    def _with_stand_ins(self, text: str) -> str:
        numbers = self._shown_lines()
        index = counted = 0

        def stand_in(figure: re.Match[str]) -> str:
            nonlocal index, counted
            if figure["other"]:
                return figure[0]
            index += text.count("\n", counted, figure.start())
            counted, line = figure.start(), numbers[index]
            column = counted - text.rfind("\n", 0, counted)
            where = Location(self.file, line + 1, column, len(figure[0]), self.typed[line])
            self.figures.append(Text(figure[0], where))
            self._skip(line, figure[0])
            return f"\ufdd0{len(self.figures) - 1}\ufdd1"

        return _FIGURE.sub(stand_in, text)

    def _renumbered(self, tokens: list[Token]) -> list[Token]:
        if self._skipped:
            numbers = self._shown_lines()
            for token in tokens:
                token.map = token.map and [numbers[min(line, len(numbers) - 1)] for line in token.map]
                if token.type == "pipe_table":
                    token.meta["rows"] = [row._replace(line=numbers[row.line]) for row in token.meta["rows"]]
        return tokens

    def blocks(self, within: SyntaxTreeNode | None = None) -> Iterator[SyntaxTreeNode]:
        """The paragraphs, headings, tables and the like, in order, from within lists and quotations too."""
        for node in (within or self.tree).children:
            if node.type in _CONTAINERS:
                yield from self.blocks(node)
            else:
                yield node

    def parse_inline(self, markdown: str) -> list[Token]:
        return parser(self.scope).parseInline(markdown, self.env)[0].children or []

    def as_typed(self, text: str) -> str:
        """Text with its figures put back, as code wants them."""
        return STAND_IN.sub(lambda number: self.figures[int(number[1])], text)

    def line_of(self, character: int) -> int:
        return self.text.count("\n", 0, character)

    def line_place(self, number: int) -> Location:
        return place(self.file, number + 1, self.typed[number])

    def place(self, node: SyntaxTreeNode, words: str = "") -> Location:
        """Where some words are written in a node, or else its first line."""
        numbers = lines_of(node)
        for number in numbers:
            if words and (column := self.typed[number].find(words)) >= 0:
                return self.line_place(number)._replace(column=column + 1, width=len(words))
        return self.line_place(numbers.start)


def lines_of(node: SyntaxTreeNode) -> range:
    """The lines of a block, or of the block that holds an inline node."""
    while node.parent and not node.map:
        node = node.parent
    return range(*node.map) if node.parent and node.map else range(0)
