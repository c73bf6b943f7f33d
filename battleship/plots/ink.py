"""Shapes drawn by matplotlib, for figures and printed sheets alike."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from math import hypot
from typing import Any

from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Transform

from .shapes import BOX_DASHES, Box, Label, Patch, Shape, Stroke

_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_HALF_A_CAPITAL = 0.36
_FAMILY = "DejaVu Sans"


class Ink(Artist):
    """Many shapes as one artist: a class set of sheets has too many for an artist each."""

    def __init__(self, shapes: Sequence[Shape], to_page: Transform) -> None:
        super().__init__()
        self.shapes = shapes
        self.set_transform(to_page)

    def draw(self, renderer: Any) -> None:
        to_page = self.get_transform()
        origin, across = to_page.transform([(0, 0), (1, 0)])
        points = hypot(*(across - origin)) / renderer.points_to_pixels(1)  # to one unit
        pen = renderer.new_gc()
        for shape in self.shapes:
            if isinstance(shape, Label):
                _write(renderer, pen, shape, to_page, shape.size * points)
                continue
            if isinstance(shape, Patch):
                pen.set_linewidth(0)
                renderer.draw_path(pen, Path(shape.points), to_page, to_rgba(shape.colour))
                continue
            path, colour, fill, dashes = _outline(shape)
            pen.set_foreground(to_rgba(colour), isRGBA=True)
            pen.set_linewidth(shape.line * points)
            pen.set_dashes(0, [dash * points for dash in dashes] or None)
            renderer.draw_path(pen, path, to_page, None if fill == "none" else to_rgba(fill))
        pen.restore()


def _outline(shape: Box | Stroke) -> tuple[Path, str, str, Sequence[float]]:
    """A shape's path, the colours of its line and of its inside, and its dashes."""
    if isinstance(shape, Stroke):
        return Path(shape.points), shape.colour, "none", [d * shape.line for d in shape.dashes]
    if shape.radius:
        path = BoxStyle.Round(pad=0, rounding_size=shape.radius)(*shape[:4], 1)
    else:
        path = BoxStyle.Square(pad=0)(*shape[:4], 1)
    colour = shape.stroke if shape.stroke != "none" else "black"  # which has no width
    return path, colour, shape.fill, BOX_DASHES if shape.dashed else ()


def _write(renderer: Any, pen: Any, label: Label, to_page: Transform, points: float) -> None:
    """Draw a label. A renderer wants the start of its baseline, so find that from its anchor."""
    if not label.text:
        return
    back = _BEFORE_ANCHOR[label.anchor] * label.size * text_width(label.text, label.bold)
    down = _HALF_A_CAPITAL * label.size
    start = (label.x + down, label.y + back) if label.upwards else (label.x - back, label.y + down)
    x, y = to_page.transform(start)
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    pen.set_foreground(label.colour)
    font = _font(points, label.bold, fonts_for(label.text))
    renderer.draw_text(pen, x, y, label.text, font, 90 * label.upwards)


@lru_cache(256)
def _font(points: float, bold: bool, families: tuple[str, ...] = ()) -> FontProperties:
    """Matplotlib brings this font with it, so a picture looks the same on every machine."""
    family = list(families or [_FAMILY])
    return FontProperties(family=family, weight="bold" if bold else "normal", size=points)


@lru_cache(4096)
def text_width(text: str, bold: bool = False) -> float:
    """The width of some text whose size is 1."""
    font = _font(1, bold, fonts_for(text))
    return text_to_path.get_text_width_height_descent(text, font, False)[0]


@lru_cache(4096)
def fonts_for(text: str) -> tuple[str, ...]:
    """The usual font, with an installed one for any letters that it lacks. Empty if none has."""
    if text.isascii() or not (lacking := [ord(c) for c in text if not can_write(c)]):
        return (_FAMILY,)
    for entry in sorted(fontManager.ttflist, key=lambda entry: entry.name):
        if "lastresort" not in entry.name.replace(" ", "").lower():  # whose letters are all boxes
            with suppress(OSError, RuntimeError):
                if all(map(get_font(entry.fname).get_char_index, lacking)):
                    return (_FAMILY, entry.name)
    return ()


def can_write(text: str) -> bool:
    """Whether the font has every letter of some text."""
    letters = get_font(findfont(_font(1, False))).get_charmap()
    return all(ord(letter) in letters for letter in text)
