"""The islands: painting, trying a pattern, and stepping through the matching."""

import random

import pytest

from battleship import BattleshipError, Board
from battleship.guarantees import hiding_places
from battleship.widgets import Islands

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    press,
    scene,
    spoken,
    tap,
    text,
)


@pytest.mark.parametrize("colour", ["All dark", "All light"])
@pytest.mark.slow
def test_neither_colour_is_least(colour):
    choose(islands := Islands(), "Pattern", colour)
    assert message(islands) == "Nothing can hide from 15 shots. It can be done with 1 fewer."
    assert "15 shots of yours 15 all dark 15 all light 14 fewest possible" in text(islands)


def test_a_gap_in_a_pattern_shows_where_a_destroyer_hides():
    choose(islands := Islands(), "Pattern", "All dark")
    tap(islands, "A1")
    assert "2 places, as on A1-A2" in message(islands)
    assert [spoken(islands, s) for s in ("A1", "B1")] == ["A1, shaded, ship, 2", "B1, 1"]
    tap(islands, "B5")
    assert complains(islands) and len(scene(islands).shots) == 14


def test_a_path_is_shown_and_then_flipped_and_the_last_search_gives_the_pattern():
    press(islands := Islands(), "Lay the easy ones")
    before = set(scene(islands).tiles)
    assert len(before) == 13 and control(islands, "Lay the easy ones").disabled
    press(islands, "Find a path")
    assert "B4 B3 A3 A2 B2 C2" in message(islands) and set(scene(islands).tiles) == before
    assert spoken(islands, "C2") == "C2, marked, 6"
    press(islands, "Flip the path")
    after = set(scene(islands).tiles)
    assert (len(before - after), len(after - before)) == (2, 3)
    assert "2 dominoes lifted and 3 laid" in message(islands)
    press(islands, "Find a path")
    assert "grow no more" in message(islands) and spoken(islands, "F6").endswith("marked, 1")
    press(islands, "Show the pattern")
    pattern = scene(islands).shots
    assert len(pattern) == 14 and control(islands, "Show the pattern").disabled
    press(islands, "Lift the dominoes")
    tap(islands, *pattern)
    assert "No pattern has fewer" in message(islands)


@pytest.mark.parametrize("seed", range(8))
def test_the_finish_is_a_certificate_on_any_land(seed):
    board = Board(5, 6, random.Random(seed).sample(range(30), 2 * seed))
    press(islands := Islands(board, land=""), "Finish")
    shots, tiles = scene(islands).shots, scene(islands).tiles
    assert not hiding_places(board, 2, shots) and set(tiles) <= set(board.placements(2))
    assert len(set().union(*tiles)) == 2 * len(tiles) == 2 * len(shots)
    assert f"{len(shots)} fewest possible" in text(islands)


def test_new_land_takes_a_shot_s_place_and_lifts_the_dominoes():
    tap(islands := Islands(), "A1")
    press(islands, "Finish")
    choose(islands, "A tap paints", "land")
    tap(islands, "A1", "B5")
    assert (spoken(islands, "A1"), spoken(islands, "B5")) == ("A1, land", "B5")
    assert not scene(islands).shots and not scene(islands).tiles
    choose(islands, "Board", "3x4")
    assert scene(islands).board == Board(3, 4, "A1 C4")


def test_land_may_leave_no_room_or_come_with_the_board():
    islands = Islands(Board(2, 2, "A1 B2"))
    assert "no destroyer fits" in message(islands) and control(islands, "Finish").disabled
    with pytest.raises(BattleshipError, match="Z9 is off"):
        Islands(land="Z9")


def test_a_link_holds_the_step_and_a_spoilt_one_changes_nothing():
    tap(used := Islands("4x5", "B2"), "A1")
    press(used, "Lay the easy ones")
    press(used, "Find a path")
    open_link(fresh := Islands(), link(used))
    assert (scene(fresh), message(fresh)) == (scene(used), message(used))
    for spoilt in ("step=39", "land=Z9", "paint=sky", "land=A1&shots=A1"):
        open_link(fresh, f"{spoilt}&v=1")
        assert complains(fresh) and link(fresh) == link(used)
