"""What a player knows: the answers heard so far, and what plainly follows from them."""

from collections.abc import Iterable

from .answers import Answer
from .arrays import interface
from .berths import margin
from .board import Square, placements_over
from .errors import counted
from .rules import Rules, Ship
from .shown import ShownAsBoard


class View(ShownAsBoard):
    """One player's knowledge of a game. It is made from answers alone, and never sees the fleet.

    Attributes:
        rules: The rules of the game.
        board: The rules' board.
        log: Every answer, in order.
        fired: The squares fired at, answered or not. Land counts too, as it needs no shot.
        pending: In a salvo, the squares fired at this turn, which have yet to be answered.
        hits: The squares where a shot struck a ship.
        unresolved: The hits that the sinkings announced so far do not account for.
        afloat: The ships not known to have sunk.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.board = rules.board
        self.log: list[Answer] = []
        self.fired: set[Square] = set(rules.board.land)
        self.pending: list[Square] = []
        self.hits: set[Square] = set()
        self.unresolved: set[Square] = set()
        self.afloat: list[Ship] = list(rules.ships)
        # For each sinking that is still in doubt, the places where that ship may have been.
        self._doubts: list[tuple[Answer, list[frozenset[Square]]]] = []

    @property
    def unfired(self) -> list[Square]:
        """The squares not yet fired at, in reading order."""
        return [square for square in self.board.squares if square not in self.fired]

    @property
    def misses(self) -> set[Square]:
        """The squares where a shot struck nothing."""
        return {answer.square for answer in self.log} - self.hits

    @property
    def all_sunk(self) -> bool:
        """Whether every square of every ship has been hit."""
        return len(self.hits) == sum(self.rules.lengths)

    @property
    def __array_interface__(self) -> dict[str, object]:
        return interface([code for row in self.grid() for code in row], self.board.shape)

    def grid(self) -> list[list[int]]:
        """The board as rows of numbers, which `np.asarray(view)` gives as an array.

        0 is unfired, 1 a miss or land, 2 an unresolved hit, 3 any other hit, and 4 pending.

        >>> view = View(Rules("2x3", [2]))
        >>> view.hear(Answer(0, "miss"))
        >>> view.hear(Answer(4, "hit"))
        >>> view.grid()
        [[1, 0, 0], [0, 2, 0]]
        """
        codes = [0] * len(self.board.squares)
        for code, squares in (
            (4, self.pending),
            (1, self.misses.union(self.board.land)),
            (3, self.hits),
            (2, self.unresolved),
        ):
            for square in squares:
                codes[square] = code
        width = self.board.columns
        return [codes[start : start + width] for start in self.board.squares[::width]]

    def __repr__(self) -> str:
        return f"<View: {counted(len(self.log), 'shot')}, {counted(len(self.hits), 'hit')}>"

    def aim(self, square: Square) -> None:
        """Note a shot that has been fired, and will be answered when the turn is over."""
        self.fired.add(square)
        self.pending.append(square)

    def withdraw(self, square: Square) -> None:
        """Undo `aim`."""
        self.fired.remove(square)
        self.pending.remove(square)

    def hear(self, answer: Answer) -> None:
        """Take in the answer to one shot."""
        self.log.append(answer)
        square, result = answer.square, answer.result
        self.fired.add(square)
        if square in self.pending:
            self.pending.remove(square)
        if result != "miss":
            self.hits.add(square)
            self.unresolved.add(square)
            if result == "sunk":
                self._sink(answer)

    def _sink(self, answer: Answer) -> None:
        suspects = [ship for ship in self.afloat if answer.ship in (None, ship.name)]
        self.afloat = [ship for ship in self.afloat if ship.name != answer.ship]
        if answer.placement:
            self.unresolved.difference_update(answer.placement)
        elif self.rules.announcement.name_when_hit:
            self.unresolved -= {heard.square for heard in self.log if heard.ship == answer.ship}
        else:
            lengths = {ship.length for ship in suspects}
            self._doubts.append((answer, self._wrecks(answer.square, lengths)))
            while self._settle_doubts():
                pass

    def _wrecks(self, square: Square, lengths: set[int]) -> list[frozenset[Square]]:
        """The runs of unresolved hits through `square` that a ship sunk there may have covered."""
        return [
            frozenset(place)
            for length in lengths
            for place in placements_over(self.board, length)[square]
            if self.unresolved.issuperset(place)
            # Where ships may not touch, a hit beside the run would be the same ship.
            and self.hits.isdisjoint(margin(self.board, self.rules.touching, place))
        ]

    def _settle_doubts(self) -> bool:
        """Resolve the squares that all of a wreck's places share. True if that told us more."""
        progress = False
        for doubt in list(self._doubts):
            answer, places = doubt
            certain = self.unresolved.intersection(*places)
            if places and certain:
                progress = True
                self.unresolved -= certain
                for _, other in self._doubts:
                    if other is not places:
                        other[:] = [place for place in other if certain.isdisjoint(place)]
            if len(places) == 1:
                self._doubts.remove(doubt)
                if answer.ship is None:
                    self._strike_off(len(places[0]))
                    progress = True
        return progress

    def _strike_off(self, length: int) -> None:
        """An unnamed ship of this length has sunk; with the last of them, no other wreck is one."""
        alike = [ship for ship in self.afloat if ship.length == length]
        if alike:
            self.afloat = [ship for ship in self.afloat if ship != alike[0]]
        if len(alike) == 1:
            for _, places in self._doubts:
                places[:] = [place for place in places if len(place) != length]


def view_after(rules: Rules, log: Iterable[Answer]) -> View:
    """What a player knows who has heard these answers."""
    view = View(rules)
    for answer in log:
        view.hear(answer)
    return view
