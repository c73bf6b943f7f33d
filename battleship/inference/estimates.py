"""The analysis of a position: counted if that is within the budget, and otherwise estimated."""

from collections import Counter
from dataclasses import replace
from math import sqrt

from ..core.answers import Answer
from ..core.berths import Berth
from ..core.errors import TooCrowded
from .analysis import Analysis, analysis_of
from .exact import count_uses
from .position import Position
from .sampling import Placed, sample, search
from .steps import Steps, part


def count_or_estimate(position: Position, log: tuple[Answer, ...]) -> Steps[Analysis]:
    """The best analysis within the budget. It has no fleets if none fits."""
    uses = yield from count_uses(position)
    if uses is None:
        return (yield from estimate(position, log))
    return analysis_of(position.rules, log, uses)


def estimate(position: Position, log: tuple[Answer, ...]) -> Steps[Analysis]:
    """An analysis from random fleets, with its errors."""
    rules, searched = position.rules, (yield from part(search(position), 0, 0.1))
    if searched.none_exists:
        return Analysis(rules, log, 0, {})
    found, scale, error = yield from part(sample(position), 0.1, 1)
    if not found:
        if searched.fleet is None:
            raise TooCrowded(
                "the board is too crowded to analyse: no fleet that fits was found, and there"
                " may be none"
            )
        found, scale, error = [(1, searched.fleet)], 1, 1.0
    weights: list[Counter[Berth]] = [Counter() for _ in rules.ships]
    for weight, fleet in found:
        for ship, berth in fleet.items():
            weights[ship][berth] += weight
    yield 1
    weighed = analysis_of(rules, log, [dict(own) for own in weights])

    def scaled(weight: int) -> int:
        return -(-weight // scale)  # rounded up, so that what was seen never has a count of 0

    return replace(
        weighed,
        fleets=scaled(weighed.fleets),
        by_ship={name: list(map(scaled, row)) for name, row in weighed.by_ship.items()},
        uses=[{berth: scaled(weight) for berth, weight in own.items()} for own in weights],
        exact=False,
        error=error,
        errors=_errors(weighed, found, least=1 / scaled(weighed.fleets)),
    )


def _errors(weighed: Analysis, found: list[tuple[int, Placed]], least: float) -> tuple[float, ...]:
    """The standard error of each square's share of the weight.

    None is put below what one more sample might change, since an unseen square is not impossible;
    nor below `least`, which allows for rounding the counts.
    """
    on, everywhere = [0.0] * len(weighed.counts), 0.0
    for weight, fleet in found:
        squared = (weight / weighed.fleets) ** 2
        everywhere += squared
        for berth in fleet.values():
            for square in berth.placement:
                on[square] += squared
    chances = (count / weighed.fleets for count in weighed.counts)
    return tuple(
        max(sqrt(hit * (1 - p) ** 2 + max(everywhere - hit, 0) * p**2), everywhere, least)
        if square in weighed.chances
        else 0
        for square, (p, hit) in enumerate(zip(chances, on, strict=True))
    )
