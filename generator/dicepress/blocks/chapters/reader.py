"""A parsed chapter as the items that a zine prints."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import compress

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup, escape

from dicepress.blocks.chapters.embeds import MOST_DEEP, MOST_EMBEDDED, EmbedPlace, Embeds
from dicepress.blocks.chapters.excerpts import EMBED_ONLY, section, split_target
from dicepress.blocks.chapters.images import find_image
from dicepress.blocks.chapters.inline import InlineWriter
from dicepress.blocks.chapters.layout_marks import grouped, with_classes
from dicepress.blocks.chapters.source import ChapterFile
from dicepress.blocks.chapters.stat_block import is_monster, stat_lines
from dicepress.blocks.chapters.tables import table_block
from dicepress.blocks.chapters.targets import Targets
from dicepress.blocks.chapters.whole_pages import placed
from dicepress.blocks.picture_tokens import is_image, is_picture, read_token
from dicepress.blocks.writer import Writer
from dicepress.markdown.class_marks import box_classes, classes_in, trailing_classes
from dicepress.markdown.dialects.common import EMPTY_BOX, TICKED_BOX
from dicepress.markdown.document import lines_of
from dicepress.markdown.html_tables import HtmlText, html_parts
from dicepress.markdown.label_words import is_secret_name, is_secret_title
from dicepress.markdown.picture_marks import WORDS
from dicepress.markdown.rules import room
from dicepress.markdown.rules.box import GROUP
from dicepress.markdown.tags import with_list_marks
from dicepress.problems import Location, Text, suggest
from dicepress.views.blocks import Block, Picture
from dicepress.views.classes import MEANINGFUL, safe_classes
from dicepress.views.inline import plain
from dicepress.views.text import NOTHING
from dicepress.views.zines import Box, BoxKind, Break, Heading, Item, Passage

_MONSTERS = ("monster", "creature", "statblock", "stat-block")
_KINDS: dict[str, BoxKind] = {
    "sidebar": "sidebar",
    "example": "example",
    "read-aloud": "read-aloud",
    "secret": "secret",
    "quote": "quote",
    "readaloud": "read-aloud",
    "recite": "read-aloud",
    "wide": "group",
    "keep": "group",
    "properties": "group",
    **dict.fromkeys(("note", "tip", "info", "warning", "important", "aside", "infobox", *_MONSTERS), "sidebar"),
    **dict.fromkeys(room.KINDS, "room"),
}
# The boxes with which Obsidian's themes and Quarto only arrange what they hold.
_ARRANGEMENTS = ("blank", "blank-container", "cards", "column", "columns", "grid", "multi-column", "panel-tabset")
_NOT_CLASSES = ("secret", "appendix", "unnumbered")
_COLUMN_BREAK = re.compile(r"\\column|(?:---|===) ?(?:(?:end|break)-column|column-(?:end|break))")
# Kramdown's and Pandoc's line of classes under a block, and Homebrewery's, which has no dots.
_CLASS_LINE = re.compile(r"[\s>]*\{(:? ?\.[^{}]*|(?P<bare>[A-Za-z][\w,-]*))\}\s*")
_IN_PROSE = re.compile(r"</[a-z]+>|\*\*\w.*\*\*|\[\[\S.*\]\]|\]\(https?://|!\[-?\]\(#")
_LOOSE_FAMILIES = ("}}", "div")
_EMBED_COST = 100
_MOST_NESTED = 6


class ChapterReader(InlineWriter):
    """Reads one chapter's blocks. Each kind of node has a method named for it."""

    def __init__(
        self,
        writer: Writer,
        source: ChapterFile,
        targets: Targets,
        wanted: list[Text],
        embed: Callable[[Writer, Text], Sequence[Item]],
        embeds: Embeds | None = None,
    ) -> None:
        self.embed, self.embeds, self._depth = embed, embeds or Embeds(writer), 0
        super().__init__(writer, source, targets, wanted, self.embeds.vault)
        # The notes, and the part of each, through whose embeds this one is being read.
        self._hosts: tuple[tuple[ChapterFile, str], ...] = ()

    def read(self) -> list[Item]:
        items = self.items(self.source.tree.children)
        # A footnote that only a secret passage calls is secret too.
        if not self.writer.for_players:
            uncalled = (note for alike in self.notes.values() for note in alike if note not in self.called)
            items += [Passage(self.note(note, []), where=self.source.place(note)) for note in uncalled]
        return items

    def items(self, nodes: Sequence[SyntaxTreeNode]) -> list[Item]:
        """A box runs from its marker to the next closing marker of the same family."""
        levels: list[tuple[SyntaxTreeNode | None, list[Item]]] = [(None, [])]
        families: Counter[str] = Counter()

        def close() -> str:
            marker, items = levels.pop()
            assert marker
            families[marker.markup] -= 1
            classes = box_classes(self._line(marker))
            if marker.info != GROUP:
                self._depth -= 1
                items = self._box(marker.info, self._words(marker.content, marker), items, marker, classes)
            elif len(levels) + self._depth < _MOST_NESTED:
                items = list(grouped(items, self._classes(classes, marker)))
            levels[-1][1].extend(items)
            return marker.markup

        for node in nodes:
            # Each of Homebrewery's pages stands alone, so a block that is left open ends with its page.
            while node.type == "page_break" and (last := levels[-1][0]) and last.markup in _LOOSE_FAMILIES:
                if last.info == "secret":
                    break
                close()
            if node.type != "box_marker":
                self._add(node, levels[-1][1])
            elif node.info:
                self._depth += 0 if node.info == GROUP else 1
                families[node.markup] += 1
                levels.append((node, []))
            elif families[node.markup]:
                while close() != node.markup:
                    pass
        while marker := levels[-1][0]:
            if marker.info.lower() != "secret" and marker.markup == ":::" and not self._hosts:
                where = self.source.place(marker)
                self.problem(
                    "this box is never closed", where, "End it with a line of :::", "syntax", self.source.foreign
                )
            close()
        return levels[0][1]

    def _add(self, node: SyntaxTreeNode, items: list[Item]) -> None:
        """Secret blocks that have no box of their own share one, which a chapter's title stays outside."""
        if items and (classes := self._class_line(node)):
            items[-1] = with_classes(items[-1], classes)
            return
        new = list(getattr(self, f"_{node.type}")(node))
        if node.type == "blockquote" and new and isinstance(new[0], Box) and "stat-block" in new[0].classes:
            # In Homebrewery, rules over a quotation only say that it is a monster.
            while items[-1:] == [Break("rule")]:
                items.pop()
        if new and node in self.source.unboxed_secrets and node.tag != "h1":
            last = items[-1] if items else None
            if isinstance(last, Box) and last.kind == "secret":
                items[-1] = replace(last, items=(*last.items, *new))
            else:
                items += self._box("secret", NOTHING, new, node)
        else:
            items += new

    def _line(self, node: SyntaxTreeNode) -> str:
        return self.source.lines[lines_of(node).start]

    def _classes(self, names: Iterable[str], node: SyntaxTreeNode) -> tuple[str, ...]:
        """The author's classes, as they are printed."""
        names = [name for name in dict.fromkeys(names) if name not in _NOT_CLASSES]
        safe = safe_classes(names, self.writer.look)
        for name in names:
            if name.removeprefix("columns-").isdigit() and name not in MEANINGFUL and not self.source.foreign:
                mend = "Write columns=1 or columns=2."
                self.problem("a zine's page has one column or two", self.source.place(node, "columns"), mend, "fit")
            elif f"own-{name}" in safe and name in self.styled:
                message = f'dicepress has its own use for the class "{name}", so yours prints as "own-{name}"'
                mend = f"Write own-{name} here and in the style sheet."
                self.problem(message, self.source.place(node, name), mend, "name", warn=True)
        return safe

    def _class_line(self, node: SyntaxTreeNode) -> tuple[str, ...]:
        """The classes on a line that only gives some to the block above it."""
        if node.type not in ("furniture", "paragraph") or len(lines_of(node)) != 1:
            return ()
        found = _CLASS_LINE.fullmatch(self._line(node))
        names = classes_in(found[1]) if found else ()
        if found and found["bare"] and not (self.styled | {"wide"}).issuperset(names):
            return ()
        return self._classes(names, node)

    def _words(self, markdown: str, node: SyntaxTreeNode, aside: list[Markup] | None = None) -> Markup:
        return self.tokens(self.source.parse_inline(markdown), node, aside)

    def _box(
        self, name: str, title: Markup, items: list[Item], node: SyntaxTreeNode, given: Sequence[str] = ()
    ) -> list[Item]:
        """`given` are the classes on its first line. A kind that the style sheet knows is drawn only by that."""
        if name == EMBED_ONLY:
            return []
        kind = "secret" if self._is_labelled_secret(name, title, node, given) else _KINDS.get(name.lower())
        if kind is None and not _resembles_secret(name, 0.7):
            known = (_KINDS[other.lower()] for other in given if other.lower() in _KINDS)
            kind = next(known, "group" if name in self.styled else None)
        if kind is None and name.lower() in _ARRANGEMENTS and self.source.foreign:
            return self._passage(Markup("<b>{}</b>").format(title) if title else title, node) + items
        names = [each for each in (name, *given) if each.lower() != kind or kind == "group"]
        if any(each.lower() in _MONSTERS for each in names):
            names.append("stat-block")
        classes = self._classes(names, node)
        if kind == "group" and not title and self._depth < _MOST_NESTED // 2:
            return list(grouped(items, classes))
        if kind == "room" and items and isinstance(items[0], Heading):
            classes = tuple(each for each in dict.fromkeys((*classes, *items[0].classes)) if each != "room")
            items = [replace(items[0], classes=()), *items[1:]]
        if kind is None:
            # A slip of the pen must not publish a secret.
            likeness = 0.8 if self.source.foreign else 0.6
            # In notes, a box that is labelled as secret has been marked so by now.
            are_notes = self.writer.book.model.from_notes
            risky = (self.writer.for_players and not are_notes) or _resembles_secret(name, likeness)
            is_callout = node.type != "box_marker" or "callout" in node.meta
            mend = suggest(name, list(_KINDS)[:4])
            if is_secret_name(name):
                mend = 'To keep it from the players, write "secret" as its kind, as in > [!secret]'
            if risky or not (is_callout or self.source.foreign):
                where, only_warns = self.source.place(node, name), not risky or self.writer.is_lenient
                self.problem(f'there is no kind of box "{name}"', where, mend, "name", only_warns)
            kind = "sidebar"
            if not title and (is_callout or not self.source.foreign):
                title = escape(_as_title(name))
        if kind == "secret" and self.writer.for_players:
            mend = "Start the secret on a line of its own."
            self.problem("this secret would reach the players", self.source.place(node), mend, "secret")
        elif kind == "secret":
            title = Markup(": ").join(filter(None, (self.writer.secret_label, title)))
        elif kind == "example":
            title = Markup(": ").join(filter(None, (self.writer.label("Example"), title)))
        if not items and not title:
            return []
        if self._depth >= _MOST_NESTED // 2:
            return self._passage(title, node) + items
        return [Box(kind, tuple(items), title, classes=classes)]

    def _is_labelled_secret(self, name: str, title: Markup, node: SyntaxTreeNode, given: Sequence[str]) -> bool:
        """Whether the players' copy of some notes lacks this box for its label, as it does `> [!gm]`."""
        if self.writer.for_players or not self.writer.book.model.from_notes or node.type == "fence":
            return False
        is_labelled = any(map(is_secret_name, (name, *given))) or is_secret_title(plain(title))
        return is_labelled and self.source.is_in_secret(node)

    def _nested(self, nodes: Sequence[SyntaxTreeNode]) -> list[Item]:
        self._depth += 1
        items = self.items(nodes)
        self._depth -= 1
        return items

    def _paragraph(self, node: SyntaxTreeNode) -> Iterator[Item]:
        inline = node.children[0].token
        assert inline
        tokens = inline.children or []
        if "<li" in inline.content:
            tokens = self.source.parse_inline(with_list_marks(inline.content, bullet="•"))
        if len(tokens) == 1 and tokens[0].type == "wiki_link" and (tables := self.tables_in_file(tokens[0].info)):
            # Notion leaves such a link where a page had a table.
            return (block for name in tables for block in self.embed(self.writer, Text(name, self.source.place(node))))
        return self._running(tokens, node)

    def _running(self, tokens: list[Token], node: SyntaxTreeNode) -> Iterator[Item]:
        """Pictures and embedded blocks stand between a paragraph's other words."""
        words: list[Token] = []
        depth, follows_picture = 0, False
        for token in self.with_icons(_unlinked_images(tokens), node, even_alone=False):
            depth += token.nesting
            if token.type not in ("image", "wiki_image") or depth:
                words.append(token)
                continue
            yield from self._passage(self.tokens(words, node), node)
            adjoins = follows_picture and all(each.type == "text" and not each.content.strip() for each in words)
            words, follows_picture = [], False
            for item in self._embed(token, node):
                if isinstance(item, Picture) and (token.type == "image" or is_image(token.info)):
                    follows_picture = self.source.foreign
                    yield replace(item, adjoins=adjoins)
                else:
                    yield item
        yield from self._passage(self.tokens(words, node), node)

    def _passage(self, html: Markup, node: SyntaxTreeNode) -> list[Item]:
        return [Passage(text, where=self.source.place(node)) for text in (html, *self.overflow()) if text]

    def _embed(self, token: Token, node: SyntaxTreeNode) -> Sequence[Item]:
        if token.type == "wiki_image" and not is_image(token.info):
            return self._embed_note(token, node)
        address, label, marks = read_token(token)
        where = self.source.place(node, address)
        words = self.tokens(self.source.parse_inline(label), node, linked=False)
        if marks.unread and not self.source.foreign:
            mend = suggest(marks.unread[0].partition("=")[0], WORDS) or "Write a size as in {width=40mm}."
            self.problem(f'"{marks.unread[0]}" says nothing of a picture', where, mend, "syntax", warn=True)
        if address.startswith("#"):
            blocks = self.embed(self.writer, Text(address[1:], where))
            title = NOTHING if words == "-" else words
            blocks = [replace(each, title=title) if words and isinstance(each, Block) else each for each in blocks]
            if self.source.foreign and not self._hosts and (level := str(token.attrs.get("title", "")).count("#")):
                blocks = [replace(each, level=level) if isinstance(each, Block) else each for each in blocks]
            classes = self._classes((name for name in marks.placement.classes if name in self.styled), node)
            return [item for block in blocks for item in placed(with_classes(block, classes), marks.placement)]
        caption = self._words(str(token.attrs.get("title", "")), node, [])
        if picture := find_image(self.writer, self.source, self.embeds.vault, address, where):
            alt = plain(words) if marks.alt is None else marks.alt
            return placed(replace(picture, alt=alt, caption=caption), marks.placement)
        words = Markup(" ").join(filter(None, (words, caption)))
        if not words and (token.markup == "<img>" or self.source.foreign or address.startswith("data:")):
            return []
        return self._passage(Markup("<i>{}</i>").format(words or address), node)

    def _embed_note(self, token: Token, node: SyntaxTreeNode) -> Sequence[Item]:
        """Another note, or a part of one. What cannot be embedded is referred to."""
        name, part = split_target(token.info)
        where = self.source.place(node, token.info)
        source = self.targets.file(name, self.source) or self.embeds.note(name, self.source) if name else self.source
        nodes = section(source.tree, part) if source else []
        if source and not nodes and self.writer.for_players and source.secrets:
            return []
        lines = source.lines[lines_of(nodes[0]).start : lines_of(nodes[-1]).stop] if source and nodes else []
        length = sum(map(len, lines))
        if source and source in self.targets.starts:
            may_move = not (part or self._depth or self._hosts) and self.embeds.may_move(source, self.source)
            if may_move or self.embeds.is_spared(source, part, length):
                link = self._wiki_link(token, node, linked=True)
                if may_move:
                    self.embeds.moving[EmbedPlace(where, link)] = source
                return [Passage(link, where=where)] if link else []
        self.embeds.room -= length + _EMBED_COST
        if not source or (part and not nodes):
            message, mend = f'there is no "{token.info}" to embed', "Check its name, and that it is in this folder."
            self.problem(message, where, mend, "embed", warn=self.source.foreign)
        elif self.embeds.room < 0 or len(self._hosts) >= MOST_DEEP:
            message = f"embeds are over the limit of {MOST_EMBEDDED:,} characters or {MOST_DEEP} levels"
            self.problem(message, Location(self.source.file), "The rest print as links.", "limit", warn=True)
        elif nodes and (source, part) not in (*self._hosts, (self.source, "")):
            reader = ChapterReader(self.writer, source, self.targets, self.wanted, self.embed, self.embeds)
            reader._depth, reader._hosts = self._depth, (*self._hosts, (source, part))
            items = [item for item in reader.items(nodes) if item not in (Break("page"), Break("column"))]
            is_unmarked = source.starts_in_secret(nodes[0]) and nodes[0] not in source.unboxed_secrets
            return self._box("secret", NOTHING, items, node) if is_unmarked and not self.writer.for_players else items
        return self._passage(self._wiki_link(token, node, linked=True), node)

    def _heading(self, node: SyntaxTreeNode) -> Iterator[Item]:
        """An embedded note's headings are set low, and are not in the contents. Pictures follow their heading."""
        notes: list[Markup] = []
        pictures: list[Token] = []
        words = node.children[0].token
        assert words
        html = self.tokens(self._without_pictures(words.children or [], node, pictures), node, notes)
        level, anchor = int(node.tag[1]), "" if self._hosts else self.targets.headings[node].anchor
        if html or (anchor and not self.writer.book.model.from_notes):
            classes = self._classes(trailing_classes(self._line(node)), node)
            yield Heading(max(level, 3) if self._hosts else level, html, anchor, self.source.place(node), classes)
        for note in notes:
            yield from self._passage(note, node)
        yield from self._running(pictures, node)

    def _blockquote(self, node: SyntaxTreeNode) -> list[Item]:
        if node.children and (callout := node.children[0]).type == "callout":
            return self._box(callout.info, self._words(callout.content, node), self._nested(node.children[1:]), node)
        items = self._nested(node.children)
        return self._box("monster" if is_monster(items) else "quote", NOTHING, items, node)

    def _bullet_list(self, node: SyntaxTreeNode) -> list[Item]:
        entries = [self._nested(child.children) for child in node.children]
        is_checklist = all(len(entry) == 1 and _has_tick_box(entry[0]) for entry in entries)
        if self._depth >= _MOST_NESTED or (is_checklist and node.tag == "ul"):
            return [item for entry in entries for item in entry]
        kind: BoxKind = "ul" if node.tag == "ul" else "ol"
        return [Box(kind, tuple(Box("li", tuple(entry)) for entry in entries), start=int(node.attrs.get("start", 1)))]

    _ordered_list = _bullet_list

    def _fence(self, node: SyntaxTreeNode) -> list[Item]:
        if node.info.strip() == "statblock":
            name, lines = stat_lines(node.content)
            stats = [item for line in lines for item in self._passage(self._words(line, node), node)]
            return self._box("statblock", self._words(name, node), stats, node)
        code = self.source.as_typed(node.content).strip("\n")
        return [Passage(escape(code), "pre", self.source.place(node))] if code else []

    def _code_block(self, node: SyntaxTreeNode) -> list[Item]:
        """In notes, lines with tags or bold in them were indented only for the eye."""
        if self.source.foreign and _IN_PROSE.search(node.content):
            return list(self._running(self.source.parse_inline(node.content), node))
        return self._fence(node)

    def _hr(self, node: SyntaxTreeNode) -> list[Item]:
        return [Break("rule")]

    def _page_break(self, node: SyntaxTreeNode) -> list[Item]:
        # Homebrewery makes no pages by itself, so its authors end every one by hand.
        is_note = self.source.foreign or self.writer.book.model.from_notes
        is_brewed = is_note and self._line(node).strip().partition("{")[0].rstrip() == "\\page"
        return [Break("page", is_for_other_paper=is_brewed)]

    def _footnote_reference(self, node: SyntaxTreeNode) -> list[Item]:
        return []

    _definition = _footnote_reference

    def _furniture(self, node: SyntaxTreeNode) -> list[Item]:
        return [Break("column")] if _COLUMN_BREAK.match(node.content) else []

    def _cell(self, markdown: str, node: SyntaxTreeNode, notes: list[Markup], pictures: list[Token]) -> Markup:
        tokens = self.with_cell_pictures(_unlinked_images(self.source.parse_inline(with_list_marks(markdown))), node)
        return self.tokens(self._without_pictures(tokens, node, pictures), node, notes)

    def _without_pictures(self, tokens: list[Token], node: SyntaxTreeNode, pictures: list[Token]) -> list[Token]:
        """The words and icons of a cell or a heading. Its other pictures are added to `pictures`.

        In notes, so is a block: it stands for a table that was inside another.
        """
        tokens = self.with_icons(_unlinked_images(tokens), node, even_alone=True)
        are_notes = self.writer.book.model.from_notes
        moves = [is_picture(token) or (are_notes and token.type == "image") for token in tokens]
        pictures += compress(tokens, moves)
        return [token for token, moved in zip(tokens, moves, strict=True) if not moved]

    def _pipe_table(self, node: SyntaxTreeNode) -> list[Item]:
        """The pictures in a table follow it."""
        notes: list[Markup] = []
        pictures: list[Token] = []
        head, *rows = ([self._cell(cell, node, notes, pictures) for cell, _ in row.cells] for row in node.meta["rows"])
        title = self._words(node.meta.get("caption", ""), node, notes)
        table = table_block(head, rows, title, notes, self.source.place(node))
        classes = self._classes(trailing_classes(node.meta.get("caption", "")), node)
        return [with_classes(table, classes), *self._running(pictures, node)]

    def _html_block(self, node: SyntaxTreeNode) -> Iterator[Item]:
        """A cell that spans is printed in its first place. The pictures in a table follow it."""
        pictures: list[Token] = []
        notes: list[Markup] = []

        def words(html: str) -> Markup:
            return self._cell(" ".join(html.split()), node, notes, pictures)

        for part in html_parts(node.content):
            if isinstance(part, HtmlText):
                yield from self._running(self.source.parse_inline(part.html), node)
            elif any(part.rows):
                rows = [[NOTHING if cell.repeats else words(cell.html) for cell in row] for row in part.rows]
                head = rows.pop(0) if part.headed else []
                yield table_block(head, rows, words(part.caption), notes, self.source.place(node))
            else:
                yield from self._passage(words(part.caption), node)
        yield from self._running(pictures, node)


def _resembles_secret(name: str, likeness: float) -> bool:
    return bool(get_close_matches(name.lower(), ["secret"], 1, likeness))


def _as_title(kind: str) -> str:
    """A kind of box as words. A few letters with no vowel, such as `npc`, are initials."""
    words = re.sub("[-_]", " ", kind).capitalize()
    return re.sub(r"(?i)\b[bcdfghj-np-tv-xz]{2,4}\b", lambda initials: initials[0].upper(), words)


def _has_tick_box(item: Item) -> bool:
    return isinstance(item, Passage) and item.html.startswith((EMPTY_BOX, TICKED_BOX))


def _unlinked_images(tokens: list[Token]) -> list[Token]:
    """A picture that is all of a link is only a picture on paper."""
    kinds = [token.type for token in tokens]
    starts = [at for at in range(len(kinds)) if kinds[at : at + 3] == ["link_open", "image", "link_close"]]
    dropped = {at + step for at in starts for step in (0, 2)}
    return [token for at, token in enumerate(tokens) if at not in dropped]
