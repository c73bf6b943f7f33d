"""Every instrument, through a double tap on each button, a refusal, a reload and a second tab.

The first tab is a small phone's. There each message must be in view, and the focus never dropped.
"""

import json
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from battleship import widgets

from ..support.checkout import ROOT
from ..support.samples import INSTRUMENTS
from .built import PAGES, frames, soup
from .cells import cell_with, downloaded, run
from .reader import (
    choose,
    complains,
    control,
    instrument,
    link,
    message,
    press,
    settle,
    shows,
    tap,
    wait_until_live,
)

PAINTED = "notebooks/02-fifty-shots.html"
KEYS = {getattr(widgets, name)._key for name in widgets.__all__}
_COUNT_PRESSES = """() => {
  window.presses = 0;
  addEventListener("focusin", ({ target }) => window.pressedIn = target.closest(".bs-instrument"));
  document.addEventListener("click", ({ target }) => presses += !!target.closest("button"));
}"""
_STORE = """(records) => {
  Object.assign(localStorage, records);
  dispatchEvent(new Event("storage"));
}"""
# All that is drawn or set. Messages differ between tabs, and so may work that is under way.
# A splash is gone in a moment, and plays only in a tab that saw the shot land.
_PICTURE = """(root) => [...root.querySelectorAll(".bs-board,select,input,textarea,.cm-content")]
  .filter((part) => part.closest(".bs-instrument") === root && part.checkVisibility())
  .map((part) => part.value ?? part.querySelector(".bs-art")?.outerHTML ?? part.innerText)
  .map((picture) => picture.replace(/<g class="bs-effect.*?<\\/g>/g, ""))"""
_ECHO_OR_MESSAGE_IS_IN_VIEW = """async (outer) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const inner = window.pressedIn, root = outer.contains(inner) && inner.offsetWidth ? inner : outer;
  const own = (part) => part.closest(".bs-instrument") === root;
  const line = [...root.querySelectorAll(".bs-message p")].find(own);
  const echo = line.previousSibling;
  const echoed = echo.checkVisibility() && echo.dataset.text === line.innerText, text = new Range();
  text.selectNodeContents(line);
  const { top, bottom } = (echoed ? echo : text).getBoundingClientRect();
  return top > -1 && bottom < innerHeight + 1 && (echoed || line.scrollHeight <= line.clientHeight);
}"""
# What the page's first frame shows of each still picture.
_WATCH_STILLS = """window.stills = {};
(function look() {
  for (const still of document.querySelectorAll(":is(.live, .cell-widget) > [inert] > *")) {
    const id = still.closest(".live")?.id ?? "answer", art = still.querySelector(".bs-art");
    if (id in stills || still.closest(".live-waking")) continue;
    if (!still.checkVisibility({ visibilityProperty: true })) stills[id] = null;
    else if (document.readyState !== "loading") stills[id] = art?.outerHTML ?? "";
    else window[`seen ${id}`] = true;
  }
  if (document.body?.dataset.live !== "ready") requestAnimationFrame(look);
})();"""
_STILL = "(id) => stills[id] ?? window[`seen ${id}`] ?? null"
_DEAFEN = "() => { Worker.prototype.postMessage = () => {}; }"
BOXES = ".bs-field:not(.bs-command) :is(textarea, [type=text]), .bs-code :is(textarea, .cm-content)"


def tour():
    """Few pages that between them hold every kind of instrument, each with its own kinds."""
    found = {page: frames(page).keys() & KEYS for page in PAGES}
    found[PAINTED].update("answer" for _ in soup(PAINTED).select(".cell-widget .is-answer"))
    stops, left = {}, set().union(*found.values())
    while left:
        page = max(found, key=lambda page: len(found[page] & left))
        stops[page] = sorted(found[page] & left)
        left -= found[page]
    return stops


def wake(page, keys):
    """A painted answer is a picture until its cell is run. The folds are opened."""
    wait_until_live(page)
    if "answer" in keys:
        run(cell_with(page, PAINTED, "PaintedAnswer("))
    page.locator(".bs-fold details").evaluate_all("folds => folds.forEach((f) => f.open = true)")


def framed(page, key):
    if key == "answer":
        return page.locator(".cell-widget .is-answer").first
    return page.locator(f"#{key}.live .bs-instrument").first


@contextmanager
def answering_in_view(shown, what):
    before = message(shown)
    yield
    settle(shown)
    if message(shown) != before:
        assert shown.evaluate(_ECHO_OR_MESSAGE_IS_IN_VIEW), f"{what}: {message(shown)}"


def stop_any_job(shown):
    buttons = shown.locator("button.bs-part:enabled").filter(visible=True)
    for stop in ("Stop", "Pause"):
        buttons.filter(has_text=stop).evaluate_all("found => found.forEach((b) => b.click())")
    settle(shown)


def press_by_keyboard(shown, label):
    with answering_in_view(shown, label):
        control(shown, label).first.press("Enter")
    assert shown.evaluate("(root) => root.contains(document.activeElement)"), label


def type_unheard(shown):
    """Type in each of its own boxes, and give what they must then hold. None is left, or sent."""
    texts = {}
    for box in shown.locator(BOXES).filter(visible=True).all():
        if box.evaluate("(box) => !box.closest('.bs-instrument .bs-instrument')"):
            label = box.evaluate("(box) => box.ariaLabel ?? box.labels[0].textContent")
            box.fill(texts.setdefault(label, f"unheard {len(texts)}"))
    return texts


def double_tap_each_button(shown):
    page, pressed = shown.page, set()
    buttons = shown.locator("button.bs-part:enabled").filter(visible=True)
    while labels := [label for label in buttons.all_inner_texts() if label not in pressed]:
        pressed.add(label := labels[0])
        button = buttons.filter(has_text=label).first
        if label.strip() in ("Stop", "Pause", "Review"):
            continue  # it may be gone by now, or take long
        repeats = "bs-repeats" in button.get_attribute("class")
        page.evaluate("presses = 0")
        with answering_in_view(shown, label):
            button.dblclick()
        assert page.evaluate("presses") == 1 + repeats, label
        page.wait_for_timeout(100)
        stop_any_job(shown)


def refuse_a_setting(shown):
    fields = shown.locator(".bs-field:not(.bs-command) input[type=text]").filter(visible=True)
    if not fields.count():
        return
    field = fields.first
    before = field.input_value()
    with answering_in_view(shown, "a refusal"):
        field.fill("many")
        field.press("Enter")
    expect(shown.locator(".bs-refused input")).to_have_value("many")
    for main in shown.locator(".bs-main:enabled").filter(visible=True).all()[:1]:
        main.click()
        shows(shown, "first:")
    assert complains(shown) and field.input_value() == "many"
    field.fill(before)
    field.press("Enter")
    expect(shown.locator(".bs-refused")).to_have_count(0)
    settle(shown)


def change(shown, number):
    """Do something that the instrument must keep: something else for each number."""
    seen = {
        "code": shown.locator(".bs-code :is(textarea, .cm-content)"),
        "number": control(shown, "Games").or_(control(shown, "Seed")),
        "list": shown.locator("select").filter(visible=True),
        "board": shown.locator(".bs-tappable rect").filter(visible=True),
    }
    if seen["code"].count():
        seen["code"].fill(f"# edit {number}")
    elif seen["number"].count():
        seen["number"].first.fill(str(10 + number))
        seen["number"].first.press("Enter")
    elif seen["board"].count() and not shown.locator(".bs-handle").count():
        (square := seen["board"].nth(2 * number)).scroll_into_view_if_needed()
        with answering_in_view(shown, "a tap"):
            square.click()
            place = square.bounding_box()
        expect(shown.locator(".bs-awaiting")).to_have_count(0)  # the game's reply takes a beat
        assert square.bounding_box() == pytest.approx(place, abs=1)
    else:
        choice = seen["list"].last
        choice.select_option(index=(choice.evaluate("list => list.selectedIndex") + 1) % 2)
    settle(shown)


def open_the_second_edition_s_records(page, path):
    """Store them as another tab would. Each instrument must then give the link that it gave."""
    samples = [sample for sample in INSTRUMENTS if sample["page"] == path and sample["frame"]]
    place = urlsplit(page.url).path.removesuffix(".html")
    records = {f"battleship:{place}#{s['frame']}:0:{s['key']}": s["record"] for s in samples}
    page.evaluate(_STORE, records)
    for sample in samples:
        settle(shown := framed(page, sample["frame"]))
        query = urlsplit(link(shown)).query
        assert set(parse_qsl(sample["link"])) <= set(parse_qsl(query)) and not complains(shown)


def test_the_tour_meets_every_instrument():
    assert {key for keys in tour().values() for key in keys} == KEYS


@pytest.mark.parametrize(("path", "keys"), tour().items(), ids=list(tour()))
def test_nothing_is_lost_and_nothing_done_twice(visit, path, keys):
    def pictures(page):
        return {key: framed(page, key).evaluate(_PICTURE) for key in keys}

    first = visit.new_page()
    first.set_viewport_size({"width": 360, "height": 640})
    first.add_init_script(_WATCH_STILLS)
    first.goto(visit.site + path)
    wake(first, keys)
    for key in keys:
        art = framed(first, key).evaluate("(root) => root.querySelector('.bs-art')?.outerHTML")
        assert first.evaluate(_STILL, key) == (art or ""), key
    first.evaluate(_COUNT_PRESSES)
    opening = pictures(first)
    for key in keys:
        shown = framed(first, key)
        refuse_a_setting(shown)
        double_tap_each_button(shown)
        if control(shown, "Reset all").is_enabled():
            press_by_keyboard(shown, "Reset all")
        if key == "game":
            press_by_keyboard(shown, "Start")
            expect(shown.locator(".bs-theirs rect:focus")).to_have_count(1)
    for key in keys:
        change(framed(first, key), 1)
    left = pictures(first)
    assert not [key for key in keys if left[key] == opening[key]]

    second = first.context.new_page()
    second.goto(first.url)
    wake(second, keys)
    assert pictures(second) == left
    for key in keys:
        change(framed(second, key), 2)
    newer = pictures(second)
    assert not [key for key in keys if newer[key] == left[key]]
    first.bring_to_front()
    for key in keys:
        shows(framed(first, key), "follows your other tab")
    assert pictures(first) == newer
    second.close()

    assert not [key for key in first.evaluate("Object.keys(localStorage)") if ":typed" in key]
    first.reload()
    wake(first, keys)
    assert pictures(first) == newer
    assert [first.evaluate(_STILL, key) for key in keys] == [None] * len(keys)
    open_the_second_edition_s_records(first, path)

    first.evaluate(_DEAFEN)  # as a busy Python is
    typed = {key: type_unheard(framed(first, key)) for key in keys}
    for text in typed.get("code", {}).get("Your code", "").splitlines():
        assert any(text in cell.source for cell in downloaded(first).cells)
    if any(typed.values()):
        first.reload()
        wake(first, keys)
    for key, texts in typed.items():
        for label, text in texts.items():
            box = framed(first, key).locator(BOXES).and_(first.get_by_label(label, exact=True))
            expect(box.first).to_have_value(text)


def page_with(key):
    return next(page for page in PAGES if key in frames(page))


def test_a_link_is_opened_once_and_a_typed_shot_is_fired_only_by_enter(visit):
    page = visit(page_with("advisor"), has_touch=True, width=360)
    advisor = instrument(page, "advisor")
    miss = control(advisor, "Miss")
    miss.scroll_into_view_if_needed()
    box = miss.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    settle(advisor)
    assert control(advisor, "Log").input_value() == "E5 miss\n"
    link(advisor)
    press(advisor, "New game")
    press(advisor, "Hit")
    page.reload()
    wait_until_live(page)
    assert control(advisor, "Log").input_value() == "E5 hit\n"

    page.goto(visit.site + page_with("game"))
    wait_until_live(page)
    game = instrument(page, "game")
    press(game, "Start")
    control(game, "Fire at").fill("A1")
    tap(game, "A6")
    assert "You: A6" in message(game) and game.locator(".bs-shots tr").count() == 2
    choose(game, "Fire at", "A1")
    assert "You: A1" in message(game)

    keys = page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('battleship'))")
    own = f"battleship:/{visit.site.split('/', 3)[3]}"  # so another copy on this host keeps apart
    assert len(keys) == 2 and all(key.startswith(own) for key in keys)


def test_the_second_edition_s_edits_ticks_and_painted_answer_open(visit):
    sample = json.loads((ROOT / "tests/samples/browser-storage-2.json").read_text("utf-8"))
    page = visit.new_page()
    page.goto(visit.site + PAINTED)
    folder = visit.site.split("/", 3)[3]
    page.evaluate(_STORE, {key.replace(":/", f":/{folder}", 1): sample[key] for key in sample})
    page.reload()
    expect(page.get_by_role("img", name="Done")).to_have_count(1)
    expect(page.locator("main")).to_contain_text("sets_of_fifty = 2  # my own answer")
    wake(page, ["answer"])
    shows(framed(page, "dodger"), "2 shots fired")
    shows(framed(page, "answer"), "2 squares painted")
