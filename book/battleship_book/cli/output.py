"""Writing files, so that neither a long run nor what was there before is ever lost.

A result may replace an earlier result that nobody has changed. Each leaves a fingerprint of its
name and content in the user's state folder, so nothing lies beside it, and its folder can move.
A `Document`, such as a saved game, leaves none: only a command that has read it may replace it.
"""

import hashlib
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from battleship.core.errors import BattleshipError

from .streams import remark

if TYPE_CHECKING:
    from battleship.plots import Picture

_PICTURES = ("png", "svg", "pdf")


class NotOurs(BattleshipError):
    """A file holds what may be somebody's work."""

    def __init__(self, path: str | Path) -> None:
        super().__init__(
            f"{path} is left as it is: battleship did not write it, or it has changed since."
            " Move it, delete it, or choose another name"
        )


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
    """Refuse now a file that `save` would refuse after the work is done, or that is an input."""
    if path is not None:
        check_place(path, apart_from)
        if not may_replace(path):
            raise NotOurs(path)


def check_place(path: str | Path, apart_from: str | None = None) -> None:
    """Refuse a path where no file can be written, or that is an input, whatever it holds."""
    target = Path(path)
    if str(path) == "-":
        raise BattleshipError("cannot write -: name a file")
    if os.path.isdir(target):  # noqa: PTH112  (unlike Path.is_dir, it never raises)
        raise BattleshipError(f"cannot write {path}: it is a folder")
    if apart_from and os.path.realpath(target) == os.path.realpath(apart_from):
        raise BattleshipError(f"cannot write {path}: it is also the input")
    if not _is_device(target):
        with _trying(f"write {path}"):
            with suppress(FileNotFoundError):  # a read-only file, or too long a name, fails here
                target.open("r+b").close()
            tempfile.TemporaryFile(dir=target.resolve().parent).close()


def make_folder(path: str | Path) -> None:
    """Make a folder, unless it is there."""
    with _trying(f"make the folder {path}"):
        Path(path).mkdir(parents=True, exist_ok=True)


def may_replace(path: str | Path) -> bool:
    """Whether nothing is there to lose, or only a result that is as a command wrote it."""
    try:
        held = _held(path)
        return (_records() / held).exists() if held else not os.path.isdir(path)  # noqa: PTH112
    except OSError:
        return False


def numbered(path: str | Path) -> Iterator[Path]:
    """A name and its stand-ins: ranking.csv, ranking-2.csv, ranking-3.csv and so on."""
    first = Path(path)
    yield first
    yield from (first.with_stem(f"{first.stem}-{number}") for number in count(2))


def free_name(path: str | Path) -> Path:
    """This name if it may be replaced, or else a stand-in that may, with a remark to say so."""
    free = next(filter(may_replace, numbered(path)))
    if free != Path(path):
        tell_of(free, path)
    return free


def tell_of(spare: Path, path: str | Path) -> None:
    """Say that a stand-in was used."""
    remark(f"battleship: {path} may hold your own work, so it is kept; the new one is {spare}")


def save(path: str | Path, content: str | bytes) -> None:
    """Write a result, unless that would replace anything but an unchanged result."""
    written = _write(path, content, lambda held: (_records() / held).exists())
    if written:
        with suppress(OSError):  # with no record, the file is merely safe from the next run
            (_records() / written).touch()


class Document:
    """A file that a command reads and then updates. Make this just before reading the file."""

    def __init__(self, path: str | Path) -> None:
        self.path = path
        with _trying(f"read {path}"):
            self._seen = _held(path)

    def save(self, content: str | bytes) -> None:
        """Update the file, unless it has changed since it was read or last saved from here."""
        self._seen = _write(self.path, content, lambda held: held == self._seen)


def deliver(report: str, files: Mapping[Any, str | bytes]) -> list[Path]:
    """Write the files and then print the report, so that no failure of one costs another.

    A key is a path or a `Document`. If its file may not be replaced, the content goes under a
    free name. Returns the paths that were written.
    """
    failures, written = [], []
    for file, content in files.items():
        path = file.path if isinstance(file, Document) else file
        try:
            try:
                if isinstance(file, Document):
                    file.save(content)
                else:
                    save(path, content)
            except NotOurs:
                spare = next(name for name in numbered(path) if not os.path.lexists(name))
                save(spare, content)
                tell_of(spare, path)
                path = spare
            written.append(Path(path))
        except BattleshipError as error:
            failures.append(str(error))
    try:
        print(report, end="\n" if report else "", flush=True)
    finally:
        if failures:
            raise BattleshipError("; ".join(failures))
    return written


def _write(path: str | Path, content: str | bytes, ours: Callable[[str], bool]) -> str | None:
    """Write atomically, over a file whose fingerprint is `ours`, and give the new fingerprint."""
    from filelock import FileLock  # late, as a page has neither this library nor a use for it

    data = content.encode() if isinstance(content, str) else content
    with _trying(f"write {path}"):
        if _is_device(path):
            Path(path).write_bytes(data)
            return None
        target = Path(path).resolve()
        with ExitStack() as stack:
            folder = tempfile.TemporaryDirectory(dir=target.parent, prefix=".battleship-")
            new = Path(stack.enter_context(folder), target.name)
            with new.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):  # a private file stays private
                shutil.copymode(target, new)
            with suppress(OSError):  # a home that is read-only must not cost the result
                _records().mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(FileLock(_records() / "lock", timeout=10))
            held, written = _held(target), _held(new)
            if held and held != written and not ours(held):
                raise NotOurs(path)
            new.replace(target)
            return written


@contextmanager
def _trying(to_do: str) -> Iterator[None]:
    """Turn the system's refusal into a message that says what could not be done."""
    try:
        yield
    except OSError as error:
        raise BattleshipError(f"cannot {to_do}: {error.strerror}") from None


def _held(path: str | Path) -> str | None:
    """The fingerprint of a file's name and content. None if there is no content to lose."""
    if not os.path.isfile(path):  # noqa: PTH113
        return None
    target = Path(path).resolve()
    named = hashlib.sha256(os.fsencode(target.name) + b"/")
    with target.open("rb") as file:
        return hashlib.file_digest(file, lambda: named).hexdigest() if file.peek() else None


def _records() -> Path:
    """The folder that holds an empty file named by each result's fingerprint."""
    from platformdirs import user_state_path

    return user_state_path("battleship", appauthor=False) / "written"


def _is_device(path: str | Path) -> bool:
    """Such as a pipe or /dev/null, which must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
