"""A zine's parts laid out, and their pages put in order with the blank pages and padding that they need."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from dicepress.press import verifier
from dicepress.press.limits import refuse_pages
from dicepress.press.pdf.parts import PartPage
from dicepress.press.tasks import Task, Tasks
from dicepress.press.zine.binder import Leaf
from dicepress.press.zine.chapters.body import LONGEST_TIGHTENED
from dicepress.press.zine.cutting import Cutter, Section
from dicepress.press.zine.document import PartHtml, ZineDocument
from dicepress.press.zine.imposition import MINI_PAGES
from dicepress.press.zine.part_layout import LaidOutPart, lay_out_part
from dicepress.press.zine.sides import on_their_sides
from dicepress.problems import fault

_PAGES_A_SHEET = 4
_ATTEMPTS = 6
# A last page that is filled to no more than this many ems, or about four lines, is worth another layout.
_FEW_LINES = 5.5


class Arrangement(NamedTuple):
    """A zine's pages in order, with None for a blank one. Each page of `padding` says if it is the quick reference."""

    parts: list[LaidOutPart]
    leaves: list[Leaf | None]
    padding: list[bool]

    def pages(self) -> list[PartPage | None]:
        return [self.parts[leaf.part].written.pages[leaf.page] if leaf else None for leaf in self.leaves]

    def anchors(self) -> dict[str, int]:
        """The page of each element that has an id, counted from 1."""
        numbered = reversed(list(enumerate(self.pages(), 1)))
        return {anchor: number for number, page in numbered if page for anchor in page.anchors}


def arrange(document: ZineDocument, tasks: Tasks) -> Arrangement:
    """A part is laid out again only if a page number in it was given room for too few digits."""
    widest = {anchor: _as_many_nines(number) for anchor, number in document.estimates.items()}
    for _ in range(_ATTEMPTS):
        arrangement = _arranged(document, widest, tasks)
        anchors = arrangement.anchors()
        slots = (slot for part in arrangement.parts for slot in part.written.slots)
        if all(len(str(anchors.get(slot.anchor, 0))) <= slot.digits for slot in slots):
            return arrangement
        widest = {anchor: max(_as_many_nines(anchors.get(anchor, 0)), number) for anchor, number in widest.items()}
    raise fault("the zine's page numbers do not settle", document.zine.where, "Add or remove a few words.", "fit")


def _as_many_nines(number: int) -> int:
    return int("9" * len(str(number)))


def _arranged(document: ZineDocument, widest: Mapping[str, int], tasks: Tasks) -> Arrangement:
    documents = [*document.parts(widest), *document.padding(widest)]
    verifier.refuse_missing_characters(document.zine, "".join(each.html.split("</style>", 1)[-1] for each in documents))
    *laid_out, (padding,), (quick,) = _laid_out(document, documents, tasks)
    for index, stretches in enumerate(laid_out):
        if len(stretches) == 1:
            laid_out[index] = [_without_stray_lines(document, index, stretches[0], widest, tasks)]
    parts = [stretch for stretches in laid_out for stretch in stretches]
    leaves = on_their_sides([part.written.pages for part in parts])
    refuse_pages(document.zine, len(leaves))
    fillers = _padding(document, Arrangement(parts, leaves, []))
    for is_quick in fillers:
        parts.append(quick if is_quick else padding)
        leaves[-1:-1] = [Leaf(len(parts) - 1, number) for number in range(len(parts[-1].written.pages))]
    return Arrangement(parts, leaves, fillers)


def _without_stray_lines(
    document: ZineDocument, index: int, part: LaidOutPart, widest: Mapping[str, int], tasks: Tasks
) -> LaidOutPart:
    """The part, or its chapter set tighter if that saves a last page of a few lines, which the estimate can miss."""
    count = len(part.written.pages)
    if not 1 < count <= LONGEST_TIGHTENED or part.last_depth > _FEW_LINES * document.page.size:
        return part
    for chapter, html in document.tighter(index, widest):
        ((tighter, *more),) = _laid_out(document, [html], tasks)
        if len(tighter.written.pages) < count and not more and not tighter.flaws:
            document.replace_chapter(index, chapter)
            return tighter
    return part


def _laid_out(document: ZineDocument, parts: list[PartHtml], tasks: Tasks) -> list[list[LaidOutPart]]:
    """Each part's stretches. Most parts have one. Those of one section can only be laid out in turn."""
    cutters = [Cutter(part.html, document.is_one_part) for part in parts]
    waiting = [(index, section) for index, cutter in enumerate(cutters) for section in cutter.sections()]
    done: list[dict[int, LaidOutPart]] = [{} for _ in parts]
    while waiting:
        stretches = [parts[index]._replace(html=cutters[index].stretch(section)) for index, section in waiting]
        zine, lay_out = document.bare, partial(lay_out_part, document.bare, cache_folder=document.cache_folder)
        work = [
            Task((stretch, zine.where, zine.compact_pictures), partial(lay_out, stretch), len(stretch.html))
            for stretch in stretches
        ]
        tried, waiting = waiting, []
        for (index, section), result in zip(tried, tasks.results(work), strict=True):
            if isinstance(result, str):
                waiting.append((index, section._replace(times=2 * section.times)))
                continue
            done[index][section.start] = result
            if result.resumes is not None:
                waiting.append((index, Section(result.resumes, section.stop)))
    return [[found[start] for start in sorted(found)] for found in done]


def _padding(document: ZineDocument, unpadded: Arrangement) -> list[bool]:
    """For each page that goes just inside the back cover, whether it is the quick reference."""
    zine, filled, anchors = document.zine, len(unpadded.leaves), unpadded.anchors()
    first = [False] if zine.padding_needed else []
    needed = filled + len(first)
    # An odd page faces the page before it, which may show the same blocks.
    faces_its_blocks = needed % 2 == 1 and {anchors.get(name) for name in document.quick_reference} == {needed - 1}
    if document.quick_reference and not faces_its_blocks:
        first.append(True)
        # A zine of one folded sheet does not take a second sheet for its quick reference, and nor does a mini-zine.
        if needed > _PAGES_A_SHEET and not zine.mini:
            needed += 1
    total = max(MINI_PAGES, needed) if zine.mini else needed + -needed % _PAGES_A_SHEET
    return (first + [False] * total)[: total - filled]
