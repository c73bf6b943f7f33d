"""The same gestures arrange ships in the editor and in the game."""

import base64

import pytest

from battleship import Rules, read_fleet
from battleship.widgets import BattleshipGame, FleetEditor
from battleship.widgets.parts.files import FileButton

from ..support.operate import complains, drag, event, message, parts, press, scene, tap

RULES, FLEET = Rules(board=5, ships=[3, 2]), "A1-A3\nE1-E2"


def editor(rules=RULES, fleet=FLEET):
    return FleetEditor(read_fleet(fleet, rules))


def game(rules=RULES, fleet=FLEET):
    instrument = BattleshipGame(rules=rules)
    [button] = [part for part in parts(instrument, FileButton) if part.label == "Open fleet"]
    button._handle_custom_msg({"data": base64.b64encode(fleet.encode()).decode()}, [])
    return instrument


def spans(instrument, board=0):
    shown = scene(instrument, board)
    return " ".join(shown.board.span(ship) for ship in shown.ships)


in_both = pytest.mark.parametrize("make", [editor, game])


@in_both
@pytest.mark.parametrize(
    ("gestures", "after"),
    [
        ("grab A2, hover C3, drop C3", "C2-C4 E1-E2"),
        ("grab A1, drop C5", "C3-C5 E1-E2"),
        ("grab A3, drop C1", "C1-C3 E1-E2"),
        ("tap A2, tap C2", "C2-C4 E1-E2"),
        ("tap A1, tap A2", "A2-A4 E1-E2"),
        ("tap A1, tap C5", "C3-C5 E1-E2"),
        ("tap A2, tap A2", "A2-C2 E1-E2"),
        ("tap A1, hover B1, hover A1, tap A1", "A1-A3 E1-E2"),
        ("rotate E2", "A1-A3 D2-E2"),
        ("tap A1, rotate A1, tap A1", "A1-C1 E1-E2"),
        ("tap A1, tap E1, tap C1", "A1-A3 C1-C2"),
        ("tap A1, grab E1, drop C1", "A1-A3 C1-C2"),
    ],
)
@pytest.mark.slow
def test_a_gesture_does_the_same_in_both(make, gestures, after):
    instrument = make()
    for gesture in gestures.split(", "):
        event(instrument, *gesture.split())
    assert spans(instrument) == after
    assert not complains(instrument) and not scene(instrument).ghost


@in_both
def test_a_bad_place_is_previewed_and_refused(make):
    instrument = make()
    event(instrument, "grab", "A1")
    event(instrument, "hover", "E2")
    assert scene(instrument).ghost and not scene(instrument).ghost_fits
    drag(instrument, "E1", "A1")
    assert complains(instrument) and "Destroyer overlaps Cruiser" in message(instrument)
    assert spans(instrument) == "A1-A3 E1-E2"


@in_both
def test_a_ship_with_no_room_to_turn_stays(make):
    instrument = make(Rules(board=3, ships=[3, 2]), "A1-A3\nC1-C2")
    event(instrument, "rotate", "A1")
    assert message(instrument) == "Cruiser has no room to turn there."
    assert spans(instrument) == "A1-A3 C1-C2"


def test_the_game_neither_gains_nor_loses_a_ship():
    instrument = game()
    tap(instrument, "C3", "A1")
    assert spans(instrument) == "A1-A3 E1-E2"
    press(instrument, "Start")
    assert spans(instrument, board=1) == "A1-A3 E1-E2"
