"""Fetch what the browser needs with npm and pip, check it against pinned hashes, and cache it."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from battleship_book.sandbox.pinned import RUNTIME_PINS, fetch, run

CACHE = Path(__file__).parents[2] / ".cache"
EDITOR = Path(__file__).with_name("editor")
PINS: dict[str, dict[str, str]] = RUNTIME_PINS | json.loads(
    Path(__file__).with_name("assets.json").read_text()
)


def asset(name: str) -> Path:
    """The folder that holds a pinned package, unpacked."""
    pin = PINS[name]
    folder = CACHE / f"{name}-{pin['sha256'][:12]}"
    if not folder.exists():
        fetch(pin, folder)
    return folder


def editor() -> Path:
    """A folder with the bundled editor in `out`, beside the packages that it was made from."""
    sources = sorted(file for file in EDITOR.iterdir() if file.is_file())
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sources))
    folder = CACHE / f"editor-{digest.hexdigest()[:12]}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            work = Path(scratch, "editor")
            work.mkdir()
            for file in sources:
                shutil.copy(file, work)
            run(["npm", "ci", "--ignore-scripts", "--no-audit"], work)  # checks the lock's hashes
            run(["node", "bundle.mjs"], work)
            if not folder.exists():
                work.replace(folder)
    return folder
