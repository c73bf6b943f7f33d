"""A game under way, drawn as a grid."""

import json
from itertools import product

import pytest

from battleship import BattleshipError, Rules, deal, play
from battleship.inference import analyse
from battleship.notation.logs import read_shots
from battleship.notation.text import accounting
from battleship.strategies import hunt_target
from battleship.verify import plain
from battleship_book.cli import main
from battleship_book.cli.terminal import grid

STRIP = Rules("1x9", [3, 2, 2])


def test_a_grid_with_no_sinkings_is_its_shots_in_any_order():
    rows = [["~"] * 10 for _ in range(10)]
    rows[1][1], rows[4][4], rows[4][5] = "MXM"
    text = "  1 2 3 4 5 6 7 8 9 10\n" + "\n".join(
        " ".join([letter, *row]) for letter, row in zip("ABCDEFGHIJ", rows, strict=True)
    )
    assert analyse(text, Rules(announce="hit")).fleets == 3_136_215_082


@pytest.mark.parametrize(
    ("touching", "announce"),
    [*product(["allowed", "never"], ["sunk-name", "reveal"]), ("corners", "sunk")],
)
def test_the_count_is_that_of_the_fleets_with_just_those_wrecks(touching, announce):
    rules = Rules("4x5", [3, 2, 1], touching, announce)
    fleets, cell = list(plain.fleets((4, 5), rules.lengths, touching)), rules.board.position
    for game, shots in product(range(3), (5, 9)):
        hidden = deal(rules, game=game)
        fired = {answer.square for answer in play(hunt_target, hidden).log[:shots]}
        wrecks = [place for place in hidden.placements if fired.issuperset(place)]
        marks = {square: "X" if square in hidden.squares else "o" for square in fired}
        marks |= {square: "#" for place in wrecks for square in place}
        sunk = "Sunk: " + ", ".join(str(len(place)) for place in wrecks)
        tried, hits = set(map(cell, fired)), {cell(s) for s in fired if marks[s] != "o"}
        fitting = [
            set().union(*fleet)
            for fleet in fleets
            if set().union(*fleet) & tried == hits
            and {ship for ship in fleet if ship <= tried}
            == {frozenset(map(cell, place)) for place in wrecks}
        ]
        analysis = analyse(f"{grid(rules.board, marks)}\n{sunk}", rules)
        assert analysis.fleets == len(fitting)
        assert analysis.counts == [sum(cell(s) in f for f in fitting) for s in rules.board.squares]


def test_the_command_reads_back_what_it_prints(tmp_path, capsys):
    rules, file = ["--board", "5", "--ships", "3,2", "--land", "E5"], tmp_path / "game.txt"
    file.write_text("A1 hit\nA2 sunk Destroyer\nC3 hit\nC4 miss\nB3 miss\nD3 miss")
    main(["analyse", str(file), *rules])
    printed = capsys.readouterr().out
    file.write_text(printed.replace("  X", " >X"))
    main(["analyse", str(file), *rules])
    again = capsys.readouterr()
    assert again.out.endswith(printed) and "only these have sunk: Destroyer A1-A2" in again.out
    assert "Passed over line 1" in again.err
    main(["analyse", str(file), *rules, "--json"])
    assert "Destroyer A1-A2" in json.loads(capsys.readouterr().out)["assumed"]


def test_a_list_of_the_ships_sunk_settles_the_wrecks():
    assert "Cruiser A2-A4" in read_shots(". X X X o . . . .\nSunk: cruiser", STRIP).assumed
    passed = []
    with accounting(passed.extend):
        drawn = read_shots("My game\n####.....\nSunk: 2 and 2", STRIP)
    assert "A1-A2, Ship3 A3-A4" in drawn.assumed and passed == ["line 1, 'My game'"]


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        ("# # # # # . . . . . .", Rules("1x11", [5, 3, 2]), "more than one way"),
        (". X X X . . . . .\nSunk: Destroyer", STRIP, "more than one way"),
        ("# . . . . . . . .", STRIP, "not whole ships"),
        ("# # . . . . . . .\nSunk: Cruiser", STRIP, "not the ships listed"),
        ("# # . . . . . . .\nSunk: Canoe", STRIP, "Canoe"),
        ("# # . . . . . . .", STRIP.replace(announce="hit"), "not announced"),
        ("# # # . . . . . .", STRIP.replace(announce="sunk"), "need not be one ship"),
        ("X . . . . . . . .", STRIP.replace(announce="name"), "must name its ship"),
        ("S S . . . . . . .", STRIP, "A1: cannot read 'S'"),
        ("A 1 2 . . . . . . .", STRIP, "A1: cannot read '1'"),
        ("^ . . . . . . . .", STRIP, "land at A1"),
        ("X . . . . . . .", STRIP, "8 columns"),
    ],
)
def test_what_is_unclear_is_refused(text, rules, words):
    with pytest.raises(BattleshipError, match=words):
        read_shots(text, rules)


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_line_ends_make_no_difference(end):
    text, rules = "# # . .\n. . o .\nSunk: Destroyer", Rules("2x4", [3, 2])
    assert read_shots(text.replace("\n", end), rules) == read_shots(text, rules)
