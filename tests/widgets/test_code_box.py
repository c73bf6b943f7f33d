"""The code box, worked through its controls."""

import asyncio

import pytest
from ipywidgets import Text

from battleship.experiments import simulate
from battleship.widgets import CodeBox
from battleship.widgets.code_box import STARTER
from battleship.widgets.parts.code_editor import CodeEditor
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
    scene,
    text,
    until,
)
from ..support.storage import Storage

HEAD = "def strategy(view, dice):\n    "
HUNTER = "from battleship.strategies import hunt_target as strategy"


def editor(box):
    return parts(box, CodeEditor)[0]


def box_with(code, **options):
    box = CodeBox(**{"rivals": ["random", "hunt-target"], "games": 20, **options})
    editor(box).code = code
    return box


def ran(code, **options):
    box = box_with(code, **options)
    press(box, "Run")
    return box


@pytest.mark.slow
def test_the_starter_is_placed_with_paired_gaps():
    names = {}
    exec(STARTER, names)
    own, blind, hunter = simulate(names["strategy"], "random", "hunt-target", games=20, seed=1)
    box = ran(STARTER)
    assert message(box) == (
        f"Yours takes place 2 of 3. It needs {own.minus(hunter)} shots more than hunt-target."
        f" It needs {blind.minus(own)} shots fewer than random."
    )
    assert f"2. yours {own.estimate}" in text(box)
    assert f"{max(own.shots)} shots your worst game" in text(box)


def test_run_is_never_called_stop_even_for_a_moment():
    box, labels = box_with(STARTER, games=2), []
    control(box, "Run").observe(labels.append, "description")

    async def start_and_stop():
        press(box, "Run")
        press(box, "Stop")

    asyncio.run(start_and_stop())
    assert labels == []


@pytest.mark.slow
def test_it_says_when_two_cannot_be_told_apart():
    assert "place 1 of 3. These games cannot tell it from hunt-target." in message(ran(HUNTER))


@pytest.mark.slow
def test_an_error_marks_its_line_until_the_code_changes():
    box = ran(HEAD + "print('<b>seen</b>')\n    return view.unfird[0]")
    assert complains(box)
    assert message(box).startswith("Line 3, “return view.unfird[0]”: AttributeError")
    assert editor(box).blamed == 3 and "<b>seen</b>" in text(box) and "none your place" in text(box)
    editor(box).code = HUNTER
    assert editor(box).blamed == 0
    press(box, "Run")
    assert not complains(box) and "seen" not in text(box)


@pytest.mark.slow
def test_the_replay_shows_the_game_that_was_played_and_runs_no_code(tmp_path):
    calls = tmp_path / "calls"
    box = ran(
        f"import random\n{HEAD}with open({str(calls)!r}, 'a') as file: file.write('.')\n"
        "    yield from random.SystemRandom().sample(range(100), 100)",
        rivals=["scan"],
    )
    number, game = box._trial.worst
    press(box, "Replay worst game")
    assert f"game {number}," in message(box)
    press(box, "End")
    assert scene(box).log == game.log and scene(box).title == "yours"
    choose(box, "Against", "hunt-target")
    assert calls.read_text() == "." * 20
    with pytest.raises(AssertionError, match="0 of"):
        control(box, "Random fleet")


@pytest.mark.slow
def test_an_unfinished_game_has_no_place_but_can_be_replayed():
    box = box_with(HEAD + "yield from view.board.dark")
    press(box, "Replay worst game")
    assert complains(box) and "no game to replay" in message(box)
    press(box, "Run")
    assert "game 0 was left unfinished" in message(box)
    press(box, "Replay worst game")
    press(box, "End")
    assert len(scene(box).log) == 50


@pytest.mark.slow
def test_stop_keeps_the_games_so_far():
    async def session():
        box = box_with(STARTER, games=10_000)
        press(box, "Run")
        await until(box, lambda: "yours" in text(box) and "none" not in text(box))
        assert editor(box).locked and control(box, "Run").disabled
        press(box, "Stop")
        shown = text(box)
        await asyncio.sleep(0.05)
        assert text(box) == shown and message(box).startswith("Stopped. Yours takes place")
        assert not editor(box).locked

    asyncio.run(session())


def test_starting_again_can_be_undone():
    box = box_with(HUNTER)
    press(box, "Start again")
    assert editor(box).code == STARTER
    press(box, "Bring mine back")
    assert editor(box).code == HUNTER


def test_kept_code_comes_back_but_does_not_run():
    storage = Storage()
    editor(storage.show(CodeBox())).code = "1 / 0"
    box = storage.show(CodeBox())
    assert editor(box).code == "1 / 0" and "as you left it" in message(box)
    assert not complains(box)


def test_a_link_holds_no_code_and_runs_none():
    box = box_with(HUNTER)
    choose(box, "Seed", "9")
    assert link(box) == "games=20&seed=9&v=1"
    other = CodeBox()
    open_link(other, "games=20&seed=9&code=print(1)&run=1&v=1")
    assert editor(other).code == STARTER and "seed 9, 0 of 20 played" in repr(other)


@pytest.mark.parametrize(("label", "value"), [("Games", "1"), ("Games", "many"), ("Seed", "-1")])
def test_a_bad_setting_stays_until_it_is_mended(label, value):
    box = box_with(STARTER)
    choose(box, label, value)
    press(box, "Run")
    assert complains(box) and control(box, label).value == value and "0 of 20" in repr(box)


def test_a_download_is_named_for_its_author_or_else_for_its_code():
    def file_name(code, author):
        box, sent = box_with(code), []
        [field] = [f for f in parts(box, Text) if f.description == "Your name"]
        [button] = parts(box, FileButton)
        field.value, button.send = author, sent.append
        button._handle_custom_msg({}, [])
        return sent[0]["name"]

    assert file_name(HUNTER, " ../Zoë 李 ") == "Zoë-李.py"
    assert file_name(HUNTER, "") != file_name(STARTER, "")
