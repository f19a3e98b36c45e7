"""Feeds damaged input to a reader. Usage: python build/fuzz/books.py expressions|ranges|books [SECONDS] [SEED]

Input fails if it raises anything but a DicepressError, or is slow. One case of each kind of failure is printed.
"""

import random
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import dicepress
from dicepress.rulebook.ranges import read_range

ROOT = Path(__file__).resolve().parents[2]
FROZEN = ROOT / "tests/frozen/format-1"
SLOW_SECONDS = 5
MARKS = [
    *"-–+*/<>=!.,:;#&|%'\"()[]{}\\ \n\t0169dF_²٣İ\0\u2028½",
    "00",
    "9" * 30,
    "{{",
    "}}",
    " or ",
    " to ",
    "less",
    "**",
]
ATOMS = """0 1 2 -1 1/2 7 100 d6 2d6 0d6 d1 4dF d66 3d6! 2d6!!kh1 4d6dl9 d6ro1 true false p q now rolled tries
    target ties players poor won foul boots punt "x" [] [boots] hex("0610") camp() loot() tide() ford() journey()
    contest() gear() scout() damage() load[9] speeds[foot] gear[cap]"""
FUNCTIONS = """highest lowest nth median matches count repeat beats min max floor round clamp abs mod has chance average
    after long_run step distance turn hex camp scout tide gear ford"""
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", "==", "!=", ">=", "and", "or")),
    *("not {}", "-{}", "({})d6", "d({})", "[{}, {}]", "(if {} then {} else {})", "(let p = {} in {})"),
    *("(let p = {}, q = {} in {})", "camp[{}]", "speeds[{}].hexes", "gear[{}].add", "tide(now={})", "count({}, >= {})"),
    *(f"{{}}.{field}" for field in ("id", "text", "low", "range", "tries", "weight", "hexes")),
    *("gear(items={}, sky={})", "scout(wits={})"),
]
BOOK = dicepress.load(FROZEN)
TEXT = (FROZEN / "book.yaml").read_text().replace("chapters: [road.md]\n", "")
WORDS = sorted(set(re.findall(r"[\w.+-]+", TEXT + (ROOT / "docs/format.md").read_text().partition("## What")[2])))


def damaged(dice, text):
    start = dice.randrange(len(text) + 1)
    return (
        text[:start] + dice.choice(MARKS) * dice.choice((0, 1, 1, 1, 2, 900)) + text[start + dice.choice((0, 1, 4)) :]
    )


def expression(dice, depth=3):
    if not depth or dice.random() < 0.3:
        return dice.choice(ATOMS.split())
    form = dice.choice(FORMS)
    if dice.random() < 0.45:
        form = f"{dice.choice(FUNCTIONS.split())}({', '.join(['{}'] * dice.choice((1, 1, 2, 2, 3)))})"
    return form.format(*(expression(dice, depth - 1) for _ in range(3)))


def make_expression(dice):
    return damaged(dice, expression(dice)) if dice.random() < 0.2 else expression(dice)


def try_expression(text, scratch):
    with suppress(dicepress.DicepressError):
        BOOK.roll(text, seed=1).as_json()
    odds = BOOK.odds(text)
    odds.as_json()
    odds.verdict("50%")


def make_range(dice):
    return "".join(dice.choice([*MARKS, *"0123456789" * 3]) for _ in range(dice.randint(0, 7)))


def try_range(text, scratch):
    if found := read_range(text):
        assert read_range(str(found), False) == read_range(found.printed(), False) == found
        rows = f"    rows:\n      {text!r}: x\n"
        (path := scratch / "book.yaml").write_text(
            f"title: T\ntables:\n  t:\n    roll: d6\n{rows}  u:\n{rows}      4: y"
        )
        dicepress.load(path).check()


def make_book(dice):
    text = TEXT
    for _ in range(dice.choice((1, 1, 2, 3))):
        lines = text.split("\n")
        row = dice.randrange(len(lines))
        word = dice.choice(list(re.finditer(r"[\w.+-]+", text)))
        value = dice.choice(list(re.finditer(r"(?<=: )(\{.*\}|\[.*?\]|[^,}\n]+)", text)))
        text = dice.choice(
            [
                damaged(dice, text),
                "\n".join([*lines[:row], *dice.sample(lines, dice.randrange(2)), *lines[row + 1 :]]),
                text[: word.start()] + dice.choice(WORDS) + text[word.end() :],
                *(
                    text[: value.start()] + new + text[value.end() :]
                    for new in (
                        repr(expression(dice, 2)),
                        repr(f"{{{{ {expression(dice, 2)} }}}}"),
                        dice.choice(
                            ["", "[]", "{}", "[[a]]", "{a: b}", "[{a: b}]", "0", "-1", "nan", "9" * 5000, *WORDS[::9]]
                        ),
                    )
                ),
            ]
        )
    return text


def try_book(text, scratch):
    (path := scratch / "book.yaml").write_text(text)
    report = dicepress.load(path).check()
    report.as_json()
    assert report.ok or all(str(problem) for problem in report.problems)
    dicepress.load(path).play("journey", say=str, ask=lambda question: "", seed=1)


READERS = {
    "expressions": (make_expression, try_expression),
    "ranges": (make_range, try_range),
    "books": (make_book, try_book),
}


def main(reader, seconds="600", seed="0"):
    (make, attempt), dice = READERS[reader], random.Random(int(seed))
    kinds, count, end = set(), 0, time.monotonic() + int(seconds)
    with tempfile.TemporaryDirectory() as scratch:
        while time.monotonic() < end:
            text, start, count = make(dice), time.process_time(), count + 1
            try:
                with suppress(dicepress.DicepressError):
                    attempt(text, Path(scratch))
                assert time.process_time() - start < SLOW_SECONDS, "slow"
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                if (kind := (Path(frame.filename).name, frame.lineno)) not in kinds:
                    kinds.add(kind)
                    changed = [line[:200] for line in text.split("\n") if line not in TEXT.split("\n")]
                    print(f"{kind}: {error!r:.150}\n  {changed}", flush=True)
    print(f"{count} cases, {len(kinds)} kinds of failure")
    return bool(kinds)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
