"""A name means one thing, and a private name stays in its module."""

import ast
from collections import defaultdict

import pytest

from .support.checkout import ROOT

PACKAGE = ROOT / "battleship"
SOURCES = {
    path.relative_to(PACKAGE).as_posix().removesuffix(".py").removesuffix("/__init__"): (
        path.read_text("utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}
# Modules that may share a name, because they are one idea seen from two storeys.
SAME_IDEA = [
    {"cli/homework", "classroom/homework"},
    {"cli/optimal", "inference/optimal", "verify/topics/optimal"},
    {"cli/sandbox", "classroom/handins/sandbox"},
    {"cli/sheets", "classroom/sheets"},
    {"cli/tournament", "classroom/tournament"},
    {"cli/verify", "verify"},
    {"notation/class_results", "widgets/class_results"},
    {"notation/fleets", "core/fleets"},
    {"verify/topics/board", "core/board"},
    {"verify/topics/counting", "strategies/counting"},
    {"verify/topics/dealing", "core/dealing"},
    {"verify/topics/parity", "strategies/parity"},
    {"verify/topics/referee", "core/referee"},
    {"widgets/game", "core/game"},
]
# Public, despite the underscore: a named tuple's members.
NAMED_TUPLE = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


def shared(names_and_places):
    """Each name that is in more than one place, with its places."""
    places = defaultdict(list)
    for name, place in names_and_places:
        places[name].append(place)
    return {name: sorted(found) for name, found in places.items() if len(found) > 1}


def shared_class_names(sources):
    return shared(
        (node.name.lstrip("_"), module)
        for module, source in sources.items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef)
    )


def shared_module_names(modules):
    found = shared((module.rpartition("/")[2], module) for module in modules)
    return {name: places for name, places in found.items() if set(places) not in SAME_IDEA}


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
def test_no_two_classes_share_a_name():
    assert shared_class_names(SOURCES) == {}
    twins = {"a": "class Trial: pass", "b": "class _Trial: pass"}
    assert shared_class_names(twins) == {"Trial": ["a", "b"]}


def test_modules_share_a_name_only_for_the_same_idea():
    assert shared_module_names(SOURCES) == {}
    assert set(shared_module_names(["cli/verify", "verify", "a/words", "b/words"])) == {"words"}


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
