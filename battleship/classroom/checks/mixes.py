"""The check on a hider's mix."""

from collections.abc import Callable
from numbers import Real

from ...core.errors import quoted
from .verdicts import Wrong, attempted, self_check

_CASES: list[tuple[list[list[float]], list[float]]] = [
    ([[6, 5], [4, 8]], [1, 0]),
    ([[6, 5], [4, 8]], [0.5, 0.5]),
    ([[44, 50, 47], [52, 24, 34]], [0.75, 0.25]),
    ([[3, 9], [8, 2], [5, 5]], [0.25, 0.25, 0.5]),
]


@self_check
def check_promise(promise: Callable[[list[list[float]], list[float]], float]) -> str:
    """Check `promise(shots, mix)`: the mean shots that a hider's mix gets from the best reply."""
    for shots, mix in _CASES:
        given = attempted(promise([row[:] for row in shots], mix[:]))
        if not isinstance(given, Real):
            raise Wrong(f"Return a number of shots, not {quoted(given)}.")
        means = [
            sum(share * cell for share, cell in zip(mix, column, strict=True))
            for column in zip(*shots, strict=True)
        ]
        if not abs(float(given) - min(means)) < 1e-9:
            most = abs(float(given) - max(means)) < 1e-9
            slip = " The shooter wants the fewest shots." if most else ""
            raise Wrong(
                f"For the table {shots} and the mix {mix}, the shooters average {means}, and you"
                f" return {float(given):g}.{slip}"
            )
    return f"It finds the best reply to {len(_CASES)} mixes."
