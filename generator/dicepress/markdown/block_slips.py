"""Blocks of a note that its own tool reads, but that Markdown would print as typed. They are mended line for line."""

import re
from html import unescape

from dicepress.markdown.audience import has_secret, without_secrets
from dicepress.markdown.comments import CODE, COMMENT_MARK, find_comments, masked
from dicepress.markdown.document import ParsedFile, lines_of
from dicepress.markdown.drawn_tables import with_pipes_for_bars, with_tables_unfenced
from dicepress.markdown.fences import LINED_UP, PROSE, without_lone_fences
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.secrets import MARK
from dicepress.markdown.translation import is_homebrewery
from dicepress.markdown.typed_lines import item_margin

_CSS_START = r"\s*+(?:/\*|@|</|[^{}<]{1,300}+\{)"
_CSS_RULE = r"\s*+(?:/\*[^*]{0,500}+\*/|[^{}<\n]{1,300}+\s*+\{[^{}:]{0,200}+:[^{}]{0,2000}+\})"
_STYLE_OR_SCRIPT = re.compile(
    rf"\\.|{CODE}|<!--|(?P<element>(?is:"
    rf"<style\b[^<>]*+>(?:(?={_CSS_START})(?:(?!</?style\b).)*+</style\s*>|(?:{_CSS_RULE})++)"
    r"|(?<![^\n>])[ \t]*+<script\b[^<>]*+>(?:(?!</?script\b).)*+</script\s*>))"
)
_LONG_FOOTER = re.compile(
    rf"{CODE}|(?P<footer>(?i:<div class ?= ?[\"']?(?:pageNumber|footnote)\b[^<>]*+>(?s:(?!</?div\b).){{0,200}}+</div>))"
)
_PREFORMATTED = re.compile(rf"{CODE}|(?im:^<pre>(?:<code>)? *+(?P<inside>\n[^<`]++)(?<=\n)(?:</code>)?</pre> *+$)")
_TYPESETTING = (
    "documentclass|classoption|geometry|header-includes|include-[a-z-]+|\\w*font(?:size|family)?|papersize|output|format"
    "|toc[a-z-]*|\\w+color|colorlinks|lang|numbersections|layout|permalink|nav_order|css\\w*|tags|aliases"
    "|margin-[a-z]+|line(?:stretch|height)|pagestyle|secnumdepth|titlepage[a-z-]*|bibliography|csl"
)
_LATE_SETTINGS = re.compile(
    rf"\\.|{CODE}|(?m:(?:(?<=\n\n)|(?<=---\n)|(?<=-->\n))---\n(?P<settings>(?=[a-z])(?:.+\n){{1,50}}?)(?:---|\.\.\.)$)"
)
# Pelican and MultiMarkdown start a file with settings that have no rules round them.
_BARE_TITLE = re.compile(r"\ATitle: ++(.++)(?=\n(?:\w+: .*\n){0,9}?(?:Date|Slug|Category|Author): )")
_SETTING = re.compile(r"(?m)^([a-z][\w-]*):(.*)((?:\n[ \t-].*)*)")
_PLAIN_FENCE = re.compile(r"(?s)(?P<opener>[ >]*+```++) ?(?:te?xt|plain\w*+)? *+(?P<inside>\n[^`]++)(?P<closer>```++)")
_SHORT_FENCE = re.compile(rf"(?m:^``?(?P<settings>[a-z][\w-]*+ *+\n(?:\w++:[^`\n]*+\n){{2,60}}+)`{{1,3}}+ *+$)|{CODE}")
# Code, a comment, a command or a path, a drawing, an indented outline, and the rows of a table.
_NOT_PROSE = re.compile(
    r"(?m)[{}\\|├└]|[;(] *+$|<[!/]|%%|\(\)|\w_\w|\w[./][a-z]++[./]\w| --?[a-z]"
    r"|^(?:> ?)*+(?: {4}|\t|[$#/+=]|---|[0-9]|[a-z]++:)"
)
_LOOP = re.compile(rf"{CODE}|(?P<loop>\{{%-? ?for (?s:(?!\{{%-? ?(?:end)?for\b).)*+\{{%-? ?endfor)")
_TEMPLATE_PART = re.compile(r"\{\{[^{}\"]*+\}\}|</?(?:a|b|br|em|h[1-6]|i|img|li|p|strong|t[dhr])\b[^<>]*+>")
_ITEM_START = re.compile(r"(?m)^[> \t\xa0]*+(?:[-+]|(?:\*|[0-9]{1,3}\.)(?= ))[ \xa0](?=\S)")
_DRAWN_LINE = re.compile(r"(?m)^.*?(?:\S {3}|[^\w\s]{5}).*+$")
_FEWEST_DRAWN_LINES = 2
_BORDER_AS_RULE = re.compile(rf"{CODE}|(?<![^\n])(?<![^\n]\n)(?P<head>\|.*+\n)(?P<rule>\+[-=:+ ]++)(?=\n\|)")
_ESCAPED_RULE = re.compile(r"(?m)^\\\|(?: ?:?(?:\\?-)++:? ?\\\|)++ *+$")
_ESCAPED_ROW = re.compile(rf"{CODE}|(?m:^(?P<row>\\\|.*\\\|) *+$)")
_QUOTES = r"(?:[ \t]*+>)"
_BLOCK = r"#{1,6} +\S|> ?[^\s\d=]|\|.*\||\+[-=]{3}|(?:-{3,}|_{3}|\*{3})\s*$|\{\{[a-z][^\s{}]*\s*$|`{3}[^`]*$|!!! "
_INDENTED_BLOCK = re.compile(rf"([ \t]++)(?:{_BLOCK})")
_LONE_CELL = re.compile(r"([ \t>]*+)\|(?= |.*\|) *+((?=[^|]*\w)[^|]*+)\|?\s*")
_MAY_HAVE_SLIP = re.compile(
    r"(?m)^>*+(?: {4}| *+\t)[ \t]*+(?:[#>|+`!]|---|___|\*\*\*|\{\{)|^[ \t>]*+\|[^|\n]++\|?[ \t]*$"
)


def with_fences_mended(text: str) -> str:
    """The fences stay as typed if mending them would put a comment in code, where it prints."""
    mended = _with_prose_boxed(without_lone_fences(_with_columns_fenced(_with_full_fences(text))))
    mended = with_pipes_for_bars(with_tables_unfenced(mended))
    if mended == text or not (comments := list(find_comments(text))):
        return mended
    return text if _shows_more(masked(text, comments), masked(mended, find_comments(mended))) else mended


def _with_full_fences(text: str) -> str:
    """A plug-in's settings may have too few backticks round them."""

    def mended(found: re.Match[str]) -> str:
        return f"```{found['settings']}```" if found["settings"] and not MARK.search(found[0]) else found[0]

    return _SHORT_FENCE.sub(mended, text) if "`" in text else text


def _with_columns_fenced(text: str) -> str:
    """What is lined up inside `<pre>` needs letters of one width."""

    def mended(found: re.Match[str]) -> str:
        inside = unescape(found["inside"] or "")
        is_plain = not MARK.search(found[0]) and "`" not in inside and inside.count("\n") == found[0].count("\n")
        return f"```text{inside}```" if is_plain and needs_one_width(inside) else found[0]

    return _PREFORMATTED.sub(mended, text) if "<pre" in text.lower() else text


def needs_one_width(text: str) -> bool:
    """Whether some lines are in columns, or are a drawing made of signs."""
    return bool(LINED_UP.search(text)) or len(_DRAWN_LINE.findall(text)) >= _FEWEST_DRAWN_LINES


def _with_prose_boxed(text: str) -> str:
    """People fence words to read aloud, or a handout, for the frame that this gives them."""
    return re.sub(CODE, _boxed, text) if "```" in text else text


def _boxed(code: re.Match[str]) -> str:
    found = _PLAIN_FENCE.fullmatch(code[0])
    if not found or LINED_UP.search(found["inside"]) or _NOT_PROSE.search(found["inside"]) or MARK.search(code[0]):
        return code[0]
    in_sentences = sum(len(line) for line in found["inside"].split("\n") if PROSE.search(line))
    if in_sentences <= len(code[0]) / 2:
        return code[0]
    with_breaks = re.sub(r"(?m)(?<=[.!?:\"”])$", "  ", found["inside"])
    return f"{found['opener']}ad-note{with_breaks}{found['closer']}"


def without_block_slips(text: str) -> str:
    """Nothing is mended if that would show the players a word of a secret."""
    mended = _without_late_settings(_without_styles(_with_short_footers(_BARE_TITLE.sub(r"# \1", text))))
    mended = _with_paragraphs_mended(_with_plain_margins(_without_loop_frames(_with_plain_pipes(mended))))
    if mended == text or not has_secret(text):
        return mended
    return text if _shows_more(without_secrets(text), without_secrets(mended)) else mended


def _shows_more(before: str, after: str) -> bool:
    lines = zip(before.split("\n"), after.split("\n"), strict=True)
    return any(_words(new) - _words(old) for old, new in lines)


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line))


def _with_plain_pipes(text: str) -> str:
    """A table may have a grid's border for its rule, and Google Docs escapes the marks of one that was pasted in."""
    if "\n+" in text:
        text = _BORDER_AS_RULE.sub(lambda it: it["head"] + it["rule"].replace("+", "|") if it["rule"] else it[0], text)
    if _ESCAPED_RULE.search(text):
        text = _ESCAPED_ROW.sub(lambda it: re.sub(r"\\([-|])", r"\1", it[0]) if it["row"] else it[0], text)
    return text


def _with_plain_margins(text: str) -> str:
    """A list that was pasted from a web page may have no-break spaces round its bullets, which Markdown prints."""
    return _ITEM_START.sub(lambda start: start[0].replace("\xa0", " "), text) if "\xa0" in text else text


def _with_short_footers(text: str) -> str:
    """The footer of a page of Homebrewery or GM Binder is known, and left out, once it is plain words on one line."""

    def mended(found: re.Match[str]) -> str:
        words = re.sub(r"<[^<>]*>", " ", found["footer"] or "").split()
        if not words or MARK.search(found[0]) or COMMENT_MARK.search(found[0]):
            return found[0]
        return f'<div class="footnote">{" ".join(words)}</div>' + "\n" * found[0].count("\n")

    is_brew = is_homebrewery(text) or re.search(r"(?i)\\pagebreaknum|gmbinder\.com", text)
    return _LONG_FOOTER.sub(mended, text) if is_brew else text


def _without_loop_frames(text: str) -> str:
    """A line of a site's loop that has no words of its own would print as an empty bullet, link or row."""
    if "endfor" not in text:
        return text

    def emptied(line: re.Match[str]) -> str:
        has_words = re.search(r"\w", _TEMPLATE_PART.sub("", line[0]))
        is_needed = has_words or "{{" not in line[0] or "{%" in line[0] or MARK.search(line[0])
        return line[0] if is_needed or COMMENT_MARK.search(line[0]) else ""

    return _LOOP.sub(lambda found: re.sub(".+", emptied, found[0]) if found["loop"] else found[0], text)


def _without_styles(text: str) -> str:
    """A browser hides a style sheet or script wherever it starts."""
    if not re.search("(?i)<style|<script", text):
        return text
    pieces, done, at, last_closer = [], 0, 0, text.rfind("-->")
    while found := _STYLE_OR_SCRIPT.search(text, at):
        at = found.end()
        if found[0] == "<!--":
            at = text.index("-->", at) if at <= last_closer else at
        elif found["element"]:
            pieces += [text[done : found.start()], *re.findall(r"\n>*", found[0])]
            done = at
    return "".join([*pieces, text[done:]])


def _without_late_settings(text: str) -> str:
    """Pandoc reads settings anywhere, and files that were joined have them between their chapters."""
    matter = front_matter(text)
    start = len(matter.text)
    if text.find("\n---\n", start) < 0:
        return text

    def mended(found: re.Match[str]) -> str:
        settings = found["settings"] or ""
        is_yaml = not _SETTING.sub("", settings).strip()
        if found.start() < start or not is_yaml or not re.search(rf"(?m)^(?:title|{_TYPESETTING}):", settings):
            return found[0]
        return "\n" + _SETTING.sub(lambda setting: _setting_as_text(setting, matter.title), settings)

    return _LATE_SETTINGS.sub(mended, text)


def _setting_as_text(setting: re.Match[str], title: str) -> str:
    name, value, below = setting[1], setting[2].strip().strip("\"'"), setting[3]
    if re.fullmatch(_TYPESETTING, name) or (name == "title" and value == title):
        return "\n" * below.count("\n")
    return f"## {value}" if name == "title" and value and not below else f"{name}: {value.lstrip('|>')}  {below}"


def _with_paragraphs_mended(text: str) -> str:
    """Under a line of text, Markdown takes an indented block or a table of one cell for more of that text."""
    if not _MAY_HAVE_SLIP.search(text):
        return text
    parsed, lines, done = ParsedFile(text, "", "notes"), text.split("\n"), 0
    for node in parsed.blocks():
        numbers = lines_of(node) if node.type == "paragraph" else range(0)
        for number in numbers:
            if number >= done and number > numbers.start and parsed.lines[number].strip():
                done = _outdent(lines, number, lines[numbers.start])
            if number >= done and (cell := _LONE_CELL.fullmatch(lines[number])):
                lines[number] = f"{cell[1]}{cell[2].strip()}  "
    return "\n".join(lines)


def _outdent(lines: list[str], start: int, above: str) -> int:
    """Move a block, and all that is indented as far, to the margin of the text above. The result is the line after."""
    margin = item_margin(above)
    quotes = re.match(rf"{_QUOTES}{{{margin.count('>')}}}", lines[start])
    if not quotes or not (block := _INDENTED_BLOCK.match(lines[start], quotes.end())):
        return start
    indent, end = quotes[0] + block[1], start
    if len(indent.expandtabs(4)) <= len(margin.expandtabs(4)):
        return start
    while end < len(lines) and (lines[end].startswith(indent) or lines[end].strip() == quotes[0].strip()):
        if lines[end].startswith(indent):
            lines[end] = margin + lines[end].removeprefix(indent)
        end += 1
    return end
