"""Keeping down what WeasyPrint holds while it lays out and writes a long zine."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from dicepress.press import proof

THICK = 48
_STYLE_ATTRIBUTE = (1, 0, 0)


@contextmanager
def shared_styles() -> Iterator[None]:
    """WeasyPrint gives like elements one style, but takes style attributes as alike only if they are one object."""
    import_module("dicepress.press.engine")
    css: Any = import_module("weasyprint.css")
    original = css.find_style_attributes

    def find(*arguments: Any) -> Iterator[tuple[Any, ...]]:
        seen: dict[str, Any] = {}
        for specificity, element, declarations, base_url in original(*arguments):
            if specificity == _STYLE_ATTRIBUTE and "id" not in element.attrib:
                declarations = seen.setdefault(element.get("style"), declarations)
            yield specificity, element, declarations, base_url

    css.find_style_attributes = find
    try:
        yield
    finally:
        css.find_style_attributes = original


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
