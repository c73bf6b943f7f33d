"""Optimal play: against reference values, a plain search, and its own games."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from battleship import BattleshipError, Board, Referee, Rules, deal, every_fleet, play
from battleship.classroom.checks import check_hunt_order
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.inference import Solver
from battleship.widgets import OptimalExplorer
from battleship_book.cli import main

from ..support.operate import choose, complains, link, message, open_link, press, scene, tap, text


def plain_optimum(rules, combine, weight=lambda fleet: 1):
    """Every shot in every position, with no pruning, symmetry or sure hits."""

    @cache
    def shots(fleets, fired):
        if fleets[0].squares <= fired:
            return 0
        totals = []
        for square in {square for fleet in fleets for square in fleet.squares} - fired:
            groups = {}
            for fleet in fleets:
                heard = list(map(Referee(fleet).fire, [*fired, square]))[-1]
                groups.setdefault(heard, []).append(fleet)
            later = [shots(tuple(group), fired | {square}) for group in groups.values()]
            this_shot = 1 if combine is max else sum(map(weight, fleets))
            totals.append(this_shot + combine(later))
        return min(totals)

    return shots(tuple(every_fleet(rules)), frozenset())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "ships", "expected"),
    [
        ("3x3", "2", "9/2"),
        ("4x3", "2", "87/17"),
        ("4x4", "3", "45/8"),
        ("3x3", "3,2", "239/36"),
        ("4x4", "3,2", "2311/264"),
    ],
)
def test_the_command_gives_the_known_optima(board, ships, expected, capsys):
    assert main(["optimal", "--board", board, "--ships", ships, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["expected"] == expected


@pytest.mark.slow
@pytest.mark.parametrize(("announce", "touching"), list(product(ANNOUNCE, TOUCHING)))
@pytest.mark.parametrize(("board", "ships"), [("1x7", [3, 2]), ("2x3", [2, 1]), ("1x6", [2, 2])])
def test_it_agrees_with_a_plain_search_and_its_policy_achieves_it(board, ships, announce, touching):
    rules = Rules(board, ships, touching, announce)
    solver, fleets = Solver(rules), every_fleet(rules)
    total = plain_optimum(rules, sum)
    assert solver.expected() == min(solver.costs().values()) == Fraction(total, len(fleets))
    assert solver.worst_case() == plain_optimum(rules, max)
    assert sum(play(solver.strategy, fleet).shots for fleet in fleets) == total


def test_weighted_fleets_get_their_own_best_response():
    def weight(fleet):
        return 1 + min(fleet.squares) ** 3

    rules = Rules("2x3", [2, 1])
    chances = sum(map(weight, every_fleet(rules)))
    expected = Solver(rules, weight).expected()
    assert (
        expected == Fraction(plain_optimum(rules, sum, weight), chances) < Solver(rules).expected()
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "more than 36 squares"),
        ("--board 6", "more than 1,200 fleets"),
        ("--board 6 --ships 3", "too many positions"),
        ("--board 5 --ships 3,2", "too many positions"),
        ("--board 3 --ships 3,3,2 --touching never", "cannot fit"),
    ],
)
@pytest.mark.slow
def test_a_board_beyond_reach_is_refused(flags, cause, capsys):
    assert main(["optimal", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


def test_answers_that_no_fleet_gives_are_refused():
    rules = Rules(3, [2])
    log = [Referee(deal(rules)).fire(0)._replace(square=s, result="miss") for s in rules.board.dark]
    with pytest.raises(BattleshipError, match="no fleet"):
        Solver(rules).expected(log)


def test_the_explorer_can_be_played_perfectly():
    explorer = OptimalExplorer()
    while rings := scene(explorer, 1).rings:
        tap(explorer, rings[0], board=1)
    assert "you played perfectly" in message(explorer) and "0.000 you have lost" in text(explorer)
    tap(explorer, "A1")
    assert complains(explorer)


@pytest.mark.slow
def test_the_explorer_prices_a_poor_shot_and_takes_it_back():
    explorer, costs = OptimalExplorer(), Solver(Rules(4, [3])).costs()
    loss = costs[0] - Fraction(45, 8)
    tap(explorer, "A1")
    assert loss > 0 and f"by {loss} of a shot" in message(explorer)
    tap(explorer, "A1")
    assert "already fired" in message(explorer)
    press(explorer, "Undo")
    assert not scene(explorer).log and "0.000 you have lost" in text(explorer)
    press(explorer, "Hide the costs")
    assert not scene(explorer, 1).labels and not scene(explorer, 1).rings


@pytest.mark.slow
def test_the_explorer_link_holds_the_puzzle_and_no_more():
    explorer, other = OptimalExplorer(), OptimalExplorer()
    choose(explorer, "Puzzle", "4x3, ships 2")
    press(explorer, "New fleet")
    assert link(explorer) == "board=4x3&ships=2&v=1"
    open_link(other, link(explorer))
    assert "87/17" in repr(other)
    open_link(other, "board=10&v=1")
    assert complains(other) and "87/17" in repr(other)


def test_the_exercise_check_rejects_wrong_answers():
    board, target = Board(5, 5), Fraction(121, 20)
    assert "never touched" in check_hunt_order(["C3"], board, target).message
    assert not check_hunt_order(board.dark, board, target)
    assert check_hunt_order(
        sorted(board.dark, key=lambda s: -len(board.neighbours[s])), board, target
    )


@pytest.mark.slow
def test_the_worst_case_is_found_or_refused():
    assert Solver(Rules(5, [3])).worst_case() == 11  # from a separate program
    with pytest.raises(BattleshipError, match="beyond reach"):
        Solver(Rules(6, [2])).worst_case()
