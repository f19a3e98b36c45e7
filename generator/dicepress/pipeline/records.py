"""What a build is asked for, what passes between its stages, and what it gives."""

from pathlib import Path
from typing import NamedTuple

from dicepress.problems import Problem, has_errors


class BuildOptions(NamedTuple):
    """The options that decide what is on the pages. `cache` is the folder of the disk cache, if it is used."""

    only: tuple[str, ...] = ()
    paper: str | None = None
    ink_saving: bool = False
    use: tuple[tuple[str, str], ...] = ()
    cache: Path | None = None
    fonts: tuple[Path, ...] = ()
    panels: int | None = None
    draft: bool = False
    shop: str | None = None


class ComposedSheet(NamedTuple):
    """A sheet that is ready for layout.

    `view` is pickled, since only a worker looks inside it. `digest` names its content, whatever lines that was on.
    One that `is_optional` is a screen from notes, without which their zine is still written.
    """

    name: str
    kind: str
    audience: str
    view: bytes
    digest: str
    is_optional: bool = False


class CheckedBook(NamedTuple):
    """A book's problems and, if none is an error, the sheets that were asked for."""

    problems: tuple[Problem, ...]
    sheets: tuple[ComposedSheet, ...] = ()
    sheet_names: tuple[str, ...] = ()
    reading_names: tuple[str, ...] = ()
    strict_problems: tuple[Problem, ...] = ()
    """For a draft, its problems with the faults in tables as errors."""


class OutputFile(NamedTuple):
    """A finished file that is not yet written. One that `is_source` is the HTML that a PDF was made from."""

    name: str
    content: bytes
    pages: int = 0
    advice: str = ""
    findings: str = ""
    is_source: bool = False


class RenderedSheet(NamedTuple):
    files: tuple[OutputFile, ...]
    problems: tuple[Problem, ...]


class BuiltFile(NamedTuple):
    """`advice` says how to print it. `findings` is what the preflight of a file for a print shop found in it."""

    book: str
    sheet: str
    kind: str
    audience: str
    path: Path
    pages: int
    advice: str = ""
    findings: str = ""


class Built(NamedTuple):
    files: tuple[BuiltFile, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)

    def as_json(self) -> dict[str, object]:
        files = [{**file._asdict(), "path": str(file.path)} for file in self.files]
        return {"files": files, "problems": [problem.as_json() for problem in self.problems]}
