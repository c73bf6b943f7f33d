"""The whole site as a zip, with a launcher, for a room with no internet."""

import re
from hashlib import sha256
from pathlib import Path

from . import archive

_WORKER = "service-worker.js"
_READ_ME = """The Mathematics of Battleship: the offline copy

Unzip the whole folder. With Python 3 installed, run this in it:

    python start.py

(The command may be python3 on macOS and Linux, or py on Windows.) The book opens in your
browser. Leave the window open while you read, and press Ctrl-C in it to stop.

To let the other computers in the room read it too:

    python start.py --share

Without Python, open site/index.html. The instruments will be still pictures.
"""


def write_zip(site: Path, target: Path) -> None:
    """Zip the site. The zip cannot hold itself, so links to it become plain words."""
    own_link = re.compile(rf'<a [^>]*href="[^"]*{re.escape(target.name)}"[^>]*>(.*?)</a>', re.S)
    files = {
        "README.txt": _READ_ME.encode(),
        "start.py": Path(__file__).with_name("start.py").read_bytes(),
    }
    contents = archive.files_under(site)
    for name in [name for name in contents if name.endswith(".html")]:
        page = own_link.sub(r"\1 (which you are reading now)", contents[name].decode()).encode()
        # The service worker keeps a page only if it has the hash in its list.
        old, new = (sha256(each).hexdigest()[:16].encode() for each in (contents[name], page))
        contents[name] = page
        if _WORKER in contents:
            contents[_WORKER] = contents[_WORKER].replace(old, new)
    for name, content in contents.items():
        if site / name != target and not name.startswith("reports/"):
            files[f"site/{name}"] = content
    archive.write(target, files)
