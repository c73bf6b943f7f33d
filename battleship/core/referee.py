"""The referee, who alone sees the fleet."""

from .answers import Answer
from .board import Square
from .fleets import Fleet, require_fleet


class Referee:
    """Holds the hidden fleet, and answers shots with what the rules announce and no more.

    A second shot at a square is answered "miss".
    """

    def __init__(self, fleet: Fleet) -> None:
        self._fleet = require_fleet(fleet)
        self._unhit = set(fleet.squares)
        self.rules = fleet.rules

    @property
    def all_sunk(self) -> bool:
        """Whether every square of every ship has been hit."""
        return not self._unhit

    def fire(self, square: Square | str) -> Answer:
        """Answer a shot at a square, given by number or by name."""
        square = self.rules.board.square(square)
        if square not in self._unhit:
            return Answer(square, "miss")
        self._unhit.remove(square)
        ship, placement = next((ship, place) for ship, place in self._fleet if square in place)
        sinks = self._unhit.isdisjoint(placement)
        return self.rules.announcement.answer(square, ship.name, placement, sinks)
