"""Bar and line charts."""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from dicepress.press.views import NOTHING, Drawing, Room


@dataclass(frozen=True)
class Point:
    """A value and the text that prints it."""

    value: float
    text: str


@dataclass(frozen=True)
class Series:
    """A point for each of the chart's labels."""

    name: Markup
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Chart:
    """`axis` says what the labels are, and `legend` what the series are. With `percent`, 0.5 is 50% on the scale."""

    style: Literal["bars", "lines"]
    labels: tuple[Markup, ...]
    series: tuple[Series, ...]
    axis: Markup = NOTHING
    legend: Markup = NOTHING
    percent: bool = False

    def draw(self, room: Room) -> list[Drawing]:
        from dicepress.press.figures.charts import bars, lines

        if not self.labels or not self.series:
            return []
        return lines.draw(self, room) if self.style == "lines" else bars.draw(self, room)
