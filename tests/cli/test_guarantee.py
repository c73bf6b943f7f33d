"""`battleship guarantee`, with its certificates checked by the plain engine."""

import json

import pytest

from battleship.verify import plain
from battleship_book.cli import main


def cells(names):
    return frozenset((ord(name[0]) - ord("A"), int(name[1:]) - 1) for name in names)


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [(1, 1), (1, 26), (26, 1), (2, 9), (7, 3), (10, 10), (11, 13), (25, 26), (26, 26)]
)
def test_pattern_and_packing_prove_each_other_best(capsys, size):
    longest = max(size)
    for short in range(1, (longest + 1) // 2 + 1):
        long = longest - short or 1
        ships = f"{short},{long}" if longest > 1 else "1"
        assert (
            main(["guarantee", "--board", "x".join(map(str, size)), "--ships", ships, "--json"])
            == 0
        )
        report = json.loads(capsys.readouterr().out)
        for promise, length in (
            ("every_ship", min(short, long)),
            ("first_contact", max(short, long)),
        ):
            best = report[promise]
            assert best["shots"] == len(cells(best["squares"])) == len(best["packing"])
            assert plain.touches_all(size, length, cells(best["squares"]))
            assert plain.is_packing(size, length, [*map(cells, best["packing"])])


def test_a_fleet_s_figure_is_called_an_upper_bound(capsys):
    assert main(["guarantee"]) == 0
    out = capsys.readouterr().out
    assert "touch every ship: 50 shots" in out and "first contact: 20 shots" in out
    assert out.count("upper bound") == 2 and out.count("  X") == 70
    assert main(["guarantee", "--board", "26", "--ships", "26"]) == 0
    out = capsys.readouterr().out
    assert "26 shots" in out and "upper bound" not in out


def test_a_ship_too_long_for_the_board_is_refused(capsys):
    assert main(["guarantee", "--board", "3x4", "--ships", "5"]) == 2
    assert "cannot fit" in capsys.readouterr().err


ISLANDS = ["guarantee", "--board", "5", "--ships", "3,2", "--land", "A2,A4"]


@pytest.mark.slow
def test_with_land_the_packing_may_be_smaller_than_a_least_pattern(capsys):
    assert main([*ISLANDS, "--json"]) == 0
    sizes = [
        (best["shots"], len(best["packing"]), best["least"])
        for best in json.loads(capsys.readouterr().out).values()
    ]
    assert sizes == [(10, 10, True), (7, 6, True)]
    assert main(ISLANDS) == 0
    out = capsys.readouterr().out
    assert out.count("by a full search") == 1 and out.count("^") == 8


@pytest.mark.slow
def test_a_pattern_that_is_not_proved_least_says_so(capsys, monkeypatch):
    monkeypatch.setattr("battleship.guarantees.covering.PLACES_EXAMINED", 0)
    assert main(ISLANDS) == 0
    assert "not proved least: a lone ship of length 3 needs from 6 to 7" in capsys.readouterr().out
    assert main([*ISLANDS, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["first_contact"]["least"] is False
