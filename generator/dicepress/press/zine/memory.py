"""Giving back what WeasyPrint would hold on to while it writes a long zine."""

import gc
from functools import partial
from typing import Any

from dicepress.press import proof

THICK = 48


def economise(pages: list[Any]) -> None:
    # Any SVG keeps alive the tree of boxes from before layout, which is a third of the memory.
    images = (getattr(box, "replacement", None) for page in pages for box, _ in proof.walk(page))
    if context := next(filter(None, (getattr(image, "_context", None) for image in images)), None):
        context.target_collector = context.page_maker = None
    gc.collect()
    for page in pages:
        page.paint = partial(_paint_compactly, page)


def _paint_compactly(page: Any, stream: Any, scale: float) -> None:
    """A page's drawing is otherwise kept as an object for each of its operators."""
    from pydyf import _to_bytes

    del page.paint
    page.paint(stream, scale)
    stream.stream[:] = [b"\n".join(map(_to_bytes, stream.stream))]
