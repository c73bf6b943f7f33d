"""Take a passage from a chapter's text, or a cell's output from its built page, for a slide."""

import copy
import json
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .pyodide.cells.markup import delimited

_MARKDOWN = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
# Of a stepper, a slide takes the last picture.
_SHOWN = ".cell_output :is(.live, img, table, pre):not(.live *, .bs-stepper li:not(:last-child) *)"
_SENTENCE_END = r".*?(?:[.?!][*\")]*(?=\s|\Z)(?: ∎)?|(?=\n\n)|\Z)"
_PARAGRAPH_END = r".*?(?=\n\n|\Z)"
_MARKDOWN.use(dollarmath_plugin, renderer=delimited)


def rendered(markdown: str) -> BeautifulSoup:
    """Markdown as markup. Links become plain words, since they are relative to a chapter."""
    markup = BeautifulSoup(_MARKDOWN.render(markdown), "html.parser")
    for link in markup.select("a"):
        link.unwrap()
    return markup


def passage(text: str, words: str) -> str:
    """`A` is the sentence from A, `A ...` the paragraph from A, and `A ... B` ends at B's stop."""
    first, dots, last = (part.strip() for part in words.partition("..."))
    start, end = (r"[\s*]+".join(map(re.escape, part.split())) for part in (first, last))
    found = list(re.finditer(rf"\**{start}", text))
    if len(found) != 1:
        raise LookupError(f'"{first}" is in the cell {len(found)} times, and must be there once')
    rest = f".*?{end}{_SENTENCE_END}" if last else _PARAGRAPH_END if dots else _SENTENCE_END
    whole = re.match(rf"\**{start}{rest}", text[found[0].start() :], re.S)
    if not whole:
        raise LookupError(f'"{last}" does not follow "{first}"')
    if whole[0].count("**") % 2 or whole[0].count("$") % 2:
        raise LookupError("the passage ends inside bold type or a formula")
    return whole[0]


class Chapter:
    """A notebook, and the page that was built from it."""

    def __init__(self, notebook: Path, page: Path) -> None:
        self.cells = {cell["id"]: cell for cell in json.loads(notebook.read_bytes())["cells"]}
        self.page = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")

    def quote(self, name: str, words: str) -> list[Tag]:
        """A passage of a Markdown cell, or what a code cell shows, with its caption."""
        if name not in self.cells:
            raise LookupError(f"the chapter has no cell {name}")
        if self.cells[name]["cell_type"] == "markdown":
            text = "".join(self.cells[name]["source"])
            return list(rendered(passage(text, words)).find_all(recursive=False))
        code = [each for each, cell in self.cells.items() if cell["cell_type"] == "code"]
        cell = self.page.find("div", {"data-code-cell": str(code.index(name))})
        if not cell or not (shown := cell.select(_SHOWN)):
            raise LookupError(f"the cell {name} shows nothing")
        if (after := cell.find_next_sibling()) and after.css.match(".cell-caption"):
            shown.append(after)
        return [copy.copy(part) for part in shown]
