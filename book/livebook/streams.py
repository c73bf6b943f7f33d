"""Printed text comes from a kernel in pieces, cut by a timer, and must be joined as it was."""

from copy import copy

from myst_nb.core import render, utils
from nbformat import NotebookNode


def merged(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """As myst-nb merges streams, but without the new line that it would add at each cut."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and "name" in output and joined[-1].get("name") == output["name"]:
            joined[-1]["text"] += output["text"]
        else:
            joined.append(copy(output))
    return list(utils.coalesce_streams(joined))


def mend_merging() -> None:
    """Make myst-nb use `merged`."""
    vars(render)["coalesce_streams"] = merged
