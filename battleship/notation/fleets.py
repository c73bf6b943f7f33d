"""Reading a fleet in whichever form it comes: a list, a grid or nested lists.

Nested lists become plain lines first (`nested`). The lines are then tried as a list of ships
(`ship_lists`). If that fails and they look drawn, they are read as a grid (`grids`), whose marks
are split into ships (`splitting`).
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from ..core.board import MAX_SIDE, Board
from ..core.errors import BattleshipError
from ..core.fleets import Fleet
from ..core.rules import MAX_SHIPS, STANDARD_SHIPS, Rules, Ship, as_rules, former_ships
from .grids import drawn_width, read_grid
from .nested import as_text, unnested
from .phrases import one_to_a_line
from .rows import Line, lines_of, unix_lines
from .ship_lists import fleet_blocks, from_first_ship, listed_fleet, lists_a_ship, ships_listed
from .splitting import fleet_on
from .text import accounting, blaming, check_limit

MAX_FLEET_LINES, MAX_FLEET_SIZE = 2_000, 200_000
# A ship such as A 1 A 5 or 2,5 2,9, which might be taken for four marks in a row.
_TWO_SQUARES = re.compile(r"(?:(?:[a-z]|[1-9]\d?)[ ,][1-9]\d?(?:[ ,-]|$)){2}", re.IGNORECASE)
# Something and then a square, such as Carrier B5 or B5-B9.
_WHOLE_SHIP = re.compile(r"\S[ -]+[a-z]\d+\b", re.IGNORECASE)
# A fleet as Python prints it.
_PRINTED = re.compile(r"^ *<Fleet: (.*)>")
# A # that may be a mark: no space and word follow it, as they would in a comment.
_HASH_MARK = re.compile(r"#(?!#{0,30} {1,9}[^\W\d]{2})")
_RULES_COMMENT = re.compile(r"# board (\S+); ships (.+); touching (\w+)")

_Reader = Callable[[list[Line]], Fleet]


def read_fleet(text: str | Iterable[object], rules: Rules | str | int | None = None) -> Fleet:
    r"""The fleet that a text lists or draws. Nested lists and arrays are read as grids.

    >>> read_fleet("D9-D8  # either end first\ncruiser c6 across", Rules(ships=[3, 2]))
    <Fleet: Cruiser C6-C8, Destroyer D8-D9>
    >>> read_fleet([[1, 1, 1, 0], [0, 0, 1, 1]], Rules("2x4", [3, 2]))
    <Fleet: Cruiser A1-A3, Destroyer B3-B4>
    """
    rules = as_rules(rules)
    return _read(text, rules, rules.board, partial(_fleet, rules=rules))


def _read(source: object, rules: Rules, board: Board, read: _Reader, first: int = 1) -> Fleet:
    """Read a fleet's lines. A # is a mark if that makes a grid, and otherwise starts a comment."""
    text = source if isinstance(source, str) else as_text(source)
    marked, faults = _HASH_MARK.sub("■", text), []
    drawn = marked != text and _is_grid(_fleet_lines(marked, rules, first), rules, board)
    for version in [marked, text] if drawn else [text]:
        try:
            with accounting():
                return read(_fleet_lines(version, rules, first))
        except BattleshipError as fault:
            faults.append(fault)
    raise faults[0 if marked.count("■") > 2 else -1]  # one or two were hardly meant as ships


def _fleet(lines: Sequence[Line], rules: Rules) -> Fleet:
    """The fleet that some lines list, or draw, or both."""
    try:
        with accounting():
            return listed_fleet(from_first_ship(lines, rules), rules)
    except BattleshipError:
        if not _is_grid(lines, rules, rules.board):
            raise
    # `battleship fleet` prints a grid and then a list, and should be able to read that back.
    listing = [line for line in lines if lists_a_ship(line, rules)]
    drawn = [line for line in lines if line not in listing]
    marks = read_grid(drawn, rules.board, rules.ships)
    if not listing:
        return fleet_on(marks, rules)
    fleet = listed_fleet(listing, rules)
    if differ := sorted(fleet.squares ^ marks.keys()):
        raise BattleshipError(f"the grid and the list differ at {rules.board.name(differ[0])}")
    return fleet


@accounting()
def read_fleets(text: str, rules: Rules | str | int | None = None) -> list[Fleet]:
    """The fleets in a text, all listed or all drawn, with a blank line between."""
    rules = as_rules(rules)
    try:
        return _listed_fleets(text, rules)
    except BattleshipError:
        marked = _HASH_MARK.sub("■", text) if isinstance(text, str) else text
        head = list(islice(lines_of(marked), MAX_FLEET_LINES))
        if unnested(head, rules) is head and not _is_grid(head, rules, rules.board):
            raise
    try:
        return [read_fleet(text, rules)]  # blank lines may lie within one grid
    except BattleshipError:
        if len(starts := list(_grid_starts(lines_of(marked), rules))) < 2:
            raise
    lines, fleets = unix_lines(text).split("\n"), list[Fleet]()
    for start, end in pairwise([*starts, len(lines)]):
        with blaming(f"fleet {len(fleets) + 1} (from line {start + 1})"):
            grid = "\n".join(lines[start:end])
            fleets.append(_read(grid, rules, rules.board, partial(_fleet, rules=rules), start + 1))
    return fleets


@accounting()
def _listed_fleets(text: str, rules: Rules) -> list[Fleet]:
    fleets: list[Fleet] = []
    for lines in fleet_blocks(_ships_apart(lines_of(text)), rules):
        with blaming(f"fleet {len(fleets) + 1} (from line {lines[0].number})"):
            fleets.append(listed_fleet(lines, rules))
    if not fleets:
        raise BattleshipError("no fleets are given")
    return fleets


def _grid_starts(lines: Iterable[Line], rules: Rules) -> Iterator[int]:
    """How many lines come before each grid. One ends at a gap, once it has all its rows."""
    yield 0
    rows, ended = 0, False
    for line in lines:
        full = rows >= rules.board.rows
        if not line.text.strip() or lists_a_ship(line, rules) or (full and line.blank):
            ended = full
        elif ended:
            yield line.number - 1
            rows, ended = 1, False
        else:
            rows += 1


def write_fleet(fleet: Fleet) -> str:
    """A fleet as a file, with its rules in a comment that `read_any_fleet` understands."""
    comment = "# board {board}; ships {ships}; touching {touching}".format(**fleet.rules.settings())
    return f"{comment}\n{fleet}\n"


def read_any_fleet(text: str, board: Board, touching: str, ships: Sequence[Ship]) -> Fleet:
    """A fleet whose ships are not fixed in advance, as in the editor.

    A list has the ships that it lists. A grid has `ships`, or else the standard ones.
    """
    if found := _RULES_COMMENT.search(text[:1000]):
        return read_fleet(text, Rules(*found.groups()))
    if re.search(r"\bship\d", text, re.IGNORECASE):
        ships = former_ships(ships)
    taken = {ship.name.casefold() for ship in ships}
    known = [*ships, *(ship for ship in STANDARD_SHIPS if ship.name.casefold() not in taken)]
    names = Rules(MAX_SIDE, known[:MAX_SHIPS])  # only to know ships by: they need not all fit

    def read(lines: list[Line]) -> Fleet:
        drawn = _is_grid(lines, names, board)
        rows = [x for x in lines if (lists_a_ship(x, names) if drawn else not x.blank)]
        if drawn and not rows:
            marks = read_grid(lines, board, own := ships or STANDARD_SHIPS)
            by_size = {sum(ship.length for ship in x): x for x in (STANDARD_SHIPS, own)}
            return fleet_on(marks, Rules(board, by_size.get(len(marks), own), touching))
        return _fleet(lines, Rules(board, ships_listed(rows, names, board), touching))

    return _read(text, names, board, read)


def _ships_apart(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with a fleet that was printed on one line made a ship to a line."""
    bare = (line._replace(text=_PRINTED.sub(r"\1", line.text)) for line in lines)
    return one_to_a_line(bare, _WHOLE_SHIP)


def _fleet_lines(text: str, rules: Rules, first: int) -> list[Line]:
    """One fleet's lines, numbered from `first`, each of which is at most one row or one ship."""
    lines = list(islice(lines_of(text.rstrip("\r\n"), first=first), MAX_FLEET_LINES + 1))
    check_limit("one fleet", len(lines), MAX_FLEET_LINES, "lines")
    check_limit("one fleet", sum(len(line.text) for line in lines), MAX_FLEET_SIZE, "characters")
    return list(_ships_apart(unnested(lines, rules)))


def _is_grid(lines: Sequence[Line], rules: Rules, board: Board) -> bool:
    """Whether enough of the lines look drawn, and not listed."""
    top = lines[: 4 * MAX_SIDE]
    others = [line for line in top if not lists_a_ship(line, rules)]
    filled = [line for line in others if not line.blank]
    if board.columns > 4 and all(_TWO_SQUARES.fullmatch(line.text.strip()) for line in filled):
        return False
    drawn = sum(drawn_width(line, board, rules.ships) > 0 for line in filled)
    return drawn > len(top) - len(others) or drawn >= board.rows
