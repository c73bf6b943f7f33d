"""Shot counts, and what can be concluded from them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import floor, isfinite, log10, nan, sqrt
from statistics import median
from typing import NamedTuple

from ..core.errors import BattleshipError, counted
from ..core.game import turns_taken

Z95 = 1.96
Shots = list[list[int | None]]
"""For each strategy, its shots in each of some games."""


class Estimate(NamedTuple):
    """The mean of a sample, with its standard error. What too few values cannot give is NaN.

    >>> estimate([50, 54, 58, 62])
    56.0 ± 2.6
    """

    mean: float
    stderr: float

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval, 1.96 standard errors either side of the mean."""
        return self.mean - Z95 * self.stderr, self.mean + Z95 * self.stderr

    @property
    def clear_of_zero(self) -> bool:
        """Whether the 95% interval leaves out 0, so that a difference tells two things apart."""
        low, high = self.interval
        return low > 0 or high < 0

    def __repr__(self) -> str:
        if not isfinite(self.stderr):
            return f"{self.mean:g}" if isfinite(self.mean) else "no mean"
        places = min(max(1 - floor(log10(self.stderr or 1)), 1), 2 if self.stderr > 0.01 else 3)
        return f"{self.mean:.{places}f} ± {self.stderr:.{places}f}".replace("-", "−")


def estimate(values: Iterable[float]) -> Estimate:
    """The mean of some values, and its standard error."""
    return _estimate(Counter(values))


def _estimate(tally: Mapping[float, int] | Mapping[int, int]) -> Estimate:
    items = sorted(tally.items())  # a fixed order of adding gives the same last digit every time
    size = sum(tally.values())
    mean = sum(value * times for value, times in items) / size if size else nan
    squares = sum((value - mean) ** 2 * times for value, times in items)
    return Estimate(mean, sqrt(squares / (size - 1) / size) if size > 1 else nan)


@dataclass(repr=False)
class Result:
    """One strategy's shots in each game of a run: None where it did not finish.

    The statistics cover finished games only, so always read them with `unfinished`.
    """

    strategy: str
    shots: list[int | None] = field(default_factory=list)
    salvo: int = 1

    @property
    def turns(self) -> list[int | None]:
        """The turns that each game took, which in a salvo are fewer than its shots."""
        return [None if n is None else turns_taken(n, self.salvo) for n in self.shots]

    @property
    def tally(self) -> Counter[int]:
        """How many games took each number of shots."""
        return Counter(filter(None, self.shots))

    @property
    def unfinished(self) -> int:
        """How many games ended with a ship afloat."""
        return self.shots.count(None)

    @property
    def estimate(self) -> Estimate:
        """The mean number of shots, with its standard error."""
        return _estimate(self.tally)

    @property
    def mean(self) -> float:
        """The mean number of shots."""
        return self.estimate.mean

    @property
    def median(self) -> float:
        """The middle number of shots."""
        tally = self.tally
        return float(median(tally.elements())) if tally else nan

    def first(self, games: int) -> "Result":
        """The first so many games, which pair with those of any other run with the same seed."""
        return Result(self.strategy, self.shots[:games], self.salvo)

    def minus(self, other: "Result") -> Estimate:
        """The paired difference: these shots less the other's, over the games both finished."""
        if len(self.shots) != len(other.shots):
            raise BattleshipError("a paired difference needs results from the same games")
        return estimate(a - b for a, b in zip(self.shots, other.shots, strict=True) if a and b)

    def __repr__(self) -> str:
        games, left = counted(len(self.shots), "game"), self.unfinished
        if left:
            rest = f"; the rest {self.estimate} shots" if self.tally else ""
            return f"{self.strategy}: {left:,} of {games} unfinished{rest}"
        return f"{self.strategy}: {self.estimate} shots in {games}"
