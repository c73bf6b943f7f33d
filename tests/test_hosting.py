"""What the library declares to the site is true of it."""

import inspect
import subprocess
import sys

import pytest

from battleship import deal, hosting
from battleship.classroom.checks import check
from battleship.experiments import simulate
from battleship.widgets import FleetEditor, ParityHunter, SonarSearch


def test_only_a_check_that_passed_is_a_right_answer():
    values = [check("2.2", 2), check("2.2", 3), True]
    assert [hosting.is_right_answer(value) for value in values] == [True, False, False]


def test_a_simulation_s_progress_is_found_among_the_running_frames():
    seen = set()

    def spy(view, dice):
        frame = inspect.currentframe()
        while frame := frame.f_back:
            seen.add(hosting.games_played(frame))
        return view.unfired[0]

    simulate(spy, rules="5x5", games=2)
    assert (0, 2) in seen and seen <= {None, (0, 2), (1, 2)}


def test_the_ships_of_an_editor_and_of_its_follower_are_seen_to_move():
    editor = FleetEditor("Two cruisers")
    hunter = ParityHunter(editor)
    before = hosting.ships_on(hunter)
    editor.fleet = deal(editor.fleet.rules, 1)
    assert before != hosting.ships_on(hunter) == hosting.ships_on(editor)
    assert hosting.ships_on(SonarSearch()) is None
    assert hosting.has_links(hunter) and not hosting.has_links(hunter.layout)


def test_the_style_sheet_is_the_instruments():
    assert ".bs-instrument" in hosting.STYLE_SHEET.read_text("utf-8")


@pytest.mark.slow
def test_a_host_that_knows_the_book_s_parts_is_spared_the_search():
    code = """
import sys
from battleship import deal, hosting
from battleship.classroom.checks import check
sys.modules["importlib.metadata"] = None
hosting.KNOWN_PARTS["exercises"] = "battleship_book.exercises"
assert check("2.2", 2)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
