"""Each self-check turns down wrong answers, and says something useful about them.

The chapters assert that their own solutions pass.
"""

from statistics import mean, stdev

import pytest

from battleship import Board, Fleet, Rules
from battleship.classroom import checks
from battleship.strategies import hunt_target, mod3_queue, scan

NINE, APART = Rules(board=9, ships=[2]), Rules(touching="never")


def interval(reach):
    def answer(first, second):
        gaps = [a - b for a, b in zip(first, second, strict=True)]
        either_side = reach(stdev(gaps), len(gaps), stdev(first), stdev(second))
        return mean(gaps) - either_side, mean(gaps) + either_side

    return answer


right_interval = interval(lambda s, n, *_: 2 * s / n**0.5)


def off_pattern(fleet):
    return set(fleet.placements[-1]).isdisjoint(Board().diagonals(3))


WRONG = [
    ("chance", lambda *_: 2, (), "you return 2.000"),
    ("promise", lambda shots, mix: 6, (), "The shooter wants the fewest shots"),
    ("honest", lambda *_: True, (), "You trust a cheat"),
    ("hunt_order", ["A1"], (Board(2, 2), 2), "is never touched"),
    ("placement_count", lambda m, n, L: 20 * (11 - L), (), "36 placements across and 32 down"),
    ("placement_count", lambda m, n, L: m * (n - L + 1) + n * (m - L + 1), (), "and 0 down"),
    ("placement_count", lambda m, n, L: None, (), "you return None"),
    ("contact", NINE.board.dark[:40], (NINE, 40), "Destroyer I8-I9"),
    ("contact", NINE.board.dark, (NINE, 40), "you fire 41 shots"),
    ("contact", ["J10"], (NINE, 40), "off the 9x9 board"),
    ("contact", 40, (NINE, 40), "give a list of squares"),
    ("witness", "B5-B9\nE7-E10\nI4-I6\nC6-C8\nD8-D9", (APART,), "touching"),
    ("witness", "A1-A5\nC2-C5\nE2-E4\nG2-G4\nI2-I3", (APART,), "Carrier covers 3 dark"),
    ("strategy", mod3_queue, (), "Still afloat: Destroyer."),
    ("strategy", lambda view, dice: 0, (), "1,000 shots at 1 square"),
    ("strategy", lambda view, dice: 100, (), "square 100 is off"),
    ("strategy", scan, (60,), "the target is under 60"),
    ("escape_rule", off_pattern, (), "escapes, but it is sunk"),
    ("escape_rule", lambda fleet: False, (), "is sunk, but it escapes"),
    ("paired_interval", lambda a, b: right_interval(b, a), (), "centred on"),
    ("paired_interval", lambda a, b: right_interval(a, b)[::-1], (), "the low end, then"),
    ("paired_interval", interval(lambda s, n, *_: s / n**0.5), (), "one standard error"),
    ("paired_interval", interval(lambda s, *_: 1.96 * s), (), "one game strays"),
    ("paired_interval", interval(lambda s, n, *_: 1.96 * s / n), (), "square root"),
    (
        "paired_interval",
        interval(lambda _, n, a, b: 1.96 * ((a * a + b * b) / n) ** 0.5),
        (),
        "pairing",
    ),
]
EVERY_CHECK = {name: arguments for name, _, arguments, _ in WRONG}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "answer", "arguments", "hint"), WRONG, ids=[w[3] for w in WRONG])
def test_a_wrong_answer_is_turned_down_with_a_hint(name, answer, arguments, hint):
    verdict = getattr(checks, f"check_{name}")(answer, *arguments)
    assert not verdict and verdict.message.startswith("Not yet.") and hint in verdict.message


def test_every_check_is_given_a_wrong_answer():
    assert {f"check_{name}" for name in EVERY_CHECK} == {
        name for name in vars(checks) if name.startswith("check_")
    }


@pytest.mark.parametrize("name", EVERY_CHECK)
def test_a_starter_does_not_pass(name):
    verdict = getattr(checks, f"check_{name}")(..., *EVERY_CHECK[name])
    assert not verdict and verdict.message.startswith("Not tried yet")


@pytest.mark.slow
def test_other_right_answers_pass():
    assert checks.check_paired_interval(right_interval)
    assert checks.check_contact(map(NINE.board.name, NINE.board.light), NINE, 40)
    assert checks.check_strategy(hunt_target, under=52, games=50)


def test_the_fleet_drawn_does_escape():
    rules, shots = Rules(ships=[3, 3]), Board().diagonals(3, 1)[:31]
    verdict = checks.check_contact(shots, rules, 32)
    assert Fleet(rules, verdict.scene.ships).squares.isdisjoint(shots)
    assert set(verdict.scene.shots) == set(shots)
    assert 'src="data:image/png' in verdict._repr_html_()


def test_an_error_names_the_readers_line_and_stays_text():
    names = {}
    exec("def count(*_):\n    x = 1\n    raise ValueError('<b>')", names)
    verdict = checks.check_placement_count(names["count"])
    assert verdict._repr_html_() == "<p>Not yet. Line 3 failed: ValueError: &lt;b&gt;</p>"
