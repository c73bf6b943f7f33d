"""The files in a folder or a zip, read into memory within limits. Nothing is written to disk."""

import io
import os
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from battleship.core.errors import BattleshipError, quoted
from battleship.notation.text import MAX_BYTES

MAX_FILES = 5_000
MAX_TOTAL = 200_000_000
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800  # flags of a file in a zip
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


class SetAside(NamedTuple):
    """A file that is no hand-in, and why."""

    file: str
    reason: str


class Unpacked:
    """Every file under a path is in one of `files`, `refused` and `skipped`.

    A zip among the files is opened as a folder of that name. A zip within that one is not.
    """

    def __init__(self, path: Path, apart_from: Collection[str | Path] = ()) -> None:
        self._apart = {os.path.realpath(file) for file in apart_from}
        self.files: dict[str, bytes] = {}
        self.refused: list[SetAside] = []
        self.skipped: list[SetAside] = []
        self._count = self._size = 0
        try:
            if path.is_file():
                self._unzip(path, "")
            else:
                self._walk(path, "")
        except OSError as error:
            raise BattleshipError(f"cannot read the folder {path}: {error.strerror}") from None
        except BattleshipError as error:
            raise BattleshipError(f"{path}: {error}") from None
        for name in [name for name in self.files if name.lower().endswith(".zip")]:
            try:
                self._unzip(io.BytesIO(self.files.pop(name)), f"{name}/")
            except BattleshipError as error:
                self.refused.append(SetAside(name, str(error)))

    def _walk(self, folder: Path, prefix: str) -> None:
        for path in sorted(folder.iterdir()):
            if os.path.realpath(path) in self._apart:
                continue
            name = prefix + path.name
            try:
                if path.is_file():
                    size = path.stat().st_size
                    self._make_room([size])
                    self._add(name, size, partial(io.FileIO, path))
                elif _is_litter(name):
                    self.skipped.append(SetAside(name, "a system file"))
                elif path.is_dir() and not path.is_symlink():
                    self._walk(path, f"{name}/")
                else:
                    self.refused.append(SetAside(name, "it is a link or a device, and not a file"))
            except OSError as error:
                self.refused.append(SetAside(name, f"it cannot be read: {error.strerror}"))

    def _unzip(self, source: Path | IO[bytes], prefix: str) -> None:
        try:
            archive = ZipFile(source)
        except Exception:  # a damaged zip fails in many ways
            raise BattleshipError("it is not a folder, or a zip that can be opened") from None
        with archive:
            entries = [(PureWindowsPath(_name_of(entry)), entry) for entry in archive.infolist()]
            for path, entry in entries:
                if path.anchor or ".." in path.parts:
                    raise BattleshipError(f"{quoted(entry.filename)} points outside the zip")
            entries = [pair for pair in entries if not pair[1].filename.endswith(("/", "\\"))]
            self._make_room([entry.file_size for _, entry in entries])
            for path, entry in entries:
                name = prefix + path.as_posix()
                if entry.flag_bits & _ENCRYPTED:
                    self.refused.append(SetAside(name, "it needs a password"))
                elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # no bound on memory
                    why = "its compression is unusual; unzip it first"
                    self.refused.append(SetAside(name, why))
                else:
                    self._add(name, entry.file_size, partial(archive.open, entry))

    def _make_room(self, sizes: list[int]) -> None:
        """Count files against the limits, before any of them is read."""
        if self._count + len(sizes) > MAX_FILES:
            raise BattleshipError(f"it passes the limit of {MAX_FILES:,} files")
        if self._size + sum(sizes) > MAX_TOTAL:
            raise BattleshipError(f"unpacked, it passes the limit of {MAX_TOTAL // 10**6} MB")
        self._count, self._size = self._count + len(sizes), self._size + sum(sizes)

    def _add(self, name: str, size: int, opened: Callable[[], IO[bytes]]) -> None:
        """Read one file, or say why not. No more is read than the size that it declared."""
        name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        if _is_litter(name):
            self.skipped.append(SetAside(name, "a system file"))
        elif size > MAX_BYTES:
            self.refused.append(SetAside(name, f"it is larger than {MAX_BYTES // 10**6} MB"))
        elif name in self.files:
            self.refused.append(SetAside(name, "an earlier file has the same name"))
        else:
            try:
                with opened() as file:
                    self.files[name] = file.read(size)
            except Exception as error:  # as above
                why = getattr(error, "strerror", None) or "it is damaged"
                self.refused.append(SetAside(name, f"it cannot be read: {why}"))


def _name_of(entry: ZipInfo) -> str:
    """Many programs write UTF-8 names without the flag that says so, which reads as cp437."""
    with suppress(UnicodeError):
        if not entry.flag_bits & _NAMED_IN_UTF_8:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _is_litter(name: str) -> bool:
    parts = PurePosixPath(name.lower()).parts
    return any(part.startswith((".", "~$")) or part in _LITTER for part in parts)
