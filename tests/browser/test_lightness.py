"""A page is sent only what its start needs, and the rest is there when a cell asks."""

import ast
import json
import re
import zipfile

import pytest

from book.livebook.assets import asset

from .built import FRONT, HTML
from .reader import Visitor
from .serving import serve
from .worker import run_in_worker

CHAPTER = "notebooks/06-thirty-billion-fleets.html"


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize(("path", "megabytes"), [(FRONT, 7), (CHAPTER, 10)])
def test_what_a_first_visit_is_sent_before_it_is_live(browser, path, megabytes):
    sent = []
    with serve(HTML, sent.append) as site, Visitor(browser, site) as visitor:
        visitor(path)
        print(f"{path}: {sum(sent):,} bytes")
        assert 4e6 < sum(sent) < megabytes * 1e6 and not visitor.faults


def modules(paths):
    """The names of the modules among some files, but for those that are programs or tests."""
    stems = (path.partition(".")[0] for path in paths if path.endswith((".py", ".so")))
    names = (stem.removesuffix("/__init__").split("/") for stem in stems)
    unwanted = {"__main__", "tests", "_examples", "_pyinstaller"}
    return sorted(".".join(name) for name in names if unwanted.isdisjoint(name))


# What some modules need, and Pyodide itself lacks: Windows, processes and numpy's own tools.
NEVER_HERE = re.compile(
    "win32|msvcrt|mbcs_encode|oem_encode|'(_interpreters|_multiprocessing|_posixshmem)'"
    "|'(code_generators|pytest)'"
)
IMPORT_ALL = """
import contextlib, importlib, io, warnings
def lost(name):
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            importlib.import_module(name)
    except Exception as error:
        return repr(error)
{name: why for name in NAMES if (why := lost(name))}
"""


def test_every_module_of_the_standard_library_and_numpy_is_there(visit):
    page, numpy = visit.new_page(), asset("numpy")
    with zipfile.ZipFile(asset("pyodide") / "python_stdlib.zip") as standard:
        names = modules(standard.namelist())
    names += modules(path.relative_to(numpy).as_posix() for path in numpy.rglob("*"))
    names.remove("antigravity")  # which opens a web page
    code = f"NAMES = {json.dumps(names)}{IMPORT_ALL}"
    failures = ast.literal_eval(run_in_worker(page, visit.site, code))
    assert len(names) > 700
    assert {name: why for name, why in failures.items() if not NEVER_HERE.search(why)} == {}
    for archive in ("library", "numpy", "numpy-extras"):
        assert sum(url.endswith(f"/{archive}.zip") for url in visit.requests) == 1

    helped = "import pydoc, battleship, fractions, numpy\npydoc.render_doc({})"
    for thing, words in {
        "fractions.Fraction": "rational numbers",
        "numpy.sum": "Sum of array elements",
        "battleship.deal": "fleet",
    }.items():
        assert words in run_in_worker(page, visit.site, helped.format(thing))
