from collections import Counter

import pytest

from battleship import BattleshipError, Rules, Shot, read_fleet
from battleship.experiments import shot_table, simulate

SMALL = Rules(4, [3, 2])


def firing(*moves):
    def listed(view, dice):
        yield from moves

    return listed


def column(table, name):
    return [row[name] for row in table]


@pytest.mark.parametrize("fleets", ["uniform", "edges"])
def test_the_games_are_those_that_simulate_plays(fleets):
    run = {"rules": SMALL, "games": 5, "seed": 3, "fleets": fleets}
    table = shot_table("random", "learner", **run)
    lengths = Counter((row["strategy"], row["game"]) for row in table)
    for result in simulate("random", "learner", **run):
        assert [lengths[result.strategy, game] for game in range(5)] == result.shots


def test_a_row_tells_what_was_known_and_what_was_struck():
    fleet = read_fleet("B2-B3", Rules("2x3", [2], salvo=2))
    table = shot_table(firing("B2", "A1", "B2", Shot("B3", "target")), fleets=fleet, games=1)
    assert column(table, "turn") == [1, 1, 2, 2]
    assert column(table, "wounds") == [0, 0, 1, 1]
    assert column(table, "ship") == ["Destroyer", None, None, "Destroyer"]
    assert table[-1] == {
        "strategy": "listed",
        "game": 0,
        "finished": True,
        "shot": 4,
        "turn": 2,
        "square": "B3",
        "row": 1,
        "column": 2,
        "result": "sunk",
        "ship": "Destroyer",
        "wounds": 1,
        "mode": "target",
    }


@pytest.mark.parametrize("moves", [[], ["A1"]])
def test_an_unfinished_game_is_refused_or_else_has_a_row(moves):
    with pytest.raises(BattleshipError, match="listed left a ship afloat in game 0"):
        shot_table("scan", firing(*moves), rules=SMALL, games=2)
    table = shot_table(firing(*moves), rules=SMALL, games=2, keep_unfinished=True)
    assert column(table, "game") == [0, 1]
    assert column(table, "shot") == [len(moves)] * 2
    assert column(table, "finished") == [False, False]
    assert list(table[0]) == list(shot_table("scan", rules=SMALL, games=1)[0])


def test_strategies_of_one_name_are_kept_apart():
    table = shot_table("scan", "scan", rules=SMALL, games=1)
    assert set(column(table, "strategy")) == {"scan", "scan (2)"}
