"""A chart's scales, which turn values into places on the page."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor, log10

from . import palette
from .shapes import Label, Point, Shape, Stroke

TEXT = 0.44
FAINT = "#dde6ee"
Span = tuple[float, float]


class Scale:
    """A range of values, with round ticks, laid between two places.

    The values run from `low` to `high`, and the chart sets their places, `start` and `end`.
    Calling the scale turns a value into its place.
    """

    def __init__(self, low: float, high: float, ticks: int = 6) -> None:
        if high - low <= 1e-9 * abs(high):  # a lone value needs some room on either side
            low, high = low - max(1, abs(low) / 100), high + max(1, abs(high) / 100)
        rough = (high - low) / ticks
        power = 10.0 ** floor(log10(rough))
        self.step = next(power * k for k in (1, 2, 5, 10) if power * k >= rough * (1 - 1e-9))
        self.low, self.high = low, high
        self.start, self.end = 0.0, 1.0

    @classmethod
    def around(cls, values: Iterable[float], ticks: int, grounded: bool = False) -> "Scale":
        """A scale with a little room beyond the values; but if `grounded`, none below 0."""
        values = list(values) or [0, 1]
        low, high = min(values), max(values)
        room = 0.04 * (high - low)
        return cls(0 if grounded and low >= 0 else low - room, high + room, ticks)

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)

    def holds(self, value: float) -> bool:
        """Whether a value is in range."""
        return self.low <= value <= self.high

    def nearest(self, value: float) -> float:
        """The place of a value, or of the end that it lies beyond."""
        return self(min(max(value, self.low), self.high))

    def ticks(self) -> dict[float, str]:
        """The round values in range, and how each is written."""
        first, last = ceil(self.low / self.step - 1e-9), floor(self.high / self.step + 1e-9)
        places = max(0, -floor(log10(self.step) + 1e-9))
        values = (tick * self.step for tick in range(first, last + 1))
        return {value: f"{value:,.{places}f}".replace("-", "−") for value in values}

    def along_the_foot(self, y: float, title: str) -> Iterator[Shape]:
        """The scale as a horizontal axis."""
        yield Stroke([(self.start, y), (self.end, y)], palette.INK, 0.03)
        for value, text in self.ticks().items():
            yield Stroke([(self(value), y), (self(value), y + 0.15)], palette.INK, 0.03)
            yield Label(self(value), y + 0.47, text, TEXT)
        yield Label((self.start + self.end) / 2, y + 1.08, title, TEXT)

    def up_the_side(self, x: float, title: str) -> Iterator[Shape]:
        """The scale as a vertical axis, with its title at the left edge of the page."""
        yield Stroke([(x, self.start), (x, self.end)], palette.INK, 0.03)
        for value, text in self.ticks().items():
            yield Stroke([(x - 0.15, self(value)), (x, self(value))], palette.INK, 0.03)
            yield Label(x - 0.27, self(value), text, TEXT, anchor="end")
        yield Label(0.4, (self.start + self.end) / 2, title, TEXT, upwards=True)


def visible_runs(points: Iterable[Point], x: Scale, y: Scale) -> list[list[Point]]:
    """The parts of a line that lie within both scales, as places on the page."""
    runs: list[list[Point]] = []
    joined = False
    for (x0, y0), (x1, y1) in pairwise(points):
        enters, leaves = 0.0, 1.0  # as fractions of the way along this segment
        for scale, start, end in ((x, x0, x1), (y, y0, y1)):
            if start != end:
                crossings = [(edge - start) / (end - start) for edge in (scale.low, scale.high)]
                enters, leaves = max(enters, min(crossings)), min(leaves, max(crossings))
            elif not scale.holds(start):
                leaves = -1
        if enters <= leaves:
            first, last = ((x(x0 + t * (x1 - x0)), y(y0 + t * (y1 - y0))) for t in (enters, leaves))
            if not joined:
                runs.append([first])
            runs[-1].append(last)
        joined = enters <= leaves == 1
    return runs
