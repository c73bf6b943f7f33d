"""Writing files, so that a failure costs neither a long run nor what was there before."""

import io
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import BattleshipError

if TYPE_CHECKING:
    from ..plots import Picture

_PICTURES = ("png", "svg", "pdf")


def picture_kind(path: str | Path) -> str | None:
    """The kind of picture that a file's name asks for, if it is one that can be drawn."""
    kind = Path(path).suffix[1:].lower()
    return kind if kind in _PICTURES else None


def picture_bytes(picture: "Picture", path: str | Path) -> bytes:
    """A picture as the content of a file of this name."""
    content = io.BytesIO()
    picture.savefig(content, format=picture_kind(path), dpi=160)
    return content.getvalue()


def check_writable(path: str | Path | None, apart_from: str | None = None) -> None:
    """Refuse now a file that could not be written after the work is done, or that is an input."""
    if path is None:
        return
    target = Path(path)
    if str(path) == "-":
        raise BattleshipError("cannot write -: name a file")
    if os.path.isdir(target):  # noqa: PTH112  (unlike Path.is_dir, it never raises)
        raise BattleshipError(f"cannot write {path}: it is a folder")
    if apart_from and os.path.realpath(target) == os.path.realpath(apart_from):
        raise BattleshipError(f"cannot write {path}: it is also the input")
    if not _is_device(target):
        try:
            with suppress(FileNotFoundError):  # a read-only file, or too long a name, fails here
                target.open("r+b").close()
            tempfile.TemporaryFile(dir=target.resolve().parent).close()
        except OSError as error:
            raise BattleshipError(f"cannot write {path}: {error.strerror}") from None


def make_folder(path: str | Path) -> None:
    """Make a folder, unless it is there."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BattleshipError(f"cannot make the folder {path}: {error.strerror}") from None


def save(path: str | Path, content: str | bytes) -> None:
    """Write a file atomically: a reader finds the old content or the new, never a part."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if _is_device(Path(path)):
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".battleship-") as folder:
            with Path(folder, "new").open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):  # a private file stays private
                shutil.copymode(target, Path(folder, "new"))
            Path(folder, "new").replace(target)
    except OSError as error:
        raise BattleshipError(f"cannot write {path}: {error.strerror}") from None


def deliver(report: str, files: Mapping[Any, str | bytes]) -> None:
    """Write the files and then print the report, so that no failure of one costs another."""
    failures = []
    for path, content in files.items():
        try:
            save(path, content)
        except BattleshipError as error:
            failures.append(str(error))
    try:
        print(report, flush=True)
    finally:
        if failures:
            raise BattleshipError("; ".join(failures))


def _is_device(path: Path) -> bool:
    """Such as a pipe or /dev/null, which must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
