"""Fleets for a game whose rules may be too crowded for a fair deal."""

from contextlib import suppress
from functools import lru_cache

from ..core.dealing import deal, dealer
from ..core.dice import Dice
from ..core.errors import TooCrowded
from ..core.fleets import Fleet, find_fleet
from ..core.rules import Rules
from ..hiders.weighted import shaken
from ..priors import evenly, whole_weights


@lru_cache(maxsize=16)
def deals_fairly(rules: Rules) -> bool:
    """Whether `deal` works. A fleet that is known not to fit is an error."""
    with suppress(TooCrowded):
        return bool(dealer(rules))
    return False


@lru_cache(maxsize=16)
def _packed(rules: Rules) -> Fleet | None:
    return find_fleet(rules).fleet


def some_fleet(rules: Rules, seed: int) -> Fleet:
    """A fair deal if there is one. If not, the ships are packed in, and moved about at random."""
    if deals_fairly(rules):
        return deal(rules, seed)
    if not (packed := _packed(rules)):
        raise TooCrowded(
            f"the fleet is too crowded for the {rules.board} board: no way to place it was found;"
            " use a larger board or fewer ships"
        )
    return shaken(packed, whole_weights(evenly, rules), Dice("stirred", seed))
