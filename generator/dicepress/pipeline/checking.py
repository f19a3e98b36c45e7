"""Every check on a book, in one run. Composing its blocks and sheets is the check of its text and its secrets."""

from collections.abc import Mapping
from pathlib import Path

from dicepress.blocks.look import resolve_look
from dicepress.blocks.registry import blocks
from dicepress.blocks.sheets import compose, sheets_of
from dicepress.blocks.writer import Writer
from dicepress.blocks.zine import check_chapters
from dicepress.checks.claims import check_claim
from dicepress.checks.maps import check_map
from dicepress.checks.procedures import check_procedure
from dicepress.checks.report import Report, joined
from dicepress.checks.tables import check_table
from dicepress.collector import paused_collector
from dicepress.dice.tokens import key
from dicepress.pipeline.foreign import check_chapter_tables, check_foreign, is_foreign
from dicepress.pipeline.loading import load_book
from dicepress.press import views
from dicepress.problems import DicepressError, Location, Overworked, Problem, Text, UsageError, collecting
from dicepress.rulebook.compiled import Rulebook


@paused_collector()
def check_path(path: Path, use: Mapping[str, str]) -> Report:
    try:
        if is_foreign(path):
            return check_foreign(path)
        return check_book(Composer(load_book(path, use)))
    except UsageError:
        raise
    except DicepressError as error:
        return joined(Report(problems=error.problems))


def check_book(composer: "Composer", rules: Report | None = None) -> Report:
    """`rules` stands in for the check of the rules, where that was done on another tool's files."""
    report = rules or joined(check_rules(composer.book), check_chapter_tables(composer.book))
    try:
        return joined(report, Report(problems=tuple(composer.check_all())))
    except Overworked as error:
        return joined(report, Report(problems=error.problems))


def check_rules(book: Rulebook) -> Report:
    model, problems = book.model, list(book.problems)
    tables, claims = [], []
    for name in book.entries:
        with collecting(problems):
            book.definition(name)
    for name in model.tables:
        with collecting(problems):
            table, found = check_table(book, name)
            tables.append(table)
            problems += found
    for name in model.procedures:
        with collecting(problems):
            problems += check_procedure(book, name)
    for name in model.claims:
        with collecting(problems):
            claim, found = check_claim(book, name)
            claims.append(claim)
            problems += found
    for name, region in model.maps.items():
        with collecting(problems):
            problems += check_map(name, region, model.maps)
    if not (book.printables or book.broken or model.chapters or model.claims):
        problems.append(Problem("this book is empty", model.title.where, "Add a table, a note or a chapter."))
    return Report(tuple(tables), tuple(claims), tuple(problems))


class Composer:
    """Fills a book's sheets. Those for the same readers share their blocks."""

    def __init__(self, book: Rulebook, paper: str | None = None, ink_saving: bool = False) -> None:
        self.book, self.paper = book, paper
        self.problems: list[Problem] = []
        self.sheets: dict[Text, views.Sheet] = {}
        self._writers: dict[tuple[str, bool], Writer] = {}
        self.look = views.Look()
        with collecting(self.problems):
            self.look = resolve_look(book, ink_saving)

    def _writer(self, audience: str, long: bool) -> Writer:
        if (audience, long) not in self._writers:
            writer = self._writers[audience, long] = Writer(self.book, audience, long, self.look)
            writer.problems = self.problems
        return self._writers[audience, long]

    def check_all(self) -> list[Problem]:
        """Compose every sheet, and whatever is on none."""
        seen: dict[str, Location] = {}
        for name, model in sheets_of(self.book).items():
            if seen.setdefault(name.lower(), name.where) != name.where:
                self.problems.append(
                    Problem(f'two sheets are called "{name}"', name.where, "Rename one.", kind="duplicate")
                )
            with collecting(self.problems):
                self.sheets[name] = compose(self._writer(model.readers, model.kind == "zine"), name, model, self.paper)
        shown = {name for writer in self._writers.values() for name, _ in writer.blocks}
        writer = self._writer("gm", True)
        for name, entry in self.book.printables.values():
            if key(name) not in shown and not entry.hidden:
                blocks(writer, name)
        zines = [model for model in sheets_of(self.book).values() if model.kind == "zine" and model.readers == "gm"]
        if self.book.model.chapters and not any(model.chapters is None for model in zines):
            with collecting(self.problems):
                check_chapters(writer)
        return self.problems
