"""How large a Word file shows each picture, and what it crops off. mammoth passes on only a picture's description."""

import io
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

_DRAWING = "{{http://schemas.openxmlformats.org/drawingml/2006/{}}}{}"
_EMBED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"
_SCREEN_DOTS = 96
_UNITS_A_POINT = 12_700
_WHOLE = 100_000
_LARGEST_ICON = 24
# In points. A wider picture filled most of its page, and is left to fill a column.
_WIDEST_SIZED = 320
_MOST_PIXELS = 40_000_000
_MARK = "dicepress-shown"


class ShownPicture(NamedTuple):
    """Lengths are in points, and 0 if unknown. The edges are the shares of the picture that are cut off."""

    width: float = 0
    height: float = 0
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def as_description(self) -> str:
        return " ".join([_MARK, *map(str, self)])

    @classmethod
    def from_description(cls, description: str) -> "ShownPicture":
        mark, *numbers = description.split(" ")
        return cls(*map(float, numbers)) if mark == _MARK else cls()

    def marks(self) -> str:
        """What follows the picture in Markdown."""
        if self.width and self.height and max(self.width, self.height) <= _LARGEST_ICON:
            return "icon"
        return f"width={self.width:.0f}pt" if 1 <= self.width <= _WIDEST_SIZED else ""

    def cropped(self, content: bytes) -> bytes:
        """What its author cut off, such as the rest of a map, is not for the readers."""
        left, top, right, bottom = (max(edge, 0) for edge in self[2:])
        if not any((left, top, right, bottom)) or max(left + right, top + bottom) >= 1:
            return content
        with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(io.BytesIO(content)) as image:
            (width, height), buffer = image.size, io.BytesIO()
            if width * height <= _MOST_PIXELS:
                box = (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
                image.crop(box).save(buffer, image.format, quality=92)
                return buffer.getvalue()
        return content


def natural_size(content: bytes) -> tuple[float, float] | None:
    """A picture's width and height in points, by its own resolution or else that of a screen."""
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(io.BytesIO(content)) as image:
        across, down = (float(each) if each > 1 else _SCREEN_DOTS for each in image.info.get("dpi", (0, 0)))
        return 72 * image.width / across, 72 * image.height / down
    return None


def inline_picture(link: str, shown: ShownPicture) -> Element:
    """Word's XML for the picture that has this id among a part's relationships."""
    inline = parent = Element(_DRAWING.format("wordprocessingDrawing", "inline"))
    size = {"cx": str(round(shown.width * _UNITS_A_POINT)), "cy": str(round(shown.height * _UNITS_A_POINT))}
    SubElement(inline, _DRAWING.format("wordprocessingDrawing", "extent"), size)
    SubElement(inline, _DRAWING.format("wordprocessingDrawing", "docPr"))
    for step in ("main graphic", "main graphicData", "picture pic", "picture blipFill"):
        parent = SubElement(parent, _DRAWING.format(*step.split()))
    SubElement(parent, _DRAWING.format("main", "blip"), {_EMBED: link})
    edges = {edge: str(round(share * _WHOLE)) for edge, share in zip("ltrb", shown[2:], strict=True)}
    SubElement(parent, _DRAWING.format("main", "srcRect"), edges)
    return inline


def describe_pictures(root: Element) -> None:
    for drawing in (each for name in ("inline", "anchor") for each in root.iterfind(f".//{{*}}drawing/{{*}}{name}")):
        size, described = drawing.find("{*}extent"), drawing.find("{*}docPr")
        # The size of a group or a shape is not that of the pictures in it.
        if size is None or described is None or (picture := drawing.find("*/*/{*}pic")) is None:
            continue
        lengths = (float(size.get(name, 0)) / _UNITS_A_POINT for name in ("cx", "cy"))
        cut = next(picture.iterfind("*/{*}srcRect"), Element("none"))
        # The strict form of the format writes shares as percentages.
        edges = (cut.get(edge, "0") for edge in "ltrb")
        shares = (float(each[:-1]) / 100 if each.endswith("%") else float(each) / _WHOLE for each in edges)
        described.set("descr", ShownPicture(*lengths, *shares).as_description())
