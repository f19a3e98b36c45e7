"""The last resort for notes: marks that no rule has read are dropped, and the words between them print.

It works on parsed text that is about to be printed, so it never meets code, a comment or another audience's secret.
"""

import re
from collections.abc import Sequence
from html import unescape
from itertools import pairwise
from typing import TYPE_CHECKING

from dicepress.problems import Location, Problem

if TYPE_CHECKING:
    from markdown_it.token import Token

MAY_HAVE_LEFTOVERS = re.compile(r"[*_{}\\<&\]^]|~~|=[=\"'“”‘’]|::|%%|citeturn|##|`|---|\|\Z|-\s*\||\|\s*:?-")
"""Text with none of these has no leftovers."""
# What stands for an escaped character, code, a picture, a wiki link or a secret.
_OPAQUE = "\ufffc"
_LETTER = r"[^\W\d_]"
_FILE = r"\.(?:md|html?|png|jpe?g|svg|webp|gif|pdf)\b"
_ADDRESS = rf"(?:https?://|\.{{0,2}}/(?={_LETTER})|#(?={_LETTER})|(?=[^()\n]{{1,300}}?{_FILE}))[^()\n]{{0,500}}+"
_SETTING = r"""\s++[\w:-]++=(?:["“”][^"“”<>\n]*+["“”]|'[^'<>\n]*+'|[^\s<>]++)"""
_QUOTED = r"""(?:["“”][^"“”<>\n]{0,500}+["“”]|['‘’][^'‘’<>\n]{0,500}+['‘’])"""
_STYLED = r"(?:a|div|font|h[1-6]|img|p|span|table|t[dhr])"
# Each group is marks to drop. All else that a pattern matches is words to keep.
_LEFTOVERS = (
    # Emphasis. After a word or a number, stars with no partner mark a footnote, a product or a monster's powers.
    rf"(?<![\w*)])(\*{{1,3}})(?=[“\"(\[]?{_LETTER})[^*\n]{{1,500}}+(?<!\s)(\*{{1,3}})(?![\w*])",
    r"(?<![\w*)])(\*\*\*?)(?=\w)[^*\n]{1,500}+(\*\*\*?)(?![\d*])",
    rf"(?<![^\s(\[“])(\*\*\*?|~~|==)(?={_LETTER}{{2}})",
    r"(?<!\w)(__?)(?=[^\W_])[^_\n]{1,500}+(?<!\s)(\1)(?!\w)",
    r"(?<![\w=~])(~~|==)(?=[\w“\"(])[^=~\n]{1,500}+(?<!\s)(\1)(?![=~])",
    rf"(?<={_LETTER}{{2}})(~~|==)(?![^\s.,;:)])(?! ?[0-9])",
    r"(?<=[\w.:!?])(\*{1,3}_|(?<!_)_\*{1,3})(?!\S)",
    rf"(?<={_LETTER})(_)[.,:;!?](_)(?!_)",
    # Wiki links, whose label is their words.
    r"(!?\[\[(?:[^\[\]|\n]{1,200}+\|(?=[^\W\d]))?)(?=\[?\w)(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\](?!,)){1,500}+(\]\])",
    rf"(!?\[\[)(?={_LETTER}[^\[\]]{{0,1000}}+\Z)|\A[^\[]*?[\w{_OPAQUE}](\]\])",
    # Links and pictures.
    rf"(!?\[)[^\[\]\n]{{0,500}}+(\]\({_ADDRESS}\))",
    rf"(\]\({_ADDRESS}\))",
    r"(!\[\]\((?:data:\S*+)?)(?!\S)",
    r"(\[!)[A-Za-z][\w-]{0,40}+(\][-+]?)",
    # The tags of templates, and either end of one that runs over several paragraphs.
    r"(\{\{[-<%#/!>]*+ *+)(?:[^{}]|\{[^{}]{0,200}+\}){0,1000}?( ?[-%>/]*\}\})",
    r"(?<!\S)(\{\{+ ?)(?![^{}]{0,1000}+[{}])|\A[^{}]*?(?<!\S)(\}\}+)",
    r"([{<]%[-=*_+]? *+)(?:(?![{<]%).){0,1000}?( ?[-_]?%[}>])",
    # Settings, which a quotation mark tells from prose, and classes and ids.
    r"""(\{ ?)(?=[^{}\n]{0,300}?")"?\w++"?: [^{}\n]{1,300}?( ?\})""",
    r"(\{:[ .#][^{}\n]{0,200}+\}|\{ ?(?:[.#][A-Za-z][\w-]*+ ?)++\})",
    # The fences of boxes, a heading's hashes, and the second colon of a field.
    r"(?<!\S)(:{3,}+ ?)|(?<=[\w.])(:{3,}+)(?!\S)",
    r"(?m)^(#{2,6} )(?=\w)|(?<![#(])(#{3,6} )(?=\w)|(?<=[.!?])(## )|(?<=[^\W\d])(#{2,6})$",
    rf"(?<={_LETTER}):(:)(?!\S)|( ::)(?=\n|\Z)|(?<={_LETTER})( :):(?= \S)",
    # A chat assistant's mark for a source, once an editor has dropped the characters round it.
    r"( ?(?:file)?cite(?:turn[0-9]++[a-z]++[0-9]++)++)",
    # One end of a comment.
    r"(?<![\d%])(?<!\bd)(%%)(?!%)",
    # LaTeX's commands, which a path on Windows never looks like.
    r"(?<![\w:\\])(\\[A-Za-z]{2,}+\*?(?:\[[^\[\]\n]{0,80}+\])?\{)[^{}]{0,1000}+(\})(?!\{)",
    r"(?<![^\s(])(\\)(?=[A-Za-z]{2,}+(?![\\{\w]))",
    # A line break that has no line after it, and code with nothing in it.
    rf"(?<![\w\\:/]){_LETTER}{{2,}}+[.,:;!?]?(\\)(?!\S)|\A(``++|\\)\Z",
    # The id of a block, where nothing can link to it.
    r"((?:\A| )\^[a-z0-9][a-z0-9-]{3,60}+)\Z",
    # A backtick or a rule that follows the last sentence.
    r"(?<=[.!?\"”])(`|-{3,}+)\Z",
    # A backtick with no partner that starts or ends a word, unless it opens a quotation as in `this'.
    rf"\A[^`]*?(?:(?<!\S)(`)(?={_LETTER}(?![^'’]{{0,100}}+['’](?!\w)))|(?<={_LETTER}{{2}})(`)(?!\S))[^`]*+\Z",
    # The bars of a line that has nothing after any of them.
    r"(?m)^[^|\n]++(?<=\w )(\|[| ]*+)$|\A(\|)\Z",
    # Tags. One such as <name> may be a place to fill in, unless it is closed.
    rf"(</(?:[A-Za-z][\w:.-]*+)?>|</[a-z]++(?!\S)(?! +>)|<[A-Za-z][\w:.-]*+(?:(?:{_SETTING})++\s*/?| ?/)>)",
    r"(<([A-Za-z][\w:.-]*+)>)(?=.{0,1000}?</\2>)",
    # A tag with a slip in its settings or with no last bracket, and settings that have strayed out of their tag.
    rf"(<{_STYLED}\s++[\w-]++ ?=[^<>\n]{{0,500}}+>)",
    rf"((?:<{_STYLED}\s++|(?<![\w-])(?=style=))(?:[\w-]++={_QUOTED}[;\s]*+)++(?:/?>)?)",
    # A rule that underlines nothing.
    r"(?m)^(={3,}+|~~)$",
    # A table's rule.
    r"(?<![^\s])(\|? ?:?-{3,}+:? ?(?:\| ?:?-++:? ?)++\|?|\| ?:?-{3,}+:? ?\|)(?!\S)",
)
_RULE_BETWEEN_BREAKS = re.compile(r"(?m)(?<=\n) *+\|(?=[|: ]*+--)[-|: ]++$")
_ROW = re.compile(r"(?m)^(?: *+\|.*|.*\| *+)$")
_CELL = re.compile(r"[^|\s]++(?:[^\S\n]++[^|\s]++)*+")
_ENTITY = r"&(?:[A-Za-z]{2,8}|#[0-9]{2,6}|#x[0-9A-Fa-f]{2,5});"
_LONGEST_EXAMPLE = 40


def without_leftovers(tokens: "Sequence[Token]") -> "tuple[Sequence[Token], str]":
    """The tokens as they are to print, and the first piece of markup that lost its marks, if any did."""
    texts = list(map(_as_searched, tokens))
    whole = "".join(texts)
    changes, example = _changes(whole)
    tidied, start = list(tokens), 0
    for index, token in enumerate(tokens):
        if changes and token.type == "text":
            content = "".join(changes.get(at, each) for at, each in enumerate(token.content, start))
            tidied[index] = token.copy(content=content, meta={})
        elif token.type == "hardbreak" and changes.get(start) == "":
            tidied[index] = token.copy(type="text", content="")
        start += len(texts[index])
    return tidied, example.replace(_OPAQUE, "…")


def text_without_leftovers(text: str) -> str:
    """The same for plain text, such as a title in front matter."""
    changes, _ = _changes(text)
    return "".join(changes.get(at, each) for at, each in enumerate(text))


def leftover_warning(example: str, where: Location) -> Problem:
    """They all have one mend, so that they are shown as one."""
    mend = "Any words in it still print. To print the marks too, put them between backticks."
    return Problem(f'the marks in "{example}" are not understood, and are left out', where, mend, "warning", "unread")


def _as_searched(token: "Token") -> str:
    """A token's share of the text that is searched. The two ends of emphasis or of a link have none."""
    if token.type == "text":
        escaped = set(token.meta.get("escaped", ()))
        if not escaped:
            return token.content
        return "".join(_OPAQUE if at in escaped else each for at, each in enumerate(token.content))
    if token.type.endswith("break"):
        return "\n" if token.type == "hardbreak" else " "
    return "" if token.nesting or token.type.startswith("tag_") else _OPAQUE


def _changes(text: str) -> tuple[dict[int, str], str]:
    """What to print in place of the character at each of these places, and the first markup that is changed."""
    if not MAY_HAVE_LEFTOVERS.search(text):
        return {}, ""
    changes: dict[int, str] = {}
    examples = []
    for found in (found for pattern in _LEFTOVERS for found in re.finditer(pattern, text)):
        examples.append(found)
        for start, end in found.regs[1:]:
            changes |= dict.fromkeys(range(start, end), "")
    for found in re.finditer(_ENTITY, text):
        if not (sign := unescape(found[0])).endswith(";") and found.start() not in changes:
            examples.append(found)
            changes |= dict.fromkeys(range(*found.span()), "") | {found.start(): sign}
    if rule := _RULE_BETWEEN_BREAKS.search(text):
        examples.append(rule)
        changes |= _without_bars(text)
    _keep_words_apart(text, changes)
    first = min(examples, key=lambda found: found.start(), default=None)
    return changes, " ".join(first[0].split())[:_LONGEST_EXAMPLE] if first else ""


def _without_bars(text: str) -> dict[int, str]:
    """A table among the lines of a paragraph or a cell keeps a line for each row, with a dot between its cells."""
    changes: dict[int, str] = {}
    for row in _ROW.finditer(text):
        cells = list(_CELL.finditer(text, *row.span()))
        if not any(re.search(r"[^-:\s]", cell[0]) for cell in cells):
            changes |= dict.fromkeys(range(row.start(), row.end() + 1), "")
            continue
        changes |= dict.fromkeys(range(*row.span()), "")
        for cell in cells:
            for at in range(*cell.span()):
                del changes[at]
        changes |= {cell.end(): " " if cell[0].endswith(":") else " · " for cell in cells[:-1]}
    return changes


def _keep_words_apart(text: str, changes: dict[int, str]) -> None:
    """Marks between two numbers leave a space, so that `2{{5}}` does not become 25. So do tags between words."""
    kept = [at for at in range(len(text)) if changes.get(at) != ""] if changes else []
    for before, after in pairwise(kept):
        would_join = after > before + 1 and text[before].isalnum() and text[after].isalnum()
        if would_join and re.search(r"[0-9]\W|\W[0-9]|[< ]", text[before : after + 1]):
            changes[before + 1] = " "
