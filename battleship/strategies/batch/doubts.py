"""Which hits a sinking accounts for, when ships may touch: `View`'s reasoning, as arrays.

Read `View._sink` first, which does the same for one game. "Sunk" does not say which hits were that
ship's, so each sinking is a doubt: a list of the placements, all on hits, that the wreck may have.
Three rules are then applied until nothing changes:

1. A square that is in all of a doubt's placements is certainly that wreck's. It is resolved.
2. No other wreck can have that square, so other doubts lose their placements over it.
3. A doubt with one placement left is settled. If sinkings are not named, that tells the ship's
   length, and once no ship of that length is afloat the other doubts lose those placements too.

Sets of squares are bit masks, as in the catalogue: a row for each 64 squares.
"""

import numpy as np
from numpy.typing import NDArray

from ...core.rules import Rules
from ...inference.listing import as_words
from ...inference.undecided import Flags
from .catalogue import Numbers, catalogue


class Doubts:
    """For each game and each ship sunk in it, the placements that may have been that wreck."""

    def __init__(self, rules: Rules, games: int) -> None:
        self._places, self._named = catalogue(rules), rules.announcement.name_when_sunk
        shape = (games, len(rules.ships))
        self._in_doubt = np.zeros(shape, np.bool_)
        self._sank_at = np.zeros(shape, np.intp)
        # A slot for each placement over that square, as in `Catalogue.over`: is it still possible?
        self._possible = np.zeros((*shape, self._places.over.shape[1]), np.bool_)

    def any_in(self, games: Numbers) -> Flags:
        """Whether some earlier sinking is still in doubt."""
        return self._in_doubt[games].any(axis=1)  # type: ignore[return-value]

    def sink(
        self, games: Numbers, ships: Numbers, squares: Numbers, unresolved: Flags, afloat: Numbers
    ) -> Flags:
        """Hear a sinking in each of these games. Gives the hits now resolved, and updates `afloat`.

        `unresolved` has a row for each square and `afloat` for each length, with a column a game.
        """
        places, columns = self._places, np.arange(len(games))
        options = places.over[squares].T  # a row for each slot
        possible = options < len(places.placements)
        options[~possible] = 0  # these slots are padding, but must hold a number to look up
        # A wreck lies wholly on unresolved hits, and has the length of a ship that may have sunk.
        elsewhere = ~as_words(unresolved.T).T
        possible &= ~(places.covers[:, options] & elsewhere[:, None]).any(axis=0)
        if self._named:
            possible &= places.kind_of[options] == places.kind[ships]
            afloat[places.kind[ships], columns] -= 1
        else:
            possible &= afloat[places.kind_of[options], columns] > 0
        self._in_doubt[games, ships] = True
        self._sank_at[games, ships] = squares
        self._possible[games, ships] = possible.T
        # Unpack the masks into a flag for each square.
        resolved = self._settle(games, afloat).T.copy().view(np.uint8)
        return np.unpackbits(resolved, axis=1, count=len(unresolved), bitorder="little").T > 0

    def _settle(self, games: Numbers, afloat: Numbers) -> NDArray[np.uint64]:
        """Apply the three rules in these games, and give each game's mask of resolved squares."""
        # These arrays have an entry for each doubt.
        column, ship = np.nonzero(self._in_doubt[games])
        game = games[column]
        # These have one for each possible placement, with those of one doubt side by side.
        doubt, slot = np.nonzero(self._possible[game, ship])
        place = self._places.over[self._sank_at[game, ship][doubt], slot]
        resolved = np.zeros((len(self._places.covers), len(games)), np.uint64)
        while len(place):
            covers, kind = self._places.covers[:, place], self._places.kind_of[place]
            first = np.flatnonzero(np.diff(doubt, prepend=-1))  # where each doubt's entries start
            choices = np.diff(first, append=len(doubt))  # and how many it has
            # Rule 1.
            certain = np.bitwise_and.reduceat(covers, first, axis=1)
            for word, own in zip(resolved, certain, strict=True):
                np.bitwise_or.at(word, column[doubt[first]], own)
            # Rule 2.
            of_others = resolved[:, column[doubt]] & ~np.repeat(certain, choices, axis=1)
            keep = ~(covers & of_others).any(axis=0)
            # Rule 3.
            settled = np.repeat(choices == 1, choices)
            keep &= ~settled
            if not self._named:
                np.subtract.at(afloat, (kind[settled], column[doubt[settled]]), 1)
                keep &= afloat[kind, column[doubt]] > 0
            if keep.all():
                break
            doubt, slot, place = doubt[keep], slot[keep], place[keep]
        # Only what is left stays in doubt.
        self._in_doubt[games] = self._possible[game, ship] = False
        self._in_doubt[game[doubt], ship[doubt]] = True
        self._possible[game[doubt], ship[doubt], slot] = True
        return resolved
