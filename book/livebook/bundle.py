"""Put Python, the widgets and MathJax into the site, so that it asks nothing of another host."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution, entry_points
from itertools import chain
from pathlib import Path

from sphinx.application import Sphinx

import battleship
import battleship_book
from battleship_book.sandbox.pinned import run

from . import extras
from .assets import CACHE, PINS, asset, editor
from .licences import licences

HERE = Path(__file__).parent
PACKAGE = Path(battleship.__file__).parent
BOOK = Path(battleship_book.__file__).parent
BOOK_PARTS = ["__init__.py", "exercises/*.py", "claims/*.py", "sheets/*.py"]
LIBRARIES = ["ipywidgets", "traitlets", "comm", "anywidget", "typing_extensions"]
# Each of these is a zip of its own, fetched when a file is first opened.
READERS = {"chardet": ["chardet"], "openpyxl": ["openpyxl", "et_xmlfile"]}
_NOT_NEEDED = {"tests", "__pycache__", "labextension", "nbextension"}


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    live = Path(app.outdir, "_static", "live")
    shutil.rmtree(live, ignore_errors=True)
    shutil.copytree(HERE / "browser", live)
    shutil.copytree(_compiled_python(), live, dirs_exist_ok=True)
    extras.write(live)
    shutil.copy(PACKAGE / "widgets" / "static" / "style.css", live / "instruments.css")
    _copy(asset("pyodide"), live, "pyodide.asm.wasm", "pyodide-lock.json")
    for module in ("pyodide", "pyodide.asm"):  # many servers know no type for .mjs
        shutil.copyfile(asset("pyodide") / f"{module}.mjs", live / f"{module}.js")
    _copy(asset("html-manager") / "dist", live, "libembed-amd.js", "*.woff2")
    _copy(editor() / "out", live, "editor.js")
    _copy(asset("requirejs"), live, "require.js")
    fonts = "output/chtml/fonts/woff-v2/*"
    _copy(asset("mathjax") / "es5", live.with_name("mathjax"), "tex-chtml-full.js", fonts)
    faces = (f"literata-latin-{face}.woff2" for face in ("400-normal", "400-italic", "600-normal"))
    _copy(asset("literata") / "files", live.with_name("fonts"), *faces)
    notices = licences([*LIBRARIES, *chain(*READERS.values()), *extras.DISPLAY])
    live.with_name("licences.txt").write_text(notices, encoding="utf-8")
    Path(app.outdir, ".nojekyll").touch()  # or GitHub Pages may hide folders that start with _


def _copy(source: Path, target: Path, *patterns: str) -> None:
    for file in (file for pattern in patterns for file in source.glob(pattern)):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _sources() -> Iterator[tuple[str, Path]]:
    """Each file that the worker's Python can import or read, with its name there."""
    yield "bridge.py", HERE / "pyodide" / "bridge.py"
    for file in sorted((HERE / "pyodide" / "cells").glob("*.py")):
        yield f"cells/{file.name}", file
    for file in sorted(PACKAGE.rglob("*.*")):
        if "__pycache__" not in file.parts:
            yield file.relative_to(PACKAGE.parent).as_posix(), file
    for file in sorted(file for part in BOOK_PARTS for file in BOOK.glob(part)):
        yield file.relative_to(BOOK.parent).as_posix(), file
    yield from _files_of(LIBRARIES)


def _files_of(libraries: list[str]) -> Iterator[tuple[str, Path]]:
    for library in map(distribution, libraries):
        for entry in library.files or []:
            # Some libraries read their own versions from their metadata. chardet's models are .bin.
            wanted = entry.suffix in (".py", ".bin") or entry.name == "METADATA"
            if wanted and _NOT_NEEDED.isdisjoint(entry.parts):
                yield entry.as_posix(), Path(entry.locate())


def _compiled_python() -> Path:
    """A folder of zips in which Pyodide itself has compiled the Python to bytecode."""
    sources = {f"packages/{name}": file for name, file in _sources()}
    for reader, libraries in READERS.items():
        sources |= {f"readers/{reader}/{name}": file for name, file in _files_of(libraries)}
    parts = "".join(f"{entry.name} = {entry.value}\n" for entry in entry_points(group="battleship"))
    digest = hashlib.sha256(repr((PINS, list(sources), parts)).encode())
    for file in [*sources.values(), *sorted((HERE / "pyodide").glob("pack.*"))]:
        digest.update(file.read_bytes())
    folder = CACHE / f"python-{digest.hexdigest()[:12]}"
    if not folder.exists():
        pyodide, numpy = asset("pyodide"), asset("numpy")
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            work = Path(scratch)
            shutil.copytree(numpy / "numpy", work / "late" / "numpy")
            for name, file in sources.items():
                (work / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, work / name)
            (installed := work / "packages" / "battleship-0.dist-info").mkdir()
            (installed / "METADATA").write_text("Name: battleship\n")
            (installed / "entry_points.txt").write_text(f"[battleship]\n{parts}")
            run(["node", str(HERE / "pyodide" / "pack.mjs"), str(pyodide)], work)
            for stale in CACHE.glob("python-*"):
                shutil.rmtree(stale)
            (work / "out").replace(folder)
    return folder
