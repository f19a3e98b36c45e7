"""A few pages of notes go without the pages that help a reader find their way in a long book."""

from dataclasses import replace

from dicepress.views.zines import Zine

_LEAST_INDEXED_PAGES = 12
# With the covers, two or six pages fill whole sheets, so the contents would cost another. One page needs none.
_PAGES_WITHOUT_CONTENTS = (1, 2, 6)


def for_length(zine: Zine, pages: int) -> Zine:
    """The zine for chapters of so many pages. What its sheet asks for is kept."""
    if not zine.is_from_notes or pages >= _LEAST_INDEXED_PAGES:
        return zine
    contents = False if zine.contents is None and pages in _PAGES_WITHOUT_CONTENTS else zine.contents
    return replace(zine, contents=contents, index=bool(zine.index), quick_reference=())
