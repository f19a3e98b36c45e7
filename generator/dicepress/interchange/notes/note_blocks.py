"""A note's blocks without the marks of its own tool that a chapter would misread."""

import re
from collections.abc import Callable, Iterable
from textwrap import dedent
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from dicepress.blocks.chapters.excerpts import split_target
from dicepress.interchange.notes.borrowed_fields import BorrowedFields
from dicepress.interchange.notes.dialogues import spoken_lines
from dicepress.interchange.notes.iron_vault import recorded_lines
from dicepress.interchange.notes.note_links import NoteLinks
from dicepress.interchange.notes.rpg_manager import form_lines
from dicepress.interchange.notes.timelines import TIMELINES, event_lines
from dicepress.interchange.prose import without_figures
from dicepress.interchange.readers.block_ids import note_name
from dicepress.interchange.readers.lists import unquoted
from dicepress.interchange.readers.stat_fences import LANGUAGES, holds_stats
from dicepress.markdown.comments import COMMENT_MARK
from dicepress.markdown.dialects.registry import IN_NOTES
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.fences import FENCE_MARK, LINED_UP, PROSE
from dicepress.markdown.line_ends import kept_breaks
from dicepress.markdown.rules.furniture import FORMS
from dicepress.markdown.secrets import MARK
from dicepress.markdown.translation import Translator
from dicepress.markdown.typed_lines import CODE_INDENT, item_margin

_HAS_MARKUP = re.compile(r"\*\*\w|\[\[\w|\]\(|</\w|^[ \t]*+[-*] \w", re.MULTILINE)
_LINE_OF_CODE = re.compile(r"(?m)(?:[{};]|\(\))[ \t]*+$")
# As a share of a fence's lines.
_MOST_LIKE_CODE = 0.05
_BARE_ITEM = re.compile(r"[>\s]*(?:[-*+]|[0-9]+[.)])\s*")
_WIDE_BULLET = re.compile(r"\A([>\s]*+(?:[-*+]|[0-9]++[.)]))[ \t]++")
_INNER_LIST = re.compile(r"\s+(?:[-*+]|1[.)]) +\S")
_DIVIDER = re.compile(r"(?m)^[^\S\n]*+(?:-{3,}+|[=~+]{4,}+)[^\S\n]*+$")
_INNER_ITEM = re.compile(r"\s+(?:[-*+]|[0-9]+[.)])\s")
# The fences that hold the author's words in a plug-in's own language, each with what makes Markdown of its lines.
_RECORDS: dict[str, Callable[[list[str]], list[str]]] = {
    "dialogue": spoken_lines,
    "iron-vault-mechanics": recorded_lines,
    "iron-vault-asset": list,
    **dict.fromkeys(TIMELINES, event_lines),
}
_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_LAST_BAR = re.compile(r" \|(?:&nbsp;| )++(?=(?:</\w++>)*+$)")
_MDX_CODE = re.compile(
    r"""(?:import [\w\s{}*,]++["'][^"'\s]++["'];?\s*+)++"""
    r"""|export (?:const \w++ = |(?:default )?function )(?s:.*)[\]});]"""
)
# Google Docs exports a rule in the style of the heading after it.
_RULE_AS_HEADING = re.compile(r"#{1,6} [\\ ]*+(?:[-_*][\\ ]*+){3,}+")
# A heading's hashes, its words, and the marks that name it.
_HEADING = re.compile(r"([> ]*#+)(.*?)((?<!\\)(?<![^\]]\])\{:?\s*[#.-][^{}]*\}\s*)?")


def emptied(line: str) -> str:
    """What is left of a line that is taken out: the marks that keep a quotation or callout whole."""
    marks = line.rstrip().removesuffix(unquoted(line))
    return marks[: marks.rindex(">") + 1] + " " if ">" in marks else ""


def widest(margins: Iterable[str]) -> str:
    return max(margins, key=lambda margin: len(margin.expandtabs(CODE_INDENT)))


def box_margins(parsed: ParsedFile) -> dict[int, str]:
    """The margin of each line that is in a box which only its indent holds together."""
    margins: dict[int, str] = {}
    for box in (node for node in parsed.blocks() if "holds" in node.meta):
        margin = item_margin(parsed.typed[lines_of(box).start]) + " " * CODE_INDENT
        margins |= dict.fromkeys(range(*box.meta["holds"])[1:], margin)
    return margins


def _is_prose(indented: str) -> bool:
    """Whether indented lines are text, as opposed to columns that are lined up with spaces."""
    return bool(_HAS_MARKUP.search(indented)) or not LINED_UP.search(indented)


def _is_closed_and_open_to_all(fence: SyntaxTreeNode, typed: str, may_hold_fence: bool = False) -> bool:
    """Whether a fence has both its ends at the margin, and holds no secret or comment."""
    is_closed = typed.startswith(fence.markup) and typed.endswith(f"\n{fence.markup}")
    is_closed = is_closed and (may_hold_fence or fence.markup not in fence.content)
    return is_closed and not MARK.search(typed) and not COMMENT_MARK.search(typed)


def _holds_markdown(fence: SyntaxTreeNode, typed: str) -> bool:
    """Whether a fence is used as a box: round text with bold or links in it, or round prose for some plug-in."""
    is_marked = re.search(r"\*\*\w[^*\n]*\*\*|\[\[\w[^\[\]\n]*\]\]", fence.content)
    is_marked = is_marked or (PROSE.search(fence.content) if fence.info.strip() else None)
    if len(_LINE_OF_CODE.findall(fence.content)) > _MOST_LIKE_CODE * fence.content.count("\n"):
        return False
    is_plain = not LINED_UP.search(fence.content) and _is_closed_and_open_to_all(fence, typed)
    is_named = re.fullmatch(r"[\w-]*", fence.info.strip()) and not LANGUAGES.fullmatch(fence.info.strip())
    # Some fence a stat block as Markdown. One with headings or links is more likely to show how to type it.
    is_stats = fence.info.strip() in ("md", "markdown") and not re.search(r"(?m)^(?:#|---)|[\[{<`]", fence.content)
    return bool(is_marked and is_plain and (is_named or (is_stats and fence.content.count("**") > 2)))


def _with_line_breaks(paragraph: str, node: SyntaxTreeNode) -> str:
    """The paragraph with two spaces after each line that is to stay a line, so that it still does once imported."""
    lines, bare = paragraph.split("\n"), [line.strip() for line in node.children[0].content.split("\n")]
    for number in kept_breaks(bare[: len(lines)]):
        if not bare[number].endswith("\\"):
            lines[number] = lines[number].rstrip() + "  "
    return "\n".join(lines)


def _without_idle_bars(translated: str, typed: str) -> str:
    """The text without the bars that stood between things that were left out, such as a row of buttons."""
    lines = translated.split("\n")
    for number, (new, old) in enumerate(zip(lines, typed.split("\n"), strict=False)):
        margin = new.removesuffix(new.lstrip("> \t"))
        parts = [part.strip() for part in _BAR.split(new.removeprefix(margin))]
        if len(parts) > 1 and not all(parts) and all(part.strip("> \t") for part in _BAR.split(old)):
            lines[number] = margin + " | ".join(filter(None, parts))
        elif not _LAST_BAR.search(old):
            lines[number] = _LAST_BAR.sub("", new)
    return "\n".join(lines)


def rewritten_lines(parsed: ParsedFile, links: NoteLinks) -> list[str]:
    """The note line for line, so that a fault in the chapter has its place in the note."""
    return _BlockRewriter(parsed, links).lines()


class _BlockRewriter:
    def __init__(self, parsed: ParsedFile, links: NoteLinks) -> None:
        self.parsed, self.links = parsed, links
        self._translator = Translator(IN_NOTES, parsed.file, parsed.text, mends_emphasis=True)
        self._borrowed = BorrowedFields(links.vault, links.name)
        self.box_margins = box_margins(parsed)

    def translate(self, markdown: str) -> str:
        return self._translator.translate(self._borrowed.filled(markdown))

    def lines(self) -> list[str]:
        lines = list(self.parsed.typed)
        for node in self.parsed.blocks():
            if numbers := lines_of(node):
                own = slice(numbers.start, numbers.stop)
                typed = "\n".join(self.parsed.typed[own])
                if self._prints_nothing(node) and not MARK.search(typed) and not COMMENT_MARK.search(typed):
                    lines[own] = map(emptied, lines[own])
                else:
                    lines[own] = self._block(node, typed).split("\n")
        return lines

    def _prints_nothing(self, node: SyntaxTreeNode) -> bool:
        """Whether a block is of no use in a chapter. Ids stay, and so does what may end a secret."""
        if node.type == "definition":
            return not node.meta["url"].startswith(("http://", "https://", "data:"))
        if node.type == "furniture" and node.content.startswith("`dice"):
            note = split_target(unquote(re.split(r"\[\[|\]\(", node.content)[-1]).rstrip("])`"))[0]
            return note_name(note) in ("", note_name(self.parsed.file))
        if node.type == "paragraph":
            return not node.level and bool(_MDX_CODE.fullmatch(node.children[0].content))
        return node.type == "furniture" and not re.match(r"<(?!%)|\^|\\end", node.content)

    def _block(self, node: SyntaxTreeNode, typed: str) -> str:
        """One block without the marks of its dialect that a chapter would misread."""
        if node.type == "box_marker" and node.markup == "}}":
            return re.sub(r"\{\{ *$", "{{block", typed).replace("{{ ", "{{")
        if node.type == "fence":
            # What hides a fence stays at the end of its first line, whatever the fence becomes.
            first, newline, rest = typed.partition("\n")
            mark = "".join(FENCE_MARK.findall(first))
            fence = self._fence_at_margin(node, first.removesuffix(mark) + newline + rest)
            return re.sub(r"(?m)$", mark, fence, count=1)
        if node.type == "box_marker" and (title := node.meta["title"]) and title in typed:
            before, _, after = typed.rpartition(title)
            typed = before + self.links.rewrite(self.translate(title), lines_of(node)) + after
        if node.type in ("definition", "page_break", "furniture"):
            return typed
        if node.markup == "ruled" or node.type == "box_marker":
            return without_figures(typed)
        if node.type == "code_block" and _is_prose(node.content):
            typed = self._with_list_outdented(node, self._outdented(node, typed))
        elif node.type == "paragraph":
            typed = self._with_list_outdented(node, typed if node.level else _DIVIDER.sub("***", typed))
        if node.type == "heading" and _RULE_AS_HEADING.fullmatch(typed):
            return "***"
        start, words, end = "", typed, ""
        if node.type == "heading" and (heading := _HEADING.fullmatch(typed)):
            start, words, end = heading.groups("")
            # A link to the note itself would only give the page that it is on.
            words = words.replace(f"[[{self.parsed.translator.name}]]", self.parsed.translator.name)
        if node.type == "pipe_table":
            words = "\n".join(map(self.translate, words.split("\n")))
        else:
            words = _without_idle_bars(self.translate(words), words)
        words = self.links.rewrite(words, lines_of(node))
        if node.type != "paragraph":
            return start + words + end
        if node.next_sibling and _BARE_ITEM.fullmatch(words):
            # An item that starts with two empty lines ends there, and the rest of it would be code.
            return f"{words.rstrip()} <span></span>"
        return _with_line_breaks(words, node)

    def _fence_at_margin(self, node: SyntaxTreeNode, typed: str) -> str:
        """A fence in a callout or an item is read without the margin of its lines, and then gets that back."""
        margin, lines = typed.partition(node.markup)[0], typed.split("\n")
        if not margin or margin.strip("> \t") or not all(f"{line} ".startswith(margin) for line in lines if line):
            return self._fence(node, typed)
        bare = "\n".join(line[len(margin) :] for line in lines)
        new = self._fence(node, bare)
        return typed if new == bare else "\n".join(margin + line for line in new.split("\n"))

    def _fence(self, node: SyntaxTreeNode, typed: str) -> str:
        """A fence as the box or stat block that its tool shows, or else as typed."""
        kind, (_, *inside) = node.info.strip(), typed.split("\n")
        if kind in _RECORDS and _is_closed_and_open_to_all(node, typed):
            return self._box(node, _RECORDS[kind](inside[:-1]))
        if kind in FORMS and _is_closed_and_open_to_all(node, typed, may_hold_fence=True):
            return self._box(node, form_lines(inside[:-1]))
        if kind in FORMS:
            return typed.replace(kind, "RpgManager", 1)  # It is left out, since a mark in it may hide something.
        if holds_stats(node):
            # A backslash here is YAML's, and no mark.
            stats = (line if "\\" in line else self.translate(line) for line in inside)
            return "\n".join([typed.partition("\n")[0].replace(kind, "statblock", 1), *stats])
        return self._box(node, inside[:-1]) if _holds_markdown(node, typed) else typed

    def _box(self, fence: SyntaxTreeNode, lines: list[str]) -> str:
        if not lines:
            return "\n"  # An empty fence has only its two ends.
        words = self.links.rewrite(self.translate("\n".join(lines)), lines_of(fence))
        return f"{fence.markup}ad-note\n{words}\n{fence.markup}"

    def _with_list_outdented(self, node: SyntaxTreeNode, typed: str) -> str:
        """Items that are indented by a tab straight under a line of text are a list, as Obsidian shows them."""
        if node.parent and node.parent.type == "blockquote":
            return typed
        first, *later = typed.split("\n")
        margin, indent = self._margin(node, typed), ""
        for number, line in enumerate(later):
            if not (indent and line.startswith(indent)):
                indent = line.removesuffix(line.lstrip()) if _INNER_LIST.match(line) else ""
            later[number] = margin + line.removeprefix(indent) if indent else line
        return "\n".join([first, *later])

    def _margin(self, node: SyntaxTreeNode, typed: str) -> str:
        """What starts each line of the item or quotation that holds a block."""
        margin = emptied(typed.partition("\n")[0]) if node.level else ""
        if node.parent and node.parent.type == "list_item":
            margin = item_margin(self.parsed.typed[lines_of(node.parent).start])
        return widest([margin, self.box_margins.get(lines_of(node).start, "")])

    def _outdented(self, node: SyntaxTreeNode, typed: str) -> str:
        """Prose that was indented for the eye, or by tabs in Obsidian, at the margin of what holds it."""
        holder, margin = node.parent, self._margin(node, typed)
        if holder and holder.type == "list_item" and lines_of(holder)[0] == lines_of(node)[0]:
            return _WIDE_BULLET.sub(r"\1 ", typed)
        if node.level and not margin:
            return typed
        lines = dedent(re.sub(r"(?m)^(?:[ \t]*>)+", "", typed) if ">" in margin else typed).split("\n")
        return "\n".join(margin + (line if _INNER_ITEM.match(line) else line.lstrip()) for line in lines)
