"""Put a hash of the live files in their addresses, so that no cache can mix two editions."""

import re
from pathlib import Path

from .assets import fingerprint, read

# A live file's name in a page, without the folder or the query of an earlier stamp.
_ADDRESS = re.compile(r'(?<=_static/live/)(?:[0-9a-f]{12}/)?([\w./-]+)(?:\?v=\w+)?(?=")')


def stamp_site(site: Path) -> None:
    """Move the live files into a folder named by their hash, and point the pages at it."""
    live = site / "_static" / "live"
    edition = fingerprint(read(live, "**/*"))

    moving = [path for path in live.iterdir() if not _stays(path.name)]
    (live / edition).mkdir()
    for path in moving:
        path.rename(live / edition / path.name)

    def address(found: re.Match[str]) -> str:
        return f"{found[1]}?v={edition}" if _stays(found[1]) else f"{edition}/{found[1]}"

    for page in site.rglob("*.html"):
        page.write_text(_ADDRESS.sub(address, page.read_text(encoding="utf-8")), encoding="utf-8")


def _stays(name: str) -> bool:
    """A page of an older edition must still find its styles, and the script that explains."""
    return name == "start.js" or name.endswith(".css")
