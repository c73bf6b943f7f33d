"""Edit and run a page's cells as a reader would."""

from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect

from .built import page_script
from .reader import PATIENCE

# What each cell shows, in a form that is the same for a stored output and a fresh one.
_SHOWN = """(cells) => Object.fromEntries(cells.map((cell) => {
  const output = cell.querySelector(".cell_output").cloneNode(true);
  const all = (selector) => [...output.querySelectorAll(selector)];
  for (const part of all(".copybtn")) part.remove();
  for (const part of all(".live, .cell-widget")) part.replaceWith("[widget]");
  for (const part of all("img")) part.replaceWith("[picture]");
  for (const part of all("td, th")) part.append(part.matches(".text-right") ? " >| " : " | ");
  const printed = all("pre").map((pre) => pre.textContent.trimEnd());
  for (const part of all("pre")) part.replaceWith("[printed]");
  const words = output.textContent.replace(/\\s+/g, " ").replace(/ ?(\\[\\w+\\]) ?/g, "$1");
  return [cell.dataset.codeCell, [words.trim(), ...printed]];
}))"""


def shown(page):
    """For each cell's number, its output's words and then each block that it printed."""
    return page.locator("[data-code-cell]").evaluate_all(_SHOWN)


def cell_with(page, path, code):
    """The first cell whose code in the book holds these letters."""
    sources = [cell["source"] for cell in page_script(path)["cells"]]
    return numbered(page, next(n for n, source in enumerate(sources) if code in source))


def numbered(page, number):
    """A cell, unfolded."""
    cell = page.locator(f'[data-code-cell="{number}"]')
    cell.locator(".cell-bar").evaluate(
        "(part) => { while ((part = part.parentElement.closest('details'))) part.open = true; }"
    )
    return cell


def button(cell, name):
    return cell.locator(".cell-bar").get_by_role("button", name=name, exact=True)


def write(cell, code):
    """Type code in place of a cell's."""
    if not cell.locator(".cell-editor").count():
        button(cell, "Edit").click()
    cell.locator(".cell-editor .cm-content").click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def finished(cell, how="ok"):
    """Wait for a cell to end as expected, and return its output."""
    expect(cell).not_to_have_attribute("data-waiting", "", timeout=PATIENCE)
    assert cell.get_attribute("data-ran") == how, cell.inner_text()
    return cell.locator(".cell_output")


def run(cell, code=None, how="ok"):
    """Run a cell, perhaps with new code, and return its output."""
    if code is not None:
        write(cell, code)
    button(cell, "Run").click()
    return finished(cell, how)


def downloaded(page):
    """The notebook that the page gives, which must be valid and named after it."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").click()
    assert download.value.suggested_filename == f"{Path(urlsplit(page.url).path).stem}.ipynb"
    notebook = nbformat.reads(download.value.path().read_text("utf-8"), as_version=4)
    nbformat.validate(notebook)
    return notebook


def run_all(page, patience=10 * PATIENCE):
    """Press "Run all", and wait for the end."""
    page.eval_on_selector_all(".cell-fold", "all => all.forEach((fold) => fold.open = true)")
    page.get_by_role("button", name="Run all").click()
    page.wait_for_function(
        "!document.querySelector('[data-waiting]')", polling=100, timeout=patience
    )
