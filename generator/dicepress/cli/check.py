"""dicepress check"""

from typing import Annotated

from typer import Argument, Exit

from dicepress.api import load
from dicepress.cli.common import Json, Use, counted, print_json, readings, report, say


def command(
    paths: Annotated[
        list[str] | None,
        Argument(metavar="[PATH]...", help="Books, or files or folders of tables. With none: this folder."),
    ] = None,
    use: Use = None,
    json: Json = False,
) -> None:
    """Find gaps, overlaps, wrong figures and other faults.

    \b
    Examples:
      dicepress check my-game
      dicepress check notes.md loot.csv
      dicepress check overland --json
    """
    from dicepress.checks.report import joined

    books = [load(path, readings(use)) for path in paths or ["."]]
    found = joined(*(book.check() for book in books))
    if json:
        print_json(found.as_json())
    else:
        report(found.problems)
        errors = sum(problem.severity == "error" for problem in found.problems)
        checked = f"{counted(len(found.tables), 'table')} and {counted(len(found.claims), 'claim')}"
        say(f"Checked {checked}: {counted(errors, 'error')}, {counted(len(found.problems) - errors, 'warning')}.")
    raise Exit(0 if found.ok else 1)
