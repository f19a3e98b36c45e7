"""Digests of the files that a build reads, so that the cache knows when it is out of date."""

import os
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path

from dicepress.files import digest, yaml_files

_MAX_FILES = 2_000
_READ_WHOLE = 500_000
_NOT_A_BOOKS = {".git", ".venv", "node_modules", "__pycache__"}


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
        whole = status.st_size <= _READ_WHOLE and path.is_file()
        mark = sha256(path.read_bytes()).digest() if whole else (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return str(path), os.path.realpath(path), mark
    except (OSError, ValueError):
        return str(path), None


def stamp(paths: Iterable[Path]) -> str:
    return digest(list(map(_stamp, paths)))


def rule_files(book: Path) -> list[Path]:
    return yaml_files(book) if book.is_dir() else [book]


def other_files(folder: Path | None, known: Iterable[Path], skipped: Iterable[Path]) -> str:
    """Whatever else a book might print from its folder. A folder too large to look through never matches."""
    known_paths, skipped_paths = ({os.path.abspath(path) for path in paths} for paths in (known, skipped))

    def walk(top: Path) -> Iterator[Path]:
        for parent, folders, names in os.walk(os.path.abspath(top)):
            folders[:] = sorted(
                n for n in folders if n not in _NOT_A_BOOKS and os.path.join(parent, n) not in skipped_paths
            )
            yield from (Path(parent, name) for name in sorted(names) if os.path.join(parent, name) not in known_paths)

    found = list(islice(walk(folder), _MAX_FILES + 1)) if folder else []
    return stamp(found) if len(found) <= _MAX_FILES else os.urandom(16).hex()
