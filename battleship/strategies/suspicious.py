"""Density players that expect a habit of the hider. Each still finishes if it is wrong."""

from collections.abc import Iterator

from ..core.berths import margin
from ..core.board import Board, Placement
from ..core.dice import Dice
from ..core.errors import BattleshipError, quoted, whole_number
from ..core.game import Shot
from ..core.view import View
from ..priors import Prior, evenly, whole_weights
from .counting import weight_on_each_square

_HEAVIEST = 10**6


class Suspicious:
    """A strategy: `density`, for a player who thinks some placements likelier than others.

    Args:
        prior: A function of the board and a placement, giving how many times over it counts.
        close: A further factor for a placement that touches a hit, at an edge or a corner.
        clear: A further factor for one that does not.
        name: What results call it. By default, the prior's name.

    >>> def across(board, placement):
    ...     return 5 if placement[1] == placement[0] + 1 else 1
    >>> Suspicious(across)
    <Suspicious: across>
    """

    def __init__(
        self, prior: Prior = evenly, close: int = 1, clear: int = 1, name: str | None = None
    ) -> None:
        if not callable(prior):
            raise BattleshipError(
                f"a prior is a function of the board and a placement, not {quoted(prior)}"
            )
        self.prior = prior
        self.close = whole_number(close, "close", 0, _HEAVIEST)
        self.clear = whole_number(clear, "clear", 0, _HEAVIEST)
        self.__name__ = name or getattr(prior, "__name__", "suspicious").strip("_")

    def __repr__(self) -> str:
        return f"<Suspicious: {self.__name__}>"

    def __call__(self, view: View, dice: Dice) -> Iterator[Shot]:
        weights = whole_weights(self.prior, view.rules)

        def belief(place: Placement) -> int:
            apart = view.hits.isdisjoint(margin(view.board, "never", place))
            return weights[place] * (self.clear if apart else self.close)

        while True:
            scores = weight_on_each_square(view, belief)
            square = max(scores, key=lambda square: scores[square])
            mode = "target" if view.unresolved else "hunt"
            yield Shot(square, mode, "the most placements of the expected kind", ranking=scores)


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
