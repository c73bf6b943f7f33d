"""When counting would take too long: search for one fleet, or estimate from random ones."""

from bisect import bisect
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from ..core.berths import Berth
from ..core.dice import Dice
from .position import Position
from .steps import Steps

_LOOKS = 1_500_000  # at places, in one search or estimate
_SHORTLIST = 24
_FINE = 10**9  # a weighted fleet starts at this, so that whole-number division loses nothing
_FAVOUR = 11  # for each hit that a place covers; it alters an estimate's error, not its mean

Placed = dict[int, Berth]


class SearchOutcome(NamedTuple):
    """A fleet that fits, if one was found; and whether the search gave up before its end."""

    fleet: Placed | None = None
    gave_up: bool = False

    @property
    def none_exists(self) -> bool:
        """Whether the search tried everything, and found no fleet."""
        return self.fleet is None and not self.gave_up


class _Option(NamedTuple):
    """One ship's place: its squares hit and unhit, its weight, and its share in a draw."""

    ship: int
    berth: Berth
    hits: int
    unhit: int
    weight: int
    tickets: int


class _FleetBuilder:
    """Places the ships one at a time, covering the hits first. Each fleet arises in one way.

    Attributes:
        spare: How many of the fleet's squares have not been hit.
    """

    def __init__(self, position: Position) -> None:
        self.looks = 0
        self.spare = sum(position.rules.lengths) - position.hits.bit_count()
        covering: dict[int, list[_Option]] = {
            square: [] for square in position.rules.board.squares if position.hits >> square & 1
        }
        free: list[list[_Option]] = [[] for _ in position.places]
        for ship, places in enumerate(position.places):
            # Half the tickets are shared evenly, or the first ship would always take a heavy place
            # that a later one wants as much.
            even = sum(map(position.weight, places)) // len(places) if position.weights else 0
            for berth in places:
                hits = [square for square in berth.placement if square in covering]
                unhit, weight = len(berth.placement) - len(hits), position.weight(berth)
                option = _Option(ship, berth, len(hits), unhit, weight, weight + even)
                for options in [covering[square] for square in hits] or [free[ship]]:
                    options.append(option)
        for options in covering.values():
            options.sort(key=lambda option: (option.unhit, -option.hits))
        # First the hits in the longest runs, and of those the ones with the least choice.
        self._covering = sorted(covering.items(), key=lambda item: _choice(item[1]))
        self._free = sorted(enumerate(free), key=lambda item: len(item[1]))

    def options(self, placed: Placed, denied: int) -> list[_Option] | None:
        """Where the next ship may try to go, or None if the fleet is complete."""
        self.looks += 10 + len(self._covering) // 4
        for square, options in self._covering:
            if not denied >> square & 1:  # no place lies beside a hit, so denied means covered
                return options
        return next((options for ship, options in self._free if ship not in placed), None)

    def legal(
        self, options: list[_Option], placed: Placed, denied: int, spare: int
    ) -> list[_Option]:
        """The options for a ship not yet placed, which clash with none that is."""
        self.looks += len(options)
        return [
            option
            for option in options
            if option.ship not in placed
            and option.unhit <= spare
            and not option.berth.covers & denied
        ]


def _choice(options: list[_Option]) -> tuple[int, int]:
    """A key that sorts first the hits in the longest runs, and then those with fewest options."""
    return -max((option.hits for option in options), default=0), len(options)


def search(position: Position, looks: int = _LOOKS) -> Steps[SearchOutcome]:
    """Look for one fleet that fits the position."""
    builder = _FleetBuilder(position)
    kinds = [position.places.index(places) for places in position.places]  # twins share a kind

    def extend(placed: Placed, denied: int, spare: int) -> Steps[SearchOutcome]:
        if (options := builder.options(placed, denied)) is None:
            return SearchOutcome(placed)
        if builder.looks > looks:
            return SearchOutcome(gave_up=True)
        yield builder.looks / looks
        legal = builder.legal(options, placed, denied, spare)
        # What fails for one twin fails for the other.
        distinct = {(kinds[option.ship], option.berth.covers): option for option in legal}
        for ship, berth, _, unhit, *_ in distinct.values():
            outcome = yield from extend(
                {**placed, ship: berth}, denied | berth.denies, spare - unhit
            )
            if not outcome.none_exists:
                return outcome
        return SearchOutcome()

    return extend({}, 0, builder.spare)


def sample(position: Position) -> Steps[tuple[list[tuple[int, Placed]], int, float]]:
    """Random fleets with weights, what to divide the weights by, and their total's relative error.

    A fleet's weight is one over its chance of being built, so the mean weight of a try is an
    unbiased estimate of the number of fleets. This is sequential importance sampling. Where
    places have weights, the estimate is in proportion to the fleets' total weight.
    """
    builder, dice, found, tries = _FleetBuilder(position), Dice("estimate"), [], 0
    while builder.looks < 2 * _LOOKS:
        yield builder.looks / (2 * _LOOKS)
        tries += 1
        placed: Placed = {}
        denied, spare, weight = 0, builder.spare, _FINE if position.weights else 1
        while weight and (options := builder.options(placed, denied)) is not None:
            # In open water, look at only an evenly spaced shortlist of the places.
            covering_a_hit = bool(options) and options[0].hits > 0
            stride = 1 if covering_a_hit else len(options) // (2 * _SHORTLIST) * 2 + 1
            legal = builder.legal(options[dice.below(stride) :: stride], placed, denied, spare)
            totals = [0, *accumulate(_FAVOUR**option.hits * option.tickets for option in legal)]
            weight *= stride * totals[-1]
            if legal:
                ticket = dice.below(totals[-1])
                chosen = legal[bisect(totals, ticket) - 1]
                weight = weight * chosen.weight // chosen.tickets
                placed[chosen.ship] = chosen.berth
                denied |= chosen.berth.denies
                spare -= chosen.unhit
        if weight:
            found.append((weight, placed))
    total = sum(weight for weight, _ in found)
    spread = sum((weight / total) ** 2 for weight, _ in found) - 1 / tries
    # Every fleet covers every hit once, so all have been favoured alike.
    return found, tries * _FAVOUR ** position.hits.bit_count(), sqrt(max(spread, 1 / tries**2))
