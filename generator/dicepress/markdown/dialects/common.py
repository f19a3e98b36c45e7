"""Marks that many tools share, and the stretches of a line in which no mark counts."""

import re

from dicepress.markdown.dialects.settings import words_in_settings
from dicepress.markdown.tags import TAG, attribute, with_small_digits
from dicepress.markdown.translation import InlineMark, Translator, left_out, silent, unchanged, wrapped

EMPTY_BOX, TICKED_BOX, CROSSED_BOX = "☐", "☑", "☒"
_BEFORE_TICK = re.compile(r"(?:^|\n|\||<br>|\[[ xX]\])[ \t>]*(?:[-*+] +|\d+[.)] +)?\Z")
_VALUE = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"']++)"""
_STYLES = "width|height|color|position|float|top|left|right|bottom|margin|padding|font|text|background|border|transform"
_STYLES += "|mix|opacity|filter|z-index|--"
_ATTRIBUTE = rf"[.#][A-Za-z][\w:()-]*+|(?:[\w-]++,)*+[\w-]++={_VALUE}|(?:[\w-]+,)*(?:{_STYLES})[\w-]*: ?{_VALUE}+"
_ATTRIBUTES = rf"\{{(?::[^{{}}\n]{{0,300}}| ?(?:(?:{_ATTRIBUTE})[\s,;]*+)++|=\w+)\}}"
# In braces, a component's settings may have angle brackets.
_JSX_SETTINGS = r"(?:=\{[^{}\n]{0,300}+\}|[^<>])*+"
_PICTURE = r"!\[\[[^\[\]\n]{1,500}+\]\]|!\[[^\[\]\n]{0,500}+\]\([^()\n]{1,2000}+\)|<img\s[^<>\n]{1,2000}+>"
_ASIDE = rf"{_PICTURE}|%%[^%\n]{{1,500}}+%%|<!--(?! ?dicepress)[^<>\n]{{1,500}}?-->"
_EMPHASIS = r"\*{1,3}+|_{1,3}+|~~"
_ON_THE_WEB = "the videos, frames and controls of a web page"
_CONTROLS = "iframe|svg|video|audio|object|embed|progress|meter|input|canvas"


def _tick(found: re.Match[str], translator: Translator) -> str | None:
    if found[1].isspace():
        return EMPTY_BOX
    if found[1] == "-" and translator.has_signs_in_brackets:
        return None
    before = found.string[max(found.start() - 40, 0) : found.start()]
    is_among_boxes = found[1] in "xX" and re.match(r"(?: ?\[[xX]\])* ?\[ \]", found.string[found.end() :][:40])
    if not _BEFORE_TICK.search(before) and not is_among_boxes:
        return None
    return {"x": TICKED_BOX, "-": CROSSED_BOX}.get(found[1].lower(), f"{EMPTY_BOX} \\{found[1]}")


def _html_tick(found: re.Match[str], _: Translator) -> str:
    return f"{TICKED_BOX if ' checked' in found[0] else EMPTY_BOX} "


def _empty_bold(found: re.Match[str], translator: Translator) -> str | None:
    return None if translator.has_ratings else ""


def _heading_in_cell(found: re.Match[str], translator: Translator) -> str | None:
    return "" if translator.has_headings_in_cells and "\n" not in found.string else None


def _line_break(found: re.Match[str], _: Translator) -> str | None:
    """With no line after it, this is an escaped backslash, unless the line above ends so too."""
    if found.end() < len(found.string):
        return "\\"
    return "" if "\\\\\n" in found.string else None


def _raised(found: re.Match[str], _: Translator) -> str:
    return with_small_digits(f"<sup>{found[1]}</sup>")


def _lowered(found: re.Match[str], _: Translator) -> str:
    return with_small_digits(f"<sub>{found[1]}</sub>")


def _unknown_tag(found: re.Match[str], translator: Translator) -> str | None:
    """A tag that closes itself, has a setting, or is closed somewhere in the file. A component keeps its words."""
    is_component = found[1][0].isupper() and not found[1].isupper()
    if TAG.match(found[0]) and not is_component:
        return None
    is_closed = found[0].endswith("/>") or f"</{found[1]}>" in translator.closing_tags
    if not is_closed and not re.match(r"\s+[\w-]+=\S", found[2]):
        return None
    title = attribute(found[0], "title") or attribute(found[0], "label")
    words = words_in_settings(found[0], translator.leave_out) if is_component else title
    if words:
        return f"<b>{title}</b> " if words == title else f"{words} "
    return None if TAG.match(found[0]) else " "


def _with_safe_settings(found: re.Match[str], _: Translator) -> str | None:
    inside = found[0][1:-1]
    safe = inside.replace("<", "&lt;").replace(">", "&gt;")
    return None if safe == inside else f"<{safe}>"


def _entity(found: re.Match[str], _: Translator) -> str:
    return f"{found[0]};"


def _emoji(found: re.Match[str], _: Translator) -> str | None:
    """GitHub's `:game_die:` as its sign, if it has one, and otherwise as its words."""
    from emoji import emojize

    sign = emojize(found[0], language="alias")
    if sign != found[0]:
        return sign
    is_glued = found.string.endswith(":", 0, found.start()) or re.match(r"[\w:]", found.string[found.end() :][:1])
    return None if is_glued else f"({found[1].replace('_', ' ')})"


def _cross_reference(found: re.Match[str], _: Translator) -> str:
    return f"[[#{found[1]}|{re.sub('[-_]', ' ', found[2])}]]"


def _aside(typed: str, translator: Translator) -> str:
    return typed if typed.startswith(("%%", "<!--")) else translator.translate(typed)


def _aside_first(found: re.Match[str], translator: Translator) -> str:
    return f"{_aside(found[2], translator)} {found[1]}"


def _aside_last(found: re.Match[str], translator: Translator) -> str:
    return f"{found[2]} {_aside(found[1], translator)}"


def _undefined_footnote(found: re.Match[str], translator: Translator) -> str | None:
    return None if f"{found[0]}:" in translator.footnote_heads else f"<sup>{found[1]}</sup>"


MARKS = (
    InlineMark("<", r"<q>([^<>\n]{0,2000})</q>", lambda found, it: f"“{it.translate(found[1])}”"),
    InlineMark("<", r"(?:<rp>.</rp>)?<rt>([^<>\n]{0,80})</rt>(?:<rp>.</rp>)?", lambda found, _: f"({found[1]})"),
    InlineMark("[", r"\[((?<=[-*] \[)  |[ xX/?!<>*~-])\](?![(:]|\[[^ x\[])", _tick),
    InlineMark("<", r"(?i)<input\b[^<>]*checkbox[^<>]*> ?", _html_tick),
    InlineMark(
        "<",
        rf"(?is)<({_CONTROLS})(?:\s(?:[^<>]*=|controls)[^<>]*|(?=>\s*+</\1>))>(?:.{{0,5000}}?</\1>)?",
        left_out(_ON_THE_WEB),
    ),
    InlineMark(")", rf"\) ?{_ATTRIBUTES}", lambda *_: ")"),
    InlineMark(
        "[", rf"\[((?:[^\[\]]|\[[^\[\]]*\]){{0,2000}}+)\]{_ATTRIBUTES}", lambda found, it: it.translate(found[1])
    ),
    # Between two stretches of emphasis, a space keeps their marks apart.
    InlineMark("{", rf"(?<=[*_]){_ATTRIBUTES}(?=[*_]\w|[*_]\[)", lambda *_: " "),
    InlineMark("{", rf"(?<!\{{){_ATTRIBUTES}", silent),
)
"""For chapters and notes alike."""

NOTES_MARKS = (
    # Browsers read these without their semicolon.
    InlineMark("&", r"&(?:#[0-9]{2,6}+|nbsp|(?:e[mn]|thin)sp|[mn]dash)(?!;)", _entity),
    # A link that an editor escaped when it was pasted.
    InlineMark("&", r'&lt;a href="https?://[^"\s]++"&gt;([^<>\n]{1,300}?)&lt;/a&gt;', wrapped("{}")),
    # An angle bracket in a quoted setting does not end the tag.
    InlineMark("<", r"""<[a-z]++(?:\s++[\w-]++=(?:"[^"\n]{0,500}+"|'[^'\n]{0,500}+'))++\s*+/?>""", _with_safe_settings),
    # Pandoc keeps the spaces in the name of a word processor's bookmark.
    InlineMark("[", r"\[\]\{#[^{}\n]{1,200}+\}", silent),
    # GitBook writes this where it has lost a character.
    InlineMark("&", r"&#xNAN;", silent),
    InlineMark(
        "<", rf"<(?!(?i:style|script|{_CONTROLS})\b)([A-Za-z][\w.-]*+)((?:\s{_JSX_SETTINGS})?/?)>", _unknown_tag
    ),
    InlineMark("<", r"(?i)<iframe\s[^<>]*+</iframe>", left_out(_ON_THE_WEB)),
    InlineMark("<", r"(?i)<(?:!doctype|\?xml)\s[^<>]*>", silent),
    InlineMark(":", r"(?<!\w):((?:[a-z]{2,}+[0-9]?|d[0-9]++|[-+]1)(?:_[a-z0-9]++){0,5}):", _emoji),
    InlineMark("[", r"\[\^([^\[\]\s]{1,40})\](?!:)", _undefined_footnote),
    # Google Docs and GitBook escape the stars that an author pasted or typed. Those after a word mark a footnote.
    InlineMark("\\", r"(?<![A-Za-z0-9)*])\\\*\\\*([\w“\[][^*|<\n]{0,200}?)(?<=[^\s(\\])\\\*\\\*", wrapped("<b>{}</b>")),
    InlineMark("\\", r"(?:\\\*){4}(?=\[)|(?<=\))(?:\\\*){4}(?!\\)", silent),
    InlineMark("[", r"(?<=[-*] )\[(?: [xX]|[xX] )\](?= )", lambda *_: TICKED_BOX),
    # A name in italics, and its plural.
    InlineMark("_", r"(?<![\w\\])_([A-Z][^_\n]{1,80}+)(?<=\w)_(?=e?s\b)", wrapped("<i>{}</i>")),
    # A converter may lose the space after such a name.
    InlineMark("_", r"(?<!\S)_([A-Z][a-z]{3,30}+)_(?=[a-z]{3,30}+[.,;:]?(?!\S))", wrapped("<i>{}</i> ")),
    InlineMark("#", r"(?:(?<=\|)|(?<=\| )|\A)# (?=[A-Z]{4})(?!APPEAR|ATTACK)", _heading_in_cell),
    InlineMark("-", r"(?m)^- ?\[\](?= \w)", lambda *_: f"- {EMPTY_BOX}"),
    # Stars that are alone in brackets are a rating or a footnote's mark.
    InlineMark("*", r"(?<=\[)\*++(?=\])|(?<=\()\*++(?=\))", lambda found, _: "\\*" * len(found[0])),
    # Blanks to fill in, as in `HP __/__`, which Markdown would read as a bold stroke.
    InlineMark(
        "_", r"(?<![\w\\])(?!_-_(?![_-]))_++(?:[/:-]_++)++(?!\w)", lambda found, _: found[0].replace("_", "\\_")
    ),
    # Pandoc's space that does not break, and the references of Quarto and bookdown.
    InlineMark("\\", r"(?<=[\w.])\\ (?=[0-9])", lambda *_: "\xa0"),
    InlineMark("@", r"(?<![\w/])@((?:sec|tbl|fig)-([\w-]*\w))", _cross_reference),
    InlineMark("{", r"(?<= )\{(?:sec|tbl|fig)-[\w-]+\}\Z", silent),
    InlineMark("\\", r"\\@ref\(((?:tab:|fig:)?([\w-]+))\)", _cross_reference),
    # The line break of kramdown and LaTeX.
    InlineMark("\\", r"(?<!\\)\\\\(?:\[[-0-9.]++[a-z]{2}\])?[ \t]*+(?=\n|\Z)", _line_break),
    # A character that a script wrote as its number.
    InlineMark("\\", r"\\u(00[a-fA-F][0-9a-fA-F]|20[12][0-9a-fA-F])", lambda found, _: f"&#x{found[1]};"),
    # Bold with nothing in it, as editors export an empty cell or line. Among other rows of stars it is a rating.
    InlineMark(
        "*\\", r"(?m)(?:\A|(?<=\| )|(?<=^[-*] )|(?<=^  ))(?:\\?\*){4}(?= \||[ \t\n]*+(?:(?:\\\*){4})?\Z)", _empty_bold
    ),
    # A heading's hashes, where HTML has made a title of it.
    InlineMark("<", r"<summary> ?#{1,6} ++([^<>\n]++)</summary>", wrapped("<summary><b>{}</b></summary>")),
    # A picture or comment at either end of some emphasis goes outside it, since it may not print.
    InlineMark("*_~", rf"(?<![^\s|(>])({_EMPHASIS})({_ASIDE}) ++(?=[\w\[])", _aside_first),
    InlineMark("!<%", rf"(?<=[^\s*_|>] )({_ASIDE})({_EMPHASIS})(?![\w*\[])", _aside_last),
    # HackMD's underlining.
    InlineMark("+", r"(?<![\w+{])\+\+([^\W\d][^+|\n]{0,500}+)(?<!\s)\+\+(?![\w+])", wrapped("<u>{}</u>")),
    # Two struck stretches that touch.
    InlineMark("~", r"(?<=[^\s~])~~~~(?=[^\s~][^~\n]{0,500}+~~)", silent),
    # A backslash that was meant to keep a number from starting a list.
    InlineMark("\\", r"(?m)^\\([0-9]{1,4})\. ", lambda found, _: f"{found[1]}\\. "),
    # A line break with no line after it.
    InlineMark("\\", r"(?<!\b[A-Z]:)\\(?=[ \t]*\Z)", silent),
    # Pandoc lets any sign be escaped, and has two hyphens for the dash in a range.
    InlineMark("\\", r"\\(?=[^\w\s\x00-\x7f])", silent),
    InlineMark("-", r"(?<=[0-9%])--(?=[0-9])", lambda *_: "–"),
    InlineMark("<", r"(?<!<)<<(\w[^<>\n]{0,300}+)>>", wrapped("«{}»")),
    InlineMark("^", r"\^\^([^\s^|]{1,20})\^\^", _lowered),
    InlineMark("^", r"(?<!\^)\^([^\W_]{1,20}+|[*†‡])\^(?!\w)", _raised),
    InlineMark("^", r"\^((?:\\\*){1,3})\^", lambda found, _: found[1]),
    InlineMark("<", r"(?i)</ +([a-z][a-z0-9]*) *>", lambda found, _: f"</{found[1]}>"),
    InlineMark("<", r"""< ++([a-z]++\s++[\w-]++=["'][^<>]*+>)""", lambda found, _: f"<{found[1]}"),
    InlineMark("<", r"(?i)<(?: br ?/?|br/ )>", lambda *_: "<br>"),
    # A tag whose last bracket starts the next line, which Markdown takes for a quotation.
    InlineMark("<", r"""<[a-z]+(?:\s+[\w-]+="[^"<>\n]*")+\s*\Z""", silent),
    InlineMark("`", r"`([^`\n]*)`\{=(?:html5?|latex|tex)\}", lambda found, it: it.translate(found[1])),
    # Pandoc numbers these items itself.
    InlineMark("#(", r"(?m)(?:^|(?<=^  )|(?<=^    ))(?:#\.|\(@\))(?= )", lambda *_: "1."),
    InlineMark("~", r"(?<=[^\W\d])~([0-9]{1,3})~(?!~)", _lowered),
)
"""Only for notes. In a chapter these characters print as they are typed."""

UNTOUCHED = (
    InlineMark("\\", r"\\[^A-Za-z]", unchanged),
    InlineMark("`", r"(`++)(?s:.{1,2000}?)(?<!`)\1(?!`)|`+", unchanged),
    InlineMark("[", r"\[\[[^\[\]\n]+\]\]", unchanged),
    InlineMark("]", r"\]\([^\s(){}]++(?=\))", unchanged),
    InlineMark(":", r"://[^\s)>\]{}|*\\]+|(?<=data):image/[^\s)>\"']+", unchanged),
    InlineMark("<", f"(?i){TAG.pattern}", unchanged),
    InlineMark("<", r"(?s)<!--.{0,5000}?-->", unchanged),
)
"""Tried last, so that the scan steps over escapes, code, addresses, tags and comments."""
