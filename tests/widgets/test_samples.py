"""What the second edition kept in browsers, and its links, open whole."""

import json

import pytest

from battleship import widgets

from ..support.operate import complains, link, open_link, press, text
from ..support.samples import INSTRUMENTS, made
from ..support.storage import Storage

BY_CODE = {sample["code"]: sample for sample in INSTRUMENTS}


def reloaded(sample):
    return Storage({sample["key"]: sample["record"]}).show(made(sample))


def test_every_kind_of_instrument_has_a_sample():
    assert {code.partition("(")[0] for code in BY_CODE} == set(widgets.__all__)


@pytest.mark.slow
@pytest.mark.parametrize("sample", BY_CODE.values(), ids=list(BY_CODE))
def test_its_record_its_way_back_and_its_link_open_whole(sample):
    instrument, record = reloaded(sample), json.loads(sample["record"])
    assert not complains(instrument) and instrument._kept() == record["now"]
    assert (repr(instrument), link(instrument)) == (sample["summary"], sample["link"])
    if record["now"].get("painting"):  # which hides the advisor's Undo
        press(instrument, "Cancel")
    for earlier in reversed(record["earlier"]):
        press(instrument, instrument._undo_button.description)
        assert instrument._steps_of(instrument._kept()) == instrument._steps_of(earlier)
    open_link(instrument := made(sample), sample["link"])
    assert not complains(instrument) and link(instrument) == sample["link"]


@pytest.mark.slow
def test_the_learner_remembers_the_fleets_that_it_had_seen():
    game = reloaded(BY_CODE["BattleshipGame()"])
    assert len(game._series.learner.seen) == 2 and "Learner" in text(game)
