"""Every instrument's words agree with their numbers."""

import random
import re

import ipywidgets
import pytest

from battleship import Rules, widgets
from battleship.widgets.parts.views import BoardView

from ..support.operate import choose, message, parts, press, tap, text

# "1 shots" or "1 your shots", but not "1 of 5 shots" or "1 is"; and "0 more".
SLIP = re.compile(
    r"(?<![\w.,/=−-])(?<!of )(?<![Ss]hot )(?<!seed )(?<!Player )(?<!game )1 (your )?"
    r"(?!(is|was|has|this|its|miss|across|plays|wins)\b)[a-z]+s\b|(?<![\d.])0 (more|fewer)"
)
SMALL = Rules(4, [2, 1])
MADE = {
    "Advisor": {"rules": SMALL},
    "BattleshipGame": {"rules": SMALL, "opponent": "beginner", "seed": 1},
    "ClassResults": {"rules": SMALL},
    "PairedSimulation": {"rules": SMALL, "games": 2},
    "SalvoDial": {"salvo": 100, "player": "scan"},
    "ScoreMyFleet": {"games": 2},
}
COSTLY = ("Run", "Compare", "Score", "Scores to beat", "Watch", "Show the curve")


def test_the_slips_are_noticed():
    assert all(map(SLIP.search, ["in 1 turns", "1 your shots", "it takes 0 more"]))


@pytest.mark.slow
@pytest.mark.parametrize("name", widgets.__all__)
def test_words_agree_with_numbers_after_one_tap_and_after_each_button(name):
    instrument, dice = getattr(widgets, name)(**MADE.get(name, {})), random.Random(1)
    said, tried = [text(instrument)], set(COSTLY)
    if name == "ClassResults":
        choose(instrument, "Scores", "Ada 4")
    for _ in range(12):
        for place, board in enumerate(parts(instrument, BoardView)[:1]):
            if "tap" in board.events:
                tap(instrument, dice.choice(board.scene.board.squares), board=place)
        said.append(text(instrument))
        for button in parts(instrument, ipywidgets.Button):
            if not button.disabled and button.description not in tried:
                tried.add(button.description)
                button.click()
                said.append(text(instrument))
                break
    assert [slip[0] for words in said if (slip := SLIP.search(words))] == []


@pytest.mark.parametrize(
    ("land", "words"), [("", "all the water is covered."), ("A1", "no room for another.")]
)
def test_islands_asks_about_room_only_where_there_may_be_some(land, words):
    press(islands := widgets.Islands(2, land), "Lay the easy ones")
    assert message(islands).endswith(words)
