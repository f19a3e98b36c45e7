"""Run every bench_*.py beside this file, or those named, and print a Markdown table."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

names = sys.argv[1:] or sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
missed = 0
print("| Work | Measured | Detail | Target |\n|---|---|---|---|")
for name in names:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DICEPRESS_CACHE"] = str(Path(scratch, "cache"))
        for result in importlib.import_module(f"bench_{name}").run(Path(scratch)):
            target = f"at least {result.least:g}" if result.least else f"at most {result.most:g}" if result.most else ""
            figure = f"{result.figure:.3g}{'' if result.unit.startswith('x') else ' '}{result.unit}"
            print(
                f"| {result.work} | {figure} | {result.detail} | {target}{'' if result.met else ', MISSED'} |",
                flush=True,
            )
            missed += not result.met
sys.exit(bool(missed))
