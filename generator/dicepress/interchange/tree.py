"""Turns imported tables into the located tree of a book, which is checked, printed and written like any other."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from dicepress.dice.functions import FUNCTIONS
from dicepress.dice.tokens import KEYWORDS
from dicepress.interchange.found import ImportedRow, ImportedTable
from dicepress.interchange.odds_columns import odds_columns
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.titles import without_caption_number
from dicepress.interchange.which_die.die_names import dice_in, is_roll_word, without_dice
from dicepress.markdown.audience import has_secret, without_secrets
from dicepress.problems import Location, Text
from dicepress.rulebook.names import heading
from dicepress.rulebook.ranges import Range
from dicepress.rulebook.reader import located

_LONGEST_NAME = 48
_LONGEST_TEXT = 240
_BOOK_WORDS = {
    *KEYWORDS,
    *FUNCTIONS,
    "claims",
    "errata",
    "rulings",
    "sample_party",
    "modifier",
    "con",
    "prn",
    "aux",
    "nul",
}
_ROW_KEYS = {"range", "text", "id", "long", "secret", "when_rolled", "cells"}


class Names:
    """Hands out names that expressions can use, each once."""

    def __init__(self, kind: str, reserved: Iterable[str]) -> None:
        self.kind, self.reserved = kind, set(reserved)
        self.counts: dict[str, int] = {}

    def take(self, prose: str) -> str:
        text = unicodedata.normalize("NFKC", plain(without_secrets(prose))).casefold()
        name = "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text)))
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME + 1].rsplit("_", 1)[0][:_LONGEST_NAME]
        if not name[:1].isalpha() or re.match(r"d(?:$|[0-9]|f(?![^\W\dkdr_]))", name):
            name = f"{self.kind}_{name}".strip("_")
        base = name = f"{name}_{self.kind}" if name in self.reserved else name
        while name in self.counts:
            self.counts[base] += 1
            name = f"{base}_{self.counts[base]}"
        self.counts[name] = 1
        return name


def name_tables(tables: list[ImportedTable]) -> None:
    # A table that took the name of a deck would be drawn from in its place.
    decks = {table.roll.removeprefix("draw(").removesuffix(")") for table in tables if table.by_cards and table.roll}
    names = Names("table", _BOOK_WORDS | decks)
    for table in tables:
        # In a note of several tables, one that is titled `Larder: Soup` is known to its author as ^soup.
        title = without_caption_number(table.title)
        subject = title.partition(": ")[2]
        table.name = names.take(
            subject if subject.lower() == table.block_id.lower().replace("-", " ") and subject else title
        )


def _heading(prose: str) -> str:
    """A column's heading. It is set bold anyway, and `-` would hide the column."""
    bare = re.sub(r"^(\*\*|__)([^*_]+)\1$", r"\2", prose)
    return "\\-" if bare == "-" else bare


def column_keys(table: ImportedTable) -> dict[int, str]:
    """The key of each column that has anything in it, or that has a heading and is left to be filled in."""
    used = [index for index in range(len(table.headings)) if any(row.cells[index] for row in table.rows)] or [0]
    blank = [index for index, words in enumerate(table.headings) if words and index not in used]
    # The row's own text is what rolling it gives, which a column of odds is not.
    used.sort(key=odds_columns(table).__contains__)
    used[1:] = sorted([*used[1:], *blank]) if blank else used[1:]
    names = Names("column", _ROW_KEYS)
    return {used[0]: "text"} | {index: names.take(table.headings[index]) for index in used[1:]}


def _row(row: ImportedRow, columns: dict[int, str], by_cards: bool) -> dict[str, object] | Text:
    cells = {name: row.cells[index] for index, name in columns.items() if row.cells[index] or name == "text"}
    rolled = {
        name: Text(row.when_rolled[at], row.cells[at].where) for at, name in columns.items() if at in row.when_rolled
    }
    if row.range is None and row.key and not by_cards:
        cells["text"] = Text(f"{row.key} {cells['text']}".strip(), row.key.where)
    if rolled:
        return {**cells, "when_rolled": rolled["text"] if list(rolled) == ["text"] else rolled}
    return {**cells} if len(cells) > 1 else cells["text"]


def _rows(table: ImportedTable, columns: dict[int, str]) -> object:
    rows = [_row(row, columns, table.by_cards) for row in table.rows]
    if not table.keyed:
        return rows
    keys = [
        Text(plain(row.key) if table.by_cards else str(row.range or Range(())), row.key.where) for row in table.rows
    ]
    if len(set(keys)) == len(keys):
        return dict(zip(keys, rows, strict=True))
    return [
        {"range": key, **(row if isinstance(row, dict) else {"text": row})} for key, row in zip(keys, rows, strict=True)
    ]


def _own_words(table: ImportedTable) -> str:
    """What the heading over the rolls says that nothing else in the table does, as `Severity d8` and `Reaction` may."""
    if has_secret(table.key_heading) or is_roll_word(table.key_heading):
        return ""
    said = plain(" ".join([table.title, table.die or "", *table.headings])).casefold()
    if dice_in(table.key_heading) and "+" in table.key_heading:
        return ""
    words = without_dice(table.key_heading) if dice_in(table.key_heading) else plain(table.key_heading)
    return "" if re.search(rf"(?<![a-z]){re.escape(words.casefold())}", said) else literal(words)


def _table_tree(table: ImportedTable) -> dict[str, object]:
    """One table, with nothing written that a default would give."""
    columns = column_keys(table)
    headings = {key: _heading(table.headings[index]) for index, key in columns.items()}
    if headings["text"] in ("", "Result") and table.keyed:
        del headings["text"]
    if table.hides_ranges:
        headings = {"range": "-", **headings}
    elif table.guessed:
        headings = {"range": _heading(table.key_heading) or "#", **headings}
    elif table.keyed and table.key_heading and (not table.roll or table.by_cards or "," in table.key_heading):
        headings = {"range": _heading(table.key_heading), **headings}
    elif table.keyed and (words := _own_words(table)):
        headings = {"range": words, **headings}
    entries = {
        "title": table.title if table.title != heading(table.name) else None,
        "text" if len(table.text) <= _LONGEST_TEXT else "long": table.text,
        "secret": "true" if table.secret else None,
        "inputs": table.modifier and {"modifier": "{} to {}".format(*table.modifier)},
        "roll": table.roll,
        "die": "-" if table.guessed else table.die,
        "columns": headings,
        "odds": "false" if table.hides_odds else None,
        "intended": table.intended if all(table.intended.values()) else list(table.intended),
        "prints": table.prints and str(table.prints),
        "rows": _rows(table, columns),
    }
    return {key: value for key, value in entries.items() if value}


def book_tree(entries: Mapping[str, object], tables: list[ImportedTable], where: Location) -> dict[Text, object]:
    """A book of these entries, such as its title, and of these tables, which have been named."""
    trees = {Text(table.name, table.where): located(_table_tree(table), table.where) for table in tables}
    return {Text(key, where): located(value, where) for key, value in entries.items()} | {Text("tables", where): trees}
