"""The parity hunter, worked through its controls."""

import asyncio

import pytest

from battleship import Board, Fleet, Rules, deal
from battleship.widgets import FleetEditor, ParityHunter

from ..support.operate import (
    choose,
    complains,
    control,
    drag,
    link,
    message,
    open_link,
    press,
    scene,
    spoken,
    text,
    until,
)


def fired(hunter):
    return len(scene(hunter).shots)


def test_steps_go_along_the_colour_and_report_contact():
    hunter = ParityHunter()
    said = []
    for _ in range(3):
        press(hunter, "Step")
        said.append(message(hunter))
    assert said == [
        "Shot 1, A1: miss.",
        "Shot 2, A3: first contact with Carrier.",
        "Shot 3, A5: Carrier again.",
    ]
    assert "3 of 50 shots fired 1 of 5 ships contacted" in text(hunter)
    assert spoken(hunter, "A3") == "A3, shaded, ship, hit"
    press(hunter, "Reset")
    assert "0 of 50 shots fired 0 of 5 ships contacted" in text(hunter)


@pytest.mark.parametrize("colour", ["dark", "light"])
def test_either_colour_touches_every_ship(colour):
    hunter = ParityHunter(deal(seed=3))
    choose(hunter, "Colour", colour)
    press(hunter, "Play")  # with no event loop, it runs to the end
    assert scene(hunter).shots == getattr(Board(), colour)
    assert "5 of 5 ships contacted" in text(hunter)
    assert "Every ship has been touched" in message(hunter)
    assert control(hunter, "Step").disabled


def test_the_hunt_ends_like_any_game_when_the_fleet_has_sunk():
    hunter = ParityHunter(Fleet(Rules(ships=[1]), [["A3"]]))
    press(hunter, "Play")
    assert fired(hunter) == 2 and "Every ship has been touched" in message(hunter)
    assert control(hunter, "Step").disabled


def test_a_one_square_ship_escapes():
    hunter = ParityHunter("With a one-square ship")
    assert "never be touched" in text(hunter)
    press(hunter, "Play")
    assert "Ship4 escaped" in message(hunter)
    assert "3 of 4 ships contacted" in text(hunter)


@pytest.mark.parametrize(
    ("board", "ships", "colour", "working"),
    [
        (
            10,
            "5,4,3,3,2",
            "dark",
            "R = 2 + 2 + 1 + 1 + 1 = 7, so first contact is forced at 50 − 7 + 1 = 44",
        ),
        (10, "2", "light", "forced at 50 − 1 + 1 = 50"),
        (10, "3,3", "dark", "forced at 50 − 2 + 1 = 49"),
        (9, "5,4,3,3,2", "dark", "forced at 41 − 7 + 1 = 35"),
        (9, "5,4,3,3,2", "light", "forced at 40 − 7 + 1 = 34"),
        (10, "1,1", "dark", "no contact at all"),
        (1, "1", "light", "no contact at all"),
    ],
)
@pytest.mark.slow
def test_the_live_line_works_out_when_contact_is_forced(board, ships, colour, working):
    hunter = ParityHunter(deal(Rules(board, ships)))
    choose(hunter, "Colour", colour)
    assert working in text(hunter)


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor, _: drag(editor, "A3", "B3"),
        lambda editor, _: choose(editor, "Board", "7"),
        lambda editor, _: setattr(editor, "fleet", deal()),
        lambda _, hunter: choose(hunter, "Colour", "light"),
        lambda _, hunter: press(hunter, "Random fleet"),
    ],
)
@pytest.mark.slow
def test_editing_the_fleet_or_colour_stops_and_resets_it(edit):
    async def session():
        editor = FleetEditor()
        hunter = ParityHunter(editor)
        press(hunter, "Play")
        await until(hunter, lambda: fired(hunter))
        edit(editor, hunter)
        await hunter._task
        assert fired(hunter) == 0 and control(hunter, "Play")
        assert scene(hunter).ships == list(editor.fleet.placements)

    asyncio.run(session())


@pytest.mark.slow
def test_pause_holds_and_play_goes_on_from_there():
    async def session():
        hunter = ParityHunter(deal(Rules(board=3, ships=[2])))
        press(hunter, "Play")
        await until(hunter, lambda: fired(hunter) == 2)
        press(hunter, "Pause")
        await hunter._task
        assert (fired(hunter), message(hunter)) == (2, "Paused after 2 shots.")
        press(hunter, "Play")
        assert fired(hunter) == 2
        await hunter._task
        assert fired(hunter) == 5
        press(hunter, "Play")  # at the end, it starts again
        assert fired(hunter) == 0

    asyncio.run(session())


@pytest.mark.parametrize("button", ["Step", "Play"])
def test_an_empty_board_is_explained(button):
    editor = FleetEditor()
    hunter = ParityHunter(editor)
    press(editor, "Clear")
    press(hunter, button)
    assert complains(hunter) and "place a ship first" in message(hunter)
    assert link(hunter) is None


def test_a_link_sets_the_editor_and_says_how_the_hunt_stands():
    editor = FleetEditor()
    hunter = ParityHunter(editor)
    open_link(hunter, "board=5&ships=2&fleet=A1-A2&colour=light&shots=1&v=1")
    assert editor.fleet.placements == ((0, 1),)
    assert message(hunter) == "Shot 1, A2: first contact with Destroyer."
