"""A position's ships, sorted into kinds that the sweep need not tell apart."""

from dataclasses import dataclass, field
from functools import reduce
from operator import and_

from ..core.berths import Berth
from .position import Position


@dataclass
class Kind:
    """Ships with the same places.

    Attributes:
        ships: Their numbers in the rules.
        places: Where those in doubt may lie.
        certain: Where one or another of them is known to lie.
        anchor: The squares that a ship on its own covers wherever it lies, as a bit mask. No
            other ship can come near them, so to cover them is to use this ship exactly once.
    """

    ships: list[int]
    places: list[Berth]
    certain: list[Berth] = field(default_factory=list)
    anchor: int = 0

    @property
    def in_doubt(self) -> int:
        """How many are still to be placed."""
        return len(self.ships) - len(self.certain)


def kinds_of(position: Position) -> tuple[list[Kind], int]:
    """The kinds, and the squares that the ships in doubt must cover, as a bit mask."""
    kinds, needed = [], position.hits
    for first, places in enumerate(position.places):
        if position.places.index(places) == first:
            kind = Kind([n for n, own in enumerate(position.places) if own == places], places)
            if len(kind.ships) == 1:
                kind.anchor = reduce(and_, (berth.covers for berth in places))
                needed |= kind.anchor
            kinds.append(kind)
    # Fix each place that is forced. That closes others, and so may force more.
    while sole := _sole_cover(kinds, needed):
        kind, berth = sole
        kind.certain.append(berth)
        needed &= ~berth.covers
        for each in kinds:
            each.places = [b for b in each.places if each.in_doubt and not b.covers & berth.denies]
    return kinds, needed


def _sole_cover(kinds: list[Kind], needed: int) -> tuple[Kind, Berth] | None:
    """A place that must be used, since no other covers one of the needed squares."""
    options = [(kind, berth) for kind in kinds for berth in kind.places if berth.covers & needed]
    # The squares that at least one of these places covers, and those that at least two do.
    once = twice = 0
    for _, berth in options:
        twice |= once & berth.covers
        once |= berth.covers
    return next((option for option in options if option[1].covers & needed & ~twice), None)
