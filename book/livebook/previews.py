"""The title, description and picture that a link to a page shows where it is shared."""

import os
import re
import textwrap
from html import escape
from typing import Any
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

COVER = "_static/readme.png"
BLURB = "A children's game, settled by proof and by counting. Every board is live."


def find_site(_app: Sphinx, config: Config) -> None:
    """A picture's address must be whole, so the site has to know its own."""
    address = os.environ.get("BOOK_SITE_URL", "").strip().rstrip("/")
    if address and not re.fullmatch(r"https?://[^/\s]+\S*", address):
        raise ConfigError(f"BOOK_SITE_URL must look like https://HOST/PATH: {address}")
    source = config.html_theme_options["repository_url"]
    if not address and (found := re.fullmatch(r"https://github\.com/([^/]+)/([^/]+)", source)):
        host = f"{found[1].lower()}.github.io"
        address = f"https://{host}" + ("" if found[2].lower() == host else f"/{found[2]}")
    config["html_baseurl"] = address and f"{address}/"


def tags(config: Config, page: str, title: str, description: str, picture: str) -> str:
    """The markup for a page's head. The picture's address is relative to the page."""
    if config.html_baseurl:
        picture = urljoin(config.html_baseurl + page, picture)
    facts = {"title": title, "description": description, "image": picture, "type": "website"}
    return (
        "".join(f'<meta property="og:{key}" content="{escape(facts[key])}">' for key in facts)
        + f'<meta property="og:site_name" content="{escape(config.html_title)}">'
        + f'<meta name="description" content="{escape(description)}">'
        + '<meta name="twitter:card" content="summary_large_image">'
    )


def describe(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """A page is described by its first paragraph without a formula, and by its first figure."""
    if "body" not in context:
        return
    opening = BeautifulSoup(context["body"].partition('<div class="cell ')[0], "html.parser")
    prose = (p.get_text() for p in opening.select("section > p:not(:has(.math))"))
    description = textwrap.shorten(next(prose, BLURB), 200, placeholder="…")
    figure = re.search(r'src="([./]*_images/\w+\.png)"', context["body"])
    picture = figure[1] if figure else context["pathto"](COVER, 1)
    title = app.env.titles[page].astext()
    context["metatags"] += tags(app.config, page, title, description, picture)
