"""A printed page in black, white and grey, and its PDF.

Lengths are millimetres from the top left of an area that fits on both A4 and Letter paper.
Matplotlib is imported only once there is something to print.
"""

import io
from collections.abc import Iterable

from battleship import BattleshipError
from battleship.core.errors import quoted
from battleship.plots import palette
from battleship.plots.scene import MARGIN, Scene, shapes
from battleship.plots.shapes import Box, Label, Shape, Stroke, placed

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 180.0, 250.0
TEXT, LEADING = 3.6, 1.35
BLACK, GREY = "#000000", "#777777"
NAME = "Name ______________________"

_POINTS = 72 / 25.4
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_GREYS = {
    "none": "none",
    palette.PAPER: "#ffffff",
    palette.WATER: "#ffffff",
    palette.SHADE: "#cccccc",  # light enough to write on in pencil
    palette.GRID: GREY,
    palette.SHIP: "#555555",
    palette.DECK: "#bbbbbb",
}


class Page:
    """A page under a title. Its methods add to it, and those that flow return the y below."""

    def __init__(self, title: str, corner: str = NAME) -> None:
        self.marks: list[Shape] = []
        self.text(0, 3, title, size=6, bold=True)
        self.text(WIDTH, 3.5, corner, align=1)
        self.line((0, 8), (WIDTH, 8), colour=BLACK)
        self.text(WIDTH, HEIGHT, "The Mathematics of Battleship", size=2.6, align=1)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = TEXT,
        bold: bool = False,
        align: float = 0,
    ) -> None:
        """One line, with its start (align 0), middle (0.5) or end (1) at x."""
        self.marks.append(Label(x, y, text, size, BLACK, _ANCHORS[align], bold))

    def paragraph(
        self, x: float, y: float, text: str, width: float = WIDTH, room: float = HEIGHT
    ) -> float:
        """Wrapped text, made smaller if it would be taller than `room`."""
        size = TEXT
        while len(lines := wrapped(text, width, size)) * size * LEADING > room:
            size *= 0.95
        for number, line in enumerate(lines):
            self.text(x, y + (number + 0.5) * size * LEADING, line, size)
        return y + len(lines) * size * LEADING

    def line(self, *points: tuple[float, float], colour: str = GREY) -> None:
        """A thin line through some points."""
        self.marks.append(Stroke(points, colour, 0.2))

    def board(self, scene: Scene, x: float, y: float, width: float, height: float) -> float:
        """A board under its title, as large as fits the space."""
        if scene.title:
            self.text(x, y + 2, scene.title, bold=True)
            y, height = y + 5, height - 5
        rows, columns = scene.board.rows + MARGIN, scene.board.columns + MARGIN
        side = min(width / columns, height / rows, 14)
        left, top = x + MARGIN * side, y + MARGIN * side
        self.marks += (_in_grey(placed(shape, left, top, side)) for shape in shapes(scene))
        return y + side * rows


def wrapped(text: str, width: float = WIDTH, size: float = TEXT) -> list[str]:
    """The lines of a paragraph."""
    from battleship.plots.ink import text_width

    lines: list[str] = []
    space, used = text_width("n n") - text_width("nn"), float("inf")
    for word in text.split(" "):
        used += space + text_width(word)
        if used * size > width:
            lines.append(word)
            used = text_width(word)
        else:
            lines[-1] += f" {word}"
    return lines


def check_printable(name: str) -> None:
    """Refuse a name that would come out as empty boxes."""
    from battleship.plots.ink import can_write

    if not can_write(name):
        raise BattleshipError(f"the sheets' font cannot print {quoted(name)}; rename that ship")


def pdf(pages: Iterable[Page], paper: str, title: str) -> bytes:
    """The pages as a PDF. It holds no date, so the same pages always give the same bytes."""
    import matplotlib.style
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure
    from matplotlib.transforms import Affine2D

    from battleship.plots.ink import Ink

    width, height = PAPERS[paper]
    figure = Figure(figsize=(width / 25.4, height / 25.4), facecolor="white")
    shift = (width - WIDTH) / 2, (height + HEIGHT) / 2
    to_paper = Affine2D().scale(1, -1).translate(*shift).scale(_POINTS)
    file, about = io.BytesIO(), {"Title": title, "CreationDate": None}
    with matplotlib.style.context("default"), PdfPages(file, metadata=about) as document:
        for page in pages:
            ink = figure.add_artist(Ink(page.marks, to_paper))
            document.savefig(figure)
            ink.remove()
    return file.getvalue()


def _in_grey(shape: Shape) -> Shape:
    """A shape in the colours of a school photocopier."""
    if isinstance(shape, Box):
        return shape._replace(fill=_grey(shape.fill), stroke=_grey(shape.stroke))
    return shape._replace(colour=_grey(shape.colour))


def _grey(colour: str) -> str:
    return _GREYS.get(colour, BLACK)
