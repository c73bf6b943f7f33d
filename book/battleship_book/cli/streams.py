"""The standard streams, which may be closed, full, or unable to show a character."""

import codecs
import io
import os
import sys
from typing import TextIO

_PLAIN = {"−": "-", "–": "-", "±": "+/-", "×": "x", "…": "...", "’": "'"}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


def prepare_streams() -> None:
    """Give a closed stream somewhere to write, and a narrow one plain forms of our signs."""
    codecs.register_error("battleship", _plainly)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="battleship")


def remark(text: str) -> None:
    """A line on standard error. Failing to write it must not cost the work in hand."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Send what a failed stream still holds to nowhere, or Python would try it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def understands_escapes(stream: TextIO) -> bool:
    """Whether a stream is a terminal that can show colour and be cleared."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # the classic console must be asked, and an old one refuses
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        console, processed_and_virtual_terminal = ctypes.windll.kernel32, 0x1 | 0x4
        return bool(
            console.GetConsoleMode(handle, ctypes.byref(mode))
            and console.SetConsoleMode(handle, mode.value | processed_and_virtual_terminal)
        )
    return True
