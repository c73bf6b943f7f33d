"""Priors: where a hider is thought to put ships, before any shot.

A prior is a function of the board and a placement, which gives a weight of 0 or more. A legal
fleet is as likely as the product of the weights of its ships.
"""

from collections.abc import Callable
from inspect import signature
from math import ceil, isfinite
from numbers import Real

from .core.board import Board, Placement
from .core.errors import BattleshipError, quoted
from .core.rules import Rules

Prior = Callable[[Board, Placement], float]
_HEAVIEST = 10**6


def evenly(board: Board, placement: Placement) -> int:
    """The prior of dice: every legal fleet is as likely as any other."""
    return 1


PRIORS: dict[str, Prior] = {"uniform": evenly}
"""The built-in priors by name."""


def as_prior(prior: Prior | str) -> Prior:
    """A prior, given as itself or by name, or an error that says what a prior is."""
    if isinstance(prior, str):
        if (name := prior.strip().lower()) not in PRIORS:
            raise BattleshipError(
                f"there is no prior called {quoted(prior)}; choose from {', '.join(PRIORS)}"
            )
        return PRIORS[name]
    try:
        signature(prior).bind("board", "placement")
    except (TypeError, ValueError):
        raise BattleshipError(
            f"a prior is a function of the board and a placement, not {quoted(prior)}"
        ) from None
    return prior


def whole_weights(prior: Prior, rules: Rules) -> dict[Placement, int]:
    """A prior in whole numbers, which add up alike on every machine.

    Fractions and very large weights are scaled, so that the heaviest is a million.
    """
    board, weights = rules.board, dict[Placement, float]()
    for length in set(rules.lengths):
        for place in board.placements(length):
            weight = prior(board, place)
            if not (isinstance(weight, Real) and isfinite(weight) and weight >= 0):
                raise BattleshipError(
                    f"a prior gives a number of 0 or more, but for {board.span(place)} it gave"
                    f" {quoted(weight)}"
                )
            weights[place] = float(weight)
    heaviest = max(weights.values())
    if heaviest <= _HEAVIEST and all(weight.is_integer() for weight in weights.values()):
        return {place: int(weight) for place, weight in weights.items()}
    return {place: ceil(weight / heaviest * _HEAVIEST) for place, weight in weights.items()}
