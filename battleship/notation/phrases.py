"""The words that fleets and logs share: ships' names, squares, and runs of squares.

Each `take_` function reads from the start of a `spaced` text, and hands back the rest.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..core.board import Board, Placement, Square
from ..core.errors import BattleshipError, quoted
from ..core.rules import Rules, Ship, former_ships
from .rows import Line
from .text import plain

_SEPARATORS = re.compile(r'[\s,;:|"]+')
# G9, G-9, G 9 or 7 9: a letter or a row's number, and then the column's.
_SQUARE = re.compile(r"(?:([a-z]) ?-? ?|(\d{1,6}) )(\d{1,6})(?!\d)", re.IGNORECASE)
# What may join two squares: a dash, an arrow, dots or "to".
_BETWEEN = re.compile(r"^ ?(?:-+>?|\.\.+|to(?= ))? ?", re.IGNORECASE)
# The words for each of a square's `rays`.
_WAYS = ("up north", "down v vertical south", "left west", "across h horizontal right east")
_DIRECTIONS = {word: ray for ray, words in enumerate(_WAYS) for word in words.split()}
DIRECTION = rf"\b({'|'.join(_DIRECTIONS)})\b"
NAMED_SQUARE = re.compile(r"\b[a-z]-?[1-9]\d?\b", re.IGNORECASE)


def spaced(text: str) -> str:
    """Text with each run of separators made one space."""
    return _SEPARATORS.sub(" ", text).strip()


@lru_cache(maxsize=16)
def _name_patterns(ships: tuple[Ship, ...]) -> list[tuple[Ship, re.Pattern[str]]]:
    """How each ship may be named. The longest comes first, so Sea Wolf is not read as Sea."""
    named = {
        x.name: ship
        for each in (ships, former_ships(ships))
        for x, ship in zip(each, ships, strict=True)
    }
    return [
        (named[name], re.compile(rf"{before}{re.escape(plain(name))}(?!\w)", re.IGNORECASE))
        for before in ("", "(?:the |my |your )?(?:aircraft )?")
        for name in sorted(named, key=len, reverse=True)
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
    letter, row, column = found.groups()
    if not (int(row or 1) and int(column)):
        raise BattleshipError(
            f"{quoted(found[0])} seems to count from 0; write the row and then the column,"
            " each counted from 1, or name the square: the top left one is 1,1 or A1"
        )
    return board.square(f"{letter or row},{column}"), _BETWEEN.sub("", text[found.end() :])


def unknown_ship(text: str, rules: Rules) -> BattleshipError:
    """The error for a name that is no ship of these rules."""
    names = ", ".join(ship.name for ship in rules.ships)
    return BattleshipError(f"there is no ship called {quoted(text)}; the ships are {names}")


def read_run(text: str, board: Board, length: int | None) -> Placement:
    """The squares meant by `B5-B9`, `B5 B9`, `B5 B6 B7`, `B5`, or with a length, `B5 across`."""
    squares: list[Square] = []
    square, text = take_square(text, board)
    while square is not None:
        squares.append(square)
        square, text = take_square(text, board)
    if len(squares) == 1 and text.lower() in _DIRECTIONS:
        return _run_from_bow(board, squares[0], length, text.lower())
    if text or not squares:
        what = f"cannot read {quoted(text)}" if text else "its squares are missing"
        raise BattleshipError(f"{what}; a ship is written like Carrier B5-B9")
    bow, stern = min(squares), max(squares)
    (top, left), (bottom, right) = board.position(bow), board.position(stern)
    if top != bottom and left != right:
        raise BattleshipError(f"{board.span((bow, stern))} is diagonal; ships lie across or down")
    run = board.run(bow, bottom - top + right - left + 1, across=top == bottom)
    if len(squares) > 2 and tuple(sorted(squares)) != run:
        raise BattleshipError(f"{board.names(squares[:8])} is not one straight run")
    return run


def _run_from_bow(board: Board, bow: Square, length: int | None, direction: str) -> Placement:
    """A ship given by one end and a direction, which leave its length unsaid."""
    if length is None:
        raise BattleshipError(f"{board.name(bow)} {direction} needs a ship's name, for its length")
    run = [bow, *board.rays[bow][_DIRECTIONS[direction]]][:length]
    if len(run) < length:
        where = f"{direction} from {board.name(bow)}"
        raise BattleshipError(f"{length} squares {where} run off the {board} board")
    return tuple(sorted(run))


def one_to_a_line(lines: Iterable[Line], whole: re.Pattern[str]) -> Iterator[Line]:
    """The lines, with any that lists several whole ships or shots split at its commas."""
    for line in lines:
        parts = [part for part in re.split("[,;]", line.text.rstrip(". ")) if part.strip()]
        if len(parts) > 1 and all(map(whole.search, parts)):
            yield from (Line(line.number, part.strip().removeprefix("and ")) for part in parts)
        else:
            yield line
