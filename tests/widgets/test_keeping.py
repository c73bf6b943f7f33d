"""What every instrument keeps: through a reload, a link, a second tab and a new edition."""

import asyncio
import json

import pytest

from battleship import Rules, widgets
from battleship.widgets import (
    Advisor,
    BattleshipGame,
    ClassResults,
    CodeBox,
    DodgingDestroyer,
    FleetEditor,
    ParityHunter,
    PatternPainter,
)
from battleship.widgets.parts.code_editor import CodeEditor

from ..support.checkout import ROOT
from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    parts,
    press,
    scene,
    tap,
    until,
)
from ..support.storage import Storage

PUPILS = "Ada 4\nBen 5\nCy 6\nDi 7\nEd 5"


def write(box, code):
    parts(box, CodeEditor)[0].code = code


USES = {
    "Advisor": ({"rules": Rules(5, [3])}, lambda it: press(it, "Miss")),
    "BattleshipGame": ({}, lambda it: (press(it, "Start"), tap(it, "A1"))),
    "CardTrick": ({}, lambda it: (press(it, "New cards"), tap(it, "A1"))),
    "ClassResults": (
        {"rules": Rules(3, [2])},
        lambda it: (choose(it, "Scores", PUPILS), press(it, "Compare")),
    ),
    "CodeBox": ({}, lambda it: write(it, "1 / 0")),
    "DodgingDestroyer": ({}, lambda it: tap(it, "A1")),
    "DodgingFleet": ({}, lambda it: tap(it, "A1")),
    "FleetEditor": ({}, lambda it: press(it, "Randomise")),
    "Islands": ({}, lambda it: (tap(it, "A1"), press(it, "Find a path"))),
    "OptimalExplorer": ({}, lambda it: tap(it, "B2")),
    "PaintedAnswer": ({}, lambda it: (tap(it, "A1"), press(it, "Check"))),
    "PairedSimulation": ({"games": 5}, lambda it: press(it, "Run")),
    "ParityHunter": ({}, lambda it: (press(it, "Random fleet"), press(it, "Step"))),
    "PatternPainter": ({}, lambda it: tap(it, "A1")),
    "Replay": ({}, lambda it: (choose(it, "Seed", "1,000"), press(it, "Step"))),
    "SalvoDial": ({}, lambda it: (choose(it, "Shots in a turn", 5), press(it, "Another fleet"))),
    "SonarSearch": ({}, lambda it: tap(it, "A1", "A1")),
    "ScoreMyFleet": ({"games": 2}, lambda it: (press(it, "Random fleet"), press(it, "Score"))),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", USES)
def test_work_survives_a_reload_and_so_does_the_way_back_from_a_reset(name):
    (arguments, use), storage = USES[name], Storage()

    def load():
        return storage.show(getattr(widgets, name)(**arguments))

    used = load()
    assert not storage
    use(used)
    work, record, again = (used._kept(), repr(used)), dict(storage), load()
    assert (again._kept(), repr(again)) == work and storage == record and not complains(again)
    press(again, "Reset all")
    assert again._kept() != work[0]
    last = load()
    press(last, last._undo_button.description)
    assert (last._kept(), repr(last)) == work


def test_a_link_goes_on_top_of_what_was_kept():
    tap((storage := Storage()).show(PatternPainter()), "A1", "B2")
    assert scene(storage.show(PatternPainter(), "shots=C3&v=1")).shots == {22}
    painter = storage.show(PatternPainter())
    press(painter, "Undo")
    assert sorted(scene(painter).shots) == [0, 11]


def test_a_stale_tab_follows_and_neither_tab_s_work_is_lost():
    storage = Storage()
    older, newer = storage.show(CodeBox()), storage.show(CodeBox())
    write(newer, "newer")
    record = dict(storage)
    write(older, "older")
    assert storage == record
    storage.deliver(older)
    assert older._editor.code == "newer" and "Another tab" in message(older)
    press(older, "Bring mine back")
    storage.catch_up(newer)
    assert newer._editor.code == "older"
    press(newer, "Bring mine back")
    assert newer._editor.code == "newer"


@pytest.mark.parametrize("order", [1, -1])
def test_an_editor_and_its_follower_come_back_in_either_order(order):
    def load():
        pair = [editor := FleetEditor(), ParityHunter(editor)]
        for instrument in pair[::order]:
            storage.show(instrument)
        return pair

    storage = Storage()
    editor, hunter = load()
    press(editor, "Randomise")
    press(hunter, "Step")
    assert list(map(link, load())) == [link(editor), link(hunter)]


def test_the_editor_keeps_the_next_ship_s_length():
    press((storage := Storage()).show(FleetEditor()), "Clear")
    assert control(storage.show(FleetEditor()), "Length").value == 5


def test_typing_that_python_never_heard_is_taken_up_and_can_be_taken_back():
    write((storage := Storage()).show(CodeBox()), "heard")
    typed = {"Your code": "unheard", "Games": "many", "Your name": "Ada", "No such box": "x"}
    box = storage.show(CodeBox(), "seed=7&v=1", typed)
    assert (box._editor.code, control(box, "Seed").value) == ("unheard", "7")
    again = storage.show(CodeBox())
    assert (again._editor.code, control(again, "Your name").value) == ("unheard", "Ada")
    press(again, "Bring mine back")
    assert again._editor.code == "heard"
    refused = storage.show(CodeBox(), typed={"Games": "many"})
    assert complains(refused) and control(refused, "Games").value == "many"


def test_a_strategy_follows_its_box_through_other_arguments_but_not_to_other_code():
    write((storage := Storage()).show(CodeBox()), "first")
    longer = storage.show(CodeBox(games=500))
    assert (longer._editor.code, control(longer, "Games").value) == ("first", "500")
    write(longer, "second")
    usual = storage.show(CodeBox())
    assert (usual._editor.code, control(usual, "Games").value) == ("second", "200")
    assert storage.show(CodeBox("other"))._editor.code == "other"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "run"), [("PairedSimulation", "Run"), ("ScoreMyFleet", "Score")])
def test_a_run_that_is_under_way_keeps_its_games(name, run):
    def load():
        return storage.show(getattr(widgets, name)(games=10_000))

    def played(it):
        return it._experiment.played if run == "Run" else it._own_run.played + it._random_run.played

    async def session():
        press(running := load(), run)
        await until(running, lambda: played(running) > 1)
        press(running, "Stop")
        stopped = played(running)
        press(running, run)
        assert played(load()) == stopped
        record = dict(storage)
        await until(running, lambda: storage != record)
        assert played(load()) > stopped
        press(running, "Stop")

    storage = Storage()
    asyncio.run(session())


def test_a_link_to_other_rules_leaves_the_scores_in_their_box():
    choose((storage := Storage()).show(ClassResults(Rules(6, [3, 3]))), "Scores", "17 21")
    results = storage.show(ClassResults(Rules(6, [3, 3])), "strategies=random,scan,density&v=1")
    assert control(results, "Scores").value == "17 21" and results._rules == Rules()


def test_an_instrument_made_differently_keeps_apart():
    tap((storage := Storage()).show(DodgingDestroyer(6)), "A1")
    assert not scene(storage.show(DodgingDestroyer(8))).shots


@pytest.mark.slow
def test_what_the_first_edition_kept_still_opens():
    sample = json.loads((ROOT / "tests/samples/browser-storage-1.json").read_text("utf-8"))
    storage = Storage(sample)
    advisor, game, box = (storage.show(kind()) for kind in (Advisor, BattleshipGame, CodeBox))
    assert control(advisor, "Log").value == "E5 miss\nF6 hit\n"
    assert [answer.square for answer in scene(game).log] == [0, 11]
    assert "view.unfired[0]" in box._editor.code and "0 of 200 played" in repr(box)
    tap(game, "C3")
    assert len(scene(storage.show(BattleshipGame())).log) == 3


@pytest.mark.parametrize("trouble", ["full", "off"])
def test_storage_that_fails_is_mentioned_until_it_works(trouble):
    storage = Storage()
    dodger = storage.show(DodgingDestroyer())
    storage.trouble = trouble
    tap(dodger, "A1")
    storage.deliver(dodger)
    assert f"storage is {trouble}" in dodger._message.warning
    storage.trouble = ""
    tap(dodger, "A2")
    storage.deliver(dodger)
    assert not dodger._message.warning and len(scene(storage.show(DodgingDestroyer())).shots) == 2


@pytest.mark.parametrize(
    "record", ["{", "[]", '{"version": 1, "earlier": [], "now": {"shots": "Z99"}}']
)
def test_a_damaged_record_gives_a_message_and_the_opening(record):
    tap((storage := Storage()).show(DodgingDestroyer()), "A1")
    storage.update(dict.fromkeys(storage, record))
    dodger = storage.show(DodgingDestroyer())
    assert complains(dodger) and "cannot be opened" in message(dodger) and not scene(dodger).shots


def test_a_later_edition_s_record_is_left_alone():
    tap((storage := Storage()).show(DodgingDestroyer()), "A1")
    storage.update(dict.fromkeys(storage, '{"version": 2}'))
    tap(dodger := storage.show(DodgingDestroyer()), "B2")
    assert [*storage.values()] == ['{"version": 2}'] and "later edition" in dodger._message.warning


@pytest.mark.slow
def test_pupils_names_stay_out_of_sight_and_can_be_erased():
    choose((storage := Storage()).show(ClassResults()), "Scores", PUPILS)
    results = storage.show(ClassResults())
    assert results._box not in parts(results) and "Ada" not in link(results)
    press(results, "Reset all")
    press(results, "Erase scores and names")
    assert "Ada" in str(storage)
    press(results, "Erase them")
    assert "Ada" not in str(storage)
