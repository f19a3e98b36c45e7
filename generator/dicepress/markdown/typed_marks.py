"""Marks for secrets and comments, as they are left by a word processor that knows no Markdown.

Google Docs escapes them, Word bends their quotation marks and dashes, and both make each line a paragraph.
"""

import re

from dicepress.markdown.comments import CODE
from dicepress.markdown.label_words import is_secret_name
from dicepress.markdown.secrets import MARK

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_MAY_HAVE_MARK = re.compile(r"secret|data-visibility|\[\\?!|\\%%|<\\?!|&lt;!|comment|iffalse")
_FRONT_MATTER = re.compile(
    r"(?i)\A\s*(?:\\?-{3}|—|\*{3})[^\S\n]*+\n\s*+(?:[\w -]++:.*+\n\s*+){0,20}?"
    r"secret: *(?:true|yes)[^\S\n]*+\n\s*+(?:[\w -]++:.*+\n\s*+){0,20}"
    r"(?:\\?-{3}|—|\*{3})[ \t]*$|\A\s*secret: *(?:true|yes)[ \t]*$",
    re.MULTILINE,
)
_COMMENTS = (
    (r"\\<\\?!(?:\\?-\\?-|[–—])", r"\\?-\\?-\\?>|[–—]\\?>|[→\uf0e0]", "<!--", "-->"),
    (r"<![–—]", r"-->|[–—]>|[→\uf0e0]", "<!--", "-->"),
    (r"\\\\begin\\?\{comment\\?\}", r"\\\\end\\?\{comment\\?\}", "\\begin{comment}", "\\end{comment}"),
)
_PERCENTS = (r"(?<![\dd%])\\%%", r"\\%%", "%%", "%%")
_TAG = re.compile(r"\\<(/?)([a-z][\w-]*)((?:\s[^<>\n]{0,300}?)?)\\?>", re.IGNORECASE)
_SPAN_END = re.compile(r"\\?\](?:[*_]*|(?:</?[biu]>)*)\\?\{[^{}\n]{0,40}secret[^{}\n]{0,40}\}", re.IGNORECASE)
_CALLOUT = re.compile(r"(?:\\>|[ >])*(?:[*_]*|<[bi]>)\\?\[\\?!([\w -]+)")
# Google Docs gives a heading an id made of its words, marks and all.
_HEADING = re.compile(r"(#+ .*?)(\\?\{\\?\.secrets?\\?\})(\*{0,3})(?: \{#.*\})?\s*", re.IGNORECASE)
_BOX_LINE = re.compile(
    r"(?:\*\*)?(:{3,}(?: ?\{?\.?secret\}?)?|\{\{secret|\}\}|\\(?:begin|end)\{secret\})(?:\*\*)?\s*", re.IGNORECASE
)
_FENCE = re.compile(r"(`{3,}|~{3,}) ?(?:ad-|admonish )secret", re.IGNORECASE)
_BRACKET = re.compile(r"\\[\[\]]")
_LONGEST_SPAN = 5000


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)


def says_file_is_secret(text: str) -> bool:
    """Whether a document starts with `secret: true`, typed as front matter is or on a line alone."""
    return bool(_FRONT_MATTER.match(text))


def with_marks_restored(text: str, is_markdown: bool = True) -> str:
    """The text, on as many lines. In a file that was written as Markdown, an escaped %% is meant to print."""
    if not _MAY_HAVE_MARK.search(text.lower()):
        return text
    for marks in _COMMENTS if is_markdown else (*_COMMENTS, _PERCENTS):
        text = _with_comments(text, *marks)
    lines = _with_tags(text).split("\n")
    fence, has_box = "", bool(re.search(r"(?i)(?::::|\{)[ {.]*secret", text))
    for number, line in enumerate(lines):
        if "\\" not in line and "secret" not in line.lower() and "[!" not in line and ":::" not in line:
            continue
        plain = _unescaped(line)
        if (callout := _CALLOUT.match(line)) and is_secret_name(callout[1]):
            _restore_callout(lines, number, is_markdown)
        elif heading := _HEADING.fullmatch(re.sub(r"^\\#(?:\\?#)*(?= )", lambda it: _unescaped(it[0]), line)):
            lines[number] = f"{heading[1].rstrip()}{heading[3]} {_unescaped(heading[2])}"
        elif has_box and (box := _BOX_LINE.fullmatch(plain)):
            lines[number] = box[1]
        elif plain != line and (opened := _FENCE.match(plain)):
            lines[number], fence = plain.rstrip(), opened[1]
        elif fence and plain.strip() == fence:
            lines[number], fence = fence, ""
        else:
            lines[number] = _with_spans(line)
    return "\n".join(lines)


def _with_comments(text: str, typed_opener: str, typed_closer: str, opener: str, closer: str) -> str:
    """A comment that is never closed counts only if it starts a line, as in Markdown."""
    openers, closers = re.compile(rf"(?P<opener>{typed_opener})|{CODE}"), re.compile(typed_closer)
    if not re.search(typed_opener, text):
        return text
    pieces, at, copied, has_closer = [], 0, 0, True
    while found := openers.search(text, at):
        at = found.end()
        if not found["opener"]:
            continue
        end = closers.search(text, at) if has_closer else None
        has_closer = end is not None
        if end:
            pieces += [text[copied : found.start()], opener, text[at : end.start()], closer]
            at = copied = end.end()
        elif text[found.start() - 1 : found.start()] in ("", "\n"):
            pieces += [text[copied : found.start()], opener]
            copied = at
    return "".join([*pieces, text[copied:]])


def _with_tags(text: str) -> str:
    """Each escaped element of the class secret as a real one."""
    depths: dict[str, int] = {}

    def restored(tag: re.Match[str]) -> str:
        name, plain = tag[2].lower(), re.sub("[“”„‘’]", '"', _unescaped(tag[0]))
        if not depths.get(name) and not MARK.match(plain):
            return tag[0]
        depths[name] = depths.get(name, 0) + (-1 if tag[1] else 1)
        return plain

    return re.sub(r"(?i)(<\w+ class=)[“”„](secret)[“”]", r'\1"\2"', _TAG.sub(restored, text))


def _with_spans(line: str) -> str:
    """`[words]{.secret}` and `{{secret words}}`."""
    line = re.sub(r"(?i)\\\{\\?\{(?=secret\b)(.*?)\\?\}\\?\}", r"{{\1}}", line)
    for end in reversed([*_SPAN_END.finditer(line)]):
        before, opened = line[: end.start()], list[int]()
        if end[0].startswith("\\]"):
            for bracket in _BRACKET.finditer(before, max(len(before) - _LONGEST_SPAN, 0)):
                opened = [*opened, bracket.start()] if bracket[0] == "\\[" else opened[:-1]
        if opened:
            before = before[: opened[-1]] + before[opened[-1] + 1 :]
        emphasis, _, classes = _unescaped(end[0])[1:].partition("{")
        line = f"{before}]{{{classes}{emphasis}{line[end.end() :]}"
    return line


def _restore_callout(lines: list[str], first: int, is_markdown: bool) -> None:
    """Join the paragraphs that were typed as one callout. If it has nothing else, it takes the next paragraph."""
    if is_markdown and "\\" not in lines[first].partition("]")[0]:
        return
    kind = _CALLOUT.match(lines[first])
    assert kind
    title = re.sub(r"^[^\]]*\](?:\*+|</[bi]>)?", "", lines[first][kind.end() :])
    lines[first] = f"> [!{kind[1]}]{title}"
    is_empty, last = not re.search(r"\w", title), first
    for number in range(first + 1, len(lines)):
        line = lines[number]
        if not line.strip():
            continue
        is_quoted = line.startswith(("\\>", ">"))
        if _CALLOUT.match(line) or not (is_quoted or is_empty or number == last + 1):
            break
        lines[last + 1 : number] = [">"] * (number - last - 1)
        lines[number] = "> " + re.sub(r"^\\?> ?", "", line)
        is_empty, last = False, number
