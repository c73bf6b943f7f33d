"""Optimal play on small boards."""

from collections.abc import Iterator
from fractions import Fraction

from battleship import Answer, Rules
from battleship.inference import Solver

from . import Check, Function, fault, plain
from .dealing import plain_fleets

CHAPTER = 7


def certain_hit() -> Iterator[Check]:
    """On 1x5 with ships 2,2 and A4 hit, the sure hit A2 costs 2/3 of a miss, and A3 only 1/3."""
    rules, log = Rules("1x5", [2, 2]), [Answer(3, "hit")]
    costs = Solver(rules).costs(log)
    for column, misses in ((1, Fraction(2, 3)), (2, Fraction(1, 3))):
        by_plain = plain.least_mean(dict.fromkeys(plain_fleets(rules), 1), [(0, 3), (0, column)])
        yield Check(f"A{column + 1} next", 1 + costs[column], by_plain, 4 + misses)
    yield Check("the best next shot", 1 + Solver(rules).expected(log), by_plain)


def small_games() -> Iterator[Check]:
    """Best play averages 9/2, 87/17, 45/8 and 239/36 shots in the four small games."""
    games = [("3x3", [2]), ("4x3", [2]), ("4x4", [3]), ("3x3", [3, 2])]
    for (board, ships), mean in zip(games, ("9/2", "87/17", "45/8", "239/36"), strict=True):
        rules = Rules(board, ships)
        by_plain = plain.least_mean(dict.fromkeys(plain_fleets(rules), 1))
        yield Check(f"ships {ships} on {board}", Solver(rules).expected(), by_plain, Fraction(mean))


# The faults that these claims must catch.


@fault("inference.optimal:Solver._harmless")
def greedy(real: Function, *arguments: object) -> object:
    """The solver always takes a sure hit."""
    return True
