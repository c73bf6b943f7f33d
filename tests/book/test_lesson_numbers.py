"""The numbers in the lesson plans and on the front page, against the cells that compute them."""

import re
from math import comb, hypot, sqrt
from statistics import mean, pstdev
from types import SimpleNamespace

import pytest

from battleship import Board, Rules
from battleship.experiments import estimate
from battleship.guarantees import guarantee, hiding_places
from battleship_book.sheets import LEAKY

from ..support.checkout import ROOT


def prose(lesson):
    return (ROOT / "book" / "teaching" / f"{lesson}.md").read_text("utf-8")


def run(lesson):
    page = prose(lesson)
    [code] = re.findall(r"```\{code-cell\}\n:tags:[^\n]*\n(.*?)```", page, re.DOTALL)
    names = {}
    exec(code, names)
    return SimpleNamespace(**names)


def test_the_front_page():
    shots, packing = guarantee(Board(6, 6), 2)
    assert len(shots) == len(packing) == 18


def test_parity_and_proof(capsys):
    six, printed = run("parity-and-proof").six, capsys.readouterr().out
    assert "60 places" in printed and f"{comb(36, 17):,} sets of 17" in printed
    short = len(guarantee(six, 2).squares) - 1
    billions = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    word = billions[comb(len(six.squares), short) // 10**9 - 1]
    assert f"over {word} billion ways to choose {short} squares" in prose("parity-and-proof")
    assert "21 shots misses D3-D4\n" in printed and "standard fleet: 44\n" in printed
    mended = {*LEAKY, six.square("D3")}
    assert len(mended) == 22 and not hiding_places(six, 2, mended)
    assert all(hiding_places(six, 2, mended - {shot}) for shot in mended)
    assert hiding_places(six, 2, [s for s in six.squares if six.name(s)[0] in "ACE"])
    assert (len(Board(5, 5).dark), len(Board(5, 5).light)) == (13, 12)
    for side, length, n in [(6, 2, 18), (6, 3, 12), (6, 4, 8), (5, 2, 12), (10, 2, 50)]:
        assert f"{side} by {side}, length {length}: {n} shots are enough, and {n} are" in printed


@pytest.mark.slow
def test_open_and_closed_loops():
    c = run("open-and-closed-loops")
    means = (c.scan, c.shuffled, c.queue.mean, c.careful.mean)
    assert c.rules == Rules(6, [3, 3]) and [round(m, 1) for m in means] == [27.9, 31.7, 17.9, 14.4]
    assert round(c.scan - c.queue.mean) == 10 and round(c.queue.mean - c.careful.mean, 1) == 3.5
    assert c.most == 28 and len(c.shaded) == 12 and not hiding_places(c.board, 3, c.shaded)
    assert "A2-A3" in c.gaps and (len(c.gaps), len(c.board.placements(2))) == (20, 60)


@pytest.mark.slow
def test_chance_and_fair_experiments():
    c = run("chance-and-fair-experiments")
    assert (len(c.fleets), round(c.H.mean, 1), round(mean(c.saved), 1)) == (1848, 18.4, 5.9)
    assert [round(c.spread / sqrt(n), 2) for n in (1, 4, 16, 64)] == [3.82, 1.91, 0.96, 0.48]
    assert round(hypot(c.spread, pstdev(c.P.shots)), 1) == 4 and round(pstdev(c.saved), 1) == 3.3
    assert 23 in c.P.shots and 24 in c.H.shots and max(c.P.shots) == 26 and min(c.saved) == 0
    fall = 1 - estimate(2 * c.H.shots).stderr / estimate(c.H.shots).stderr
    assert f"It falls by only {fall:.0%}." in prose("chance-and-fair-experiments")
    assert (min(c.h.shots), max(c.h.shots), min(c.fours), max(c.fours)) == (8, 24, 14, 21.5)
    assert [round(x, 1) for x in (c.h.mean, *c.gap)] == [18.1, 6.1, 0.7]
    assert c.gap.mean > 8 * c.gap.stderr
    assert {run: tuple(round(x, 2) for x in gap) for run, gap in c.gaps.items()} == {
        (1, 30): (0.2, 0.95),
        (4, 30): (-0.73, 0.75),
        (8, 30): (0.33, 0.8),
        (1, 5000): (-0.42, 0.06),
    }
    assert round(c.gaps[1, 5000].stderr * sqrt(5000 / 30), 1) == 0.8
