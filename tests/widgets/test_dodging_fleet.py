"""The fleet that dodges, worked through its controls."""

import asyncio

import pytest

from battleship.widgets import DodgingFleet

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    parts,
    press,
    scene,
    tap,
    text,
    until,
)


def test_a_ship_slips_away_and_undo_brings_it_back():
    fleet = DodgingFleet()
    before = scene(fleet).ships
    tap(fleet, before[0][0])
    assert "miss. The fleet slips away" in message(fleet) and scene(fleet).ships != before
    press(fleet, "Undo")
    assert scene(fleet).ships == before and not scene(fleet).log


def test_a_second_shot_at_a_square_costs_nothing():
    fleet = DodgingFleet()
    tap(fleet, "A1", "B2", "A1")
    assert complains(fleet) and len(scene(fleet).log) == 2


@pytest.mark.slow
def test_the_promise_can_be_watched_and_then_shared():
    fleet, copy = DodgingFleet(), DodgingFleet()
    press(fleet, "Watch")
    shots = len(scene(fleet).log)
    assert shots <= 67 and f"sunk, in {shots} shots" in message(fleet)
    assert f"sure-to-sink {shots}" in text(fleet)
    press(fleet, "Hide the fleet")
    open_link(copy, link(fleet))
    assert scene(copy) == scene(fleet) and not scene(copy).ships
    tap(copy, "A2")
    assert complains(copy) and len(scene(copy).log) == shots


@pytest.mark.slow
def test_the_reader_can_take_over_from_a_player():
    async def take_over():
        fleet = DodgingFleet()
        choose(fleet, "Player", "scan")
        press(fleet, "Watch")
        await until(fleet, lambda: len(scene(fleet).log) == 2)
        tap(fleet, "J10")
        await asyncio.sleep(0.4)
        assert [said.square for said in scene(fleet).log] == [0, 1, 99]

    asyncio.run(take_over())


@pytest.mark.slow
def test_one_undo_leads_from_a_watched_game_back_to_the_reader_s_own():
    async def interrupt():
        fleet = DodgingFleet()
        tap(fleet, "E5", "A1")
        own = scene(fleet)
        press(fleet, "Watch")
        await until(fleet, lambda: len(scene(fleet).log) == 3)
        press(fleet, "Stop")
        press(fleet, "Undo")
        assert scene(fleet) == own

    asyncio.run(interrupt())


@pytest.mark.slow
def test_the_scores_to_beat_leave_the_game_alone():
    fleet = DodgingFleet()
    tap(fleet, "E5")
    own, shown = message(fleet), parts(fleet)
    fold = next(part for part in shown if "bs-fold" in part._dom_classes)
    assert shown.index(control(fleet, "Scores to beat")) < shown.index(fold)
    press(fleet, "Scores to beat")
    assert "scan 100. The score to beat is" in text(fleet) and message(fleet) == own
    assert len(scene(fleet).log) == 1


def test_a_damaged_link_changes_nothing():
    fleet = DodgingFleet()
    tap(fleet, "E5")
    open_link(fleet, "shots=A1,Z99&v=1")
    assert complains(fleet) and len(scene(fleet).log) == 1
