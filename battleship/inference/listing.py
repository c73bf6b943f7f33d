"""Counting for any rules: list the ways to place all ships but two, and count those two in bulk.

Give each pair of places for the last two ships a bit. Each place of a listed ship has a row of such
bits, set for the pairs that it leaves open. The pairs that finish an arrangement are then the bits
set in all of its ships' rows, and the processor finds and counts those 64 at a time.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import prod

import numpy as np
from numpy.typing import NDArray

from .steps import Steps
from .undecided import Flags, Ints, UndecidedShips

Bits = NDArray[np.uint64]

_CHUNK = 40_000  # words in one array, so that it stays in the processor's cache


def listing_cost(undecided: UndecidedShips) -> float:
    """Roughly how much work `count_by_listing` will be. A second is about two billion."""
    sizes = undecided.sizes
    if len(sizes) <= 2:
        return 100 * prod(sizes)
    at_once = 1 if undecided.position.weights else 50  # weights cannot be packed as bits
    return prod(sizes) / at_once * 0.7 ** min(undecided.hits.bit_count(), 3) + 100 * prod(sizes[2:])


def arrangements(undecided: UndecidedShips, ships: Sequence[int]) -> Iterator[tuple[Ints, Ints]]:
    """In batches, the ways to place these ships so that the others might still cover the hits.

    A batch is a row of places for each ship, and the number of hits that each way leaves over.
    """
    most = [int(covered.max()) for covered in undecided.covered]

    def extend(placed: Ints, left: Ints) -> Iterator[tuple[Ints, Ints]]:
        if len(placed) == len(ships):
            yield placed, left
            return
        ship = ships[len(placed)]
        others_cover = sum(most) - sum(most[s] for s in ships[: len(placed) + 1])
        step = max(8 * _CHUNK // undecided.sizes[ship], 1)
        for start in range(0, len(left), step):
            part, short = placed[:, start : start + step], left[start : start + step]
            free = short[:, None] - others_cover <= undecided.covered[ship]
            for earlier, places in zip(ships, part, strict=False):
                free &= undecided.fits(earlier, ship)[places]
            way, place = np.nonzero(free)
            yield from extend(
                np.vstack([part[:, way], place]), short[way] - undecided.covered[ship][place]
            )

    return extend(np.zeros((0, 1), np.int64), np.array([undecided.hits.bit_count()], np.int64))


def count_by_listing(undecided: UndecidedShips) -> Steps[list[Ints]]:
    """For each ship and each of its places, the number of fleets that use it."""
    everyone = range(len(undecided.ships))
    counts: dict[int, Ints] = {}
    weighted, number = undecided.position.weights, undecided.number
    last_two = _WeighedLastTwo if weighted else _LastTwo
    while len(counts) < len(everyone):
        # Only a listed ship gets its counts, so the ships take turns at being the last two.
        order = sorted(everyone, key=lambda ship: ship in counts)
        listed = order[:-2] if len(order) > 2 else order
        ending = last_two(undecided, listed, *order[-2:]) if len(order) > 2 else None
        totals: dict[int, Ints] = {s: np.zeros(undecided.sizes[s], number) for s in listed}
        for placed, left in arrangements(undecided, listed):
            ways = ending.ways(placed, left) if ending else None
            if weighted:
                for ship, places in zip(listed, placed, strict=True):
                    own = undecided.weights[ship].take(places)
                    ways = own if ways is None else ways * own
            for ship, places in zip(listed, placed, strict=True):
                totals[ship] += np.bincount(places, ways, undecided.sizes[ship]).astype(number)
            # The batches come in the order of the first ship's places.
            through = int(placed[0, -1]) / undecided.sizes[listed[0]] if placed.size else 0
            new = min(len(listed), len(everyone) - len(counts))
            yield (len(counts) + through * new) / len(everyone)
        counts |= totals
        for ship in everyone:  # ships with the same places have the same counts
            for twin in listed:
                if undecided.places[twin] == undecided.places[ship]:
                    counts.setdefault(ship, counts[twin])
    return [counts[ship] for ship in everyone]


class _LastTwo:
    """Counts the ways to finish an arrangement with two more ships, 64 ways to an operation."""

    def __init__(self, undecided: UndecidedShips, listed: list[int], a: int, b: int) -> None:
        self._undecided, self._listed, self._a, self._b = undecided, listed, a, b
        self._tables: dict[int, list[list[Bits]]] = {}

    def ways(self, placed: Ints, left: Ints) -> Ints:
        ways = np.zeros(len(left), np.int64)
        for hits in np.flatnonzero(np.bincount(left)).tolist():
            if hits not in self._tables:
                self._tables[hits] = self._make_tables(hits)
            chosen = np.flatnonzero(left == hits)
            open_to = [_survivors(tables, placed[:, chosen]) for tables in self._tables[hits]]
            # With no hit to cover, it is quicker to count all pairs and take away the clashes.
            ways[chosen] = open_to[0] if hits else open_to[1] * open_to[2] - open_to[0]
        return ways

    def _make_tables(self, hits: int) -> list[list[Bits]]:
        """For each listed ship's places, which pairs (and single places) stay open, as bits."""
        undecided, a, b = self._undecided, self._a, self._b
        wanted = undecided.covered[a][:, None] + undecided.covered[b] == hits
        i, j = np.nonzero(wanted & (undecided.fits(a, b) == bool(hits)))
        beside = [(undecided.fits(ship, a), undecided.fits(ship, b)) for ship in self._listed]
        tables = [[as_words(to_a.take(i, 1) & to_b.take(j, 1)) for to_a, to_b in beside]]
        if not hits:
            tables.append([as_words(to_a & (undecided.covered[a] == 0)) for to_a, _ in beside])
            tables.append([as_words(to_b & (undecided.covered[b] == 0)) for _, to_b in beside])
        return tables


class _WeighedLastTwo(_LastTwo):
    """The total weight of those ways, as a product of matrices."""

    def ways(self, placed: Ints, left: Ints) -> Ints:
        undecided, a, b = self._undecided, self._a, self._b
        ways: Ints = np.zeros(len(left), undecided.number)
        covered = undecided.covered[a][:, None] + undecided.covered[b]
        both = np.outer(undecided.weights[a], undecided.weights[b])
        both[~undecided.fits(a, b)] = 0
        step = _CHUNK // undecided.sizes[b] + 1
        for hits in np.flatnonzero(np.bincount(left)).tolist():
            pairs, chosen = np.where(covered == hits, both, 0), np.flatnonzero(left == hits)
            for some in np.split(chosen, range(step, len(chosen), step)):
                to_a, to_b = (self._open_to(ship, placed[:, some]) for ship in (a, b))
                ways[some] = ((to_a.astype(pairs.dtype) @ pairs) * to_b).sum(axis=1)
        return ways

    def _open_to(self, ship: int, placed: Ints) -> Flags:
        beside = zip(self._listed, placed, strict=True)
        fits: list[Flags] = [self._undecided.fits(other, ship)[at] for other, at in beside]
        return reduce(lambda one, other: one & other, fits)


def as_words(flags: Flags) -> Bits:
    """Each row of flags, packed 64 to a word, with the first in the lowest bit."""
    packed = np.zeros((len(flags), (flags.shape[1] + 63) // 64 * 8), np.uint8)
    packed[:, : (flags.shape[1] + 7) // 8] = np.packbits(flags, axis=1, bitorder="little")
    return packed.view(np.uint64)


def _survivors(tables: list[Bits], placed: Ints) -> Ints:
    """For each arrangement, how many bits are set in the rows of all its ships' places."""
    counts = np.zeros(placed.shape[1], np.int64)
    step = _CHUNK // (tables[0].shape[1] + 1) + 1
    for start in range(0, len(counts), step):
        part = placed[:, start : start + step]
        bits = tables[0].take(part[0], 0)
        for table, places in zip(tables[1:], part[1:], strict=True):
            bits &= table.take(places, 0)
        counts[start : start + step] = np.bitwise_count(bits).sum(axis=1, dtype=np.uint32)
    return counts
