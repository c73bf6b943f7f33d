"""Choosing several shots before any is answered."""

from collections.abc import Collection, Iterator

from ..core.board import Square
from ..core.rules import Rules
from .analysis import Analysis
from .steps import Steps, drained, part


def largest_salvo(rules: Rules) -> int:
    """The most shots that a turn can have."""
    return len(rules.ships) if isinstance(rules.salvo, str) else rules.salvo


def spread_shots(analysis: Analysis) -> Iterator[Square]:
    """Shots for a salvo, in order. Each is the likeliest, supposing that those before it miss.

    So a salvo spreads out, and does not spend every shot on one guess.
    """
    supposed, left = analysis, dict.fromkeys(analysis.chances)
    while left:
        yield (square := _take_likeliest(left, supposed, analysis))
        supposed = drained(_after_a_miss(supposed, square))


def salvo_in_steps(
    analysis: Analysis, shots: int, taken: Collection[Square] = ()
) -> Steps[list[Square]]:
    """So many of `spread_shots`, apart from any already taken, as work that can pause."""
    supposed, left, salvo = analysis, dict.fromkeys(analysis.chances), list[Square]()
    while left and len(salvo) < shots:
        if (square := _take_likeliest(left, supposed, analysis)) not in taken:
            salvo.append(square)
        if len(salvo) < shots:
            start, end = (max(len(salvo) - n, 0) / (shots - 1 or 1) for n in (1, 0))
            supposed = yield from part(_after_a_miss(supposed, square), start, end)
    return salvo


def _take_likeliest(left: dict[Square, None], supposed: Analysis, known: Analysis) -> Square:
    square = next(s for s in (*supposed.ranked, *known.ranked, *left) if s in left)
    del left[square]
    return square


def _after_a_miss(supposed: Analysis, square: Square) -> Steps[Analysis]:
    if not (supposed.exact and 0 < supposed.counts[square] < supposed.total):
        return supposed
    return (yield from supposed.after_a_miss(square)) or supposed
