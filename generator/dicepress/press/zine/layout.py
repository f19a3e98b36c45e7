"""A zine laid out a part at a time, bound, and written as each of its files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dicepress.gc_pause import gc_paused
from dicepress.press import verifier
from dicepress.press.layouts import LayoutContext, Printed
from dicepress.press.limits import refuse_bulk
from dicepress.press.pdf.draft import stamped
from dicepress.press.tasks import Task, Tasks
from dicepress.press.weasy.boxes import PageContent
from dicepress.press.weasy.rendering import written_fonts
from dicepress.press.zine import editions
from dicepress.press.zine.arranging import Arrangement
from dicepress.press.zine.binder import Binder, Leaf, fonts_in
from dicepress.press.zine.document import ZineDocument
from dicepress.press.zine.facing import with_maps_facing
from dicepress.press.zine.frames import frames_for, in_frame, with_margins_underneath
from dicepress.press.zine.imposition import MINI_PAGES
from dicepress.press.zine.page import ZinePage, page_of
from dicepress.press.zine.part_layout import LaidOutPart
from dicepress.press.zine.shops.order import gutter_for, refuse_trim, with_room_for_barcode
from dicepress.press.zine.shops.preflight import preflight, warnings_of
from dicepress.problems import DicepressError, Problem, fault
from dicepress.views.sheets import Sheet
from dicepress.views.zines import Zine

_SIZE_STEP = 0.5
Leaves = Sequence[tuple[Leaf | None, Leaf]]


def lay_out(sheet: Sheet, context: LayoutContext) -> list[Printed]:
    """The file for reading, then the booklet, then the print shop's."""
    assert isinstance(sheet, Zine)
    page = page_of(sheet)
    refuse_bulk(sheet)
    refuse_trim(sheet, page)
    with gc_paused():
        try:
            reading, edges = _for_reading(sheet, page, context)
        except DicepressError as error:
            roomier, warning = with_room_for_barcode(sheet, error)
            reading, *others = lay_out(roomier, context)
            return [replace(reading, problems=(warning, *reading.problems)), *others]
        if (gutter := gutter_for(sheet, page, reading.pages)) > page.inner:
            return lay_out(replace(sheet, files=replace(sheet.files, gutter=gutter)), context)
        if sheet.is_draft:
            reading = replace(reading, pdf=stamped(reading.pdf, sheet.look, has_narrow_margins=sheet.mini))
        findings = preflight(sheet, page, edges)
        if not context.for_print:
            problems = (*reading.problems, *warnings_of(sheet, findings))
            return [reading if sheet.mini else replace(reading, problems=problems)]
        return [reading, *editions.for_printing(sheet, page, reading.pdf, findings)]


def _for_reading(zine: Zine, page: ZinePage, context: LayoutContext) -> tuple[Printed, list[PageContent]]:
    """The file, and what a print shop might query on each of its pages."""
    tasks = Tasks(context, zine.look)
    context.progress("laying out")
    document, arrangement = _fitted(zine, page, tasks, context)
    context.progress(f"writing {len(arrangement.leaves)} pages")
    frames = frames_for(document, arrangement.pages(), tasks)
    parts, anchors = [*arrangement.parts, *frames], arrangement.anchors()
    numbered = enumerate(frames, len(arrangement.parts))
    framing = [Leaf(index, number) for index, part in numbered for number in range(len(part.written.pages))]
    leaves = list(zip(arrangement.leaves, framing, strict=True))
    framed = [in_frame(parts, text, frame, number) for number, (text, frame) in enumerate(leaves, 1)]
    flawed = _flaws_found(zine, parts, leaves, anchors, [flaw for each in framed for flaw in each.flaws])
    written = [part.written for part in parts]
    for (_, frame), each in zip(leaves, framed, strict=True):
        if each.could_hide_text:
            written[frame.part] = with_margins_underneath(written[frame.part], frame.page)
    used = fonts_in(written)
    fonts, warnings = tasks.result(Task((used, zine.where), partial(written_fonts, used, zine.where)))
    edges, fields = [each.edge for each in framed], [each.fields for each in framed]
    pdf = Binder(written, leaves, document.estimates | anchors).bind(fonts, fields, zine.look.right_to_left)
    html = document.html(arrangement.padding, document.estimates | anchors) if context.for_print else ""
    problems = dict.fromkeys([*(warning for part in parts for warning in part.warnings), *warnings, *flawed])
    return Printed(pdf, len(leaves), html, problems=tuple(problems)), edges


def _fitted(zine: Zine, page: ZinePage, tasks: Tasks, context: LayoutContext) -> tuple[ZineDocument, Arrangement]:
    """The zine laid out. A mini-zine's type shrinks until it has eight pages."""
    document, arrangement = with_maps_facing(zine, page, tasks, context.cache)
    filled = len(arrangement.leaves)
    if not zine.mini or filled <= MINI_PAGES:
        return document, arrangement
    if page.size - _SIZE_STEP < page.floor or zine.size or filled > 2 * MINI_PAGES:
        message = f"a mini-zine has {MINI_PAGES} pages, and this one needs {filled} in {page.size:g} pt type"
        raise fault(message, zine.where, "Show fewer blocks or chapters, or take away mini.", "fit")
    return _fitted(zine, page._replace(size=page.size - _SIZE_STEP), tasks, context)


def _flaws_found(
    zine: Zine, parts: list[LaidOutPart], leaves: Leaves, anchors: dict[str, int], others: list[verifier.Flaw]
) -> list[Problem]:
    """Each flaw with its page in the bound zine, and any link that leads nowhere. They are raised, except for notes."""
    numbers = {leaf: number for number, pair in enumerate(leaves, 1) for leaf in pair}
    flaws = [
        flaw._replace(page=numbers[Leaf(index, flaw.page - 1)]) if flaw.page else flaw
        for index, part in enumerate(parts)
        for flaw in part.flaws
    ]
    in_order = sorted(dict.fromkeys(flaws + others), key=lambda flaw: flaw.page or len(leaves) + 1)
    warnings = verifier.warnings_or_refusal(zine, in_order)
    for target in (target for part in parts for target in part.written.targets if target not in anchors):
        mend = "Give an element that id in the book's templates, or take the link away."
        message = f'a link leads to "#{target}", which is on no page'
        if not zine.look.is_lenient:
            raise fault(message, zine.where, mend, "layout")
        warnings.append(Problem(message, zine.where, "Its page number may be wrong.", "warning", "layout"))
    return warnings
