"""Every placement of a game's ships, numbered, with its geometry as arrays."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.berths import berths, margin
from ...core.board import Board
from ...core.fleets import Fleet
from ...core.rules import Rules
from ..suspicious import pulls

Array = NDArray[Any]
Numbers = NDArray[np.intp]


class Catalogue:
    """Placements, shortest first, and within a length in the order of `Board.placements`.

    Those on land are here too, so that each length's placements make up a rectangle.

    Attributes:
        lengths: The different lengths of ship, shortest first.
        kind: For each ship, the index of its length among those.
        first: For each length, the number of its first placement.
        squares: For each placement, its squares.
        kind_of: For each placement, the index of its length.
        over: For each square, the placements over it.
        covers: The masks of their berths, with a row for each 64 squares; and likewise `denies`.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, board = rules, Board(rules.board.rows, rules.board.columns)
        self.lengths = sorted(set(rules.lengths))
        self.kind = np.array([self.lengths.index(length) for length in rules.lengths], np.intp)
        self.placements = [place for length in self.lengths for place in board.placements(length)]
        self._numbers = {place: number for number, place in enumerate(self.placements)}
        self.first = {n: self._numbers[board.placements(n)[0]] for n in self.lengths}
        self.kind_of = np.array([self.lengths.index(len(p)) for p in self.placements], np.intp)
        self.squares = _padded(self.placements, [place[0] for place in self.placements])
        self.over = self._by_square(self.placements)
        taken = [b for n in self.lengths for b in berths(board, rules.touching, n).values()]
        self.covers = _as_words([berth.covers for berth in taken], len(board.squares))
        self.denies = _as_words([berth.denies for berth in taken], len(board.squares))
        self._near: dict[str, Numbers] = {}

    def near(self, touching: str) -> Numbers:
        """For each square, the placements whose margin it is in, under a touching rule."""
        if touching not in self._near:
            margins = (margin(self._rules.board, touching, place) for place in self.placements)
            self._near[touching] = self._by_square(margins)
        return self._near[touching]

    @cached_property
    def pulls(self) -> NDArray[np.uint8]:
        """A row for each placement, with each square's pull on it."""
        board = self._rules.board
        rows = [[pulls(board, place)[s] for s in board.squares] for place in self.placements]
        return np.array(rows, np.uint8)

    def _by_square(self, regions: Iterable[Iterable[int]]) -> Numbers:
        """Short rows are filled with a number one past the last placement's."""
        rows: list[list[int]] = [[] for _ in self._rules.board.squares]
        for number, region in enumerate(regions):
            for square in region:
                rows[square].append(number)
        return _padded(rows, [len(self.placements)] * len(rows))

    def by_bow(self, values: Array, length: int, across: bool) -> Array:
        """From a row for each placement, those of one length and direction, set out by bow.

        The first axis runs along the ship, and the second from one line of the board to the next.
        """
        rows, columns = self._rules.board.rows, self._rules.board.columns
        along, start = max(columns - length + 1, 0), self.first[length]
        if across:
            return values[start : start + rows * along].reshape(rows, along, -1).swapaxes(0, 1)
        down = rows - length + 1
        return values[start + rows * along :][: down * columns].reshape(down, columns, -1)

    def options(self, length: int) -> list[int]:
        """The numbers of the placements of one length that keep to the water."""
        return [self._numbers[place] for place in self._rules.board.placements(length)]

    def numbered(self, fleets: Iterable[Fleet]) -> Numbers:
        """A row for each ship and a column for each fleet."""
        numbers = [[self._numbers[place] for place in fleet.placements] for fleet in fleets]
        return np.array(numbers, np.intp).T


@lru_cache(maxsize=8)
def catalogue(rules: Rules) -> Catalogue:
    """A `Catalogue`, made once."""
    return Catalogue(rules)


def _as_words(masks: list[int], bits: int) -> NDArray[np.uint64]:
    data = b"".join([mask.to_bytes(8 * -(-bits // 64), "little") for mask in masks])
    return np.frombuffer(data, np.uint64).reshape(len(masks), -1).T.copy()


def _padded(rows: Sequence[Sequence[int]], fillers: Sequence[int]) -> Numbers:
    width = max(map(len, rows))
    filled = [[*row, *[x] * (width - len(row))] for row, x in zip(rows, fillers, strict=True)]
    return np.array(filled, np.intp)
