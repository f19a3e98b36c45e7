"""A table as printed, with its odds, and as a card for each row."""

import re
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean
from typing import TypeVar

from markupsafe import Markup, escape

from dicepress.blocks.inputs import as_heading, at_defaults, input_value, odds_heading
from dicepress.blocks.odds import across, chance_cell
from dicepress.blocks.pictures import named_picture
from dicepress.blocks.text import text_parts
from dicepress.blocks.writer import Writer
from dicepress.dice import figures
from dicepress.dice.tokens import key
from dicepress.problems import Text
from dicepress.rulebook.definitions.columns import cell, is_secret_heading
from dicepress.rulebook.definitions.tables import Table
from dicepress.rulebook.ranges import range_of
from dicepress.views.blocks import Block, Cell, Column, Part, Prose, TableView
from dicepress.views.inline import plain
from dicepress.views.text import DASH, NOTHING

_SHORT_FIGURE = 9
_SHORT_TEXT = 16
_FEWEST_NAMES, _LONGEST_NAME = 3, 26
_FEW_ROWS = 6
_BONUS = re.compile(r"[+±] *+(?![0-9]*[dD][0-9])")
_Item = TypeVar("_Item")
Filled = tuple[Column, list[Cell]]


def table_parts(writer: Writer, table: Table) -> list[Part]:
    """A table from notes says which rolls have several rows, since its author may not have meant that."""
    parts = _table_with_any_odds(writer, table)
    if writer.book.model.from_notes and table.roll and table.ranges and table.model.intended:
        totals = (total for total in table.swept[0][1].ways if isinstance(total, int))
        if shared := [total for total in totals if len(table.routes.find(total)) > 1]:
            parts.append(Prose(writer.label("More than one row for {}.", range_of(shared).printed()), "note"))
    return parts


def _table_with_any_odds(writer: Writer, table: Table) -> list[Part]:
    filled = _filled(writer, table, writer.long)
    # Only cards print the rows' pictures, but a wrong name is an error on any sheet.
    if not writer.for_players:
        for name in filter(None, (row.picture for row in table.rows)):
            named_picture(writer, name)
    wanted = writer.wants_odds(table.model)
    if not table.roll or wanted is False:
        return [_table(filled)]
    given = across(table, table.roll)
    if given and len(table.rows) <= 2 * _FEW_ROWS:
        distributions = {env[given.local.slot]: distribution for env, distribution in table.swept}
        headings = [Column(input_value(writer, given, value), "heat") for value in given.values]
        chances = [_of_printed(table, table.chances(distributions[value])) for value in given.values]
        if not wanted and len({chance for column in chances for chance in column}) == 1:
            return [_table(filled)]
        cells = [list(map(chance_cell, column)) for column in chances]
        grid = list(zip(headings, cells, strict=True))
        beside = _widest(filled) + 4 * len(grid) <= 2 * _SHORT_TEXT
        odds = _table(filled + grid if beside else [filled[0], *grid], odds_heading(writer, given))
        return [odds] if beside else [_table(filled), odds]
    usual = _of_printed(table, table.chances(table.swept[0][1]))
    # In notes, rows that only a modifier can reach are no reason to print the same odds on all the rest.
    reached = list(filter(None, usual)) if writer.book.model.from_notes and len(usual) > 2 * _FEW_ROWS else usual
    if not prints_chances(wanted, reached):
        return [_table(filled)]
    notes = at_defaults(writer, table, table.roll.free) or _without_bonus(writer, table)
    return [*with_odds(writer, filled, usual), *notes]


def _without_bonus(writer: Writer, table: Table) -> list[Prose]:
    """A table from notes may be labelled `2d6 + Wits` and roll only 2d6. A note then says what its odds are for."""
    model = table.model
    if writer.book.model.from_notes and _BONUS.search(model.die or "") and not _BONUS.search(model.roll or ""):
        return [Prose(writer.label("Odds with {}.", "+0"), "note")]
    return []


def prints_chances(wanted: bool | None, chances: Sequence[Fraction]) -> bool:
    """Rows that are all equally likely print their odds only when the book asks for them."""
    return len(set(chances)) > 1 if wanted is None else wanted


def without_odds(writer: Writer, table: Table) -> TableView:
    return _table(_filled(writer, table, writer.long))


def with_odds(writer: Writer, filled: list[Filled], chances: Sequence[Fraction]) -> list[Part]:
    """A table with a column of its rows' chances, or with a note if they are all alike and room is short."""
    widest = _widest(filled)
    if len(set(chances)) == 1 and (len(chances) > _FEW_ROWS or widest > 2 * _SHORT_TEXT):
        each_row = figures.percent(chances[0], 1).replace(".0", "")
        return [_table(filled), Prose(writer.label("Each row: {}.", each_row), "note")]
    return [_table([*filled, (Column(writer.label("Odds"), "odds"), list(map(chance_cell, chances)))])]


def _widest(filled: list[Filled]) -> int:
    """The characters in the longest cell of each column after the first, added up."""
    return sum(max(len(plain(each.html)) for each in cells) for _, cells in filled[1:])


def _table(filled: list[Filled], over: Markup = NOTHING) -> TableView:
    rows = tuple(zip(*(cells for _, cells in filled), strict=True))
    return TableView(tuple(column for column, _ in filled), rows, over=over)


def _filled(writer: Writer, table: Table, long: bool) -> list[Filled]:
    """Each printed column with its cells: the range or name, the text, and the rest."""
    headings = {key(name): words for name, words in table.model.columns.items()}
    place = writer.renderer.notation(table)
    hidden = {name for name, words in headings.items() if writer.hides_column(words)}
    more = [name for name in headings if name not in ("range", "text") and name not in hidden]
    has_text = "text" not in hidden and any(row.text for row in table.rows)
    is_drawn = bool(table.roll and table.roll.type.symbols)
    are_notes = writer.book.model.from_notes
    filled: list[Filled] = []
    if table.ranges and "range" not in hidden:
        title = writer.inline(headings.get("range")) or (writer.label("Roll") if table.roll else NOTHING)
        filled.append((Column(title, "key"), [Cell(escape(each.printed())) for each in table.ranges]))
    elif table.by_name and "range" not in hidden and ("range" in headings or is_drawn or not (has_text and more)):
        names = [Cell(as_heading(writer, name)) for name in table.keys]
        filled.append((Column(writer.inline(headings.get("range")), "name"), names))
    if has_text or not (filled or more):
        is_withheld = writer.for_players and is_secret_heading(headings.get("text"))
        texts = [NOTHING if is_withheld else writer.inline(row.text, place) for row in table.rows]
        if long and filled:
            longs = [writer.inline(row.long, place) for row in table.rows]
            texts = [Markup(" ").join(filter(None, both)) for both in zip(texts, longs, strict=True)]
        title = writer.inline(headings.get("text")) or (writer.label("Result") if table.roll else NOTHING)
        if are_notes and table.roll and not more and _repeats_title(title, table):
            title = writer.label("Result")
        filled.append((Column(title, "name" if table.by_name and not filled else "text"), list(map(Cell, texts))))
    for name in more:
        cells = [writer.inline(cell(row, name), place) for row in table.rows]
        if _are_figures(list(map(plain, cells))):
            filled.append((Column(writer.inline(headings[name]), "number"), list(map(_figure_cell, cells))))
        else:
            filled.append((Column(writer.inline(headings[name]), "text"), list(map(Cell, cells))))
    filled = [(column, _of_printed(table, cells)) for column, cells in filled]
    if are_notes and _starts_with_names(filled):
        filled[0] = Column(filled[0][0].heading, "name"), filled[0][1]
    return filled


def _of_printed(table: Table, for_each_row: Sequence[_Item]) -> list[_Item]:
    return [for_each_row[place] for place in table.printed]


def _repeats_title(heading: Markup, table: Table) -> bool:
    """Whether a column's heading only says the table's title again, at a length that may keep its rows from folding."""
    words = plain(heading).casefold()
    return len(words) > _SHORT_TEXT and (table.model.title or "").casefold().startswith(words)


def _starts_with_names(filled: list[Filled]) -> bool:
    """Whether rows are looked up by the first column. They are not if the table is two halves side by side."""
    roles, names = [column.role for column, _ in filled], [each.html for each in filled[0][1]]
    half = len(roles) // 2
    is_halves = half > 1 and roles[:half] == roles[half:]
    has_emphasis = any(re.search("<(?:b|strong|i|em)>", html) for html in names)
    if len(roles) < 2 or roles[0] != "text" or len(names) < _FEWEST_NAMES or is_halves or has_emphasis:
        return False
    return fmean(len(plain(html)) for html in names) <= _LONGEST_NAME


def _are_figures(cells: list[str]) -> bool:
    """Whether all are short, and at least as many have a digit as are only words."""
    have_digits = [any(char.isdigit() or char in figures.GLYPHS.values() for char in words) for words in cells]
    only_words = sum(any(map(str.isalpha, words)) for words, has in zip(cells, have_digits, strict=True) if not has)
    return sum(have_digits) >= max(only_words, 1) and all(len(words) <= _SHORT_FIGURE for words in cells)


def _figure_cell(html: Markup) -> Cell:
    if html == "-":
        return Cell(DASH)
    return Cell(figures.MINUS + html[1:] if html.startswith("-") and html[1:2] != "-" else html)


def is_dealt(writer: Writer, name: Text) -> bool:
    return writer.book.definition(name, Table).by_name


def table_cards(writer: Writer, name: Text) -> list[Block]:
    """A card is titled by its row's name, or by the table's where the rows are rolled or numbered."""
    table, cards = writer.book.definition(name, Table), []
    (first, leads), *rest = _filled(writer, table, long=False)
    place, table_title = writer.renderer.notation(table), writer.html(writer.renderer.title(name), name.where)
    for number, row in enumerate(_of_printed(table, table.rows)):
        parts: list[Part] = [named_picture(writer, row.picture)] if row.picture else []
        for column, cells in rest:
            if (html := cells[number].html) not in ("", DASH, "-"):
                is_headed = column.heading and column.heading != writer.label("Result")
                parts.append(Prose(Markup("<b>{}</b> {}").format(column.heading, html) if is_headed else html))
        title, badge = (table_title, leads[number].html) if first.role == "key" else (leads[number].html, NOTHING)
        body, where = (*parts, *text_parts(writer, row.long, place)), (row.range or row.text).where
        cards.append(Block(f"{name}.{number + 1}", title, body, badge, kind="table", where=where))
    return cards
