"""Pictures stored in a PDF with no more detail than their size on the page can show."""

import zlib
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import pydyf
from PIL import Image

from dicepress.cache import Cache
from dicepress.paper import INCH, PX
from dicepress.views.pictures import SHARP_DPI

if TYPE_CHECKING:
    from weasyprint import Page
    from weasyprint.images import RasterImage

# Sharp lines need more dots than a painting does. A picture that is only a little too fine is not worth blurring.
_DRAWING_DPI, _WORTH_SHRINKING = 600, 0.85
_JPEG_QUALITY = 90
# A picture counts as a painting if JPEG makes a sample of its rows this many times smaller than lossless packing does.
_JPEG_GAIN, _BANDS, _BAND_ROWS = 1.5, 8, 16
_FEWEST_PIXELS = 100_000


class _PackedPicture(NamedTuple):
    """`colours` is a JPEG or is deflated, as `opacity` always is. That is empty for an opaque picture."""

    width: int
    height: int
    is_grey: bool
    is_jpeg: bool
    colours: bytes
    opacity: bytes


class CompactPicture:
    """Stands in for one of WeasyPrint's pictures as the PDF is written. `inches` is its greatest width on a page."""

    def __init__(self, picture: "RasterImage", inches: float, cache: Cache) -> None:
        self._picture, self._inches, self._cache = picture, inches, cache

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> pydyf.Stream:
        picture, dots = self._picture, ceil(self._inches * SHARP_DPI)
        is_compact = picture.format == "JPEG" and dots > picture.width * _WORTH_SHRINKING
        if is_compact or picture.mode == "CMYK" or picture.width * picture.height < _FEWEST_PIXELS:
            return picture.get_x_object(interpolate, dpi_ratio)
        data = picture.image_data.data
        packed = self._cache.remember((sha256(data).hexdigest(), dots), partial(_packed, data, dots))
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": packed.width, "Height": packed.height}
        entries |= {"BitsPerComponent": 8, "Interpolate": "true" if interpolate else "false"}
        entries |= {"ColorSpace": "/DeviceGray", "Filter": "/FlateDecode"}
        stream = pydyf.Stream([packed.colours], dict(entries))
        if packed.is_jpeg:
            stream.extra["Filter"] = "/DCTDecode"
        if not packed.is_grey:
            stream.extra["ColorSpace"] = "/DeviceRGB"
        if packed.opacity:
            stream.extra["SMask"] = pydyf.Stream([packed.opacity], entries)
        return stream


def printed_widths(pages: Iterable["Page"]) -> dict[object, float]:
    """The greatest width in inches at which each picture in the text is drawn, with any part that is cropped off."""
    widths: dict[object, float] = {}
    for box in (box for page in pages for box in page._page_box.descendants(placeholders=True)):
        picture = getattr(box, "replacement", None)
        if picture is not None and hasattr(picture, "image_data"):
            width = max(box.width, box.height * picture.ratio) * PX / INCH
            widths[picture] = max(width, widths.get(picture, 0))
    return widths


def _packed(data: bytes, dots: int) -> _PackedPicture:
    """`dots` is how many pixels across a painting needs."""
    with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as file:
        was_jpeg, (width, height) = file.format != "PNG", file.size
        file.draft(None, (2 * dots, ceil(2 * dots * height / width)))
        mode = "L" if file.mode in ("1", "L", "LA") else "RGB"
        image = file.convert(f"{mode}A" if file.has_transparency_data else mode)
    is_painting = was_jpeg or _is_painting(image, mode)
    needed = dots if is_painting else dots * _DRAWING_DPI // SHARP_DPI
    if 0 < needed <= width * _WORTH_SHRINKING:
        image = image.resize((needed, ceil(height * needed / width)), Image.Resampling.LANCZOS, reducing_gap=3)
    opacity = b""
    if image.mode != mode and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        opacity = zlib.compress(alpha.tobytes())
    colours = image.convert(mode)
    packed = _as_jpeg(colours) if is_painting else zlib.compress(colours.tobytes())
    return _PackedPicture(image.width, image.height, mode == "L", is_painting, packed, opacity)


def _is_painting(image: Image.Image, mode: str) -> bool:
    """Whether this is a painting or a photograph, as opposed to a drawing in lines and flat colours."""
    sample = Image.new(mode, (image.width, _BANDS * _BAND_ROWS))
    for band in range(_BANDS):
        top = image.height * (2 * band + 1) // (2 * _BANDS)
        sample.paste(image.crop((0, top, image.width, top + _BAND_ROWS)).convert(mode), (0, band * _BAND_ROWS))
    return len(zlib.compress(sample.tobytes(), 1)) > _JPEG_GAIN * len(_as_jpeg(sample))


def _as_jpeg(image: Image.Image) -> bytes:
    saved = BytesIO()
    image.save(saved, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return saved.getvalue()
