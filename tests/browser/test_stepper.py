"""A proof's steps: with no Python, after a rerun, on paper, and in JupyterLab."""

from io import BytesIO

import nbformat
from PIL import Image
from playwright.sync_api import expect

from ..support.checkout import ROOT
from .cells import cell_with, run, write
from .jupyterlab import run_all_cells
from .reader import PATIENCE, Visitor

CHAPTER = "notebooks/02-fifty-shots.html"


def at(stepper, place, words):
    expect(stepper.get_by_role("listitem")).to_contain_text([words])
    expect(stepper.get_by_role("img")).to_have_count(1)
    expect(stepper.get_by_role("status")).to_contain_text(f"Step {place} of 5 {words}")
    assert stepper.get_by_role("img").evaluate("image => image.naturalWidth")


def is_dark(picture):
    """Whether the paper is, just inside the top left corner."""
    return Image.open(BytesIO(picture.screenshot())).convert("L").getpixel((12, 5)) < 40


def step_through(stepper, shots):
    back, onward = (stepper.get_by_role("button", name=name) for name in ("Back", "Next"))
    expect(back).to_be_disabled()
    onward.click()
    at(stepper, 2, "A shot")
    for key, place, words in [
        ("Enter", 3, "So "),
        ("Space", 4, f"Even {shots} shots"),
        ("Home", 1, "The destroyer"),
        ("ArrowLeft", 1, "The destroyer"),
        ("ArrowRight", 2, "A shot"),
        ("End", 5, "Had the"),
        ("Enter", 5, "Had the"),
    ]:
        stepper.page.keyboard.press(key)
        at(stepper, place, words)
    expect(onward).to_be_disabled()
    expect(onward).to_be_focused()
    back.click()
    at(stepper, 4, "Even")


def test_it_steps_before_python_starts_and_follows_an_edit(visit):
    page, held = visit.new_page(360), []
    page.route("**/live/*/host.js", lambda route: held.append(route))
    page.goto(visit.site + CHAPTER, wait_until="domcontentloaded")
    stepper = page.locator(".bs-stepper")
    height = stepper.bounding_box()["height"]
    step_through(stepper, 49)
    assert stepper.bounding_box()["height"] == height
    assert stepper.get_by_role("img").bounding_box()["height"] > height / 2

    assert not is_dark(stepper.get_by_role("img"))
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert is_dark(stepper.get_by_role("img"))

    page.emulate_media(media="print")
    expect(stepper.get_by_role("img").first).to_have_css("color-scheme", "light")
    expect(stepper.get_by_role("img")).to_have_count(5)
    expect(stepper.get_by_role("button")).to_have_count(0)
    page.emulate_media(media="screen")

    assert page.get_attribute("body", "data-live") == "loading"
    held[0].continue_()
    page.wait_for_selector(".cell-bar", state="attached")
    smaller = "from battleship import Board\nboard = Board(4, 4)"
    write(cell_with(page, CHAPTER, "board = "), smaller)
    run(cell_with(page, CHAPTER, "Stepper("))
    step_through(stepper, 7)


def test_without_javascript_every_step_shows(visit):
    page = visit.new_page(java_script_enabled=False)
    page.goto(visit.site + CHAPTER)
    expect(page.locator(".bs-stepper").get_by_role("img")).to_have_count(5)
    expect(page.locator(".bs-stepper").get_by_role("button")).to_have_count(0)


def test_jupyterlab_lists_the_steps_until_it_has_run_them(browser, lab, tmp_path_factory):
    notebook = nbformat.read(ROOT / "notebooks/02-fifty-shots.ipynb", 4)
    needed = {"cell-5", "cell-8", "cell-22", "cell-23"}
    notebook.cells = [cell for cell in notebook.cells if cell.id in needed]
    nbformat.write(notebook, tmp_path_factory.getbasetemp() / "lab0/notebooks/steps.ipynb")
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        page.goto(f"{lab}lab/workspaces/steps/tree/steps.ipynb")
        stepper = page.locator(".bs-stepper")
        expect(stepper.get_by_role("img")).to_have_count(5, timeout=PATIENCE)
        assert stepper.get_by_role("img").last.evaluate("i => i.decode().then(() => true)")
        expect(stepper.get_by_role("button")).to_have_count(0)

        run_all_cells(page)
        step_through(stepper, 49)
