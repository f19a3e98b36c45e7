"""Which files a page may use: whole pictures, style sheets and colour profiles, from the book or the templates."""

import mimetypes
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname, urlopen

from dicepress.files import bundled, read_bytes
from dicepress.fingerprints import note_read
from dicepress.press.weasy.svg_fonts import replaced_fonts
from dicepress.press.weasy.upright import upright
from dicepress.problems import DicepressError, Location, Problem, fault
from dicepress.views import pictures

_STYLE_SUFFIXES = (".css", ".icc", ".icm")


class Fetcher:
    """WeasyPrint's URL fetcher. It keeps its refusals, because WeasyPrint hides those that arise inside an SVG."""

    _fail_on_errors = False

    def __init__(self, folder: Path | None, where: Location | None = None, fonts: Collection[str] = ()) -> None:
        self._where, self._fonts = where, fonts
        self._roots = [root.resolve() for root in (folder, bundled("templates")) if root]
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.svg_bytes = 0

    def __call__(self, url: str) -> object:
        from dicepress.press.weasy.library import Response

        try:
            url, data, media_type = (url, *_embedded(url)) if url.startswith("data:") else self._file(url)
        except DicepressError as error:
            self.problems += [problem._replace(where=problem.where or self._where) for problem in error.problems]
            raise
        if "svg" in media_type:
            self.svg_bytes += len(data)
        return Response(url, data, {"Content-Type": media_type})

    def _file(self, url: str) -> tuple[str, bytes, str]:
        address, path = urlsplit(url), None
        if address.scheme == "file" and not address.netloc and not address.path.startswith("//"):
            path = Path(url2pathname(address.path)).resolve()
        if path is None or not any(path.is_relative_to(root) for root in self._roots):
            raise fault(f'"{url}" is outside the book\'s folder', None, "Copy the file into the book's folder.", "file")
        note_read(url2pathname(address.path))
        if not path.is_file():
            raise fault(f'there is no file "{path}"', None, "Check its name.", "file")
        suffix, raster = path.suffix.lower(), None
        if suffix in pictures.IMAGE_SUFFIXES:
            raster = pictures.examine_file(path)
        elif suffix not in _STYLE_SUFFIXES:
            mend = "A style or template may use only pictures and style sheets. Take out the line that names it."
            raise fault(f'"{path.name}" cannot be put into a PDF', None, mend, "file")
        saved = read_bytes(path, pictures.MAX_IMAGE_BYTES)
        if suffix == ".svg":
            self.warnings += replaced_fonts(path, saved, self._fonts)
        data = upright(pictures.in_usual_colours(saved, raster)) if raster else saved
        # WeasyPrint reads a picture again from its file, if its address has one.
        return url if data is saved else "converted:", data, mimetypes.types_map.get(suffix, "application/octet-stream")


def _embedded(url: str) -> tuple[bytes, str]:
    with urlopen(url) as response:
        data, media_type = response.read(), response.headers["Content-Type"]
    if media_type.startswith("image/"):
        raster = pictures.examine(data, "a picture written as a data: address", is_svg="svg" in media_type)
        data = upright(pictures.in_usual_colours(data, raster)) if raster else data
    return data, media_type
