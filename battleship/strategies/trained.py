"""The shooter that is trained to have no bad fleet, by notebooks/runs/wary.py."""

from ..core.board import Board, Placement
from .suspicious import Suspicious

# For each length, a row for each count of lines between the ship's side and the edge (0, 1, or
# more), and a column for each count between its end and the edge.
WEIGHTS = {
    2: ((110, 66, 75), (59, 50, 51), (65, 53, 52)),
    3: ((107, 66, 73), (81, 56, 55), (58, 51, 49)),
    4: ((92, 69, 60), (83, 54, 61), (60, 56, 48)),
    5: ((81, 69, 69), (59, 57, 63), (55, 55, 58)),
}


def kind_of_place(board: Board, placement: Placement) -> tuple[int, int, int]:
    """A placement's entry in `WEIGHTS`. Its mirror images have the same."""
    (top, left), (bottom, right) = board.position(placement[0]), board.position(placement[-1])
    rows, columns = min(top, board.rows - 1 - bottom), min(left, board.columns - 1 - right)
    side, end = (rows, columns) if top == bottom else (columns, rows)
    return min(max(len(placement), 2), 5), min(side, 2), min(end, 2)


def levelled(board: Board, placement: Placement) -> int:
    """The prior under which no kind of place lasts longer than another against `wary`."""
    length, side, end = kind_of_place(board, placement)
    return WEIGHTS[length][side][end]


wary = Suspicious(levelled, name="wary", beside=0.5, pattern=2.3, thrift=0.15, noise=1, roam=1.6)
"""Gives up two shots against dice, to leave a hider no fleet that is much better than another."""
