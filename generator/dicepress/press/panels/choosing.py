"""Which of a screen's blocks go on it, when it has a shortlist and too few panels for them all."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from dicepress.press.panels.fitting import Fitter
from dicepress.press.panels.sections import sections
from dicepress.press.printing import Allowance
from dicepress.press.setting.strips import Setter
from dicepress.problems import DicepressError, Problem
from dicepress.views.blocks import Block, under_parent
from dicepress.views.inline import plain
from dicepress.views.sheets import Panel, Sheet

USUAL_PANELS = 4
_CROWDED_SIZE = 9.5
# One block takes no more than this many panels while others are waiting.
_MOST_FOR_ONE = 0.67
_MOST_TRIED_FOR_GAPS = 120
_MOST_NAMED = 6
_SHORT_TITLE = 2
_FEW_BLOCKS = 5
_WELL_FILLED = 0.8


class Excerpt:
    """Some of a sheet's blocks. Each is always the same object, since a Fitter keeps its measures by identity."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = {block.name: (place, block, under_parent(block)) for place, block in enumerate(blocks)}

    def blocks(self, names: Iterable[str]) -> tuple[Block, ...]:
        """In the sheet's order. A title takes its parent's if another is the same, or if it is short and alone."""
        entries = sorted(self._blocks[name] for name in set(names))
        shared = _shared_titles(block for _, block, _ in entries)
        chosen, said = [], set[str]()
        for _, block, standing_alone in entries:
            words, parent = plain(block.title).casefold().split(), plain(block.parent)
            is_short = len(words) <= _SHORT_TITLE and set(words).isdisjoint(parent.casefold().split())
            if plain(block.title).casefold() in shared or (is_short and parent not in said):
                chosen.append(standing_alone)
                said.add(parent)
            else:
                chosen.append(block)
            said = {plain(block.title), *(said & {parent})}
        return tuple(chosen)


def _shared_titles(blocks: Iterable[Block]) -> set[str]:
    counts = Counter(plain(block.title).casefold() for block in blocks)
    return {title for title, count in counts.items() if count > 1}


def told_apart(sheet: Sheet) -> Sheet:
    """The sheet, in which blocks that share a title, such as "Effects", add the heading that they come under."""
    (panel,) = sheet.panels
    shared = _shared_titles(panel.blocks)
    blocks = (under_parent(block) if plain(block.title).casefold() in shared else block for block in panel.blocks)
    return replace(sheet, panels=(replace(panel, blocks=tuple(blocks)),))


def for_play(sheet: Sheet) -> Sheet:
    """The sheet without what is not for use in play, unless it has little else or a number of panels to fill."""
    assert sheet.shortlist
    (panel,), unwanted = sheet.panels, set(sheet.shortlist.unwanted)
    blocks = tuple(block for block in panel.blocks if block.name not in unwanted)
    if sheet.pages or not unwanted or len(blocks) < _FEW_BLOCKS:
        return sheet
    return replace(sheet, panels=(replace(panel, blocks=blocks),))


def best_blocks(sheet: Sheet, setter: Setter, allowance: Allowance) -> list[str]:
    """The names of as many of the best blocks as fill the panels, best first. Only those near the top are measured."""
    assert sheet.shortlist
    pages, blocks = sheet.pages or USUAL_PANELS, sheet.panels[0].blocks
    flowing = {block.name: block for block in blocks if block.span != "page"}
    (section,) = sections(replace(sheet, panels=(Panel(()),)))
    fitter, size = Fitter(sheet, section, setter, allowance), sheet.size or _CROWDED_SIZE
    excerpt = Excerpt(blocks)

    def fit(names: Sequence[str]) -> bool:
        fitter.section = section._replace(blocks=excerpt.blocks(names))
        return fitter.within(pages, size) is not None

    def share(name: str) -> float:
        return fitter.share_of_page(flowing[name], size)

    def filled(start: list[str], names: Sequence[str]) -> list[str]:
        """The start, as many of the first names as fit with it, and then any that fit the gaps."""
        waiting = iter(names)
        best, large, used = [], [], sum(map(share, start))
        for name in waiting:
            if share(name) > _MOST_FOR_ONE:
                large.append(name)
            else:
                best.append(name)
                used += share(name)
            if used > pages or len(large) > _MOST_TRIED_FOR_GAPS:
                break
        count = bisect_left(range(1, len(best) + 1), True, key=lambda count: not fit([*start, *best[:count]]))
        kept = [*start, *best[:count]]
        used = sum(map(share, kept))
        for name in [*best[count:], *islice(waiting, _MOST_TRIED_FOR_GAPS), *large]:
            if used + share(name) <= pages and fit([*kept, name]):
                kept.append(name)
                used += share(name)
        return kept

    names = [name for name in sheet.shortlist.names if name in flowing]
    spare = {*sheet.shortlist.fillers, *sheet.shortlist.unwanted}
    kept = filled([], [name for name in names if name not in spare])
    if sum(map(share, kept)) > pages * _WELL_FILLED:
        return kept
    # A screen gets no more panels for the sake of what is spare.
    if not sheet.pages and fit(kept):
        needed = fitter.count(fitter.aim)
        if needed <= pages:
            pages, size = needed, fitter.aim
    return filled(kept, [name for name in names if name in spare])


def may_all_fit(sheet: Sheet, setter: Setter, allowance: Allowance) -> bool:
    """Whether the blocks take no more than the panels' area at the smallest size. It stops measuring once they do."""
    (section,) = sections(replace(sheet, panels=(Panel(()),)))
    fitter, room = Fitter(sheet, section, setter, allowance), float(sheet.pages or USUAL_PANELS)
    with suppress(DicepressError):
        for block in sheet.panels[0].blocks:
            room -= 1 if block.span == "page" else fitter.share_of_page(block, fitter.floor)
            if room < 0:
                return False
    return True


def needed_pages(sheet: Sheet, setter: Setter, allowance: Allowance) -> int:
    return sum(Fitter(sheet, section, setter, allowance).needed_pages() for section in sections(sheet))


def showing(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """The sheet with only these blocks and those that are pinned, in its own order."""
    (panel,) = sheet.panels
    blocks = Excerpt(panel.blocks).blocks([*names, *(name for name, _ in sheet.pins)])
    return replace(sheet, panels=(replace(panel, blocks=blocks),))


def left_out(sheet: Sheet, shown: Sequence[Block], pages: int) -> list[Problem]:
    """A warning that names the blocks for which there was no room, best first. Its values are all their titles."""
    assert sheet.shortlist
    titles = {block.name: plain(block.title) for block in told_apart(sheet).panels[0].blocks}
    kept = {block.name for block in shown}
    left = tuple(titles[name] for name in sheet.shortlist.names if name not in kept)
    if not left:
        return []
    more = f", and {len(left) - _MOST_NAMED} more" if len(left) > _MOST_NAMED else ""
    room = "1 panel holds" if pages == 1 else f"{pages} panels hold"
    message = f'{room} {len(kept)} of the {len(titles)} tables and rules for sheet "{sheet.name}"'
    start = f"Left for the zine: {'; '.join(left[:_MOST_NAMED])}{more}.\nFor more room,"
    own = 'put or embed what you want in a note called "Screen"' if sheet.is_from_notes else "give the sheet a `show`"
    mend = f"{start} raise --panels. To choose for yourself, {own}."
    app_mend = f"{start} choose more panels under Print. To choose for yourself, {own}."
    return [Problem(message, sheet.where, mend, "warning", "overflow", left, app_mend=app_mend)]
