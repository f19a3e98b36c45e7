"""An estimate of how far down its column the text has come.

WeasyPrint breaks the pages. This only tells how much of a long block to put before its first break.
"""

_PROSE_DOUBT = 0.05
_BREAK_DOUBT = 30.0


class Depth:
    """`used` may be wrong by `doubt`. `lead` is the height of headings that wait for what follows them."""

    def __init__(self, height: float) -> None:
        self.height = height
        self.used = self.doubt = self.lead = 0.0

    @property
    def room(self) -> float:
        """The height that is sure to be left."""
        return self.height - self.used - self.doubt

    def surely_moves(self, height: float) -> bool:
        """Whether something unsplit, with no heading to take along, is known to start the next column."""
        return not self.lead and self.doubt < _BREAK_DOUBT and height > self.room + 2 * self.doubt and self.used > 0

    def restart(self) -> None:
        """A new column, to which waiting headings move."""
        self.used, self.doubt = self.lead, 0

    def heading(self, height: float) -> None:
        self.used += height
        self.lead += height

    def text(self, height: float) -> None:
        """Lines that run on to the next column."""
        self.used += height
        self.doubt += height * _PROSE_DOUBT
        self.lead = 0
        while self.used > self.height:
            self.used -= self.height
            self.doubt += _BREAK_DOUBT

    def whole(self, height: float, gap: float) -> None:
        """Something that is never split, and the gap under it."""
        if height > self.room:
            moves = height > self.room + 2 * self.doubt
            self.restart()
            self.doubt = 0 if moves else self.height
        self.used += height + gap
        self.lead = 0
