"""What a log says about each ship on its own.

A fleet agrees with a log exactly when each ship is on one of its places here, no two ships
clash, and every hit is covered. So the announcements, and the order of shots, end in this module.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, or_

from ..core.answers import Answer
from ..core.berths import Berth, berths
from ..core.board import Placement, Square, mask_of
from ..core.rules import Rules, Ship
from ..core.view import View

Uses = list[dict[Berth, int]]
"""For each ship, the places that some fleet gives it, and how many fleets do."""


@dataclass(frozen=True)
class Position:
    """The places still open to each ship, and the hits that they must cover, as a bit mask.

    With `weights`, a fleet counts as many times as the product of its places' weights. Such counts
    are made in floats, and leave out ships whose place is known, so only their ratios matter.
    `never_subtract` is for weights so uneven that a difference of floats would lose the answer.
    """

    rules: Rules
    places: list[list[Berth]]
    hits: int
    weights: dict[Placement, int] | None = None
    never_subtract: bool = False

    @property
    def hopeless(self) -> bool:
        """Whether a ship plainly has no place, or a hit no ship."""
        reach = reduce(or_, (b.covers for places in self.places for b in places), 0)
        return not all(self.places) or bool(self.hits & ~reach)

    def mirror(self, flip: Callable[[int, int], tuple[int, int]]) -> dict[Berth, Berth] | None:
        """Each place's image, if the position is the same with each (row, column) so flipped."""
        board = self.rules.board
        flipped = [flip(*board.position(square)) for square in board.squares]
        if self.weights or not all(board.holds(*cell) for cell in flipped):
            return None
        image = [board.at(*cell) for cell in flipped]
        if any(self.hits >> s & 1 != self.hits >> image[s] & 1 for s in board.squares):
            return None
        images = {}
        for places in self.places:
            own = {berth.placement: berth for berth in places}
            for berth in places:
                if not (twin := own.get(tuple(sorted([image[s] for s in berth.placement])))):
                    return None
                images[berth] = twin
        return images

    def with_ship_at(self, ship: int, berth: Berth) -> "Position":
        """The same position, once one ship's place is known."""
        places = [*self.places[:ship], [berth], *self.places[ship + 1 :]]
        return replace(self, places=_without_clashes(places))

    def weight(self, berth: Berth) -> int:
        """How many times over a place counts."""
        return self.weights[berth.placement] if self.weights else 1


def position_after(rules: Rules, log: Iterable[Answer]) -> Position:
    """Cross out every place that the answers rule out."""
    heard: dict[Square, Answer] = {}
    for answer in log:
        first_time = answer.square not in heard
        if not first_time and answer.result != "miss":  # the referee calls every repeat a miss
            return Position(rules, [[] for _ in rules.ships], 0)
        heard.setdefault(answer.square, answer)
    struck = [answer for answer in heard.values() if answer.result != "miss"]
    hits = mask_of(answer.square for answer in struck)
    water = mask_of(heard) & ~hits

    def places_for(ship: Ship) -> list[Berth]:
        named = mask_of(answer.square for answer in struck if answer.ship == ship.name)
        return [
            berth
            for berth in berths(rules.board, rules.touching, ship.length).values()
            if not berth.covers & water
            and berth.covers & named == named
            and (not berth.denies & hits or _explains(ship, berth, struck, rules))
        ]

    return Position(rules, _without_clashes(list(map(places_for, rules.ships))), hits)


def _explains(ship: Ship, berth: Berth, struck: list[Answer], rules: Rules) -> bool:
    """Whether this ship, lying here, would have drawn the answers heard on it and around it."""
    hits = 0
    for answer in struck:
        if berth.covers >> answer.square & 1:
            hits += 1
            sinks = hits == ship.length
            due = rules.announcement.answer(answer.square, ship.name, berth.placement, sinks)
            if answer != due:
                return False
        elif berth.denies >> answer.square & 1:  # then another ship is too close
            return False
    return True


def _without_clashes(places: list[list[Berth]]) -> list[list[Berth]]:
    """Squares that a ship denies to the others wherever it lies are closed to them."""
    applied = [0] * len(places)
    while all(places):
        closed = [reduce(and_, (berth.denies for berth in own)) for own in places]
        if closed == applied:
            break
        applied = closed
        for ship, own in enumerate(places):
            by_others = reduce(or_, closed[:ship] + closed[ship + 1 :], 0)
            places[ship] = [berth for berth in own if not berth.covers & by_others]
    return places


def conceivable_answers(view: View, square: Square) -> list[Answer]:
    """Each answer that a referee could give at an unfired square, taking one ship at a time."""
    rules, answers = view.rules, [Answer(square, "miss")]
    for ship in rules.ships:
        for placement in rules.board.placements(ship.length):
            if square in placement:
                sinks = set(placement) - view.hits == {square}
                answers.append(rules.announcement.answer(square, ship.name, placement, sinks))
    return list(dict.fromkeys(answers))
