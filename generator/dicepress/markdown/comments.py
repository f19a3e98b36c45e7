"""Comments, which nobody's copy prints: `<!-- so -->`, `%% so %%`, and those of Liquid, kramdown and LaTeX."""

import re
from collections.abc import Iterable, Iterator

from dicepress.markdown.fences import BOX_FENCE, FENCE_MARK

MASK = "\ufdd4"
"""A noncharacter that stands for each character of hidden text, so that the rest keeps its place."""
CODE = (
    r"(?m:^ *+(?P<in_quotation>>[ >]*+)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)"
    r"(?:^[ >]*(?P=fence)|\Z|(?(in_quotation)(?=\n(?![ \t]*>))|(?!))))|`[^`\n]+`"
)
"""A pattern for fenced and inline code. A fence in a quotation ends with it."""
_MOST_INNER_FENCES = 100
_PERCENTS = r"(?<![\d%])(?<!\bd)%%"
_CLOSERS = {"<!--": "-->", "%%": "%%", "{::comment}": "{:/comment}", "\\begin{comment}": "\\end{comment}"}
_CLOSERS |= {"\\iffalse": "\\fi\n", "{% comment": "endcomment %}", "{%- comment": "endcomment -%}"}
_CLOSERS |= {"{%comment": "endcomment%}"}
_WORDED = "|".join(re.escape(opener) for opener in _CLOSERS if opener != "%%")
_OPENER = re.compile(rf"(?P<opener>{_WORDED}|{_PERCENTS})|\\.|{CODE}")
COMMENT_MARK = re.compile("|".join(map(re.escape, [*_CLOSERS, *_CLOSERS.values()])))


def find_comments(text: str, marks: re.Pattern[str] | None = None) -> Iterator[tuple[int, int]]:
    """The start and end of each comment. One that is never closed counts only if it starts a line.

    Code or a comment that holds one of `marks` is taken for a slip, unless it is one line of `<!-- -->`.
    """
    if not any(opener in text for opener in _CLOSERS):
        return
    last = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    at = 0
    while found := _OPENER.search(text, at):
        (start, at), opener = found.span(), found["opener"]
        if opener and last[opener] >= at:
            at = text.index(_CLOSERS[opener], at) + len(_CLOSERS[opener])
        elif opener and text[start - 1 : start] in ("", "\n"):
            at = len(text)
        else:
            opener = ""
        is_sure = opener == "<!--" and "\n" not in text[start:at]
        first = found[0].partition("\n")[0] if found["fence"] else ""
        if own := FENCE_MARK.search(first):
            first = first[: own.start()]
            yield start + own.start() + 1, start + own.end()
        if marks and not is_sure and (mark := marks.search(text, start, at)):
            at = mark.end()
        elif opener:
            yield start, at
        elif BOX_FENCE.fullmatch(first.strip("> \t")):
            yield from _in_box(found, marks)


def unclosed_comment(text: str) -> int | None:
    """The start of a comment that hides the rest of the text for want of its closing mark."""
    starts = (start for start, end in find_comments(text) if end == len(text))
    return None if text.endswith(tuple(_CLOSERS.values())) else next(starts, None)


def _in_box(fenced: re.Match[str], marks: re.Pattern[str] | None) -> Iterator[tuple[int, int]]:
    """The comments between the fences of a box. None reaches the closing fence."""
    first, _, rest = fenced[0].partition("\n")
    offset = fenced.start() + len(first) + 1
    inside = rest.rpartition("\n")[0] if rest.endswith(fenced["fence"]) else rest
    if inside.count(fenced["fence"][0] * 3) <= _MOST_INNER_FENCES:
        yield from ((offset + start, offset + end) for start, end in find_comments(inside, marks))


def set_apart(text: str, comments: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Those of the comments that no stray mark can have made: they take whole lines, and no opener is left over."""
    are_paired = len(re.findall(_PERCENTS, text)) % 2 == 0
    for start, end in comments:
        is_whole_lines = text[start - 1 : start] in ("", "\n") and re.compile(r"(?m)[ \t]*$").match(text, end)
        opener = next(opener for opener in _CLOSERS if text.startswith(opener, start))
        is_matched = are_paired if opener == "%%" else text.count(opener, start, end) == 1
        if is_whole_lines and is_matched:
            yield start, end


def masked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """The text with these stretches masked, apart from their line ends."""
    pieces, at = [], 0
    for start, end in sorted(stretches):
        if end > at:
            pieces += [text[at:start], re.sub(".", MASK, text[max(start, at) : end])]
            at = end
    return "".join([*pieces, text[at:]])
