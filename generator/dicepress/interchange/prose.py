"""Other people's text as a book's prose, which is inline Markdown with {{ }} figures, and back to bare words."""

import re
from functools import lru_cache
from html import unescape

from dicepress.markdown.audience import has_secret, keeping_secrets
from dicepress.markdown.cell_blocks import on_one_line
from dicepress.markdown.document import ParsedFile
from dicepress.markdown.inline import plain_text
from dicepress.markdown.leftovers import text_without_leftovers
from dicepress.markdown.rewriting import TypedPart, rewritten
from dicepress.markdown.tags import BREAKS, TAG, with_list_marks, with_small_digits

BREAK = "<br>"
_MARKS = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|\{(?=\{)|&(?=#?\w+;)|%(?=%)|<(?=[A-Za-z/!]|\S+@)|(?<=\])\(|~(?=~)|\[(?=\^)"
    r"|\[(?=\[(?!/[a-z]+ |[0-9]*d[0-9]))"
)
_CODE = re.compile(r"(?<![\\`])(``?+)((?:[^`]|(?<!`)(?!\1)`)++)\1(?!`)")
_ANY_TAG = re.compile(r'<(?:[!?]|(?P<closing>/?)(?P<name>[A-Za-z][\w:-]*+))(?:"[^"<]*"|[^<>])*+>')
_MARKDOWN = re.compile(
    r"<https?://[^\s<>]++>|\*\*\w|\b__[^\W_]|\\[-.*\[]|(?<![\w*])[*_]\w[^*_]{0,500}[*_](?!\w)|\[\[\w|\]\(|`[^`]+`|~~\w"
)
_MARKDOWN_BLOCK = re.compile(r"\n[ \t]*+\n[ \t]*+(?:#{1,6}|[-*+>]|1\.) ")
# A closing tag that lacks its last bracket.
_HALF_CLOSER = re.compile(r"</(?:[biu]|em|strong)(?=<|\Z)")
# Marks that plain text does not have by chance: emphasis round words, a link, a line break, and a tag that is closed.
_MARKUP_IN_CELL = re.compile(
    r"(?<![\w*)\\])(\*{1,3}|__)(?=[^\W\d_]|(?<=\*\*)[-+]?\d)[^*_\n]{1,500}+(?<!\s)\1(?![\w*])|\]\(https?://|\[\[[^\W\d]{2}"
    r"|(?i:\S ?<br ?/?>\s*+\S|</(?:[abipu]|em|strong|li|div|span|h[1-6]|su[bp])>)"
)
# This invisible character ends an exported cell whose marks are only text.
_AS_TYPED = "\u2060"
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_NONCHARACTERS = re.compile("[\ufdd0-\ufdef\ufffe\uffff]")
# Noncharacters stand in for emphasis until its neighbours are known.
_OPEN, _CLOSE = {"**": "\ufdd0", "*": "\ufdd1"}, {"**": "\ufdd2", "*": "\ufdd3"}
# Another stands in for one level of a list, until the spaces have been tidied.
_INDENT = "\ufdd7"


def literal(text: str) -> str:
    """Prose that prints this plain text as it is, except that a mark for a secret still counts."""
    text = _NONCHARACTERS.sub("", text)
    return keeping_secrets(text, _escaped_lines) if has_secret(text) else _escaped_lines(text)


def declared_title(parsed: ParsedFile) -> str:
    """The title in a note's front matter as plain text, without the marks of any dialect."""
    typed = parsed.matter.fields.get("title", "")
    if has_secret(typed) and not has_secret(parsed.matter.title):
        return typed  # The mark is a tag, which must stay.
    if has_secret(typed) or not re.search(r"[^\w ,.'-]|_", typed):
        return parsed.matter.title
    return text_without_leftovers(plain(from_markdown(parsed.translator.translate(typed))))


def from_cell(text: str) -> str:
    """A spreadsheet's cell is plain text, unless Markdown or HTML was clearly typed in it."""
    if _AS_TYPED in text or not _MARKUP_IN_CELL.search(text) or has_secret(text):
        return literal(text)
    return from_markdown(_joined(text.replace("%%", r"\%%").split("\n")))


def as_cell(text: str) -> str:
    """Plain text for a spreadsheet's cell, which `from_cell` reads back as it is."""
    return text + _AS_TYPED if _MARKUP_IN_CELL.search(text) else text


def _escaped_lines(text: str) -> str:
    return _joined(_MARKS.sub(r"\\\g<0>", _UNSEEN.sub("", text)).split("\n"))


def _joined(lines: list[str]) -> str:
    return BREAK.join(" ".join(line.split()) for line in lines if line.strip())


def from_markdown(text: str) -> str:
    """Another tool's Markdown: its braces are no figures, and its links and pictures lead nowhere in a book."""
    return keeping_secrets(_UNSEEN.sub("", text), _from_open_markdown)


def _from_open_markdown(text: str) -> str:
    text, has_tags = " ".join(text.split()), "<" in text
    if has_tags or "](" in text:
        text = rewritten(with_list_marks(with_small_digits(text), _INDENT), _in_cell)
    if has_tags:
        text = _with_asterisks(text.replace("\n", BREAK))
    return " ".join(without_figures(_CODE.sub(_without_braces, text)).split())


def _without_braces(code: re.Match[str]) -> str:
    """Double braces are a figure even in code, where a backslash would print. So such code becomes plain text."""
    if "{{" not in code[2]:
        return code[0]
    return _escaped_lines(code[2]).replace("\\{", "{").replace("{", "&#123;").replace("}", "&#125;")


def _in_cell(part: TypedPart) -> str:
    if part.kind == "text":
        return part.typed.replace("](#", "]\\(#")
    return TAG.sub(_stand_in, part.typed) if part.kind == "tag" else _label_of(part)


def without_figures(markdown: str) -> str:
    """The Markdown with each {{ escaped, so that it prints."""
    return re.sub(r"(?<!\\)\{(?=\{)", r"\\{", markdown)


def _label_of(link: TypedPart) -> str:
    """The label of a link or picture alone, unless it is a link to the web."""
    on_the_web = link.kind == "link" and link.address.startswith(("http://", "https://"))
    return f"[{link.label}]({without_figures(link.address)})" if on_the_web and link.label else link.label


def _stand_in(tag: re.Match[str]) -> str:
    name = (tag["name"] or "").lower()
    if name in _EMPHASIS:
        return (_CLOSE if tag["closing"] else _OPEN)[_EMPHASIS[name]]
    if re.fullmatch(BREAKS, name):
        return "\n"
    return " " if name in ("td", "th") else ""


def _with_asterisks(text: str) -> str:
    """Turn the stand-ins into asterisks wherever Markdown would read those as emphasis, and drop the rest."""

    def emphasised(match: re.Match[str]) -> str:
        stars = "*" if match[0][0] == _OPEN["*"] else "**"
        before, words = match[1], match[2].rstrip()
        after = match[2].removeprefix(words)
        left = " " if before else match.string[match.start() - 1 : match.start()]
        right = after or match.string[match.end() : match.end() + 1]
        glued = left.isalnum() or right.isalnum()
        fits = words and not glued and BREAK not in words and "*" not in (left, right)
        return f"{before}{stars}{words}{stars}{after}" if fits else before + words + after

    for stars in ("*", "**"):
        text = text.replace(_CLOSE[stars] + _OPEN[stars], "")
        span = rf"{_OPEN[stars]}(\s*+)([^{_OPEN[stars]}{_CLOSE[stars]}]*+){_CLOSE[stars]}"
        text = re.sub(span, emphasised, text)
    return _joined(re.split(rf"(?<!\\){BREAK}", re.sub("[\ufdd0-\ufdd3]", "", text))).replace(_INDENT, "&nbsp;&nbsp;")


def from_html(html: str) -> str:
    """The words, emphasis, line breaks and secrets of some HTML, in which %% starts no comment."""
    return keeping_secrets(html.replace("%", "&#37;"), _from_open_html)


def from_html_in_notes(html: str) -> str:
    """As `from_html`, for HTML in a Markdown file, where many tools read Markdown between the tags too."""
    html = _HALF_CLOSER.sub(r"\g<0>>", html)
    if _MARKDOWN_BLOCK.search(html) and not has_secret(html):
        return from_markdown(on_one_line(html.split("\n")))
    line = " ".join(html.split())
    return from_markdown(line) if _MARKDOWN.search(line) else from_html(line)


def _from_open_html(html: str) -> str:
    # Text with no real tag in it keeps its line breaks, and such words as <a noble>.
    if "</" in html or TAG.search(html):
        html = _ANY_TAG.sub(_stand_in, with_list_marks(with_small_digits(" ".join(html.split())), _INDENT))
    return _with_asterisks(_escaped_lines(unescape(html)))


@lru_cache(maxsize=4096)
def plain(prose: str) -> str:
    """The bare words, on one line."""
    return " ".join(plain_text(prose).split())
