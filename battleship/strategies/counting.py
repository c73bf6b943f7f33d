"""Strategies that count: placements ship by ship, or whole fleets."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ..core.answers import Answer
from ..core.berths import margin
from ..core.board import Placement, Square
from ..core.dice import Dice
from ..core.game import Shot
from ..core.rules import Rules
from ..core.view import View
from ..inference.position import position_after
from ..inference.posterior import count_exactly
from ..inference.salvo import largest_salvo, spread_shots

HIT_FACTOR = 11


def density(view: View, dice: Dice) -> Iterator[Shot]:
    """Fire at the square that the most placements cover, favouring those through hits."""
    while True:
        scores = weight_on_each_square(view)
        square = max(scores, key=lambda square: scores[square])
        mode = "target" if view.unresolved else "hunt"
        yield Shot(square, mode, "the most placements cover it", ranking=scores)


def weight_on_each_square(
    view: View, prior: Callable[[Placement], int] = lambda place: 1
) -> dict[Square, int]:
    """For each unfired square, the total weight of the placements over it."""
    totals = [0 for square in view.board.squares]
    for ship in view.afloat:
        for place in open_places(view, ship.length):
            hits = len(view.unresolved.intersection(place))
            weight = prior(place) * HIT_FACTOR ** min(hits, 12)  # twelve hits are proof enough
            for square in place:
                totals[square] += weight
    return {square: totals[square] for square in view.unfired}


def open_places(view: View, length: int) -> list[Placement]:
    """The placements that cross no miss and no wreck, and keep to the touching rule."""
    closed = view.fired - view.unresolved
    places = [place for place in view.board.placements(length) if closed.isdisjoint(place)]
    if view.rules.touching == "allowed":
        return places
    return [p for p in places if view.hits.isdisjoint(margin(view.board, view.rules.touching, p))]


def greedy(view: View, dice: Dice) -> Shot:
    """Fire at the likeliest square, or as `density` does where the count is out of reach."""
    mode = "target" if view.unresolved else "hunt"
    # Games share their first shots, which are also the slowest to count.
    early = len(view.afloat) == len(view.rules.ships) and len(view.hits) < 6
    count = _remembered if early else _likeliest
    if likeliest := count(view.rules, tuple(view.log)):
        salvo, chances = likeliest
        square = next((square for square in salvo if square not in view.fired), view.unfired[0])
        why = "the likeliest if the salvo so far misses" if view.pending else "the likeliest square"
        return Shot(square, mode, f"{why}, at {chances[square]:.0%}", (), chances)
    return next(density(view, dice))._replace(reason="too many fleets to count, so by density")


@lru_cache(maxsize=1)  # each shot of a salvo asks again
def _likeliest(rules: Rules, log: tuple[Answer, ...]) -> tuple[list[int], dict[int, float]] | None:
    analysis = count_exactly(position_after(rules, log), log)
    if analysis is None:
        return None
    return spread_shots(analysis, largest_salvo(rules)), analysis.chances


_remembered = lru_cache(maxsize=4096)(_likeliest)
