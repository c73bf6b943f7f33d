"""What instruments share: links, errors in words, and work that can be stopped."""

import asyncio
import subprocess
import sys
from urllib.parse import parse_qsl, urlencode

import pytest

from battleship import BattleshipError, Rules, deal, widgets
from battleship.widgets import DodgingDestroyer, FleetEditor, ParityHunter
from battleship.widgets.parts import ui
from battleship.widgets.parts.console import Console
from battleship.widgets.parts.instrument import Instrument

from ..support.operate import choose, complains, link, message, open_link, press, scene, tap, until

EVERY_KIND = [
    kind
    for kind in (getattr(widgets, name) for name in widgets.__all__)
    if isinstance(kind, type) and issubclass(kind, Instrument)
]


def used_editor():
    return FleetEditor(deal(Rules("7x9", "Old Ketch & Co:4,Sloop:1", "never")))


def used_hunter():
    hunter = ParityHunter(used_editor())
    choose(hunter, "Colour", "light")
    press(hunter, "Step")
    return hunter


def used_dodger():
    dodger = DodgingDestroyer("4x5", dominoes=False)
    tap(dodger, "C1", "C3", "A1")
    return dodger


USED = pytest.mark.parametrize("make", [used_editor, used_hunter, used_dodger])


@pytest.mark.slow
@pytest.mark.parametrize("kind", EVERY_KIND)
def test_every_instrument_opens_without_complaint_and_stores_the_same_text_each_time(kind):
    instrument = kind()
    assert message(instrument) and not complains(instrument)
    assert instrument._repr_mimebundle_()["text/plain"] == repr(kind())


@pytest.mark.slow
@pytest.mark.parametrize("kind", EVERY_KIND)
@pytest.mark.parametrize("query", ["", "board=8", "v=2", "v=1&board=" + "9" * 30_000], ids=len)
def test_every_instrument_survives_a_link_that_cannot_be_read(kind, query):
    instrument = kind()
    open_link(instrument, query)
    assert complains(instrument) and "link is damaged" in message(instrument)
    assert repr(instrument) == repr(kind())


@USED
def test_a_link_brings_back_the_state(make):
    used = make()
    fresh = type(used)()
    open_link(fresh, f"?for={used._key}&{link(used)}")
    assert not complains(fresh)
    assert (scene(fresh), repr(fresh), link(fresh)) == (scene(used), repr(used), link(used))


@USED
@pytest.mark.slow
def test_a_link_cut_short_or_spoilt_gives_a_message_and_the_default(make):
    used = make()
    fresh, query = type(used)(), link(used)
    opening, state = link(fresh), dict(parse_qsl(query))
    cut = [query[:end] for end in range(len(query))]
    spoilt = [urlencode({**state, key: junk}) for key in state for junk in ("<b>", "Z99", "-1")]
    for damaged in cut + spoilt:
        fresh._say("")
        open_link(fresh, damaged)
        assert complains(fresh) and "link is damaged" in message(fresh), damaged
        assert link(fresh) == opening


class Counter(Console):
    """Counts for ever, or until it meets the error that it was given."""

    _key = "counter"

    def __init__(self, error=None):
        super().__init__()
        self.count, self.error, self.shown = 0, error, ui.html(lambda: str(self.count))
        go = ui.button("Go", lambda: self._start(self._counting()))
        self._lay_out(go, ui.button("Stop", self._stop), self._message, self.shown)

    def _counting(self):
        while self.count < 3 or not self.error:
            self.count += 1
            yield
        raise self.error


def test_endless_work_shows_its_progress_and_can_be_stopped():
    async def session():
        counter = Counter()
        press(counter, "Go")
        await until(counter, lambda: int(counter.shown.value) >= 5)
        press(counter, "Stop")
        reached = counter.count
        await counter._task
        assert counter.count == reached

    asyncio.run(session())


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (BattleshipError("no room"), "No room."),
        (KeyError("oops"), "This instrument has a fault: KeyError('oops')"),
    ],
)
def test_an_error_ends_the_work_and_is_shown_with_the_partial_result(error, words):
    async def session():
        counter = Counter(error)
        press(counter, "Go")
        await counter._task
        assert (message(counter), complains(counter), counter.shown.value) == (words, True, "3")

    asyncio.run(session())


def test_the_helpers_notice_a_fault():
    with pytest.raises(AssertionError, match="has a fault"):
        press(Counter(KeyError()), "Go")


def test_instruments_import_nothing_that_the_browser_lacks():
    code = "import sys, battleship.widgets; print({'matplotlib', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "name", ["Advisor", "BattleshipGame", "ClassResults", "CodeBox", "PairedSimulation"]
)
@pytest.mark.slow
def test_an_edition_s_name_does_for_the_rules(name):
    make = getattr(widgets, name)
    by_name, in_full = make(rules="dyk"), make(rules=Rules(edition="dyk"))
    if name == "CodeBox":  # whose link holds no rules
        assert by_name._rules == in_full._rules
    else:
        assert link(by_name) == link(in_full) != link(make())
    with pytest.raises(BattleshipError):
        make(rules="chess")
