"""What a chart can hold. Each mark knows how far it reaches, and the shapes that show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from math import floor, isfinite
from numbers import Real
from typing import Any, NamedTuple

from ..core.errors import BattleshipError, quoted
from ..core.rules import one_of
from . import palette
from .scales import TEXT, Scale, visible_runs
from .shapes import DASHED, Box, Label, Point, Shape, Stroke

Points = Mapping[Any, Any] | Iterable[tuple[Any, Any]]

_NAMES = ("blue", "red", "green", "pink", "amber", "sky", "black", "grey")
_COLOURS = dict(zip(_NAMES, palette.SERIES, strict=True))
_DASHES = ((), DASHED, (1, 1.4), (5, 1.5, 1, 1.5))
_LINE, _DOT = 0.07, 0.13


class Pen(NamedTuple):
    """How a chart draws one mark: its colour, and its turn among the marks of its kind."""

    colour: str
    turn: int = 0
    turns: int = 1

    def stroke(self, points: list[Point], line: float = _LINE) -> Stroke:
        """A line whose dashes tell it from the others without the help of colour."""
        return Stroke(points, self.colour, line, _DASHES[self.turn % len(_DASHES)])


class Mark:
    """Something on a chart. If it has a name, it is in the key.

    `xs` and `ys` are the values that the chart's scales must reach to show all of it.
    """

    grounded = False  # whether it stands on y = 0
    xs: list[float]
    ys: list[float]

    def __init__(self, name: str = "", colour: str | None = None) -> None:
        self.name = str(name)
        self.colour = None if colour is None else _COLOURS[one_of(_NAMES, colour, "a colour")]

    @property
    def kind(self) -> str:
        """Marks of one kind take turns: lines at their dashes, and bars at their places."""
        return type(self).__name__

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        """The mark on these scales."""
        raise NotImplementedError

    def sample(self, x: float, y: float, pen: Pen) -> Iterator[Shape]:
        """The mark as the key shows it, centred on a place."""
        yield pen.stroke([(x - 0.5, y), (x + 0.5, y)])


class Curve(Mark):
    """A line through points, given as {x: y} or as pairs. With `steps`, it is level at each."""

    def __init__(
        self, points: Points, name: str = "", *, steps: bool = False, colour: str | None = None
    ) -> None:
        super().__init__(name, colour)
        path = [(_number(x), _number(y)) for x, y in _pairs(points)]
        if steps:
            risers = [((x0 + x1) / 2, y) for (x0, y0), (x1, y1) in pairwise(path) for y in (y0, y1)]
            path = [*path[:1], *risers, *path[-1:]]
        self.xs, self.ys = [x for x, _ in path], [y for _, y in path]
        self._line = _LINE / 2 if steps else _LINE

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        for run in visible_runs(zip(self.xs, self.ys, strict=True), x, y):
            yield pen.stroke(run, self._line)


class Dots(Mark):
    """A "dot", "square", "ring" or "cross" at each point. An `Estimate` shows its 95% interval."""

    def __init__(
        self, points: Points, name: str = "", *, shape: str = "dot", colour: str | None = None
    ) -> None:
        super().__init__(name, colour)
        self._shape = one_of(("dot", "square", "ring", "cross"), shape, "a dot's shape")
        self._points = [(_number(x), *_reach(y)) for x, y in _pairs(points)]
        self.xs = [x for x, *_ in self._points]
        self.ys = [y for _, *ys in self._points for y in ys]

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        for across, middle, low, high in self._points:
            if low < high:
                for run in visible_runs([(across, low), (across, high)], x, y):
                    yield Stroke(run, pen.colour, 0.09 if self._shape == "cross" else 0.04)
            if x.holds(across) and y.holds(middle):
                yield from _dot(x(across), y(middle), self._shape, pen.colour, len(self.xs) > 30)

    def sample(self, x: float, y: float, pen: Pen) -> Iterator[Shape]:
        return _dot(x, y, self._shape, pen.colour)


class Bars(Mark):
    """A bar at each point. Several sets stand side by side, and every second one is hollow."""

    grounded = True

    def __init__(self, points: Points, name: str = "", *, colour: str | None = None) -> None:
        super().__init__(name, colour)
        self._bars = sorted((_number(x), _number(y)) for x, y in _pairs(points))
        places = sorted({x for x, _ in self._bars})
        self._room = 0.8 * min((b - a for a, b in pairwise(places)), default=1)
        self.xs = [x + side * self._room / 2 for x in places for side in (-1, 1)]
        self.ys = [0, *(y for _, y in self._bars)]

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        width = self._room / pen.turns
        for across, height in self._bars:
            left = across - self._room / 2 + pen.turn * width
            for bar in _bar(x, y, left + 0.03 * width, left + 0.97 * width, height):
                yield self._painted(bar, pen)

    def sample(self, x: float, y: float, pen: Pen) -> Iterator[Shape]:
        yield self._painted(Box(x - 0.45, y - 0.16, 0.9, 0.32), pen)

    def _painted(self, bar: Box, pen: Pen) -> Box:
        if pen.turn % 2:
            return bar._replace(fill=pen.colour + "33", stroke=pen.colour, line=0.05)
        return bar._replace(fill=pen.colour)


class Histogram(Mark):
    """How often each value occurs, given the values or a tally of them.

    Bins are `width` wide, and one of them begins at `start`. With `share`, heights are the share
    of the values to each unit of width. An `outline` lets what is behind it show.
    """

    grounded = True

    def __init__(
        self,
        values: Iterable[float] | Mapping[Any, int],
        name: str = "",
        *,
        width: float = 1,
        start: float = 0,
        share: bool = False,
        outline: bool = False,
        colour: str | None = None,
    ) -> None:
        super().__init__(name, colour)
        if not isinstance(values, Iterable):
            raise BattleshipError(f"a histogram needs a list of numbers, not {quoted(values)}")
        if _number(width) <= 0:
            raise BattleshipError(f"a bin's width must be more than 0, not {width}")
        tally = values if isinstance(values, Mapping) else Counter(map(_number, values))
        whole = all(_number(value).is_integer() for value in [*tally, width, start])
        edge = start - 0.5 if whole else start  # so that a whole number is in the middle of its bar
        counts: Counter[int] = Counter()
        for value, times in tally.items():
            counts[floor((value - edge) / width + 1e-9)] += times
        unit = (counts.total() * width if share else 1) or 1
        heights = {n: counts[n] / unit for n in sorted(counts)}
        self._bins = [(edge + n * width, edge + (n + 1) * width, h) for n, h in heights.items()]
        self._outline = outline
        self.xs = [end for left, right, _ in self._bins for end in (left, right)]
        self.ys = [0, *(height for *_, height in self._bins)]

    @property
    def kind(self) -> str:
        return "Curve" if self._outline else "Histogram"

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        if not self._outline:
            for left, right, height in self._bins:
                yield from (b._replace(fill=pen.colour) for b in _bar(x, y, left, right, height))
            return
        path: list[Point] = []  # the skyline, from left to right
        for left, right, height in self._bins:
            if path and path[-1][0] == left:
                path.pop()  # step across from the bin before, without touching the ground
            else:
                path.append((left, 0))
            path += [(left, height), (right, height), (right, 0)]
        yield from map(pen.stroke, visible_runs(path, x, y))

    def sample(self, x: float, y: float, pen: Pen) -> Iterator[Shape]:
        if self._outline:
            yield from super().sample(x, y, pen)
        else:
            yield Box(x - 0.45, y - 0.16, 0.9, 0.32, fill=pen.colour)


class Guide(Mark):
    """A dashed line right across the chart, at one `x` or one `y`."""

    def __init__(self, *, x: float | None = None, y: float | None = None) -> None:
        super().__init__(colour="black")
        if (x is None) == (y is None):
            raise BattleshipError("a Guide needs either an x or a y")
        self.xs, self.ys = ([] if at is None else [_number(at)] for at in (x, y))

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        for across in filter(x.holds, self.xs):
            yield Stroke([(x(across), y.start), (x(across), y.end)], pen.colour, 0.04, DASHED)
        for up in filter(y.holds, self.ys):
            yield Stroke([(x.start, y(up)), (x.end, y(up))], pen.colour, 0.04, DASHED)


class Note(Mark):
    """A few words, centred on a point."""

    def __init__(self, x: float, y: float, text: str) -> None:
        super().__init__(colour="black")
        self.xs, self.ys, self._text = [_number(x)], [_number(y)], str(text)

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        if x.holds(self.xs[0]) and y.holds(self.ys[0]):
            yield Label(x(self.xs[0]), y(self.ys[0]), self._text, TEXT)


class Interval(Mark):
    """One of `Rows`: an `Estimate` as a dot on its 95% interval, with its value or a `note`."""

    def __init__(
        self,
        estimate: Any,
        name: str = "",
        *,
        note: str | None = None,
        hollow: bool = False,
        colour: str | None = None,
    ) -> None:
        super().__init__(name, colour)
        unmeasured = hasattr(estimate, "interval") and not isfinite(estimate.mean)
        self.xs, self.ys = [] if unmeasured else list(_reach(estimate)), [-1, 1]
        self.note = ("" if unmeasured else str(estimate)) if note is None else note
        self._shape = "ring" if hollow else "dot"

    def shapes(self, x: Scale, y: Scale, pen: Pen) -> Iterator[Shape]:
        if self.xs:
            middle, low, high = self.xs
            if low < high:
                yield Stroke([(x.nearest(low), y(0)), (x.nearest(high), y(0))], pen.colour, 0.1)
            if x.holds(middle):
                yield from _dot(x(middle), y(0), self._shape, pen.colour)


def _number(value: object) -> float:
    if not (isinstance(value, Real) and isfinite(value)):
        raise BattleshipError(f"a chart needs numbers, not {quoted(value)}")
    return float(value)


def _pairs(points: Points) -> list[tuple[Any, Any]]:
    try:
        return [(x, y) for x, y in (points.items() if isinstance(points, Mapping) else points)]
    except (TypeError, ValueError):
        raise BattleshipError(
            f"give points as {{x: y}}, or as pairs such as zip(xs, ys); not {quoted(points)}"
        ) from None


def _reach(value: Any) -> tuple[float, float, float]:
    """A number or an estimate as its middle, low end and high end."""
    if not hasattr(value, "interval"):
        return (_number(value),) * 3
    middle = _number(value.mean)
    low, high = value.interval if isfinite(value.stderr) else (middle, middle)
    return middle, float(low), float(high)


def _bar(x: Scale, y: Scale, left: float, right: float, height: float) -> Iterator[Box]:
    """The part of a bar that lies within the scales, if any does."""
    start, end = x.nearest(left), x.nearest(right)
    top, foot = sorted((y.nearest(height), y.nearest(0)))
    if start < end and top < foot:
        tall = max(foot - top, 0.04)  # one game in thousands must still be seen
        yield Box(start, foot - tall, end - start, tall)


def _dot(x: float, y: float, shape: str, colour: str, small: bool = False) -> Iterator[Shape]:
    """A point's marker, centred on a place. It is `small` where there are many."""
    if shape == "cross":
        for slope in (0.15, -0.15):
            yield Stroke([(x - 0.15, y - slope), (x + 0.15, y + slope)], colour, 0.1)
        return
    reach = 0.6 * _DOT if small else _DOT
    box = Box(x - reach, y - reach, 2 * reach, 2 * reach, 0 if shape == "square" else reach, colour)
    yield box._replace(fill=palette.PAPER, stroke=colour, line=0.05) if shape == "ring" else box
