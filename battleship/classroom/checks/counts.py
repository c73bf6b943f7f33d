"""Checks on counting placements and fleets."""

from collections.abc import Callable, Sequence
from itertools import product
from numbers import Real

from ...core.answers import Answer
from ...core.board import Board, Placement, Square
from ...core.errors import counted, quoted
from ...plots.scene import Scene
from .verdicts import Wrong, attempted, self_check

Fleets = Sequence[tuple[Placement, ...]]

_BOARD = Board(3, 4)
_CASES: list[tuple[set[Square], set[Square]]] = [
    (set(), set()),
    (set(), {5}),
    ({1}, set()),
    ({1, 6}, {4, 3}),
]


@self_check
def check_placement_count(count: Callable[[int, int, int], int]) -> str:
    """Check `count(rows, columns, length)` against a list of the placements."""
    cases = [(10, 10, 5), (6, 8, 3), (3, 8, 5), *product(range(1, 11), range(1, 11), range(2, 7))]
    for rows, columns, length in cases:
        board = Board(rows, columns)
        places, given = board.placements(length), attempted(count(rows, columns, length))
        if given != len(places):
            across = [place[0] for place in places if place[-1] // columns == place[0] // columns]
            down = [place[0] for place in places if place[0] % columns == place[-1] % columns]
            arrows = {bow: "→" * (bow in across) + "↓" * (bow in down) for bow in across + down}
            raise Wrong(
                f"On the {board} board a ship of length {length} has {len(across)} placements"
                f" across and {len(down)} down, but you return {quoted(given)}.",
                Scene(board, "The bows", shaded=arrows, labels=arrows),
            )
    return "It agrees with the list on every board up to 10x10, for lengths 2 to 6."


@self_check
def check_chance(chance: Callable[[Fleets, set[Square], set[Square], Square], float]) -> str:
    """Check `chance(fleets, hits, misses, square)` for a cruiser and a destroyer on 3x4."""
    fleets = [(a, b) for a in _BOARD.placements(3) for b in _BOARD.placements(2) if not {*a} & {*b}]
    for hits, misses in _CASES:
        left = [{*a, *b} for a, b in fleets if hits <= {*a, *b} and misses.isdisjoint(a + b)]
        log = [Answer(square, "hit" if square in hits else "miss") for square in hits | misses]
        for square in sorted(set(_BOARD.squares) - hits - misses):
            given = attempted(chance(fleets[:], set(hits), set(misses), square))
            if not isinstance(given, Real):
                raise Wrong(f"Return a number from 0 to 1, not {quoted(given)}.")
            there = sum(square in ships for ships in left)
            if not abs(float(given) - there / len(left)) < 1e-9:
                undivided = abs(float(given) - there / len(fleets)) < 1e-9
                slip = " Divide by the fleets that are left." if undivided else ""
                raise Wrong(
                    f"With {counted(len(hits), 'hit')} and {len(misses)} missed, {len(left)} fleets"
                    f" are left and {there} cover {_BOARD.name(square)}, but you return"
                    f" {float(given):.3f}.{slip}",
                    Scene(_BOARD, "The position", log=log, rings=[square]),
                )
    return f"It gives every square's chance in {len(_CASES)} positions."
