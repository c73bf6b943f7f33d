"""Choose the cheapest way to count a position, and draw fleets by the counts."""

from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import inf

from ..core.berths import Berth
from ..core.board import Placement
from ..core.dice import Dice
from ..core.rules import Rules
from .lines import count_by_lines, lines_cost
from .listing import count_by_listing, listing_cost
from .position import Position, Uses, position_after
from .steps import Steps, part, result_of
from .sweep import Sweep
from .undecided import UndecidedShips

BUDGET = 6e9
"""The most work spent on an exact count: a few seconds' worth, but the same on every machine."""

_QUICK = 4e7  # work that is over before a sweep would be under way
_FORESIGHT = 0.3

Draw = Callable[[Dice], list[Placement]]


def count_uses(position: Position, most: float = 0) -> Steps[Uses | None]:
    """How many fleets use each place of each ship, or None if that is beyond the budget.

    Where the sweep cannot be used, work of up to `most` is allowed, if that is more.
    """
    if position.hopeless:
        return [{} for _ in position.places]
    undecided = UndecidedShips(position)
    if sweep := (yield from part(_sweep_if_cheapest(position, undecided), 0, 0.2)):
        swept = yield from part(sweep.count(), 0.2, 1)
        if swept is not None:
            return swept
    by_lines, by_listing = lines_cost(undecided), listing_cost(undecided)
    if min(by_lines, by_listing) > max(BUDGET, most):
        return None
    found = yield from (count_by_lines if by_lines < by_listing else count_by_listing)(undecided)
    counts = {
        s: list(map(int, each.tolist())) for s, each in zip(undecided.ships, found, strict=True)
    }
    # Each fleet uses one place of any ship. If every ship's place is known, there is one fleet.
    fleets = sum(counts[undecided.ships[0]]) if undecided.ships else 1
    return [
        {berth: n for berth, n in zip(places, counts.get(ship, [fleets]), strict=True) if n}
        for ship, places in enumerate(position.places)
    ]


def _sweep_if_cheapest(position: Position, undecided: UndecidedShips) -> Steps[Sweep | None]:
    """The sweep's work is known only once its states are, so it may be begun and given up."""
    rival = min(lines_cost(undecided), listing_cost(undecided))
    # Ships that may touch give the moving edge far more shapes.
    if rival <= (BUDGET if position.rules.touching == "allowed" else _QUICK):
        return None
    sweep = Sweep(position)
    return sweep if (yield from sweep.lay_out(min(rival, BUDGET), _FORESIGHT)) else None


def drawer(position: Position, uses: Uses) -> Draw:
    """A fair way to draw the fleets of a position that has been counted."""
    sweep = result_of(_sweep_if_cheapest(position, UndecidedShips(position)))
    if sweep and result_of(sweep.prepare_to_draw()):
        return sweep.draw

    def ship_by_ship(dice: Dice) -> list[Placement]:
        """Place a ship by its counts, and count again with it fixed."""
        rest, counts = position, uses
        for ship in range(len(uses)):
            if len(counts[ship]) > 1:
                rest = rest.with_ship_at(ship, by_lot(counts[ship], dice))
                recounted = result_of(count_uses(rest, inf))
                assert recounted
                counts = recounted
        return [next(iter(own)).placement for own in counts]

    return ship_by_ship


def by_lot(tickets: dict[Berth, int], dice: Dice) -> Berth:
    """A place, with a chance in proportion to its tickets."""
    totals = list(accumulate(tickets.values()))
    return list(tickets)[bisect(totals, dice.below(totals[-1]))]


@lru_cache(maxsize=2)  # each may hold 60 MB
def swept_opening(rules: Rules) -> Sweep | None:
    """For dealing: a sweep of the empty board that is ready to draw, if that is within reach."""
    sweep = Sweep(position_after(rules, ()))
    ready = result_of(sweep.lay_out(BUDGET)) and result_of(sweep.prepare_to_draw())
    return sweep if ready else None
