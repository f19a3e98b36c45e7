"""Finds the headings of a Word file: those that have a style, and short lines that only look like headings."""

import re
from collections import Counter
from itertools import groupby, islice, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dicepress.interchange.formats.office import local
from dicepress.interchange.formats.word_styles import WordStyles, is_on, runs_with_text, set_style, value_at
from dicepress.interchange.formats.word_tables import marks_secret, words_in

_LONGEST_HEADING = 80
_MOST_IN_A_ROW = 3
_FEWEST_PLAIN = 3
_SHORTEST_PROSE = 80
_RUNS_MEASURED = 200
_NUMBERED = re.compile(r"[-–0-9]+[.:)]?\s")
# A few words that are no sentence, no field such as `HP: 6` and no address.
_NAME = re.compile(r"[^\W\d_][^.:;!=/]{1,48}")


class _Look(NamedTuple):
    size: int
    is_bold: bool
    is_underlined: bool


def _look_of(paragraph: Element, styles: WordStyles) -> _Look:
    style, runs = value_at(paragraph, "pPr", "pStyle"), runs_with_text(paragraph)
    is_bold, is_underlined = (all(is_on(styles.of_run(run, style, name)) for run in runs) for name in "bu")
    is_link = paragraph.find("{*}hyperlink") is not None or paragraph.find("*/{*}instrText") is not None
    return _Look(min((styles.size(run, style) for run in runs), default=0), is_bold, is_underlined and not is_link)


def _text_size(body: Element, looks: dict[Element, _Look], styles: WordStyles) -> int:
    usual = Counter[int]()
    for paragraph, look in looks.items():
        usual[look.size] += len(words_in(paragraph))
    # Where nearly all the text is in tables, the lines between them are no measure of its size.
    if usual.total() < len(words_in(body)) / 4:
        for table in body.iterfind("{*}tbl"):
            for run in islice(table.iterfind(".//{*}r"), _RUNS_MEASURED):
                usual[styles.size(run, None)] += len(words_in(run))
    return max(usual, key=usual.__getitem__, default=0)


def _stands_out(paragraph: Element, look: _Look, text_size: int, has_styles: bool) -> bool:
    """Whether a short line is large, or is bold in a file whose headings have no styles."""
    text = words_in(paragraph)
    if _NUMBERED.match(text):
        return look.size > 1.2 * text_size
    return look.size > 1.1 * text_size or (look.is_bold and not has_styles and not text.endswith("!"))


def _named_passages(
    body: Element, looks: dict[Element, _Look], found: set[Element], styles: WordStyles
) -> list[Element]:
    """Lines that name the prose, list or table under them, and are underlined or follow a break in the text."""
    underlined, plain, is_after_gap, is_after_block = [], [], True, False
    for block, below in pairwise(body):
        text = words_in(block)
        if block in looks and styles.is_plain(block) and _NAME.fullmatch(text.removesuffix(":")):
            is_over_list = below in looks and styles.is_listed(below)
            is_over_passage = is_over_list or local(below.tag) == "tbl" or len(words_in(below)) >= _SHORTEST_PROSE
            is_apart = is_after_gap or (is_after_block and is_over_list)
            if looks[block].is_underlined and words_in(below):
                underlined.append(block)
            elif is_apart and is_over_passage and not text[0].islower() and not text.endswith((":", ",")):
                plain.append(block)
        is_after_gap, is_after_block = not text, block not in looks or block in found or not styles.is_plain(block)
    return underlined + (plain if len(plain) >= _FEWEST_PLAIN else [])


def _title_of(
    looks: dict[Element, _Look], found: set[Element], rivals: set[Element], styles: WordStyles
) -> Element | None:
    """The first line, if it is larger than every other heading, or is centred and there is no other."""
    if (first := next(iter(looks), None)) is None:
        return None
    others = max((looks[each].size for each in rivals if each is not first and each in looks), default=0)
    if first in found:
        return first if looks[first].size > others else None
    centred = [each for each in looks if styles.of_paragraph(each, "jc") == "center"]
    is_name = styles.is_plain(first) and _NAME.fullmatch(words_in(first)) and not marks_secret(first)
    return first if centred == [first] and is_name and first not in rivals else None


def _guessed_headings(body: Element, styles: WordStyles, styled: dict[Element, int]) -> dict[Element, int]:
    """Levels for the lines that only look like headings. Each ranks below any styled one."""
    looks = {each: _look_of(each, styles) for each in body if local(each.tag) == "p" and words_in(each)}
    text_size, has_styles = _text_size(body, looks, styles), any(styled.values())
    short = [each for each in looks if each not in styled and not styles.is_listed(each) and _is_short(words_in(each))]
    found = {each for each in short if _stands_out(each, looks[each], text_size, has_styles)}
    for look, group in groupby(body, lambda each: looks[each] if each in found else None):
        if look and len(alike := list(group)) > _MOST_IN_A_ROW:
            found.difference_update(alike)
    levels = {}
    if 0 not in styled.values() and (title := _title_of(looks, found, {*found, *styled}, styles)) is not None:
        levels[title] = 0
    named = set(_named_passages(body, looks, found, styles)) - found
    # The level of the last styled heading, and the ranks of the guessed ones that are open under it.
    above, nested, is_in_secret = 0, list[tuple[int, bool]](), False
    for paragraph, look in looks.items():
        if paragraph in styled:
            above, nested, is_in_secret = styled[paragraph], [], False
            continue
        is_label = marks_secret(paragraph)
        # A heading would end a secret that its author meant to run on to the next clear heading.
        if paragraph in found:
            is_heading = not (is_in_secret and has_styles) and bool(above or not has_styles)
            is_in_secret = is_in_secret and has_styles
        else:
            is_heading = paragraph in named and not is_in_secret and not is_label and bool(above or not has_styles)
        if is_heading and paragraph not in levels:
            is_in_capitals = words_in(paragraph).isupper() and " " in words_in(paragraph)
            rank = (look.size, is_in_capitals) if paragraph in found else (0, look.is_underlined)
            nested = [*(each for each in nested if each > rank), rank]
            levels[paragraph] = above + len(nested)
        is_in_secret = is_in_secret or is_label
    return levels


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and not text.endswith((".", ",")) and any(map(str.isalnum, text))


def mark_headings(root: Element, paragraphs: list[Element], styles: WordStyles) -> set[Element]:
    """Give each heading a style that says its level."""
    levels = {each: level for each in paragraphs if (level := styles.heading_level(each)) is not None}
    for body in root.iterfind("{*}body"):
        levels |= _guessed_headings(body, styles, {each: level for each, level in levels.items() if words_in(each)})
    # A title's style that is first used after other headings is only one more of them.
    if levels and levels[next(each for each in paragraphs if each in levels)] != 0:
        levels = {each: level or 1 for each, level in levels.items()}
    below_title = 1 if 0 in levels.values() else 0
    for paragraph, level in levels.items():
        set_style(paragraph, f"DicepressHeading{min(level + below_title, 6)}")
    return set(levels)
