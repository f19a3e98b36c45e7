"""The styles and lists of an .odt file, and what they are in Word's XML."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from dicepress.interchange.formats.office import attributes, local

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MOST_PARENTS = 10
_DEEPEST_LIST = 8
_NUMERALS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def add(parent: Element, tag: str, **given: object) -> Element:
    """Add an element of Word's."""
    return SubElement(parent, WORD + tag, {WORD + name: str(value) for name, value in given.items()})


class TextLook(NamedTuple):
    points: float = 12
    is_bold: bool = False
    is_italic: bool = False
    is_underlined: bool = False
    is_struck: bool = False
    is_centred: bool = False
    is_hidden: bool = False
    # Word's name for raised or lowered text.
    position: str = ""
    # 0 is the document's title.
    heading_level: int | None = None
    list_style: str = ""

    def with_settings(self, given: dict[str, str]) -> "TextLook":
        look = self
        if size := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)(pt|%)", given.get("font-size", "")):
            look = look._replace(points=min(float(size[1]) * (look.points / 100 if size[2] == "%" else 1), 999))
        if weight := given.get("font-weight"):
            look = look._replace(is_bold=weight in ("bold", "600", "700", "800", "900"))
        if slant := given.get("font-style"):
            look = look._replace(is_italic=slant != "normal")
        if line := given.get("text-underline-style"):
            look = look._replace(is_underlined=line != "none")
        if line := given.get("text-line-through-style"):
            look = look._replace(is_struck=line != "none")
        if alignment := given.get("text-align"):
            look = look._replace(is_centred=alignment == "center")
        if shift := given.get("text-position"):
            position = "" if shift.startswith("0") else "subscript" if shift.startswith(("sub", "-")) else "superscript"
            look = look._replace(position=position)
        is_hidden = given.get("display") in ("none", "condition", "false") or given.get("visibility") == "collapse"
        return look._replace(is_hidden=look.is_hidden or is_hidden)

    def new_run(self, parent: Element) -> Element:
        run = add(parent, "r")
        formats = add(run, "rPr")
        add(formats, "sz", val=round(2 * self.points))
        switches = (self.is_bold, self.is_italic, self.is_underlined, self.is_struck, self.is_hidden)
        for name, is_on in zip(("b", "i", "u", "strike", "vanish"), switches, strict=True):
            if is_on:
                add(formats, name)
        if self.position:
            add(formats, "vertAlign", val=self.position)
        return run


class OpenStyles:
    def __init__(self, roots: Iterable[Element]) -> None:
        self._styles: dict[tuple[str, str], Element] = {}
        self.lists: dict[str, Element] = {}
        self.usual = TextLook()
        self._looks: dict[tuple[str, str, TextLook], TextLook] = {}
        for style in (each for root in roots for group in root if group.tag.endswith("styles") for each in group):
            kind, given = local(style.tag), attributes(style)
            if kind == "style":
                self._styles[given.get("family", ""), given.get("name", "")] = style
            elif kind in ("list-style", "outline-style"):
                self.lists[given.get("name", "") if kind == "list-style" else kind] = style
            elif kind == "default-style" and given.get("family") == "paragraph":
                self.usual = _with_style(self.usual, style)

    def clip(self, name: str) -> str:
        """How a frame in this style crops its picture, as in `rect(1cm, 0cm, 2cm, 0cm)`."""
        return "".join(attributes(each).get("clip", "") for each in self._styles.get(("graphic", name), ()))

    def look(self, family: str, name: str, around: TextLook) -> TextLook:
        """How text looks in this style, which changes only some things about the text around it."""
        if (family, name, around) not in self._looks:
            chain, look, parent = list[Element](), around, name
            while len(chain) < _MOST_PARENTS:
                if (style := self._styles.get((family, parent), self._styles.get(("", parent)))) is None:
                    break
                chain.append(style)
                parent = attributes(style).get("parent-style-name", "")
            for style in reversed(chain):
                look = _with_style(look, style)
            self._looks[family, name, around] = look
        return self._looks[family, name, around]


def _with_style(look: TextLook, style: Element) -> TextLook:
    given = attributes(style)
    for settings in style:
        look = look.with_settings(attributes(settings))
    # Google Docs saves a heading as a paragraph with a heading's style.
    if heading := re.fullmatch("Heading_20_([1-9])|Title", given.get("name", "")):
        look = look._replace(heading_level=int(heading[1] or 0))
    return look._replace(list_style=given.get("list-style-name", look.list_style))


class CountedList:
    """A list and any that continue it, as a list of Word's. Its levels are described as they are used."""

    def __init__(self, numbering: Element) -> None:
        self._numbering, self._name = numbering, len(numbering)
        self._kind = add(numbering, "abstractNum", abstractNumId=self._name)
        self._instance = self._new_instance()

    def _new_instance(self) -> Element:
        instance = add(self._numbering, "num", numId=len(self._numbering))
        add(instance, "abstractNumId", val=self._name)
        return instance

    def number(self, properties: Element, style: Element | None, level: int, start: str | None) -> None:
        """Make a paragraph the next item at this level, or one that starts again from a number."""
        level = min(level, _DEEPEST_LIST)
        while len(self._kind) <= level:
            self._describe(len(self._kind), style)
        if start:
            self._instance = self._new_instance()
            add(add(self._instance, "lvlOverride", ilvl=level), "startOverride", val=int(start))
        place = add(properties, "numPr")
        add(place, "ilvl", val=level)
        add(place, "numId", val=self._instance.get(f"{WORD}numId"))

    def _describe(self, level: int, style: Element | None) -> None:
        given, described = level_of(style, level), add(self._kind, "lvl", ilvl=level)
        add(described, "start", val=int(given.get("start-value", 1)))
        add(
            described,
            "numFmt",
            val=_NUMERALS.get(given["num-format"], "decimal") if "num-format" in given else "bullet",
        )
        shown = range(max(level + 2 - int(given.get("display-levels", 1)), 1), level + 2)
        numbers = ".".join(f"%{each}" for each in shown)
        add(described, "lvlText", val=given.get("num-prefix", "") + numbers + given.get("num-suffix", ""))


def level_of(style: Element | None, level: int) -> dict[str, str]:
    """The settings of a list's level, counted from 0. Bullets have none, and nor has a level with no numbers."""
    levels = [] if style is None else style[level : level + 1]
    given = [attributes(each) for each in levels if not each.tag.endswith(("-bullet", "-image"))]
    return {"num-format": "1"} | given[0] if given and given[0].get("num-format") != "" else {}
