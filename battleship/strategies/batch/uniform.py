"""The fleets that `deal` gives, for many games at once."""

from collections.abc import Sequence

import numpy as np

from ...core.dealing import DEALERS_LABEL, deal, dealer, throwing_works
from ...core.dice import block_of, key_of
from ...core.rules import Rules
from .catalogue import Numbers, catalogue

_WORD = 2**32
_FEW = 24  # for fewer games than this, arrays are slower than dealing one by one


def dealt(rules: Rules, seed: int, games: Sequence[int]) -> Numbers:
    """Each game's fleet, numbered as in the catalogue.

    Every game reads one word of its own dice at each step, and throws its next ship with it.
    """
    dealer(rules)  # refuses rules that cannot be dealt
    places, ships = catalogue(rules), len(rules.ships)
    own = [places.options(length) for length in rules.lengths]
    options, choices = np.concatenate(own), np.array([*map(len, own)], np.int64)
    # As in `Dice.below`, a word from the ragged end of the range is passed over.
    fair_below = _WORD - _WORD % choices
    first = np.cumsum(choices) - choices  # where each ship's options start
    covers, denies = places.covers, places.denies

    fleets = np.zeros((ships + 1, len(games)), np.intp)  # the last row takes finished games' throws
    choices, fair_below, first = (np.append(a, a[-1]) for a in (choices, fair_below, first))
    waiting = np.arange(len(games))
    # For each waiting game: the ship to throw next, and the squares denied to it.
    ship, denied = np.zeros(len(games), np.intp), np.zeros((len(covers), len(games)), np.uint64)
    keys, block = [key_of(DEALERS_LABEL, seed, game) for game in games], 0
    while len(waiting) >= _FEW and throwing_works(rules):
        block += 1
        stream = b"".join([block_of(keys[game], block) for game in waiting.tolist()])
        words = np.frombuffer(stream, ">u4").reshape(-1, 16).T  # a row for each step
        for word in words[::-1].astype(np.int64, order="C"):
            thrown = (word < fair_below[ship]) & (ship < ships)
            place = options[first[ship] + word % choices[ship]]
            fleets[ship, waiting] = place
            clash = thrown & (covers.take(place, axis=1) & denied).any(axis=0)
            # A ship that was thrown stays, unless it clashes. Then that game starts again.
            denied = np.where(thrown, denied | denies.take(place, axis=1), denied)
            denied = np.where(clash, 0, denied)
            ship = np.where(clash, 0, ship + thrown)
        unfinished = ship < ships
        waiting, ship, denied = waiting[unfinished], ship[unfinished], denied[:, unfinished]
    if len(waiting):
        rest = (deal(rules, seed, games[game]) for game in waiting.tolist())
        fleets[:ships, waiting] = places.numbered(rest)
    return fleets[:ships]
