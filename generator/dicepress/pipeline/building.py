"""A build: whatever the cache lacks is prepared and laid out, and a sound book's files are written."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from dicepress.files import digest
from dicepress.pipeline.finding import name_of
from dicepress.pipeline.orders import Built, BuiltFile, Order, Output, Prepared, Proof
from dicepress.pipeline.stamps import other_files, rule_files, stamp
from dicepress.pipeline.workers import cores, working
from dicepress.pipeline.writing import write_outputs
from dicepress.problems import DicepressError, Problem, UsageError, collecting, has_errors, suggest
from dicepress.shelf import Shelf

Progress = Callable[[str], None]


@dataclass
class _Job:
    """One book on its way. Its sheets are kept on the shelf under `keys`."""

    path: Path
    order: Order
    problems: list[Problem] = field(default_factory=list)
    prepared: Prepared | None = None
    keys: list[Any] = field(default_factory=list)
    outputs: list[list[Output] | None] = field(default_factory=list)

    def rules(self) -> tuple[object, ...]:
        return "book", str(self.path), self.order._replace(out=Path(), html=False), stamp(rule_files(self.path))

    def files(self, prepared: Prepared) -> tuple[str, str]:
        """Stamps of the texts that it read, and of the other files that it may print."""
        skipped = [self.order.out / name_of(self.path), *filter(None, [self.order.cache])]
        return stamp(prepared.texts), other_files(prepared.assets, [*rule_files(self.path), *prepared.texts], skipped)


def build(paths: Sequence[Path], order: Order, progress: Progress) -> Built:
    names = [name_of(path) for path in paths]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(
            Problem(f'two books are called "{twice[0]}"', None, "Build them to different folders, with --out.")
        )
    shelf, jobs = Shelf(order.cache, "sheets"), [_Job(path, order) for path in paths]
    stale = [(job, rules) for job in jobs if not _recall(job, rules := job.rules(), shelf)]
    stamps = _prepare([job for job, _ in stale], order, shelf, progress)
    _refuse_unknown_sheets(jobs, order)
    _lay_out(jobs, order, shelf, progress)
    files: list[BuiltFile] = []
    for (job, rules), stamped in zip(stale, stamps, strict=True):
        # A file that changed while it was being read must not be remembered by its new content.
        if job.prepared and not has_errors(job.problems) and (rules, stamped) == (job.rules(), job.files(job.prepared)):
            shelf.put(rules, (job.prepared._replace(proofs=(), problems=tuple(job.problems)), stamped, job.keys))
    for job in jobs:
        if not has_errors(job.problems):
            with collecting(job.problems):
                files += write_outputs(job.path, [output for sheet in job.outputs for output in sheet or ()], order)
    if stale:
        shelf.tidy()
    return Built(tuple(files), tuple(dict.fromkeys(problem for job in jobs for problem in job.problems)))


def _recall(job: _Job, rules: object, shelf: Shelf) -> bool:
    prepared, stamped, keys = shelf.get(rules) or (None, None, [])
    if not prepared or stamped != job.files(prepared) or None in (kept := list(map(shelf.get, keys))):
        return False
    job.prepared, job.problems, job.outputs = prepared, list(prepared.problems), [outputs for outputs, _ in kept]
    return True


def _prepared(path: Path, order: Order) -> tuple[Prepared, tuple[str, str]]:
    from dicepress.pipeline.preparing import prepare

    prepared = prepare(path, order)
    return prepared, _Job(path, order).files(prepared) if order.cache else ("", "")


def _prepare(jobs: list[_Job], order: Order, shelf: Shelf, progress: Progress) -> list[tuple[str, str]]:
    """WeasyPrint takes as long to load as a book does to check, so the two happen side by side."""
    if not jobs:
        return []
    progress("checking")
    workers = min(cores(), len(jobs)) if cores() > 1 and "weasyprint" not in sys.modules else 0
    stamps = []
    with working(_prepared, [(job.path, order) for job in jobs], workers) as results:
        if workers:
            from dicepress.press.render import warm_up

            with suppress(DicepressError):
                warm_up()
        for job, (prepared, stamped) in zip(jobs, results, strict=True):
            job.prepared, job.problems = prepared, list(prepared.problems)
            stamps.append(stamped)
            for proof in () if has_errors(job.problems) else prepared.proofs:
                job.keys.append(digest(proof, stamped[1]) if order.cache else "")
                # Warnings name their lines, which an edit may have moved.
                outputs, warned = shelf.get(job.keys[-1]) or (None, False)
                job.outputs.append(None if warned else outputs)
    return stamps


def _refuse_unknown_sheets(jobs: list[_Job], order: Order) -> None:
    known = {name.lower().replace("_", "-"): name for job in jobs if job.prepared for name in job.prepared.sheet_names}
    for name in order.only:
        if name.lower().replace("_", "-") not in known and not any(has_errors(job.problems) for job in jobs):
            raise UsageError(Problem(f'there is no sheet "{name}"', None, suggest(name, known.values()), kind="name"))


def _printed(proof: Proof, cache: Path | None, progress: Progress | None) -> tuple[list[Output], list[Problem]]:
    from dicepress.press.layouts import Tools, lay_out

    sheet, problems = proof.sheet, list[Problem]()
    with collecting(problems):
        printed = lay_out(sheet, Tools(cache, progress) if progress else Tools(cache))
        outputs = [
            Output(sheet.name, sheet.kind, proof.audience, p.suffix, p.pages, p.advice, p.pdf, p.html) for p in printed
        ]
        return outputs, [problem for each in printed for problem in each.problems]
    return [], problems


def _lay_out(jobs: list[_Job], order: Order, shelf: Shelf, progress: Progress) -> None:
    waiting = [
        (job, place, job.prepared.proofs[place])
        for job in jobs
        for place, outputs in enumerate(job.outputs)
        if job.prepared and outputs is None
    ]
    # The longest first, so that no core is left with one at the end.
    waiting.sort(key=lambda entry: entry[2].sheet.kind != "zine")
    workers = min(cores(), len(waiting)) if len(waiting) > 1 and cores() > 1 else 0
    titles = [f"{name_of(job.path)}/{proof.sheet.name}" for job, _, proof in waiting]
    tellers = [
        None if workers else partial(lambda title, news: progress(f"{title}: {news}"), title) for title in titles
    ]
    with working(
        _printed, [(entry[2], order.cache, tell) for entry, tell in zip(waiting, tellers, strict=True)], workers
    ) as results:
        for number, (job, place, _) in enumerate(waiting):
            progress(f"{titles[number]} (sheet {number + 1} of {len(waiting)})")
            outputs, problems = next(results)
            job.outputs[place] = outputs
            job.problems += problems
            if not has_errors(problems):
                shelf.put(job.keys[place], (outputs, bool(problems)))
