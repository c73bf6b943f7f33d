"""`sharp`: a small network that weighs maps of the board, trained by notebooks/runs/sharpen.c.

Floats are added only by `bincount` or in a written order, so that every machine rounds alike.
"""

import json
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
_RULES = Rules()
# Every placement of every ship is numbered; `_PLACE` and `_SQUARE` pair each with its squares.
_PLACES = [(s, p) for s, n in enumerate(_RULES.lengths) for p in _RULES.board.placements(n)]
_SHIP, _LENGTH = np.array([(ship, len(place)) for ship, place in _PLACES]).T
_PLACE, _SQUARE = np.array([(i, q) for i, (_, place) in enumerate(_PLACES) for q in place]).T.copy()
_LENGTH_AND_SQUARE = 100 * (_LENGTH[_PLACE] - 2) + _SQUARE
_ROW, _COLUMN = np.divmod(np.arange(100), 10)
_DIAGONALS = {n: [(_ROW + _COLUMN) % n, (_ROW - _COLUMN) % n] for n in (2, 3)}


def sharp(view: View, dice: Dice) -> Iterator[Shot]:
    """Fire where a trained network scores highest. Under any but the standard rules, be `best`."""
    if view.rules.replace(again=False) != _RULES:
        yield from best(view, dice)
        return
    network = _network()
    for chances, struck in placement_chances(view):
        maps = np.rint(1000 * features(view, chances * struck, chances * ~struck)).astype(np.int64)
        units = np.maximum(network["hidden"] @ maps, 0)
        scores = (1000 * network["direct"] @ maps + network["out"] @ units).tolist()
        unfired = view.unfired
        lowest = min(scores[square] for square in unfired)
        ranking = {square: (scores[square] - lowest) / 1e9 for square in unfired}
        mode = "target" if view.unresolved else "hunt"
        square = max(ranking, key=lambda square: ranking[square])
        yield Shot(square, mode, "the best mix of hitting now and aiming later", ranking=ranking)


def placement_chances(view: View) -> Iterator[tuple[Map, NDArray[np.bool_]]]:
    """Before each shot, each placement's chance, and whether it crosses a hit.

    The count is exact but for one thing: it lets ships overlap on squares not yet fired at.
    """
    alive, left = np.ones(len(_PLACES), bool), _LENGTH.copy()
    crossed, hits, heard = np.zeros(len(_PLACES), np.int64), 0, 0  # a bit for each hit
    while True:
        for answer in view.log[heard:]:
            over = np.bincount(_PLACE[answer.square == _SQUARE], minlength=len(_PLACES)) > 0
            if answer.result != "miss":
                left, crossed, hits = left - over, crossed + over * (hits + 1), 2 * hits + 1
            sunk = np.array([ship.name == answer.ship for ship in _RULES.ships])[_SHIP]
            spared = ~over | (left > 0) & (answer.result == "hit")
            alive &= np.where(sunk, over & (left == 0), spared)
        heard = len(view.log)
        keys = (8 * crossed + _SHIP)[alive]  # a group is a ship's places through the same hits
        keys, group, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        size = dict(zip(keys.tolist(), sizes.tolist(), strict=True))
        ways, total = dict.fromkeys(size, 0), 0
        for story in _stories(hits, list(size), frozenset(range(5))):
            total += (fleets := prod(size.get(key, 0) for key in story))
            for key in story if fleets else ():
                ways[key] += fleets
        chances = np.zeros(len(_PLACES), np.float64)
        chances[alive] = np.array([ways[key] / size[key] / max(total, 1) for key in size])[group]
        alive = chances > 0
        yield chances, crossed > 0


def _stories(hits: int, groups: list[int], ships: frozenset[int]) -> Iterator[list[int]]:
    """The ways to share out the hits among these ships: a group, 8 * hits + ship, for each."""
    if not hits:
        yield list(ships)
    groups = [key for key in groups if key % 8 in ships and not key // 8 & ~hits]
    for key in groups:
        if key // 8 & hits & -hits:  # some ship must own the earliest hit
            yield from ([key, *s] for s in _stories(hits - key // 8, groups, ships - {key % 8}))


def features(view: View, struck: Map, unhit: Map) -> Map:
    """24 maps: where wounded ships may lie (leads), where unhit ones may (hunts), and the stage."""
    leads = _by_length(struck)
    leads[:, list(view.hits)] = 0
    hunts, ships = _by_length(unhit), np.bincount(_LENGTH, unhit)[2:].tolist()
    lead, hunt = (maps[0] + maps[1] + maps[2] + maps[3] for maps in (leads, hunts))
    last = _SHIP[unhit > 0].max(initial=0)  # the shortest ship that may be unhit
    length, most = _RULES.lengths[last], max(hunt.max(), 1e-12)
    short, room = _scaled(hunts[length - 2]), np.count_nonzero(unhit[last == _SHIP])
    maps = [lead, leads[0], *hunts / most, short, _beside(lead), _beside(hunt / most) / 4]
    for wanted in (unhit * (length == _LENGTH), unhit):
        maps += auction(wanted, short + hunt / most)
    maps += pattern(hunts[0], 2) + pattern(hunts[1], 3)
    overall = [lead.max(), ships[0], fsum(ships) / 4, room / 100, 1]
    return np.array([*maps, *np.outer(overall, np.ones(100))])


def auction(chances: Map, strength: Map) -> Iterator[Map]:
    """Three rounds in which each placement is shared among its squares, the strong taking most.

    A placement needs finding only once, so a square is worth what no better shot would find.
    """
    wanted = chances[_PLACE] > 0
    place, square = _PLACE[wanted], _SQUARE[wanted]
    for _ in range(3):
        bids = (strength * strength)[square]
        shares = bids / (np.bincount(place, bids)[place] + 1e-9)
        strength = _scaled(_totals(square, chances[place] * shares, 100))
        yield strength


def pattern(hunt: Map, length: int) -> list[Map]:
    """How far each square's class of diagonals falls short of the best, and whether it is best."""
    fit = _scaled(np.maximum(*(np.bincount(k, hunt * hunt)[k] for k in _DIAGONALS[length])))
    return [4 * (fit - 1) * hunt.any(), (fit > 0.9999).astype(np.float64)]


def _totals(bins: NDArray[np.int_], values: Map, size: int) -> Map:
    return np.asarray(np.bincount(bins, values, size), np.float64)


def _by_length(chances: Map) -> Map:
    return _totals(_LENGTH_AND_SQUARE, chances[_PLACE], 400).reshape(4, 100)


def _scaled(values: Map) -> Map:
    return values / max(float(values.max()), 1e-12)


def _beside(values: Map) -> Map:
    grid = np.zeros((12, 12), np.float64)
    grid[1:-1, 1:-1] = values.reshape(10, 10)
    return (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]).ravel()


@cache
def _network() -> dict[str, NDArray[np.int64]]:
    """The weights, in thousandths."""
    layers = json.loads(files(__package__).joinpath("sharp.json").read_bytes())
    return {name: np.array(weights, np.int64) for name, weights in layers.items()}
