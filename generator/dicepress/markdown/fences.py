"""The fences that hold Markdown and not code, and those that hold nothing."""

import re

_MYST = "admonition|attention|caution|danger|epigraph|error|hint|important|margin|note|seealso|sidebar|tip|warning"
_GROUPS = r"\{=(?:latex|tex|html5?)\}|col|col-md|columns|tabs|multi-column"
BOX_FENCE = re.compile(
    r"(`{3,}|~{3,}) ?(?:"
    r"(?:ad-(?P<admonition>[\w-]+)|\{(?P<myst>" + _MYST + r")\})(?: +(?P<title>[^`]*))?"
    r"|(?P<mdbook>admonish)(?: +(?P<kind>[a-z-]+)\b(?!=))?(?P<settings>[ ,][^`]*)?"
    r"|(?P<spoiler>spoiler)(?:-markdown|-block)?|(?P<stats>[ps]f2e-stats)|" + _GROUPS + ")"
)
FENCE_MARK = re.compile(r"(?m) <!-- dicepress: (?:secret|open) -->$")
"""The only comments that may end the first line of a fence."""
LINED_UP = re.compile(r"\w(?: {3,}|\t+)\w|[─│═║]")
"""Text that is in columns or is a drawing, and so needs letters of one width."""
PROSE = re.compile(r"\b(?:[^\W\d_]{1,30}+[,.]? ){4}[^\W\d_]")
"""Five words in a row, which settings seldom have."""
_FENCE = re.compile(r"([ \t>]*+(?:[-*+] +|[0-9]+[.)] +)?)(`{3,}+(?!.*`)|~{3,}+)(.*)")
# The name of a language or a plug-in is in lower case, or is one word, or has settings after it.
_WORDS = re.compile(r"(?![a-z.])[^\s={}]++ [^={}]++")
_WHOLE_NOTE = re.compile(
    r"(?s)\A(\s*+)`{3,}+(?:markdown|md) *+(?=.*\n#{1,6} )(?!.*```(?:markdown|md))(\n.*\n)`{3,}+(\s*+)\Z"
)
_SHORTEST_DIVIDER = "~~~~"
# Each of these may cost a search to the end of the file.
_MOST_LONE = 200


def fence_kind(fence: re.Match[str]) -> str:
    """The kind of box that a match of BOX_FENCE opens, or nothing if it only holds blocks together."""
    usual = "note" if fence["mdbook"] else "statblock" if fence["stats"] else ""
    return fence["admonition"] or fence["myst"] or fence["kind"] or fence["spoiler"] or usual


def fence_title(fence: re.Match[str]) -> str:
    quoted = re.search(r'(?:^ |title ?= ?)"([^"]*)"', fence["settings"] or "")
    return quoted[1] if quoted else fence["title"] or ""


def without_lone_fences(text: str) -> str:
    """The text, line for line, without the fences that would turn its prose into code.

    Those are a bare one that is never closed, and tildes that only divide the text or decorate a title.
    So are two of which one shares its line with words, and two that hold a whole note as Markdown.
    Any other that is never closed is closed above its first prose.
    """
    if "```" not in text and "~~~" not in text:
        return text
    lines, number, searches = _WHOLE_NOTE.sub(r"\1\2\3", text).split("\n"), 0, 0
    while number < len(lines) and searches < _MOST_LONE:
        if fence := _FENCE.fullmatch(FENCE_MARK.sub("", lines[number])):
            margin, marks, words = fence[1], fence[2], fence[3].strip()
            _keep_in_quotation(lines, number, fence)
            divider = "***" if marks[0] == "~" and not margin else margin
            if marks[0] == "~" and words.endswith("~"):
                lines[number] = f"{margin}**{words.strip('~ ')}**" if words.strip("~ ") else divider
            elif _unfence_words(lines, number, fence):
                searches += 1
            elif (end := _end_of_code(lines, number, fence)) is None:
                lines[number], searches = divider, searches + 1
            elif end == len(lines) and not BOX_FENCE.fullmatch(marks + fence[3].rstrip()):
                number = next((at for at in range(number, end - 1) if _is_above_prose(lines, at)), end)
                if number < end:
                    lines[number] = marks
                searches += 1
            else:
                number = end
        number += 1
    return "\n".join(lines)


def _keep_in_quotation(lines: list[str], start: int, opener: re.Match[str]) -> None:
    """Obsidian lets the lines of a query in a callout lack their `>`. Markdown would take its end for another start."""
    if not opener[1].rstrip().endswith(">") or opener[2] != "```" or not opener[3].strip():
        return
    stop = next((at for at in range(start + 1, len(lines)) if not lines[at].strip() or opener[2] in lines[at]), start)
    closer = _FENCE.fullmatch(lines[stop])
    if closer and ">" in closer[1] and not closer[3].strip():
        inside = lines[start + 1 : stop]
        lines[start + 1 : stop] = [line if line.lstrip().startswith(">") else opener[1] + line for line in inside]


def _unfence_words(lines: list[str], start: int, opener: re.Match[str]) -> bool:
    """Take out this fence and the next if words follow or precede one of them, as a chat allows. Markdown does not."""
    marks, has_words = opener[2], bool(_WORDS.fullmatch(opener[3].strip()))
    if marks[0] == "~" or not (has_words or opener[3].strip() in ("", "text")):
        return False
    end = next((at for at in range(start + 1, len(lines)) if marks in lines[at]), start)
    closer = _FENCE.fullmatch(lines[end])
    is_bare = bool(closer and not closer[3].strip())
    is_after_words = not closer and lines[end].count("`") == len(marks) and lines[end].rstrip().endswith(marks)
    is_before_words = bool(closer and not has_words and closer[3].startswith("#"))
    if not (has_words or is_after_words or is_before_words):
        return False
    lines[start] = opener[1] + (opener[3].strip() if has_words else "")
    if is_bare or is_after_words or is_before_words:
        lines[end] = lines[end].replace(closer[2] if closer else marks, "")
    return True


def _is_above_prose(lines: list[str], number: int) -> bool:
    below = lines[number + 1]
    return not lines[number].strip() and (below.startswith("## ") or bool(PROSE.match(below)))


def _end_of_code(lines: list[str], start: int, opener: re.Match[str]) -> int | None:
    """The last line that a fence holds. A bare one must close on its page, and before another opens."""
    is_bare, has_text = not opener[3].strip(), False
    for number in range(start + 1, len(lines)):
        if ">" in opener[1] and ">" not in lines[number]:
            return number - 1
        fence = _FENCE.fullmatch(lines[number])
        is_alike = fence is not None and fence[2].startswith(opener[2])
        if fence and is_alike and not fence[3].strip():
            is_divider = is_bare and opener[2].startswith(_SHORTEST_DIVIDER)
            return None if is_divider and not any(map(LINED_UP.search, lines[start:number])) else number
        # Each of Homebrewery's pages stands alone.
        if is_bare and (is_alike or (has_text and lines[number].rstrip() == "\\page")):
            return None
        has_text = has_text or bool(lines[number].strip())
    return None if is_bare else len(lines)
