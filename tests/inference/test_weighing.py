"""Chances under a prior, against plain enumeration, by every method of counting."""

from collections import Counter
from functools import cache
from itertools import product
from math import inf, prod

import pytest
from scipy.stats import chisquare

from battleship import Answer, BattleshipError, Board, Dice, Referee, Rules, every_fleet
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.inference import analyse, exact
from battleship.inference.salvo import spread_shots
from battleship.priors import people


def ragged(board, placement):
    """No symmetry, some zeros, and too heavy for 64 bits."""
    return (3 * placement[0] + 5 * placement[-1] + 1) % 11 * 90_001


fleets_of = cache(lambda rules: list(every_fleet(rules)))


def enumerated(rules, log, prior):
    """The weight of each fleet that would have given these answers."""
    weights = {}
    for fleet in fleets_of(rules):
        referee = Referee(fleet)
        if all(referee.fire(answer.square) == answer for answer in log):
            weights[fleet] = prod(prior(rules.board, place) for place in fleet.placements)
    return {fleet: weight for fleet, weight in weights.items() if weight}


def chances_of(weights, squares):
    total = sum(weights.values())
    return {s: sum(w for f, w in weights.items() if s in f.squares) / total for s in squares}


def count_by(method, monkeypatch):
    if method != "lines":
        monkeypatch.setattr(exact, "lines_cost", lambda undecided: inf)
    if method != "listing":
        real = exact.listing_cost
        cost = {"sweep": lambda u: inf, "lines": lambda u: 1e9 + real(u)}[method]
        monkeypatch.setattr(exact, "listing_cost", cost)


CASES = [
    *(("lines", Rules("3x3", [3, 2, 2, 1], announce=announce)) for announce in ANNOUNCE),
    ("lines", Rules(Board(2, 4, ["A2"]), [2, 2, 1, 1, 1])),
    ("listing", Rules("3x3", [3, 2, 2, 1])),
    ("listing", Rules("3x3", [3, 2])),
    *(
        (method, Rules(Board(3, 5, ["B2"]), [2, 2, 1], touching, announce))
        for method, touching, announce in product(["listing", "sweep"], TOUCHING, ANNOUNCE)
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("method", "rules"), CASES)
def test_weighted_chances_are_those_of_enumeration(method, rules, monkeypatch):
    count_by(method, monkeypatch)
    dice = Dice(method, rules)
    fleet = dice.choice(list(enumerated(rules, [], ragged)))
    log = list(map(Referee(fleet).fire, dice.sample(rules.board.water, 7)))
    for shots in (0, 2, 4, 7):
        found, weights = analyse(log[:shots], rules, ragged), enumerated(rules, log[:shots], ragged)
        true = chances_of(weights, found.chances)
        assert found.exact and found.fleets == len(weights)
        assert found.chances == pytest.approx(true, abs=1e-7)
        for certain in (0, 1):
            assert {s for s in true if true[s] == certain} == {
                s for s in true if found.chances[s] == certain
            }


def test_a_salvo_supposes_its_misses_under_the_same_prior():
    rules, log = Rules("3x4", [3, 2], salvo=3), []
    for square in spread_shots(analyse("", rules, ragged), 3):
        true = chances_of(enumerated(rules, log, ragged), rules.board.squares)
        assert true[square] == pytest.approx(max(true.values()))
        log.append(Answer(square, "miss"))


@pytest.mark.slow
def test_answers_and_deals_follow_the_weights():
    rules = Rules("2x3", [2, 1])
    found, weights = analyse("", rules, ragged), enumerated(rules, [], ragged)
    total, heard = sum(weights.values()), Counter()
    for fleet, weight in weights.items():
        heard[Referee(fleet).fire(1)] += weight / total
    assert found.answers(1) == pytest.approx(heard, abs=1e-7)
    seen = Counter(found.deal(1, game) for game in range(500))
    expected = [500 * weight / total for weight in weights.values()]
    assert chisquare([seen[fleet] for fleet in weights], expected).pvalue > 0.001


@pytest.mark.slow
def test_an_estimate_is_within_its_errors(monkeypatch):
    true = analyse("E5 hit\nA1 miss", prior=ragged)
    monkeypatch.setattr(exact, "BUDGET", 0)
    guess = analyse("E5 hit\nA1 miss", prior=ragged)
    assert true.exact and not guess.exact and guess.headline.startswith("About")
    assert all(abs(guess.chances[s] - p) < 4.5 * guess.errors[s] for s, p in true.chances.items())


@pytest.mark.slow
def test_floats_lose_nothing_on_the_full_board():
    log = "E5 miss\nF6 hit"
    flat = analyse(log, prior=lambda board, placement: 0.3)
    assert flat.exact and flat.chances == pytest.approx(analyse(log).chances, abs=1e-7)


@pytest.mark.slow
def test_heavy_places_that_all_clash_do_not_mislead(monkeypatch):
    def centred(board, placement):
        return 10**6 if 14 in placement else 1

    rules = Rules(6, [4, 3, 3, 2, 2])
    found = analyse("", rules, centred)
    count_by("sweep", monkeypatch)
    swept = analyse("", rules, centred)
    assert found.exact and swept.exact and found.chances == pytest.approx(swept.chances, abs=1e-7)
    monkeypatch.setattr(exact, "BUDGET", 0)
    guess = analyse("", rules, centred)
    assert not guess.exact
    assert all(abs(guess.chances[s] - p) < 4.5 * guess.errors[s] for s, p in swept.chances.items())


def test_a_prior_may_be_named():
    rules = Rules(5, [3, 2])
    assert analyse("", rules, " People").chances == analyse("", rules, people).chances
    assert analyse("", rules, "uniform") == analyse("", rules)
    assert "weighted by the model 'people'" in repr(analyse("", rules, people))


@pytest.mark.parametrize(
    ("log", "prior", "words"),
    [
        ("", "folk", "no prior called 'folk'; choose from uniform, people"),
        ("", None, "a function of the board and a placement"),
        ("", lambda board, placement: "1", "0 or more"),
        ("", lambda board, placement: 0, "weight of 0 to every fleet"),
        ("A1 hit", lambda board, placement: 0 not in placement, "weight of 0 to every fleet"),
        ("A2 miss\nB1 miss\nA1 hit", "people", r"shot 3 \(A1 hit\) is impossible"),
    ],
)
def test_errors_name_their_cause(log, prior, words):
    with pytest.raises(BattleshipError, match=words):
        analyse(log, Rules(4, [3, 2]), prior)
