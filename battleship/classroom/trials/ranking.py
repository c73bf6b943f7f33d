"""Putting results in order, without claiming more than the games show."""

from collections.abc import Sequence
from typing import NamedTuple

from ...experiments import Estimate, Result


def default_rivals() -> list[str]:
    """The built-in strategies that a student's is set beside, from the weakest up."""
    return ["random", "parity-hybrid", "hunt-target", "density"]


class Standing(NamedTuple):
    """One result's place in a ranking.

    Attributes:
        place: One more than the number of results with a lower mean.
        result: The result.
        behind: Its shots less the leader's, paired game by game.
        level: The other results whose paired difference from it has 0 in its 95% interval.
    """

    place: int
    result: Result
    behind: Estimate
    level: list[Result]


def standings(results: Sequence[Result]) -> list[Standing]:
    """Results from the same games, the lowest mean first.

    >>> close = [Result("a", [50, 60, 55]), Result("b", [53, 58, 56]), Result("c", [60, 71, 64])]
    >>> [(s.place, [other.strategy for other in s.level]) for s in standings(close)]
    [(1, ['b']), (2, ['a']), (3, [])]
    """
    ordered = sorted(results, key=lambda result: result.mean)
    totals = [sum(filter(None, result.shots)) for result in ordered]  # exact, so ties are ties
    ranking = []
    for result, total in zip(ordered, totals, strict=True):
        others = (other for other in ordered if other is not result)
        level = [other for other in others if not result.minus(other).clear_of_zero]
        ranking.append(Standing(totals.index(total) + 1, result, result.minus(ordered[0]), level))
    return ranking
