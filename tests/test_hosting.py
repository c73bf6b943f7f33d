"""What the library declares to the site is true of it."""

import inspect
import re
import subprocess
import sys

import pytest

from battleship import deal, hosting
from battleship.classroom.checks import check
from battleship.experiments import simulate
from battleship.widgets import FleetEditor, PaintedAnswer, ParityHunter, SonarSearch
from book.livebook.pyodide.cells.chapter import evaluate

from .support import operate
from .support.chapter import FOLDER

CHAPTERS = "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.ipynb")))
PAINTED = re.findall(r'PaintedAnswer\(\\"([\d.]+)', CHAPTERS)


def test_a_verdict_is_taken_once_and_only_the_last_counts():
    check("2.2", 2)
    assert [hosting.take_verdict(), hosting.take_verdict()] == [True, False]
    check("2.2", 2), check("2.2", 3)
    assert not hosting.take_verdict()


@pytest.mark.parametrize("number", PAINTED)
def test_a_painted_answer_gets_the_same_verdict_as_code(number):
    answer = PaintedAnswer(number)
    if "shots" in answer._fields:
        answer.open_link(f"exercise={number}&shots=B2,A3&v=1")
    operate.press(answer, "Check")
    state, forms = answer._keeper.now, hosting.WORK_AS_CODE[answer._key]
    [form] = [forms[field] for field in forms if state.get(field)]
    code = form.format_map({field: repr(text) for field, text in state.items()})
    assert evaluate(code, "<cell>", {}).message == answer._outcome.message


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
