"""The states that the sweep's moving edge can be in, and the moves between them.

The sweep takes the squares in reading order, and at each either leaves water or places a whole ship
with its bow there. All that the squares ahead need know of those behind is which of them are
denied. So a state is a square and that bit mask, and every fleet is one path through the states.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.berths import Berth
from ..core.board import Square
from .kinds import Kind
from .steps import Steps

NOWHERE, START = 0, 1
"""Two states' numbers: where a move that is not allowed leads, and where every fleet begins."""

Masks = NDArray[Any]  # 64-bit where they fit, and Python's own integers where they do not
Move = tuple[int, Berth]  # a kind's number, and one of its places


class Layer(NamedTuple):
    """The states at one square, which are numbered from `first`.

    `targets` has a column for each state, and says where it leads: in its first row after
    water, and in the others after each of the `moves`.
    """

    square: Square
    first: int
    moves: list[Move]
    targets: NDArray[np.int32]


class _Incoming(NamedTuple):
    """Moves that lead to one square, waiting for the sweep to get there."""

    masks: Masks
    spare: NDArray[np.int16]
    noted_in: NDArray[np.int32]
    noted_at: NDArray[np.intp]


def is_wide(kinds: list[Kind]) -> bool:
    """Whether a mask needs more than one machine word."""
    return _width(kinds) > 63


def _width(kinds: list[Kind]) -> int:
    spans = (b.denies.bit_length() - b.placement[0] for kind in kinds for b in kind.places)
    return max(spans, default=1)


def lay_out(
    kinds: list[Kind], needed: int, squares: int, too_many: Callable[[int, int, int], bool]
) -> Steps[list[Layer] | None]:
    """The layers, ending with the one state past the last square; or none at all if no fleet fits.

    Before each layer `too_many` is told its states, its moves and how many layers are to come.
    If it objects, the result is None.
    """
    bows: dict[Square, list[Move]] = defaultdict(list)
    for number, kind in enumerate(kinds):
        for berth in kind.places:
            bows[berth.placement[0]].append((number, berth))
    stops = [s for s in range(squares) if s == 0 or s in bows or needed >> s & 1] + [squares]
    next_stop = np.array(stops, np.int16)[np.searchsorted(stops, np.arange(squares + 1))]
    # Squares that no ship ahead could use count as denied, so that more states are the same.
    closed, usable, window = {}, needed, (1 << _width(kinds)) - 1
    for square in reversed(stops):
        for _, berth in bows[square]:
            usable |= berth.covers
        closed[square] = ((1 << squares) - 1 & ~usable) >> square & window
    word = object if is_wide(kinds) else np.uint64
    spare, spent = _allowances(kinds)
    nowhere = np.zeros(1, np.int32), np.zeros(1, np.intp)
    waiting = defaultdict(list, {0: [_Incoming(np.zeros(1, word), spare, *nowhere)]})

    layers, first = [], START
    for done, square in enumerate(stops):
        if square not in waiting:
            continue
        masks, spare = _merge(waiting.pop(square), closed[square], first)
        moves = bows[square]
        targets = np.zeros((1 + len(moves), len(masks)), np.int32)
        layers.append(Layer(square, first, moves, targets))
        first += len(masks)
        if square == squares:
            return layers
        if too_many(len(masks), targets.size, len(stops) - done):
            return None

        # Try every move in every state at once: a row for each move, with water first.
        # Masks are shifted so that this square is their lowest bit.
        covers = np.array([0, *(berth.covers >> square for _, berth in moves)], word)
        denies = np.array([1, *(berth.denies >> square for _, berth in moves)], word)
        after = spare[:, None] - spent[:, [-1, *(kind for kind, _ in moves)], None]
        masks_after = masks | denies[:, None]
        # The squares ahead that are not denied must be enough for the ships that are left.
        room = squares - square - np.bitwise_count(masks_after).astype(np.int16)
        allowed = (masks & covers[:, None] == 0) & (after[0] + room >= 0)
        allowed &= (after[1:] >= 0).all(axis=0)
        if needed >> square & 1:  # no ship lies beside such a square, so denied means covered
            allowed[0] &= masks & 1 == 1
        made = np.flatnonzero(allowed)

        # Each move goes straight on to the next square where there is a choice.
        ahead = masks_after.take(made)
        denied_run = np.bitwise_count(ahead & ~(ahead + 1)).astype(np.intp)
        leaps = next_stop[square:].take(denied_run) - square
        order = leaps.argsort(kind="stable")
        made, leaps = made.take(order), leaps.take(order)
        ahead = ahead.take(order) >> leaps.astype(word)
        spare = after.reshape(len(after), -1).take(made, 1)
        for a, b in pairwise(np.append(np.flatnonzero(_is_new(leaps)), len(made))):
            arrivals = _Incoming(ahead[a:b], spare[:, a:b], targets.ravel(), made[a:b])
            waiting[square + int(leaps[a])].append(arrivals)
        yield done / len(stops)
    return []


def _allowances(kinds: list[Kind]) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """What a state has to spare at the start, and what each kind (and lastly water) spends of it.

    These only weed out states that no fleet reaches. The first is minus the squares that the ships
    still need. The others count the ships left: of at least each length, and of each kind.
    """
    lengths = [len(kind.places[0].placement) if kind.places else 0 for kind in kinds]
    counted = [0 if kind.anchor else n for kind, n in zip(kinds, lengths, strict=True)]
    rows = [[n >= least for n in counted] for least in set(counted) - {0}]
    rows += [[each is kind for each in kinds] for kind in kinds if not kind.anchor]
    needs = [-n for n in lengths]
    spent = np.array([[*needs, 0], *([*row, False] for row in rows)], np.int16)
    ships = np.array([*(kind.in_doubt for kind in kinds), 0], np.int16)
    return (spent * ships).sum(axis=1, dtype=np.int16)[:, None], spent


def _merge(arrivals: list[_Incoming], closed: int, first: int) -> tuple[Masks, NDArray[np.int16]]:
    """Number the distinct masks, and tell each move its target. A state keeps the most to spare."""
    masks = np.concatenate([each.masks for each in arrivals]) | closed
    order = masks.argsort()
    masks = masks.take(order)
    is_new = _is_new(masks)
    numbers = np.empty(len(masks), np.int32)
    numbers[order] = is_new.cumsum(dtype=np.int32) + (first - 1)
    for each in arrivals:
        each.noted_in[each.noted_at] = numbers[: len(each.masks)]
        numbers = numbers[len(each.masks) :]
    starts = np.flatnonzero(is_new)
    spare = np.concatenate([each.spare for each in arrivals], axis=1).take(order, 1)
    return masks.take(starts), np.maximum.reduceat(spare, starts, axis=1)


def _is_new(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each value differs from the one before."""
    is_new = np.ones(len(values), np.bool_)
    is_new[1:] = values[1:] != values[:-1]
    return is_new
