"""One family of players: `density`, with a prior, a few features and some noise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cache
from numbers import Real
from typing import Any

from ..core.berths import margin
from ..core.board import Board, Placement, Square
from ..core.dice import Dice
from ..core.errors import BattleshipError, quoted, whole_number
from ..core.game import Shot
from ..core.view import View
from ..priors import Prior, as_prior, evenly, prior_name, whole_weights
from .best_player import classes_of_diagonals
from .counting import weight_on_each_square

_HEAVIEST = 10**6


@dataclass(frozen=True, repr=False)
class Suspicious:
    """A strategy: `density`, for a player who thinks some placements likelier than others.

    With every default it is `density`. It still finishes if its suspicions are wrong.

    Args:
        prior: A function of the board and a placement, giving how many times over it counts.
        close: A further factor for a placement that touches a hit, at an edge or a corner.
        clear: A further factor for one that does not.
        name: What results call it. By default, the prior's name.
        beside: What a placement gains, as a share of its weight, if as many hits lie against
            it as it has squares. A hit two steps away counts a quarter.
        pattern: What a square gains, as a share of its score, by lying on the hunting pattern.
        thrift: The same while a ship is wounded, when a miss on the pattern is not wasted.
        noise: The most that a square gains by its own roll of the dice, fixed for the game.
        roam: The most that a square gains by being near one that the dice chose.

    >>> def across(board, placement):
    ...     return 5 if placement[1] == placement[0] + 1 else 1
    >>> Suspicious(across)
    <Suspicious: across>
    """

    prior: Prior = evenly
    close: int = 1
    clear: int = 1
    name: str | None = None
    _: KW_ONLY
    beside: float = 0
    pattern: float = 0
    thrift: float = 0
    noise: float = 0
    roam: float = 0

    def __post_init__(self) -> None:
        settings = vars(self)
        settings["prior"] = as_prior(self.prior)
        settings["__name__"] = self.name or prior_name(self.prior)
        for factor in ("close", "clear"):
            settings[factor] = whole_number(settings[factor], factor, 0, _HEAVIEST)
        for gain in ("beside", "pattern", "thrift", "noise", "roam"):
            if not (isinstance(value := settings[gain], Real) and 0 <= float(value) <= 100):
                raise BattleshipError(f"{gain} is a number from 0 to 100, not {quoted(value)}")
            settings[gain] = float(value)

    def __repr__(self) -> str:
        return f"<Suspicious: {vars(self)['__name__']}>"

    def replace(self, **changes: Any) -> "Suspicious":
        """The same player, with some settings changed."""
        for unknown in changes.keys() - {field.name for field in fields(self)}:
            raise BattleshipError(f"a Suspicious player has no setting called {quoted(unknown)}")
        return replace(self, **changes)

    def __call__(self, view: View, dice: Dice) -> Iterator[Shot]:
        weights = whole_weights(self.prior, view.rules)
        luck, ties = self.roll(view.board, dice)

        def belief(place: Placement) -> int:
            apart = view.hits.isdisjoint(margin(view.board, "never", place))
            snug = self.snugness(place, sum(pulls(view.board, place)[hit] for hit in view.hits))
            return weights[place] * (self.clear if apart else self.close) * snug

        while True:
            scores = weight_on_each_square(view, belief)
            ranking = {square: scores[square] * luck[square] for square in scores}
            for square in shortest_pattern(view, ties):
                ranking[square] *= 1 + (self.thrift if view.unresolved else self.pattern)
            square = max(ranking, key=lambda square: ranking[square])
            mode = "target" if view.unresolved else "hunt"
            yield Shot(square, mode, "the most placements of the expected kind", ranking=ranking)

    def snugness(self, place: Placement, pull: int) -> int:
        """A placement's factor for the pull of the hits round it, scaled to a whole number."""
        return 120 + pull * round(30 * self.beside / len(place)) if self.beside else 1

    def roll(self, board: Board, dice: Dice) -> tuple[list[float], bytes]:
        """All of a game's dice: a factor for each square, and rolls that choose among patterns."""
        home, rolls, ties = rolls_for(board, dice)
        luck = [
            (1 + self.noise * roll / 256) * (1 + self.roam * nearness(board, square, home))
            for square, roll in enumerate(rolls)
        ]
        return luck, ties


@cache
def pulls(board: Board, place: Placement) -> Counter[Square]:
    """4 for each square one step from a placement, and 1 for each that is two steps away."""
    against = margin(board, "corners", place)
    beyond = margin(board, "corners", (*place, *against))
    return Counter(dict.fromkeys(against, 4) | dict.fromkeys(beyond, 1))


def rolls_for(board: Board, dice: Dice) -> tuple[Square, bytes, bytes]:
    """A square, a roll from 0 to 255 for each square, and another for each possible pattern."""
    size = len(board.squares)
    return (
        dice.below(size),
        dice.randbytes(size),
        dice.randbytes(2 * max(board.rows, board.columns)),
    )


def nearness(board: Board, square: Square, home: Square) -> float:
    """1 at home and 0 furthest from it. The board wraps round, so that no square is favoured."""
    down, along = (abs(a - b) for a, b in zip(*map(board.position, (square, home)), strict=True))
    steps = min(down, board.rows - down) + min(along, board.columns - along)
    closeness: float = 1 - 2 * steps / (board.rows + board.columns)
    return closeness * closeness


def shortest_pattern(view: View, ties: bytes) -> list[Square]:
    """Of the classes of diagonals that meet every ship afloat, the least left to fire."""
    classes = classes_of_diagonals(view.board, min(ship.length for ship in view.afloat))
    left = [[square for square in squares if square not in view.fired] for squares in classes]
    return left[min(range(len(left)), key=lambda number: (len(left[number]), ties[number]))]


def _along_an_edge(board: Board, placement: Placement) -> bool:
    return all(len(board.neighbours[square]) < 4 for square in placement)


def _edges_first(board: Board, placement: Placement) -> int:
    return 1000 if _along_an_edge(board, placement) else 1


def _edges_too(board: Board, placement: Placement) -> int:
    return 2 if _along_an_edge(board, placement) else 1


edges_first = Suspicious(_edges_first)
"""Is all but sure that every ship lies along an edge."""

edges_too = Suspicious(_edges_too)
"""Thinks a place along an edge twice as likely as any other."""

no_touch = Suspicious(clear=1000, name="no_touch")
"""Is all but sure that no two ships touch."""

close_by = Suspicious(close=3, name="close_by")
"""Thinks a place that touches another ship three times as likely as any other."""
