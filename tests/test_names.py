"""A private name stays in its module."""

import ast

import pytest

from .support.checkout import ROOT

PACKAGES = [ROOT / "battleship", ROOT / "book" / "battleship_book"]
SOURCES = {path: path.read_text("utf-8") for top in PACKAGES for path in top.rglob("*.py")}
# Public, despite the underscore: a named tuple's members.
NAMED_TUPLE = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


def is_private(name):
    for_jupyter = name.startswith(("_repr_", "_ipython_")) and name.endswith("_")
    special = name.endswith("__") or for_jupyter or name in NAMED_TUPLE
    return name.startswith("_") and not special


def private_access(source):
    """The private names that a module imports, or reaches for without having defined them."""
    imported, reached, defined = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(names=aliases):
                imported |= {alias.name for alias in aliases}
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                defined.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                defined.add(name)
            case ast.Attribute(value=owner, attr=name):
                if ast.unparse(owner) not in ("self", "cls", "super()"):
                    if ast.unparse(node) != "os._exit":  # documented, despite its name
                        reached.add(name)
                elif isinstance(node.ctx, ast.Store):
                    defined.add(name)
    return set(filter(is_private, imported | (reached - defined)))


@pytest.mark.slow
def test_no_module_uses_the_private_names_of_another():
    found = {module: private_access(source) for module, source in SOURCES.items()}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("from .view import _sink", {"_sink"}),
        ("referee._fleet", {"_fleet"}),
        ("self.referee._fleet = None", {"_fleet"}),
        ("self._fleet = 1\nother._fleet", set()),
        ("super()._draw(); shot._replace(); game._repr_svg_(); game.__doc__", set()),
    ],
)
def test_private_access_is_noticed(source, names):
    assert private_access(source) == names
