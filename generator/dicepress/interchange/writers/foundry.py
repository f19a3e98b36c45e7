"""Foundry's roll tables: a JSON file each, for Import Data, with the fields of both version 12 and 13."""

import json

from dicepress.interchange.outgoing import Outgoing, Result, joined, on_common_dice, words
from dicepress.problems import Problem


def _inert(html: str) -> str:
    """Foundry runs `[[...]]` and `@Name[...]` in text, but not across a word joiner."""
    return html.replace("[[", "[\u2060[").replace("@", "@\u2060")


def write(book: str, tables: list[Outgoing], problems: list[Problem]) -> dict[str, bytes]:
    files = {}
    for table in tables:
        rolled = on_common_dice(table, overlaps=True)
        unreachable = min(0, rolled.results[0].low - 1)
        results = [
            {
                "type": "text",
                "range": [result.low, result.high],
                "weight": result.high - result.low + 1,
                "text": (html := _inert(joined(table, result.cells))),
                "description": html,
                "drawn": False,
            }
            for result in [*rolled.results, *(Result(unreachable, unreachable, row.cells) for row in rolled.idle)]
        ]
        document = {
            "name": words(table.title),
            "description": _inert(table.text),
            "formula": rolled.formula,
            "replacement": True,
            "displayRoll": True,
            "results": results,
        }
        files[f"{table.name}.json"] = (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()
    return files
