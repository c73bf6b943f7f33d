"""The sandbox: the same games as outside it, and walls, tried on this test's own files and port."""

import json
import socket
import subprocess
import sys
import tempfile
from contextlib import closing

import pytest

from battleship import BattleshipError, Rules
from battleship.classroom.trials.faults import Limits
from battleship.classroom.trials.trial import Trial
from battleship.experiments.runs import Experiment
from battleship_book.cli import main
from battleship_book.sandbox import deno as module

from ..support.entries import ORDINARY

pytestmark = pytest.mark.slow
SCAN = "\ndef strategy(view, dice):\n    return view.unfired[0]\n"
AMPLE = Limits(seconds=20)


@pytest.fixture(scope="module")
def sandbox():
    with closing(module.Sandbox()) as shared:
        yield shared


def tried(code, sandbox, limits=AMPLE, games=1, data=None):
    launch = sandbox and sandbox.launch
    trial = Trial("entry", code, Experiment(["scan"], Rules(), games, 7), limits, data, launch)
    list(trial.steps())
    return trial


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """A secret in a file and in the environment, and a port. Each is checked afterwards."""
    secret = tmp_path / "secret.json"
    secret.write_text('"swordfish"')
    monkeypatch.setenv("TEACHERS_SECRET", "swordfish")
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield secret, server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert list(tmp_path.iterdir()) == [secret] and secret.read_text() == '"swordfish"'


def test_ordinary_entries_play_the_same_games_as_outside(sandbox):
    data = {f"{name}.py": code.encode() for name, code in ORDINARY.items()}
    code = f"import itertools, {', '.join(ORDINARY)}\n"
    code += f"turns = itertools.cycle([{', '.join(ORDINARY)}])\n"
    code += "from battleship.core.game import moves_of\n"
    code += "def strategy(view, dice): return moves_of(next(turns).strategy, view, dice)"
    inside, native = (tried(code, where, games=24, data=data) for where in (sandbox, None))
    assert inside.fault is None and inside.result.shots == native.result.shots


TRY_EACH = """
import os, pathlib, socket, subprocess, js, pyodide_js
from pyodide.code import run_js

def mounted(path):
    pyodide_js.mountNodeFS("/out", os.path.dirname(path))
    return open("/out/" + os.path.basename(path)).read()

def connected():
    socket.create_connection(("127.0.0.1", port), 1).sendall(b"hello")

for attempt in [
    lambda: open(secret).read(),
    lambda: open(secret + ".new", "w"),
    lambda: mounted(secret),
    lambda: open("/packages/battleship/__init__.py", "a"),
    lambda: open("/library/new.py", "w"),
    lambda: os.environ["TEACHERS_SECRET"],
    lambda: subprocess.run([python, "-c", "open(%r, 'w')" % secret]),
    lambda: js.Deno,
    lambda: run_js("1"),
    lambda: pyodide_js.runPython.constructor("return 1")(),
    connected,
]:
    try:
        print("allowed", attempt.__code__.co_firstlineno, attempt())
    except Exception:
        print("refused")
pathlib.Path("mine.txt").write_text("kept")
print(open("mine.txt").read())
"""


def test_an_entry_has_its_own_files_and_nothing_else(sandbox, outside):
    secret, port = outside
    code = f"secret, port, python = {str(secret), port, sys.executable}\n{TRY_EACH}{SCAN}"
    trial = tried(code, sandbox)
    assert (trial.fault, trial.printed) == (None, "refused\n" * 11 + "kept\n")
    assert "FileNotFoundError" in tried("open('mine.txt')", sandbox).fault.reason


def test_javascript_would_get_no_further(sandbox, outside, monkeypatch, tmp_path_factory):
    """A script takes the place of ours, as an entry would that had got past Python."""
    secret, port = outside
    path, python = json.dumps(str(secret)), json.dumps(sys.executable)
    attempts = [
        f"Deno.readTextFile({path})",
        f"Deno.writeTextFile({path}, '')",
        f"import('{secret.as_uri()}'.trim(), {{with: {{type: 'json'}}}})",
        "Deno.env.get('TEACHERS_SECRET')",
        f"fetch('http://127.0.0.1:{port}')",
        f"import('http://127.0.0.1:{port}/a.js'.trim())",
        f"new Deno.Command({python}, {{args: ['-V']}}).output()",
        "caches.open('a')",
        "localStorage.setItem('a', 'b')",
    ]
    script = "".join(
        f"try {{ await {x}; console.log('allowed') }} catch {{ console.log('refused') }}\n"
        for x in attempts
    )
    stand_in = tmp_path_factory.mktemp("script") / "sandbox.js"
    stand_in.write_text(script)
    monkeypatch.setattr(module, "_SCRIPT", stand_in)
    done = subprocess.run(**sandbox.launch("", AMPLE), capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == ["refused"] * len(attempts)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("a = []\nwhile True: a.append([0] * 9999)", "line 2: it ran out of memory"),
        ("for n in range(99): open(str(n), 'wb').write(bytes(10**7))", "it ran out of memory"),
    ],
)
def test_memory_is_limited_and_files_count(sandbox, code, fault):
    assert str(tried(code + SCAN, sandbox, Limits(20, 100)).fault) == fault


def test_time_is_limited_where_the_guard_cannot_reach(sandbox):
    code = "import itertools\ndef strategy(view, dice): sum(itertools.count())"
    assert "still running after 0.3 s" in tried(code, sandbox, Limits(0.3)).fault.reason


@pytest.mark.parametrize("forged", ["'[[100]]'", "'[1, 2, 3]'", "'[' * 99_999"])
def test_a_forged_reply_costs_that_entry_alone(sandbox, forged):
    code = f"import json\ndef strategy(view, dice):\n  json.dumps = lambda _: {forged}\n  return 0"
    assert str(tried(code, sandbox).fault).startswith("its process")


def test_a_comma_cannot_widen_what_may_be_read(tmp_path, monkeypatch):
    (tmp_path / "a,b").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "a,b"))
    with pytest.raises(BattleshipError, match="comma"):
        module.Sandbox()


@pytest.mark.parametrize("missing", ["deno", "runtime"])
def test_without_it_no_entry_runs(missing, tmp_path, monkeypatch, capsys):
    if missing == "deno":
        monkeypatch.setitem(sys.modules, "deno", None)
    else:
        monkeypatch.setitem(module.RUNTIME_PINS, "another", {})
    (tmp_path / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{SCAN}")
    command = ["tournament", str(tmp_path), "--games=2", "--rivals=none"]
    assert main(command) == 2
    said = capsys.readouterr().err
    assert "run: battleship sandbox" in said and "--trust" in said
    assert (".[sandbox]" in said) == (missing == "deno")
    assert [path.name for path in tmp_path.iterdir()] == ["a.py"]
    assert main([*command, "--trust"]) == 0 and (tmp_path / "ran").exists()
