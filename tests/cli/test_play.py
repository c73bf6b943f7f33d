"""`battleship play`, through a pipe and on a real terminal."""

import io
import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from battleship import Board
from battleship.match import LEVELS
from battleship.match.saving import read_game
from battleship_book.cli import main

SAVE = Path("battleship-game.json")
SQUARES = Board().names(Board().squares).split()
SMALL = "--board 4 --ships 3,2"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(monkeypatch, capsys):
    def run(options, *lines, status=0):
        typed = "".join(f"{line}\n" for line in lines).encode("latin-1")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        assert main(["play", *options.split()]) == status
        out, err = capsys.readouterr()
        return out + err

    return run


def saved(path=SAVE):
    return read_game(Path(path).read_text())


def winning_shots():
    match = saved().match
    return match.setup.rules.board.names(match.fleet(1, seen_by=1).squares).split()


@pytest.mark.slow
def test_a_whole_game_through_a_pipe():
    command = [sys.executable, "-m", "battleship", "play", "--random", "--dyk", "--json"]
    done = subprocess.run(command, input="\n".join(SQUARES), capture_output=True, text=True)
    state = json.loads(done.stdout)
    assert done.returncode == 0 and sum(state["score"]) == 1 and "\x1b" not in done.stderr
    assert sha256(state["opening"].encode()).hexdigest() == state["commitment"]
    assert done.stderr.index(state["commitment"]) < done.stderr.index("Fire at")
    assert done.stderr.index(state["opening"][:32]) > done.stderr.rindex("Fire at")
    hits = [line for line in state["logs"][state["winner"]] if "miss" not in line]
    assert len(hits) == 17 and all(len(line.split()) == 3 for line in hits)


def test_slips_cost_no_turn_and_closed_input_loses_nothing(play):
    out = play("--random --seed 1", "G-9", "7,9", "K1", "\xff\x1b[2J", "x" * 20_000, "hint", "3,6")
    assert out.count("Try again") == 4 and "Best chances" in out and "\x1b" not in out
    assert f"--resume {SAVE}" in out and len(saved().match.history) == 4
    assert re.search(r"Resuming.*1  G9 \w+ .*2  C6 ", play("", "log"), re.DOTALL)


def test_a_win_a_review_a_rematch_and_the_score(play):
    play(f"{SMALL} --random --seed 1 --level beginner")
    out = play("--random", *winning_shots(), "review", "again", "resign", "quit")
    assert "You win in 5 shots" in out and "Checked:" in out and "You. Skill: 5 shots" in out
    assert out.endswith("Score: You 1, Computer 1.\n")
    assert "Opponent: beginner. Score: You 1, Computer 1." in play("")


def test_placing_by_hand_and_from_a_file(play):
    out = play(SMALL, "hand", "A3 across", "B1-B3", "undo", "a1 down", "A1-A2", "D3 D4", "")
    assert "run off the 4x4 board" in out and "overlaps Cruiser at A1" in out
    assert str(saved().match.fleet(0, 0)) == "Cruiser A1-C1\nDestroyer D3-D4"
    Path("my fleet").write_text("B1-B3\nD1-D2")
    assert "cannot read absent" in play("--new", "what", "file absent", "file my fleet", "")
    assert str(saved().match.fleet(0, 0)) == "Cruiser B1-B3\nDestroyer D1-D2"
    Path("fleet").write_text("C1-C3\nD1-D2")
    play("--new --fleet fleet")
    assert str(saved().match.fleet(0, 0)) == "Cruiser C1-C3\nDestroyer D1-D2"


def test_a_seed_means_the_same_game_each_time(play):
    first, second = (play("--random --seed 5", "A1", "resign") for _ in range(2))
    assert re.sub("Score.*", "", first) == re.sub("Score.*", "", second)


def test_the_joke_is_labelled_and_exposed(play):
    out = play("--random --joke", "resign")
    assert "cannot be won" in out and "cheated: the opened fleet has no Destroyer" in out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--level captain", "unfinished game with other settings"),
        ("--seed 2", "unfinished game with other settings"),
        ("--level nobody", "must be one of"),
        ("--dial 2", "from 0 to 1"),
        ("--two-players --joke", "against the computer"),
        ("--new --fleet absent", "cannot read absent"),
        ("--fleet -", "needs a file"),
        ("--resume absent", "cannot read absent"),
        ("--save absent/game", "cannot write"),
    ],
)
def test_bad_options_are_refused_and_the_game_is_kept(play, options, cause):
    play("--random", "A1")
    before = SAVE.read_text()
    out = play(options, status=2)
    assert cause in out and out.count("\n") == 1 and SAVE.read_text() == before


def test_a_damaged_save_is_left_alone(play):
    play("--random", "A1")
    SAVE.write_text(damaged := SAVE.read_text()[:-30])
    for options in ("", "--new", f"--resume {SAVE}"):
        assert f"{SAVE}: the saved game is damaged" in play(options, "A2", status=2)
    assert SAVE.read_text() == damaged


def test_saving_elsewhere_overwrites_nothing(play):
    Path("essay").write_text("mine")
    out = play("--random", "save essay", "save other", "A1")
    assert "already exists" in out and Path("essay").read_text() == "mine"
    assert (len(saved().match.history), len(saved("other").match.history)) == (0, 2)


def test_the_learner_shows_its_lesson_keeps_it_and_forgets(play):
    out = play(f"{SMALL} --level learner --random", "forget", "resign")
    assert "seen no fleet" in out and "only between games" in out
    assert "Where it expects you" in out and "From 1 fleet of yours" in out
    out = play("--random", "resign", "forget")
    assert "From 1 fleet" in out and "From 2 fleets" in out and "has forgotten" in out
    assert saved().learned.seen == () and saved().score == [0, 2]


def test_the_levels_are_listed(play):
    listed = play("--levels")
    assert all(re.search(rf"{name} +{level.mean}", listed) for name, level in LEVELS.items())


@pytest.fixture
def terminal():
    pexpect = pytest.importorskip("pexpect") if os.name == "posix" else pytest.skip("needs a pty")
    children = []

    def spawn(options, **variables):
        env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        arguments = ["-m", "battleship", "play", *options.split()]
        env |= {"TERM": "xterm", **variables}
        child = pexpect.spawn(sys.executable, arguments, env=env, encoding="utf-8", timeout=60)
        child.delaybeforesend, child.logfile_read = None, io.StringIO()
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close()


def status_of(child):
    child.read()
    return child.wait()


@pytest.mark.slow
def test_a_whole_game_on_a_terminal_with_ctrl_c_in_the_middle(terminal):
    child = terminal(f"--seed 1 --level {list(LEVELS)[-1]}")
    child.expect("Enter to sail")
    child.sendline("")
    for square in SQUARES[:10]:
        child.expect("Fire at:")
        child.sendline(square)
    child.expect("Fire at:")
    child.sendintr()
    assert status_of(child) == 130 and len(saved().match.history) == 20
    shown = child.logfile_read.getvalue()
    assert "\x1b[1;32mS" in shown and "Traceback" not in shown
    assert re.search("The computer's fleet +Your fleet", shown)

    child, squares = terminal("", NO_COLOR="1"), iter(SQUARES[10:])
    while child.expect(["Fire at:", "Type again"]) == 0:
        child.sendline(next(squares))
    child.sendeof()
    assert status_of(child) == 0 and saved().score == [0, 1]
    shown = child.logfile_read.getvalue()
    assert "The computer wins" in shown and "Checked:" in shown and "\x1b" not in shown


@pytest.mark.slow
def test_two_people_see_no_ships_at_a_hand_over(terminal):
    child = terminal(f"{SMALL} --two-players --seed 1", NO_COLOR="1")
    squares = {name: iter(Board(4, 4).names(range(16)).split()) for name in "12"}
    handed = 0
    prompts = [r"Pass to Player (\d)", "Enter to sail", r"Player (\d), fire at:", "Type again"]
    while (prompt := child.expect(prompts)) != 3:
        if prompt == 0:
            handed += 1
            child.sendline("")  # as if the last player had pressed Enter twice
            child.expect(prompts[0])
            assert not re.search("  S", child.logfile_read.getvalue().rpartition("\x1b[2J")[2])
        who = "" if prompt == 1 else child.match[1]
        child.sendline(next(squares[who]) if prompt == 2 else who)
    assert handed == len(saved().match.history) + 2
    assert re.search(r"Player \d wins", child.before) and re.search("  S", child.before)


def test_the_computer_takes_a_hider(play):
    play("--hider edges --random --seed 1", "quit")
    assert saved().setup.hider == "edges"
    assert all({*divmod(s, 10)} & {0, 9} for s in saved().match.fleet(1, seen_by=1).squares)
    assert "the hider must be one of" in play("--hider corner --new", status=2)
