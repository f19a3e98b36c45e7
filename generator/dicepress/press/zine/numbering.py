"""True page numbers put in place of estimated ones on the laid-out pages.

WeasyPrint's own target-counter() lays pages out again, and can leave a number stale when that moves text.
"""

from collections.abc import Mapping
from typing import Any

from dicepress.press import proof


def page_numbers(pages: list[Any]) -> dict[str, int]:
    """The page of each anchor."""
    return {anchor: number for number, page in reversed(list(enumerate(pages, 1))) for anchor in page.anchors}


def correct(pages: list[Any], estimated: Mapping[str, int]) -> bool:
    """Figures are all one width, so this fails only where a number needs more of them than it was given."""
    numbers = page_numbers(pages)
    for box, _ in (found for page in pages for found in proof.walk(page)):
        if not hasattr(box, "pango_layout") or box.element is None or not (anchor := box.element.get("data-to")):
            continue
        given, true = str(estimated[anchor]), str(numbers.get(anchor, estimated[anchor]))
        if given == true:
            continue
        if box.text != given or len(true) > len(given):
            return False
        spare = box.width * (1 - len(true) / len(given))
        box.position_x, box.width = box.position_x + spare, box.width - spare
        box.text = box.pango_layout.text = box.element.text = true
    return True
