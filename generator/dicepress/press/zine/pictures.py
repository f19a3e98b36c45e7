"""How large a picture is printed."""

import re
from pathlib import Path

from dicepress.files import read_bytes
from dicepress.press.render import PX
from dicepress.problems import Location, fault

_EXIF_ORIENTATION = 0x0112
_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "JPEG CMYK")
_MODE_MEND = "Save it as an RGB or grey PNG or JPEG, with 8 bits a channel."
_LARGE = 10_000


def pixels(path: Path, where: Location | None = None) -> tuple[int, int] | None:
    """An image's width and height once it is upright. A vector drawing has none."""
    if path.suffix.lower() == ".svg":
        _refuse_broken_svg(path, where)
        return None
    import warnings

    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            (width, height), mode = image.size, f"{image.format} CMYK" if image.mode == "CMYK" else image.mode
            on_its_side = image.format != "PNG" and image.getexif().get(_EXIF_ORIENTATION, 1) in (5, 6, 7, 8)
    except Image.DecompressionBombError:
        message = f'"{path.name}" is over the limit of {2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6} million pixels'
        raise fault(message, where, "Save a smaller copy.", "limit") from None
    except (OSError, ValueError):
        raise fault(
            f'"{path.name}" cannot be read as an image', where, "Save it as PNG, JPEG or SVG.", "file"
        ) from None
    if mode not in _MODES:
        raise fault(f'"{path.name}" has a kind of colour that cannot be printed', where, _MODE_MEND, "file")
    return (height, width) if on_its_side else (width, height)


def _refuse_broken_svg(path: Path, where: Location | None) -> None:
    from xml.etree import ElementTree

    try:
        ElementTree.fromstring(read_bytes(path))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        mend = "Save it again from a drawing program, or as a PNG."
        raise fault(f'"{path.name}" cannot be read as SVG: {error}', where, mend, "file") from None


def vector_size(path: Path) -> tuple[int, int]:
    """An SVG's proportions, at a size that fills any page. One that states none is taken as square."""
    opening = re.search(rb"<svg\b[^>]*>", read_bytes(path))
    attributes = dict(re.findall(rb"([\w-]+)\s*=\s*[\"']([^\"']*)", opening[0])) if opening else {}
    stated = attributes.get(b"viewBox") or attributes.get(b"width", b"") + b" " + attributes.get(b"height", b"")
    lengths = [float(number) for number in re.findall(rb"[0-9]{1,9}(?:\.[0-9]*)?", stated)[-2:]]
    width, height = lengths if len(lengths) == 2 and all(lengths) else (1, 1)
    return _LARGE, max(round(_LARGE * height / width), 1)


def printed_size(size: tuple[int, int], share: float | None, width: float, height: float) -> tuple[float, float]:
    """Its share of the width, or else as on a screen, within the room."""
    scale = min(width * share / size[0] if share else PX, width / size[0], height / size[1])
    return size[0] * scale, size[1] * scale
