"""What `battleship play` shows, and how it asks: in colour on a terminal, and plainly in a pipe."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import TextIO

from battleship.core.board import Board, Square
from battleship.core.errors import BattleshipError
from battleship.match import LEVELS
from battleship.plots.scene import Scene

from ..streams import understands_escapes
from ..terminal import MARKS, columns, grid

_COLOURS = {".": "2", "o": "36", "X": "1;31", "#": "1;35", "S": "1;32"}
_CODE = re.compile("\x1b\\[[0-9;]*m")
_LONGEST_LINE = 5_000
_GAP = 5  # columns between two boards


class Quit(Exception):
    """The player has asked to stop, or the input has ended."""


class Screen:
    """Writes to a stream, and reads standard input."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._terminal = understands_escapes(out)
        self._colour = self._terminal and not os.environ.get("NO_COLOR")
        if isinstance(sys.stdin, io.TextIOWrapper):  # a stray byte is a slip like any other
            sys.stdin.reconfigure(errors="replace")

    def say(self, *lines: str) -> None:
        """Write some lines, leaving out empty ones."""
        print(*filter(None, lines), sep="\n", file=self._out, flush=True)

    def ask(self, prompt: str) -> str:
        """One line of input. Raises `Quit` if it says so, or if there is no more."""
        print(prompt, end=" ", file=self._out, flush=True)
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise Quit
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        if not sys.stdin.isatty():  # nothing has echoed it
            self.say("".join(filter(str.isprintable, line[:80])))
        if line.strip().lower() in ("quit", "q", "exit"):
            raise Quit
        return line.strip()

    def complain(self, error: BattleshipError) -> None:
        """Say what was wrong with a line."""
        self.say(f"Try again: {error}.")

    def wipe(self) -> None:
        """Put what has been shown out of sight, and out of the scroll-back where possible."""
        if self._out.isatty():
            self.say("\x1b[H\x1b[2J\x1b[3J" if self._terminal else "\n" * 100)

    def boards(self, *scenes: Scene) -> None:
        """Draw boards side by side, or one above another if the terminal is too narrow."""
        blocks = [[scene.title, *self._grid(scene).splitlines()] for scene in scenes]
        width = max(_width(line) for block in blocks for line in block)
        side_by_side = len(blocks) * width + (len(blocks) - 1) * _GAP
        if side_by_side > shutil.get_terminal_size().columns:
            lines: Iterable[str] = (line for block in reversed(blocks) for line in [*block, ""])
        else:
            padded = ([line + " " * (width + _GAP - _width(line)) for line in b] for b in blocks)
            lines = [*("".join(row).rstrip() for row in zip_longest(*padded, fillvalue="")), ""]
        print("", *lines, sep="\n", file=self._out)

    def _grid(self, scene: Scene) -> str:
        marks = dict.fromkeys(scene.board.squares, ".")
        marks |= {square: "S" for ship in scene.ships for square in ship}
        marks |= {square: MARKS[result] for square, result in scene.results().items()}
        marks |= {s: str(label) for s, label in scene.labels.items() if marks[s] == "."}
        return self._painted(scene.board, marks, set(scene.rings))

    def _painted(self, board: Board, marks: Mapping[Square, str], rings: set[Square]) -> str:
        def cell(square: Square, mark: str) -> str:
            if not self._colour:
                return f">{mark}" if square in rings and len(mark) < 3 else mark
            codes = _COLOURS.get(mark, "33")
            if square in rings:
                codes += ";7"  # reverse video
            return f"{' ' * (3 - len(mark))}\x1b[{codes}m{mark}\x1b[0m"

        return grid(board, {square: cell(square, mark) for square, mark in marks.items()})


def levels_table() -> str:
    """The levels, weakest first."""
    rows = [(level.name, f"{level.mean:.1f}") for level in LEVELS.values()]
    return columns([("level", "mean shots to sink the standard fleet"), *rows])


def _width(line: str) -> int:
    return len(_CODE.sub("", line))
