"""Patterns and packings for any set of places, where no theorem says that the two must meet.

Work is counted in steps and the dice are seeded, so every machine gives the same answer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product

from ..core.board import Board, Placement, Square, mask_of
from ..core.dice import Dice

# The whole budget. Separate stretches of water share it by their numbers of places.
PACKING_MOVES, PATTERN_MOVES, PLACES_EXAMINED = 60_000, 8_000, 3_000_000


def cover(
    places: Sequence[Placement], starts: Iterable[Collection[Square]] = ()
) -> tuple[list[Square], list[Placement], bool]:
    """A small pattern, a large packing, and whether the pattern is proved least.

    Each of `starts` must touch every place. The pattern is no larger than any of them.
    """
    starts = [{square for place in places for square in place}, *starts]
    pattern: list[Square] = []
    packing: list[Placement] = []
    least = True
    for group in _groups(places):
        share, over = len(group) / len(places), _over(group)
        shots = min((_thinned(over, start) for start in starts), key=len)
        ample = 10 * len(group) ** 2  # in a small bay, more moves only go over old ground
        packed = _packed(group, over, len(shots), min(ample, int(share * PACKING_MOVES)))
        shots = _shrunk(over, shots, len(packed), min(ample // 8, int(share * PATTERN_MOVES)))
        search = _Exhaustive(int(share * PLACES_EXAMINED))
        masks = [mask_of(place) for place in dict.fromkeys([*packed, *group])]
        while (fewer := search.within(len(shots) - 1, masks)) is not None:
            shots = fewer
        least &= len(shots) == len(packed) or search.complete
        pattern += shots
        packing += packed
    return sorted(pattern), sorted(packing), least


def bent_places(board: Board) -> list[Placement]:
    """Every place for a ship that covers three squares of a 2 by 2 block."""
    corners = product(range(board.rows - 1), range(board.columns - 1))
    blocks = ([board.at(*at) for at in product((r, r + 1), (c, c + 1))] for r, c in corners)
    places = (place for block in blocks for place in combinations(block, 3))
    return [place for place in places if board.land.isdisjoint(place)]


def disjoint(places: Iterable[Placement]) -> list[Placement]:
    """Take each place in turn, unless it overlaps one already taken."""
    taken: list[Placement] = []
    used: set[Square] = set()
    for place in places:
        if used.isdisjoint(place):
            taken.append(place)
            used.update(place)
    return taken


_Over = dict[Square, list[Placement]]


def _over(places: Iterable[Placement]) -> _Over:
    """For each square, the places that cover it."""
    over: _Over = defaultdict(list)
    for place in places:
        for square in place:
            over[square].append(place)
    return over


def _groups(places: Sequence[Placement]) -> Iterator[list[Placement]]:
    """The places, split so that no shot can touch two groups."""
    over = _over(places)
    while over:
        squares, group = [min(over)], set[Placement]()
        for square in squares:  # which grows as it is read
            for place in over.pop(square, ()):
                if place not in group:
                    group.add(place)
                    squares += place
        yield sorted(group)


def _thinned(over: _Over, start: Collection[Square]) -> set[Square]:
    """A pattern without the shots that it can spare."""
    shots = set(over).intersection(start)
    for square in sorted(shots, key=lambda square: (len(over[square]), square)):
        if all(len(shots.intersection(place)) > 1 for place in over[square]):
            shots.remove(square)
    return shots


def _packed(places: Sequence[Placement], over: _Over, enough: int, moves: int) -> list[Placement]:
    """Keep laying a place on a bare square, if that means lifting at most one other."""
    dice, best = Dice("packing"), disjoint(places)
    owner = {square: place for place in best for square in place}
    bare, count = [square for square in sorted(over) if square not in owner], len(best)
    for move in range(moves):
        if len(best) == enough or not bare:
            break
        place = dice.choice(over[dice.choice(bare)])
        lifted = sorted({owner[square] for square in place if square in owner})
        # Now and then give one up, to get out of a dead end.
        if len(lifted) <= 1 + (count == len(best) and move % 100 == 0):
            for square in (square for other in lifted for square in other):
                del owner[square]
                bare.append(square)
            for square in place:
                owner[square] = place
                bare.remove(square)
            count += 1 - len(lifted)
            if count > len(best):
                best = sorted(set(owner.values()))
    return best


def _shrunk(over: _Over, best: set[Square], enough: int, moves: int) -> set[Square]:
    """Drop a shot, and move the rest about. A place weighs more the longer it goes untouched."""
    dice, shots = Dice("pattern"), set[Square]()
    weight = {place: 1 for places in over.values() for place in places}
    untouched = set(weight)
    worth = {square: len(over[square]) for square in over}  # the weight that no other shot touches
    moved = dict.fromkeys(over, -1)

    def toggle(square: Square) -> None:
        sign = 1 if square in shots else -1
        shots.discard(square)
        for place in over[square]:
            others = shots.intersection(place)
            if not others:
                untouched.symmetric_difference_update([place])
            for other in (others or place) if len(others) <= 1 else ():
                worth[other] += sign * weight[place] * (other != square)
        if sign < 0:
            shots.add(square)

    for square in best:
        toggle(square)
    for move in range(moves):
        if not untouched:
            best = set(shots)
            if len(best) == enough:
                break
        else:
            added = max(dice.choice(sorted(untouched)), key=lambda s: (worth[s], -moved[s]))
            toggle(added)
            moved[added] = move
            if not untouched and len(shots) < len(best):
                continue
        dropped = min(shots, key=lambda s: (moved[s] == move, worth[s], moved[s], s))
        toggle(dropped)
        moved[dropped] = move
        for place in untouched:
            weight[place] += 1
            for square in place:
                worth[square] += 1
    return best


class _Exhaustive:
    """Tries every pattern that could work, until its budget is spent."""

    def __init__(self, budget: int) -> None:
        self._budget, self.complete = budget, True

    def within(self, shots: int, places: list[int]) -> set[Square] | None:
        """At most so many squares that touch all of these masks, if it finds them."""
        if not places:
            return set()
        self._budget -= len(places)
        if self._budget < 0:
            self.complete = False
            return None
        used = needed = 0
        for place in places:
            if not place & used:
                used, needed = used | place, needed + 1
        if needed > shots:
            return None
        if needed == shots:  # no shot can be spared for any other square
            places = [place & used for place in places]
        choices = min(places, key=int.bit_count)
        while choices and self.complete:
            bit = choices & -choices
            rest = self.within(shots - 1, [place for place in places if not place & bit])
            if rest is not None:
                return rest | {bit.bit_length() - 1}
            choices, places = choices ^ bit, [place & ~bit for place in places]
        return None
