"""The built site as files."""

import json
import os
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
def soup(page):
    return BeautifulSoup((HTML / page).read_text("utf-8"), "html.parser")


def live_cells(page):
    """The code that a page runs as it opens; none if it has no instruments."""
    script = page_script(page)
    return [script["cells"][number]["source"] for number in script["start"]]


def page_script(page):
    """What the build tells a page of its cells."""
    script = soup(page).find(id="live-script")
    return json.loads(script.string) if script else {"cells": [], "start": []}
