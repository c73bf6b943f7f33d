"""`best`: density, with an eye to the shots that come after this one."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from ..core.board import Board, Placement, Square
from ..core.dice import Dice
from ..core.game import Shot
from ..core.view import View
from .counting import open_places, weight_on_each_square


def best(view: View, dice: Dice, bonus: float = 0.33, thrift: float = 0.6) -> Iterator[Shot]:
    """Count placements, keep to the cheapest pattern, and make even the misses useful.

    A square on the pattern gains `bonus` times its score. While finishing a ship, `thrift` says
    how much it counts that a miss there would help the hunt.
    """

    def if_unhit(place: Placement) -> int:
        return worth(len(place)) if view.unresolved.isdisjoint(place) else 0

    def if_hit(place: Placement) -> int:
        return 0 if view.unresolved.isdisjoint(place) else worth(len(place))

    nudges = tie_breakers(view.board, dice)
    while True:
        scores: dict[Square, float] = dict(weight_on_each_square(view, if_unhit))
        for square in cheapest_pattern(view, nudges):
            scores[square] *= 1 + bonus
        mode, reason = "hunt", "many placements, and a cheap pattern"

        leads = weight_on_each_square(view, if_hit) if view.unresolved else {}
        if any(leads.values()):
            best_lead, best_hunt = max(leads.values()), max(1, *scores.values())
            for square in scores:
                useful = scores[square] / best_hunt if len(view.afloat) > 1 else 0
                scores[square] = leads[square] / best_lead + thrift * useful
            mode, reason = "target", "likely to hit, and useful if it misses"

        ranking = {square: scores[square] * nudges[square] for square in scores}
        yield Shot(max(ranking, key=lambda square: ranking[square]), mode, reason, ranking=ranking)


def worth(length: int) -> int:
    """A short ship counts for more, as it is the likeliest to be found last."""
    return 120 // (length + 2)


def tie_breakers(board: Board, dice: Dice) -> list[float]:
    """For each square, a random number just over 1, to choose between equal scores."""
    return [1 + dice.below(100) / 10_000 for square in board.squares]


def cheapest_pattern(view: View, nudges: list[float]) -> list[Square]:
    """The unfired squares of the class of diagonals that would find the shortest ship soonest.

    Each placement has just one square in a class. So firing at a class, fullest square first,
    takes 1 shot for the placements over the first square, 2 for those over the second, and so on.
    """
    length = min(ship.length for ship in view.afloat)
    places = [place for place in open_places(view, length) if view.unresolved.isdisjoint(place)]
    over = Counter(square for place in places for square in place)
    classes, costs = classes_of_diagonals(view.board, length), []
    for number, squares in enumerate(classes):
        fullest_first = sorted((over[square] for square in squares), reverse=True)
        shots = sum(turn * found for turn, found in enumerate(fullest_first, start=1))
        costs.append(shots + nudges[number % len(nudges)])
    cheapest = classes[costs.index(min(costs))]
    return [square for square in cheapest if square not in view.fired]


@cache
def classes_of_diagonals(board: Board, length: int) -> list[list[Square]]:
    """The squares, sorted by the remainder of row + column, and then of row - column."""
    slopes = [1, -1] if length > 2 else [1]  # the two colours look the same either way
    cells = [board.position(square) for square in board.squares]
    return [
        [board.at(row, column) for row, column in cells if (row + slope * column) % length == k]
        for slope in slopes
        for k in range(length)
    ]
