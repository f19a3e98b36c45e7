"""Print: every file of a sheet, with how to print it."""

import asyncio

from nicegui import html, ui

from dicepress.app.built_files import list_file
from dicepress.app.forms import Entries, choice, form, send_button, tick_box
from dicepress.app.notices import attempt, notice_area, short_problem_list
from dicepress.app.workspace import Workspace
from dicepress.dice.tokens import key
from dicepress.pipeline.listings import ListedSheet
from dicepress.pipeline.records import Built

_PAPERS = {"": "As the book says", "letter": "Letter", "a4": "A4"}
_PANELS = {"": "As the book says"} | {str(count): str(count) for count in range(1, 9)}
_SHOPS = {"": "As the book says", "drivethru": "DriveThruRPG", "lulu": "Lulu"}
_KINDS = {"screen": "Screen", "handout": "Handout", "cards": "Cards", "zine": "Zine", "web": "Web page"}
_OFFERED = (
    ListedSheet("zine-players", "zine", "players"),
    ListedSheet("web", "web", "gm"),
    ListedSheet("web-players", "web", "players"),
)


async def show(workspace: Workspace) -> None:
    html.h2("Print")
    notices = notice_area()
    if sheets := await attempt(workspace.book().sheets, notices):
        _PrintForm(workspace, sheets)


def _offered_sheets(sheets: list[ListedSheet]) -> list[ListedSheet]:
    """Any book can be built as a web page or a players' zine, without a sheet that says so."""
    names = {key(sheet.name) for sheet in sheets}
    served = {(sheet.kind, sheet.audience) for sheet in sheets}
    return [sheet for sheet in _OFFERED if key(sheet.name) not in names and (sheet.kind, sheet.audience) not in served]


class _PrintForm:
    def __init__(self, workspace: Workspace, sheets: list[ListedSheet]) -> None:
        self._workspace, self._is_busy = workspace, False
        # An extra sheet that the book cannot have must not keep its own from being made.
        self._own_sheets = [sheet.name for sheet in sheets]
        self._files: dict[str, ui.element] = {}
        with form(self._make, "Print"):
            with html.div().classes("options"):
                choice("Paper", "paper", _PAPERS, workspace.paper or "")
                choice("Panels on a screen", "panels", _PANELS)
                if any(sheet.kind == "zine" for sheet in sheets):
                    choice("Print shop for a zine", "shop", _SHOPS)
                tick_box("Save ink", "ink_saving")
                tick_box("Draft: print despite faults in tables", "draft")
                tick_box("Replace files that dicepress did not make", "force")
            with html.div().classes("tools"):
                send_button("Make every file", is_main=True)
                self._status = html.span(role="status").classes("quiet")
            self._notices = notice_area()
            for sheet in (*sheets, *_offered_sheets(sheets)):
                with html.section().classes("card sheet"):
                    with html.div().classes("tools"):
                        html.h3(sheet.name)
                        readers = "the players" if sheet.audience == "players" else "the referee"
                        html.span(f"{_KINDS.get(sheet.kind, sheet.kind)}, for {readers}").classes("quiet")
                        send_button("Make", "sheet", sheet.name).props["aria-label"] = f"Make {sheet.name}"
                    self._files[sheet.name] = html.ul().classes("files")

    def _say(self, news: str) -> None:
        with self._status.clear():
            html.span(news)

    async def _make(self, entries: Entries) -> None:
        if self._is_busy:
            return
        self._is_busy, loop = True, asyncio.get_running_loop()
        wanted = entries.getlist("sheet") or self._own_sheets
        for name in wanted:
            self._files[name].clear()

        def progress(news: str) -> None:
            loop.call_soon_threadsafe(self._say, f"Working… {news}")

        def work() -> Built:
            book = self._workspace.book()
            return book.build(
                self._workspace.out_for(book),
                only=wanted,
                paper=entries["paper"] or None,
                panels=int(entries["panels"]) if entries["panels"] else None,
                ink_saving="ink_saving" in entries,
                draft="draft" in entries,
                shop=entries.get("shop") or None,
                force="force" in entries,
                progress=progress,
            )

        try:
            built = await attempt(work, self._notices)
        finally:
            self._is_busy = False
        self._say(f"Saved in {built.files[0].path.parent}" if built and built.files else "Nothing was made.")
        if built:
            for file in built.files:
                with self._files.get(file.sheet, self._notices):
                    list_file(file)
            if built.problems:
                with self._notices:
                    short_problem_list(built.problems)
                self._notices.run_method("scrollIntoView", {"block": "nearest"})
