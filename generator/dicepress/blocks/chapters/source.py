"""A chapter's file, parsed for the readers of one zine."""

from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from dicepress.markdown.dialects.registry import IN_CHAPTERS, IN_NOTES
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.secrets import secret_problems
from dicepress.markdown.translation import Translator
from dicepress.problems import Text


class ChapterFile(ParsedFile):
    """A `foreign` chapter was written for another tool, so what is broken in it is only warned of."""

    def __init__(
        self, name: Text, path: Path, text: str, for_players: bool, foreign: bool, figures: bool = True
    ) -> None:
        super().__init__(text, str(path), "chapter", for_players, foreign, figures)
        self.name, self.path, self.foreign = name, path, foreign
        self.problems = list(secret_problems(self.text, for_players, lambda at: self.line_place(self.line_of(at))))
        if foreign and not for_players:
            self.problems = [problem._replace(severity="warning") for problem in self.problems]
        self.problems += self.omissions()
        self.is_withheld = for_players and bool(self.secrets) and not self.tree.children
        secret_lines = {
            number
            for secret in self.secrets
            if secret.form in ("blocks", "unclear") and not for_players
            for number in range(self.line_of(secret.start), self.line_of(secret.end) + 1)
        }
        self.unboxed_secrets = {node for node in self.tree.children if not secret_lines.isdisjoint(lines_of(node))}
        """The blocks that are secret without being in a box that says so."""

    def __getstate__(self) -> dict[str, object]:
        """The marks of a dialect hold functions, which cannot be pickled. A copy shares only what never changes."""
        marks = "notes" if self.translator.marks == tuple(IN_NOTES) else "chapters"
        env: dict[str, object] = self.env | {"translate": None, "leave_out": None}
        if "footnotes" in env:
            # Parsing a cell or a title adds to these.
            env["footnotes"] = {part: dict(entries) for part, entries in self.env["footnotes"].items()}
        return vars(self) | {"translator": marks, "env": env}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        marks = IN_NOTES if state["translator"] == "notes" else IN_CHAPTERS
        self.translator = Translator(marks, self.file, self.text, mends_emphasis=self.env["is_notes"])
        self.env |= {"translate": self.translator.translate, "leave_out": self.translator.leave_out}

    def is_in_secret(self, node: SyntaxTreeNode) -> bool:
        line = lines_of(node).start
        return any(self.line_of(secret.start) <= line <= self.line_of(secret.end) for secret in self.secrets)

    def starts_in_secret(self, node: SyntaxTreeNode) -> bool:
        """Whether a block lies in a secret that began above it."""
        line = lines_of(node).start
        return any(self.line_of(secret.start) < line <= self.line_of(secret.end) for secret in self.secrets)
