"""All of a zine's chapters, each set a little tighter where that saves it a nearly empty page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from dicepress.cache import Cache
from dicepress.press.figures.drawing import drawer
from dicepress.press.fonts import fonts_of
from dicepress.press.limits import refuse_pages
from dicepress.press.references import Links
from dicepress.press.setting.strips import Setter
from dicepress.press.tasks import Task, Tasks
from dicepress.press.zine.chapters.block_fitting import BlockFitter
from dicepress.press.zine.chapters.flow import ChapterFlow
from dicepress.press.zine.chapters.framed_setter import FramedSetter
from dicepress.press.zine.chapters.height_estimate import HeightEstimate
from dicepress.press.zine.chapters.placing import ContentsEntry, Placer
from dicepress.press.zine.page import ZinePage
from dicepress.views.blocks import Block, Picture
from dicepress.views.zines import Chapter, Zine, walk


class Density(NamedTuple):
    """Ems from line to line, how many points smaller than the text the blocks are, and unsized pictures' scale."""

    leading: float
    smaller: float
    picture_scale: float = 1


_DENSITIES = (Density(1.34, 0.5), Density(1.28, 1), Density(1.24, 1.5))
_WITH_SMALLER_PICTURES = Density(1.28, 1, 0.75)
LONGEST_TIGHTENED = 12
_SAFETY = 3.0
_UNNAMED = re.compile(r'="(table:\d+)"')
_FIRST_TAG = re.compile(r"<[a-zA-Z][\w-]*")


class SetChapter(NamedTuple):
    """A chapter's HTML, with estimates of its length, of its last page's room and of each anchor's page within it.

    `followed` has what each of its references led to, and `tighter` the densities that are left to try.
    """

    html: Markup
    page: ZinePage
    entries: list[ContentsEntry]
    places: dict[str, int]
    length: int
    room: float
    followed: dict[str, str | None]
    tighter: tuple[Density, ...]


def setter_for(zine: Zine, cache: Path | None) -> Setter:
    return FramedSetter(drawer(Cache(cache, fonts_of(zine.look))))


class ZineBody:
    """A zine's `chapters`. One is set again only if it has changed, or one of its references leads somewhere else."""

    def __init__(self, zine: Zine, page: ZinePage, links: Links, tasks: Tasks, cache: Path | None) -> None:
        self._views, self._links, self._tasks = zine.chapters, links, tasks
        self._about = zine.book_title, zine.drop_caps, zine.is_from_notes, page
        self._set = partial(_set_chapter, replace(zine, chapters=()), page, links, cache)
        self._repeated, shown = list[list[str]](), set[str]()
        for chapter in zine.chapters:
            names = {item.name for item in walk(chapter.items) if isinstance(item, Block) and item.name}
            self._repeated.append(sorted(names & shown))
            shown |= names
        self.chapters = tasks.results([self._task(index, _densities(view)) for index, view in enumerate(self._views)])
        refuse_pages(zine, sum(chapter.length for chapter in self.chapters))

    def tighter(self, index: int) -> Iterator[SetChapter]:
        """A chapter at each density that is tighter than the one that it has."""
        for density in self.chapters[index].tighter:
            yield self._tasks.result(self._task(index, (density,)))

    def _task(self, index: int, densities: tuple[Density, ...]) -> Task[SetChapter]:
        chapter, repeated = self._views[index], self._repeated[index]
        return Task(
            (chapter, repeated, densities, self._about),
            partial(self._set, chapter, set(repeated), densities),
            len(chapter.items),
            lambda kept: self._links.leads_as_before(kept.followed),
        )


def _densities(chapter: Chapter) -> tuple[Density, ...]:
    has_pictures = any(isinstance(item, Picture) for item in walk(chapter.items))
    return (*_DENSITIES, _WITH_SMALLER_PICTURES) if has_pictures else _DENSITIES


def _set_chapter(
    zine: Zine,
    page: ZinePage,
    links: Links,
    cache: Path | None,
    chapter: Chapter,
    repeated: set[str],
    densities: tuple[Density, ...],
) -> SetChapter:
    """The chapter at the first density, or at a later one that is estimated to save a page.

    `repeated` names those of its blocks that an earlier chapter shows too.
    """
    setter = setter_for(zine, cache)
    links.followed.clear()

    def attempt(leading: float, smaller: float, picture_scale: float) -> tuple[Markup, Placer]:
        fitter = BlockFitter(setter, zine.look, max(page.size - smaller, page.floor), page.floor)
        placer = Placer(zine.look, page, links, fitter, HeightEstimate(page.text_height - _SAFETY), repeated)
        placer.picture_scale, placer.is_for_notes = picture_scale, zine.is_from_notes
        drop_cap = zine.drop_caps and page.title_scale == 1
        return ChapterFlow(placer, leading).chapter(chapter, chapter.title or zine.book_title, drop_cap), placer

    (html, placer), unused = attempt(*densities[0]), densities[1:]
    for place, density in enumerate(densities[1:], 1):
        if placer.estimate.pages <= 1 or placer.estimate.pages > LONGEST_TIGHTENED:
            break
        tighter = attempt(*density)
        if tighter[1].estimate.pages < placer.estimate.pages:
            (html, placer), unused = tighter, densities[place + 1 :]
            break
        # The tighter settings are only for getting rid of a page that is mostly empty.
        if placer.estimate.last_page_share > 1 / 2:
            break
    placer.locate_anchors()
    if chapter.side != "any":
        html = Markup(_FIRST_TAG.sub(rf'\g<0> data-side="{chapter.side}"', str(html), count=1))

    def own(anchor: str) -> str:
        """A table with no name is known by a number, which counts only within its chapter."""
        return f"{anchor}:{chapter.anchor}" if _UNNAMED.fullmatch(f'="{anchor}"') else anchor

    html = Markup(_UNNAMED.sub(lambda name: f'="{escape(own(name[1]))}"', str(html)))
    entries = [entry._replace(anchor=own(entry.anchor)) for entry in placer.entries]
    pages = {chapter.anchor: 1} | placer.pages
    places = {own(anchor): number for anchor, number in pages.items()}
    room = placer.estimate.room(2 * page.size) if placer.estimate.is_sure and placer.page.columns == 1 else 0
    return SetChapter(html, page, entries, places, placer.estimate.pages, room, dict(links.followed), unused)
