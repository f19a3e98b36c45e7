"""Lines and blocks of other tools that print nothing. Where the author would miss one, its token says what it was."""

import re
from typing import TYPE_CHECKING

from dicepress.markdown.fences import PROSE
from dicepress.markdown.rules import find_closer, find_line, line_text, push_block

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock

LATEX = "LaTeX commands"
QUERIES = "the queries, buttons and diagrams of plug-ins"
ICONS = "icons"
TEMPLATER = "Templater's commands"
PAGE_FURNITURE = "page numbers, footers and contents that were typed for other pages"
FORMS = ("RpgManager4", "RpgManagerData")
"""The fences in which RPG Manager keeps what its user typed."""
_LINES = (
    r"\^[\w-]+",  # Obsidian's block id
    r"\{:.*\}|(?i:\[\[?_?toc_?\]\]?)",  # Kramdown's attributes, and a place for the contents
    r"\\column(?:[bB]reak)?|::?",  # Homebrewery's column break and spacing
    r"</?section[^<>]*>|\\(?:begin|end)\{(?i:s[ceksrt]{4,7})\}",  # The ends of a secret
    r"(?:---|===) ?(?:(?:end|break)-column|column-(?:end|break)|(?:end-multi-column|multi-column-end))[ =-]*",
    r"(?:---|===) ?(?:start-multi-column|multi-column-start)\b.*|-tx-",  # Multi-Column Markdown, and Table Extended
    r"\[.*\t[0-9]+\**\]\(#.*\)|\[[^\[\]]+\]\(#[^()]*\)\t[0-9]+",  # A line of Google Docs' contents
    r"""import (?:[\w{}*, ]+ from )?["'][^"'\s]+["'];?|export const \w+ = .*;""",  # MDX
    r"(?:collapsed:: (?:true|false)|(?:id::|:id:) [0-9a-f-]{36}|(?:logseq\.[\w.-]+|background-color):: .*)",  # Logseq
    r":(?:LOGBOOK|PROPERTIES|END):|CLOCK: \[.*|heading:: (?:true|[1-6])",
    r"#\+(?:BEGIN|END)_(?:QUOTE|NOTE|TIP|IMPORTANT|CAUTION|WARNING|PINNED|EXAMPLE|CENTER|VERSE)",
    r"\[(?://|comment)\]: ?(?:#|<>) ?[(\"'].*",  # A comment, in the form of a link's address
    r"\([\w-]+\)=",  # MyST's name for a heading
    r'<p id="gdcalert[0-9]+".*',  # The reminders of Docs to Markdown
)
_FURNITURE = re.compile("|".join(_LINES))
# A line of GM Binder's contents.
_TYPED_CONTENTS = re.compile(r"(?:#{1,6} )?\[<span>[0-9]+</span> ?<span>[^<>]*</span>\]\(#p[0-9]+\)")
_LONGEST_SCRIPT = 500
_ROLLER = re.compile(r"`dice(?:-mod)?: *\[[^`]*`")
_DRAWING = re.compile(r"\\begin\{(tikzpicture|picture|pspicture)\}")
_PLUG_INS = (
    "data(?:view(?:js)?|cards)|query|tasks|base|button|meta-bind[\\w-]*|leaflet|tracker|chart|calendarium|zoommap"
)
_PLUG_INS += "|yaml:dbfolder|compressed-json|dynamic-embed|folder-overview|timeline[\\w-]*|aat-[\\w-]+|mapview"
_PLUG_INS += (
    "|datacore\\w*|js-engine|ccard|chronos|calendar-nav|heatmap\\w*|page-gallery|img-gallery|text-mapper|plantuml"
)
_PLUG_INS += "|audio-player|soundboard|toc|table-of-contents|custom-frames|handwritten-ink|handdrawn-ink|RpgManager\\w*"
_PLUG_INS += (
    "|smart-connections|folderv|contributionGraph|chartsview|dbfolder|excalidraw|todoist|tikz|dot|graphviz|kroki[\\w-]*"
)
_PLUG_INS += "|run-[\\w-]+|[a-z]+js|json:form|vid"
_PLUG_INS += "|iron-vault-(?:character[\\w-]*|track|clock|moves|oracles|truth)"
# R Markdown and Quarto run these, and show what they give.
_CHUNK = r"\{(?:r|python|ojs|mermaid|dot)\b.*\}"
_LAYOUTS = "start-multi-column|multi-column-start|column-settings"
# Pandoc passes these to one kind of file. Those with prose in them print as code.
_RAW = r"\{=(?:typst|openxml|opendocument|context|ms|rtf|icml)\}"
_QUERY = re.compile(r"""(?s)\s*+(?:TABLE|LIST|TASK)\b[^`]*\bFROM [#"\[]""")
_EVENT = re.compile(rf"{PROSE.pattern}|^(?:\+ |- \[|date:)")
_FENCE = re.compile(
    rf"(`{{3,}}|~{{3,}}) ?(?:(?P<query>{_PLUG_INS}|mermaid|{_CHUNK})|(?P<css>css)|(?P<raw>{_RAW})|{_LAYOUTS})"
)


def furniture(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    text, last, what = line_text(state, line), line, ""
    if fence := _FENCE.fullmatch(text):
        # Homebrewery keeps a brew's style sheet at its top.
        if fence["css"] and state.src[: state.bMarks[line]].strip():
            return False
        last = find_line(state, line + 1, end, lambda later: later.startswith(fence[1])) or end - 1
        # A timeline may be drawn from other notes, or have its events typed in it.
        is_timeline = fence["query"] and fence["query"].startswith(("timeline", "chronos"))
        if is_timeline and find_line(state, line + 1, last, lambda later: bool(_EVENT.search(later))):
            return False
        if fence["query"] in FORMS and find_line(state, line + 1, last, ("data:", "plot:").__contains__):
            return False
        if fence["raw"] and find_line(state, line + 1, last, lambda later: bool(PROSE.search(later))):
            return False
        what = QUERIES if fence["query"] else ""
    elif text.startswith("```") and text[3:].isalpha() and (closer := _query_end(state, line, end)):
        last, what = closer, QUERIES
    elif drawing := _DRAWING.match(text):
        last, what = find_closer(state, line, end, f"\\end{{{drawing[1]}}}") or line, LATEX
    elif text == "---" and (closer := _late_front_matter(state, line, end)):
        last = closer
    elif text.startswith("Annotations: ") and " SHA-256 " in text:
        last = find_closer(state, line, end, "...") or line  # iA Writer's record of who typed what.
    elif text.startswith("==⚠") and "EXCALIDRAW VIEW" in text:
        last, what = end - 1, "Excalidraw's drawings"
    elif text.startswith("<%") and "%>" not in text and (closer := _templater_end(state, line, end)):
        last, what = closer, TEMPLATER
    elif text[:2] in ("* ", "- ", "1.") and line + 1 < end and line_text(state, line + 1) == "{:toc}":
        last = line + 1
    elif _TYPED_CONTENTS.fullmatch(text):
        what = PAGE_FURNITURE
    elif not _FURNITURE.fullmatch(text):
        return False
    if not silent:
        push_block(state, "furniture", line, last + 1, text, what)
    return True


def _query_end(state: "StateBlock", line: int, end: int) -> int | None:
    """The closing fence of any plug-in that takes Dataview's queries."""
    is_query = line + 1 < end and _QUERY.match(state.getLines(line + 1, min(line + 4, end), 0, False))
    return find_closer(state, line + 1, end, "```") if is_query else None


def _late_front_matter(state: "StateBlock", line: int, end: int) -> int | None:
    """The last line of settings that follow nothing but a script of Templater's, and so would start the note."""
    if line > _LONGEST_SCRIPT or line + 1 >= end or not re.match(r"[\w-]+:", line_text(state, line + 1)):
        return None
    above = state.src[: state.bMarks[line]].strip()
    is_script = above.startswith("<%") and above.endswith("%>") and not re.search(r"%>\s*+[^<]", above)
    return find_closer(state, line + 1, end, "---") if is_script else None


def _templater_end(state: "StateBlock", line: int, end: int) -> int | None:
    """The line that ends a script, if it has nothing after that."""
    last = find_line(state, line + 1, min(line + _LONGEST_SCRIPT, end), lambda later: "%>" in later or "<%" in later)
    return last if last and line_text(state, last).endswith("%>") else None


def lone_roller(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """Dice Roller's button for a table, which says nothing about the table under it."""
    found = _ROLLER.fullmatch(line_text(state, line))
    if found and not silent:
        push_block(state, "furniture", line, line + 1, found[0])
    return found is not None
