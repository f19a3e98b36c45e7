"""A limit on the time that a book's own templates and CSS may take."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dicepress.problems import DicepressError, Problem


class _Overdue(BaseException):
    """Not an Exception, because WeasyPrint swallows those while it loads images and styles."""


@contextmanager
def within(seconds: float, problem: Problem) -> Iterator[None]:
    """Stop the work once it has used this much processor time, or has recursed without end."""
    worker, deadline, done = threading.get_ident(), time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > deadline:
                # Signals reach only the main thread, and Windows has no alarm.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(worker), ctypes.py_object(_Overdue))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        try:
            yield
        finally:
            done.set()
            watcher.join()
    except (_Overdue, RecursionError, MemoryError):
        raise DicepressError(problem) from None
