"""The command line's front door, and `battleship fleet`."""

import json
import subprocess
import sys

import pytest

from battleship_book.cli import main
from battleship_book.cli.terminal import columns

FLEET = "Carrier B5-B9\nBattleship E7-E10\nCruiser I4-I6\nSubmarine C6-C8\nDestroyer D8-D9\n"


@pytest.fixture(autouse=True)
def fleet_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fleet.txt").write_text(FLEET)


def test_a_fleet_is_drawn_and_listed(capsys):
    assert main(["fleet", "fleet.txt"]) == 0
    out, err = capsys.readouterr()
    assert "B  .  .  .  .  C  C  C  C  C  .\n" in out
    assert out.endswith(FLEET) and not err


def test_a_fleet_as_json(capsys):
    assert main(["fleet", "fleet.txt", "--json"]) == 0
    ships = json.loads(capsys.readouterr().out)["ships"]
    assert [len(ship["squares"]) for ship in ships] == [5, 4, 3, 3, 2]
    assert ships[-1] == {"name": "Destroyer", "squares": ["D8", "D9"]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "COMMAND"),
        ("sail", "sail"),
        ("fleet", "FILE"),
        ("fleet fleet.txt --colour red", "--colour"),
        ("fleet absent.txt", "cannot read absent.txt"),
        ("fleet .", "cannot read ."),
        ("fleet fleet.txt --board 27", "1 to 26 rows"),
        ("fleet fleet.txt --board 9", "fleet.txt: line 2: Battleship: E10 is off the 9x9 board"),
        ("fleet fleet.txt --ships 5,x", "a ship's length"),
        ("fleet fleet.txt --touching never", "line 4: Submarine at C6 is touching Carrier"),
        ("fleet fleet.txt --announce all --json", "announce must be one of"),
        ("verify --board 3", "cannot fit"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(capsys, arguments, cause):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert not out
    assert err.startswith("battleship: ") and err.count("\n") == 1 and cause in err


@pytest.mark.parametrize("command", ["fleet", "verify"])
def test_help_lists_the_rule_settings(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    out = capsys.readouterr().out
    assert all(f"--{flag}" in out for flag in ("board", "ships", "touching", "announce", "json"))


@pytest.mark.slow
def test_as_a_module_reading_standard_input():
    def run(text):
        command = [sys.executable, "-m", "battleship", "fleet", "-", "--ships", "Sloop:2", "--json"]
        return subprocess.run(command, input=text, capture_output=True, text=True)

    good, bad = run("A1 A2"), run("Sloop A1 B2")
    assert good.returncode == 0
    assert json.loads(good.stdout) == {"ships": [{"name": "Sloop", "squares": ["A1", "A2"]}]}
    assert bad.returncode == 2 and bad.stderr.count("\n") == 1 and "diagonal" in bad.stderr


@pytest.mark.parametrize(
    ("command", "listed"), [("play", True), ("homework", False), ("mark", False)]
)
def test_help_lists_the_rule_settings_only_where_they_are_taken(command, listed, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert ("--no-again" in capsys.readouterr().out) == listed


def test_wide_letters_line_up_in_any_column():
    assert columns([["entry", "id"], ["李", "学号"]]) == "entry    id\n李     学号"
