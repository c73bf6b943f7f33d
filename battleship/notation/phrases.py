"""The words that fleets and logs share: ships' names, squares, and runs of squares."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..core.board import Board, Placement, Square
from ..core.errors import BattleshipError, quoted
from ..core.rules import Rules, Ship
from .rows import Line
from .text import plain

SEPARATORS = re.compile(r'[\s,;:|"]+')
_SQUARE = re.compile(r"(?:([a-z]) ?-? ?|(\d{1,6}) )(\d{1,6})(?!\d)", re.IGNORECASE)
_BETWEEN = re.compile(r" ?(?:-+>?|\.\.+|to(?= ))? ?", re.IGNORECASE)
_DIRECTIONS = {  # as a step down and a step across
    **dict.fromkeys(["across", "h", "horizontal", "right", "east"], (0, 1)),
    **dict.fromkeys(["down", "v", "vertical", "south"], (1, 0)),
    **dict.fromkeys(["left", "west"], (0, -1)),
    **dict.fromkeys(["up", "north"], (-1, 0)),
}
DIRECTION = rf"\b({'|'.join(_DIRECTIONS)})\b"
NAMED_SQUARE = re.compile(r"\b[a-z]-?[1-9]\d?\b", re.IGNORECASE)


def spaced(text: str) -> str:
    """Text with each run of separators made one space."""
    return SEPARATORS.sub(" ", text).strip()


@lru_cache(maxsize=16)
def _name_patterns(ships: tuple[Ship, ...]) -> list[tuple[Ship, re.Pattern[str]]]:
    return [
        (ship, re.compile(rf"{before}{re.escape(plain(ship.name))}(?!\w)", re.IGNORECASE))
        for before in ("", "(?:the |my |your )?(?:aircraft )?")
        for ship in sorted(ships, key=lambda ship: -len(ship.name))
    ]


def take_ship(text: str, rules: Rules) -> tuple[Ship | None, str]:
    """The ship whose name starts the text, if any, and the rest of the text."""
    for ship, pattern in _name_patterns(rules.ships):
        if found := pattern.match(text):
            return ship, text[found.end() :].lstrip(" -=")
    return None, text


def take_known_ship(text: str, rules: Rules) -> tuple[Ship | None, str]:
    """The same, but it is an error for the text to start with any other word."""
    ship, rest = take_ship(text, rules)
    if not ship and (name := re.match(r"[^\W\d]{2}\w*", rest)):
        raise unknown_ship(name[0], rules)
    return ship, rest


def take_square(text: str, board: Board) -> tuple[Square | None, str]:
    """The square that starts the text, if any, and the rest of the text."""
    if not (found := _SQUARE.match(text)):
        return None, text
    if any(number and not int(number) for number in found.groups()[1:]):
        raise BattleshipError(
            f"{quoted(found[0])} seems to count from 0; write the row and then the column,"
            " each counted from 1, or name the square: the top left one is 1,1 or A1"
        )
    square = board.square(f"{found[1] or found[2]},{found[3]}")
    gap = _BETWEEN.match(text, found.end())
    return square, text[gap.end() if gap else found.end() :]


def unknown_ship(text: str, rules: Rules) -> BattleshipError:
    """The error for a name that is no ship of these rules."""
    names = ", ".join(ship.name for ship in rules.ships)
    return BattleshipError(f"there is no ship called {quoted(text)}; the ships are {names}")


def read_run(text: str, board: Board, length: int | None) -> Placement:
    """The squares meant by `B5-B9`, `B5 B9`, `B5 B6 B7`, `B5`, or with a length, `B5 across`."""
    squares: list[Square] = []
    while True:
        square, text = take_square(text, board)
        if square is None:
            break
        squares.append(square)
    if len(squares) == 1 and text.lower() in _DIRECTIONS:
        return _run_from_bow(board, squares[0], length, text.lower())
    if text or not squares:
        what = f"cannot read {quoted(text)}" if text else "its squares are missing"
        raise BattleshipError(f"{what}; a ship is written like Carrier B5-B9")
    bow, stern = min(squares), max(squares)
    (top, left), (bottom, right) = board.position(bow), board.position(stern)
    if top != bottom and left != right:
        raise BattleshipError(
            f"{board.span((bow, stern))} is diagonal; ships lie along a row or a column"
        )
    run = board.run(bow, bottom - top + right - left + 1, across=top == bottom)
    if len(squares) > 2 and tuple(sorted(squares)) != run:
        raise BattleshipError(f"{board.names(squares[:8])} is not one straight run")
    return run


def _run_from_bow(board: Board, bow: Square, length: int | None, direction: str) -> Placement:
    if length is None:
        raise BattleshipError(
            f"{board.name(bow)} {direction} needs a ship's name in front, to give its length"
        )
    (row, column), (down, across) = board.position(bow), _DIRECTIONS[direction]
    positions = [(row + down * step, column + across * step) for step in range(length)]
    if not board.holds(*positions[-1]):
        raise BattleshipError(
            f"{length} squares {direction} from {board.name(bow)} run off the {board} board"
        )
    return tuple(sorted(board.at(*position) for position in positions))


def one_to_a_line(lines: Iterable[Line], whole: re.Pattern[str]) -> Iterator[Line]:
    """The lines, with any that lists several whole ships or shots split at its commas."""
    for line in lines:
        parts = [part for part in re.split("[,;]", line.text.rstrip(". ")) if part.strip()]
        if len(parts) > 1 and all(map(whole.search, parts)):
            yield from (Line(line.number, part.strip().removeprefix("and ")) for part in parts)
        else:
            yield line
