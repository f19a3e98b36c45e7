"""Screens and handouts."""

from contextlib import suppress
from dataclasses import replace

from dicepress.press import references
from dicepress.press.layouts import LayoutContext, Printed
from dicepress.press.limits import refuse_pages
from dicepress.press.panels import choosing
from dicepress.press.panels.pages import pages
from dicepress.press.panels.placing import padding_css
from dicepress.press.panels.planning import plan
from dicepress.press.panels.sections import CSS, STYLES, paper_of
from dicepress.press.pdf.draft import stamped
from dicepress.press.printing import Allowance, Job, LoosePage, print_sheet
from dicepress.press.setting.strips import Setter
from dicepress.problems import DicepressError
from dicepress.views.labels import label
from dicepress.views.sheets import Sheet


def lay_out(sheet: Sheet, context: LayoutContext) -> list[Printed]:
    job = Job(sheet, context, paper_of(sheet), STYLES[sheet.kind].floor, CSS, _advice(sheet), padding_css())
    made: list[LoosePage] = []

    def make_pages(setter: Setter, allowance: Allowance) -> list[LoosePage]:
        made[:] = (_chosen_pages if sheet.shortlist else _pages)(sheet, setter, allowance)
        return made

    printed = print_sheet(job, make_pages)
    if sheet.is_draft:
        printed = replace(printed, pdf=stamped(printed.pdf, sheet.look))
    if not sheet.shortlist:
        return [printed]
    shown = [block for page in made for column in page.columns for block, _ in column]
    return [replace(printed, problems=(*printed.problems, *choosing.left_out(sheet, shown, len(made))))]


def _advice(sheet: Sheet) -> str:
    if sheet.art and sheet.kind == "screen":
        side = "right" if sheet.look.right_to_left else "left"
        return f"Seen from the players' seats, page 1 stands on the {side}."
    count = sheet.shortlist.too_long if sheet.shortlist else 0
    if count == 1:
        return "1 passage that is too long for a screen is only in the zine."
    return f"{count} passages that are too long for a screen are only in the zine." if count else ""


def _chosen_pages(sheet: Sheet, setter: Setter, allowance: Allowance) -> list[LoosePage]:
    """All the blocks if they fit the panels, and otherwise the best of them."""
    assert sheet.shortlist
    refuse_pages(sheet, sheet.pages or 1)
    best, whole, sheet = sheet.shortlist.names[:1], sheet, choosing.for_play(sheet)
    marked = references.marked(sheet, _wording(sheet), _digits(sheet))
    if sheet is whole and choosing.may_all_fit(marked, setter, allowance):
        with suppress(DicepressError):
            return _within_panels(choosing.told_apart(sheet), setter, allowance)
    chooser = choosing.Chooser(marked, setter, allowance)
    names = chooser.best()
    if not names and not sheet.pages:
        return _pages(choosing.showing(sheet, best), setter, allowance)
    if names and not sheet.pins:
        sheet = replace(sheet, pages=chooser.pages)
    # Pinned blocks may take room that the choice counted on.
    for count in range(len(names), 0, -1):
        with suppress(DicepressError):
            return _within_panels(choosing.showing(sheet, names[:count]), setter, allowance)
    return _pages(choosing.showing(sheet, []), setter, allowance)


def _within_panels(sheet: Sheet, setter: Setter, allowance: Allowance) -> list[LoosePage]:
    """The pages that were asked for, or else as many as are needed, up to the usual number for a screen."""
    if not sheet.pages:
        marked = references.marked(sheet, _wording(sheet), 1)
        if choosing.needed_pages(marked, setter, allowance) > choosing.USUAL_PANELS:
            sheet = replace(sheet, pages=choosing.USUAL_PANELS)
    return _pages(sheet, setter, allowance)


def _wording(sheet: Sheet) -> str:
    return label(sheet.look, "panel {}") if sheet.kind == "screen" else label(sheet.look, "p. {}")


def _digits(sheet: Sheet) -> int:
    """How long a page number is first taken to be. A sheet of one page has none."""
    return 0 if sheet.pages == 1 else len(str(sheet.pages or 1))


def _pages(sheet: Sheet, setter: Setter, allowance: Allowance) -> list[LoosePage]:
    """References are set with room for their numbers, which are written in once the pages are known."""
    wording = _wording(sheet)
    digits = _digits(sheet)
    while True:
        marked = references.marked(sheet, wording, digits)
        planned = plan(marked, setter, allowance)
        count = sum(len(fitted.flow.pages) for fitted in planned)
        if len(str(count)) <= digits or not digits or marked == references.marked(sheet, wording, 0):
            return references.numbered(pages(marked, planned), count > 1)
        digits = len(str(count))
