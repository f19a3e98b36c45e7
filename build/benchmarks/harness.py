"""Timing for the benchmarks: two things take turns, and the fastest run of each counts."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
DICEPRESS = str(Path(sys.executable).with_name("dicepress"))
WEASYPRINT = str(Path(sys.executable).with_name("weasyprint"))


class Result(NamedTuple):
    """`figure` must be at least `least` and at most `most`, where given."""

    work: str
    figure: float
    unit: str
    detail: str = ""
    least: float | None = None
    most: float | None = None

    @property
    def met(self):
        return (self.least is None or self.figure >= self.least) and (self.most is None or self.figure <= self.most)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works, rounds=3):
    """The fastest time of each, run in turns so that a busy machine slows all alike."""
    return [min(times) for times in zip(*([seconds(work) for work in works] for _ in range(rounds)), strict=True)]


def faster(work, ours, theirs, peer, least=None):
    return Result(work, theirs / ours, f"x as fast as {peer}", f"{ours:.3g} s against {theirs:.3g} s", least=least)


def slower(work, ours, theirs, peer, most=None):
    return Result(work, ours / theirs, f"x the time of {peer}", f"{ours:.3g} s against {theirs:.3g} s", most=most)


def command(*arguments, codes=(0,)):
    """Run a program to its end, and give the peak memory of its largest process in MB."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [str(argument) for argument in arguments], stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in codes:
            log.seek(0)
            raise SystemExit(f"{arguments} failed:\n{log.read().decode()[-2000:]}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def chromium(html, scratch):
    """A cold headless print of an HTML file."""
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --no-pdf-header-footer"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        raise SystemExit("This benchmark needs chromium on the PATH.")
    profile = f"--user-data-dir={tempfile.mkdtemp(dir=scratch)}"
    command(browser, *flags.split(), profile, f"--print-to-pdf={scratch / 'chromium.pdf'}", Path(html).as_uri())
