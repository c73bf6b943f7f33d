"""Fitting a prior to where ships have been seen."""

from collections.abc import Iterable
from math import isfinite
from numbers import Real
from statistics import geometric_mean, mean
from typing import Any

import numpy as np

from ..core.errors import BattleshipError, counted, quoted, whole_number
from ..core.fleets import Fleet
from ..core.rules import Rules, as_rules
from ..priors import BySquare
from .posterior import analyse

_MOMENTUM = 0.7
_RAREST = 0.02  # of the mean, so that a square where no ship was seen stays possible
_BOLDEST = 6.0  # the furthest that a factor may go from 1, either way


def fit_prior(
    seen: Iterable[Any], rules: Rules | str | int | None = None, rounds: int = 25
) -> BySquare:
    """A prior whose fleets cover each square about as often as those seen.

    Each round counts the chances, and turns each square's factor up if it has too few ships, or
    down if too many. So the prior knows the totals alone, and nothing of how ships lie together.

    Args:
        seen: Fleets; or a count for each square, in rows or in one list, on any scale.
        rules: By default those of the fleets, or else the standard ones.
        rounds: More rounds fit more closely.

    >>> prior = fit_prior([3, 5, 3, 1], Rules("1x4", [2]))
    >>> [round(chance, 2) for chance in analyse("", Rules("1x4", [2]), prior).chances.values()]
    [0.5, 0.83, 0.5, 0.17]
    """
    counts, rules = _counts(seen, rules)
    board, possible = rules.board, analyse("", rules).ranked
    if not (typical := mean(counts[square] for square in possible)):
        raise BattleshipError("there is nothing to fit: no ship was seen where one can lie")
    wanted = {square: max(counts[square] / typical, _RAREST) for square in possible}
    scale = sum(rules.lengths) / sum(wanted.values())
    # A square's chance answers to the factors of a whole ship, so each takes a share of the step.
    step = 1 / max(rules.lengths)
    factors, pushes = [1.0] * len(board.squares), dict.fromkeys(possible, 1.0)

    def prior() -> BySquare:
        return BySquare([factors[s : s + board.columns] for s in board.squares[:: board.columns]])

    for _ in range(whole_number(rounds, "the number of rounds", 1, 1000)):
        chances = analyse("", rules, prior()).chances
        for square in possible:
            shortfall = wanted[square] * scale / max(chances[square], 1e-6)
            pushes[square] = pushes[square] ** _MOMENTUM * shortfall**step
        middle = geometric_mean(factors[square] * pushes[square] for square in possible)
        for square in possible:
            factor = factors[square] * pushes[square] / middle
            factors[square] = min(max(factor, 1 / _BOLDEST), _BOLDEST)
    return prior()


def _counts(seen: Iterable[Any], given: Rules | str | int | None) -> tuple[list[float], Rules]:
    """How often each square held a ship, and the rules."""
    if isinstance(seen, str | dict) or not isinstance(seen, Iterable | Fleet):
        raise BattleshipError(
            f"a prior is fitted to a list of fleets or counts, not {quoted(seen)}"
        )
    items = [seen] if isinstance(seen, Fleet) else list(seen)
    if items and all(isinstance(item, Fleet) for item in items):
        rules = as_rules(items[0].rules if given is None else given)
        if any(fleet.rules.board != rules.board for fleet in items):
            raise BattleshipError(f"the fleets must all be on the same {rules.board} board")
        squares = [square for fleet in items for place in fleet.placements for square in place]
        return [squares.count(square) for square in rules.board.squares], rules
    rules, table = as_rules(given), np.array(items, object)
    board, counts = rules.board, table.ravel().tolist()
    if table.shape not in ((len(board.squares),), (board.rows, board.columns)):
        raise BattleshipError(
            f"the {board} board needs {counted(board.rows, 'row')} of"
            f" {counted(board.columns, 'count')}, or one list of {len(board.squares)}"
        )
    for square, count in enumerate(counts):
        if not (isinstance(count, Real) and isfinite(count) and float(count) >= 0):
            raise BattleshipError(
                f"a count is a number of 0 or more, but {board.name(square)} has {quoted(count)}"
            )
    return list(map(float, counts)), rules
