"""The fleet editor, worked through its controls."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import HTML

from battleship import BattleshipError, Rules, deal
from battleship.widgets import FleetEditor
from battleship.widgets.parts import own_fleet

from ..support.operate import (
    choose,
    complains,
    control,
    drag,
    event,
    link,
    message,
    open_link,
    parts,
    press,
    scene,
    spoken,
    tap,
)


def spans(editor):
    shown = scene(editor)
    return [shown.board.span(ship) for ship in shown.ships]


STANDARD = own_fleet.PRESETS["Standard fleet"].split()


def test_a_cleared_board_offers_the_standard_ships_in_turn():
    editor = FleetEditor()
    press(editor, "Clear")
    with pytest.raises(BattleshipError, match="the board is empty"):
        print(editor.fleet)
    tap(editor, "A1", "B1", "C1", "D1", "E1")
    assert spans(editor) == ["A1-A5", "B1-B4", "C1-C3", "D1-D3", "E1-E2"]
    assert editor.fleet.rules == Rules()


@pytest.mark.parametrize(("length", "span"), [(1, "A1"), (3, "A1-C1"), (10, "A1-J1")])
def test_any_length_may_be_added(length, span):
    editor = FleetEditor()
    choose(editor, "Length", length)
    press(editor, "Rotate")
    tap(editor, "A1")
    assert sorted(spans(editor)) == sorted([*STANDARD, span])
    assert spoken(editor, "A1") == "A1, ship"


def test_a_ship_is_picked_up_turned_and_dropped_as_one_change():
    editor = FleetEditor()
    tap(editor, "A5")
    assert "You hold Carrier" in message(editor)
    assert spans(editor) == STANDARD[1:]
    event(editor, "rotate", "A5")
    tap(editor, "B1")
    assert message(editor) == "Carrier is on B1-F1."
    press(editor, "Undo")
    assert spans(editor) == STANDARD
    assert control(editor, "Undo").disabled


def test_a_ship_may_be_left_off_and_brought_back():
    editor = FleetEditor()
    tap(editor, "A5")
    choose(editor, "Length", 1)
    tap(editor, "J1")
    assert editor.fleet.rules.lengths == (4, 3, 3, 2, 1)
    press(editor, "Undo")
    press(editor, "Undo")
    tap(editor, "A5")
    press(editor, "Undo")
    assert spans(editor) == STANDARD
    assert control(editor, "Undo").disabled


@pytest.mark.parametrize(
    "act",
    [
        lambda editor: press(editor, "Randomise"),
        lambda editor: choose(editor, "Board", "12"),
        lambda editor: choose(editor, "Touching", "never"),
        lambda editor: open_link(editor, link(editor)),
    ],
)
def test_a_ship_in_hand_is_not_lost(act):
    editor = FleetEditor()
    tap(editor, "A5")
    act(editor)
    assert editor.fleet.rules.ships == Rules().ships


def test_a_drag_keeps_hold_of_the_same_part_of_the_ship():
    editor = FleetEditor()
    drag(editor, "A5", "B8")
    assert spans(editor)[0] == "B6-B10"


def test_a_refused_drag_puts_the_ship_back_and_says_why():
    editor = FleetEditor()
    drag(editor, "A3", "D3")
    event(editor, "leave", "D3")
    assert spans(editor) == STANDARD
    assert complains(editor)
    assert all(word in message(editor) for word in ("Carrier", "Destroyer", "D5"))


@pytest.mark.parametrize(
    ("touching", "square", "words"),
    [
        ("allowed", "B10", ["B10", "off the board"]),
        ("allowed", "A2", ["Carrier", "A3", "overlap"]),
        ("corners", "B3", ["Carrier", "touch"]),
        ("never", "B1", ["Carrier", "touch"]),
    ],
)
def test_preview_and_drop_both_say_why_a_place_is_illegal(touching, square, words):
    editor = FleetEditor()
    choose(editor, "Touching", touching)
    for name in ("hover", "tap"):
        event(editor, name, square)
        assert complains(editor)
        assert all(word in message(editor) for word in words), message(editor)
        assert scene(editor).ghost and not scene(editor).ghost_fits
        assert spans(editor) == STANDARD


def test_a_preview_changes_nothing_and_leaves_no_trace():
    editor = FleetEditor()
    opening = message(editor)
    event(editor, "hover", "B1")
    assert (scene(editor).ghost, scene(editor).ghost_fits) == ((10, 11), True)
    event(editor, "hover", "B10")
    event(editor, "leave", "B10")
    assert (scene(editor).ghost, message(editor), complains(editor)) == ((), opening, False)
    assert spans(editor) == STANDARD


def test_the_twenty_first_ship_is_refused():
    editor = FleetEditor(deal(Rules(ships=[1] * 20)))
    choose(editor, "Length", 1)
    tap(editor, next(s for s in range(100) if (s,) not in editor.fleet.placements))
    assert "one ship too many" in message(editor)
    assert len(spans(editor)) == 20


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("Lone destroyer", (2,)),
        ("Two cruisers", (3, 3)),
        ("Dodges 43 shots", (5, 4, 3, 3, 2)),
        ("With a one-square ship", (4, 3, 2, 1)),
    ],
)
def test_presets(name, lengths, monkeypatch):
    monkeypatch.setattr(own_fleet, "fresh_seed", lambda: 1)  # some seeds deal the preset again
    editor = FleetEditor()
    choose(editor, "Fleet", name)
    assert editor.fleet.rules.lengths == lengths
    assert editor.fleet == FleetEditor(name).fleet
    press(editor, "Randomise")
    assert control(editor, "Fleet").value == "Your own"
    assert editor.fleet.rules.lengths == lengths


def test_the_dodging_preset_leaves_43_dark_squares_free():
    shown = scene(FleetEditor("Dodges 43 shots"))
    assert len(set(shown.board.dark).difference(*shown.ships)) == 43


def test_randomise_deals_the_seed_that_it_names():
    editor = FleetEditor()
    for _ in range(2):
        press(editor, "Randomise")
        seed = int(message(editor).partition("with seed ")[2].rstrip("."))
        assert editor.fleet == deal(Rules(), seed)


def test_ships_stay_put_under_new_rules_if_they_can():
    editor = FleetEditor()
    choose(editor, "Board", "12x9")
    assert (spans(editor), message(editor)) == (STANDARD, "The board is now 12x9.")
    choose(editor, "Board", "6")
    assert "dealt again" in message(editor)
    assert editor.fleet.rules == Rules(board=6)


@pytest.mark.parametrize(("size", "cause"), [("big", "8x12"), ("27", "26"), ("4", "cannot fit")])
def test_a_bad_board_stays_in_its_box(size, cause):
    editor = FleetEditor()
    choose(editor, "Board", size)
    assert complains(editor) and cause in message(editor)
    assert (control(editor, "Board").value, spans(editor)) == (size, STANDARD)


def test_a_cell_sets_the_fleet_and_names_stay_text():
    editor, fleet = FleetEditor(), deal(Rules(board=7, ships="<b>Ketch:4,Sloop:2"))
    editor.fleet = fleet
    assert editor.fleet == fleet
    listing = parts(editor, HTML)[0].value
    assert "<b>" not in listing and "&lt;b&gt;Ketch" in listing


@pytest.mark.parametrize("junk", ["Armada", ["A1-A2"], None])
def test_what_is_not_a_fleet_is_refused(junk):
    with pytest.raises(BattleshipError, match="Standard fleet"):
        FleetEditor(junk)
    with pytest.raises(BattleshipError, match="takes a Fleet"):
        FleetEditor().fleet = junk


def test_a_link_holds_an_empty_board_too():
    editor, other = FleetEditor(), FleetEditor()
    press(editor, "Clear")
    choose(editor, "Board", "3x4")
    choose(editor, "Touching", "never")
    open_link(other, link(editor))
    assert (repr(other), control(other, "Touching").value) == (repr(editor), "never")


SQUARES = st.integers(0, 99)
ACTS = st.one_of(
    st.tuples(st.just(event), st.sampled_from(["tap", "tap", "hover", "leave", "rotate"]), SQUARES),
    st.tuples(
        st.just(event), st.sampled_from(["grab", "drop"]), st.sampled_from([2, 4, 34, 41, 70])
    ),
    st.tuples(st.just(event), st.just("tap"), st.sampled_from([2, 34, 41])),
    st.tuples(st.just(press), st.sampled_from(["Rotate", "Randomise", "Clear"])),
    st.tuples(st.just(choose), st.just("Length"), st.integers(1, 6)),
    st.tuples(st.just(choose), st.just("Board"), st.sampled_from(["10", "11x12"])),
)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(ACTS, min_size=5, max_size=25))
def test_whatever_is_done_the_link_opens_and_undo_leads_back(acts):
    editor, other = FleetEditor(), FleetEditor()
    for verb, *arguments in acts:
        verb(editor, *arguments)
    open_link(other, link(editor))
    assert not complains(other) and link(other) == link(editor)
    for _ in acts:
        if not control(editor, "Undo").disabled:
            press(editor, "Undo")
    assert editor.fleet == FleetEditor().fleet
