"""Checking other people's tables: the whole corpus, and how time and memory grow with ten times as many."""

import json
import subprocess
import sys

from harness import DICEPRESS, ROOT, Result, command, race, slower

import dicepress

CORPUS = ROOT.parent / "shared" / "tables" / "corpus"
SIDES = (6, 12, 20, 8)
# A child's ru_maxrss starts at its parent's, so the peak is read from /proc.
CHECK = """
import dicepress, re, sys, time
dicepress.load(sys.argv[1]).check()
start = time.perf_counter()
assert not dicepress.load(sys.argv[2]).check().problems
print(time.perf_counter() - start, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024)
"""


def markdown(count):
    return "".join(
        f"## Omens {n}\n\nRoll at dusk.\n\n| d{sides} | Omen | Means |\n|---|---|---|\n"
        + "".join(f"| {face} | **Crow {n}.{face}** over the reeds | Rain by {face} |\n" for face in range(1, sides + 1))
        + "\n"
        for n in range(count)
        for sides in [SIDES[n % 4]]
    )


def foundry(count):
    return "".join(
        json.dumps({"name": f"Omens {n}", "formula": f"1d{sides}", "results": results}) + "\n"
        for n in range(count)
        for sides in [SIDES[n % 4]]
        for results in [[{"range": [face, face], "text": f"<p>Crow {n}.{face}</p>"} for face in range(1, sides + 1)]]
    )


def one_long_table(count):
    rows = "".join(f"{face},Crow {face} over the reeds\n" for face in range(1, 4 * count + 1))
    return f"d{4 * count},Omen\n{rows}"


def fresh_check(path):
    """Seconds and peak MB in a new process, so that neither size gains from what an earlier run remembered."""
    done = subprocess.run([sys.executable, "-c", CHECK, path.with_stem("1"), path], stdout=subprocess.PIPE, check=True)
    return tuple(map(float, done.stdout.split()))


def run(scratch):
    if CORPUS.is_dir():
        count = len(dicepress.load(CORPUS).check().tables)
        whole, api = race(lambda: command(DICEPRESS, "check", CORPUS, codes=(1,)), dicepress.load(CORPUS).check)
        yield Result("Check the corpus, from the command", whole, "s", f"{count} tables")
        yield Result("Check the corpus, through the API", api, "s", f"{count / api:.0f} tables a second")
    else:
        print("The corpus in ../shared is absent, so it is not timed.", file=sys.stderr)
    for what, make, suffix in (
        ("Markdown tables", markdown, "md"),
        ("Foundry tables", foundry, "db"),
        ("CSV rows", one_long_table, "csv"),
    ):
        _, small, large = paths = [scratch / f"{count}.{suffix}" for count in (1, 400, 4000)]
        for path in paths:
            path.write_text(make(int(path.stem)))
        runs = [(fresh_check(large), fresh_check(small)) for _ in range(3)]
        (longer, more), (shorter, less) = map(min, zip(*runs, strict=True))
        yield slower(f"Check ten times the {what}", longer, shorter, "a tenth", most=12)
        yield Result(
            f"Check ten times the {what}", more / less, "x the memory", f"{more:.0f} MB against {less:.0f} MB", most=12
        )
