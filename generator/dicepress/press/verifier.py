"""Reading any layout's pages back, to confirm that no text is lost, misplaced, hidden or too small."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from html import unescape
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from dicepress.press.fonts import characters_in_no_font, missing_characters
from dicepress.press.setting.measures import NOTE_FLOOR
from dicepress.press.weasy.boxes import Area, LaidOutBox, PageContent, Paint, TextRun
from dicepress.press.weasy.rendering import Rendering
from dicepress.problems import DicepressError, Problem
from dicepress.views.blocks import Block
from dicepress.views.references import texts_in
from dicepress.views.sheets import Sheet
from dicepress.views.zines import Zine, items_of

FlawKind = Literal["tall", "wide", "overprinted", "hidden", "lost", "small"]
_MOST_PROBLEMS = 10
_FIGURE_FLOOR, _COLUMN_OVERRUN, _TILE = 5.0, 3.0, 48.0
_SMALL_PRINT = ("th", "note", "die", "count", "continued", "field")
_FRAMES = frozenset({"td", "th", "section", "header", "footer"})
_UNPRINTED = frozenset({"head", "style", "script", "template", "{http://www.w3.org/2000/svg}svg", "svg"})


class Flaw(NamedTuple):
    """A fault of a laid-out page. `page` counts from 1, and is 0 for lost text. `block` is a name, or empty.

    `excess` is the ratio of a tall column to its room.
    """

    kind: FlawKind
    page: int
    block: str
    words: str
    complaint: str
    excess: float = 0


def find_flaws(
    rendering: Rendering, pages: list[PageContent], blocks: Mapping[Element, str], floor: float, margin: float
) -> list[Flaw]:
    """The first flaw of each kind for each block on each page.

    `blocks` names the elements that are blocks. Body text is no smaller than `floor`, and no text is in the `margin`.
    """

    def block_of(box: LaidOutBox) -> str:
        elements = (outer.element for outer in box.outwards() if outer.element is not None)
        return next((blocks[element] for element in elements if element in blocks), "")

    found: dict[tuple[str, int, str], Flaw] = {}

    def note(kind: FlawKind, page: int, box: LaidOutBox, words: str, complaint: str, excess: float = 0) -> None:
        block = block_of(box)
        found.setdefault((kind, page, block), Flaw(kind, page, block, words, complaint, excess))

    painted_over: dict[int, list[TextRun]] = defaultdict(list)
    for number, page in enumerate(pages, 1):
        for box, excess in _tall_columns(page):
            note("tall", number, box, "", "runs past the foot of its column", excess)
        for run in _strays(page, margin):
            note("wide", number, run.box, run.text, "runs out of its place")
        for mark, run in _overlaps(page):
            if isinstance(mark, Paint):
                painted_over[number].append(run)
            elif not mark.box.is_transformed and not run.box.is_transformed:
                note("overprinted", number, mark.box, mark.text, f'lies on "{run.text.strip()[:40]}"')
        for run, least in _small_type(page, floor):
            note("small", number, run.box, run.text, f"is set at {run.size:.1f} pt, under the floor of {least:g} pt")
    # What is painted over text may be transparent there, and only drawing the page can tell.
    if painted_over:
        for number, letters in zip(painted_over, rendering.invisible_letters(painted_over), strict=True):
            for run in painted_over[number]:
                if any(map(run.area.meets, letters)):
                    note("hidden", number, run.box, run.text, "is hidden under a picture or a filled box")
    runs = [run for page in pages for run in page.runs if not run.is_generated]
    if words := _lost_words([rendering.root], runs):
        sources, printed = defaultdict[str, list[Element]](list), defaultdict[str, list[TextRun]](list)
        for element, name in blocks.items():
            sources[name].append(element)
        for run in runs:
            printed[block_of(run.box)].append(run)
        losses = ((name, lost) for name in sources if name and (lost := _lost_words(sources[name], printed[name])))
        return [*found.values(), Flaw("lost", 0, *next(losses, ("", words)), "is missing")]
    return list(found.values())


def refuse_flaws(sheet: Sheet, flaws: list[Flaw]) -> None:
    """Raise an error for each flaw, at its block's place in the book."""
    if flaws:
        raise DicepressError(*_problems_of(sheet, flaws))


def warnings_or_refusal(sheet: Sheet, flaws: list[Flaw]) -> list[Problem]:
    """Notes print despite their flaws, each of which is a warning. For a book they are raised as errors."""
    if not sheet.look.is_lenient:
        refuse_flaws(sheet, flaws)
    mend = "Look at that page before you print. Shorten what is too long, or split it."
    return [problem._replace(severity="warning", mend=mend) for problem in _problems_of(sheet, flaws)]


def _problems_of(sheet: Sheet, flaws: list[Flaw]) -> list[Problem]:
    places = {item.name: item.where for item in items_of(sheet) if isinstance(item, Block) and item.name}
    mend = "Shorten it, make it `wide`, or use larger paper."
    if sheet.look.own_style:
        mend = "Mend the book's CSS or template."
    problems = []
    for flaw in flaws[:_MOST_PROBLEMS]:
        names = [f'"{name}"' for name in (flaw.words.strip()[:60], flaw.block) if name]
        place = f"on page {flaw.page} of" if flaw.page else "in"
        message = f'{place} sheet "{sheet.name}", {" in ".join(names) or "the text"} {flaw.complaint}'
        where = places.get(flaw.block) or sheet.where
        problems.append(Problem(message, where, mend, kind="fit" if isinstance(sheet, Zine) else "overflow"))
    return problems


def refuse_missing_characters(sheet: Sheet, html: str) -> None:
    """Raise an error for the characters of the HTML that no font has, each where the book first uses it."""
    lacking = characters_in_no_font(unescape(html), sheet.look)
    if not lacking:
        return
    problems = []
    for item in items_of(sheet):
        if used := lacking.intersection(unescape("".join(texts_in(item)))):
            context = f', in "{item.name}"' if isinstance(item, Block) and item.name else ""
            problems.append(missing_characters(used, getattr(item, "where", None) or sheet.where, context))
            lacking -= used
    if lacking:
        problems.append(missing_characters(lacking, sheet.where, ", in a title or credit"))
    raise DicepressError(*problems[: 2 * _MOST_PROBLEMS])


def text_outside(page: PageContent, margin: float) -> list[TextRun]:
    """The upright text that comes nearer than this to an edge of the page."""
    inside = Area(margin, margin, page.width - margin, page.height - margin)
    return [run for run in page.runs if not inside.holds(run.area) and not run.box.is_transformed]


def _tall_columns(page: PageContent) -> Iterator[tuple[LaidOutBox, float]]:
    """Each box that ends below its column, with how many times too tall that makes the column."""
    for box in reversed(page.boxes):
        column = box.parent
        if column and box.in_flow and box.area.bottom > column.area.bottom + _COLUMN_OVERRUN and column.is_a("column"):
            yield box, (box.area.bottom - column.area.top) / max(column.area.bottom - column.area.top, 1)


def _strays(page: PageContent, margin: float) -> Iterator[TextRun]:
    """Text in the page's margin, or outside its cell, its block or anything that clips it."""
    yield from text_outside(page, margin)
    for run in page.runs:
        frames = (box.area for box in run.box.outwards() if box.clips or box.tag in _FRAMES)
        if not run.box.is_transformed and not all(frame.holds(run.area) for frame in frames):
            yield run


def _overlaps(page: PageContent) -> Iterator[tuple[TextRun | Paint, TextRun]]:
    """Each text, picture or box that is painted over text, with the text that is under it."""
    tiles: dict[tuple[int, int], list[TextRun]] = defaultdict(list)
    marks: list[TextRun | Paint] = [*page.runs, *page.paints]
    for mark in sorted(marks, key=lambda mark: mark.order):
        left, top, right, bottom = (int(min(max(edge, -_TILE), 2400) // _TILE) for edge in mark.area)
        near = [tiles[x, y] for x in range(left, right + 1) for y in range(top, bottom + 1)]
        yield from ((mark, run) for tile in near for run in tile if mark.area.meets(run.area))
        if isinstance(mark, TextRun):
            for tile in near:
                tile.append(mark)


def _small_type(page: PageContent, floor: float) -> Iterator[tuple[TextRun, float]]:
    """Text that is too small, with the least size allowed for it."""
    for run in page.runs:
        if run.size < max(floor, NOTE_FLOOR) - 0.01 and run.size < (least := _floor_of(run.box, floor)) - 0.01:
            yield run, least


def _floor_of(box: LaidOutBox, body_floor: float) -> float:
    if box.is_within("drawing", "sup", "sub", "span::footnote-call"):
        return _FIGURE_FLOOR
    is_body = box.is_within("column", "td") or (box.is_within("chapter") and box.is_within("p"))
    return body_floor if is_body and not box.is_within(*_SMALL_PRINT) else NOTE_FLOOR


def _lost_words(elements: list[Element], runs: Iterable[TextRun]) -> str:
    """The first words of the elements' HTML whose letters are not all among the runs, or nothing."""
    printed = _letters("".join(run.text for run in runs))
    texts = [text for element in elements for text in _texts(element)]
    if _letters("".join(texts)) - printed:
        for text in texts:
            if _letters(text) - printed:
                return " ".join(text.split()[:6])
            printed -= _letters(text)
    return ""


def _letters(text: str) -> Counter[str]:
    return Counter("".join(text.upper().split()).replace("\xad", "").replace("\u200b", "").replace("\u2060", ""))


def _texts(element: Element) -> Iterator[str]:
    if isinstance(element.tag, str) and element.tag not in _UNPRINTED:
        yield element.text or ""
        for child in element:
            yield from _texts(child)
            yield child.tail or ""
