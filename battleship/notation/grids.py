"""A board drawn as a grid: from rows of text to the mark on each square.

Each line is cut into cells. Titles and the columns' labels come off the top, and the rows' labels
off the left. What remains must be just the size of the board. The hard case is a spreadsheet whose
water is empty cells, since a blank line may then be a row.
"""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from ..core.board import Board, Square
from ..core.errors import BattleshipError, counted, quoted
from ..core.rules import Ship, former_ships
from .rows import MAX_HEADINGS, Line
from .text import pass_over

_WATER = {"", *".-_~·•□0", "false", "none", "null", "nan"}
# A whole number as numpy or a spreadsheet writes it: 1., 1,0 or 1.00e+00.
_DECIMAL = re.compile(r"(\d+)(?:[.,]0*|(?:[.,]0*)?[eE]\+00)")
_RULE = re.compile(r"[-=+|:\s]*[-=]{3}[-=+|:\s]*")


class _Row(NamedTuple):
    line: Line
    cells: list[str]  # without the empty ones at the end


# A grid's rows; whether a title hides where they start; and the cells before the first column.
_Body = tuple[list[_Row], bool, int]


def drawn_width(line: Line, board: Board, ships: Sequence[Ship]) -> int:
    """How many cells a line has, if it looks like a row of a grid: it has water, or only marks."""
    cells = [cell.lower() for cell in _cells(line, board)]
    names = {ship.name.lower() for ship in ships}
    marks = all(len(cell) <= 2 or cell in names for cell in cells)
    return len(cells) if marks or not _WATER.isdisjoint(cells) else 0


def read_grid(lines: Sequence[Line], board: Board, ships: Sequence[Ship]) -> dict[Square, str]:
    """The mark on each square that is not water. Headings, titles and ruled lines are optional."""
    rows = [_Row(line, _cells(line, board)) for line in lines if not _is_rule(line, board)]
    rows, titled, corner = _below_headings(rows, board, ships)
    filled = [row for row in rows if row.cells]
    indent = min((_indent(row.cells) for row in filled), default=0)
    unindented = [_Row(line, cells[indent:]) for line, cells in filled]
    cells = {cell.lower() for row in unindented for cell in row.cells}
    full = len(filled) == board.rows and {len(row.cells) for row in unindented} == {board.columns}
    if labelled := _labelled(unindented, board, cornered=corner > indent):
        rows = labelled
    elif full or ("" not in cells and cells & _WATER):  # water is drawn, so blanks mean nothing
        rows = unindented
    else:
        rows = _placed([_Row(line, cells[corner:]) for line, cells in rows], board, titled)
    return _marks(rows, board, sum(ship.length for ship in ships))


def _is_rule(line: Line, board: Board) -> bool:
    """Whether it is a border, such as +---+---+, and not a row of water."""
    water = line.text.count("-") == board.columns and "+" not in line.text
    return bool(_RULE.fullmatch(line.text[:200])) and not water


def _cells(line: Line, board: Board) -> list[str]:
    """A line's cells, parted by separators, by spaces or by nothing.

    A cell with spaces is several marks, unless it could be a title or a name such as Sea Wolf.
    """
    text = line.text.strip(" ")
    # Between two bars, with just a character for each column, a space is water.
    if boxed := re.fullmatch(rf"(\w* ?)\|([^|,;\t]{{{board.columns}}})\|", text):
        return [*boxed[1].split(), *boxed[2].replace(" ", ".")]
    if len(text) > 1 and text[0] == text[-1] == "|":
        text = text[1:-1]
    cells = []
    for cell in line._replace(text=text).cells:
        words = cell.split()
        one_run = len(words) == 2 and len(words[0]) <= 2 and _is_run(words[1], board)
        all_marks = all(len(word) <= 2 or _DECIMAL.fullmatch(word) for word in words)
        has_water = any(word.lower() in _WATER for word in words[2:])
        repeats = len(set(words)) < len(words)
        spread = one_run or all_marks or has_water or repeats
        cells += words if words and spread else [cell]
    if 0 < len(cells) <= 2 and _is_run(cells[-1], board):
        cells += list(cells.pop())  # a cell for each character
    return [found[1] if (found := _DECIMAL.fullmatch(cell)) else cell for cell in cells]


def _is_run(word: str, board: Board) -> bool:
    """Whether a word is a row written without spaces, such as ..CCC....."""
    if " " in word or word.lower() in _WATER or (word == "10" and board.columns != 2):
        return False
    # A word may have that length, as Battleship has, but its letters seldom repeat.
    if len(word) == board.columns:
        return not word.isalpha() or len(word) <= 4 or 2 * len(set(word)) <= len(word)
    # A row of the wrong length is still a row, so that the error can say how long it is.
    return bool(re.search(r"\.\.\.|000|~~~|___|---", word)) and not re.search(r"\d\.0", word)


def _indent(cells: list[str]) -> int:
    """How many empty cells come first."""
    return next(index for index, cell in enumerate(cells) if cell)


def _series(size: int) -> list[list[str]]:
    """The ways of labelling so many rows or columns."""
    numbers = [str(number) for number in range(size + 1)]
    return [list(ascii_lowercase[:size]), numbers[1:], numbers[:-1]]


def _below_headings(rows: list[_Row], board: Board, ships: Sequence[Ship]) -> _Body:
    """What lies below any titles, and below the columns' labels if there are any."""
    filled = [at for at, row in enumerate(rows) if row.cells]
    for above, at in enumerate(filled[: MAX_HEADINGS + 1]):
        line, cells = rows[at]
        corner = _corner(cells, board, len(filled) - above)
        if corner is not None and len(cells) - corner != board.columns:
            raise line.fault(_wrong_size(len(cells) - corner, "column", board))
        if corner is not None or _is_row(rows, at, ships):
            pass_over(*(rows[title].line for title in filled[:above]))
            if corner is not None:
                return rows[at + 1 :], False, corner
            return rows[filled[above - 1] + 1 if above else 0 :], above > 0, 0
    return rows, False, 0


def _corner(cells: list[str], board: Board, rows_left: int) -> int | None:
    """Where a row's labels for the columns start, if it has them."""
    for corner in (_indent(cells), _indent(cells) + 1):
        labels = [cell.lower() for cell in cells[corner:]]
        # On a narrow board a row such as 0,1 could be either, so count the rows.
        spare_row = len(labels) == board.columns and rows_left > board.rows
        if labels in _series(len(labels)) and (len(labels) > 4 or spare_row):
            return corner
    return None


def _is_row(rows: list[_Row], index: int, ships: Sequence[Ship]) -> bool:
    """Whether it is no title. A long word may mark a ship, but then it repeats along the ship."""
    cells = [cell.lower() for cell in rows[index].cells]
    words = [at for at, cell in enumerate(cells) if len(cell) > 2 and cell not in _WATER]
    if not words or sum(cell in _WATER for cell in cells if cell) > 1:
        return True
    at, word = words[0], cells[words[0]]
    below = next((row.cells for row in rows[index + 1 :] if row.cells), [])
    repeats = [cell.lower() for cell in cells[at + 1 : at + 2] + below[at : at + 1]]
    single = [ship.name.lower() for ship in (*ships, *former_ships(ships)) if ship.length == 1]
    return word in repeats + single


def _labelled(rows: list[_Row], board: Board, cornered: bool) -> list[_Row]:
    """The rows in order without their labels, or none if they have no labels."""
    labels = [row.cells[0].lower().rstrip(":") for row in rows]
    # On a small board, first cells such as 0, 1 could as well be marks.
    if not (cornered or len(rows) > 4 or any(len(row.cells) > board.columns for row in rows)):
        return []
    for series in _series(len(rows)):
        if sorted(labels) == sorted(series):
            ordered = (rows[labels.index(label)] for label in series)
            return [_Row(line, cells[1:]) for line, cells in ordered]
    # So many different labels are no marks, and one of them is wrong or missing.
    for series in _series(board.rows) if len(set(labels)) == len(rows) > 4 else []:
        strays = [row for row, label in zip(rows, labels, strict=True) if label not in series]
        if len(strays) == 1:
            line, cells = strays[0]
            raise line.fault(f"{quoted(cells[0])} is no row of the {board} board")
        if not strays:
            missing = next(label for label in series if label not in labels)
            raise BattleshipError(f"the grid has no row {missing.upper()}")
    return []


def _placed(rows: list[_Row], board: Board, titled: bool) -> list[_Row]:
    """The rows of a grid with no labels, whose water is empty cells: a blank row may be water."""
    ruled = [row for row in rows if row.line.text.strip(" ")]  # with separators, at least
    for candidate in (ruled, rows):
        if len(candidate) == board.rows:
            return candidate
    while rows and not rows[-1].cells:
        rows = rows[:-1]
    # A spreadsheet leaves out the empty rows at the foot, but keeps those at the top.
    starts_blank = bool(rows) and not rows[0].cells
    gaps = board.columns > 1 and any(not row.line.text.strip(" ") for row in rows)
    top_in_doubt = titled and (starts_blank or len(ruled) < board.rows)
    if gaps or top_in_doubt or (starts_blank and len(ruled) > board.rows):
        raise BattleshipError(
            "cannot tell the grid's blank rows from rows of water;"
            " letter the rows, or mark the water with dots"
        )
    return rows + [_Row(Line(0, ""), [])] * (board.rows - len(rows))


def _marks(rows: list[_Row], board: Board, ship_squares: int) -> dict[Square, str]:
    """The marks in rows that should now be the board and nothing else."""
    tally = Counter(cell.lower() for row in rows for cell in row.cells)
    water = _WATER & tally.keys()
    if not water and tally.total() > ship_squares:  # then it is drawn with a letter, such as o
        water = {tally.most_common(1)[0][0]}
    for line, cells in rows:
        if any(" " in cell for cell in cells):
            raise line.fault(f"cannot read {quoted(line.text.strip())} as a row of the grid")
        # Only empty cells can go missing from a row's end.
        if len(cells) > board.columns or (len(cells) < board.columns and water and "" not in water):
            raise line.fault(_wrong_size(len(cells), "column", board))
    if len(rows) != board.rows:
        raise BattleshipError(_wrong_size(len(rows), "row", board))
    return {
        board.at(row, column): cell
        for row, (_, cells) in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell.lower() not in water
    }


def _wrong_size(size: int, unit: str, board: Board) -> str:
    return f"the grid has {counted(size, unit)}, but the board is {board}"
