"""Monsters as stat blocks: Homebrewery's `{{monster` block and older quotation, and Fantasy Statblocks' fence."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode

from dicepress.interchange.found import ImportedMonster, ImportedTable
from dicepress.interchange.prose import BREAK, from_markdown
from dicepress.interchange.readers.stat_fences import holds_monster, read_stat_fence
from dicepress.markdown.comments import find_comments
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.escaping import pipe_table_lines
from dicepress.markdown.fences import FENCE_MARK
from dicepress.markdown.secrets import MARK
from dicepress.rulebook.models.stat_blocks import MOST_STATS

_MONSTER = re.compile(r"(?i)\s*\{\{.*\bmonster\b")
_STAT = re.compile(r"\*\*(?P<label>[^*]{0,39}[^*.:!?]):?\*\*:?(?!\*) *(?P<value>\S.*)")
_PLAIN_TERM = re.compile(r"[> ]*(\w[\w ]{0,38}?) *::")
_TRAIT = re.compile(r"[*_]{2,3}[^*]+?(?:[.:!?][*_]{2,3}|[*_]{2,3}\.)")
_ITALIC = re.compile(r"\*([^*]+)\*|_([^_]+)_")
_NEW_LINE = re.compile(r"(?:  |\\|<br ?/?>) *\n|\n(?=\*\*|_\*\*|<b>)")
_CANNOT_BE_HELD = re.compile(r"(?i)<table\b|!\[\[(?![^\]]*\.(?:png|jpe?g|svg|webp|gif))|\[\^|```|~~~")
_LONGEST_SCORE, _LEAST_STATS = 12, 2


def monsters_in(parsed: ParsedFile, tables: Sequence[ImportedTable]) -> list[ImportedMonster]:
    """A dice table inside a monster stays a table of its own. A monster that is partly secret stays as it was typed."""
    found = list(_candidates(parsed))
    if not found:
        return []
    rolled = {number for table in tables if table.roll for lines in table.lines for number in lines}
    starts = [0]
    for line in parsed.typed:
        starts.append(starts[-1] + len(line) + 1)
    comments, monsters = list(find_comments(parsed.text)), []
    for lines, nodes, least_stats in found:
        start, end = starts[lines.start], starts[lines.stop] - 1
        touching = [secret for secret in parsed.secrets if secret.start <= end and secret.end >= start - 1]
        is_fenced = bool(nodes) and holds_monster(nodes[0])
        # The mark that hides a whole fence is on its first line.
        typed = FENCE_MARK.sub("", parsed.text[start:end]) if is_fenced else parsed.text[start:end]
        covers = any(each.start <= (start if is_fenced else start - 1) and each.end >= end for each in touching)
        is_secret = parsed.matter.secret or covers
        cuts_comment = any(first < edge < last for first, last in comments for edge in (start, end))
        held = nodes[0].content if is_fenced else typed
        if cuts_comment or (touching and not is_secret) or MARK.search(typed) or _CANNOT_BE_HELD.search(held):
            continue
        own_lines = [number for number in lines if number not in rolled]
        monster = ImportedMonster(parsed.line_place(lines.start), own_lines, secret=is_secret)
        reader = _MonsterReader(parsed, monster)
        for node in nodes:
            if lines_of(node).start not in rolled:
                reader.read(node)
        if monster.title and len(monster.stats) + len(monster.scores) + len(monster.details) >= least_stats:
            monsters.append(monster)
    return monsters


def _candidates(parsed: ParsedFile) -> Iterator[tuple[range, list[SyntaxTreeNode], int]]:
    """The lines and blocks of what may be a monster, and how many stats it needs in order to be one."""
    nodes, opened, depth = parsed.tree.children, None, 0
    for index, node in enumerate(nodes):
        is_curly = node.type == "box_marker" and node.markup == "}}"
        if node.type == "page_break":
            opened = None
        elif opened is None and is_curly and _MONSTER.match(parsed.typed[lines_of(node).start]):
            opened, depth = index, 1
        elif opened is not None and is_curly:
            depth += 1 if node.info else -1
            if depth == 0:
                inner = [block for each in nodes[opened + 1 : index] for block in _blocks(parsed, each)]
                yield range(lines_of(nodes[opened]).start, lines_of(node).stop), inner, 1
                opened = None
        elif opened is None and (fence := _closing_fence(node)):
            yield lines_of(fence), [fence], _LEAST_STATS
        elif opened is None and node.type == "blockquote" and node.children:
            first, opening = index, node.children[0]
            while first > 0 and index - first < 2 and parsed.typed[lines_of(nodes[first - 1]).start].strip() == "___":
                first -= 1
            is_ruled = first < index or any(child.type == "hr" for child in node.children)
            if (opening.type == "heading" and is_ruled) or (opening.type == "callout" and opening.info == "statblock"):
                yield range(lines_of(nodes[first]).start, lines_of(node).stop), _blocks(parsed, node), _LEAST_STATS


def _closing_fence(node: SyntaxTreeNode) -> SyntaxTreeNode | None:
    """The fence that is this block, or that ends this callout. One with more of the callout after it stays there."""
    last = node.children[-1] if node.type == "blockquote" and node.children else node
    return last if holds_monster(last) else None


def _blocks(parsed: ParsedFile, node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return list(parsed.blocks(node)) if node.type in ("blockquote", "bullet_list", "ordered_list") else [node]


class _MonsterReader:
    """Labelled lines are stats until the first trait or heading. All that has no other place is text."""

    def __init__(self, parsed: ParsedFile, monster: ImportedMonster) -> None:
        self.parsed, self.monster = parsed, monster
        self._takes_stats = True

    def _prose(self, markdown: str) -> str:
        return from_markdown(self.parsed.translator.translate(markdown)).removesuffix(BREAK).strip()

    def read(self, node: SyntaxTreeNode) -> None:
        monster, content = self.monster, node.children[0].content if node.children else node.content
        if holds_monster(node):
            read_stat_fence(node.content, monster, self._prose)
        elif node.type in ("heading", "callout"):
            words = self._prose(content)
            if not monster.title:
                monster.title = words
            elif words:
                self._takes_stats = self._takes_stats and not monster.stats
                monster.text.append(f"### {words}")
        elif node.type == "pipe_table":
            self._table([[from_markdown(cell) for cell, _ in row.cells] for row in node.meta["rows"]])
        elif node.type in ("paragraph", "html_block", "code_block", "box_marker"):
            marker = _list_marker(node)
            for line in filter(None, map(self._prose, _NEW_LINE.split(self._with_bold_terms(node, content)))):
                self._line(line, marker)
                marker = " " * len(marker)

    def _with_bold_terms(self, node: SyntaxTreeNode, content: str) -> str:
        """The parser has dropped the colons of `Pace :: 30`, and its label must still be told from its value."""
        lines = content.split("\n")
        for index, number in enumerate(lines_of(node)[: len(lines)]):
            term = _PLAIN_TERM.match(self.parsed.typed[number])
            if term and lines[index].startswith(term[1]):
                lines[index] = f"**{term[1]}** {lines[index].removeprefix(term[1]).lstrip(': ')}"
        return "\n".join(lines)

    def _line(self, line: str, marker: str) -> None:
        monster = self.monster
        stats = monster.details if monster.scores else monster.stats
        stat, italic = _STAT.fullmatch(line), _ITALIC.fullmatch(line)
        if italic and not (monster.subtitle or monster.stats or monster.text):
            monster.subtitle = italic[1] or italic[2]
        elif stat and self._takes_stats and stat["label"].strip() not in stats and len(stats) < MOST_STATS:
            stats[stat["label"].strip()] = stat["value"]
        else:
            self._takes_stats = self._takes_stats and not (monster.stats and _TRAIT.match(line))
            monster.text.append(marker + line)

    def _table(self, rows: list[list[str]]) -> None:
        scores, details = _scores(rows) if self._takes_stats else ([], {})
        labels = [*self.monster.scores, *(label for label, _ in scores)]
        if scores and len(set(labels)) == len(labels) <= MOST_STATS:
            self.monster.scores |= scores
            for label, words in details.items():
                self.monster.details[label] = ", ".join(filter(None, (self.monster.details.get(label), words)))
            return
        self.monster.text += [*pipe_table_lines(rows), ""]


def _list_marker(node: SyntaxTreeNode) -> str:
    item = node.parent
    if item is None or item.type != "list_item":
        return ""
    depth, outer = 0, item.parent
    while outer := outer and outer.parent:
        depth += 1 if outer.type == "list_item" else 0
    marker = f"{item.info}. " if item.info else "- "
    return "   " * depth + (marker if node is item.children[0] else " " * len(marker))


def _scores(rows: list[list[str]]) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """A table's scores, if it has them across or down. Of `Str | 18 | +4 | +7`, the last figure becomes a detail."""
    head, *body = [[cell.strip("*") for cell in row] for row in rows]
    if not body or any(len(cell) > _LONGEST_SCORE for row in body for cell in row):
        return [], {}
    if len(body) == 1 and all(head):
        return list(zip(head, body[0], strict=False)), {}
    if head[0] or len(head) < 2:
        return [], {}
    width = next(n for n in range(2, len(head) + 1) if head == head[:n] * (len(head) // n))
    groups = [row[start : start + width] for row in body for start in range(0, len(row), width)]
    if not all(head[3:width]) or not all(len(it) == width and it[0][:1].isalpha() for it in groups):
        return [], {}
    scores = [(it[0], f"{it[1]} ({it[2]})" if width > 2 and it[2] else it[1]) for it in groups]
    return scores, {head[n]: ", ".join(f"{it[0]} {it[n]}" for it in groups) for n in range(3, width)}
