"""Editions, land, salvo and firing again, from the rules through to the commands."""

import io
import json
import sys

import pytest

from battleship import BattleshipError, Board, Fleet, Rules, deal, play, read_fleet
from battleship.classroom.trials.faults import Limits
from battleship.classroom.trials.trial import Trial
from battleship.core.rules import EDITIONS
from battleship.experiments import simulate, stored
from battleship.experiments.runs import Experiment
from battleship.hiders import HIDERS
from battleship.inference import Solver, analyse
from battleship.inference.salvo import spread_shots
from battleship.match import FRIEND, LEVELS, Series, Setup, commentary
from battleship.match.saving import read_game, write_game
from battleship.notation import links
from battleship.plots import Scene
from battleship.plots.svg import spoken_names
from battleship.strategies import OTHERS, STRATEGIES
from battleship_book.cli import main

ISLANDS = Rules(6, [3, 2, 2], land="A2,C3,C4,F6")
EVERYTHING = ISLANDS.replace(salvo="afloat", again=True)


def test_an_edition_supplies_only_what_is_not_given():
    russian = Rules(ships="4,3,3,2,2,2,1,1,1,1", touching="never", announce="sunk", again=True)
    assert Rules(edition="Russian") == russian and Rules(edition="standard") == Rules()
    usual = {"board": "10x10", "touching": "allowed", "announce": "sunk-name", "again": False}
    assert Rules(edition="sea-battle-8", ships=Rules().ships, **usual) == Rules()
    assert ISLANDS.replace(edition="dyk") == Rules(announce="name")


@pytest.mark.parametrize("rules", [EVERYTHING, *(Rules(edition=name) for name in EDITIONS)])
def test_rules_come_back_from_their_text_and_their_link(rules):
    assert Rules(**rules.settings()) == eval(repr(rules)) == rules
    assert eval(repr(rules.board)) == rules.board
    assert links.rules_from(links.read_link(links.write_link(links.rules_state(rules)))) == rules


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Rules(edition="french"), "edition must be one of standard, dyk"),
        (lambda: Rules(land="K1"), "K1 is off the 10x10 board"),
        (lambda: Rules("1x5", [3], land="A3"), "with land in the way"),
        (lambda: Rules(2, [2, 2], land="A1"), "has 3 of water"),
        (lambda: Rules(salvo=0), "a salvo, unless it is 'afloat', must be a whole number"),
        (lambda: Rules(again="perhaps"), "again must be one of yes, no"),
        (lambda: Fleet(ISLANDS, ["A1 A2 A3", "E1 E2", "F1 F2"]), "runs aground: A2 is land"),
        (lambda: simulate("scan", rules=EVERYTHING), "needs two sides"),
        (lambda: analyse("A2 hit", ISLANDS), "shot 1 .* is impossible"),
        (lambda: Solver(Rules(3, [2], salvo=2)), "single shots only"),
    ],
)
def test_what_cannot_be_is_refused(call, cause):
    with pytest.raises(BattleshipError, match=cause):
        call()


@pytest.mark.parametrize("salvo", [1, 2, 5, 40])
@pytest.mark.parametrize("name", STRATEGIES | OTHERS)
@pytest.mark.slow
def test_every_strategy_finishes_with_no_shot_on_land_or_twice(name, salvo):
    for game, (touching, announce) in enumerate(
        [("allowed", "sunk-name"), ("never", "sunk"), ("corners", "hit"), ("allowed", "name")] * 2
    ):
        rules = ISLANDS.replace(salvo=salvo, touching=touching, announce=announce)
        played = play(name, deal(rules, 1, game), 1, game)
        squares = [answer.square for answer in played.log]
        assert played.finished or name == "mod3-queue"
        assert len(set(squares) - rules.board.land) == len(squares)


@pytest.mark.parametrize("hider", HIDERS)
@pytest.mark.slow
def test_hiders_keep_to_the_water_and_batches_play_the_same_games(hider):
    players = ["density", "best", "edges-too"]
    for name, result in zip(
        players, simulate(*players, rules=ISLANDS, fleets=hider, games=30), strict=True
    ):
        fleets = [HIDERS[hider](ISLANDS, 0, game) for game in range(30)]
        assert all(fleet.squares.isdisjoint(ISLANDS.board.land) for fleet in fleets)
        assert result.shots == [play(name, f, 0, game).shots for game, f in enumerate(fleets)]


def test_land_is_drawn_spoken_and_left_out_of_the_chances_and_the_solver():
    assert spoken_names(Scene(ISLANDS.board))[1] == "A2, land"
    assert set(analyse("", ISLANDS).chances) == set(ISLANDS.board.water)
    assert (
        Solver(Rules("2x3", [2], land="B1 B2 B3")).expected()
        == Solver(Rules("1x3", [2])).expected()
    )


def test_a_salvo_shows_its_pending_shots_and_no_answer():
    seen = []

    def spy(view, dice):
        seen.append((list(view.pending), len(view.hits), view.misses))
        return view.unfired[0]

    assert play(spy, read_fleet("A2-A4", Rules("1x9", [3], salvo=3))).shots == 4
    assert seen[:5] == [
        ([], 0, set()),
        ([0], 0, set()),
        ([0, 1], 0, set()),
        ([], 2, {0}),
        ([3], 2, {0}),
    ]


@pytest.mark.parametrize("name", ["density", "best", "greedy"])
def test_a_counting_players_salvo_spreads_out(name):
    board = Board(8, 8)
    first = [answer.square for answer in play(name, deal(Rules(board, [4, 3], salvo=5))).log[:5]]
    assert not any(other in board.neighbours[square] for square in first for other in first)


def test_a_salvo_takes_the_sure_hits_and_still_has_shots_after_them():
    analysis = analyse("A1 hit", Rules("1x6", [3]))
    assert spread_shots(analysis, 9) == [1, 2, 3, 4, 5]


def test_a_run_with_a_salvo_gives_its_turns(capsys, tmp_path):
    command = "simulate scan --edition sea-battle-8 --ships 2 --salvo 10 --games 9 --json"
    assert main(command.split()) == 0
    (file := tmp_path / "run.json").write_text(capsys.readouterr().out)
    run = json.loads(file.read_text())
    [result] = run["results"]
    assert run["rules"]["board"] == "8x8" and run["rules"]["ships"] == "Destroyer:2"
    assert result["turns"] == [(n + 9) // 10 for n in result["shots"]] == stored(file)[0].turns


def test_a_handed_in_strategy_sees_the_same_salvo():
    code = "def strategy(view, dice):\n  return view.unfired[len(view.pending) % -2]"
    exec(code, names := {})
    rules = ISLANDS.replace(salvo=4)
    trial = Trial("a", code, Experiment(["scan"], rules, 5, 1), Limits())
    list(trial.steps())
    assert trial.result.shots == simulate(names["strategy"], rules=rules, games=5, seed=1)[0].shots


@pytest.mark.parametrize("opponent", [*LEVELS, FRIEND])
@pytest.mark.parametrize(
    "rules", [EVERYTHING, ISLANDS.replace(salvo=3), ISLANDS.replace(again=True)]
)
@pytest.mark.slow
def test_a_game_saved_at_every_shot_goes_on_as_it_would_have(rules, opponent):
    def played(saving):
        series = Series(Setup(rules, opponent), seed=4)
        while not series.match:
            series.place(deal(rules, series.turn))
        while not series.match.over:
            series.match.fire(series.match.views[series.match.turn].unfired[0])
            series = read_game(write_game(series)) if saving else series
        return series.match.history, series.match.winner

    assert played(saving=True) == played(saving=False)


def test_a_person_builds_a_salvo_and_is_told_what_it_earned():
    rules = Rules(4, [2, 2], land="D4", salvo=2, again=True)
    series = Series(Setup(rules, FRIEND))
    for _ in range(2):
        series.place(Fleet(rules, ["A1 A2", "C1 C2"]))
    match = series.match
    assert match.fire("B1").result == "pending" and not match.history
    for square, cause in [("B1", "already in this salvo"), ("D4", "D4 is land")]:
        with pytest.raises(BattleshipError, match=cause):
            match.fire(square)
    match.withdraw("B1")
    assert match.fire("A1").result == "pending" and match.fire("B1").result == "miss"
    assert commentary.news(match) == "Player 1: A1, hit; B1, miss!"
    assert (match.turn, commentary.to_fire(match)) == (0, "A hit earns another shot.")
    match.fire("B2")
    assert (match.turn, commentary.to_fire(match)) == (1, "A salvo of 2 shots.")


def test_a_salvo_is_typed_on_one_line_and_a_slip_fires_none_of_it(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("B1 B2 A2\nB1 B2 B3 B4\nB4\nundo\nhint\nB1, B2 B3\nJ1\n")
    )
    assert main(["play", "--random", "--seed", "1", "--salvo", "3", "--land", "A2", "--json"]) == 0
    out, screen = capsys.readouterr()
    yours, theirs = json.loads(out)["logs"]
    assert [shot.split()[0] for shot in yours] == ["B1", "B2", "B3"] and len(theirs) == 3
    assert "A2 is land" in screen and "only 3 shots" in screen and "well-spread salvo" in screen
    resumed = read_game((tmp_path / "battleship-game.json").read_text()).match
    assert resumed.views[0].pending == [90]
