"""Seeded runs and their statistics."""

import multiprocessing
import os
import signal
import statistics
import subprocess
import sys
from math import isnan, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship import BattleshipError, Rules, deal, play, read_fleet
from battleship.experiments import Estimate, Result, simulate
from battleship.experiments.runs import Experiment
from battleship.strategies import hunt_target

SMALL = Rules(6, [3, 2])


@given(st.lists(st.integers(1, 100), min_size=2), st.integers(0, 3))
@pytest.mark.slow
def test_statistics_match_the_standard_library(shots, unfinished):
    result = Result("any", [None] * unfinished + shots)
    assert result.mean == pytest.approx(statistics.mean(shots))
    assert result.median == statistics.median(shots)
    assert result.estimate.stderr == pytest.approx(statistics.stdev(shots) / sqrt(len(shots)))
    assert result.unfinished == unfinished


@pytest.mark.parametrize(
    ("shots", "words"),
    [
        ([50, 54], "s: 52.0 ± 2.0 shots in 2 games"),
        ([50], "s: 50 shots in 1 game"),
        ([50, None, 54], "s: 1 of 3 games unfinished; the rest 52.0 ± 2.0 shots"),
        ([None], "s: 1 of 1 game unfinished"),
    ],
)
def test_a_result_in_words(shots, words):
    assert repr(Result("s", shots)) == words


def test_a_paired_difference_uses_the_games_that_both_finished():
    one, other = Result("a", [10, None, 30, 50]), Result("b", [9, 20, 27, None])
    assert one.minus(other) == Estimate(2, 1)
    assert one.minus(other).interval == pytest.approx((0.04, 3.96))
    assert isnan(Result("a", [None]).minus(Result("b", [3])).mean)
    with pytest.raises(BattleshipError, match="same games"):
        one.minus(Result("b", [9]))


def test_a_game_depends_on_the_seed_and_its_number_alone():
    _, together = simulate("random", "hunt-target", rules=SMALL, games=40, seed=5)
    [alone] = simulate(hunt_target, rules=SMALL, games=25, seed=5)
    assert alone.shots == together.shots[:25]
    assert alone.shots == [play(hunt_target, deal(SMALL, 5, i), 5, i).shots for i in range(25)]
    assert alone.shots != simulate(hunt_target, rules=SMALL, games=25, seed=6)[0].shots


@pytest.mark.parametrize(("games", "workers"), [(1, 2), (700, 2), (333, 3)])
@pytest.mark.slow
def test_workers_give_identical_results(games, workers):
    def run(workers):
        return simulate("random", "mod3-queue", rules=SMALL, games=games, workers=workers)

    assert run(workers) == run(1)


def process_number(view, dice):
    """Takes one shot in the test's process, and two in any other."""
    yield from [1, 0][multiprocessing.parent_process() is None :]


def dies(view, dice):
    os._exit(1)


def test_workers_are_other_processes_and_a_dead_one_is_reported():
    fleet = read_fleet("A1", Rules(2, [1]))
    assert simulate(process_number, fleets=fleet, games=3)[0].shots == [1, 1, 1]
    assert simulate(process_number, fleets=fleet, games=3, workers=2)[0].shots == [2, 2, 2]
    with pytest.raises(BattleshipError, match="a worker process died"):
        simulate(dies, workers=2)


def test_given_fleets_are_taken_in_turn_under_the_rules_asked_for():
    fleets = [read_fleet(text, Rules(ships=[2])) for text in ("A1-A2", "B1-B2")]
    assert simulate("scan", fleets=fleets, games=5)[0].shots == [2, 12, 2, 12, 2]
    run = Experiment(["scan"], Rules(ships=[2], announce="hit"), 2, 0, fleets)
    assert run.game(0, 1).log[-1].result == "hit"
    [hidden] = simulate("scan", rules=fleets[0].rules, fleets=lambda r, s, g: fleets[g], games=2)
    assert hidden.shots == [2, 12]


def test_a_strategy_that_goes_round_in_circles_is_unfinished():
    [result] = simulate(lambda view, dice: 0, rules=SMALL, games=3)
    assert result.shots == [None] * 3 and isnan(result.mean) and isnan(result.median)


def test_an_interrupted_run_warns_and_gives_what_it_has(monkeypatch):
    monkeypatch.setattr("battleship.experiments.runs._STEP_SECONDS", -1)

    def hider(rules, seed, game):
        if game == 7:
            raise KeyboardInterrupt
        return deal(rules, seed, game)

    with pytest.warns(UserWarning, match="interrupted after 7 games"):
        results = simulate("scan", "random", fleets=hider)
    assert results == simulate("scan", "random", games=7)


@pytest.mark.parametrize(
    ("strategies", "options", "cause"),
    [
        ([], {}, "at least one strategy"),
        (["scan"], {"games": 0}, "number of games"),
        (["scan"], {"games": 10_000_001}, "10,000,000"),
        (["scan"], {"seed": -1}, "the seed"),
        (["scan"], {"workers": 0}, "number of workers"),
        (["scan"], {"fleets": []}, "no fleets"),
        (["scan"], {"fleets": [deal(SMALL)], "rules": Rules()}, "a fleet is for 6x6"),
        ([lambda view, dice: 0], {"workers": 2, "games": 1}, "defined at top level"),
        ([lambda view, dice: "Z9"], {}, "Z9 is off the 10x10 board"),
    ],
)
def test_bad_requests_are_refused(strategies, options, cause):
    with pytest.raises(BattleshipError, match=cause):
        simulate(*strategies, **options)


LOOPING = """
import os
from battleship.experiments import simulate
def loops(view, dice):
    os.write(1, b"looping\\n")
    while True:
        pass
if __name__ == "__main__":
    simulate(loops, workers=2)
"""


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.slow
def test_one_ctrl_c_ends_workers_that_are_in_a_loop(tmp_path):
    (script := tmp_path / "loops.py").write_text(LOOPING)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script], **pipes) as run:
        try:
            assert run.stdout.readline() == b"looping\n"
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]
        finally:
            run.kill()
