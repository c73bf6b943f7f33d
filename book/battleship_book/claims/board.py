"""Where one ship can lie."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from battleship.core.board import Board
from battleship.core.rules import Rules
from battleship.verify import plain
from battleship.verify.claims import Check, PlantedFault
from battleship.verify.translate import cells_of, ships_of, size_of

CHAPTER = 1


def placement_counts() -> Iterator[Check]:
    """Ships of length 2, 3, 4, 5 have 180, 160, 140, 120 placements; a single square has 100."""
    for length, stated in {1: 100, 2: 180, 3: 160, 4: 140, 5: 120}.items():
        found = len(Board().placements(length)), len(plain.ships((10, 10), length))
        yield Check(f"placements of length {length}", *found, stated)


def closed_form() -> Iterator[Check]:
    """From length 2, an m by n board has m(n - L + 1) + n(m - L + 1), a negative term being 0."""
    for rows, columns, length in product((1, 2, 5, 10), (1, 3, 6, 10), range(2, 12)):
        board = Board(rows, columns)
        yield Check(
            f"placements of length {length} on {board}",
            len(board.placements(length)),
            len(plain.ships((rows, columns), length)),
            rows * max(columns - length + 1, 0) + columns * max(rows - length + 1, 0),
        )
        yield _same_placements(board, length)


def under(rules: Rules) -> Iterator[Check]:
    """The placements of each of the rules' ships."""
    for length in sorted(set(rules.lengths)):
        yield _same_placements(rules.board, length)


def _same_placements(board: Board, length: int) -> Check:
    land = cells_of(board, board.land)
    return Check(
        f"the list of placements of length {length} on {board}",
        Counter(ships_of(board, board.placements(length))),
        Counter(ship for ship in plain.ships(size_of(board), length) if not ship & land),
    )


CLAIMS = (placement_counts, closed_form)
FAULTS = (
    PlantedFault(
        "ships stop short of the last column",
        "core.board",
        "columns - column,",
        "columns - column - 1,",
    ),
    PlantedFault(
        "a one-square ship is counted both ways", "core.board", "if length == 1", "if length == 0"
    ),
    PlantedFault(
        "rows and columns are swapped",
        "core.board",
        "divmod(square, self.columns)",
        "divmod(square, self.rows)",
    ),
    PlantedFault(
        "ships may hang over the edge", "verify.plain", "if run <= board", "if run & board"
    ),
)
