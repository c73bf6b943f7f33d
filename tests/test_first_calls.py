"""The calls that a beginner tries either work, or say what to write."""

import subprocess
import sys

import numpy as np
import pytest

from battleship import BattleshipError, Board, Fleet, Referee, Rules, Shot, deal, find_fleet, play
from battleship.experiments import simulate
from battleship.guarantees import forced_at, guarantee, hiding_places
from battleship.hiders import HIDERS, against, hardest, play_dodging
from battleship.strategies import Suspicious, best, edges_first, random

BOARD = Board()


@pytest.mark.slow
def test_a_name_does_for_a_strategy():
    assert play("best", deal()).log == play(best, deal()).log
    assert play("Edges_first", deal()).log == play(edges_first, deal()).log
    assert simulate(["scan", "random"], games=2) == simulate("scan", random, games=2)
    assert hardest("random", "5x5", 3, 1) == hardest(random, Rules(5), 3, 1)
    assert play_dodging("random", 5).log == play_dodging(random, Rules(5)).log


def test_a_name_does_for_a_hider_and_a_size_for_the_rules():
    by_name = simulate("random", fleets="edges", rules="8x8", games=5)
    assert by_name == simulate("random", fleets=HIDERS["edges"], rules=Rules(8), games=5)
    assert deal(1) == deal(np.int64(1)) == deal(seed=1) != deal()
    assert deal("8x8") == deal(Rules(8)) and find_fleet("8x8") == find_fleet(Rules(8))
    assert len(guarantee("8x8", 2).squares) == 32


def test_a_name_does_for_a_square():
    assert BOARD.position("B3") == (1, 2) and BOARD.name("b3") == "B3"
    assert BOARD.run("B3", 2, across=False) == (12, 22)
    assert hiding_places(BOARD, 2, BOARD.names(BOARD.dark)) == []
    assert len(hiding_places(BOARD, 2, ["A1"])) == 178
    assert forced_at("A1 A3 A5", [2]) == 3
    assert Fleet(Rules(ships=[2]), ["A1 A2"]).placements == ((0, 1),)
    assert against("E5 F6")(Rules(), 1, 1) == against([44, 55])(Rules(), 1, 1)
    assert play(lambda view, dice: Shot("A1"), Fleet(Rules(ships=[1]), [[0]])).finished


def test_numpys_integers_make_an_ordinary_board():
    board = Board(np.int64(9), np.int64(9))
    assert board == Board(9, 9) and type(board.rows) is int
    assert deal(Rules(board)) == deal("9x9")


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: play(lambda view, dice: (0, 0), deal()), r"board\.at\(row, column\)"),
        (lambda: play(lambda view, dice: None, deal()), "missing a return"),
        (lambda: play(lambda view, dice: np.zeros((10, 10)), deal()), r"^[^\n]*argmax"),
        (lambda: play(lambda view, dice: np.array([1, 2]), deal()), r"board\.at"),
        (lambda: play(deal(), "best"), "no strategy called <Fleet"),
        (lambda: play("best", Rules()), "is not a fleet; make one with deal"),
        (lambda: Referee("A1-A2"), "is not a fleet"),
        (lambda: deal(8, seed=1), r"deal\('8x8', seed=1\)"),
        (lambda: simulate("scan", fleets="edge"), "no hider called 'edge'"),
        (lambda: simulate("scan", fleets=3), "3 is not a fleet"),
        (lambda: simulate("scan", fleets=lambda *_: None), "None is not a fleet"),
        (lambda: simulate("scan", rules="big"), "a board is written as"),
        (lambda: Board(8.5, "8"), "not 8.5x'8'"),
        (lambda: hiding_places(BOARD, 2, 5), "give a list of squares"),
        (lambda: Suspicious({}), "a prior is a function"),
        (lambda: simulate(Suspicious(lambda board, place: None)), "for A1-A2 it gave None"),
        (lambda: play(Suspicious(lambda board, place: -1), deal()), "0 or more"),
    ],
)
def test_a_slip_gets_a_hint(call, hint):
    with pytest.raises(BattleshipError, match=hint):
        call()


NOTEBOOK = """
import multiprocessing
from battleship.experiments import simulate
multiprocessing.set_start_method("spawn")
def mine(view, dice):
    yield from view.board.squares
[shared], [alone] = simulate(mine, games=9, workers=2), simulate("scan", games=9)
print(shared.shots == alone.shots)
"""


@pytest.mark.slow
def test_a_notebooks_strategy_plays_even_where_workers_cannot_import_it():
    done = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True)
    assert done.stdout.strip() == "True" and "Traceback" not in done.stderr
    assert "import it from a .py file" in done.stderr
