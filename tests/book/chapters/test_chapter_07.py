"""Chapter 7: its prose, its marked lines and its exercises."""

from fractions import Fraction

import pytest

from battleship import Board
from battleship.classroom.checks import check
from battleship.inference import Solver
from battleship.strategies.best_player import worth

from ...support.chapter import Chapter
from ...support.checkout import ROOT


@pytest.mark.slow
def test_the_prose_agrees_with_the_computation():
    chapter = Chapter("07")
    c = chapter.through()
    assert len(c.ways) == 3 and c.position.fleets == len(c.possible) == 6
    assert c.position.chances == {0: 2 / 3, 1: 1, 2: 2 / 3, 4: 2 / 3}
    assert chapter.shown["cell-13"].endswith("2 at best, 4 if greedy\n")
    assert [str(row[1]) for row in c.prices] == ["9/2", "87/17", "45/8", "239/36"]
    assert (max(c.shots), c.shots.count(10), c.solver.worst_case()) == (10, 1, 9)
    assert Fraction(sum(c.shots), len(c.shots)) == c.solver.expected()
    assert f"{worth(2)} for the destroyer and {worth(5)} for the carrier" in chapter.prose

    assert all(gap.interval[0] > 0 for gap in c.gaps)
    assert [len(rival.shots) for rival in c.rivals] == [5000, 100_000, 100_000, 50_000]
    assert f"{c.champion.estimate} shots, over {len(c.champion.shots):,} games" in chapter.prose
    assert c.champion.mean < 44 and c.champion.estimate.interval[1] < 44.04
    assert c.lead.interval[0] > 0 and c.calm["mean"] + 2 * c.calm["error"] < 43.8
    assert c.trained.estimate.interval[0] < c.calm["mean"] < c.trained.estimate.interval[1]
    assert c.calm["seed"] == 2026 and c.calm["games"] == 5 * len(c.trained.shots)
    assert 9 < c.trained.estimate.stderr / c.calm["error"] < 11.5
    assert f"**{c.lead}** fewer" in (ROOT / "README.md").read_text(encoding="utf-8")
    # Placements with two strong squares, which a checkerboard never has, all but vanish.
    first, last = (sum(min(r[a], r[b]) >= 2 for a, b in c.places) for r in c.rounds[::8])
    assert last < first / 10 and sum(c.rounds[-1].values()) == pytest.approx(len(c.places))
    assert 0 < c.gain.interval[0] < c.gain.interval[1] < 0.15
    assert (c.games, c.seed) == (80, 1) and 30 < len(c.endings) < 50
    assert (c.most, c.most - c.fewest, c.fewest) == (180, 49, 131) and 34 < c.bound < 35
    assert "**Theorem.** No strategy averages fewer than 34 shots" in chapter.prose

    a3, b3 = map(c.square_board.board.square, ["A3", "B3"])
    assert c.three.fleets == 3 and c.three.chances[b3] == 1
    assert c.costs[b3] > c.costs[a3] == min(c.costs.values())
    assert [edition for edition, lost in c.losses.items() if lost] == ["sunk", "sunk-name"]
    assert (len(c.dark), len(c.light)) == (13, 12)
    assert "Light: Not yet. Your order takes 61/10" in chapter.shown["cell-49"]
    assert round(c.needed, -3) == 124_000
    for cell in ("answer-1", "answer-2", "cell-46", "answer-4"):
        assert chapter.shown[cell].startswith("Not tried yet")


@pytest.mark.slow
@pytest.mark.parametrize("hit", ["A3", "A5"])
def test_it_follows_the_marked_lines(hit):
    changes = {
        'square("A4")': f'square("{hit}")',
        'Rules("4x5", [3])': 'Rules("4x4", [3])',
        "most_common(8)": "most_common(1)",
        "= 80, 1, []": "= 10, 2, []",
    }
    chapter = Chapter("07", changes)
    c = chapter.through("cell-32")
    misses = (Solver(c.strip).expected(f"{hit} hit") - 3) * 4
    assert f"over 4 fleets:\n{misses} at best" in chapter.shown["cell-13"]
    assert f"mean is {Fraction(45, 8)}." in chapter.shown["cell-20"]
    assert max(c.shots) == c.solver.worst_case()  # one plan does both jobs
    assert chapter.shown["endings"].startswith(f"{len(c.endings)} of 10 games (seed 2)")
    assert c.gain == (0, 0)


def open_squares_first(colour):
    return sorted(colour, key=lambda square: -len(Board(5, 5).neighbours[square]))


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("7.1", "A3", "Right."),
        ("7.1", "B3", "a certain hit, but"),
        ("7.1", "B2", "already"),
        ("7.2", ["sunk-name", "sunk"], "Right."),
        ("7.2", "sunk, sunk-name", "Right."),
        ("7.2", ["sunk", "sunk-name", "reveal"], 'again about "reveal"'),
        ("7.2", ["sunk-name"], 'again about "sunk"'),
        ("7.2", ["yes"], "Choose among"),
        ("7.3", open_squares_first(Board(5, 5).dark), "Right."),
        ("7.3", open_squares_first(Board(5, 5).light), "takes 61/10"),
        ("7.3", ["C3"], "never touched"),
        ("7.4", 124_000, "Right."),
        ("7.4", 32_400, "one standard error"),
        ("7.4", 63_504, "squared too"),
    ],
)
def test_an_answer_gets_its_verdict(number, answer, words):
    verdict = check(number, answer)
    assert words in verdict.message and verdict.passed == (words == "Right.")
