"""`sharp`: a small network that weighs maps of the board, trained by notebooks/runs/sharpen.c.

The likeliest square is not always the best shot, since a shot also shapes the search that is left.
`best` allows for that by two rules of thumb. `sharp` learns how to, in three steps:

1. `placement_chances` finds the chance of each place of each ship.
2. `features` turns those into 24 maps, each a reason to like a square.
3. `sharp` scores each square from its 24 numbers, by the same network, and fires at the highest.

Floats are added only by `bincount` or in a written order, and the network works in whole numbers,
so that every machine rounds alike and fires the same shots.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from math import fsum, prod

import numpy as np
from numpy.typing import NDArray

from ..core.dice import Dice
from ..core.game import Shot
from ..core.rules import Rules
from ..core.view import View
from .best_player import best

Map = NDArray[np.float64]
"""A number for each square, or for each placement."""

_Group = tuple[int, int]
"""One ship's placements through the same hits: those hits, with a bit for each, and the ship."""

_RULES = Rules()
_NAMES = [ship.name for ship in _RULES.ships]
# Every placement of every ship is numbered. `_SHIP` and `_LENGTH` have an entry for each.
_PLACES = [(s, p) for s, n in enumerate(_RULES.lengths) for p in _RULES.board.placements(n)]
_SHIP, _LENGTH = np.array([(ship, len(place)) for ship, place in _PLACES]).T
# These have an entry for each square of each placement: `_PLACE[k]` covers `_SQUARE[k]`. So
# `bincount(_SQUARE, values[_PLACE])` gives each square the total of the placements over it.
_PLACE, _SQUARE = np.array([(i, q) for i, (_, place) in enumerate(_PLACES) for q in place]).T.copy()
_LENGTH_AND_SQUARE = 100 * (_LENGTH[_PLACE] - 2) + _SQUARE
# For each spacing, and each way of sloping, the class of diagonals that each square is in.
_ROW, _COLUMN = np.divmod(np.arange(100), 10)
_DIAGONALS = {n: [(_ROW + _COLUMN) % n, (_ROW - _COLUMN) % n] for n in (2, 3)}


def sharp(view: View, dice: Dice) -> Iterator[Shot]:
    """Fire where a trained network scores highest. Under any but the standard rules, be `best`."""
    if view.rules.replace(again=False) != _RULES:
        yield from best(view, dice)
        return
    network = _network()
    for chances, struck in placement_chances(view):
        maps = features(view, np.where(struck, chances, 0), np.where(struck, 0, chances))
        # Inputs and weights are in thousandths, so the scores come out in billionths.
        inputs = np.rint(1000 * maps).astype(np.int64)
        units = np.maximum(network["hidden"] @ inputs, 0)
        scores = (1000 * network["direct"] @ inputs + network["out"] @ units).tolist()
        unfired = view.unfired
        lowest = min(scores[square] for square in unfired)
        ranking = {square: (scores[square] - lowest) / 1e9 for square in unfired}
        mode = "target" if view.unresolved else "hunt"
        square = max(ranking, key=lambda square: ranking[square])
        yield Shot(square, mode, "the best mix of hitting now and aiming later", ranking=ranking)


def placement_chances(view: View) -> Iterator[tuple[Map, NDArray[np.bool_]]]:
    """Before each shot, each placement's chance, and whether it crosses a hit.

    The count is exact but for one thing: it lets ships overlap on squares not yet fired at. That
    is what makes it quick, since ships then affect one another only through who owns which hit.
    """
    possible = np.ones(len(_PLACES), bool)
    squares_left = _LENGTH.copy()  # how many of each placement's squares are not yet hit
    crossed = np.zeros(len(_PLACES), np.int64)  # bit n is set if it crosses the game's hit n
    hits = heard = 0
    while True:
        for answer in view.log[heard:]:
            over = np.bincount(_PLACE[answer.square == _SQUARE], minlength=len(_PLACES)) > 0
            if answer.result == "miss":
                possible &= ~over
                continue
            squares_left[over] -= 1
            crossed[over] += 1 << hits
            hits += 1
            if answer.ship:  # that ship has just lost its last square, and no other is there
                named = _NAMES.index(answer.ship) == _SHIP
                possible &= np.where(named, over & (squares_left == 0), ~over)
            else:  # whichever ship is there is still afloat
                possible &= ~over | (squares_left > 0)
        heard = len(view.log)
        chances = np.zeros(len(_PLACES), np.float64)
        chances[possible] = _chances(_SHIP[possible], crossed[possible], (1 << hits) - 1)
        possible = chances > 0
        yield chances, crossed > 0


def _chances(ships: NDArray[np.int_], crossed: NDArray[np.int64], hits: int) -> Map:
    """The chance of each of some placements, given its ship and the hits that it crosses.

    A story picks a group for each ship. Any placement of each group will do, so the story has as
    many fleets as the product of their sizes, and a group's placements share its fleets equally.
    """
    keys = crossed * len(_NAMES) + ships  # a group as one number, for numpy to sort
    keys, group_of, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    groups = [divmod(key, len(_NAMES)) for key in keys.tolist()]
    size = dict(zip(groups, sizes.tolist(), strict=True))
    fleets_using, total = defaultdict[_Group, int](int), 0
    for story in _stories(hits, groups, frozenset(range(len(_NAMES)))):
        fleets = prod(size.get(group, 0) for group in story)
        total += fleets
        for group in story:
            fleets_using[group] += fleets
    each = [fleets_using[group] / size[group] / max(total, 1) for group in groups]
    return np.array(each)[group_of]


def _stories(hits: int, groups: list[_Group], ships: frozenset[int]) -> Iterator[list[_Group]]:
    """The ways to share out the hits among these ships, with a group for each ship."""
    if not hits:
        yield [(0, ship) for ship in ships]
        return
    earliest = hits & -hits  # some ship must own it, and asking which finds each story once
    groups = [(own, ship) for own, ship in groups if ship in ships and not own & ~hits]
    for own, ship in groups:
        if own & earliest:
            for rest in _stories(hits - own, groups, ships - {ship}):
                yield [(own, ship), *rest]


def features(view: View, struck: Map, unhit: Map) -> Map:
    """The network's 24 maps, from the chances of the placements that cross a hit, and the rest.

    A lead is a square's chance of holding a wounded ship, and a hunt its chance of an unhit one.
    The constants only bring each map near to 1. The trained weights depend on the order.
    """
    leads, hunts = _by_length(struck), _by_length(unhit)
    leads[:, list(view.hits)] = 0
    lead = leads[0] + leads[1] + leads[2] + leads[3]
    hunt = hunts[0] + hunts[1] + hunts[2] + hunts[3]
    best_hunt = max(hunt.max(), 1e-12)
    hunt /= best_hunt
    # The shortest ship that may be unhit is the hardest to find, so it has maps of its own.
    shortest = _SHIP[unhit > 0].max(initial=0)
    length = _RULES.lengths[shortest]
    short_hunt = _scaled(hunts[length - 2])
    maps = [lead, leads[0], *(hunts / best_hunt), short_hunt, _beside(lead), _beside(hunt) / 4]
    maps += auction(np.where(length == _LENGTH, unhit, 0), short_hunt + hunt)
    maps += auction(unhit, short_hunt + hunt)
    maps += pattern(hunts[0], 2) + pattern(hunts[1], 3)
    # The last five maps are the same on every square. They tell the network the stage of the game.
    unhit_ships = np.bincount(_LENGTH, unhit)[2:].tolist()  # expected, of each length
    room = np.count_nonzero(unhit[shortest == _SHIP])
    stage = [lead.max(), unhit_ships[0], fsum(unhit_ships) / 4, room / 100, 1]
    return np.array([*maps, *np.outer(stage, np.ones(100))])


def auction(chances: Map, strength: Map) -> Iterator[Map]:
    """Three rounds in which each placement is shared among its squares, the strong taking most.

    A placement needs finding only once, so a square is worth what no better shot would find.
    What a square wins in one round is its strength in the next.
    """
    wanted = chances[_PLACE] > 0
    place, square = _PLACE[wanted], _SQUARE[wanted]
    for _ in range(3):
        bids = (strength * strength)[square]
        shares = bids / (np.bincount(place, bids)[place] + 1e-9)
        strength = _scaled(_totals(square, chances[place] * shares, 100))
        yield strength


def pattern(hunt: Map, length: int) -> list[Map]:
    """How far each square's class of diagonals falls short of the best, and whether it is best.

    Every class meets each placement once, so all have the same total chance. The best has it on
    the fewest squares, and so has the greatest sum of squared chances.
    """
    if not hunt.any():
        return [np.zeros(100), np.zeros(100)]
    rising, falling = (np.bincount(classes, hunt * hunt)[classes] for classes in _DIAGONALS[length])
    fit = _scaled(np.maximum(rising, falling))
    return [4 * (fit - 1), np.where(fit > 0.9999, 1.0, 0.0)]


def _totals(bins: NDArray[np.int_], values: Map, size: int) -> Map:
    """The total of the values in each bin, as floats even if there are no values."""
    return np.asarray(np.bincount(bins, values, size), np.float64)


def _by_length(chances: Map) -> Map:
    """For each length from 2 to 5, and each square, the total of the placements over it."""
    return _totals(_LENGTH_AND_SQUARE, chances[_PLACE], 400).reshape(4, 100)


def _scaled(values: Map) -> Map:
    """The same map, with its greatest value brought to 1."""
    return values / max(float(values.max()), 1e-12)


def _beside(values: Map) -> Map:
    """For each square, the total of its four neighbours."""
    grid = np.zeros((12, 12), np.float64)
    grid[1:-1, 1:-1] = values.reshape(10, 10)
    return (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]).ravel()


@cache
def _network() -> dict[str, NDArray[np.int64]]:
    """The weights, in thousandths."""
    layers = json.loads(files(__package__).joinpath("sharp.json").read_bytes())
    return {name: np.array(weights, np.int64) for name, weights in layers.items()}
