"""Turns other tools' marks within a line into plain Markdown. The marks themselves are listed in dialects/."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import PurePath
from typing import NamedTuple

from dicepress.markdown.audience import without_secrets
from dicepress.markdown.comments import COMMENT_MARK
from dicepress.markdown.emphasis import mended_emphasis
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.links import without_export_id
from dicepress.markdown.secrets import MARK

_FIELD = re.compile(r"(?m)(?:^[->* ]*|[(\[])(\w[\w -]{0,40}?)\**::\**[ \t]*((?:\[\[[^\]\n]*\]\]|[^\]\n])*)")
_NESTED_FIELD = re.compile(r"(?m)^([ \t]*+)(\w[\w -]{0,60}+):(?: ++(.*)|$)")
_DEFINITION = re.compile(r"(?m)^\$?\[([^\[\]\n]{1,80})\]:[ \t]*(?!<?data:)(.+)")
_ADDRESS = re.compile(r"(?m)^[ >]{0,8}\[([^\[\]\n]{1,80})\]:\s*<?([^\s>]+)")
_HOMEBREWERY = re.compile(r"(?m)^(?:\\(?:page|column)\b|\}\}[ \t]*$|```metadata|\{\{pageNumber)")
# A lone star after a word, or several that start a line or cell with no others and are escaped or followed by a space.
_FOOTNOTE_MARK = re.compile(
    r"(?m)^[^*\n]*[\w)]\\?(\*)(?:[^\w*\n][^*\n]*)?$|^[>| ]*(?:(\*\*+) (?![^*\n]*\w\*\*)|((?:\\\*){2,}))"
)
# Italics over several paragraphs, whose two stars look like a footnote and the mark of the next one.
_LONG_ITALICS = re.compile(
    r"(?m)^[> ]*+\*(?=[^\s*])(?:(?:[^*|#\n]|\*\*)*+\n){1,20}+(?:[^*|#\n]|\*\*)++(?<=[^\s\\])\*[ \t]*+$"
)
_STAR_AFTER_STOP = re.compile(r"(?m)^[^*\n]*[^\w\s*]\*[^*\n]*$")
_STAR_BEFORE_NOTE = re.compile(r"(?m)^[>|(_ ]*+\\?\*[^*\n]++$")
_STARS_IN_CELL = re.compile(r"\| *+(\*\*++) *+(?=\|)")
_STARS_AFTER_WORDS = re.compile(
    r"(?m)(?:\||^[> ]*+[^\s*|\\])[^*|\n]*+\*(?:\\?\*)++[^*|\n]*+(?:\||$)|^[> ]*+[^\s*\\][^*\n]*+(?<=\S)\*\*"
)
_QUOTATION = re.compile(r"(?:[ \t]*+>)++ ?")
_OPENER = re.compile(r"(?<![^\s(|>])(?:\*{1,3}|_{1,3})\Z")
_MOST_NESTED = 8
_FEWEST_HEADINGS = 3
_LONGEST_VALUE = 600


class InlineMark(NamedTuple):
    """Wherever one of the characters in `starts` begins the pattern, `rewrite` gives the Markdown to put there.

    It gives None if this is not its mark after all.
    """

    starts: str
    pattern: str
    rewrite: Callable[[re.Match[str], "Translator"], str | None]


def is_homebrewery(text: str) -> bool:
    return bool(_HOMEBREWERY.search(text))


def unchanged(found: re.Match[str], _: "Translator") -> str:
    return found[0]


def silent(found: re.Match[str], _: "Translator") -> str:
    """For a mark that has no words of the author's in it."""
    return ""


def wrapped(form: str) -> Callable[[re.Match[str], "Translator"], str]:
    """For a mark whose first group has its words, which go in place of the braces in this form."""
    return lambda found, translator: form.format(translator.translate(found[1]))


def left_out(what: str) -> Callable[[re.Match[str], "Translator"], str]:
    """For a mark that paper cannot show, and that the author is told of."""
    return lambda found, translator: translator.leave_out(what, found[0])


@cache
def _starts(marks: tuple[InlineMark, ...]) -> re.Pattern[str]:
    """A pattern for the characters that can start a mark."""
    return re.compile(f"[{re.escape(''.join(mark.starts for mark in marks))}]")


@cache
def _compiled(mark: InlineMark) -> re.Pattern[str]:
    """Most files need few of the patterns, which are slow to compile."""
    return re.compile(mark.pattern)


class Translator:
    """Translates the text of one file. `omissions` has the first example of each kind of thing that it left out."""

    def __init__(self, marks: Sequence[InlineMark], file: str, text: str, mends_emphasis: bool = False) -> None:
        self.mends_emphasis = mends_emphasis
        self.marks, self.file, self.text = tuple(marks), PurePath(file), text
        self.omissions: dict[str, str] = {}
        self._depth = 0
        self._start = _starts(self.marks)
        self._starting: dict[str, list[tuple[re.Pattern[str], InlineMark]]] = {}

    def translate(self, markdown: str) -> str:
        """The result has as many lines, and every mark of a secret or a comment that went in."""
        pieces, done, at = [], 0, 0
        self._depth += 1
        while self._depth <= _MOST_NESTED and (found := self._start.search(markdown, at)):
            at = found.end()
            for pattern, mark in self._marks_from(found[0]):
                typed = pattern.match(markdown, found.start())
                new = mark.rewrite(typed, self) if typed else None
                if typed and new is not None and (new == typed[0] or self._hides_alike(typed[0], new)):
                    before = markdown[done : typed.start()]
                    emptied = 0 if new else _emphasis_round(before, markdown, typed.end())
                    pieces += [before[: len(before) - emptied], _on_as_many_lines(new, typed)]
                    done = at = typed.end() + emptied
                    # A space more would move the margin of all that an item holds, or keep emphasis from opening.
                    opens = not emptied and _OPENER.search(before[-4:])
                    if not new and markdown.startswith(" ", done) and (opens or _starts_item(pieces)):
                        done = at = done + 1
                    break
        self._depth -= 1
        translated = "".join([*pieces, markdown[done:]])
        if self._depth or not self.mends_emphasis:
            return translated
        mended = mended_emphasis(translated, lambda mark: mark in self._footnote_marks)
        return mended if mended == translated or self._hides_alike(translated, mended) else translated

    def _hides_alike(self, old: str, new: str) -> bool:
        """Whether a rewriting neither loses nor makes the start of a secret, or either end of a comment."""
        if not self._has_html_comment:
            old, new = old.replace("->", ""), new.replace("->", "")
        has_as_many_secrets = len(MARK.findall(old)) == len(MARK.findall(new))
        return has_as_many_secrets and COMMENT_MARK.findall(old) == COMMENT_MARK.findall(new)

    @cached_property
    def _has_html_comment(self) -> bool:
        return "<!--" in self.text

    def _marks_from(self, character: str) -> list[tuple[re.Pattern[str], InlineMark]]:
        if character not in self._starting:
            self._starting[character] = [(_compiled(mark), mark) for mark in self.marks if character in mark.starts]
        return self._starting[character]

    @cached_property
    def closing_tags(self) -> set[str]:
        return set(re.findall(r"</[\w.-]+>", self.text))

    @cached_property
    def closed_names(self) -> set[str]:
        """The names of the template tags that the file closes, as `{{< /note >}}` and `{% endnote %}` do."""
        return set(re.findall(r"(?:\{\{[<%] ?/ ?|\{%-? ?end)([\w-]*+)", self.text))

    @cached_property
    def has_signs_in_brackets(self) -> bool:
        """Whether the file writes advantage and disadvantage as `[+]` and `[-]`, so that those are no tick boxes."""
        return bool(re.search(r"(?:\w |\| ?|[-*] )\[\+\]|(?:\w |\| ?)\[-\]", self.text))

    @cached_property
    def has_broken_link(self) -> bool:
        """Whether the middle of a link starts or ends a line, as it does in one that is round whole paragraphs."""
        return bool(re.search(r"(?m)^[> \t]*+\]\(|\]\($", self.text))

    @cached_property
    def has_ratings(self) -> bool:
        """Whether stars are counted in the file's cells, or after its words."""
        return bool(re.search(r"\| *+(?:\\?\*){1,3} *+\||(?:\\?\*){4} \w", self.text))

    @cached_property
    def has_headings_in_cells(self) -> bool:
        """Whether so many cells start as `# CREW` does that the hash is a heading's, and does not mean "number"."""
        return len(set(re.findall(r"\| ?# ([A-Z]{4,}+)", self.text))) >= _FEWEST_HEADINGS

    @cached_property
    def footnote_heads(self) -> set[str]:
        """The start of each footnote's definition, such as `[^1]:`."""
        return set(re.findall(r"\[\^[^\[\]\s]+\]:", self.text))

    def address(self, name: str) -> str:
        """Where the file's `[name]: address` leads, or nothing."""
        return self._addresses.get(" ".join(name.lower().split()), "")

    @property
    def has_addresses(self) -> bool:
        return bool(self._addresses)

    @cached_property
    def _addresses(self) -> dict[str, str]:
        return {" ".join(name.lower().split()): address for name, address in _ADDRESS.findall(self.text)}

    @cached_property
    def has_secrets(self) -> bool:
        return bool(MARK.search(self.text))

    @cached_property
    def _footnote_marks(self) -> set[str]:
        text = _LONG_ITALICS.sub("", self.text)
        marks = {"".join(marks).replace("\\", "") for marks in _FOOTNOTE_MARK.findall(text)}
        marks.update(_STARS_IN_CELL.findall(text))
        if not _STARS_AFTER_WORDS.search(text):
            marks &= {"*"}  # Nothing refers to such a footnote.
        # After a full stop, a star may also end italics that began in an earlier paragraph.
        after_stop = _STAR_AFTER_STOP.search(text)
        if not after_stop or not _STAR_BEFORE_NOTE.search(text, after_stop.end()):
            return marks
        has_more_notes = len(_STAR_BEFORE_NOTE.findall(text)) > len(_STAR_AFTER_STOP.findall(text))
        return marks if has_more_notes else marks | {"*"}

    def leave_out(self, what: str, typed: str) -> str:
        self.omissions.setdefault(what, typed.partition("\n")[0])
        return ""

    @property
    def name(self) -> str:
        return without_export_id(self.file.stem)

    @cached_property
    def is_homebrewery(self) -> bool:
        return is_homebrewery(self.text)

    def value(self, name: str) -> str | None:
        """What the file's front matter, a `name:: value` or a `[name]: value` says, as Markdown."""
        found = self._values.get(name.strip().lower().replace("-", " "))
        if found is None or len(found) > _LONGEST_VALUE:
            return None
        # Values that quote each other would multiply.
        return found if self._depth > 1 else self.translate(found)

    @cached_property
    def _values(self) -> dict[str, str]:
        """None comes from a secret, since it may be quoted outside one, unless the whole file is secret."""
        matter = front_matter(self.text)
        text = without_secrets(self.text.removeprefix(matter.text) if matter.secret else self.text)
        matter = matter if matter.secret else front_matter(text)
        pairs = [*_FIELD.findall(text), *_DEFINITION.findall(text), *_nested(matter.text), *matter.fields.items()]
        return {name.strip().lower().replace("-", " "): value.strip() for name, value in pairs}


def _nested(matter: str) -> Iterator[tuple[str, str]]:
    """The values that are indented under other names in front matter, by paths such as `stats.dex`."""
    above: list[tuple[str, str]] = []
    for indent, name, value in _NESTED_FIELD.findall(matter):
        above = [*(each for each in above[:_MOST_NESTED] if len(each[0]) < len(indent)), (indent, name)]
        if value and indent:
            yield ".".join(name for _, name in above), value.strip(" \"'")


def _starts_item(pieces: list[str]) -> bool:
    return len(pieces) < _MOST_NESTED and bool(re.fullmatch(r"[> \t]*+(?:[-*+]|[0-9]++[.)]) ++", "".join(pieces)))


def _emphasis_round(before: str, markdown: str, end: int) -> int:
    """The length of the marks on each side of something that is left out, if they hold nothing else."""
    opener = _OPENER.search(before[-4:])
    return len(opener[0]) if opener and re.match(rf"{re.escape(opener[0])}(?![\w*])", markdown[end : end + 4]) else 0


def quotation_marks(found: re.Match[str]) -> str:
    """The marks of any quotation or callout that start the first line of a match."""
    marks = _QUOTATION.match(found.string, found.string.rfind("\n", 0, found.start()) + 1)
    return marks[0] if marks else ""


def _on_as_many_lines(new: str, old: re.Match[str]) -> str:
    """A line that is emptied stays in its quotation, which would otherwise end there."""
    spare = old[0].count("\n") - new.count("\n")
    return new + f"\n{quotation_marks(old)}" * spare if spare > 0 else new.replace("\n", " ", -spare)
