"""From marked squares to ships, and from ships to a fleet.

A grid shows only which squares are covered. `layouts` finds where the ships can then lie, for a
fleet or for a position's wrecks, and looks for a second way, since there must be just one.
`fleet_of` says which ship is which, for a grid or for a list.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import count, product
from typing import NamedTuple

from ..core.berths import Berth, berths
from ..core.board import Placement, Square, mask_of
from ..core.errors import BattleshipError, counted
from ..core.fleets import Fleet, check_placement, trusted_fleet
from ..core.rules import Rules, Ship
from .text import blaming

HOW_TO_LIST = "write each ship on a line, like Carrier B5-B9"
_MAX_STEPS = 100_000
_ANYWHERE = -1  # stands for a square, once none is left that has to be covered

Layout = list[Placement]


class Entry(NamedTuple):
    """A ship as it was given: where in the input, its squares, and the ships that its name fits."""

    where: str
    placement: Placement
    named: list[Ship]


def fleet_of(entries: Sequence[Entry], rules: Rules) -> Fleet:
    """The fleet of these entries, which are no more than its ships.

    An entry takes the ship that it names, or else one of its length, or else one that is left
    over, so that the error can say what that ship's length should be.
    """

    def misfit(pair: tuple[Ship, int]) -> tuple[bool, bool]:
        ship, at = pair
        return ship not in entries[at].named, ship.length != len(entries[at].placement)

    given: dict[int, Ship] = {}
    for ship, at in sorted(product(rules.ships, range(len(entries))), key=misfit):
        if at not in given and ship not in given.values():
            given[at] = ship
    placed: dict[Ship, Placement] = {}
    for at, (where, placement, _) in enumerate(entries):
        with blaming(where):
            check_placement(rules.board, rules.touching, given[at], placement, placed.items())
        placed[given[at]] = placement
    if missing := [ship.name for ship in rules.ships if ship not in placed]:
        lack = f"the fleet lacks {', '.join(missing)}" if placed else "no ships are given"
        raise BattleshipError(f"{lack}; {HOW_TO_LIST}")
    return trusted_fleet(rules, (placed[ship] for ship in rules.ships))


def fleet_on(marks: Mapping[Square, str], rules: Rules) -> Fleet:
    """The one fleet that covers these squares, with the same mark all along each ship.

    Ships may share a mark, as Carrier and Cruiser share C, or as all do in a grid of 0 and 1.
    """
    folded = {square: mark.casefold() for square, mark in marks.items()}
    ships, size = f"ships of lengths {','.join(map(str, rules.lengths))}", sum(rules.lengths)
    if len(marks) != size:
        fault = f"marks {counted(len(marks), 'square')}, but {ships} cover {size}"
        raise BattleshipError(f"the grid {fault}; {_where_to_look(folded, rules)}")
    lengths = sorted(rules.lengths, reverse=True)
    # Failing the touching rule, a layout without it lets the error name the ships that touch.
    found = layouts(folded, marks, lengths, rules)
    found = found or layouts(folded, marks, lengths, rules.replace(touching="allowed"))[:1]
    if len(found) > 1 and len(by_case := layouts(marks, marks, lengths, rules)) == 1:
        found = by_case  # C is one ship, and c another
    if not found:
        raise BattleshipError(
            f"the grid does not split into straight {ships}; {_where_to_look(folded, rules)}"
        )
    if len(found) > 1:
        one, other = (
            " with ".join(rules.board.span(place) for place in layout if place not in rival)
            for layout, rival in (found, found[::-1])
        )
        raise BattleshipError(
            f"the grid splits into ships in more than one way: {one}, or {other};"
            f" give each ship a letter of its own, or {HOW_TO_LIST}"
        )
    entries = []
    for mark, place in sorted((folded[place[0]], place) for place in found[0]):
        initialled = (ship for ship in rules.ships if ship.name.casefold().startswith(mark))
        entries.append(Entry("the grid", place, [x for x in initialled if x.length == len(place)]))
    return fleet_of(entries, rules)


def layouts(
    marks: Mapping[Square, str],
    needed: Iterable[Square],
    lengths: Sequence[int],
    rules: Rules,
    every_ship: bool = True,
    gist: Callable[[Layout], object] = frozenset,
) -> list[Layout]:
    """Up to two ways, with different `gist`, to cover the `needed` squares with these ships.

    Each ship lies on one mark, and as far from other marked squares as the rules ask. Some ship
    must cover the first needed square that is still bare, so the search tries each that can.
    """
    marked, must_cover, steps = mask_of(marks), mask_of(needed), count()
    over: dict[Square, list[Berth]] = defaultdict(list)
    for length in dict.fromkeys(lengths):
        for place, berth in sorted(berths(rules.board, rules.touching, length).items()):
            if berth.denies & marked == berth.covers and len({marks[s] for s in place}) == 1:
                for square in (*place, _ANYWHERE):
                    over[square].append(berth)

    @cache
    def lay(free: int, left: tuple[int, ...]) -> list[Layout]:
        """The same, for the lengths that are `left`, on the squares in the mask `free`."""
        if next(steps) > _MAX_STEPS:
            raise BattleshipError("the ships are packed too closely to tell apart; give a list")
        if not (bare := free & must_cover) and not (left and every_ship):
            return [[]]
        found: dict[object, Layout] = {}
        wanted = left if bare else left[:1]  # with nothing to cover, their order is all one
        for place, covers, _ in over[(bare & -bare).bit_length() - 1]:  # lowest bit, or _ANYWHERE
            if len(found) < 2 and len(place) in wanted and covers & free == covers:
                at = left.index(len(place))
                for rest in lay(free ^ covers, left[:at] + left[at + 1 :]):
                    found.setdefault(gist([place, *rest]), [place, *rest])
        return list(found.values())[:2]

    return lay(marked, tuple(lengths))


def _where_to_look(marks: Mapping[Square, str], rules: Rules) -> str:
    """Words for an error: what is left when each ship that stands clear has been taken away."""
    board, odd, undrawn = rules.board, set(marks), []

    def stands_clear(place: Placement) -> bool:
        around = {near for square in place for near in (square, *board.neighbours[square])}
        return {square for square in around if marks.get(square) == marks[place[0]]} == set(place)

    for length in rules.lengths:
        ship = next((x for x in board.placements(length) if x[0] in odd and stands_clear(x)), ())
        odd.difference_update(ship)
        undrawn += [] if ship else [length]
    look = f"look at {board.names(sorted(odd)[:20])}{' ...' if len(odd) > 20 else ''}"
    return look if odd else f"no ship of length {undrawn[0]} is drawn"
