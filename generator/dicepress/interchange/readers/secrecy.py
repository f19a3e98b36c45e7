"""Which of a file's tables are secret. The file is read twice: whole, and as the players may see it."""

import re
from dataclasses import replace

from dicepress.interchange.found import ImportedFile, ImportedTable
from dicepress.markdown.audience import without_secrets
from dicepress.markdown.labelled_cells import with_secret_words


def _open_part(table: ImportedTable) -> tuple[object, ...]:
    """What tells a table from any other, apart from the secret words in its cells."""
    cells = [*table.headings, *(cell for row in table.rows for cell in (row.key, *row.cells))]
    return (
        table.where.line,
        table.roll,
        *(re.sub(r"\W", "", without_secrets(with_secret_words(cell))) for cell in cells),
    )


def with_secrets_marked(whole: ImportedFile, for_players: ImportedFile) -> ImportedFile:
    """A table is secret unless the players have each of its rows, and then its title and text are those they have."""
    twins = {_open_part(table): table for table in for_players.tables}
    tables = []
    for table in whole.tables:
        if twin := twins.get(_open_part(table)):
            tables.append(replace(twin, headings=table.headings, rows=table.rows, lines=table.lines))
            if table.first_part and not twin.first_part:
                # The rolls that it lacks are in a secret part.
                tables[-1].intended, tables[-1].excused = table.intended, table.excused
        else:
            tables.append(replace(table, secret=True))
    return replace(whole, tables=tables, title=for_players.title)
