"""Hiders with a habit. Where the rules leave no room for it, each comes as near as it can."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import combinations

from ..core.arrays import as_lists
from ..core.berths import Berth, berths
from ..core.board import Board, Placement, Square, mask_of, squares_in
from ..core.dealing import deal, throw
from ..core.dice import Dice
from ..core.fleets import Fleet, trusted_fleet
from ..core.rules import Rules

Hider = Callable[[Rules, int, int], Fleet]
"""Gives the fleet for some rules, a seed and a game number, as `deal` does."""

_THROWS, _GROWINGS, _DEALS = 1000, 20, 10


def edges(rules: Rules, seed: int = 0, game: int = 0) -> Fleet:
    """Every ship lies along an edge of the board."""
    return _avoiding(rules, seed, game, (inland(rules.board),) * len(rules.ships))


def one_edge(rules: Rules, seed: int = 0, game: int = 0) -> Fleet:
    """The shortest ship lies along an edge, and the rest anywhere."""
    shunned = [0] * len(rules.ships)
    shunned[rules.lengths.index(min(rules.lengths))] = inland(rules.board)
    return _avoiding(rules, seed, game, tuple(shunned))


def off_dark(rules: Rules, seed: int = 0, game: int = 0) -> Fleet:
    """Every ship covers as few dark squares as it can."""
    return _against(rules.board.dark, rules, seed, game)


def against(pattern: Iterable[Square | str]) -> Hider:
    """The hider whose every ship covers as few of these squares as it can."""
    return partial(_against, pattern if isinstance(pattern, str) else tuple(as_lists(pattern)))


def apart(rules: Rules, seed: int = 0, game: int = 0) -> Fleet:
    """No two ships touch, even at a corner."""
    spaced = [berths(rules.board, "never", length) for length in rules.lengths]

    def contacts(fleet: Fleet) -> int:
        taken = [places[place] for places, place in zip(spaced, fleet.placements, strict=True)]
        return sum(bool(one.denies & other.covers) for one, other in combinations(taken, 2))

    return _thrown(rules, seed, game, [list(places.values()) for places in spaced], contacts)


def clustered(rules: Rules, seed: int = 0, game: int = 0) -> Fleet:
    """Each ship in turn lies as close to the earlier ones as the rules allow."""
    dice = Dice("clustered", seed, game)
    for _ in range(_GROWINGS):
        placements: list[Placement] = []
        denied = 0
        for length in rules.lengths:
            reach = berths(rules.board, "corners", length)
            legal = room_for(rules, length, placements)
            if not legal:
                break
            berth = dice.choice([b for b in legal if reach[b.placement].denies & denied] or legal)
            placements.append(berth.placement)
            denied |= berth.denies
        else:
            return trusted_fleet(rules, placements)
    return deal(rules, seed, game)


def room_for(rules: Rules, length: int, others: Iterable[Placement]) -> list[Berth]:
    """Where a ship of this length may lie, once the others are on the board."""
    denied = 0
    for place in others:
        denied |= berths(rules.board, rules.touching, len(place))[place].denies
    options = berths(rules.board, rules.touching, length).values()
    return [berth for berth in options if not berth.covers & denied]


@lru_cache(maxsize=16)
def inland(board: Board) -> int:
    """A bit mask of the squares that are on no edge."""
    return mask_of(square for square in board.squares if len(board.neighbours[square]) == 4)


def _against(pattern: Iterable[Square | str], rules: Rules, seed: int, game: int) -> Fleet:
    shunned = mask_of(squares_in(rules.board, pattern))
    return _avoiding(rules, seed, game, (shunned,) * len(rules.ships))


def _avoiding(rules: Rules, seed: int, game: int, shunned: tuple[int, ...]) -> Fleet:
    """A fleet in which each ship covers as little as it can of its own mask."""

    def exposure(fleet: Fleet) -> int:
        pairs = zip(fleet.placements, shunned, strict=True)
        return sum((mask_of(place) & mask).bit_count() for place, mask in pairs)

    return _thrown(rules, seed, game, _least_exposed(rules, shunned), exposure)


@lru_cache(maxsize=16)
def _least_exposed(rules: Rules, shunned: tuple[int, ...]) -> list[list[Berth]]:
    options = []
    for length, mask in zip(rules.lengths, shunned, strict=True):
        every = berths(rules.board, rules.touching, length).values()
        least = min((berth.covers & mask).bit_count() for berth in every)
        options.append([berth for berth in every if (berth.covers & mask).bit_count() == least])
    return options


def _thrown(
    rules: Rules, seed: int, game: int, options: list[list[Berth]], fault: Callable[[Fleet], int]
) -> Fleet:
    """A uniform choice among fleets made of these berths; failing that, the best of a few deals."""
    dice = Dice("habit", seed, game)
    for _ in range(_THROWS):
        if placements := throw(options, dice):
            return trusted_fleet(rules, placements)
    return min((deal(rules, seed, game * _DEALS + n) for n in range(_DEALS)), key=fault)
