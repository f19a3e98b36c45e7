"""WeasyPrint, set up to see only a book's fonts and files. Only `render` imports this, and late."""

import ctypes.util
import io
import mimetypes
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from copy import copy
from functools import lru_cache
from html import escape
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname, urlopen

from dicepress.files import bundled, read_bytes
from dicepress.press.fonts import Face
from dicepress.problems import DicepressError, Location, Problem, fault

MAX_IMAGE_BYTES = 200_000_000
_PANGO_ADVICE = """\
Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
macOS, with Homebrew: brew install pango
  and if it is still not found: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
Windows: install MSYS2 from msys2.org, and in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango"""


@contextmanager
def _without_system_fonts() -> Iterator[None]:
    before = os.environ.get("FONTCONFIG_FILE")
    os.environ["FONTCONFIG_FILE"] = str(bundled("templates") / "fonts.conf")
    try:
        yield
    finally:
        del os.environ["FONTCONFIG_FILE"]
        if before is not None:
            os.environ["FONTCONFIG_FILE"] = before


class _Deferred(ModuleType):
    """Stands in for a module whose functions are seldom called, and imports it when one is."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(self.__name__), name)(*arguments, **options)


@contextmanager
def _deferring(*modules: str) -> Iterator[None]:
    absent = [name for name in modules if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


@contextmanager
def _without_library_search() -> Iterator[None]:
    """On Linux, each of Pango's names on other systems would be looked for by running ldconfig, gcc and ld."""
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


try:
    # On import, WeasyPrint warns that there are no fonts, and prints a banner if Pango is missing.
    # A third of its import is fontTools modules that only variable fonts and a missing HarfBuzz-Subset call for.
    with (
        _without_system_fonts(),
        _without_library_search(),
        redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        _deferring("fontTools.subset", "fontTools.varLib.instancer"),
    ):
        import weasyprint
        from weasyprint.html import UA_STYLESHEET
        from weasyprint.text.ffi import ffi, fontconfig, pangoft2
        from weasyprint.text.fonts import PREFERRED_ENCODING, FontConfiguration
        from weasyprint.urls import URLFetcherResponse
except OSError:
    raise fault("printing needs the Pango library, which is not installed", None, _PANGO_ADVICE, "setup") from None

CSS = weasyprint.CSS
# Default rules for any element's ::marker or footnote cost a spare style on every element. Zines have their own.
_DEFAULT_STYLES = copy(UA_STYLESHEET)
_DEFAULT_STYLES.matcher = copy(UA_STYLESHEET.matcher)
_DEFAULT_STYLES.matcher.other_selectors = [rule for rule in UA_STYLESHEET.matcher.other_selectors if rule[3] is None]


class HTML(weasyprint.HTML):  # type: ignore[misc]
    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [_DEFAULT_STYLES]


class _FontSet(FontConfiguration):  # type: ignore[misc]
    """Fonts read in place, once a process; @font-face would copy each to a folder for every document."""

    def __init__(self, faces: tuple[Face, ...]) -> None:
        with _without_system_fonts():
            super().__init__()
        self.families = {face.family for face in faces}
        for path in dict.fromkeys(face.path for face in faces):
            names = dict.fromkeys(face.family for face in faces if face.path == path)
            rule = (
                '<fontconfig><match target="scan">'
                f'<test name="file"><string>{escape(path.as_posix())}</string></test>'
                '<edit name="family" mode="prepend">'
                f"{''.join(f'<string>{name}</string>' for name in names)}</edit></match></fontconfig>"
            )
            fontconfig.FcConfigParseAndLoadFromMemory(self._config, rule.encode(), True)
            if not fontconfig.FcConfigAppFontAddFile(self._config, path.as_posix().encode(PREFERRED_ENCODING)):
                raise fault("this font cannot be read", Location(str(path)), "Use another copy of it.", "file")
        pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", self.font_map))

    def add_font_face(self, rule_descriptors: dict[str, Any], url_fetcher: object) -> None:
        if (family := rule_descriptors["font_family"]) not in self.families:
            weasyprint.LOGGER.error('@font-face cannot add "%s": name its files under look: fonts', family)


font_set = lru_cache(maxsize=4)(_FontSet)
if sys.platform == "linux":
    # Newer Pangos give each font map a thread, which a forked process lacks and would wait on for ever.
    os.register_at_fork(after_in_child=font_set.cache_clear)


class Fetcher:
    """Gives WeasyPrint the files of one book and of the templates. It keeps its refusals, as SVG hides them."""

    _fail_on_errors = False

    def __init__(self, folder: Path | None) -> None:
        self.roots = [root.resolve() for root in (folder, bundled("templates")) if root]
        self.problems: list[Problem] = []
        self.files: set[Path] = set()

    def __call__(self, url: str) -> Any:
        if url.startswith("data:"):
            with urlopen(url) as response:
                return URLFetcherResponse(url, response.read(), {"Content-Type": response.headers["Content-Type"]})
        try:
            path = self._confine(url)
            self.files.add(path)
            data = read_bytes(path, MAX_IMAGE_BYTES)
        except DicepressError as error:
            self.problems += error.problems
            raise
        kind = mimetypes.types_map.get(path.suffix.lower(), "application/octet-stream")
        return URLFetcherResponse(url, data, {"Content-Type": kind})

    def _confine(self, url: str) -> Path:
        address = urlsplit(url)
        local = address.scheme == "file" and not address.netloc and not address.path.startswith("//")
        path = Path(url2pathname(address.path)).resolve() if local else None
        if path is None or not any(path.is_relative_to(root) for root in self.roots):
            raise fault(f'"{url}" is outside the book\'s folder', None, "Copy the file into the book's folder.", "file")
        if not path.is_file():
            raise fault(f'there is no file "{path}"', None, "Check its name.", "file")
        return path
