"""The ways in which YAML misreads ordinary text, each with its mend."""

import re

import yaml

from dicepress.problems import Location, Problem

_ENTRY = re.compile(r"""\s*(?:- +)*(?:(?:"[^"]*"|'[^']*'|[^\s{\["'*][^:]*): +)?""")
_OPENINGS = {
    "{{": "text that starts with {{",
    "*": "text that starts with *",
    "[": "text that starts with [",
    "&": "text that starts with &",
    "!": "text that starts with !",
    ">": "text that starts with >",
    "|": "text that starts with |",
    "@": "text that starts with @",
    "`": "text that starts with `",
    "%": "text that starts with %",
    '"': "text that starts with a quotation mark",
    "'": "text that starts with a quotation mark",
    "- ": "text that starts with a dash",
}


def in_quotes(text: str) -> str:
    return f'"{text}"' if not re.search(r'["\\]', text) else "'" + text.replace("'", "''") + "'"


def needs_quotes(what: str, where: Location) -> Problem:
    """Shows the line again with its value in quotes, where the value is the rest of the line."""
    entry = _ENTRY.match(where.source)
    start = entry.end() if entry else 0
    value = where.source[start:].rstrip()
    within_brackets = where.column > start + 2 and re.match(r"\{[^{]|\[.*\]$", value)
    mend = (
        "Put that text in quotes." if within_brackets else f"Write: {where.source[:start].lstrip()}{in_quotes(value)}"
    )
    return Problem(f"{what} needs quotes", where, mend, kind="yaml")


def explain(error: yaml.YAMLError, file: str, lines: list[str]) -> Problem:
    """A parser's complaint as its likely cause."""
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        found = (
            (n, m.start())
            for n, line in enumerate(lines)
            if (m := re.search(r"[\0-\b\v-\x1f\x7f-\x9f\ufffe\uffff]", line))
        )
        line, column = next(found, (0, 0))
        where = Location(file, line + 1, column + 1, 1, lines[line])
        return Problem(
            "this file has a control character", where, "Delete it, or save the file as plain text.", kind="yaml"
        )
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark and mark.line < len(lines)]
    places = [Location(file, mark.line + 1, mark.column + 1, 1, lines[mark.line]) for mark in marks] or [Location(file)]
    unfinished = "simple key" in (error.context or "") or "quoted scalar" in (error.context or "")
    for where in places[-1:] if unfinished else places[: 1 + ("flow" in (error.context or ""))]:
        if problem := _cause(where, error.problem or ""):
            return problem
    if "flow" in (error.context or ""):
        mend = "Close the bracket, and put quotes round any text inside it that has one of , : { } [ ] ? #"
        return Problem("cannot read what is in these brackets", places[-1], mend, kind="yaml")
    mend = "Write each line as key: value, and line up the keys that belong together."
    return Problem(f"cannot read this as YAML: {error.problem}", places[-1 if unfinished else 0], mend, kind="yaml")


def _cause(where: Location, complaint: str) -> Problem | None:
    line = where.source
    entry = _ENTRY.match(line)
    value = line[entry.end() if entry else 0 :].rstrip()
    if re.match(r" *\t", line):
        return Problem("this line is indented with a tab", where, "Indent with spaces, two a level.", kind="yaml")
    if line.startswith("```"):
        return Problem("this line is a Markdown fence, not YAML", where, "Delete each ``` line.", kind="yaml")
    if match := re.match(r"\s*([^\s:\"'{\[][^:]*):(?=[^\s/])(?!.*: )", line):
        mend = f"Write: {match[1]}: {line[match.end() :]}"
        return Problem("a colon needs a space after it", where._replace(column=match.end()), mend, kind="yaml")
    if not re.fullmatch(r""""[^"]*"|'[^']*'|[|>][-+]?|\[[^\]]*\]?""", value):
        for opening, what in _OPENINGS.items():
            if value.startswith(opening):
                return needs_quotes(what, where._replace(column=line.index(value) + 1))
    if "mapping values" in complaint and re.search(r":( |$)", value):
        return needs_quotes("text with a colon in it", where)
    return None
