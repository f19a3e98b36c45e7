"""A process for each core, where processes can be forked."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from dicepress.problems import DicepressError, fault

T = TypeVar("T")
_MOST_WORKERS = 8


def cores() -> int:
    """One, where forking is unsafe: off Linux, or beside other threads."""
    from multiprocessing import current_process

    if sys.platform != "linux" or threading.active_count() > 1 or current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)


def _follow_parent() -> None:
    """A worker ends quietly on Ctrl-C, and when its parent does."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ending_workers() -> Iterator[None]:
    """However the block ends, the processes that it started end too."""
    from multiprocessing import active_children

    others = set(active_children())
    try:
        yield
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()


def _stopped() -> DicepressError:
    return fault(
        "the build was stopped part-way", None, "The machine may be out of memory. Try one sheet, with --only."
    )


@contextmanager
def working(work: Callable[..., T], jobs: Sequence[tuple[Any, ...]], workers: int) -> Iterator[Iterator[T]]:
    """The results in order. With workers, the jobs start at once and this process is free meanwhile."""
    if not workers:
        yield (work(*job) for job in jobs)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(workers, get_context("fork"), _follow_parent) as pool, _ending_workers():
        try:
            futures = [pool.submit(work, *job) for job in jobs]
            yield (future.result() for future in futures)
        except BrokenProcessPool:
            raise _stopped() from None


class Stages(NamedTuple, Generic[T]):
    next: Callable[[], T]
    is_ready: Callable[[], bool]


@contextmanager
def staged(stages: Iterator[T], apart: bool) -> Iterator[Stages[T]]:
    """What an iterator gives. If `apart`, it runs ahead in a process of its own."""
    if not apart:
        yield Stages(stages.__next__, lambda: True)
        return
    from multiprocessing import get_context

    receiving, sending = get_context("fork").Pipe(duplex=False)

    def send() -> None:
        _follow_parent()
        try:
            for stage in stages:
                sending.send(stage)
        except DicepressError as error:
            sending.send(error)

    def receive() -> T:
        try:
            stage: T = receiving.recv()
        except EOFError:
            raise _stopped() from None
        if isinstance(stage, DicepressError):
            raise stage
        return stage

    with receiving, _ending_workers():
        with sending:
            get_context("fork").Process(target=send).start()
        yield Stages(receive, receiving.poll)
