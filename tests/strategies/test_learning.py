"""The learner: what it believes, what it may see, and its stored curves."""

import json
import runpy
from itertools import product

import pytest

from battleship import BattleshipError, Board, Rules, deal, play
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.experiments import estimate, simulate
from battleship.experiments.runs import Experiment
from battleship.hiders import HIDERS, apart, clustered, edges
from battleship.strategies import learner, wary
from battleship.strategies.learning import MEMORY, beliefs, closeness, mirror_images

from ..support.checkout import ROOT

RULES, SMALL = Rules(), Rules(6, [3, 2])
RUNS = ROOT / "notebooks" / "runs"
STORED = json.loads((RUNS / "learning.json").read_text())


def fleets(hider, games=6, rules=RULES):
    return [hider(rules, 1, game) for game in range(games)]


@pytest.mark.slow
def test_it_starts_as_wary_and_showing_it_a_fleet_leaves_it_so():
    taught, fleet = learner.shown(*fleets(edges, 3)), deal(seed=2)
    assert play(learner, fleet, 3).log == play(wary, fleet, 3).log != play(taught, fleet, 3).log
    with pytest.raises(BattleshipError, match="not a fleet"):
        learner.shown("A1-A5")


@pytest.mark.parametrize(
    ("hider", "habit"), [("uniform", "dice"), ("edges", "edges"), ("one-edge", "one edge")]
)
def test_it_comes_to_believe_in_the_true_habit(hider, habit):
    shares = beliefs(fleets(HIDERS[hider], MEMORY))
    assert max(shares, key=shares.get) == habit and sum(shares.values()) == pytest.approx(1)


def test_it_tells_ships_apart_from_ships_together():
    assert closeness(fleets(apart)) < 0.5 < closeness(fleets(deal)) < 2
    assert closeness(fleets(clustered)) > 2
    assert closeness([]) == closeness(fleets(deal, rules=Rules(touching="never"))) == 1


def test_each_length_s_chances_add_up_and_rule_nothing_out():
    lifts = learner.shown(*fleets(edges)).lifts(RULES)
    assert min(lifts.values()) > 0.3
    for places in map(RULES.board.placements, RULES.lengths):
        assert sum(lifts[place] for place in places) == pytest.approx(len(places))


def test_mirror_images_fit_the_board():
    assert set(mirror_images(Board(2, 3), (0, 1))) == {(0, 1), (1, 2), (3, 4), (4, 5)}
    assert set(mirror_images(Board(2, 2), (0, 1))) == {(0, 1), (2, 3), (0, 2), (1, 3)}


def test_fleets_from_another_board_are_kept_but_not_used():
    taught = learner.shown(*fleets(edges, 2))
    assert taught.player(SMALL) is wary and taught.shown(deal(SMALL)).seen[:2] == taught.seen


@pytest.mark.slow
def test_it_finishes_without_a_repeat_while_the_rules_change():
    settings = [Rules("6x7", [4, 2, 1], *pair) for pair in product(TOUCHING, ANNOUNCE)]
    settings += [Rules("6x7", [3, 3], salvo=3), Rules("6x7", [5, 2], land="A1 C3")] * 2
    settings += [Rules("1x9", [3, 1]), Rules(2, [2, 2]), Rules(1, [1])] * 2
    taught = learner
    for number, (rules, hider) in enumerate(product(settings, [edges, clustered, deal])):
        game = play(taught, hider(rules, 1, number), 1, number)
        assert game.finished and len({answer.square for answer in game.log}) == game.shots
        taught = taught.shown(game.fleet)
    assert len(taught.seen) == MEMORY


def test_a_run_shows_it_the_earlier_fleets_and_never_the_present_one():
    run, taught = Experiment(["learner"], SMALL, MEMORY + 3, 1, edges), learner
    list(run.steps())
    for game, fleet in enumerate(fleets(edges, run.games, SMALL)):
        assert run.player(0, game) == taught
        assert play(taught, fleet, 1, game).shots == run.results[0].shots[game]
        taught = taught.shown(fleet)
    assert run.game(0, 9).shots == run.results[0].shots[9]
    assert len(run.player(0, 9_999_999).seen) == MEMORY


@pytest.mark.slow
def test_workers_change_nothing():
    alone, shared = (simulate("learner", rules=SMALL, games=30, workers=n)[0] for n in (1, 2))
    assert alone.shots == shared.shots


@pytest.mark.slow
def test_todays_code_still_plays_a_stored_series():
    script = runpy.run_path(str(RUNS / "learning.py"))
    again = script["series"](script["PLANS"]["mirrors"][:4], STORED["seed"], 0, STORED["games"])
    assert again == {name: means[:4] for name, means in STORED["means"]["mirrors"][0].items()}


def curve(plan, shooter="learner"):
    games = zip(*(series[shooter] for series in STORED["means"][plan]), strict=True)
    return [estimate(means).mean for means in games]


def extra(plan):
    return [own - usual for own, usual in zip(curve(plan), curve(plan, "wary"), strict=True)]


def test_the_stored_curves_meet_their_targets():
    assert max(curve("edges")[4:]) < 32
    assert max(map(abs, extra("uniform"))) < 1
    assert max(curve("mirrors")[2:]) < 35
    for habit in ("one-edge", "apart", "clustered", "off-dark"):
        assert max(extra(habit)[9:]) < 0


def test_teaching_it_a_habit_and_dropping_it_does_not_pay():
    assert max(curve("switch")) < 56 and max(extra("switch")[15:]) < 0
    assert sum(extra("switch")) < 0 and sum(extra("alternate")) < 0


def test_what_it_has_learned_can_be_played_in_batches():
    from battleship.strategies import batch

    taught = learner.shown(*[HIDERS["clustered"](Rules(), 1, 0)] * 12)
    assert batch.scorer_for(taught.player(Rules()), Rules())
