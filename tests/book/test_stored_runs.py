"""Each stored run has its command in the Makefile, and today's code still plays the same games."""

import gzip
import json
import runpy
import shlex
import subprocess

import pytest

from battleship.experiments import stored
from battleship_book.cli import main

from ..support.checkout import ROOT

FOLDER = ROOT / "notebooks" / "runs"
FILES = sorted(FOLDER.glob("*.json.gz"))
RUNS = {path.name: json.loads(gzip.decompress(path.read_bytes())) for path in FILES}
REPLAYED = 3


def commands(*targets):
    """What make would run, from nothing."""
    dry_run = ["make", "--dry-run", "--always-make", "--no-print-directory", *targets]
    return subprocess.run(dry_run, cwd=FOLDER, capture_output=True, text=True, check=True).stdout


def script(name):
    return runpy.run_path(str(FOLDER / name))["main"]


def test_the_makefile_makes_just_the_runs_that_are_stored():
    made = {word for word in commands().split() if word.endswith(".json.gz")}
    assert RUNS and made == set(RUNS)


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_its_command_gives_the_same_first_games(name, capsys):
    run = RUNS[name]
    program, *arguments = shlex.split(commands(name).partition(">")[0])
    games = int(arguments[arguments.index("--games") + 1])
    assert (run["games"], run["interrupted"]) == (games, False)

    command = {"battleship": lambda: main, "python": lambda: script(arguments.pop(0))}[program]()
    assert command([*arguments, "--games", str(REPLAYED), "--workers", "1"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert (again["rules"], again["seed"]) == (run["rules"], run["seed"])
    for result, replayed in zip(stored(FOLDER / name), again["results"], strict=True):
        assert (result.strategy, len(result.shots)) == (replayed["strategy"], games)
        assert result.shots[:REPLAYED] == replayed["shots"]
