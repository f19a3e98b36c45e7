"""Emphasis as people mistype it in notes: padded with spaces, glued to a word, doubled, or never closed."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from dicepress.markdown.inline import inline_tokens
from dicepress.markdown.tags import TAG

# No mark counts in an escape, code, a link's address, a tag, a comment, a bullet, a rule or a blank to fill in.
_SKIPPED = (
    r"\\.|(?P<ticks>`++)(?s:.{1,2000}?)(?<!`)(?P=ticks)(?!`)|`+|\[\[[^\[\]\n]+\]\]|\]\([^()\n]*\)|://[^\s*|]+"
    rf"|(?=<)(?i:{TAG.pattern})|<!--(?s:.{{0,5000}}?)-->|%%(?s:.{{0,5000}}?)%%"
    r"|^[> \t]*+(?:(?:[-+*]|[0-9]+[.)])[ \t]++)+|^[> \t]*+(?:[*_][ \t]*+){3,}$|_{4,}|~{3,}|\*{7,}"
)
_RUN = re.compile(rf"(?m){_SKIPPED}|(?P<run>\*+|_+|~~)")
_HAS_MARK = re.compile(r"[*_]|~~")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]*\]\]|[^|])+")
_SEVERAL_WORDS = re.compile(r"(?:\b[^\W\d]++ ){3}[^\W\d]{3,}+\Z")
_TAGS = {"*": "i", "_": "i", "**": "b", "__": "b", "~~": "s"}
_LONGEST_LABEL = 40
_MARGIN = re.compile(r"(?:\A|(\n))[> ]*+\Z")
_WORD_START = re.compile(r"[“\"«„(\[]{0,2}+[^\W\d_\u2e80-\U0003ffff]")
_AFTER_SENTENCE = re.compile(r"[^\W\d][.!?][\"'”’ ]*+\Z")
# The start of a title or a label. A name such as `_posts` or `_Sidebar.md` keeps its mark.
_NO_FILE_NAME = re.compile(r"(?:[A-Z][a-z]*+:?|[a-z]++:) \w")
_LETTERS = re.compile(r"[^\W\d_]{0,40}+")


@dataclass(eq=False)
class _Run:
    """Marks in a row, with the character on each side. `spare` counts those that have no partner yet.

    `word_end` is where the letters that follow it end.
    """

    typed: str
    start: int
    before: str
    after: str
    spare: int
    word_end: int = 0
    opens: list["_Pair"] = field(default_factory=list)
    closes: list["_Pair"] = field(default_factory=list)

    @property
    def leads(self) -> bool:
        """Whether it stands where only an opening mark would."""
        return not self.after.isspace() and (self.before.isspace() or (self.before in "([“" and self.after.isalnum()))

    @property
    def trails(self) -> bool:
        """Whether it stands where only a closing mark would."""
        return not self.before.isspace() and (self.after.isspace() or (self.before.isalnum() and self.after in ",.;:)"))

    @property
    def is_alone(self) -> bool:
        return self.before.isspace() and self.after.isspace()

    @property
    def is_in_word(self) -> bool:
        return (self.before.isalnum() or self.before in ")]") and (self.after.isalnum() or self.after in "([")


@dataclass(eq=False)
class _Pair:
    """One stretch of emphasis. Without a closer, it runs to the end of its line."""

    mark: str
    opener: _Run
    closer: _Run | None

    @property
    def is_glued(self) -> bool:
        """Whether a word touches it from outside, so that Markdown may not read its marks."""
        return self.closer is None or self.opener.before.isalnum() or self.closer.after.isalnum()

    @property
    def is_padded(self) -> bool:
        return self.opener.after.isspace() or (self.closer is not None and self.closer.before.isspace())


def mended_emphasis(markdown: str, is_footnote: Callable[[str], bool]) -> str:
    """The text of a block or cell, on as many lines, with emphasis that Markdown reads as its author meant.

    A lone star may mark a footnote or a product, and stays. `is_footnote` tells whether the file uses a mark so.
    """
    if not _HAS_MARK.search(markdown):
        return markdown
    if markdown.lstrip("> ").startswith("|") and "\n" not in markdown:
        return _CELL.sub(lambda cell: _mended(cell[0], is_footnote), markdown)
    return _mended(markdown, is_footnote)


def _mended(text: str, is_footnote: Callable[[str], bool]) -> str:
    runs = [_run_at(found) for found in _RUN.finditer(text) if found["run"]]
    runs = [run for run in runs if run.typed[0] != "_" or not (run.before.isalnum() and run.after.isalnum())]
    if all(run.is_alone for run in runs if run.typed == "__"):
        runs = [run for run in runs if run.typed != "__"]  # These are blanks to fill in.
    for character in "*_~":
        alike = [run for run in runs if run.typed[0] == character]
        _pair_in_order(alike)
        _pair_padded([run for run in alike if run.spare], len(text.rstrip()), is_footnote)
        _drop_unclosed_inner(alike)
    for run in runs:
        if run.spare:
            _settle(run, text, is_footnote)
    if all(map(_is_sound, runs)) or not any(_HAS_MARK.search(token.content) for token in inline_tokens(text)):
        return text
    return _written(text, runs)


def _is_sound(run: _Run) -> bool:
    """Whether Markdown reads the run as it has been read here."""
    pairs = [*run.opens, *run.closes]
    is_all_used = run.spare + sum(len(pair.mark) for pair in pairs) == len(run.typed)
    return is_all_used and not any(pair.is_glued or pair.is_padded for pair in pairs)


def _run_at(found: re.Match[str]) -> _Run:
    start, end = found.span()
    before, after = found.string[start - 1 : start], found.string[end : end + 1]
    if before in "> " and (margin := _MARGIN.search(found.string[max(start - 8, 0) : start])):
        before = margin[1] or " "
    letters = _LETTERS.match(found.string, end)
    return _Run(found[0], start, before or " ", after or " ", end - start, letters.end() if letters else end)


def _join(opener: _Run, closer: _Run | None, count: int) -> None:
    pair = _Pair(opener.typed[0] * count, opener, closer)
    opener.opens.insert(0, pair)
    opener.spare -= count
    if closer:
        closer.closes.append(pair)
        closer.spare -= count


def _pair_in_order(runs: list[_Run]) -> None:
    """Each run closes what is open, if it can. Two marks end the bold, unless they plainly start more inside it."""
    bolds: list[_Run] = []
    italic: _Run | None = None
    for run in runs:
        if bolds and run.spare >= 2 and not (run.leads and len(run.typed) == 2 and _closes_later(run, runs, 2)):
            _join(bolds.pop(), run, 2)
        is_product = run.is_in_word and (run.before.isdigit() or not run.after.isalpha())
        is_product = is_product and (run.after != "(" or _closes_later(run, runs, 1))
        ends_both = any(pair.opener is italic for pair in run.closes)
        if italic and run.spare % 2 and (ends_both or not (run.before.isspace() or run.leads or is_product)):
            _join(italic, run, 1)
            italic = None
        if not run.trails and run.spare >= 2:
            bolds.append(run)
        is_wide = run.before >= "\u2e80" or run.after >= "\u2e80"
        may_open = is_wide or not run.is_in_word or _follows_italic_letter(run, runs) or _stresses(run, runs)
        if run.spare % 2 and not run.trails and not run.after.isspace() and may_open:
            italic = run


def _follows_italic_letter(run: _Run, runs: list[_Run]) -> bool:
    """Whether the run is the third in `*x*d*n*`, where one plain letter stands between two stretches of italics."""
    previous = runs[max(bisect_right(runs, run.start, key=lambda each: each.start) - 2, 0)]
    is_one_letter_on = previous.start + len(previous.typed) + 1 == run.start and run.before.isalpha()
    return is_one_letter_on and bool(previous.closes)


def _stresses(run: _Run, runs: list[_Run]) -> bool:
    """Whether the run starts italics on the rest of a word, as in `Hel*lo*`."""
    ends = (later for later in _after(run, runs)[:1] if later.typed == "*" and later.trails and later.before.isalpha())
    return run.before.isalpha() and any(run.word_end == end.start for end in ends)


def _closes_later(run: _Run, runs: list[_Run], length: int) -> bool:
    """Whether a closer of this length comes next, as none does after the second run in `**Armour: **12`."""
    following = next((later for later in _after(run, runs) if len(later.typed) >= length), None)
    return following is not None and following.trails


def _after(run: _Run, runs: list[_Run]) -> list[_Run]:
    index = bisect_right(runs, run.start, key=lambda each: each.start)
    return runs[index : index + 8]


def _pair_padded(runs: list[_Run], end: int, is_footnote: Callable[[str], bool]) -> None:
    """`*Name: *text`, `take** two**`, `**Hit:* 5` with a mark too few, and a mark on a line of its own."""
    for opener, closer in pairwise(runs):
        # `HD 4** or 6**` counts a monster's powers.
        is_text = opener.before.isdigit() and closer.before.isdigit()
        is_spaced = (opener.after == " " or opener.is_alone) and not is_text and not is_footnote(opener.typed)
        is_round_a_stop = closer.start - opener.start == 3 and opener.after in ".:!?"
        if opener.spare == closer.spare == 2 and (is_spaced or is_round_a_stop):
            _join(opener, closer, 2)
        if (
            opener.leads
            and 0 < opener.spare == closer.spare < 3
            and closer.before == "\n"
            and closer.start + closer.spare == end
        ):
            _join(opener, closer, opener.spare)
        if not opener.spare or not opener.leads or closer.before == "\n":
            continue
        starts_words = opener.after.isalpha() or opener.after in '[“"«'
        is_label = closer.start - opener.start <= _LONGEST_LABEL and closer.typed == "*"
        if opener.spare == closer.spare == 1 and starts_words and closer.before == " ":
            if is_label or closer.is_alone:
                _join(opener, closer, 1)
        elif opener.spare != closer.spare and (closer.trails or closer.before >= "\u2e80"):
            _join(opener, closer, min(opener.spare, 2))
            opener.spare = closer.spare = 0


def _drop_unclosed_inner(runs: list[_Run]) -> None:
    """In `**Note: *this**`, Markdown would pair the lone star with one of the bold's, and print another."""
    for run, following in pairwise(runs):
        is_in_bold = any(pair.opener.start < run.start for pair in following.closes)
        if run.spare == len(run.typed) == 1 and run.leads and run.after.isalpha() and is_in_bold:
            run.spare = 0


def _settle(run: _Run, text: str, is_footnote: Callable[[str], bool]) -> None:
    """Marks with no partner start emphasis to the end of their line, are dropped, or stay as typed."""
    starts_line = not text[max(run.start - _LONGEST_LABEL, 0) : run.start].rpartition("\n")[2].strip("> ")
    if run.opens or run.closes:
        run.spare = run.spare if run.spare == 1 and run.trails and is_footnote("*") else 0
    elif run.typed[0] == "*" and run.spare > 3:
        run.spare = run.spare if run.is_alone else 0
    elif run.typed == "**" and run.is_alone and starts_line:
        run.spare = run.spare if is_footnote("**") else 0
    elif run.is_alone and run.typed in ("**", "***") and _AFTER_SENTENCE.search(text, max(run.start - 6, 0), run.start):
        run.spare = run.spare if is_footnote(run.typed) else 0
    elif run.leads and run.typed in ("**", "***") and run.after not in ",.;:)":
        _join(run, None, 2)
        run.spare = 0
    elif run.leads and run.typed in ("*", "_") and starts_line and (run.after.isupper() or run.after in '“”"«'):
        if " " in text[run.start : run.start + _LONGEST_LABEL] and not is_footnote(run.typed):
            _join(run, None, 1)
    elif run.typed == "_":
        run.spare = 0 if run.leads and _NO_FILE_NAME.match(text, run.start + 1) else 1
    elif run.typed == "*":
        ends_sentence = run.trails and run.before in '.!?"”…'
        earlier = " " if starts_line else text[max(run.start - 2, 0)]
        is_after_space = run.before.isspace() and not earlier.isdigit()  # `2 *level` is a product.
        starts_word = run.leads and is_after_space and bool(_WORD_START.match(text, run.start + 1))
        # A footnote starts a line or a sentence, and its mark in a list of names follows a comma.
        is_mid_sentence = starts_word and earlier.isalpha()
        is_slip = is_mid_sentence or ((ends_sentence or starts_word) and not is_footnote("*"))
        run.spare = 0 if is_slip else 1
    elif run.trails and run.typed in ("**", "***", "~~") and not is_footnote(run.typed):
        may_mark_footnote = run.before.isalnum() and not _ends_sentence(run, text)
        run.spare = run.spare if may_mark_footnote else 0


def _ends_sentence(run: _Run, text: str) -> bool:
    """Whether the run ends a clause of several words. After a word or two, as in a cell, it may mark a footnote."""
    is_last = re.match(r"[.,;:!?]|[ \t]*(?:\n|\Z)", text[run.start + len(run.typed) :][:_LONGEST_LABEL])
    return bool(is_last and _SEVERAL_WORDS.search(text[max(run.start - 2 * _LONGEST_LABEL, 0) : run.start]))


def _written(text: str, runs: list[_Run]) -> str:
    """The marks stay where Markdown will read them, with their padding moved outside. Any others become tags."""
    pieces, done, unclosed = [], 0, ""
    for run in [*runs, _Run("", len(text), " ", " ", 0)]:
        words = text[done : run.start]
        if unclosed and ("\n" in words or not run.typed):
            line = words.partition("\n")[0].rstrip()
            words, unclosed = line + unclosed + words[len(line) :], ""
        done = run.start + len(run.typed)
        marks = "".join(_mark(pair, "/") for pair in run.closes) + run.typed[: run.spare]
        marks += "".join(_mark(pair, "") for pair in run.opens)
        unclosed += "".join(f"</{_TAGS[pair.mark]}>" for pair in run.opens if not pair.closer)
        if run.closes and not run.opens and not words.rstrip("> \t").endswith("\n"):
            words, marks = words.rstrip(), marks + words[len(words.rstrip()) :]
        elif run.opens and not run.closes and run.after == " ":
            marks, done = " " + marks, done + 1
        elif run.opens and run.closes and run.before.isdigit() and run.after.isupper():
            marks = marks.replace("><", "> <", 1)  # `**1****Choose**` was a number and its row.
        pieces += [words, marks]
    return "".join(pieces)


def _mark(pair: _Pair, slash: str) -> str:
    closer = pair.closer
    is_plain = closer and pair.opener.typed == closer.typed == pair.mark and not pair.opener.before.isalnum()
    if (
        closer
        and is_plain
        and pair.opener.after != "\n"
        and (closer.before == " " or not (closer.after.isalnum() or closer.before.isspace()))
    ):
        return pair.mark
    return f"<{slash}{_TAGS[pair.mark]}>"
