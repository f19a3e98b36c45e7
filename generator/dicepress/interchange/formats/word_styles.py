"""A Word file's styles and numbered lists, and the properties of its paragraphs and runs."""

import re
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dicepress.interchange.formats.office import attributes, local

_LONGEST_LABEL = 80
_LONGEST_CHAIN = 20


class ListNumber(NamedTuple):
    """`label` is what Word shows, such as `3.` or `Room C`. A bullet has none."""

    value: int
    level: int
    label: str


def value_at(element: Element | None, *path: str) -> str | None:
    """The value of the property at the end of this path. One that is there but has none is on."""
    for name in path:
        if element is not None:
            element = element.find(element.tag[: element.tag.rfind("}") + 1] + name)
    return None if element is None else attributes(element).get("val", "1")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off", "none")


def all_named(root: Element, name: str) -> list[Element]:
    return [each for each in root.iter() if local(each.tag) == name]


def runs_with_text(element: Element) -> list[Element]:
    return [run for run in all_named(element, "r") if "".join(run.itertext()).strip()]


def set_style(element: Element, style: str) -> None:
    """Give a paragraph, a run or a table this style."""
    properties = element.find(f"{element.tag}Pr")
    if properties is None:
        element.insert(0, properties := Element(f"{element.tag}Pr"))
    properties.insert(0, Element(f"{element.tag}Style", {f"{element.tag.removesuffix(local(element.tag))}val": style}))


class WordStyles:
    """A document's styles and numbered lists, and how far each list has counted."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {attributes(style).get("styleId"): style for style in all_named(styles, "style")}
        self._kinds = {attributes(kind).get("abstractNumId"): kind for kind in all_named(numbering, "abstractNum")}
        self._lists = {attributes(each).get("numId"): each for each in all_named(numbering, "num")}
        usual = (each for each in self._styles.values() if is_on(attributes(each).get("default")))
        sizes = [value_at(each, "rPr", "sz") for each in usual if attributes(each).get("type") == "paragraph"]
        self._usual_size = next(
            filter(None, [*sizes, value_at(styles, "docDefaults", "rPrDefault", "rPr", "sz")]), "22"
        )
        self._inherited: dict[tuple[str | None, tuple[str, ...]], str | None] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[str | None, int]] = set()

    def inherited(self, style: str | None, *path: str) -> str | None:
        if (style, path) not in self._inherited:
            value, name = None, style
            for _ in range(_LONGEST_CHAIN):
                if value is None and name is not None:
                    value, name = value_at(self._styles.get(name), *path), value_at(self._styles.get(name), "basedOn")
            self._inherited[style, path] = value
        return self._inherited[style, path]

    def of_paragraph(self, paragraph: Element, *path: str) -> str | None:
        return value_at(paragraph, "pPr", *path) or self.inherited(value_at(paragraph, "pPr", "pStyle"), "pPr", *path)

    def of_run(self, run: Element, paragraph_style: str | None, name: str) -> str | None:
        own = value_at(run, "rPr", name) or self.inherited(value_at(run, "rPr", "rStyle"), "rPr", name)
        return own or self.inherited(paragraph_style, "rPr", name)

    def size(self, run: Element, paragraph_style: str | None) -> int:
        """In half points."""
        return int(float(self.of_run(run, paragraph_style, "sz") or self._usual_size))

    def is_plain(self, paragraph: Element) -> bool:
        """Whether a paragraph is no heading, no item of a list and no line of a table of contents."""
        return (
            not (self.is_listed(paragraph) or self.is_in_contents(paragraph)) and self.heading_level(paragraph) is None
        )

    def is_in_contents(self, paragraph: Element) -> bool:
        return bool(re.match("(?i)toc |contents ", self.inherited(value_at(paragraph, "pPr", "pStyle"), "name") or ""))

    def is_listed(self, paragraph: Element) -> bool:
        return is_on(self.of_paragraph(paragraph, "numPr", "numId"))

    def heading_level(self, paragraph: Element) -> int | None:
        """0 for the document's title."""
        name = (self.inherited(value_at(paragraph, "pPr", "pStyle"), "name") or "").lower()
        if found := re.fullmatch("heading ?([1-9])|title", name):
            return int(found[1] or 0)
        outline = self.of_paragraph(paragraph, "outlineLvl") or "9"
        return int(outline) + 1 if int(outline) in range(9) else None

    def next_number(self, paragraph: Element) -> ListNumber | None:
        """The number that Word shows before a paragraph. Lists of one kind count on, unless one starts again."""
        name = self.of_paragraph(paragraph, "numPr", "numId")
        level = int(self.of_paragraph(paragraph, "numPr", "ilvl") or 0)
        kind = value_at(self._lists.get(name), "abstractNumId")
        if name not in self._lists or kind not in self._kinds:
            return None

        def setting(depth: int, key: str) -> str | None:
            own, shared = (
                next((each for each in parent if attributes(each).get("ilvl") == str(depth)), None)
                for parent in (self._lists[name], self._kinds[kind])
            )
            return value_at(own, key) or value_at(own, "lvl", key) or value_at(shared, key)

        counts = {depth: count for depth, count in self._counts.get(kind, {}).items() if depth <= level}
        restart = setting(level, "startOverride")
        if level not in counts or (restart and (name, level) not in self._started):
            counts[level] = int(restart or setting(level, "start") or 1) - 1
        counts[level] += 1
        self._counts[kind] = counts
        self._started.add((name, level))

        def numeral(mark: re.Match[str]) -> str:
            depth = int(mark[1]) - 1
            return _numeral(counts.get(depth, 1), setting(depth, "numFmt") or "")

        pattern = "" if setting(level, "numFmt") == "bullet" else setting(level, "lvlText") or ""
        return ListNumber(counts[level], level, re.sub("%([1-9])", numeral, pattern[:_LONGEST_LABEL]).strip())


def _numeral(number: int, form: str) -> str:
    """A number in one of Word's formats. Those of other scripts are given in digits."""
    text = f"{number:02}" if form == "decimalZero" else str(number)
    if form.endswith("Letter") and 0 < number < 100:
        text = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    elif form.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[number % 10]
    return "" if form == "none" else text.upper() if form.startswith("upper") else text
