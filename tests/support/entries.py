"""Entries such as a class sends, from random shots to one that counts placements."""

ORDINARY = {
    "guess": """
def strategy(view, dice):
    return dice.choice(view.unfired)
""",
    "shuffle": """
import random

def strategy(view, dice):
    dark = list(view.board.dark)
    random.shuffle(dark)
    yield from dark
    yield from random.sample(view.unfired, len(view.unfired))
""",
    "hunt": """
def strategy(view, dice):
    beside = {n for hit in view.unresolved for n in view.board.neighbours[hit]} - view.fired
    dark = [square for square in view.board.dark if square not in view.fired]
    return dice.choice(list(beside) or dark or view.unfired)
""",
    "borrow": """
from battleship.strategies import hunt_target as strategy
""",
    "arrays": """
import numpy as np

rng = np.random.default_rng()

def strategy(view, dice):
    noise = rng.random((10, 10)) + np.random.randint(0, 2, (10, 10))
    while True:
        grid = np.array(view.grid())
        hits = np.pad(grid == 2, 1)
        beside = hits[:-2, 1:-1] | hits[2:, 1:-1] | hits[1:-1, :-2] | hits[1:-1, 2:]
        yield np.argmax((noise + 9 * beside) * (grid == 0))
""",
    "count": """
def strategy(view, dice):
    scores = dict.fromkeys(view.unfired, 0)
    blocked = view.fired - view.unresolved
    for place in view.board.placements(max(ship.length for ship in view.afloat)):
        if blocked.isdisjoint(place):
            weight = 1 + 20 * len(view.unresolved.intersection(place))
            for square in place:
                if square in scores:
                    scores[square] += weight
    return max(scores, key=scores.get)
""",
}
