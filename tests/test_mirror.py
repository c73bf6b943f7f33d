"""The tests mirror the package, and share things only through helper modules."""

import ast

import pytest

from .support.checkout import ROOT

PACKAGE, TESTS = ROOT / "battleship", ROOT / "tests"
NOT_OF_ONE_FOLDER = {"benchmarks", "book", "browser", "support"}
OF_THE_WHOLE = {
    "compatibility",
    "first_calls",
    "house_rules",
    "layers",
    "mirror",
    "names",
    "released",
}


def folders(root, pattern):
    """The folders below a root that hold such files."""
    return {path.parent.relative_to(root) for path in root.glob(f"*/**/{pattern}")}


def imported_tests(source):
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for path in [getattr(node, "module", None) or "", *(a.name for a in node.names)]:
                names.update(path.split("."))
    return {name for name in names if name.startswith("test_")}


def test_the_folders_of_tests_are_those_of_the_package():
    package = folders(PACKAGE, "__init__.py")
    tested = {f for f in folders(TESTS, "test_*.py") if f.parts[0] not in NOT_OF_ONE_FOLDER}
    assert tested <= package
    assert {folder.parts[0] for folder in tested} == {folder.parts[0] for folder in package}


def test_a_test_outside_the_folders_is_of_a_module_outside_them_or_of_the_whole():
    subjects = {path.stem.removeprefix("test_") for path in TESTS.glob("test_*.py")}
    assert subjects - OF_THE_WHOLE <= {path.stem for path in PACKAGE.glob("*.py")}


@pytest.mark.slow
def test_no_test_imports_another():
    found = {path: imported_tests(path.read_text("utf-8")) for path in TESTS.rglob("*.py")}
    assert {path.name: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    ["from ..core.test_game import X", "from . import test_game", "import tests.core.test_game"],
)
def test_the_import_of_a_test_is_noticed(source):
    assert imported_tests(source) == {"test_game"}
