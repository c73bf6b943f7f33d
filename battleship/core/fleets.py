"""Fleets: what makes one legal, and a complete search for one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .arrays import interface
from .berths import Berth, berths, margin
from .board import Board, Placement, Square, mask_of, squares_in
from .errors import BattleshipError, counted, quoted
from .rules import Rules, Ship, as_rules
from .shown import ShownAsBoard


@dataclass(frozen=True, init=False, repr=False)
class Fleet(ShownAsBoard):
    """A legal placement for each ship of the rules, in the rules' order.

    `np.asarray(fleet)` has 0 for water, and elsewhere the ship's number, counted from 1.

    >>> fleet = Fleet(Rules(ships=[3, 2]), [["A1", "A2", "A3"], [10, 20]])
    >>> fleet
    <Fleet: Cruiser A1-A3, Destroyer B1-C1>
    >>> sorted(fleet.squares)
    [0, 1, 2, 10, 20]
    """

    rules: Rules
    placements: tuple[Placement, ...]

    def __init__(self, rules: Rules, placements: Iterable[Iterable[Square | str]]) -> None:
        rules, given = as_rules(rules), list(placements)
        if len(given) != len(rules.ships):
            raise BattleshipError(
                f"the rules have {counted(len(rules.ships), 'ship')},"
                f" but this fleet has {len(given)}"
            )
        placed: dict[Ship, Placement] = {}
        for ship, squares in zip(rules.ships, given, strict=True):
            try:
                placement = tuple(sorted(squares_in(rules.board, squares)))
            except BattleshipError as error:
                raise BattleshipError(f"{ship.name}: {error}") from None
            check_placement(rules.board, rules.touching, ship, placement, placed.items())
            placed[ship] = placement
        vars(self).update(rules=rules, placements=tuple(placed.values()))

    @property
    def squares(self) -> frozenset[Square]:
        """Every square that holds a ship."""
        return frozenset().union(*self.placements)

    @property
    def __array_interface__(self) -> dict[str, object]:
        numbers = {square: n for n, place in enumerate(self.placements, 1) for square in place}
        board = self.rules.board
        return interface([numbers.get(square, 0) for square in board.squares], board.shape)

    def __iter__(self) -> Iterator[tuple[Ship, Placement]]:
        """Each ship with its placement."""
        return zip(self.rules.ships, self.placements, strict=True)

    def __str__(self) -> str:
        return "\n".join(f"{ship.name} {self.rules.board.span(place)}" for ship, place in self)

    def __repr__(self) -> str:
        return f"<Fleet: {on_one_line(self)}>"


def on_one_line(fleet: Fleet) -> str:
    """A fleet's ships, with commas between."""
    return ", ".join(str(fleet).splitlines())


def require_fleet(fleet: object) -> Fleet:
    """`fleet` if it is one, or an error that says where to get one."""
    if not isinstance(fleet, Fleet):
        raise BattleshipError(f"{quoted(fleet)} is not a fleet; make one with deal or read_fleet")
    return fleet


def trusted_fleet(rules: Rules, placements: Iterable[Placement]) -> Fleet:
    """A fleet that its maker has already made legal. Checking again would double a deal's cost."""
    fleet = Fleet.__new__(Fleet)
    vars(fleet).update(rules=rules, placements=tuple(placements))
    return fleet


def check_placement(
    board: Board,
    touching: str,
    ship: Ship,
    placement: Placement,
    others: Iterable[tuple[Ship, Placement]],
) -> None:
    """Raise an error naming the ship and square, unless `ship` may lie here beside the others."""
    if aground := board.land.intersection(placement):
        raise BattleshipError(f"{ship.name} runs aground: {board.name(min(aground))} is land")
    if placement and placement not in berths(board, touching, len(placement)):
        raise BattleshipError(
            f"{ship.name} on {board.names(placement)} is not one straight run;"
            " ships lie across or down, never diagonally"
        )
    if len(placement) != ship.length:
        where = board.span(placement) if placement else "its place"
        raise BattleshipError(
            f"{ship.name} has the wrong length: {where} is {counted(len(placement), 'square')},"
            f" and it needs {ship.length}"
        )
    others = list(others)
    for other, place in others:
        if shared := set(placement) & set(place):
            raise BattleshipError(f"{ship.name} overlaps {other.name} at {board.name(min(shared))}")
    for other, place in others:
        if near := sorted(margin(board, touching, place).intersection(placement)):
            rule = "not touch, even at a corner" if touching == "never" else "meet only at corners"
            raise BattleshipError(
                f"{ship.name} at {board.name(near[0])} is touching {other.name}; ships may {rule}"
            )


class Search(NamedTuple):
    """A search's outcome: the fleet that it found, if any, and the placements that it tried.

    No fleet and `complete` together prove that no such fleet exists.
    """

    fleet: Fleet | None
    trials: int
    complete: bool


def find_fleet(
    rules: Rules, avoiding: Iterable[Square | str] = (), limit: int = 2_000_000
) -> Search:
    """Search depth first for a fleet on none of the given squares, for at most `limit` trials.

    >>> find_fleet(Rules(), avoiding=Board().dark)
    Search(fleet=None, trials=120, complete=True)
    """
    rules = as_rules(rules)
    longest_first = sorted(rules.ships, key=lambda ship: -ship.length)
    options = [list(berths(rules.board, rules.touching, s.length).values()) for s in longest_first]
    trials = 0

    def extend(depth: int, denied: int, start: int) -> list[Berth] | None:
        nonlocal trials
        if depth == len(options):
            return []
        # Swapping equal ships finds nothing new, so a twin only tries later places.
        twin_next = depth + 1 < len(options) and options[depth + 1] == options[depth]
        for index in range(start, len(options[depth])):
            if trials == limit:
                return None
            trials += 1
            berth = options[depth][index]
            if not berth.covers & denied:
                rest = extend(depth + 1, denied | berth.denies, index + 1 if twin_next else 0)
                if rest is not None:
                    return [berth, *rest]
        return None

    found = extend(0, mask_of(squares_in(rules.board, avoiding)), 0)
    if found is None:
        return Search(None, trials, trials < limit)
    place = {ship: berth.placement for ship, berth in zip(longest_first, found, strict=True)}
    return Search(trusted_fleet(rules, (place[ship] for ship in rules.ships)), trials, True)


def every_fleet(rules: Rules, limit: int = 100_000) -> list[Fleet] | None:
    """All the legal fleets, or None if there are more than `limit` or they are slow to list.

    >>> len(every_fleet(Rules(board=4, ships=[3, 2])))
    264
    """
    rules = as_rules(rules)
    partial: list[tuple[tuple[Placement, ...], int]] = [((), 0)]
    for length in rules.lengths:
        options = berths(rules.board, rules.touching, length).values()
        if len(partial) * len(options) > 100 * limit:
            return None
        partial = [
            ((*placed, berth.placement), denied | berth.denies)
            for placed, denied in partial
            for berth in options
            if not berth.covers & denied
        ]
    if len(partial) > limit:
        return None
    return [trusted_fleet(rules, placed) for placed, _ in partial]
