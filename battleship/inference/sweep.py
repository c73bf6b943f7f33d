"""Counting many ships at once: sweep the board forward and back, and deal by following the counts.

Each state of `frontier.py` has a table, with an entry for each choice of how many ships of each
kind are left. The forward sweep fills it with the ways to get there, and the sweep back with the
ways to finish. Their product, across a move, is the number of fleets that make that move.
"""

from bisect import bisect
from collections import defaultdict
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.berths import Berth
from ..core.board import Placement, Square
from ..core.dice import Dice
from .frontier import NOWHERE, START, Layer, Move, is_wide, lay_out
from .kinds import kinds_of
from .position import Position, Uses
from .steps import Steps, part

Tables = NDArray[Any]  # a row for each state

_LARGEST = 25_000_000  # entries in all the tables, which keeps the memory under 300 MB
_CHUNK = 32_000  # entries in one operation, so that they stay in the processor's cache
_MOVE_COST, _ENTRY_COST = 400, 8  # in the units of `listing_cost`
_UNBOUNDED = 6  # how much more time, and room, Python's own integers take


class Sweep:
    """The fleets that fit a position. Call `lay_out`, and then `count` or `prepare_to_draw`.

    Attributes:
        total: How many fleets there are, with ships of one kind taken as alike.
    """

    def __init__(self, position: Position) -> None:
        self._position, self._board = position, position.rules.board
        self._kinds, self._needed = kinds_of(position)
        # An entry's number has a digit for each kind. An anchored ship needs none.
        self._bases = [1 if kind.anchor else kind.in_doubt + 1 for kind in self._kinds]
        self._strides = [prod(self._bases[:n]) if b > 1 else 0 for n, b in enumerate(self._bases)]
        self._entries = prod(self._bases)
        self._layers: list[Layer] = []
        self._made: dict[Move, int] = {}
        self._states = self._work = self.total = 0
        self._may_be_unbounded = False

    def lay_out(self, budget: float, foresight: float = 0) -> Steps[bool]:
        """Find the states, and say whether the work of counting is within the budget.

        So as to give up early, each layer to come is taken to be `foresight` times the latest.
        """
        move_cost = _MOVE_COST * (2 * _UNBOUNDED if is_wide(self._kinds) else 1)

        def too_many(states: int, moves: int, to_come: int) -> bool:
            work = moves * (move_cost + _ENTRY_COST * self._entries)
            self._states += states
            self._work += work
            return (
                self._work + foresight * to_come * work > budget
                or (self._states + foresight * to_come * states) * self._entries > _LARGEST
            )

        layers = yield from lay_out(self._kinds, self._needed, len(self._board.squares), too_many)
        self._layers = layers or []
        self._may_be_unbounded = (
            _UNBOUNDED * self._work <= budget
            and _UNBOUNDED * self._states * self._entries <= _LARGEST
        )
        return layers is not None

    def count(self) -> Steps[Uses | None]:
        """For each ship, the fleets that use each place. None if they prove too many to count."""
        # If the position is the same upside down, then so are the counts, and half will do.
        rows, columns = self._board.rows, self._board.columns
        mirror = self._position.mirror(lambda row, column: (rows - 1 - row, column))
        until = ((rows + 1) // 2 if mirror else rows) * columns
        if (yield from self._forward_and_back(until)) is None:
            return None
        made = self._made
        if mirror:
            made |= {(number, mirror[berth]): fleets for (number, berth), fleets in made.items()}
        swaps = prod(factorial(len(kind.ships)) for kind in self._kinds)
        uses: dict[int, dict[Berth, int]] = {}
        for number, kind in enumerate(self._kinds):
            alike = {berth: made.get((number, berth), 0) for berth in kind.places}
            alike |= dict.fromkeys(kind.certain, self.total)
            each = {berth: n * swaps // len(kind.ships) for berth, n in alike.items() if n}
            uses |= dict.fromkeys(kind.ships, each)
        return [uses[ship] for ship in sorted(uses)]

    def prepare_to_draw(self) -> Steps[bool]:
        """Keep the ways to finish, for just the entries that some fleet passes through."""
        tables = yield from self._forward_and_back(len(self._board.squares), to_draw=True)
        if tables is None:
            return False
        flat, step = tables.ravel(), 32 * _CHUNK  # a little at a time, to save memory
        live = [
            np.flatnonzero(flat[start : start + step] != 0).astype(np.int32) + start
            for start in range(0, len(flat), step)
        ]
        ways = [flat.take(each) for each in live]
        del tables, flat
        self._live, self._ways = np.concatenate(live), np.concatenate(ways)
        self._firsts = [layer.first for layer in self._layers]
        return True

    def draw(self, dice: Dice) -> list[Placement]:
        """One of the fleets, each equally likely, in the order of the rules' ships.

        Number the fleets by their paths, and draw a ticket. At each state the moves take the
        tickets in turn, as many as they have ways to finish, so the ticket picks out one path.
        """
        ticket, state, left = dice.below(self.total), START, self._entries - 1
        placed = [list(kind.certain) for kind in self._kinds]
        while state != self._firsts[-1]:
            _, first, moves, targets = self._layers[bisect(self._firsts, state) - 1]
            leads_to = targets[:, state - first].tolist()
            for move, target in zip([None, *moves], leads_to, strict=True):
                stride = self._strides[move[0]] if move else 0
                if move and stride and not left // stride % self._bases[move[0]]:
                    continue
                ways = self._ways_to_finish(target, left - stride)
                if ticket < ways:
                    state, left = target, left - stride
                    if move:
                        placed[move[0]].append(move[1])
                    break
                ticket -= ways
        fleet: dict[int, Placement] = {}
        for kind, berths in zip(self._kinds, placed, strict=True):
            dice.shuffle(berths)
            fleet |= {ship: berths.pop().placement for ship in kind.ships}
        return [fleet[ship] for ship in sorted(fleet)]

    def _ways_to_finish(self, state: int, left: int) -> int:
        """From a state, with this entry's ships left. Only those that are not 0 were kept."""
        entry = np.int32(state * self._entries + left)
        at = self._live.searchsorted(entry)
        return int(self._ways[at]) if at < len(self._live) and self._live[at] == entry else 0

    def _has_one(self) -> list[NDArray[np.bool_]]:
        """For each kind, the entries in which one of its ships is left."""
        entries = np.arange(self._entries)
        return [
            entries // stride % base > 0 if stride else entries >= 0
            for stride, base in zip(self._strides, self._bases, strict=True)
        ]

    def _pieces(self) -> list[Layer]:
        """The layers, cut small enough for the processor's cache."""
        most = _CHUNK // self._entries + 1
        return [
            Layer(square, first + start, moves, targets[:, start : start + most])
            for square, first, moves, targets in self._layers[:-1]
            for start in range(0, targets.shape[1], most)
        ]

    def _forward_and_back(self, until: Square, to_draw: bool = False) -> Steps[Tables | None]:
        """Set `total`, and tally the moves made before one square. None if there are too many.

        Floats are quickest, never wrap, and are exact below 2**53. No number that has a share in
        a result is greater than the total, so if that is exact then everything is.
        """
        for number in (float, object) if self._may_be_unbounded else (float,):
            tables: Tables = np.zeros((self._states + 2, self._entries), number)
            if self._layers:
                yield from part(self._forward(tables, until), 0, 0.5)
                yield from part(self._back(tables, until, to_draw), 0.5, 1)
            self.total = int(tables[START, -1])
            if number is object or self.total < 2**53 or self._position.weights:
                return tables
        return None

    def _forward(self, tables: Tables, until: Square) -> Steps[None]:
        """Fill in the ways to reach each entry. Most are 0, and only the others are passed on."""
        tables[START, -1] = 1
        flat, has_one = tables.ravel(), self._has_one()
        pieces = [piece for piece in self._pieces() if piece.square < until]
        for done, (_, first, moves, targets) in enumerate(pieces):
            here = tables[first : first + targets.shape[1]].ravel()
            reached = np.flatnonzero(here != 0)
            ways, state = here.take(reached), reached // self._entries
            left = reached - state * self._entries
            starts = targets.astype(np.intp) * self._entries
            np.add.at(flat, starts[0].take(state) + left, ways)
            last = None
            for (kind, berth), start in zip(moves, starts[1:], strict=True):
                if kind != last:
                    able, last = np.flatnonzero(has_one[kind].take(left)), kind
                    its_state, its_ways = state.take(able), ways.take(able)
                    fewer = left.take(able) - self._strides[kind]
                weight = self._position.weight(berth)
                moved = its_ways if weight == 1 else its_ways * weight
                np.add.at(flat, start.take(its_state) + fewer, moved)
            yield done / len(pieces)

    def _back(self, tables: Tables, until: Square, to_draw: bool) -> Steps[None]:
        """Replace the ways to reach each entry by the ways to finish, and tally the moves made."""
        tables[NOWHERE] = tables[-1] = 0
        tables[-1, 0] = 1
        rows, pieces = _CHUNK // self._entries + 1, self._pieces()
        has_one = [
            np.tile(each, rows).astype(np.uint8).astype(tables.dtype) for each in self._has_one()
        ]
        self._made = defaultdict(int)
        for done, (square, first, moves, targets) in enumerate(reversed(pieces)):
            here = tables[first : first + targets.shape[1]].ravel()
            finish = tables.take(targets[0], 0).ravel()
            for move, target in zip(moves, targets[1:], strict=True):
                # One ship fewer is an entry so many places earlier, wherever there was one left.
                stride = self._strides[move[0]]
                onward = tables.take(target, 0).ravel()[: len(here) - stride]
                onward *= has_one[move[0]][stride : len(here)]
                if (weight := self._position.weight(move[1])) != 1:
                    onward *= weight
                finish[stride:] += onward
                if square < until and not to_draw:
                    self._made[move] += int(np.einsum("i,i", here[stride:], onward))
            here[:] = np.where(here != 0, finish, 0) if to_draw else finish
            yield done / len(pieces)
