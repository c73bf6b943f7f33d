"""Grids, nested lists and spreadsheets: every form of one fleet, as people really save them."""

import json
from collections import defaultdict
from contextlib import suppress
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship import BattleshipError, Fleet, Rules, deal, read_fleet
from battleship.notation import read_fleets
from battleship.notation.rows import MAX_LINES
from battleship.notation.text import MAX_BYTES
from battleship.verify import plain
from battleship_book.cli import main

from ..support.fleet_forms import FLEET, HABITS, LISTED, bits, cells, forms, headed, joined


@pytest.mark.slow
@pytest.mark.parametrize("form", forms(FLEET))
def test_every_form_under_every_habit(form):
    for habit, change in HABITS.items():
        text = change(forms(FLEET)[form])
        try:
            assert read_fleet(text) == FLEET and read_fleets(text) == [FLEET], habit
        except BattleshipError as error:
            pytest.fail(f"{habit}: {error}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [Rules(board, ships, "never") for board, ships in [
        (10, "5,4,3,3,2"), (26, "26,5,1"), ("1x9", "3,2,1"), ("9x1", "3,2"), ("2x6", "3,1"),
        ("6x2", "3,1"), (3, "2,1"), (4, "3,2"), (2, "2"), (1, "1")]],
    ids=lambda rules: str(rules.board),
)  # fmt: skip
def test_every_form_on_other_boards(rules):
    for game in range(12):
        fleet = deal(rules, game=game)
        for form, text in forms(fleet).items():
            try:
                assert set(read_fleet(text, rules).placements) == set(fleet.placements), text
            except BattleshipError as error:
                pytest.fail(f"{form}: {error}\n{text}")


ONES, LETTERS = bits(FLEET), cells(FLEET)


@pytest.mark.parametrize(
    "source",
    [
        ONES,
        LETTERS,
        cells(FLEET, water=None),
        cells(FLEET, lambda ship: "#", " "),
        tuple(map(tuple, ONES)),
        ["".join(row) for row in LETTERS],
        LISTED.splitlines(),
        [FLEET.rules.board.names(place).split() for place in FLEET.placements],
        *(np.array(ONES, dtype) for dtype in (np.int8, bool, float)),
        *(show(np.array(ONES, dtype)) for dtype in (np.int8, bool, float) for show in (str, repr)),
        json.dumps(ONES, indent=2),
        json.dumps(["".join(row) for row in LETTERS]),
        f"grid = {LETTERS}",
        "\n".join(map(str, ONES)),
        joined(cells(FLEET, lambda ship: ship.length, 0)),
        joined(cells(FLEET, lambda ship: "X", "o"), ""),
        joined(cells(FLEET, lambda ship: "■", "□"), " "),
        joined(cells(FLEET, lambda ship: "1.0", "0.0")),
        joined(cells(FLEET, lambda ship: "1E+00", "0.00e+00")),
        forms(FLEET)["list as CSV"].replace("\n", ",checked\n"),
        joined([["", *range(10)], *([i, *row] for i, row in enumerate(ONES))]),
        joined([["", *"ABCDEFGHIJ"], *([i, *row] for i, row in enumerate(ONES, 1))]),
        joined([headed(ONES, "Row")[0], *headed(ONES)[:0:-1]]),
        joined([[f'"{cell}"' for cell in row] for row in headed(cells(FLEET, water=""))]),
        joined([["", "", *row] for row in headed(cells(FLEET, water=""))]),
        joined(cells(FLEET, water="")[:9]),  # a spreadsheet drops the empty last row
        joined([["", *row, ""] for row in headed(LETTERS)], " | ").replace(
            "\n", "\n|---|---|\n", 1
        ),
        "1. Carrier (5) B9-B5\n- Battleship: E7–E10\nC1 E1 Cruiser\nSubmarine,3,G3,G5\nH9 to I9",
    ],
    ids=lambda source: type(source).__name__,
)
def test_other_ways_to_give_it(source):
    assert read_fleet(source) == FLEET


@pytest.mark.parametrize("more", [[], ["--json"]])
def test_the_command_reads_a_grid_and_its_own_output(tmp_path, capsys, more):
    path = tmp_path / "fleet.csv"
    path.write_text(forms(FLEET)["blanks as CSV, headed"], encoding="utf-16")
    assert main(["fleet", str(path), *more]) == 0
    assert read_fleet(capsys.readouterr().out) == FLEET


def test_initials_name_ships_of_equal_length():
    rules = Rules("2x4", [3, 3])
    assert str(read_fleet("SSS.\n.RRR", rules)) == "Cruiser B2-B4\nSubmarine A1-A3"
    assert str(read_fleet("111.\n.111", rules)) == "Cruiser A1-A3\nSubmarine B2-B4"


def test_carrier_and_cruiser_may_touch_unless_they_lie_end_to_end():
    rules = Rules("2x8", [5, 3])
    assert str(read_fleet("CCCCC...\nCCC.....", rules)) == "Carrier A1-A5\nCruiser B1-B3"
    assert str(read_fleet("cccCCCCC\n........", rules)) == "Carrier A4-A8\nCruiser A1-A3"
    with pytest.raises(BattleshipError, match="one way: A1-A5 with A6-A8, or A1-A3 with A4-A8"):
        read_fleet("CCCCCCCC\n........", rules)


@pytest.mark.parametrize("touching", ["allowed", "corners"])
def test_a_grid_is_refused_exactly_when_two_fleets_share_it(touching):
    rules, sharing = Rules("3x4", [3, 2, 2], touching), defaultdict(set)
    for fleet in plain.fleets((3, 4), rules.lengths, touching):
        sharing[frozenset().union(*fleet)].add(frozenset(fleet))
    assert {len(fleets) > 1 for fleets in sharing.values()} == {False, touching == "allowed"}
    for covered, fleets in islice(sharing.items(), 400):
        grid = [[int((r, c) in covered) for c in range(4)] for r in range(3)]
        if len(fleets) > 1:
            with pytest.raises(BattleshipError, match="more than one way"):
                read_fleet(grid, rules)
        else:
            places = read_fleet(grid, rules).placements
            assert {frozenset(frozenset(divmod(s, 4) for s in p) for p in places)} == fleets


CLOSE, BLANKS = forms(FLEET)["letters, close"], forms(FLEET)["blanks as CSV"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (CLOSE.replace("SSS.", "SSSS"), "marks 18 squares, .* cover 17; look at G3 G4 G5 G6"),
        (CLOSE.replace("D", "."), "marks 15 squares, .* no ship of length 2 is drawn"),
        (CLOSE.replace("SSS.", "SS.S"), "does not split .* look at .*G6"),
        (CLOSE.replace("SSS.", "SSS"), "line 7: the grid has 9 columns, but the board is 10x10"),
        (CLOSE + "\n..........", "the grid has 11 rows"),
        (CLOSE + "\nC is the Carrier", "line 11: cannot read 'C is the Carrier'"),
        (CLOSE + "\n" + LISTED.replace("G3-G5", "G4-G6"), "the grid and the list differ at G3"),
        (ONES[:9], "the grid has 9 rows"),
        (joined(headed([row[:8] for row in ONES])), "line 1: the grid has 8 columns"),
        (joined(headed(ONES)[:3] + headed(ONES)[4:]), "the grid has no row C"),
        (",,,\n" + BLANKS, "cannot tell the grid's blank rows from rows of water"),
        ("Mine\n" + BLANKS[10:], "cannot tell the grid's blank rows"),
        (joined([*headed(ONES), ["Total", 3, 0]]), "line 12: 'Total' is no row of the 10x10 board"),
        (LISTED.replace("Carrier", "Big old boat"), "line 1: there is no ship called 'Big'"),
        (str(ONES)[:-20], "brackets .* do not match"),
        ([0, 1, 0], "0 is no list"),
        (np.zeros(()), "is no list"),
        (7, "7 is no list"),
        (np.zeros((1000, 1000)), "too long"),
        (LISTED.replace("Carrier", "Carier"), "line 1: there is no ship called 'Carier'"),
        ("2,5 2,9\n5,7 5,10\n3,1 5,1\n7,3 7,5\n8,9 9,10", "line 5: H9-I10 is diagonal"),
        ("A 1 A 5\nB 1 B 4\nC 1 C 3\nD 1 D 3\nE 1 E 3", "line 5: Destroyer has the wrong length"),
    ],
    ids=lambda value: "",
)
def test_an_error_names_the_cause(source, cause):
    with pytest.raises(BattleshipError, match=cause):
        read_fleet(source)


def test_a_grid_obeys_the_touching_rule():
    with pytest.raises(BattleshipError, match="Destroyer at B4 is touching Cruiser"):
        read_fleet("11100\n00011", Rules("2x5", [3, 2], "never"))


def test_a_solid_block_of_twenty_ships_is_refused():
    block = [[int(r < 9 and c < 10) for c in range(26)] for r in range(26)]
    with pytest.raises(BattleshipError, match="more than one way|too closely"):
        read_fleet(block, Rules(26, [*range(2, 8)] * 3 + [4, 5]))


MANY = [deal(game=game) for game in range(3)]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(
    "between", ["\n\n", "\n,,\n", "\n# next\n", "\n\nFleet 2\n", "\n\nNext\n\n"]
)
def test_many_fleets(habit, between):
    assert read_fleets(HABITS[habit](between.join(map(str, MANY)))) == MANY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing", "no fleets are given"),
        (f"{LISTED}\n\n{LISTED[14:]}\n\n{LISTED}", r"fleet 2 \(from line 7\): .* lacks Carrier"),
        (f"{LISTED}\n\nsome\nother\nwords\n\n{LISTED}", "fleet 2 .* no ship called"),
        (f"{LISTED}\n\nThe end", "fleet 2 .* no ship called 'The'"),
    ],
    ids=lambda value: "",
)
def test_a_bad_fleet_among_many_is_named(text, cause):
    with pytest.raises(BattleshipError, match=cause):
        read_fleets(text)


@pytest.mark.parametrize("reader", [read_fleet, read_fleets])
@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("A1\n", MAX_BYTES // 3 + 1, "limit of 10 MB"),
        ("A1\n", MAX_LINES + 2, "limit of 1,000,000 lines"),
        pytest.param("0 " * 2000 + "\n", 60, "200,000 characters", id="too wide"),
        ("[", 5001, "line 1: longer than 5,000"),
    ],
)
def test_input_past_the_limits(reader, piece, times, cause):
    with pytest.raises(BattleshipError, match=cause):
        reader(piece * times)


SMALL = Rules("3x4", [3, 2])
SAMPLES = list(forms(read_fleet("A1-A3\nB4-C4", SMALL)).values())
EDITS = st.sampled_from([*"01CD.,;|\t \n\"'[]()#-", "", "A1", "Cruiser", "---"]) | st.text(
    max_size=2
)


@settings(max_examples=600)
@given(
    st.sampled_from(SAMPLES) | st.text(),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 3), EDITS), max_size=5),
)
def read_damaged_text(fleets, text, edits):
    for at, cut, new in edits:
        text = text[:at] + new + text[at + cut :]
    with suppress(BattleshipError):
        fleets.append(read_fleet(text, SMALL))
    with suppress(BattleshipError):
        fleets += read_fleets(text, SMALL)


@pytest.mark.slow
def test_damaged_text_gives_legal_fleets_or_a_clear_error():
    fleets = []
    read_damaged_text(fleets)
    assert len(fleets) >= 10
    assert all(Fleet(SMALL, fleet.placements) == fleet for fleet in fleets)
