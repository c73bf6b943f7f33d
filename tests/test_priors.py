"""The model of people reproduces Brown's map, and carries over to other boards."""

from collections import Counter

import pytest

from battleship import Board, Rules
from battleship.hiders import hider_named
from battleship.inference import analyse
from battleship.priors import people, whole_weights

from .support.brown import BROWN

SHARES = [cent / 100 for row in BROWN for cent in row]


@pytest.mark.slow
def test_the_chances_of_people_are_browns():
    assert list(analyse(prior="people").chances.values()) == pytest.approx(SHARES, abs=0.0005)


@pytest.mark.slow
def test_fleets_drawn_from_people_give_browns_map():
    hider, rules, games = hider_named("people"), Rules(), 10_000
    seen = Counter(square for game in range(games) for square in hider(rules, 1, game).squares)
    error = (0.17 * 0.83 / games) ** 0.5
    assert [seen[square] / games for square in range(100)] == pytest.approx(SHARES, abs=4 * error)


@pytest.mark.parametrize("size", [6, 7, 15])
def test_people_flatten_the_map_of_other_boards(size):
    rules = Rules(size, [4, 3])
    dice, model = (analyse("", rules, prior).chances.values() for prior in ("uniform", "people"))
    assert max(model) / min(model) < 0.75 * max(dice) / min(dice)


@pytest.mark.parametrize(
    "rules", [Rules(1, [1]), Rules("1x9", [3]), Rules(26, [26, 1]), Rules(Board(4, 4, ["B2"]), [2])]
)
def test_no_place_is_far_heavier_than_another(rules):
    weights = whole_weights(people, rules).values()
    assert max(weights) < 10 * min(weights)
