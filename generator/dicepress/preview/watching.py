"""Tells a session when one of its book's files is saved."""

import os
import threading
from contextlib import suppress
from pathlib import Path

import watchfiles

from dicepress.interchange.formats import READERS
from dicepress.preview.session import Session

_MOST_FOLDERS = 500
_NOT_WATCHED = ("build", "node_modules", "__pycache__")
_ASSETS = {".css", ".html", ".j2", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".otf", ".woff", ".woff2"}
# An editor empties a file and then fills it, within about this many milliseconds.
_QUIET_MS = 8


def _folders(book: Path) -> list[Path]:
    """The nearest folders first, and not all of them: a one-file book may lie in a home folder."""
    found = [book if book.is_dir() else book.parent]
    for folder in found:
        with suppress(OSError), os.scandir(folder) as entries:
            inner = [entry for entry in entries if entry.name[0] != "." and entry.name not in _NOT_WATCHED]
            found += sorted(Path(entry.path) for entry in inner if entry.is_dir(follow_symlinks=False))
        if len(found) >= _MOST_FOLDERS:
            break
    return found[:_MOST_FOLDERS]


def _matters(session: Session, book: Path, file: Path) -> bool:
    if file == book or file in map(Path.resolve, session.prepared.texts):
        return True
    suffixes = _ASSETS | READERS.keys() if book.is_dir() else _ASSETS | {".md"}
    return file.name[0] not in ".~#" and file.suffix.lower() in suffixes


def watch(session: Session, started: threading.Event, stop: threading.Event) -> None:
    book = session.path.resolve()
    while not stop.is_set():
        folders, is_new = _folders(book), True
        try:
            for changes in watchfiles.watch(
                *folders,
                watch_filter=None,
                step=_QUIET_MS,
                rust_timeout=50,
                yield_on_timeout=True,
                stop_event=stop,
                recursive=False,
                ignore_permission_denied=True,
            ):
                files = [Path(name) for _, name in changes]
                saved = [file for file in files if _matters(session, book, file)]
                # A save may have come while the watch was being set up again.
                if saved or (is_new and started.is_set()):
                    session.saved(restyled=any(file.suffix.lower() not in READERS for file in saved))
                is_new = False
                started.set()
                if any(file in folders or file.is_dir() for file in files) and (
                    _folders(book) != folders or not book.exists()
                ):
                    break
        except OSError:
            started.set()
            stop.wait(0.5)
