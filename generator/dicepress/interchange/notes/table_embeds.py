"""A note's tables and monsters replaced by the book's blocks, with what was secret still secret."""

import re
from bisect import bisect_left
from itertools import islice

from markdown_it.tree import SyntaxTreeNode

from dicepress.blocks.chapters.excerpts import EMBED_ONLY, slug
from dicepress.interchange.found import ImportedMonster, ImportedTable
from dicepress.interchange.notes.note_blocks import box_margins, emptied, widest
from dicepress.interchange.prose import from_markdown, plain
from dicepress.interchange.readers.lists import indent_of, unquoted
from dicepress.interchange.titles import is_title_of, keep_caption_number
from dicepress.markdown.audience import without_secrets
from dicepress.markdown.comments import COMMENT_MARK
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.label_words import is_secret_title
from dicepress.markdown.rules.block_id import TRAILING_ID
from dicepress.markdown.secrets import MARK
from dicepress.markdown.tags import TAG
from dicepress.markdown.typed_lines import item_margin

_LONGEST_LEAD_IN = 140
# A noncharacter holds the place of the tables on a line.
_EMBED = "\ufdd5"
_LIST_MARK = re.compile(r"(?m)^[ \t>]*(?:[-*+]|[0-9]+[.)]) +")
_BLANK = re.compile(r"(?:> ?)*+\s*+")
_INDENTED = re.compile(r"(?:> ?)*+(?: {4}| *+\t)")
_PICTURE = re.compile(
    r"!\[[^\[\]]*\](?:\([^()]+\)|\[[^\[\]]+\])(?:\{[^{}]*\})?|<img\s[^<>]*>"
    r"|(?i:!\[\[[^\[\]]+\.(?:png|jpe?g|svg|webp|gif)[^\[\]]*\]\])"
)


def with_tables_embedded(
    parsed: ParsedFile,
    lines: list[str],
    tables: dict[str, ImportedTable],
    monsters: list[ImportedMonster],
) -> list[str]:
    """An entry for each of the note's rewritten `lines`. One that shows a block has line breaks in it.

    A table that takes a heading as its title keeps that heading's hashes: `![](#name '##')`.
    """
    lifted = {name: table for name, table in tables.items() if not table.in_place}
    return _TableEmbedder(parsed, lines, monsters).embed(lifted)


class _TableEmbedder:
    def __init__(self, parsed: ParsedFile, lines: list[str], monsters: list[ImportedMonster]) -> None:
        self.parsed, self.lines, self.monsters = parsed, list(lines), monsters
        self.headings = {lines_of(node).stop - 1: node for node in parsed.blocks() if node.type == "heading"}
        self.furniture = {lines_of(node).start for node in parsed.blocks() if node.type == "furniture"}
        self.captions = {
            lines_of(each).start: each.meta["caption"] for each in parsed.blocks() if "caption" in each.meta
        }
        self.heading_lines = list(self.headings)
        self.box_margins = box_margins(parsed)
        fences = (node for node in parsed.blocks() if node.type == "fence")
        self.fence_at = {number: node for node in fences for number in lines_of(node)[1:]}
        # For each line, the first lines of the items that it is in, from the outermost.
        self.items_round: dict[int, list[int]] = {}
        for item in (node for node in parsed.tree.walk() if node.type == "list_item"):
            for number in lines_of(item)[1:]:
                self.items_round.setdefault(number, []).append(lines_of(item).start)
        self._margins: dict[int, str] = {}
        self.open_lines = without_secrets(parsed.text).split("\n")
        self.after_secrets = {parsed.line_of(secret.end) + 1 for secret in parsed.secrets}

    def _empty(self, numbers: range) -> None:
        """A quotation inside the lines goes with them."""
        outer = "".join(map(emptied, self.lines[numbers.start : numbers.stop][:1]))
        for number in numbers:
            self.lines[number] = min(emptied(self.lines[number]), outer, key=len)

    def _take_out(self, numbers: range) -> list[str]:
        """Remove a table's lines, and give the pictures on those that hide nothing. Text beside an HTML table stays."""
        lines = (self.lines[number] for number in numbers if self.open_lines[number] == self.parsed.typed[number])
        rows = (" ".join(_PICTURE.findall(line)).replace("\\|", "|") for line in lines)
        pictures = list(filter(None, rows))
        before = re.match(r"(?i)(.*?)<table\b", self.lines[numbers[0]])
        after = re.match(r"(?i).*</table>(.*)", self.lines[numbers[-1]])
        self._empty(numbers)
        if before and after:
            is_held = numbers[0] in self.items_round or numbers[0] in self.box_margins
            self.lines[numbers[0]] = before[1] if is_held else before[1].lstrip()
            self.lines[numbers[-1]] += after[1]
        return pictures

    def _items_with_ids(self, table: ImportedTable) -> list[str]:
        """A box that keeps each item of a list that has a block id, since other notes may embed that item alone."""
        numbers = table.lines[0]
        typed = "\n".join(self.lines[numbers.start : numbers.stop])
        is_open = self.open_lines[numbers.start : numbers.stop] == self.parsed.typed[numbers.start : numbers.stop]
        if not table.is_list or not (is_open or table.secret) or MARK.search(typed) or COMMENT_MARK.search(typed):
            return []
        items = [" ".join(map(unquoted, item.split("\n"))).strip() for item in _LIST_MARK.split(typed)]
        named = [item for item in items if re.search(TRAILING_ID, item)]
        # An id on the last item alone names the whole list.
        if not named or named == items[-1:]:
            return []
        return ["\n\n".join([f"::: {EMBED_ONLY}", *named, ":::"])]

    def _absorb_lead_in(self, below: int, table: ImportedTable) -> SyntaxTreeNode | None:
        """A block prints its own title and a short line of text, so the chapter gives those up. Longer prose stays.

        The result is the heading that was given up, if one was.
        """
        text, table.text = table.text, table.subtitle
        quotes = emptied(self.lines[min(below, len(self.lines) - 1)])
        for index in range(below - 1, max(below - 8, -1), -1):
            line = unquoted(self.lines[index])
            if not line or TAG.fullmatch(line) or index in self.furniture:
                continue
            is_secret_caption = is_secret_title(table.title) and is_title_of(from_markdown(line), table)
            if table.secret and self.open_lines[index].strip() and not is_secret_caption:
                break  # The players would lose it.
            heading = self.headings.get(index)
            numbers = lines_of(heading) if heading else range(index, index + 1)
            # A heading may be what starts or ends a secret.
            if heading and (heading.tag == "h1" or numbers.start in self.after_secrets):
                break
            # A box keeps its own words.
            if (self.box_margins.get(index), emptied(self.lines[index])) != (self.box_margins.get(below), quotes):
                break
            if MARK.search("".join(self.lines[numbers.start : numbers.stop])) or re.search("</(?:div|section)", line):
                break
            words = heading.children[0].content if heading else self._label(index, table)
            if not is_title_of(from_markdown(words), table):
                is_short_text = 0 < len(text) <= _LONGEST_LEAD_IN and from_markdown(line) == text
                if not is_short_text or re.search(r"!\[|\[\^", line):
                    break
                table.text = text
            keep_caption_number(from_markdown(words), table)
            self._empty(numbers)
            if heading:
                return heading
        return None

    def _label(self, index: int, table: ImportedTable) -> str:
        """A line's words. If it is an item that holds only the table, they are without its bullet."""
        line, after = self.lines[index], table.lines[-1].stop
        following = next((later for later in self.lines[after : after + 8] if unquoted(later)), "")
        is_above = indent_of(self.parsed.lines[table.lines[0].start]) > indent_of(line)
        if is_above and indent_of(following) <= indent_of(line):
            return re.sub(r"^[-*+] +", "", unquoted(line))
        return unquoted(line)

    def _spare_caption(self, lines: range, table: ImportedTable) -> list[str]:
        """The table's caption, if that was taken out with its lines and did not become its title."""
        caption = from_markdown(self.captions.pop(lines.start, ""))
        is_open = self.open_lines[lines.start : lines.stop] == self.parsed.typed[lines.start : lines.stop]
        keep_caption_number(caption, table)
        is_spare = caption and not is_title_of(caption, table) and plain(caption) not in plain(table.title)
        return [f"<b>{caption}</b>"] if is_spare and (is_open or table.secret) else []

    def _repeats_heading(self, below: int, table: ImportedTable) -> bool:
        """Whether a table with no die, such as a creature's scores, only has the title of a heading that is printed."""
        above = bisect_left(self.heading_lines, below)
        last = self.heading_lines[above - 1] if above else None
        if table.roll or last is None or not unquoted(self.lines[last]):
            return False
        heading = plain(from_markdown(self.headings[last].children[0].content))
        return plain(table.title) in (heading, *(f"{heading}: {plain(column)}" for column in table.headings))

    def embed(self, tables: dict[str, ImportedTable]) -> list[str]:
        starting: dict[int, list[str]] = {}
        blocks: dict[str, str] = {}
        secret = {name for name, table in tables.items() if table.secret}
        for monster in self.monsters:
            pictures = [picture for number in monster.lines for picture in self._take_out(range(number, number + 1))]
            # The quotation marks of an older monster go too.
            for number in monster.lines:
                self.lines[number] = ""
            heading = slug(plain(monster.title))
            ids = [] if heading in ("", slug(monster.name)) else [f"^{heading}"]
            blocks[monster.name] = "\n\n".join([f"![](#{monster.name})", *ids, *pictures])
            starting[monster.lines[0]] = [monster.name]
            secret |= {monster.name} if monster.secret else set()
        for name, table in tables.items():
            first, *later = table.lines
            after = [picture for numbers in later for picture in self._take_out(numbers)]
            level = ""
            if first.start in starting:
                table.text = table.subtitle
            else:
                after = [*self._items_with_ids(table), *self._take_out(first), *after]
                below = first.start
                if table.around:
                    self.lines[below] += table.around[0]
                    after += filter(None, table.around[1:])
                    below += 1
                if absorbed := self._absorb_lead_in(below, table):
                    level = f" '{'#' * int(absorbed.tag[1])}'"
                    # The heading lives on as an id, so that links and embeds still find the table by it.
                    heading = slug(plain(from_markdown(absorbed.children[0].content)))
                    if heading not in ("", slug(name)):
                        after.insert(0, f"^{heading}")
            label = "-" if self._repeats_heading(first.start, table) else ""
            blocks[name] = "\n\n".join([*self._spare_caption(first, table), f"![{label}](#{name}{level})", *after])
            starting.setdefault(first.start, []).append(name)
        self.lines = [line + _EMBED if number in starting else line for number, line in enumerate(self.lines)]
        self._margins = {number: self._margin(number) for number in starting}
        open_now = self._open_with_embeds()
        for number, line in enumerate(self.lines):
            # A table may have taken a secret's mark away with it. What that mark hid gets one of its own.
            had_hidden = self.open_lines[number] != self.parsed.typed[number]
            is_exposed = had_hidden and bool(_words(open_now[number]) - _words(self.open_lines[number]))
            if number in starting:
                is_open = _EMBED in open_now[number]
                embeds = [_embed(blocks[name], is_open and name in secret) for name in starting[number]]
                self.lines[number] = line.replace(_EMBED, self._set_apart(embeds, number))
            if is_exposed:
                self.lines[number] = f"::: secret\n{self.lines[number]}\n:::"
        return self.lines

    def _set_apart(self, blocks: list[str], number: int) -> str:
        """The blocks on lines of their own, still in any quotation or indented box that this line is in."""
        margin = self._margins[number]
        if fence := self.fence_at.get(number):
            # The code block ends above them, and starts again below.
            blocks = [fence.markup, *blocks, fence.markup]
        return "\n\n".join(["", *blocks, ""]).replace("\n", f"\n{margin}")

    def _margin(self, number: int) -> str:
        """What starts each line of the innermost quotation, indented box or item that holds this line."""
        margins = emptied(self.lines[number]), self.box_margins.get(number, ""), self._margin_in_list(number)
        fence = self.fence_at.get(number)
        before_fence = self.parsed.lines[lines_of(fence).start].partition(fence.markup)[0] if fence else ""
        return widest((*margins, re.sub(r"[^>\s]", " ", before_fence)))

    def _margin_in_list(self, number: int) -> str:
        """The margin of the item that holds this line, if the text below would be code once its list had ended."""
        numbers = range(number + 1, len(self.lines))
        later = (self.parsed.typed[at] if _EMBED in self.lines[at] else self.lines[at] for at in numbers)
        below = next((line for line in later if not _BLANK.fullmatch(line)), "")
        if not _INDENTED.match(below):
            return ""
        starts = (start for start in reversed(self.items_round.get(number, ())) if unquoted(self.lines[start]))
        return next((item_margin(self.lines[start]) for start in starts), "")

    def _open_with_embeds(self) -> list[str]:
        """What the players would have of each line, once its tables are set apart."""
        lines = [
            line.replace(_EMBED, self._set_apart([_EMBED], number)) if _EMBED in line else line
            for number, line in enumerate(self.lines)
        ]
        seen = iter(without_secrets("\n".join(lines)).split("\n"))
        return [" ".join(islice(seen, line.count("\n") + 1)) for line in lines]


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line))


def _embed(block: str, needs_mark: bool) -> str:
    return f"::: secret\n{block}\n:::" if needs_mark else block
