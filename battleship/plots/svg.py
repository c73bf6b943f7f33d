"""Shapes as SVG, and a board's squares in words for a screen reader."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from . import palette
from .scene import MARGIN, Scene, shapes
from .shapes import BOX_DASHES, PIXELS_PER_INCH, Box, Drawing, Label, Patch, Shape, Stroke

UNIT = 100  # SVG units to a square: browsers round tiny font sizes, so keep the numbers large
# An image cannot see the page's styles, but it does follow the `color-scheme` that they give it.
_DARK = (
    "<style>@media (prefers-color-scheme:dark){svg{background:black}"
    '[style^="--dark"]{fill:var(--dark-fill,none);stroke:var(--dark-stroke)}}</style>'
)


def picture(drawn: Iterable[Shape], frame: Box, description: str = "") -> str:
    """An SVG image of the shapes within the frame. Without a description it is decoration."""
    role = f'role="img" aria-label="{escape(description)}"' if description else 'aria-hidden="true"'
    view = " ".join(map(_scaled, frame[:4]))
    return f'<svg class="bs-art" viewBox="{view}" {role}>{"".join(_themed(drawn))}</svg>'


def document(drawing: Drawing, themed: bool = False) -> str:
    """An SVG image that needs no style sheet: it has its own size, font and background.

    If `themed`, it turns dark on a dark page.
    """
    frame = Box(0, 0, drawing.width, drawing.height, fill=palette.PAPER)
    width, height = (round(side * drawing.inches * PIXELS_PER_INCH) for side in frame[2:4])
    drawn, style = [frame, *drawing.shapes], ' dominant-baseline="central"'
    elements = [*_themed(drawn, style), _DARK] if themed else [_element(s, style) for s in drawn]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{" ".join(map(_scaled, frame[:4]))}" style="max-width:100%;height:auto"'
        ' font-family="DejaVu Sans, Verdana, sans-serif"'
        f' role="img" aria-label="{escape(drawing.description)}">{"".join(elements)}</svg>'
    )


def board_picture(scene: Scene) -> str:
    """An SVG image of a scene, with its letters and numbers."""
    width, height = scene.board.columns + MARGIN + 0.1, scene.board.rows + MARGIN + 0.1
    return picture(shapes(scene), Box(-MARGIN, -MARGIN, width, height))


def spoken_names(scene: Scene) -> list[str]:
    """Each square's name and what is drawn on it, such as "B5, ship, hit"."""
    words = [[scene.board.name(square)] for square in scene.board.squares]
    for word, squares in (
        ("land", scene.board.land),
        ("shaded", scene.shaded),
        ("ruled out", scene.greyed),
        ("ship", {square for ship in scene.ships for square in ship}),
        ("outlined", {square for tile in scene.tiles for square in tile}),
        ("marked", scene.rings),
    ):
        for square in squares:
            words[square].append(word)
    for square, said in [*scene.results().items(), *scene.labels.items()]:
        words[square].append(str(said))
    return [", ".join(parts) for parts in words]


def _themed(drawn: Iterable[Shape], text_style: str = "") -> Iterator[str]:
    """Elements, with their colours for the dark theme. A board only has a deeper sea."""
    board: Box | None = None
    for shape in drawn:
        element, style = _element(shape, text_style), ""
        if isinstance(shape, Box) and shape.fill in palette.NIGHT_SEA and not shape.radius:
            board = shape if shape.fill == palette.WATER else board
            style = f"--dark-fill:{palette.NIGHT_SEA[shape.fill]}"
        elif board is None or (isinstance(shape, Label) and not _is_on(board, shape)):
            paints = re.findall(r' (fill|stroke)="(#\w+)"', element)
            style = ";".join(f"--dark-{part}:{palette.on_black(colour)}" for part, colour in paints)
        yield element.replace(" ", f' style="{style}" ', 1) if style else element


def _is_on(board: Box, label: Label) -> bool:
    return 0 < label.x - board.x < board.width and 0 < label.y - board.y < board.height


def _scaled(length: float) -> str:
    return f"{round(length * UNIT, 1):g}"


def _dashes(lengths: Iterable[float]) -> str:
    pattern = " ".join(map(_scaled, lengths))
    return pattern and f' stroke-dasharray="{pattern}"'


def _element(shape: Shape, text_style: str = "") -> str:
    """One shape as one SVG element."""
    if isinstance(shape, Box):
        x, y, width, height, radius = map(_scaled, shape[:5])
        outline = f' stroke="{shape.stroke}" stroke-width="{_scaled(shape.line)}"'
        dashes = _dashes(BOX_DASHES if shape.dashed else ())
        return (
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
            f' fill="{shape.fill}"{outline if shape.line else ""}{dashes}/>'
        )
    if isinstance(shape, Stroke | Patch):
        points = " ".join(f"{_scaled(x)},{_scaled(y)}" for x, y in shape.points)
        if isinstance(shape, Patch):
            return f'<polygon points="{points}" fill="{shape.colour}"/>'
        dashes = _dashes(dash * shape.line for dash in shape.dashes)
        return (
            f'<polyline points="{points}" fill="none" stroke="{shape.colour}"'
            f' stroke-width="{_scaled(shape.line)}"{dashes}/>'
        )
    if shape.bold:
        text_style += ' font-weight="bold"'
    if shape.upwards:
        text_style += f' transform="rotate(-90 {_scaled(shape.x)} {_scaled(shape.y)})"'
    return (
        f'<text x="{_scaled(shape.x)}" y="{_scaled(shape.y)}" font-size="{_scaled(shape.size)}"'
        f' fill="{shape.colour}" text-anchor="{shape.anchor}"{text_style}>'
        f"{escape(shape.text)}</text>"
    )
