"""Files that few readers need, fetched from the site when a cell first reaches for them.

A cell can reach for a file in three ways, and each has a hook here: `import` for a library, `open`
for a stored run, and `inspect` for the source of our own code, which comes compiled.
"""

import builtins
import inspect
import io
import json
import linecache
import os
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import battleship

_LATE, _HOME = Path("/late"), Path("/notebooks")


class Files:
    """Puts the hooks in place. `download` gives the bytes at an address."""

    def __init__(self, download: Callable[[str], bytes]) -> None:
        self._download = download
        # The zip that holds each module which a page starts without. See pack.py.
        self._homes: dict[str, str] = json.loads(ZipFile("/packages.zip").read("homes.json"))
        self._waiting: dict[str, str] = {}  # the address of each file that is still empty
        self._plain_open, self._plain_findsource = io.open, inspect.findsource
        builtins.open = io.open = self._open
        inspect.findsource = self._findsource  # type: ignore[assignment]
        sys.meta_path.insert(0, self)
        _HOME.mkdir(exist_ok=True)
        os.chdir(_HOME)

    def offer(self, stored: Mapping[str, str]) -> None:
        """Make an empty file at each path, so that folders can be listed, and note its address."""
        for name, address in stored.items():
            (path := _HOME / name).parent.mkdir(exist_ok=True)
            path.touch()
            self._waiting[str(path)] = address

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """As an import hook: fetch a module's zip and look there, wherever its package is."""
        if name not in self._homes:
            return None
        folder = self._unpacked(self._homes[name]).joinpath(*name.split(".")[:-1])
        return PathFinder.find_spec(name, [str(folder)])

    def _open(self, file: Any, *arguments: Any, **options: Any) -> Any:
        path = str(Path(file).resolve()) if self._waiting and isinstance(file, str | Path) else ""
        if path in self._waiting:
            data = self._download(self._waiting[path])
            del self._waiting[path]
            Path(path).write_bytes(data)
        return self._plain_open(file, *arguments, **options)

    def _findsource(self, thing: Any) -> tuple[list[str], int]:
        file = inspect.getfile(thing).removesuffix("c")  # .pyc becomes .py
        if (name := file.removeprefix("/packages.zip/")).startswith(battleship.__name__):
            text = (self._unpacked("sources") / name).read_text(encoding="utf-8")
            linecache.cache[file] = (0, None, text.splitlines(keepends=True), file)
        return self._plain_findsource(thing)

    def _unpacked(self, archive: str) -> Path:
        """Each zip gets a new folder, so that no list of files that `import` keeps goes stale."""
        if not (folder := _LATE / archive).exists():
            contents = ZipFile(io.BytesIO(self._download(f"{archive}.zip"))).read("contents")
            ZipFile(io.BytesIO(contents)).extractall(folder)
        return folder
