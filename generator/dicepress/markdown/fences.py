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
_FENCE_OR_PAGE = re.compile(r"(?m)^(?:```+([^`\n]*)|\\page[ \t]*)$")


def fence_kind(fence: re.Match[str]) -> str:
    """The kind of box that a match of BOX_FENCE opens, or nothing if it only holds blocks together."""
    usual = "note" if fence["mdbook"] else "statblock" if fence["stats"] else ""
    return fence["admonition"] or fence["myst"] or fence["kind"] or fence["spoiler"] or usual


def fence_title(fence: re.Match[str]) -> str:
    quoted = re.search(r'(?:^ |title ?= ?)"([^"]*)"', fence["settings"] or "")
    return quoted[1] if quoted else fence["title"] or ""


def without_lone_fences(text: str) -> str:
    """Each of Homebrewery's pages stands alone, so a bare fence that is not closed on its page opens nothing."""
    if "\n\\page" not in text:
        return text
    pieces, copied = [], 0
    opener: re.Match[str] | None = None
    for line in _FENCE_OR_PAGE.finditer(text):
        if line[0].startswith("`"):
            opener = None if opener else line
        elif opener and not opener[1].strip() and text[opener.end() : line.start()].strip():
            pieces.append(text[copied : opener.start()])
            copied, opener = opener.end(), None
    return "".join([*pieces, text[copied:]])
