"""Chat commands for Roll20's TableExport script."""

import re

from dicepress.interchange.outgoing import Outgoing, joined, on_common_dice, words
from dicepress.interchange.readers.roll20 import COMMAND, ESCAPES
from dicepress.problems import Problem

# The chat reads these as attributes, abilities, queries and macros, and the script has no codes for them.
_ACTIVE = re.compile(r"[@%?&](?=\{)|(?<!\S)#(?=\S)|&(?=#?\w+;)|<(?=%%|[A-Za-z/])")


def _item(html: str) -> str:
    text = _ACTIVE.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(words(html).split()))
    return re.sub(r"--|[\[\]]", lambda mark: ESCAPES[mark[0]], text)


def write(book: str, tables: list[Outgoing], problems: list[Problem]) -> dict[str, bytes]:
    lines, taken = [], set()
    for table in tables:
        # A table is rolled as 1t[Name], which allows no spaces or brackets.
        name = re.sub(r"[\W_]+", "-", words(table.title)).strip("-")
        name = name if name and name.lower() not in taken else re.sub("-+", "-", table.name)
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        rolled = on_common_dice(table, overlaps=False, weighted=True)
        lines.append(f"{COMMAND} --{name} --{'hide' if table.secret else 'show'}")
        for low, high, cells in rolled.results:
            lines.append(f"{COMMAND}-item --{name} --{_item(joined(table, cells))} --{high - low + 1} --")
        if rolled.idle:
            left = ", ".join(f'"{words(row.cells[0])[:40]}"' for row in rolled.idle[:5])
            problems.append(table.warning(f"leaves out what cannot be rolled, as Roll20 has no weight of 0: {left}"))
    return {f"{book}.txt": ("\n".join(lines) + "\n").encode()}
