"""Fleets dealt by a prior come as often as their weights say."""

import pickle
from collections import Counter
from math import prod

import pytest

from battleship import BattleshipError, Fleet, Rules, every_fleet
from battleship.hiders import by_prior, weighted


def lopsided(board, placement):
    return placement[0] % 4


@pytest.mark.parametrize("throws", [2000, pytest.param(0, marks=pytest.mark.slow)])
@pytest.mark.parametrize("touching", ["allowed", "corners"])
def test_fleets_come_in_proportion_to_their_weights(touching, throws, monkeypatch):
    monkeypatch.setattr(weighted, "_THROWS", throws)
    rules, hider, games = Rules("3x4", [2, 1], touching), by_prior(lopsided), 1500
    weights = {
        fleet.placements: prod(lopsided(rules.board, place) for place in fleet.placements)
        for fleet in every_fleet(rules)
    }
    expected = {fleet: games * w / sum(weights.values()) for fleet, w in weights.items() if w}
    seen = Counter(hider(rules, 1, game).placements for game in range(games))
    assert set(seen) <= set(expected)
    chi_squared = sum((seen[fleet] - mean) ** 2 / mean for fleet, mean in expected.items())
    assert chi_squared < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_it_survives_pickling():
    hider = by_prior(lopsided)
    assert hider(Rules(), 3, 4) == pickle.loads(pickle.dumps(hider))(Rules(), 3, 4)


@pytest.mark.slow
def test_crowded_rules_still_get_a_legal_fleet():
    rules = Rules(7, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "never")
    fleet = by_prior(lambda board, placement: 1 + placement[0])(rules, 0, 0)
    assert Fleet(rules, fleet.placements) == fleet


@pytest.mark.parametrize(
    ("prior", "words"),
    [
        ("folk", "no prior called 'folk'"),
        (7, "a function of the board and a placement"),
        (lambda placement: 1, "a function of the board and a placement"),
        (lambda board, placement: -1, "0 or more"),
        (lambda board, placement: len(placement) == 3, "0 for every place"),
        (lambda board, placement: 0 in placement, "no legal fleet was found"),
    ],
)
def test_a_bad_prior_is_refused(prior, words):
    with pytest.raises(BattleshipError, match=words):
        by_prior(prior)(Rules(4, [3, 2]), 0, 0)
