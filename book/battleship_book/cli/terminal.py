"""Boards, tables and progress as text."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from unicodedata import combining, east_asian_width

from battleship.core.board import Board, Square
from battleship.core.rules import Rules

LAND = "^"
MARKS = {"miss": "o", "hit": "X", "sunk": "#"}


def grid(board: Board, marks: Mapping[Square, str], width: int = 3) -> str:
    """A board with its letters and numbers. A square without a mark shows a dot."""
    marks = {**marks, **dict.fromkeys(board.land, LAND)}
    lines = [" " + "".join(f"{column + 1:>{width}}" for column in range(board.columns))]
    for row in range(board.rows):
        cells = (marks.get(board.at(row, column), ".") for column in range(board.columns))
        lines.append(ascii_uppercase[row] + "".join(f"{cell:>{width}}" for cell in cells))
    return "\n".join(lines)


def columns(rows: Sequence[Sequence[object]]) -> str:
    """Rows lined up: the first column to the left, and the others to the right."""
    widths = [max(_width(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [str(cell).rjust(width) for cell, width in zip(row, widths, strict=True)]
        cells[0] = str(row[0]) + " " * (widths[0] - _width(str(row[0])))
        lines.append("  ".join(cells))
    return "\n".join(lines)


def _width(text: str) -> int:
    """A terminal gives two columns to a Chinese character, and none to a combining accent."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def rules_in_words(rules: Rules) -> str:
    """The settings, on one line."""
    settings = rules.settings() | {"ships": ",".join(map(str, rules.lengths))}
    board = settings.pop("board")
    return ", ".join([board, *(f"{name} {text}" for name, text in settings.items())])


@contextmanager
def progress(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Give a function that shows a bar on standard error, if that is a terminal."""
    visible = sys.stderr.isatty()

    def show(done: int) -> None:
        if visible:
            bar = "#" * (30 * done // total)
            print(f"\r[{bar:<30}] {done:,} of {total:,} {things}", end="", file=sys.stderr)
            sys.stderr.flush()

    try:
        yield show
    finally:
        if visible:
            print("\r" + " " * 72 + "\r", end="", file=sys.stderr)
