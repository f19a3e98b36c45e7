"""Prepares a Word file's XML for mammoth, which knows nothing of hidden text, list numbers or home-made headings."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from dicepress.interchange.formats.office import attributes, local

HIDDEN_STYLE = "DicepressHidden"
NUMBER_MARK = "dicepress-number-"
_USED = {"rPr": {"b", "i", "strike", "vertAlign", "rStyle", "del"}, "pPr": {"pStyle", "numPr", "rPr"},
         "tcPr": {"gridSpan", "vMerge"}, "tblPr": {"tblStyle"}}  # fmt: skip
# Elements that mammoth passes over, each with one that it reads and that means much the same.
_READ_AS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "tab"}
_LONGEST_HEADING = 80
_LONGEST_CHAIN = 20


def _value(element: Element | None, *path: str) -> str | None:
    """The value of the property at the end of this path. One that is there but has none is on."""
    for name in path:
        if element is not None:
            element = element.find(element.tag[: element.tag.rfind("}") + 1] + name)
    return None if element is None else attributes(element).get("val", "1")


def _is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _all(root: Element, name: str) -> list[Element]:
    return [each for each in root.iter() if local(each.tag) == name]


def _runs_with_text(element: Element) -> list[Element]:
    return [run for run in _all(element, "r") if "".join(run.itertext()).strip()]


def _set_style(element: Element, style: str) -> None:
    """Give a paragraph, a run or a table this style."""
    properties = element.find(f"{element.tag}Pr")
    if properties is None:
        element.insert(0, properties := Element(f"{element.tag}Pr"))
    properties.insert(0, Element(f"{element.tag}Style", {f"{element.tag.removesuffix(local(element.tag))}val": style}))


class WordStyles:
    """A document's styles and numbered lists, and how far each list has counted."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {attributes(style).get("styleId"): style for style in _all(styles, "style")}
        self._kinds = {attributes(kind).get("abstractNumId"): kind for kind in _all(numbering, "abstractNum")}
        self._lists = {attributes(each).get("numId"): each for each in _all(numbering, "num")}
        self._inherited: dict[tuple[str | None, tuple[str, ...]], str | None] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[str | None, int]] = set()

    def inherited(self, style: str | None, *path: str) -> str | None:
        if (style, path) not in self._inherited:
            value, name = None, style
            for _ in range(_LONGEST_CHAIN):
                if value is None and name is not None:
                    value, name = _value(self._styles.get(name), *path), _value(self._styles.get(name), "basedOn")
            self._inherited[style, path] = value
        return self._inherited[style, path]

    def of_paragraph(self, paragraph: Element, *path: str) -> str | None:
        return _value(paragraph, "pPr", *path) or self.inherited(_value(paragraph, "pPr", "pStyle"), "pPr", *path)

    def of_run(self, run: Element, paragraph_style: str | None, name: str) -> str | None:
        own = _value(run, "rPr", name) or self.inherited(_value(run, "rPr", "rStyle"), "rPr", name)
        return own or self.inherited(paragraph_style, "rPr", name)

    def heading_level(self, paragraph: Element) -> int | None:
        """0 for the document's title."""
        name = (self.inherited(_value(paragraph, "pPr", "pStyle"), "name") or "").lower()
        if found := re.fullmatch("heading ?([1-9])|title", name):
            return int(found[1] or 0)
        outline = self.of_paragraph(paragraph, "outlineLvl") or "9"
        return int(outline) + 1 if int(outline) in range(9) else None

    def next_number(self, paragraph: Element) -> int | None:
        """The number that Word shows before a paragraph. Lists of one kind count on, unless one starts again."""
        name, level = (
            self.of_paragraph(paragraph, "numPr", "numId"),
            int(self.of_paragraph(paragraph, "numPr", "ilvl") or 0),
        )
        kind = _value(self._lists.get(name), "abstractNumId")
        if name not in self._lists or kind not in self._kinds:
            return None

        def at_level(parent: Element) -> Element | None:
            return next((each for each in parent if attributes(each).get("ilvl") == str(level)), None)

        counts = {depth: count for depth, count in self._counts.get(kind, {}).items() if depth <= level}
        restart = _value(at_level(self._lists[name]), "startOverride")
        if level not in counts or (restart and (name, level) not in self._started):
            counts[level] = int(restart or _value(at_level(self._kinds[kind]), "start") or 1) - 1
        counts[level] += 1
        self._counts[kind] = counts
        self._started.add((name, level))
        return counts[level]


def _bold_lines(body: Element, styles: WordStyles) -> dict[Element, int]:
    """Heading levels for a document with no heading styles: short lines that are bold or large, by their size."""
    sizes, usual = {}, Counter[int]()
    for paragraph in (each for each in body if local(each.tag) == "p"):
        style, runs = _value(paragraph, "pPr", "pStyle"), _runs_with_text(paragraph)
        text = "".join(paragraph.itertext()).strip()
        size = min((int(float(styles.of_run(run, style, "sz") or 22)) for run in runs), default=0)
        usual[size] += len(text)
        is_listed = _is_on(styles.of_paragraph(paragraph, "numPr", "numId")) or re.match(r"[-–0-9]+[.:)]?\s", text)
        if runs and len(text) <= _LONGEST_HEADING and not text.endswith((".", ",", "!")) and not is_listed:
            sizes[paragraph] = size, all(_is_on(styles.of_run(run, style, "b")) for run in runs)
    text_size = max(usual, key=usual.__getitem__, default=0)
    found = {each: size for each, (size, is_bold) in sizes.items() if is_bold or size > 1.2 * text_size}
    ranks = sorted(set(found.values()), reverse=True)
    top = 0 if list(found.values()).count(max(ranks, default=0)) == 1 else 1
    return {paragraph: top + ranks.index(size) for paragraph, size in found.items()}


def _mark_headings(root: Element, paragraphs: list[Element], styles: WordStyles) -> None:
    levels = {each: level for each in paragraphs if (level := styles.heading_level(each)) is not None}
    if not any(levels.values()):
        guessed = {each: level for body in _all(root, "body") for each, level in _bold_lines(body, styles).items()}
        levels = {each: max(level, 1) if levels else level for each, level in guessed.items()} | levels
    below_title = 1 if 0 in levels.values() else 0
    for paragraph, level in levels.items():
        _set_style(paragraph, f"DicepressHeading{min(level + below_title, 6)}")


def _keep_drawn_words(run: Element, prefix: str) -> None:
    """Rewrite a run's ruby, its WordArt, and any text box that has no copy in the older form that mammoth reads."""
    for child in list(run):
        name = local(child.tag)
        if name == "ruby":
            SubElement(run, f"{prefix}t").text = "".join("".join(base.itertext()) for base in _all(child, "rubyBase"))
            run.remove(child)
        elif name in ("pict", "drawing", "AlternateContent"):
            if art := " ".join(path.get("string", "") for path in _all(child, "textpath")).strip():
                SubElement(run, f"{prefix}t").text = art
            if not any(_all(old, "txbxContent") for old in _all(child, "pict")):
                _move_boxes(child, SubElement(run, f"{prefix}pict"))


def _move_boxes(drawing: Element, holder: Element) -> None:
    """A box inside another stays in its own run, which may be hidden."""
    boxes = _all(drawing, "txbxContent")
    inner = {each for box in boxes for paragraph in box for each in _all(paragraph, "txbxContent")}
    for box in boxes:
        if box not in inner:
            holder.extend(box)
            del box[:]


def prepare(root: Element, styles: WordStyles) -> None:
    """Rewrite the body, or the footnotes, so that what mammoth would lose is in a form that it keeps."""
    prefix = root.tag.removesuffix(local(root.tag))
    for run in list(root.iter(f"{prefix}r")):
        _keep_drawn_words(run, prefix)
    for element in list(root.iter()):
        if local(element.tag) in _READ_AS:
            element.tag = prefix + _READ_AS[local(element.tag)]
        elif local(element.tag) == "Choice":
            # A text box is written twice, and mammoth reads the other copy.
            element.clear()
        elif local(element.tag) in ("oMath", "oMathPara"):
            words, is_hidden = "".join(element.itertext()), _all(element, "vanish")
            element.clear()
            element.tag = f"{prefix}r"
            SubElement(element, f"{prefix}rPr").extend(is_hidden[:1])
            SubElement(element, f"{prefix}t").text = words
    paragraphs, hidden = list(root.iter(f"{prefix}p")), set[Element]()
    for paragraph in paragraphs:
        style = _value(paragraph, "pPr", "pStyle")
        for run in paragraph.iter(f"{prefix}r"):
            if _is_on(styles.of_run(run, style, "vanish")):
                # A text box in a hidden run is hidden too.
                hidden.update(run.iter(f"{prefix}r"))
        is_deleted = _is_on(_value(paragraph, "pPr", "rPr", "del"))
        if not is_deleted and (number := styles.next_number(paragraph)) is not None:
            paragraph.insert(0, Element(f"{prefix}bookmarkStart", {f"{prefix}name": f"{NUMBER_MARK}{number}"}))
    for row in root.iter(f"{prefix}tr"):
        if _is_on(_value(row, "trPr", "hidden")):
            hidden.update(row.iter(f"{prefix}r"))
    for table in root.iter(f"{prefix}tbl"):
        # A hidden roll cell could not be read as a roll, so its whole table is hidden instead.
        firsts = [
            _runs_with_text(cell) for row in table.iterfind(f"{prefix}tr") for cell in row.findall(f"{prefix}tc")[:1]
        ]
        if any(runs and hidden.issuperset(runs) for runs in firsts):
            hidden.difference_update(table.iter(f"{prefix}r"))
            _set_style(table, HIDDEN_STYLE)
    _mark_headings(root, paragraphs, styles)
    for run in hidden:
        _set_style(run, HIDDEN_STYLE)
    # Most of a Word file is formatting, on which mammoth would spend most of its time.
    for name, used in _USED.items():
        for properties in list(root.iter(prefix + name)):
            properties[:] = [child for child in properties if local(child.tag) in used]
    for element in (*paragraphs, *root.iter(f"{prefix}r"), *root.iter(f"{prefix}tc")):
        element.attrib.clear()
        element[:] = [child for child in element if len(child) or not child.tag.endswith("Pr")]
    for text in root.iter(f"{prefix}t"):
        text.attrib.clear()
