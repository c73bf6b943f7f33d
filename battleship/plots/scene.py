"""What to draw on a board, and the shapes that show it. Figures and instruments both draw these."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from ..core.answers import Answer
from ..core.arrays import as_lists, cells_of
from ..core.board import Board, Placement, Square, as_board, by_square
from ..core.errors import BattleshipError, quoted
from . import palette
from .hulls import hull
from .naming import READERS
from .shapes import Box, Label, Shape, Stroke

MARGIN = 0.7
"""Room for the letters and numbers, in squares, to the left of the board and above it."""


@dataclass(frozen=True)
class Scene:
    """A board and what is on it. Everything but the board is optional.

    A square may be given by name, several as "A1 B2" or as a mask, and a placement as "A1-A3".
    `heat` and `labels` may be arrays.

    Attributes:
        board: The board.
        title: A few words above it.
        shaded: Squares in the darker blue: one colour, or a pattern.
        heat: A number for each square, shown as a colour.
        ships: Placements drawn as ships.
        tiles: Placements drawn as outlines: a packing, or places to hide.
        shots: Squares fired at. Those on one of `ships` are hits, and the rest misses.
        log: Answers, drawn as misses, hits and sinkings.
        rings: Squares to draw the eye to.
        labels: Text to write on squares.
        ghost: A ship about to be dropped.
        ghost_fits: Whether the ghost may be dropped there.
        greyed: Squares where no ship can be.
    """

    board: Board
    title: str = ""
    shaded: Collection[Square] = ()
    heat: Mapping[Square, float] = field(default_factory=dict)
    ships: Collection[Placement] = ()
    tiles: Collection[Placement] = ()
    shots: Collection[Square] = ()
    log: Sequence[Answer] = ()
    rings: Collection[Square] = ()
    labels: Mapping[Square, object] = field(default_factory=dict)
    ghost: Placement = ()
    ghost_fits: bool = True
    greyed: Collection[Square] = ()

    def __post_init__(self) -> None:
        board = as_board(self.board)
        if isinstance(self.title, Collection) and not isinstance(self.title, str):
            raise BattleshipError(f"a title is text, not {quoted(self.title)}; name the field")
        fields = vars(self)
        fields.update(board=board, title=str(self.title or ""))
        for name, read in READERS.items():
            try:
                fields[name] = read(board, fields[name])
            except BattleshipError as error:
                raise BattleshipError(f"in the scene's {name}, {error}") from None

    def results(self) -> dict[Square, str]:
        """For each square fired at: "miss", "hit" or "sunk"."""
        ship_squares = {square for ship in self.ships for square in ship}
        results = {square: "hit" if square in ship_squares else "miss" for square in self.shots}
        for answer in self.log:
            results.setdefault(answer.square, answer.result)  # a repeat's "miss" changes nothing
            results.update(dict.fromkeys(answer.placement or (), "sunk"))
        return results


def chances_scene(
    board: Board,
    log: Sequence[Answer],
    chances: Mapping[Square, float],
    title: str = "",
    errors: Sequence[float] = (),
) -> Scene:
    """A heat map in per cent, with the likeliest square ringed and impossible ones blank.

    `errors` are an estimate's, for each square. One of over 3 points leaves only the tens.
    """
    heat = {square: chance for square, chance in by_square(board, chances).items() if chance}
    errors = cells_of(as_lists(errors), board.shape) or list(errors)
    # Only a certainty may read 100, and only an impossibility nothing.
    labels = {s: "<1" if p < 0.005 else min(round(100 * p), 100 - (p < 1)) for s, p in heat.items()}
    for square in [s for s in heat if errors and errors[s] > 0.03]:
        tens = round(10 * heat[square])
        labels[square] = "?" if errors[square] > 0.3 else f"~{10 * min(tens, 9)}"
    best = [max(heat, key=heat.__getitem__)] if heat else []
    return Scene(board, title, heat=heat, log=log, rings=best, labels=labels)


def shapes(scene: Scene) -> Iterator[Shape]:
    """The shapes of a scene, from the bottom up."""
    board = scene.board
    hottest = max(scene.heat.values(), default=0) or 1
    yield Box(0, 0, board.columns, board.rows, fill=palette.WATER)
    for squares, fill in ((scene.shaded, palette.SHADE), (scene.greyed, palette.GREY)):
        yield from (_around(board, [square], 0)._replace(fill=fill) for square in sorted(squares))
    for square, value in sorted(scene.heat.items()):
        yield _around(board, [square], 0)._replace(fill=palette.heat(value / hottest))
    yield from _grid(board)
    for square in sorted(board.land):
        yield _around(board, [square], 0.04)._replace(radius=0.2, fill=palette.LAND)
        y, x = board.position(square)
        peak = [(x + 0.25, y + 0.68), (x + 0.5, y + 0.3), (x + 0.75, y + 0.68)]
        yield Stroke(peak, palette.PAPER, 0.07)
    results = scene.results()
    aboard = {square for ship in scene.ships for square in ship}
    for ship in scene.ships:
        yield from hull(board, ship, bare={*results, *scene.labels})
    for tile in scene.tiles:
        yield _around(board, tile, 0.13)._replace(radius=0.22, stroke=palette.GOOD, line=0.07)
    for square, result in sorted(results.items()):
        if square in scene.heat:  # a dark mark would be lost on a hot square
            yield _around(board, [square], 0.28)._replace(radius=0.22, fill=palette.PAPER)
        elif square in aboard and result == "hit":  # in grey, a hit is as dark as a hull
            yield _around(board, [square], 0.09)._replace(radius=0.41, fill=palette.PAPER)
        yield from _mark(board, square, result, labelled=square in scene.labels)
    for square in sorted(scene.rings):
        yield _around(board, [square], 0.03)._replace(radius=0.12, stroke=palette.INK, line=0.15)
        yield _around(board, [square], 0.03)._replace(radius=0.12, stroke=palette.FOCUS, line=0.09)
    on_dark = aboard | {square for square in results if results[square] != "miss"}
    for square, label in sorted(scene.labels.items()):
        row, column = board.position(square)
        ink = palette.ink_on_heat(1 if square in on_dark else scene.heat.get(square, 0) / hottest)
        size = min(0.44, 1.3 / len(f"{label} ") + 0.04)  # a long label shrinks to fit its square
        yield Label(column + 0.5, row + 0.5, str(label), size, ink)
    if scene.ghost:
        colour = palette.GOOD if scene.ghost_fits else palette.HIT
        ghost = _around(board, scene.ghost, 0.08)._replace(radius=0.38, fill=colour + "44")
        yield ghost._replace(stroke=colour, line=0.08, dashed=not scene.ghost_fits)


def _around(board: Board, squares: Iterable[Square], inset: float) -> Box:
    """The smallest box round some squares, drawn in a little from every side."""
    rows, columns = zip(*map(board.position, squares), strict=True)
    width, height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    return Box(min(columns) + inset, min(rows) + inset, width - 2 * inset, height - 2 * inset)


def _grid(board: Board) -> Iterator[Shape]:
    """The lines between the squares, and the letters and numbers outside them."""
    for row in range(board.rows + 1):
        yield Stroke([(0, row), (board.columns, row)], palette.GRID, 0.03)
    for column in range(board.columns + 1):
        yield Stroke([(column, 0), (column, board.rows)], palette.GRID, 0.03)
    for row in range(board.rows):
        yield Label(-MARGIN / 2, row + 0.5, ascii_uppercase[row], 0.42)
    for column in range(board.columns):
        yield Label(column + 0.5, -MARGIN / 2, str(column + 1), 0.42)


def _mark(board: Board, square: Square, result: str, labelled: bool) -> Iterator[Shape]:
    """A shot's mark. Under a label it is only a background, so that the label can be read."""
    if result == "miss":
        if labelled:
            disc = _around(board, [square], 0.13)
            yield disc._replace(radius=0.37, fill=palette.PAPER, stroke=palette.INK, line=0.03)
        else:
            yield _around(board, [square], 0.36)._replace(radius=0.14, fill=palette.INK)
        return
    radius, fill = (0.37, palette.HIT) if result == "hit" else (0.08, palette.INK)
    yield _around(board, [square], 0.13)._replace(radius=radius, fill=fill)
    if not labelled:
        y, x = board.position(square)
        for start, end in ((0.34, 0.66), (0.66, 0.34)):
            yield Stroke([(x + 0.34, y + start), (x + 0.66, y + end)], palette.PAPER, 0.1)
