"""Promises that hold wherever the ships are, and the certificates that prove them.

Start at `guarantee`, which gives the fewest shots sure to touch a ship, with the packing that shows
no fewer will do. In open water both are written down directly. Among islands, `matching` finds them
for a ship of length 2, and `covering` searches for longer ones. `cards` is the parity card trick.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..core.arrays import unmasked
from ..core.board import Board, Placement, Square, as_board, squares_in
from ..core.errors import BattleshipError
from .matching import alternating_paths, augmenting_path, flipped, pattern_from

__all__ = [
    "Guarantee",
    "alternating_paths",
    "augmenting_path",
    "flipped",
    "forced_at",
    "guarantee",
    "hiding_places",
    "squares_of_each_colour",
]


def hiding_places(board: Board, length: int, shots: Iterable[Square | str]) -> list[Placement]:
    """The placements of one ship that none of the shots touches.

    >>> hiding_places(Board(), 2, Board().dark)
    []
    """
    board = as_board(board)
    fired = set(squares_in(board, shots))
    return [place for place in board.placements(length) if fired.isdisjoint(place)]


def squares_of_each_colour(lengths: Iterable[int]) -> int:
    """R: a fleet with these lengths covers at least this many dark squares, and as many light."""
    return sum(length // 2 for length in lengths)


def forced_at(colour: Iterable[Square | str], lengths: Iterable[int]) -> int | None:
    """The shot by which firing at one colour, in any order, must have touched some ship.

    None if parity forces nothing, because every ship is one square long.

    >>> forced_at(Board().dark, [5, 4, 3, 3, 2])
    44
    """
    needed = squares_of_each_colour(lengths)
    squares = colour.replace(",", " ").split() if isinstance(colour, str) else unmasked(colour)
    return len(set(squares)) - needed + 1 if needed else None


class Guarantee(NamedTuple):
    """Squares that touch every placement of one ship, and placements that do not overlap.

    Each of the packing needs a shot of its own. In open water, and for a ship of length 1 or 2,
    there are as many of them as squares. Otherwise there may be fewer.
    """

    squares: tuple[Square, ...]
    packing: tuple[Placement, ...]

    @property
    def least(self) -> bool:
        """Whether it is proved, by the packing or by a full search, that no fewer squares do."""
        return len(self.squares) == len(self.packing)


class SearchedGuarantee(Guarantee):
    """A guarantee that a full search has proved least, though its packing is smaller."""

    least = True


def guarantee(board: Board, length: int) -> Guarantee:
    """A smallest set of squares sure to touch a ship of this length, with its packing.

    With land and a length of 3 or more, it is the smallest found in a fixed amount of work, and
    `least` says whether that is proved.

    >>> [len(guarantee(Board(), length).squares) for length in (2, 3, 4, 5)]
    [50, 33, 24, 20]
    """
    board = as_board(board)
    if not board.placements(length):
        where = f"the {board} board{' with that land' if board.land else ''}"
        raise BattleshipError(f"a ship of length {length} cannot fit on {where}")
    if board.land:
        return _among_islands(board, length)
    if length <= min(board.rows, board.columns):
        squares = min((board.diagonals(length, k) for k in range(length)), key=len)
    else:  # the ship lies one way only, so each line is a puzzle of its own
        along = 1 if length <= board.columns else 0
        squares = tuple(s for s in board.squares if (board.position(s)[along] + 1) % length == 0)
    return Guarantee(squares, tuple(sorted(_packing(board, length))))


def _among_islands(board: Board, length: int) -> Guarantee:
    from .covering import cover, disjoint  # late, so that a page without land starts sooner

    places = board.placements(length)
    if length == 2:
        dominoes = set(disjoint(places))
        while path := augmenting_path(board, dominoes):
            dominoes = flipped(dominoes, path)
        return Guarantee(tuple(pattern_from(board, dominoes)), tuple(sorted(dominoes)))
    positions = {square: board.position(square) for square in board.water}
    # Each class of diagonals touches every place, so the search can start from any of them.
    stripes = (
        [square for square, (r, c) in positions.items() if (r + slope * c) % length == k]
        for slope in (1, -1)
        for k in range(length)
    )
    squares, packing, least = cover(places, stripes)
    kind = SearchedGuarantee if least and len(packing) < len(squares) else Guarantee
    return kind(tuple(squares), tuple(packing))


def _packing(board: Board, length: int) -> list[Placement]:
    """As many placements as fit without overlapping."""

    def block(top: int, left: int, height: int, width: int, across: bool) -> list[Placement]:
        down_by, along_by = (1, length) if across else (length, 1)
        return [
            board.run(board.at(top + row, left + column), length, across)
            for row in range(0, height - down_by + 1, down_by)
            for column in range(0, width - along_by + 1, along_by)
        ]

    rows, columns = board.rows, board.columns
    r, c = rows % length, columns % length
    if r + c <= length or length > min(rows, columns):
        # Fill the rows, then the columns left over. An r by c corner is wasted.
        return block(0, 0, rows, columns, True) + block(0, columns - c, rows, c, False)
    # Four blocks wheeling round a hole waste less: only (length - r) by (length - c).
    height, width = length + r, length + c
    return [
        *block(0, 0, r, length, True),
        *block(0, length, length, c, False),
        *block(length, c, r, length, True),
        *block(r, 0, length, c, False),
        *block(0, width, height, columns - width, True),
        *block(height, 0, rows - height, columns, False),
    ]


class Dodger:
    """A ship that moves whenever a shot would hit it, as long as every answer so far stays true."""

    def __init__(self, board: Board, length: int = 2) -> None:
        self.board = board
        self.packing = guarantee(board, length).packing
        self.shots: list[Square] = []
        self.place = self.packing[len(self.packing) // 2]

    @property
    def caught(self) -> bool:
        """Whether a shot has hit the ship."""
        return not set(self.place).isdisjoint(self.shots)

    @property
    def whole(self) -> list[Placement]:
        """The placements of the packing that no shot has touched."""
        fired = set(self.shots)
        return [place for place in self.packing if fired.isdisjoint(place)]

    def fire(self, square: Square) -> None:
        """Take a shot. If it would hit, slip to the nearest hiding place, in the packing if any."""
        self.shots.append(square)
        if square in self.place:
            row, column = self.board.position(square)

            def distance(place: Placement) -> int:
                return sum(
                    abs(r - row) + abs(c - column) for r, c in map(self.board.position, place)
                )

            refuges = self.whole or hiding_places(self.board, len(self.place), self.shots)
            self.place = min(refuges, key=distance, default=self.place)
