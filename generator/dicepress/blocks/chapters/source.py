"""A chapter's file, parsed, with the place of everything in it."""

import re
from pathlib import Path

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from dicepress.blocks.chapters.secrets import find_secrets, unread_marks, without
from dicepress.blocks.chapters.syntax import chapter_markdown
from dicepress.problems import Location, Problem, Text

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:#.*\n|[ \t]*\n)*[\w \"'-]+:.*?\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIGURE = re.compile(r"\\.|\{\{(?:(?:(?!\{\{|\n\s*\n|`)[\s\S]){0,2000}?\}\})?")
_COMMENT = re.compile(r"(?ms)^ *(```|~~~).*?^ *\1|`[^`\n]+`|(?<!\\)(?<![\d%])(?<!\bd)(%%.*?%%)")
# Noncharacters stand in for figures, so that Markdown reads no | or * inside one.
STAND_IN = re.compile("\ufdd0([0-9]+)\ufdd1")
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff]")


def _uncommented(text: str) -> str:
    """Without Obsidian's %% comments %%, but with as many lines."""
    return (
        _COMMENT.sub(lambda found: "\n" * found[2].count("\n") if found[2] else found[0], text)
        if "%%" in text
        else text
    )


class Source:
    """For players, secret passages are gone before anything is parsed.

    A `foreign` chapter was written for another tool, so what is broken in it is only warned of.
    """

    def __init__(self, name: Text, path: Path, text: str, for_players: bool, foreign: bool) -> None:
        self.name, self.path, self.foreign = name, path, foreign
        text = _UNSEEN.sub("", text)
        self.lines = lines = text.split("\n")
        self.problems: list[Problem] = []
        self.title, self.secret = "", False
        if matter := _FRONT_MATTER.match(text):
            keys = {key.lower(): value for key, value in re.findall(r"(?m)^[ \"']*(\w+)[ \"']*:(.*)", matter[1])}
            self.title = keys.get("title", "").strip().strip("\"'")
            self.secret = not re.match(r"[\s\"']*(false|no|off)\b", keys.get("secret", "no"), re.IGNORECASE)
            lines = ("\n" * matter[0].count("\n") + text[matter.end() :]).split("\n")
        secrets = find_secrets(lines)
        for secret in secrets:
            if not secret.closed:
                where = self._line(secret.first)
                self.problems.append(Problem("this secret passage is never closed", where, "End it with a line of :::"))
        kept = without(lines, secrets) if for_players else lines
        kept = [""] * len(lines) if for_players and self.secret else kept
        for number in unread_marks(kept) if for_players else ():
            mend = "Put what is secret between a line of ::: secret and a line of :::"
            message = "this mark would not keep the text from the players"
            self.problems.append(Problem(message, self._line(number), mend, kind="secret"))
        self.figures: list[Text] = []
        self._origins = list(range(len(lines)))
        self.env: dict[str, object] = {}
        parsed = self._with_stand_ins(_uncommented("\n".join(kept)))
        self._parsed_lines = parsed.split("\n")
        self.tree = SyntaxTreeNode(chapter_markdown().parse(parsed, self.env))

    def _with_stand_ins(self, text: str) -> str:
        swallowed: set[int] = set()
        line = counted = 0

        def stand_in(figure: re.Match[str]) -> str:
            nonlocal line, counted
            if figure[0].startswith("\\"):
                return figure[0]
            line += text.count("\n", counted, figure.start())
            counted = figure.start()
            column = counted - text.rfind("\n", 0, counted)
            where = Location(str(self.path), line + 1, column, len(figure[0]), self.lines[line])
            self.figures.append(Text(figure[0], where))
            swallowed.update(range(line + 1, line + 1 + figure[0].count("\n")))
            return f"\ufdd0{len(self.figures) - 1}\ufdd1"

        replaced = _FIGURE.sub(stand_in, text)
        self._origins = [number for number in self._origins if number not in swallowed]
        return replaced

    def parse_inline(self, markdown: str) -> list[Token]:
        return chapter_markdown().parseInline(markdown, self.env)[0].children or [] if markdown else []

    def parsed_line(self, node: SyntaxTreeNode) -> str:
        """A node's first line as the parser saw it."""
        assert node.map
        return self._parsed_lines[node.map[0]]

    def as_typed(self, text: str) -> str:
        """Text with its figures put back, as code wants them."""
        return STAND_IN.sub(lambda number: self.figures[int(number[1])], text)

    def _line(self, number: int) -> Location:
        line = self.lines[number]
        return Location(str(self.path), number + 1, len(line) - len(line.lstrip()) + 1, len(line.strip()), line)

    def place(self, node: SyntaxTreeNode, words: str = "") -> Location:
        """Where some words are written in a node, or else its first line."""
        while node.parent and not node.map:
            node = node.parent
        numbers = self._origins[slice(*node.map)] if not node.is_root and node.map else []
        for number in numbers if words else ():
            if (column := self.lines[number].find(words)) >= 0:
                return self._line(number)._replace(column=column + 1, width=len(words))
        return self._line(numbers[0] if numbers else 0)
