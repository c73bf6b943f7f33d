"""The referee and the view of many games, as arrays."""

import numpy as np
from numpy.typing import NDArray

from ...core.rules import Rules
from ..counting import HIT_FACTOR
from ..suspicious import Suspicious
from .catalogue import Array, Numbers, catalogue
from .doubts import Doubts


class World:
    """Many games, each after the same number of shots.

    Attributes:
        games: For each column of the arrays, the column of `shots` that is its game.
        shots: For each turn and game, the square fired at, or -1.
        hits_wanted: How many hits each game still needs.
        factor: For each square: 1 if unfired, `HIT_FACTOR` if an unresolved hit, and otherwise 0.
        wounds: How many hits are unresolved.
        afloat: For each length, how many ships are not known to have sunk.
        spacing: For each placement, its factor from the hits near it; None if that is always 1.
        snugness: Likewise, its factor from the hits round it.
    """

    def __init__(self, rules: Rules, fleets: Numbers, player: Suspicious) -> None:
        close, clear = player.close, player.clear
        self._rules, self._places, self._fleets = rules, catalogue(rules), fleets
        self._close, self._turn = close, 0
        size, count, places = len(rules.board.squares), fleets.shape[1], self._places
        self.games = np.arange(count)
        self.shots = np.full((size, count), -1, np.int16)
        self.hits_wanted = np.full(count, sum(rules.lengths), np.intp)
        self.factor = np.ones((size, count), np.uint8)
        self.factor[list(rules.board.land)] = 0
        self.wounds = np.zeros(count, np.intp)
        self.afloat = np.repeat(np.bincount(places.kind)[:, None], count, axis=1)
        self.spacing: NDArray[np.uint32] | None = None
        if rules.touching != "allowed" or close != clear:
            self.spacing = np.full((len(places.placements) + 1, count), clear, np.uint32)
        self.snugness: NDArray[np.uint32] | None = None
        if player.beside:
            alone = player.snugness(places.placements[0], 0)
            self.snugness = np.full((len(places.placements), count), alone, np.uint32)
            each = [[player.snugness(place, 1) - alone] for place in places.placements]
            self._each_hit = places.pulls * np.array(each, np.uint32)
        # What only the referee knows. These keep a column for every game, finished or not.
        self._owner = np.full((size, count), -1, np.int8)
        for ship, numbers in enumerate(fleets):
            self._owner[places.squares[numbers].T, self.games] = ship
        self._unhit = np.repeat(np.array(rules.lengths, np.int8)[:, None], count, axis=1)
        self._doubts = Doubts(rules, count)

    @property
    def spacings(self) -> list[Array]:
        """Those of `spacing` and `snugness` that there are."""
        return [array for array in (self.spacing, self.snugness) if array is not None]

    def drop_finished(self) -> None:
        """Keep only the columns of the games that are still going."""
        keep = np.flatnonzero(self.hits_wanted)
        for name in ("games", "hits_wanted", "factor", "wounds", "afloat", "spacing", "snugness"):
            if (array := getattr(self, name)) is not None:
                setattr(self, name, array.take(keep, axis=-1))

    def fire(self, aimed: Numbers) -> None:
        """Fire one shot in each game that is still going, and take in the answers."""
        columns = np.flatnonzero(self.hits_wanted)
        squares, games = aimed[columns], self.games[columns]
        self.shots[self._turn, games] = squares
        self._turn += 1
        self.factor[squares, columns] = 0
        ships = self._owner[squares, games].astype(np.intp)
        hit = np.flatnonzero(ships >= 0)
        columns, squares, games, ships = columns[hit], squares[hit], games[hit], ships[hit]
        self._hit(columns, squares)
        unhit = self._unhit[ships, games] - 1
        self._unhit[ships, games] = unhit
        if self._rules.announcement.sinkings:
            sunk = np.flatnonzero((unhit == 0) & (self.hits_wanted[columns] > 0))
            self._sink(columns[sunk], squares[sunk], ships[sunk])

    def _hit(self, columns: Numbers, squares: Numbers) -> None:
        self.factor[squares, columns] = HIT_FACTOR
        self.hits_wanted[columns] -= 1
        self.wounds[columns] += 1
        if self.spacing is not None:
            near = self._places.near("never")[squares].T, columns
            self.spacing[near] = np.where(self.spacing[near] > 0, self._close, 0)
            self.spacing[self._places.near(self._rules.touching)[squares].T, columns] = 0
        if self.snugness is not None:
            self.snugness[:, columns] += self._each_hit[:, squares]

    def _sink(self, columns: Numbers, squares: Numbers, ships: Numbers) -> None:
        """Where a player plainly knows which placement sank, clear it. Elsewhere, reason."""
        told, places, games = self._rules.announcement, self._places, self.games[columns]
        lengths = np.take(self._rules.lengths, ships)
        plain = np.ones(len(columns), np.bool_)
        if not (told.place_when_sunk or told.name_when_hit) and self._rules.touching == "allowed":
            needs_every_hit = (self.wounds[columns] == lengths) & told.name_when_sunk
            plain = needs_every_hit & ~self._doubts.any_in(games)
        wrecks = self._fleets[ships[plain], games[plain]]
        self.factor[places.squares[wrecks].T, columns[plain]] = 0
        self.wounds[columns[plain]] -= lengths[plain]
        self.afloat[places.kind_of[wrecks], columns[plain]] -= 1
        if not plain.all():
            columns, games, ships, squares = (a[~plain] for a in (columns, games, ships, squares))
            unresolved = self.factor.take(columns, axis=1) == HIT_FACTOR
            afloat = self.afloat[:, columns]
            resolved = unresolved & self._doubts.sink(games, ships, squares, unresolved, afloat)
            square, entry = np.nonzero(resolved)
            self.factor[square, columns[entry]] = 0
            self.wounds[columns] -= np.bincount(entry, minlength=len(columns))
            self.afloat[:, columns] = afloat
