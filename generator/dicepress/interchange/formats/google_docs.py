"""The web page that Google Docs saves, as ordinary HTML. It has classes for emphasis, and no list inside another."""

import re
from html import escape, unescape
from urllib.parse import parse_qs, urlsplit

from dicepress.markdown.line_ends import only_line_ends

_SIGNS = re.compile(r'<body class="[^"<>]*\bdoc-content\b|\blst-kix_')
_CLASS_RULE = re.compile(r"\.(c[0-9]{1,5}) ?\{([^{}]*+)\}")
_EMPHASIS = {"font-weight:700": "b", "font-style:italic": "i", "text-decoration:line-through": "s",
             "vertical-align:super": "sup", "vertical-align:sub": "sub"}  # fmt: skip
_SPAN = re.compile(r'(?s)<span (?:class|style)="([^"<>]*+)">((?:(?!</?span\b).)*+)</span>')
_TITLE = re.compile(r'(?s)<p class="(?:[^"<>]* )?title(?: [^"<>]*+)?"[^<>]*+>((?:(?!</?p\b).)*+)</p>')
_LIST_START = r'<[ou]l class="[^"<>]{0,200}?lst-kix_\w{1,40}-([0-8])'
_LIST_EDGE = re.compile(rf"{_LIST_START}|</li>\s*+</[ou]l>(?=\s*+{_LIST_START}|)")
_REDIRECT = re.compile(r'(?<=href=")https://www\.google\.com/url\?[^"<>]*+')
# A comment is a block at the end of the page, and has a mark in the text.
_COMMENT = re.compile(
    r'(?s)<div\b[^<>]*+>\s*+<p\b[^<>]*+>\s*+<a href="#cmnt_ref(?:(?!</?div\b).)*+</div>'
    r'|<sup>\s*+<a href="#cmnt[0-9][^<>]*+>[^<>]*+</a>\s*+</sup>'
)
# A line of the table of contents has a link to a heading, and another with its page.
_CONTENTS = re.compile(
    r'<p\b[^<>]*+>(?:(?:</?span\b[^<>]*+>|&nbsp;)*+<a [^<>]*?href="#h\.[^<>]*+>[^<>]*+</a>){1,2}'
    r"(?:(?<=[;>][0-9]</a>)|(?<=[;>][0-9]{2}</a>)|(?<=[;>][0-9]{3}</a>))</span></p>"
)
_FOOTNOTE = re.compile(
    r'(?s)(?:<hr\b[^<>]*+>\s*+)?<div\b[^<>]*+>\s*+<p\b[^<>]*+>\s*+<a href="#ftnt_ref([0-9]++)"[^<>]*+>[^<>]*+</a>'
    r"((?:(?!</?div\b).)*+)</div>"
)
_CALL = re.compile(r'<sup\b[^<>]*+>(\s*+<a href="#ftnt[0-9][^<>]*+>[^<>]*+</a>\s*+)</sup>')
# A table of one cell is how people draw a box.
_BOX = re.compile(
    r"(?s)<table\b[^<>]*+>(?:<tbody>)?<tr\b[^<>]*+><td\b[^<>]*+>((?:(?!</?td\b).)*+)</td></tr>(?:</tbody>)?</table>"
)


def as_ordinary_page(html: str) -> tuple[str, dict[str, str]]:
    """The page, line for line, and its footnotes by their ids. One that Google Docs did not save is left as it is."""
    if not _SIGNS.search(html):
        return html, {}
    html = _BOX.sub(r"<blockquote>\1</blockquote>", _CONTENTS.sub(only_line_ends, _COMMENT.sub(only_line_ends, html)))
    html = _REDIRECT.sub(lambda link: escape(parse_qs(urlsplit(unescape(link[0])).query).get("q", [""])[0]), html)
    if _TITLE.search(html):
        html = re.sub(r"(</?h)([1-5])\b", lambda tag: f"{tag[1]}{int(tag[2]) + 1}", html)
    html = _with_lists_nested(_with_emphasis(_TITLE.sub(r"<h1>\1</h1>", html)))
    notes = {f"ftnt{number}": note.replace("&nbsp;", " ") for number, note in _FOOTNOTE.findall(html)}
    return _CALL.sub(r"\1", _FOOTNOTE.sub(only_line_ends, html)), notes


def _tags_for(style: str) -> set[str]:
    return {tag for setting, tag in _EMPHASIS.items() if setting in style.replace(" ", "")}


def _with_emphasis(html: str) -> str:
    classes = {name: _tags_for(style) for name, style in _CLASS_RULE.findall(html)}

    def with_tags(span: re.Match[str]) -> str:
        tags = sorted(_tags_for(span[1]).union(*(classes.get(name, ()) for name in span[1].split())))
        return "".join([*(f"<{tag}>" for tag in tags), span[0], *(f"</{tag}>" for tag in reversed(tags))])

    return _SPAN.sub(with_tags, html)


def _with_lists_nested(html: str) -> str:
    """Each run of items is a list, whose class gives its depth. Its end is put off while deeper lists follow."""
    depth = 0
    waiting: list[tuple[int, str]] = []

    def edge(found: re.Match[str]) -> str:
        nonlocal depth
        if found[1]:
            depth = int(found[1])
            return found[0]
        waiting.append((depth, "".join(found[0].split())))
        ends = only_line_ends(found)
        while waiting and waiting[-1][0] >= int(found[2] or 0):
            ends += waiting.pop()[1]
        return ends

    return _LIST_EDGE.sub(edge, html)
