"""Reading a fleet in whichever form it comes: a list, a grid or nested lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from ..core.board import MAX_SIDE, Board
from ..core.errors import BattleshipError
from ..core.fleets import Fleet
from ..core.rules import MAX_SHIPS, STANDARD_SHIPS, Rules, Ship, as_rules
from .grids import drawn_width, read_grid
from .nested import as_text, unnested
from .phrases import one_to_a_line
from .rows import Line, lines_of
from .ship_lists import fleet_blocks, from_first_ship, listed_fleet, lists_a_ship, ships_listed
from .splitting import fleet_on
from .text import accounting, blaming, pass_over

MAX_FLEET_LINES, MAX_FLEET_SIZE = 2_000, 200_000
_TWO_SQUARES = re.compile(r"(?:(?:[a-z]|[1-9]\d?)[ ,][1-9]\d?(?:[ ,-]|$)){2}", re.IGNORECASE)
_WHOLE_SHIP = re.compile(r"\S[ -]+[a-z]\d+\b", re.IGNORECASE)
_PRINTED = re.compile(r"^ *<Fleet: (.*)>")
_HASH_MARK = re.compile(r"#(?!#{0,30} {1,9}[^\W\d]{2})")
_RULES_COMMENT = re.compile(r"# board (\S+); ships (.+); touching (\w+)")


def read_fleet(text: str | Iterable[object], rules: Rules | str | int | None = None) -> Fleet:
    r"""The fleet that a text lists or draws. Nested lists and arrays are read as grids.

    >>> read_fleet("D9-D8  # either end first\ncruiser c6 across", Rules(ships=[3, 2]))
    <Fleet: Cruiser C6-C8, Destroyer D8-D9>
    >>> read_fleet([[1, 1, 1, 0], [0, 0, 1, 1]], Rules("2x4", [3, 2]))
    <Fleet: Cruiser A1-A3, Destroyer B3-B4>
    """
    checked = as_rules(rules)
    return _read(text, checked, checked.board, lambda lines: _fleet(lines, checked))


def _read(
    source: str | Iterable[object], rules: Rules, board: Board, read: Callable[[list[Line]], Fleet]
) -> Fleet:
    """Read a fleet's lines. A # is a mark if that makes a grid, and otherwise starts a comment."""
    text = source if isinstance(source, str) else as_text(source)
    marked = _fleet_lines(_HASH_MARK.sub("■", text), rules)
    read = accounting()(read)  # an attempt that fails passes nothing over
    if "#" not in text or not _is_grid(marked, rules, board):
        return read(_fleet_lines(text, rules))
    try:
        return read(marked)
    except BattleshipError:
        rows_marked = sum("■" in line.text for line in marked)
        if rows_marked < 2 and text.count("#") < sum(rules.lengths):  # too few to be ships
            return read(_fleet_lines(text, rules))
        with suppress(BattleshipError):
            return read(_fleet_lines(text, rules))
        raise


def _fleet(lines: Sequence[Line], rules: Rules) -> Fleet:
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
        return [read_fleet(text, rules)]
    except BattleshipError:
        if len(starts := list(_grid_starts(lines_of(marked), rules))) < 2:
            raise
    lines, fleets = re.split(r"\r*\n|\r", text), list[Fleet]()
    for start, end in pairwise([*starts, len(lines)]):
        where = f"fleet {len(fleets) + 1} (its line 1 is line {start + 1})"
        passed: list[str] = []
        with blaming(where), accounting(passed.extend):
            fleets.append(read_fleet("\n".join(lines[start:end]), rules))
        pass_over(*(f"fleet {len(fleets)}'s {part}" for part in passed))
    return fleets


@accounting()
def _listed_fleets(text: str, rules: Rules) -> list[Fleet]:
    size, fleets = len(rules.ships), list[Fleet]()
    for block in fleet_blocks(_ships_apart(lines_of(text)), rules):
        # Whole fleets can be told apart even without their blank lines.
        step = len(block) if len(block) % size else size
        for lines in (block[at : at + step] for at in range(0, len(block), step)):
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
    taken = {ship.name.casefold() for ship in ships}
    known = [*ships, *(ship for ship in STANDARD_SHIPS if ship.name.casefold() not in taken)]
    names = Rules(MAX_SIDE, known[:MAX_SHIPS])

    def read(lines: list[Line]) -> Fleet:
        drawn = _is_grid(lines, names, board)
        rows = [x for x in lines if (lists_a_ship(x, names) if drawn else not x.blank)]
        if drawn and not rows:
            own = sum(ship.length for ship in ships)
            marks = read_grid(lines, board, ships or STANDARD_SHIPS)
            only_the_standard_fit = len(marks) == sum(Rules().lengths) and len(marks) != own
            standard = not ships or only_the_standard_fit
            return fleet_on(marks, Rules(board, STANDARD_SHIPS if standard else ships, touching))
        return _fleet(lines, Rules(board, ships_listed(rows, names, board), touching))

    return _read(text, names, board, read)


def _ships_apart(lines: Iterable[Line]) -> Iterator[Line]:
    bare = (line._replace(text=_PRINTED.sub(r"\1", line.text)) for line in lines)
    return one_to_a_line(bare, _WHOLE_SHIP)


def _fleet_lines(text: str, rules: Rules) -> list[Line]:
    lines = list(islice(lines_of(text.rstrip("\r\n")), MAX_FLEET_LINES + 1))
    if len(lines) > MAX_FLEET_LINES:
        raise BattleshipError(f"one fleet cannot take more than {MAX_FLEET_LINES:,} lines")
    if sum(len(line.text) for line in lines) > MAX_FLEET_SIZE:
        raise BattleshipError(f"one fleet cannot take more than {MAX_FLEET_SIZE:,} characters")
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
