"""What people have stored must keep opening. The samples are never edited, only added to.

The saved game's sample is opened in test_match.py.
"""

import json
from urllib.parse import parse_qsl

import pytest

from battleship import deal, widgets
from battleship.core.rules import Rules
from battleship.experiments import simulate, stored
from battleship.notation import read_file, read_fleet, read_fleets, read_log, read_results

from .support.checkout import ROOT
from .support.operate import complains, link, open_link

SAMPLES = ROOT / "tests" / "samples"
DODGER = {"B5-B9", "E7-E10", "I4-I6", "C6-C8", "D8-D9"}


def spans(fleet):
    return set(map(fleet.rules.board.span, fleet.placements))


@pytest.mark.parametrize("name", ["fleet-1.txt", "grid-1.csv"])
def test_a_fleet(name):
    assert spans(read_file(SAMPLES / name, read_fleet)) == DODGER


def test_many_fleets_and_the_seed_that_dealt_one():
    first, second = read_file(SAMPLES / "fleets-1.txt", read_fleets)
    assert spans(first) == DODGER and second == deal(seed=1)


def test_a_log():
    log = read_file(SAMPLES / "log-1.txt", lambda text: read_log(text, Rules(announce="reveal")))
    assert [answer.square for answer in log] == [16, 22, 23, 24]
    assert log[-1] == (24, "sunk", "Cruiser", (22, 23, 24))


def test_class_results():
    assert read_file(SAMPLES / "results-1.csv", read_results) == [("Pupil 1", 21), ("Pupil 2", 17)]


def test_a_run():
    assert stored(SAMPLES / "run-1.json") == simulate("scan", games=3, seed=1)


@pytest.mark.parametrize(
    ("kind", "query"), json.loads((SAMPLES / "links-1.json").read_text()).items()
)
@pytest.mark.slow
def test_a_link(kind, query):
    instrument = getattr(widgets, kind)()
    open_link(instrument, query)
    assert not complains(instrument)
    assert set(parse_qsl(query)) - {("v", "1")} <= set(parse_qsl(link(instrument)))
