"""The code box of chapter 10, on the site and in a real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from battleship.experiments import simulate
from book.livebook.pyodide.cells.chapter import evaluate

from ..support.checkout import ROOT
from . import cells
from .cells import downloaded
from .jupyterlab import run_first_cell
from .reader import (
    PATIENCE,
    Visitor,
    choose,
    control,
    instrument,
    link,
    press,
    shows,
    wait_until_live,
)

NAME = "10-your-own-strategy"
CHAPTER = f"notebooks/{NAME}.html"
HEAD = "def strategy(view, dice):\n"
STUBBORN = (
    HEAD + "    while True:\n        try:\n            1 / 0\n        except:\n            pass"
)
INSIDE_C = f"import itertools\n{HEAD}    return sum(itertools.count())"


def code_of(box):
    return box.get_by_label("Your code")


def assert_code(box, code):
    """In the text area, or in the editor that has taken its place."""
    if box.locator(".cm-editor").count():
        lines = box.locator(".cm-line").all_text_contents()
        assert "\n".join(lines) == code
    else:
        expect(code_of(box)).to_have_value(code)


def open_editor(box):
    code_of(box).click()
    expect(box.locator(".cm-content")).to_be_focused()


def run(box, code):
    """Unlike `press`, this does not wait for Python, which may never answer."""
    expect(code_of(box)).to_be_editable()
    code_of(box).fill(code)
    control(box, "Run").click()


def contend(box):
    """Paste in the chapter's last version, and see the figures that native Python gives."""
    cells = nbformat.read(ROOT / "notebooks" / f"{NAME}.ipynb", as_version=4).cells
    code, names = next(c.source for c in cells if c.source.startswith("def large_edit")), {}
    exec(code, names)
    [expected] = simulate(names["large_edit"], games=10, seed=1)
    choose(box, "Games", 10)
    run(box, code)
    shows(box, "Yours takes place")
    shows(box, f"yours{expected.estimate}")
    press(box, "Replay worst game")
    shows(box, "your worst")
    press(box, "End")
    shows(box, f"yours: {max(expected.shots)} shots. The fleet is sunk.")


def make_mistakes(box):
    run(box, HEAD + "    print('<i>hello</i>')\n    return view.unfird[0]")
    shows(box, "Line 3, “return view.unfird[0]”: AttributeError")
    shows(box, "<i>hello</i>")
    run(box, STUBBORN)
    shows(box, "Line 2, “while True:”: still running after 2 s")


def stop_a_long_run(box):
    choose(box, "Games", 10_000)
    run(box, HEAD + "    return view.unfired[0]")
    shows(box, re.compile(r"\d of 5\s*your place"))
    press(box, "Stop")
    shows(box, "Stopped. Yours takes place")


def type_and_run(box):
    keyboard = box.page.keyboard
    code_of(box).fill("")
    keyboard.type("def strategy(view, dice):\nif view.log:\nreturn 100\n")
    keyboard.press("Shift+Tab")
    keyboard.type("return 0")
    keyboard.press("Control+Enter")
    shows(box, "Line 3, “return 100”: illegal square")
    typed = HEAD + "    if view.log:\n        return 100\n    return 0"
    assert_code(box, typed)
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(control(box, "Run")).to_be_focused()
    return typed


def test_on_the_site(visit):
    page = visit(CHAPTER)
    box = instrument(page, "code")
    assert not [url for url in visit.requests if "editor.js" in url]
    open_editor(box)
    contend(box)
    make_mistakes(box)
    expect(box.locator(".cm-marked")).to_have_text("while True:")
    stop_a_long_run(box)
    typed = type_and_run(box)
    with page.expect_download() as download:
        control(box, "Download").click()
    assert download.value.path().read_text("utf-8") == typed
    [held] = [cell.source for cell in downloaded(page).cells if "Your work" in cell.source]
    assert evaluate(held, "<cell>", {})._code == typed

    address = link(box)
    assert "return" not in address
    page.goto(address.replace("&v=1", "&code=print(1)&run=1&v=1"))
    wait_until_live(page)
    assert_code(box, typed)
    shows(box, re.compile(r"(?<![\d,])0 of 10,000"))
    page.reload()  # the link has been used, so this is the kept state
    wait_until_live(page)
    assert_code(box, typed)
    shows(box, "as you left it")


def test_stop_restarts_a_python_that_is_stuck_and_the_code_survives(visit):
    page = visit(CHAPTER)
    box = instrument(page, "code")
    open_editor(box)
    for code in (INSIDE_C, INSIDE_C + "  # again"):
        run(box, code)
        control(box, "Stop").press("Enter")
        expect(page.locator("body")).to_have_attribute("data-live", "loading", timeout=PATIENCE)
        wait_until_live(page)
        expect(page.locator(".live-news")).to_contain_text("restarted")
        expect(page.locator(".live")).to_be_focused()
        assert_code(box, code)
        open_editor(box)

    cell = cells.cell_with(page, CHAPTER, "CodeBox(")
    cells.write(cell, "import itertools\nsum(itertools.count())")
    cells.button(cell, "Run").click()
    expect(cell.locator(".cell-status")).to_have_text("Running…")
    code_of(box).fill("# typed while a cell ran")
    cells.button(cell, "Stop").click()
    cells.finished(cell, "error")
    wait_until_live(page)
    assert_code(box, "# typed while a cell ran")

    page.set_viewport_size({"width": 360, "height": 640})
    cells.button(cell, "Run").evaluate("(run) => run.scrollIntoView({block: 'center'})")
    expect(cells.run(cell, "1 / 0", "error").locator(".cell-error")).to_be_in_viewport()
    cells.run(cell, "from battleship.widgets import CodeBox\nCodeBox(games=500)")
    expect(control(box, "Games")).to_have_value("500")
    assert_code(box, "# typed while a cell ran")
    contend(box)


def test_the_text_area_serves_until_the_editor_comes_which_keeps_its_text_and_cursor(
    browser, site, profiles
):
    with Visitor(browser, site, profiles) as visitor:  # the console will rightly hold an error
        page, held = visitor(CHAPTER), []
        box = instrument(page, "code")
        page.route("**/editor.js*", lambda route: route.abort())
        run(box, HEAD + "    return 100")
        shows(box, "illegal square")

        page.route("**/editor.js*", lambda route: held.append(route))
        code_of(box).click()  # which asks for the editor again
        code_of(box).fill("ad")
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("b")
        held[0].continue_()
        expect(box.locator(".cm-content")).to_be_focused()
        page.keyboard.type("c")
        assert_code(box, "abcd")
        assert [fault for fault in visitor.faults if "ERR_FAILED" not in fault] == []


@pytest.fixture
def lab_page(browser, lab):
    with Visitor(browser, lab) as visitor:
        yield visitor.new_page()


def summon_box(page):
    run_first_cell(page)
    box = instrument(page, "code")
    expect(code_of(box)).to_be_visible(timeout=PATIENCE)
    return box


def test_in_jupyterlab(lab_page, lab):
    lab_page.goto(f"{lab}lab/workspaces/code/tree/{NAME}.ipynb")
    box = summon_box(lab_page)
    contend(box)
    make_mistakes(box)
    run(box, INSIDE_C)
    shows(box, "Your code stopped: still running after 2 s")
    stop_a_long_run(box)
    typed = HEAD + "    return 100"
    code_of(box).fill(typed)
    code_of(box).press("Control+Enter")
    shows(box, "Line 2, “return 100”: illegal square")

    lab_page.on("dialog", lambda dialog: dialog.accept())  # the notebook is unsaved
    lab_page.reload()
    box = summon_box(lab_page)
    shows(box, "as you left it")
    assert_code(box, typed)
