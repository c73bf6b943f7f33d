"""Give the plain Markdown of a notebook its look on the site."""

import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from .addresses import BLURB, COVER, tags

_MENDS = {
    # Half a megabyte of script, to redraw icons that the theme also has as a font.
    r'<script defer src="[^"]*/fontawesome\.js[^"]*"></script>': "",
    # The theme gives every page the search's scripts, which only the page of results needs.
    r'<script src="[./]+(_static/(searchtools|language_data)|searchindex)\.js"></script>': "",
    '<script src="searchindex.js">': '<script src="_static/sections.js">',
    # In the theme and myst-nb, these controls have no spoken name, or one that is not their label.
    r'(class="btn search-button-field[^>]*) aria-label="Search"': r"\1",
    r'(<i class="theme-switch [^>]*) title="[^"]*"': r"\1",
    r'<summary aria-label="Toggle hidden content">': "<summary>",
    r'<summary>(?=<span class="toctree-toggle")': '<summary aria-label="Pages in this section">',
}


def fold_solutions(_app: Sphinx, doctree: nodes.document) -> None:
    """Fold each section headed "Solution", as JupyterLab does by the heading's metadata."""
    for section in list(doctree.findall(nodes.section)):
        if section[0].astext() == "Solution":
            opening = '<details class="solution"><summary>Solution</summary>'
            start, end = (nodes.raw(text=tag, format="html") for tag in (opening, "</details>"))
            section.parent.replace(section, [start, *section.children[1:], end])


def mark_captions(_app: Sphinx, doctree: nodes.document) -> None:
    """A paragraph all in italics, straight after a cell, is that cell's caption."""
    for paragraph in doctree.findall(nodes.paragraph):
        before = paragraph.previous_sibling()
        after_cell = isinstance(before, nodes.container) and "cell" in before["classes"]
        if after_cell and len(paragraph) == 1 and isinstance(paragraph[0], nodes.emphasis):
            paragraph["classes"].append("cell-caption")


def mend_markup(site: Path) -> None:
    """Edit the finished pages, which is less to keep up than copies of the theme's templates."""
    for page in site.rglob("*.html"):
        markup = page.read_text(encoding="utf-8")
        for fault, mended in _MENDS.items():
            markup = re.sub(fault, mended, markup)
        page.write_text(markup, encoding="utf-8")
    # Sphinx's highlighter would wipe the note that a link is spent, and a reload open it again.
    script = site / "_static" / "sphinx_highlight.js"
    code = script.read_text(encoding="utf-8").replace(
        'window.history.replaceState({}, "", url);', ""
    )
    script.write_text(code, encoding="utf-8")


def write_entrance(site: Path, config: Config) -> None:
    """The stock redirect to the front page names no icon, so browsers ask for a missing one."""
    front, title = f"{config.root_doc}.html", escape(config.html_title)
    preview = tags(config, "", config.html_title, BLURB, COVER)
    (site / "index.html").write_text(
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>{preview}'
        f'<link rel="icon" href="data:,"><meta http-equiv="refresh" content="0; url={front}">'
        f'<a href="{front}">{title}</a></html>\n',
        encoding="utf-8",
    )


def drop_unused_scripts(context: dict[str, Any]) -> None:
    """Jupyter Book loads Thebe, which we do not use, and MathJax, whose work the build does."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if not re.search("THEBE_JS_URL|window.MathJax", script.attributes.get("body", ""))
        and not re.search("sphinx-thebe|mathjax", str(script.filename))
    ]


def skip_tuple_fields(_app: Sphinx, _what: str, _name: str, member: object, *_: object) -> Any:
    """A named tuple's fields are in its signature, and their own docstrings say nothing."""
    return (member.__doc__ or "").startswith("Alias for field") or None
