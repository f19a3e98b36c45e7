"""Odds: rolls charted side by side, and the ranges that come closest to wanted odds."""

import re
from base64 import b64encode
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from nicegui import html, ui

from dicepress import api
from dicepress.app.current_book import CurrentBook
from dicepress.app.forms import Entries, choice, form, send_button, text_field, tick_box
from dicepress.app.notices import attempt, notice_area
from dicepress.app.widgets import table
from dicepress.app.workspace import Workspace
from dicepress.dice.code import NUMBER
from dicepress.dice.comparison import Compared, Comparison, labelled_rolls
from dicepress.dice.comparison_tables import Tabulated, tabulate
from dicepress.dice.figures import percent
from dicepress.dice.odds_wording import exact_figure, verdict_line
from dicepress.problems import DicepressError, Overworked, fault, typed

_SHOWN = {"": "Exactly", "at least": "At least", "at most": "At most"}
_EXAMPLES = {
    "Advantage": "Plain: d20\nAdvantage: highest(2d20)\nDisadvantage: lowest(2d20)",
    "Ability scores": "3d6\n4d6kh3",
    "A test": "2d6 + 1 >= 7\nd20 + 3 >= 10",
    "Successes": "count(6d10, >= 8)\ncount(explode(6d10, 10), >= 8)",
}
_ESTIMATE = "Estimate by rolling"
_TRIALS = 10_000
_NARROW_POINTS = 250
# A colon inside brackets or quotes belongs to the roll.
_LABELLED = re.compile(r"""([^:(\[{"]+): *(\S.*)""")


class _Answer(NamedTuple):
    chart: bytes
    narrow_chart: bytes
    tables: Tabulated
    remarks: list[str]


async def show(workspace: Workspace) -> None:
    book = CurrentBook(workspace)
    comparing = _Comparing(book)
    with html.section().classes("card"):
        _ranges(book)
    await comparing.update(Entries(comparing.entries))


class _Comparing:
    """What is typed is kept in the address, so that it outlasts a reload."""

    def __init__(self, book: CurrentBook) -> None:
        self._book, self._is_busy = book, False
        kept = ui.context.client.request.query_params
        usual = {"rolls": "2d6\nd12\n3d4", "show": "", "sweep": "", "says": ""}
        self.entries = {name: kept.get(name, value) for name, value in usual.items()}
        if "estimate" in kept:
            self.entries["estimate"] = "yes"
        with html.section().classes("card comparing"):
            with form(self.update, "Compare rolls", as_typed=True):
                html.h2("Compare rolls")
                text_field("One roll or test on each line", "rolls", self.entries["rolls"], "2d6 + 1", lines=5)
                with html.p("Try: ").classes("examples"):
                    for words, rolls in _EXAMPLES.items():
                        html.a(words, href=f"/odds?{urlencode({'rolls': rolls})}")
                choice("Show the chance of", "show", _SHOWN, self.entries["show"])
                text_field("For each value of a name (optional)", "sweep", self.entries["sweep"], "n = 1 to 6")
                text_field("Check a published figure (optional)", "says", self.entries["says"], "72%")
                tick_box(_ESTIMATE, "estimate", is_ticked="estimate" in self.entries)
                self._notices = notice_area()
            self._results = html.div().classes("results")

    async def update(self, entries: Entries) -> None:
        """While one answer is worked out, only the latest typing waits its turn."""
        self.entries = dict(entries)
        if self._is_busy:
            return
        self._is_busy, done = True, None
        try:
            while done != self.entries:
                done = self.entries
                self._results.classes(add="waiting")
                answer = await attempt(partial(self._book.ask, partial(_answer, done)), self._notices)
                if answer is None:
                    self._results.classes(add="stale")
                else:
                    self._show(answer)
                if self._results.client.has_socket_connection:
                    ui.navigate.history.replace(f"/odds?{urlencode(done)}")
        finally:
            self._is_busy = False
            self._results.classes(remove="waiting")

    def _show(self, answer: _Answer) -> None:
        with self._results.classes(remove="stale").clear():
            for remark in answer.remarks:
                html.p(remark).classes("remark")
            picture = _address_of(answer.chart)
            with html.picture():
                html.source(srcset=_address_of(answer.narrow_chart), media="(max-width: 560px)")
                html.img(src=picture, alt="A chart of the odds. Its figures are in the tables below.")
            html.a("Save the chart", href=picture, download="odds.svg")
            for line in answer.tables.legend:
                html.p(line)
            for rows in answer.tables.tables:
                table(rows)
            for note in answer.tables.notes:
                html.p(note).classes("quiet")
            if answer.tables.leaves_out_results:
                html.p("Not every result has a row here.").classes("quiet")


def _address_of(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def _answer(entries: dict[str, str], book: api.Book) -> _Answer:
    rolls: dict[str, str] = {}
    for line in filter(None, map(str.strip, entries["rolls"].splitlines())):
        label, roll = match.groups() if (match := _LABELLED.fullmatch(line)) else (line, line)
        if label.strip() in rolls:
            raise fault(f'two rolls are called "{label.strip()}"', None, "Take one out, or give it another name.")
        rolls[label.strip()] = typed(roll, "")
    if "estimate" in entries:
        comparison, remarks = _estimated(book, rolls, entries["sweep"].strip())
    else:
        comparison, remarks = _compared(book, rolls, entries["sweep"].strip()), []
        if len(comparison.rolls) == 1 and (figure := exact_figure(comparison.rolls[0].odds)):
            remarks.append(figure)
    shown = [entries["show"] or "exactly"] if comparison.kind == "numbers" else []
    if says := entries["says"].strip():
        if len(comparison.rolls) > 1:
            raise fault("a published figure is checked against one roll", None, "Leave only that roll's line.")
        odds = comparison.rolls[0].odds
        remarks.append(verdict_line(odds, says, odds.verdict(typed(says, ""))))
    wide, narrow = api.chart(comparison, show=shown), api.chart(comparison, show=shown, width=_NARROW_POINTS)
    tables = tabulate(comparison, shown)
    if "estimate" in entries:
        tables = tables._replace(notes=["A result that is too rare to have come up is not shown."])
    return _Answer(wide, narrow, tables, remarks)


def _estimated(book: api.Book, rolls: dict[str, str], sweep: str) -> tuple[Comparison, list[str]]:
    """The rolls side by side, and a remark on how far to trust their figures."""
    from dicepress.rulebook.estimates import margin_of_chance, rounded_up

    if sweep:
        raise fault("an estimate is for one value of each name", None, "Write a line for each value.")
    estimates = {label: book.estimate(roll, _TRIALS) for label, roll in labelled_rolls(rolls).items()}
    widest = rounded_up(100 * margin_of_chance(Fraction(1, 2), _TRIALS))
    remarks = [f"Estimated from {_TRIALS:,} rolls. 19 times in 20, a chance is within {widest}% of the true one."]
    for label, each in estimates.items():
        if each.type == NUMBER:
            remarks.append(f"The mean of {label} is within {rounded_up(each.margin)}.")
    return Comparison([Compared(label, each) for label, each in estimates.items()]), [" ".join(remarks)]


def _compared(book: api.Book, rolls: dict[str, str], sweep: str) -> Comparison:
    """Plain dice still have their odds while the open book has an error."""
    over = [typed(sweep, "")] if sweep else []
    try:
        return book.compare(rolls, over)
    except Overworked as refusal:
        offer = f'Or tick "{_ESTIMATE}".'
        offered = (each._replace(app_mend=f"{each.mend_in_app}\n{offer}".strip()) for each in refusal.problems)
        raise Overworked(*offered) from None
    except DicepressError as error:
        if not any(problem.where and problem.where.file for problem in error.problems):
            raise
        try:
            return api.compare(rolls, over)
        except DicepressError as plain:
            raise (error if plain.problems[0].kind == "name" else plain) from None


def _ranges(book: CurrentBook) -> None:
    async def find(entries: Entries) -> None:
        roll = typed(entries["roll"], "") if entries["roll"].strip() else None
        best = await attempt(partial(book.ask, lambda book: book.ranges(typed(entries["shares"], ""), roll)), notices)
        with results.clear():
            if not best:
                return
            rows = [[str(row.range), percent(row.chance, 2), percent(row.wanted, 2)] for row in best.rows]
            table([[best.roll, "Chance", "Wanted"], *rows])
            if best.others:
                table(best.ranking())

    html.h2("Find ranges for a table")
    with form(find, "Find ranges").classes("options"):
        text_field("How likely each row should be", "shares", example="50% 35% 15%").props("required")
        text_field("Dice (optional)", "roll", example="2d6")
        send_button("Find ranges", is_main=True)
    notices, results = notice_area(), html.div().classes("tools ranges")
