"""Mutates office files, web pages, reStructuredText and plain tables, and feeds them to the readers.

Usage: python build/fuzz/files.py [SECONDS] [docx|odt|xlsx|ods|html|rst|hex|rolls] [SEED]

A file fails if reading, importing, rolling or exporting it crashes or is slow. One of each kind of failure is kept.
"""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from failures import fuzz

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from interchange import office_files  # noqa: E402
from interchange.formats.test_open_document import CONTENTS, packed  # noqa: E402
from interchange.test_note_files import OPEN_DOCUMENT, RESTRUCTURED  # noqa: E402

import dicepress  # noqa: E402
from dicepress.interchange.documents import read_documents  # noqa: E402
from dicepress.interchange.exporting import export_book  # noqa: E402
from dicepress.interchange.formats.registry import WRITERS  # noqa: E402
from dicepress.interchange.loading import check_read, load_foreign  # noqa: E402
from dicepress.problems import Overworked  # noqa: E402

SLOW_SECONDS = 3
NOTES = ROOT / "tests" / "cases" / "notes"
PAGE = """<h1>Fen</h1><p>Go <b>slowly</b>, <a href="https://a.b/c">here</a>.<p hidden>A mimic<img src="a.png">
<blockquote><ol start="2"><li>Rope<ul><li>Tarred</ul><li value="4">Lamp</ol></blockquote><h2 class="secret">Sky</h2>
<table><caption>Sky</caption><tr><th>d2<th>Sky<tr><td>1<td rowspan="2">2d4 <i>crows</i><tr><td>2</table>
<pre>a\nb</pre>"""
SAMPLES = {
    "docx": (".docx", [office_files.marsh_docx()]),
    "xlsx": (".xlsx", [office_files.marsh_xlsx()]),
    "ods": (".ods", [office_files.marsh_ods()]),
    "html": (".html", [PAGE.encode()]),
    "odt": (".odt", [office_files.zipped({"content.xml": OPEN_DOCUMENT.encode()}), packed(*CONTENTS)]),
    "rst": (".rst", [RESTRUCTURED.encode()]),
    "hex": (".txt", [(NOTES / "hex-describe.txt").read_bytes()]),
    "rolls": (".md", [(NOTES / name).read_bytes() for name in ("Larder.md", "plain-dice.md")]),
}
VALUES = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "99999",
    "9" * 12,
    "1e999",
    "nan",
    "1.5",
    "A0",
    "XFD9",
    "A1:B9",
    "true",
    "s",
    "d",
    "../x",
]
WORDS = [
    *"[]|`*_\\#^{}()%$;,:\n-\ue000\ufdd8İ٣",
    *("2d4", "1d1", "d66", "20d999", "1d6 x 1,000", "roll twice", "Roll 1d4 times on ", "Roll on ", "this table"),
    *("[bird]", "[sight]", "[a|b]", "[[", "]]", "{{", "}}", "`dice: ", "[[Larder^meal]]", "[x]{.secret}", "::: secret"),
    *("&lt;table&gt;", "&amp;", "![a](b)", "[^1]", "1. ", "d6", "1-2", "0.0%", ";;;", "&#10;"),
]
TAGS = [
    "<table>",
    "</table>",
    "<td>",
    "<li>",
    "<ul>",
    "<b>",
    "<div hidden>",
    "<span hidden>",
    "<h2>",
    "<nav>",
    "<![",
    "<!--",
]


def mutated_text(dice, text, pieces):
    """Most changes are to a value, a word or a whole element, so that XML stays well formed."""
    pattern, choices = dice.choice(
        [
            (r'(?<==")[^"/]*(?=")', VALUES),
            (r"(?<=>)[^<>]+(?=<)|\b\w+\b(?![^<>]*>)", VALUES + pieces),
            (r"(?=[^<>]*(?:<|$))", pieces),
            (r"(?s)<([\w:]+)\b[^<>]*(?:/>|>.*?</\1>)", None),
        ]
    )
    if not (found := re.compile(pattern).search(text, dice.randrange(len(text) + 1))):
        return text
    new = dice.choice(choices) * dice.choice((1, 1, 1, 1, 2, 300)) if choices else found[0] * dice.choice((0, 2, 40))
    return (text[: found.start()] + new + text[found.end() :])[:200_000]


def mutated(dice, suffix, content):
    changes = range(dice.choice((1, 1, 2, 4, 8)))
    if not content.startswith(b"PK"):
        text = content.decode()
        for _ in changes:
            text = mutated_text(dice, text, WORDS + TAGS * 3 if suffix == ".html" else WORDS)
        return text.encode()
    if dice.random() < 0.1:
        start = dice.randrange(len(content))
        return content[:start] + dice.randbytes(2) + content[start + dice.choice((2, 2, 500)) :]
    parts = office_files.unzipped(content)
    names = [name for name in parts if name.endswith((".xml", ".rels")) and not re.search("theme|docProps", name)]
    for name in dice.choices(names, [len(parts[name]) for name in names], k=len(changes)):
        parts[name] = mutated_text(dice, parts[name].decode(), WORDS).encode()
    if dice.random() < 0.05:
        del parts[dice.choice(list(parts))]
    return office_files.zipped(parts)


def exercise(dice, path):
    start = time.process_time()
    report = check_read(path, read_documents(path))
    assert time.process_time() - start < SLOW_SECONDS, "slow"
    if not report.ok or not report.tables:
        return
    dicepress.import_tables([path], path.with_name("book.yaml"))
    book = dicepress.load(path.with_name("book.yaml"))
    for table in report.tables:
        # Rows that roll each other may run past the limit on a roll's length.
        if table.roll:
            with suppress(Overworked):
                book.rolls(f"{table.name}()", 8, seed=1)
    with suppress(dicepress.DicepressError):
        export_book(load_foreign(path)[0], dice.choice(list(WRITERS)), path.with_name("out"))


def main(seconds="600", only="", seed="0"):
    def make_files(dice):
        suffix, samples = SAMPLES[only or dice.choice(list(SAMPLES))]
        return {f"Larder{suffix}": mutated(dice, suffix, dice.choice(samples))}

    return fuzz(make_files, exercise, seconds, seed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
