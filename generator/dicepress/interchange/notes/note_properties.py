"""The entries of a note's front matter that are its author's facts, such as an item's weight, as Markdown to print."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress

from dicepress.markdown.dialects.settings import FOR_REFEREE
from dicepress.markdown.document import ParsedFile
from dicepress.markdown.fences import PROSE
from dicepress.markdown.label_words import is_secret_title
from dicepress.markdown.secret_labels import labels_in
from dicepress.problems import DicepressError
from dicepress.rulebook.reader import parse_yaml

# What tells a tool how to name, place, list or draw a page. Underscores, hyphens and spaces are alike in these.
_SETTING = re.compile(
    r"(?:sub|link|short|page)?-?title|author\w*|licen[cs]e|rights|lang|language|locale|alias(?:es)?|tags?|categories"
    r"|keywords|(?:u|uu|gu)?id|slug|permalink|url|path|layout|template|theme|(?:grand-?)?parent|order|sort.*|menu"
    r"|draft|publish\w*|share|hidden|hide\w*|exclude|comments|pinned|featured|(?:date-?)?(?:created|updated|modified)"
    r"|(?:creation|modification|pub|publish)-?date|last-?(?:mod|update|edit).*|css.*|style|icon.*|sticker|colou?r"
    r"|cover.*|banner.*|image.*|img|thumbnail|statblock.*|columns|column[whm].*|forcecolumns|file-?class|math|katex"
    r"|obsidian.*|toc.*|.*-toc|enabletoc|mapmarker|marker|header|hero|head|taxonomies|build|cascade|outputs?|search"
    r"|(?:nav|dg|fc|aat|has|redirect|sidebar|search|kanban|excalidraw|pagination|seo|og|meta|show|hide|custom)-.*"
    r"|paginate.*|generate-feeds?|insert-anchor-links|in-search-index|render|book(?:\w+section|toc|hidden|href)"
    r"|sidebar|sitemap|pagination|eleventy.*|templateengine\w*|timelines?|longform|editor.*|prev|next|-.*"
    r"|.*-(?:options|config|settings|plugin|id|class-?names?)|(?:main|body|article|page)-class|(?:page|paper)-?size"
    r"|nav(?:order|group|title)|(?:template|copilot|footer|titlepage).*|.*-(?:layout|colou?r|template|icon|url|font)"
    r"|(?:created|updated|modified|imported)-?(?:at|on|by|date|time)|last-?sync|note-?(?:icon|status)|displaylink|rwtopicid|outline"
    r"|content-start|pixel-?banner.*|map-(?:height-y|width-x)|scale-pixels.*|mapcalc[0-9]*"
)
# A referee may use these of them too, and a sentence is no setting.
_ALSO_WORDS = {"theme", "style", "path", "order", "menu", "comments", "outline", "hero", "layout", "cover"}
# Where Pandoc or Quarto has any of these, the rest are most likely its settings too.
_TYPESETTING = {"documentclass", "geometry", "format", "output", "header-includes", "fontsize", "mainfont", "papersize"}
_TYPESETTING |= {"secnumdepth", "classoption", "linkcolor", "pdf-options", "titlepage"}
# Metadata Menu keeps its description of a kind of note in such front matter.
_TYPESETTING |= {"fieldsorder", "mapwithtag"}
_TYPESET = ("abstract", "description", "date", "version")
_ENTRY = re.compile(r"""(?m)^["']?(\w[^:\n"']{0,60})["']? *:(?=\s)(.*(?:\n(?:[ \t-].*)?$)*+)""")
_NO_WORDS = re.compile(
    r"(?is)|null|~|#[0-9a-f]{3,8}|(?:https?:/|\.{0,2})/\S*|[0-9a-f-]{32,36}|[0-9-]{10}[T ][0-9]{2}:\S*(?: \S+)?"
    r"|[^\n]{1,200}\.(?:png|jpe?g|svg|webp|gif|pdf|css|html)(?:\|\w+)?\]*|.*(?:<%|\{\{|\{%|\{ ?\.|\bstylesheet\b).*"
)
_SCRIPT = re.compile(r"(?s)<%(?:(?!<%|%>).)*+%>")
_TAG_OR_EMBED = re.compile(r"<% %>|\{[{%][^{}]*+\}\}?|!\[\[[^\[\]]*+\]\]")
# A picture or a class that follows words does not make a setting of them.
_BESIDE_WORDS = re.compile(r"(?<=[\w.)] )!\[\[[^\[\]]*+\]\]|(?<=\])\{\.[^{}]*+\}")
_HEADING = re.compile(r"(?m)^#{1,6} ++\**+([^*\n]++)\**+$")
# YAML would read this as lists inside a list.
_LISTED_LINK = re.compile(r"(?m)^([ \t]*+- )(\[\[[^\[\]\n]++\]\])[ \t]*+$")
_TOML_ENTRY = re.compile(r"""(?m)^["']?(\w[\w -]{0,60}+)["']? *=(.*)""")
# Zola and Hugo keep an author's own entries under these.
_OWN_ENTRIES = ("extra", "params")
# Plug-ins for timelines and calendars keep an author's words among their settings.
_OTHER_NAMES = {"aat-event-title": "event title", "aat-event-body": "event text", "fc-display-name": "event name"}
# The names whose whole value the text prints.
_QUOTED = re.compile(r"(?:`= ?this\.|\{\{-? ?(?:page\.)?|\{ ?frontmatter\.|`view\[\{)([\w-]++) ?-?[`}]")
_FLAGS = ("true", "false")
_FEWEST_IN_A_RECORD = 3
_LONGEST_IN_A_LINE = 40
_DEEPEST = 6


def properties(parsed: ParsedFile) -> tuple[list[str], list[str]]:
    """The paragraphs for anyone, and those for the referee alone. What the note's text already says is in neither.

    Front matter cannot be marked as text can, so all of it is the referee's in a note that has a secret.
    """
    body = parsed.text.removeprefix(parsed.matter.text)
    entries = dict(_facts(_entries(parsed.matter.text), body, parsed.translator.value))
    is_record = sum(lines[0] not in _FLAGS for lines in entries.values()) >= _FEWEST_IN_A_RECORD
    shown: list[str] = []
    hidden: list[str] = []
    for name, lines in entries.items():
        if lines[0] in _FLAGS and not (is_record and name.isalpha() and name.lower() != "secret"):
            continue
        if len(lines) == 1 and lines[0] in (parsed.matter.title, parsed.translator.name):
            continue
        first, *entries_of_list = lines
        paragraph = "\n".join([f"**{_label(name)}:** {first}".strip(), *entries_of_list])
        is_hidden = not parsed.matter.secret and (parsed.secrets or _is_secret(name, paragraph, lines))
        (hidden if is_hidden else shown).append(paragraph)
    return shown, hidden


def facts_in(settings: str) -> Iterator[tuple[str, bool]]:
    """A line for each entry of some YAML that has words, and whether a name or label in it makes it secret."""
    for name, typed in _ENTRY.findall(settings):
        parts = _parts(_value(typed), 0)
        if parts and parts[0] not in _FLAGS and not _SETTING.fullmatch(_key(name)):
            fact = f"**{_label(name)}:** {'<br>'.join(parts)}"
            yield fact, _is_secret(name, fact, parts)


def _is_secret(name: str, fact: str, parts: list[str]) -> bool:
    """Whether a fact has a label among its words, or a name that is for the referee."""
    if any(is_secret_title(line) or any(labels_in(line)) for line in re.split(r"<br>|(?<=:\*) ", "<br>".join(parts))):
        return True
    return bool(FOR_REFEREE.search(" ".join([_label(name), *re.findall(r"\*([^*]+):\*", fact)]).lower()))


def is_for_referee(name: str) -> bool:
    """Whether a fact's name, such as `true_name`, keeps it from the players."""
    return bool(FOR_REFEREE.search(_label(name).lower()))


def _entries(matter: str) -> dict[str, object]:
    """The value under each name in front matter of YAML or TOML."""
    # The lines of a script may look like entries.
    matter = _SCRIPT.sub("<% %>", matter)
    fence, _, settings = matter.lstrip().rpartition("\n")[0].partition("\n")
    entries: dict[str, object] = {}
    if fence.startswith("---"):
        entries = {name.strip(): _value(typed) for name, typed in _ENTRY.findall(settings)}
    elif fence.startswith("+++"):
        entries = _toml_entries(settings)
    entries = {_OTHER_NAMES.get(name, name): value for name, value in entries.items()}
    for name in _OWN_ENTRIES:
        if isinstance(own := entries.pop(name, None), dict):
            entries |= own
    return entries


def _toml_entries(settings: str) -> dict[str, object]:
    """After a slip in the TOML, each line is read alone, and keeps the name of the table that it is in."""
    try:
        return tomllib.loads(settings)
    except (ValueError, RecursionError):
        first, *later = re.split(r"(?m)^ *+\[++([^\[\]\n]++)\]", settings)
        tables = {name: _toml_lines(lines) for name, lines in zip(later[::2], later[1::2], strict=True)}
        return {**_toml_lines(first), **tables}


def _toml_lines(lines: str) -> dict[str, object]:
    return {name.strip(): _value(typed) for name, typed in _TOML_ENTRY.findall(lines)}


def _key(name: str) -> str:
    return re.sub("[ _]", "-", name.lower())


def _facts(
    named: dict[str, object], body: str, as_quoted: Callable[[str], str | None]
) -> Iterator[tuple[str, list[str]]]:
    """Each entry's name, with the words that follow it on its line and then the bullets under it."""
    entries = {_key(name): (name, value) for name, value in named.items()}
    is_typeset = bool(_TYPESETTING & entries.keys()) and "tags" not in entries
    is_page = "title" in entries and (bool(body.strip()) or "sort-by" in entries)
    quoted = set(map(_key, _QUOTED.findall(body.lower())))
    for key, (name, value) in entries.items():
        is_place = key == "weight" and is_page and str(value).isdigit()  # Hugo's order of pages.
        is_sentence = key in _ALSO_WORDS and isinstance(value, str) and PROSE.search(value)
        if (_SETTING.fullmatch(key) and not is_sentence) or is_place or (is_typeset and key not in _TYPESET):
            continue
        parts = _parts(value, 0)
        # The text is given only a short value, and only its first paragraph.
        if key in quoted and as_quoted(name) is not None and not any("<br>" in part for part in parts):
            continue
        if len(parts) > 1 and max(map(len, parts)) > _LONGEST_IN_A_LINE:
            yield name, ["", *(f"- {part}" for part in parts)]
        elif (words := ", ".join(parts)) and not (len(words) > _LONGEST_IN_A_LINE and words in body):
            yield name, [words]


def _value(typed: str) -> object:
    """One entry is read at a time, so that a slip in the YAML loses nothing. Anchors, which multiply, are not read."""
    if typed.lstrip(" \t").startswith("\n"):
        typed = _LISTED_LINK.sub(lambda link: link[1] + json.dumps(link[2], ensure_ascii=False), typed)
    text = typed.strip()
    is_yaml = text.startswith(("'", '"', "[", "{", "|", ">")) or typed.lstrip(" \t").startswith(("\n", "#"))
    if is_yaml and not re.search(r"\A\[\[[^\[\]]*\]\]\Z|[\s\[,]&\w", text):
        with suppress(DicepressError):
            return next(iter(parse_yaml(f"value: {typed}", "", hints=False).values()))
    return text


def _parts(value: object, depth: int) -> list[str]:
    """A line of words for each entry of a list or mapping, or one for anything else."""
    if depth > _DEEPEST:
        return []
    if isinstance(value, list):
        return list(filter(None, (_line(entry, depth + 1) for entry in value)))
    if isinstance(value, dict):
        said = ((key, _line(entry, depth + 1)) for key, entry in value.items())
        return [words if key in ("name", "desc") else f"*{_label(key)}:* {words}" for key, words in said if words]
    text = str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
    if "\n" in text.strip():
        text = _HEADING.sub(r"\n**\1**\n", re.sub(r"(?m)^>(?: |$)", "", text))
    lines = (" ".join(part.split()) for part in re.split(r"\n\s*\n|\n(?=[ \t]*+[-*] )", text.strip()))
    words = "<br>".join(re.sub(r"^[-*] (?=\[.\] )", "", line) for line in lines)
    has_sentence = PROSE.search(_TAG_OR_EMBED.sub("|", words)) and _TAG_OR_EMBED.search(words)
    return [] if _NO_WORDS.fullmatch(_BESIDE_WORDS.sub("", words)) and not has_sentence else [words]


def _line(value: object, depth: int) -> str:
    return ("; " if isinstance(value, dict) else ", ").join(_parts(value, depth))


def _label(name: str) -> str:
    """`hit_points` and `hitPoints` as "Hit points", and `hp` as "HP"."""
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda start: f" {start[0].lower()}", name)
    words = re.sub(r"[_*\s-]+", " ", words).strip()
    return words.upper() if len(words) == 2 else words[:1].upper() + words[1:]
