"""No command replaces a file that it did not write, or that has been changed since."""

import ast
import io
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from battleship.match.saving import read_game
from battleship_book import cli, sheets
from battleship_book.cli import main
from battleship_book.cli.output import Document, NotOurs, deliver, may_replace, save
from battleship_book.cli.play.screen import Screen

from ..support.checkout import ROOT

SMALL = "--board 4 --ships 2"
# Each command that writes, as typed first and then again for another result.
WRITERS = {
    "analyse": (f"log.txt --plot heat.svg {SMALL}", "--touching never --land D4"),
    "homework": ("one.txt --kinds interval", ""),
    "mark": ("in --key set", ""),
    "play": (f"--random --level beginner {SMALL}", "--new"),
    "sheets": (SMALL, "--seed 2"),
    "simulate": (f"random --games 3 --csv shots.csv {SMALL}", "--seed 9"),
    "tournament": (f"class --games 2 --rivals scan --trust {SMALL}", "--seed 9"),
}
SILENT = {"fleet", "guarantee", "optimal", "sandbox", "verify"}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(sys, "stdin", io.StringIO())


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def prepare(command, monkeypatch):
    Path("log.txt").write_text("A1 miss")
    Path("one.txt").write_text("Ada Lee")
    Path("class").mkdir()
    Path("class/a.py").write_text("def strategy(view, dice): return view.unfired[0]")
    monkeypatch.setattr(sheets, "pdf", lambda pages, paper, title: title.encode())
    if command == "mark":
        assert main(["homework", "one.txt", "--kinds", "interval", "--out", "set"]) == 0
        shutil.copytree("set/sheets", "in", ignore=shutil.ignore_patterns("*.pdf"))


@pytest.mark.slow
def test_every_command_is_tried_and_none_writes_by_itself():
    folder = ROOT / "book" / "battleship_book" / "cli"
    assert set(cli._COMMANDS) == set(WRITERS) | SILENT
    assert not any("output import" in (folder / f"{x}.py").read_text("utf-8") for x in SILENT)
    for path in set(folder.rglob("*.py")) - {folder / "output.py"}:
        used = {getattr(node, "attr", "") for node in ast.walk(ast.parse(path.read_bytes()))}
        if path.name == "homework.py":  # it moves a removed student's sheet, to an unused name
            used.discard("rename")
        assert used.isdisjoint({"write_text", "write_bytes", "savefig", "unlink", "rename"}), path


@pytest.mark.slow
@pytest.mark.parametrize("command", WRITERS)
def test_a_command_replaces_only_its_own_unchanged_files(command, monkeypatch, capsys):
    prepare(command, monkeypatch)
    first, again = (options.split() for options in WRITERS[command])
    inputs = everything()
    assert main([command, *first]) == 0
    written = everything().keys() - inputs.keys()
    assert written

    monkeypatch.chdir(Path.cwd().rename(Path.cwd().with_name("moved")))
    assert main([command, *first, *again]) == 0
    assert "your own work" not in capsys.readouterr().err

    for path in written:
        path.write_bytes(path.read_bytes() + b"my note")
    mine = everything()
    status = main([command, *first])
    said = "".join(capsys.readouterr())
    assert mine.items() <= everything().items()
    new = everything().keys() - mine.keys()
    if status == 0:
        assert new and all(str(x) in said or f"{x.parts[0]}." in said for x in new)
    else:
        assert status == 2 and any(path.name in said for path in written)


@pytest.mark.slow
def test_a_ranking_of_ones_own_is_kept_and_no_ranking_is_a_hand_in(monkeypatch, capsys):
    prepare("tournament", monkeypatch)
    Path("class/ranking.csv").write_text("mine")
    for _ in range(2):
        assert main(["tournament", *WRITERS["tournament"][0].split()]) == 0
        out, err = capsys.readouterr()
        assert "Not ranked" not in out and "ranking-2.csv" in err
    assert Path("class/ranking.csv").read_text() == "mine"
    assert sorted(x.name for x in Path("class").glob("*.csv")) == ["ranking-2.csv", "ranking.csv"]


def test_a_refusal_comes_before_the_work(capsys):
    Path("shots.csv").write_text("mine")
    assert main(["simulate", "density", "--games", "100000", "--csv", "shots.csv"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "shots.csv is left as it is" in err and "another name" in err


def test_what_may_be_replaced():
    save("result", "figures")
    shutil.copy("result", "kept for good")
    Document("game").save("moves")
    Path("empty").touch()
    Path("folder").mkdir()
    names = ["result", "kept for good", "game", "empty", "folder", "absent"]
    assert list(filter(may_replace, names)) == ["result", "empty", "absent"]


def test_a_file_that_changes_during_the_work_costs_no_result(capsys):
    book = Document("book.csv")
    for name in ("book.csv", "page.html"):
        Path(name).write_text("mine")
    written = deliver("done", {book: "marks", "page.html": "feedback"})
    assert written == [Path("book-2.csv"), Path("page-2.html")]
    assert sorted(everything().values()) == [b"feedback", b"marks", b"mine", b"mine"]
    assert "page-2.html" in capsys.readouterr().err


def test_a_result_is_written_where_no_record_can_be_kept(tmp_path):
    (tmp_path / "state").write_text("a file, where the folder would be")
    save("result", "figures")
    assert everything() == {Path("result"): b"figures"}


def test_of_many_who_read_a_document_only_one_updates_it():
    Path("game").write_text("start")

    def update(number, document):
        try:
            document.save(f"move {number}")
        except NotOurs:
            return None
        return f"move {number}"

    with ThreadPoolExecutor(8) as pool:
        saved = pool.map(update, range(8), [Document("game") for _ in range(8)])
    assert list(filter(None, saved)) == [Path("game").read_text()]


@pytest.mark.parametrize("late", [["D4"], []])
def test_two_terminals_on_one_saved_game_lose_no_move(late, monkeypatch, capsys):
    def typing(*lines):
        for line in lines:
            yield line() if callable(line) else line
        raise KeyboardInterrupt

    def play(*lines):
        terminals.append(typing(*lines))
        main(["play", "--random", "--seed", "1", "--level", "beginner"])
        terminals.pop()
        return "board"

    def fired(name):
        view = read_game(Path(name).read_text()).match.views[0]
        return view.board.names(answer.square for answer in view.log)

    terminals = []
    monkeypatch.setattr(Screen, "ask", lambda *_: next(terminals[-1]))
    play("A1")
    play(lambda: play("B1", "B2", "B3"), *late)
    assert fired("battleship-game.json") == "A1 B1 B2 B3"
    assert len(everything()) == 1 + len(late)
    if late:
        assert fired("battleship-game-2.json") == "A1 D4"
        assert "This game goes on in battleship-game-2.json" in capsys.readouterr().out
