"""A fitted prior gives back the totals that it was fitted to."""

import pytest

from battleship import BattleshipError, Board, Rules, deal
from battleship.hiders import HIDERS
from battleship.inference import analyse, fit_prior

SMALL = Rules(Board(4, 5, ["B2"]), [3, 2], "corners")


def test_the_chances_of_a_known_prior_are_recovered():
    true = analyse("", SMALL, "people")
    fitted = analyse("", SMALL, fit_prior(true.counts, SMALL))
    assert fitted.chances == pytest.approx(true.chances, abs=0.005)


def test_fleets_bring_their_rules_and_leave_nothing_impossible():
    rules = Rules(5, [3, 2])
    fleets = [HIDERS["edges"](rules, 1, game) for game in range(200)]
    for square, chance in analyse("", rules, fit_prior(fleets)).chances.items():
        share = sum(square in fleet.squares for fleet in fleets) / len(fleets)
        assert 0 < chance == pytest.approx(share, abs=0.03)


def test_one_fleet_is_enough():
    fleet = deal(SMALL)
    assert set(analyse("", SMALL, fit_prior(fleet)).ranked[:5]) == set(fleet.squares)


@pytest.mark.parametrize(
    ("seen", "words"),
    [
        ("1 2 3", "a list of fleets or counts"),
        ([], "needs 4 rows of 5 counts"),
        ([[1] * 4] * 5, "needs 4 rows of 5 counts"),
        ([[1] * 5] * 3 + [[1]], "needs 4 rows of 5 counts"),
        ([1] * 19 + [-1], "D5 has -1"),
        ([0] * 20, "nothing to fit"),
        ([deal(SMALL), deal()], "the same 4x5 board"),
    ],
)
def test_what_cannot_be_fitted_is_refused(seen, words):
    with pytest.raises(BattleshipError, match=words):
        fit_prior(seen, SMALL)
