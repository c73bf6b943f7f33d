"""What a page is told of its cells: their code, what each needs, and which to run at the start."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sphinx.errors import ExtensionError

from .pyodide.cells.needs import Needs

Cell = dict[str, Any]

# A program that starts a page as the browser will. Its last line of output is the report.
_REHEARSAL = """
import json, sys
sys.modules.update(matplotlib=None, scipy=None)  # the browser has neither
sys.path.append(sys.argv[1])
from cells.chapter import Chapter

sources, live = json.load(sys.stdin)
chapter, order = Chapter(sources), []
for target in live:
    while target not in order:
        order.append(chapter.next_for(target))
        chapter.run(order[-1])
print("", json.dumps({"start": order, "numpy": "numpy" in sys.modules}), sep="\\n")
"""


def tagged(cell: Cell, tag: str) -> bool:
    """Whether a notebook's cell has a tag."""
    return tag in cell["metadata"].get("tags", [])


def described(cells: Sequence[Cell]) -> list[dict[str, Any]]:
    """For each code cell, what the page's script has to know before Python is there to ask."""
    sources = [cell["source"] for cell in cells]
    needs = Needs(sources, sources)
    return [
        {
            "id": cell["id"],
            "source": cell["source"],
            "needs": sorted(needs.all(number)),
            "exercise": tagged(cell, "exercise"),
            "skip": cell["metadata"].get("browser", {}).get("skip"),
        }
        for number, cell in enumerate(cells)
    ]


def rehearse(page: str, cells: Sequence[Cell], folder: Path) -> dict[str, Any]:
    """Run the live cells and what they need, so that a fault fails the build.

    Returns the numbers of the cells that ran, in order, as `start`, and whether `numpy` was loaded.
    """
    live = [number for number, cell in enumerate(cells) if tagged(cell, "live")]
    run = subprocess.run(
        [sys.executable, "-c", _REHEARSAL, Path(__file__).with_name("pyodide")],
        input=json.dumps([[cell["source"] for cell in cells], live]),
        capture_output=True,
        text=True,
        cwd=folder,
    )
    if run.returncode:
        raise ExtensionError(f"The live cells of {page} cannot run in a browser:\n{run.stderr}")
    found: dict[str, Any] = json.loads(run.stdout.splitlines()[-1])
    return found
