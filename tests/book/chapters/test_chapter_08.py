"""Where to hide: its numbers, its solver, its marked lines and its checks."""

import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from battleship import Rules, deal
from battleship.classroom.checks import check
from battleship.experiments import simulate
from battleship.hiders import HIDERS, MIXTURE
from battleship.inference import Solver, analyse

from ...support.chapter import Chapter
from ...support.steps import sentences


@pytest.fixture(scope="module")
def chapter():
    return Chapter("08")


@pytest.fixture(scope="module")
def c(chapter):
    return chapter.through()


@pytest.mark.slow
def test_todays_code_still_plays_the_stored_games(c):
    for habit in c.habits:
        [again] = simulate("density", fleets=HIDERS[habit], games=5, seed=2026)
        assert again.shots == c.shots[habit]["density"][:5]


@pytest.mark.slow
def test_the_numbers_of_the_table(c):
    assert max(c.habits, key=lambda h: c.mean[h, "density"]) == "edges"
    assert min(c.mean, key=c.mean.get) == ("edges", "edges-first")
    assert max(entry.stderr for entry in c.mean.values()) < 0.25
    assert [round(c.mean["uniform", s].mean) for s in ("density", "best")] == [44, 44]
    assert [round(c.mean["edges", s].mean) for s in ("density", "edges-first")] == [51, 24]
    assert round(c.gap(("edges", "density"), ("uniform", "density")).mean) == 7
    gains = [round(c.gain(h, "no-touch").mean) for h in ("apart", "uniform", "clustered")]
    assert gains == [6, -4, -12]
    assert round(100 * analyse(rules=Rules(touching="never")).fleets / analyse().fleets) == 13
    assert c.per_cent == MIXTURE and list(c.pilot["uniform"]) == c.shooters
    assert max(c.floors, key=c.floors.get) == "the mix"
    assert round(c.floors["the mix"].mean - c.floors["uniform"].mean) == 1
    assert round(c.floors["off-dark"].mean) == round(c.floors["uniform"].mean) == 44
    assert c.knowing.estimate.interval[1] < c.floors["off-dark"].mean


@pytest.mark.slow
def test_the_numbers_of_the_hard_fleets(c):
    assert set(c.trial["density"].tally) == {72} and round(c.trial["best"].mean) == 60
    saved = {name: c.trial[name].mean - c.turned[name].mean for name in c.found}
    assert saved["density"] > 15 and abs(saved["best"]) < 1
    assert "as it was found" in check("8.4", 72, c.found["density"]).message


@pytest.mark.slow
def test_the_numbers_of_the_small_games(c):
    assert len(c.edge) == len(c.middle) == 8
    assert (c.p, c.value) == (Fraction(11, 19), Fraction(108, 19))
    assert c.shares == [Fraction(13, 19), Fraction(6, 19)]
    assert [*map(c.scores, c.plans)] == [[6, Fraction(21, 4)], [5, Fraction(53, 8)]]
    assert c.blended == [c.value, c.value] and max(c.least.values()) <= c.value
    assert c.first_plan.expected() == Fraction(45, 8)
    assert max(c.replies.values()) == c.best_reply(c.p).expected() == c.at_least == c.value
    assert set(map(c.against_the_mix, c.fleets)) == {c.value}
    assert c.pair == [[5, 3.5], [4, 5.5]] and Solver(c.tiny).expected() == 4.5


@pytest.mark.slow
def test_its_solver_agrees_with_a_linear_program(c):
    dice = random.Random(8)
    for _ in range(200):
        height, width, most = dice.randint(1, 4), dice.randint(1, 4), dice.choice([2, 3, 50])
        rows = [[dice.randint(1, most) for _ in range(width)] for _ in range(height)]
        hide, shoot, value = c.solve(rows)
        program = linprog([-1] * width, A_ub=rows, b_ub=[1] * height)
        assert float(value) == pytest.approx(-1 / program.fun)
        assert sum(hide) == sum(shoot) == 1 and min(hide + shoot) >= 0
        assert min(np.dot(hide, rows)) == max(np.dot(rows, shoot)) == value


@pytest.mark.slow
def test_untouched_exercises_are_not_tried(chapter, c):
    for id in ["exercise-1", "cell-45", "exercise-3", "exercise-4", "exercise-5"]:
        assert chapter.values[id].message.startswith("Not tried yet")


@pytest.mark.slow
def test_it_survives_tinkering():
    changes = {"= 4, 3": "= 3, 2", '"edges", 2': '"off-dark", 1'}
    changes |= {"= 100, 0.06": "= 100, 0.3", "games=1000": "games=100"}
    chapter = Chapter("08", changes)
    c = chapter.through()
    assert (c.p, c.at_least, c.at_most) == (Fraction(2, 3), 4.5, 4.5)
    assert sentences(chapter.values["cell-27"])[-1].endswith("no p gets more than 9/2.")
    assert chapter.shown["learning-map"].startswith("From 1 fleet")


@pytest.mark.parametrize(
    ("number", "answers", "said"),
    [
        ("8.1", (0.579, 0.684), "Right."),
        ("8.1", (8 / 19, 13 / 19), "for the middle"),
        ("8.1", (11 / 19, 0.5), "Your p is right"),
        ("8.1", (11 / 19, 6 / 19), "for plan 2"),
        ("8.2", (lambda rows, mix: min(np.dot(mix, rows)),), "Right."),
        ("8.2", (lambda rows, mix: max(np.dot(mix, rows)),), "wants the fewest"),
        ("8.3", (0.67,), "Right."),
        ("8.3", (0.5,), "Count the placements"),
        ("8.3", (11 / 19,), "more than that"),
        ("8.4", (5, deal()), "turnings"),
        ("8.5", (lambda board, place: 1,), "odd length"),
        ("8.5", (lambda board, place: "often",), "a prior gives a number"),
    ],
)
def test_the_checks(number, answers, said):
    verdict = check(number, *answers)
    assert said in verdict.message and verdict.passed == (said == "Right.")


@pytest.mark.slow
def test_the_numbers_of_the_learner(chapter, c):
    edges, mirrors = c.progress("edges"), c.progress("mirrors")
    assert edges[2].mean < 30 < edges[1].mean and mirrors[3].mean < 32
    drawn = [c.progress(plan) for plan in [*c.habits, "mirrors"]]
    assert max(mean.stderr for curve in drawn for mean in curve.values()) < 0.6
    assert all(len(series) == 5 for series in c.lessons.values())
    assert "along the edges" in chapter.shown["learning-map"]
    assert c.needed == 4 and "even odds" in check("8.6", 2).message and not check("8.6", 3)


@pytest.mark.slow
def test_the_numbers_of_wary(c):
    uniform = [c.measured(run["uniform"]).mean for run in c.searches.values()]
    worst = [max(found["mean"] for found in run["found"]) for run in c.searches.values()]
    assert round(worst[0] - worst[3]) == 12 and 2 < uniform[3] - uniform[0] < 2.5
    assert worst[1] > worst[0] and round(worst[0]) == 63 and len(c.winners) == 12
    figures = (c.lower.mean, c.upper.mean, uniform[3], c.replies_tried["scored"]["wary"]["mean"])
    assert [round(figure, 1) for figure in figures] == [44.7, 50.9, 46.3, 46.3]
    assert len(c.replies_tried["pilot"]) == 9 and len(c.training["kinds"]) == 36
    weights = dict(zip(map(tuple, c.training["kinds"]), c.training["weights"], strict=True))
    assert weights[2, 0, 0] > 2 * weights[2, 2, 2]
    excess = [c.course("excess", kind) for kind in c.shown_kinds.values()]
    assert excess[0][1] > 4 and all(abs(x[n]) < 1 for x in excess for n in range(8, 25))
    assert c.weight > 120 and abs(c.ahead.mean) < 2 * c.ahead.stderr
