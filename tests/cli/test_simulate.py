"""`battleship simulate`, and the writing of files."""

import csv
import json
import os
import signal
import statistics
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from battleship import BattleshipError
from battleship.experiments import simulate
from battleship_book.cli import main
from battleship_book.cli.output import save

posix = pytest.mark.skipif(os.name != "posix", reason="needs terminals and process groups")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fleets.txt").write_text("A1-A2\n\nB1-B2\n\nA2-A3\n")


def report(capsys, arguments):
    assert main(["simulate", *arguments.split(), "--json"]) == 0
    out, err = capsys.readouterr()
    assert not err
    return json.loads(out, parse_constant=pytest.fail)


def table(path="shots.csv"):
    return list(csv.reader(Path(path).read_text().splitlines()))


def test_json_and_csv_hold_every_game(capsys):
    results = report(capsys, "scan mod3-queue --games 50 --seed 4 --csv shots.csv")["results"]
    expected = simulate("scan", "mod3-queue", games=50, seed=4)
    for result, (name, shots) in zip(
        results, [(r.strategy, r.shots) for r in expected], strict=True
    ):
        done = [count for count in shots if count is not None]
        assert result == {
            "strategy": name,
            "mean": pytest.approx(statistics.mean(done)),
            "stderr": pytest.approx(statistics.stdev(done) / len(done) ** 0.5),
            "median": statistics.median(done),
            "max": max(done),
            "unfinished": 50 - len(done),
            "shots": shots,
        }
    assert results[1]["unfinished"] > 0
    games = enumerate(zip(*(result.shots for result in expected), strict=True))
    rows = [[str(game), str(a), str(b or "unfinished")] for game, (a, b) in games]
    assert table() == [["game", "scan", "mod3-queue"], *rows]


def test_a_table_for_people_owns_up_to_unfinished_games(capsys):
    assert main(["simulate", "scan", "mod3-queue", "--games", "50"]) == 0
    out = capsys.readouterr().out
    scan, mod3 = simulate("scan", "mod3-queue", games=50)
    assert out.startswith("50 games, seed 0; 10x10, ships 5,4,3,3,2, touching allowed")
    assert f"mod3-queue minus scan, paired: {mod3.minus(scan)}" in out
    assert out.splitlines()[4].split()[-1] == str(mod3.unfinished)
    assert "Unfinished games are left out" in out


@pytest.mark.parametrize(
    ("more", "shots"),
    [("", [2, 12, 3]), ("--games 2", [2, 12]), ("--games 5 --workers 2", [2, 12, 3, 2, 12])],
)
def test_fleets_from_a_file(capsys, more, shots):
    [result] = report(capsys, f"scan --ships 2 --fleets fleets.txt {more}")["results"]
    assert result["shots"] == shots


def test_figures_that_do_not_exist_are_null(capsys):
    Path("safe.txt").write_text("A2-A3")
    scan, mod3 = report(capsys, "scan mod3-queue --ships 2 --fleets safe.txt")["results"]
    assert (scan["mean"], scan["stderr"]) == (3, None)
    assert [mod3[key] for key in ("mean", "stderr", "median", "max")] == [None] * 4
    assert main(["simulate", "mod3-queue", "--ships", "2", "--fleets", "safe.txt"]) == 0
    assert "no mean" in capsys.readouterr().out


@pytest.mark.slow
def test_workers_change_nothing(capsys):
    run = "hunt-target random --board 6 --ships 3,1 --touching never --games 200"
    assert report(capsys, f"{run} --workers 2") == report(capsys, run)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "STRATEGY"),
        ("psychic", "no strategy called 'psychic'"),
        ("scan --games 0", "number of games"),
        ("scan --games 1e3", "number of games"),
        ("scan --games 10000001", "10,000,000"),
        ("scan --seed x", "the seed"),
        ("scan --workers 0", "number of workers"),
        ("scan --fleets absent.txt", "cannot read absent.txt"),
        ("scan --fleets fleets.txt --ships 3", "fleets.txt: fleet 1 (from line 1): line 1:"),
        ("scan --board 5 --touching never", "cannot fit"),
        ("scan --board 5 --touching never --workers 2", "cannot fit"),
        # These are refused before the run, which would take minutes.
        ("scan --games 10000000 --csv absent/shots.csv", "cannot write absent/shots.csv"),
        ("scan --games 10000000 --csv .", "it is a folder"),
        ("scan --games 10000000 --csv -", "name a file"),
        pytest.param(f"scan --games 10000000 --csv {'x' * 300}", "cannot write", id="long name"),
        ("scan --ships 2 --fleets fleets.txt --csv ./fleets.txt", "it is also the input"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(capsys, arguments, cause):
    assert main(["simulate", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and cause in err


def test_a_failed_save_keeps_the_old_file(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save("shots.csv", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BattleshipError, match="cannot write shots.csv: No space"):
        save("shots.csv", "new")
    assert Path("shots.csv").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["fleets.txt", "shots.csv"]


@contextmanager
def long_run(workers):
    """A run in a terminal of its own, once its progress bar has appeared."""
    arguments = f"simulate scan random --games 10000000 --json --csv shots.csv --workers {workers}"
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "battleship", *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while shown.count(b"of 10,000,000 games") < 5:
                shown += os.read(screen, 1000)
            yield process, screen
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(screen)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_gives_the_games_so_far(workers):
    with long_run(workers) as (process, screen):
        os.killpg(process.pid, signal.SIGINT)  # a terminal sends it to the workers too
        run = json.loads(process.communicate(timeout=30)[0])
        err = os.read(screen, 100_000).decode()
    assert process.returncode == 130 and run["interrupted"]
    assert f"interrupted after {run['games']:,} games" in err and "Traceback" not in err
    expected = simulate("scan", "random", games=run["games"])
    assert [r["shots"] for r in run["results"]] == [r.shots for r in expected]
    assert len(table()) == run["games"] + 1


@posix
@pytest.mark.slow
def test_a_killed_run_leaves_no_workers():
    with long_run(2) as (process, _):
        assert len(psutil.Process(process.pid).children(recursive=True)) >= 2
        process.kill()
        assert process.communicate(timeout=30)[0] == b""  # the pipe ends when its last writer does


@pytest.mark.slow
@posix
def test_a_closed_pipe_does_not_cost_the_csv():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "battleship", "simulate", "scan", "--csv", "shots.csv"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr, len(table())) == (141, b"", 1001)


def test_fleets_drawn_from_people_are_called_a_model(capsys):
    assert main(["simulate", "scan", "--games", "2", "--hider", "people"]) == 0
    assert "hider people (a model)" in capsys.readouterr().out
