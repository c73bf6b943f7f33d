"""The batched engine deals the same fleets, and fires the same shots, as the plain code."""

from functools import partial
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from battleship import BattleshipError, Rules, deal, play, read_fleet
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.experiments import runs, simulate
from battleship.strategies import (
    Suspicious,
    batch,
    best,
    close_by,
    density,
    edges_first,
    no_touch,
    scan,
    wary,
)
from battleship.strategies.batch import uniform


def lumpy(board, placement):
    return (placement[0] * 7 + len(placement)) % 5 / 3


PLAYERS = [
    density,
    best,
    wary,
    wary.replace(close=3, noise=0, beside=7),
    partial(best, bonus=0.1, thrift=0),
    edges_first,
    no_touch,
    close_by,
    Suspicious(lumpy, close=0, clear=2),
]


def check_the_same_shots(strategy, fleets, seed=3):
    rules, games = fleets[0].rules, range(5, 5 + len(fleets))
    numbered = batch.catalogue(rules).numbered(fleets)
    fired = batch.shots_fired(batch.scorer_for(strategy, rules), numbered, seed, games)
    for fleet, game, column in zip(fleets, games, fired.T.tolist(), strict=True):
        plain = [answer.square for answer in play(strategy, fleet, seed, game).log]
        assert column == plain + [-1] * (len(column) - len(plain)), fleet


@st.composite
def small_rules(draw):
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(2, 7))
    ships = draw(st.lists(st.integers(1, min(max(rows, columns), 5)), min_size=1, max_size=5))
    touching = draw(st.sampled_from(TOUCHING))
    assume(sum(ships) <= rows * columns * (0.75 if touching == "allowed" else 0.3))
    rules = Rules(f"{rows}x{columns}", ships, touching, draw(st.sampled_from(ANNOUNCE)))
    try:
        deal(rules)
    except BattleshipError:
        assume(False)
    return rules


@settings(max_examples=200)
@given(small_rules(), st.sampled_from(PLAYERS), st.integers(0, 99))
@pytest.mark.slow
def test_it_fires_the_plain_shots_under_any_rules(rules, strategy, seed):
    check_the_same_shots(strategy, [deal(rules, seed, game) for game in range(6)], seed)


@pytest.mark.parametrize(("strategy", "announce"), list(product(PLAYERS[:3], ANNOUNCE)))
@pytest.mark.slow
def test_it_fires_the_plain_shots_where_wrecks_are_in_doubt(strategy, announce):
    crowded, standard = Rules(5, announce=announce), Rules(announce=announce)
    check_the_same_shots(strategy, [deal(crowded, game=game) for game in range(30)])
    check_the_same_shots(strategy, [deal(standard, game=game) for game in range(2)])


def test_scores_too_large_for_the_usual_type_do_not_wrap():
    rules = Rules(announce="hit")
    rows = ["E1-E5 E6-E9 F1-F3 F4-F6 F7-F8", "E6-E10 E1-E4 D5-B5 F5-H5 I5-J5"]
    check_the_same_shots(density, [read_fleet(row.replace(" ", "\n"), rules) for row in rows])
    check_the_same_shots(density, [deal(Rules("17x16", [12, 11, 2], announce="hit"))])


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(touching="never"), Rules("26x9", [9, 1, 1]), Rules("2x4", [2] * 4)]
)
def test_it_deals_the_same_fleets(rules):
    games = range(10**9, 10**9 + 300)
    expected = batch.catalogue(rules).numbered(deal(rules, 8, game) for game in games)
    assert (batch.dealt(rules, 8, games) == expected).all()


def test_dealing_passes_over_the_same_unfair_words_as_the_dice(monkeypatch):
    from battleship.core import dice

    def with_the_largest_word(key, number, block_of=dice.block_of):
        return block_of(key, number)[:-8] + b"\xff" * 4 + block_of(key, number)[-4:]

    monkeypatch.setattr(dice, "block_of", with_the_largest_word)
    monkeypatch.setattr(uniform, "block_of", with_the_largest_word)
    test_it_deals_the_same_fleets(Rules())


@pytest.mark.parametrize("hider", ["uniform", "edges"])
@pytest.mark.slow
def test_simulate_uses_it_unasked(monkeypatch, hider):
    def one_by_one(strategy):
        return lambda view, dice: strategy(view, dice)

    options = {"rules": Rules(6, [3, 2, 2]), "games": 30, "seed": 4, "fleets": hider}
    family = [density, best, close_by]
    expected = [result.shots for result in simulate(*map(one_by_one, family), scan, **options)]
    assert [result.shots for result in simulate(*family, scan, **options)] == expected
    monkeypatch.setattr(runs, "play", None)
    assert [result.shots for result in simulate(*family, **options)] == expected[:3]


def test_what_it_cannot_play_exactly_is_left_to_the_plain_code():
    assert batch.scorer_for(scan, Rules()) is None
    assert batch.scorer_for(partial(best, bonus=-2), Rules()) is None
    assert batch.scorer_for(density, Rules("1x20", [14])) is None
    assert simulate(density, rules=Rules("1x20", [14]), games=2)[0].unfinished == 0
