"""The LaTeX that Pandoc lets a writer mix into Markdown. The commands go, and the words in them stay."""

import re

from dicepress.markdown.formulas import LENGTH, SIGNS, formula_as_markdown
from dicepress.markdown.rules.furniture import LATEX
from dicepress.markdown.translation import InlineMark, Translator, left_out, quotation_marks

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_OPTION = r"\[[^\[\]\n]{0,200}\](?!\()"
# Chinese and Japanese have no spaces round a formula.
_IN_WORD = r"[^\W_\u2e80-\ud7ff]"
_FORMULA_OR_LINK = re.compile(r"\$[^$\s][^$]*+(?<!\s)\$|\[\[[^\[\]]*+\]\]")
_AROUND = {"textbf": "<b>{}</b>", "emph": "<i>{}</i>", "textit": "<i>{}</i>", "textsl": "<i>{}</i>"}
_AROUND |= {"underline": "<u>{}</u>", "textsuperscript": "<sup>{}</sup>", "textsubscript": "<sub>{}</sub>"}
_AROUND |= {"footnote": " ({})", "includegraphics": "![](<{}>)", "url": "<{}>", "paragraph": "<b>{}</b>"}
_HEADINGS = {"part": "#", "chapter": "#", "section": "##", "subsection": "###", "subsubsection": "####"}
# Their arguments are settings, not words.
_WORDLESS = re.compile(
    r"index|label|[vh]space|(?:re)?new(?:command|environment)|def|set\w+|addto\w+|addcontentsline|use\w+|(?:this)?page\w+"
    r"|enlargethispage|input|include(?:pdf)?|[bB]egin|[eE]nd|[a-z]*color|font\w+|[a-z]*ref|cite\w*|c(?:mid)?(?:line|rule)"
    r"|mark\w+|graphicspath|\w*geometry|needspace|hyphenation|[hv]?phantom|\w+setup|documentclass"
)
# Only their last argument is words.
_LAST_IS_WORDS = {"textcolor", "colorbox", "multicolumn", "multirow", "parbox", "raisebox", "scalebox", "resizebox"}
_LAST_IS_WORDS |= {"rotatebox", "href", "hyperref", "hyperlink", "hypertarget", "fcolorbox"}
_DROP_CAPITALS = ("lettrine", "DndDropCapLine")
_TITLED_BOX = re.compile(r"Dnd(?:Sidebar|Comment|Monster)|(?:paper|comment|monster)box")
_SWITCHES = re.compile(
    r"(?:no)?indent|centering|ragged\w+|[hv]fill?|[hvm]skip|m?kern|null|(?:small|med|big)skip|tiny|small|[lL]arge|LARGE|[hH]uge"
    r"|(?:normal|footnote|script)size|\w+matter|tableofcontents|listof\w+|printindex|appendix|maketitle|clear\w+|par"
    r"|(?:top|mid|bottom)rule|hline|\w+(?:series|shape|family)|(?:one|two)?column|\w*break|(?:new)?page|today|item|protect|strut"
    r"|(?:text|line|column)(?:width|height)|left|right|bf|it|em"
)


def _command(found: re.Match[str], translator: Translator) -> str | None:
    name, arguments = found[1], [group[1:-1] for group in re.findall(_GROUP, found[2])]
    before = found.string[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
    is_alone = not before.strip() and found.string[found.end() : found.end() + 1] in ("", "\n") and len(name) > 1
    if name in SIGNS and not re.search(r"(?:[A-Z]:|\\\w+)$", before):
        return SIGNS[name] + " ".join(map(translator.translate, arguments))
    if not (arguments or is_alone or _SWITCHES.fullmatch(name)):
        return None  # As in "and\or", or a path on Windows.
    if name in _LAST_IS_WORDS:
        arguments = arguments[-1:]
    elif name == "begin" and _TITLED_BOX.fullmatch("".join(arguments[:1])) and "".join(arguments[1:2]):
        return f"<b>{translator.translate(arguments[1])}</b><br>"
    elif _WORDLESS.fullmatch(name):
        arguments = []
    words = [translator.translate(argument) for argument in arguments]
    if name.endswith("frac") or name == "sqrt":
        return formula_as_markdown(found[0])
    if name in _DROP_CAPITALS:
        return "".join(words)
    if name in _AROUND:
        return _AROUND[name].format(" ".join(words))
    if name in _HEADINGS and not before:
        return f"{_HEADINGS[name]} {' '.join(words)}"
    if name.endswith("kern"):
        return ""
    if name == "item":
        return "- " + found[2].strip("[]")
    translator.leave_out(LATEX, found[0])
    if name == "rule":
        return "" if not words or words[0].startswith("0pt") else "\\_" * 6
    return " ".join(words)


def _group(found: re.Match[str], translator: Translator) -> str:
    return translator.translate(found[0][1:-1]).strip()


def _formula(typed: str, found: re.Match[str]) -> str:
    """In a callout, the `>` that starts each line is no part of the formula."""
    depth = quotation_marks(found).count(">") if "\n" in typed else 0
    return formula_as_markdown(re.sub(rf"\n(?:[ \t]*+>){{0,{depth}}}", "\n", typed))


def _maths(found: re.Match[str], translator: Translator) -> str | None:
    typed = found[2] or found[1]
    if found[0].startswith("$[") and (translator.is_homebrewery or found.string.startswith("[", found.end())):
        return None  # These are Homebrewery's variables.
    if found[2] and "|" in typed:
        start = max(found.start() - 2000, 0)
        before = found.string[start : found.start()].rpartition("\n")[2]
        after = found.string[found.end() : found.end() + 2000].partition("\n")[0]
        is_in_row = "|" in _FORMULA_OR_LINK.sub("", f"{before} {after}")
        if (" | " in typed and typed[0].isdigit()) or (is_in_row and "|" in typed.replace("\\|", "")):
            return None  # The bars are between cells.
        typed = typed.replace("\\|", "|") if is_in_row else typed
    is_name = typed.istitle() and typed.replace(" ", "").isalpha()
    if (
        found[2]
        and not is_name
        and not re.search(r"[\\=]|\A[^\W\d]\w*+(?: [-+*/] \w++)++\Z", typed)
        and re.search(r"[^\W\d]{2} | [^\W\d]{2,} ", typed)
    ):
        return None  # Words between two prices.
    return _formula(typed, found)


def _bracketed(found: re.Match[str], _: Translator) -> str | None:
    """Editors also escape ordinary brackets, so these hold a formula only if it has a command or a power."""
    typed = found[1] or found[2]
    return _formula(typed, found) if re.search(r"\\[A-Za-z]{2}|[\w)]\^[\w{]|_\{", typed) else None


def _displayed(found: re.Match[str], _: Translator) -> str:
    return _formula(found[1], found)


_COMMAND = rf"\\([A-Za-z]++)\*?((?:{_GROUP}|{_OPTION}|(?<=command)\\\w+)*+)(?:(?<=skip|kern){LENGTH})?"
MARKS = (
    InlineMark("\\", r"\\tikz\b[^;\n]*;", left_out(LATEX)),
    InlineMark("\\", _COMMAND, _command),
    InlineMark("{", rf"(?<!\{{)(?=\{{\\[A-Za-z]){_GROUP}", _group),
)
NOTES_MARKS = (
    InlineMark("`", r"(?<!`)``([^`]{1,500}?)''(?![^`]*``)", lambda found, it: f"“{it.translate(found[1])}”"),
    InlineMark(
        "-", r"(?:(?<=[^\W\d])|(?<=[)*!?\"”\]])|(?<=[\w,.)*$_!?'’\"”] ))---(?= ?[\w($*\"“\[]|\n[^\W\d])", lambda *_: "—"
    ),
    InlineMark("\\", r"(?s)\A\\\[\n(.{1,2000}?)\n *\\\]", _displayed),
    InlineMark("$", r"(?s)\A\$\$\n(.{1,5000}?)\$\$", _displayed),
    InlineMark("`", r"(?s)(?<![^\s>])```math(\n.{1,2000}?)\n[> \t]*+```", _displayed),
    # As in Pandoc, there is no space inside either sign and no digit after the second, so prices are not formulas.
    InlineMark(
        "$",
        rf"\$\$([^$]{{1,1000}})\$\$|(?:(?<!{_IN_WORD})|(?=.[\^_\\]))\$(?!\s)([^$\n]{{1,300}})(?<![\s(/–-])\$"
        rf"(?:(?!{_IN_WORD}|\$)|(?=d[0-9]))",
        _maths,
    ),
    # No price has a command in it, so such a formula may have spaces at its ends, or take several lines.
    InlineMark("$", r"\$(?![0-9,.]++ [^\W\d]{2})((?=[^$]{0,300}?(?<![\w:])\\[A-Za-z]{2})[^$]{1,1000}+)\$", _displayed),
    InlineMark("\\", r"(?s)\\\\?\((.{1,300}?)\\\\?\)|\\\\?\[(.{1,300}?)\\\\?\]", _bracketed),
)
