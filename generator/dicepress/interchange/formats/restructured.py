"""reStructuredText, as Sphinx's sites have it. docutils parses it, and its tree is read as HTML."""

import re
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from dicepress.interchange.formats import web_page
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.prose import literal
from dicepress.interchange.roll_cells import is_key
from dicepress.interchange.transcript import Transcript
from dicepress.interchange.which_die.die_names import is_die_heading
from dicepress.markdown.label_words import is_secret_name
from dicepress.problems import Location, fault

if TYPE_CHECKING:
    from docutils import nodes

MOST_CHARACTERS = 500_000
# docutils searches the rest of a paragraph for the end of each mark.
_OPENER = re.compile(r"(?<!\w)[*`|](?=\S)")
_MOST_SEARCHED = 100_000_000
# A longer substitution prints once, and after that by its name.
_LONGEST_REPEATED = 100
_BOXES = ("attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning")
# The directives that are left to docutils. Its settings keep any directive from reading a file or an address.
_RUN = {*_BOXES, "admonition", "sidebar", "topic", "rubric", "epigraph", "highlights", "pull-quote", "container"}
_RUN |= {"compound", "image", "figure", "table", "csv-table", "list-table", "replace", "unicode", "math"}
_WORDLESS = {"toctree", "contents", "sectnum", "index", "meta", "role", "default-role", "class", "rst-class", "title"}
_UNREAD = {"include", "literalinclude", "raw"}
_LEFT_OUT = ("included files and raw text are left out", "Type out any words that you want.")
_DIRECTIVE = re.compile(r"(?m)^( *+(?:[-*] ++)*+)\.\. (\|[^|\n]++\| ++)?([\w:+-]{1,60}?) ?::(?= |$)(.*)")
_ROLE = re.compile(r"(?<![\w`]):(?!su[bp]:|math:|strong:|emphasis:)[\w:+-]{1,40}:`([^`<]{1,500}+)(?:<[^`]{0,500}+)?`")
_TAGS = {"paragraph": "p", "emphasis": "i", "title_reference": "i", "strong": "b", "subscript": "sub", "line": "div"}
_TAGS |= {"superscript": "sup", "bullet_list": "ul", "enumerated_list": "ol", "list_item": "li", "row": "tr"}
_TAGS |= {"entry": "td", "table": "table", "literal_block": "pre", "transition": "hr", "term": "b", "caption": "p"}
_TAGS |= {"thead": "thead"}
_TAGS |= dict.fromkeys(("attribution", "definition_list_item", "footnote", "citation", "field", "rubric"), "div")
_TAGS |= dict.fromkeys((*_BOXES, "admonition", "sidebar", "topic", "block_quote"), "blockquote")
_UNSEEN = ("comment", "substitution_definition", "colspec")


def _without_extensions(text: str, transcript: Transcript) -> str:
    """Sphinx's own roles and directives, and those of its extensions, as their words. What has none is a comment."""

    def directive(found: re.Match[str]) -> str:
        margin, name, words = found[1], found[3].lower(), found[4].strip()
        if name in _RUN:
            return found[0]
        if name in _UNREAD:
            transcript.warn(*_LEFT_OUT)
        if name in _UNREAD or name in _WORDLESS or found[2]:
            return f"{margin}.. {name}"
        words = "" if name in ("only", "code", "code-block") else words
        return f"{margin}{words}\n\n{' ' * len(margin)}.. container:: {name}\n"

    return _DIRECTIVE.sub(directive, _ROLE.sub(lambda role: role[1].strip(), text))


def _settings(node: "nodes.Node") -> dict[str, str]:
    """The options of a directive that docutils does not know. They are read as the fields that open its content."""
    fields = node.children[0] if node.children and getattr(node.children[0], "tagname", "") == "field_list" else None
    return (
        {field.children[0].astext().lower(): field.children[1].astext() for field in fields.children} if fields else {}
    )


def _roll_table(node: "nodes.Element", html_of: Callable[["nodes.Node"], str]) -> str:
    """A site's own directive is a table if one option is a die, and it holds only directives with rolls as options."""
    options, rows = _settings(node), node.children[1:]
    dice = [words for words in options.values() if is_die_heading(literal(words))]
    ends = [list(dict.fromkeys(_settings(row).values())) for row in rows]
    if len(dice) != 1 or not rows or not all(0 < len(each) < 3 and is_key("-".join(each)) for each in ends):
        return ""
    if any(
        is_secret_name(" ".join(each["classes"])) for each in node.findall(lambda each: hasattr(each, "attributes"))
    ):
        return ""
    heading = " ".join(words for words in options.values() if words not in dice)
    cells = [
        (escape("-".join(rolls)), "".join(map(html_of, row.children[1:])))
        for rolls, row in zip(ends, rows, strict=True)
    ]
    body = "".join(f"<tr><td>{rolls}</td><td>{result}</td></tr>" for rolls, result in cells)
    return f"<table><tr><th>{escape(dice[0])}</th><th>{escape(heading)}</th></tr>{body}</table>"


def _html(node: "nodes.Node", document: "nodes.document", transcript: Transcript, level: int = 0) -> str:
    """`level` counts the sections that hold the node."""
    from docutils import nodes

    if not isinstance(node, nodes.Element):
        return escape(node.astext())
    kind, parent = node.tagname, node.parent.tagname if node.parent else ""
    if kind in _UNSEEN:
        return ""
    if kind in ("math", "math_block"):
        return web_page.formula_as_html(node.astext()) + " "
    if kind == "image":
        return f'<img src="{escape(node["uri"])}">'
    if kind == "substitution_reference" and (meant := document.substitution_defs.get(node["refname"])):
        if len(words := meant.astext()) > _LONGEST_REPEATED:
            del document.substitution_defs[node["refname"]]
        return escape(words)
    if kind == "system_message":
        # Markup that docutils refuses is quoted in its message, and prints as it was typed.
        quoted = "".join(f"<pre>{escape(each.astext())}</pre>" for each in node.findall(nodes.literal_block))
        if quoted and node["level"] > 2:
            transcript.warn("some of this file's markup is faulty, and prints as typed", "Check it with Sphinx.")
        elif re.search("directive disabled|access deactivated", node.astext()):
            transcript.warn(*_LEFT_OUT)
        return quoted if node["level"] > 2 else ""
    if kind == "container" and (table := _roll_table(node, lambda each: _html(each, document, transcript, level))):
        return table
    inner = "".join(_html(child, document, transcript, level + (kind == "section")) for child in node.children)
    if kind == "title":
        tag = {"section": f"h{min(level, 6)}", "table": "caption"}.get(parent or "")
        return f"<{tag}>{inner}</{tag}>" if tag else f"<p><b>{inner}</b></p>"
    if kind in ("footnote_reference", "label"):
        return f"<sup>{inner}</sup>"
    if kind == "field_name":
        return f"<b>{inner}:</b> "
    tag = "" if parent == "field_body" and node is node.parent[0] and kind == "paragraph" else _TAGS.get(kind or "")
    if is_secret_name(" ".join(node["classes"])):
        return f'<div class="secret">{inner}</div>'
    spans = f' colspan="{node.get("morecols", 0) + 1}" rowspan="{node.get("morerows", 0) + 1}"' if tag == "td" else ""
    start = f' start="{node["start"]}"' if "start" in node.attributes else ""
    return f"<{tag}{spans}{start}>{inner}</{tag}>" if tag else inner


def read(text: str, file: str) -> ImportedFile:
    from docutils.frontend import get_default_settings
    from docutils.parsers.rst import Parser
    from docutils.utils import new_document

    if len(text) > MOST_CHARACTERS:
        message = f"this file is over the limit of {MOST_CHARACTERS:,} characters"
        raise fault(message, Location(file), "Split it in parts.", "limit")
    if sum(len(_OPENER.findall(block)) * len(block) for block in re.split(r"\n\s*\n", text)) > _MOST_SEARCHED:
        message = "this file has too many marks in very long paragraphs"
        raise fault(message, Location(file), "Put empty lines between its paragraphs.", "limit")
    transcript, settings = Transcript(file), get_default_settings(Parser)
    vars(settings).update(file_insertion_enabled=False, raw_enabled=False, report_level=5, halt_level=5)
    settings.line_length_limit = MOST_CHARACTERS
    document = new_document(file, settings)
    try:
        Parser().parse(_without_extensions(text, transcript), document)
        html = _html(document, document, transcript)
    except RecursionError:
        raise fault("this file is nested too deeply", Location(file), "Indent it less.", "limit") from None
    web_page.transcribe(html, transcript, [], {})
    return web_page.tables_of(transcript)
