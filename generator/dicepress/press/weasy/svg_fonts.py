"""The fonts that the text in an author's SVG asks for. One that the book lacks is replaced, which may move a label."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from xml.etree import ElementTree

from dicepress.problems import Location, Problem

_GENERIC = {"serif", "sans-serif", "sans", "monospace", "cursive", "fantasy", "system-ui", "inherit"}
_IN_STYLE = re.compile(r"font-family\s*:([^;}]*)")


def replaced_fonts(path: Path, svg: bytes, known: Collection[str]) -> Iterator[Problem]:
    """A warning, if the picture has text and names fonts that are not `known`, with nothing to fall back on."""
    if b"font-family" not in svg:
        return
    elements = list(ElementTree.fromstring(svg).iter())
    if not any(element.tag.rpartition("}")[2] == "text" for element in elements):
        return
    styles = ";".join(each.text or "" if each.tag.endswith("style") else each.get("style", "") for each in elements)
    available, missing = _GENERIC | {name.casefold() for name in known}, set[str]()
    for asked in (*(element.get("font-family", "") for element in elements), *_IN_STYLE.findall(styles)):
        names = [name.strip(" \t\n\"'") for name in asked.split(",")]
        if names[0] and available.isdisjoint(name.casefold() for name in names):
            missing.add(names[0][:60])
    if missing:
        fonts = " and ".join(f'"{name}"' for name in sorted(missing)[:3])
        message = f"the text in this picture asks for {fonts}, and prints in the book's font instead"
        mend = "If that spoils it, turn its text to paths in your drawing program, or save it as a PNG."
        yield Problem(message, Location(str(path)), mend, "warning", "glyph")
