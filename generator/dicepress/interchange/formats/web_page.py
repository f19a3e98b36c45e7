"""HTML as Markdown: a saved web page, or a Word file that has been turned into HTML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape, unescape
from html.parser import HTMLParser
from textwrap import dedent
from urllib.parse import quote

from dicepress.interchange.formats.google_docs import as_ordinary_page
from dicepress.interchange.formats.web_frames import FRAME, without_frames
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.notion.web_pages import TO_PAGE
from dicepress.interchange.prose import from_markdown, literal, plain
from dicepress.interchange.readers.markdown import read_markdown
from dicepress.interchange.transcript import Transcript, escaped
from dicepress.markdown.audience import has_secret
from dicepress.markdown.block_slips import needs_one_width
from dicepress.markdown.comments import COMMENT_MARK
from dicepress.markdown.dialects.sites import TEMPLATES
from dicepress.markdown.document import place_in_html
from dicepress.markdown.formulas import formula_as_markdown
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.line_ends import only_line_ends
from dicepress.markdown.secret_labels import has_secret_class
from dicepress.markdown.secrets import MARK
from dicepress.problems import Location, Text, fault

IN_FOOTNOTE = "data-in-footnote"
"""The attribute of a picture that is to follow the paragraph that it is in."""
PICTURE_MARKS = "data-marks"
"""The attribute that has a picture's size, as it is given in Markdown."""
_SECRET = 'class="secret"'
_UNREAD = {"script", "style", "title", "nav", "template", "svg", "noscript"}
_NEVER_FRAMES = {"table", "html", "body", "main", "article", FRAME}
_UNREAD_ROLES = {"menu", "menubar", "navigation", "search"}
# The classes and ids of what the makers of sites put round a page's text. KaTeX gives each formula twice.
_UNREAD_NAMES = re.compile(
    r"(?<!\S)(?:katex-html|breadcrumbs?|navbar|page-nav|skip-link|sidebar-links|frontmatter|tree-container"
    r"|graph-view-wrapper|mdbook-(?:help-container|menu-bar)|[\w-]*(?:theme|sidebar|nav|menu|md)-toggle[\w-]*)(?!\S)"
)
# A link from a heading to itself.
_PERMALINK = re.compile(r"""<a\b(?=[^<>]{0,200}?href=["']?[^"'<>\s#]{0,200}+#)[^<>]*+>(?:[#¶§🔗]|&para;)</a>""")
_EMPTY = {"br", "img", "hr", "input", "meta", "link", "col", "wbr", "area", "base", "source", "embed"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {*_HEADINGS, "p", "div", "section", "article", "aside", "main", "header", "footer", "body", "blockquote"}
_BLOCKS |= {"pre", "ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "center", "table"}
_BLOCKS |= {FRAME}
_INLINE = {"b": "b", "strong": "b", "i": "i", "em": "i", "s": "s", "del": "s", "u": "u", "sub": "sub", "sup": "sup"}
_IN_TABLES = {*_INLINE, *_HEADINGS, "table", "thead", "tr", "td", "th", "caption", "p", "div", "ul", "ol", "li", "br"}
# A browser shows the words of these apart from their neighbours.
_APART = {"button", "option", "label", "hr"}
# The open elements that a start tag ends, since their own end tags may be left out.
_ENDS = {"li": ("li", "p"), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "td": ("td", "th", "p"), "th": ("td", "th", "p"),
         "tr": ("tr", "td", "th", "p")}  # fmt: skip
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.IGNORECASE)
_SIMPLE_EMPHASIS = re.compile(r"(?<![^\s(])<(b|i)>(\w(?:[^<>*]*[^\s<>*\\])?)( ?)</\1>(?=(?<= </.>)|[\s.,;:!?)]|$)")
_BEFORE_ROW = re.compile(r"<br> ?(?=(?:<[bi]>)?[0-9]+(?: ?[-–] ?[0-9]+|\+)?[.:)]?(?:</[bi]>[.:)]?)? )")
_TYPED_RULE = re.compile(r"(?:<[biu]>)*+(?:\\?[-=*~─━═] ?){3,}+(?:</[biu]>)*+")
_LIQUID = re.compile(
    r"\{\{-? ?(?:(?:[a-z_]+\.[a-z]|\.[A-Z]|[^{}|\n]{1,80}\| ?[a-z])[^{}\n]{0,200}|content ?-?)\}\}|\{%[^%\n]{0,500}%\}"
)
_EMPTY_LINK = re.compile(r"(?<![!\\])\[ ?\]\(https?://[^\s()]*\)")
_TITLE = re.compile(r"(?is)<head\b.{0,5000}?<title>([^<>{}]{1,200})</title>")
_FORMULA = re.compile(
    r'(?s)<math\b(?:(?!</?math\b|<annotation).)*+<annotation encoding="application/x-tex">([^<>]*+)</annotation>'
    r"\s*+</semantics>\s*+</math>"
)
_DEEPEST = 200
_DEEPEST_INDENT = 8


def _as_stars(emphasis: re.Match[str]) -> str:
    stars = "**" if emphasis[1] == "b" else "*"
    return f"{stars}{emphasis[2]}{stars}{emphasis[3]}"


@dataclass
class _Element:
    """An element that is open. `closer` is the Markdown that ends it."""

    tag: str
    closer: str = ""
    is_secret: bool = False
    is_unread: bool = False
    # What starts its first line, and each later one. A list has the number of its next item.
    marker: str = ""
    indent: str = ""
    number: int = 0


class _Converter(HTMLParser):
    """Tables stay HTML, a row to a line, because Markdown's own cannot merge cells. What is hidden becomes secret."""

    def __init__(self, transcript: Transcript, typed: list[str], notes: Mapping[str, str]) -> None:
        super().__init__()
        self.transcript, self.typed, self.notes = transcript, typed, notes
        self.open: list[_Element] = []
        self.words: list[str] = []
        self.where: Location | None = None
        self.tables = self.unread = 0
        # Blocks that must wait until the table, list or paragraph that they are in has ended.
        self.waiting: list[str] = []
        # The text of the `<pre>` that is open, as long as it has held nothing else.
        self.preformatted: list[str] | None = None
        # The line of the last picture, if nothing has come between it and this place.
        self.row: int | None = None

    def _inside(self, *tags: str) -> _Element | None:
        return next((each for each in reversed(self.open) if each.tag in tags), None)

    def _is_secret(self) -> bool:
        return any(each.is_secret for each in self.open)

    def _is_in_link(self) -> bool:
        return any(each.closer.startswith("](") for each in self.open)

    def _write(self, markdown: str) -> None:
        if self.typed and not self.where and markdown.strip():
            line = self.getpos()[0]
            self.where = place_in_html(self.transcript.file, line, self.typed[line - 1])
        self.words.append(markdown)

    def _line(self, markdown: str) -> None:
        lead = "".join(each.marker or each.indent if markdown else each.indent for each in self.open)
        last = "".join(self.transcript.lines[-1:])
        # One empty line is enough, unless it is inside a quotation that has now ended.
        if markdown or last.strip("> ") or last.count(">") > lead.count(">"):
            self.transcript.add((lead + markdown).rstrip(), self.where)
            for each in self.open:
                each.marker = "" if markdown else each.marker

    def _end_paragraph(self) -> None:
        """Write out the words so far. Emphasis and secrets that are still open go on in the next paragraph."""
        self.row = None
        # A link round whole paragraphs is one only as far as the first of them goes.
        for link in (each for each in self.open if each.closer.startswith("](")):
            self.words.append(link.closer)
            link.closer = ""
        text, self.words = _EMPTY_LINK.sub("", " ".join("".join(self.words).split())), []
        if not self.tables:
            spanning = [each.closer for each in self.open if each.tag not in _BLOCKS and each.closer.startswith("</")]
            text += "".join(reversed(spanning))
            self.words = [closer.replace("/", "").replace("span", f"span {_SECRET}") for closer in spanning]
            text = re.sub(r"</(b|i)>( ?)<\1>|^(?: ?<br>)+|(?:<br> ?)+$", r"\2", text).strip()
        if self.tables and text:
            self._line(text)
        elif _TYPED_RULE.fullmatch(text) and not self._inside("li"):
            for line in ("", "***", ""):
                self._line(line)
        elif re.sub(r"<[^<>]*>|^#+", "", text).strip():
            # Rows that were typed with line breaks between them are still a list.
            for line in _BEFORE_ROW.split(text):
                self._line(_SIMPLE_EMPHASIS.sub(_as_stars, line))
            if not self._inside("li"):
                self._line("")
        self.where = None

    def _block(self, markdown: str) -> None:
        self._end_paragraph()
        for line in ("", *markdown.split("\n"), ""):
            self._line(line)

    def _close(self, depth: int) -> None:
        while len(self.open) > depth:
            element = self.open[-1]
            is_block = element.tag in _BLOCKS and not self.tables
            if not is_block or element.tag in _HEADINGS:
                self.words.append(element.closer)
            if element.tag == "pre":
                self._keep_columns()
            if is_block or element.tag == "table":
                self._end_paragraph()
            self.open.pop()
            self.tables -= element.tag == "table" and not self.unread
            self.unread -= element.is_unread
            if is_block and element.closer == "</div>":
                self._block("</div>")
            is_end = element.tag in ("table", "ul", "ol", "blockquote") or (is_block and bool(self.waiting))
            if is_end and not self.tables and not self._inside("li"):
                waiting, self.waiting = self.waiting, []
                self._block("\n\n".join(waiting))

    def _keep_columns(self) -> None:
        """Preformatted text that is lined up becomes a code block. A mark for a secret would not count there."""
        text, self.preformatted = dedent("".join(self.preformatted or ())).strip("\r\n").rstrip(), None
        is_plain = not ("```" in text or has_secret(text) or COMMENT_MARK.search(text))
        if is_plain and needs_one_width(text) and not any(each.closer for each in self.open if each.tag not in _BLOCKS):
            where, self.words = self.where, []
            self._end_paragraph()
            self.where = where
            for line in ("", "```text", *text.splitlines(), "```", ""):
                self._line(line)

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(len(self.open))):
            if self.open[depth].tag == tag:
                self._close(depth)
            if depth == len(self.open) or self.open[depth].tag in ("table", FRAME):
                return

    def handle_data(self, data: str) -> None:
        if self.unread:
            return
        if self.preformatted is not None:
            self.preformatted.append(data)
        if self.tables:
            self._write(re.sub(r"[%`*_~\[\]]", lambda mark: f"&#{ord(mark[0])};", escape(data, quote=False)))
        else:
            self._write(escaped(data).replace("\n", "<br>" if self._inside("pre") else " "))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        is_hidden = "hidden" in given or bool(_HIDING_STYLE.search(given.get("style", "")))
        typed = self.get_starttag_text() or ""
        is_secret = is_hidden or bool(MARK.search(typed)) or has_secret_class(typed)
        while self.open and self.open[-1].tag in _ENDS.get(tag, ("p",) if tag in _BLOCKS else ()):
            self._close(len(self.open) - 1)
        if self.tables and (tag == "table" or tag in _HEADINGS):
            self._end_unclosed_table()
        # Secrets are never closed early, so only they can pile up.
        if len(self.open) > 2 * _DEEPEST:
            message = f"hidden parts of this page are inside one another more than {_DEEPEST} deep"
            raise fault(message, self.where, "Give each its closing tag.", "limit")
        if len(self.open) > _DEEPEST:
            self._close(len(self.open) - 1 if not self._is_secret() or not self.open[-1].is_secret else len(self.open))
        is_frame = given.get("role") in _UNREAD_ROLES or _UNREAD_NAMES.search(
            f"{given.get('class', '')} {given.get('id', '')}"
        )
        if is_frame and tag == "input":
            return
        is_unread = tag in _UNREAD or bool(is_frame and tag not in _EMPTY and tag not in _NEVER_FRAMES)
        element = _Element(tag, is_secret=is_secret, is_unread=is_unread)
        self.unread += is_unread
        if is_secret or tag in _BLOCKS or tag == "img" or given.get("href", "")[1:] in self.notes:
            self.preformatted = [] if tag == "pre" and not (self.tables or self._inside("pre")) else None
        elif tag == "br" and self.preformatted is not None:
            self.preformatted.append("\n")
        if self.unread:
            pass
        elif tag == "img":
            self._picture(given, is_secret)
        elif tag == "input" and given.get("type") == "checkbox":
            self._write("☑ " if "checked" in given else "☐ ")
        elif tag == "a" and given.get("href", "")[1:] in self.notes:
            self._note(given["href"][1:])
            element.is_unread = True
            self.unread += 1
        elif self.tables or tag == "table":
            self._start_in_table(element, given)
        elif tag in _BLOCKS:
            self._start_block(element, given)
        else:
            self._start_inline(element, given)
        if tag not in _EMPTY:
            self.open.append(element)

    def _end_unclosed_table(self) -> None:
        """A table ends at a heading or another table that is in none of its cells. A secret one hides those too."""
        holder = self._inside("table", "td", "th", "caption")
        if holder and holder.tag == "table" and not self._is_secret():
            self.handle_endtag("table")

    def _start_in_table(self, element: _Element, given: dict[str, str]) -> None:
        tag = element.tag
        if tag == "table" and not self.tables:
            self._block("")
            self.words = []
            element.is_secret |= any(each.is_secret for each in self.open if each.tag not in _BLOCKS)
        elif tag == "tr":
            self._end_paragraph()
        self.tables += tag == "table"
        if tag in _APART:
            self._write(" ")
        if tag in _IN_TABLES or tag in _BLOCKS or (element.is_secret and tag not in _EMPTY):
            name = tag if tag in _IN_TABLES or tag in ("tbody", "tfoot") else "div" if tag in _BLOCKS else "span"
            spans = [f' {span}="{given[span]}"' for span in ("colspan", "rowspan") if given.get(span, "").isdigit()]
            self._write(f"<{name}{''.join(spans)}{f' {_SECRET}' if element.is_secret else ''}>")
            element.closer = f"</{name}>"

    def _start_block(self, element: _Element, given: dict[str, str]) -> None:
        self._end_paragraph()
        items, item = self._inside("ol", "ul"), self._inside("li")
        if item and not item.marker and item.indent and element.tag in ("p", "blockquote", *_HEADINGS):
            self._line("")
        elif item and item.marker == "- " and element.tag in ("ol", "ul"):
            # A bullet with no words of its own only holds a list that starts further in.
            item.marker = item.indent = ""
        if element.tag in _HEADINGS:
            self.words.insert(0, "#" * _HEADINGS[element.tag] + " ")
            element.closer = " {.secret}" if element.is_secret else ""
        elif element.is_secret:
            self._block(f"<div {_SECRET}>")
            element.closer = "</div>"
        if sum(bool(each.indent) for each in self.open) >= _DEEPEST_INDENT:
            return
        if element.tag == "ol":
            element.number = _number(given.get("start"), 1)
        elif element.tag == "li" and given.get("type") != "none":
            element.marker = "- "
            if items and items.tag == "ol":
                number = _number(given.get("value"), items.number)
                element.marker, items.number = f"{number}. ", number + 1
            element.indent = " " * len(element.marker)
        elif element.tag == "blockquote":
            element.indent = "> "

    def _start_inline(self, element: _Element, given: dict[str, str]) -> None:
        address = given.get("href", "")
        is_kept = address.startswith(("http://", "https://")) or TO_PAGE in given
        if element.tag in _APART:
            self._write(" ")
        if element.tag == "br":
            self._write(" " if self._inside(*_HEADINGS) else "<br>")
        elif element.tag == "hr":
            self._block("***")
        elif element.is_secret and element.tag not in _EMPTY:
            self._write(f"<span {_SECRET}>")
            element.closer = "</span>"
        elif element.tag in _INLINE and not self._inside(*_HEADINGS) and "weight:normal" not in given.get("style", ""):
            self._write(f"<{_INLINE[element.tag]}>")
            element.closer = f"</{_INLINE[element.tag]}>"
        elif element.tag == "q":
            self._write("“")
            element.closer = "”"
        elif element.tag == "a" and is_kept and not self._inside("a"):
            self._write("[")
            element.closer = f"]({quote(address, safe=':/?#&=%+@,;~')})"

    def _picture(self, given: dict[str, str], is_secret: bool) -> None:
        """A picture is a paragraph of its own, after any table, list or heading that it is in."""
        picture = self.transcript.picture(given.get("src", ""))
        marks = given.get(PICTURE_MARKS, "") if picture else ""
        is_secret = is_secret or self._is_secret()
        is_in_text = not (self.tables or is_secret or self._is_in_link() or self._inside(*_HEADINGS))
        if marks == "icon" and is_in_text and IN_FOOTNOTE not in given:
            self._write(f"{picture}{{icon}}")
            return
        if re.fullmatch("icon|width=[0-9]+pt", marks):
            picture += "{height=1.5em}" if marks == "icon" else f"{{{marks}}}"
        if picture and is_secret:
            picture = f"<div {_SECRET}>\n\n{picture}\n\n</div>"
        if self.tables and not is_secret and self.waiting and self.waiting[-1].startswith("!["):
            self.waiting[-1] += f" {picture}"
        elif self.tables or self._inside("li") or self._is_in_link() or IN_FOOTNOTE in given:
            self.waiting.append(picture)
        elif self._inside(*_HEADINGS):
            words, self.words = self.words, []
            self._block(picture)
            self.words = words
        elif is_secret or not picture:
            self._block(picture)
        else:
            self._add_to_row(picture)

    def _add_to_row(self, picture: str) -> None:
        """Pictures with only spaces between them share a line, and so print side by side."""
        lines = self.transcript.lines
        if self.row is not None and not "".join(self.words).strip():
            lines[self.row] = Text(f"{lines[self.row]} {picture}", lines[self.row].where)
        else:
            self._block(picture)
            self.row = len(lines) - 2

    def _note(self, name: str) -> None:
        """A footnote. In a row, which may be printed far from its page, or in a secret, it is said in place."""
        if self.tables or self._inside("ol", *_HEADINGS) or self._is_secret():
            self._write(" (")
            self._write(self.notes[name] if not self.tables else re.sub(r"\\(.)", _as_entity, self.notes[name]))
            self._write(")")
        else:
            self._write(f"[^{name}]")

    def close(self) -> None:
        super().close()
        self._close(0)
        self._block("\n\n".join(self.waiting))


def _as_entity(escape: re.Match[str]) -> str:
    return f"&#{ord(escape[1])};"


def _number(typed: str | None, usual: int) -> int:
    return int(typed) if typed and re.fullmatch("[0-9]{1,8}", typed) else usual


def formula_as_html(tex: str) -> str:
    return f"<i>{escape(plain(from_markdown(formula_as_markdown(tex))))}</i>"


def transcribe(html: str, transcript: Transcript, typed: list[str], notes: Mapping[str, str]) -> None:
    """Add a page to the transcript. `typed` are its lines, if users see them, and `notes` its footnotes by id."""
    converter = _Converter(transcript, typed, notes)
    # Python's parser fails on a marked section that it does not know.
    converter.feed(html.replace("<![", "<! ["))
    converter.close()
    for name in dict.fromkeys(re.findall(r"(?<!\\)\[\^([\w-]+)\]", "\n".join(transcript.lines))):
        transcript.add(f"[^{name}]: {notes.get(name, '')}\n")


def on_one_line(html: str, file: str) -> str:
    """The Markdown of a footnote."""
    note = Transcript(file)
    transcribe(re.sub(r"</?(?:p|ul|ol|li|table|tr|td|th|thead|tbody|img)\b[^<>]*>", " ", html), note, [], {})
    return " ".join(filter(None, note.lines))


def tables_of(transcript: Transcript, title: str = "") -> ImportedFile:
    """`title` is what the file's properties call it, which counts if its text has no title."""
    transcript.keep_list_numbers()
    transcript.mark_secrets()
    found = transcript.placed_in_file(read_markdown("\n".join(transcript.lines) + "\n", transcript.file))
    found.source = transcript.markdown()
    found.title = found.title or literal(" ".join(title.split()))
    return found


def read(text: str, file: str) -> ImportedFile:
    transcript, matter = Transcript(file), front_matter(text)
    if matter.secret:
        transcript.add("---\nsecret: true\n---\n")
    html = _PERMALINK.sub(only_line_ends, "\n" * matter.text.count("\n") + text.removeprefix(matter.text))
    html, count = _LIQUID.subn("", html)
    if count:
        transcript.warn(f"{TEMPLATES} are left out", "Type out any words that you want in their place.")
    html = _FORMULA.sub(lambda found: formula_as_html(unescape(found[1])) + only_line_ends(found), html)
    html, notes = as_ordinary_page(html)
    footnotes = {name: on_one_line(note, file) for name, note in notes.items()}
    transcribe(without_frames(html), transcript, text.split("\n"), footnotes)
    title = _TITLE.search(html)
    return tables_of(transcript, matter.title or (unescape(title[1]) if title else ""))
