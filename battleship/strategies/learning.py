"""The loop closed across games: `wary`, with a prior learned from the fleets that it has seen."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, fsum, prod

from ..core.berths import berths
from ..core.board import Board, Placement, mask_of, symmetries
from ..core.dice import Dice
from ..core.errors import counted
from ..core.fleets import Fleet, require_fleet
from ..core.game import Shot
from ..core.rules import Rules
from ..core.view import View
from .suspicious import Suspicious
from .trained import wary

__all__ = ["Learner", "beliefs"]

MEMORY = 12  # fleets
FADE = 0.7  # what is left of a fleet's vote after each later game
DOUBT = 1.5  # votes that dice always have
HUNCH = 0.05  # votes lent to each habit, so that it can win its first
SLIP = 0.05  # how often a ship ignores its hider's habit
EVEN = 4  # touching and clear ships that are taken as seen already
CLOSEST = 3  # any more, and a place beside a hit would rival a place through it

Places = frozenset[Placement]


@lru_cache(maxsize=16)
def fixed_habits(rules: Rules) -> dict[str, Places]:
    """The places that each habit favours, if it takes no notice of earlier games."""
    board, dark = rules.board, set(rules.board.dark)
    rim = {square for square in board.squares if len(board.neighbours[square]) < 4}
    tests: dict[str, Callable[[Placement], bool]] = {
        "edges": rim.issuperset,
        "one edge": lambda place: rim.issuperset(place) and len(place) == min(rules.lengths),
        "inland": rim.isdisjoint,
        "light squares": lambda place: 2 * len(dark.intersection(place)) <= len(place),
        "dark squares": lambda place: 2 * len(dark.intersection(place)) >= len(place),
    }
    places = [place for length in set(rules.lengths) for place in board.placements(length)]
    return {name: frozenset(filter(test, places)) for name, test in tests.items()}


@lru_cache(maxsize=1024)
def mirror_images(board: Board, place: Placement) -> list[Placement]:
    """A placement turned and flipped in each way that fits the board: eight, if it is square."""
    return [tuple(sorted(image[square] for square in place)) for image in symmetries(board)]


def habits(rules: Rules, earlier: Sequence[Fleet]) -> dict[str, dict[Placement, float]]:
    """For each habit, how many times likelier it makes each placement than dice would."""
    used = frozenset(place for fleet in earlier for place in fleet.placements)
    images = frozenset(image for place in used for image in mirror_images(rules.board, place))
    favoured = {"dice": Places(), **fixed_habits(rules), "old places": used, "mirrors": images}
    return {name: _lifts(rules, places) for name, places in favoured.items()}


@lru_cache(maxsize=16)
def _lifts(rules: Rules, favoured: Places) -> dict[Placement, float]:
    """How many times likelier each placement is, if all but a few ships take a favoured one."""
    lifts: dict[Placement, float] = {}
    for places in map(rules.board.placements, set(rules.lengths)):
        liked = favoured.intersection(places)
        lifts |= dict.fromkeys(places, SLIP if liked else 1.0)
        lifts |= {place: SLIP + (1 - SLIP) * len(places) / len(liked) for place in liked}
    return lifts


def beliefs(fleets: Sequence[Fleet]) -> dict[str, float]:
    """Each habit's chance of hiding the next fleet. Every fleet votes, by Bayes's rule."""
    votes: dict[str, float] = {"dice": DOUBT}
    for game, fleet in enumerate(fleets):
        fits = {
            habit: (votes.get(habit, 0) + HUNCH) * prod(lift[p] for p in fleet.placements)
            for habit, lift in habits(fleet.rules, fleets[:game]).items()
        }
        votes = {h: FADE * votes.get(h, 0) + fit / fsum(fits.values()) for h, fit in fits.items()}
        votes["dice"] += (1 - FADE) * DOUBT
    return {habit: vote / fsum(votes.values()) for habit, vote in votes.items()}


def closeness(fleets: Sequence[Fleet]) -> float:
    """The odds that one of this hider's ships touches another, over the odds for dice."""
    contacts = [contact for fleet in fleets for contact in _contacts(fleet)]
    close = fsum(1 - chance for touches, chance in contacts if touches)  # a surprise counts most
    clear = fsum(chance for touches, chance in contacts if not touches)
    return min((close + EVEN) / (clear + EVEN), CLOSEST)


@lru_cache(maxsize=2 * MEMORY)
def _contacts(fleet: Fleet) -> list[tuple[bool, float]]:
    """Whether each ship touches another, and the chance of that if dice were to move it."""
    board, found = fleet.rules.board, []
    for place in fleet.placements:
        others = mask_of(fleet.squares.difference(place))
        halos = berths(board, "never", len(place))
        options = berths(board, fleet.rules.touching, len(place)).values()
        near = {b.placement: bool(halos[b.placement].denies & others) for b in options}
        legal = Counter(near[b.placement] for b in options if not b.denies & others)
        found.append((near[place], legal[True] / legal.total()))
    return found


@dataclass(frozen=True, repr=False)
class Learner:
    """A strategy that never changes: showing it a fleet gives another, which knows more.

    >>> from battleship.hiders import edges
    >>> taught = learner.shown(edges(Rules(), game=1), edges(Rules(), game=2))
    >>> taught, learner
    (<Learner: 2 fleets in mind>, <Learner: 0 fleets in mind>)
    """

    seen: tuple[Fleet, ...] = ()
    __name__ = "learner"

    def __repr__(self) -> str:
        return f"<Learner: {counted(len(self.seen), 'fleet')} in mind>"

    def __call__(self, view: View, dice: Dice) -> Iterator[Shot]:
        return self.player(view.rules)(view, dice)

    def shown(self, *fleets: Fleet) -> "Learner":
        """The learner that has also seen these fleets, the latest last."""
        return Learner((*self.seen, *map(require_fleet, fleets))[-MEMORY:])

    def fleets_on(self, board: Board) -> list[Fleet]:
        """The fleets that it goes by: those from other boards are no guide."""
        return [fleet for fleet in self.seen if fleet.rules.board == board]

    def lifts(self, rules: Rules) -> dict[Placement, float]:
        """How many times likelier it thinks each placement than dice would make it."""
        fleets = self.fleets_on(rules.board)
        shares, lifts = beliefs(fleets), habits(rules, fleets)
        return {p: fsum(shares[h] * lifts[h][p] for h in shares) for p in lifts["dice"]}

    def player(self, rules: Rules) -> Suspicious:
        """`wary`, expecting what has been learned."""
        if not (fleets := self.fleets_on(rules.board)):
            return wary
        lifts = self.lifts(rules)
        return wary.replace(  # in small whole numbers, which can be played in batches
            prior=lambda board, place: ceil(wary.prior(board, place) * lifts[place]),
            close=round(100 * wary.close * closeness(fleets)),
            clear=100 * wary.clear,
            name="learner",
        )


learner = Learner()
"""`wary`, until it is shown a fleet."""
