"""What a student's code may use, and how its mistakes are told."""

import traceback
from collections import Counter
from typing import NamedTuple

from ...core.errors import BattleshipError

FILE_NAME = "<your code>"
MAX_CODE = 100_000
MAX_PRINTED = 100_000
OUT_OF_MEMORY = 77  # the exit status of a sandbox that has taken too much
_MAX_REASON = 300


class Limits(NamedTuple):
    """The seconds allowed for each game, and the memory allowed."""

    seconds: float = 2
    megabytes: int = 1024

    @property
    def loading(self) -> float:
        """The seconds allowed for the code's top level, which may import a large library."""
        return 3 * self.seconds


class Fault(BattleshipError):
    """A mistake in a student's code, with their own line if it is known, and what they printed."""

    def __init__(self, reason: str, line: int | None = None, printed: str = "") -> None:
        self.reason, self.line, self.printed = one_line(reason), line, printed
        super().__init__(f"line {line}: {self.reason}" if line else self.reason)


def one_line(text: str) -> str:
    """A student's text made fit for a table or a terminal: short, and with no control codes."""
    text = " ".join(text[: 2 * _MAX_REASON].split())
    text = text if len(text) <= _MAX_REASON else text[: _MAX_REASON - 3] + "..."
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def too_slow(seconds: float) -> str:
    """The reason given when time runs out."""
    return f"still running after {seconds:g} s; is there a loop that never ends?"


def described(error: BaseException) -> str:
    """An exception in a line, much as Python would end its traceback."""
    if isinstance(error, BattleshipError):
        return str(error)
    if isinstance(error, MemoryError):
        return "it ran out of memory"
    if isinstance(error, SystemExit):
        return "it called exit()"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return " ".join(traceback.format_exception_only(error))


def own_line(error: BaseException) -> int | None:
    """The student's line that led to an exception, however deep in a library it was raised."""
    if isinstance(error, SyntaxError) and error.filename == FILE_NAME:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
    if lines and isinstance(error, RecursionError):
        return Counter(lines).most_common(1)[0][0]  # the call that repeats, not the last straw
    return lines[-1] if lines else None
