"""A hunter or replay with no editor has its fleet edited on its own boards."""

import pytest

from battleship import Rules
from battleship.widgets import FleetEditor, ParityHunter, Replay

from ..support.operate import (
    choose,
    complains,
    control,
    drag,
    message,
    open_link,
    press,
    scene,
    spoken,
    tap,
)
from ..support.storage import Storage


@pytest.mark.parametrize(("kind", "board"), [(ParityHunter, 0), (Replay, 1)])
def test_a_move_starts_the_hunt_again_and_can_be_undone(kind, board):
    shown = kind()
    before = shown.fleet
    press(shown, "Step")
    drag(shown, "A5", "B8", board)
    assert message(shown) == "Carrier is on B6-B10." and "ship" in spoken(shown, "B10")
    assert not scene(shown).results()
    drag(shown, "B6", "D3", board)
    assert complains(shown) and "Carrier B6-B10" in str(shown.fleet)
    press(shown, "Undo")
    assert shown.fleet == before
    tap(shown, "A3", "A3", board=board)
    assert "Carrier A3-E3" in str(shown.fleet)


def test_the_fleet_its_board_and_its_ships_can_be_set():
    hunter = ParityHunter()
    choose(hunter, "Fleet", "Lone destroyer")
    assert str(hunter.fleet) == "Destroyer J9-J10"
    choose(hunter, "Board", "9")
    choose(hunter, "Ships", "4,1")
    assert (str(scene(hunter).board), sorted(map(len, scene(hunter).ships))) == ("9x9", [1, 4])
    choose(hunter, "Ships", "12")
    assert complains(hunter) and len(scene(hunter).ships) == 2


@pytest.mark.parametrize("kind", [ParityHunter, Replay])
@pytest.mark.parametrize(
    "query",  # as the first edition's editor wrote them
    [
        "board=10x10&touching=allowed&fleet=&v=1",
        "board=3x4&touching=never&fleet=&v=1",  # too small for the standard ships
        "ships=5,2&fleet=A3-A7,D5-D6&v=1",
        "board=7x9&ships=Ketch:4,Sloop:1&touching=never&fleet=A1-A4,G9&v=1",
    ],
)
def test_an_editor_s_link_opens_whole_and_is_kept(kind, query):
    editor, storage = FleetEditor(), Storage()
    open_link(editor, query)
    for shown in storage.show(kind(), f"for=editor&{query}"), storage.show(kind()):
        assert not complains(shown) and scene(shown).board == editor.draft.board
        assert list(scene(shown).ships) == editor.draft.placements
        for label in "Ships", "Touching":
            assert control(shown, label).value == control(editor, label).value
    press(shown, "Undo")
    assert shown.fleet == kind().fleet


@pytest.mark.parametrize("kind", [ParityHunter, Replay])
def test_an_empty_board_takes_a_ship_by_a_tap_or_its_ships_by_a_list(kind):
    shown = kind()
    open_link(shown, "for=editor&board=3x4&touching=never&fleet=&v=1")
    press(shown, "Play")
    assert message(shown) == "The board is empty: place a ship first."
    tap(shown, "B2", "A1")
    assert str(shown.fleet) == "Destroyer B2-B3"
    press(shown, "Undo")
    choose(shown, "Ships", "3,2")
    assert shown.fleet.rules == Rules("3x4", [3, 2], "never")


@pytest.mark.parametrize("kind", [ParityHunter, Replay])
def test_a_fleet_can_be_pasted_and_kept_from_touching(kind):
    shown = kind()
    press(shown, "Paste, upload or download")
    choose(shown, "Paste a list", "A1-A3\nB1-B2")
    press(shown, "Read it")
    assert str(shown.fleet) == "Cruiser A1-A3\nDestroyer B1-B2"
    choose(shown, "Touching", "never")
    assert shown.fleet.rules.touching == "never" and "dealt again" in message(shown)
