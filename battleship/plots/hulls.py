"""A ship from above, with its bow to the right or to the top."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from ..core.board import Board, Placement, Square
from . import palette
from .shapes import Patch, Point

# Each fitting is mirrored about the keel. A point is (ahead of the square's middle, off the keel).
_GUN = ((-0.26, 0.08), (-0.18, 0.17), (0, 0.15), (0.06, 0.04), (0.3, 0.04))
_AFT_GUN = tuple((0.1 - ahead, off) for ahead, off in _GUN)
_BRIDGE = ((-0.2, 0.13), (0, 0.13), (0, 0.22), (0.26, 0.22), (0.36, 0.1))
_FUNNEL = ((-0.26, 0.06), (-0.18, 0.14), (0.18, 0.14), (0.26, 0.06))
_RUNWAY = ((-0.28, 0.04), (0.28, 0.04))
_PLANE = ((-0.24, 0.13), (-0.12, 0.04), (-0.04, 0.05), (-0.08, 0.28), (0.14, 0.05), (0.32, 0.02))
_DECKS: dict[int, list[Sequence[Point]]] = {
    1: [_FUNNEL],
    2: [_BRIDGE, _GUN],
    3: [_AFT_GUN, _BRIDGE, _GUN],
    4: [_AFT_GUN, _FUNNEL, _BRIDGE, _GUN],
}

# The bow tapers late, so that a label on its square still lies on the hull.
_STERN = ((-0.41, 0.2), (-0.37, 0.3), (-0.26, 0.36), (-0.05, 0.38))
_BOW = ((-0.05, 0.38), (0.1, 0.33), (0.24, 0.24), (0.37, 0.13), (0.48, 0))


def hull(board: Board, ship: Placement, bare: Collection[Square] = ()) -> Iterator[Patch]:
    """A ship's hull, and then a fitting on each of its squares but those to be left `bare`."""
    across = len({board.position(square)[0] for square in ship}) == 1
    if not across and len({board.position(square)[1] for square in ship}) > 1:
        yield from _bent(board, ship)
        return
    squares = sorted(ship, reverse=not across)  # from stern to bow
    outline = [(squares[0], _STERN), (squares[-1], _BOW)]
    yield _mirrored(board, outline, across, palette.SHIP)
    deck = _DECKS.get(len(ship)) or [_PLANE, _PLANE, *[_RUNWAY] * (len(ship) - 2)]
    for square, fitting in zip(squares, deck, strict=True):
        if square not in bare:
            yield _mirrored(board, [(square, fitting)], across, palette.DECK)


def _bent(board: Board, ship: Placement) -> Iterator[Patch]:
    """A ship in no one line has no bow: each square is joined to its neighbours."""
    blunt = [(-ahead, off) for ahead, off in reversed(_STERN)]
    for first, second in product(ship, repeat=2):
        (row, column), beside = board.position(first), board.position(second)
        if beside in ((row, column), (row, column + 1), (row - 1, column)):
            outline = [(first, _STERN), (second, blunt)]
            yield _mirrored(board, outline, beside[0] == row, palette.SHIP)


def _mirrored(
    board: Board, parts: Sequence[tuple[Square, Sequence[Point]]], across: bool, colour: str
) -> Patch:
    """The patch that has this outline on one side of the keel, given square by square."""

    def side(hand: int) -> Iterator[Point]:
        for square, points in parts:
            y, x = (place + 0.5 for place in board.position(square))
            for ahead, off in points:
                yield (x + ahead, y + hand * off) if across else (x + hand * off, y - ahead)

    return Patch([*side(-1), *reversed([*side(1)])], colour)
