"""Optimal play on a small board, by trying every shot in every position that can arise.

A position is the set of fleets still possible. A shot splits it by the answer, so its cost is that
of the best shot: the fleets which that shot misses, plus the cost of each part. `_misses` is this
recursion. It remembers each position, and gives up on a shot as soon as a lower bound (`_floor`)
shows that it cannot beat the best so far. `_enough` does the same for the worst case.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from ..core.answers import Answer
from ..core.board import Board, Placement, Square, mask_of, members, symmetries
from ..core.dice import Dice
from ..core.errors import BattleshipError, counted, quoted
from ..core.fleets import Fleet, every_fleet
from ..core.game import Shot
from ..core.referee import Referee
from ..core.rules import Rules, Ship, as_rules
from ..core.view import View
from ..notation.logs import Heard, as_log

MAX_FLEETS = 1200
MAX_WORK = 30_000_000
_NO_LIMIT = 10**60
_GROWTH = 3  # one miss fewer multiplies the work by more than this

_PositionBits = tuple[int, int]
"""The fleets still possible, and the squares hit so far. Each is a set, held as bits."""


class Solver:
    """The least expected number of shots, and the shots that achieve it.

    Fleets are equally likely, unless `weight` gives each a positive whole number of chances.
    A log may be text, answers, a view or a game.

    Every game has the same number of hits, so the search counts only misses, totalled over the
    fleets still possible. That keeps every value a whole number.

    >>> Solver(Rules(board="4x3", ships=[2])).expected()
    Fraction(87, 17)
    """

    def __init__(
        self, rules: Rules | str | int, weight: Callable[[Fleet], int] | None = None
    ) -> None:
        if weight is not None and not callable(weight):
            raise BattleshipError(f"weight must be a function of a fleet, not {quoted(weight)}")
        self.rules = rules = as_rules(rules)
        if rules.salvo != 1:
            raise BattleshipError("optimal play is found for single shots only, not for a salvo")
        self._fleets = _listed(rules)
        self._everyone = (1 << len(self._fleets)) - 1
        squares = rules.board.squares
        self._over = [
            mask_of(i for i, f in enumerate(self._fleets) if s in f.squares) for s in squares
        ]
        self._alike = [_alike(rules, self._fleets, square) for square in squares]
        self._mirrors = [] if weight else _mirrors(rules.board, self._fleets)
        self._size = _weigher(list(map(weight, self._fleets))) if weight else int.bit_count
        self._answers: dict[tuple[Square, int], list[int]] = {}
        self._bounds: dict[_PositionBits, tuple[int, bool]] = {}  # misses at least; and if exactly
        self._worst: dict[_PositionBits, tuple[int, int]] = {}  # worst-case misses: least, most
        self._covers = [mask_of(fleet.squares) for fleet in self._fleets]
        self._work, self._limit = 0, float(MAX_WORK)

    def expected(self, log: Heard = ()) -> Fraction:
        """The expected number of shots still needed after these answers, with best play."""
        fleets, hits = position = self._position(log)
        self._work_up_to(position)
        return Fraction(self._misses(position), self._size(fleets)) + self._hits_left(hits)

    def costs(self, log: Heard = ()) -> dict[Square, Fraction]:
        """For each unfired square, the expected shots still needed if it is fired at next."""
        log = as_log(log, self.rules)
        fleets, hits = position = self._position(log)
        fired = {answer.square for answer in log}
        self._work_up_to(position)
        return {
            square: self._hits_left(hits)
            + Fraction(
                self._size(fleets & ~self._over[square])
                + sum(map(self._misses, self._outcomes(position, square))),
                self._size(fleets),
            )
            for square in self.rules.board.water
            if square not in fired and self._hits_left(hits)
        }

    def best_square(self, log: Heard = ()) -> Square:
        """A square of least cost: of those the likeliest, then the first in reading order."""
        position = self._position(log)
        self._work_up_to(position)
        least = self._misses(position)
        for missed, square in self._choices(position):
            if self._after(position, square, missed, least + 1) == least:
                return square
        raise BattleshipError("every ship has sunk")

    def strategy(self, view: View, dice: Dice) -> Shot:
        """The optimal policy, as a strategy."""
        reason = f"{float(self.expected(view.log)):.3f} more shots are expected"
        return Shot(self.best_square(view.log), "optimal", reason)

    def worst_case(self) -> int:
        """The fewest shots that are sure to sink any fleet. That may take a different policy."""
        misses, self._work, self._limit = 0, 0, MAX_WORK
        while not self._enough((self._everyone, 0), misses):
            misses += 1
        return misses + sum(self.rules.lengths)

    def _work_up_to(self, position: _PositionBits) -> None:
        """Solve the positions after ever fewer misses, and give up early if they grow too fast."""
        fleets, hits = position
        run, self._work = [], 0
        while fleets.bit_count() > 1:
            run.append((fleets, hits))
            after_a_miss = [fleets & ~over for over in self._over]
            doubtful = [left for left in after_a_miss if left not in (0, fleets)]
            fleets = min(doubtful, key=int.bit_count, default=0)
        for misses in reversed(range(len(run))):
            self._limit = max(MAX_WORK / _GROWTH**misses, 100_000)
            self._misses(run[misses])
        self._work, self._limit = 0, MAX_WORK

    def _hits_left(self, hits: int) -> int:
        return sum(self.rules.lengths) - hits.bit_count()

    def _position(self, log: Heard) -> _PositionBits:
        log = as_log(log, self.rules)
        fleets = mask_of(
            number
            for number, referee in enumerate(map(Referee, self._fleets))
            if all(referee.fire(answer.square) == answer for answer in log)
        )
        if not fleets:
            raise BattleshipError("no fleet fits these answers")
        return fleets, mask_of(answer.square for answer in log if answer.result != "miss")

    def _outcomes(self, position: _PositionBits, square: Square) -> list[_PositionBits]:
        """The positions that a shot can lead to: one for each answer that might be heard."""
        fleets, hits = position
        if (square, hits) not in self._answers:
            groups: dict[Answer, int] = {}
            for number, fleet in enumerate(self._fleets):
                if self._over[square] >> number & 1:
                    referee = Referee(fleet)
                    for earlier in members(hits):
                        referee.fire(earlier)
                    answer = referee.fire(square)
                    groups[answer] = groups.get(answer, 0) | 1 << number
                    self._work += 5
            self._answers[square, hits] = list(groups.values())
        outcomes = [(fleets & ~self._over[square], hits)]  # a miss, and then each kind of hit
        outcomes += [(fleets & group, hits | 1 << square) for group in self._answers[square, hits]]
        return [(left, struck) for left, struck in outcomes if left]

    def _choices(self, position: _PositionBits) -> list[tuple[int, Square]]:
        """The shots worth trying, likeliest first, each with how many fleets it misses."""
        fleets, hits = position
        self._work += len(self._over)
        if self._work > self._limit:
            raise _beyond_reach(self.rules, "the search has too many positions")
        size = self._size(fleets)
        choices = sorted(
            (size - covering, square)
            for square, over in enumerate(self._over)
            if not hits >> square & 1 and (covering := self._size(fleets & over))
        )
        for missed, square in choices:
            if missed:
                break
            if self._harmless(fleets, square):  # it must be fired some time, and costs no miss
                return [(0, square)]
        if not hits:  # while the position is still symmetric, mirror images are the same shot
            for squares, images in self._mirrors:
                if all(fleets >> images[fleet] & 1 for fleet in members(fleets)):
                    choices = [choice for choice in choices if squares[choice[1]] >= choice[1]]
        return choices

    def _floor(self, position: _PositionBits) -> int:
        """A quick lower bound on `_misses`."""
        if position not in self._bounds:
            fleets, hits = position
            self._work += len(self._over)
            size = self._size(fleets)
            counts = list(map(self._size, [fleets & over for over in self._over]))
            total, left = 0, size
            alone = fleets.bit_count() == 1
            if not alone and counts.count(size) > hits.bit_count():
                # A sure hit tells at most what being shown the ship there would tell.
                sure = next(s for s, n in enumerate(counts) if n == size and not hits >> s & 1)
                told = (
                    self._outcomes(position, sure)
                    if self._harmless(fleets, sure)
                    else [(fleets & group, hits) for group in self._alike[sure] if fleets & group]
                )
                total = sum(map(self._floor, told))
            else:
                # A fleet is missed until it is hit, and no shot hits more fleets than its count.
                for count in sorted(counts, reverse=True)[hits.bit_count() :]:
                    left -= count
                    if count == 0 or left <= 0:
                        break
                    total += left
            self._bounds[position] = (total, alone)
        return self._bounds[position][0]

    def _harmless(self, fleets: int, sure_hit: Square) -> bool:
        """Whether a sure hit can be fired at once without loss.

        It can pay to keep one back: a sinking announced there would tell whose square it is.
        """
        return any(not fleets & ~group for group in self._alike[sure_hit])

    def _misses(self, position: _PositionBits, limit: int = _NO_LIMIT) -> int:
        """The least total of misses; or, if that is `limit` or more, a bound that shows it."""
        floor = self._floor(position)
        if floor >= limit or self._bounds[position][1]:
            return floor
        choices = self._choices(position)
        best = _NO_LIMIT if choices else 0
        for missed, square in choices:
            bar = min(best, limit)
            if missed >= bar:
                best = min(best, missed)
                break
            best = min(best, self._after(position, square, missed, bar))
        self._bounds[position] = (best, best < limit)
        return best

    def _after(self, position: _PositionBits, square: Square, missed: int, limit: int) -> int:
        """The same as `_misses`, if this square is fired at first."""
        outcomes = self._outcomes(position, square)
        floors = list(map(self._floor, outcomes))
        total = missed + sum(floors)
        for outcome, floor in zip(outcomes, floors, strict=True):
            if total >= limit:
                break
            total += self._misses(outcome, limit - total + floor) - floor
        return total

    def _enough(self, position: _PositionBits, misses: int) -> bool:
        """Whether some policy sinks every one of these fleets with at most so many misses."""
        if position not in self._worst:
            self._worst[position] = self._worst_bounds(position)
        least, most = self._worst[position]
        if not least <= misses < most:
            return misses >= most
        hits = position[1]
        for _, square in self._choices(position):
            self._work += 20
            # The hits come first: they leave few fleets, so a bad shot soon shows itself.
            if all(
                self._enough((left, struck), misses - 1 if struck == hits else misses)
                for left, struck in reversed(self._outcomes(position, square))
            ):
                self._worst[position] = (least, misses)
                return True
        self._worst[position] = (misses + 1, most)
        return False

    def _worst_bounds(self, position: _PositionBits) -> tuple[int, int]:
        """A packing needs a miss for all but one of its fleets; and every miss rules one out."""
        fleets, hits = position
        if not self._hits_left(hits):
            return 0, 0
        packed, taken = 0, 0
        for number in members(fleets):
            self._work += 3
            if not self._covers[number] & taken:
                packed, taken = packed + 1, (taken | self._covers[number]) & ~hits
        return packed - 1, fleets.bit_count() - 1


def _weigher(weights: list[int]) -> Callable[[int], int]:
    """The function that gives the total weight of a set of fleets."""
    if not all(type(weight) is int and 0 < weight < 10**50 for weight in weights):
        raise BattleshipError("each fleet's weight must be a positive whole number")
    return cache(lambda fleets: sum(weights[number] for number in members(fleets)))


def _beyond_reach(rules: Rules, why: str) -> BattleshipError:
    return BattleshipError(
        f"optimal play on {rules.board} with {counted(len(rules.ships), 'ship')} is beyond"
        f" reach: {why}; try a board of 4x4 or less, with ships such as 3,2"
    )


def _listed(rules: Rules) -> list[Fleet]:
    """Every fleet, or an error if there are none or too many."""
    if len(rules.board.squares) > 36:
        raise _beyond_reach(rules, "the board has more than 36 squares")
    fleets = every_fleet(rules, MAX_FLEETS)
    if fleets is None:
        raise _beyond_reach(
            rules, f"there are more than {MAX_FLEETS:,} fleets, or too many ships to list them"
        )
    if not fleets:
        raise BattleshipError(f"the fleet cannot fit on the {rules.board} board under these rules")
    return fleets


def _alike(rules: Rules, fleets: list[Fleet], square: Square) -> list[int]:
    """The fleets on a square, in groups within which it does not matter when it is hit."""
    groups: dict[object, int] = {}
    for number, fleet in enumerate(fleets):
        for ship, placement in fleet:
            if square in placement:
                key = _told_by_order(rules, ship, placement)
                groups[key] = groups.get(key, 0) | 1 << number
    return list(groups.values())


def _told_by_order(rules: Rules, ship: Ship, placement: Placement) -> object:
    """What a player may learn from hitting a square last, and not from hitting it earlier."""
    told = rules.announcement
    if not told.sinkings or told.name_when_hit or told.place_when_sunk:
        return None
    if told.name_when_sunk:
        return ship
    return placement if len(rules.ships) > 1 else None


def _mirrors(board: Board, fleets: list[Fleet]) -> list[tuple[list[Square], list[int]]]:
    """For each turn or flip of the board onto itself: where each square goes, and each fleet."""
    number = {fleet.placements: i for i, fleet in enumerate(fleets)}
    found = []
    for squares in symmetries(board)[1:]:  # the first moves nothing
        if {squares[square] for square in board.land} != board.land:
            continue
        images = (tuple(tuple(sorted(squares[s] for s in p)) for p in f.placements) for f in fleets)
        found.append((squares, [number[image] for image in images]))
    return found
