"""Other people's text as a book's prose, which is inline Markdown with {{ }} figures, and back to bare words."""

import re
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

BREAK = "<br>"
_MARKS = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|\{(?=\{)|&(?=#?\w+;)|<(?=[A-Za-z/]|\S+@)|(?<=\])\(|~(?=~)|\[(?=\^)"
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
LINK = re.compile(r"(?<!\\)(!?)\[((?:[^\[\]\\]|\\.|\[[^\[\]]*\])*+)\]\(((?:[^()]|\([^()]*\))*+)\)")
_TAG_NAMES = (
    "a|abbr|b|big|blockquote|br|center|cite|code|del|div|em|font|h[1-6]|hr|i|img|kbd|li|mark|nobr|ol|p|s|small|span|"
    "strong|sub|sup|u|ul|wbr"
)
_TAG = re.compile(rf"(?<!\\)</?(?:{_TAG_NAMES})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_BLOCKS = {"br", "p", "div", "li", "tr", "hr", "blockquote", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# Noncharacters stand in for emphasis until its neighbours are known.
_OPEN, _CLOSE = {"**": "\ufdd0", "*": "\ufdd1"}, {"**": "\ufdd2", "*": "\ufdd3"}


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text)


def literal(text: str) -> str:
    """Prose that prints exactly this plain text."""
    lines = (" ".join(line.split()) for line in escape(_UNSEEN.sub("", text)).split("\n"))
    return BREAK.join(filter(None, lines))


def from_markdown(text: str) -> str:
    """Another tool's Markdown: its braces are no figures, and its links and pictures lead nowhere in a book."""
    text = _UNSEEN.sub("", text)
    if "](" in text:
        text = LINK.sub(unlinked, text).replace("](#", "]\\(#")
    if "<" in text:
        text = _settled(_TAG.sub(_untagged, text))
    return " ".join(re.sub(r"(?<!\\)\{(?=\{)", r"\\{", text).split())


def unlinked(link: re.Match[str]) -> str:
    """A link's label alone, unless it leads to the web."""
    on_the_web = not link[1] and link[3].startswith(("http://", "https://"))
    label = LINK.sub(r"\2", link[2])
    return f"[{label}]({link[3]})" if on_the_web and label else label


def _untagged(tag: re.Match[str]) -> str:
    return _mark(re.split(r"\W+", tag[0].lower())[1], opening=tag[0][1] != "/")


def _mark(tag: str, opening: bool) -> str:
    if tag in _EMPHASIS:
        return (_OPEN if opening else _CLOSE)[_EMPHASIS[tag]]
    return BREAK if tag in _BLOCKS else " " if tag in ("td", "th") else ""


def _settled(text: str) -> str:
    """Stand-ins become asterisks wherever Markdown would read those as emphasis."""

    def emphasised(match: re.Match[str], stars: str) -> str:
        before, words, after = match[1], match[2].rstrip(), " " * (match[2] != match[2].rstrip())
        left = " " if before else match.string[match.start() - 1 : match.start()]
        right = after or match.string[match.end() : match.end() + 1]
        glued = left.isalnum() or right.isalnum()
        fits = words and not glued and BREAK not in words and "*" not in (left, right)
        return f"{before}{stars}{words}{stars}{after}" if fits else before + words + after

    for stars in ("*", "**"):
        text = text.replace(_CLOSE[stars] + _OPEN[stars], "")
        span = rf"{_OPEN[stars]}(\s*+)([^{_OPEN[stars]}{_CLOSE[stars]}]*+){_CLOSE[stars]}"
        text = re.sub(span, lambda match, stars=stars: emphasised(match, stars), text)  # type: ignore[misc]
    lines = (" ".join(line.split()) for line in re.split(rf"(?<!\\){BREAK}", re.sub("[\ufdd0-\ufdd3]", "", text)))
    return BREAK.join(filter(None, lines))


class Gatherer:
    """Collects a run of HTML as prose."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def tag(self, name: str, opening: bool) -> None:
        self.pieces.append(_mark(name, opening))

    def words(self, text: str) -> None:
        self.pieces.append(escape(_UNSEEN.sub("", text)))

    def prose(self) -> str:
        return _settled("".join(self.pieces))


class LenientParser(HTMLParser):
    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Python's own asserts on any `<![` that it does not know.
        return self.parse_bogus_comment(i)


class _Flattener(LenientParser):
    def __init__(self) -> None:
        super().__init__()
        self.gathered = Gatherer()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.gathered.tag(tag, True)

    def handle_endtag(self, tag: str) -> None:
        self.gathered.tag(tag, False)

    def handle_data(self, data: str) -> None:
        self.gathered.words(data)


def from_html(html: str) -> str:
    """The words, emphasis and line breaks of some HTML."""
    if html.startswith("<p>") and html.endswith("</p>") and html.count("<") == 2:
        html = html[3:-4].replace("\n", " ")
    if not _TAG.search(html) and "</" not in html:
        return literal(unescape(html))
    parser = _Flattener()
    parser.feed(html)
    parser.close()
    return parser.gathered.prose()


@lru_cache(maxsize=4096)
def plain(prose: str) -> str:
    """The bare words, on one line."""
    if prose.isalnum():
        return str(prose)
    text = LINK.sub(r"\2", prose) if "](" in prose else prose
    text = re.sub(r"(?<!\\)(?:(?<!\d)\*|\*(?!\d)|`|(?<![^\W_])_|_(?![^\W_]))", "", text)
    text = re.sub(rf"(?<!\\){BREAK}", " ", text)
    return " ".join(_ESCAPE.sub(r"\1", re.sub(r"(?<!\\)&#?\w+;", lambda code: unescape(code[0]), text)).split())
