"""Prepares a Word file's XML for mammoth, which knows nothing of hidden text, list numbers or home-made headings."""

import re
from copy import copy
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from dicepress.interchange.formats.office import local
from dicepress.interchange.formats.word_headings import mark_headings
from dicepress.interchange.formats.word_lines import split_at_breaks, with_wrapped_lines_joined
from dicepress.interchange.formats.word_styles import (
    ListNumber,
    WordStyles,
    all_named,
    is_on,
    runs_with_text,
    set_style,
    value_at,
)
from dicepress.interchange.formats.word_tables import with_tabs_as_tables, without_frames, words_in
from dicepress.interchange.which_die.told_dice import orders_roll, spoken_dice

HIDDEN_STYLE = "DicepressHidden"
PLAIN_STYLE = "DicepressPlain"
NUMBER_MARK = "dicepress-number-"
LETTER_MARK = "dicepress-letter"
_USED = {"rPr": {"b", "i", "strike", "vertAlign", "rStyle", "del"}, "pPr": {"pStyle", "numPr", "rPr"},
         "tcPr": {"gridSpan", "vMerge"}, "tblPr": {"tblStyle"}}  # fmt: skip
# Elements that mammoth passes over, each with one that it reads and that means much the same.
_READ_AS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "tab"}
_LONGEST_LEAD_IN = 300
_CONTENTS = re.compile(
    r"(?i)(?:(?:table of )?contents?|[ií]ndice?|index|inhalt\w*|sommaire|table des matières|sumário|содержание) ?:?"
)
_PRIVATE = re.compile("[\uf020-\uf0ff]")


def _keep_number(
    paragraph: Element, number: ListNumber, styles: WordStyles, is_alone_in_cell: bool, outer_item: str
) -> None:
    """Give a list's item its number. One that no list can show, such as a heading's or `Room B`, becomes text.

    Letters under an item that names a die stand for its faces. Others stay letters, inside that item.
    """
    prefix = paragraph.tag.removesuffix("p")
    is_heading = styles.heading_level(paragraph) is not None
    is_plain = re.fullmatch(r"[(\[]?[0-9]+[.):\]]?" if not number.level else r"\(?\w+[.)]?", number.label)
    stays_item = bool(is_plain) and not is_heading and not is_alone_in_cell
    is_lettered = number.label.strip("(.)").isalpha() and not (spoken_dice(outer_item) or orders_roll(outer_item))
    if not number.label or (stays_item and not is_lettered):
        paragraph.insert(0, Element(f"{prefix}bookmarkStart", {f"{prefix}name": f"{NUMBER_MARK}{number.value}"}))
        return
    run, first = Element(f"{prefix}r"), next(iter(runs_with_text(paragraph)), None)
    if first is not None:
        run.extend(map(copy, first.findall(f"{prefix}rPr")))
    SubElement(run, f"{prefix}t").text = f"{number.label} " if first is not None else number.label.rstrip(".)")
    paragraph.insert(0, run)
    if stays_item:
        paragraph.insert(0, Element(f"{prefix}bookmarkStart", {f"{prefix}name": LETTER_MARK}))
    elif not is_heading:
        set_style(paragraph, PLAIN_STYLE)


def _keep_symbols(run: Element, prefix: str) -> None:
    """Word stores the letters of a decorative font as private characters. Those of a font of symbols are left."""
    fonts = " ".join(value for each in run.iterfind("*/{*}rFonts") for value in each.attrib.values())
    if fonts and not re.search("Symbol|dings", fonts):
        for text in run.iterfind(f"{prefix}t"):
            text.text = _PRIVATE.sub(
                lambda found: bytes([ord(found[0]) & 0xFF]).decode("cp1252", "ignore"), text.text or ""
            )


def _keep_drawn_words(run: Element, prefix: str) -> None:
    """Rewrite a run's ruby, its WordArt, and any text box that has no copy in the older form that mammoth reads."""
    for child in list(run):
        name = local(child.tag)
        if name == "ruby":
            SubElement(run, f"{prefix}t").text = "".join(
                "".join(base.itertext()) for base in all_named(child, "rubyBase")
            )
            run.remove(child)
        elif name in ("pict", "drawing", "AlternateContent"):
            if art := " ".join(path.get("string", "") for path in all_named(child, "textpath")).strip():
                SubElement(run, f"{prefix}t").text = art
            if not any(all_named(old, "txbxContent") for old in all_named(child, "pict")):
                _move_boxes(child, SubElement(run, f"{prefix}pict"))


def _move_boxes(drawing: Element, holder: Element) -> None:
    """A box inside another stays in its own run, which may be hidden."""
    boxes = all_named(drawing, "txbxContent")
    inner = {each for box in boxes for paragraph in box for each in all_named(paragraph, "txbxContent")}
    for box in boxes:
        if box not in inner:
            holder.extend(box)
            del box[:]


def _is_contents(block: Element) -> bool:
    """Google Docs gives the lines of a table of contents no style of their own."""
    return value_at(block, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"


def _without_title_of_contents(blocks: list[Element], styles: WordStyles) -> list[Element]:
    """The table of contents is left out, so its title would stand over nothing."""
    filled = [block for block in blocks if words_in(block)]
    for title, below in pairwise(filled):
        if _CONTENTS.fullmatch(words_in(title)) and (_is_contents(below) or styles.is_in_contents(below)):
            blocks.remove(title)
            break
    return blocks


def _unwrapped(block: Element) -> list[Element]:
    """The blocks inside a form's control, or the block itself. A table of contents has none."""
    if local(block.tag) != "sdt":
        return [block]
    inside = [] if _is_contents(block) else block.findall("{*}sdtContent/*")
    return [each for inner in inside for each in _unwrapped(inner)]


def prepare(root: Element, styles: WordStyles) -> None:
    """Rewrite the body, or the footnotes, so that what mammoth would lose is in a form that it keeps."""
    prefix = root.tag.removesuffix(local(root.tag))
    for run in list(root.iter(f"{prefix}r")):
        _keep_drawn_words(run, prefix)
        _keep_symbols(run, prefix)
    for element in list(root.iter()):
        if local(element.tag) in _READ_AS:
            element.tag = prefix + _READ_AS[local(element.tag)]
        elif local(element.tag) == "br":
            # mammoth leaves nothing for the break of a page or a column, not even a space.
            element.attrib.clear()
        elif local(element.tag) == "Choice":
            # A text box is written twice, and mammoth reads the other copy.
            element.clear()
        elif local(element.tag) in ("oMath", "oMathPara"):
            words, is_hidden = "".join(element.itertext()), all_named(element, "vanish")
            element.clear()
            element.tag = f"{prefix}r"
            SubElement(element, f"{prefix}rPr").extend(is_hidden[:1])
            SubElement(element, f"{prefix}t").text = words
    for body in root.iterfind(f"{prefix}body"):
        blocks = [block for each in _without_title_of_contents(list(body), styles) for block in _unwrapped(each)]
        blocks = [line for each in blocks for line in split_at_breaks(each, styles)]
        plain = {each for each in blocks if each.tag == f"{prefix}p" and styles.is_plain(each)}
        body[:] = with_tabs_as_tables(with_wrapped_lines_joined(blocks, plain), plain, prefix)
    paragraphs, hidden, hidden_tables = list(root.iter(f"{prefix}p")), set[Element](), set[Element]()
    cells = (cell.findall(f"{prefix}p") for cell in root.iter(f"{prefix}tc"))
    alone = {inside[0] for inside in cells if len(inside) == 1}
    last_items: dict[int, str] = {}
    for paragraph in paragraphs:
        style = value_at(paragraph, "pPr", "pStyle")
        is_deleted = is_on(value_at(paragraph, "pPr", "rPr", "del"))
        if not is_deleted and (number := styles.next_number(paragraph)):
            _keep_number(paragraph, number, styles, paragraph in alone, last_items.get(number.level - 1, ""))
            last_items[number.level] = words_in(paragraph)[-_LONGEST_LEAD_IN:]
        for run in paragraph.iter(f"{prefix}r"):
            if is_on(styles.of_run(run, style, "vanish")):
                # A text box in a hidden run is hidden too.
                hidden.update(run.iter(f"{prefix}r"))
    for link in root.iter(f"{prefix}hyperlink"):
        # A link with no words left would print its address.
        if hidden.issuperset(runs_with_text(link)):
            link.tag = f"{prefix}smartTag"
    for row in root.iter(f"{prefix}tr"):
        if is_on(value_at(row, "trPr", "hidden")):
            hidden.update(row.iter(f"{prefix}r"))
    for table in root.iter(f"{prefix}tbl"):
        # A hidden roll cell could not be read as a roll, so its whole table is hidden instead.
        firsts = [
            runs_with_text(cell) for row in table.iterfind(f"{prefix}tr") for cell in row.findall(f"{prefix}tc")[:1]
        ]
        if any(runs and hidden.issuperset(runs) for runs in firsts):
            hidden.difference_update(table.iter(f"{prefix}r"))
            hidden_tables.add(table)
            set_style(table, HIDDEN_STYLE)
    headings = mark_headings(root, paragraphs, styles)
    for body in root.iterfind(f"{prefix}body"):
        body[:] = without_frames(list(body), hidden_tables, headings)
    for run in hidden:
        set_style(run, HIDDEN_STYLE)
    # Most of a Word file is formatting, on which mammoth would spend most of its time.
    for name, used in _USED.items():
        for properties in list(root.iter(prefix + name)):
            properties[:] = [child for child in properties if local(child.tag) in used]
    for element in (*paragraphs, *root.iter(f"{prefix}r"), *root.iter(f"{prefix}tc")):
        element.attrib.clear()
        element[:] = [child for child in element if len(child) or not child.tag.endswith("Pr")]
    for text in root.iter(f"{prefix}t"):
        text.attrib.clear()
