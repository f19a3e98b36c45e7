"""One part of a zine laid out, verified and written. This is the work that is shared between the cores."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dicepress.cache import Cache
from dicepress.paper import MM
from dicepress.press import verifier
from dicepress.press.pdf.form_fields import FormField, blanks_on, fields_on
from dicepress.press.pdf.parts import WrittenPart
from dicepress.press.weasy.boxes import Area, PageContent
from dicepress.press.weasy.rendering import Rendering
from dicepress.press.zine import cutting
from dicepress.press.zine.document import PartHtml
from dicepress.problems import Problem
from dicepress.views.zines import Zine

_UNPRINTABLE_EDGE = 7 * MM


class LaidOutPart(NamedTuple):
    """`edges` has, for each page, what must be looked at again once it is in its frame.

    `last_depth` is how far below the top margin the last page is filled.
    A stretch of a long chapter gives the place at which the next one `resumes`.
    """

    written: WrittenPart
    flaws: list[verifier.Flaw]
    edges: list[PageContent]
    fields: list[list[FormField]]
    warnings: list[Problem]
    last_depth: float
    resumes: int | None = None


def lay_out_part(zine: Zine, part: PartHtml, cache_folder: Path | None = None) -> LaidOutPart | str:
    """The part's pages, or "too short" for a stretch of a chapter in which there is nowhere to cut.

    That is not None, because the cache cannot keep None.
    """
    rendering = Rendering(part.html, zine.look, zine.where, part.css, has_margins=False)
    pages = rendering.read()
    picture_cache = Cache(cache_folder, "pictures") if zine.compact_pictures else None
    if not cutting.is_unfinished(part.html):
        return _finished(zine, rendering, part, pages, picture_cache, are_frames=False)
    found = cutting.last_clean_start(rendering.root, pages)
    if not found:
        return "too short"
    count, element = found
    rendering.keep_pages(slice(count))
    cutting.remove_from(element, rendering.root)
    finished = _finished(zine, rendering, part, pages[:count], picture_cache, are_frames=False)
    return finished._replace(resumes=int(element.attrib["data-cut"]))


def lay_out_frames(zine: Zine, part: PartHtml, kept: slice) -> LaidOutPart:
    rendering = Rendering(part.html, zine.look, zine.where, part.css)
    rendering.keep_pages(kept)
    return _finished(zine, rendering, part, rendering.read(), None, are_frames=True)


def _finished(
    zine: Zine,
    rendering: Rendering,
    part: PartHtml,
    pages: list[PageContent],
    picture_cache: Cache | None,
    are_frames: bool,
) -> LaidOutPart:
    blocks = {element: element.attrib["data-name"] for element in rendering.root.iterfind(".//*[@data-name]")}
    flaws = verifier.find_flaws(rendering, pages, blocks, part.page.floor, _UNPRINTABLE_EDGE)
    is_styled = zine.look.own_style is not None
    edges = [_edge(content, part, is_styled) for content in pages]
    fields = list(map(fields_on, pages))
    blanks = [[element for element, _, _ in blanks_on(page)] for page in pages]
    written = rendering.written(are_frames, blanks, picture_cache)
    filled = [*pages[-1].lines, *(paint.area for paint in pages[-1].paints)]
    last_depth = max((area.bottom for area in filled), default=0) - part.page.top
    return LaidOutPart(written, flaws, edges, fields, rendering.problems, last_depth)


def _edge(content: PageContent, part: PartHtml, is_styled: bool) -> PageContent:
    """The page without the text that is inside its margins and safe area, unless a book's own style could cover it."""
    page = part.page
    narrower, wider = sorted((page.inner, page.outer))
    # The text may still slide by the difference between the two margins.
    side = narrower if narrower >= page.safe else page.safe + wider - narrower
    inside = Area(side, max(page.top, page.safe), content.width - side, content.height - max(page.bottom, page.safe))
    runs = [
        run._replace(box=replace(run.box, element=None, parent=None))
        for run in content.runs
        if is_styled or not inside.holds(run.area)
    ]
    return content._replace(boxes=[], lines=[], runs=runs, paints=content.paints if is_styled else [])
