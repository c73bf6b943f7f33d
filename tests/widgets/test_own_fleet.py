"""A hunter or replay with no editor has its fleet edited on its own boards."""

import pytest

from battleship.widgets import FleetEditor, ParityHunter, Replay

from ..support.operate import choose, complains, drag, message, open_link, press, scene, spoken, tap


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
def test_an_editor_s_link_opens_its_fleet(kind):
    editor, shown = FleetEditor("Lone destroyer"), kind()
    open_link(shown, f"for=editor&{editor.link()}")
    assert shown.fleet == editor.fleet and not complains(shown)
