"""The class results instrument."""

import asyncio
import base64
from functools import partial

import pytest

from battleship import Rules
from battleship.experiments import simulate
from battleship.widgets import ClassResults
from battleship.widgets.parts.files import FileButton

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    parts,
    press,
    text,
    until,
)
from ..support.workbooks import workbook

SMALL = Rules(6, [3, 3])
SCORES = "17 21 14 19 23 12 18 20"  # mean 18, standard error 1.28


def compared(scores=SCORES, rules=SMALL):
    results = ClassResults(rules)
    choose(results, "Scores", scores)
    press(results, "Compare")
    return results


def upload(results, data):
    [button] = parts(results, FileButton)
    button._handle_custom_msg({"data": base64.b64encode(data).decode()}, [])


@pytest.mark.slow
def test_the_class_stands_beside_each_strategy():
    results = compared()
    assert "8 scores read 18.0 ± 1.3 class mean 12 and 23 best and worst 1,000" in text(results)
    for result in simulate("scan", "parity-hybrid", "hunt-target", rules=SMALL, seed=1):
        assert f"{result.strategy} {result.estimate}" in text(results)
    assert message(results) == (
        "The class took 9.7 ± 1.3 fewer shots than scan."
        " These scores cannot tell the class from parity-hybrid."
        " The class took 3.6 ± 1.3 more shots than hunt-target."
        " With only 8 scores, take these errors as a best case."
    )


@pytest.mark.slow
def test_a_few_scores_are_drawn_but_not_judged():
    results = compared("Sheet, Shots\n1A, 17\n1B, 17")
    assert "2 scores read" in text(results) and "at least 5 scores" in message(results)


@pytest.mark.slow
def test_unfinished_games_are_counted_aloud():
    results = compared(rules=Rules(6, [3, 2]))
    choose(results, "First strategy", "mod3-queue")
    assert "mod3-queue left 252 games unfinished" in message(results)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scores", "cause"),
    [
        ("", "No results"),
        ("Ada, 17\nBo, 61", "Line 2 has a score of 61"),
        ("17 5 20", "a score of 5,"),
    ],
)
def test_bad_scores_are_named_and_kept_and_the_old_picture_goes(scores, cause):
    results = compared()
    choose(results, "Scores", scores)
    press(results, "Compare")
    assert complains(results) and cause in message(results) and "0 scores read" in text(results)
    if "Bo" in scores:
        assert "Bo" not in message(results)
        press(results, "Show names, or edit")
    assert control(results, "Scores").value == scores


@pytest.mark.slow
def test_scores_from_another_board_are_read_once_the_rules_are_mended():
    results = compared("47 61 55")
    assert complains(results)
    choose(results, "Board", "8")
    press(results, "Compare")
    assert not complains(results) and "3 scores read" in text(results)


@pytest.mark.slow
def test_a_file_is_read_and_a_bad_one_costs_nothing():
    results = ClassResults(SMALL)
    upload(results, "Name;Shots\r\nZoë;17\r\nBo;21\r\n".encode("utf-16"))
    assert "2 scores read" in text(results)
    upload(results, b"PK\x03\x04")
    assert "save it as CSV" in message(results)
    press(results, "Show names, or edit")
    assert "Zoë" in control(results, "Scores").value


@pytest.mark.slow
def test_a_link_keeps_the_scores_and_drops_the_names():
    query = link(compared("Ada, 21\nBo, 17"))
    assert "scores=17,21&" in query and "Ada" not in query
    opened = ClassResults()
    open_link(opened, query)
    assert link(opened) == query and "19.0 ± 2.0 class mean" in text(opened)


@pytest.mark.parametrize("damage", ["scores=2", "scores=x", "strategies=scan", "board=99"])
def test_a_damaged_link_changes_nothing(damage):
    results = ClassResults(SMALL)
    before = link(results)
    open_link(results, f"{damage}&v=1")
    assert complains(results) and link(results) == before


@pytest.mark.slow
def test_a_long_run_shows_its_progress_and_can_be_stopped():
    async def session():
        results = compared(rules=Rules(26, [3, 3]))
        await until(results, lambda: results._experiment.played)
        press(results, "Stop")
        played = results._experiment.played
        await asyncio.sleep(0.05)
        assert results._experiment.played == played < 1000 and "Stopped" in message(results)

    asyncio.run(session())


@pytest.mark.slow
def test_the_teacher_chooses_the_column_and_the_rows():
    results = compared("Sheet,P,H,Gap\n3A,22,16,6\n3B,27,,\n4A,23,21,2\n4B,20,12,8")
    assert complains(results) and "choose the column" in message(results)
    choose(results, "Column of shots", "H")
    assert "3 scores read" in text(results) and "line 3, 3B (absent)" in text(results)
    choose(results, "line 5, 4B: 12", False)
    assert "16 and 21 best and worst" in text(results) and "4B (unticked)" in text(results)


@pytest.mark.slow
def test_a_workbook_s_other_sheets_are_counted_and_not_named():
    results = ClassResults(SMALL)
    upload(results, workbook([[17], [21]], ["Yvonne"]))
    assert "2 scores read" in text(results) and "Passed over 1 other sheet." in text(results)


@pytest.mark.slow
def test_a_pupil_taken_for_a_summary_can_be_ticked():
    results = compared("Ada,17\nBo,21\nMax,21")
    assert "2 scores read" in text(results) and "line 3, Max (perhaps a summary)" in text(results)
    choose(results, "line 3, Max: 21", True)
    assert "3 scores read" in text(results)


@pytest.mark.slow
def test_a_title_in_doubt_is_shown_by_its_label_and_its_tick_is_kept():
    results = compared("Science 8\nAda 17\nBo 21")
    assert "2 scores read" in text(results) and "line 1, Science (perhaps no" in text(results)
    unticked_when_it_counted = results._kept() | {"flipped": "0"}
    choose(results, "line 1, Science: 8", True)
    for state, read in [(results._kept(), 3), (unticked_when_it_counted, 2)]:
        results._act(partial(results._load, state))
        assert f"{read} scores read" in text(results)


@pytest.mark.slow
def test_names_are_off_the_screen_until_asked_for_and_never_in_a_chart():
    def screen():
        return " ".join(f"{part.get_state()}" for part in parts(results))

    results = compared("Quentin\nYvonne,17\nXavier,21\nZelda,absent")
    assert "2 scores read" in text(results) and "line 1 (a title)" in text(results)
    assert not any(name in screen() for name in ("Quentin", "Yvonne", "Xavier", "Zelda"))
    press(results, "Show names, or edit")
    assert "line 2, Yvonne: 17" in screen() and "line 4, Zelda (absent)" in text(results)
    assert "Yvonne" not in results._histograms() + results._means() + link(results)
