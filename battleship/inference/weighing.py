"""Chances under a prior: the same counts, with each fleet taken as many times as it weighs."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, prod

from ..core.answers import Answer
from ..core.board import Square
from ..core.dice import Dice, checked_seed
from ..core.errors import TooCrowded
from ..core.fleets import Fleet, trusted_fleet
from .analysis import Analysis, analysis_of
from .estimates import count_or_estimate, estimate
from .exact import by_lot, count_uses
from .lines import lines_cost
from .listing import listing_cost
from .position import Position, position_after
from .steps import Steps, part, result_of
from .undecided import UndecidedShips

_PARTS = 10**9  # coarse enough to hide the rounding of floats, so that ties stay ties
_SLIGHTEST = 10**8  # a mean weight so many times below the greatest may be lost in that rounding


@dataclass(frozen=True, repr=False, kw_only=True)
class Weighed(Analysis):
    """An analysis under a prior. Its counts are in billionths of the fleets' whole weight.

    `fleets` is still how many fit, less any of weight 0. `exact` says that the sum was over all of
    them and not a sample; the chances are only as true as the prior.

    Attributes:
        prior: The prior's name.
        unweighted: The analysis of the same fleets, all taken as equally likely.
        position: The places that were weighed, with their weights.
    """

    prior: str
    unweighted: Analysis
    position: Position = field(compare=False)

    @property
    def total(self) -> int:
        """What the counts are out of."""
        return _PARTS

    @cached_property
    def counts(self) -> list[int]:
        """For each square, the weight of the fleets with a ship on it. Only certainty is all."""
        counts = []
        for square, column in enumerate(zip(*self.by_ship.values(), strict=True)):
            may_miss = self.exact and self.unweighted.counts[square] < self.fleets
            counts.append(min(sum(column), _PARTS - 1 if may_miss else _PARTS))
        return counts

    @property
    def headline(self) -> str:
        """The number of fleets, and the model that weighs them."""
        return f"{self.unweighted.headline}, weighted by the model '{self.prior}'"

    def after_a_miss(self, square: Square) -> Steps[Analysis | None]:
        """The analysis if a shot here missed, or None if that could only be estimated."""
        log = (*self.log, Answer(square, "miss"))
        position = replace(position_after(self.rules, log), weights=self.position.weights)
        after = yield from weigh(position, log, self.prior)
        return after if after and after.exact else None

    def deal(self, seed: int = 0, game: int = 0) -> Fleet:
        """One of the fleets that agree with the log, as likely as the prior makes it."""
        dice, rest = Dice("fleet that fits", checked_seed(seed), game), self
        for ship in range(len(self.uses)):
            if not rest.exact:
                raise TooCrowded("no fleet can be drawn fairly: there are too many to weigh")
            if len(rest.uses[ship]) > 1:
                position = rest.position.with_ship_at(ship, by_lot(rest.uses[ship], dice))
                rest = result_of(weigh(position, self.log, self.prior)) or rest
        return trusted_fleet(self.rules, [next(iter(own)).placement for own in rest.uses])


def weigh(position: Position, log: tuple[Answer, ...], prior: str) -> Steps[Weighed | None]:
    """The analysis of a position with weights, or None if no fleet of any weight fits.

    A plain count comes first. It is in whole numbers, so it settles what is possible or certain.
    """
    places = [list(filter(position.weight, own)) for own in position.places]
    counting = count_or_estimate(replace(position, places=places, weights=None), log)
    plain = yield from part(counting, 0, 0.4)
    if not plain.fleets:
        return None
    if plain.exact:
        places = [list(own) for own in plain.uses]
    position = replace(position, places=places)
    uses = (yield from part(count_uses(position), 0.4, 1)) if plain.exact else None
    if uses and _lost_in_rounding(position, sum(uses[0].values()), plain.fleets):
        uses = yield from part(count_uses(replace(position, never_subtract=True)), 0.4, 1)
    if uses:
        shares = [
            {berth: found.get(berth, 0) for berth in own}
            for own, found in zip(places, uses, strict=True)
        ]
        heavy = analysis_of(position.rules, log, shares)
    else:
        heavy = yield from part(estimate(position, log), 0.4, 1)

    def in_parts(weight: int) -> int:
        """Rounded up, so that what is possible never has a count of 0."""
        return max(ceil(weight * _PARTS / heavy.fleets - 0.01), 1)

    shares = [{berth: in_parts(weight) for berth, weight in own.items()} for own in heavy.uses]
    by_ship = analysis_of(position.rules, log, shares).by_ship
    return Weighed(
        position.rules,
        log,
        plain.fleets,
        by_ship,
        heavy.exact,
        heavy.error,
        heavy.errors,
        shares,
        prior=prior,
        unweighted=plain,
        position=position,
    )


def _lost_in_rounding(position: Position, weight: int, fleets: int) -> bool:
    """Whether the heavy places clash so much that `lines.py`, which subtracts, could be misled."""
    undecided = UndecidedShips(position)
    greatest = prod(max(map(position.weight, own)) for own in undecided.places)
    by_lines = lines_cost(undecided) < listing_cost(undecided)
    return by_lines and weight * _SLIGHTEST < fleets * greatest
