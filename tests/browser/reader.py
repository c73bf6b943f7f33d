"""Work an instrument in a page as a reader would, with the verbs of `support/operate.py`.

On the site each verb returns once Python has answered. In JupyterLab, and for work that goes on
by itself, wait for the result with `shows`.
"""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

PATIENCE = 90_000  # milliseconds, for a start on a busy machine
_SETTLE = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  do await frame(); while (document.body.hasAttribute("data-busy"));
  await frame();
}"""


class Visitor:
    """Opens pages of a site, and notes what they ask for and what goes wrong in them.

    Without `profiles` to borrow from, every visit is a first visit, with nothing cached.
    """

    def __init__(self, browser, site, profiles=None):
        self.browser, self.site, self._profiles = browser, site, profiles
        self.requests, self.faults = [], []
        self._contexts = ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._contexts.close()

    def new_page(self, width=1280, **options):
        """An empty page in a browser profile of its own. The options are Playwright's."""
        if self._profiles and set(options) <= {"has_touch"}:
            context = self._contexts.enter_context(self._profiles.lend(**options))
        else:
            options.setdefault("service_workers", "block")  # which would hide requests from tests
            context = self._contexts.enter_context(self.browser.new_context(**options))
        context.set_default_timeout(PATIENCE / 3)
        for event, listener in {
            "request": lambda request: self.requests.append(request.url),
            "response": lambda r: r.status < 400 or self.faults.append(f"{r.status} {r.url}"),
            "console": lambda line: line.type != "error" or self.faults.append(line.text),
            "weberror": lambda thrown: self.faults.append(str(thrown.error)),
        }.items():
            context.on(event, listener)
            self._contexts.callback(context.remove_listener, event, listener)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        return page

    def __call__(self, path, **options):
        """The page at a path within the site, once its instruments are live."""
        page = self.new_page(**options)
        page.goto(self.site + path)
        wait_until_live(page)
        return page


@pytest.fixture
def visit(browser, site, profiles):
    """`visit("notebooks/01-the-game.html", width=360)`. A console error fails the test."""
    with Visitor(browser, site, profiles) as visitor:
        yield visitor
        assert not visitor.faults, visitor.faults


def wait_until_live(page):
    if page.locator(".live").count():
        ended = "['ready', 'failed'].includes(document.body.dataset.live)"
        page.wait_for_function(ended, polling=50, timeout=PATIENCE)
        assert page.get_attribute("body", "data-live") == "ready", "the page failed to start"


def instrument(page, key, number=0):
    """The instrument with this `_key`; the first, if the page has several."""
    return page.locator(f".bs-instrument.is-{key}").nth(number)


def control(instrument, label):
    """The one visible control with this label, or else the one whose label starts so.

    Folds are opened until it is found.
    """
    closed = instrument.locator(".bs-fold details:not([open]) summary").filter(visible=True)
    while not (found := _in_sight(instrument, label)).count() and closed.count():
        closed.first.press("Enter")
    return found


def _in_sight(instrument, label):
    for name in (re.compile(rf"^\s*{re.escape(label)}{end}") for end in (r"\s*$", "")):
        found = instrument.get_by_role("button", name=name).or_(instrument.get_by_label(name))
        found = found.filter(visible=True)
        if found.count():
            break
    return found


def press(instrument, label, touch=False):
    """Press a button."""
    button = control(instrument, label)
    if touch:
        instrument.page.wait_for_timeout(460)  # or it could be the second of a double tap
    button.tap() if touch else button.click()
    settle(instrument)


def choose(instrument, label, value):
    """Pick from a list, move a slider, or type into a box and confirm it."""
    field = control(instrument, label)
    kind = field.evaluate("field => field.localName")
    if kind == "select":
        labels = [text.replace("\xa0", " ") for text in field.locator("option").all_text_contents()]
        field.select_option(index=labels.index(str(value)))
    elif field.get_attribute("role") == "slider":
        steps = value - round(float(field.get_attribute("aria-valuenow")))
        for _ in range(abs(steps)):
            field.press("ArrowRight" if steps > 0 else "ArrowLeft")
            settle(instrument)
    else:
        field.fill(str(value))
        field.press("Enter") if kind == "input" else field.blur()
    settle(instrument)


def square(instrument, name, board=0):
    """A square, found by its spoken name."""
    grid = instrument.locator(".bs-squares").filter(visible=True).nth(board)
    return grid.locator(f'[aria-label="{name}"], [aria-label^="{name},"]')


def tap(instrument, *squares, board=0, touch=False):
    """Click squares one after another, or tap them if the page was opened with `has_touch`."""
    for name in squares:
        target = square(instrument, name, board)
        target.tap() if touch else target.click()
        settle(instrument)


def drag(instrument, start, end, board=0, touch=False):
    """Drag from one square to another with the mouse, or with a finger."""
    page = instrument.page
    square(instrument, start, board).evaluate(
        "square => square.closest('svg').scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    boxes = [square(instrument, name, board).bounding_box() for name in (start, end)]
    (x, y), (to_x, to_y) = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
    if touch:
        screen = page.context.new_cdp_session(page)
        path = [[{"x": x + (to_x - x) * n / 6, "y": y + (to_y - y) * n / 6}] for n in range(7)]
        kinds = ["touchStart", *["touchMove"] * 6, "touchEnd"]
        for kind, points in zip(kinds, [*path, []], strict=True):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(to_x, to_y, steps=6)
        page.mouse.up()
    settle(instrument)


def keys(instrument, *names):
    """Press keys, wherever the focus is."""
    for name in names:
        instrument.page.keyboard.press(name)
    settle(instrument)


def link(instrument):
    """Press "Copy link", and return the address."""
    page, frame = instrument.page, instrument.locator("xpath=ancestor::*[@data-cell]")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(frame, "Copy link")
    expect(frame.locator(".live-news")).to_have_text("Link copied.")
    return page.evaluate("navigator.clipboard.readText()")


def settle(instrument):
    """Wait for Python's answer, and fail if it reports a fault."""
    instrument.page.evaluate(_SETTLE)
    assert "has a fault" not in message(instrument), message(instrument)


def message(instrument):
    """What the instrument last said."""
    return " ".join(instrument.locator(".bs-message").all_text_contents())


def complains(instrument):
    """Whether what it last said is shown as an error."""
    return instrument.locator(".bs-error").count() > 0


def text(instrument):
    """Its message, figures and paragraphs, as plain words with single spaces between."""
    found = instrument.locator(".bs-message, .bs-html").filter(visible=True).all_inner_texts()
    return " ".join(" ".join(found).split())


def shows(instrument, words):
    """Wait until the instrument shows these words, or this pattern."""
    expect(instrument).to_contain_text(words, timeout=PATIENCE / 3)


def spoken(instrument, name, board=0):
    """A square's spoken name, such as "B5, ship, hit"."""
    return square(instrument, name, board).get_attribute("aria-label")
