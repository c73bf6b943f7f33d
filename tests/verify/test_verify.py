"""`battleship verify`: it passes, it can fail, and its two engines are apart."""

import ast
import json
import sys
from pathlib import Path

import pytest

from battleship import Board, Rules
from battleship.verify import claims, mutation, plain
from battleship.verify.claims import Check, PlantedFault, all_topics, judge
from battleship.verify.mutation import try_fault
from battleship_book.claims import board as topic
from battleship_book.claims import dealing, hiding
from battleship_book.cli import main

from ..support.chapter import Chapter


def imports(module):
    """Each module that a module's source imports, with a leading dot if relative."""
    for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


@pytest.fixture
def one_topic(monkeypatch):
    for module in (claims, mutation):
        monkeypatch.setattr(module, "all_topics", lambda: [topic])


def test_the_plain_engine_imports_only_the_standard_library():
    imported = {name.split(".")[0] for name in imports(plain)}
    assert imported and imported <= sys.stdlib_module_names - {"importlib"}


@pytest.mark.slow
def test_every_claim_holds_and_every_fault_is_caught(monkeypatch, capsys):
    page = Chapter("the-check").through()  # which makes the command's two calls
    monkeypatch.setattr("battleship_book.cli.verify.verdicts", {None: page.results}.__getitem__)
    monkeypatch.setattr("battleship_book.cli.verify.trials", lambda: page.planted)
    status = main(["verify", "--mutate", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert [claim for claim in report["claims"] if claim["disagreements"]] == []
    assert [fault for fault in report["faults"] if not fault["caught_by"]] == []
    assert status == 0 and report["ok"]
    assert report["checks"] == sum(claim["checks"] for claim in report["claims"]) > 1000
    assert len(report["faults"]) == sum(len(each.FAULTS) for each in all_topics())
    # A fault that merely crashes says nothing about the checks.
    assert [f for f in report["faults"] if f["evidence"].startswith("stopped by")] == []


@pytest.mark.slow
@pytest.mark.parametrize("each", all_topics(), ids=lambda each: each.__name__)
def test_a_topic_states_its_claims_and_can_be_mutated(each):
    assert each.CLAIMS and each.FAULTS and all(claim.__doc__ for claim in each.CLAIMS)
    assert not [name for name in imports(each) if name.startswith("battleship")]
    harmless = PlantedFault("a comment", "core.board", "MAX_SIDE = 26", "MAX_SIDE = 26  # letters")
    assert try_fault(harmless, each).evidence == "every check still agreed"


@pytest.mark.parametrize(
    ("values", "agrees"),
    [
        ((1, 1), True),
        ((1, 1, 1), True),
        ((1, 2), False),
        ((2, 1, 1), False),
        ((1, 2, 1), False),
        ((1, 1, 2), False),
        ((1, 1, None), False),
    ],
)
def test_all_three_must_agree(values, agrees):
    assert Check("a count", *values).agrees is agrees


def test_a_claim_that_crashes_or_checks_nothing_fails():
    assert judge("empty", iter([])).disagreements == ["nothing was checked"]
    (line,) = judge("crash", (Check("a ratio", 1 / n, 1) for n in (1, 0))).disagreements
    assert line.startswith("stopped by ZeroDivisionError")


def test_a_disagreement_is_shown_and_gives_status_1(one_topic, monkeypatch, capsys):
    ships = plain.ships
    monkeypatch.setattr(plain, "ships", lambda size, length: ships(size, length)[1:])
    assert main(["verify", "--mutate"]) == 1
    out = capsys.readouterr().out
    assert "FAIL" in out and "length 2: package 180, plain 179, book 180" in out
    assert "No faults were planted" in out


@pytest.mark.parametrize(
    ("fault", "evidence"),
    [
        (
            PlantedFault("unseen", "core.game", "SQUARE = 10", "SQUARE = 11"),
            "every check still agreed",
        ),
        (PlantedFault("stale", "core.game", "no such line", ""), "not planted"),
    ],
)
def test_a_fault_not_caught_gives_status_1(one_topic, monkeypatch, capsys, fault, evidence):
    monkeypatch.setattr(topic, "FAULTS", [topic.FAULTS[0], fault])
    assert main(["verify", "--mutate"]) == 1
    out = capsys.readouterr().out
    assert "MISSED" in out and evidence in out and "1 of 2 planted faults caught." in out


def test_a_fault_leaves_nothing_behind():
    finders = list(sys.meta_path)
    assert try_fault(topic.FAULTS[0], topic).caught_by
    assert sys.meta_path == finders
    assert not [name for name in sys.modules if "with_a_fault" in name]
    assert len(Board(1, 23).placements(2)) == 22


def test_rule_settings_add_a_claim(one_topic, capsys):
    assert main(["verify"]) == 0
    assert "325 checks of 2 claims: 0 disagreements." in capsys.readouterr().out
    assert main(["verify", "--board", "7x12", "--ships", "9,2"]) == 0
    out = capsys.readouterr().out
    assert "under --board 7x12" in out and "327 checks of 3 claims" in out


@pytest.mark.parametrize(
    "rules",
    [Rules(1, [1]), Rules("3x26", [26, 2], "never", "name"), Rules(5, touching="corners")],
)
def test_checks_under_unusual_rules(rules):
    checks = [c for each in all_topics() if hasattr(each, "under") for c in each.under(rules)]
    assert checks and [str(check) for check in checks if not check.agrees] == []


@pytest.mark.slow
def test_the_plain_side_of_the_hiding_claim_is_not_misled_by_the_packages_log():
    evidence = try_fault(hiding.FAULTS[0], hiding).evidence
    assert evidence == "on an edge: package 216/19, plain 108/19, book 108/19"


@pytest.mark.slow
def test_the_claim_about_placing_in_turn_catches_a_fault_in_that_dealer():
    assert try_fault(dealing.FAULTS[0], dealing).caught_by.startswith("Placed in turn")
