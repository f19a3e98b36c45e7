"""Checking other people's tables: the whole corpus, and how time and memory grow with ten times as many."""

import json
import subprocess
import sys

from harness import DICEPRESS, ROOT, Result, command, race, slower

import dicepress

CORPUS = ROOT.parent / "shared" / "tables" / "corpus"
SIDES = (6, 12, 20, 8)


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
    """In a new process, so that neither size gains from what an earlier run remembered."""
    script = (
        f"import dicepress, time; dicepress.load({str(path.with_stem('1'))!r}).check(); start = time.perf_counter()"
    )
    script += f"; assert not dicepress.load({str(path)!r}).check().problems; print(time.perf_counter() - start)"
    return float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)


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
        one, small, large = paths = [scratch / f"{count}.{suffix}" for count in (1, 400, 4000)]
        for path in paths:
            path.write_text(make(int(path.stem)))
        times = map(min, zip(*([fresh_check(large), fresh_check(small)] for _ in range(3)), strict=True))
        yield slower(f"Check ten times the {what}", *times, "a tenth", most=12)
        base = command(DICEPRESS, "check", one)
        more, less = (command(DICEPRESS, "check", path) for path in (large, small))
        detail = f"{more:.0f} MB against {less:.0f} MB, of which {base:.0f} MB is the program"
        yield Result(f"Check ten times the {what}", more / less, "x the memory", detail, most=12)
