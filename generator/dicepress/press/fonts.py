"""The fonts that a book prints in: the bundled families, its own, and any that were borrowed for it."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from unicodedata import category
from unicodedata import name as unicode_name

import uharfbuzz

from dicepress.files import read_bytes
from dicepress.fingerprints import note_read
from dicepress.problems import Location, Problem, fault
from dicepress.views.inline import TWINS
from dicepress.views.look import EMOJI_FAMILY, Face, Look

MAX_FONT_BYTES = 60_000_000
_FAMILIES = {
    "Reference": ("fontpkg_fira_sans_condensed", "FiraSansCondensed", (400, 600)),
    "Book": ("fontpkg_spectral", "Spectral", (400, 600, 800)),
}
_WEIGHT_NAMES = {400: "", 600: "SemiBold", 800: "ExtraBold"}
_FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_NAME_MEND = (
    "Install a font that has these letters, such as one of the free Noto fonts, or name its file with --font FILE.\n"
    "A book can keep the file in its folder and name it under look: fonts."
)
_APP_MEND = "Install a font that has these letters, such as a free Noto font, and start dicepress again."


class Fonts(NamedTuple):
    """Every face that a book may use, and the families of its own for text and for headings."""

    faces: tuple[Face, ...]
    text: tuple[str, ...]
    headings: tuple[str, ...]

    def stack(self, family: str, heading: bool = False) -> tuple[str, ...]:
        """The families tried in turn for a character, where the design asks for a bundled one."""
        own = self.headings if heading else self.text
        early = (face.family for face in self.faces if face.before_symbols)
        borrowed = [face.family for face in self.faces if face.family.startswith("Borrowed")]
        borrowed.sort(key=lambda name: name == EMOJI_FAMILY)
        usual = (*own, family, "Reference", *early, "Sym", "Book", *self.text, *self.headings)
        return tuple(dict.fromkeys((*usual, *borrowed)))

    def choose(self, family: str, weight: int, italic: bool) -> Face:
        faces = (face for face in self.faces if face.family == family)
        return min(faces, key=lambda face: (face.italic != italic, abs(face.weight - weight)))


def fonts_of(look: Look) -> Fonts:
    text, headings = own_faces("OwnText", look.text_fonts), own_faces("OwnHeading", look.heading_fonts)
    names = (tuple(dict.fromkeys(face.family for face in faces)) for faces in (text, headings))
    return Fonts((*_bundled(), *text, *headings, *look.borrowed_fonts), *names)


def css(look: Look) -> str:
    """Links to the font files, and the variables that name their stacks."""
    fonts = fonts_of(look)
    rules = [
        f'@font-face{{font-family:{face.family};src:url("{face.path.as_uri()}");'
        f"font-weight:{face.weight};font-style:{'italic' if face.italic else 'normal'}}}"
        for face in fonts.faces
    ]
    stacks = {
        "text": fonts.stack("Reference"),
        "prose": fonts.stack("Book"),
        "heading": fonts.stack("Book", heading=True),
        "heading-sans": fonts.stack("Reference", heading=True),
    }
    variables = ";".join(f"--{role}:{','.join(stack)}" for role, stack in stacks.items())
    return "\n".join([*rules, f":root{{{variables}}}\n"])


def characters_in_no_font(text: str, look: Look) -> set[str]:
    faces = fonts_of(look).faces
    unusual = (char for char in set(text) if not (" " <= char <= "~" or is_unseen(char) or ord(char) in TWINS))
    return {char for char in unusual if not any(shaper(face).get_nominal_glyph(ord(char)) for face in faces)}


def missing_characters(characters: Iterable[str], where: Location | None, context: str) -> Problem:
    """The error that names characters which no font has."""
    lacking = sorted(characters)
    names = [f'"{char}" (U+{ord(char):04X} {unicode_name(char, "unnamed").lower()})' for char in lacking[:5]]
    more = f" and {len(lacking) - 5} more" if len(lacking) > 5 else ""
    message = f"no font has {', '.join(names)}{more}{context}"
    return Problem(message, where, _NAME_MEND, kind="glyph", values=tuple(lacking), app_mend=_APP_MEND)


def is_unseen(char: str) -> bool:
    """Whether a character prints without a glyph, as spaces, joiners and variation selectors do."""
    is_selector = "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef"
    return is_selector or char in "\t\n\r" or category(char) in ("Zs", "Zl", "Zp", "Cf")


@lru_cache(maxsize=128)
def shaper(face: Face, weight: int = 400) -> uharfbuzz.Font:
    """A HarfBuzz font whose advances are in thousandths of an em. The weight matters only to a variable font."""
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob(read_bytes(face.path, MAX_FONT_BYTES)), face.index_in_file))
    font.scale = (1000, 1000)
    font.set_variations({"wght": weight})
    return font


def _package(name: str) -> Path:
    """A package's folder, without the time that importing it takes."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).resolve().parent


def symbol_fonts() -> Path:
    return _package("matplotlib") / "mpl-data" / "fonts" / "ttf"


@lru_cache(maxsize=1)
def _bundled() -> tuple[Face, ...]:
    faces = []
    for family, (package, stem, weights) in _FAMILIES.items():
        folder = _package(package) / "files"
        for weight in weights:
            for slant in ("", "Italic"):
                style = f"{_WEIGHT_NAMES[weight]}{slant}" or "Regular"
                faces.append(Face(family, folder / f"{stem}-{style}.ttf", weight, bool(slant)))
    symbols = symbol_fonts()
    return (
        *faces,
        Face("Sym", symbols / "DejaVuSans.ttf", 400, False),
        Face("Sym", symbols / "DejaVuSans-Bold.ttf", 700, False),
    )


def own_faces(prefix: str, paths: tuple[Path, ...]) -> list[Face]:
    """A book's own fonts. Files of one typeface share a family, so that its bold and italic are used."""
    faces = []
    families: dict[str, str] = {}
    for path in paths:
        note_read(path)
        if not path.is_file():
            raise fault("there is no such font file", Location(str(path)), "Check its name.", "file")
        status = path.stat()
        found = _describe(path.resolve(), (status.st_mtime_ns, status.st_ctime_ns, status.st_size))
        faces.append(found._replace(family=families.setdefault(found.family, f"{prefix}{len(families) + 1}")))
    return faces


@lru_cache(maxsize=64)
def _describe(path: Path, stamp: tuple[int, ...]) -> Face:
    data = read_bytes(path, MAX_FONT_BYTES)
    face = uharfbuzz.Face(uharfbuzz.Blob(data))
    if data[:4] not in _FONT_SIGNATURES or not face.glyph_count or not len(face.unicodes):
        mend = "Use the typeface's .ttf or .otf file."
        raise fault("this is not a TrueType or OpenType font", Location(str(path)), mend, "file")
    return describe_face(face, path, stamp)


def describe_face(face: uharfbuzz.Face, path: Path, stamp: tuple[int, ...]) -> Face:
    font, names, tags = uharfbuzz.Font(face), uharfbuzz.OTNameIdPredefined, uharfbuzz.StyleTag
    family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or path.stem
    weight = min(max(round(font.get_style_value(tags.WEIGHT) / 100) * 100, 100), 900)
    return Face(family, path, weight, bool(font.get_style_value(tags.ITALIC)), stamp)
