"""The four shapes that every picture is made of. `svg` and `ink` each know how to draw them."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from . import palette

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle with round corners. On a board the unit is a square. y runs down the page."""

    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = "none"
    stroke: str = "none"
    line: float = 0
    dashed: bool = False


class Stroke(NamedTuple):
    """A line through some points. Its dashes and gaps are measured in widths of the line."""

    points: Sequence[Point]
    colour: str
    line: float
    dashes: tuple[float, ...] = ()


class Patch(NamedTuple):
    """A filled polygon."""

    points: Sequence[Point]
    colour: str


class Label(NamedTuple):
    """One line of text, centred on a point unless anchored by its "start" or "end"."""

    x: float
    y: float
    text: str
    size: float
    colour: str = palette.INK
    anchor: str = "middle"
    bold: bool = False
    upwards: bool = False


Shape = Box | Stroke | Patch | Label
PIXELS_PER_INCH = 80
DASHED = (4, 2)
BOX_DASHES = (0.18, 0.12)


class Drawing(NamedTuple):
    """Shapes on a sheet whose top left is (0, 0), with the inches to one unit, and a summary."""

    shapes: Sequence[Shape]
    width: float
    height: float
    inches: float
    description: str


def placed(shape: Shape, left: float, top: float, scale: float = 1) -> Shape:
    """A shape enlarged, and then moved."""
    if isinstance(shape, Stroke | Patch):
        points = [(left + scale * x, top + scale * y) for x, y in shape.points]
        if isinstance(shape, Patch):
            return shape._replace(points=points)
        return shape._replace(points=points, line=scale * shape.line)
    x, y = left + scale * shape.x, top + scale * shape.y
    if isinstance(shape, Label):
        return shape._replace(x=x, y=y, size=scale * shape.size)
    width, height, radius, line = (scale * length for length in (*shape[2:5], shape.line))
    return Box(x, y, width, height, radius, shape.fill, shape.stroke, line, shape.dashed)


def room_for(text: str, size: float) -> float:
    """About how wide some text is. No font is asked, so a layout is the same everywhere."""
    ems = (0.36 if c in " .,:;'-/()fijlrtI" else 0.95 if c in "mwMW%…" else 0.66 for c in text)
    return size * (sum(ems) + 0.34 * sum(east_asian_width(c) in "WF" for c in text))


def fingerprint(marks: Sequence[object]) -> str:
    """A picture as text. Notebook checks ignore images, so this is what betrays a change."""
    checksum = zlib.crc32(repr(_rounded(marks)).encode())
    return f"<Picture: {len(marks)} marks, fingerprint {checksum:08x}>"


def _rounded(part: object) -> object:
    if isinstance(part, tuple | list):
        return [_rounded(inner) for inner in part]
    # Rounded twice, so that a last bit that differs between machines cannot tip a tie.
    return round(round(float(part), 8), 3) + 0.0 if isinstance(part, int | float) else part
