"""The shooter that is trained to have no bad fleet, by notebooks/runs/wary.py."""

from ..core.board import Board, Placement
from .suspicious import Suspicious

# For each length, a row for each count of lines between the ship's side and the edge (0, 1, or
# more), and a column for each count between its end and the edge.
WEIGHTS = {
    2: ((117, 67, 77), (61, 52, 49), (69, 52, 50)),
    3: ((108, 68, 71), (79, 56, 57), (61, 48, 50)),
    4: ((96, 65, 59), (71, 58, 59), (60, 57, 50)),
    5: ((90, 77, 70), (56, 67, 69), (47, 54, 54)),
}


def kind_of_place(board: Board, placement: Placement) -> tuple[int, int, int]:
    """A placement's entry in `WEIGHTS`. Its mirror images have the same."""
    (top, left), (bottom, right) = board.position(placement[0]), board.position(placement[-1])
    rows, columns = min(top, board.rows - 1 - bottom), min(left, board.columns - 1 - right)
    side, end = (rows, columns) if top == bottom else (columns, rows)
    if len(placement) == 1:  # which has no side or end
        side, end = sorted((side, end))
    return min(max(len(placement), 2), 5), min(side, 2), min(end, 2)


def levelled(board: Board, placement: Placement) -> int:
    """The prior under which no kind of place lasts longer than another against `wary`."""
    length, side, end = kind_of_place(board, placement)
    return WEIGHTS[length][side][end]


wary = Suspicious(levelled, name="wary", beside=0.65, pattern=6, thrift=0.15, noise=0.85, roam=1.4)
"""Gives up two shots against dice, to leave a hider no fleet that is much better than another."""
