"""The marks of web sites: Liquid, Hugo's short codes, MDX, MkDocs, mdBook, Docsify and older wikis."""

import re

from dicepress.markdown.dialects.settings import words_in_settings, words_without_names
from dicepress.markdown.formulas import formula_as_markdown
from dicepress.markdown.rules.furniture import ICONS, QUERIES
from dicepress.markdown.translation import InlineMark, Translator, left_out, silent, wrapped

TEMPLATES = "the template tags of a web site"
# These only steer the making of a page.
_LOGIC = re.compile(r"\{%-? ?(?:assign|set|capture|if|els\w+|elif|unless|for|case|when|import|extends|macro)\b")
# The same in Handlebars, Mustache and Go: ends, comments, included files and the values of a page.
_STEERING = r"/[\w*]|!|> ?\w|\.[A-Z]|\$\w|(?:else|end|this)(?= ?[-~]?\})|else if |(?:if|range|with) (?:[.$(]|eq |not )"
_JSON_SETTING = r'"\w+": ?(?:"[^"\n]*+"|[0-9]++|true|false)'


def _page_value(found: re.Match[str], translator: Translator) -> str:
    value = translator.value(found[1])
    return translator.leave_out(TEMPLATES, found[0]) if value is None else value


def _bare_value(found: re.Match[str], translator: Translator) -> str | None:
    """Eleventy's `{{ title }}` is a setting of the page. Braces round any other word mark a place to fill in."""
    if translator.is_homebrewery:
        return None
    value = translator.value(found[1])
    if value is None and found[1] == "title":
        return translator.file.parent.name if translator.name == "index" else translator.name
    return value


def _tag(found: re.Match[str], translator: Translator) -> str:
    """A tag that includes a picture becomes the picture. The words in its settings print, as a site would show them."""
    picture = re.search(r"""["']([^"'\s]+\.(?:png|jpe?g|svg|webp|gif))["']""", found[0])
    said = words_without_names(found[0], translator.closed_names) or words_in_settings(found[0], translator.leave_out)
    words = "" if _LOGIC.match(found[0]) else translator.translate(said)
    if picture:
        return f"![]({picture[1]}) {words}".strip()
    name = re.search(r"[\w-]*\w", found[0])
    if words and name and name[0] in translator.closed_names:
        return f"<b>{words}</b> "  # The title of a box or a tab.
    return words or translator.leave_out(TEMPLATES, found[0])


def _directive(found: re.Match[str], translator: Translator) -> str:
    """`:badge[New]{color="red"}`, as remark and Nuxt have it."""
    words = found[1] or words_in_settings(found[2], translator.leave_out)
    return translator.translate(words) or translator.leave_out(TEMPLATES, found[0])


def _tab(found: re.Match[str], translator: Translator) -> str:
    """Of mdBook's tabs, only the names print."""
    name = words_in_settings(found[0], translator.leave_out)
    return f"<b>{name}</b><br>" if name else ""


def _formula(found: re.Match[str], _: Translator) -> str:
    return formula_as_markdown(found[1])


def _variable(found: re.Match[str], translator: Translator) -> str | None:
    """Braces that nothing else has read are a template's, in a file that has other tags of one."""
    return translator.leave_out(TEMPLATES, found[0]) if "{%" in translator.text else None


def _observed_value(found: re.Match[str], translator: Translator) -> str | None:
    """Quarto works out `${...}` in the reader's browser, in a file that has Observable's code."""
    return translator.leave_out(TEMPLATES, found[0]) if "{ojs}" in translator.text else None


def _section(found: re.Match[str], translator: Translator) -> str | None:
    """The start of a part that Handlebars repeats or skips. Homebrewery's `{{#id words}}` has no such end."""
    return translator.leave_out(TEMPLATES, found[0]) if f"/{found[1]}" in translator.text else None


def _block_title(found: re.Match[str], _: Translator) -> str:
    """The first line of one of MkDocs' newer boxes, `/// note | Title`, or its last."""
    return f"<b>{found[1]}</b><br>" if found[1] else ""


def _json_settings(found: re.Match[str], translator: Translator) -> str | None:
    """Only a title prints. After other words, only a lone number or letter is taken for a setting."""
    if not found[0].startswith("\\"):
        return "" if re.fullmatch(r'\{ ?"\w+": ?(?:[0-9]+|"\w") ?\}\s*', found[0]) else None
    title = re.search(r'"title": ?"([^"]+)"', found[0])
    return f"<b>{title[1]}</b>" if title else translator.leave_out(TEMPLATES, found[0])


def _converted_link(found: re.Match[str], _: Translator) -> str:
    """A converter made `[Page|words](Page|words.html)` of a wiki's link, and the same of the anchor `[[#name]]`."""
    return "" if re.fullmatch(r"#\w+", found[1]) else f"[[{found[1]}]]"


NOTES_MARKS = (
    InlineMark("[", r"(?<!!)\[(?=[^\[\]\n]{0,200}[#|])([^\[\]\n]{1,200})\]\(\1\.html\)", _converted_link),
    InlineMark(
        "/",
        r"(?<![^\s(*])//(\w(?:[^/\n]|/(?!/)){0,5000}+)(?<!:)//",
        lambda found, it: f"<i>{it.translate(found[1])}</i>",
    ),
    # Those italics may run over several paragraphs.
    InlineMark("/", r"\A//(?=[A-Z])|(?<=[.!?\"])//\s*\Z", silent),
    InlineMark("{", r"\{\{-? ?site\.(?:baseurl|url|github\.url) ?-?\}\}|\{%-? ?(?:end)?raw ?-?%\}", silent),
    InlineMark("{", r"""\{\{ ?["']([^"'{}\n]*)["'] ?\|[^{}\n]*\}\}""", lambda found, _: found[1]),
    InlineMark("{", r"\{%-? ?(?:link|post_url) +([^%\n]*?) ?-?%\}", lambda found, _: found[1]),
    InlineMark("{", r"""\{\{[<%] ?(?:rel)?ref +"([^"\n]*)" ?[>%]\}\}""", lambda found, _: found[1]),
    InlineMark("{", r"\{\{ ?frontmatter\.([\w-]++) ?\}\}", _page_value),
    InlineMark("{", r"\{ ?frontmatter\.([\w-]++) ?\}", _page_value),
    InlineMark("{", r"(?s)\{\{[<%] ?(?:katex|math)\b[^{}]*+\}\}(.{1,2000}?)\{\{[<%] ?/[^{}]*+\}\}", _formula),
    InlineMark("{", r"(?s)\{\{[<%] ?mermaid\b.{1,5000}?/mermaid ?[>%]\}\}", left_out(QUERIES)),
    InlineMark(
        "{", r"\{\{-? ?page\.([\w.-]*\w)(?: ?\| ?(?:\w+case|capitalize|markdownify|escape))*+ ?-?\}\}", _page_value
    ),
    InlineMark("{", r"\{\{-? ([a-z][\w-]*) -?\}\}", _bare_value),
    InlineMark(
        "{", r"\{\{-? ?(?:[a-z_]+[.\[][\w.\[\]]+|content|\w+(?= \|))(?: ?\|[^{}\n]*)? ?-?\}\}", left_out(TEMPLATES)
    ),
    InlineMark("{", r"(?s)\{%(?!%).{0,1000}?%\}|\{\{[<%].{0,1000}?[>%]\}\}", _tag),
    InlineMark("{", r"(?s)\{\{-? ?[a-z][\w.]*\(.{0,1000}?\) ?-?\}\}", _tag),
    InlineMark("{", r"\{\{ ?#(?:include|rustdoc_include|playground|title|template) [^{}\n]*\}\}", left_out(TEMPLATES)),
    InlineMark("{", r"\{\{#(?:end)?tabs? [^{}\n]*+\}\}", _tab),
    InlineMark("{", r"\{\{\{ ?([\w.]++) ?\}\}\}", wrapped("{}")),
    InlineMark("{", r"\{\{~?[#^]([\w.]++)[^{}\n]*+\}\}", _section),
    InlineMark("{", rf"\{{\{{[-~]? ?(?:{_STEERING})[^{{}}]{{0,1000}}+\}}\}}", left_out(TEMPLATES)),
    InlineMark("$", r"\$\{[A-Za-z][^{}\n]{0,200}+\}", _observed_value),
    # Vue and Alpine fill these in from data that is not in the page.
    InlineMark("<", r"(?s)<(\w++)\s[^<>]{0,300}?\b[vx]-for=.{0,2000}?</\1>", left_out(TEMPLATES)),
    InlineMark("{", r"(?s)\{#-?\s.{0,2000}?#\}", left_out(TEMPLATES)),
    InlineMark("{", r"\{\{-? [^{}\n]{1,200}\}\}", _variable),
    InlineMark("{", r"(?s)\{/\*.{0,2000}?\*/\}", silent),
    InlineMark("*", r"(?m)^\*\[([^\[\]\n]+)\]:", lambda found, _: f"<b>{found[1]}:</b>"),
    # MkDocs' box, with its text not indented.
    InlineMark("!", r'(?m)^!!! ?([a-z]+)(?: "(.*)")?$', lambda box, _: f"<b>{box[2] or box[1].capitalize()}:</b>"),
    InlineMark("/", r"(?mi)^/{3,}(?: (?!s\w*c\w*t)[a-z-]+(?: \| (.+))?)?$", _block_title),
    InlineMark("-", r"(?m)^-+8<-+(?:(?:\n\S++){1,20}?\n-+8<-+)?.*", left_out(TEMPLATES)),
    InlineMark("+", r"(?<![\w+])\+\+([a-z][a-z0-9-]*(?:\+[a-z0-9-]+)*)\+\+(?![\w+])", wrapped("<b>{}</b>")),
    InlineMark(":", r"(?<![\w:]):[a-z]++(?:-[a-z0-9]++){1,5}:(?![\w:])", left_out(ICONS)),
    # Settings in JSON, after a heading or a command of the author's own.
    InlineMark("\\{", rf"(?m)(?:^\\[A-Za-z]+ |(?<=\S ))\{{ ?(?:{_JSON_SETTING},? ?)+\}}[ \t]*$", _json_settings),
    # Docsify's boxes and headings, and JSX's space.
    InlineMark("!?", r"(?<!\S)[!?]> (?=[*_A-Z])|(?m:^[!?]> )", silent),
    InlineMark(":{", r"(?m)(?<= ):id=[\w-]+$|\{docsify-ignore(?:-all)?\}", silent),
    InlineMark("{", r"""\{(?:' '|" ")\}""", lambda *_: " "),
    # Hugo's break between columns, and kramdown's end of a block.
    InlineMark("<^", r"(?m)^<--->$|\A\^\Z", silent),
    InlineMark(
        ":",
        r"(?<![^\s(])::?[a-z][\w-]++(?=[\[{])(?:\[([^\[\]\n]*+)\])?((?:\{[^{}\n]*+\})?)(?<=[\]}])(?!\()",
        _directive,
    ),
    # Markdown Preview Enhanced shows a picture so.
    InlineMark("@", r'(?m)^@import "([^"\n]+\.(?:png|jpe?g|svg|webp|gif))"', lambda found, _: f"![](<{found[1]}>)"),
    InlineMark("{", r"\{(?:ref|doc|term|numref)\}`([^`<\n]+?)(?: <[^`\n]*>)?`", wrapped("{}")),
)
