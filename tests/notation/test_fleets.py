"""Fleets written a ship to a line, and the files that hold them."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from battleship import BattleshipError, Fleet, Rules, deal, read_fleet
from battleship.notation import read_file
from battleship.notation.text import MAX_BYTES

PAIR = Rules(ships=[3, 2], touching="never")
TEXT = "Cruiser B5-B7\nDestroyer D9-E9\n"
FLEET = Fleet(PAIR, [["B5", "B6", "B7"], ["D9", "E9"]])


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "B5-B7\nD9-E9",
        "E9-D9\nB7-B5",
        "B5 B7\nD9 E9",
        "b5 b6 b7\nd9 e9",
        "cruiser B5 across\nDESTROYER D9 down",
        "Cruiser B5 H\nDestroyer D9 V",
        "Cruiser: B-5 to B-7\nDestroyer 4,9 5,9",
        "# mine\r\n\r\nCruiser\tB5–B7  # a dash from a word processor\r\nD9-E9\r\n",
    ],
)
def test_ways_to_write_one_fleet(text):
    assert read_fleet(text, PAIR) == FLEET


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules("26x26", [26, *[1] * 19]), Rules("5x12", "Sea:2,Sea Wolf:3,Þór:1", "corners")],
)
def test_a_written_fleet_reads_back(rules):
    for game in range(20):
        fleet = deal(rules, game=game)
        assert read_fleet(str(fleet), rules) == fleet


def test_an_unnamed_ship_leaves_a_later_name_free():
    fleet = read_fleet("A1-A3\nCruiser C1-C3", Rules(ships=[3, 3]))
    assert str(fleet) == "Cruiser C1-C3\nSubmarine A1-A3"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Destroyer A6-B6", "line 2: Destroyer overlaps Cruiser at B6"),
        ("A6-B6", "line 2: Destroyer overlaps Cruiser at B6"),
        ("Destroyer J10-J11", "line 2: Destroyer: J11 is off the 10x10 board"),
        ("Destroyer J10 down", "line 2: Destroyer: .* J10 run off the 10x10 board"),
        ("Destroyer G1-H2", "line 2: Destroyer: G1-H2 is diagonal"),
        ("Destroyer C8-C9", "line 2: Destroyer at C8 is touching Cruiser"),
        ("Destroyer G1-G3", "line 2: Destroyer has the wrong length: G1-G3 is 3 squares"),
        ("G1-G4", "line 2: Destroyer has the wrong length: G1-G4 is 4 squares"),
        ("D9-E9\nJ1-J2", "line 3: the ship at J1-J2 is one ship too many"),
        ("Cruiser G1-G3\nD9-E9", "line 2: Cruiser at G1-G3 is one ship too many: .* on line 1"),
        ("Dinghy G1-G2", "line 2: there is no ship called 'Dinghy'"),
        ("Destroyer", "line 2: Destroyer: its squares are missing"),
        ("Destroyer G1 sideways", "line 2: Destroyer: cannot read 'sideways'"),
        ("Destroyer G1 G2 G5", "line 2: Destroyer: G1 G2 G5 is not one straight run"),
        ("G1 down", "line 2: G1 down needs a ship's name"),
        ("", "the fleet lacks Destroyer"),
    ],
)
def test_an_error_names_the_line_ship_and_square(line, message):
    with pytest.raises(BattleshipError, match=message):
        read_fleet(f"Cruiser B5-B7\n{line}", PAIR)


WORDS = ["Cruiser ", "Destroyer ", "B5", "B7", "B5-B7\n", "D9-E9\n", "K0", "down", *" -,#\n٣²\0"]


@settings(max_examples=300)
@example(text="B5-B7\nD9-E9\n")
@given(text=st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=10).map("".join))
def read_any_text(fleets, text):
    with suppress(BattleshipError):
        fleets.append(read_fleet(text, PAIR))


@pytest.mark.slow
def test_any_text_gives_a_legal_fleet_or_a_clear_error():
    fleets = []
    read_any_text(fleets)
    assert fleets and all(Fleet(PAIR, fleet.placements) == fleet for fleet in fleets)


def read(path):
    return read_file(path, lambda text: read_fleet(text, PAIR))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_in_any_common_encoding(tmp_path, encoding):
    path = tmp_path / "fleet.txt"
    path.write_bytes(f"{TEXT}# café".encode(encoding))
    assert read(path) == FLEET


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "no ships are given", id="empty"),
        pytest.param(b"\x89PNG\0\0\x81", "not a text file", id="picture"),
        pytest.param(b"PK\x03\x04", "save it as CSV", id="workbook"),
        pytest.param(b"A" * 6000, "line 1: longer than", id="long line"),
        pytest.param(b"\n" * (MAX_BYTES + 1), "limit of 10 MB", id="too big"),
    ],
)
def test_a_bad_file_is_named(tmp_path, data, message):
    path = tmp_path / "fleet.txt"
    path.write_bytes(data)
    with pytest.raises(BattleshipError, match=f"fleet.txt: .*{message}"):
        read(path)
