"""Every instrument, once used, fits a projector's screen and can be read from the back.

Each is worked in Python and drawn as a still picture, which is quick. `test_every_page.py` shows
that such a picture matches the live instrument.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest
from ipywidgets.embed import dependency_state

from battleship import widgets
from battleship.widgets.parts.views import asset
from book.livebook.still import still

from ..support.operate import choose, press, tap
from .built import FRONT

SCORES = "\n".join(f"Pupil {chr(65 + n % 26)}, {40 + n * 7 % 31}" for n in range(30))
BATTLE = ["Start", ["A1", "B2", "C3"]]
# Its arguments, then the steps: a button to press, squares to tap, or a field and its value.
USES = {
    "Advisor": [{"log": "E5 miss\nF6 hit"}, ["F7"]],
    "BattleshipGame placing": [{}, "Shuffle"],
    "BattleshipGame battle": [{"seed": 1}, *BATTLE],
    "BattleshipGame over": [{"seed": 1}, *BATTLE, "Give up", "Give up now"],
    "BattleshipGame learning": [{"opponent": "learner", "seed": 1}],
    "BattleshipGame learned": [
        {"opponent": "learner", "seed": 1},
        *BATTLE,
        "Give up",
        "Give up now",
    ],
    "BattleshipGame review": [{"seed": 1}, *BATTLE, "Give up", "Give up now", "Review"],
    "CardTrick": [{}, ["B2", "C4"]],
    "ClassResults": [{}, ("Scores", SCORES), "Compare"],
    "CodeBox": [{"games": 10}, "Run"],
    "CodeBox replay": [{"games": 10}, "Run", "Replay worst game", "End"],
    "DodgingDestroyer": [{}, ["A1", "F1"]],
    "DodgingFleet": [{}, ["A1", "E5"]],
    "FleetEditor": [{}, ["A3"]],
    "Islands": [{}, ["A1"], "Finish"],
    "OptimalExplorer": [{}, ["A1"]],
    "PaintedAnswer": [{}, ["A1"], "Check"],
    "PairedSimulation": [{"games": 20}, "Run"],
    "PairedSimulation replay": [{"games": 20}, "Run", "Second's worst game", ("Shot", 30)],
    "ParityHunter": [{}, "Play"],
    "PatternPainter": [{}, ["A1"], "Show the proof"],
    "Replay": [{}, ("Shot", 30)],
    "SalvoDial": [{}, ("Shots in a turn", 5), "Show"],
    "ScoreMyFleet": [{"games": 5}, "Score"],
    "ScoreMyFleet replay": [{}, ("Shot", 20)],
    "SonarSearch": [{}, *["Let the rule look"] * 6],
}
_FAULTS = """frame => {
  const faults = [], seen = (selector) => [...frame.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility() && !part.closest(".bs-tick, .bs-code > *"));
  const boxOf = (part) => part.getBoundingClientRect();
  const parts = seen(".bs-art, .bs-instrument :is(p, .bs-button, .bs-field, .bs-readout, summary)");
  for (const [index, part] of parts.entries()) {
    const a = boxOf(part), name = part.textContent.slice(0, 30);
    const room = Math.min(a.left, a.top, innerWidth - a.right, innerHeight - a.bottom);
    if (room < 0) faults.push(`cut off: ${name}`);
    const over = (b) =>
      Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
    if (parts.slice(0, index).map(boxOf).some(over)) faults.push(`overlaps: ${name}`);
  }
  for (const text of seen(".bs-instrument :is(p, label, button, td, span), .bs-art text")) {
    const { a, b } = text.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    if (size < innerHeight / 50) faults.push(`${size}px: ${text.textContent}`);
  }
  if (frame.scrollHeight > innerHeight) faults.push(`it scrolls to ${frame.scrollHeight}`);
  const stages = seen(".bs-stage");
  if (stages.length !== 1) faults.push(`${stages.length} stages`);
  return faults;
}"""


def used(name):
    arguments, *steps = USES[name]
    instrument = getattr(widgets, name.split()[0])(**arguments)
    for step in steps:
        if isinstance(step, str):
            press(instrument, step)
        else:
            (tap if isinstance(step, list) else choose)(instrument, *step)
    return still(dependency_state(instrument, drop_defaults=False), instrument.model_id)


@pytest.fixture(scope="module")
def frame(browser, site):
    """The front page's frame, filling the window, with no Python started."""
    page = browser.new_page(service_workers="block")
    page.route("**/start.js*", lambda route: route.fulfill(body=""))
    page.goto(site + FRONT)
    page.add_style_tag(content=asset("game.css"))
    page.evaluate("document.body.dataset.live = 'ready'")
    page.locator(".live").evaluate("frame => frame.classList.add('live-filling')")
    yield page.locator(".live")
    page.close()


def test_no_instrument_is_left_out():
    assert {name.split()[0] for name in USES} == set(widgets.__all__)


@pytest.mark.parametrize("name", USES)
def test_a_used_instrument_fits_and_is_legible(frame, name):
    with ThreadPoolExecutor() as thread:  # away from Playwright's event loop, work ends at once
        picture = thread.submit(used, name).result()
    frame.locator(".live-stage").evaluate("(stage, html) => stage.innerHTML = html", picture)
    for width, height in (1280, 720), (1920, 1080):
        frame.page.set_viewport_size({"width": width, "height": height})
        assert frame.evaluate(_FAULTS) == [], (width, height)
