"""Chapter 2 in a real JupyterLab, run from top to bottom and then played with."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from .jupyterlab import lab_command, run_all_cells
from .reader import (
    PATIENCE,
    Visitor,
    choose,
    control,
    drag,
    instrument,
    keys,
    press,
    shows,
    square,
    tap,
    text,
)


def run_notebook(page, lab, name):
    page.goto(f"{lab}lab/tree/{name}?reset")
    run_all_cells(page)
    expect(page.locator(".bs-squares:not(.is-answer *)")).to_have_count(2, timeout=PATIENCE)


@pytest.fixture
def page(browser, lab):
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        run_notebook(page, lab, "02-fifty-shots.ipynb")
        yield page


def test_chapter_2_in_jupyterlab(page):
    assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    hunter, dodger = (instrument(page, key) for key in ("hunter", "dodger"))
    cells = page.locator(".jp-Notebook .jp-Cell").count()

    drag(hunter, "A5", "B8")
    shows(hunter, "Carrier is on B6-B10")
    tap(hunter, "B6")
    shows(hunter, "You hold Carrier")
    keys(hunter, "r", "Home", "ArrowUp", "Enter")  # all of them JupyterLab's shortcuts too
    shows(hunter, "Carrier is on A1-E1")
    expect(square(hunter, "A1")).to_be_focused()
    assert page.locator(".jp-Notebook .jp-Cell").count() == cells

    press(hunter, "Play")
    shows(hunter, re.compile(r"[3-9] of 50"))
    press(hunter, "Pause")
    shows(hunter, "Paused")
    paused = text(hunter)
    page.wait_for_timeout(600)
    assert text(hunter) == paused and "50 of 50" not in paused
    press(hunter, "Play")
    expect(control(hunter, "Pause")).to_be_visible()
    choose(hunter, "Board", "9x10")
    shows(hunter, re.compile(r"(?<!\d)0 of 45"))
    expect(control(hunter, "Play")).to_be_visible()

    tap(dodger, "F1")
    shows(dodger, "slips away")

    lab_command(page, "notebook:insert-cell-below")
    page.evaluate(
        "py => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(py)",
        "print('Mine:', hunter.fleet)",
    )
    lab_command(page, "notebook:run-cell")
    expect(page.locator(".jp-OutputArea-output", has_text="Mine:")).to_contain_text("Carrier A1-E1")


def test_solutions_open_folded(browser, lab):
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        page.goto(f"{lab}lab/workspaces/folded/tree/01-the-game.ipynb")
        headings = page.locator(".jp-Cell", has=page.locator("h4", has_text="Solution"))
        expect(headings.nth(3)).to_be_visible(timeout=PATIENCE)
        for heading in headings.all():
            answer = heading.locator("xpath=following-sibling::*[1]")
            expect(answer).to_be_hidden()
        heading.get_by_role("button", name=re.compile("hidden")).click()
        expect(answer).to_be_visible()


def test_a_cell_run_again_gets_its_own_state_back(browser, lab, tmp_path_factory):
    source = "from battleship.widgets import DodgingDestroyer\nDodgingDestroyer(4)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for _ in range(2)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path_factory.getbasetemp() / "lab0/notebooks/kept.ipynb")
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        page.goto(f"{lab}lab/workspaces/kept/tree/kept.ipynb")
        run_all_cells(page)
        expect(page.locator(".bs-squares")).to_have_count(2, timeout=PATIENCE)
        tap(instrument(page, "dodger"), "A1")
        page.wait_for_function("Object.keys(localStorage).some((k) => k.includes('kept.ipynb#'))")
        lab_command(page, "notebook:run-all-cells")
        shows(instrument(page, "dodger"), "as you left it")
        assert "1 shot fired" in text(instrument(page, "dodger"))
        assert "0 shots fired" in text(instrument(page, "dodger", 1))
