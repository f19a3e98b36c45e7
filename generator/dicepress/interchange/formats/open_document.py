"""LibreOffice's .odt files, which are rewritten as Word's XML so that one reader knows how people lay out a page."""

import re
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement, tostring

from dicepress.interchange.formats import office, word
from dicepress.interchange.formats.office import attributes, local
from dicepress.interchange.formats.open_document_styles import WORD, CountedList, OpenStyles, TextLook, add, level_of
from dicepress.interchange.formats.word_pictures import ShownPicture, inline_picture, natural_size
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.transcript import Transcript
from dicepress.markdown.picture_marks import read_length

_RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "{http://schemas.openxmlformats.org/package/2006/relationships}"
_BLOCKS = {"p", "h", "list", "table", "section"}
_UNSEEN = {"annotation", "tracked-changes", "table-of-content", "alphabetical-index", "illustration-index"}
_UNSEEN |= {"table-index", "note-citation", "forms", "title", "desc", "number", "binary-data", "ruby-text"}
_MOST_REPEATS = 20


class _ListPlace(NamedTuple):
    counted: CountedList
    style: str
    level: int


class _Rewriter:
    """Fills in the parts of a Word file. A text box or a shape's words follow the paragraph that it is tied to."""

    def __init__(self, parts: dict[str, bytes], transcript: Transcript) -> None:
        self.parts, self.transcript = parts, transcript
        self.content = office.xml_of(parts, "content.xml")
        self.styles = OpenStyles([office.xml_of(parts, "styles.xml"), self.content])
        self.numbering, self.footnotes = Element(f"{WORD}numbering"), Element(f"{WORD}footnotes")
        self.links = Element(f"{_PACKAGE}Relationships")
        # The part that stands for each picture, by the picture's address.
        self.picture_parts: dict[str, str] = {}
        # The lists that a later one may continue, by their ids and by their styles.
        self.lists: dict[tuple[str, str], CountedList] = {}
        self.outline = CountedList(self.numbering)

    def word_parts(self) -> dict[str, bytes]:
        (text,) = self.content.iterfind("{*}body/{*}text")
        document, styles = Element(f"{WORD}document"), Element(f"{WORD}styles")
        add(document, "body").extend(self._blocks(text, self.styles.usual))
        add(add(styles, "style", type="paragraph", styleId="Title"), "name", val="Title")
        roots = {"document": document, "styles": styles, "numbering": self.numbering, "footnotes": self.footnotes}
        made = {f"word/{name}.xml": tostring(root) for name, root in roots.items()}
        made |= {f"word/_rels/{name}.xml.rels": tostring(self.links) for name in ("document", "footnotes")}
        return made | {part: self.parts.get(name, b"") for name, part in self.picture_parts.items()}

    def linked_pictures(self) -> dict[str, str]:
        """The address of each, by the name of its part. In the file, such an address starts from inside the archive."""
        return {part: unquote(name[3:]) for name, part in self.picture_parts.items() if name.startswith("../")}

    def _look(self, element: Element, family: str, around: TextLook) -> TextLook:
        given = attributes(element)
        return self.styles.look(family, given.get("style-name", ""), around).with_settings(given)

    def _blocks(self, element: Element, around: TextLook, place: _ListPlace | None = None) -> list[Element]:
        """Word's paragraphs and tables for any element."""
        kind = local(element.tag)
        if kind in _UNSEEN:
            return []
        if kind in ("p", "h", "frame"):
            return self._paragraph(element, around)
        if kind == "list":
            return self._list(element, around, place)
        around = self._look(element, kind, around)
        if kind == "table":
            return self._table(element, around)
        return [block for child in element for block in self._blocks(child, around)]

    def _paragraph(self, element: Element, around: TextLook, is_listed: bool = False) -> list[Element]:
        is_hidden = around.is_hidden or element.find(".//{*}hidden-paragraph") is not None
        look = self._look(element, "paragraph", self.styles.usual._replace(is_hidden=is_hidden))
        paragraph, level, following = Element(f"{WORD}p"), look.heading_level, list[Element]()
        properties = add(paragraph, "pPr")
        if local(element.tag) == "h":
            level = level if level == 0 else min(max(int(attributes(element).get("outline-level", 1)), 1), 9)
        if level == 0:
            add(properties, "pStyle", val="Title")
        elif level:
            add(properties, "outlineLvl", val=level - 1)
            outline = self.styles.lists.get("outline-style")
            is_counted = not is_listed and "is-list-header" not in attributes(element)
            if is_counted and level_of(outline, level - 1) and "".join(element.itertext()).strip():
                self.outline.number(properties, outline, level - 1, None)
        if look.is_centred:
            add(properties, "jc", val="center")
        self._contents(element, look, paragraph, following)
        return [paragraph, *following]

    def _contents(self, element: Element, look: TextLook, holder: Element, following: list[Element]) -> None:
        """Add an element's text to `holder` as runs, and any blocks inside it to `following`."""
        if local(element.tag) == "frame":
            self._picture(element, look, holder)
        _add_text(element.text, look, holder)
        for child in element:
            kind = local(child.tag)
            if kind in _BLOCKS:
                following += self._blocks(child, look)
            elif kind in ("tab", "line-break"):
                add(look.new_run(holder), "tab" if kind == "tab" else "br")
            elif kind == "s":
                _add_text(" ", look, holder)
            elif kind == "note":
                self._note(child, look, holder)
            elif kind not in _UNSEEN:
                inner = self._look(child, "text", look._replace(is_hidden=look.is_hidden or kind == "hidden-text"))
                address = attributes(child).get("href", "") if kind == "a" and child.find("{*}frame") is None else ""
                self._contents(child, inner, self._link(address, holder), following)
            _add_text(child.tail, look, holder)

    def _related(self, kind: str, target: str) -> dict[str, str]:
        name = f"link{len(self.links)}"
        SubElement(self.links, f"{_PACKAGE}Relationship", Id=name, Type=f"{_RELATED}/{kind}", Target=target)
        return {f"{{{_RELATED}}}id": name}

    def _link(self, address: str, holder: Element) -> Element:
        if not address.startswith(("http://", "https://")):
            return holder
        return SubElement(holder, f"{WORD}hyperlink", self._related("hyperlink", address))

    def _note(self, note: Element, look: TextLook, holder: Element) -> None:
        footnote = add(self.footnotes, "footnote", id=len(self.footnotes) + 1)
        add(look.new_run(holder), "footnoteReference", id=len(self.footnotes))
        footnote.extend(self._blocks(note, look))

    def _picture(self, frame: Element, look: TextLook, holder: Element) -> None:
        """A frame may have one picture in several formats, of which the last is the commonest."""
        if frame.find("{*}object") is not None or frame.find("{*}object-ole") is not None:
            message = "this file's charts, formulas and embedded spreadsheets are not printed"
            self.transcript.warn(message, "Paste them in again as tables or pictures.")
            return
        for image in frame.findall("{*}image")[-1:]:
            name = attributes(image).get("href", "")
            part = self.picture_parts.setdefault(name, f"word/media/{len(self.picture_parts)}/{PurePath(name).name}")
            (link,) = self._related("image", part.removeprefix("word/")).values()
            size = (_points(attributes(frame).get(each, "")) for each in ("width", "height"))
            shown = ShownPicture(*size, *self._cut_off(frame, self.parts.get(name, b"")))
            add(look.new_run(holder), "drawing").append(inline_picture(link, shown))

    def _cut_off(self, frame: Element, content: bytes) -> list[float]:
        """The shares that are cropped from a picture's left, top, right and bottom. A style gives them as lengths."""
        lengths = re.findall(r"-?[0-9.]+[a-z]*", self.styles.clip(attributes(frame).get("style-name", "")))
        if len(lengths) != 4 or not any(map(_points, lengths)) or not (size := natural_size(content)):
            return []
        top, right, bottom, left = map(_points, lengths)
        return [left / size[0], top / size[1], right / size[0], bottom / size[1]]

    def _list(self, element: Element, around: TextLook, outer: _ListPlace | None) -> list[Element]:
        given, first = attributes(element), element.find("*/{*}p")
        own_style = self._look(first, "paragraph", around).list_style if first is not None else ""
        style = given.get("style-name") or (outer.style if outer else own_style)
        if outer:
            place = _ListPlace(outer.counted, style, outer.level + 1)
        else:
            by_style = self.lists.get(("style", style)) if given.get("continue-numbering") == "true" else None
            counted = self.lists.get(("id", given.get("continue-list", "?")), by_style) or CountedList(self.numbering)
            self.lists["style", style] = self.lists["id", given.get("id", "")] = counted
            place = _ListPlace(counted, style, 0)
        return [block for item in element for block in self._item(item, around, place)]

    def _item(self, item: Element, around: TextLook, place: _ListPlace) -> list[Element]:
        """An item's further paragraphs become lines of its first, since Word would end the list at them."""
        blocks: list[Element] = []
        is_open = False
        for child in item:
            kind = local(child.tag)
            if kind not in ("p", "h"):
                blocks += self._blocks(child, around, place)
                continue
            paragraph, *following = self._paragraph(child, around, is_listed=True)
            if is_open and kind == "p" and len(blocks) == 1:
                add(add(blocks[0], "r"), "br")
                blocks[0].extend(paragraph[1:])
                blocks += following
                continue
            if not blocks and local(item.tag) == "list-item":
                style, start = self.styles.lists.get(place.style), attributes(item).get("start-value")
                if kind == "p" or level_of(style, place.level):
                    place.counted.number(paragraph[0], style, place.level, start)
                is_open = kind == "p"
            blocks += [paragraph, *following]
        return blocks

    def _table(self, element: Element, around: TextLook) -> list[Element]:
        table = Element(f"{WORD}tbl")
        # For each column in which a merged cell starts, its width and its last row.
        merged: dict[int, tuple[int, int]] = {}
        rows = (row for child in element for row in (child, *child) if local(row.tag) == "table-row")
        for number, row in enumerate(rows):
            made, look = add(table, "tr"), self._look(row, "table-row", around)
            cells = (each for each in row for _ in range(_repeats(each)) if each.tag.endswith("table-cell"))
            for column, cell in enumerate(cells):
                given, is_covered = attributes(cell), local(cell.tag) == "covered-table-cell"
                if not is_covered:
                    width, height = (int(given.get(f"number-{name}-spanned", 1)) for name in ("columns", "rows"))
                    merged[column] = width, number + height - 1
                width, last_row = merged.get(column, (1, -1))
                if number <= last_row:
                    properties = add(inside := add(made, "tc"), "tcPr")
                    add(properties, "gridSpan", val=width)
                    add(properties, "vMerge", val="continue" if is_covered else "restart")
                    inside.extend([] if is_covered else self._blocks(cell, look))
        return [table]


def _repeats(cell: Element) -> int:
    """Only blank cells are repeated, since copies of tables inside tables could fill the memory."""
    is_blank = len(cell) <= 1 and not any(len(child) or child.text for child in cell)
    return min(int(attributes(cell).get("number-columns-repeated", 1)), _MOST_REPEATS) if is_blank else 1


def _points(length: str) -> float:
    found = read_length(length, "width")
    return found.amount if found and found.unit == "pt" else 0


def _add_text(text: str | None, look: TextLook, holder: Element) -> None:
    if text:
        add(look.new_run(holder), "t").text = text


def read(path: Path) -> ImportedFile:
    transcript, parts = Transcript(str(path)), office.unpacked(path, word.MOST_XML)
    with office.reporting_damage(path):
        rewriter = _Rewriter(parts, transcript)
        word.refuse_if_too_much(path, [rewriter.content])
        made = rewriter.word_parts()
        title = office.xml_of(parts, "meta.xml").findtext(".//{*}title", "")
    return word.read_parts(path, made, transcript, title, rewriter.linked_pictures())
