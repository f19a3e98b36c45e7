"""WeasyPrint, imported and set up to see only a book's fonts. Importing this takes a third of a second."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from copy import copy
from functools import lru_cache, partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from dicepress import shortcuts
from dicepress.files import bundled
from dicepress.own_process import is_own_process
from dicepress.press.weasy import quick_start
from dicepress.press.weasy.plain_paths import plain_path
from dicepress.problems import Location, fault
from dicepress.views.look import Face

if TYPE_CHECKING:
    from weasyprint.formatting_structure.boxes import Box as WeasyBox

_FONT_SETTINGS = bundled("templates") / "fonts.conf"
_STYLE_ATTRIBUTE = (1, 0, 0)
_PANGO_ADVICE = """\
Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
macOS, with Homebrew: brew install pango
  and if it is still not found: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
Windows: install MSYS2 from msys2.org, and in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango
Or install dicepress with conda, or as a bundle, which both bring Pango: see the README."""

if is_own_process():
    # WeasyPrint would otherwise list all of the computer's fonts, none of which it may use.
    os.environ["FONTCONFIG_FILE"] = str(plain_path(_FONT_SETTINGS))
    quick_start.compile_selectors_when_used()
if sys.platform == "win32" and (_conda_libraries := Path(sys.prefix, "Library", "bin")).is_dir():
    # The path finds Pango, and the added folder finds what Pango needs.
    os.environ["PATH"] = f"{_conda_libraries};{os.environ.get('PATH', '')}"
    os.add_dll_directory(str(_conda_libraries))

try:
    # On import, WeasyPrint warns if the computer has no fonts, and prints a banner if Pango is missing.
    with (
        redirect_stdout(io.StringIO()) if is_own_process() else ExitStack(),
        warnings.catch_warnings(action="ignore"),
        shortcuts.without_library_search(),
        # Only variable fonts and a missing HarfBuzz-Subset call for these.
        shortcuts.deferring("fontTools.subset", "fontTools.varLib.instancer"),
    ):
        import weasyprint
        from weasyprint.html import UA_STYLESHEET
        from weasyprint.layout import background, inline
        from weasyprint.text import line_break
        from weasyprint.text.ffi import _dlopen, ffi, fontconfig, harfbuzz, harfbuzz_subset, pangoft2
        from weasyprint.text.fonts import FontConfiguration
except OSError:
    raise fault("printing needs the Pango library, which is not installed", None, _PANGO_ADVICE, "setup") from None


def _library(name: str, version: int) -> Any:
    """A library under its name on Linux, on macOS, from MSYS2 or from conda."""
    names = f"lib{name}.so.{version}", f"lib{name}.{version}.dylib", f"lib{name}-{version}.dll", f"{name}-{version}.dll"
    return _dlopen(_own_ffi, *names)


# WeasyPrint does not declare these functions of Fontconfig, Pango and GLib.
_own_ffi = type(ffi)()
_own_ffi.cdef("void *FcConfigCreate(void); int FcConfigSetCurrent(void *config);")
_own_fontconfig = _library("fontconfig", 1)
_own_ffi.cdef("uint8_t *pango_log2vis_get_embedding_levels(char *text, int length, int *base); void g_free(void *);")

# Default rules for any element's ::marker or footnote cost a spare style on every element. Zines have their own.
_DEFAULT_STYLES = copy(UA_STYLESHEET)
_DEFAULT_STYLES.matcher = copy(UA_STYLESHEET.matcher)
_DEFAULT_STYLES.matcher.other_selectors = [rule for rule in UA_STYLESHEET.matcher.other_selectors if rule[3] is None]

# Without a recent HarfBuzz, as on Ubuntu 22.04, fontTools takes about a second to embed each font.
SECONDS_FOR_FONTS = 0 if harfbuzz_subset and harfbuzz.hb_version_atleast(4, 1, 0) else 30
CSS, Response = weasyprint.CSS, weasyprint.urls.URLFetcherResponse


def _config_without_fonts() -> object:
    config = ffi.cast("FcConfig *", _own_fontconfig.FcConfigCreate())
    fontconfig.FcConfigParseAndLoadFromMemory(config, _FONT_SETTINGS.read_bytes(), True)
    return config


class HTML(weasyprint.HTML):  # type: ignore[misc]
    def _ua_stylesheets(self, forms: bool = False) -> list[weasyprint.CSS]:
        return [_DEFAULT_STYLES]

    def render(self, *arguments: object, **options: object) -> weasyprint.Document:
        from dicepress.press.weasy.columns import own_columns

        with own_columns():
            return super().render(*arguments, **options)


class FontSet(FontConfiguration):  # type: ignore[misc]
    """A book's fonts and no others, read in place. @font-face would copy each to a folder for every document."""

    def __init__(self, faces: tuple[Face, ...]) -> None:
        super().__init__()
        # A font map is never freed, because as Python exits that can happen after Pango is unloaded, and crash.
        ffi.gc(self.font_map, None)
        self._config = _config_without_fonts()
        self.families = {face.family for face in faces}
        # Those names, and the ones that the fonts' makers gave them.
        self.all_names: set[str] = set()
        for path in dict.fromkeys(face.path for face in faces):
            self._add(path, [face for face in faces if face.path == path])
        pangoft2.pango_fc_font_map_set_config(ffi.cast("PangoFcFontMap *", self.font_map), self._config)
        # The font map has its own reference now.
        fontconfig.FcConfigDestroy(self._config)

    def _add(self, path: Path, faces: list[Face]) -> None:
        """Add one file under our names for it. If a name did not take, another font would silently print instead."""
        file, before = plain_path(path).as_posix(), self._count()
        rules = "".join(_naming_rule(face, file) for face in reversed(faces))
        fontconfig.FcConfigParseAndLoadFromMemory(self._config, os.fsencode(f"<fontconfig>{rules}</fontconfig>"), False)
        if not fontconfig.FcConfigAppFontAddFile(self._config, os.fsencode(file)):
            raise fault("this font cannot be read", Location(str(path)), "Use another copy of it.", "file")
        added = fontconfig.FcConfigGetFonts(self._config, fontconfig.FcSetApplication).fonts[before : self._count()]
        names = {family for font in added for family in _families(font)}
        self.all_names |= names
        if {face.family for face in faces} - names:
            mend = "Move it to a folder whose path has only plain letters and digits, or use another copy of it."
            raise fault("this font cannot be loaded, and another would print", Location(str(path)), mend, "file")

    def _count(self) -> int:
        fonts = fontconfig.FcConfigGetFonts(self._config, fontconfig.FcSetApplication)
        return int(fonts.nfont) if fonts else 0

    def add_font_face(self, rule_descriptors: dict[str, object], url_fetcher: object) -> None:
        if (family := rule_descriptors["font_family"]) not in self.families:
            weasyprint.LOGGER.error('@font-face cannot add "%s": name its files under look: fonts', family)


def _families(font: object) -> Iterator[str]:
    name, number = ffi.new("FcChar8 **"), 0
    while fontconfig.FcPatternGetString(font, b"family", number, name) == fontconfig.FcResultMatch:
        yield ffi.string(name[0]).decode(errors="replace")
        number += 1


def _naming_rule(face: Face, file: str) -> str:
    """Fontconfig's rule that gives a font our name for it. Of a collection, only the chosen font is borrowed."""
    tests = f'<test name="file"><string>{escape(file)}</string></test>'
    if face.family.startswith("Borrowed") and face.path.suffix.lower() in (".ttc", ".otc"):
        tests += f'<test name="index"><int>{face.index_in_file}</int></test>'
    name = f'<edit name="family" mode="prepend"><string>{face.family}</string></edit>'
    return f'<match target="scan">{tests}{name}</match>'


font_set = lru_cache(maxsize=4)(FontSet)
if is_own_process():
    quick_start.parse_c_types_alone(ffi)
    # Pango asks the process's own configuration what stands in for a family that it lacks.
    _own_fontconfig.FcConfigSetCurrent(_config_without_fonts())
    # fontTools would stamp the time on any font that it rewrites.
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")


@contextmanager
def sharing_styles() -> Iterator[None]:
    """Saves memory. WeasyPrint gives like elements one style, but only if their style attributes are one object."""
    original = weasyprint.css.find_style_attributes

    def find(*arguments: object) -> Iterator[tuple[object, Element, object, str]]:
        seen: dict[str, object] = {}
        for specificity, element, declarations, base_url in original(*arguments):
            if specificity == _STYLE_ATTRIBUTE and "id" not in element.attrib:
                declarations = seen.setdefault(element.get("style"), declarations)
            yield specificity, element, declarations, base_url

    if is_own_process():
        weasyprint.css.find_style_attributes = find
    try:
        yield
    finally:
        weasyprint.css.find_style_attributes = original


@contextmanager
def even_lines() -> Iterator[None]:
    """Keeps every line as tall as its style says, as was measured. A borrowed font's tall letters would add to it."""
    original = inline.split_text_box

    def split(*arguments: object, **options: object) -> tuple["WeasyBox | None", int | None, bool]:
        box, resume_at, is_broken = original(*arguments, **options)
        if box:
            box.baseline = line_break.strut(box.style)[1]
        return box, resume_at, is_broken

    if is_own_process():
        inline.split_text_box = split
    try:
        yield
    finally:
        inline.split_text_box = original


@lru_cache(maxsize=1)
def _pango_and_glib() -> tuple[Callable[..., Sequence[int]], Callable[[object], None]]:
    pango, glib = _library("pango-1.0", 0), _library("glib-2.0", 0)
    return pango.pango_log2vis_get_embedding_levels, glib.g_free


def bidi_levels(text: str, from_right: bool) -> list[int]:
    """The level of each character of a paragraph, in Unicode's bidirectional algorithm."""
    find_levels, free = _pango_and_glib()
    data = text.encode()
    levels = find_levels(data, len(data), _own_ffi.new("int *", 1 if from_right else 0))
    try:
        return list(levels[0 : len(text)])
    finally:
        free(levels)


def text_box(like: "WeasyBox", text: str, from_right: bool) -> "WeasyBox":
    """A laid-out box of text that runs in one direction, in the style of another and on its line."""
    box = like.copy_with_text(text)
    if from_right:
        box.style = box.style.copy()
        box.style["direction"] = "rtl"
    if text == like.text:
        return box
    spacing = box.justification_spacing
    box.pango_layout, _, _, width, _, _ = line_break.split_first_line(text, box.style, None, None, spacing)
    box.width = width + spacing * inline.count_expandable_spaces(box)
    return box


def remade_page(page: "WeasyBox", images: dict[str, object], fetcher: object) -> weasyprint.Page:
    """A page whose boxes have moved, with its backgrounds, links and bookmarks in their new places."""
    find_image = partial(weasyprint.images.get_image_from_uri, images, fetcher, weasyprint.DEFAULT_OPTIONS)
    background.layout_backgrounds(page, find_image)
    return weasyprint.Page(page)
