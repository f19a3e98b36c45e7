"""Mutates table files and feeds them to the readers. Usage: python build/fuzz/tables.py [SECONDS] [SEED]

A file fails if reading it crashes or is slow, if printing it finds an error that checking did not, or if importing or
exporting it crashes or changes its rows. One file of each kind of failure is kept.
"""

import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from failures import fuzz

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from interchange import test_evidence, test_formats, test_layouts  # noqa: E402

import dicepress  # noqa: E402
from dicepress.blocks.sheets import Composer  # noqa: E402
from dicepress.interchange.detecting import is_foreign  # noqa: E402
from dicepress.interchange.exporting import export_book  # noqa: E402
from dicepress.interchange.formats.registry import WRITERS  # noqa: E402
from dicepress.interchange.loading import load_foreign  # noqa: E402

SLOW_SECONDS = 3
PIECES = [
    *"|-+*_`\\\n\t\"',;:#<>[]{}()%&@=!^~.0169dF²İ٣\0\u2028\ufeff–",
    *(
        "d6",
        "2d6",
        "d66",
        "d0",
        "0d6",
        "d%",
        "d6+",
        "4dF",
        "d20kh9",
        "d6!",
        "d9999",
        "20d500",
        "9" * 30,
        "00",
        "6-",
        "10+",
    ),
    *("{{", "}}", "**", "<br>", "<table>", "</table>", "<tr>", "<td rowspan=9 colspan=9>", "<![", "<!--", "```", "---"),
    *(
        "| | |",
        "\n\n",
        "\n# ",
        "\n1. ",
        "\n- ",
        "2-Jan",
        "](#x)",
        "![a](b.png)",
        "null",
        "[]",
        "{}",
        "1e999",
        "\\ud800",
    ),
    *("\n^omens\n", "`dice: [[#^omens]]`", "\n   - ", "\n: ", "\ufdd8", "出目", " table below"),
    *(
        "***",
        "~~",
        "\\-",
        "- On a ",
        " bis ",
        "Roll",
        "Level",
        "Chance",
        "17%",
        "::: x",
        "[^1]",
        "[[a|b]]",
        "&amp;",
        "range",
        "text",
    ),
]


def seeds():
    groups = (test_layouts.SOUND, test_layouts.DOUBTFUL, test_layouts.FAULTY, test_evidence.ROLLED)
    found = [(".md", entry[0]) for group in groups for entry in group.values()]
    found += [(".md", text) for text in (test_layouts.NOT_DICE | test_evidence.NOT_DICE).values()]
    found += [(Path(name).suffix, text) for name, text in test_formats.SAME.values() if isinstance(text, str)] * 3
    corpus = sorted((ROOT.parent / "shared" / "tables" / "corpus").glob("*/*"))
    return found + [(path.suffix, path.read_text()) for path in corpus if path.stat().st_size < 9000]


def mutated(dice, text, others):
    for _ in range(dice.choice((1, 1, 2, 4, 8))):
        start = dice.randrange(len(text) + 1)
        end = start + dice.choice((0, 0, 1, 1, 3, 20))
        lines = text.split("\n")
        other = dice.choice(others)[1]
        text = dice.choice(
            [
                *(text[:start] + dice.choice(PIECES) + text[end:] for _ in range(5)),
                text[:start] + dice.choice(PIECES) * dice.choice((2, 40, 3000)) + text[end:],
                text[:start] + text[end:],
                text[:start] + other[dice.randrange(len(other) + 1) :],
                "\n".join(dice.sample(lines, len(lines))),
                "\n".join([*lines[: (cut := dice.randrange(len(lines)))], dice.choice(lines), *lines[cut + 1 :]]),
            ]
        )[:60_000]
    return text


def exercise(dice, path):
    if not is_foreign(path):
        return
    start = time.process_time()
    report = dicepress.load(path).check()
    assert time.process_time() - start < SLOW_SECONDS, "slow"
    if not report.ok or not report.tables:
        return
    errors = [problem for problem in Composer(load_foreign(path)[0]).check_all() if problem.severity == "error"]
    assert all(problem.kind == "limit" for problem in errors), errors
    book = path.with_name("imported.yaml")
    shutil.rmtree(book.with_name(f"{book.stem}-notes"), ignore_errors=True)
    dicepress.import_tables([path], book)
    again = dicepress.load(book).check()
    # A book's own chapter is refused for an open box or deep nesting, which another tool's notes may have.
    errors = [problem for problem in again.problems if problem.severity == "error"]
    assert all(problem.kind == "limit" or "never closed" in problem.message for problem in errors), errors
    before, after = ([table.rows for table in each.tables if table.roll] for each in (report, again))
    # Once it is imported, a part of a table also has the rows of the other parts.
    has_parts = "    prints: " in book.read_text(encoding="utf-8")
    assert all(set(old) <= set(new) if has_parts else old == new for old, new in zip(before, after, strict=True))
    for to in WRITERS:
        with suppress(dicepress.DicepressError):
            export_book(load_foreign(path)[0], to, path.with_name(to))


def main(seconds="600", seed="0"):
    samples = seeds()

    def make_files(dice):
        suffix, text = dice.choice(samples)
        suffix = dice.choice((".md", ".txt", ".csv")) if dice.random() < 0.1 else suffix
        return {f"tables{suffix}": mutated(dice, text, samples)}

    return fuzz(make_files, exercise, seconds, seed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
