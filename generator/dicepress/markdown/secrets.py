"""Secret passages. They are found in the text as typed, so that no quirk of Markdown can hide one or end it early.

Anything that looks like a secret's start is one, even in code. Only what is surely its end ends it.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from dicepress.markdown.comments import CODE, MASK, find_comments, masked, set_apart
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.labelled_passages import LABEL_MARKS, labelled_passages
from dicepress.markdown.rules.box import box_marker
from dicepress.markdown.secret_columns import column_under
from dicepress.markdown.typed_lines import (
    FENCE,
    HEADING,
    TypedLine,
    can_end,
    closes_fence,
    heading_level,
    line_at,
    lines_after,
)
from dicepress.problems import Location, Problem

# The word, with the usual slips of the pen.
_SECRET = r"s(?:ecre+t+[se]?|ec(?:e|r|er|ere)t|ercet|e?[kc]ret|ecter)"
_MENTION = re.compile(rf"{_SECRET}|data-visibility")
_BARE_CLASS = rf"(?<![\w{{]\{{):? ?(?:[^\s{{}}]{{1,200}},)?{_SECRET}(?: ?\}}|,\S)"
_NAMED_CLASS = rf"""[^{{}}\n]{{0,200}}(?:\.|\bclass\s*=\s*(?:["'][\w -]{{0,200}}?)?\b){_SECRET}\b"""
_BRACED = rf"\{{(?={_BARE_CLASS}|{_NAMED_CLASS})[^{{}}\n]{{0,400}}\}}"
_CLASS = (
    rf"""(?:\bclass\s*=\s*(?:"[^"<>]{{0,200}}|'[^'<>]{{0,200}})?\b{_SECRET}\b"""
    r"""|\bdata-visibility\s*=\s*["']?(?:gm|owner|none)\b)"""  # Foundry's Pathfinder system
)
_BOX = rf"(?<!:):{{3,}}[ \t]*(?:\.?{_SECRET}[\w-]*|\{{[^{{}}\n]{{0,200}}\b{_SECRET}\b[^{{}}\n]{{0,200}}\}})"
_CALLOUT = rf"\[!\s*{_SECRET}[^\]\n]{{0,200}}\]?[-+]?"
# Homebrewery's {{secret ...}}. A figure has no comma after its first name, and no second name.
_CURLY = (
    rf"\{{\{{(?:[^\s{{}}]{{1,200}},{_SECRET}\b[^\s{{}}]*|{_SECRET},[^\s{{}}]*"
    rf"| ?{_SECRET}(?=[ \t{MASK}]*(?:\n|\Z))|{_SECRET}(?= +(?!(?:and|or|to) )[^\s+/<>=|}}-]))"
)
# The boxes of Obsidian's Admonition, of MkDocs, and of LaTeX.
_ADMONITION = rf"(?P<ticks>(?<!`)`{{3,}}|(?<!~)~{{3,}}) ?(?:ad-|admonish +){_SECRET}|(?:!!!|\?\?\?\+?) ?{_SECRET}\b"
_ENVIRONMENT = rf"\\begin\{{(?P<environment>{_SECRET})\}}"
_ELEMENT = rf"""<(?P<tag>[a-z][\w-]*)\s(?:[^<>"']|"[^"]{{0,999}}"|'[^']{{0,999}}'){{0,999}}?{_CLASS}[^<>]*>"""
MARK = re.compile(
    rf"(?P<box>{_BOX})|(?P<callout>{_CALLOUT})|{_ELEMENT}|(?P<curly>{_CURLY})|(?P<braced>{_BRACED})"
    rf"|(?P<admonition>{_ADMONITION})|{_ENVIRONMENT}|{_CLASS}|(?P<labelled>{LABEL_MARKS.pattern})",
    re.IGNORECASE,
)
_KIND = re.compile(r"(?::::[ \t]*|\[!)(\w+)")
_BLOCK_HTML = re.compile(r"<(?:table|t[rdh]|tbody|thead|tfoot|caption|img|h[1-6])\b", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)|\Z")
_LONGEST_SPAN = 5000


class Secret(NamedTuple):
    """A stretch of text, with its marks. Its form is one of these:

    - box: it has a line of its own that heads it, as `::: secret` and `> [!secret]` do
    - blocks: whole paragraphs and tables, with no such line
    - words: a part of a paragraph or cell
    - unclosed: it has no end, so it runs to the end of the text
    - unclear: its mark does not say how far it runs, so it takes the lines around the mark
    - labelled: its author's own words say that it is secret, so the referee's copy adds nothing to it
    """

    start: int
    end: int
    form: Literal["box", "blocks", "words", "unclosed", "unclear", "labelled"]


def _outside_code(text: str, first: TypedLine) -> Iterator[tuple[TypedLine, bool]]:
    """The later lines that are not fenced, each with whether it is in a box that opened after the first."""
    boxes: list[TypedLine] = []
    fence, fenced = "", first
    for line in lines_after(text, first):
        if fence:
            if closes_fence(line, fenced, fence):
                fence = ""
        elif found := FENCE.match(line.text):
            fence, fenced = found[0], line
        else:
            yield line, bool(boxes)
            marker = box_marker(line.text)
            if (marker and marker.kind) or ((mark := MARK.search(line.text)) and _opens_box(line, mark)):
                boxes.append(line)
            elif marker and boxes and can_end(line, boxes[-1]):
                boxes.pop()


def _opens_box(line: TypedLine, mark: re.Match[str]) -> bool:
    return bool(mark["box"]) and ":::" not in line.text[mark.end() :]


def _box(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """`::: secret` to its `:::`. In a cell or in folded YAML, both are on one line."""
    if not mark["box"]:
        return None
    starts_line = line.text.startswith(mark[0])
    colons = text.rfind(":::", mark.end(), line.end)
    is_one_line = not starts_line or "\n" not in text.strip()
    if is_one_line and colons >= 0 and not MARK.match(text, colons):
        return Secret(mark.start(), colons + 3, "words")
    for later, is_nested in _outside_code(text, line):
        if not is_nested and re.fullmatch(":{3,}", later.text) and can_end(later, line):
            return Secret(line.start, later.end, "box") if starts_line else Secret(mark.start(), later.end, "blocks")
    return Secret(mark.start(), len(text), "unclosed")


def _callout(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """`> [!secret]` to an empty line outside its own quotation, or to the end of its row of a table."""
    if not mark["callout"]:
        return None
    if line.text.startswith("|"):
        return Secret(mark.start(), line.start + len(text[line.start : line.end].rstrip("| ")), "words")
    end = line.end
    for later in lines_after(text, line):
        if not text[later.start : later.end].strip("> \t") and later.quotes < max(line.quotes, 1):
            break
        end = later.end
    if line.quotes and line.text.startswith(mark[0]):
        return Secret(line.start, end, "box")
    start = line.start + len(text[line.start : mark.start()].removesuffix(" ").removesuffix(">"))
    return Secret(start, end, "words" if end == line.end else "blocks")


def _section(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """A heading of the class secret, with all that is under it."""
    if re.fullmatch("(?i)h[1-6]", mark["tag"] or ""):
        level = int(mark["tag"][1])
    elif mark["braced"] and text[mark.start() - 1 : mark.start()] != "]":
        if line.text == mark[0] and line.start:  # Kramdown puts the class on the line below.
            line = line_at(text, line.start - 1)
        level = heading_level(text, line) or 0
    else:
        level = 0
    if not level:
        return None
    above = line
    for later, is_nested in _outside_code(text, line):
        may_head = not is_nested and later.indent <= line.indent and (HEADING.match(later.text) or not above.text)
        if may_head and (heading_level(text, later) or level + 1) <= level:
            return Secret(line.start, later.start - 1, "blocks")
        above = later
    return Secret(line.start, len(text), "blocks")


def _element(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """An HTML element of the class secret, to its closing tag."""
    if not mark["tag"]:
        return None
    if mark["tag"].lower() in ("img", "hr", "br"):
        return Secret(*mark.span(), "blocks")
    opener, depth = re.compile(rf"<{mark['tag']}(?=[\s>])", re.IGNORECASE), 1
    parts = re.compile(rf"""\\.|{CODE}|(?P<closer></{mark["tag"]}\s*>)|<\w(?:[^<>"]|"[^"\n]*")*+>""", re.IGNORECASE)
    at = mark.end()
    for part in parts.finditer(text, at):
        depth += len(opener.findall(text, at, part.end()))
        at = part.end()
        if part["closer"]:
            depth -= 1
        if not depth:
            is_words = at <= line.end or (mark["tag"].lower() == "span" and "\n\n" not in text[line.end : at])
            is_words = is_words and not _BLOCK_HTML.search(text, mark.start(), at)
            return Secret(mark.start(), at, "words" if is_words else "blocks")
    return Secret(mark.start(), len(text), "unclosed")


def _span(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """`[words]{.secret}`."""
    if not mark["braced"] or text[mark.start() - 1 : mark.start()] != "]":
        return None
    opened: list[int] = []
    paragraph = max(text.rfind("\n\n", 0, line.start), mark.start() - _LONGEST_SPAN, 0)
    for part in re.compile(r"\\.|`[^`\n]+`|\[|\]").finditer(text, paragraph, mark.start() - 1):
        if part[0] == "[":
            opened.append(part.start())
        elif part[0] == "]" and opened:
            opened.pop()
    # With a bracket to spare, the earliest on the line may be the one that was meant.
    starts = [start for start in opened if start >= line.start] or opened[-1:]
    return Secret(starts[0], mark.end(), "words") if starts else None


def _curly(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """Homebrewery's `{{secret words}}`, or its block, which only a line of `}}` ends."""
    if not mark["curly"]:
        return None
    depth = 1
    for braces in re.compile(r"\\.|`[^`\n]+`|\{\{|\}\}").finditer(text, mark.end(), line.end):
        depth += {"{{": 1, "}}": -1}.get(braces[0], 0)
        if not depth:
            return Secret(mark.start(), braces.end(), "words")
    for later, is_nested in _outside_code(text, line):
        if later.text != "}}":
            depth += max(later.text.count("{{") - later.text.count("}}"), 0)
        elif can_end(later, line) and not is_nested:
            depth -= 1
        if not depth and line.text == mark[0]:
            return Secret(line.start, later.end, "box")
        if not depth:
            return Secret(mark.start(), later.end, "blocks")
    return Secret(mark.start(), len(text), "unclosed")


def _admonition(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    """A fence of `ad-secret` to its closing fence, or `!!! secret` with all that is indented under it."""
    if not mark["admonition"]:
        return None
    end, inner = line.end, ""
    for later in lines_after(text, line):
        fence = FENCE.match(later.text)
        if not mark["ticks"]:
            if later.text and later.start > end + 1 and later.indent <= line.indent:
                break
            end = later.end if later.text else end
        elif fence and inner:
            inner = "" if later.text.startswith(inner) and later.text == fence[0] else inner
        elif fence and later.text == mark["ticks"] and can_end(later, line):
            return Secret(line.start, later.end, "box")
        elif fence:
            inner = fence[0]
    return Secret(mark.start(), len(text), "unclosed") if mark["ticks"] else Secret(line.start, end, "blocks")


def _environment(text: str, mark: re.Match[str], line: TypedLine) -> Secret | None:
    r"""LaTeX's `\begin{secret}` to the line that ends it."""
    if not mark["environment"]:
        return None
    closer, depth = f"\\end{{{mark['environment']}}}", 1
    for later, _ in _outside_code(text, line):
        depth += -1 if later.text == closer else later.text.count(mark[0])
        if not depth:
            return Secret(mark.start(), later.end, "blocks")
    return Secret(mark.start(), len(text), "unclosed")


def _unclear(text: str, mark: re.Match[str], line: TypedLine) -> Secret:
    after = _BLANK_LINE.search(text, mark.end())
    return Secret(max(text.rfind("\n\n", 0, line.start), 0), after.start() if after else len(text), "unclear")


# Each is asked in turn how far a mark's secret runs.
_EXTENTS: tuple[Callable[[str, re.Match[str], TypedLine], Secret | None], ...] = (
    _box, _callout, _section, _element, _span, _curly, _admonition, _environment,
)  # fmt: skip


def _marked(text: str) -> Iterator[Secret]:
    # For boxes, callouts and each tag, where the last one ends and how deeply it is quoted.
    outer: dict[str | None, tuple[int, int]] = {}
    for mark in MARK.finditer(text):
        if mark["labelled"]:
            continue
        if text[mark.start() - 1 : mark.start()] == "`" and text[mark.end() : mark.end() + 1] == "`":
            continue  # The mark alone, as code, is being spoken of.
        line, kind = line_at(text, mark.start()), mark["tag"] or mark.lastgroup
        end, quotes = outer.get(kind, (0, 0))
        if mark.start() < end and line.quotes >= quotes:
            continue  # It ends within the one of its kind that holds it.
        secret = next(filter(None, (extent(text, mark, line) for extent in _EXTENTS)), None)
        yield secret or _unclear(text, mark, line)
        if secret and secret.end == len(text):
            return
        if secret and secret.form != "box":
            yield from (Secret(*cell) for cell in column_under(text, secret.start, secret.end))
        if secret and not mark["braced"]:
            outer[kind] = (secret.end, line.quotes)


def find_secrets(text: str) -> list[Secret]:
    """Every secret passage, in order. Those that overlap are joined."""
    if not _MENTION.search(text.lower()):
        return []
    if front_matter(text).secret:
        return [Secret(0, len(text), "box")]
    comments = list(find_comments(text))
    found = list(_marked(masked(text, comments)))
    # A stray %% or ``` above a secret must not hide its start, or show the ::: in one of its comments.
    if (others := list(find_comments(text, MARK))) != comments:
        # A heading has no end of its own, so one that is surely commented out would hide what follows the comment.
        marks = (mark for start, end in set_apart(text, comments) for mark in MARK.finditer(text, start, end))
        others += [mark.span() for mark in marks if mark["braced"] or HEADING.match(mark[0])]
        found += [secret for secret in _marked(masked(text, others)) if secret.form != "unclear"]
    secrets = _joined(found)
    labelled = _joined([Secret(start, end, "labelled") for start, end in labelled_passages(text, comments)])
    return sorted([*secrets, *_outside(labelled, secrets)])


def _joined(found: list[Secret]) -> list[Secret]:
    joined: list[Secret] = []
    for secret in sorted(found, key=lambda secret: (secret.start, -secret.end)):
        if not joined or secret.start >= joined[-1].end:
            joined.append(secret)
        elif secret.end > joined[-1].end:
            form = secret.form if secret.form in ("unclosed", "labelled") else "blocks"
            joined[-1] = Secret(joined[-1].start, secret.end, form)
    return joined


def _outside(labelled: list[Secret], marked: list[Secret]) -> Iterator[Secret]:
    """The parts of the labelled passages that no other mark covers, so that the referee still sees those marks."""
    ends = [secret.end for secret in marked]
    for start, end, form in labelled:
        index = bisect_right(ends, start)
        while index < len(marked) and marked[index].start < end:
            if start < marked[index].start:
                yield Secret(start, marked[index].start, form)
            start, index = marked[index].end, index + 1
        if start < end:
            yield Secret(start, end, form)


def misspelt_marks(text: str) -> list[str]:
    """The kinds of box and callout in a text that look like slips of the pen for `secret`."""
    kinds = _KIND.findall(text)
    return [
        kind for kind in kinds if "secret" not in kind.lower() and get_close_matches(kind.lower(), ["secret"], 1, 0.8)
    ]


def _closer(mark: re.Match[str]) -> str:
    if mark["tag"]:
        return f"</{mark['tag']}>"
    if mark["environment"]:
        return f"a line of \\end{{{mark['environment']}}}"
    return "a line of }}" if mark["curly"] else f"a line of {mark['ticks'] or ':::'}"


def secret_problems(text: str, for_players: bool, place: Callable[[int], Location]) -> Iterator[Problem]:
    """An error for each secret whose end is not known. `place` locates a character of the text."""
    for secret in find_secrets(text):
        mark = MARK.search(text, secret.start)
        if mark and secret.form == "unclosed":
            yield Problem("this secret passage is never closed", place(mark.start()), f"End it with {_closer(mark)}")
        elif mark and secret.form == "unclear" and for_players:
            mend = "Put what is secret between a line of ::: secret and a line of :::"
            yield Problem("this mark does not say how much is secret", place(mark.start()), mend, kind="secret")
