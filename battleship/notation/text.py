"""From a file's bytes to clean text, and an account of what a reader passes over.

A reader calls `pass_over` for each title or spare column that it skips. Whoever wants that list,
such as an instrument, reads inside `accounting`. Otherwise it goes to standard error.
"""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeVar

from ..core.errors import BattleshipError, quoted
from .spreadsheets import workbook_text

MAX_BYTES = 10_000_000
# What NFKC leaves alone: dashes, curly quotes, and marks that cannot be seen.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
)
# What spreadsheets and editors save. Rarer encodings would only win short files from these.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))),
    *("gb18030", "big5hkscs"),
]
_LISTENER: ContextVar[Callable[[list[str]], object]] = ContextVar("listener")
_MOST_NAMED = 20

T = TypeVar("T")


def read_file(path: str | Path, reader: Callable[[str], T]) -> T:
    """Apply a reader to a file's text, naming the file in any error. `-` is standard input."""
    if not isinstance(path, str | PathLike):
        raise BattleshipError(f"give the name of a file, not {quoted(path)}")
    if not callable(reader):
        raise BattleshipError(f"give a reader such as read_fleet, not {quoted(reader)}")
    try:
        if str(path) == "-":
            if sys.stdin is None:
                raise BattleshipError("cannot read -: standard input is closed")
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BattleshipError(f"cannot read {path}: {error.strerror}") from None
    with blaming(str(path)), accounting(partial(_warn, source=f"{path}: ")):
        return reader(decoded(data))


def decoded(data: bytes) -> str:
    """The text of a file in any usual encoding, or of a workbook, with tabs between its cells."""
    check_limit("the input", len(data) / 1e6, MAX_BYTES // 10**6, "MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # .xlsx, or the older .xls
        text, other_sheets = workbook_text(data, MAX_BYTES)
        pass_over(*(f"the sheet {quoted(name)}" for name in other_sheets))
        return text
    import chardet  # late, so that a page fetches it only for a file

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    with suppress(UnicodeError):
        # chardet names no encoding for a text with control characters, such as a closing Ctrl-Z.
        if "\0" not in (text := data.decode(found["encoding"] or "utf-8")):
            return text
    raise BattleshipError("this is not a text file, or it is damaged")


def check_limit(what: str, size: float, limit: int, unit: str) -> None:
    """Refuse an input that is too large, in words that state the limit."""
    if size > limit:
        raise BattleshipError(f"{what} is larger than the limit of {limit:,} {unit}")


def plain(text: str) -> str:
    """Text with typographic spaces, dashes and quotes made ordinary."""
    if text.isascii():
        return text.replace("\x1a", "")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def words(text: str) -> list[str]:
    """The words of a name or a heading, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and c not in "'’")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in kept).split()


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put a place (a file, a line, a ship) in front of any error raised inside."""
    try:
        yield
    except BattleshipError as error:
        raise BattleshipError(f"{place}: {error}") from None


def pass_over(*parts: object) -> None:
    """Own up to parts of the input that were not read: to `accounting`, or on standard error."""
    _LISTENER.get(_warn)(list(map(str, parts)))


@contextmanager
def accounting(tell: Callable[[list[str]], object] = lambda x: pass_over(*x)) -> Iterator[None]:
    """Gather what is passed over inside, and tell it, unless the reading ends in an error.

    So an attempt at reading that fails, and gives way to another, leaves no trace.
    """
    passed: list[str] = []
    token = _LISTENER.set(passed.extend)
    try:
        yield
    finally:
        _LISTENER.reset(token)
    tell(list(dict.fromkeys(passed)))


def passed_over(parts: list[str]) -> str:
    """A sentence that names these parts, to follow another; or nothing, if there are none."""
    more = f"; and {len(parts) - _MOST_NAMED:,} more" if len(parts) > _MOST_NAMED else ""
    return f" Passed over {'; '.join(parts[:_MOST_NAMED])}{more}." if parts else ""


def _warn(parts: list[str], source: str = "") -> None:
    if parts and sys.stderr:
        print(f"battleship: {source}{passed_over(parts).lstrip()}", file=sys.stderr)
