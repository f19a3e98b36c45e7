"""Keeping down what WeasyPrint holds while it lays out and writes a long zine."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from dicepress.press import proof

THICK = 48
_STYLE_ATTRIBUTE = (1, 0, 0)


@contextmanager
def _wrapped(module: str, name: str, wrapper: Callable[..., Any]) -> Iterator[None]:
    """One of WeasyPrint's functions is called through a wrapper, which is given the function first."""
    import_module("dicepress.press.engine")
    owner = import_module(module)
    original = getattr(owner, name)
    setattr(owner, name, partial(wrapper, original))
    try:
        yield
    finally:
        setattr(owner, name, original)


def shared_styles() -> AbstractContextManager[None]:
    """WeasyPrint gives like elements one style, but takes style attributes as alike only if they are one object."""

    def find(original: Callable[..., Any], *arguments: Any) -> Iterator[tuple[Any, ...]]:
        seen: dict[str, Any] = {}
        for specificity, element, declarations, base_url in original(*arguments):
            if specificity == _STYLE_ATTRIBUTE and "id" not in element.attrib:
                declarations = seen.setdefault(element.get("style"), declarations)
            yield specificity, element, declarations, base_url

    return _wrapped("weasyprint.css", "find_style_attributes", find)


class _Spent(list[Any]):
    def __iter__(self) -> Iterator[Any]:
        for page in super().__iter__():
            yield page
            page._page_box = None


def thrifty_tags() -> AbstractContextManager[None]:
    """Tagging is the last use of a page's boxes, so the next page's tags can have their memory."""

    def tag(original: Callable[..., Any], pdf: Any, document: Any, *rest: Any) -> None:
        document.pages = _Spent(document.pages)
        original(pdf, document, *rest)

    return _wrapped("weasyprint.pdf", "add_tags", tag)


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
