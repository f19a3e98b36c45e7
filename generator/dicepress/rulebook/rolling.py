"""Rolling an expression, and telling what happened on the way."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from dicepress.dice.api import Value, compile_text, exact_source, reported_at, spelled
from dicepress.dice.code import Record, tidy
from dicepress.dice.coercion import settled
from dicepress.dice.limits import MAX_WORK
from dicepress.dice.sources import Given, Rolling, Seeded, Thrown
from dicepress.problems import Text, fault
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.definitions.procedures import Changed, Entered
from dicepress.rulebook.definitions.tables import Landed, Table
from dicepress.rulebook.prose import Voice

MAX_TIMES = 100_000


class Rolled(NamedTuple):
    """One roll. For a table, `value` is the row's text with any rolls in it made. `story` has a line for each event."""

    value: Value
    dice: tuple[Thrown, ...]
    story: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        dice = [{"dice": thrown.dice, "faces": list(thrown.faces)} for thrown in self.dice]
        return {"value": spelled(self.value), "dice": dice, "story": list(self.story)}


def told(event: Any, book: Rulebook, source: Rolling | None = None) -> str:
    """An event in words. With a source, the rolls inside a row are made."""
    if isinstance(event, Thrown):
        return f"  {event.dice}: {', '.join(event.faces)}"
    if isinstance(event, Changed):
        return f"  {event.name.replace('_', ' ')}: {spelled(event.old)} → {spelled(event.new)}"
    voice = Voice(book, source)
    if isinstance(event, Entered):
        text = voice.say(event.step.model.text, voice.notation(book.definition(event.step.owner)))
        return f"{event.number}. {voice.plain(text)}"
    assert isinstance(event, Landed)
    return f"  {voice.plain(voice.title(event.row.owner))}, {spelled(event.total)}: {voice.plain(voice.row(event.row))}"


def roll_many(book: Rulebook, text: Text, times: int, seed: int | None, faces: Iterable[int] | None) -> list[Rolled]:
    if times > MAX_TIMES:
        raise fault(f"this is over the limit of {MAX_TIMES:,} rolls", None, "Ask for the odds instead.", "limit")
    source = Seeded(seed) if faces is None else Given(faces)
    rolled = list(islice(_rolls(book, text, source), times))
    if isinstance(source, Given):
        with reported_at(text):
            source.finish()
    return rolled


def _rolls(book: Rulebook, text: Text, source: Rolling) -> Iterator[Rolled]:
    """Rolls of the expression, for as long as they are wanted. A chain runs on from one to the next."""
    code = compile_text(text, book.scope)
    if code.type.kind == "list":
        raise fault("a list cannot be rolled", text.where, "Pass it to a rule.", "type")
    voice, plain = Voice(book, source), settled(code)
    source.exact = exact_source(code, book.memory)
    with reported_at(text):
        walk = code.spread({}, source).only().walk(source) if code.type.kind == "chain" else None
        while True:
            source.left = source.exact.left = MAX_WORK
            value = (next(walk) if walk else plain.spread({}, source)).only()
            if isinstance(value, Record):
                is_row = isinstance(book.definition(value.owner), Table)
                value = voice.plain(voice.row(value)) if is_row else value.name
            elif plain.type.kind == "number":
                value = tidy(value)
            events, source.events = source.events, []
            yield Rolled(value, tuple(e for e in events if isinstance(e, Thrown)), tuple(told(e, book) for e in events))
