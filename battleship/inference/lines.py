"""Counting when ships may touch: list the ships that lie one way, and multiply out the rest.

Ships that lie across in different rows can never clash. So once the ships that lie down are
placed, the rows are independent, and their counts multiply. And the fewer of the two kinds can
be the ones listed: of five ships, that is never more than two.

Call the rows (or the columns) lines, and the listed ships crossers. The count has three steps:

1. `_LineFillings` makes a table for each line: the ways to lay each set of ships along it and
   cover its hits, for each way that the crossers might block it. Read `tables.py` first.
2. `_ParallelLines.count` lists the crossers' places, and for each multiplies the lines' tables.
   The product's entry for all the other ships is the number of fleets with the crossers there.
3. The ships that lie along a line need their counts too. A filling of a line is in as many fleets
   as there are ways to put the remaining ships outside it, so step 2 also totals those ways, and
   `credit_lines` hands them out at the end.

Most lines have no hit, and so may stay empty. Their tables have logarithms, which are added, as
that is much quicker than multiplying.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, combinations, product
from math import comb, inf, perm, prod

import numpy as np
from numpy.typing import NDArray

from ..core.board import mask_of, members
from .steps import Steps, part
from .tables import divide, exponential, logarithm, multiply_quickly
from .undecided import Ints, UndecidedShips

_BATCH = 8192
_LARGEST = 8e6  # entries in one line's array, which keeps the memory under 300 MB


def lines_cost(undecided: UndecidedShips) -> float:
    """Roughly how much work `count_by_lines` will be, or infinity if it cannot be used."""
    ships, sides = len(undecided.sizes), (undecided.board.rows, undecided.board.columns)
    # Only the results need fit in 64 bits: sums and products that wrap on the way come back.
    if undecided.touching != "allowed" or not 3 < ships < 8 or prod(undecided.sizes) >= 2**60:
        return inf
    if undecided.position.never_subtract:
        return inf
    # The work is in the units of `listing_cost`: first the products, and then the lines' tables.
    one_way = sum(undecided.sizes) / ships / 2
    products = sum(
        comb(ships, n) * (one_way**n * 3 ** (ships - n) + 2000 * 2 ** (ships - n))
        for n in range(ships // 2 + 1)
    )
    work = 2.0 * sum(sides) * products
    lengths = tuple(len(places[0].placement) for places in undecided.places)
    for (lines, width), most in ((sides, ships // 2), (sides[::-1], (ships - 1) // 2)):
        fillings, crossings = _fillings(width, lengths), (width + 1) ** most
        if fillings * (crossings + 10) > _LARGEST:
            return inf
        work += lines * fillings * (20 * crossings + 400)
    return work


@lru_cache(maxsize=256)
def _fillings(width: int, lengths: tuple[int, ...]) -> int:
    """The ways to lay some of these ships along an empty line: to order them among the gaps."""
    sets = (some for n in range(len(lengths) + 1) for some in combinations(lengths, n))
    return sum(perm(width - sum(s) + len(s), len(s)) for s in sets if sum(s) <= width)


def count_by_lines(undecided: UndecidedShips) -> Steps[list[Ints]]:
    """For each ship and each of its places, the number of fleets that use it."""
    ships = range(len(undecided.ships))
    kinds = [undecided.places.index(places) for places in undecided.places]  # twins share a kind
    counts: list[Ints] = [np.zeros(size, undecided.number) for size in undecided.sizes]
    # Each pass says whether the lines run across, and the most ships that may cross them.
    # An even split between across and down must be counted one way round only.
    passes = [(True, len(ships) // 2), (False, (len(ships) - 1) // 2)]
    # With no even split and no one-square ship, the second may be the first's mirror image.
    two_ways = len(ships) % 2 and 1 not in undecided.position.rules.lengths
    mirror = undecided.position.mirror(lambda row, column: (column, row)) if two_ways else None
    if mirror:
        passes.pop()
    for number, (across, most) in enumerate(passes):
        # Sets of crossers that differ only by twins have the same count, so one stands for all.
        alike = defaultdict(list)
        for crossers in range(most + 1):
            for crossing in combinations(ships, crossers):
                alike[tuple(sorted(kinds[ship] for ship in crossing))].append(crossing)
        lines = _ParallelLines(undecided, across, most)
        share = 1 / len(alike) / len(passes)  # of the work, for showing progress
        for done, crossings in enumerate(alike.values(), number * len(alike)):
            counting = lines.count(crossings[0], len(crossings), counts)
            yield from part(counting, done * share, (done + 1) * share)
        lines.credit_lines(counts)
    if mirror:  # the pass left out gives each place what this one gave its image
        for count, places in zip(counts, undecided.places, strict=True):
            by_place = dict(zip(places, count.tolist(), strict=True))
            count += np.array([by_place[mirror[berth]] for berth in places], np.int64)
    # One twin has stood in for the others, so they share out their counts.
    twins = ([counts[ship] for ship in ships if kinds[ship] == kind] for kind in kinds)
    return [np.sum(each, axis=0) // len(each) for each in twins]


class _LineFillings:
    """One row (or column): the ways to fill it, given where other ships cross it.

    A filling puts some of the ships along the line, without overlap. A crossing is where the
    crossers block it. Squares are counted along the line, and sets of them are bit masks.

    Attributes:
        hits: The line's hits.
        ways: A row for each set of ships and a column for each crossing: the fillings that use
            just those ships, and with the crossers cover every hit.
    """

    def __init__(
        self,
        options: Sequence[Sequence[int]],
        weights: Sequence[Sequence[float]],
        hits: int,
        crossed: Ints,
    ) -> None:
        """`options` has the masks of each ship's places here. `crossed` has each crossing's.

        `weights` has the places' weights, or is empty.
        """
        self.hits, self._crossed = hits, crossed.astype(np.int32)
        # A column for each filling. Its rows are the ships used, the squares used, and then each
        # ship's place. Start from the empty line, and add one ship at a time wherever it fits.
        fillings = np.zeros((2, 1), np.int64)
        for ship, places in enumerate(options):
            masks = np.array([0, *places], np.int64)  # the first is for lying elsewhere
            filling, place = np.nonzero(fillings[1][:, None] & masks == 0)
            fillings = np.vstack([fillings[:, filling], place])
            fillings[0, place > 0] |= 1 << ship
            fillings[1] |= masks[place]
        self._used, self._squares, *self._chosen = fillings.astype(np.int32)
        shape = (2 ** len(options), len(crossed))
        number: type = np.float64 if weights else np.int64
        self._weights: Ints = np.ones(len(self._used), number)
        for own, chosen in zip(weights, self._chosen, strict=False):
            self._weights *= np.array([1.0, *own]).take(chosen)
        # Add each legal filling to its cell of the table.
        legal, cell = self._legal()
        tally = np.bincount(cell, self._weights.take(legal) if weights else None, prod(shape))
        self.ways: Ints = tally.reshape(shape).astype(self._weights.dtype)

    def _legal(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each filling that each crossing allows, and its cell of `ways`. Too large to keep."""
        crossed, squares, hits = self._crossed[:, None], self._squares, self.hits
        # The two must not overlap, and the crossers must cover the hits that the filling leaves.
        legal = (crossed & squares == 0) & (crossed & hits == hits & ~squares)
        crossing, filling = np.divmod(np.flatnonzero(legal), len(squares))
        return filling, (self._used * len(crossed)).astype(np.intp)[filling] + crossing

    def credit(self, lines: list[tuple[Ints, list[list[int]]]], counts: list[Ints]) -> None:
        """Give each place its fleets, in all the lines that are like this one.

        Each line has the ways to put each set of ships elsewhere, and its places' numbers.
        """
        filling, cell = self._legal()
        for outside, numbers in lines:
            fleets = np.zeros_like(self._weights)
            # Reversing the sets pairs each with the ships that it leaves out.
            np.add.at(fleets, filling, outside[::-1].take(cell))
            fleets *= self._weights
            for count, chosen, own in zip(counts, self._chosen, numbers, strict=True):
                by_place = np.zeros(1 + len(own), fleets.dtype)
                np.add.at(by_place, chosen, fleets)
                count[own] += by_place[1:]


class _ParallelLines:
    """The board as parallel lines, crossed by at most so many ships."""

    def __init__(self, undecided: UndecidedShips, across: bool, most: int) -> None:
        board, self._undecided = undecided.board, undecided
        lines, width = (board.rows, board.columns) if across else (board.columns, board.rows)
        # A line's crossings are one number, with a digit for each ship: 0, or 1 + where it crosses.
        self._base = width + 1
        digits = product(range(self._base), repeat=most)
        crossed = np.array([mask_of(d - 1 for d in number if d) for number in digits], np.int64)
        options: list[list[dict[int, int]]] = [  # by line and ship, each place's number and mask
            [{} for _ in undecided.ships] for _ in range(lines)
        ]
        self._crossers: list[Ints] = []  # for each ship, its places that cross the lines
        self._digits: list[NDArray[np.intp]] = []  # for each ship, line and place, its digit
        line_numbers = np.arange(lines, dtype=np.int64)[:, None]
        for ship, box in enumerate(undecided.boxes):
            # Each place's first and last line, and where it starts and ends along them.
            first, start, last, end = box if across else box[[1, 0, 3, 2]]
            lies_across = box[0] == box[2]
            along = lies_across == across
            for place in np.flatnonzero(along).tolist():
                start_to_end = (2 << end[place]) - (1 << start[place])
                options[first[place]][ship][place] = int(start_to_end)
            crosses = (first <= line_numbers) & (line_numbers <= last)
            self._digits.append(np.where(crosses, start + 1, 0).astype(np.intp))
            self._crossers.append(np.flatnonzero(~along).astype(np.int64))
        hits = [board.position(square) for square in members(undecided.hits)]
        if not across:
            hits = [(column, row) for row, column in hits]
        weights = undecided.weights if undecided.position.weights else []
        fillings = cache(partial(_LineFillings, crossed=crossed))  # lines that are alike share
        self._lines: list[_LineFillings] = []
        for line, here in enumerate(options):
            masks = tuple(tuple(own.values()) for own in here)
            its_weights = tuple(tuple(w[list(here[s])].tolist()) for s, w in enumerate(weights))
            its_hits = mask_of(at for on, at in hits if on == line)
            self._lines.append(fillings(masks, its_weights, its_hits))
        self._numbers = [[list(own) for own in line] for line in options]
        self._unhit = [number for number, line in enumerate(self._lines) if not line.hits]
        self._struck = [number for number, line in enumerate(self._lines) if line.hits]
        ways = np.stack([line.ways for line in self._lines], axis=1)
        self._unhit_ways = ways[:, self._unhit]
        self._logs = logarithm(self._unhit_ways)
        self._outside = np.zeros_like(ways)  # for each line, the ways to put each set elsewhere

    def count(self, crossing: Sequence[int], times: int, counts: list[Ints]) -> Steps[None]:
        """Count, so many times over, the fleets in which exactly these ships cross the lines."""
        crossers = mask_of(crossing)
        # The sets of the other ships. The last is all of them.
        sets = [ships for ships in range(2 ** len(counts)) if not ships & crossers]
        everything = self._placings(crossing)
        for start in range(0, everything.shape[1], _BATCH):
            yield start / everything.shape[1]
            placed = everything[:, start : start + _BATCH]
            # For each line and each placing of the crossers, the number of its crossing.
            crossed = np.zeros((len(self._lines), placed.shape[1]), np.intp)
            weights: Ints = np.full(placed.shape[1], times, self._undecided.number)
            for ship, places in zip(crossing, placed, strict=True):
                crossed = crossed * self._base + self._digits[ship].take(places, 1)
                weights *= self._undecided.weights[ship].take(places)
            whole, outside = self._multiply_out(sets, crossed, weights)
            for ship, places in zip(crossing, placed, strict=True):
                np.add.at(counts[ship], places, whole[-1])
            for line, at in enumerate(crossed):
                # A line without hits notes the whole product, and is divided out of it later.
                for ships, ways in zip(sets[:-1], outside.get(line, whole), strict=False):
                    np.add.at(self._outside[ships | crossers, line], at, ways)

    def credit_lines(self, counts: list[Ints]) -> None:
        """After the last `count`, give the ships that lie along the lines their share."""
        # The whole product, divided by a line's own table, is the product of the others.
        self._outside[:, self._unhit] = divide(self._outside[:, self._unhit], self._unhit_ways)
        alike = defaultdict(list)
        for number, line in enumerate(self._lines):
            alike[line].append((self._outside[:, number], self._numbers[number]))
        for line, those in alike.items():
            line.credit(those, counts)

    def _placings(self, ships: Sequence[int]) -> Ints:
        """A column for each way that these ships can cross the lines together."""
        placed = np.zeros((0, 1), np.int64)
        for ship in ships:
            free = np.ones((placed.shape[1], len(self._crossers[ship])), np.bool_)
            for earlier, places in zip(ships, placed, strict=False):
                free &= self._undecided.fits(earlier, ship)[places][:, self._crossers[ship]]
            way, place = np.nonzero(free)
            placed = np.vstack([placed[:, way], self._crossers[ship][place]])
        return placed

    def _multiply_out(
        self, sets: list[int], crossed: NDArray[np.intp], times: Ints
    ) -> tuple[Ints, dict[int, Ints]]:
        """The product of all the lines' tables and, for each line with hits, that of the rest."""
        logs = np.zeros((crossed.shape[1], len(sets)), self._logs.dtype)
        by_line = self._logs[sets].transpose(1, 2, 0).copy()  # whole rows are quickest to gather
        for own, line in zip(by_line, self._unhit, strict=True):
            logs += own.take(crossed[line], 0)
        tables = [self._lines[line].ways[sets].take(crossed[line], 1) for line in self._struck]
        unhit = exponential(logs.T) * times
        # A table with hits cannot be divided by. So keep the running products from the top and
        # from the bottom: what is outside a line is the product above it, times that below.
        *above, whole = accumulate(tables, multiply_quickly, initial=unhit)
        from_the_bottom = list(accumulate(reversed(tables[1:]), multiply_quickly))
        below = reversed(from_the_bottom)
        outside = [*map(multiply_quickly, above, below), *above[-1:]]  # none is below the last
        return whole, dict(zip(self._struck, outside, strict=True))
