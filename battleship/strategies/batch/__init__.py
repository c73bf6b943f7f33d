"""Thousands of games at once, for `density`, `best` and any `Suspicious` player.

It fires exactly the shots that those strategies fire one game at a time. Each array has the games
along its last axis, so that one numpy operation takes a step in all of them.

Start at `shots_fired`, the game loop. `world` is the referee and the view, `scoring` the players,
and `uniform` the dealer. All of them know a placement by its number in the `catalogue`.
"""

from collections.abc import Sequence

import numpy as np

from ...core.rules import Rules
from .catalogue import Array, Numbers, catalogue
from .scoring import Scorer, scorer_for
from .uniform import dealt
from .world import World

__all__ = ["Scorer", "batch_size", "catalogue", "dealt", "scorer_for", "shots_fired"]

_SQUARES_AT_ONCE = 350_000  # enough to drown numpy's cost per call, and few enough for the cache
_WORTH_DROPPING = 0.15  # the share of finished games at which it pays to copy the rest


def batch_size(rules: Rules) -> int:
    """How many games are best played at once."""
    return _SQUARES_AT_ONCE // max(len(rules.board.squares), 50)


def shots_fired(scorer: Scorer, fleets: Numbers, seed: int, games: Sequence[int]) -> Array:
    """A row for each turn and a column for each game: the square fired at, or -1 once it is over.

    `fleets` has a row for each ship, which holds its placements' numbers in the catalogue.
    """
    world = World(scorer.rules, fleets, scorer.player)
    aim = scorer.aiming(seed, games)
    with np.errstate():  # which restores the buffer's size
        np.setbufsize(256)  # or numpy copies each row through a buffer, to join it to the next
        while playing := np.count_nonzero(world.hits_wanted):
            if playing <= (1 - _WORTH_DROPPING) * len(world.games):
                world.drop_finished()
            world.fire(aim(world))
    return world.shots
