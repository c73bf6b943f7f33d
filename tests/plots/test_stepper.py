"""What a stepper holds. tests/browser/test_stepper.py presses its buttons."""

from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from battleship import BattleshipError
from battleship.plots import Chart, Curve, Scene, Stepper

from ..support.steps import sentences, steps_of

STRIP = Scene("1x3")


def test_each_kind_of_picture_is_an_image_with_words():
    chart = Chart("p", "shots", Curve({0: 1, 1: 2}))
    steps = steps_of(Stepper((Scene("1x3", "One"), "a"), ([STRIP] * 4, "b"), (chart, "c")))
    assert [step.img["alt"] for step in steps] == ["One", "4 boards", "shots against p"]
    assert [step.get("aria-current") for step in steps] == ["step", None, None]


def test_words_stay_words():
    words = """<b>it's "50%41" & #1</b>"""
    [step] = steps_of(stepper := Stepper((Scene("1x3", words), words)))
    assert sentences(stepper) == [words] == [step.img["alt"]] and "#" not in step.img["src"]
    image = ElementTree.fromstring(unquote(step.img["src"].partition(",")[2]))
    assert words in image.itertext()


def test_in_the_dark_the_paper_and_what_is_written_on_it_turn_and_a_board_s_marks_do_not():
    board, chart = Scene("1x2", "Title", labels={"A1": "on"}), Chart("p", "q", Curve({0: 1, 1: 2}))
    boards, curve = (
        ElementTree.fromstring(unquote(step.img["src"].partition(",")[2]))
        for step in steps_of(Stepper(([board] * 4, "a"), (chart, "b")))
    )
    turned = [(part.text, part.get("style")) for part in boards if part.get("style")]
    letters = [(text, "--dark-fill:#c7d6e4") for text in ("A", "1", "2", "Title")]
    assert turned == [(None, "--dark-fill:#000000"), *[(None, "--dark-fill:#d6eafd"), *letters] * 4]
    assert all(part.get("style") for part in curve[:-1])


def test_the_printed_form_betrays_a_change_to_a_picture_or_a_sentence():
    steps = [(STRIP, "a"), (STRIP, "b"), (Scene("1x3", shots="A2"), "a")]
    assert len({repr(Stepper((STRIP, "first"), step)) for step in steps}) == 3


@pytest.mark.parametrize(
    "step", [STRIP, "ab", ("a", STRIP), (STRIP, 1), ([], "a"), ([STRIP, 1], "a"), (STRIP, "a", "b")]
)
def test_a_bad_step_is_named(step):
    with pytest.raises(BattleshipError, match="step 2 must be a pair"):
        Stepper((STRIP, "fine"), step)


def test_no_steps_are_refused():
    with pytest.raises(BattleshipError, match="at least one step"):
        Stepper()
