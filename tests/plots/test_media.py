"""Every picture works with matplotlib and without, and prints the same."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from ..support.checkout import ROOT

GALLERY = """
import json
from battleship import *
from battleship.classroom.checks import check_contact
from battleship.classroom.leaderboard import leaderboard, standings
from battleship_book.sheets import LEAKY
from battleship.experiments import Result
from battleship.inference import analyse
from battleship.plots import *

rules = Rules(4, [2])
game = play("scan", deal(rules))
results = [Result("<a> & $b$", [5, 6, 9]), Result("c", [7, 9, 9])]
pictures = [
    game, game.fleet, game.view(2), analyse("", rules),
    draw(Scene(rules.board, "<b>", shots=["A1"]), game),
    tree(("A1", {"hit": ("way 1", {}), "miss": ("way 2", {})})),
    Chart("x", "y", Histogram([1, 2, 2], "h"), Curve({0: 1, 3: 2}), Dots({1: results[0].estimate})),
    leaderboard(standings(results)),
]
try:
    free = repr(chart("x", "y")[0])
except BattleshipError as error:
    free = str(error)
shown = [picture._repr_mimebundle_()[0] for picture in pictures]
verdict = check_contact(["A1"], rules, 8)._repr_html_()
print(json.dumps([shown, verdict, free], default=lambda png: png[1:4].decode()))
"""


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)


@pytest.fixture(scope="module")
def bare():
    return json.loads(printed("import sys; sys.modules['matplotlib'] = None" + GALLERY))


@pytest.mark.slow
def test_both_media_print_the_same(bare):
    shown, verdict, free = json.loads(printed(GALLERY))
    assert [data["image/png"] for data in shown] == ["PNG"] * 8
    texts = [data["text/plain"] for data in shown]
    assert texts == [data["text/plain"] for data in bare[0]] and len(set(texts)) == 8
    assert "data:image/png" in verdict and free.startswith("<Picture")


@pytest.mark.slow
def test_without_matplotlib_each_picture_is_an_svg_that_stands_alone(bare):
    for data in bare[0]:
        image = ElementTree.fromstring(data["image/svg+xml"])
        assert image.tag == "{http://www.w3.org/2000/svg}svg" and "class" not in image.attrib
        assert all(map(image.get, ["width", "height", "font-family", "aria-label"]))
        assert image[0].get("fill") == "#ffffff"
    assert "data:image/svg+xml" in bare[1] and "needs matplotlib" in bare[2]


@pytest.mark.slow
def test_the_first_instrument_loads_neither_numpy_nor_matplotlib():
    code = "import sys; from battleship.widgets import DodgingDestroyer; print(*sys.modules)"
    assert {"numpy", "matplotlib"}.isdisjoint(printed(code).split())
