"""Boards, tables and progress as text."""

import sys
from collections.abc import Iterable, Mapping, Sequence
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

    def padded(at: int, cell: object) -> str:
        gap = " " * (widths[at] - _width(str(cell)))
        return f"{gap}{cell}" if at else f"{cell}{gap}"

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)) for row in rows)


def _width(text: str) -> int:
    """A terminal gives two columns to a Chinese character, and none to a combining accent."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def rules_in_words(rules: Rules) -> str:
    """The settings, on one line."""
    settings = rules.settings() | {"ships": ",".join(map(str, rules.lengths))}
    board = settings.pop("board")
    return ", ".join([board, *(f"{name} {text}" for name, text in settings.items())])


def progress(counts: Iterable[int], total: int, things: str) -> None:
    """Do some work, which yields how much is done. A terminal shows a bar on standard error."""
    visible = sys.stderr.isatty()
    try:
        for done in counts:
            if visible:
                bar = f"[{'#' * (30 * done // total):<30}] {done:,} of {total:,} {things}"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    finally:
        if visible:
            print("\r" + " " * 72 + "\r", end="", file=sys.stderr)
