"""`battleship verify`: it passes, it can fail, and its two engines are apart."""

import ast
import json
import sys
from pathlib import Path

import pytest

from battleship import Board, Rules
from battleship.verify import claims, mutation, plain
from battleship.verify.claims import Check, all_topics, claims_of, judge
from battleship.verify.mutation import PlantedFault, faults_of, try_fault
from battleship_book.claims import board as topic
from battleship_book.claims import dealing, hiding, parity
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
    assert len(report["faults"]) == sum(len(faults_of(each)) for each in all_topics())
    assert (len(report["claims"]), len(report["faults"])) == (55, 62)  # none is lost


def unchanged(real, *arguments):
    return real(*arguments)


@pytest.mark.parametrize("each", all_topics(), ids=lambda each: each.__name__)
def test_a_topic_states_its_claims_and_its_faults(each):
    assert claims_of(each) and all(claim.__doc__ for claim in claims_of(each))
    assert faults_of(each) and all(fault.slip.__doc__ for fault in faults_of(each))


@pytest.mark.slow
@pytest.mark.parametrize("each", all_topics(), ids=lambda each: each.__name__)
def test_planting_alone_upsets_no_claim(each):
    harmless = PlantedFault("core.board:Board.placements", unchanged)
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
        (PlantedFault("core.game:turns_taken", lambda *_: 0), "every check still agreed"),
        (PlantedFault("core.game:gone", unchanged), "has no attribute 'gone'"),
        (PlantedFault("core.board:Gone.run", unchanged), "has no attribute 'Gone'"),
        (PlantedFault("core.gone:play", unchanged), "No module named"),
        (PlantedFault("core.board:Board.run", lambda real, board: ()), "stopped by TypeError"),
    ],
)
def test_a_fault_not_caught_gives_status_1(one_topic, monkeypatch, capsys, fault, evidence):
    monkeypatch.setattr(mutation, "faults_of", lambda _: [topic.short_run, fault])
    assert main(["verify", "--mutate"]) == 1
    out = capsys.readouterr().out
    assert "MISSED" in out and evidence in out and "1 of 2 planted faults caught." in out


def test_a_cache_neither_hides_a_fault_nor_keeps_it():
    run, places = Board.run, Board().placements(2)
    assert try_fault(topic.short_run, topic).caught_by
    assert Board.run is run and Board().placements(2) == places


def test_a_board_that_a_module_keeps_forgets_a_fault_even_after_an_interrupt(monkeypatch):
    seen, dark = [], Board().dark

    def interrupted():
        seen.append(topic.KEPT.board.dark)
        raise KeyboardInterrupt

    monkeypatch.setattr(topic, "KEPT", Rules(), raising=False)
    monkeypatch.setattr(mutation, "claims_of", lambda _: [interrupted])
    assert topic.KEPT.board.dark == dark
    with pytest.raises(KeyboardInterrupt):
        try_fault(parity.stripes, topic)
    assert seen == [tuple(range(0, 100, 2))] and topic.KEPT.board.dark == dark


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
    evidence = try_fault(hiding.double_entry, hiding).evidence
    assert evidence == "on an edge: package 216/19, plain 108/19, book 108/19"


@pytest.mark.slow
def test_the_claim_about_placing_in_turn_catches_a_fault_in_that_dealer():
    assert try_fault(dealing.shy, dealing).caught_by.startswith("Placed in turn")
