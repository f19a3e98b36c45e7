"""Costly answers, kept for as long as the definitions behind them stay the same."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from dicepress.files import digest

T = TypeVar("T")


class Answers:
    """Shared by a book under all its readings. `asked` has this run's answers, and `earlier` may hold another's."""

    def __init__(self) -> None:
        self.asked: dict[str, tuple[dict[str, str], Any]] = {}
        self.earlier: dict[str, tuple[dict[str, str], Any]] = {}
        self._listeners: list[set[str]] = []

    @contextmanager
    def listening(self) -> Iterator[set[str]]:
        """Gathers the names of the definitions that are read meanwhile, however indirectly."""
        self._listeners.append(set())
        try:
            yield self._listeners[-1]
        finally:
            self.note(self._listeners.pop())

    def note(self, names: Iterable[str]) -> None:
        if self._listeners:
            self._listeners[-1].update(names)

    def recall(self, question: object, stamp: Callable[[str], str], work: Callable[[], T]) -> T:
        """`stamp` gives the digest of a definition as it now stands."""
        name = digest(question)
        for kept in (self.asked.get(name), self.earlier.get(name)):
            if kept and all(stamp(used) == stamped for used, stamped in kept[0].items()):
                break
        else:
            with self.listening() as read:
                answer = work()
            kept = {used: stamp(used) for used in read}, answer
        self.asked[name] = kept
        self.note(kept[0])
        found: T = kept[1]
        return found

    def keep(self, store: Callable[[object], None]) -> None:
        """Store the answers if any is new, with some earlier ones: those inside a recalled one were not asked."""
        if any(self.earlier.get(name) is not kept for name, kept in self.asked.items()):
            unasked = [entry for entry in self.earlier.items() if entry[0] not in self.asked]
            store(self.asked | dict(unasked[: 2 * len(self.asked)]))
