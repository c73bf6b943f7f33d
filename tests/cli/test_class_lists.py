"""`battleship homework` shows whom it read, and lets the teacher put that right."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from battleship_book.cli import main

from ..support.checkout import ROOT

pytestmark = pytest.mark.slow
COMMAND = ["homework", "class.txt", "--kinds", "interval"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(names, *flags):
        Path("class.txt").write_text(names, "utf-8")
        assert main([*COMMAND, *flags]) == 0
        return capsys.readouterr().out

    return run


def handed_out():
    return sorted(x.stem[:-10] for x in Path("homework/sheets").glob("*.pdf"))


def test_a_preview_makes_nothing(run):
    shown = run("Cyfenw;Enw;Rhif\nLee;Ada;1\n", "--preview", "--columns", "last=1,first=2,id=3")
    assert shown == "1 student read:\n  Ada Lee (1)\n" and not Path("homework").exists()


def test_a_student_is_removed_before_or_after_the_sheets_are_made(run):
    names = "Top Set\nAda Lee\nBo Roy"
    assert "2 new sheets" in run(names, "--remove", "top set")
    assert handed_out() == ["Ada-Lee", "Bo-Roy"]
    [sheet] = Path("homework/sheets").glob("Bo*.pdf")
    issued = sheet.read_bytes()
    run(names, "--remove", "Bo Roy")
    assert "Removed: Top Set" in run(names) and handed_out() == ["Ada-Lee"]
    run(names, "--restore", "Bo Roy")
    assert sheet.read_bytes() == issued


def test_the_output_says_whom_a_late_student_was_taken_for(run):
    run("Wen Li")
    shown = run("Name,ID\nLi Wen,1\nWen Li,2")
    assert "1 new sheet" in shown and "Wen Li (2): taken for Wen Li, who has this sheet" in shown


def test_accented_names_need_no_locale(run):
    Path("class.txt").write_text("Zoë Côté\nRené Noël", "utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "battleship", *COMMAND, "--remove", "René Noël"]
    subprocess.run(command, env=os.environ | plain, check=True, capture_output=True)
    assert handed_out() == ["Zoë-Côté"]
