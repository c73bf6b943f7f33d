"""Put beside a page the stored runs that its cells may open, and its notebook for downloading."""

import base64
import json
import re
from pathlib import Path
from typing import Any

from battleship.hosting import WORK_AS_CODE

from .assets import fingerprint, read, write

_HOW_TO_RUN = """*This notebook holds your work. It needs the `battleship` package: get
`battleship-notebooks.zip` from the book's page "Setting up", unzip it, and run
`pip install -r requirements.txt` and then `jupyter lab` in its folder.*"""
_UNPACK = """# The stored runs that this notebook reads. This writes any that are not beside it.
import base64
import pathlib

for _path, _data in {files}.items():
    if not pathlib.Path(_path).exists():
        pathlib.Path(_path).parent.mkdir(exist_ok=True)
        pathlib.Path(_path).write_bytes(base64.b64decode(_data))"""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def publish(notebook: dict[str, Any], source: Path, site: Path, page: str) -> dict[str, str]:
    """Write the files, and return each run's address, relative to the page, by its path."""
    portable = json.dumps(standing_alone(notebook, source.parent), ensure_ascii=False)
    write(site, {f"{page}.ipynb": portable.encode()})
    write((site / page).parent, runs := read(source.parent, "runs/*.json*"))
    return {path: f"{path}?v={fingerprint({path: content})}" for path, content in runs.items()}


def standing_alone(notebook: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A notebook without its outputs, which carries the stored runs that its cells name."""
    unrun: dict[str, Any] = {"outputs": [], "execution_count": None}
    cells = [cell | unrun if "outputs" in cell else cell for cell in notebook["cells"]]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    # A path in an f-string may be any of several, so its braces match anything.
    patterns = {re.sub(r"\{.*?\}", "*", path) for path in re.findall(r"[\"'](runs/[^\"']*)", code)}
    files = {path: base64.b64encode(run).decode() for path, run in read(folder, *patterns).items()}
    opening = [{"id": "how-to-run", "cell_type": "markdown", "metadata": {}, "source": _HOW_TO_RUN}]
    if files:
        folded = {"jupyter": {"source_hidden": True}}
        unpack = {"id": "stored-runs", "cell_type": "code", "metadata": folded}
        opening.append(unpack | unrun | {"source": _UNPACK.format(files=files)})
    metadata = {"kernelspec": _KERNEL, "work": WORK_AS_CODE}  # download.js takes the second out
    return {"cells": opening + cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
