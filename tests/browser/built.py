"""The built site as files."""

import json
import os
import re
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup

from ..support.checkout import ROOT

HTML = Path(os.environ.get("BOOK_SITE", ROOT / "_build" / "html"))
# The site's own index.html only forwards to the front page.
FRONT = "book/index.html"
PAGES = sorted(
    path.relative_to(HTML).as_posix()
    for path in HTML.rglob("*.html")
    if path != HTML / "index.html"
    and not path.relative_to(HTML).parts[0].startswith(("_", "slides"))
)
# The folder of this edition's live files, within the site.
LIVE = "".join(
    path.parent.relative_to(HTML).as_posix() for path in HTML.glob("_static/live/*/host.js")
)


@cache
def markup(page):
    return (HTML / page).read_text("utf-8")


@cache
def soup(page):
    """Parsing the whole site takes seconds, so what every test process needs is found without."""
    return BeautifulSoup(markup(page), "html.parser")


def frames(page):
    """For the name of each of a page's instruments, the number of its cell."""
    found = re.findall(r'<div class="live" id="([^"]+)" data-cell="(\d+)"', markup(page))
    assert len(found) == markup(page).count('class="live"')
    return {name: int(cell) for name, cell in found}


def live_cells(page):
    """The code that a page runs as it opens; none if it has no instruments."""
    script = page_script(page)
    return [script["cells"][number]["source"] for number in script["start"]]


def page_script(page):
    """What the build tells a page of its cells."""
    script = re.search(r'id="live-script">(.*?)</script>', markup(page), re.DOTALL)
    return json.loads(script[1]) if script else {"cells": [], "start": []}
