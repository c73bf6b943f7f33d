"""Choosing several shots before any is answered."""

from collections.abc import Collection

from ..core.board import Square
from ..core.rules import Rules
from .analysis import Analysis
from .steps import Steps, part, result_of


def largest_salvo(rules: Rules) -> int:
    """The most shots that a turn can have."""
    return len(rules.ships) if isinstance(rules.salvo, str) else rules.salvo


def spread_shots(analysis: Analysis, shots: int) -> list[Square]:
    """Shots for a salvo, in order. Each is the likeliest, supposing that those before it miss.

    So a salvo spreads out, and does not spend every shot on one guess.
    """
    return result_of(salvo_in_steps(analysis, shots))


def salvo_in_steps(
    analysis: Analysis, shots: int, taken: Collection[Square] = ()
) -> Steps[list[Square]]:
    """`spread_shots` as work that can pause, leaving out any squares already taken."""
    supposed, left, salvo = analysis, list(analysis.chances), list[Square]()
    while left and len(salvo) < shots:
        # If the supposed misses leave no square possible, go by the real chances, and then any.
        square = next(s for s in (*supposed.ranked, *analysis.ranked, *left) if s in left)
        left.remove(square)
        if square not in taken:
            salvo.append(square)
        if len(salvo) < shots:
            counts = shots - 1 or 1  # one after each shot but the last
            start, end = max(len(salvo) - 1, 0) / counts, len(salvo) / counts
            supposed = yield from part(_after_a_miss(supposed, square), start, end)
    return salvo


def _after_a_miss(supposed: Analysis, square: Square) -> Steps[Analysis]:
    """The analysis after a miss here, or the same one if that is impossible or tells nothing."""
    if not (supposed.exact and 0 < supposed.counts[square] < supposed.total):
        return supposed
    return (yield from supposed.after_a_miss(square)) or supposed
