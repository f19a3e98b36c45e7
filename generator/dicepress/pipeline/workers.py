"""A process for each core, where processes can be forked."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from dicepress.problems import fault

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
def working(work: Callable[..., T], jobs: Sequence[tuple[Any, ...]], workers: int) -> Iterator[Iterator[T]]:
    """The results in order. With workers, the jobs start at once and this process is free meanwhile."""
    if not workers:
        yield (work(*job) for job in jobs)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    with ProcessPoolExecutor(workers, get_context("fork"), _follow_parent) as pool:
        try:
            futures = [pool.submit(work, *job) for job in jobs]
            yield (future.result() for future in futures)
        except BrokenProcessPool:
            raise fault(
                "the build was stopped part-way", None, "The machine may be out of memory. Try one sheet, with --only."
            ) from None
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            raise
