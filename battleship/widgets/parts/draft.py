"""A fleet under construction."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from ...core.board import Board, Placement, Square
from ...core.dealing import deal
from ...core.errors import BattleshipError
from ...core.fleets import Fleet, check_placement
from ...core.rules import MAX_SHIPS, STANDARD_SHIPS, Rules, Ship


@dataclass(frozen=True)
class Draft:
    """Ships legally placed so far. Unlike a `Fleet`, it can have any ships, or none."""

    board: Board
    touching: str = "allowed"
    ships: tuple[tuple[Ship, Placement], ...] = ()

    @staticmethod
    def of(fleet: Fleet) -> "Draft":
        """The draft that holds this fleet."""
        return Draft(fleet.rules.board, fleet.rules.touching, tuple(fleet))

    @property
    def placements(self) -> list[Placement]:
        """Where the ships lie."""
        return [placement for _, placement in self.ships]

    @property
    def spans(self) -> list[str]:
        """Where the ships lie, by name, which means the same on a board of any size."""
        return [self.board.span(placement) for placement in self.placements]

    def rules(self) -> Rules:
        """The rules whose fleet is exactly these ships."""
        if not self.ships:
            raise BattleshipError("the board is empty: place a ship first")
        return Rules(self.board, [ship for ship, _ in self.ships], self.touching)

    def fleet(self, rules: Rules | None = None) -> Fleet:
        """These ships as a finished fleet, under their own rules or others with the same ships."""
        rules, places = rules or self.rules(), dict(self.ships)
        return Fleet(rules, [places[ship] for ship in rules.ships])

    def lies_across(self, placement: Placement) -> bool:
        """Whether a placement runs along a row."""
        return placement == self.board.run(placement[0], len(placement), across=True)

    def bow_for(self, ship: Ship, square: Square, along: int, across: bool) -> Square:
        """The bow that puts a ship's part number `along` on a square, slid to stay on the board."""
        row, column = self.board.position(square)
        if across:
            column = min(column - along, self.board.columns - ship.length)
        else:
            row = min(row - along, self.board.rows - ship.length)
        return self.board.at(max(row, 0), max(column, 0))

    def ship_at(self, square: Square) -> tuple[Ship, Placement] | None:
        """The ship on a square, if there is one."""
        return next((entry for entry in self.ships if square in entry[1]), None)

    def new_ship(self, length: int) -> Ship:
        """A ship of this length, with a standard name if one is free."""
        taken = {ship.name.casefold() for ship, _ in self.ships}
        for ship in STANDARD_SHIPS:
            if ship.length == length and ship.name.casefold() not in taken:
                return ship
        number = next(n for n in count(len(taken) + 1) if f"ship{n}" not in taken)
        return Ship(f"Ship{number}", length)

    def adding(self, ship: Ship, bow: Square, across: bool) -> "Draft":
        """This draft with one more ship, or an error that says why it may not lie there."""
        if len(self.ships) == MAX_SHIPS:
            raise BattleshipError(f"{ship.name} is one ship too many: the limit is {MAX_SHIPS}")
        placement = self.board.run(bow, ship.length, across)
        if len(placement) < ship.length:
            raise BattleshipError(f"{ship.name} from {self.board.name(bow)} runs off the board")
        check_placement(self.board, self.touching, ship, placement, self.ships)
        ships = sorted((*self.ships, (ship, placement)), key=lambda e: (-e[0].length, e[0].name))
        return replace(self, ships=tuple(ships))

    def without(self, ship: Ship) -> "Draft":
        """This draft with one ship taken off."""
        return replace(self, ships=tuple(entry for entry in self.ships if entry[0] != ship))

    def turning(self, ship: Ship, pivot: Square) -> "Draft":
        """This draft with a ship turned about one of its squares, and slid as little as will do."""
        placement = dict(self.ships)[ship]
        across, held_at = not self.lies_across(placement), placement.index(pivot)
        for along in sorted(range(ship.length), key=lambda part: abs(part - held_at)):
            with suppress(BattleshipError):
                bow = self.bow_for(ship, pivot, along, across)
                return self.without(ship).adding(ship, bow, across)
        raise BattleshipError(f"{ship.name} has no room to turn there")

    def under(self, board: Board, touching: str, seed: int) -> "Draft":
        """These ships on another board or touching rule: in place if legal, or else dealt anew."""
        if not self.ships:
            return Draft(board, touching)
        rules = self.rules().replace(board=board, touching=touching)
        try:
            return Draft.of(Fleet(rules, [self.board.names(p).split() for p in self.placements]))
        except BattleshipError:
            return Draft.of(deal(rules, seed))
