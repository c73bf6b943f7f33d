"""Full disks, closed streams, narrow encodings and dying workers cost no work, and no traceback."""

import ctypes
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from battleship.experiments import simulate
from battleship_book.cli import main
from battleship_book.cli.play.screen import Screen

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses a POSIX shell and signals")
BATTLESHIP = [sys.executable, "-m", "battleship"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.txt").write_text("A1 miss")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.py").write_text("def strategy(view, dice): return view.unfired[0]")


def shell(line, **variables):
    command = ["sh", "-c", f'"$@" {line}', "sh", *BATTLESHIP]
    done = subprocess.run(command, capture_output=True, env=os.environ | variables, timeout=120)
    assert b"Traceback" not in done.stderr and b"Exception ignored" not in done.stderr
    return done


WRITERS = {
    "simulate scan --games 3 --csv out.csv": "out.csv",
    "analyse log.txt --board 4 --ships 2 --plot out.svg": "out.svg",
    "tournament class --games 2 --rivals scan --trust": "class/ranking.csv",
}


@pytest.mark.slow
@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a full disk")
@pytest.mark.parametrize("command", [*WRITERS, "guarantee", "--help"])
def test_a_full_disk_gets_one_line_and_the_files_are_still_written(command, tmp_path):
    done = shell(f"{command} > /dev/full", PYTHONUNBUFFERED="")
    assert done.returncode == 2
    assert done.stderr == b"battleship: cannot write the output: No space left on device\n"
    assert command not in WRITERS or (tmp_path / WRITERS[command]).stat().st_size


@pytest.mark.slow
@pytest.mark.parametrize("command", WRITERS)
def test_a_closed_pipe_does_not_cost_the_files(command, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    variables = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run([*BATTLESHIP, *command.split()], stdout=writing, env=variables)
    os.close(writing)
    assert done.returncode == 141 and (tmp_path / WRITERS[command]).stat().st_size


@pytest.mark.slow
@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_do_not_cost_the_file(closing, tmp_path):
    assert shell(f"simulate scan --games 3 --csv out.csv {closing}").returncode == 0
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 4


@pytest.mark.slow
def test_a_closed_input_is_not_taken_for_an_empty_log():
    done = shell("analyse - <&-")
    assert (done.returncode, done.stdout) == (2, b"") and b"standard input is closed" in done.stderr


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a full disk")
def test_a_file_that_cannot_be_written_does_not_cost_the_report(capsys):
    assert main(["simulate", "scan", "--games", "3", "--json", "--csv", "/dev/full"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 3 and "cannot write /dev/full: No space" in err


@pytest.mark.parametrize(("encoding", "sign"), [("cp1252", "±"), ("ascii", "+/-")])
def test_a_negative_number_stays_negative_in_any_encoding(encoding, sign, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["simulate", "scan", "density", "--games", "9"]) == 0
    scan, density = simulate("scan", "density", games=9)
    gap = str(scan.minus(density)).replace("±", sign)
    assert f"paired: -{gap}" in sys.stdout.buffer.getvalue().decode(encoding)


def test_a_private_file_stays_private(tmp_path):
    (file := tmp_path / "out.csv").touch(mode=0o600)
    assert main(["simulate", "scan", "--games", "1", "--csv", "out.csv"]) == 0
    assert file.stat().st_size and file.stat().st_mode & 0o777 == 0o600


DYING = """
import os, sys
from battleship_book.cli import main
from battleship.hiders import HIDERS
def dies_at_300(rules, seed, game):
    return os._exit(1) if game == 300 else HIDERS["uniform"](rules, seed, game)
HIDERS["edges"] = dies_at_300
if __name__ == "__main__":
    sys.exit(main("simulate scan --hider edges --workers 2 --json --csv out.csv".split()))
"""


@pytest.mark.slow
def test_the_games_played_before_a_worker_dies_are_kept(tmp_path):
    (tmp_path / "dying.py").write_text(DYING)
    done = subprocess.run([sys.executable, "dying.py"], capture_output=True, text=True)
    run = json.loads(done.stdout)
    assert done.returncode == 2 and "a worker process died" in done.stderr
    assert run["interrupted"] and 0 < run["games"] <= 300
    assert run["results"][0]["shots"] == simulate("scan", games=run["games"])[0].shots
    assert len((tmp_path / "out.csv").read_text().splitlines()) == run["games"] + 1


@pytest.mark.slow
def test_one_ctrl_c_ends_a_tournament_whose_entry_is_in_a_loop(tmp_path):
    (tmp_path / "class" / "a.py").write_text("def strategy(view, dice):\n  while True: pass")
    command = [*BATTLESHIP, "tournament", "class", "--rivals", "none", "--seconds", "3600"]
    with psutil.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
        while not any(child.cpu_times().user > 1 for child in run.children()):
            with suppress(psutil.TimeoutExpired):
                assert run.wait(0.1) is None
        entries = run.children()
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130 and not psutil.wait_procs(entries, 10)[1]


@pytest.mark.parametrize("willing", [True, False])
def test_a_windows_console_is_asked_for_escapes_and_is_cleared_either_way(willing, monkeypatch):
    class Console(io.StringIO):
        isatty, fileno = (lambda self: True), (lambda self: 1)

    modes = []
    kernel = SimpleNamespace(
        GetConsoleMode=lambda handle, mode: 1,
        SetConsoleMode=lambda handle, mode: modes.append(mode) or willing,
    )
    monkeypatch.setenv("TERM", "")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda file: 7))
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        Screen(console := Console()).wipe()
    assert modes == [5]
    assert console.getvalue() == ("\x1b[H\x1b[2J\x1b[3J" if willing else "\n" * 100) + "\n"
