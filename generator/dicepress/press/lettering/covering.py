"""Makes every character of a book's sheets printable, or says which cannot be."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from markupsafe import Markup, escape

from dicepress.fingerprints import note_read
from dicepress.press.fonts import characters_in_no_font, missing_characters, own_faces, symbol_fonts
from dicepress.press.lettering.choosing import best_font, draws, with_bold
from dicepress.press.lettering.computer import Candidate, faces_in, installed_fonts
from dicepress.press.lettering.emojis import emoji_in, is_picture, is_private, is_shown_as_picture, name_of_picture
from dicepress.problems import Location, Problem, fault
from dicepress.views.look import EMOJI_FAMILY, Face, Look
from dicepress.views.references import texts_in
from dicepress.views.rewriting import with_texts
from dicepress.views.scripts import RIGHT_TO_LEFT_LETTER
from dicepress.views.sheets import Sheet
from dicepress.views.zines import items_of

MAX_BORROWED_FONTS = 40
# With more of its characters than this as codes, a book could not be read.
_LARGEST_CODED_SHARE = 0.02
_TAG = re.compile(r"(<[^>]*>)")
_JOINS_EMOJI = re.compile("[\u200d\u20e3\U000e007f]")


class _Cover(NamedTuple):
    """A look with borrowed fonts, a text's emoji of several characters, and what is still to name or to refuse."""

    look: Look
    sequences: set[str]
    named: set[str]
    lacking: set[str]


class Lettering:
    """Finds fonts for one book's sheets: among the files that were `given`, on the computer, then in STIX."""

    def __init__(self, given: Sequence[Path] = ()) -> None:
        self._given = [candidate for path in given for candidate in _given_faces(path)]
        self._borrowed: dict[str, set[str]] = {}
        self._named: set[str] = set()
        self._lacking: set[str] = set()
        self._first_lack: Location | None = None
        self._first_code: Location | None = None
        self._done: dict[str, Sheet] = {}

    @cached_property
    def _installed(self) -> list[Candidate]:
        return installed_fonts()

    def printable(self, sheet: Sheet) -> Sheet:
        """The sheet with the fonts that it must borrow, and with names for the pictures that no font has."""
        if sheet.name not in self._done:
            self._done[sheet.name] = self._printable(sheet)
        return self._done[sheet.name]

    def problems(self, book: Location) -> list[Problem]:
        """One error for all the letters that no font has, and a note on each font and on the emoji."""
        found = []
        if self._lacking:
            found.append(missing_characters(self._lacking, self._first_lack or book, ""))
        for family, characters in self._borrowed.items():
            message = f'this computer\'s font "{family}" is used for {_some(characters)}'
            mend = "It is embedded in the PDF. To print the same on any computer, name a font with --font FILE."
            app_mend = "It is embedded in the PDF, so that prints the same anywhere."
            found.append(Problem(message, book, mend, "warning", "glyph", (family,), app_mend=app_mend))
        if private := {cluster for cluster in self._named if is_private(cluster)}:
            codes = _some({name_of_picture(char, "") for char in private})
            message = f"a character that only its own font can draw prints as its code: {codes}"
            mend = "Search the PDF for the code, and type what was meant. Text copied from a PDF often has these."
            found.append(Problem(message, book, mend, "warning", "glyph", tuple(sorted(private))))
        pictures = set(filter(is_picture, self._named))
        if letters := self._named - pictures - private:
            lack = missing_characters(letters, self._first_code or book, ", so each prints as its code")
            found.append(lack._replace(severity="warning"))
        if pictures:
            message = f"no font has {_some(pictures)}, so each prints as its name"
            mend = "To print the pictures, install Noto Emoji or Noto Color Emoji, or name its file with --font FILE."
            app_mend = "To print the pictures, install Noto Emoji or Noto Color Emoji, and start dicepress again."
            named = tuple(sorted(pictures))
            found.append(Problem(message, book, mend, "warning", "glyph", named, app_mend=app_mend))
        return found

    def lacks_letters(self, text: str) -> bool:
        return _needs_other_fonts(text, Look()) and bool(self._cover(text, Look()).lacking)

    def _printable(self, sheet: Sheet) -> Sheet:
        text = "\n".join([_printed_text((sheet, *items_of(sheet))), *(own for _, own in sheet.look.labels)])
        if not _needs_other_fonts(text, sheet.look):
            return sheet
        look, sequences, named, lacking = self._cover(text, sheet.look)
        if lacking and sheet.look.is_lenient and _are_few(lacking, sheet):
            named |= lacking
            self._first_code = self._first_code or _first_use(sheet, lacking)
        elif lacking:
            self._lacking |= lacking
            self._first_lack = self._first_lack or _first_use(sheet, lacking)
        self._named |= named
        sheet = replace(sheet, look=look)
        return _with_names(sheet, named, sequences) if named else sheet

    def _cover(self, text: str, look: Look) -> _Cover:
        emoji, lacking = {cluster for _, cluster in emoji_in(text)}, characters_in_no_font(text, look)
        sequences = {cluster for cluster in emoji if len(cluster.replace("\ufe0f", "")) > 1}
        wanted = sequences | {cluster for cluster in emoji if lacking.intersection(cluster)}
        faces, undrawn = self._emoji_font(set(filter(is_shown_as_picture, wanted)), look)
        # Only the emoji font joins a sequence. A single emoji can come from any font.
        rest = characters_in_no_font(_without(text, sequences), replace(look, borrowed_fonts=tuple(faces)))
        look = replace(look, borrowed_fonts=(*faces, *self._letter_fonts(rest, look)))
        rest = characters_in_no_font("".join(rest), look)
        pictures = {char for char in rest if category(char) == "So" or {char, f"{char}\ufe0f"} & emoji}
        pictures |= set(filter(is_private, rest))
        return _Cover(look, sequences, (undrawn & sequences) | pictures, rest - pictures)

    def _emoji_font(self, wanted: set[str], look: Look) -> tuple[list[Face], set[str]]:
        """The one font for emoji, if any has some of these, and those that it lacks."""
        if not wanted:
            return [], wanted
        own = [candidate for path in (*look.text_fonts, *look.heading_fonts) for candidate in faces_in(path)]
        offer = best_font([*own, *self._given], wanted, look.language)
        if not offer and (offer := best_font(self._installed, wanted, look.language)):
            self._borrowed.setdefault(offer[0].face.family, set()).update(offer[1])
        if not offer:
            return [], wanted
        note_read(offer[0].face.path)
        return [offer[0].face._replace(family=EMOJI_FAMILY)], wanted - offer[1]

    def _candidates(self, source: str) -> list[Candidate]:
        if source == "signs":
            return list(faces_in(symbol_fonts() / "STIXGeneral.ttf"))
        return self._given if source == "given" else self._installed

    def _letter_fonts(self, lacking: set[str], look: Look) -> list[Face]:
        faces: list[Face] = []
        for source in ("given", "computer", "signs"):
            while lacking and len(faces) < MAX_BORROWED_FONTS:
                candidates = self._candidates(source)
                if not (offer := best_font(candidates, lacking, look.language)):
                    break
                chosen, drawn = offer
                # Arabic letters join only within one font, so a font that is borrowed for a few sets them all.
                joins = any(map(RIGHT_TO_LEFT_LETTER.match, drawn)) and draws(chosen.font, "ا")
                family = f"Borrowed{len(faces) + 1}{re.sub('[^A-Za-z]', '', chosen.face.family)}"
                for face in with_bold(chosen, candidates, drawn):
                    note_read(face.path)
                    faces.append(face._replace(family=family, before_symbols=joins))
                if source == "computer":
                    self._borrowed.setdefault(chosen.face.family, set()).update(drawn)
                lacking = lacking - drawn
            # A character for private use is a different picture in each font, so only the user can say which.
            lacking = {char for char in lacking if category(char) not in ("Co", "Cc")}
        return faces


def _needs_other_fonts(text: str, look: Look) -> bool:
    return bool(characters_in_no_font(text, look) or _JOINS_EMOJI.search(text))


def _are_few(letters: set[str], sheet: Sheet) -> bool:
    text = "".join(text for text in texts_in((sheet, *items_of(sheet))) if isinstance(text, Markup))
    return sum(map(text.count, letters)) <= _LARGEST_CODED_SHARE * len(text)


def _given_faces(path: Path) -> list[Candidate]:
    own_faces("Given", (path,))
    if faces := list(faces_in(path.resolve())):
        return faces
    mend = "Use a font of outlines, such as Noto Emoji, or the Noto Color Emoji that is made of bitmaps."
    raise fault("this kind of font cannot be printed", Location(str(path)), mend, "file")


def _printed_text(view: object) -> str:
    """The words of a view. A plain string in it is a name, which does not print."""
    html = "\n".join([text for text in texts_in(view) if isinstance(text, Markup) and not _is_plain(text)])
    return unescape(_TAG.sub("\n", html))


def _is_plain(html: str) -> bool:
    return html.isascii() and "&" not in html


def _first_use(sheet: Sheet, letters: set[str]) -> Location | None:
    users = (item for item in items_of(sheet) if letters.intersection(_printed_text(item)))
    return next(filter(None, (getattr(item, "where", None) for item in users)), None)


def _any_of(clusters: set[str]) -> str:
    return "|".join(map(re.escape, sorted(clusters, key=len, reverse=True)))


def _without(text: str, clusters: set[str]) -> str:
    return re.sub(_any_of(clusters), "", text) if clusters else text


def _with_names(sheet: Sheet, named: set[str], sequences: set[str]) -> Sheet:
    """The sheet with names in place of these. A sequence that a font draws stays whole."""
    names = {cluster: str(escape(name_of_picture(cluster, sheet.look.language))) for cluster in named}
    pattern = re.compile(f"({_any_of(named | sequences)})\ufe0f?")

    def in_words(words: str) -> str:
        if "&#" in words and pattern.search(unescape(words)):
            words = str(escape(unescape(words)))
        return pattern.sub(lambda match: names.get(match[1], match[0]), words)

    def in_html(html: Markup) -> Markup:
        if _is_plain(html):
            return html
        return Markup("".join(part if _TAG.match(part) else in_words(part) for part in _TAG.split(str(html))))

    labels = tuple((english, unescape(in_html(escape(own)))) for english, own in sheet.look.labels)
    return replace(with_texts(sheet, in_html), look=replace(sheet.look, labels=labels))


def _some(clusters: set[str]) -> str:
    more = f" and {len(clusters) - 5:,} more" if len(clusters) > 5 else ""
    return " ".join(sorted(clusters)[:5]).replace("\u200d", "") + more
