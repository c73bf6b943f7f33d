"""A position's undecided ships as arrays, for the counting methods."""

import numpy as np
from numpy.typing import NDArray

from .position import Position

# Every dtype is named, as numpy's default integer has only 32 bits in a browser.
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class UndecidedShips:
    """The ships with more than one place, numbered from 0, fewest places first.

    Attributes:
        ships: Each one's number in the rules.
        places: Each one's berths.
        sizes: How many places each has.
        boxes: For each, four rows: the top, left, bottom and right of its places.
        hits: The hits that these ships must cover, as a bit mask.
        covered: For each, how many of those hits each place covers.
        number: The type of the counts: integers, or floats if the places have weights.
        weights: For each, the weight of each place.
    """

    def __init__(self, position: Position) -> None:
        self.board, self.touching = position.rules.board, position.rules.touching
        self.position, everyone = position, position.places
        self.ships = [ship for ship, places in enumerate(everyone) if len(places) > 1]
        self.ships.sort(key=lambda ship: len(everyone[ship]))
        self.places = [everyone[ship] for ship in self.ships]
        self.sizes = list(map(len, self.places))
        self.hits = position.hits
        for places in everyone:
            if len(places) == 1:
                self.hits &= ~places[0].covers
        self.number: type = np.float64 if position.weights else np.int64
        self.weights: list[Ints] = [
            np.array(list(map(position.weight, places)), self.number) for places in self.places
        ]
        self.boxes: list[Ints] = []
        self.covered: list[Ints] = []
        for places in self.places:
            ends = [(b.placement[0], b.placement[-1]) for b in places]
            rows, columns = np.divmod(np.array(ends, np.int64).T, self.board.columns)
            self.boxes.append(np.stack([rows[0], columns[0], rows[1], columns[1]]))
            counts = [(berth.covers & self.hits).bit_count() for berth in places]
            self.covered.append(np.array(counts, np.int64))
        self._fits: dict[tuple[int, int], Flags] = {}

    def fits(self, one: int, other: int) -> Flags:
        """For each place of one ship and each place of another, whether both may be used."""
        if one > other:
            return self.fits(other, one).T
        if (one, other) not in self._fits:
            a = self.boxes[one].astype(np.int8)[:, :, None]
            b = self.boxes[other].astype(np.int8)[:, None, :]
            down, along = np.maximum(a[:2] - b[2:], b[:2] - a[2:])  # the steps between them
            water_between = 0 if self.touching == "allowed" else 1
            apart = np.maximum(down, along) > water_between
            at_corner = (down == 1) & (along == 1) & (self.touching == "corners")
            self._fits[one, other] = apart | at_corner
        return self._fits[one, other]
