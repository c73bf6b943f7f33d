"""Each storey imports only those before it, and only the libraries that it is allowed."""

import ast
import sys

import pytest

from .support.checkout import ROOT

PACKAGE = ROOT / "battleship"
STOREYS = [
    ["core"],
    ["priors"],
    ["notation", "guarantees", "inference", "strategies", "hiders", "experiments"],
    ["plots"],
    ["match", "classroom", "widgets", "verify", "cli"],
]
ORDER = [*(layer for storey in STOREYS for layer in storey), "moved", "__init__", "__main__"]
ALSO = {
    "core.shown": {"plots"},  # inside a method, so that a fleet can show itself in a notebook
    "notation.text": {"chardet"},
    "notation.spreadsheets": {"openpyxl"},
    "core.dealing": {"inference"},  # inside a function, for rules too crowded to throw
    "inference": {"numpy"},
    "strategies": {"numpy"},
    "plots": {"numpy", "matplotlib"},
    "classroom.handins.sandbox": {"deno", "platformdirs"},
    "classroom": {"numpy", "matplotlib"},
    "cli.output": {"filelock", "platformdirs"},
    "widgets": {"ipywidgets", "anywidget", "traitlets", "IPython"},
}


def breaches(module, source):
    """The layers and libraries that a module, named by its path's parts, may not import."""
    layer, used = module[0], set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            used |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = [*module[: -node.level], *filter(None, (node.module or "").split("."))]
            used |= {base[0]} if base else {alias.name for alias in node.names}
    allowed = {*ORDER[: ORDER.index(layer) + 1], *ALSO.get(layer, ())}
    return used - allowed - ALSO.get(".".join(module), set()) - sys.stdlib_module_names


@pytest.mark.slow
def test_every_module_keeps_to_its_layer():
    modules = {p.relative_to(PACKAGE).with_suffix("").parts: p for p in PACKAGE.rglob("*.py")}
    found = {name: breaches(name, path.read_text("utf-8")) for name, path in modules.items()}
    assert {name[0] for name in found} == set(ORDER)
    assert {name: wrong for name, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize(
    ("module", "source", "wrong"),
    [
        (("core", "game"), "from ..strategies import scan", "strategies"),
        (("core", "game"), "from ..plots import draw", "plots"),
        (("plots", "scene"), "from ..widgets import Replay", "widgets"),
        (("inference", "lines"), "from .. import plots", "plots"),
        (("core", "dealing"), "def late():\n    import numpy", "numpy"),
        (("core", "rules"), "from battleship import deal", "battleship"),
    ],
)
def test_a_breach_is_noticed(module, source, wrong):
    assert breaches(module, source) == {wrong}
